//! The pattern in hand, which each click places.

use std::sync::Arc;

use super::selection::check_fits;
use crate::{
    error::Result,
    grid::{Point, Region, Turn},
    pattern::Pattern,
    rule::Rule,
    window::{
        editor::{
            PasteMode,
            edits::{change::Change, phases::Phase},
            notice::warnings,
            world::LiveWorld,
        },
        locale::{Text, text},
    },
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stamp {
    pub(crate) pattern: Arc<Pattern>,
    /// How far the arrow keys have moved its middle from the pointer.
    offset: Point,
    /// Whether its probes go into the world. Those of a circuit's parts only mark their ends.
    pub(crate) brings_probes: bool,
}

impl Stamp {
    /// Also returns what the user should know about it.
    pub(crate) fn new(pattern: Arc<Pattern>, rule: Rule) -> Result<(Self, Vec<Text>)> {
        if pattern.bounding_box().is_none() {
            return Err(text!("stamp-is-empty").refusal());
        }
        let mut remarks = warnings(&pattern.warnings);
        if pattern.rule != rule {
            let (own, present) = (pattern.rule.to_string(), rule.to_string());
            remarks.push(text!("stamp-of-other-rule", own = own, present = present));
        }
        let brings_probes = !pattern.rule.has_wires();
        Ok((Self { pattern, offset: Point::default(), brings_probes }, remarks))
    }

    /// Where its cells go when the pointer is on `cell`.
    pub(crate) fn place_at(&self, cell: Point) -> Region {
        let own = self.pattern.cells.area();
        let place = own.centred_on(cell).moved(self.offset.x, self.offset.y);
        let keeps_shapes =
            self.pattern.rule.describe().lattice.allows_move(place.x - own.x, place.y - own.y);
        place.moved((!keeps_shapes).into(), 0)
    }

    pub(crate) fn nudge(&mut self, by: Point) {
        self.offset = Point::new(self.offset.x + by.x, self.offset.y + by.y);
    }

    pub(crate) fn turn(&mut self, turn: Turn) -> Result<()> {
        self.pattern = Arc::new(self.pattern.turned(turn)?);
        Ok(())
    }

    /// Steps it one generation under `rule`, to change its phase.
    pub(crate) async fn advance(&mut self, rule: Rule, phase: Phase) -> Result<()> {
        let cells = self.pattern.cells.clone().adopted(rule, self.pattern.rule)?;
        let next = phase.of(Pattern::of(cells, rule)).await?;
        if next.bounding_box().is_none() {
            return Err(text!("stamp-would-die").refusal());
        }
        self.pattern = Arc::new(Pattern { notes: self.pattern.notes.clone(), ..next });
        Ok(())
    }

    pub(crate) async fn place(
        &self,
        world: &mut LiveWorld,
        pointer: Point,
        mode: PasteMode,
    ) -> Result<()> {
        let region = self.place_at(pointer);
        check_fits(&world.universe, region)?;
        let cells = self.pattern.cells.clone().adopted(world.universe.rule(), self.pattern.rule)?;
        world.edit(Change::Stamp(Arc::new(cells.moved_to(region.corner())?), mode)).await?;
        let (own, probes) = (self.pattern.cells.area(), self.pattern.notes.probes.iter());
        let placed = probes.map(|probe| probe.moved(region.x - own.x, region.y - own.y));
        world.add_probes(placed.filter(|_| self.brings_probes));
        Ok(())
    }
}
