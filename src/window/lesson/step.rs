//! One step of a lesson, and how its fields make its world.

use std::sync::Arc;

use super::{
    Source,
    check::Check,
    fields::{Field, Key, error_at, plain_spelling},
};
use crate::{
    error::{Error, Result},
    grid::{Edges, Generation, Point, Region, Size, Soup, count, parse_position},
    lab::circuit::{Formulas, Mistake, TruthTable},
    pattern::{Notes, Pattern, Probe, format::quoted, gallery},
    platform::files,
    rule::Rule,
    tree::Cells,
    universe::Setup,
    window::locale::{Text, slug},
};

const DEFAULT_SPEED: u32 = 5;
/// A table of more rows could not follow each edit.
pub(crate) const MOST_GOAL_INPUTS: usize = 12;
/// Every step's world is built when a lesson opens, to find its mistakes, and that must be quick.
const LONGEST_SIDE: u32 = 2048;

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(super) title: Text,
    /// What links call it.
    pub(crate) name: String,
    pub(super) text: Text,
    /// Its notes have the step's probes.
    pub(crate) setup: Setup,
    /// Generations a second.
    pub(crate) speed: u32,
    /// The generation at which playing pauses.
    pub(crate) stop: Option<Generation>,
    /// Whether each cell shows how many live neighbours it has.
    pub(crate) shows_neighbours: bool,
    /// The truth table that the learner's circuit is to have.
    pub(crate) goal: Option<Arc<TruthTable>>,
    pub(super) checks: Vec<Check>,
}

impl Step {
    /// In this thread's language.
    pub(crate) fn title(&self) -> String {
        self.title.to_string()
    }

    /// What to watch, in this thread's language.
    pub(crate) fn text(&self) -> String {
        self.text.to_string()
    }

    /// There is at least one field.
    pub(super) fn read(fields: &[Field], source: Source) -> Result<Self> {
        let fields = Fields::new(fields)?;
        let title = fields.heading().words()?;
        let text = fields.get(Key::Text).ok_or_else(|| {
            fields.heading().error("this step has no `Text:` to say what to watch")
        })?;
        let stop = fields.value(Key::Stop, count::parse)?;
        let checks = fields.all(Key::Check).map(|field| Check::read(field, stop.unwrap_or(0)));
        let setup = fields.setup(source)?;
        Ok(Self {
            title: source.title("step", &title),
            name: slug(&title),
            text: source.text("step", &title, &text.words()?),
            goal: fields.get(Key::Goal).map(|field| goal(field, &setup)).transpose()?,
            setup,
            speed: fields.value(Key::Speed, parse_speed)?.unwrap_or(DEFAULT_SPEED),
            stop,
            shows_neighbours: fields.value(Key::Neighbours, parse_switch)?.unwrap_or(false),
            checks: checks.collect::<Result<_>>()?,
        })
    }
}

/// The fields of one step, from its heading on.
struct Fields<'a>(&'a [Field<'a>]);

impl<'a> Fields<'a> {
    /// Refuses fields that cannot stand together.
    fn new(fields: &'a [Field<'a>]) -> Result<Self> {
        let gives_cells = |key| matches!(key, Key::Pattern | Key::Cells | Key::Soup);
        let has_soup = fields.iter().any(|field| field.key == Key::Soup);
        for (index, field) in fields.iter().enumerate() {
            let clashes = |other: &&Field| {
                other.key == field.key || gives_cells(other.key) && gives_cells(field.key)
            };
            let problem: String = match field.key {
                Key::Lesson => "a file holds only one lesson".into(),
                key if index == 0 && key != Key::Step => "a `Step:` must come before this".into(),
                Key::Seed if !has_soup => "only a step with a `Soup:` has a seed".into(),
                Key::Probe | Key::Check => continue,
                _ => match fields[..index].iter().find(clashes) {
                    Some(Field { key, line, .. }) => {
                        format!("this step has its `{}:` already, on line {line}", key.name())
                    }
                    None => continue,
                },
            };
            return Err(field.error(problem));
        }
        Ok(Self(fields))
    }

    fn heading(&self) -> &Field<'a> {
        &self.0[0]
    }

    fn all(&self, key: Key) -> impl Iterator<Item = &Field<'a>> {
        self.0.iter().filter(move |field| field.key == key)
    }

    fn get(&self, key: Key) -> Option<&Field<'a>> {
        self.all(key).next()
    }

    fn value<T, E: std::fmt::Display>(
        &self,
        key: Key,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>> {
        self.get(key).map(|field| field.parsed(parse)).transpose()
    }

    fn setup(&self, source: Source) -> Result<Setup> {
        let named = self.value(Key::Rule, Rule::parse_with_grid)?;
        let (rule, size, edges) =
            named.map_or((None, None, None), |(rule, size, edges)| (Some(rule), size, edges));
        let mut setup = self.start(rule.unwrap_or_default(), source)?;
        setup.rule = rule;
        setup.size = self.value(Key::Size, parse_size)?.or(size);
        setup.edges = self.value(Key::Edges, str::parse::<Edges>)?.or(edges);
        setup.at = self.value(Key::At, parse_position)?;
        if let (Some(field), Some(_)) = (self.get(Key::At), setup.soup_recipe()) {
            return Err(field.error("this step has no pattern to place"));
        }
        // A rule's suffix and a pattern's header can give a grid too.
        setup.sides().and_then(check_sides).map_err(|why| self.heading().error(why))?;
        let (mut world, _) = setup.snapshot().map_err(|why| self.heading().error(why))?;
        self.add_probes(&mut setup, world.edges.extent(world.cells.area()))?;

        let Some(field) = self.get(Key::Invert) else { return Ok(setup) };
        if !field.parsed(parse_switch)? {
            return Ok(setup);
        }
        match &mut world.cells {
            Cells::Dense(patch) if world.edges.is_bounded() && world.rule.states() == 2 => {
                patch.grid.invert();
                Ok(Setup::pattern(world.to_pattern(setup.notes())))
            }
            _ => Err(field.error("only a grid with a size and two states can be inverted")),
        }
    }

    /// The cells that the step begins with. If it names none, its world is empty.
    fn start(&self, rule: Rule, source: Source) -> Result<Setup> {
        let pattern = if let Some(field) = self.get(Key::Pattern) {
            field.parsed(|name| find_pattern(name, source))?
        } else if let Some(field) = self.get(Key::Cells) {
            drawn_pattern(field)?
        } else {
            let seed = self.value(Key::Seed, |text| count::narrowed(count::parse(text)?))?;
            let (soup, seed) = (self.value(Key::Soup, parse_soup)?, seed.unwrap_or(1));
            let (density, patch) = soup.unwrap_or((0.0, None));
            let Some(size) = patch else { return Ok(Setup::soup(density, seed)) };
            let (cells, area) = (rule.soup(Soup::new(density, seed)?, size), size.centred());
            Pattern::new(&cells, (area.x, area.y), rule)
        };
        // The step has a title and a text of its own.
        let notes = Notes { name: None, comments: Vec::new(), ..pattern.notes };
        Ok(Setup::pattern(Pattern { notes, ..pattern }))
    }

    fn add_probes(&self, setup: &mut Setup, grid: Region) -> Result<()> {
        for field in self.all(Key::Probe) {
            let probe: Probe = field.parsed(str::parse)?;
            let Point { x, y } = probe.cell;
            if !grid.has_cell(probe.cell) {
                return Err(field.error(format_args!("the cell {x},{y} lies outside the grid")));
            } else if setup.probes.iter().any(|other| other.name == probe.name) {
                return Err(field.error(format_args!("another probe is named {}", probe.name)));
            }
            setup.probes.push(probe);
            if setup.notes().probes.len() > Probe::MOST {
                return Err(field.error(format_args!("the limit is {} probes", Probe::MOST)));
            }
        }
        Ok(())
    }
}

