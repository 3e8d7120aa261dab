//! Generation, population, heads and the states of probes as CSV.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, Write},
    num::NonZeroU128,
    path::{Path, PathBuf},
};

use crate::{
    error::{Error, Result},
    grid::{Generation, Population, Region, Totals},
    pattern::{Probe, format::printable},
    platform::atomic::{PendingFile, failed},
    universe::Simulation,
};

/// The columns that every table starts with.
pub(crate) const COLUMNS: [&str; 3] = ["generation", "population", "heads"];
/// More than the longest header. A power cut can leave any number of zeros at the end of a file.
const LONGEST_LINE: u64 = 4096;

/// What a row says of its generation.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Reading {
    population: Population,
    heads: Option<Population>,
    /// The state under each probe.
    states: Vec<u8>,
}

impl Reading {
    pub(super) fn take(simulation: &Simulation, probes: &[Probe]) -> Result<Self> {
        let state = |probe: &Probe| Ok(simulation.read(Region::of_cell(probe.cell))?.get(0, 0));
        let states = probes.iter().map(state).collect::<Result<_>>()?;
        Ok(Self { states, ..simulation.wide_census()?.totals().into() })
    }
}

/// For a table with no probes.
impl From<Totals> for Reading {
    fn from(totals: Totals) -> Self {
        Self { population: totals.population, heads: totals.heads, states: Vec::new() }
    }
}

fn header(probes: &[Probe]) -> String {
    let names = probes.iter().map(|probe| probe.name.as_str());
    COLUMNS.into_iter().chain(names).collect::<Vec<_>>().join(",")
}

/// No field can hold a comma, a quote or a formula, so none needs escaping.
pub(super) struct Stats {
    path: PathBuf,
    file: PendingFile,
    probes: Vec<Probe>,
    /// The generation of the last row.
    last: Option<Generation>,
}

impl Stats {
    /// Begins a table in `file`, which loses whatever it holds.
    pub(super) fn begin(path: &Path, mut file: PendingFile, probes: &[Probe]) -> Result<Self> {
        file.truncate(0)
            .and_then(|()| writeln!(file, "{}", header(probes)))
            .map_err(failed(path))?;
        Ok(Self { path: path.into(), file, probes: probes.into(), last: None })
    }

    /// Goes on with the table in `file` from the present generation. Rows from there
    /// on are dropped, to be made again, and so is the closing row of a run that ended between two
    /// regular ones. A file with no earlier rows is begun anew.
    ///
    /// A table whose rows do not lead up to that generation is refused, and left as it is.
    pub(super) fn resume(
        path: &Path,
        mut file: PendingFile,
        probes: &[Probe],
        simulation: &Simulation,
        every: NonZeroU128,
    ) -> Result<Self> {
        let (generation, now) = (simulation.generation(), Reading::take(simulation, probes)?);
        let Some(old) = file.contents().map_err(failed(path))? else {
            return Self::begin(path, file, probes);
        };
        let survey = Survey::of(old, generation, every).map_err(failed(path))?;
        let Some(kept) = &survey.last_regular else { return Self::begin(path, file, probes) };
        if let Some(problem) = survey.problem(kept, (generation, &now), probes, every) {
            return Err(Error::World(format!(
                "{}: cannot continue it from generation {generation}, as {problem}. Give the \
                 options that began it, or another name for the table",
                path.display()
            )));
        }
        file.truncate(kept.end).map_err(failed(path))?;
        Ok(Self { path: path.into(), file, probes: probes.into(), last: Some(kept.generation) })
    }

    pub(super) fn probes(&self) -> &[Probe] {
        &self.probes
    }

    pub(super) fn last_generation(&self) -> Option<Generation> {
        self.last
    }

    pub(super) fn lacks(&self, generation: Generation) -> bool {
        self.last.is_none_or(|last| last < generation)
    }

    /// Heads are left empty under a rule that has none.
    pub(super) fn add(&mut self, generation: Generation, reading: &Reading) -> Result<()> {
        self.last = Some(generation);
        let heads = reading.heads.map(|heads| heads.to_string()).unwrap_or_default();
        let states: String = reading.states.iter().map(|state| format!(",{state}")).collect();
        writeln!(self.file, "{generation},{},{heads}{states}", reading.population)
            .map_err(failed(&self.path))
    }

    /// Takes back the rows after `generation`, unless they have gone down a pipe.
    pub(super) fn cut_after(&mut self, generation: Generation) -> Result<()> {
        self.try_cut_after(generation).map_err(failed(&self.path))
    }

