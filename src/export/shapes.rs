//! The pixels of cells that are hexagons, triangles or icons.

use std::io;

use super::{
    Style,
    aged_frame::{BACKGROUND, state_of_colour},
};
use crate::{
    grid::{Lattice, Region},
    rule::{Icons, Rule},
};

#[derive(Clone, Copy)]
pub(super) struct Shapes {
    rule: Rule,
    icons: Option<&'static Icons>,
    is_origin_odd: bool,
}

/// Which cells a picture shows, and how large.
#[derive(Clone, Copy)]
pub(super) struct Page {
    pub(super) cells: Region,
    /// The cells with their margin.
    pub(super) view: Region,
    pub(super) scale: u32,
    pub(super) pixels: (u32, u32),
    /// The colour number of the grid lines, if there are any.
    pub(super) line: Option<u8>,
}

/// Sets the colour numbers of the cells from a place rightward.
pub(super) type PaintRow<'a> = dyn Fn((i128, i128), &mut [u8]) + 'a;

impl Shapes {
    /// There are none if the cells are plain squares at this scale.
    pub(super) fn of(Style { rule, is_origin_odd, .. }: Style, scale: u32) -> Option<Self> {
        let icons = rule.icons().filter(|_| scale >= Icons::SMALLEST_CELL);
        (icons.is_some() || rule.describe().lattice != Lattice::Squares).then_some(Self {
            rule,
            icons,
            is_origin_odd,
        })
    }

    /// Gives `take` the colour numbers of each row of pixels, from the top.
    pub(super) fn draw(
        self,
        page: Page,
        paint_row: &PaintRow<'_>,
        take: &mut dyn FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let (Page { cells, view, .. }, scale) = (page, f64::from(page.scale));
        let lattice = self.rule.describe().lattice;
        let [corner, _] = lattice.page_around([view.width as f64, view.height as f64]);
        let is_odd = ((view.x ^ view.y) & 1 == 1) != self.is_origin_odd;
        // A row of pixels meets at most two rows of cells: an even one and an odd one.
        let mut rows = [(); 2].map(|()| (None, vec![BACKGROUND; view.width as usize]));
        let mut pixels = vec![BACKGROUND; page.pixels.0 as usize];
        for down in 0..page.pixels.1 {
            for (right, pixel) in (0..).zip(&mut pixels) {
                let on_page =
                    |axis: usize, pixels: u32| corner[axis] + (f64::from(pixels) + 0.5) / scale;
                let position = lattice.to_position([on_page(0, right), on_page(1, down)]);
                let ([x, y], inside) = lattice.locate(position, is_odd);
                let is_in_view =
                    (0..view.width as i64).contains(&x) && (0..view.height as i64).contains(&y);
                let is_line = match lattice {
                    Lattice::Squares => right % page.scale == 0 || down % page.scale == 0,
                    _ => is_in_view && inside * scale < 0.5,
                };
                *pixel = match page.line {
                    Some(line) if is_line => line,
                    _ if !is_in_view
                        || !(cells.y..cells.bottom()).contains(&(view.y + i128::from(y))) =>
                    {
                        BACKGROUND
                    }
                    _ => {
                        let (held, colours) = &mut rows[y as usize % 2];
                        if held.replace(y) != Some(y) {
                            let shown =
                                &mut colours[(cells.x - view.x) as usize..][..cells.width as usize];
                            paint_row((cells.x, view.y + i128::from(y)), shown);
                        }
                        self.inked(colours[x as usize], position)
                    }
                };
            }
            take(&pixels)?;
        }
        Ok(())
    }

    /// A picture has few colours, so an icon is drawn as its outline, in the colour of its state.
    fn inked(self, colour: u8, position: [f64; 2]) -> u8 {
        let (Some(icons), state @ 1..) = (self.icons, state_of_colour(self.rule, colour)) else {
            return colour;
        };
        let texel = position.map(|at| (at.fract() * icons.side() as f64) as usize);
        let is_inked =
            icons.pixel(state, texel, [255; 3], [0; 3]).iter().any(|&channel| channel > 96);
        if is_inked { colour } else { BACKGROUND }
    }
}
