//! The frames of a film, which all have one size in pixels, whatever the world grows to.

use std::num::NonZeroU32;

use super::{
    PictureFormat, Style,
    aged_frame::{AgedFrame, BACKGROUND, Colours, shows_age},
    capture::part_of,
    distant::{DistantColours, DistantPicture, DistantView, fitted_size},
    image::{MAX_HANDY_SCALE, PixelLayout, scale_within},
    palette::MAX_AGE,
};
use crate::{
    error::{Error, Result},
    grid::{Generation, Lattice, Point, Region, Size},
    platform::turns::block_on,
    universe::Simulation,
};

/// The most pixels of a video for which no size is given.
pub(crate) const USUAL_VIDEO_SIZE: Size = Size::clamped(1920, 1080);
/// When the cells leave the view, the next one has this share of their extent to spare on each side.
const SPARE_ROOM: i128 = 8;

pub(super) struct Camera {
    size: [u32; 2],
    format: PictureFormat,
    style: Style,
    /// The cells in view.
    view: Region,
    /// Every place that the cells have reached, if the view has to follow them.
    reached: Option<Region>,
    /// `None` while a pixel stands for several cells.
    close_up: Option<CloseUp>,
    cell_colours: Colours,
    distant: DistantView,
    distant_colours: DistantColours,
}

/// A view in which each cell has a square of pixels.
struct CloseUp {
    layout: PixelLayout,
    aged: Option<AgedFrame>,
}

pub(super) enum Frame<'a> {
    /// A colour number for each pixel, and red, green and blue for each number.
    Cells(Vec<u8>, &'a [u8]),
    Distant(&'a DistantPicture, &'a DistantColours),
}

impl Camera {
    /// It shows the style's region or a bounded grid, and otherwise follows the cells.
    pub(super) fn new(
        format: PictureFormat,
        style: Style,
        simulation: &Simulation,
    ) -> Result<Self> {
        let fixed = style.region.or_else(|| simulation.size().map(|_| simulation.area()));
        let (size, layout) = frame_for(format, fixed, style)?;
        let rule = simulation.rule();
        let view = fixed.unwrap_or(Region::of_cell(Point::default()));
        let mut camera = Self {
            size,
            format,
            style,
            view,
            reached: None,
            close_up: layout.map(|layout| CloseUp { layout, aged: None }),
            cell_colours: Colours::new(style, rule),
            distant: DistantView::default(),
            distant_colours: DistantColours::new(style.palette, rule),
        };
        if fixed.is_none() {
            let cells = simulation.wide_census()?.bounding_box.unwrap_or(view);
            camera.aim_at(cells, simulation)?;
        }
        Ok(camera)
    }

    pub(super) fn size(&self) -> [u32; 2] {
        self.size
    }

    pub(super) fn layout(&self) -> Option<PixelLayout> {
        self.close_up.as_ref().map(|close_up| close_up.layout)
    }

    /// How many generations before a frame must each be watched, for the ages of its cells.
    pub(super) fn lead_in(&self, simulation: &Simulation) -> Generation {
        let has_ages = self.close_up.is_some() && shows_age(self.style.palette, simulation.rule());
        if has_ages { MAX_AGE.into() } else { 0 }
    }

    /// Takes note of the present generation.
    pub(super) fn watch(&mut self, simulation: &Simulation) -> Result<()> {
        let Some(CloseUp { aged, .. }) = &mut self.close_up else { return Ok(()) };
        let world = part_of(simulation, self.view)?;
        *aged = Some(match aged.take() {
            Some(before) if before.generation() == world.generation => before,
            Some(before) => before.followed_by(world),
            None => AgedFrame::first(world),
        });
        Ok(())
    }

