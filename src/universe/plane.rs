//! The open plane, as a grid with dead edges that the pattern never touches.
//!
//! Nothing travels faster than the rule's range, so a pattern `n` ranges clear of every edge
//! runs exactly for `n` generations. After that the grid is cut anew around it. A tube or a
//! strip grows in the same way, along its endless side alone.

use super::Universe;
use crate::{
    engine::{Layout, WHOLE_PASS},
    error::{Error, Result},
    gpu::Gpu,
    grid::{Edges, Generation, Grids, Region, Size},
    tree::{Patch, WHOLE_PLANE},
};

/// An edit far from the pattern makes no larger grid than this, if HashLife can take over.
const MOST_CELLS_FOR_AN_EDIT: u64 = 1 << 28;

impl Universe {
    /// How many of the generations up to `to` can be stepped now: at least one.
    pub(super) async fn room_to_step(&mut self, to: Generation) -> Result<u64> {
        let safe = match self.backing.dense().map_or(0, |dense| dense.safe_generations) {
            0 if self.edges().is_bounded() => u64::MAX,
            0 => self.make_room().await?,
            safe => safe,
        };
        if let Some(dense) = self.backing.dense_mut() {
            dense.safe_generations = safe;
            dense.align(self.generation);
        }
        Ok((to - self.generation).min(safe.into()) as u64)
    }

    /// Widens the margin if it is tight, and returns the generations that it is good for.
    async fn make_room(&mut self) -> Result<u64> {
        let count = self.backing.count().await?;
        let Some(cells) = count.bounding_box else { return Ok(u64::MAX) };
        let (layout, wider) = (self.layout(), self.area_around(cells));
        let is_tight =
            clearance(layout, self.area(), cells) < clearance(layout, wider, cells).div_ceil(4);
        let mut obstacle = None;
        if is_tight && let Err(why) = self.grow_to(wider, count.population.to_f64() as u64).await {
            if self.gpu().is_some_and(Gpu::has_failed) {
                return Err(why);
            }
            log::info!("{why}; the plane goes on in the room that is left");
            obstacle = Some(why);
        }
        match clearance(layout, self.area(), cells) {
            0 => {
                let generation = self.generation;
                Err(match obstacle {
                    Some(Error::Memory(why)) => {
                        Error::Memory(format!("stopped at generation {generation}: {why}"))
                    }
                    _ => Error::PlaneFull { generation },
                })
            }
            safe @ WHOLE_PASS.. => Ok(safe / WHOLE_PASS * WHOLE_PASS),
            safe => Ok(safe),
        }
    }

    /// Grows an endless grid to hold `region`, or gives it to HashLife if the grid would be huge.
    pub(crate) async fn reach(&mut self, region: Region) -> Result<()> {
        let region = self.edges().where_endless(self.area(), region);
        if self.is_hashed() || self.area().contains(region) {
            return Ok(());
        }
        let cells = self.backing.count().await?.bounding_box;
        let needed = cells.map_or(region, |cells| cells.union(region));
        let is_huge =
            |area: Region| area.size().map_or(true, |size| size.cells() > MOST_CELLS_FOR_AN_EDIT);
        if is_huge(needed) && self.can_hash() {
            return self.hash().await;
        }
        needed.size()?;
        let area = self.area_around(needed);
        if !area.contains(needed) {
            return Err(Error::World("that lies beyond the end of the plane".into()));
        }
        self.move_to(area).await
    }

    /// Where to cut the plane so that `cells` have room to spread.
    fn area_around(&self, cells: Region) -> Region {
        let longest = i128::from(Size::MAX_SIDE);
        // A margin in proportion keeps the cost of moving small beside the cost of stepping.
        let margin = (cells.width.max(cells.height) / 8).clamp(128, 1024);
        let margin = margin.max(4 * i128::from(self.rule().range()));
        let spare = |side: i128| margin.min((longest - side) / 2);
        let mut area = cells.with_margin(spare(cells.width), spare(cells.height));

        // Ages on a GPU carry over only if the corner moves by whole texels of 32x4 cells.
        let left = (area.x - self.area().x).rem_euclid(32).min(longest - area.width);
        let top = (area.y - self.area().y).rem_euclid(4).min(longest - area.height);
        (area.x, area.width) = (area.x - left, area.width + left);
        (area.y, area.height) = (area.y - top, area.height + top);
        let area = self.edges().where_endless(self.area(), area);

        area.intersection(WHOLE_PLANE).unwrap_or(self.area())
    }

    /// Moves to `area` only if the world could still be saved afterwards.
    async fn grow_to(&mut self, area: Region, population: u64) -> Result<()> {
        // An engine holds two grids, and saving takes a third. As a rule, the two that are given
        // up leave room for that.
        let size = area.size()?;
        let count = if size.cells() <= 2 * self.layout().size.cells() { 2 } else { 3 };
        Grids { size, planes: self.rule().planes(), count }.check_room_for(population)?;
        self.move_to(area).await
    }

    async fn move_to(&mut self, area: Region) -> Result<()> {
        // An empty plane can move any distance.
        let grid =
            match self.backing.dense().filter(|dense| area.intersection(dense.area()).is_some()) {
                Some(dense) => dense.stepper.read(area.relative_to(dense.corner)?).await?,
                None => self.read(area).await?,
            };
        self.load_dense(self.snapshot_of(Patch { grid, corner: area.corner() })).await
    }
}

/// The number of generations for which `cells` cannot leave `area`.
fn clearance(Layout { rule, edges, .. }: Layout, area: Region, cells: Region) -> u64 {
    // On a tube even a pattern that cannot grow must keep clear of the ends, which engines join.
    if !rule.describe().can_grow && !matches!(edges, Edges::Tube { .. }) {
        return u64::MAX;
    }
    let area = edges.where_endless(Edges::Open.extent(area), area);
    let gaps = [
        cells.x - area.x,
        cells.y - area.y,
        area.right() - cells.right(),
        area.bottom() - cells.bottom(),
    ];
    gaps.into_iter().min().and_then(|gap| u64::try_from(gap).ok()).unwrap_or(0)
        / u64::from(rule.range())
}
