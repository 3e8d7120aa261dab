//! The selected rectangle, and what can be done with it.

use std::sync::Arc;

use crate::{
    error::Result,
    grid::{Border, Generation, Point, Region, Turn},
    pattern::{Pattern, Probe},
    tree::WHOLE_PLANE,
    universe::Universe,
    window::{
        editor::{
            PasteMode,
            edits::{
                change::Change,
                phases::Phase,
                rearrange::{Rearrangement, corner_after, turned_region},
                regions::{clipped, held_part, pattern_in},
            },
            history::replay::Id,
            world::LiveWorld,
        },
        locale::text,
    },
};

/// The sides that a selection cannot cross. Beyond a twisted seam it would be no rectangle.
const BARRIERS: &[Border] = &[Border::Wall, Border::TwistedSeam];

#[derive(Default)]
pub(crate) struct Selection {
    /// The selected cells, which on a torus may reach across the seam.
    pub(crate) region: Option<Region>,
    last_move: Option<Move>,
}

/// While a move is the latest edit, the next one takes its place. So the selection floats over the
/// cells that it crosses, and the whole way is one step of undo.
struct Move {
    from: Region,
    /// These put back what was there before the move.
    reversal: Vec<Change>,
    probes: Vec<Probe>,
    edit: Id,
    generation: Generation,
}

impl Move {
    fn is_latest(&self, world: &LiveWorld) -> bool {
        (self.edit, self.generation) == (world.history.version(), world.generation())
    }
}

impl Selection {
    fn of(region: Option<Region>) -> Self {
        Self { region, last_move: None }
    }

    /// From one corner to the other. It goes at most once round a torus.
    pub(crate) fn between(universe: &Universe, anchor: Point, other: Point) -> Self {
        let (area, [across, down]) = (universe.area(), universe.edges().borders());
        let longest =
            |border, side: i128| if border == Border::Seam { side } else { WHOLE_PLANE.width };
        let within_reach = Region::of_cell(anchor)
            .with_margin(longest(across, area.width) - 1, longest(down, area.height) - 1);
        let region =
            Region::of_cell(anchor).union(Region::of_cell(other)).intersection(within_reach);
        Self::of(region.and_then(|region| clipped(universe, region, BARRIERS)))
    }

    pub(crate) async fn everything(universe: &mut Universe) -> Result<Self> {
        let (edges, area) = (universe.edges(), universe.area());
        let cells =
            if edges.is_bounded() { Some(area) } else { universe.count().await?.bounding_box };
        Ok(Self::of(cells.map(|cells| edges.where_endless(area, cells))))
    }

    /// What is selected, or everything if nothing is.
    pub(crate) async fn pattern(&self, universe: &mut Universe) -> Result<Pattern> {
        match self.region {
            Some(region) => pattern_in(universe, region).await,
            None => Ok(universe.snapshot().await?.to_pattern(Default::default())),
        }
    }

    pub(crate) async fn delete(&self, world: &mut LiveWorld) -> Result<()> {
        match self.region.and_then(|region| held_part(&world.universe, region)) {
            Some(region) => world.edit(Change::Erase(region)).await,
            None => Ok(()),
        }
    }

    /// Turns the cells where they lie.
    pub(crate) async fn turn(&mut self, world: &mut LiveWorld, turn: Turn) -> Result<()> {
        let Some(old) = self.region else { return Ok(()) };
        let new = turned_region(old, turn);
        check_fits(&world.universe, new)?;
        if clipped(&world.universe, new, BARRIERS) != Some(new) {
            return Err(text!("across-the-seam").refusal());
        }
        self.rearrange(world, old, Rearrangement::Turn(turn), new).await
    }

    /// Steps the cells one generation as if they were alone. The selection grows to hold them.
    pub(crate) async fn advance(&mut self, world: &mut LiveWorld, phase: Phase) -> Result<()> {
        let Some(old) = self.region else { return Ok(()) };
        let next = phase.of(pattern_in(&world.universe, old).await?).await?;
        let grown = next.bounding_box().map_or(old, |cells| cells.union(old));
        let new = clipped(&world.universe, grown, BARRIERS).unwrap_or(old);
        check_fits(&world.universe, new)?;
        self.rearrange(world, old, Rearrangement::Advance(phase), new).await
    }

    async fn rearrange(
        &mut self,
        world: &mut LiveWorld,
        old: Region,
        how: Rearrangement,
        new: Region,
    ) -> Result<()> {
        if pattern_in(&world.universe, old).await?.bounding_box().is_some() {
            world.edit(Change::Rearrange(old, how)).await?;
            if let Rearrangement::Turn(turn) = how {
                world.carry_probes(old, |cell| corner_after(turn, old, Region::of_cell(cell)));
            }
        }
        *self = Self::of(Some(new));
        Ok(())
    }

