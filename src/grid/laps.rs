//! A grid with seams, unfolded: copies of it tile the plane, each shifted, mirrored or turned so
//! that the cells which meet at a seam lie side by side. Each copy is a lap.
//!
//! Positions here are the grid's own: its top-left cell is (0, 0). `shaders/gluing.wgsl` is the
//! same map for a GPU.

use std::{borrow::Cow, ops::RangeInclusive};

use super::{Grid, Point, Rect, Region, Size};
use crate::error::Result;

/// How the laps lie. Each array has x first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gluing {
    /// Whether there are laps along this axis.
    pub(crate) joins: [bool; 2],
    /// Whether this coordinate is reversed in every second lap along the other axis.
    pub(crate) mirrors: [bool; 2],
    /// What each lap along the other axis adds to this coordinate. At most one is not 0.
    pub(crate) shift: [i32; 2],
    /// Whether rows and columns are swapped in the laps that share a side.
    pub(crate) turns: bool,
}

/// One copy of the grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lap {
    /// Where it lies in the plane.
    area: Region,
    /// To get from the lap to the grid, first swap x and y, and then reverse each.
    swaps: bool,
    reverses: [bool; 2],
}

impl Gluing {
    /// The laps that `region` meets. Where there is no seam, the grid's own lap always counts.
    pub(crate) fn laps(self, size: Size, region: Region) -> impl Iterator<Item = Lap> {
        let sides = [size.width(), size.height()].map(i128::from);
        let spans = [(region.x, region.right()), (region.y, region.bottom())];
        let indexes = move |axis: usize, offset: i128| -> RangeInclusive<i128> {
            let lap_of = |at: i128| (at + offset).div_euclid(sides[axis]);
            if self.joins[axis] { lap_of(spans[axis].0)..=lap_of(spans[axis].1 - 1) } else { 0..=0 }
        };
        // Laps lie in straight lines along the axis that shifts, so that is the inner loop.
        let (outer, inner) = if self.shift[1] == 0 { (1, 0) } else { (0, 1) };
        indexes(outer, 0).flat_map(move |line| {
            let shifts = if self.mirrors[inner] { line.rem_euclid(2) } else { line % sides[inner] };
            let offset = shifts * i128::from(self.shift[inner]);
            indexes(inner, offset).map(move |along| {
                let (mut index, mut corner) = ([0; 2], [0; 2]);
                (index[outer], index[inner]) = (line, along);
                (corner[outer], corner[inner]) =
                    (line * sides[outer], along * sides[inner] - offset);
                let is_odd = index.map(|index| index % 2 != 0);
                Lap {
                    area: Region::new(Point::new(corner[0], corner[1]), size),
                    swaps: self.turns && is_odd[0] != is_odd[1],
                    reverses: [self.mirrors[0] && is_odd[1], self.mirrors[1] && is_odd[0]],
                }
            })
        })
    }

    /// The gluing of the same grid, seen as blocks of `block` cells a side.
    pub(crate) fn in_blocks(self, block: u32) -> Self {
        Self { shift: self.shift.map(|shift| shift / block as i32), ..self }
    }
}

impl Lap {
    /// The part of `region` that lies in this lap.
    pub(crate) fn part_of(self, region: Region) -> Option<Region> {
        region.intersection(self.area)
    }

    /// Where `region` comes to lie when this lap is laid on the grid.
    pub(crate) fn on_grid(self, region: Region) -> Region {
        let Region { mut x, mut y, mut width, mut height } =
            region.moved(-self.area.x, -self.area.y);
        if self.swaps {
            (x, y, width, height) = (y, x, height, width);
        }
        if self.reverses[0] {
            x = self.area.width - x - width;
        }
        if self.reverses[1] {
            y = self.area.height - y - height;
        }
        Region { x, y, width, height }
    }

    /// Cells of the plane, turned as they lie on the grid.
    pub(crate) fn fold(self, cells: &Grid) -> Cow<'_, Grid> {
        self.reversed(if self.swaps {
            Cow::Owned(cells.transposed())
        } else {
            Cow::Borrowed(cells)
        })
    }

    /// Cells of the grid, turned as they lie in this lap.
    pub(crate) fn unfold(self, cells: &Grid) -> Cow<'_, Grid> {
        let cells = self.reversed(Cow::Borrowed(cells));
        if self.swaps { Cow::Owned(cells.transposed()) } else { cells }
    }

    /// Where a point of some cells lies in this lap. It is given as shares of their width and height.
    pub(crate) fn unfold_share(self, point: [f32; 2]) -> [f32; 2] {
        let [x, y] =
            [0, 1].map(|axis| if self.reverses[axis] { 1.0 - point[axis] } else { point[axis] });
        if self.swaps { [y, x] } else { [x, y] }
    }

    fn reversed(self, mut cells: Cow<'_, Grid>) -> Cow<'_, Grid> {
        if self.reverses[0] {
            cells = Cow::Owned(cells.mirrored());
        }
        if self.reverses[1] {
            cells = Cow::Owned(cells.upside_down());
        }
        cells
    }
}

impl Grid {
    /// Gives `put` the pieces that make up `area` of the unfolded grid, each with the place of its
    /// top-left cell in `area`.
    pub(crate) fn unfold(
        &self,
        gluing: Gluing,
        area: Rect,
        mut put: impl FnMut(Rect, &Self),
    ) -> Result<()> {
        let area = Region::from(area);
        for lap in gluing.laps(self.size(), area) {
            let Some(part) = lap.part_of(area) else { continue };
            let source = lap.on_grid(part).relative_to(Point::default())?;
            let is_whole = source.size() == self.size();
            let cells =
                if is_whole { Cow::Borrowed(self) } else { Cow::Owned(self.region(source)) };
            put(part.relative_to(area.corner())?, &lap.unfold(&cells));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Edges;

    /// A lettered grid and one cell all round it.
    fn bordered(edges: &str, width: u32, height: u32) -> String {
        let mut letters = Grid::empty(Size::clamped(width, height), 4);
        for cell in 0..width * height {
            letters.set(cell % width, cell / width, cell as u8 + 1);
        }
        let mut all = Grid::empty(Size::clamped(width + 2, height + 2), 4);
        let (gluing, area) = (edges.parse::<Edges>().unwrap().gluing(), all.size().at(-1, -1));
        letters.unfold(gluing, area, |at, piece| all.paste(piece, at.x, at.y)).unwrap();
        let letter = |x, y| char::from(b".abcdefghijkl"[usize::from(all.get(x, y))]);
        let row = |y| (0..width + 2).map(|x| letter(x, y)).collect::<String>();
        (0..height + 2).map(row).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_side_and_corner_has_the_neighbours_that_golly_gives_it() {
        for (edges, width, height, expected) in [
            ("wrap", 3, 2, "fdefd cabca fdefd cabca"),
            ("dead", 3, 2, "..... .abc. .def. ....."),
            ("tube", 3, 2, ".def. .abc. .def. .abc."),
            ("shifted+1", 3, 2, "efdef cabca fdefd abcab"),
            ("shifted-sides+1", 2, 3, "defa fabc bcde defa fabc"),
            ("klein", 3, 2, "dfedf cabca fdefd acbac"),
            ("klein+1", 4, 2, "hgfehg dabcda hefghe dcbadc"),
            ("klein-sides", 2, 3, "befa fabe dcdc befa fabe"),
            ("cross-surface", 3, 2, "afedc fabcd cdefa dcbaf"),
            ("sphere", 2, 2, "aacb aabc bcdd cbdd"),
        ] {
            assert_eq!(bordered(edges, width, height), expected, "{edges}");
        }
    }
}
