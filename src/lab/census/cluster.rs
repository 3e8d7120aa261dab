//! Cells that repeat together, and the objects that they are made of.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{
    cells::Cell,
    naming::{Symmetry, apgcode},
    orbit::Orbit,
    plane::Plane,
    separate::separate,
};
use crate::rule::Rule;

/// A multiple of the commonest periods.
pub(super) const SHORT_PERIOD: u64 = 12;
/// Most clusters are never seen again, and the common ones are soon learned anew.
const MOST_CELLS_KNOWN: usize = 1 << 15;

/// A cluster that repeats, wherever it lies.
pub(super) struct Cluster {
    pub(super) orbit: Orbit,
    /// One for each of its objects.
    pub(super) apgcodes: Vec<String>,
}

impl Cluster {
    /// Its cells so many generations after its first phase was at `place`.
    pub(super) fn cells_at(&self, place: Cell, age: i64) -> impl Iterator<Item = Cell> {
        self.orbit.cells_at(age).map(move |cell| cell + place)
    }
}

/// Works out what clusters are, and remembers them, since soups leave the same few again and again.
pub(super) struct Clusters {
    rule: Rule,
    symmetries: Vec<Symmetry>,
    /// Where cells are run by themselves.
    plane: Plane,
    /// By their cells, of which the first is at (0, 0).
    known: FxHashMap<Vec<Cell>, Rc<Cluster>>,
    cells_known: usize,
}

impl Clusters {
    pub(super) fn new(rule: Rule) -> Self {
        let (symmetries, plane) = (Symmetry::all_of(rule), Plane::new(rule));
        Self { rule, symmetries, plane, known: FxHashMap::default(), cells_known: 0 }
    }

    pub(super) fn with_short_period(&mut self, cells: &mut [Cell]) -> Option<(Cell, Rc<Cluster>)> {
        self.recognise(cells, SHORT_PERIOD)
    }

    /// The place of some cells and what they are, if they come back within `longest_period`. They
    /// are in reading order, and are left with the first at (0, 0).
    pub(super) fn recognise(
        &mut self,
        cells: &mut [Cell],
        longest_period: u64,
    ) -> Option<(Cell, Rc<Cluster>)> {
        let place = *cells.first()?;
        cells.iter_mut().for_each(|cell| *cell = *cell - place);
        let cluster = match self.known.get(cells) {
            Some(cluster) => cluster.clone(),
            None => self.learn(cells, longest_period)?,
        };
        (cluster.orbit.period() <= longest_period).then_some((place, cluster))
    }

    fn learn(&mut self, cells: &[Cell], longest_period: u64) -> Option<Rc<Cluster>> {
        let orbit = Orbit::find(&mut self.plane, cells, longest_period)?;
        let mut apgcodes = Vec::new();
        match &mut separate(&orbit, self.rule)[..] {
            [_] => apgcodes.push(apgcode(&orbit, &self.symmetries)),
            objects => {
                for object in objects {
                    apgcodes.extend_from_slice(&self.recognise(object, orbit.period())?.1.apgcodes);
                }
            }
        }
        if self.cells_known > MOST_CELLS_KNOWN {
            self.known.clear();
            self.cells_known = 0;
        }
        self.cells_known += orbit.phases.iter().map(Vec::len).sum::<usize>();
        let cluster = Rc::new(Cluster { orbit, apgcodes });
        self.known.insert(cells.to_vec(), cluster.clone());
        Some(cluster)
    }
}
