//! One command line that carries a run through any stop: `--to` and `--save-every`.

use std::fs;

use crate::*;

const SOUP: &str = "--rule seeds --seed 1 --size 32x32 --engine cpu";

/// Runs a command that must be refused for this cause, and must leave every file as it was.
fn assert_refused(folder: &Path, arguments: &str, cause: &str) {
    let before = contents(folder);
    let (status, _, message) = outcome(&mut cellforge(folder, arguments));
    assert!(status != 0 && message.contains(cause), "{arguments}: {message}");
    assert!(contents(folder) == before, "{arguments}");
}

fn contents(folder: &Path) -> Vec<Vec<u8>> {
    names_in(folder).iter().map(|name| fs::read(folder.join(name)).unwrap()).collect()
}

/// Makes `name`, which `--to 50` saved, look as if that run had been stopped on its way to 100.
fn mark_unfinished(folder: &Path, name: &str) {
    let text = read(folder, name);
    assert!(text.contains("to=50 "), "{text}");
    fs::write(folder.join(name), text.replace("to=50 ", "to=100 ")).unwrap();
}

#[test]
fn to_names_a_generation_and_does_nothing_once_it_is_reached() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    json(folder, "run r-pentomino -g 100 -o state.rle");
    let outputs =
        "-o state.rle -o state.png -o film.gif --scale 1 --stats s.csv --every 50 --engine cpu";
    let report = json(folder, &format!("run state.rle --to 203 {outputs}"));
    assert_eq!(report["generation"], 203);
    assert_eq!(report["population"], json(folder, "run r-pentomino -g 203")["population"]);

    let done = contents(folder);
    assert_eq!(json(folder, &format!("run state.rle --to 203 {outputs}")), report);
    assert!(contents(folder) == done);
    assert_refused(folder, &format!("run state.rle --to 150 {outputs}"), "cannot go back to 150");
    json(folder, "run state.rle --to 203 -o copy.rle");
    assert_eq!(read(folder, "copy.rle").lines().last(), read(folder, "state.rle").lines().last());
}

#[test]
fn a_table_goes_on_from_wherever_a_stop_left_it() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    json(folder, &format!("run {SOUP} -g 3 -o start.rle"));
    let table_to = |generation: u64| {
        let to = generation - 3;
        json(folder, &format!("run start.rle -g {to} -o state.rle --stats s.csv --every 10"));
        read(folder, "s.csv")
    };
    let (whole, last_state) = (table_to(100), read(folder, "state.rle"));

    // The pattern is saved at the start, on a row, and between two.
    for saved in [3, 43, 47] {
        let (ahead, level) = (table_to(75), table_to(saved));
        let state = read(folder, "state.rle");
        for table in [
            level.clone(),
            level.trim_end().rsplit_once('\n').unwrap().0.to_owned() + "\n",
            ahead.clone(),
            ahead[..ahead.len() - 3].to_owned(),
            level.clone() + &"\0".repeat(5000),
            format!("\u{feff}{}", ahead.replace('\n', "\r\n")),
        ] {
            fs::write(folder.join("state.rle"), &state).unwrap();
            fs::write(folder.join("s.csv"), &table).unwrap();
            json(folder, "run state.rle --to 100 -o state.rle --stats s.csv --every 10");
            let resumed = read(folder, "s.csv").replace(['\u{feff}', '\r'], "");
            assert_eq!(resumed, whole, "from {saved} and {table:?}");
            assert_eq!(read(folder, "state.rle"), last_state);
        }
    }
}

#[test]
fn a_table_that_does_not_lead_up_to_the_pattern_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    json(folder.path(), &format!("run {SOUP} -g 40 -o state.rle"));
    for (earlier, cause) in [
        (format!("{SOUP} -g 25 --every 10"), "stop at generation 25"),
        (format!("{SOUP} -g 40 --every 5"), "not 10 apart"),
        (format!("{SOUP} -g 40 --every 20"), "not 10 apart"),
        ("glider -g 60 --every 10".into(), "another world"),
    ] {
        json(folder.path(), &format!("run {earlier} --stats s.csv"));
        let resume = "run state.rle --to 100 -o state.rle --stats s.csv --every 10";
        assert_refused(folder.path(), resume, cause);
    }
}

