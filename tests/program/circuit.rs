//! `circuit` and `truth`.

use cellforge::Pattern;
use serde_json::{Value, json};

use crate::{common::bgolly, *};

const HALF_ADDER: &str = "sum = a xor b; carry = a and b";

fn circuit(folder: &Path, formulas: &str, options: &str) -> (i32, String, String) {
    outcome(cellforge(folder, &format!("circuit {options}")).arg(formulas))
}

#[test]
fn a_saved_circuit_gives_its_formulas_table() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("f.txt"), format!("\u{feff}# adds\r\n{HALF_ADDER}\r\n")).unwrap();
    let made = json(folder, "circuit @f.txt -o half.rle -o half.mc -o half.png");
    assert_eq!((&made["period"], &made["outputs"][1]["name"]), (&json!(8), &json!("carry")));
    for file in ["half.rle", "half.mc"] {
        let rows = [[0, 0, 0, 0], [0, 1, 1, 0], [1, 0, 1, 0], [1, 1, 0, 1]];
        let table =
            json!({"inputs": ["a", "b"], "outputs": ["sum", "carry"], "delay": 19, "rows": rows});
        assert_eq!(json(folder, &format!("truth {file}")), table);
    }
    json(folder, "truth half.rle -o t.csv");
    json(folder, "truth half.rle --in b,a --out carry -o t.csv");
    assert_eq!(read(folder, "t.csv"), "b,a,carry\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n");
}

#[test]
fn a_refusal_names_its_cause_and_changes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("mine.csv"), "x = 2, y = 1\n2o!\n").unwrap();
    fs::write(folder.join("f.rle"), HALF_ADDER).unwrap();
    for ((status, results, message), cause) in [
        (circuit(folder, "y = a\nz = a + b", "-o y.rle"), "line 2, column 7"),
        (circuit(folder, HALF_ADDER, "-o y.cells"), "states"),
        (circuit(folder, "@f.rle", "-o f.rle"), "holds the formulas"),
        (circuit(folder, "@missing.txt", ""), "missing.txt"),
        (outcome(&mut cellforge(folder, "truth glider")), "Wireworld"),
        (outcome(&mut cellforge(folder, "truth part-or --in Q")), "no probe named \"Q\""),
        (outcome(&mut cellforge(folder, "truth part-or -o mine.csv")), "mine.csv"),
    ] {
        assert!(status == 1 && results.is_empty() && message.contains(cause), "{message}");
    }
    assert_eq!(names_in(folder), ["f.rle", "mine.csv"]);
    assert_eq!(read(folder, "mine.csv"), "x = 2, y = 1\n2o!\n");
}

/// The outputs that bgolly gives for a row of inputs, each with its first bit lowest.
fn answer_in_golly(rle: &str, made: &Value, row: u64) -> u64 {
    let ports = |kind: &str| {
        let place = |port: &Value| ["x", "y"].map(|axis| port[axis].as_u64().unwrap() as usize);
        Vec::from_iter(made[kind].as_array().unwrap().iter().map(place))
    };
    let circuit: Pattern = rle.parse().unwrap();
    let [width, height] = ["width", "height"].map(|side| made[side].as_i64().unwrap());
    let letter =
        |x: i64, y: i64| ['.', 'A', 'B', 'C'][usize::from(circuit.wide_cell(x.into(), y.into()))];
    let mut cells =
        Vec::from_iter((0..height).map(|y| Vec::from_iter((0..width).map(|x| letter(x, y)))));
    for (_, [x, y]) in (0..).zip(ports("inputs")).filter(|(bit, _)| row >> bit & 1 == 1) {
        cells[y][x] = 'A';
    }
    let lines = String::from_iter(cells.iter().map(|line| String::from_iter(line) + "$\n"));
    let start = format!("x = {width}, y = {height}, rule = WireWorld\n{lines}!");
    let delay = made["delay"].as_u64().unwrap();
    let end: Pattern = bgolly::golly(start.as_bytes(), "RuleLoader", delay, "rle").parse().unwrap();
    let corner = end.bounding_box().unwrap();
    let is_head =
        |[x, y]: [usize; 2]| end.wide_cell(corner.x + x as i128, corner.y + y as i128) == 1;
    (0..).zip(ports("outputs")).map(|(bit, port)| u64::from(is_head(port)) << bit).sum()
}

#[test]
fn an_adder_of_eight_bits_is_right_in_golly() {
    let place = |bit| {
        let next = bit + 1;
        format!(
            "s{bit} = a{bit} ^ b{bit} ^ _c{bit}\n_c{next} = a{bit} & b{bit} | _c{bit} & (a{bit} ^ b{bit})\n"
        )
    };
    let folder = tempfile::tempdir().unwrap();
    let formulas = format!("_c0 = 0\n{}s8 = _c8", String::from_iter((0..8).map(place)));
    let made =
        serde_json::from_str(&circuit(folder.path(), &formulas, "-o a.rle --json").1).unwrap();
    for (a, b) in [(0, 0), (255, 1), (255, 255), (170, 85), (99, 201)] {
        let row = (0..8).map(|bit| ((a >> bit & 1) | (b >> bit & 1) << 1) << (2 * bit)).sum();
        assert_eq!(answer_in_golly(&read(folder.path(), "a.rle"), &made, row), a + b);
    }
}