    /// The picture of the present generation.
    pub(super) fn frame(&mut self, simulation: &Simulation) -> Result<Frame<'_>> {
        if let Some(reached) = self.reached
            && let Some(cells) = simulation.wide_census()?.bounding_box
        {
            self.reached = Some(reached.union(cells));
            if !self.view.contains(cells) {
                self.aim_at(reached.union(cells), simulation)?;
            }
        }
        self.watch(simulation)?;
        let Some(CloseUp { layout, aged: Some(aged), .. }) = &self.close_up else {
            let universe = &mut simulation.universe.borrow_mut();
            let picture = block_on(self.distant.fit(universe, self.view, self.size))?;
            return Ok(Frame::Distant(picture, &self.distant_colours));
        };
        let mut pixels = Vec::new();
        let failed = |why| Error::Pattern(format!("cannot make a frame: {why}"));
        layout.draw(aged, self.cell_colours.line, &mut pixels).map_err(failed)?;
        Ok(Frame::Cells(centred(pixels, layout.pixels(), self.size), &self.cell_colours.table))
    }

    /// Takes in `cells` with room to spare, so that the view seldom has to change.
    fn aim_at(&mut self, cells: Region, simulation: &Simulation) -> Result<()> {
        let room = cells.width.max(cells.height) / SPARE_ROOM + 2 + i128::from(self.style.margin);
        let on_the_grid = |view| simulation.edges().where_endless(simulation.area(), view);
        (self.reached, self.view) = (Some(cells), on_the_grid(cells.with_margin(room, room)));

        let [width, height] = self.size;
        let largest = self.style.scale.map_or(MAX_HANDY_SCALE, u32::from);
        let style = Style { margin: 0, ..self.style };
        let fitting = scale_within(self.view, Size::clamped(width, height), style);
        let Some(scale) = fitting.map(|scale| scale.min(largest)) else {
            self.close_up = None;
            return Ok(());
        };
        // The view takes all the cells that the frame has room for, beside a closing grid line.
        let page = style.page_of(self.view);
        let spare = |pixels: u32, side: f64| {
            (f64::from((pixels - u32::from(style.grid_lines)) / scale) - side).max(0.0) as i128 / 2
        };
        let (across, down) = match style.rule.describe().lattice {
            Lattice::Squares => (spare(width, page[0]), spare(height, page[1])),
            Lattice::Hexagons | Lattice::Triangles => (0, 0),
        };
        self.view = on_the_grid(self.view.with_margin(across, down));

        let aged = self.close_up.take().and_then(|old| old.aged);
        let style = Style { scale: NonZeroU32::new(scale), ..style };
        let layout = PixelLayout::new(self.format, Some(self.view), style)?;
        self.close_up = Some(CloseUp { layout, aged });
        Ok(())
    }
}

/// The size of a film of these cells, or of one that follows its cells, and their layout if each
/// has a square of its own.
pub(super) fn frame_for(
    format: PictureFormat,
    cells: Option<Region>,
    style: Style,
) -> Result<([u32; 2], Option<PixelLayout>)> {
    // Players need a video's sides to be even.
    let unit = if format.is_video() { 2 } else { 1 };
    let limit = style.fit.unwrap_or(USUAL_VIDEO_SIZE);
    let most = [limit.width(), limit.height()].map(|side| side - side % unit);
    if most.contains(&0) {
        return Err(Error::World(format!("a video needs at least 2x2 pixels, not {limit}")));
    }
    let Some(cells) = cells else { return format.check_room_for(most).map(|()| (most, None)) };

    let largest = if style.fit.is_some() { u32::MAX } else { MAX_HANDY_SCALE };
    let fitting = scale_within(cells, Size::clamped(most[0], most[1]), style);
    let scale = style.scale.or(fitting.and_then(|scale| NonZeroU32::new(scale.min(largest))));
    let (size, layout) = match scale {
        Some(_) => {
            let layout = PixelLayout::new(format, Some(cells), Style { scale, ..style })?;
            (layout.pixels().into(), Some(layout))
        }
        None => (fitted_size(cells, most), None),
    };
    let size = size.map(|side: u32| side.next_multiple_of(unit));
    format.check_room_for(size)?;
    Ok((size, layout))
}

/// Puts a picture in the middle of a frame that is at least as large.
fn centred(pixels: Vec<u8>, (width, height): (u32, u32), frame: [u32; 2]) -> Vec<u8> {
    if [width, height] == frame {
        return pixels;
    }
    let [frame_width, frame_height] = frame.map(|side| side as usize);
    let (left, top) = ((frame_width - width as usize) / 2, (frame_height - height as usize) / 2);
    let mut framed = vec![BACKGROUND; frame_width * frame_height];
    for (row, place) in pixels.chunks(width as usize).zip(framed.chunks_mut(frame_width).skip(top))
    {
        place[left..][..row.len()].copy_from_slice(row);
    }
    framed
}

impl Frame<'_> {
    /// A colour number for each pixel, and red, green and blue for each number.
    pub(super) fn into_indexed(self) -> (Vec<u8>, Vec<u8>) {
        match self {
            Self::Cells(pixels, table) => (pixels, table.into()),
            Self::Distant(picture, colours) => (picture.indices(), colours.table()),
        }
    }
}
