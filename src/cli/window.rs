//! `cellforge` with no command.

use std::{num::NonZeroU32, path::PathBuf};

use anyhow::Result;

use super::args::{EngineArgs, WorldArgs};

#[derive(clap::Args)]
#[command(next_help_heading = "Window")]
pub(super) struct Args {
    /// Start paused
    #[arg(long)]
    paused: bool,
    /// Generations a second [default: 20]
    #[arg(long, value_name = "N|max", value_parser = parse_rate)]
    speed: Option<Rate>,
    /// Ctrl+S saves here without asking. The extension picks the format
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The window's language, such as en or es [default: the system's]
    #[arg(long, value_name = "LANGUAGE")]
    lang: Option<String>,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

/// Generations a second, or none for as many as the engine can do.
type Rate = Option<NonZeroU32>;

fn parse_rate(text: &str) -> Result<Rate, String> {
    match text.trim() {
        text if text.eq_ignore_ascii_case("max") => Ok(None),
        text => text.parse().map(Some).map_err(|_| "give a whole number from 1 up, or max".into()),
    }
}

#[cfg(not(feature = "gui"))]
pub(super) fn run(_: &Args) -> Result<()> {
    anyhow::bail!("this build has no window: use `cellforge run`, or build with the feature gui")
}

#[cfg(feature = "gui")]
pub(super) fn run(args: &Args) -> Result<()> {
    #[cfg(windows)]
    if super::console::close_if_unused() {
        return open(args).inspect_err(super::console::show_error);
    }
    open(args)
}

#[cfg(feature = "gui")]
fn open(args: &Args) -> Result<()> {
    use crate::{
        export::PictureFormat,
        pattern::format::Format,
        window::{
            app::{App, Options},
            editor::Speed,
        },
    };

    crate::platform::put_stepping_behind_input();
    let language = args.lang.as_deref().map(language).transpose()?;
    let mut opening = opening(&args.world)?;
    opening.playing &= !args.paused;
    let speed = |rate: Rate| rate.map_or(Speed::Unlimited, |rate| Speed::PerSecond(rate.get()));
    opening.speed = args.speed.map(speed).or(opening.speed);
    opening.warnings.iter().for_each(super::warn);
    match args.output.as_deref() {
        Some(path) if path == "-" => {
            return Err(
                super::WrongUsage("the window saves to a file, so -o cannot be -".into()).into()
            );
        }
        Some(path) if PictureFormat::for_path(path).is_none() => {
            Format::for_path(path)?.check(opening.snapshot.rule)?;
        }
        _ => {}
    }
    let options =
        Options { opening, output: args.output.clone(), engine: args.engine.options(), language };
    let app = App::new()?;
    super::interrupt::on_request(app.waker());
    Ok(app.run(options, super::interrupt::defer())?)
}

#[cfg(feature = "gui")]
fn language(tag: &str) -> Result<crate::window::locale::Language> {
    use crate::window::locale::Language;

    let known: Vec<_> = Language::all().map(Language::code).collect();
    let refusal =
        format!("--lang {tag:?} is not one of the window's languages: {}", known.join(", "));
    Ok(Language::named(tag).ok_or(super::WrongUsage(refusal))?)
}

#[cfg(feature = "gui")]
fn opening(world: &WorldArgs) -> Result<crate::window::editor::Opening> {
    use crate::{
        engine::Layout,
        pattern::gallery::{self, Showpiece},
        universe::Snapshot,
        window::{
            editor::{Opening, Origin, Speed, label_for},
            lesson::is_lesson_file,
            rule_defaults::RuleDefaults,
        },
    };

    let path = world.pattern.as_deref().filter(|&path| path != "-");
    if let Some(lesson) = path.filter(|path| is_lesson_file(path)) {
        return Ok(Opening::of_file(lesson)?);
    }
    let setup = world.setup()?;
    let mut opening = Opening { playing: true, ..Opening::new(&setup)? };
    if let Some(piece) = path.and_then(Showpiece::named) {
        let is_as_made = world.size.is_none() && world.rule.is_none() && world.edges.is_none();
        return Ok(opening.shown_as(piece, is_as_made && world.seed.is_none()));
    }
    if let Some(path) = path {
        opening.label = label_for(path);
        if path.is_file() {
            opening.origin = Origin::File(path.into());
        } else if let Some(entry) = path.to_str().and_then(gallery::find) {
            opening.origin = Origin::Bundled(entry);
        }
    }

    // A soup that is named by its density or its seed is the one that `run` would make. Wireworld
    // opens empty, to be built on.
    let Snapshot { rule, edges, .. } = *opening.snapshot;
    let defaults = RuleDefaults::of(rule);
    let is_left_open = world.soup.is_none() && world.seed.is_none() && !rule.has_wires();
    if let (Some(start), Some(seed), true) = (defaults.start, setup.seed, is_left_open) {
        let speed = Some(Speed::PerSecond(defaults.speed));
        let layout = Layout { rule, edges, size: opening.snapshot.cells.area().size()? };
        drop(opening);
        opening = Opening { playing: true, speed, ..Opening::of_start(start, layout, seed)? };
    }
    Ok(opening)
}
