//! How the window, the editor and its jobs take turns. Here each has a thread, and simply waits.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError, Sender},
    time::Duration,
};

pub(crate) use pollster::block_on;

/// Long work calls this between its pieces.
pub(crate) async fn give_way() {}

/// Sends to a queue that is waited on with [`receive_within`]. Nobody need be there any more.
pub(crate) fn send<T>(queue: &Sender<T>, item: T) {
    let _ = queue.send(item);
}

pub(crate) async fn receive_within<T>(
    queue: &Receiver<T>,
    patience: Duration,
) -> Result<T, RecvTimeoutError> {
    queue.recv_timeout(patience)
}

/// Work that the window's own thread must do. Here it is done at once.
pub(crate) struct MainThreadTask<T>(Option<T>);

impl<T> MainThreadTask<T> {
    pub(crate) fn start(work: impl Future<Output = T>) -> Self {
        Self(Some(block_on(work)))
    }

    /// The result, once there is one.
    pub(crate) fn take(&mut self) -> Option<T> {
        self.0.take()
    }
}
