//! The proof that a world has settled, and the objects that it is then made of.
//!
//! The cells fall into *clusters*, which are too far apart to feel each other. If each cluster
//! repeats, and none that moves is heading for another, nothing new can ever happen. A *glance* takes
//! the clusters from one generation, which is enough for most ash. A *survey* watches a *window* of
//! generations, and so also finds an oscillator that is in pieces for part of its period.

use std::{rc::Rc, sync::atomic::AtomicBool};

use super::{
    cells::{Bounds, Cell, Groups, for_each_near},
    cluster::{Cluster, Clusters},
    orbit::REACH,
    plane::{Plane, for_each_cell},
};
use crate::platform::Stop;

/// A glance compares every cluster with every other, so it leaves larger worlds to a survey.
pub(super) const MOST_CELLS_AT_A_GLANCE: usize = 4096;

/// A world that has settled.
pub(super) struct Ash {
    /// The generation at which each cluster is in its first phase.
    pub(super) generation: u64,
    /// Each with the place of its orbit's (0, 0).
    pub(super) clusters: Vec<(Cell, Rc<Cluster>)>,
}

pub(super) enum Glance {
    Settled(Ash),
    /// Every cluster repeats, but a ship is heading for another.
    CollisionAhead,
    Unknown,
}

impl Ash {
    /// One for each object.
    pub(super) fn apgcodes(&self) -> impl Iterator<Item = &str> {
        self.clusters.iter().flat_map(|(_, cluster)| &cluster.apgcodes).map(String::as_str)
    }

    /// `apart` is the generations for which no two clusters are known to meet.
    fn has_collision_ahead(&self, apart: u64) -> bool {
        let moves = |(_, cluster): &&(Cell, Rc<Cluster>)| cluster.orbit.moves();
        let staying = (self.clusters.iter().filter(|cluster| !moves(cluster)))
            .fold(Bounds::EMPTY, |all, (place, cluster)| all.union(cluster.orbit.bounds + *place));
        self.clusters.iter().filter(moves).any(|(own_place, ship)| {
            let has_left = ship.orbit.time_out_of_reach(*own_place, staying) > 0;
            self.clusters.iter().filter(|other| !has_left || moves(other)).any(|(place, other)| {
                place != own_place && ship.orbit.may_meet(&other.orbit, *place - *own_place, apart)
            })
        })
    }

    /// Looks at one generation: `cells` in reading order, and `ships` that are known already.
    pub(super) fn at_a_glance(
        cells: &[Cell],
        ships: &[(Cell, Rc<Cluster>)],
        generation: u64,
        known: &mut Clusters,
    ) -> Glance {
        if cells.len() > MOST_CELLS_AT_A_GLANCE {
            return Glance::Unknown;
        }
        let mut groups = Groups::within_reach(cells, REACH);
        let (mut clusters, mut leaders) = (Vec::with_capacity(64), Vec::with_capacity(64));
        loop {
            let all_repeat = groups.try_for_each(cells, |leader, cells| {
                clusters.push(known.with_short_period(cells)?);
                leaders.push(leader);
                Some(())
            });
            if all_repeat.is_none() {
                return Glance::Unknown;
            }
            // Clusters that may touch in another phase are tried again as one.
            let pairs = close_pairs(&clusters);
            if pairs.is_empty() {
                break;
            }
            pairs.into_iter().for_each(|(a, b)| groups.join(leaders[a], leaders[b]));
            clusters.clear();
            leaders.clear();
        }
        clusters.extend_from_slice(ships);
        let ash = Self { generation, clusters };
        if ash.has_collision_ahead(0) { Glance::CollisionAhead } else { Glance::Settled(ash) }
    }

    /// Steps `world` on from `generation` through a window, and says what it is if it has settled.
    pub(super) fn by_survey(
        world: &mut Plane,
        generation: u64,
        window: u64,
        known: &mut Clusters,
        stop: &AtomicBool,
    ) -> Option<Self> {
        let mut clusters = Vec::new();
        for mut cells in watch_clusters(world, window, stop)? {
            clusters.push(known.recognise(&mut cells, window).filter(|_| !stop.is_raised())?);
        }
        Some(Self { generation, clusters }).filter(|ash| !ash.has_collision_ahead(window))
    }
}

/// The indices of clusters that stay together, and come within reach in some phases. Still lifes
/// have only the phase in which they are known to be apart.
fn close_pairs(clusters: &[(Cell, Rc<Cluster>)]) -> Vec<(usize, usize)> {
    let bounds = Vec::from_iter(clusters.iter().map(|(at, cluster)| cluster.orbit.bounds + *at));
    let mut pairs = Vec::new();
    for (first, (place, own)) in clusters.iter().enumerate() {
        if own.orbit.is_still() {
            continue;
        }
        for (second, (other_place, other)) in clusters.iter().enumerate() {
            if bounds[first].is_near(bounds[second], REACH)
                && first != second
                && own.orbit.keeps_company_with(&other.orbit, *other_place - *place)
            {
                pairs.push((first, second));
            }
        }
    }
    pairs
}

/// Steps through a window, and returns the cells that each cluster had at its start.
pub(super) fn watch_clusters(
    world: &mut Plane,
    window: u64,
    stop: &AtomicBool,
) -> Option<Vec<Vec<Cell>>> {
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
