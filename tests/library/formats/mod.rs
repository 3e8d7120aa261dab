//! Pattern files, as a user of the library or the command line meets them.

mod archives;
mod boards;
mod dialects;
mod doubts;
mod golly;
mod limits;
mod outputs;
mod reading;
mod refusals;
mod round_trips;
mod typos;
mod writing;

use std::io::Write;

use cellforge::{Engine, Pattern, Setup, Simulation};
use flate2::{Compression, write::GzEncoder};

fn read(text: &str) -> Pattern {
    Pattern::from_bytes(text.as_bytes()).unwrap_or_else(|why| panic!("{text:?}: {why}"))
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    match Pattern::from_bytes(bytes.as_ref()) {
        Ok(pattern) => panic!("not refused: {}", pattern.to_rle()),
        Err(why) => why.to_string(),
    }
}

fn start(pattern: Pattern) -> Simulation {
    Simulation::new(&Setup::pattern(pattern), Engine::Cpu).unwrap()
}

/// The rows of the bounding box, with `.` for an empty cell and else the last digit of its state.
fn picture(pattern: &Pattern) -> String {
    let Some(area) = pattern.bounding_box() else { return String::new() };
    let cell = |x, y| match pattern.wide_cell(area.x + x, area.y + y) {
        0 => '.',
        state => char::from(b'0' + state % 10),
    };
    let row = |y| (0..area.width).map(|x| cell(x, y)).collect::<String>();
    (0..area.height).map(row).collect::<Vec<_>>().join(" ")
}

fn corner(pattern: &Pattern) -> (i128, i128) {
    pattern.bounding_box().map(|area| (area.x, area.y)).unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
