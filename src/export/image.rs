//! The size of a picture, its rows of pixels, and PNG.

use std::{
    fmt::Display,
    io::{self, Write},
    num::NonZeroU32,
    path::Path,
};

use super::{
    PictureFormat, Style,
    aged_frame::{AgedFrame, BACKGROUND, Colours},
    shapes::{Page, Shapes},
};
use crate::{
    error::{Error, Result},
    grid::{Grids, Point, Region, Size},
    platform::atomic::write_atomically,
};

/// With no scale given, a picture is enlarged up to this many pixels a side.
const HANDY_SIDE: u32 = 1024;
pub(super) const MAX_HANDY_SCALE: u32 = 16;
/// Around smaller cells, lines would take most of the picture.
const LEAST_SCALE_FOR_LINES: u32 = 4;
/// With no scale given, a pattern with more cells than this in its bounding box is scaled down.
const MOST_CELLS_UNASKED: i128 = 1 << 28;

impl PictureFormat {
    /// Its name, and the most pixels along a side and in all. A PNG is written a row at a time,
    /// and a GIF's frame is held whole.
    const fn limits(self) -> (&'static str, u64, u64) {
        match self {
            Self::Png => ("PNG", 1 << 20, 1 << 30),
            Self::Gif => ("GIF", u16::MAX as u64, 1 << 26),
            #[cfg(not(target_family = "wasm"))]
            Self::Video(_) => ("video", 8192, 1 << 26),
        }
    }

    /// `how` says what would lead to so many pixels.
    fn check_limits(self, [width, height]: [f64; 2], how: impl Display) -> Result<()> {
        let (name, max_side, max_pixels) = self.limits();
        if width.max(height) > max_side as f64 || width * height > max_pixels as f64 {
            return Err(Error::Pattern(format!(
                "{how} the {name} would be {width}x{height} pixels, and the limits are \
                 {max_side} a side and {max_pixels} in all"
            )));
        }
        Ok(())
    }

    /// Refuses a picture that is held whole in memory, if it is too large for that or for the format.
    pub(super) fn check_room_for(self, [width, height]: [u32; 2]) -> Result<()> {
        /// The counts of cells behind a pixel, and its colour.
        const BITS_A_PIXEL: usize = 128;
        self.check_limits([width.into(), height.into()], "at that size")?;
        Grids { size: Size::clamped(width, height), planes: BITS_A_PIXEL, count: 1 }.check_room()
    }
}

/// Which cells a picture shows, and how large.
#[derive(Clone, Copy)]
pub(super) struct PixelLayout {
    /// The cells that are shown.
    cells: Region,
    /// Those with their margin.
    view: Region,
    scale: u32,
    has_lines: bool,
    pixels: (u32, u32),
    /// What the cells look like, unless they are plain squares.
    shapes: Option<Shapes>,
}

impl PixelLayout {
    /// An empty plane has no cells to show, and is drawn as one empty cell.
    pub(super) fn new(format: PictureFormat, cells: Option<Region>, style: Style) -> Result<Self> {
        let cells = cells.unwrap_or(Region::of_cell(Point::default()));
        let view = cells.with_margin(style.margin.into(), style.margin.into());
        let fitting = style.fit.and_then(|most| scale_within(cells, most, style));
        let [width, height] = style.page_of(cells);
        let handy = ((f64::from(HANDY_SIDE) / width.max(height)) as u32).clamp(1, MAX_HANDY_SCALE);
        let scale = style.scale.map_or(fitting.unwrap_or(handy), u32::from);
        let has_lines = style.grid_lines && scale >= LEAST_SCALE_FOR_LINES;
        let pixels =
            [width, height].map(|side| (side * f64::from(scale)).ceil() + f64::from(has_lines));
        format.check_limits(pixels, format_args!("at scale {scale}"))?;
        let (pixels, shapes) = (pixels.map(|side| side as u32).into(), Shapes::of(style, scale));
        Ok(Self { cells, view, scale, has_lines, pixels, shapes })
    }

    pub(super) fn cells(self) -> Region {
        self.cells
    }

    pub(super) fn view(self) -> Region {
        self.view
    }

    pub(super) fn scale(self) -> u32 {
        self.scale
    }

    /// Lines take each cell's top and left pixels, and one more row and column closes the grid.
    pub(super) fn has_lines(self) -> bool {
        self.has_lines
    }

    pub(super) fn pixels(self) -> (u32, u32) {
        self.pixels
    }

    pub(super) fn shapes(self) -> Option<Shapes> {
        self.shapes
    }

