//! The next and the previous generation of a pattern that is alone on the plane.

use crate::{
    engine::{Engine, EngineRequest, Slice},
    error::Result,
    grid::{Edges, Generation},
    lab::circuit::electrons::turned_round,
    pattern::Pattern,
    tree::Cells,
    universe::{Options, Snapshot, Universe},
    window::locale::text,
};

/// The search for a period ends after this many generations, or this many cell updates.
const LONGEST_PERIOD: Generation = 2048;
const MOST_UPDATES: f64 = 1e9;

/// A step of one generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Next,
    Previous,
}

impl Phase {
    pub(crate) async fn of(self, pattern: Pattern) -> Result<Pattern> {
        match self {
            Self::Next => next(&mut alone(pattern).await?).await,
            Self::Previous if pattern.bounding_box().is_none() => Ok(pattern),
            Self::Previous => previous(pattern).await,
        }
    }
}

async fn alone(Pattern { rule, cells, .. }: Pattern) -> Result<Universe> {
    if rule.fills_empty_space() {
        return Err(text!("cannot-advance-b0").refusal());
    }
    let engine = if matches!(cells, Cells::Tree(_)) { Engine::HashLife } else { Engine::Cpu };
    let options = Options { request: EngineRequest::new(engine, None), ..Options::default() };
    Universe::new(Snapshot { rule, edges: Edges::Open, cells, generation: 0 }, options).await
}

async fn next(universe: &mut Universe) -> Result<Pattern> {
    let to = universe.generation() + 1;
    while universe.generation() < to {
        universe.advance(to, Slice::BATCH).await?;
    }
    Ok(Pattern::of(universe.cropped_snapshot().await?.cells, universe.rule()))
}

/// Most patterns have many pasts or none. One that repeats has its own, and so has an electron on a wire.
async fn previous(pattern: Pattern) -> Result<Pattern> {
    let (shape, area) = (pattern.patch()?.grid.clone(), pattern.cells.area());
    if pattern.rule.has_wires() {
        let back = turned_round(next(&mut alone(turned_round(pattern.clone())?).await?).await?)?;
        if next(&mut alone(back.clone()).await?).await?.patch()?.grid == shape {
            return Ok(back);
        }
    }
    let (mut universe, mut last, mut updates) = (alone(pattern.clone()).await?, pattern, 0.0);
    while universe.generation() < LONGEST_PERIOD && updates < MOST_UPDATES {
        let now = next(&mut universe).await?;
        let place = now.cells.area();
        if now.patch()?.grid == shape {
            return last.moved(area.x - place.x, area.y - place.y);
        }
        (last, updates) = (now, updates + place.cells());
    }
    Err(text!("no-previous-phase").refusal())
}
