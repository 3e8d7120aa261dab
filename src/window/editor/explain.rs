//! Why a cell will live or die, in words.

use super::neighbours::block_at;
use crate::{
    grid::Grid,
    rule::{Larger, Neighbourhood, Role, Rule},
    window::locale::{Text, text},
};

/// What a state is called.
pub(crate) fn state_name(rule: Rule, state: u8) -> Text {
    match rule.role(state) {
        _ if let Some(name) = rule.own_name(state) => Text::name("table-state", name),
        Role::Empty => text!("state-empty"),
        Role::Alive => text!("state-alive"),
        Role::Dying => text!("state-dying"),
        Role::Head => text!("state-head"),
        Role::Tail => text!("state-tail"),
        Role::Wire => text!("state-wire"),
        Role::Own => text!("state-numbered", state = state),
    }
}

/// The fate of the middle one of `cells`, which reach as far as the rule's range on each side.
/// `points_up` says which way that cell lies, if it is a triangle.
pub(super) fn explain(rule: Rule, cells: &Grid, points_up: bool) -> Text {
    if let Some(larger) = rule.larger() {
        return explain_total(rule, larger, cells, points_up);
    } else if !rule.describe().counts_neighbours {
        return explain_table(rule, cells);
    }
    let block = block_at(cells, 0, 0);
    let count = (block & rule.describe().neighbourhood.mask()).count_ones();
    let (state, fires) = (cells.get(1, 1), rule.fires(block));
    let neighbours = match rule.describe().neighbourhood {
        _ if rule.has_wires() => text!("fate-heads", count = count),
        Neighbourhood::Hexagonal => text!("fate-neighbours.hexagonal", count = count),
        Neighbourhood::VonNeumann => text!("fate-neighbours.von-neumann", count = count),
        Neighbourhood::Moore => text!("fate-neighbours", count = count),
    };
    let fate = match rule.role(state) {
        Role::Head => text!("fate-head"),
        Role::Tail => text!("fate-tail"),
        Role::Wire if fires => text!("fate-wire-fires"),
        Role::Wire => text!("fate-wire-stays"),
        Role::Empty if rule.has_wires() => text!("fate-no-wire"),
        Role::Dying => time_to_die(rule, state),
        Role::Empty | Role::Alive | Role::Own => verdict(rule, block, count),
    };
    text!("fate", state = state_name(rule, state), neighbours = neighbours, fate = fate)
}

fn explain_table(rule: Rule, cells: &Grid) -> Text {
    let block = std::array::from_fn(|at| cells.get(at as u32 % 3, at as u32 / 3));
    let state = state_name(rule, block[4]);
    match rule.next_state(block) {
        next if next == block[4] => text!("fate-table-stays", state = state),
        next => text!("fate-table-changes", state = state, next = state_name(rule, next)),
    }
}

fn explain_total(rule: Rule, larger: &Larger, cells: &Grid, points_up: bool) -> Text {
    let (range, side) = (larger.range(), cells.size().width());
    let mut total = 0;
    for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
        let weight = larger.weight(x as i32 - range as i32, y as i32 - range as i32, points_up);
        total += weight * larger.state_weight(cells.get(x, y));
    }
    let state = cells.get(range, range);
    let (count, wanted) = larger.as_written(state, total);
    let outcome = outcome(rule, state == 1, larger.fires(state, total));
    let intervals = wanted.iter().map(|counts| match (*counts.start(), *counts.end()) {
        (low, high) if low == high => Text::verbatim(low),
        (low, high) => text!("fate-interval", low = low, high = high),
    });
    let fate = match wanted.len() {
        _ if state > 1 => time_to_die(rule, state),
        0..=4 => because(outcome, state == 1, intervals.collect()),
        _ => outcome,
    };
    let neighbours = text!("fate-total", count = count, range = larger.written_range());
    text!("fate", state = state_name(rule, state), neighbours = neighbours, fate = fate)
}

fn time_to_die(rule: Rule, state: u8) -> Text {
    text!("fate-dying", left = rule.states() - u16::from(state))
}

