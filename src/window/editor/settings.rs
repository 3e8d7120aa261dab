//! What the panels set, and commands use.

use std::num::NonZeroU64;

use super::{Paint, Symmetry, edits::change::PasteMode};
use crate::export::{USUAL_VIDEO_SIZE, palette::Palette};

/// What the panels set, and commands use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    /// The diameter of the brush, in cells.
    pub(crate) brush: u32,
    pub(crate) paint: Paint,
    /// The density of [`Paint::Spray`]. With none it is the one that suits the rule.
    pub(crate) spray_percent: Option<u8>,
    pub(crate) symmetry: Symmetry,
    /// The state that is drawn. With none it is a live cell, or Wireworld's click cycle.
    pub(crate) pen: Option<u8>,
    pub(crate) paste: PasteMode,
    /// Whether pictures come with each cell's number of neighbours.
    pub(crate) shows_neighbours: bool,
    pub(crate) shows_truth_table: bool,
    /// The colours of the screen and of exported pictures.
    pub(crate) palette: Palette,
    pub(crate) export: ExportOptions,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            brush: 1,
            paint: Paint::default(),
            spray_percent: None,
            symmetry: Symmetry::default(),
            pen: None,
            paste: PasteMode::Add,
            shows_neighbours: false,
            shows_truth_table: false,
            palette: Palette::default(),
            export: ExportOptions::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ExportOptions {
    pub(crate) area: ExportArea,
    /// Pixels along a cell's side. 0 picks a handy size.
    pub(crate) scale: u32,
    /// Whether `most_pixels` decides the size, in place of the scale.
    pub(crate) fits: bool,
    pub(crate) most_pixels: [u32; 2],
    /// Empty cells on each side.
    pub(crate) margin: u32,
    pub(crate) grid_lines: bool,
    /// Whether the light palette stands in for that of the screen.
    pub(crate) is_for_print: bool,
    /// The length of an animation.
    pub(crate) generations: u64,
    pub(crate) every: NonZeroU64,
    /// How long a GIF shows each frame.
    pub(crate) frame_milliseconds: u64,
    /// The frame rate of a video.
    pub(crate) frames_a_second: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExportArea {
    Everything,
    View,
    Selection,
}

impl ExportArea {
    /// Everything stands in for a selection that there is not.
    pub(crate) fn given_selection(self, has_selection: bool) -> Self {
        if self == Self::Selection && !has_selection { Self::Everything } else { self }
    }
}

impl Default for ExportOptions {
    fn default() -> Self {
        Self {
            area: ExportArea::Selection,
            scale: 0,
            fits: false,
            most_pixels: [USUAL_VIDEO_SIZE.width(), USUAL_VIDEO_SIZE.height()],
            margin: 2,
            grid_lines: true,
            is_for_print: false,
            generations: 120,
            every: NonZeroU64::MIN,
            frame_milliseconds: 100,
            frames_a_second: 30,
        }
    }
}
