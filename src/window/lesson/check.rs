//! The figures that a step states, which are checked by running its world.

use super::fields::{Field, error_at, plain_spelling};
use crate::{
    engine::Engine,
    error::{Error, Result},
    grid::{Generation, Point, Region, Size, count, parse_position},
    pattern::{Pattern, format::quoted},
    rule::Rule,
    universe::{Setup, Simulation},
};

const FORM: &str = "a check is written as in `population = 116 at 1103`";
/// So many generations are looked at one by one, to tell what a wrong figure should be.
const SEARCH: Generation = 100;

/// `MEASURE = NUMBERS at GENERATION`.
#[derive(Clone, Debug)]
pub(super) struct Check {
    line: usize,
    measure: Measure,
    pub(super) stated: Vec<i128>,
    pub(super) generation: Generation,
}

#[derive(Clone, Debug)]
enum Measure {
    Population,
    /// The cells of a bounded grid that are in state 0.
    Empty,
    Heads,
    /// How many of the eight cells around this one are in state 1.
    Neighbours(Point),
    /// The generations until the world is the same again.
    Period,
    /// The generations until the shape is the same again, and how far across and down it has moved.
    Travel,
    /// The last generation so far at which the population changed.
    Settling,
    /// The generations so far at which the probe of this name was in state 1.
    Pulses(String),
    /// The numbers of neighbours with which a cell is born, or wire becomes a head.
    Birth,
    Survival,
}

impl Check {
    /// A check that names no generation is about `stop`.
    pub(super) fn read(field: &Field, stop: Generation) -> Result<Self> {
        field.parsed(|text| {
            let (measure, rest) = text.split_once('=').ok_or(FORM)?;
            let rest = plain_spelling(rest);
            let (numbers, at) = rest.split_once("at").map_or((&*rest, None), |(a, b)| (a, Some(b)));
            Ok::<_, String>(Self {
                line: field.line,
                measure: Measure::read(measure.trim())?,
                stated: numbers.split_whitespace().map(signed).collect::<Result<_, _>>()?,
                generation: at.map_or(Ok(stop), count::parse)?,
            })
        })
    }

    /// Runs the world, for as long as there is `work` left, and fails unless the figures are its own.
    pub(super) fn verify(&self, setup: &Setup, work: &mut Work) -> Result<()> {
        let found = Simulation::new(setup, Engine::Cpu)
            .and_then(|simulation| self.measure(&mut Trial { simulation, work }))
            .map_err(|why| error_at(self.line, why))?;
        if found == self.stated {
            return Ok(());
        }
        let [found, stated] = [&found, &self.stated].map(|numbers| {
            let words: Vec<_> = numbers.iter().map(i128::to_string).collect();
            if words.is_empty() { "nothing".into() } else { quoted(&words.join(" ")) }
        });
        let at = self.generation;
        Err(error_at(
            self.line,
            format!("at generation {at} the world gives {found}, not {stated}"),
        ))
    }

    fn measure(&self, trial: &mut Trial) -> Result<Vec<i128>> {
        let (rule, end) = (trial.simulation.rule(), self.generation);
        let stated = self.stated.first().map_or(0, |first| first.unsigned_abs());
        Ok(match &self.measure {
            Measure::Population => vec![trial.at(end)?.census()?.population.into()],
            Measure::Empty => {
                let (size, census) = (trial.simulation.size(), trial.at(end)?.census()?);
                size.map(|size| (size.cells() - census.population).into()).into_iter().collect()
            }
            Measure::Heads => trial.at(end)?.census()?.heads.into_iter().map(Into::into).collect(),
            Measure::Neighbours(cell) => {
                let block = trial.at(end)?.read(Region::of_cell(*cell).with_margin(1, 1))?;
                let is_live = |index: &u32| *index != 4 && block.get(index % 3, index / 3) == 1;
                vec![(0..9).filter(is_live).count() as i128]
            }
            Measure::Period => {
                let repeat = trial.repeat(end, stated, |one, other| one.cells == other.cells)?;
                repeat.into_iter().take(1).collect()
            }
            Measure::Travel => trial.repeat(end, stated, |one, other| {
                matches!((one.patch(), other.patch()), (Ok(one), Ok(other)) if one.grid == other.grid)
            })?,
            Measure::Settling => {
                let first = trial.simulation.generation();
                let start = stated.min(end).saturating_sub(SEARCH).max(first);
                let mut last = trial.at(start)?.wide_census()?.population;
                let changes = trial.generations_where(end, |now| {
                    let population = now.wide_census()?.population;
                    Ok(std::mem::replace(&mut last, population) != population)
                })?;
                changes.last().copied().into_iter().collect()
            }
            Measure::Pulses(name) => {
                let probe = trial.simulation.notes().probe(name).map(|probe| probe.cell);
                let missing = || Error::World(format!("no probe is named {}", quoted(name)));
                let cell = Region::of_cell(probe.ok_or_else(missing)?);
                trial.generations_where(end, |now| Ok(now.read(cell)?.get(0, 0) == 1))?
            }
            Measure::Birth if rule.has_wires() => counts_that_fire(rule, rule.usual_state())?,
            Measure::Birth => counts_that_fire(rule, 0)?,
            Measure::Survival => counts_that_fire(rule, 1)?,
        })
    }
}

