//! A GIF whose frames go from cells to compressed pixels as runs of one colour.

use std::io::{self, Read, Write};

use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};

use super::{
    Style,
    aged_frame::{AgedFrame, BACKGROUND, Colours},
    gif_file::GifFile,
    image::PixelLayout,
    shapes::{PaintRow, Shapes},
};
use crate::{grid::Region, platform::atomic::PendingFile};

/// Cells of one colour, side by side.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Run {
    colour: u8,
    length: u8,
}

/// Visits the runs of each row of `area`, from the top.
fn for_each_row(aged: &AgedFrame, area: Region, mut visit: impl FnMut(&[Run])) {
    let mut colours = vec![BACKGROUND; area.width as usize];
    let mut runs = Vec::new();
    for y in area.y..area.bottom() {
        aged.paint_row((area.x, y), &mut colours);
        runs.clear();
        for alike in colours.chunk_by(|one, next| one == next) {
            for piece in alike.chunks(u8::MAX.into()) {
                runs.push(Run { colour: piece[0], length: piece.len() as u8 });
            }
        }
        visit(&runs);
    }
}

/// A frame that waits in memory, with no scale yet.
pub(super) struct HeldFrame {
    /// An empty plane has none.
    area: Option<Region>,
    deflated_runs: Vec<u8>,
}

impl HeldFrame {
    pub(super) fn new(aged: &AgedFrame, area: Option<Region>) -> io::Result<Self> {
        let mut runs = Vec::new();
        if let Some(area) = area {
            for_each_row(aged, area, |row| runs.extend_from_slice(row));
        }
        let mut deflater = DeflateEncoder::new(Vec::new(), Compression::fast());
        deflater.write_all(bytemuck::cast_slice(&runs))?;
        Ok(Self { area, deflated_runs: deflater.finish()? })
    }

    pub(super) fn bytes(&self) -> u64 {
        self.deflated_runs.len() as u64
    }
}

pub(super) struct GifOfRuns {
    file: GifFile,
    layout: PixelLayout,
    line_colour: u8,
}

impl GifOfRuns {
    pub(super) fn new(
        file: PendingFile,
        layout: PixelLayout,
        colours: &Colours,
        style: Style,
    ) -> io::Result<Self> {
        let file = GifFile::new(file, layout.pixels().into(), &colours.table, style)?;
        Ok(Self { file, layout, line_colour: colours.line })
    }

    pub(super) fn file(&mut self) -> &mut PendingFile {
        self.file.file()
    }

    pub(super) fn add(&mut self, aged: &AgedFrame) -> io::Result<()> {
        if let Some(shapes) = self.layout.shapes() {
            return self.add_shapes(shapes, &|at, colours| aged.paint_row(at, colours));
        }
        let (view, area) = (self.layout.view(), self.layout.cells());
        self.draw_empty_rows(area.y - view.y);
        for_each_row(aged, area, |runs| self.draw_row(area, runs));
        self.draw_empty_rows(view.bottom() - area.bottom());
        self.end_frame()
    }

    /// The GIF's view must hold the frame's area.
    pub(super) fn add_held(&mut self, frame: &HeldFrame) -> io::Result<()> {
        let view = self.layout.view();
        let Some(area) = frame.area else {
            if let Some(shapes) = self.layout.shapes() {
                return self.add_shapes(shapes, &|_, colours| colours.fill(BACKGROUND));
            }
            self.draw_empty_rows(view.height);
            return self.end_frame();
        };
        let mut bytes = Vec::new();
        DeflateDecoder::new(&frame.deflated_runs[..]).read_to_end(&mut bytes)?;
        let runs: &[Run] = bytemuck::cast_slice(&bytes);
        if let Some(shapes) = self.layout.shapes() {
            let cells: Vec<_> = runs
                .iter()
                .flat_map(|run| std::iter::repeat_n(run.colour, run.length.into()))
                .collect();
            return self.add_shapes(shapes, &|(x, y), colours| {
                colours.fill(BACKGROUND);
                if let Some(row) = usize::try_from(y - area.y)
                    .ok()
                    .and_then(|row| cells.chunks(area.width as usize).nth(row))
                {
                    colours[(area.x - x) as usize..][..row.len()].copy_from_slice(row);
                }
            });
        }

        self.draw_empty_rows(area.y - view.y);
        let (mut row_start, mut cells) = (0, 0);
        for (index, run) in runs.iter().enumerate() {
            cells += i128::from(run.length);
            if cells == area.width {
                self.draw_row(area, &runs[row_start..=index]);
                (row_start, cells) = (index + 1, 0);
            }
        }
        self.draw_empty_rows(view.bottom() - area.bottom());
        self.end_frame()
    }

    /// Adds a frame of cells that are no plain squares, and so are drawn pixel by pixel.
    fn add_shapes(&mut self, shapes: Shapes, paint_row: &PaintRow<'_>) -> io::Result<()> {
        shapes.draw(self.layout.page(self.line_colour), paint_row, &mut |row| {
            row.chunk_by(|one, next| one == next)
                .for_each(|run| self.file.lzw.add_run(run[0], run.len()));
            Ok(())
        })?;
        self.file.end_frame(None, None)
    }

    /// Draws a row of cells that spans `area`, and the background on either side of it.
    fn draw_row(&mut self, area: Region, runs: &[Run]) {
        let (view, scale) = (self.layout.view(), self.layout.scale() as usize);
        let thickness = usize::from(self.layout.has_lines());
        self.draw_line();
        for _ in thickness..scale {
            self.draw_cells(BACKGROUND, (area.x - view.x) as usize);
            for run in runs {
                self.draw_cells(run.colour, run.length.into());
            }
            self.draw_cells(BACKGROUND, (view.right() - area.right()) as usize);
            self.file.lzw.add_run(self.line_colour, thickness);
        }
    }

    /// Draws one row of pixels through so many cells.
    #[inline]
    fn draw_cells(&mut self, colour: u8, cells: usize) {
        let scale = self.layout.scale() as usize;
        if !self.layout.has_lines() {
            return self.file.lzw.add_run(colour, cells * scale);
        }
        for _ in 0..cells {
            self.file.lzw.add_run(self.line_colour, 1);
            self.file.lzw.add_run(colour, scale - 1);
        }
    }

    /// Draws a grid line across the picture, if it has such lines.
    fn draw_line(&mut self) {
        if self.layout.has_lines() {
            self.file.lzw.add_run(self.line_colour, self.layout.pixels().0 as usize);
        }
    }

    fn draw_empty_rows(&mut self, rows: i128) {
        if self.layout.has_lines() {
            let no_cells = Region { width: 0, ..self.layout.view() };
            return (0..rows).for_each(|_| self.draw_row(no_cells, &[]));
        }
        let (width, _) = self.layout.pixels();
        let pixels = rows as usize * self.layout.scale() as usize * width as usize;
        self.file.lzw.add_run(BACKGROUND, pixels);
    }

    fn end_frame(&mut self) -> io::Result<()> {
        self.draw_line();
        self.file.end_frame(None, None)
    }

    pub(super) fn finish(self) -> io::Result<PendingFile> {
        self.file.finish()
    }
}
