//! What is made in the background from a copy of the world: pictures, text, parts and identities.

use std::{
    io::ErrorKind,
    num::NonZeroU32,
    path::PathBuf,
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use super::{
    Editor,
    history::{Waypoint, replay::Replay},
    jobs::{JobKind, Outcome, Progress},
    settings::{ExportArea, ExportOptions},
    world::AGE_RUN_UP,
};
use crate::{
    error::{Error, Result},
    export::{PictureFormat, Style, palette::Palette, record},
    grid::Size,
    pattern::Notes,
    platform::{atomic::failed, files},
    universe::Simulation,
    window::locale::text,
};

#[cfg(target_family = "wasm")]
use super::identify_in_worker::find;
#[cfg(not(target_family = "wasm"))]
use super::identity::find;

/// The most cells a side that an automatic scale gives a pixel each.
const LARGEST_AT_FULL_SIZE: i128 = 2048;

impl Editor {
    fn style(&self, format: PictureFormat) -> Style {
        let options = self.settings.export;
        let [width, height] = options.most_pixels;
        let universe = &self.world.universe;
        let region = match options.area {
            ExportArea::Everything => None,
            ExportArea::View => self.display.visible(universe),
            ExportArea::Selection => self.tools.selection.region,
        };
        // Left to itself, a large grid is scaled down, as a pixel a cell would make a huge file.
        let is_large = (region.or(universe.edges().is_bounded().then(|| universe.area())))
            .is_some_and(|cells| cells.width.max(cells.height) > LARGEST_AT_FULL_SIZE);
        let fits = options.fits || options.scale == 0 && is_large;
        Style {
            palette: if options.is_for_print { Palette::Paper } else { self.settings.palette },
            scale: NonZeroU32::new(options.scale).filter(|_| !fits),
            fit: fits.then_some(Size::clamped(width, height)),
            region,
            margin: options.margin,
            grid_lines: options.grid_lines,
            lines_are_optional: true,
            frame_time: Some(match format.is_video() {
                true => Duration::from_secs(1) / options.frames_a_second.max(1),
                false => Duration::from_millis(options.frame_milliseconds),
            }),
            ..Style::default()
        }
    }

    pub(super) async fn export(&mut self, path: PathBuf) -> Result<()> {
        let format = PictureFormat::for_path(&path).ok_or_else(|| {
            text!("not-a-picture-name", file = path.display().to_string()).refusal()
        })?;
        let (ExportOptions { generations, every, .. }, style) =
            (self.settings.export, self.style(format));
        let (start, generations) = match format {
            PictureFormat::Png => {
                let start = self.start_for_ages().await?;
                let run_up = self.world.generation() - start.generation;
                (start, run_up)
            }
            _ => (self.present().await?, generations.into()),
        };
        let (engine, progress) = (self.world.background_engine(), Progress::default());
        self.export_progress = progress.clone();
        self.jobs.start(JobKind::Export, async move |stop: &AtomicBool| {
            format.check_encoder(&path).map_err(|why| match &why {
                Error::File { cause, .. } if cause.kind() == ErrorKind::NotFound => {
                    text!("no-ffmpeg").refusal()
                }
                _ => why,
            })?;
            let world = start.run(engine.clone(), stop).await?;
            // A picture that was cut short would be of another generation.
            let stop = if format == PictureFormat::Png { &AtomicBool::new(false) } else { stop };
            let mut simulation = Simulation::on(world, engine)?;
            let (length, report) = ((generations, every.into()), |share| progress.set(share));
            let warnings =
                record(path.clone(), &mut simulation, length, style, stop, &report).await?;
            Ok(Outcome::Exported(path, warnings))
        })
    }

    async fn present(&mut self) -> Result<Replay> {
        let base = Arc::new(self.world.universe.snapshot().await?);
        Ok(Replay { generation: base.generation, base, edits: Vec::new() })
    }

    /// A world that steps to the present one in a few generations with no edit, and so gives its
    /// ages. Failing that, the present one.
    async fn start_for_ages(&mut self) -> Result<Replay> {
        let history = &self.world.history;
        let wanted = self.world.generation().saturating_sub(AGE_RUN_UP);
        let Waypoint { snapshot: base, applied } = history.waypoint_before(wanted);
        if applied != history.applied || self.world.universe.is_hashed() {
            return self.present().await;
        }
        Ok(Replay { generation: wanted.max(base.generation), base, edits: Vec::new() })
    }

    pub(super) async fn copy(&mut self) -> Result<()> {
        let mut pattern = self.tools.selection.pattern(&mut self.world.universe).await?;
        pattern.notes.probes = self.world.probes_in(self.tools.selection.region);
        self.jobs.abandon(JobKind::Copy);
        self.jobs.start(JobKind::Copy, async move |_: &_| Ok(Outcome::Copied(pattern.to_rle())))
    }

    /// The probes that it covers become the part's inputs and outputs.
    pub(super) async fn save_part(&mut self, name: String, path: PathBuf) -> Result<()> {
        let mut part = self.tools.selection.pattern(&mut self.world.universe).await?;
        let area = part.bounding_box().ok_or(text!("part-is-empty").refusal())?;
        let mut probes = self.world.probes_in(self.tools.selection.region);
        probes.retain(|probe| area.has_cell(probe.cell));
        part.notes = Notes { name: Some(name.clone()), probes, ..Notes::default() };
        self.jobs.start(JobKind::Save, async move |_: &_| {
            if let Some(folder) = path.parent() {
                files::create_folder(folder).map_err(failed(folder))?;
            }
            part.save(&path)?;
            let not_kept = |_| text!("page-part-not-kept", name = name.as_str()).refusal();
            files::stored(&path).await.map_err(not_kept)?;
            Ok(Outcome::SavedPart(name))
        })
    }

    pub(super) async fn identify(&mut self) -> Result<()> {
        let pattern = self.tools.selection.pattern(&mut self.world.universe).await?;
        let is_selection = self.tools.selection.region.is_some();
        self.jobs.abandon(JobKind::Identify);
        self.jobs.start(JobKind::Identify, async move |stop: &_| {
            Ok(Outcome::Identified(find(&pattern, is_selection, stop).await?))
        })
    }
}
