//! What a pattern is.

use std::{fmt, sync::atomic::AtomicBool};

use serde::{Serialize, Serializer};

use super::{
    census::{Composition, Gun, ObjectCount, common_name},
    cycle::{self, Cycle, Finding},
};
use crate::{
    engine::Engine,
    error::{Error, Result},
    grid::{Edges, Generation},
    pattern::Pattern,
    tree::Cells,
    universe::{Setup, Simulation},
};

/// The usual cap of [`identify`]: long enough for the periods that people meet, and short enough
/// to wait for.
pub const IDENTIFY_CAP: Generation = 10_000;

/// On an endless grid, the search ends once the pattern has cost as much as this many new cells
/// would in every generation up to the cap. It counts work, so every machine gives the same answer.
const AFFORDABLE_GROWTH: f64 = 16_384.0;

/// What a pattern comes to be, as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// It stops changing.
    StillLife,
    /// It repeats in place.
    Oscillator,
    /// It repeats further on.
    Spaceship,
    /// Nothing is left.
    Dies,
    /// It has not repeated. That holds for a gun, and for ash with ships flying away from it.
    Unsettled,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Dies => "dies",
            Self::Unsettled => "unsettled",
        })
    }
}

/// What [`identify`] has found. It prints and serialises as `cellforge identify` reports it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    /// What it is as a whole.
    pub kind: Kind,
    /// What it settles into. For one that dies, that is the empty grid.
    pub(crate) cycle: Option<Cycle>,
    /// The generation of the pattern as it was given.
    pub(crate) given: Generation,
    /// The last generation that was searched for a repeat.
    pub(crate) reached: Generation,
    /// The code of the whole, once it is in its cycle.
    pub apgcode: Option<String>,
    /// The one or more objects that it settles into, commonest first, if they are known.
    pub objects: Vec<ObjectCount>,
    /// The first generation from which only those objects remain.
    pub lifespan: Option<Generation>,
    /// Its period and what it emits, if it is a gun.
    pub gun: Option<Gun>,
    /// Whether the search was given up before its cap, because the pattern kept growing.
    pub grows: bool,
}

/// Runs a pattern for at most `cap` generations, on the grid that it names or else on the plane,
/// and says what it is. Once another thread sets `stop`, it is unsettled as far as it got.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// let ship = cellforge::Pattern::load("lwss")?;
/// let found = cellforge::identify(&ship, cellforge::IDENTIFY_CAP, &AtomicBool::new(false))?;
/// assert_eq!((found.period(), found.shift()), (Some(4), (2, 0)));
/// # Ok::<(), cellforge::Error>(())
/// ```
///
/// # Errors
/// If the pattern makes no world, or there is not enough memory for it.
pub fn identify(pattern: &Pattern, cap: Generation, stop: &AtomicBool) -> Result<Identity> {
    if let Cells::Dense(patch) = &pattern.cells {
        patch.grid.copies(1).check_room()?;
    }
    let pattern = &*pattern.without_idle_marks()?;
    // A ship on a torus is a ship, if it shows as one before it could feel the seam.
    if let Some((grid, Edges::Wrap)) = pattern.grid
        && !pattern.rule.fills_empty_space()
    {
        let cells = pattern.cells.area();
        let gap =
            (i128::from(grid.width()) - cells.width).min(i128::from(grid.height()) - cells.height);
        let room = gap.max(0) as u32 / 2 / pattern.rule.range();
        let on_the_plane = Setup::pattern(pattern.clone()).edges(Edges::Open);
        let identity = watch(&on_the_plane, cap.min(room.into()), stop)?;
        if identity.kind != Kind::Unsettled {
            return Ok(identity);
        }
    }
    let mut identity = watch(&Setup::pattern(pattern.clone()), cap, stop)?;
    if identity.kind == Kind::Unsettled && pattern.grid.is_none() {
        let cap = if identity.grows { identity.reached - identity.given } else { cap };
        identity.add(Composition::of_unsettled(pattern, cap, identity.grows, stop));
    }
    Ok(identity)
}

