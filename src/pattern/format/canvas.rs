//! Where readers put cells. A file is read twice, to measure and then to paint, so nothing is
//! allocated for a pattern that is refused, and no list of cells is ever held.

use crate::{
    error::{Error, Result},
    grid::{Grid, Grids, Point, Region, Size, low_bits},
    rule::Rule,
    tree::{Cells, Patch, TreeBuilder},
};

/// A pattern is read into a tree if its grid would have more cells than this,
const LARGE_GRID: u64 = 1 << 26;
/// and this many of them for each run. So is one that no grid can hold.
const SPARSE_CELLS_A_RUN: u64 = 1 << 15;

/// What the first reading finds. The bounds exclude `right` and `bottom`.
pub(super) struct Extent {
    left: i64,
    top: i64,
    right: i64,
    bottom: i64,
    /// A long run counts once for every 32 cells.
    runs: u64,
}

impl Extent {
    const EMPTY: Self =
        Self { left: i64::MAX, top: i64::MAX, right: i64::MIN, bottom: i64::MIN, runs: 0 };

    #[inline]
    fn add(&mut self, x: i64, y: i64, length: u64) {
        (self.left, self.right) = (self.left.min(x), self.right.max(x + length as i64));
        (self.top, self.bottom) = (self.top.min(y), self.bottom.max(y + 1));
        self.runs = self.runs.saturating_add(1 + length / 32);
    }

    fn region(&self) -> Option<Region> {
        let [x, y, right, bottom] = [self.left, self.top, self.right, self.bottom].map(i128::from);
        (self.runs > 0).then_some(Region { x, y, width: right - x, height: bottom - y })
    }

    /// The size of the grid to paint on, unless a tree suits the pattern better.
    fn grid_size(&self, region: Region) -> Option<Size> {
        let size = region.size().ok()?;
        let is_sparse = size.cells() > LARGE_GRID && size.cells() / SPARSE_CELLS_A_RUN > self.runs;
        (!is_sparse).then_some(size)
    }
}

/// Where a reader's cells go on the plane.
#[derive(Clone, Copy)]
pub(super) enum Place {
    /// Its own (0, 0) is here.
    From(Point),
    /// Their bounding box is centred.
    Centred,
}

impl Place {
    pub(super) const AS_DRAWN: Self = Self::From(Point::new(0, 0));
}

/// What `read` draws, as a [`Pattern`](crate::Pattern) holds it. `read` is called twice and must
/// draw the same both times, within 2^62 of its (0, 0).
pub(super) fn draw(
    rule: Rule,
    place: Place,
    mut read: impl FnMut(&mut Canvas) -> Result<()>,
) -> Result<Cells> {
    let (mut extent, planes) = (Extent::EMPTY, rule.planes());
    read(&mut Canvas::Measuring(&mut extent))?;
    let Some(drawn) = extent.region() else { return Ok(Cells::Dense(Patch::empty(planes))) };
    let placed = match place {
        Place::From(origin) => drawn.moved(origin.x, origin.y),
        Place::Centred => drawn.centred_on(Point::default()),
    };
    let Some(size) = extent.grid_size(drawn) else {
        let mut builder =
            TreeBuilder::new(planes, Point::new(placed.x - drawn.x, placed.y - drawn.y));
        read(&mut Canvas::Growing(&mut builder))?;
        return Ok(Cells::Tree(builder.finish()?));
    };
    // No world can be made of a pattern without a second copy.
    Grids { size, planes, count: 2 }.check_room()?;
    let mut grid = Grid::empty(size, planes);
    read(&mut Canvas::Painting(&mut grid, (extent.left, extent.top)))?;
    Cells::dense(grid, drawn.corner()).moved_to(placed.corner())
}

pub(super) enum Canvas<'a> {
    Measuring(&'a mut Extent),
    /// A grid, with the position of its top-left cell.
    Painting(&'a mut Grid, (i64, i64)),
    Growing(&'a mut TreeBuilder),
    Filling(&'a mut Sheet),
}

impl Canvas<'_> {
    /// Draws `length` cells from (x, y) rightward. They were empty or had this state already.
    #[inline]
    pub(super) fn run(&mut self, x: i64, y: i64, length: u64, state: u8) {
        match self {
            _ if state == 0 => {}
            Self::Measuring(extent) => extent.add(x, y, length),
            Self::Growing(builder) => builder.paint((x, y), length, state),
            Self::Painting(grid, (left, top)) => paint(grid, x - *left, y - *top, length, state),
            Self::Filling(sheet) => sheet.run(x, y, length, state),
        }
    }
}

#[inline]
fn paint(grid: &mut Grid, x: i64, y: i64, length: u64, state: u8) {
    let (x, y, length) = (x as u32, y as u32, length as u32);
    if state == 1 && x % 64 + length <= 64 {
        grid.row_mut(y, 0)[x as usize / 64] |= low_bits(length) << (x % 64);
    } else {
        grid.fill(x..x + length, y, state);
    }
}

/// A grid for a file that is read only once, and so must state its size. Its rule may come after
/// its cells, so the grid gains planes as higher states appear.
pub(super) struct Sheet {
    pub(super) grid: Grid,
    /// Why some cell could not be painted.
    pub(super) failure: Option<Error>,
}

impl Sheet {
    pub(super) fn new(size: Size) -> Result<Self> {
        Self::check_room(size, 1)?;
        Ok(Self { grid: Grid::empty(size, 1), failure: None })
    }

    /// No world can be made of a pattern without a second copy.
    pub(super) fn check_room(size: Size, planes: usize) -> Result<()> {
        Grids { size, planes, count: 2 }.check_room_for(size.cells())
    }

    #[inline]
    fn run(&mut self, x: i64, y: i64, length: u64, state: u8) {
        let size = self.grid.size();
        let is_inside =
            x.min(y) >= 0 && x as u64 + length <= size.width().into() && y < size.height().into();
        if is_inside && u16::from(state) >> self.grid.planes() == 0 {
            paint(&mut self.grid, x, y, length, state);
        } else if self.failure.is_none() {
            self.failure = self.make_room(is_inside, state).err();
            self.run(x, y, length, state);
        }
    }

    #[cold]
    fn make_room(&mut self, is_inside: bool, state: u8) -> Result<()> {
        let (size, planes) = (self.grid.size(), state.ilog2() as usize + 1);
        if !is_inside {
            return Err(Error::Pattern(format!("its cells lie outside the {size} that it states")));
        }
        Self::check_room(size, planes)?;
        self.grid = self.grid.map_states(planes, |state| state);
        Ok(())
    }
}
