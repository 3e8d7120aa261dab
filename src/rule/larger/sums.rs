//! Finds a neighbourhood's total from a few running sums, however many cells it has.
//!
//! Sum the cells along each row, and those sums down each column. Any rectangle's total is then two
//! of the results less two others, at its corners. Sums down the diagonals do the same for slanting
//! sides. In general, a running sum of the cells is undone by a difference of the weights, and the
//! differences of a plain shape are zero almost everywhere.

/// What a running sum costs, in taps.
const COST_OF_A_SUM: usize = 3;
/// The slopes that are tried. Among them they suit every named shape.
const CANDIDATES: [&[i32]; 4] = [&[0], &[0, 0], &[1, 0], &[1, -1, 0]];

/// The cells are summed along their rows, and the results down the grid once for each slope:
/// `sum[y][x] = before[y][x] + sum[y - 1][x - slope]`. A cell's total is then the sum of its taps.
///
/// Sums may start from any value and may wrap around, since only their differences matter.
pub(crate) struct Sums {
    /// The last is 0, straight down. The order of the sums and the taps does not matter, so that
    /// sum may also be taken after the taps, which then give each total's step from the row above.
    pub(crate) slopes: &'static [i32],
    /// The taps, row by row from the top. Triangles have two lists: for an even x + y, and for an odd one.
    pub(crate) taps: Vec<Vec<Tap>>,
    /// The most that a total can differ from the one above it, if no state weighs more than 1.
    pub(super) largest_step: i32,
}

/// The last running sum at a place so far right of and below a cell, times a weight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tap {
    pub(crate) dx: i32,
    pub(crate) dy: i32,
    pub(crate) weight: i32,
}

impl Sums {
    /// No tap lies further than this beyond the range.
    pub(crate) const OVERREACH: u32 = 3;

    /// With `has_triangles`, every other cell has the `weight`s upside down.
    pub(super) fn cheapest(
        range: u32,
        has_triangles: bool,
        weight: impl Fn(i32, i32) -> i32,
    ) -> Self {
        let reach = (range + Self::OVERREACH) as i32;
        let side = 2 * reach + 1;
        let place = |index: usize| (index as i32 % side - reach, index as i32 / side - reach);
        let (mut largest_step, mut shapes) = (0, Vec::new());
        for down in [1, -1].into_iter().take(1 + usize::from(has_triangles)) {
            let mut weights: Vec<i32> = (0..(side * side) as usize)
                .map(place)
                .map(|(dx, dy)| weight(dx, dy * down))
                .collect();
            let below = weights[side as usize..].iter();
            largest_step = below
                .zip(&weights)
                .map(|(below, above)| (below - above).max(0))
                .sum::<i32>()
                .max(largest_step);
            take_differences(&mut weights, 1);
            shapes.push(weights);
        }

        let [first, others @ ..] = CANDIDATES.map(|slopes| {
            let taps_of = |along_rows: &Vec<i32>| {
                let mut weights = along_rows.clone();
                for slope in slopes {
                    take_differences(&mut weights, (side + slope) as usize);
                }
                let tap = |(index, weight)| {
                    let (dx, dy) = place(index);
                    Tap { dx, dy, weight }
                };
                weights
                    .into_iter()
                    .enumerate()
                    .filter(|&(_, weight)| weight != 0)
                    .map(tap)
                    .collect()
            };
            Self { slopes, taps: shapes.iter().map(taps_of).collect(), largest_step }
        });
        others.into_iter().fold(first, |a, b| std::cmp::min_by_key(a, b, Self::cost))
    }

    /// The work for one cell, in taps.
    pub(crate) fn cost(&self) -> usize {
        self.taps.iter().map(Vec::len).sum::<usize>() + COST_OF_A_SUM * (1 + self.slopes.len())
    }
}

/// Takes from each weight the one that lies `step` further on.
fn take_differences(weights: &mut [i32], step: usize) {
    for index in step..weights.len() {
        weights[index - step] -= weights[index];
    }
}

#[cfg(test)]
mod tests {
    use crate::rule::Rule;

    #[test]
    fn the_work_for_a_cell_does_not_grow_with_the_range() {
        for shape in "MNH+X*#A3".chars() {
            let cost = |range: u32| {
                let rule: Rule = format!("R{range},C2,S2,B3,N{shape}").parse().unwrap();
                rule.larger().unwrap().sums.cost()
            };
            assert_eq!(cost(40), cost(200), "{shape}");
        }
    }
}
