//! What the window has asked to see, and what it was last sent.

use super::{
    Frame, explain::explain, neighbours::count_in_view, stats::LiveStats, view::fitting_area,
};
use crate::{
    engine::Layout,
    error::Result,
    export::distant::DistantView,
    grid::{Generation, Point, Region, Size},
    platform::Instant,
    universe::Universe,
    window::{
        locale::Text,
        render::{Camera, Layers},
    },
};

#[derive(Default)]
pub(super) struct Display {
    pub(super) stats: LiveStats,
    /// Whether the view should show the whole world again.
    pub(super) needs_fit: bool,
    /// What to show then instead, if the world has come with a view.
    pub(super) first_view: Option<Region>,
    /// The size of the grid that the view was fitted to. The open plane has none.
    fitted_size: Option<Size>,
    camera: Option<Camera>,
    wants_picture: bool,
    shown: Option<Subject>,
    /// Whether the world is playing, so that the glow of each picture fades through the next.
    pub(super) is_playing: bool,
    distant: DistantView,
    /// When the last picture was made, and of which generation.
    last_picture: Option<(Instant, Generation)>,
    shows_neighbours: bool,
    pub(super) pointer: Option<Point>,
    explained: Option<Explained>,
}

/// All that a picture depends on. Another is due when this changes.
#[derive(Clone, Copy, PartialEq)]
struct Subject {
    camera: Camera,
    revision: u64,
    /// Whether a picture from afar holds the glow of earlier ones, which a pause puts out.
    has_afterglow: bool,
    /// Whether a picture from afar cannot look ahead, as kernels are being compiled.
    lacks_activity: bool,
}

struct Explained {
    cell: Point,
    revision: u64,
    text: Text,
}

impl Display {
    pub(super) fn watch(&mut self, camera: Camera) {
        self.camera = Some(camera);
        self.wants_picture = true;
    }

    pub(super) fn show_neighbours(&mut self, shown: bool) {
        if std::mem::replace(&mut self.shows_neighbours, shown) != shown {
            self.shown = None;
        }
    }

    /// The part of the grid that is in view.
    pub(super) fn visible(&self, universe: &Universe) -> Option<Region> {
        self.camera?.visible().intersection(universe.edges().extent(universe.area()))
    }

    /// The view, if the user has zoomed or panned.
    pub(super) fn chosen_view(&self) -> Option<Region> {
        self.camera?.chosen_view()
    }

    /// The cells in view, unless they are too small to show an age.
    pub(super) fn aged_cells(&self) -> Option<Region> {
        self.camera.filter(|camera| !camera.shows_density()).map(|camera| camera.visible())
    }

    /// The universe is another one, whose revisions mean nothing yet.
    pub(super) fn forget_universe(&mut self) {
        (self.shown, self.explained) = (None, None);
        self.stats.expire();
    }

    /// Whether the grid has changed its size, by a command or in a replay, since the last call.
    pub(super) fn take_resize(&mut self, universe: &Universe) -> bool {
        let size = universe.edges().named_grid(universe.layout().size).map(|(size, _)| size);
        std::mem::replace(&mut self.fitted_size, size) != size
    }

    /// The part of the plane that shows everything.
    pub(super) async fn whole_view(&mut self, universe: &mut Universe) -> Result<Region> {
        let is_bounded = universe.edges().is_bounded();
        let cells = if is_bounded { None } else { universe.count().await?.bounding_box };
        Ok(fitting_area(universe.layout(), universe.area(), cells))
    }

    fn subject(&self, universe: &Universe) -> Option<Subject> {
        let camera = self.camera?;
        let is_distant = camera.distant_share() > 0.0;
        Some(Subject {
            camera,
            revision: universe.revision(),
            has_afterglow: is_distant && self.is_playing,
            lacks_activity: is_distant && universe.must_wait(),
        })
    }

    pub(super) fn picture_is_due(&self, universe: &Universe) -> bool {
        self.wants_picture && self.shown != self.subject(universe)
    }

    /// Makes the picture that is due. Work on it `began` with its ages.
    pub(super) async fn picture(
        &mut self,
        universe: &mut Universe,
        began: Instant,
    ) -> Result<Option<Frame>> {
        let Some(camera) = self.camera else { return Ok(None) };
        // A picture that fails is still wanted, but is not tried again until something changes.
        self.shown = self.subject(universe);
        let since_last = (self.last_picture.replace((began, universe.generation())))
            .filter(|&(_, generation)| self.is_playing && generation <= universe.generation())
            .map(|(then, _)| began.saturating_duration_since(then));
        let layers = Layers::new(universe, camera, &mut self.distant, since_last).await?;
        let neighbour_counts = match self.shows_neighbours {
            true => count_in_view(universe, &camera).await?,
            false => Vec::new(),
        };
        self.wants_picture = false;
        Ok(Some(Frame {
            layers,
            neighbour_counts,
            layout: universe.layout(),
            area: universe.area(),
            cost: began.elapsed(),
        }))
    }

    /// Where the cell under the pointer lies on the grid, unless it is beyond a wall.
    pub(super) fn pointed_cell(&self, universe: &Universe) -> Option<Point> {
        universe.layout().on_grid(universe.area(), self.pointer?)
    }

    /// What will become of a cell.
    pub(super) async fn fate(&mut self, universe: &Universe, cell: Point) -> Result<Text> {
        let revision = universe.revision();
        if let Some(known) = &self.explained
            && (known.cell, known.revision) == (cell, revision)
        {
            return Ok(known.text.clone());
        }
        let range = universe.rule().range().into();
        let block = universe.read(Region::of_cell(cell).with_margin(range, range)).await?;
        // On an endless grid, the words are about the cells that are drawn: those unlike the background.
        let (Layout { mut rule, edges, .. }, generation) =
            (universe.layout(), universe.generation());
        if !edges.is_bounded() {
            rule = rule.phases()[(generation % 2) as usize];
        }
        let text = explain(rule, &block, edges.points_up(universe.area(), cell));
        self.explained = Some(Explained { cell, revision, text: text.clone() });
        Ok(text)
    }
}
