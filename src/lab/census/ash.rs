//! The proof that a world has settled, and the objects that it is then made of.
//!
//! The world is watched for a *window* of generations. The cells that were alive in that time fall
//! into *clusters*, which are too far apart to have felt each other. If each cluster repeats within
//! the window, and none that moves is heading for another, nothing new can ever happen.

use std::{rc::Rc, sync::atomic::AtomicBool};

use rustc_hash::FxHashMap;

use super::{
    cells::{Cell, Groups, for_each_near},
    naming::{Symmetry, apgcode},
    orbit::{MOST_CELLS, Orbit, REACH},
    plane::{Plane, for_each_cell},
    separate::separate,
};
use crate::{platform::Stop, rule::Rule};

/// A cluster that repeats, wherever it lies.
pub(super) struct Cluster {
    pub(super) orbit: Orbit,
    /// One for each of its objects.
    apgcodes: Vec<String>,
}

/// A world that has settled.
pub(super) struct Ash {
    /// The generation at which each cluster is in its first phase.
    pub(super) generation: u64,
    /// Each with the place of its orbit's (0, 0).
    pub(super) clusters: Vec<(Cell, Rc<Cluster>)>,
}

impl Ash {
    /// One for each object.
    pub(super) fn apgcodes(&self) -> impl Iterator<Item = &str> {
        self.clusters.iter().flat_map(|(_, cluster)| &cluster.apgcodes).map(String::as_str)
    }

    fn has_collision_ahead(&self, window: u64) -> bool {
        let mut ships = self.clusters.iter().filter(|(_, cluster)| cluster.orbit.moves());
        ships.any(|(own_place, ship)| {
            self.clusters.iter().any(|(place, other)| {
                place != own_place && ship.orbit.may_meet(&other.orbit, *place - *own_place, window)
            })
        })
    }
}

/// Works out what clusters are, and remembers them, since soups leave the same few again and again.
pub(super) struct Surveyor {
    rule: Rule,
    symmetries: Vec<Symmetry>,
    /// Where cells are run by themselves.
    plane: Plane,
    /// By their cells, of which the first is at (0, 0).
    known: FxHashMap<Vec<Cell>, Rc<Cluster>>,
    cells_known: usize,
}

impl Surveyor {
    pub(super) fn new(rule: Rule) -> Self {
        let (symmetries, plane) = (Symmetry::all_of(rule), Plane::new(rule));
        Self { rule, symmetries, plane, known: FxHashMap::default(), cells_known: 0 }
    }

    /// Steps `world` on from `generation` through a window, and says what it is if it has settled.
    pub(super) fn survey(
        &mut self,
        world: &mut Plane,
        generation: u64,
        window: u64,
        stop: &AtomicBool,
    ) -> Option<Ash> {
        let mut clusters = Vec::new();
        for mut cells in watch_clusters(world, window, stop)? {
            let place = cells[0];
            cells.iter_mut().for_each(|cell| *cell = *cell - place);
            let cluster = self.recognise(cells, window)?;
            if cluster.orbit.period() > window || stop.is_raised() {
                return None;
            }
            clusters.push((place, cluster));
        }
        Some(Ash { generation, clusters }).filter(|ash| !ash.has_collision_ahead(window))
    }

    fn recognise(&mut self, cells: Vec<Cell>, longest_period: u64) -> Option<Rc<Cluster>> {
        if let Some(cluster) = self.known.get(&cells) {
            return Some(cluster.clone());
        }
        let orbit = Orbit::find(&mut self.plane, &cells, longest_period)?;
        let objects = separate(&orbit, self.rule);
        let apgcodes = objects.iter().map(|object| self.apgcode(object, orbit.period()));
        let apgcodes = apgcodes.collect::<Option<_>>()?;

        if self.cells_known > MOST_CELLS {
            self.known.clear();
            self.cells_known = 0;
        }
        self.cells_known += orbit.phases.iter().map(Vec::len).sum::<usize>();
        let cluster = Rc::new(Cluster { orbit, apgcodes });
        self.known.insert(cells, cluster.clone());
        Some(cluster)
    }

    /// The code of some cells as a whole, if they come back within `longest_period`.
    fn apgcode(&mut self, cells: &[Cell], longest_period: u64) -> Option<String> {
        Some(apgcode(&Orbit::find(&mut self.plane, cells, longest_period)?, &self.symmetries))
    }
}

/// Steps through a window, and returns the cells that each cluster had at its start.
fn watch_clusters(world: &mut Plane, window: u64, stop: &AtomicBool) -> Option<Vec<Vec<Cell>>> {
    let cells = world.cells();
    let (mut trail, mut distinct) = (cells.clone(), cells.len());
    for age in 1..=window {
        world.pass(1, |corner, changed, alive| {
            let born = std::array::from_fn(|row| changed[row] & alive[row]);
            for_each_cell(corner, born, |cell| trail.push(cell));
        });
        if age == window || trail.len() > 2 * distinct + 1024 {
            trail.sort();
            trail.dedup();
            distinct = trail.len();
        }
        if stop.is_raised() {
            return None;
        }
    }
    let mut clusters = Groups::new(trail.len());
    for_each_near(&trail, &trail, REACH, |a, b| {
        if a < b {
            clusters.join(a, b);
        }
    });
    let mut cells = cells.into_iter().peekable();
    let members = trail.into_iter().enumerate();
    Some(clusters.collect(members.filter(|(_, cell)| cells.next_if_eq(cell).is_some())))
}
