//! The files, seeds, options and exit statuses that users rely on. Every file here was written by
//! release 0.1.0. A change that fails these tests needs an upgrade step in CHANGELOG.md.

use std::{
    fmt::{Debug, Display},
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    str::FromStr,
};

use cellforge::{Edges, Engine, Error, Pattern, Rect, Rule, Setup, Simulation, Size};
use serde_json::{Value, json};

const SAVED_RLE: &str = "\
#CXRLE Pos=6,-8 Gen=6
#N Lightweight spaceship
#O John Conway, 1970
#C Flies two cells sideways every 4 generations, twice a glider's speed.
x = 5, y = 4, rule = B36/S23:P40,25
b4o$o3bo$4bo$o2bo!
";

const SAVED_PLAINTEXT: &str = "\
!Name: Lightweight spaceship
!Author: John Conway, 1970
! Flies two cells sideways every 4 generations, twice a glider's speed.
.OOOO
O...O
....O
O..O
";

const SAVED_LIFE_106: &str = "\
#Life 1.06
#D Name: Lightweight spaceship
#D Author: John Conway, 1970
#D Flies two cells sideways every 4 generations, twice a glider's speed.
#R B36/S23
7 -8
8 -8
9 -8
10 -8
6 -7
10 -7
10 -6
6 -5
9 -5
";

const SAVED_B0: &str = "\
#CXRLE Pos=-4,-2 Gen=1
x = 8, y = 4, rule = B013/S2:T8,4
4obo$7o$2b3o2bo$2bo2bobo!
";

const SAVED_GENERATIONS: &str = "\
#CXRLE Pos=-4,-2 Gen=1
x = 8, y = 4, rule = /2/3:T8,4
.4B$.2B2.3B$6B$.4B.AB!
";

const SAVED_WIREWORLD: &str = "\
#CXRLE Pos=-4,-2 Gen=2
x = 8, y = 4, rule = WireWorld:T8,4
2.5BC$B.B2C.2B$2.B.CB2C$BC.B.B.B!
";

const SAVED_GZIP: &[u8] = b"\x1f\x8b\x08\0\0\0\0\0\0\xff\x01\x48\0\xb7\xff\
#CXRLE Pos=-4,-2 Gen=0\nx = 8, y = 4, rule = B3/S23:T8,4\no2bo3bo2$2bo$o!\n\
\x07\xad\x84\x9a\x48\0\0\0";

const SAVED_SWEEP: &str = "\
rule,seed,soup,generation,population,density,changing,period,width,height,edges
B3/S23,1,0.25,40,54,0.2109375,0.16015625,,16,16,wrap
B3/S23,2,0.25,40,12,0.046875,0,1,16,16,wrap
B36/S23,1,0.25,40,42,0.1640625,0.140625,,16,16,wrap
B36/S23,2,0.25,40,34,0.1328125,0.140625,,16,16,wrap
";

#[test]
fn values_keep_their_spellings_and_defaults() {
    fn assert_spelled<T: Display + FromStr<Err = Error> + PartialEq + Debug>(value: T, text: &str) {
        assert_eq!(value.to_string(), text);
        assert_eq!(text.parse::<T>().unwrap(), value);
    }
    assert_spelled(Edges::Wrap, "wrap");
    assert_spelled(Edges::Dead, "dead");
    assert_spelled(Edges::Open, "open");
    assert_spelled(Engine::Auto, "auto");
    assert_spelled(Engine::Gpu, "gpu");
    assert_spelled(Engine::Cpu, "cpu");
    assert_spelled(Engine::Reference, "reference");
    assert_spelled(Size::new(256, 172).unwrap(), "256x172");
    assert_spelled(Rule::LIFE, "B3/S23");
    assert_spelled(Rule::WIREWORLD, "WireWorld");
    assert_eq!((Rule::default(), Engine::default()), (Rule::LIFE, Engine::Auto));

    for (name, spelling, states) in [
        ("life", "B3/S23", 2),
        ("23/36", "B36/S23", 2),
        ("highlife", "B36/S23", 2),
        ("seeds", "B2/S", 2),
        ("day-and-night", "B3678/S34678", 2),
        ("maze", "B3/S12345", 2),
        ("coral", "B3/S45678", 2),
        ("brians-brain", "/2/3", 3),
        ("star-wars", "345/2/4", 4),
        ("wireworld", "WireWorld", 4),
        ("B2/S34H", "B2/S34H", 2),
        ("B2-a/S12", "B2-a/S12", 2),
    ] {
        let rule: Rule = name.parse().unwrap();
        assert_eq!((rule.to_string().as_str(), rule.states()), (spelling, states));
    }
}

