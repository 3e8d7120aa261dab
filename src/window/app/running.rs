//! A window that is open: its frames, and its recovery from a lost device.

use std::{path::PathBuf, sync::Arc, time::Duration};

use winit::{
    event::{Touch, TouchPhase, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, OwnedDisplayHandle},
    window::{Window, WindowId},
};

use super::{
    Options, frames::Frames, host, preferences::Preferences, screen::Screen, workbench::Workbench,
};
use crate::{
    engine::{Device, EngineRequest},
    error::{Error, Result},
    platform::{IS_PAGE, Instant, parts_folder, state_folder, turns::MainThreadTask},
    universe::EngineOptions,
    window::{
        editor::{Command, EditorHandle, EditorThread, Launch},
        locale::{Language, text},
    },
};

/// How often a device that is being opened is looked in on.
pub(super) const POLL: Duration = Duration::from_millis(10);
/// A driver that is restarting is asked for a device this many times, a second apart.
const RECOVERY_TRIES: u32 = 30;
const RECOVERY_INTERVAL: Duration = Duration::from_secs(1);
/// A device that has worked for this long has ended the run of failures.
const RECOVERED_AFTER: Duration = Duration::from_secs(10);

pub(super) struct Running {
    /// There is none while a lost device is being replaced.
    screen: Option<Screen>,
    next_screen: Option<MainThreadTask<Result<Screen>>>,
    window: Arc<Window>,
    adapter: Option<String>,
    editor: EditorHandle,
    editor_thread: EditorThread,
    frames: Frames,
    /// The number of the last picture that reached the screen.
    shown_picture: u64,
    /// Whether the next redraw is one that was asked for here, and not by the system.
    has_asked_to_redraw: bool,
    recovery_tries: u32,
    last_recovery: Option<Instant>,
}

impl Running {
    /// `wake` is called, on another thread, when the editor has something to say.
    pub(super) async fn start(
        display: OwnedDisplayHandle,
        window: Arc<Window>,
        options: Options,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Self> {
        let Options {
            opening,
            output,
            engine: EngineOptions { engine, adapter, memory },
            language,
        } = options;
        let screen =
            Screen::new(display, window.clone(), adapter.clone(), workbench(&window)).await?;
        let language = language.or(screen.workbench.preferences.language());
        language.unwrap_or_else(Language::of_system).make_current();
        let request = EngineRequest { engine, device: Device::Open(screen.gpu.clone()), memory };
        let launch = Launch { opening, request, output, state_folder: state_folder() };
        let (editor_thread, mut editor) = EditorThread::spawn(launch, wake).await?;
        host::greet(&mut editor, &screen.gpu);
        screen.workbench.preferences.restore_view(&mut editor);
        Ok(Self {
            screen: Some(screen),
            next_screen: None,
            window,
            adapter,
            editor,
            editor_thread,
            frames: Frames::new(Instant::now()),
            shown_picture: 0,
            has_asked_to_redraw: false,
            recovery_tries: 0,
            last_recovery: None,
        })
    }

    pub(super) fn is_in(&self, window: WindowId) -> bool {
        self.window.id() == window
    }

    pub(super) fn has_closed(&self) -> bool {
        self.editor.has_closed() || self.editor_thread.has_ended()
    }

    /// Closes the window. Returns the recovery file, if a drawing was left unsaved.
    pub(super) fn close(self) -> Result<Option<PathBuf>> {
        if IS_PAGE {
            // A page cannot wait. It has kept its recovery file up to date instead.
            return Ok(None);
        }
        // The drawing is made safe before anything that needs the display is touched.
        self.editor_thread.join(self.editor)
    }

    pub(super) fn take_event(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::RedrawRequested => return self.draw(),
            // Safari gives the clipboard only to a frame that was asked for within a click or a key.
            WindowEvent::MouseInput { .. }
            | WindowEvent::KeyboardInput { .. }
            | WindowEvent::Touch(Touch { phase: TouchPhase::Ended, .. })
                if IS_PAGE =>
            {
                self.has_asked_to_redraw = true;
                self.window.request_redraw();
            }
            WindowEvent::CloseRequested => self.editor.apply(Command::Quit),
            _ => {}
        }
        if self.screen.as_mut().is_some_and(|screen| screen.take_event(&self.window, event)) {
            self.frames.want_at(Instant::now());
        }
    }

