//! A Larger than Life rule as the few numbers that the window's controls set.

use super::{Definition, Larger, Shape, notation::longest_range};
use crate::rule::Rule;

/// A rule with a named shape, and one interval each for birth and survival.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) range: u32,
    /// A letter of [`NAMED_SHAPES`](super::NAMED_SHAPES).
    pub(crate) shape: char,
    pub(crate) states: u16,
    /// The least count and the greatest.
    pub(crate) birth: [i32; 2],
    pub(crate) survival: [i32; 2],
    counts_middle: Option<bool>,
}

impl Limits {
    pub(crate) fn of(rule: Rule) -> Option<Self> {
        let definition = &rule.larger()?.definition;
        let &Definition { range, states, counts_middle, .. } = definition;
        let (&Shape::Named(shape), [birth], [survival]) =
            (&definition.shape, &definition.birth[..], &definition.survival[..])
        else {
            return None;
        };
        let [birth, survival] = [birth, survival].map(|counts| [*counts.start(), *counts.end()]);
        Some(Self { range, shape, states, birth, survival, counts_middle })
    }

    /// Whether a live cell is among its own neighbours.
    pub(crate) fn counts_middle(self) -> bool {
        self.counts_middle == Some(true)
    }

    pub(crate) fn longest_range(self) -> u32 {
        longest_range(&Shape::Named(self.shape))
    }

    /// The count of a cell whose neighbourhood is full.
    pub(crate) fn most(self) -> i32 {
        let definition = self.definition();
        definition.weight_sums().1 - definition.survivor_offset()
    }

    /// Another neighbourhood, with limits that are the same shares of it. Such rules behave alike.
    pub(crate) fn rescaled(self, range: u32, shape: char) -> Self {
        let mut new = Self { shape, ..self };
        new.range = range.clamp(1, new.longest_range());
        let scale = f64::from(new.most()) / f64::from(self.most());
        // Rounding must not make B0 of a rule that had none.
        let scaled = |count: i32| ((f64::from(count) * scale).round() as i32).max(count.min(1));
        Self { birth: self.birth.map(scaled), survival: self.survival.map(scaled), ..new }
    }

    /// The nearest rule that there is.
    pub(crate) fn rule(mut self) -> Rule {
        let most = self.most();
        let within = |[low, high]: [i32; 2], least: i32| {
            let low = low.clamp(least, most);
            [low, high.clamp(low, most)]
        };
        // Dying states rule out B0, and a cell that counts itself never counts 0.
        self.birth = within(self.birth, (self.states > 2).into());
        self.survival = within(self.survival, self.counts_middle().into());
        Rule::from_larger(Larger::new(self.definition()))
    }

    fn definition(self) -> Definition {
        let Self { range, states, counts_middle, .. } = self;
        let [birth, survival] = [self.birth, self.survival].map(|[low, high]| vec![low..=high]);
        let shape = Shape::Named(self.shape);
        Definition {
            range,
            states,
            shape,
            state_weights: None,
            counts_middle,
            birth,
            survival,
            inversions: [false; 2],
            is_flipped: false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::NAMED_SHAPES;

    #[test]
    fn a_wider_range_keeps_the_shares_and_any_numbers_make_a_rule() {
        let bosco = Limits::of("bosco".parse().unwrap()).unwrap();
        assert_eq!(bosco.rule(), "bosco".parse().unwrap());
        assert_eq!(bosco.rescaled(10, 'M').rule().to_string(), "R10,C0,M1,S124..211,B124..164,NM");
        for (shape, _) in NAMED_SHAPES {
            let wild = Limits {
                states: 3,
                birth: [0, 1 << 30],
                survival: [9, 2],
                ..bosco.rescaled(60, shape)
            };
            let rule = wild.rule();
            assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule);
        }
    }
}
