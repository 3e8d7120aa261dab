//! Public pattern files against what Golly makes of them.
//!
//! `CELLFORGE_CORPUS` names a folder with an `expected.tsv`, whose rows give a file and its
//! population, width, height and heads 40 generations after loading, or else `refused`.

use std::{env, fs, io::Read, path::Path};

use cellforge::{Engine, Error, Pattern, Setup, Simulation};
use flate2::read::GzDecoder;

const GENERATIONS: u64 = 40;

fn figures(path: &Path) -> Result<String, Error> {
    let mut simulation = Simulation::new(&Setup::pattern(Pattern::open(path)?), Engine::Auto)?;
    simulation.step(GENERATIONS)?;
    let census = simulation.census()?;
    let (width, height) = census.bounding_box.map_or((0, 0), |area| (area.width, area.height));
    Ok(format!("{}\t{width}\t{height}\t{}", census.population, census.heads.unwrap_or(0)))
}

/// What a refusal of this file must say, judged by a look at its rule alone.
fn causes(path: &Path) -> Vec<String> {
    let (bytes, mut unzipped) = (fs::read(path).unwrap(), Vec::new());
    let is_gzip = GzDecoder::new(&bytes[..]).read_to_end(&mut unzipped).is_ok();
    let text = String::from_utf8_lossy(if is_gzip { &unzipped } else { &bytes });
    let rule = text.split(['\r', '\n']).find_map(|line| {
        let in_header = line.starts_with('x').then(|| line.split("rule =").nth(1));
        line.strip_prefix("#R ").or(in_header.flatten())
    });
    let rule = rule.unwrap_or("life").trim();
    let (name, _) = rule.split_once(':').unwrap_or((rule, ""));
    let causes = match name.parse::<cellforge::Rule>() {
        Err(_) => ["rule table", name],
        Ok(_) => ["the pattern is", "limit of 65536"],
    };
    causes.map(String::from).into()
}

#[test]
#[ignore = "needs a folder of public pattern files, named by CELLFORGE_CORPUS"]
fn every_file_gives_its_row() {
    let folder = env::var_os("CELLFORGE_CORPUS").expect("CELLFORGE_CORPUS names the corpus");
    let table = fs::read_to_string(Path::new(&folder).join("expected.tsv")).unwrap();
    let rows: Vec<_> = table.lines().skip(1).map(|row| row.split_once('\t').unwrap()).collect();
    assert!(!rows.is_empty(), "expected.tsv has no rows");
    let faults: Vec<_> = rows
        .into_iter()
        .filter_map(|(file, expected)| {
            let path = Path::new(&folder).join(file);
            // The file's name must not stand in for the cause.
            let outcome = figures(&path).map_err(|why| why.to_string().replace(file, ""));
            let right = match &outcome {
                Ok(figures) => figures == expected,
                Err(message) => {
                    expected.starts_with("refused")
                        && causes(&path).iter().all(|cause| message.contains(cause))
                }
            };
            (!right).then(|| format!("{file}: expected {expected:?}, got {outcome:?}"))
        })
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
