//! Reading and changing cells by their place on the plane. Places beyond a seam lead back
//! onto the grid.

use super::{
    Hashing, Universe,
    backing::{Backing, Dense},
};
use crate::{
    engine::Layout,
    error::Result,
    grid::{Edges, Grid, Lap, Point, Region},
    rule::Rule,
    tree::{Cells, Patch, Tree},
};

impl Universe {
    /// The cells of `region`. What lies beyond a wall or the pattern is empty.
    pub(crate) async fn read(&self, region: Region) -> Result<Grid> {
        let stepper = match &self.backing {
            Backing::Dense(dense) => &dense.stepper,
            Backing::Hashed(hashed) => {
                return hashed.hashlife.tree().read(region, self.rule().planes());
            }
        };
        let (size, own) = (region.size()?, region.moved(-self.area().x, -self.area().y));
        if self.area().contains(region) {
            return stepper.read(own.relative_to(Point::default())?).await;
        }
        let mut cells = Grid::empty(size, self.rule().planes());
        for lap in self.layout().laps(own) {
            let Some(part) = lap.part_of(own) else { continue };
            let found = stepper.read(lap.on_grid(part).relative_to(Point::default())?).await?;
            let place = part.relative_to(own.corner())?;
            cells.paste(&lap.unfold(&found), place.x, place.y);
        }
        Ok(cells)
    }

    /// As [`Universe::read`], but the loss of a device is made good first where it can be.
    pub(crate) async fn read_surviving_loss(&mut self, region: Region) -> Result<Grid> {
        self.surviving_loss(async |universe: &Self| universe.read(region).await).await
    }

    pub(crate) async fn cell(&self, at: Point) -> Result<u8> {
        Ok(self.read(Region::of_cell(at)).await?.get(0, 0))
    }

    /// Replaces the cells from `corner` on. An open plane must first [`Universe::reach`] them.
    pub(crate) async fn write(&mut self, corner: Point, cells: &Grid) -> Result<()> {
        let (region, area, layout) =
            (Region::new(corner, cells.size()), self.area(), self.layout());
        // Beyond a twisted seam, as at a sphere's pole, the region can hold one cell twice. Then
        // the copy that is left as it was must not undo the one that is changed.
        let may_overlap = layout.edges.is_twisted() && !area.contains(region);
        let before = if may_overlap { Some(self.read(region).await?) } else { None };
        let Some(Dense { stepper, .. }) = self.backing.dense_mut() else {
            return self
                .edit_tree(|tree| tree.without(region)?.overlaid(&Tree::of_grid(cells, corner)?));
        };
        let own = region.moved(-area.x, -area.y);
        for lap in layout.laps(own) {
            let Some(part) = lap.part_of(own) else { continue };
            let Some(before) = &before else {
                let place = lap.on_grid(own).relative_to(Point::default())?;
                stepper.write(place.x, place.y, &lap.fold(cells)).await?;
                continue;
            };
            let place = lap.on_grid(part).relative_to(Point::default())?;
            let [old, new] = [before, cells].map(|all| {
                part.relative_to(own.corner()).map(|part| lap.fold(&all.region(part)).into_owned())
            });
            let merged = with_changes(stepper.read(place).await?, &old?, &new?);
            stepper.write(place.x, place.y, &merged).await?;
        }
        self.backup.discard();
        self.cells_changed();
        Ok(())
    }

    /// The cells of `region`, cropped. It can be of any size while HashLife has the world.
    pub(crate) async fn copy(&self, region: Region) -> Result<Cells> {
        Ok(match self.tree() {
            Some(tree) => Cells::Tree(tree.within(region)?),
            None => Cells::Dense(Patch::cropped(&self.read(region).await?, region.corner())),
        })
    }

    pub(crate) async fn erase(&mut self, region: Region) -> Result<()> {
        if self.is_hashed() {
            return self.edit_tree(|tree| tree.without(region));
        }
        // A replay may have cut the open plane otherwise, or have had it on HashLife.
        let held = if self.edges() == Edges::Open {
            region.intersection(self.area())
        } else {
            Some(region)
        };
        let Some(region) = held else { return Ok(()) };
        self.write(region.corner(), &Grid::empty(region.size()?, self.rule().planes())).await
    }

