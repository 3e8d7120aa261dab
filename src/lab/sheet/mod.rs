//! Contact sheets: pictures of cells, side by side and labelled.

mod font;

use std::path::{Path, PathBuf};

use crate::{
    error::{Error, Result},
    export::palette::{MAX_AGE, Palette},
    grid::{Grid, Size, bits_at, low_bits},
    pattern::format::extension,
    platform::atomic::{PendingFile, write_atomically},
    rule::Rule,
};
use font::{ADVANCE, LINE_HEIGHT};

pub(super) const MOST_PICTURES: usize = 4096;
const GAP: usize = 8;
/// Pixel values up to this are the share of live cells. The two above it are not cells.
const FULL: u8 = 253;
const PAPER: u8 = 254;
const INK: u8 = 255;

/// The lines of text under a picture.
pub(super) type Label = Vec<String>;

pub(super) struct ContactSheet {
    path: PathBuf,
    /// One for each picture.
    labels: Vec<Label>,
    /// The room for one picture, and with its label and gaps, in pixels.
    frame: (usize, usize),
    slot: (usize, usize),
    columns: usize,
    pixels: Vec<u8>,
    drawn: usize,
}

/// Refuses now a path that could not be written at the end.
pub(crate) fn check_sheet_path(path: &Path) -> Result<()> {
    if extension(path) != "png" {
        return Err(Error::World(format!("{}: a sheet's name ends in .png", path.display())));
    }
    PendingFile::check(path)
}

impl ContactSheet {
    /// Each picture has a square of `side` pixels. If all have one `size`, it is cut to their shape.
    pub(super) fn new(path: &Path, labels: Vec<Label>, side: usize, size: Option<Size>) -> Self {
        let frame = size.map_or((side, side), |size| Zoom::fitting(size, side).pixels(size));
        let lines = labels.iter().map(Vec::len).max().unwrap_or(0);
        let widths = labels.iter().flatten().map(|line| line.len() * ADVANCE);
        let widest = widths.fold(frame.0, usize::max);
        let slot = (widest + GAP, frame.1 + lines * LINE_HEIGHT + GAP + GAP / 2);
        let pictures = labels.len().max(1);
        let columns = (pictures as f64).sqrt().ceil() as usize;
        let pixels =
            vec![PAPER; (columns * slot.0 + GAP) * (pictures.div_ceil(columns) * slot.1 + GAP)];
        Self { path: path.into(), labels, frame, slot, columns, pixels, drawn: 0 }
    }

    fn width(&self) -> usize {
        self.columns * self.slot.0 + GAP
    }

    /// Draws the picture that belongs to the next label.
    pub(super) fn add(&mut self, cells: &Grid) {
        let left = self.drawn % self.columns * self.slot.0 + GAP;
        let top = self.drawn / self.columns * self.slot.1 + GAP;
        let width = self.width();
        let mut put = |x, y, value| self.pixels[(top + y) * width + left + x] = value;

        let zoom = Zoom::fitting(cells.size(), self.frame.0.max(self.frame.1));
        let shown = zoom.pixels(cells.size());
        let margin = ((self.frame.0 - shown.0) / 2, (self.frame.1 - shown.1) / 2);
        for (x, y) in (0..self.frame.1).flat_map(|y| (0..self.frame.0).map(move |x| (x, y))) {
            let inside = x.checked_sub(margin.0).zip(y.checked_sub(margin.1));
            let inside = inside.filter(|&(x, y)| x < shown.0 && y < shown.1);
            put(x, y, inside.map_or(0, |pixel| zoom.shade(cells, pixel)));
        }
        for (number, line) in self.labels[self.drawn].iter().enumerate() {
            let below = self.frame.1 + GAP / 2 + number * LINE_HEIGHT;
            font::ink(line).for_each(|(x, y)| put(x, below + y, INK));
        }
        self.drawn += 1;
    }

    pub(super) fn save(self) -> Result<()> {
        let colour = |state, age| Palette::default().colour(Rule::LIFE, state, age);
        let (dead, alive) = (colour(0, MAX_AGE), colour(1, 0));
        // The root keeps thin ash visible beside solid areas.
        let shade = |value: u8| {
            let share = (f32::from(value) / f32::from(FULL)).sqrt();
            [0, 1, 2].map(|c| {
                (f32::from(dead[c]) * (1.0 - share) + f32::from(alive[c]) * share).round() as u8
            })
        };
        let palette: Vec<_> =
            (0..=FULL).map(shade).chain([[36, 40, 58], [230, 233, 242]]).collect();
        write_atomically(&self.path, |out| {
            let height = self.pixels.len() / self.width();
            let mut encoder = png::Encoder::new(out, self.width() as u32, height as u32);
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(palette.as_flattened());
            let mut writer = encoder.write_header()?;
            writer.write_image_data(&self.pixels)?;
            Ok(writer.finish()?)
        })
    }
}

/// So many pixels stand for so many cells. One of the two is 1.
#[derive(Clone, Copy)]
struct Zoom {
    pixels: usize,
    cells: usize,
}

impl Zoom {
    fn fitting(size: Size, side: usize) -> Self {
        let longest = size.width().max(size.height()) as usize;
        Self { pixels: (side / longest).max(1), cells: longest.div_ceil(side) }
    }

    fn pixels(self, size: Size) -> (usize, usize) {
        let along = |cells: u32| (cells as usize).div_ceil(self.cells) * self.pixels;
        (along(size.width()), along(size.height()))
    }

    /// The share of the cells under a pixel that are alive.
    fn shade(self, grid: &Grid, (x, y): (usize, usize)) -> u8 {
        let span = |pixel: usize, length: u32| {
            let first = (pixel / self.pixels * self.cells) as u32;
            first..length.min(first + self.cells as u32)
        };
        let (columns, rows) = (span(x, grid.size().width()), span(y, grid.size().height()));
        let mut alive = 0;
        for y in rows.clone() {
            for x in columns.clone().step_by(64) {
                let wanted = low_bits((columns.end - x).min(64));
                let planes = (0..grid.planes()).map(|plane| bits_at(grid.row(y, plane), x.into()));
                let occupied = planes.fold(0, |cells, plane| cells | plane);
                alive += (occupied & wanted).count_ones() as usize;
            }
        }
        (alive * usize::from(FULL)).div_ceil(columns.len() * rows.len()) as u8
    }
}
