//! Searches for the choices that give the smallest circuit. The same network always gets the same.

use std::sync::atomic::AtomicBool;

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    gates::Network,
    stages::{Choices, Outline, Part, Stages, Surface},
    wiring::MOST_CELLS,
};
use crate::{
    error::{Error, Result},
    grid::Size,
    platform::Stop,
};

/// The search tries this many changes for each gate and input, or until it has done so much work.
const TRIES_A_SIGNAL: usize = 60;
const MOST_WORK: usize = 8_000_000;

/// Takes no notice of the cells, when only the outline is wanted.
struct Nowhere;

impl Surface for Nowhere {
    fn wire(&mut self, _: u32, _: u32, _: i32, _: i32) {}
    fn part(&mut self, _: Part, _: u32, _: i32) {}
}

pub(super) struct Route {
    pub(super) choices: Choices,
    pub(super) outline: Outline,
}

impl Route {
    /// `None` if no grid is wide enough.
    fn new(network: &Network, choices: Choices) -> Option<Self> {
        let outline = Stages::lay_out(network, &choices, &mut Nowhere, Size::MAX_SIDE - 1)?;
        Some(Self { choices, outline })
    }

    /// Its area, with a price on length as well, since that is its delay.
    fn cost(&self) -> u64 {
        let Outline { last_column, rows: (first, last), length, .. } = self.outline;
        let (width, height) = (u64::from(last_column), (last - first) as u64);
        width * (height + width / 16) + length
    }
}

pub(super) fn search(network: &Network, stop: &AtomicBool) -> Result<Route> {
    let gates = network.gates.len();
    let uses_zero = network.outputs.iter().any(|output| output.signal == network.inputs);
    let plain = |at_once| Choices {
        first_wires: (0..network.inputs + usize::from(uses_zero)).collect(),
        priorities: (0..gates).collect(),
        travellers: vec![[true; 2]; gates],
        at_once,
    };
    let starts = (0..=gates.max(1).ilog2() + 1).filter(|_| !stop.is_raised());
    let routes = starts.filter_map(|power| Route::new(network, plain(1 << power)));
    // A crossing has about twice the cells of its two wires.
    let best =
        routes.filter(|route| 2 * route.outline.length <= MOST_CELLS).min_by_key(Route::cost);
    stop.check()?;
    let mut best = best.ok_or_else(|| {
        Error::World(format!(
            "the circuit would pass the limit of {} columns or {MOST_CELLS} cells: so many of its \
             signals must cross that it has to be built in parts",
            Size::MAX_SIDE
        ))
    })?;

    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let tries = TRIES_A_SIGNAL * (gates + network.inputs);
    for _ in 0..tries.min(MOST_WORK / (best.outline.work + 8 * gates + 1)) {
        stop.check()?;
        let changed = changed(best.choices.clone(), |limit| random.next_u32() as usize % limit);
        if let Some(route) = Route::new(network, changed).filter(|it| it.cost() <= best.cost()) {
            best = route;
        }
    }
    Ok(best)
}

/// Makes one small change. `below` draws a number.
fn changed(mut choices: Choices, mut below: impl FnMut(usize) -> usize) -> Choices {
    let (wires, gates) = (choices.first_wires.len(), choices.priorities.len());
    match below(16) {
        _ if gates == 0 => {}
        0 => choices.at_once = 1 + below(2 * choices.at_once),
        1..=3 => {
            let wire = choices.first_wires.remove(below(wires));
            choices.first_wires.insert(below(wires), wire);
        }
        4..=9 => choices.priorities[below(gates)] = below(gates),
        _ => {
            choices.travellers[below(gates)] =
                [[true, true], [true, false], [false, true]][below(3)]
        }
    }
    choices
}
