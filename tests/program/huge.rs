//! Patterns and generations that only HashLife reaches.

use std::fs;

use crate::*;

#[test]
fn published_populations_come_out_with_every_digit() {
    for (arguments, generation, population) in [
        ("blinker -g 1e12", "1000000000000", "3"),
        ("acorn -g 2^64", "18446744073709551616", "633"),
        ("gosper-gun -g 3e21", "3000000000000000000000", "500000000000000000036"),
    ] {
        let report = json(here(), &format!("run {arguments}"));
        assert_eq!(report["generation"].to_string(), generation);
        assert_eq!(report["population"].to_string(), population);
    }
    let glider = json(here(), "run glider --at 0,0 -g 2^100 --engine hashlife");
    assert_eq!(glider["bounding_box"]["x"].to_string(), (1u128 << 98).to_string());
    assert_eq!(glider["engine"], "hashlife");
}

#[test]
fn a_run_goes_on_from_either_format_however_far_out_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for (pattern, half, whole, file) in [
        ("glider", "2^100", "2^101", "a.rle"),
        ("gosper-gun", "1e6", "2e6", "b.rle"),
        ("gosper-gun", "1e6", "2e6", "c.mc.gz"),
        ("ten-cells", "1e30", "2e30", "d.mc"),
    ] {
        json(folder, &format!("run {pattern} --to {half} -o {file}"));
        let (status, _, said) =
            outcome(&mut cellforge(folder, &format!("run {pattern} --to {whole} -o {file}")));
        assert!(status == 0 && said.contains("going on from"), "{file}: {said}");
        let (saved, direct) = (
            json(folder, &format!("run {file}")),
            json(folder, &format!("run {pattern} -g {whole}")),
        );
        for field in ["generation", "population", "bounding_box"] {
            assert_eq!(saved[field], direct[field], "{file}");
        }
    }
}

#[test]
fn an_absurd_output_is_saved_as_macrocell_beside_it_and_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("taken.mc"), "mine").unwrap();
    for (output, spare) in [
        ("a.rle", "a.mc"),
        ("taken.lif.gz", "taken-2.mc"),
        ("b.cells", "b.mc"),
        ("-", "pattern.mc"),
    ] {
        let (status, printed, said) =
            outcome(&mut cellforge(folder, &format!("run gosper-gun -g 6e12 -o {output}")));
        assert!(status == 1 && printed.is_empty() && said.contains(spare), "{said}");
        assert_eq!(json(folder, &format!("run {spare}"))["population"], 1_000_000_000_036u64);
    }
    assert_eq!(names_in(folder), ["a.mc", "b.mc", "pattern.mc", "taken-2.mc", "taken.mc"]);
    assert_eq!(read(folder, "taken.mc"), "mine");
}

#[test]
fn a_long_run_goes_on_from_the_macrocell_that_stands_in_for_its_output() {
    let folder = tempfile::tempdir().unwrap();
    let run = |to| {
        outcome(&mut cellforge(folder.path(), &format!("run gosper-gun --to {to} -o a.rle"))).2
    };
    assert!(run("1e12").contains("saved as a.mc"));
    assert!(run("2e12").contains("going on from a.mc"));
    assert_eq!(names_in(folder.path()), ["a.mc"]);
    assert_eq!(json(folder.path(), "run a.mc")["generation"], 2_000_000_000_000u64);
}

#[test]
fn auto_comes_back_to_hashlife_once_the_pattern_fits_its_budget() {
    // Lone cells, in more different squares than the budget holds, die at once. A glider flies on.
    let dust = (0..120 * 120).map(|at| {
        let (column, row) = (at % 120, at / 120);
        let (x, y) = (32 * column, 32 * row);
        format!(
            "{} {}\n{} {}\n",
            x + 2 + column % 8,
            y + 2 + column / 8,
            x + 16 + row % 8,
            y + 2 + row / 8
        )
    });
    let glider = "#Life 1.06\n4001 4000\n4002 4001\n4000 4002\n4001 4002\n4002 4002\n";
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.lif"), glider.to_owned() + &dust.collect::<String>()).unwrap();
    json(folder.path(), "run a.lif -o a.mc");
    let run = "run a.mc -g 1e15 --memory 1M";
    assert_eq!(outcome(&mut cellforge(folder.path(), &format!("{run} --engine hashlife"))).0, 1);
    let report = json(folder.path(), run);
    assert!(report["population"] == 5 && report["engine"] == "hashlife", "{report}");
}