fn watch(setup: &Setup, cap: Generation, stop: &AtomicBool) -> Result<Identity> {
    let mut simulation = Simulation::new(setup, Engine::Auto)?;
    let given = simulation.generation();

    let allowance = match simulation.edges().is_bounded() {
        true => f64::INFINITY,
        false => AFFORDABLE_GROWTH * cap.max(IDENTIFY_CAP) as f64,
    };
    let finding = match cycle::find_unless_it_grows(&mut simulation, cap, allowance, stop) {
        Err(Error::PlaneFull { .. }) => Some(Finding::NoRepeat),
        Err(Error::Stopped) => None,
        finding => Some(finding?),
    };
    let reached = simulation.generation();
    let population = simulation.wide_census()?.population;
    let can_revive = simulation.rule().fills_empty_space() && simulation.edges().is_bounded();
    let empty = population == 0 && !can_revive;
    let cycle = match finding {
        Some(Finding::Cycle(cycle)) => Some(cycle),
        // Had it died any earlier, the empty grid would have repeated.
        Some(Finding::NoRepeat) if empty && simulation.wide_census()?.bounding_box.is_none() => {
            Some(Cycle { start: reached, period: 1, shift: (0, 0) })
        }
        _ => None,
    };
    let kind = match cycle {
        None => Kind::Unsettled,
        Some(_) if empty => Kind::Dies,
        Some(Cycle { shift: (0, 0), period: 1, .. }) => Kind::StillLife,
        Some(Cycle { shift: (0, 0), .. }) => Kind::Oscillator,
        Some(_) => Kind::Spaceship,
    };
    let mut identity = Identity::of_the_whole(kind, cycle, given, reached);
    identity.grows = finding == Some(Finding::Grows);
    // Reading the cells of a huge world could take longer than all the rest.
    if let Some(cycle) = cycle
        && Composition::can_take(population)
    {
        identity.add(Composition::of_cycle(&simulation.pattern()?, cycle, stop));
    }
    Ok(identity)
}

impl Identity {
    fn of_the_whole(
        kind: Kind,
        cycle: Option<Cycle>,
        given: Generation,
        reached: Generation,
    ) -> Self {
        let (apgcode, objects, lifespan, gun) = Default::default();
        Self { kind, cycle, given, reached, apgcode, objects, lifespan, gun, grows: false }
    }

    fn add(&mut self, composition: Option<Composition>) {
        let Composition { apgcode, census, gun } = composition.unwrap_or_default();
        (self.apgcode, self.gun) = (apgcode, gun);
        (self.objects, self.lifespan) = (census.objects, census.lifespan);
    }

    /// The first generation of the cycle, or the first empty one.
    pub fn start(&self) -> Option<Generation> {
        self.cycle.map(|cycle| cycle.start)
    }

    /// The least period, unless it dies or is unsettled.
    pub fn period(&self) -> Option<Generation> {
        self.cycle.filter(|_| self.kind != Kind::Dies).map(|cycle| cycle.period)
    }

    /// How far it moves in a period, to the right and down.
    pub fn shift(&self) -> (i128, i128) {
        self.cycle.map_or((0, 0), |cycle| cycle.shift)
    }

