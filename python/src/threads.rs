//! Running the library without the GIL, in a way that survives `fork` and obeys Ctrl+C.

use std::{
    process,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    time::Duration,
};

use pyo3::{exceptions::PyRuntimeError, prelude::*};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::messages::Result;

/// How long work goes on before Python gets a chance to handle signals.
pub(crate) const BETWEEN_SIGNALS: Duration = Duration::from_millis(50);
/// As much as a main thread has. Graphics drivers compile shaders on the caller's stack.
const STACK_BYTES: usize = 8 << 20;

/// A value that has threads. A forked process inherits the value without them, so it must not
/// wait for them to end, and never drops it.
pub(crate) struct Threaded<T> {
    /// `None` only while it is dropped.
    value: Option<T>,
    process: u32,
}

impl<T> Threaded<T> {
    pub(crate) fn new(value: T) -> Self {
        Self { value: Some(value), process: process::id() }
    }

    pub(crate) fn is_inherited(&self) -> bool {
        self.process != process::id()
    }

    pub(crate) fn get(&mut self) -> Result<&mut T> {
        Ok(self.value.as_mut().ok_or_else(|| PyRuntimeError::new_err("it has been dropped"))?)
    }
}

impl<T> Drop for Threaded<T> {
    fn drop(&mut self) {
        if self.is_inherited() {
            std::mem::forget(self.value.take());
        }
    }
}

/// Lends `work` a pool, and releases the GIL meanwhile. rayon's global pool could not be replaced
/// after a `fork`, and in a shared pool one Python thread's long job would hold up another's short one.
fn with_pool<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&ThreadPool) -> Result<T> + Send,
) -> Result<T> {
    /// Pools are kept for good: a thread that has used a graphics driver can crash the process by
    /// ending while it exits. This is locked only under the GIL, and so never during a `fork`.
    static IDLE: Mutex<Vec<Threaded<ThreadPool>>> = Mutex::new(Vec::new());
    let idle = || IDLE.lock().unwrap_or_else(PoisonError::into_inner);

    let kept = idle().pop().filter(|pool| !pool.is_inherited());
    let mut lent = kept.map_or_else(new_pool, Ok)?;
    let pool = lent.get()?;
    let outcome = py.detach(|| work(pool));
    idle().push(lent);
    outcome
}

fn new_pool() -> Result<Threaded<ThreadPool>> {
    match ThreadPoolBuilder::new().stack_size(STACK_BYTES).build() {
        Ok(pool) => Ok(Threaded::new(pool)),
        Err(why) => Err(PyRuntimeError::new_err(format!("cannot start threads: {why}")).into()),
    }
}

/// Does work that soon ends by itself.
pub(crate) fn run<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    with_pool(py, |pool| pool.install(work))
}

/// Does work that ends soon after its flag is set, which happens if a signal's handler raises.
pub(crate) fn run_until_signal<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&AtomicBool) -> Result<T> + Send,
) -> Result<T> {
    run_watched(py, work, |_| Ok(()))
}

/// Does work that ends soon after its flag is set, and calls `watch` on this thread many times a
/// second. The flag is set if that or a signal's handler raises.
pub(crate) fn run_watched<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&AtomicBool) -> Result<T> + Send,
    watch: impl Fn(Python<'_>) -> PyResult<()> + Sync,
) -> Result<T> {
    let stop = &AtomicBool::new(false);
    with_pool(py, |pool| {
        let (sender, outcome) = mpsc::channel();
        pool.in_place_scope(|scope| {
            // Sending fails only after a signal, when nobody wants the outcome.
            scope.spawn(move |_| drop(sender.send(work(stop))));
            loop {
                match outcome.recv_timeout(BETWEEN_SIGNALS) {
                    Ok(outcome) => return outcome,
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(PyRuntimeError::new_err("the work failed").into());
                    }
                }
                if let Err(raised) =
                    Python::attach(|py| py.check_signals().and_then(|()| watch(py)))
                {
                    stop.store(true, Ordering::Relaxed);
                    return Err(raised.into());
                }
            }
        })
    })
}
