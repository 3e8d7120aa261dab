//! Cells that repeat when they are left alone, in place or on the move.

use super::{
    cells::{Bounds, Cell},
    plane::Plane,
};

/// The most cells that all the phases of an orbit may have together.
pub(super) const MOST_CELLS: usize = 1 << 21;
/// Cells that are further apart than this have no neighbour in common.
pub(super) const REACH: i32 = 2;
/// The reach, with a little more for rounding.
const SLACK: f64 = REACH as f64 + 0.01;

pub(super) struct Orbit {
    /// The cells of each generation of a period. None is empty.
    pub(super) phases: Vec<Vec<Cell>>,
    /// How far they move in a period.
    pub(super) shift: Cell,
    /// Of all the phases together.
    pub(super) bounds: Bounds,
    /// In cells a generation, along x and along y.
    velocity: [f64; 2],
    /// Along x and along y, the cells stay between two bounds that move at their mean speed.
    spans: [(f64, f64); 2],
}

impl Orbit {
    /// The orbit of `cells`, if they come back within `longest` generations. `plane` is overwritten.
    pub(super) fn find(plane: &mut Plane, cells: &[Cell], longest: u64) -> Option<Self> {
        let (period, shift) = period_and_shift(plane, cells, longest)?;
        plane.load(cells);
        let mut phases = vec![cells.to_vec()];
        for _ in 1..period {
            plane.advance(1);
            phases.push(plane.cells());
        }
        let velocity = axes(shift).map(|cells| cells / period as f64);
        let (mut bounds, mut spans) = (Bounds::EMPTY, [(f64::MAX, f64::MIN); 2]);
        for (age, own) in phases.iter().map(|phase| Bounds::of(phase)).enumerate() {
            bounds = bounds.union(own);
            for (axis, (low, high)) in spans.iter_mut().enumerate() {
                let moved = velocity[axis] * age as f64;
                *low = low.min(axes(own.low)[axis] - moved);
                *high = high.max(axes(own.high)[axis] - moved);
            }
        }
        Some(Self { phases, shift, bounds, velocity, spans })
    }

    pub(super) fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    pub(super) fn moves(&self) -> bool {
        self.shift != Cell::default()
    }

    pub(super) fn is_still(&self) -> bool {
        self.period() == 1 && !self.moves()
    }

    /// Whether `other`, which lies `offset` away, moves as this does and may come within its reach.
    pub(super) fn keeps_company_with(&self, other: &Self, offset: Cell) -> bool {
        let is_near = |own: &Cell, other: &Cell| {
            let Cell { y, x } = *other + offset - *own;
            y.abs().max(x.abs()) <= REACH
        };
        let mut own_cells = self.phases.iter().flatten();
        self.velocity == other.velocity
            && (self.moves()
                || own_cells.any(|own| other.phases.iter().flatten().any(|at| is_near(own, at))))
    }

    /// For how many generations this, at `place`, is beyond the reach of whatever spreads from
    /// `others` at the speed of light. It is 0 unless it lies on a side that it does not come back from.
    pub(super) fn time_out_of_reach(&self, place: Cell, others: Bounds) -> u64 {
        let mut longest = 0.0_f64;
        for axis in 0..2 {
            let ((low, high), at) = (self.spans[axis], axes(place)[axis]);
            let after = (at + low - axes(others.high)[axis], self.velocity[axis]);
            let before = (axes(others.low)[axis] - at - high, -self.velocity[axis]);
            for (gap, speed) in [after, before].into_iter().filter(|&(_, speed)| speed >= 0.0) {
                longest = longest.max((gap - SLACK) / (1.0 - speed));
            }
        }
        longest as u64
    }

    /// The cells so many generations after the first phase, or before it.
    pub(super) fn cells_at(&self, age: i64) -> impl Iterator<Item = Cell> {
        let period = self.period() as i64;
        let moved = self.shift * age.div_euclid(period) as i32;
        self.phases[age.rem_euclid(period) as usize].iter().map(move |&cell| cell + moved)
    }

    /// Whether this could ever come within reach of `other`, which lies `offset` away, given that
    /// it does not in the first `apart` generations. It goes by bounding boxes, so a near miss counts.
    pub(super) fn may_meet(&self, other: &Self, offset: Cell, apart: u64) -> bool {
        let (own_velocity, other_velocity) = (self.velocity, other.velocity);
        let mut periods = (self.period()..=apart).step_by(self.phases.len());
        if own_velocity == other_velocity && periods.any(|age| age % other.period() == 0) {
            // Together they have been through a whole period.
            return false;
        }
        let (mut from, mut until) = (apart as f64, f64::INFINITY);
        for axis in 0..2 {
            let ((own_low, own_high), (low, high)) = (self.spans[axis], other.spans[axis]);
            // The boxes are within reach while this one has gained between `least` and `most`.
            let least = axes(offset)[axis] + low - own_high - SLACK;
            let most = axes(offset)[axis] + high - own_low + SLACK;
            let speed = own_velocity[axis] - other_velocity[axis];
            if speed != 0.0 {
                from = from.max((least / speed).min(most / speed));
                until = until.min((least / speed).max(most / speed));
            } else if least > 0.0 || most < 0.0 {
                return false;
            }
        }
        from <= until
    }
}

fn axes(cell: Cell) -> [f64; 2] {
    [cell.x.into(), cell.y.into()]
}

fn period_and_shift(plane: &mut Plane, cells: &[Cell], longest: u64) -> Option<(u64, Cell)> {
    plane.load(cells);
    let (mut population, mut in_all_phases) = (cells.len(), 0);
    for period in 1..=longest {
        in_all_phases += population;
        if population == 0 || in_all_phases > MOST_CELLS {
            break;
        }
        population = plane.step_counting(population);
        if population == cells.len() {
            let now = plane.cells();
            let shift = now[0] - cells[0];
            if now.iter().zip(cells).all(|(&new, &old)| new == old + shift) {
                return Some((period, shift));
            }
        }
    }
    None
}
