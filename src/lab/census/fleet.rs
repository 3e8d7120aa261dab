//! Ships that have left a world, and need no stepping while nothing can catch them.
//!
//! Escaping gliders would take half of a soup's time. So a ship that is beyond all other cells, and
//! heading away, is taken off the plane. Nothing spreads faster than a cell a generation, which says
//! how long it is safe. It goes back on the plane if the world comes near.

use std::rc::Rc;

use super::{
    cells::{Bounds, Cell},
    cluster::{Cluster, Clusters, SHORT_PERIOD},
    plane::{Patch, Plane},
};

/// A patch with a longer side is not looked at.
const LONGEST_SHIP: i32 = 8;
/// A ship leaves once it is this many cells beyond the rest.
const LEAST_GAP: i32 = 12;
/// Each is compared with all the others, so the streams of a gun stay on the plane.
const MOST_SHIPS: usize = 64;
/// The generations between looks for ships that could leave, and more for each tile to be looked at.
const LOOK_INTERVAL: u64 = 60;
const LOOK_INTERVAL_A_TILE: u64 = 4;

#[derive(Default)]
pub(super) struct Fleet {
    /// Each with its place at `generation`. That moves on by whole periods of all of them.
    ships: Vec<(Cell, Rc<Cluster>)>,
    generation: u64,
    /// The last generation at which the next look is in time.
    next_look: u64,
    patches: Vec<Patch>,
}

impl Fleet {
    /// Forgets all ships, for a new world.
    pub(super) fn clear(&mut self, generation: u64) {
        self.ships.clear();
        self.next_look = generation + LOOK_INTERVAL;
    }

    /// The ships with their places at a generation.
    pub(super) fn at(&mut self, generation: u64) -> &[(Cell, Rc<Cluster>)] {
        for (place, ship) in &mut self.ships {
            let periods = (generation - self.generation) / ship.orbit.period();
            *place = *place + ship.orbit.shift * periods as i32;
        }
        self.generation = generation;
        &self.ships
    }

    /// Puts all ships back on the plane.
    pub(super) fn land(&mut self, world: &mut Plane, generation: u64) {
        for (place, ship) in self.at(generation) {
            world.toggle(ship.cells_at(*place, 0));
        }
        self.ships.clear();
    }

    /// Must be called every [`SHORT_PERIOD`] generations while there are ships.
    pub(super) fn tend(&mut self, world: &mut Plane, known: &mut Clusters, generation: u64) {
        if generation + SHORT_PERIOD <= self.next_look {
            return;
        }
        self.at(generation);
        let mut rest = self.take_leaving_ships(world, known);
        let is_near = |(place, ship): &(Cell, Rc<Cluster>), rest| {
            ship.orbit.time_out_of_reach(*place, rest) < SHORT_PERIOD
        };
        while let Some(near) = self.ships.iter().position(|ship| is_near(ship, rest)) {
            let (place, ship) = self.ships.swap_remove(near);
            world.toggle(ship.cells_at(place, 0));
            rest = rest.union(ship.orbit.bounds + place);
        }
        let times = self.ships.iter().map(|(at, ship)| ship.orbit.time_out_of_reach(*at, rest));
        let usual = LOOK_INTERVAL + LOOK_INTERVAL_A_TILE * world.tiles() as u64;
        self.next_look = generation + times.fold(usual, u64::min);
    }

    /// Returns the bounds of the cells that stay on the plane.
    fn take_leaving_ships(&mut self, world: &mut Plane, known: &mut Clusters) -> Bounds {
        let could_be_ship = |patch: &Patch| patch.is_awake && patch.bounds.side() <= LONGEST_SHIP;
        world.find_patches(&mut self.patches);
        let others = self.patches.iter().filter(|patch| !could_be_ship(patch));
        let mut rest = others.fold(Bounds::EMPTY, |rest, patch| rest.union(patch.bounds));
        for patch in self.patches.iter().filter(|patch| could_be_ship(patch)) {
            let has_left = !patch.bounds.is_near(rest, LEAST_GAP) && self.ships.len() < MOST_SHIPS;
            let found = has_left.then(|| known.with_short_period(&mut world.cells_of(patch)));
            let is_free = |(place, ship): &(Cell, Rc<Cluster>)| {
                ship.orbit.moves()
                    && SHORT_PERIOD.is_multiple_of(ship.orbit.period())
                    && !(self.ships.iter())
                        .any(|(at, other)| ship.orbit.may_meet(&other.orbit, *at - *place, 0))
            };
            match found.flatten().filter(is_free) {
                Some((place, ship)) => {
                    world.toggle(ship.cells_at(place, 0));
                    self.ships.push((place, ship));
                }
                None => rest = rest.union(patch.bounds),
            }
        }
        rest
    }
}