#[test]
fn pictures_and_tables_follow_a_pattern_as_it_becomes_huge() {
    let folder = tempfile::tempdir().unwrap();
    let run = "run gosper-gun -g 3e21 --every 1.5e21 --stats s.csv -o a.png -o a.gif";
    let (status, _, said) = outcome(&mut cellforge(folder.path(), run));
    assert!(
        status == 0 && said.contains("a.png is scaled down") && said.contains("a.gif ends before"),
        "{said}"
    );
    assert!(
        read(folder.path(), "s.csv").ends_with("\n3000000000000000000000,500000000000000000036,\n")
    );

    let file = fs::File::open(folder.path().join("a.png")).unwrap();
    let mut reader = png::Decoder::new(std::io::BufReader::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    // The stream of gliders is a diagonal line, thin as it is.
    assert!((1024..=2049).contains(&width));
    let pixels = pixels.as_chunks::<3>().0;
    let empty = pixels[width - 1];
    let has_only_the_line = |(y, row): (usize, &[[u8; 3]])| {
        row[y.min(width - 1)] != empty && row[(y + 500) % width] == empty
    };
    assert!(pixels.chunks(width).enumerate().all(has_only_the_line));
}

#[test]
fn cycles_are_exact_for_patterns_that_no_grid_holds() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("ships.rle"), "bo999999bo$2bo999999bo$3o999997b3o!").unwrap();
    fs::write(folder.path().join("row.rle"), "10o1000000000$3o!").unwrap();
    let ships = json(folder.path(), "identify ships.rle");
    assert_eq!([&ships["period"], &ships["dx"], &ships["dy"]], [4, 1, 1]);
    let row = json(folder.path(), "run row.rle --until-repeat");
    assert_eq!([&row["cycle"]["start"], &row["cycle"]["period"]], [2, 30]);
}

#[test]
fn what_hashlife_cannot_do_is_refused_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("wide.rle"), "2o999999b2o$2o999999b2o!").unwrap();
    for (arguments, expected, cause) in [
        ("run --engine hashlife", 1, "--edges open"),
        ("run wide.rle --engine cpu", 1, "only HashLife"),
        ("run wide.rle --edges wrap", 1, "1000003x2"),
        ("run wide.rle -o a.gif", 1, "GIF"),
        ("run glider --memory 64", 2, "64M"),
        ("sweep --rules life --seeds 1 -g 1 -o a.csv --engine hashlife", 2, "grids"),
    ] {
        let (status, _, message) = outcome(&mut cellforge(folder.path(), arguments));
        assert!(status == expected && message.contains(cause), "{arguments}: {message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_stops_hashlife_at_a_whole_generation() {
    const CHAOS: &str = "run --rule B34/S34 --seed 1 --edges open --engine hashlife --memory 16M";
    let folder = tempfile::tempdir().unwrap();
    let mut run =
        background::Background::start(folder.path(), &format!("{CHAOS} -g 2^90 -o cut.mc"));
    run.work_for(std::time::Duration::from_millis(500));
    run.send("INT");
    assert_eq!(run.finish().0, Some(130));
    let generation = &json(folder.path(), "run cut.mc")["generation"];
    assert!(generation.as_u64().unwrap() > 0);
    json(
        folder.path(),
        &format!("{} -g {generation} -o whole.mc", CHAOS.replace("hashlife", "cpu")),
    );
    assert!(read(folder.path(), "cut.mc") == read(folder.path(), "whole.mc"));
}
