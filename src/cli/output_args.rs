//! The options that name what `run` writes, and what can be refused before it starts.

use std::{
    num::{NonZeroU32, NonZeroU128},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Result, bail};

use super::{WrongUsage, args::WorldArgs, count, probes, warn};
use crate::{
    export::{
        Contents, FRAME_TIMES, GIF_FRAME_TIMES, Guard, PictureFormat, Recorder, Style,
        palette::Palette,
    },
    grid::{Edges, Point, Region, Size, parse_position},
    pattern::format::{Format, extension},
    platform::atomic::{PendingFile, destination},
};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputArgs {
    /// Save the result as .rle, .mc, .cells, .lif or .png, or film the run as .gif, .mp4 or .webm. - is
    /// RLE on standard output. May be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Replace an output that holds other work, such as an unfinished run or a sweep's table
    #[arg(long)]
    replace: bool,
    /// Also save the pattern files this often during the run, so that --to can go on from them
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub(super) save_every: Option<Duration>,
    /// Save the generation, population and heads of the run as CSV
    #[arg(long, value_name = "FILE.csv")]
    pub(super) stats: Option<PathBuf>,
    /// Add a column NAME to --stats, with the state of that cell. NAME alone is one of the pattern's
    /// own probes. May be repeated
    #[arg(long = "probe", value_name = "NAME=X,Y", value_parser = probes::parse)]
    pub(super) probes: Vec<probes::Wanted>,
    /// Generations between a film's frames and between rows of --stats [default: 1]
    #[arg(long, value_name = "K", value_parser = count::parse_positive)]
    pub(super) every: Option<NonZeroU128>,
    /// Pixels along a cell's side in a picture or film [default: what fits 1024 pixels, from 1 to 16]
    #[arg(long, value_name = "N", value_parser = parse_scale)]
    scale: Option<NonZeroU32>,
    /// The most pixels of a picture or film, on any grid [default for a video: 1920x1080]
    #[arg(long, value_name = "WxH", conflicts_with = "scale")]
    fit: Option<Size>,
    /// The cells that a picture or film shows, from the top-left one [default: the grid, or the pattern]
    #[arg(long, value_name = "X,Y,WxH", value_parser = parse_region, allow_hyphen_values = true)]
    region: Option<Region>,
    /// Empty cells all round a picture or film [default: 0]
    #[arg(long, value_name = "N")]
    margin: Option<u16>,
    /// Draw lines between the cells of a picture or film
    #[arg(long)]
    grid_lines: bool,
    /// The colours of a picture or film [default: twilight]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    palette: Option<Palette>,
    /// How long a film shows each frame [default: 0.06 in a GIF, 1/30 in a video]
    #[arg(long, value_name = "SECONDS", value_parser = parse_frame_time)]
    frame_time: Option<Duration>,
}

fn parse_region(text: &str) -> Result<Region, String> {
    let (corner, size) =
        text.rsplit_once(',').ok_or("give the top-left cell and the size, such as -10,4,40x30")?;
    let ((x, y), size) = (parse_position(corner)?, size.parse().map_err(|why| format!("{why}"))?);
    Ok(Region::new(Point::new(x.into(), y.into()), size))
}

fn parse_frame_time(text: &str) -> Result<Duration, String> {
    let [least, most] = [FRAME_TIMES.start(), FRAME_TIMES.end()].map(Duration::as_secs_f32);
    let time = parse_seconds(text).ok().filter(|time| FRAME_TIMES.contains(time));
    time.ok_or_else(|| format!("give a number of seconds from {least} to {most}"))
}

fn parse_scale(text: &str) -> Result<NonZeroU32, &'static str> {
    text.trim().parse().map_err(|_| "give a whole number from 1 up")
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let number = |text: &str| text.trim().parse::<f64>().ok();
    let seconds = match text.split_once('/') {
        Some((above, below)) => {
            number(above).zip(number(below)).map(|(above, below)| above / below)
        }
        None => number(text),
    };
    let seconds = seconds.filter(|&seconds| seconds > 0.0);
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("give a number of seconds above 0, such as 60 or 0.5")
}

