//! The window: the event loop, the surface and the panels. What they do is [`crate::window::editor`]'s.

mod actions;
mod atlas;
mod backdrop;
mod browser;
mod canvas;
mod caption;
mod diagram;
mod dialogs;
mod file_chooser;
mod fingers;
mod frames;
mod full_screen;
mod graph;
mod host;
mod input;
mod marks;
mod messages;
mod modal;
mod numbers;
mod preferences;
mod running;
mod screen;
mod sidebar;
mod status;
#[cfg(test)]
mod tests;
mod theme;
mod thumbnail;
mod toolbar;
mod truth_table;
mod verdict;
mod workbench;

use std::{
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
};

use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy},
    window::WindowId,
};

use super::{editor::Opening, locale::Language};
use crate::{
    error::{Error, Result},
    platform::turns::MainThreadTask,
    universe::EngineOptions,
};
use running::{POLL, Running};

#[cfg(not(target_family = "wasm"))]
pub(crate) use host::App;

/// What the window starts with.
pub(crate) struct Options {
    pub(crate) opening: Opening,
    /// Saving goes here without asking.
    pub(crate) output: Option<PathBuf>,
    pub(crate) engine: EngineOptions,
    /// With none, it is the one that was chosen last, or else the system's.
    pub(crate) language: Option<Language>,
}

fn waker(proxy: EventLoopProxy<()>) -> impl Fn() + Send + 'static {
    // Once the loop has ended there is nobody to wake.
    move || proxy.send_event(()).unwrap_or_default()
}

struct Shell<'a> {
    options: Option<Options>,
    starting: Option<MainThreadTask<Result<Running>>>,
    running: Option<Running>,
    proxy: EventLoopProxy<()>,
    stop: &'a AtomicBool,
    outcome: Result<()>,
}

impl<'a> Shell<'a> {
    fn new(options: Options, proxy: EventLoopProxy<()>, stop: &'a AtomicBool) -> Self {
        Self { options: Some(options), starting: None, running: None, proxy, stop, outcome: Ok(()) }
    }

    /// Takes in the window once it has its device.
    fn finish_starting(&mut self, event_loop: &ActiveEventLoop) {
        let Some(starting) = &mut self.starting else { return };
        match starting.take() {
            None => return event_loop.set_control_flow(ControlFlow::wait_duration(POLL)),
            Some(Ok(running)) => self.running = Some(running),
            Some(Err(error)) => self.fail(event_loop, error),
        }
        self.starting = None;
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        host::give_up(&error);
        self.outcome = Err(error);
        event_loop.exit();
    }

    fn close(&mut self) {
        match self.running.take().map(Running::close) {
            Some(Ok(Some(path))) => {
                log::warn!(
                    "the unsaved drawing is in {}; the next start offers it",
                    path.display()
                );
            }
            Some(Err(error)) => self.outcome = Err(error),
            Some(Ok(None)) | None => {}
        }
    }
}

impl ApplicationHandler for Shell<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(options) = self.options.take() else { return };
        let (display, wake) = (event_loop.owned_display_handle(), waker(self.proxy.clone()));
        let start = |window| MainThreadTask::start(Running::start(display, window, options, wake));
        match host::create_window(event_loop) {
            Ok(window) => self.starting = Some(start(window)),
            Err(error) => self.fail(event_loop, error),
        }
        self.finish_starting(event_loop);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(running) = self.running.as_mut().filter(|running| running.is_in(id)) else {
            return;
        };
        if event == WindowEvent::Destroyed {
            event_loop.exit();
        } else {
            running.take_event(&event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.finish_starting(event_loop);
        let Some(running) = &mut self.running else { return };
        match running.tick(event_loop) {
            Ok(_) if running.has_closed() || self.stop.load(Ordering::SeqCst) => event_loop.exit(),
            Ok(control_flow) => event_loop.set_control_flow(control_flow),
            Err(error) => self.fail(event_loop, error),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface and the clipboard must go while the display is still there.
        self.close();
    }
}
