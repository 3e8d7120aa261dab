//! Where `run --to` starts: from what it was given, or from what it saved before it was stopped.
//!
//! Such a run puts a stamp in the pattern files that it saves, as their first comment:
//!
//! ```text
//! #C cellforge run: to=1000000000 start=5d1e03a7 cells=90c2bb14 seed=1
//! ```

use std::{
    fmt,
    fs::File,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};

use super::{WrongUsage, args::WorldArgs, spare::spares_beside, tell};
use crate::{
    export::is_same_file,
    grid::{Generation, Region},
    pattern::{Pattern, format::read_start},
    universe::Setup,
};

const STAMP_LABEL: &str = "cellforge run:";

/// What a run steps from.
pub(super) struct Start {
    pub(super) setup: Setup,

    /// The output that `setup` was read from, if it was.
    pub(super) output: Option<PathBuf>,
    /// What to stamp saved files with, if anything.
    pub(super) origin: Option<Origin>,
}

/// The pattern files that a run is to save.
pub(super) struct PatternFiles<'a> {
    pub(super) paths: Vec<&'a Path>,
    /// Whether the user has asked to replace what they hold of other work.
    pub(super) may_replace: bool,
}

impl PatternFiles<'_> {
    /// The one that is also the run's input, if any is.
    fn input(&self, world: &WorldArgs) -> Option<&Path> {
        let input = world.pattern.as_deref()?;
        self.paths.iter().copied().find(|path| is_same_file(input, path))
    }

    /// Those that `run --to` has saved before, with the earliest generation first.
    fn saved(&self) -> Result<Vec<Saved<'_>>> {
        let mut saved = Vec::new();
        for path in &self.paths {
            match Saved::open(path) {
                Err(_) if self.may_replace => {}
                opened => saved.extend(opened?),
            }
        }
        saved.sort_by_key(|saved| saved.pattern.generation);
        Ok(saved)
    }
}

/// The world that a run began with.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    fingerprint: u32,
    seed: Option<u64>,
}

#[derive(Clone, Copy)]
struct Stamp {
    /// The generation that the run was to reach.
    to: Generation,
    origin: Origin,
    /// The fingerprint of the file's own world. Editors keep comments, so it may have changed.
    cells: u32,
}

/// An output that `run --to` has saved before.
struct Saved<'a> {
    path: &'a Path,
    stamp: Stamp,
    pattern: Pattern,
}

impl Start {
    /// The world that the options describe.
    fn given(world: &WorldArgs) -> Result<Self> {
        Ok(Self { setup: world.setup()?, output: None, origin: None })
    }

    /// The start of a run that saves over its input, and so must have read all of it.
    fn replacing_its_input(world: &WorldArgs, path: &Path, may_lose: bool) -> Result<Self> {
        let start = Self::given(world)?;
        if let Some(lost) = start.setup.left_out().filter(|_| !may_lose) {
            let name = path.display();
            bail!("saving over {name} would lose {lost}: give another name, or add --replace");
        }
        Ok(start)
    }

    /// The start of a run without `--to`. It must not replace all that an unfinished run has left.
    pub(super) fn afresh(world: &WorldArgs, outputs: &PatternFiles) -> Result<Self> {
        if let Some(path) = outputs.input(world) {
            return Self::replacing_its_input(world, path, outputs.may_replace);
        }
        if !outputs.may_replace
            && let Some(saved) = outputs.saved()?.iter().find(|saved| saved.is_unfinished())
        {
            bail!(saved.why_it_is_kept("this run has no --to"));
        }
        Self::given(world)
    }