    fn try_cut_after(&mut self, generation: Generation) -> io::Result<()> {
        let Some(contents) = self.file.contents()? else { return Ok(()) };
        let mut rows = Rows::of(contents)?;
        let (mut length, mut last) = (rows.position, None);
        while let Some(row) = rows.next()?.filter(|row| row.generation <= generation) {
            (length, last) = (row.end, Some(row.generation));
        }
        self.last = last;
        self.file.truncate(length)
    }

    /// Makes the rows so far outlast a power cut, if the table is written in place.
    pub(super) fn sync(&mut self) -> Result<()> {
        self.file.sync().map_err(failed(&self.path))
    }

    pub(super) fn finish(self) -> Result<()> {
        self.file.commit()
    }
}

struct Row {
    generation: Generation,
    reading: Reading,
    /// The length of the file up to the end of this row.
    end: u64,
}

/// Reads a table up to the first line that is not a whole row.
struct Rows<'a> {
    reader: BufReader<&'a File>,
    position: u64,
    /// A file that is no table of a run has none.
    header: Option<String>,
}

impl<'a> Rows<'a> {
    fn of(mut file: &'a File) -> io::Result<Self> {
        file.rewind()?;
        let mut rows = Self { reader: BufReader::new(file), position: 0, header: None };
        rows.header =
            rows.whole_line()?.filter(|line| line.split(',').take(COLUMNS.len()).eq(COLUMNS));
        Ok(rows)
    }

    fn next(&mut self) -> io::Result<Option<Row>> {
        if self.header.is_none() {
            return Ok(None);
        }
        Ok(self.whole_line()?.and_then(|line| self.parse(&line)))
    }

    fn whole_line(&mut self) -> io::Result<Option<String>> {
        let mut bytes = Vec::new();
        self.reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
        self.position += bytes.len() as u64;
        // A spreadsheet may have saved the table since, with quotes and a byte-order mark.
        let line = String::from_utf8_lossy(&bytes).replace(['"', '\u{feff}', '\r'], "");
        Ok(line.strip_suffix('\n').map(String::from))
    }

    fn parse(&self, line: &str) -> Option<Row> {
        let mut fields = line.split(',');
        let (generation, population, heads) = (fields.next()?, fields.next()?, fields.next()?);
        let reading = Reading {
            population: Population::parse(population)?,
            heads: if heads.is_empty() { None } else { Some(Population::parse(heads)?) },
            states: fields.map(|state| state.parse::<u8>().ok()).collect::<Option<_>>()?,
        };
        Some(Row { generation: generation.parse().ok()?, reading, end: self.position })
    }
}

/// What an old table holds up to the generation from which a run goes on.
#[derive(Default)]
struct Survey {
    header: String,
    /// The last of the rows before that generation that are evenly spaced from the first.
    last_regular: Option<Row>,
    /// The rows that follow it, up to two.
    following: Vec<Row>,
}

impl Survey {
    fn of(file: &File, generation: Generation, every: NonZeroU128) -> io::Result<Self> {
        let mut rows = Rows::of(file)?;
        let mut survey =
            Self { header: rows.header.clone().unwrap_or_default(), ..Self::default() };
        while let Some(row) = rows.next()? {
            let is_regular = survey.following.is_empty()
                && row.generation < generation
                && survey.last_regular.as_ref().is_none_or(|last| {
                    last.generation.checked_add(every.get()) == Some(row.generation)
                });
            if is_regular {
                survey.last_regular = Some(row);
            } else {
                survey.following.push(row);
            }
            if survey.following.len() == 2 {
                break;
            }
        }
        Ok(survey)
    }

    /// Why the table is not that of a run with these probes that reads `now` at `generation`.
    fn problem(
        &self,
        kept: &Row,
        (generation, now): (Generation, &Reading),
        probes: &[Probe],
        every: NonZeroU128,
    ) -> Option<String> {
        let due = kept.generation.saturating_add(every.get());
        let is_regular = match &self.following[..] {
            [] => true,
            // The last row of a run can come early.
            [last] => last.generation <= due,
            [next, ..] => next.generation == due,
        };
        if self.header != header(probes) {
            Some(format!("its columns are {}", printable(&self.header)))
        } else if !is_regular {
            Some(format!("its rows are not {every} apart"))
        } else if due < generation {
            let last = self.following.first().unwrap_or(kept).generation;
            Some(format!("its rows stop at generation {last}"))
        } else if self
            .following
            .iter()
            .any(|row| row.generation == generation && row.reading != *now)
        {
            Some("its row for that generation is of another world".into())
        } else {
            None
        }
    }
}
