//! Worlds: what one starts from, and running it.

use std::{
    path::PathBuf,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    thread::{self, ThreadId},
    time::Instant,
};

use cellforge::{Engine, EngineOptions, Size, Source, WorldOptions};
use numpy::PyReadonlyArray2;
use pyo3::{exceptions::PyRuntimeError, prelude::*};

use crate::{
    messages::{Result, as_json, warn},
    pattern::Pattern,
    pictures::PictureOptions,
    threads::{self, BETWEEN_SIGNALS, Threaded},
};

#[derive(FromPyObject)]
enum Start<'py> {
    Pattern(Bound<'py, Pattern>),
    /// A file, a bundled name, an apgcode or a soup's name.
    Name(PathBuf),
}

#[pyclass(frozen, module = "cellforge._native")]
pub(crate) struct Setup(pub(crate) cellforge::Setup);

#[pymethods]
impl Setup {
    #[new]
    #[pyo3(signature = (start, *, rule=None, shape=None, size=None, edges=None, at=None, soup=None, seed=None))]
    #[expect(clippy::too_many_arguments, reason = "Python passes them by name")]
    fn new(
        py: Python<'_>,
        start: Option<Start<'_>>,
        rule: Option<String>,
        shape: Option<(u32, u32)>,
        size: Option<&str>,
        edges: Option<&str>,
        at: Option<(i64, i64)>,
        soup: Option<f64>,
        seed: Option<u64>,
    ) -> Result<Self> {
        let mut options = WorldOptions::default();
        (options.rule, options.at, options.soup, options.seed) = (rule, at, soup, seed);
        options.usual_size = shape.map(|(height, width)| Size::new(width, height)).transpose()?;
        options.size = size.map(str::parse).transpose()?;
        options.edges = edges.map(str::parse).transpose()?;
        Ok(Self(match &start {
            None => options.setup(Source::Soup),
            Some(Start::Pattern(pattern)) => options.setup(Source::Pattern(&pattern.get().0)),
            Some(Start::Name(name)) => py.detach(|| options.setup(Source::Name(name))),
        }?))
    }
}

#[pyclass(frozen, module = "cellforge._native")]
pub(crate) struct Simulation {
    world: Mutex<Threaded<cellforge::Simulation>>,
    /// The threads that wait for a film. Their callbacks would wait for ever if they used the world.
    filming_threads: Mutex<Vec<ThreadId>>,
}

impl Simulation {
    /// Does `work` without the GIL, once no other thread is using the simulation.
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut cellforge::Simulation) -> Result<T> + Send,
    ) -> Result<T> {
        self.check_is_not_filming()?;
        threads::run(py, || self.locked(work))
    }

    fn locked<T>(&self, work: impl FnOnce(&mut cellforge::Simulation) -> Result<T>) -> Result<T> {
        let mut held = self.world.lock().unwrap_or_else(PoisonError::into_inner);
        if held.is_inherited() && held.get()?.engine() == Engine::Gpu {
            let why = "a world on a GPU does not survive fork: pass it to the process as an \
                argument, or make it there";
            return Err(PyRuntimeError::new_err(why).into());
        }
        work(held.get()?)
    }

    fn filming_threads(&self) -> MutexGuard<'_, Vec<ThreadId>> {
        self.filming_threads.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn check_is_not_filming(&self) -> Result<()> {
        if self.filming_threads().contains(&thread::current().id()) {
            return Err(PyRuntimeError::new_err("the world is busy until its film is done").into());
        }
        Ok(())
    }
}

#[pymethods]
impl Simulation {
    #[new]
    fn new(
        py: Python<'_>,
        setup: &Setup,
        engine: &str,
        adapter: Option<String>,
        memory: Option<u64>,
    ) -> Result<Self> {
        let mut options = EngineOptions::default();
        (options.engine, options.adapter, options.memory) = (engine.parse()?, adapter, memory);
        let simulation =
            threads::run(py, || Ok(cellforge::Simulation::with_options(&setup.0, &options)?))?;
        simulation.warnings().iter().cloned().for_each(warn);
        Ok(Self { world: Mutex::new(Threaded::new(simulation)), filming_threads: Mutex::default() })
    }

    /// Lets go of the world between slices, so that a signal's handler or another thread can use it.
    fn step(&self, py: Python<'_>, generations: u128) -> Result<()> {
        let mut left = generations;
        while left > 0 {
            left = self.with(py, |simulation| {
                let (end, began) = (simulation.generation().saturating_add(left), Instant::now());
                simulation.step_while(left, |_| began.elapsed() < BETWEEN_SIGNALS)?;
                Ok(end - simulation.generation())
            })?;
            py.check_signals()?;
        }
        Ok(())
    }

    fn place(&self, py: Python<'_>, pattern: &Pattern) -> Result<()> {
        self.with(py, |simulation| Ok(simulation.place(&pattern.0)?))
    }

    fn pattern(&self, py: Python<'_>) -> Result<Pattern> {
        self.with(py, |simulation| Ok(Pattern(simulation.pattern()?)))
    }

    fn pattern_from_states(&self, states: PyReadonlyArray2<'_, u8>) -> Result<Pattern> {
        let rule = self.with(states.py(), |simulation| Ok(simulation.rule()))?;
        Pattern::under_rule(&states, rule)
    }

    fn to_png(&self, py: Python<'_>) -> Result<Vec<u8>> {
        self.with(py, |simulation| Ok(simulation.to_png()?))
    }

    fn save_picture(&self, py: Python<'_>, path: PathBuf, options: &PictureOptions) -> Result<()> {
        self.with(py, |simulation| Ok(simulation.save_picture(path, &options.0)?))
    }

    /// `progress` is called with the share that is done.
    fn film(
        &self,
        py: Python<'_>,
        path: PathBuf,
        generations: u128,
        options: &PictureOptions,
        progress: Option<Py<PyAny>>,
    ) -> Result<()> {
        self.check_is_not_filming()?;
        let (share, caller) = (AtomicU32::new(0), thread::current().id());
        let report = |py: Python<'_>| {
            let share = f32::from_bits(share.load(Relaxed));
            progress.iter().try_for_each(|progress| progress.call1(py, (share,)).map(drop))
        };
        let film = |stop: &_| {
            self.locked(|simulation| {
                let note = |done: f32| share.store(done.to_bits(), Relaxed);
                Ok(simulation.film(path, generations, &options.0, stop, note)?)
            })
        };
        self.filming_threads().push(caller);
        let outcome = threads::run_watched(py, film, report);
        self.filming_threads().retain(|&thread| thread != caller);
        outcome?;
        Ok(report(py)?)
    }

    fn report(&self, py: Python<'_>) -> Result<String> {
        as_json(self.with(py, |simulation| Ok(simulation.report()?))?)
    }

    fn seed(&self, py: Python<'_>) -> Result<Option<u64>> {
        self.with(py, |simulation| Ok(simulation.seed()))
    }

    fn generation(&self, py: Python<'_>) -> Result<u128> {
        self.with(py, |simulation| Ok(simulation.generation()))
    }

    fn engine(&self, py: Python<'_>) -> Result<String> {
        self.with(py, |simulation| Ok(simulation.engine().to_string()))
    }

    /// The rule, the edges, and the width and height where they are not endless.
    fn layout(&self, py: Python<'_>) -> Result<(String, String, Option<u32>, Option<u32>)> {
        self.with(py, |simulation| {
            let [width, height] = simulation.sides();
            Ok((simulation.rule().to_string(), simulation.edges().to_string(), width, height))
        })
    }
}