    /// Swaps live and empty cells in the selection, or else on the whole of a bounded grid.
    pub(crate) async fn invert(&self, world: &mut LiveWorld) -> Result<()> {
        let universe = &world.universe;
        if universe.rule().states() != 2 {
            return Err(text!("invert-needs-two-states").refusal());
        }
        let whole = universe.edges().is_bounded().then_some(universe.area());
        let region = self.region.or(whole).ok_or(text!("invert-needs-selection").refusal())?;
        world.edit(Change::Invert(region)).await
    }

    /// Whether the cells can follow the pointer as it moves.
    pub(crate) fn is_quick_to_move(&self) -> bool {
        self.region.is_some_and(|region| region.width.saturating_mul(region.height) <= 1 << 20)
    }

    /// As near to `wanted` as a selection can lie.
    pub(crate) fn nearest_place(universe: &Universe, wanted: Region) -> Region {
        let [across, down] = universe
            .edges()
            .borders()
            .map(|border| if BARRIERS.contains(&border) { universe.area() } else { WHOLE_PLANE });
        let x = wanted.x.min(across.right() - wanted.width).max(across.x);
        let y = wanted.y.min(down.bottom() - wanted.height).max(down.y);
        Region { x, y, ..wanted }
    }

    pub(crate) async fn nudge(&mut self, world: &mut LiveWorld, by: Point) -> Result<()> {
        let Some(region) = self.region else { return Ok(()) };
        let steps =
            if world.universe.rule().describe().lattice.allows_move(by.x, by.y) { 1 } else { 2 };
        self.move_to(
            world,
            Self::nearest_place(&world.universe, region.moved(by.x * steps, by.y * steps)),
        )
        .await
    }

    pub(crate) async fn move_to(&mut self, world: &mut LiveWorld, to: Region) -> Result<()> {
        let Some(mut from) = self.region.filter(|&region| region != to) else { return Ok(()) };
        let last_move = self.last_move.take().filter(|last| last.is_latest(world));
        if let Some(last) = &last_move {
            world.take_back_last_edit(&last.reversal).await?;
            world.replace_probes(last.probes.clone());
            (from, self.region) = (last.from, Some(last.from));
        }
        let mut reversal = restoration(&world.universe, to).await?;
        reversal.extend(restoration(&world.universe, from).await?);
        let by = Point::new(to.x - from.x, to.y - from.y);
        let change = Change::Rearrange(from, Rearrangement::Move(by));
        match last_move {
            Some(_) => world.continue_edit(change).await?,
            None => world.edit(change).await?,
        }
        let probes = world.probes().to_vec();
        world.carry_probes(from, |cell| Point::new(cell.x + by.x, cell.y + by.y));
        let (edit, generation) = (world.history.version(), world.generation());
        (self.region, self.last_move) =
            (Some(to), Some(Move { from, reversal, probes, edit, generation }));
        Ok(())
    }

    /// Makes the next move a step of its own, as another has come between.
    pub(crate) fn put_down(&mut self) {
        self.last_move = None;
    }

    /// Goes back with its cells, if Undo is about to take their move back.
    pub(crate) fn follow_undo(&mut self, world: &LiveWorld) {
        if let Some(last) = self.last_move.take_if(|last| last.edit == world.history.version()) {
            self.region = Some(last.from);
        }
    }
}

/// The changes that would make `region` as it is now.
async fn restoration(universe: &Universe, region: Region) -> Result<Vec<Change>> {
    let pattern = pattern_in(universe, region).await?;
    let mut changes = vec![Change::Erase(region)];
    if pattern.bounding_box().is_some() {
        changes.push(Change::Stamp(Arc::new(pattern.cells), PasteMode::Add));
    }
    Ok(changes)
}

/// Nothing is cropped, and nothing laps a torus to land on itself.
pub(crate) fn check_fits(universe: &Universe, region: Region) -> Result<()> {
    let extent = universe.edges().extent(universe.area());
    if region.width > extent.width || region.height > extent.height {
        let needed = format!("{}x{}", region.width, region.height);
        let size = universe.layout().size.to_string();
        return Err(text!("needs-larger-grid", needed = needed, size = size).refusal());
    }
    if clipped(universe, region, &[Border::Wall]) != Some(region) {
        return Err(text!("beyond-the-edge").refusal());
    }
    Ok(())
}
