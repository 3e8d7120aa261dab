//! The edits that history records. Replaying one on the same cells gives the same result.

use std::sync::Arc;

use super::{
    layout::change_layout,
    line::{Layer, Line},
    rearrange::Rearrangement,
    regions::erase,
};
use crate::{
    engine::Layout,
    error::Result,
    grid::{Point, Region},
    rule::Rule,
    tree::Cells,
    universe::{Universe, overlaid},
};

#[derive(Clone)]
pub(crate) enum Change {
    Line(Line),
    /// A line that is drawn only on empty cells.
    Underlay(Line),
    Stamp(Arc<Cells>, PasteMode),
    Erase(Region),
    Invert(Region),
    Rearrange(Region, Rearrangement),
    RemoveElectrons,
    /// Another rule, other edges or another size. The size has no effect on the open plane.
    Layout(Layout),
}

impl Change {
    pub(crate) fn cell(cell: Point, state: u8) -> Self {
        Self::Line(Line::dot(cell, state))
    }

    pub(crate) async fn apply(&self, universe: &mut Universe) -> Result<()> {
        match self {
            Self::Line(line) => line.draw(universe, Layer::Above).await,
            Self::Underlay(line) => line.draw(universe, Layer::Beneath).await,
            Self::Stamp(cells, PasteMode::Add) => universe.stamp(cells).await,
            Self::Stamp(cells, PasteMode::Replace) => replace(universe, cells).await,
            Self::Stamp(cells, PasteMode::Toggle) => toggle(universe, cells).await,
            Self::Erase(region) => erase(universe, *region).await,
            Self::Invert(region) => invert(universe, *region).await,
            Self::Rearrange(region, how) => how.apply(universe, *region).await,
            Self::RemoveElectrons => remove_electrons(universe).await,
            Self::Layout(layout) => change_layout(universe, *layout).await,
        }
    }

    /// Whether it changes cells by hand, and so is work that could be lost.
    pub(crate) fn is_drawing(&self) -> bool {
        !matches!(self, Self::Layout(_))
    }

    /// About where it can put cells that were not there.
    pub(crate) fn reach(&self) -> Option<Region> {
        match self {
            Self::Line(line) | Self::Underlay(line) => Some(line.reach()),
            Self::Stamp(cells, _) => Some(cells.area()),
            Self::Rearrange(region, Rearrangement::Move(by)) => Some(region.moved(by.x, by.y)),
            Self::Invert(region) | Self::Rearrange(region, _) => Some(*region),
            Self::Erase(_) | Self::RemoveElectrons | Self::Layout(_) => None,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + if let Self::Stamp(cells, _) = self { cells.bytes() } else { 0 }
    }
}

async fn replace(universe: &mut Universe, cells: &Cells) -> Result<()> {
    universe.reach(cells.area()).await?;
    universe.erase(cells.area()).await?;
    universe.stamp(cells).await
}

/// Where both the stamp and the grid have a cell, none is left.
async fn toggle(universe: &mut Universe, cells: &Cells) -> Result<()> {
    let over = cells.to_patch(universe.rule().planes())?;
    universe.reach(cells.area()).await?;
    let under = universe.read(cells.area()).await?;
    let mut both = overlaid(under.clone(), &over.grid);
    for y in 0..both.size().height() {
        for plane in 0..both.planes() {
            for (word, bits) in both.row_mut(y, plane).iter_mut().enumerate() {
                *bits &= !(under.occupied(word, y) & over.grid.occupied(word, y));
            }
        }
    }
    universe.write(over.corner, &both).await
}

async fn invert(universe: &mut Universe, region: Region) -> Result<()> {
    let mut cells = universe.read(region).await?;
    cells.invert();
    universe.reach(region).await?;
    universe.write(region.corner(), &cells).await
}

/// What a stamp does to the cells under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PasteMode {
    /// Its empty cells let them through.
    Add,
    /// Its whole rectangle takes their place.
    Replace,
    /// Where both have a cell, none is left.
    Toggle,
}

/// Makes wire of every head and tail.
pub(crate) async fn remove_electrons(universe: &mut Universe) -> Result<()> {
    let rule = universe.rule();
    let cells = universe.copy(universe.area()).await?;
    // Every part of a circuit is a live cell to Life, and every live cell is wire to Wireworld.
    universe.stamp(&cells.adopted(Rule::LIFE, rule)?.adopted(rule, Rule::LIFE)?).await
}
