//! Pictures, animations and statistics of a run, made on the CPU so that they need no adapter.

mod animation;
mod film;
#[cfg(not(target_family = "wasm"))]
mod guard;
mod image;
mod lzw;
mod overview;
mod preview;
mod recorder;
pub(crate) mod shot;
mod stats;

use std::{
    num::{NonZeroU32, NonZeroU128},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

pub(crate) use film::FRAME_TIMES;
#[cfg(not(target_family = "wasm"))]
pub(crate) use guard::{Contents, Guard, is_same_file};
pub(crate) use recorder::{Recorder, Request, Table, TableMode};
pub(crate) use stats::COLUMNS as STATS_COLUMNS;

use crate::{
    engine::Slice,
    error::Result,
    format::extension,
    grid::{Generation, Region},
    platform::turns::give_way,
    render::palette::Palette,
    simulation::Simulation,
};

/// How cells become pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Style {
    pub(crate) palette: Palette,
    /// Pixels along a cell's side. `None` picks what makes a picture of a handy size.
    pub(crate) scale: Option<NonZeroU32>,
    /// The cells to show, which may reach across a seam. `None` is the whole of a bounded grid, or
    /// as much of the open plane as the pattern takes.
    pub(crate) region: Option<Region>,
    /// Empty cells all round.
    pub(crate) margin: u32,
    pub(crate) grid_lines: bool,
    /// How long a GIF shows each frame. It is brought within [`FRAME_TIMES`].
    pub(crate) frame_time: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PictureFormat {
    Png,
    Gif,
}

impl PictureFormat {
    pub(crate) fn for_path(path: &Path) -> Option<Self> {
        match extension(path).as_str() {
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }

    /// Whether `path` names a picture of a whole run.
    pub(crate) fn is_moving(path: &Path) -> bool {
        Self::for_path(path).is_some_and(|format| format != Self::Png)
    }
}

/// Runs `simulation` on for `generations`, or until `stop` is set, and saves a GIF with a frame
/// `every` so many, or a PNG of the end with its ages and trails. `progress` is told the share
/// that is done, from 0 to 1. Returns warnings for the user.
pub(crate) async fn record(
    path: PathBuf,
    simulation: &mut Simulation,
    (generations, every): (Generation, NonZeroU128),
    style: Style,
    stop: &AtomicBool,
    progress: &dyn Fn(f32),
) -> Result<Vec<String>> {
    // A page's pictures are downloads, which replace nothing.
    #[cfg(not(target_family = "wasm"))]
    let _guard = Guard::of_picture(&path)?;
    let first = simulation.wide_generation();
    let end = first.saturating_add(generations);
    let request =
        Request { pictures: vec![path], stats: None, every, style, end, may_overshoot: false };
    let mut recorder = Recorder::start(request, simulation)?;
    let share_of_stepping = if recorder.holds_frames() { 0.5 } else { 1.0 };
    while simulation.wide_generation() < end && !stop.load(Ordering::Relaxed) {
        let now = simulation.wide_generation();
        progress(share_of_stepping * (now.saturating_sub(first) as f32 / generations as f32));
        let next_look =
            simulation.generation_after(recorder.generations_to_next_look(simulation))?;
        simulation.universe().advance(next_look, Slice::BATCH).await?;
        recorder.look(simulation)?;
        give_way().await;
    }
    let outcomes = recorder
        .finish(simulation, &|written, all| {
            progress(share_of_stepping + (1.0 - share_of_stepping) * written as f32 / all as f32);
        })
        .await;
    progress(1.0);
    outcomes.failures.into_iter().next().map_or(Ok(outcomes.warnings), Err)
}

#[cfg(test)]
mod tests;