impl OutputArgs {
    pub(super) fn uses_standard_output(&self) -> bool {
        self.output.iter().any(|path| path == "-")
    }

    pub(super) fn patterns(&self) -> Vec<&Path> {
        self.files().filter(|path| PictureFormat::for_path(path).is_none()).collect()
    }

    pub(super) fn pictures(&self) -> Vec<&Path> {
        self.files().filter(|path| PictureFormat::for_path(path).is_some()).collect()
    }

    fn files(&self) -> impl Iterator<Item = &Path> {
        self.output.iter().map(PathBuf::as_path).filter(|path| *path != "-")
    }

    pub(super) fn style(&self) -> Style {
        Style {
            palette: self.palette.unwrap_or_default(),
            scale: self.scale,
            fit: self.fit,
            region: self.region,
            margin: self.margin.unwrap_or(0).into(),
            grid_lines: self.grid_lines,
            lines_are_optional: false,
            frame_time: self.frame_time,
            ..Style::default()
        }
    }

    /// Refuses what the options alone rule out, before any time or memory goes into the world.
    /// The files are this run's for as long as it keeps the guard.
    pub(super) fn claim(&self, world: &WorldArgs) -> Result<Guard> {
        let mut guard = Guard::new(world.pattern.as_deref(), self.replace);
        if let Some(table) = &self.stats {
            self.check_table(table)?;
            guard.claim(table, Contents::Statistics)?;
        }
        for path in self.patterns() {
            if Format::for_path(path).is_err() {
                let known = ".rle, .mc, .cells, .lif, .mp4, .webm, .png or .gif";
                bail!("{}: the extension picks the format: use {known}", path.display());
            }
            guard.claim(path, Contents::Pattern)?;
            PendingFile::check(path)?;
        }
        let shown = world.size()?.filter(|_| world.edges.is_none_or(Edges::is_bounded));
        for path in self.pictures() {
            let least = *GIF_FRAME_TIMES.start();
            if extension(path) == "gif" && self.frame_time.is_some_and(|time| time < least) {
                let least = least.as_secs_f32();
                bail!(WrongUsage(format!("a GIF's --frame-time is at least {least}")));
            }
            guard.claim(path, Contents::Picture)?;
            Recorder::check_picture(path, shown, self.style())?;
        }
        self.warn_of_idle_options();
        Ok(guard)
    }

    fn check_table(&self, table: &Path) -> Result<()> {
        let not_tables = ["rle", "cells", "lif", "life", "mc", "mcl", "png", "gif", "mp4", "webm"];
        if table == "-" || not_tables.contains(&extension(table).as_str()) {
            bail!(WrongUsage(format!("--stats takes the name of a CSV file, not {table:?}")));
        }
        if let Ok(file) = destination(table)
            && self.files().any(|path| destination(path).is_ok_and(|other| other == file))
        {
            bail!(WrongUsage(format!("--stats and -o cannot both write to {table:?}")));
        }
        Ok(())
    }

    fn warn_of_idle_options(&self) {
        let (patterns, pictures) = (self.patterns(), self.pictures());
        let has_film = pictures.iter().any(|path| PictureFormat::is_moving(path));
        if self.every.is_some() && self.stats.is_none() && !has_film {
            warn("--every has no effect without a film or --stats");
        }
        if self.frame_time.is_some() && !has_film {
            warn("--frame-time has no effect without a film");
        }
        for (option, is_given) in [
            ("--scale", self.scale.is_some()),
            ("--fit", self.fit.is_some()),
            ("--region", self.region.is_some()),
            ("--margin", self.margin.is_some()),
            ("--grid-lines", self.grid_lines),
            ("--palette", self.palette.is_some()),
        ] {
            if is_given && pictures.is_empty() {
                warn(format_args!("{option} has no effect without a picture or a film"));
            }
        }
        let saves_pattern = !patterns.is_empty() || self.uses_standard_output();
        if !self.probes.is_empty() && self.stats.is_none() && !saves_pattern {
            warn("--probe has no effect without --stats or a pattern file");
        }
        if self.save_every.is_some() && patterns.is_empty() {
            warn(
                "--save-every has no pattern to save: add -o FILE.rle to be able to go on after a stop",
            );
        }
    }
}