#[test]
fn a_program_gets_the_same_cells_from_every_engine() {
    let pattern: Pattern = SAVED_RLE.parse().unwrap();
    assert_eq!(pattern.name(), Some("Lightweight spaceship"));
    assert_eq!((pattern.author(), pattern.comments().len()), (Some("John Conway, 1970"), 1));
    assert_eq!([pattern.wide_cell(6, -8), pattern.wide_cell(7, -8)], [0, 1]);
    assert_eq!(pattern.to_rle(), SAVED_RLE);

    for engine in [Engine::Auto, Engine::Cpu, Engine::Gpu, Engine::Reference] {
        let mut simulation = Simulation::new(&Setup::pattern(pattern.clone()), engine).unwrap();
        simulation.step(10).unwrap();
        let census = simulation.census().unwrap();
        let ship = Some(Rect { x: 11, y: -9, width: 5, height: 4 });
        assert_eq!((census.population, census.heads, census.bounding_box), (9, None, ship));
        assert_eq!(simulation.pattern().unwrap().bounding_box(), ship.map(Into::into));
        assert_eq!((simulation.generation(), simulation.edges()), (16, Edges::Dead));
        assert_eq!(simulation.size(), Size::new(40, 25).ok());
        assert!(simulation.warnings().is_empty() && simulation.engine() != Engine::Auto);
        if engine != Engine::Auto {
            assert_eq!(simulation.engine(), engine);
            assert_eq!(simulation.adapter().is_some(), engine == Engine::Gpu);
        }
    }
}

#[test]
fn a_seed_gives_the_same_cells() {
    let setup = Setup::soup(0.25, 1).size(Size::new(70, 2).unwrap());
    let soup = Simulation::new(&setup, Engine::Cpu).unwrap().pattern().unwrap();
    let expected = "\
#CXRLE Pos=-35,-1 Gen=0
x = 65, y = 2, rule = B3/S23:T70,2
o2bo3bo6b4o7b2o6bo2b2o8bo7bob4o3bo$2bo5b2o3bo11b2o4bobobo2bo4b2o3bo7b
3o5bo!
";
    assert_eq!(soup.to_rle(), expected);
}

/// A folder to run the program in.
struct Shell(tempfile::TempDir);

impl Shell {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cellforge"));
        command.current_dir(&self.0).args(arguments.split_whitespace());
        command
    }

    /// The standard output of a command that must succeed.
    fn run(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{arguments}: {errors}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Runs a command with `--json`, whose object must have at least the `expected` fields.
    fn assert_fields(&self, arguments: &str, expected: Value) -> Value {
        let found: Value = serde_json::from_str(&self.run(&format!("{arguments} --json"))).unwrap();
        for (name, value) in expected.as_object().unwrap() {
            assert_eq!(found.get(name), Some(value), "{arguments}: {name}");
        }
        found
    }
}

