use proptest::prelude::*;

use super::{
    mistake::{Fault, Place},
    *,
};
use crate::{
    engine::{Engine, testing::seeded},
    grid::{Edges, Grid, Region, Size, Soup},
    rule::wireworld::HEAD,
    universe::{Setup, Simulation},
};

static GO_ON: AtomicBool = AtomicBool::new(false);

fn built(formulas: &str) -> Circuit {
    circuit(formulas, &GO_ON).unwrap()
}

fn table_of(pattern: &Pattern) -> Result<TruthTable> {
    truth(pattern, &TruthOptions::default(), &GO_ON)
}

/// The outputs of each row, as in `00 10`.
fn answers(table: &TruthTable) -> String {
    let digits =
        |row: Vec<u8>| String::from_iter(row[table.inputs().len()..].iter().map(u8::to_string));
    Vec::from_iter(table.rows().map(digits)).join(" ")
}

/// A board on which `.` is wire, with probes whose cells count from its corner.
fn drawn(board: &str, probes: &[&str]) -> Pattern {
    let mut grid = Grid::empty(Size::clamped(64, 16), 2);
    for (y, line) in (0..).zip(board.lines()) {
        (0..).zip(line.chars()).for_each(|(x, c)| grid.set(x, y, " Ht.".find(c).unwrap() as u8));
    }
    let probes = probes.iter().map(|probe| probe.parse().unwrap()).collect();
    Pattern {
        notes: Notes { probes, ..Notes::default() },
        ..Pattern::new(&grid, (0, 0), Rule::WIREWORLD)
    }
}

fn any_formulas() -> impl Strategy<Value = String> {
    let leaf = prop::sample::select(&["a", "b", "c", "d", "a", "b", "c", "d", "_t", "0", "1"][..]);
    let expression = leaf.prop_map(String::from).prop_recursive(4, 10, 2, |inner| {
        let sign = prop::sample::select(&["&", "|", "^", "& !", "or not", "xor ~"][..]);
        (inner.clone(), sign, inner).prop_map(|(a, sign, b)| format!("({a} {sign} {b})"))
    });
    [expression.clone(), expression.clone(), expression]
        .prop_map(|[x, y, t]| format!("x = {x}\ny = !{y}; _t = {}", t.replace("_t", "a")))
}

proptest! {
    #![proptest_config(seeded(24))]

    /// The check within `circuit` has its own way of running cells. This one uses the CPU engine.
    #[test]
    fn an_engine_gets_each_rows_answer_on_its_beat_and_nothing_in_between(text in any_formulas()) {
        let (made, table) = (built(&text), TruthTable::of_formulas(&text.parse().unwrap()));
        let rows = Vec::from_iter(table.rows());
        let mut world = Simulation::new(&Setup::pattern(made.pattern.clone()), Engine::Cpu).unwrap();
        let mut head = Grid::empty(Size::clamped(1, 1), 2);
        head.set(0, 0, HEAD);
        let cell = |port: &Port| Point::new(port.x.into(), port.y.into());
        let row_at = |time: u64| rows.get((time / PERIOD) as usize).filter(|_| time.is_multiple_of(PERIOD));
        for time in 0..made.delay + PERIOD * rows.len() as u64 {
            for (port, _) in made.inputs.iter().zip(row_at(time).into_iter().flatten()).filter(|it| *it.1 == 1) {
                pollster::block_on(world.universe().write(cell(port), &head)).unwrap();
            }
            if let Some(since) = time.checked_sub(made.delay) {
                for (column, port) in (made.inputs.len()..).zip(&made.outputs) {
                    let is_head = world.read(Region::of_cell(cell(port))).unwrap().get(0, 0) == HEAD;
                    prop_assert_eq!(is_head, row_at(since).is_some_and(|row| row[column] == 1));
                }
            }
            world.step(1).unwrap();
        }
        prop_assert_eq!(answers(&table_of(&made.pattern).unwrap()), answers(&table));
    }

    #[test]
    fn rows_follow_the_reference_in_any_tangle_of_wire(seed: u64, wraps: bool) {
        let size = Size::clamped(70, 9);
        let cells = Soup::new(0.45, seed).unwrap().mixed_cells(size, 4, 2);
        let grid = Some((size, if wraps { Edges::Wrap } else { Edges::Dead }));
        let pattern = Pattern { grid, ..Pattern::new(&cells, (-35, -4), Rule::WIREWORLD) };
        let mut world = Simulation::new(&Setup::pattern(pattern.clone()), Engine::Reference).unwrap();
        let wiring = Wiring::of(&pattern).unwrap();
        let mut run = Run::new(&wiring);
        (0..20).for_each(|_| run.step());
        world.step(20).unwrap();
        let later = world.pattern().unwrap();
        for (x, y) in (-35..35).flat_map(|x| (-4..5).map(move |y| (x, y))) {
            let is_head = wiring.cell_at(Point::new(x, y)).is_some_and(|cell| run.heads(cell).has(5));
            prop_assert_eq!(is_head, later.wide_cell(x, y) == HEAD);
        }
    }
}

