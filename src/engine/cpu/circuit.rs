//! One generation of one tile, in place.
//!
//! A cell's successor is written where its upper-left neighbour was. The contents so drift a row
//! and a column each generation, and the tile needs no second copy.

use fearless_simd::{Simd, prelude::*};

use super::{
    arranged::{Isotropic, sweep_fewer},
    arrangement::Arrangement,
    cellwise,
    column::{Extent, Window, column},
    counting::Wireworld,
    history::{self, Trails},
    interleaved::Interleaved,
    mapped::Mapped,
    named::Named,
    table::{CentreFunctions, Totals, TotalsTable},
    vector::{Bits, Row, Vector},
};
use crate::rule::{Family, Marks, Neighbourhood, Rule};

/// Rows are swept in pairs, so one more may be read, and a column runs into the row after that.
pub(super) const SPARE_ROWS: usize = 2;

/// How it is decided which cells fire.
#[derive(Clone, Debug)]
enum Verdict {
    Counted(ByCount),
    /// Counts the von Neumann neighbours, or the hexagonal ones.
    Fewer(Totals, Neighbourhood),
    Isotropic(Isotropic),
    Mapped(Mapped),
    /// No circuit fires the cells: each is given its next state by itself.
    Cellwise(Rule),
}

/// A verdict that depends only on the count of all eight neighbours.
#[derive(Clone, Copy, Debug)]
enum ByCount {
    Named(Named),
    Table(Totals),
}

impl ByCount {
    fn of(birth: u16, survival: u16) -> Self {
        Named::of(birth, survival).map_or(Self::Table(Totals::new(birth, survival)), Self::Named)
    }