#[test]
fn run_keeps_its_options_fields_and_files() {
    let shell = Shell::new();
    shell.assert_fields(
        "run lwss --rule highlife --at 3,-9 --size 40x25 --edges dead --generations 6 --engine cpu \
         -o a.rle --output a.cells -o a.lif -o a.png -o a.gif --scale 2 --stats a.csv --every 4",
        json!({
            "generation": 6, "population": 9, "heads": null, "rule": "B36/S23", "edges": "dead",
            "width": 40, "height": 25, "bounding_box": {"x": 6, "y": -8, "width": 5, "height": 4},
            "engine": "cpu", "adapter": null, "seed": null, "cycle": null,
        }),
    );
    assert_eq!(shell.read("a.rle"), SAVED_RLE);
    // CHANGELOG.md: these two have gained comments that keep the rule and the grid.
    for (name, mark, saved) in [("a.cells", "!", SAVED_PLAINTEXT), ("a.lif", "#D", SAVED_LIFE_106)]
    {
        let world =
            format!("{mark} cellforge world: rule=B36/S23:P40,25 at=6,-8 size=5x4 generation=6\n");
        let end = format!("{mark} cellforge end\n");
        assert_eq!(shell.read(name).replace(&world, "").replace(&end, ""), saved);
    }
    assert_eq!(shell.read("a.csv"), "generation,population,heads\n0,9,\n4,9,\n6,9,\n");
    let png = fs::read(shell.path("a.png")).unwrap();
    assert_eq!((&png[1..4], &png[16..24]), (&b"PNG"[..], &[0, 0, 0, 80, 0, 0, 0, 50][..]));
    assert!(fs::read(shell.path("a.gif")).unwrap().starts_with(b"GIF89a\x50\0\x32\0"));

    // -g counts on from the file's generation, and a table is replaced.
    shell.assert_fields("run a.rle -g 2 -o a.rle --stats a.csv", json!({"generation": 8}));
    assert_eq!(shell.read("a.csv"), "generation,population,heads\n6,9,\n7,12,\n8,9,\n");

    let cycle = json!({"generation": 131, "cycle": {"start": 130, "period": 1}});
    shell.assert_fields("run diehard --edges wrap --until-repeat", cycle);
    let plane = json!({"population": 116, "edges": "open", "width": null, "height": null});
    shell.assert_fields("run r-pentomino -g 1103", plane);
}

#[test]
fn run_works_in_a_pipe() {
    let shell = Shell::new();
    let mut command = shell.command("run - -o -");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(SAVED_RLE.as_bytes()).unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, SAVED_RLE.as_bytes());
}

#[test]
fn saved_files_open_and_go_on() {
    let shell = Shell::new();
    let ship_at = |x: i64, y: i64| json!({"x": x, "y": y, "width": 5, "height": 4});
    for (text, expected) in [
        (SAVED_RLE, json!({"generation": 16, "rule": "B36/S23", "bounding_box": ship_at(11, -9)})),
        (SAVED_LIFE_106, json!({"rule": "B36/S23", "bounding_box": ship_at(11, -9)})),
        (SAVED_PLAINTEXT, json!({"rule": "B3/S23", "bounding_box": ship_at(3, -3)})),
        (SAVED_B0, json!({"generation": 11, "population": 14, "edges": "wrap"})),
        (SAVED_WIREWORLD, json!({"generation": 12, "population": 22, "heads": 0})),
    ] {
        fs::write(shell.path("saved"), text).unwrap();
        shell.assert_fields("run saved -g 10", expected);
    }
    for text in [SAVED_B0, SAVED_GENERATIONS, SAVED_WIREWORLD] {
        fs::write(shell.path("saved"), text).unwrap();
        assert_eq!(shell.run("run saved -o -"), text);
    }
    fs::write(shell.path("saved.rle.gz"), SAVED_GZIP).unwrap();
    assert_eq!(shell.run("run saved.rle.gz -o -"), shell.run("run --seed 1 --size 8x4 -o -"));
}

#[test]
fn seeded_soups_stay_the_same() {
    let shell = Shell::new();
    let default = json!({"population": 10961, "seed": 1, "width": 256, "height": 172});
    shell.assert_fields("run --seed 1", default);
    shell.assert_fields(
        "run --seed 18446744073709551615 --soup 0.37 --size 100x70",
        json!({"population": 2573, "seed": u64::MAX, "edges": "wrap"}),
    );
    shell.assert_fields(
        "run --seed 7 --rule wireworld --soup 0.5 --size 65x9",
        json!({"population": 294, "heads": 36}),
    );
    shell.assert_fields(
        "run --seed 2 --edges open --size 16x16 -g 50",
        json!({"population": 78, "bounding_box": {"x": -11, "y": -9, "width": 21, "height": 26}}),
    );
    for (options, expected) in [
        ("--rule brians-brain --soup 0.5 -g 1", SAVED_GENERATIONS),
        ("--rule B013/S2 -g 1", SAVED_B0),
        ("--rule wireworld --soup 0.7 -g 2", SAVED_WIREWORLD),
    ] {
        assert_eq!(shell.run(&format!("run --size 8x4 --seed 5 {options} -o -")), expected);
    }
}