    /// The start of a run to generation `to`. A search for a cycle cannot be taken up half-way, as
    /// it may have passed the cycle's start.
    pub(super) fn latest(
        world: &WorldArgs,
        outputs: &PatternFiles,
        to: Generation,
        is_search: bool,
    ) -> Result<Self> {
        if let Some(path) = outputs.input(world) {
            return Self::in_place(world, path, outputs.may_replace);
        }
        let mut start = Self::given(world)?;
        if !outputs.paths.is_empty() {
            start.origin = Some(Origin::of(&start.setup)?);
        }
        let mut latest = 0;
        for saved in outputs.saved()? {
            let generation = saved.pattern.generation;
            match start.obstacle(&saved, world, is_search)? {
                None if generation <= to => (latest, start) = (generation, saved.into_start()),
                _ if outputs.may_replace => {}
                None => bail!(
                    "{} holds generation {generation} of this run, which is past {to}: give \
                     another name, or add --replace",
                    saved.path.display()
                ),
                Some(obstacle) if saved.is_unfinished() => bail!(saved.why_it_is_kept(obstacle)),
                Some(_) => {}
            }
        }
        let may_have_spares = !is_search && start.origin.is_some();
        for path in
            outputs.paths.iter().filter(|_| may_have_spares).flat_map(|path| spares_beside(path))
        {
            // A spare of another run is no obstacle, as it will not be replaced.
            if let Some(saved) = Saved::open(&path)?
                && (latest..=to).contains(&saved.pattern.generation)
                && saved.pattern.generation != latest
                && start.obstacle(&saved, world, is_search)?.is_none()
            {
                latest = saved.pattern.generation;
                start = saved.into_start();
            }
        }
        if let Some(path) = &start.output {
            tell("note", format_args!("going on from {}, which this run saved", path.display()));
        }
        Ok(start)
    }

    /// The start of a run that replaces its own input, and so goes on from wherever that stands.
    fn in_place(world: &WorldArgs, path: &Path, may_lose: bool) -> Result<Self> {
        let name = path.display();
        if world.at.is_some() {
            bail!(WrongUsage(format!(
                "--at would move {name} again each time that --to goes on: place it once, without --to"
            )));
        }
        let given = Self::replacing_its_input(world, path, may_lose)?;
        // A file that only goes on as it was stays part of the run that saved it. A table that is
        // given anew may have been edited.
        let may_change_table = world.rule.is_some() && given.table_checksum().is_some();
        let stamp = match Stamp::in_file(path).filter(|_| !may_change_table) {
            Some(stamp) if stamp.cells == Origin::of(&given.setup)?.fingerprint => Some(stamp),
            _ => None,
        };
        Ok(Self { output: Some(path.into()), origin: stamp.map(|stamp| stamp.origin), ..given })
    }

    /// A stamp has only the name of a rule table, but a saved file carries the whole.
    fn table_checksum(&self) -> Option<u32> {
        self.setup.rule_in_force().table_checksum()
    }

    /// Why this run cannot go on from `saved`, if it cannot.
    fn obstacle(
        &self,
        saved: &Saved,
        world: &WorldArgs,
        is_search: bool,
    ) -> Result<Option<&'static str>> {
        Ok(if !saved.is_intact() {
            Some("it has been edited since")
        } else if is_search {
            Some("--until-repeat cannot take up a search half-way")
        } else if !self.began_as(saved.stamp.origin, world)? {
            Some("that run began with another pattern or other options")
        } else if saved.pattern.rule.table_checksum() != self.table_checksum() {
            Some("its rule table has been edited since")
        } else {
            None
        })
    }

    /// Whether the options describe `origin`. If they leave the seed to chance, any seed will do.
    fn began_as(&self, origin: Origin, world: &WorldArgs) -> Result<bool> {
        let is_drawn = world.pattern.is_none() && world.seed.is_none();
        let own = if is_drawn && origin.seed.is_some() {
            Some(Origin::of(&WorldArgs { seed: origin.seed, ..world.clone() }.setup()?)?)
        } else {
            self.origin
        };
        Ok(own.is_some_and(|own| own.fingerprint == origin.fingerprint))
    }
}

impl<'a> Saved<'a> {
    /// A file that has a stamp and cannot be read is an error, as it may be all that a run has left.
    fn open(path: &'a Path) -> Result<Option<Self>> {
        let Some(stamp) = Stamp::in_file(path) else { return Ok(None) };
        Ok(Some(Self { path, stamp, pattern: Pattern::open(path)? }))
    }

