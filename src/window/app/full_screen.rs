//! Keeps the window on the whole screen while only the canvas is shown.

use winit::window::{Fullscreen, Window};

use crate::window::editor::View;

#[derive(Clone, Copy, Default)]
pub(super) enum FullScreen {
    #[default]
    Off,
    /// The system takes a moment to agree, and may never.
    Asked,
    On,
}

impl FullScreen {
    pub(super) fn follow(&mut self, window: &Window, view: &mut View) {
        *self = match (*self, view.is_canvas_only) {
            (Self::Off, false) => Self::Off,
            (Self::Off, true) => {
                window.set_fullscreen(Some(Fullscreen::Borderless(None)));
                Self::Asked
            }
            (Self::Asked | Self::On, false) => {
                window.set_fullscreen(None);
                Self::Off
            }
            (_, true) if window.fullscreen().is_some() => Self::On,
            (Self::Asked, true) => Self::Asked,
            (Self::On, true) => {
                // A browser leaves the full screen on Escape, and keeps that key to itself.
                view.is_canvas_only = false;
                Self::Off
            }
        };
    }
}
