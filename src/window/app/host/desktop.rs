//! The window as one of a desktop's. Most of what a page needs help with, egui does itself here.

use std::sync::{Arc, LazyLock, atomic::AtomicBool};

use egui::{FallbackRequest, FontProvider, os::OperatingSystem};
use egui_system_font_provider::SystemFontProvider;
use winit::{
    dpi::{LogicalSize, PhysicalSize},
    event_loop::{ActiveEventLoop, EventLoop, OwnedDisplayHandle},
    window::{Icon, Window},
};

use crate::{
    error::{Error, Result},
    gpu::Gpu,
    window::{
        app::{Options, Shell, waker},
        editor::EditorHandle,
    },
};

/// A window that is yet to open.
pub(crate) struct App(EventLoop<()>);

impl App {
    pub(crate) fn new() -> Result<Self> {
        // winit panics if it cannot load the keyboard library.
        let event_loop = std::panic::catch_unwind(build_event_loop)
            .map_err(|_| {
                no_window("install libxkbcommon-x11 (libxkbcommon-x11-0 on Debian and Ubuntu)")
            })?
            .map_err(|_| no_window("no display was found. It needs a desktop, or Xvfb"))?;
        Ok(Self(event_loop))
    }

    /// A function that makes the window look at its `stop` flag, from any thread.
    pub(crate) fn waker(&self) -> impl Fn() + Send + 'static {
        waker(self.0.create_proxy())
    }

    /// Opens the window, and returns when it is closed or `stop` is set. An unsaved drawing is
    /// then in the recovery file.
    pub(crate) fn run(self, options: Options, stop: &AtomicBool) -> Result<()> {
        let mut shell = Shell::new(options, self.0.create_proxy(), stop);
        let ended = self.0.run_app(&mut shell);
        shell.close();
        ended.map_err(no_window)?;
        shell.outcome
    }
}

fn build_event_loop() -> Result<EventLoop<()>, winit::error::EventLoopError> {
    let mut builder = EventLoop::builder();
    // The default menu's Cmd+Q would end the program without asking about a drawing.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    builder.build()
}

pub(in crate::window::app) fn no_window(why: impl std::fmt::Display) -> Error {
    Error::Gpu(format!("cannot open a window: {why}. `cellforge run` steps a world without one"))
}

/// The program prints the error as it ends.
pub(in crate::window::app) fn give_up(_: &Error) {}

pub(in crate::window::app) fn create_window(event_loop: &ActiveEventLoop) -> Result<Arc<Window>> {
    let mut size = LogicalSize::new(1280.0_f64, 800.0);
    if let Some(monitor) = event_loop.primary_monitor().filter(|monitor| monitor.size().width > 0) {
        let room = monitor.size().to_logical::<f64>(monitor.scale_factor());
        size = LogicalSize::new(size.width.min(room.width), size.height.min(room.height));
    }
    let attributes = Window::default_attributes()
        .with_title("cellforge")
        .with_window_icon(icon())
        .with_inner_size(size)
        .with_min_inner_size(LogicalSize::new(320, 240));
    // By this name, both X11 and Wayland find the desktop entry and its icon.
    #[cfg(target_os = "linux")]
    let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
        attributes,
        "cellforge",
        "cellforge",
    );
    event_loop.create_window(attributes).map(Arc::new).map_err(no_window)
}

fn icon() -> Option<Icon> {
    const FILE: &[u8] = include_bytes!("../../../../dist/icons/icon-192.png");
    let mut reader = png::Decoder::new(std::io::Cursor::new(FILE)).read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut pixels).ok()?;
    Icon::from_rgba(pixels, frame.width, frame.height).ok()
}

pub(in crate::window::app) fn window_for_new_device(
    _: &ActiveEventLoop,
    old: &Arc<Window>,
) -> Result<Arc<Window>> {
    Ok(old.clone())
}

pub(in crate::window::app) async fn instance(display: OwnedDisplayHandle) -> wgpu::Instance {
    let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display));
    wgpu::Instance::new(descriptor)
}

pub(in crate::window::app) fn size_in_pixels(window: &Window) -> PhysicalSize<u32> {
    window.inner_size()
}

pub(in crate::window::app) fn clipboard_text(input: &mut egui_winit::State) -> Option<String> {
    Some(input.clipboard_text().unwrap_or_default())
}

/// A desktop has no address, so it offers no Share.
pub(in crate::window::app) fn publish(link: &str) -> String {
    format!("#{link}")
}

pub(in crate::window::app) fn has_lost_context(_: &Gpu) -> bool {
    false
}

pub(in crate::window::app) fn operating_system() -> OperatingSystem {
    OperatingSystem::from_target_os()
}

pub(in crate::window::app) fn is_embedded() -> bool {
    false
}

pub(in crate::window::app) fn embed_snippet(address: &str) -> String {
    address.into()
}

pub(in crate::window::app) fn expect_copy() {}

pub(in crate::window::app) fn take_messages(_: &mut EditorHandle, _: &mut egui::RawInput) -> bool {
    false
}

pub(in crate::window::app) fn take_output(
    _: &egui::Context,
    _: &egui::PlatformOutput,
    _: &str,
    _: impl FnOnce() -> Option<String>,
) {
}

pub(in crate::window::app) fn greet(_: &mut EditorHandle, _: &Gpu) {}

/// The system's fonts are not looked at until the window's own lack a letter.
pub(in crate::window::app) fn add_system_fonts(context: &egui::Context) {
    let fonts = LazyLock::new(SystemFontProvider::new);
    context.add_font_provider(Arc::new(move |wanted: &FallbackRequest<'_>| fonts.font_for(wanted)));
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_icon_can_be_read() {
        assert!(super::icon().is_some());
    }
}
