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

use cellforge::{Engine, Rule, Size};
use numpy::PyReadonlyArray2;
use pyo3::{exceptions::PyRuntimeError, prelude::*};

use crate::{
    messages::{Result, warn},
    pattern::{Pattern, Rectangle, rectangle},
    pictures::PictureOptions,
    threads::{self, BETWEEN_SIGNALS, Threaded},
};

#[derive(FromPyObject)]
enum Start<'py> {
    Pattern(Bound<'py, Pattern>),
    /// A density, unless it is to be the rule's own, and a seed.
    Soup(Option<f64>, u64),
}

#[pyclass(frozen, module = "cellforge._native")]
pub(crate) struct Setup(pub(crate) cellforge::Setup);

#[pymethods]
impl Setup {
    #[new]
    #[pyo3(signature = (start, *, rule=None, shape=None, size=None, edges=None, at=None))]
    fn new(
        start: Start<'_>,
        rule: Option<&str>,
        shape: Option<(u32, u32)>,
        size: Option<&str>,
        edges: Option<&str>,
        at: Option<(i64, i64)>,
    ) -> Result<Self> {
        let rule = rule.map(Rule::parse_with_grid).transpose()?;
        let mut setup = match start {
            Start::Pattern(pattern) => cellforge::Setup::pattern(pattern.get().0.clone()),
            Start::Soup(density, seed) => {
                let usual = cellforge::Setup::default_density(rule.map_or(Rule::LIFE, |it| it.0));
                cellforge::Setup::soup(density.unwrap_or(usual), seed)
            }
        };
        // What is set later wins: a size beats the rule's grid, and that beats an array's shape.
        if let Some((height, width)) = shape {
            setup = setup.size(Size::new(width, height)?);
        }
        if let Some((rule, own_size, own_edges)) = rule {
            setup = setup.rule(rule);
            if let Some(size) = own_size {
                setup = setup.size(size);
            }
            if let Some(edges) = own_edges {
                setup = setup.edges(edges);
            }
        }
        if let Some(size) = size {
            setup = setup.size(size.parse()?);
        }
        if let Some(edges) = edges {
            setup = setup.edges(edges.parse()?);
        }
        if let Some((x, y)) = at {
            setup = setup.at(x, y);
        }
        Ok(Self(setup))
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
        adapter: Option<&str>,
        memory: Option<u64>,
    ) -> Result<Self> {
        let (setup, engine) = (&setup.0, engine.parse()?);
        let simulation = threads::run(py, || {
            Ok(match (adapter, memory) {
                (Some(name), _) if matches!(engine, Engine::Auto | Engine::Gpu) => {
                    cellforge::Simulation::on_adapter(setup, name)?
                }
                (_, Some(bytes)) => cellforge::Simulation::with_memory(setup, engine, bytes)?,
                (_, None) => cellforge::Simulation::new(setup, engine)?,
            })
        })?;
        simulation.warnings().iter().cloned().for_each(warn);
        Ok(Self { world: Mutex::new(Threaded::new(simulation)), filming_threads: Mutex::default() })
    }

    /// Lets go of the world between slices, so that a signal's handler or another thread can use it.
    fn step(&self, py: Python<'_>, generations: u128) -> Result<()> {
        let mut left = generations;
        while left > 0 {
            left = self.with(py, |simulation| {
                let (end, began) =
                    (simulation.wide_generation().saturating_add(left), Instant::now());
                simulation.step_while(left, |_| began.elapsed() < BETWEEN_SIGNALS)?;
                Ok(end - simulation.wide_generation())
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

    /// The population in digits, as it can have more than 128 bits, and the bounding box.
    fn count(&self, py: Python<'_>) -> Result<(String, Option<Rectangle>)> {
        let census = self.with(py, |simulation| Ok(simulation.wide_census()?))?;
        Ok((census.population.to_string(), census.bounding_box.map(rectangle)))
    }

    fn generation(&self, py: Python<'_>) -> Result<u128> {
        self.with(py, |simulation| Ok(simulation.wide_generation()))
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
