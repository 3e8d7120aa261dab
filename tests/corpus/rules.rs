//! Public pattern files that need more than a small grid and a rule of counts, against Golly.
//!
//! `CELLFORGE_CORPUS` names a folder with a `more.tsv` and a `rest.tsv`. A row gives a file, its needs, and
//! its population, width, height and digest 40 generations after loading. `CELLFORGE_RULES`
//! names the folder of the rule tables that they need.

use std::{env, fs, path::Path};

use cellforge::{Engine, Error, Pattern, Rule, Setup, Simulation, Size};

const ANY_STATES: &str =
    "@RULE Any\n@TABLE\nn_states:256\nneighborhood:oneDimensional\nsymmetries:none";
const GENERATIONS: u64 = 40;
/// The digest is the sum of state * `ACROSS`^x * `DOWN`^y, modulo this prime.
const MODULUS: u128 = (1 << 61) - 1;
const ACROSS: u128 = 1_000_003;
const DOWN: u128 = 998_244_353;

fn power(base: u128, exponent: u128) -> u128 {
    let squared = |result: u128| result * result % MODULUS;
    (0..128).rev().fold(1, |result, bit| {
        squared(result) * if exponent >> bit & 1 == 1 { base } else { 1 } % MODULUS
    })
}

/// Covers every cell. Positions count from the corner of the bounding box. It is summed node by
/// node from the pattern's macrocell file, which takes no longer for a huge one.
fn digest(pattern: &Pattern) -> u128 {
    let Some(area) = pattern.wide_bounding_box() else { return 0 };
    let folder = tempfile::tempdir().unwrap();
    pattern.save(folder.path().join("a.mc")).unwrap();
    let text = fs::read_to_string(folder.path().join("a.mc")).unwrap();
    let shifts = |base| Vec::from_iter((0..64).map(|level| power(base, 1 << level)));
    let (across, down) = (shifts(ACROSS), shifts(DOWN));

    let (mut sums, mut level) = (vec![0], 0);
    for line in text.lines().filter(|line| !line.starts_with(['[', '#'])) {
        let numbers: Vec<usize> = line.split(' ').map_while(|word| word.parse().ok()).collect();
        sums.push(if let [own_level, nw, ne, sw, se] = numbers[..] {
            level = own_level;
            let sum = |part: usize| if level == 1 { part as u128 } else { sums[part] };
            let row = |west, east| (sum(west) + sum(east) * across[level - 1]) % MODULUS;
            (row(nw, ne) + row(sw, se) * down[level - 1]) % MODULUS
        } else {
            let row = |row: &str| {
                row.bytes()
                    .rfold(0, |sum, cell| (sum * ACROSS + u128::from(cell == b'*')) % MODULUS)
            };
            line.rsplit('$').fold(0, |sum, cells| (sum * DOWN + row(cells)) % MODULUS)
        });
    }
    // Dividing by a number is multiplying by its power `MODULUS - 2`.
    let back = |base, cells: i128| power(power(base, cells as u128), MODULUS - 2);
    let half = 1 << (level - 1);
    sums[sums.len() - 1] * back(ACROSS, area.x + half) % MODULUS * back(DOWN, area.y + half - 1)
        % MODULUS
}

fn figures(path: &Path, engine: Engine) -> Result<String, Error> {
    let mut simulation = Simulation::new(&Setup::pattern(Pattern::open(path)?), engine)?;
    simulation.step(GENERATIONS)?;
    let census = simulation.census()?;
    let (width, height) = census.bounding_box.map_or((0, 0), |area| (area.width, area.height));
    let digest = digest(&simulation.pattern()?);
    // The tables count every cell that is not empty, as Golly does, and so marks too.
    let occupied = Pattern::from_states(&[0], Size::new(1, 1)?, Rule::from_table(ANY_STATES)?)?
        .overlaid(&simulation.pattern()?)?;
    Ok(format!("{}\t{width}\t{height}\t{digest}", occupied.population()))
}

/// Runs the files that need `kind` on each of `engines`.
fn assert_rows(kind: &str, engines: &[Engine]) {
    let folder = env::var_os("CELLFORGE_CORPUS").expect("CELLFORGE_CORPUS names the corpus");
    let tables = ["more.tsv", "rest.tsv"]
        .map(|name| fs::read_to_string(Path::new(&folder).join(name)).unwrap());
    let (mut rows, mut faults) = (0, Vec::new());
    for row in tables.iter().flat_map(|table| table.lines().skip(1)) {
        let [file, needs, expected] = row.splitn(3, '\t').collect::<Vec<_>>()[..] else {
            panic!("a table has the short row {row:?}");
        };
        if needs != kind {
            continue;
        }
        rows += 1;
        for &engine in engines {
            let outcome = figures(&Path::new(&folder).join(file), engine);
            if !outcome.as_ref().is_ok_and(|figures| figures == expected) {
                faults.push(format!("{file} on {engine}: expected {expected:?}, got {outcome:?}"));
            }
        }
    }
    assert!(rows > 0, "no row needs {kind}");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "needs a folder of public pattern files, named by CELLFORGE_CORPUS"]
fn map_rules() {
    assert_rows("map", &[Engine::Cpu, Engine::Gpu, Engine::Reference]);
}

#[test]
#[ignore = "needs a folder of public pattern files, named by CELLFORGE_CORPUS"]
fn other_grids() {
    assert_rows("grid", &[Engine::Cpu, Engine::Gpu, Engine::Reference]);
}

#[test]
#[ignore = "needs a folder of public pattern files, named by CELLFORGE_CORPUS"]
fn larger_than_life() {
    assert_rows("ltl", &[Engine::Cpu]);
}

#[test]
#[ignore = "needs a folder of public pattern files, named by CELLFORGE_CORPUS"]
fn rule_tables() {
    assert_rows("table", &[Engine::Cpu, Engine::Gpu, Engine::Reference]);
}

#[test]
#[ignore = "needs a folder of public pattern files, named by CELLFORGE_CORPUS"]
fn huge_patterns() {
    assert_rows("huge", &[Engine::Auto, Engine::HashLife]);
}

#[test]
#[ignore = "needs a folder of public pattern files, named by CELLFORGE_CORPUS"]
fn history_and_super() {
    assert_rows("history", &[Engine::Cpu, Engine::Gpu, Engine::Reference, Engine::Auto]);
}

#[test]
#[ignore = "needs a folder of public pattern files, named by CELLFORGE_CORPUS"]
fn b0() {
    assert_rows("b0", &[Engine::Cpu, Engine::Gpu, Engine::HashLife]);
}

#[test]
#[ignore = "needs a folder of public pattern files, named by CELLFORGE_CORPUS"]
fn von_neumanns_machines() {
    assert_rows("jvn", &[Engine::Auto, Engine::HashLife]);
}

#[test]
#[ignore = "needs a folder of public pattern files, named by CELLFORGE_CORPUS"]
fn triangles() {
    assert_rows("triangular", &[Engine::Cpu, Engine::Gpu, Engine::Reference]);
}

#[test]
#[ignore = "needs a folder of public pattern files, named by CELLFORGE_CORPUS"]
fn one_dimension() {
    assert_rows("wolfram", &[Engine::Cpu, Engine::Gpu, Engine::Reference, Engine::HashLife]);
}
