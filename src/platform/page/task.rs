//! Work that goes on in the background.

use std::sync::{Arc, Weak};

use futures_channel::oneshot;

use super::turns::next_turn;
use crate::error::{Error, Result};

/// Work that shares the page's thread, and so must [give way](super::turns::give_way) often.
pub(crate) struct Task<T> {
    /// The work holds the other end until it has sent its result.
    is_running: Weak<()>,
    result: oneshot::Receiver<Result<T>>,
}

impl<T: 'static> Task<T> {
    pub(crate) fn spawn(_: &str, work: impl AsyncFnOnce() -> Result<T> + 'static) -> Result<Self> {
        let ((sender, result), running) = (oneshot::channel(), Arc::new(()));
        let is_running = Arc::downgrade(&running);
        wasm_bindgen_futures::spawn_local(async move {
            next_turn().await;
            // Sending fails only if nobody wants the result any more.
            let _ = sender.send(work().await);
            drop(running);
        });
        Ok(Self { is_running, result })
    }

    /// Whether [`Task::finish`] would return at once.
    pub(crate) fn is_finished(&self) -> bool {
        self.is_running.strong_count() == 0
    }

    pub(crate) async fn finish(self) -> Result<T> {
        let failed = |_| Error::System("work in the background failed".into());
        self.result.await.map_err(failed)?
    }

    /// Lets the work run to its end with nobody waiting for it.
    pub(crate) fn detach(self) {}
}