impl Measure {
    fn read(text: &str) -> Result<Self, String> {
        let words: Vec<_> = text.splitn(3, ' ').collect();
        let subject = match words[1..] {
            [] => None,
            [of, subject] if of.eq_ignore_ascii_case("of") => Some(subject),
            _ => return Err(FORM.into()),
        };
        Ok(match (plain_spelling(words[0]).as_str(), subject) {
            ("population", None) => Self::Population,
            ("empty", None) => Self::Empty,
            ("heads", None) => Self::Heads,
            ("period", None) => Self::Period,
            ("travel", None) => Self::Travel,
            ("settling", None) => Self::Settling,
            ("birth", None) => Self::Birth,
            ("survival", None) => Self::Survival,
            ("pulses", Some(probe)) => Self::Pulses(probe.into()),
            ("neighbours", Some(cell)) => {
                let (x, y) = parse_position(cell)?;
                Self::Neighbours(Point::new(x.into(), y.into()))
            }
            _ => {
                return Err(format!(
                    "{} is none of population, empty, heads, period, travel, settling, birth, \
                     survival, pulses of PROBE and neighbours of X,Y",
                    quoted(text)
                ));
            }
        })
    }
}

fn signed(text: &str) -> Result<i128, String> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    Ok(sign * i128::from(count::narrowed(count::parse(digits)?)?))
}

/// The numbers of neighbours in state 1 with which a cell in `state` is next in state 1.
fn counts_that_fire(rule: Rule, state: u8) -> Result<Vec<i128>> {
    if rule.moore_masks().is_none() {
        return Err(Error::World(format!("{rule} does more than count eight neighbours")));
    }
    let fires = |&count: &usize| {
        let mut block = [0; 9];
        [0, 1, 2, 3, 5, 6, 7, 8][..count].iter().for_each(|&index| block[index] = 1);
        block[4] = state;
        rule.next_state(block) == 1
    };
    Ok((0..=8).filter(fires).map(|count| count as i128).collect())
}

/// What a lesson's checks may yet do while the user waits, in updates of one cell of Life. Work is
/// counted and not time, so that a lesson opens or not on every machine alike.
pub(super) struct Work(pub(super) u64);

impl Work {
    /// A few seconds on a laptop.
    pub(super) const ALLOWED: Self = Self(200_000_000_000);
    /// A generation of the smallest world costs as much as this many cells,
    const A_GENERATION: u64 = 1 << 12;
    /// and stopping to look at it as much as this many.
    const A_LOOK: u64 = 1 << 17;
    /// Empty space is mostly skipped, so a lone cell costs only as much as this many.
    const A_LONE_CELL: u64 = 1 << 12;
    /// A cell costs this many times more under a rule that has no circuit.
    const WITHOUT_CIRCUIT: u64 = 50;

    /// Pays for stepping the world by `generations`, and for a look at it then.
    fn spend(&mut self, simulation: &Simulation, generations: u64) -> Result<()> {
        let (rule, census) = (simulation.rule(), simulation.census()?);
        let spanned =
            census.bounding_box.map_or(0, |area| u64::from(area.width) * u64::from(area.height));
        let cells = simulation.size().map_or(spanned, Size::cells);
        let busy = cells.min(census.population.max(1) * Self::A_LONE_CELL + cells / 256);
        let each = if rule.describe().has_circuit { busy } else { cells * Self::WITHOUT_CIRCUIT };
        let cost = (each + Self::A_GENERATION) * generations + Self::A_LOOK + cells;
        self.0 = self.0.checked_sub(cost).ok_or_else(|| {
            Error::World("the checks up to this one take more than the limit of work".into())
        })?;
        Ok(())
    }
}

/// A run of a step's world.
struct Trial<'a> {
    simulation: Simulation,
    work: &'a mut Work,
}

impl Trial<'_> {
    fn at(&mut self, generation: Generation) -> Result<&Simulation> {
        let first = self.simulation.generation();
        let mut left = generation.checked_sub(first).ok_or_else(|| {
            Error::World(format!("the step's world begins at generation {first}"))
        })?;
        // A world may grow, so it is measured again before it can have grown much.
        let stride = 1024_u32.div_ceil(self.simulation.rule().range().pow(2));
        loop {
            let generations = left.min(stride.into()) as u64;
            self.work.spend(&self.simulation, generations)?;
            self.simulation.step(generations)?;
            left -= Generation::from(generations);
            if left == 0 {
                return Ok(&self.simulation);
            }
        }
    }

    /// The generations up to `end` at which `holds`.
    fn generations_where(
        &mut self,
        end: Generation,
        mut holds: impl FnMut(&Simulation) -> Result<bool>,
    ) -> Result<Vec<i128>> {
        let mut found = Vec::new();
        for generation in self.simulation.generation()..=end {
            if holds(self.at(generation)?)? {
                found.push(generation as i128);
            }
        }
        Ok(found)
    }

    /// How long after `start` the world is first `alike` again, and how far across and down its
    /// cells have moved. It is nothing if that is neither soon nor a divisor of the `stated` time.
    fn repeat(
        &mut self,
        start: Generation,
        stated: Generation,
        alike: impl Fn(&Pattern, &Pattern) -> bool,
    ) -> Result<Vec<i128>> {
        let first = self.at(start)?.pattern()?;
        // What is back at the stated time can have come back before only at a divisor of that.
        let soon = stated.isqrt().max(SEARCH);
        let divisors = (1..=soon).rev().filter(|&part| stated.is_multiple_of(part));
        for age in (1..=soon).chain(divisors.map(|part| stated / part).filter(|&age| age > soon)) {
            let now = self.at(start.saturating_add(age))?.pattern()?;
            if alike(&first, &now) {
                let (from, to) = (first.cells.area(), now.cells.area());
                return Ok(vec![age as i128, to.x - from.x, to.y - from.y]);
            }
        }
        Ok(Vec::new())
    }
}