    fn is_intact(&self) -> bool {
        fingerprint(&self.pattern).is_ok_and(|cells| cells == self.stamp.cells)
    }

    fn is_unfinished(&self) -> bool {
        self.pattern.generation < self.stamp.to
    }

    fn into_start(mut self) -> Start {
        remove_stamp(&mut self.pattern);
        let origin = self.stamp.origin;
        let mut setup = Setup::pattern(self.pattern);
        setup.seed = origin.seed;
        Start { setup, output: Some(self.path.into()), origin: Some(origin) }
    }

    fn why_it_is_kept(&self, obstacle: &str) -> String {
        let (name, generation, to) = (self.path.display(), self.pattern.generation, self.stamp.to);
        format!(
            "{name} holds generation {generation} of an unfinished run to {to}, and {obstacle}. \
             Give it as the pattern to go on from there, or add --replace to start again"
        )
    }
}

impl Origin {
    fn of(setup: &Setup) -> Result<Self> {
        let (world, _) = setup.snapshot()?;
        let fingerprint = fingerprint(&world.to_pattern(Default::default()))?;
        Ok(Self { fingerprint, seed: setup.seed })
    }

    /// Marks `pattern` as a generation of the run from here to generation `to`.
    pub(super) fn stamp(self, pattern: &mut Pattern, to: Generation) -> crate::error::Result<()> {
        let stamp = Stamp { to, origin: self, cells: fingerprint(pattern)? };
        pattern.notes.comments.insert(0, stamp.to_string());
        Ok(())
    }
}

pub(super) fn remove_stamp(pattern: &mut Pattern) {
    pattern.notes.comments.retain(|comment| Stamp::parse(comment).is_none());
}

/// A checksum of everything that decides a pattern's future. Saved files hold it, so it must stay
/// the same in later releases.
fn fingerprint(pattern: &Pattern) -> crate::error::Result<u32> {
    let (Pattern { rule, generation, .. }, area) = (pattern, pattern.cells.area());
    let Region { x, y, width, height } = area;
    let grid = pattern.grid.map(|(size, edges)| format!("{size} {edges}")).unwrap_or_default();
    let mut checksum = flate2::Crc::new();
    checksum.update(format!("{rule} {grid} {x},{y} {width}x{height} {generation}").as_bytes());
    // The size decides, since the same cells may be held as a grid or as a tree.
    match area.size() {
        Ok(_) => checksum.update(bytemuck::cast_slice(pattern.patch()?.grid.words())),
        Err(_) => checksum.update(&pattern.cells.to_tree()?.checksum().to_le_bytes()),
    }
    Ok(checksum.sum())
}

impl Stamp {
    fn in_file(path: &Path) -> Option<Self> {
        // Opening a pipe could block.
        if !path.is_file() {
            return None;
        }
        let text = read_start(File::open(path).ok()?);
        let mut notes = text.lines().take_while(|line| line.starts_with(['#', '!', '[']));
        notes.find_map(|line| Self::parse(line.split_once(' ')?.1))
    }

    fn parse(comment: &str) -> Option<Self> {
        let fields = comment.strip_prefix(STAMP_LABEL)?;
        let field = |name: &str| fields.split_whitespace().find_map(|word| word.strip_prefix(name));
        let checksum = |name: &str| u32::from_str_radix(field(name)?, 16).ok();
        let seed = field("seed=").and_then(|seed| seed.parse().ok());
        Some(Self {
            to: field("to=")?.parse().ok()?,
            origin: Origin { fingerprint: checksum("start=")?, seed },
            cells: checksum("cells=")?,
        })
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { to, origin: Origin { fingerprint, seed }, cells } = self;
        write!(f, "{STAMP_LABEL} to={to} start={fingerprint:08x} cells={cells:08x}")?;
        seed.map_or(Ok(()), |seed| write!(f, " seed={seed}"))
    }
}
