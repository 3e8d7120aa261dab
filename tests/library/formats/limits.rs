//! Small files that stand for more than fits.

use std::io;

use cellforge::{Engine, Pattern, Setup, Simulation};

use super::{corner, gzip, read, refusal, start};

/// A tree in which every node has the one before it in these quarters.
fn tree(levels: u32, quarters: [bool; 4]) -> String {
    let node = |level: u32| {
        let [a, b, c, d] = quarters.map(|used| if used { level - 3 } else { 0 });
        format!("{level} {a} {b} {c} {d}\n")
    };
    format!("[M2]\n*$\n{}", (4..=levels).map(node).collect::<String>())
}

#[test]
fn a_sparse_pattern_can_be_far_larger_than_a_grid() {
    assert_eq!(read("65536oo!").bounding_box().unwrap().width, 65537);
    assert_eq!(read("#Life 1.06\n0 0\n0 -65536").bounding_box().unwrap().height, 65537);
    let widest = read("#CXRLE Pos=0,0\no1152921504606846974bo!");
    assert_eq!(widest.wide_bounding_box().unwrap().width, 1 << 60);
    assert_eq!(
        (widest.bounding_box().unwrap().width, widest.wide_cell((1 << 60) - 1, 0)),
        (1 << 60, 1)
    );
    assert_eq!(read(&widest.to_rle()), widest);
}

#[test]
fn huge_numbers_are_refused_where_they_stand() {
    for count in ["1152921504606846977", "99999999999999999999999999"] {
        for run in ['o', 'b', '$'] {
            let message = refusal(format!("x = 1, y = 1\no{count}{run}o!"));
            assert!(message.starts_with("line 2, column 2") && message.contains("2^60"));
        }
    }
    assert!(refusal("1152921504606846976b".repeat(9) + "o!").contains("2^60"));
    assert!(refusal("#Life 1.06\n-9223372036854775808 0").contains("2^60"));
    assert!(refusal(format!("#CXRLE Pos={},0\nbo!", 1u128 << 120)).contains("2^120"));
}

#[test]
fn a_few_bytes_that_would_fill_the_memory_are_refused() {
    assert!(refusal("1000000000000o!").contains("448 MiB"));
    let scattered = (0..150_000i64).map(|at| format!("{} {}\n", at << 42, at << 41));
    assert!(refusal(format!("#Life 1.06\n{}", scattered.collect::<String>())).contains("448 MiB"));
}

#[test]
fn a_macrocell_tree_is_never_drawn() {
    let full = Simulation::new(&Setup::pattern(read(&tree(60, [true; 4]))), Engine::Auto).unwrap();
    assert_eq!(full.wide_census().unwrap().population.to_u128(), Some(1 << 114));
    assert!(full.census().unwrap_err().to_string().contains("wide_census"));
    assert!(refusal(tree(100_000, [true; 4])).contains("121 levels"));
    assert_eq!(start(read(&tree(11, [true; 4]))).census().unwrap().population, 1 << 16);
    let far = read(&tree(50, [true, false, false, false]));
    assert_eq!(corner(&far), (-(1 << 49), 1 - (1 << 49)));
}

#[test]
fn input_is_limited_before_and_after_decompression() {
    let endless = Pattern::from_reader(io::repeat(b'o')).unwrap_err().to_string();
    assert!(endless.contains("256 MiB"), "{endless}");
    assert!(refusal(gzip(&[b'o'; 1 << 20]).repeat(4096)).contains("256 MiB"));
    assert!(refusal(gzip(&[b'\r'; 1 << 20]).repeat(40)).contains("32000000 lines"));
}

#[test]
fn a_grid_of_a_stated_size_may_pass_the_limits_of_text() {
    // Each piece is a gzip member, so the file is made at once.
    let file = |head: &str, row: String, rows, tail: &str| {
        [gzip(head.as_bytes()), gzip(row.as_bytes()).repeat(rows), gzip(tail.as_bytes())].concat()
    };
    let head =
        "! cellforge world: rule=B3/S23:T65536,4100 at=-32768,-2050 size=65536x4100 generation=3\n";
    let rows = format!("O{}O\n", ".".repeat(65_534)).repeat(10);
    let world = start(Pattern::from_bytes(&file(head, rows, 410, "! cellforge end")).unwrap());
    assert_eq!((world.census().unwrap().population, world.generation()), (8200, 3));
}

#[test]
fn comments_are_kept_or_refused() {
    let comments = |count| format!("{}o!", format!("#C {}\n", "a".repeat(1000)).repeat(count));
    assert_eq!(read(&read(&comments(5000)).to_rle()).comments().len(), 5000);
    assert!(refusal(comments(7000)).contains("6 MiB of comments"));
    // These fit as they are, but perhaps not with the labels of another format.
    assert!(read(&comments(6110)).write_rle(io::sink()).is_err());
}

#[test]
fn macrocell_of_nodes_that_nothing_uses_is_refused_early() {
    let highest = "[M2]\n#R /2/256\n1 255 0 0 0\n2 1 0 0 0\n3 2 0 0 0\n4 3 0 0 0\n";
    assert!(refusal(highest.to_owned() + &"5 4 0 0 0\n".repeat(500_000)).contains("448 MiB"));
}

#[test]
fn runs_that_no_grid_can_hold_are_written_only_if_they_can_be_read_back() {
    let folder = tempfile::tempdir().unwrap();
    // Each cell takes a line of 32 bytes in Life 1.06.
    let rows = read("#CXRLE Pos=100000000000000,100000000000000\n4500000o$4500000o!");
    let refusal = rows.save(folder.path().join("a.lif")).unwrap_err().to_string();
    assert!(refusal.contains("too much for Life 1.06"), "{refusal}");
}
