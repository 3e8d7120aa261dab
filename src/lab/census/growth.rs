//! apgsearch's codes for what grows for ever.
//!
//! A gun or a puffer gains the same cells in every period, and its `yl` code is made from that. Any
//! other growth gets a `zz` code by the power of time that it roughly follows.

use std::sync::atomic::AtomicBool;

use md5::{Digest, Md5};

use super::{ash::watch_clusters, cells::Cell, cluster::Clusters, plane::Plane};
use crate::platform::Stop;

/// apgsearch's bound on the period of linear growth. It follows three times as many generations.
const LONGEST_PERIOD: usize = 4800;
/// Watched for this long, a gun or a puffer is one cluster, apart from the ash around it.
const WINDOW: u64 = 1024;
/// A larger world, or a cluster that gains so many cells, takes too long to follow.
const MOST_CELLS: usize = 1 << 16;

/// Each code, with the least power of time for the sum of all the populations so far.
const POWERS: [(f64, &str); 4] = [
    (1.15, "zz_REPLICATOR"),
    (1.8, "zz_LINEAR"),
    (FASTER_THAN_LINEAR, "zz_EXPLOSIVE"),
    (2.9, "zz_QUADRATIC"),
];
const FASTER_THAN_LINEAR: f64 = 2.5;

/// The codes of what grows in `world`, which is overwritten. `history` has its generations and
/// populations so far, at about even intervals. `None` if it is stopped.
pub(super) fn growth_codes(
    world: &mut Plane,
    history: &[(u64, usize)],
    known: &mut Clusters,
    stop: &AtomicBool,
) -> Option<Vec<String>> {
    let (power, mut codes) = (power_of_time(history), Vec::new());
    if power < FASTER_THAN_LINEAR && is_steady(history) && world.population() <= MOST_CELLS {
        for mut cells in watch_clusters(world, WINDOW, stop)? {
            if known.recognise(&mut cells, WINDOW).is_none() {
                codes.extend(linear_code(&populations(world, &cells, stop)?));
            }
        }
    }
    if codes.is_empty() {
        let fitting = POWERS.iter().rfind(|(least, _)| power >= *least);
        codes.extend(fitting.map(|(_, code)| code.to_string()));
    }
    Some(codes)
}

/// The power of time that the sum of the populations follows: 1 for ash, and 2 for a gun.
fn power_of_time(history: &[(u64, usize)]) -> f64 {
    let sum_until = |end: f64| -> f64 {
        let area = |span: &[(u64, usize)]| {
            let length = (span[1].0 as f64).min(end) - (span[0].0 as f64).min(end);
            length * (span[0].1 + span[1].1) as f64
        };
        history.windows(2).map(area).sum()
    };
    let end = history.last().map_or(0.0, |&(generation, _)| generation as f64);
    (sum_until(end) / sum_until(end / 2.0)).log2()
}

/// Whether the later populations never fall by much, as those of a replicator do.
fn is_steady(history: &[(u64, usize)]) -> bool {
    history[history.len() / 2..].windows(2).all(|pair| 4 * pair[1].1 >= 3 * pair[0].1)
}

/// The populations of some cells on their own, or none if they grow too fast. `None` if it is stopped.
fn populations(plane: &mut Plane, cells: &[Cell], stop: &AtomicBool) -> Option<Vec<i32>> {
    plane.load(cells);
    let (mut population, mut all) = (cells.len(), Vec::new());
    for _ in 0..3 * LONGEST_PERIOD {
        stop.check().ok()?;
        if population > cells.len() + MOST_CELLS {
            return Some(Vec::new());
        }
        all.push(population as i32);
        population = plane.step_counting(population);
    }
    Some(all)
}

/// Such as `yl144_1_16_afb5…`: the period of the growth, that of its gains, a sum and a checksum.
fn linear_code(populations: &[i32]) -> Option<String> {
    let gain = |from: usize, over: usize| Some(populations.get(from + over)? - populations[from]);
    let repeats = |over: usize, after: usize| {
        let is_same = |at| gain(at, over).is_some_and(|own| Some(own) == gain(at + after, over));
        (0..LONGEST_PERIOD).all(is_same)
    };
    let period = (1..LONGEST_PERIOD).find(|&period| repeats(period, period))?;
    let gains_period = (1..=period).find(|&after| repeats(period, after))?;
    // apgsearch's sums have 32 bits, and wrap.
    let [sum, squares, cubes] = [1, 2, 3].map(|power| {
        let gains = (0..period).filter_map(|from| gain(from, gains_period));
        gains.fold(0i32, |sum, gain| sum.wrapping_add(gain.wrapping_pow(power)))
    });
    let checksum = u128::from_be_bytes(Md5::digest(format!("{squares}#{cubes}")).into());
    (sum > 0).then(|| format!("yl{period}_{gains_period}_{sum}_{checksum:032x}"))
}