    /// What [`Shapes::draw`] needs, where grid lines have the colour number `line`.
    pub(super) fn page(self, line: u8) -> Page {
        Page {
            cells: self.cells,
            view: self.view,
            scale: self.scale,
            pixels: self.pixels,
            line: self.has_lines.then_some(line),
        }
    }

    /// Writes a colour number for each pixel.
    pub(super) fn draw(self, aged: &AgedFrame, line: u8, out: &mut dyn Write) -> io::Result<()> {
        if let Some(shapes) = self.shapes {
            return shapes.draw(
                self.page(line),
                &|at, colours| aged.paint_row(at, colours),
                &mut |row| out.write_all(row),
            );
        }
        let (Self { cells, view, scale, .. }, width) = (self, self.pixels().0 as usize);
        let mut colours = vec![BACKGROUND; view.width as usize];
        let mut pixels = vec![line; width];
        let line_row = vec![line; if self.has_lines { width } else { 0 }];
        let thickness = usize::from(self.has_lines);
        for y in view.y..view.bottom() {
            let shown = &mut colours[(cells.x - view.x) as usize..][..cells.width as usize];
            match (cells.y..cells.bottom()).contains(&y) {
                true => aged.paint_row((cells.x, y), shown),
                false => shown.fill(BACKGROUND),
            }
            if scale == 1 {
                out.write_all(&colours)?;
                continue;
            }
            for (square, &colour) in pixels.chunks_mut(scale as usize).zip(&colours) {
                square[thickness..].fill(colour);
            }
            out.write_all(&line_row)?;
            (thickness..scale as usize).try_for_each(|_| out.write_all(&pixels))?;
        }
        out.write_all(&line_row)
    }
}

/// The largest scale at which `cells` and their margin take at most `most` pixels, if there is one.
pub(super) fn scale_within(cells: Region, most: Size, style: Style) -> Option<u32> {
    let [width, height] = style.page_of(cells);
    let largest = |line: u32| {
        let along = |pixels: u32, side: f64| (f64::from(pixels - line) / side) as u32;
        along(most.width(), width).min(along(most.height(), height))
    };
    // Grid lines take one more pixel, but only at the scales that have them.
    let scale = largest(style.grid_lines.into()).max(largest(0).min(LEAST_SCALE_FOR_LINES - 1));
    (scale > 0).then_some(scale)
}

impl Style {
    /// A warning, if the picture at `path` must go without the grid lines that were asked for. One
    /// that is scaled down has no layout.
    pub(super) fn lacks_lines(self, path: &Path, layout: Option<PixelLayout>) -> Option<String> {
        let is_missed = self.grid_lines && !self.lines_are_optional;
        (is_missed && !layout.is_some_and(PixelLayout::has_lines)).then(|| {
            let (name, least) = (path.display(), LEAST_SCALE_FOR_LINES);
            format!("{name} has no grid lines, as they need a scale of at least {least}")
        })
    }
}

/// Whether a PNG is to give each of these cells a pixel.
pub(super) fn shows_each_cell(cells: Region, style: Style) -> bool {
    if let Some(most) = style.fit {
        return scale_within(cells, most, style).is_some() && cells.size().is_ok();
    }
    if style.scale.is_none() && cells.width.saturating_mul(cells.height) > MOST_CELLS_UNASKED {
        return false;
    }
    let smallest = Style { scale: Some(NonZeroU32::MIN), rule: style.rule, ..Style::default() };
    cells.size().is_ok() && PixelLayout::new(PictureFormat::Png, Some(cells), smallest).is_ok()
}

/// Returns a warning if there is one.
pub(super) fn save_png(path: &Path, aged: &AgedFrame, style: Style) -> Result<Option<String>> {
    let layout = PixelLayout::new(PictureFormat::Png, aged.view(), style)?;
    write_atomically(path, |out| encode_frame(out, aged, layout, style))?;
    Ok(style.lacks_lines(path, Some(layout)))
}

pub(super) fn encode_frame(
    out: impl Write,
    aged: &AgedFrame,
    layout: PixelLayout,
    style: Style,
) -> io::Result<()> {
    let Colours { table, line } = Colours::new(style, aged.rule());
    let mut encoder = png_encoder(out, layout.pixels().into());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(table);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer()?;
    layout.draw(aged, line, &mut rows)?;
    rows.finish()?;
    Ok(writer.finish()?)
}

pub(super) fn png_encoder<W: Write>(out: W, [width, height]: [u32; 2]) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    // A pixel says little about the next, so filters would only cost time.
    encoder.set_filter(png::Filter::NoFilter);
    encoder
}
