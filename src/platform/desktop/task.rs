//! Work that goes on in the background.

use std::thread::JoinHandle;

use futures_channel::oneshot;

use super::pooled_like_this_thread;
use crate::error::{Error, Result};

/// Work on a thread of its own.
///
/// Dropping a task waits for it, because a process can crash if it exits while a thread is inside
/// a graphics driver.
pub(crate) struct Task<T> {
    thread: Option<JoinHandle<()>>,
    result: oneshot::Receiver<Result<T>>,
}

impl<T: Send + 'static> Task<T> {
    pub(crate) fn spawn(
        name: &str,
        work: impl AsyncFnOnce() -> Result<T> + Send + 'static,
    ) -> Result<Self> {
        let (sender, result) = oneshot::channel();
        let run = move || {
            // Sending fails only if nobody wants the result any more.
            let _ = sender.send(pollster::block_on(work()));
        };
        match std::thread::Builder::new().name(name.into()).spawn(pooled_like_this_thread(run)) {
            Ok(thread) => Ok(Self { thread: Some(thread), result }),
            Err(why) => Err(Error::System(format!("cannot start a thread: {why}"))),
        }
    }

    /// Whether [`Task::finish`] would return at once.
    pub(crate) fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    pub(crate) async fn finish(mut self) -> Result<T> {
        match (&mut self.result).await {
            Ok(result) => result,
            Err(oneshot::Canceled) => Err(Error::System("work in the background failed".into())),
        }
    }

    /// Lets the work run to its end with nobody waiting for it.
    pub(crate) fn detach(mut self) {
        self.thread = None;
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        if let Some(thread) = self.thread.take() {
            // A panic has been printed already, and the result is not wanted.
            let _ = thread.join();
        }
    }
}
