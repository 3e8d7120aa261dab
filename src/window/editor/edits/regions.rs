//! The part of a rectangle that lies on the grid, and the cells in it.

use crate::{
    error::Result,
    grid::{Border, Region},
    pattern::Pattern,
    universe::Universe,
};

pub(crate) async fn pattern_in(universe: &Universe, region: Region) -> Result<Pattern> {
    let held = held_part(universe, region).unwrap_or(Region::of_cell(region.corner()));
    Ok(Pattern::of(universe.copy(held).await?, universe.rule()))
}

/// The part of `region` that can have cells just now.
pub(crate) fn held_part(universe: &Universe, region: Region) -> Option<Region> {
    clipped(universe, region, &[Border::Wall, Border::TwistedSeam, Border::Endless])
}

/// `region` without what lies beyond those sides of the grid that are among `borders`.
pub(crate) fn clipped(universe: &Universe, region: Region, borders: &[Border]) -> Option<Region> {
    let [across, down] = universe
        .edges()
        .borders()
        .map(|border| if borders.contains(&border) { universe.area() } else { region });
    region.intersection(Region { y: down.y, height: down.height, ..across })
}

pub(crate) async fn erase(universe: &mut Universe, region: Region) -> Result<()> {
    match held_part(universe, region) {
        Some(held) => universe.erase(held).await,
        None => Ok(()),
    }
}
