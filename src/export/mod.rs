//! Pictures, films and statistics of a run, made on the CPU so that they need no adapter. The window
//! shares the palettes and the distant picture.

pub(crate) mod aged_frame;
mod animation;
mod camera;
mod capture;
pub(crate) mod distant;
mod film;
mod gif_changes;
mod gif_file;
mod gif_runs;
#[cfg(not(target_family = "wasm"))]
mod guard;
mod image;
mod library;
mod lzw;
mod overview;
pub(crate) mod palette;
pub(crate) mod pixel_grid;
mod recorder;
mod shapes;
mod stats;
#[cfg(not(target_family = "wasm"))]
mod video;
#[cfg(not(target_family = "wasm"))]
mod yuv;

use std::{
    num::{NonZeroU32, NonZeroU128},
    ops::RangeInclusive,
    path::{Path, PathBuf},
    sync::atomic::AtomicBool,
    time::Duration,
};

use crate::{
    engine::Slice,
    error::Result,
    grid::{Generation, Point, Region, Size},
    pattern::format::extension,
    platform::{Stop, atomic::failed, turns::give_way},
    rule::Rule,
    universe::Simulation,
};
use palette::Palette;

pub(crate) use camera::USUAL_VIDEO_SIZE;
pub(crate) use gif_file::GIF_FRAME_TIMES;
#[cfg(not(target_family = "wasm"))]
pub(crate) use guard::{Contents, Guard, is_same_file};
pub use library::PictureOptions;
pub(crate) use recorder::{Recorder, RecordingPlan, StatsFile, StatsMode};
pub(crate) use stats::COLUMNS as STATS_COLUMNS;

/// How long a film can show each frame.
pub(crate) const FRAME_TIMES: RangeInclusive<Duration> =
    Duration::from_millis(4)..=Duration::from_secs(600);

/// How cells become pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Style {
    pub(crate) palette: Palette,
    /// Pixels along a cell's side. `None` picks what makes a picture of a handy size.
    pub(crate) scale: Option<NonZeroU32>,
    /// The most pixels that the picture may have, in place of a scale.
    pub(crate) fit: Option<Size>,
    /// The cells to show, which may reach across a seam. `None` is the whole of a bounded grid, or
    /// as much of the open plane as the pattern takes.
    pub(crate) region: Option<Region>,
    /// Empty cells all round.
    pub(crate) margin: u32,
    pub(crate) grid_lines: bool,
    /// Whether grid lines are left out with no warning where the cells are too small for them.
    pub(crate) lines_are_optional: bool,
    /// How long each frame is shown. For a GIF it is brought within [`GIF_FRAME_TIMES`].
    pub(crate) frame_time: Option<Duration>,
    /// The rule whose shapes and icons the cells have.
    pub(crate) rule: Rule,
    /// Whether the cell (0, 0) is a triangle that points up.
    pub(crate) is_origin_odd: bool,
}

impl Style {
    /// With the shapes that the cells have in this world.
    fn for_world(self, simulation: &Simulation) -> Self {
        let is_origin_odd = simulation.edges().points_up(simulation.area(), Point::default());
        Self { rule: simulation.rule(), is_origin_odd, ..self }
    }

    /// The width and height that some cells and their margin take, in pixels at a scale of 1.
    fn page_of(self, cells: Region) -> [f64; 2] {
        let sides =
            [cells.width, cells.height].map(|side| (side + 2 * i128::from(self.margin)) as f64);
        self.rule.describe().lattice.page_around(sides)[1]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PictureFormat {
    Png,
    Gif,
    /// A page has no ffmpeg to make one with.
    #[cfg(not(target_family = "wasm"))]
    Video(video::Container),
}

impl PictureFormat {
    pub(crate) fn for_path(path: &Path) -> Option<Self> {
        match extension(path).as_str() {
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            #[cfg(not(target_family = "wasm"))]
            "mp4" => Some(Self::Video(video::Container::Mp4)),
            #[cfg(not(target_family = "wasm"))]
            "webm" => Some(Self::Video(video::Container::WebM)),
            _ => None,
        }
    }

    pub(crate) fn is_video(self) -> bool {
        !matches!(self, Self::Png | Self::Gif)
    }

    /// Refuses a video at `path` that no ffmpeg can make. With none at all, the cause is `NotFound`.
    pub(crate) fn check_encoder(self, path: &Path) -> Result<()> {
        match self {
            #[cfg(not(target_family = "wasm"))]
            Self::Video(container) => container.find_encoder().map(drop),
            Self::Png | Self::Gif => Ok::<_, std::io::Error>(()),
        }
        .map_err(failed(path))
    }

    /// Whether `path` names a picture of a whole run.
    pub(crate) fn is_moving(path: &Path) -> bool {
        Self::for_path(path).is_some_and(|format| format != Self::Png)
    }
}

/// Runs `simulation` on for `generations`, or until `stop` is set, and saves a film with a frame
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
    let first = simulation.generation();
    let end = simulation.generation_after(generations)?;
    let request = RecordingPlan {
        pictures: vec![path],
        stats: None,
        every,
        style,
        end,
        may_overshoot: false,
    };
    let mut recorder = Recorder::start(request, simulation)?;
    let share_of_stepping = if recorder.holds_frames() { 0.5 } else { 1.0 };
    let stepping = async {
        while simulation.generation() < end && !stop.is_raised() {
            let now = simulation.generation();
            progress(share_of_stepping * (now.saturating_sub(first) as f32 / generations as f32));
            let next_look =
                simulation.generation_after(recorder.generations_to_next_look(simulation))?;
            simulation.universe().advance(next_look, Slice::BATCH).await?;
            recorder.look(simulation)?;
            give_way().await;
        }
        Ok(())
    };
    // Whatever stops the run, what it has recorded is still saved.
    let stepped: Result<()> = stepping.await;
    let outcomes = recorder
        .finish(simulation, &|written, all| {
            progress(share_of_stepping + (1.0 - share_of_stepping) * written as f32 / all as f32);
        })
        .await;
    progress(1.0);
    stepped?;
    outcomes.failures.into_iter().next().map_or(Ok(outcomes.warnings), Err)
}

#[cfg(test)]
mod tests;