/// The table of some formulas, each of whose inputs and outputs is a probe of the step's circuit.
fn goal(field: &Field, setup: &Setup) -> Result<Arc<TruthTable>> {
    let formulas: Formulas = field
        .in_place()
        .parse()
        .map_err(|Mistake { place, fault }| error_at(place.line.max(field.line), fault))?;
    let notes = setup.notes();
    let missing =
        formulas.inputs().chain(formulas.outputs()).find(|name| notes.probe(name).is_none());
    if !setup.snapshot()?.0.rule.has_wires() {
        return Err(field.error("only a step in Wireworld can have a goal"));
    } else if let Some(name) = missing {
        return Err(field.error(format_args!("no probe is named {}", quoted(name))));
    } else if formulas.inputs().count() > MOST_GOAL_INPUTS {
        return Err(field.error(format_args!("the limit for a goal is {MOST_GOAL_INPUTS} inputs")));
    }
    Ok(Arc::new(TruthTable::of_formulas(&formulas)))
}

/// A file beside the lesson, or else a bundled pattern.
fn find_pattern(name: &str, source: Source) -> Result<Pattern> {
    let file = match source {
        Source::File(lesson) => lesson.parent().map(|folder| folder.join(name)),
        Source::Bundled => None,
    };
    match (file.filter(|file| files::is_file(file)), gallery::find(name)) {
        (Some(file), _) => Pattern::open(file),
        (None, Some(entry)) => entry.pattern(),
        (None, None) => Err(Error::Pattern(format!(
            "{} is neither a file beside the lesson nor a bundled pattern",
            quoted(name)
        ))),
    }
}

fn drawn_pattern(field: &Field) -> Result<Pattern> {
    field.in_place().parse().map_err(|why: Error| match why.to_string().starts_with("line ") {
        true => why,
        false => field.error(why),
    })
}

/// The density, and the size if the soup is a patch in empty space.
fn parse_soup(text: &str) -> Result<(f64, Option<Size>)> {
    let problem =
        || Error::World("give the share that is alive, as in `30%` or `30% in 16x16`".into());
    let text = plain_spelling(text);
    let (percent, rest) = text.split_once('%').ok_or_else(problem)?;
    let percent = percent.trim().parse().ok().filter(|share: &f64| (0.0..=100.0).contains(share));
    let patch = match rest.trim() {
        "" => None,
        rest => Some(parse_size(rest.strip_prefix("in").ok_or_else(problem)?)?),
    };
    Ok((percent.ok_or_else(problem)? / 100.0, patch))
}

fn parse_size(text: &str) -> Result<Size> {
    let size: Size = text.parse()?;
    check_sides([size.width(), size.height()].map(Some))?;
    Ok(size)
}

fn check_sides(sides: [Option<u32>; 2]) -> Result<()> {
    if sides.into_iter().flatten().any(|side| side > LONGEST_SIDE) {
        return Err(Error::World(format!("in a lesson, the limit is {LONGEST_SIDE} cells a side")));
    }
    Ok(())
}

fn parse_speed(text: &str) -> Result<u32, String> {
    let speed = count::parse_positive(text)?.get();
    speed.try_into().map_err(|_| format!("the limit is {} generations a second", u32::MAX))
}

fn parse_switch(text: &str) -> Result<bool, &'static str> {
    match plain_spelling(text).as_str() {
        "yes" => Ok(true),
        "no" => Ok(false),
        _ => Err("write yes or no"),
    }
}