    /// Lays `cells` on top. Their empty cells let what is under them through.
    pub(crate) async fn stamp(&mut self, cells: &Cells) -> Result<()> {
        let region = cells.area();
        self.reach(region).await?;
        if self.is_hashed() {
            return self.edit_tree(|tree| tree.overlaid(&cells.to_tree()?));
        }
        let (under, over) = (self.read(region).await?, cells.to_patch(self.rule().planes())?);
        self.write(region.corner(), &overlaid(under, &over.grid)).await
    }

    /// Whether [`Universe::set_rule_and_edges`] would do. Otherwise the world must be loaded anew.
    pub(crate) fn can_keep_cells(&self, rule: Rule) -> bool {
        rule.has_states_of(self.rule()) && !self.is_hashed() && self.hashing != Hashing::Always
    }

    /// Leaves the cells as they are.
    pub(crate) async fn set_rule_and_edges(&mut self, rule: Rule, edges: Edges) -> Result<()> {
        debug_assert!(self.can_keep_cells(rule));
        self.check_room(Layout { rule, edges, ..self.layout() })?;
        if let Some(dense) = self.backing.dense_mut() {
            dense.stepper.set_rule_and_edges(rule, edges);
        }
        self.backup.discard();
        self.cells_changed();
        self.review_engine().await
    }
}

/// `cells`, with the states of `new` wherever that differs from `old`. All have one size.
fn with_changes(mut cells: Grid, old: &Grid, new: &Grid) -> Grid {
    for y in 0..cells.size().height() {
        for word in 0..cells.stride() {
            let planes = 0..cells.planes();
            let differs = |plane| old.row(y, plane)[word] ^ new.row(y, plane)[word];
            let changed = planes.clone().fold(0, |changed, plane| changed | differs(plane));
            for plane in planes {
                let bits = &mut cells.row_mut(y, plane)[word];
                *bits = *bits & !changed | new.row(y, plane)[word] & changed;
            }
        }
    }
    cells
}

pub(crate) fn overlaid(mut under: Grid, over: &Grid) -> Grid {
    for y in 0..over.size().height() {
        for plane in 0..over.planes() {
            for (word, bits) in under.row_mut(y, plane).iter_mut().enumerate() {
                *bits = *bits & !over.occupied(word, y) | over.row(y, plane)[word];
            }
        }
    }
    under
}

impl Layout {
    /// The copies of the grid that `region` meets, which is counted from the grid's corner. Beyond
    /// twisted seams only the nearest count, as only those are shown.
    pub(crate) fn laps(self, region: Region) -> impl Iterator<Item = Lap> + use<> {
        let grid = Region::new(Point::default(), self.size);
        let near = match self.edges.is_twisted() {
            true => region.intersection(grid.with_margin(grid.width, grid.height)),
            false => Some(region),
        };
        near.into_iter().flat_map(move |near| self.edges.gluing().laps(self.size, near))
    }

    /// Each place where `region` meets the grid at `area`: `region` itself, and where it crosses a
    /// seam, `region` as it comes back on the other side.
    pub(crate) fn places(
        self,
        area: Region,
        region: Region,
    ) -> impl Iterator<Item = (Lap, Region)> + use<> {
        let own = region.moved(-area.x, -area.y);
        self.laps(own).map(move |lap| (lap, lap.on_grid(own).moved(area.x, area.y)))
    }

    /// Where `cell` lies on the grid at `area`, unless it is beyond a wall.
    pub(crate) fn on_grid(self, area: Region, cell: Point) -> Option<Point> {
        let (_, cell) = self.places(area, Region::of_cell(cell)).next()?;
        self.edges.extent(area).contains(cell).then_some(cell.corner())
    }

    /// Whether `region` covers `cell`, when either may lie beyond a seam.
    pub(crate) fn covers(self, area: Region, region: Region, cell: Point) -> bool {
        let cell = self.on_grid(area, cell);
        cell.is_some_and(|cell| self.places(area, region).any(|(_, place)| place.has_cell(cell)))
    }
}
