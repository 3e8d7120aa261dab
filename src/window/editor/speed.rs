//! The speeds at which a world can play.

use crate::grid::Generation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Speed {
    /// Generations a second, at least 1.
    PerSecond(u32),
    Unlimited,
    /// Steps of 2^k generations, [`STEPS_A_SECOND`] of them. Only HashLife keeps up with these.
    Steps(u32),
}

const STEPS_A_SECOND: f64 = 20.0;

/// A world at rest takes no time to step, and HashLife would leave the plane within a second. So
/// even the unlimited speed has a limit, just short of the smallest steps.
const MOST_GENERATIONS_A_SECOND: f64 = 2e7;

const RUNGS: [u32; 26] = [
    1, 2, 3, 4, 6, 8, 10, 12, 15, 20, 25, 30, 35, 40, 60, 120, 250, 500, 1000, 2000, 5000, 10_000,
    30_000, 100_000, 300_000, 1_000_000,
];

/// The exponents of [`Speed::Steps`].
fn exponents() -> impl DoubleEndedIterator<Item = u32> {
    (20..40).chain((10..=25).map(|fours| 4 * fours))
}

impl Speed {
    pub(crate) const WATCHABLE: Self = Self::PerSecond(20);

    /// Every speed up to 40, then the rungs that + and - climb.
    pub(crate) fn choices() -> impl Iterator<Item = Self> {
        let rates = (1..=40).chain(RUNGS.into_iter().filter(|&rate| rate > 40));
        rates.map(Self::PerSecond).chain([Self::Unlimited]).chain(exponents().map(Self::Steps))
    }

    fn rungs() -> impl DoubleEndedIterator<Item = Self> {
        RUNGS
            .map(Self::PerSecond)
            .into_iter()
            .chain([Self::Unlimited])
            .chain(exponents().map(Self::Steps))
    }

    pub(crate) fn faster(self) -> Self {
        Self::rungs().find(|&rung| rung > self).unwrap_or(self)
    }

    pub(crate) fn slower(self) -> Self {
        Self::rungs().rfind(|&rung| rung < self).unwrap_or(self)
    }

    /// The generations that are shown as one step.
    pub(super) fn step(self) -> Generation {
        if let Self::Steps(exponent) = self { 1 << exponent } else { 1 }
    }

    pub(super) fn generations_a_second(self) -> f64 {
        match self {
            Self::PerSecond(rate) => rate.into(),
            Self::Unlimited => MOST_GENERATIONS_A_SECOND,
            Self::Steps(_) => self.step() as f64 * STEPS_A_SECOND,
        }
    }
}