#[test]
fn bench_and_identify_keep_their_fields() {
    let shell = Shell::new();
    let bench = shell.assert_fields(
        "bench --seed 1 -g 8 --engine cpu",
        json!({"generation": 8, "population": 221_483, "width": 1024, "height": 1024}),
    );
    assert!(bench["generations_per_second"].is_f64() && bench["cell_updates_per_second"].is_f64());
    assert!(bench["sample_seconds"][4].is_f64() && bench["kernel"].is_string());

    shell.assert_fields(
        "identify glider --rule life -g 100",
        json!({
            "kind": "spaceship", "start": 0, "period": 4, "dx": 1, "dy": 1, "speed": "c/4 diagonal",
        }),
    );
    shell.assert_fields("identify block", json!({"kind": "still life", "speed": null}));
    shell.assert_fields("identify pulsar", json!({"kind": "oscillator", "period": 3}));
    shell.assert_fields("identify diehard", json!({"kind": "dies", "start": 130, "period": null}));
    shell.assert_fields("identify acorn -g 50", json!({"kind": "unsettled", "start": null}));
}

#[test]
fn a_sweep_resumes_its_old_table() {
    let shell = Shell::new();
    let sweep = "sweep --rules life,B36/S23 --seeds 1-2 --size 16x16 -g 40";
    assert_eq!(shell.run(&format!("{sweep} --edges wrap --soup 0.25 -o -")), SAVED_SWEEP);

    let cut_short = &SAVED_SWEEP[..SAVED_SWEEP.find("B36/S23").unwrap() + 12];
    fs::write(shell.path("table.csv"), cut_short).unwrap();
    shell.run(&format!("{sweep} -o table.csv --resume --sheet sheet.png"));
    assert_eq!(shell.read("table.csv"), SAVED_SWEEP);
    assert!(shell.path("sheet.png").exists());

    let rows: Vec<_> = SAVED_SWEEP.lines().collect();
    let shard = shell.run(&format!("{sweep} --shard 2/2 -o -"));
    assert_eq!(shard.lines().collect::<Vec<_>>(), [rows[0], rows[2], rows[4]]);
}

#[test]
fn every_name_and_option_is_still_there() {
    let shell = Shell::new();
    let world = "--rule --size --edges --soup --seed --at --adapter";
    let patterns = "block beehive loaf boat tub blinker toad beacon pulsar pentadecathlon glider \
                    lwss mwss hwss r-pentomino diehard acorn gosper-gun replicator ring-small \
                    ring-large ring-twins ring-cut-corners diode or xor and not memory adder";
    for (arguments, expected) in [
        ("--help", format!("{world} --paused --speed --output --version")),
        ("run --help", format!("{world} --engine")),
        ("bench --help", format!("{world} --engine --generations --suite --emit-wgsl")),
        ("sweep --help", "--engine --adapter --generations --output".into()),
        ("list --help", "patterns rules adapters".into()),
        ("list patterns", patterns.into()),
        ("list rules", "life highlife seeds day-and-night maze coral wireworld".into()),
    ] {
        let text = shell.run(arguments);
        let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric() && c != '-').collect();
        for word in expected.split_whitespace() {
            assert!(words.contains(&word), "{arguments} lacks {word}");
        }
    }
}

#[test]
fn exit_statuses_stay_the_same() {
    let shell = Shell::new();
    for (arguments, status) in [
        ("--version", 0),
        ("run glider --until-repeat -g 10", 0),
        ("run missing.rle", 1),
        ("run --rule B9/S23", 1),
        ("run --size 0x4", 1),
        ("run acorn --size 4x4", 1),
        ("run glider -o missing/a.rle", 1),
        ("run --adapter no-such-card", 1),
        ("run --no-such-option", 2),
        ("run glider --soup 0.5", 2),
        ("run -g many", 2),
        ("run -o - --json", 2),
        ("run --stats glider.rle", 2),
        ("bench -g 0", 2),
        ("identify", 2),
    ] {
        let output = shell.command(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}");
        assert_eq!(output.stdout.is_empty(), status != 0, "{arguments}");
    }
}