#[test]
fn operators_bind_from_not_to_or_and_inputs_keep_their_order() {
    for (text, inputs, expected) in [
        ("y = c or b xor not a and b", "c b a", "0 0 0 1 1 1 1 1"),
        ("y = _t | ~b # remark; z = 1\r\n\n_t = a AND b;", "b a", "1 1 0 1"),
        ("\u{feff}señal = x1; copy = señal; never = x1 & 0; always = 1", "x1", "0001 1101"),
        ("y = 1", "", "1"),
    ] {
        let table = table_of(&built(text).pattern).unwrap();
        assert_eq!((table.inputs().join(" "), answers(&table)), (inputs.into(), expected.into()));
    }
}

#[test]
fn a_full_adder_is_small_however_it_is_spelled() {
    for carry in
        ["a&b | c&(a^b)", "a&b | a&c | b&c", "a&b&!c | a&!b&c | !a&b&c | a&b&c", "_g | _p&c"]
    {
        let adder = built(&format!("sum = a^b^c; carry = {carry}; _g = a&b; _p = a^b"));
        assert!(
            adder.width <= 80 && adder.height <= 40,
            "{carry}: {}x{}",
            adder.width,
            adder.height
        );
        assert_eq!(answers(&table_of(&adder.pattern).unwrap()), "00 10 10 01 10 01 01 11");
    }
}

#[test]
fn a_shared_term_is_built_once_and_an_unused_one_never() {
    let formulas =
        "x = (a & b) | c; y = c ^ (b & a); z = !(!a | !b); _unused = a ^ c".parse().unwrap();
    assert_eq!(Network::of(&formulas).gates.len(), 3);
}

#[test]
fn a_full_check_meets_every_row_and_notices_a_broken_wire() {
    for inputs in 0..=INPUTS_CHECKED_IN_FULL {
        let rows = std::collections::BTreeSet::from_iter(
            (0..4096).map(|row| shuffled(row) % (1 << inputs)),
        );
        assert_eq!(rows.len(), 1 << inputs);
    }
    for inputs in [12, 14] {
        let terms = Vec::from_iter((0..inputs).map(|input| format!("x{input}")));
        let formulas = |sign| format!("y = {}", terms.join(sign)).parse::<Formulas>().unwrap();
        let parity = Circuit::new(&formulas("^"), &GO_ON).unwrap();
        assert!(parity.check(&formulas("|"), &GO_ON).is_err());
    }
}

#[test]
fn a_wrong_formula_is_refused_at_its_line_and_column() {
    let deep = format!("y = {}a", "(".repeat(101));
    let many = |count, term: fn(usize) -> String| String::from_iter((0..count).map(term));
    let gates = format!("y = a{}", many(4001, |_| "^a".into()));
    let inputs = format!("y = 0{}", many(65, |at| format!("|x{at:02}")));
    let outputs = many(65, |at| format!("y{at} = a\n"));
    for (text, line, column, fault) in [
        ("y = a\nñ = a + b", 2, 7, Fault::UnknownSign('+')),
        ("y = 2", 1, 5, Fault::Number),
        ("y = abcdefghijklmnopqrstuvwxy", 1, 5, Fault::LongName),
        ("y = a; and = b", 1, 8, Fault::NameExpected),
        ("a and b", 1, 3, Fault::EqualsExpected),
        ("y = a && b", 1, 8, Fault::ValueExpected),
        ("y = a &", 1, 8, Fault::ValueExpected),
        ("y = a b", 1, 7, Fault::OperatorExpected),
        ("y = a)", 1, 6, Fault::OperatorExpected),
        ("y = (a | (b)", 1, 5, Fault::Unclosed),
        ("y = a\r\n  y = b", 2, 3, Fault::DefinedTwice("y".into())),
        ("y = _a\n_a = b & _c\n_c = !_a", 3, 7, Fault::DefinedByItself("_a".into())),
        ("_t = a", 1, 1, Fault::NoOutput),
        ("# nothing", 1, 1, Fault::NoOutput),
        (&deep, 1, 105, Fault::TooDeep(100)),
        (&gates, 1, 8006, Fault::TooManyGates(4000)),
        (&inputs, 1, 263, Fault::TooManyInputs(64)),
        (&outputs, 65, 1, Fault::TooManyOutputs(64)),
        (&" ".repeat(1 << 20), 1, 1, Fault::TooLong(256)),
    ] {
        assert_eq!(text.parse::<Formulas>().unwrap_err(), fault.at(Place { line, column }));
    }
}