    /// Does what is due, and says when to come back.
    pub(super) fn tick(&mut self, event_loop: &ActiveEventLoop) -> Result<ControlFlow> {
        let now = Instant::now();
        let has_news = self.editor.receive();
        if self.screen.as_mut().is_some_and(|screen| screen.take_messages(&mut self.editor))
            || has_news
        {
            self.frames.want_at(now);
        }
        if !self.screen.as_ref().is_some_and(Screen::is_usable) {
            self.replace_device(event_loop)?;
            return Ok(ControlFlow::wait_duration(POLL));
        }
        if self.editor.status.is_behind_under_pen
            && self.shown_picture != self.editor.frame_number()
        {
            self.frames.hurry();
        }
        if self.frames.begin_picture(now) {
            self.editor.ask_for_picture();
        }
        if self.frames.begin_frame(now) {
            self.has_asked_to_redraw = true;
            self.window.request_redraw();
        }
        Ok(self.frames.next().map_or(ControlFlow::Wait, ControlFlow::WaitUntil))
    }

    fn draw(&mut self) {
        let Some(screen) = &mut self.screen else { return };
        if !std::mem::take(&mut self.has_asked_to_redraw) {
            screen.expose();
        }
        let began = Instant::now();
        self.editor.receive();
        let delay = screen.draw(&self.window, &mut self.editor);
        if let Some(at) = Instant::now().checked_add(delay) {
            self.frames.want_at(at);
        }
        if screen.is_visible() && self.shown_picture != self.editor.frame_number() {
            self.shown_picture = self.editor.frame_number();
            // A software driver draws on the cores that do the stepping.
            let drawing = if screen.gpu.is_software() { began.elapsed() } else { Duration::ZERO };
            let sampling = self.editor.frame().map_or(Duration::ZERO, |frame| frame.cost);
            let status = &self.editor.status;
            self.frames.plan_picture(
                drawing + sampling,
                status.is_behind,
                status.is_behind_under_pen,
            );
        }
    }

    /// Takes the next step toward a new device. Fails only when that has been tried for long enough.
    fn replace_device(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        // DX12 opens no device while any part of the old one lives, in this thread or the editor's.
        self.editor.drop_frame();
        if self.screen.take().is_some() {
            log::warn!("the window has lost its graphics device, and opens another");
            self.editor.apply(Command::UseDevice(Device::Missing));
        }
        if self.next_screen.is_some() {
            self.take_next_screen();
            return Ok(());
        }
        let since_last = self.last_recovery.map_or(Duration::MAX, |last| last.elapsed());
        if !self.editor.is_up_to_date() || since_last < RECOVERY_INTERVAL {
            return Ok(());
        }
        self.last_recovery = Some(Instant::now());
        self.recovery_tries =
            if since_last < RECOVERED_AFTER { self.recovery_tries + 1 } else { 1 };
        if self.recovery_tries > RECOVERY_TRIES {
            return Err(Error::Gpu("the graphics device keeps failing".into()));
        }
        self.window = host::window_for_new_device(event_loop, &self.window)?;
        let (display, window) = (event_loop.owned_display_handle(), self.window.clone());
        let screen = Screen::new(display, window, self.adapter.clone(), workbench(&self.window));
        self.next_screen = Some(MainThreadTask::start(screen));
        self.take_next_screen();
        Ok(())
    }

    fn take_next_screen(&mut self) {
        let Some(outcome) = self.next_screen.as_mut().and_then(MainThreadTask::take) else {
            return;
        };
        self.next_screen = None;
        match outcome {
            Ok(screen) => {
                self.editor.inform(text!("device-replaced"));
                self.editor.apply(Command::UseDevice(Device::Open(screen.gpu.clone())));
                self.screen = Some(screen);
                self.frames.want_at(Instant::now());
            }
            Err(why) => log::info!("no new device yet: {why}"),
        }
    }
}

fn workbench(window: &Arc<Window>) -> Workbench {
    Workbench::new(
        Preferences::load(state_folder().as_deref()),
        parts_folder(),
        Some(window.clone()),
    )
}