fn outcome(rule: Rule, is_alive: bool, fires: bool) -> Text {
    match (is_alive, fires) {
        (true, true) => text!("fate-survives"),
        (true, false) if rule.states() > 2 => text!("fate-starts-to-die"),
        (true, false) => text!("fate-dies"),
        (false, true) => text!("fate-born"),
        (false, false) => text!("fate-stays-empty"),
    }
}

fn event(is_alive: bool) -> Text {
    if is_alive { text!("fate-survival") } else { text!("fate-birth") }
}

/// An outcome, with the counts that survival or birth `wanted`.
fn because(outcome: Text, is_alive: bool, mut wanted: Vec<Text>) -> Text {
    let counts = match wanted.pop() {
        None => return text!("fate-never", outcome = outcome, event = event(is_alive)),
        Some(only) if wanted.is_empty() => only,
        Some(last) => text!("fate-either", most = Text::list(wanted, ", "), last = last),
    };
    text!("fate-takes", outcome = outcome, event = event(is_alive), counts = counts)
}

/// For a cell that is alive or empty.
fn verdict(rule: Rule, block: u16, count: u32) -> Text {
    let (neighbours, centre) = (rule.describe().neighbourhood.mask(), block & crate::rule::CENTRE);
    // Bit n is set if some arrangement of n neighbours gives this outcome.
    let counts_that = |fires: bool| {
        let blocks = (0..512).filter(|b| b & !neighbours == 0 && rule.fires(b | centre) == fires);
        blocks.fold(0u16, |counts, block| counts | 1 << block.count_ones())
    };
    let (firing, failing, is_alive) = (counts_that(true), counts_that(false), centre != 0);
    let outcome = outcome(rule, is_alive, rule.fires(block));
    if (firing & failing) >> count & 1 == 1 {
        return text!("fate-depends", outcome = outcome, event = event(is_alive), count = count);
    }
    let wanted = (0..=8).filter(|count| firing >> count & 1 == 1).map(Text::verbatim);
    because(outcome, is_alive, wanted.collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;

    #[test]
    fn each_family_gives_its_reason() {
        for (rule, states, words) in [
            (
                "life",
                "110010000",
                "Alive with 2 live neighbours: it survives, as survival takes 2 or 3.",
            ),
            ("life", "100010000", "Alive with 1 live neighbour: it dies"),
            (
                "life",
                "111000000",
                "Empty with 3 live neighbours: it will be born, as birth takes 3.",
            ),
            ("seeds", "110010000", "it dies, as this rule has no survival"),
            ("B2-a/S12", "110000000", "stays empty, as birth with 2 depends on where they lie"),
            ("B2-a/S12", "101000000", "will be born, as birth with 2 depends"),
            ("B2/S34H", "111000100", "2 live neighbours of 6: it will be born"),
            ("B1/S1V", "111010000", "1 live neighbour of 4 (no corners): it survives"),
            (
                "star-wars",
                "122010000",
                "1 live neighbour: it starts to die, as survival takes 3, 4 or 5",
            ),
            (
                "star-wars",
                "110020000",
                "Dying with 2 live neighbours: it will be empty in 2 generations",
            ),
            (
                "R1,C2,M1,S3..4,B3..3",
                "110010000",
                "count of 3 within range 1: it survives, as survival takes 3 to 4.",
            ),
            (
                "R1,C2,S2-3,B3,5",
                "110000000",
                "count of 2 within range 1: it stays empty, as birth takes 3 or 5.",
            ),
            (
                "Example-Sandpile",
                "040530000",
                "three grains: beside these neighbours it becomes five, toppling",
            ),
            ("wireworld", "123030000", "Wire with 1 head beside it: it becomes a head"),
            ("wireworld", "111030000", "Wire with 3 heads beside it: it stays wire"),
            ("wireworld", "000010000", "Head with 0 heads beside it: a head always becomes a tail"),
        ] {
            let rule: Rule = rule.parse().unwrap();
            let mut cells = Grid::empty(Size::clamped(3, 3), rule.planes());
            (0..)
                .zip(states.bytes())
                .for_each(|(at, digit)| cells.set(at % 3, at / 3, digit - b'0'));
            let text = explain(rule, &cells, false).to_string();
            assert!(text.contains(words), "{text}");
        }
    }
}