    /// The common name of the whole, if it has one.
    pub(crate) fn name(&self) -> Option<&'static str> {
        common_name(self.apgcode.as_deref()?)
    }

    /// The number of objects that it settles into, or 0 if that is not known.
    pub(crate) fn object_count(&self) -> u64 {
        self.objects.iter().map(|object| object.count).sum()
    }

    /// A spaceship's speed in lowest terms, where c is a cell a generation: `2c/5 orthogonal`.
    pub fn speed(&self) -> Option<String> {
        let Cycle { period, shift: (dx, dy), .. } = self.cycle.filter(|c| c.shift != (0, 0))?;
        let (dx, dy) = (dx.unsigned_abs(), dy.unsigned_abs());
        let common = greatest_common_divisor(greatest_common_divisor(dx, dy), period);
        let (long, short) = (dx.max(dy) / common, dx.min(dy) / common);
        let unless_one =
            |prefix, n: Generation| if n == 1 { String::new() } else { format!("{prefix}{n}") };
        let (cells, time) = (unless_one("", long), unless_one("/", period / common));
        Some(match short {
            0 => format!("{cells}c{time} orthogonal"),
            _ if short == long => format!("{cells}c{time} diagonal"),
            _ => format!("({long},{short})c{time} oblique"),
        })
    }
}

fn greatest_common_divisor(a: Generation, b: Generation) -> Generation {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

impl Serialize for Identity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            kind: String,
            start: Option<Generation>,
            period: Option<Generation>,
            dx: i128,
            dy: i128,
            speed: Option<String>,
            apgcode: Option<&'a str>,
            objects: &'a [ObjectCount],
            lifespan: Option<Generation>,
            gun: Option<&'a Gun>,
            grows: bool,
        }
        let fields = Fields {
            kind: self.kind.to_string(),
            start: self.start(),
            period: self.period(),
            dx: self.shift().0,
            dy: self.shift().1,
            speed: self.speed(),
            apgcode: self.apgcode.as_deref(),
            objects: &self.objects,
            lifespan: self.lifespan,
            gun: self.gun.as_ref(),
            grows: self.grows,
        };
        fields.serialize(serializer)
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Gun { period, emits }) = &self.gun {
            write!(f, "Gun with period {period}. In each period it emits")?;
            return write_objects(f, emits);
        }
        let count = self.object_count();
        if let (None, Some(lifespan)) = (self.cycle, self.lifespan) {
            let objects = if count == 1 { "object" } else { "objects" };
            write!(f, "Settles at generation {lifespan}, into {count} {objects}")?;
            return write_objects(f, &self.objects);
        }
        self.write_sentence(f)?;
        if let Some(apgcode) = &self.apgcode {
            write!(f, "\nIts apgcode is {apgcode}")?;
            self.name().map_or(Ok(()), |name| write!(f, " ({name})"))?;
        }
        if count > 1 {
            write!(f, "\nIt is made of {count} objects")?;
            write_objects(f, &self.objects)?;
        }
        Ok(())
    }
}

fn write_objects(f: &mut fmt::Formatter<'_>, objects: &[ObjectCount]) -> fmt::Result {
    let width = objects.first().map_or(0, |commonest| commonest.count.to_string().len());
    for ObjectCount { apgcode, count, name, .. } in objects {
        write!(f, "\n  {count:>width$}  {apgcode}")?;
        name.map_or(Ok(()), |name| write!(f, " ({name})"))?;
    }
    Ok(())
}