#[test]
fn the_same_command_goes_on_from_its_own_output() {
    for (world, name) in [
        ("acorn", "state.rle"),
        ("acorn --size 40x40 --at -9,3 --rule highlife", "state.rle.gz"),
        ("glider --rule highlife", "state.cells"),
        ("glider --size 9x9", "state.lif"),
        ("--rule B013/S2 --size 20x20 --seed 4", "state.rle"),
        ("--rule wireworld --soup 0.6 --size 20x20 --seed 4", "state.rle"),
    ] {
        let [stopped, straight] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let run = |to: u64| format!("run {world} --to {to} -o {name} --stats s.csv --every 7");
        json(stopped.path(), &run(51));
        let (status, _, message) = outcome(&mut cellforge(stopped.path(), &run(100)));
        assert!(status == 0 && message.contains("going on from"), "{world}: {message}");
        json(straight.path(), &run(100));
        assert!(contents(stopped.path()) == contents(straight.path()), "{world}");
        assert_refused(stopped.path(), &run(20), "past 20");
        assert_eq!(json(stopped.path(), &format!("{} --replace", run(20)))["generation"], 20);
    }
}

#[test]
fn a_run_or_a_census_knows_its_rule_table_by_what_it_says() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let write_table = |remark: &str, last: &str| {
        let start = "@RULE Mine\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute";
        let text = format!("{start}\n# {remark}\n1,0,0,0,0,0\n{last}\n");
        fs::write(folder.join("Mine.rule"), text).unwrap();
    };
    let run = |to: u64| format!("run --rule Mine.rule --size 48x48 --seed 1 --to {to} -o long.rle");
    let census =
        |soups: u64| format!("census --rule Mine.rule --soups {soups} -o ash.csv --resume");
    write_table("first", "1,1,0,0,0,0");
    json(folder, &run(40));
    json(folder, &census(2));

    write_table("only the comment is new", "1, 1,0,0,0, 0");
    assert!(outcome(&mut cellforge(folder, &run(50))).2.contains("going on from"));
    json(folder, &census(3));

    write_table("first", "1,1,1,1,1,0");
    assert_refused(folder, &census(4), "Mine has been edited");
    let finished = read(folder, "long.rle");
    mark_unfinished(folder, "long.rle");
    assert_refused(folder, &run(100), "rule table has been edited");
    fs::write(folder.join("long.rle"), finished).unwrap();
    let afresh = json(folder, "run --rule Mine.rule --size 48x48 --seed 1 -g 100");
    assert_eq!(json(folder, &run(100)), afresh);
}

#[test]
fn the_rest_of_a_film_goes_beside_its_beginning() {
    let folder = tempfile::tempdir().unwrap();
    json(folder.path(), "run glider --to 4 -o state.rle -o a.gif");
    let beginning = fs::read(folder.path().join("a.gif")).unwrap();
    json(folder.path(), "run glider --to 8 -o state.rle -o a.gif");
    assert_eq!(names_in(folder.path()), ["a-from-4.gif", "a.gif", "state.rle"]);
    assert_eq!(fs::read(folder.path().join("a.gif")).unwrap(), beginning);
}

#[test]
fn a_seed_that_was_drawn_is_not_drawn_again() {
    let folder = tempfile::tempdir().unwrap();
    let seed = json(folder.path(), "run --size 32x32 --to 50 -o state.rle")["seed"].clone();
    let resumed = json(folder.path(), "run --size 32x32 --to 100 -o state.rle");
    assert_eq!(resumed, json(folder.path(), &format!("run --size 32x32 --seed {seed} -g 100")));
}

