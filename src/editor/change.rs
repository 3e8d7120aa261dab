//! The edits that history records. Replaying one on the same cells gives the same result.

use std::sync::Arc;

use super::{
    PasteMode,
    layout::change_layout,
    line::{Layer, Line},
    rearrange::Rearrangement,
    selection::held_part,
    wiring::remove_electrons,
};
use crate::{
    error::Result,
    grid::{Point, Region},
    tree::Cells,
    universe::{Layout, Universe, overlaid},
};

#[derive(Clone)]
pub(super) enum Change {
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
    pub(super) fn cell(cell: Point, state: u8) -> Self {
        Self::Line(Line::dot(cell, state))
    }

    pub(super) async fn apply(&self, universe: &mut Universe) -> Result<()> {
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
    pub(super) fn is_drawing(&self) -> bool {
        !matches!(self, Self::Layout(_))
    }

    /// About where it can put cells that were not there.
    pub(super) fn reach(&self) -> Option<Region> {
        match self {
            Self::Line(line) | Self::Underlay(line) => Some(line.reach()),
            Self::Stamp(cells, _) => Some(cells.area()),
            Self::Rearrange(region, Rearrangement::Move(by)) => Some(region.moved(by.x, by.y)),
            Self::Invert(region) | Self::Rearrange(region, _) => Some(*region),
            Self::Erase(_) | Self::RemoveElectrons | Self::Layout(_) => None,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + if let Self::Stamp(cells, _) = self { cells.bytes() } else { 0 }
    }
}

pub(super) async fn erase(universe: &mut Universe, region: Region) -> Result<()> {
    match held_part(universe, region) {
        Some(held) => universe.erase(held).await,
        None => Ok(()),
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
