//! How the window, the editor and its jobs take turns on the page's one thread.

use std::{
    cell::Cell,
    sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError},
    time::Duration,
};

use futures_channel::oneshot;

use crate::platform::Instant;

mod js {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen(raw_module = "./turns.js")]
    extern "C" {
        #[wasm_bindgen(js_name = nextTurn)]
        pub(super) async fn next_turn();
        pub(super) async fn sleep(milliseconds: f64);
        pub(super) fn wake();
    }
}

/// About half a frame.
const TURN: Duration = Duration::from_millis(8);

thread_local! {
    static TURN_BEGAN: Cell<Instant> = Cell::new(Instant::now());
    static IS_BLOCKED: Cell<bool> = const { Cell::new(false) };
}

/// Lets the browser handle input and draw, and other work have its turn.
pub(super) async fn next_turn() {
    js::next_turn().await;
    TURN_BEGAN.set(Instant::now());
}

/// Long work calls this between its pieces.
pub(crate) async fn give_way() {
    if !IS_BLOCKED.get() && TURN_BEGAN.get().elapsed() > TURN {
        next_turn().await;
    }
}

/// Does the work in one turn. It does not give way, since its next turn could then never come.
pub(crate) fn block_on<T>(work: impl Future<Output = T>) -> T {
    let was_blocked = IS_BLOCKED.replace(true);
    let result = pollster::block_on(work);
    IS_BLOCKED.set(was_blocked);
    result
}

/// Sends to a queue that is waited on with [`receive_within`]. Nobody need be there any more.
pub(crate) fn send<T>(queue: &Sender<T>, item: T) {
    let _ = queue.send(item);
    js::wake();
}

pub(crate) async fn receive_within<T>(
    queue: &Receiver<T>,
    patience: Duration,
) -> Result<T, RecvTimeoutError> {
    next_turn().await;
    let mut received = queue.try_recv();
    if matches!(received, Err(TryRecvError::Empty)) && !patience.is_zero() {
        js::sleep(patience.as_secs_f64() * 1e3).await;
        received = queue.try_recv();
    }
    received.map_err(|why| match why {
        TryRecvError::Empty => RecvTimeoutError::Timeout,
        TryRecvError::Disconnected => RecvTimeoutError::Disconnected,
    })
}

/// Work that the window's own thread must do. The page goes on meanwhile.
pub(crate) struct MainThreadTask<T>(oneshot::Receiver<T>);

impl<T: 'static> MainThreadTask<T> {
    pub(crate) fn start(work: impl Future<Output = T> + 'static) -> Self {
        let (sender, result) = oneshot::channel();
        // Sending fails only if nobody wants the result any more.
        wasm_bindgen_futures::spawn_local(async { drop(sender.send(work.await)) });
        Self(result)
    }

    /// The result, once there is one.
    pub(crate) fn take(&mut self) -> Option<T> {
        self.0.try_recv().ok().flatten()
    }
}
