//! Requests to stop: Ctrl+C and, on Unix, SIGTERM and SIGHUP.
//!
//! A request ends the program at once, unless a command has called [`defer`] so that it can save
//! its work first.

use std::{
    sync::{
        Mutex, OnceLock, PoisonError,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    time::{Duration, Instant},
};

use crate::platform::{Stop, atomic::discard_pending_files};

/// Signals this close together are one request. `timeout`, for one, sends its signal twice.
const SAME_REQUEST: Duration = Duration::from_millis(300);

static DEFERRED: AtomicBool = AtomicBool::new(false);
static REQUESTED: AtomicBool = AtomicBool::new(false);
static FIRST_REQUEST: OnceLock<StopRequest> = OnceLock::new();
static CALLBACKS: Mutex<Vec<Box<dyn FnOnce() + Send>>> = Mutex::new(Vec::new());

/// The numbers are the same on every Unix.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code))]
enum Signal {
    HangUp = 1,
    Interrupt = 2,
    Terminate = 15,
}

impl Signal {
    fn exit_status(self) -> u8 {
        128 + self as u8
    }
}

struct StopRequest {
    signal: Signal,
    time: Instant,
}

/// From now on, the first request only raises the flag that is returned. A later one still ends
/// the program.
pub(crate) fn defer() -> &'static AtomicBool {
    DEFERRED.store(true, SeqCst);
    &REQUESTED
}

/// Calls `callback` once, on any thread, as soon as a stop is requested. It must not block.
pub(crate) fn on_request(callback: impl FnOnce() + Send + 'static) {
    let mut callbacks = CALLBACKS.lock().unwrap_or_else(PoisonError::into_inner);
    if REQUESTED.is_raised() {
        drop(callbacks);
        callback();
    } else {
        callbacks.push(Box::new(callback));
    }
}

/// The status to exit with, if a stop was requested.
pub(super) fn exit_status() -> Option<u8> {
    FIRST_REQUEST.get().map(|request| request.signal.exit_status())
}

/// Whether the request to stop came from a terminal that has closed.
pub(super) fn hung_up() -> bool {
    FIRST_REQUEST.get().is_some_and(|request| request.signal == Signal::HangUp)
}

fn receive(signal: Signal) {
    if !DEFERRED.load(SeqCst) {
        exit_now(signal);
    }
    let first = FIRST_REQUEST.get_or_init(|| StopRequest { signal, time: Instant::now() });
    // A hang-up is never a person losing patience: a closing terminal and its shell each send one.
    if signal != Signal::HangUp && first.time.elapsed() > SAME_REQUEST {
        exit_now(signal);
    }
    REQUESTED.store(true, SeqCst);
    let callbacks = std::mem::take(&mut *CALLBACKS.lock().unwrap_or_else(PoisonError::into_inner));
    for callback in callbacks {
        callback();
    }
}

fn exit_now(signal: Signal) -> ! {
    discard_pending_files();
    std::process::exit(signal.exit_status().into())
}

/// Must be called before any other thread starts, since threads inherit the signals that are
/// blocked here. One thread then takes those signals, so no code runs inside a signal handler.
#[cfg(unix)]
pub(super) fn listen() {
    use nix::sys::signal::{SIGHUP, SIGINT, SIGTERM, SigSet};

    let ignored = ignored_signals();
    let is_ignored = |number: i32| ignored & (1 << (number - 1)) != 0;
    let signals: SigSet = [SIGHUP, SIGINT, SIGTERM]
        .into_iter()
        .filter(|&signal| !is_ignored(signal as i32))
        .collect();
    if signals.thread_block().is_err() {
        return;
    }
    let listener = std::thread::Builder::new().name("signals".into()).stack_size(256 << 10);
    let started = listener.spawn(move || {
        while let Ok(signal) = signals.wait() {
            receive(match signal {
                SIGHUP => Signal::HangUp,
                SIGTERM => Signal::Terminate,
                _ => Signal::Interrupt,
            });
        }
    });
    if started.is_err() {
        // With nobody to take them, the signals must end the program in the usual way.
        let _ = signals.thread_unblock();
    }
}

/// The signals that were ignored at the start, as under `nohup`, with signal 1 in bit 0.
///
/// Only Linux has this file, and only Linux delivers an ignored signal once it is blocked.
#[cfg(unix)]
fn ignored_signals() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap_or_default();
    u64::from_str_radix(mask.trim(), 16).unwrap_or(0)
}

#[cfg(not(unix))]
pub(super) fn listen() {
    // Without a handler Ctrl+C still ends the program, so failing to set one is no error.
    #[cfg(windows)]
    let _ = ctrlc::set_handler(|| receive(Signal::Interrupt));
}