#[test]
fn a_file_that_an_earlier_release_stamped_is_taken_up() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("state.rle"), include_str!("../fixtures/stamped.rle")).unwrap();
    let run = "run --seed 1 --size 16x16 --to 40 -o state.rle";
    let (status, _, message) = outcome(&mut cellforge(folder.path(), run));
    assert!(status == 0 && message.contains("going on from"), "{message}");
    assert_eq!(json(folder.path(), "run state.rle")["population"], 54);
}

#[test]
fn another_runs_output_is_never_taken_up_and_is_kept_if_unfinished() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let glider = json(folder, "run glider -g 100");
    for earlier in ["acorn -g 50", "acorn --to 50", "glider --rule highlife --to 50"] {
        json(folder, &format!("run {earlier} -o state.rle"));
        assert_eq!(json(folder, "run glider --to 100 -o state.rle"), glider, "{earlier}");
    }

    json(folder, "run acorn --to 50 -o state.rle");
    mark_unfinished(folder, "state.rle");
    assert_refused(folder, "run glider --to 100 -o state.rle", "another pattern");
    assert_refused(folder, "run acorn -g 100 -o state.rle", "no --to");
    assert_refused(folder, "run acorn --at 0,0 --to 100 -o state.rle", "other options");
    assert_refused(folder, "run acorn --to 100 --until-repeat -o state.rle", "half-way");
    fs::write(folder.join("state.rle"), read(folder, "state.rle").replace('!', "$o!")).unwrap();
    assert_refused(folder, "run acorn --to 100 -o state.rle", "edited");
    assert_eq!(json(folder, "run glider --to 100 -o state.rle --replace"), glider);
}

#[test]
fn what_could_not_be_repeated_is_refused_or_warned_of() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    json(folder, "run glider -g 4 -o a.rle");
    assert_refused(folder, "run a.rle --at 1,1 --to 8 -o ./a.rle", "--at");
    assert_refused(folder, "run a.rle --to 8 -g 8", "cannot be used with");
    assert_refused(folder, "run a.rle --save-every 0", "above 0");
    let (status, _, message) =
        outcome(&mut cellforge(folder, "run glider --to 8 --save-every 9 -o a.png"));
    assert!(status == 0 && message.contains("no pattern to save"), "{message}");
}

#[test]
#[cfg(target_os = "linux")]
fn kills_and_signals_at_any_moment_change_nothing_in_the_end() {
    use crate::background::*;

    for (start, first_step) in [(SOUP, "-g 0"), ("state.rle --engine cpu", "-g 0 -o state.rle")] {
        let [stopped, straight] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let outputs = "-o state.rle --save-every 0.01 --stats s.csv --every 7";
        let run = |to: u64| format!("run {start} --to {to} {outputs}");
        for folder in [&stopped, &straight] {
            json(folder.path(), &format!("run {SOUP} {first_step}"));
        }
        let saved = || {
            let pattern = fs::read_to_string(stopped.path().join("state.rle")).unwrap_or_default();
            let generation = pattern.lines().next().and_then(|line| line.split_once("Gen="));
            generation.map_or(0, |(_, digits)| digits.parse::<u64>().unwrap())
        };

        for signal in ["KILL", "TERM", "KILL", "KILL", "INT", "KILL"] {
            let before = saved();
            let endless = Background::start(stopped.path(), &run(1 << 60));
            wait_until("it saves", || saved() > before);
            if signal == "TERM" {
                // A second run must not write into the table too.
                let (status, _, message) = outcome(&mut cellforge(stopped.path(), &run(1 << 60)));
                assert!(status == 1 && message.contains("another run"), "{message}");
            }
            endless.send(signal);
            endless.finish();
        }
        let end = saved() + 10;
        assert_eq!(json(stopped.path(), &run(end)), json(straight.path(), &run(end)));
        for name in ["state.rle", "s.csv"] {
            assert!(read(stopped.path(), name) == read(straight.path(), name), "{start}: {name}");
        }
    }
}