impl Identity {
    /// What it is as a whole.
    fn write_sentence(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Cycle { start, period, shift: (dx, dy) }) = self.cycle else {
            let how = match self.grows {
                true => "it grows, so the search was given up at",
                false => "as a whole it has not repeated by",
            };
            return write!(f, "Unsettled: {how} generation {}", self.reached);
        };
        match (self.kind, self.speed()) {
            (Kind::Dies, _) if start == self.given => {
                return write!(f, "Empty: there are no cells");
            }
            (Kind::Dies, _) => return write!(f, "Dies: nothing is left at generation {start}"),
            (Kind::StillLife, _) => write!(f, "Still life")?,
            (_, None) => write!(f, "Oscillator with period {period}")?,
            (_, Some(speed)) => {
                write!(f, "Spaceship, {speed}: it moves by ({dx}, {dy}) with period {period}")?;
            }
        }
        if start > self.given {
            write!(f, ", from generation {start}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn said(rule: &str, cells: &str, cap: Generation) -> String {
        let pattern = format!("x = 0, y = 0, rule = {rule}\n{cells}").parse().unwrap();
        identify(&pattern, cap, &AtomicBool::new(false)).unwrap().to_string()
    }

    #[test]
    fn each_kind_is_told_in_words() {
        const LEAPING: &str = "R3,C2,S1,B1,N@800000000000";
        const GLIDER: &str = "Spaceship, c/4 diagonal: it moves by (1, 1) with period 4";
        for (rule, cells, cap, expected) in [
            ("B3/S23", "2o$o!", 50, "Still life, from generation 1"),
            ("B3/S23", "10o!", 50, "Oscillator with period 15, from generation 2"),
            ("B3/S23", "bo$2bo$3o!", 4, GLIDER),
            ("B3/S23:T64,64", "bo$2bo$3o!", 50, GLIDER),
            ("B3/S23:T6,6", "bo$2bo$3o!", 50, "Oscillator with period 24"),
            (
                "B2/S",
                "bo$o$o$bo!",
                50,
                "Spaceship, c orthogonal: it moves by (-1, 0) with period 1",
            ),
            ("B3/S23", "6bo$2o$bo3b3o!", 130, "Dies: nothing is left at generation 130"),
            (
                "B3/S23",
                "6bo$2o$bo3b3o!",
                129,
                "Unsettled: as a whole it has not repeated by generation 129",
            ),
            // Each generation moves a cell three places, so it soon feels the seam of a torus.
            (LEAPING, "o!", 50, "Spaceship, 3c diagonal: it moves by (3, 3) with period 1"),
            (&format!("{LEAPING}:T6,6"), "o!", 50, "Oscillator with period 2"),
            ("B3/S23", "!", 0, "Empty: there are no cells"),
            ("B0/S:T4,4", "!", 50, "Oscillator with period 2"),
        ] {
            assert_eq!(said(rule, cells, cap).lines().next(), Some(expected));
        }
    }

    #[test]
    fn objects_and_guns_are_listed_after_the_sentence() {
        const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
                           2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
        for (rule, cells, expected) in [
            ("B3/S23", "2o$2o!", "Still life\nIts apgcode is xs4_33 (block)"),
            (
                "B3/S23",
                "2ob2o$2ob2o!",
                "Still life\nIts apgcode is xs8_rr\nIt is made of 2 objects\n  2  xs4_33 (block)",
            ),
            (
                "B3/S23",
                "2o$o9$11bo$12bo$10b3o!",
                "Settles at generation 1, into 2 objects\n  1  xq4_153 (glider)\n  1  xs4_33 (block)",
            ),
            ("B3/S23", GUN, "Gun with period 30. In each period it emits\n  1  xq4_153 (glider)"),
            // On a torus this glider only goes round, so it has no code as a whole.
            ("B3/S23:T6,6", "bo$2bo$3o!", "Oscillator with period 24"),
        ] {
            assert_eq!(said(rule, cells, 200), expected);
        }
        let across_the_seams = said("B3/S23:T30,30", "o28bo15$14b3o14$o28bo!", 200);
        assert!(across_the_seams.ends_with("2 objects\n  1  xp2_7 (blinker)\n  1  xs4_33 (block)"));
    }

    #[test]
    fn speeds_are_in_lowest_terms() {
        for (shift, period, expected) in [
            ((0, -2), 4, "c/2 orthogonal"),
            ((2, 0), 5, "2c/5 orthogonal"),
            ((-8, 8), 96, "c/12 diagonal"),
            ((-1, -2), 6, "(2,1)c/6 oblique"),
        ] {
            let cycle = Some(Cycle { start: 0, period, shift });
            let ship = Identity::of_the_whole(Kind::Spaceship, cycle, 0, period);
            assert_eq!(ship.speed().unwrap(), expected);
        }
    }
}