    #[inline(always)]
    fn fire<V: Bits>(self, simd: V::Simd, cells: Arrangement<'_, 1>, extent: Extent) {
        match self {
            Self::Named(circuit) => circuit.step::<V>(simd, cells, extent),
            Self::Table(totals) => {
                let functions = CentreFunctions::<V>::new(simd);
                cells.step_inline(simd, extent, &TotalsTable::new(totals, &functions));
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Circuit {
    family: Family,
    verdict: Verdict,
    /// The neighbours that the walls of History kill.
    neighbourhood: Neighbourhood,
}

impl Circuit {
    /// For a rule of range 1.
    pub(super) fn of(whole: Rule) -> Self {
        let rule = whole
            .marked()
            .filter(|marked| marked.marks == Marks::History)
            .map_or(whole, |marked| marked.deciding);
        let verdict = match (rule.moore_masks(), rule.counts()) {
            (Some((birth, survival)), _) => Verdict::Counted(ByCount::of(birth, survival)),
            (_, Some((birth, survival))) => {
                Verdict::Fewer(Totals::new(birth, survival), rule.describe().neighbourhood)
            }
            _ if !rule.describe().has_circuit => Verdict::Cellwise(rule),
            _ if !rule.describe().is_isotropic => Verdict::Mapped(Mapped::of(rule)),
            _ => Verdict::Isotropic(Isotropic::of(rule)),
        };
        Self {
            family: whole.family(),
            verdict,
            neighbourhood: whole.plain().describe().neighbourhood,
        }
    }

    /// Whether it decides each cell by itself, which is many times slower than a circuit.
    pub(super) fn is_cellwise(&self) -> bool {
        matches!(self.verdict, Verdict::Cellwise(_))
    }

    pub(super) fn is_life_history(&self) -> bool {
        matches!(
            (self.family, &self.verdict),
            (Family::Marked(_), Verdict::Counted(ByCount::Named(Named::Life)))
        )
    }

    /// How many of a tile's planes [`Circuit::advance`] needs. The others are empty, and stay so.
    #[inline(always)]
    pub(super) fn planes_in_play(&self, planes: &[Vec<Row>], rows: usize) -> usize {
        match planes {
            [low, middle, high] if self.is_life_history() => {
                2 + usize::from(history::has_marks(
                    [low, middle, high].map(|plane| bytemuck::cast_slice(&plane[..rows])),
                ))
            }
            _ => planes.len(),
        }
    }

    pub(super) fn is_life(&self) -> bool {
        matches!(
            (self.family, &self.verdict),
            (Family::TwoState, Verdict::Counted(ByCount::Named(Named::Life)))
        )
    }

    pub(super) fn is_wireworld(&self) -> bool {
        self.family == Family::Wireworld
    }

    /// Writes `extent` of the next generation over the planes, from two more rows and columns of
    /// this one. Each plane has [`SPARE_ROWS`] after those.
    #[inline(always)]
    pub(super) fn advance<V: Bits>(
        &self,
        simd: V::Simd,
        planes: &mut [Vec<Row>],
        extent: Extent,
        firing: &mut Vec<Row>,
    ) {
        if let Verdict::Cellwise(rule) = self.verdict {
            return cellwise::advance(rule, planes, extent);
        }

        let cells = match (self.family, &mut *planes) {
            (Family::Wireworld, [low, high]) => {
                return Arrangement::Rows([low, high]).step::<V>(simd, extent, &Wireworld);
            }
            (Family::Marked(_), [low, high]) => {
                return Arrangement::Rows([low, high]).step::<V>(simd, extent, &Trails);
            }
            (Family::TwoState, planes) => &mut planes[0],
            (family, planes) => {
                firing.clone_from(&planes[0]);
                // Dying cells do not count, and marked ones do.
                for plane in planes[1..].iter().filter(|_| !matches!(family, Family::Marked(_))) {
                    for (firing, row) in firing.iter_mut().zip(&plane[..extent.rows + 2]) {
                        firing.set(firing.get(simd) & !row.get(simd));
                    }
                }
                &mut *firing
            }
        };
        self.fire::<V>(simd, cells, extent);
        if let Family::Generations { states } = self.family {
            count_up(simd, planes, &firing[..extent.rows], states - 1);
        } else if let Ok(planes) = planes.try_into() {
            history::mark(simd, planes, &firing[..extent.rows], self.neighbourhood);
        }
    }

    /// Whether [`Circuit::advance_interleaved`] can step so many planes.
    pub(super) fn can_interleave(&self, planes: usize) -> bool {
        matches!(
            (self.family, &self.verdict, planes),
            (Family::TwoState | Family::Wireworld, Verdict::Counted(_), _)
                | (Family::Marked(_), Verdict::Counted(ByCount::Named(Named::Life)), 2)
        )
    }

    /// As [`Circuit::advance`], for a tile that has been rearranged.
    #[inline(always)]
    pub(super) fn advance_interleaved<V: Bits>(
        &self,
        simd: V::Simd,
        planes: &mut [Interleaved],
        extent: Extent,
    ) {
        match (self.family, &self.verdict, planes) {
            (Family::Wireworld, _, [low, high]) => {
                Arrangement::Interleaved([low, high]).step::<V>(simd, extent, &Wireworld);
            }
            (_, _, [low, high]) => {
                Arrangement::Interleaved([low, high]).step::<V>(simd, extent, &Trails);
            }
            (_, Verdict::Counted(rule), [cells]) => {
                rule.fire::<V>(simd, Arrangement::Interleaved([cells]), extent);
            }
            _ => unreachable!("such a rule needs its rows"),
        }
    }

    #[inline(always)]
    fn fire<V: Bits>(&self, simd: V::Simd, cells: &mut [Row], extent: Extent) {
        if let Verdict::Counted(rule) = self.verdict {
            return rule.fire::<V>(simd, Arrangement::Rows([cells]), extent);
        }
        for word in (0..extent.words).step_by(V::LEN) {
            let (lines, rows) = (column(cells, word), extent.rows);
            match &self.verdict {
                &Verdict::Fewer(totals, neighbourhood) => {
                    let functions = CentreFunctions::<V>::new(simd);
                    let table = TotalsTable::new(totals, &functions);
                    let hexagonal = neighbourhood == Neighbourhood::Hexagonal;
                    sweep_fewer(simd, lines, rows, hexagonal, &table);
                }
                Verdict::Isotropic(rule) => rule.sweep::<V>(simd, lines, rows),
                Verdict::Mapped(rule) => rule.sweep::<V>(simd, lines, rows),
                Verdict::Counted(_) | Verdict::Cellwise(_) => unreachable!("it is dealt with"),
            }
        }
    }
}

/// Generations: the planes are a binary counter, which starts when a live cell fails to survive.
#[inline(always)]
fn count_up<S: Simd>(simd: S, planes: &mut [Vec<Row>], fired: &[Row], last_state: u16) {
    let zero = Vector::splat(simd, 0);
    let mut cells = [zero; 8];
    for (y, fired) in fired.iter().enumerate() {
        // No state is higher than the last, so only it has all of its bits.
        let (mut dying, mut last) = (zero, !zero);
        for (plane, (cell, rows)) in cells.iter_mut().zip(planes.iter()).enumerate() {
            *cell = Window::<Vector<S>>::read(simd, &rows[y + 1].0).shifted(1);
            dying |= if plane > 0 { *cell } else { zero };
            last &= if last_state >> plane & 1 == 1 { *cell } else { !zero };
        }
        let mut carry = dying | (cells[0] & !fired.get(simd));
        let mut alive = fired.get(simd) & !dying;
        for (&cell, rows) in cells.iter().zip(planes.iter_mut()) {
            rows[y].set((cell ^ carry) & !last | alive);
            (carry, alive) = (carry & cell, zero);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use fearless_simd::{Level, u64x2, u64x4, u64x8};

    use super::*;
    use crate::{
        engine::cpu::vector::WORDS,
        grid::{Grid, Size, Soup},
        rule::{
            PRESETS, WELL_KNOWN,
            wireworld::{HEAD, TAIL, WIRE},
        },
    };

    const EXTENT: Extent = Extent { words: WORDS, rows: 80 };
    const SIZE: Size = Size::clamped(512, (EXTENT.rows + WORDS) as u32);

    /// Half of the cells are in state 1, and the others in any state.
    fn tile(rule: Rule) -> Grid {
        let coins = [1, 2, 3].map(|seed| Soup::new(0.5, seed).unwrap().live_cells(SIZE, 1));
        let mut cells = Grid::empty(SIZE, rule.planes());
        for (x, y) in (0..SIZE.width()).flat_map(|x| (0..SIZE.height()).map(move |y| (x, y))) {
            let state = match coins.each_ref().map(|coin| coin.get(x, y)) {
                [1, _, _] => HEAD,
                _ if rule != Rule::WIREWORLD => 0,
                [_, 1, _] => WIRE,
                [_, _, coin] => coin * TAIL,
            };
            cells.set(x, y, state);
        }
        cells
    }

    fn advanced<V: Bits>(simd: V::Simd, rule: Rule, cells: &Grid) -> Vec<Vec<Row>> {
        let row = |y, plane| Row(cells.row(y, plane).try_into().unwrap());
        let plane = |plane| (0..SIZE.height()).map(|y| row(y, plane)).collect();
        let mut planes: Vec<Vec<_>> = (0..cells.planes()).map(plane).collect();
        let (circuit, mut interleaved) =
            (Circuit::of(rule), vec![Interleaved::default(); planes.len()]);
        interleaved.iter_mut().zip(&planes).for_each(|(to, rows)| to.set::<V>(simd, rows));
        circuit.advance::<V>(simd, &mut planes, EXTENT, &mut Vec::new());
        if circuit.can_interleave(planes.len()) {
            circuit.advance_interleaved::<V>(simd, &mut interleaved, EXTENT);
            // Nothing is known of the last two cells of a row.
            let known = |row: &Row| (row.0[..WORDS - 1].to_vec(), row.0[WORDS - 1] << 2);
            for (plane, expected) in interleaved.iter().zip(&planes) {
                let mut rows = vec![Row::default(); EXTENT.rows];
                plane.get::<V>(simd, &mut rows);
                assert!(rows.iter().zip(expected).all(|(a, b)| known(a) == known(b)), "{rule}");
            }
        }
        planes
    }

    /// The oldest instructions can run vectors of any width, and so both kinds of circuit.
    fn at_each_width(rule: Rule, cells: &Grid) -> [Vec<Vec<Row>>; 3] {
        #[cfg(target_arch = "x86_64")]
        let simd = Level::baseline().as_sse2().unwrap();
        #[cfg(target_arch = "aarch64")]
        let simd = Level::baseline().as_neon().unwrap();
        [
            advanced::<u64x2<_>>(simd, rule, cells),
            advanced::<u64x4<_>>(simd, rule, cells),
            advanced::<u64x8<_>>(simd, rule, cells),
        ]
    }

    fn assert_right_on_every_block(rule: Rule) {
        let cells = tile(rule);
        let results = at_each_width(rule, &cells);
        let mut seen = HashSet::new();
        for (x, y) in (0..510).flat_map(|x| (0..EXTENT.rows as u32).map(move |y| (x, y))) {
            let fires = |place: u32| u16::from(cells.get(x + place % 3, y + place / 3) == 1);
            let block: u16 = (0..9).map(|place| fires(place) << place).sum();
            let centre = cells.get(x + 1, y + 1);
            let expected = match centre {
                _ if rule != Rule::WIREWORLD => u8::from(rule.fires(block)),
                WIRE if rule.fires(block) => HEAD,
                WIRE | TAIL => WIRE,
                HEAD => TAIL,
                _ => 0,
            };
            for planes in &results {
                let bit = |rows: &Vec<Row>| rows[y as usize].0[x as usize / 64] >> (x % 64) & 1;
                let state = planes.iter().rev().fold(0, |state, rows| state << 1 | bit(rows));
                assert_eq!(state, u64::from(expected), "{rule}, block {block:09b}");
            }
            // The two rows of a pair go through different gates.
            seen.insert((block, centre, y % 2));
        }
        assert_eq!(seen.len(), 256 * usize::from(rule.states()) * 2);
    }

    #[test]
    fn each_circuit_is_right_on_every_block() {
        for rule in ["life", "wireworld", "B2/S34H", "B013/S24V", "B2-a3ceq4z6-k/S12ik5-jr8"] {
            assert_right_on_every_block(rule.parse().unwrap());
        }
    }

    #[test]
    fn each_named_life_like_rule_has_a_circuit_that_is_right_on_every_block() {
        let well_known = WELL_KNOWN.iter().map(|(_, rule)| rule.parse().unwrap());
        let rules = PRESETS.iter().map(|preset| preset.rule).chain(well_known);
        for rule in rules.filter(|rule: &Rule| rule.states() == 2 && rule.moore_masks().is_some()) {
            let verdict = Circuit::of(rule).verdict;
            assert!(matches!(verdict, Verdict::Counted(ByCount::Named(_))), "{rule}");
            assert_right_on_every_block(rule);
        }
        assert_right_on_every_block("B2/S345".parse().unwrap());
    }

    /// A table's verdicts are linear in the rule's bits, so these 18 rules stand for all.
    #[test]
    fn each_count_is_looked_up_on_every_block() {
        for count in 0..=8 {
            assert_right_on_every_block(Rule::from_masks(1 << count, 0));
            assert_right_on_every_block(Rule::from_masks(0, 1 << count));
        }
    }
}
