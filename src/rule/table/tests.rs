//! Compiled tables against a plain search of their transitions, and what is said of bad ones.

use proptest::{collection::vec, prelude::*, sample::Index};

use super::{
    symmetry::{NEIGHBOURHOODS, Symmetry},
    transitions::{Term, Transitions},
    *,
};
use crate::engine::testing::seeded;

const HEAD: &str = "@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";

fn table(text: &str) -> Result<Table, String> {
    Table::compile(text.into(), 1)
}

/// Whether `cells` fit `sets` in some order.
fn fits_in_any_order(sets: &[Vec<u8>], cells: &[u8]) -> bool {
    let [cell, others @ ..] = cells else { return true };
    (0..sets.len()).any(|used| {
        sets[used].contains(cell)
            && !sets[..used].contains(&sets[used])
            && fits_in_any_order(&[&sets[..used], &sets[used + 1..]].concat(), others)
    })
}

/// Tries each transition in turn. Only the variable `a`, the first, is ever bound.
fn search(table: &Transitions, block: &[u8; 9]) -> u8 {
    let around: Vec<u8> =
        table.neighbourhood.neighbours.iter().map(|&place| block[usize::from(place)]).collect();
    for transition in &table.list {
        let is_bound =
            transition.terms.iter().filter(|&&term| term == Term::Variable(0)).count() > 1;
        for &a in &table.variables[0].states {
            let set = |term: &Term| match *term {
                Term::State(state) => vec![state],
                Term::Variable(0) if is_bound => vec![a],
                Term::Variable(index) => table.variables[index].states.clone(),
            };
            let sets: Vec<_> = transition.terms.iter().map(set).collect();
            let [centre, sets @ .., outcome] = &sets[..] else { unreachable!() };
            let fits = |order: &Vec<usize>| {
                order.iter().zip(&around).all(|(&at, cell)| sets[at].contains(cell))
            };
            let matches = match table.symmetry {
                Symmetry::Permute => fits_in_any_order(sets, &around),
                symmetry => symmetry.orders(around.len()).iter().any(fits),
            };
            if matches && centre.contains(&block[4]) {
                return outcome[0];
            }
        }
    }
    block[4]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_tree_decides_as_the_first_transition_that_matches(
        neighbourhood in 0..4usize, symmetry: Index,
        lines in vec((vec(0..8usize, 9), 0..4usize), 0..12),
        blocks in vec(proptest::array::uniform9(0..3u8), 200),
    ) {
        let neighbourhood = &NEIGHBOURHOODS[neighbourhood];
        let (name, symmetry) = (neighbourhood.name, symmetry.get(neighbourhood.symmetries).0);
        let mut text = format!("@TABLE\nn_states:3\nneighborhood:{name}\nsymmetries:{symmetry}\n");
        text += "var a={2,1}\n";
        for place in 0..9 {
            text += &format!("var any{place}={{a,0}}\nvar low{place}={{0,1}}\n");
        }
        for (kinds, outcome) in lines {
            let term = |place: usize| match kinds[place] {
                state @ 0..3 => state.to_string(),
                3 => "a".into(),
                4 => format!("low{place}"),
                _ => format!("any{place}"),
            };
            let terms: Vec<_> = (0..=neighbourhood.neighbours.len()).map(term).collect();
            let has_a = terms.contains(&"a".into());
            let outcome = if has_a && outcome == 3 { "a".into() } else { (outcome % 3).to_string() };
            text += &format!("{},{outcome}\n", terms.join(","));
        }
        let listed = transitions::read(&sections(&text, 1)[0]).unwrap();
        let tree = table(&text).unwrap().tree;
        for block in &blocks {
            prop_assert_eq!(tree.next_state(block), search(&listed, block), "{:?}\n{}", block, text);
        }
    }
}

#[test]
fn an_error_names_its_line() {
    let tree = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n";
    for (text, problem) in [
        (format!("{HEAD}0,1,2,0,0"), "line 6: a transition needs 6 entries"),
        (format!("{HEAD}0,0,0,0,0,0,0,0,0,1"), "line 6: a transition needs 6 entries"),
        (format!("{HEAD}\n# remark\n000031"), "line 8: there is no state 3"),
        (format!("{HEAD}0,x,0,0,0,1"), "line 6: \"x\" is neither a state nor a variable"),
        (format!("{HEAD}var a={{0,1}}\n0,0,0,0,0,a"), "line 7: the next state \"a\" could be"),
        (format!("{HEAD}var a="), "line 6: a variable is written"),
        (HEAD.replace("none", "rotate8"), "line 5: symmetries must be one of none, rotate4,"),
        (HEAD.replace("vonNeumann", "Margolus"), "line 4: the neighborhood must be one of"),
        (HEAD.replace(":3", ":257"), "line 3: the number of states"),
        (HEAD.replace("symmetries:none", ""), "line 2: the table has no symmetries"),
        ("@RULE T\n@COLORS\n1 2 3 4".into(), "neither a @TABLE nor a @TREE"),
        (format!("{tree}1 0 2"), "line 6: there is no state 2"),
        (format!("{tree}1 0 1\n3 0 0"), "line 7: 0 is no earlier node of the level below"),
        (format!("{tree}1 0 1 1"), "line 6: a node is its level and then 2 numbers"),
        (format!("{tree}1 0 1\n2 0 0"), "line 7: num_nodes is 5, but there are 2"),
        (format!("{tree}{}", "1 0 1\n".repeat(5)), "line 10: the last node must be the root"),
    ] {
        let message = table(&text).err().unwrap();
        assert!(message.contains(problem), "{message}");
    }
}

#[test]
fn a_table_that_is_too_much_work_is_refused() {
    let all: Vec<_> = (0..=255).map(|state| state.to_string()).collect();
    let mut text = "@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none\n".to_owned();
    for name in ["a", "b", "c", "d"] {
        text += &format!("var {name}={{{}}}\n", all.join(","));
    }
    let message = table(&format!("{text}0,a,b,c,d,a,b,c,d,1")).err().unwrap();
    assert_eq!(message, "line 9: the table would take more than 1024 MiB to compile");

    text += "0,a,b,0,0,a,b,0,0,1";
    let listed = transitions::read(&sections(&text, 1)[0]).unwrap();
    let refusal = |budget| compile::compile(&listed, budget).err().unwrap();
    assert!(refusal(Budget { steps: 1_000_000, ..Budget::default() }).contains("1 million steps"));
    assert!(refusal(Budget { bytes: 1 << 20, ..Budget::default() }).contains("1 MiB"));
}

#[test]
fn colours_and_names_are_read_and_nonsense_is_passed_over() {
    let looks = "@COLORS\n0 0 200 100 0 0 blue to red\n0 9 8 7 grey\n7 1 1 1\nnonsense\n\
                 @NAMES\n# none for 0\n1  a wire\n9 too high";
    let table = table(&format!("{HEAD}{looks}")).unwrap();
    assert_eq!(table.colours, [Some([9, 8, 7]), Some([0, 0, 200]), Some([100, 0, 0])]);
    assert_eq!(table.state_names, [None, Some("a wire".into()), None]);
}