#[test]
fn a_long_chain_of_names_needs_no_deep_stack() {
    let chain = String::from_iter((0..12_000).map(|at| format!("_{at}=!_{}\n", at + 1)));
    assert_eq!(answers(&table_of(&built(&format!("y=_0\n{chain}")).pattern).unwrap()), "0 1");
}

#[test]
fn each_bundled_gate_has_its_truth_table() {
    for (part, expected) in [
        ("part-not", "1 0"),
        ("part-and", "0 0 0 1"),
        ("part-and-not", "0 0 1 0"),
        ("part-crossing", "00 10 01 11"),
    ] {
        assert_eq!(answers(&table_of(&Pattern::load(part).unwrap()).unwrap()), expected, "{part}");
    }
}

#[test]
fn without_a_delay_any_head_counts_until_the_world_repeats() {
    // A clock runs beside the wires, and the lower input has much further to go.
    let board = "....\n    .\n   .....\n    .\n ...\n.\n .........\n\n .tH\n.   .\n ...";
    let gate = drawn(board, &["OUT=7,2", "A=0,0", "B=9,6"]);
    let options = TruthOptions { inputs: Some(vec!["A".into(), "B".into()]), ..Default::default() };
    assert_eq!(answers(&truth(&gate, &options, &GO_ON).unwrap()), "0 1 1 1");
    let at_seven = TruthOptions { delay: Some(7), ..options };
    assert_eq!(answers(&truth(&gate, &at_seven, &GO_ON).unwrap()), "0 0 1 1");
    let guessed = table_of(&gate).unwrap();
    assert_eq!(guessed.inputs(), ["A"]);
    assert_eq!(guessed.outputs(), ["OUT", "B"]);
}

#[test]
fn what_has_no_table_is_refused_with_the_cause() {
    let wire = |probes: &[&str]| drawn(".....", probes);
    let named = |names: &[&str]| Some(Vec::from_iter(names.iter().map(|name| name.to_string())));
    for (pattern, inputs, outputs, cause) in [
        (Pattern::load("glider").unwrap(), None, None, "Wireworld"),
        (wire(&["A=0,0"]), None, None, "no probe is an output"),
        (wire(&["Y=4,0"]), None, None, "no probe is an input"),
        (wire(&["A=0,0", "Y=4,1"]), None, None, "Y is not on a wire"),
        (wire(&["A=0,0", "Y=4,0"]), named(&["B"]), None, "no probe named \"B\""),
        (wire(&["A=0,0", "Y=4,0"]), named(&["A"]), named(&["A"]), "A is named twice"),
    ] {
        let refusal =
            truth(&pattern, &TruthOptions { inputs, outputs, delay: None }, &GO_ON).unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }

    // These rings are first all back together after hundreds of generations.
    let ring =
        |length| format!(" tH{0}\n.{1}.\n ..{0}\n\n", ".".repeat(length), " ".repeat(length + 2));
    let rings =
        drawn(&format!("... ...\n\n{}{}{}", ring(4), ring(8), ring(10)), &["A=0,0", "Y=6,0"]);
    assert_eq!(answers(&table_of(&rings).unwrap()), "0 0");
    let hasty = truth::Patience { most_inputs: 1, most_work: 1000 };
    let refusal = TruthTable::of_circuit(&rings, &Default::default(), hasty, &GO_ON).unwrap_err();
    assert!(refusal.to_string().contains("never settles"), "{refusal}");
}

#[test]
fn the_showpieces_circuit_multiplies() {
    let circuit: Pattern =
        include_str!("../../../patterns/showpieces/multiplier.rle").parse().unwrap();
    let table = table_of(&circuit).unwrap();
    let number = |row: &[u8], letter: char| -> u32 {
        let bits = table.inputs().iter().chain(table.outputs()).zip(row);
        bits.filter_map(|(name, &bit)| {
            Some(u32::from(bit) << name.strip_prefix(letter)?.parse::<u32>().ok()?)
        })
        .sum()
    };
    assert_eq!(table.rows().len(), 256);
    assert!(table.rows().all(|row| number(&row, 'a') * number(&row, 'b') == number(&row, 'p')));
}
