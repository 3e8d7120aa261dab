//! What a press, a drag and a release of the pointer do.

pub(crate) mod electron;
pub(crate) mod selection;
pub(crate) mod stamp;

use super::{
    Paint, Settings,
    edits::{
        brush::{Mirrors, Spray},
        change::Change,
        line::Line,
    },
    world::LiveWorld,
};
use crate::{
    error::Result,
    grid::{Point, Region},
    window::rule_defaults::RuleDefaults,
};
use electron::{cycle_state, place_electron};
use selection::Selection;
use stamp::Stamp;

/// [`Paint::Automatic`] sprays with a brush that is wider than this many cells.
const WIDEST_SOLID_BRUSH: u32 = 5;

#[derive(Default)]
pub(crate) struct Tools {
    pub(crate) selection: Selection,
    pub(crate) stamp: Option<Stamp>,
    drag: Option<Drag>,
}

#[derive(Clone, Copy)]
enum Drag {
    /// The part of the stroke that was drawn last.
    Stroke {
        last: Line,
        /// A circuit waits while it is drawn on, or its electrons would run off unfinished wire.
        holds_world: bool,
    },
    /// A straight line, which is drawn when it is let go.
    Line(Line),
    /// A press in Wireworld, which is a click unless the pointer leaves the cell.
    Undecided(Line),
    Electron {
        cell: Point,
        toward: Point,
    },
    Selecting {
        anchor: Point,
    },
    /// The selection was at `start` when it was taken hold of, and is to go to `target`.
    Moving {
        grip: Point,
        start: Region,
        target: Region,
    },
}

impl Tools {
    pub(crate) fn end_drag(&mut self) {
        self.drag = None;
    }

    pub(crate) fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Whether a playing world must wait for the hand.
    pub(crate) fn holds_world(&self) -> bool {
        self.drag.is_some_and(|drag| !matches!(drag, Drag::Selecting { .. })) && !self.is_painting()
    }

    /// Whether a stroke is being drawn that the world runs on under.
    pub(crate) fn is_painting(&self) -> bool {
        matches!(self.drag, Some(Drag::Stroke { holds_world: false, .. }))
    }

    /// The line that letting go would draw, or the way that an electron would face.
    pub(crate) fn planned_line(&self) -> Option<Line> {
        match self.drag? {
            Drag::Line(line) => Some(line),
            Drag::Electron { cell, toward } => Some(Line { to: toward, ..Line::dot(cell, 1) }),
            _ => None,
        }
    }

    /// Where the selection is shown. A large one's outline moves ahead of its cells.
    pub(crate) fn outline(&self) -> Option<Region> {
        match self.drag {
            Some(Drag::Moving { target, .. }) => Some(target),
            _ => self.selection.region,
        }
    }

    /// The cell of a circuit that letting go would count as clicked.
    pub(crate) fn clicked_cell(&self) -> Option<Point> {
        if let Some(Drag::Undecided(dot)) = self.drag { Some(dot.from) } else { None }
    }

    pub(crate) fn deselect(&mut self) {
        (self.drag, self.selection) = (None, Selection::default());
    }

    /// Takes hold of the selection if `cell` is in it, and otherwise presses `tool`.
    pub(crate) async fn grab(
        &mut self,
        world: &mut LiveWorld,
        cell: Point,
        tool: Tool,
        settings: Settings,
    ) -> Result<()> {
        let (layout, area) = (world.universe.layout(), world.universe.area());
        match self.selection.region {
            Some(start) if self.stamp.is_none() && layout.covers(area, start, cell) => {
                self.drag = Some(Drag::Moving { grip: cell, start, target: start });
                Ok(())
            }
            _ => self.press(world, cell, tool, settings).await,
        }
    }

    pub(crate) async fn press(
        &mut self,
        world: &mut LiveWorld,
        cell: Point,
        tool: Tool,
        settings: Settings,
    ) -> Result<()> {
        self.drag = None;
        let has_wires = world.universe.rule().has_wires();
        let dot = dab(world, cell, settings);
        match (tool, &self.stamp) {
            (Tool::Select, _) => {
                (self.stamp, self.selection) = (None, Selection::default());
                self.drag = Some(Drag::Selecting { anchor: cell });
            }
            (Tool::Erase, Some(_)) => self.stamp = None,
            (_, Some(stamp)) => stamp.place(world, cell, settings.paste).await?,
            (Tool::Electron, None) if has_wires => {
                self.drag = Some(Drag::Electron { cell, toward: cell });
            }
            (Tool::Draw, None) if has_wires && chosen_pen(world, settings).is_none() => {
                self.drag = Some(Drag::Undecided(dot));
            }
            (Tool::Line, None) => self.drag = Some(Drag::Line(dot)),
            (Tool::Draw | Tool::Electron, None) => self.begin_stroke(world, dot).await?,
            (Tool::Erase, None) => {
                self.begin_stroke(world, Line { state: 0, spray: None, ..dot }).await?
            }
        }
        Ok(())
    }

    async fn begin_stroke(&mut self, world: &mut LiveWorld, dot: Line) -> Result<()> {
        world.edit(Change::Line(dot)).await?;
        let holds_world = world.universe.rule().has_wires();
        self.drag = Some(Drag::Stroke { last: dot, holds_world });
        Ok(())
    }

    pub(crate) async fn drag(&mut self, world: &mut LiveWorld, to: Point) -> Result<()> {
        if let Some(Drag::Undecided(dot)) = self.drag
            && dot.from != to
        {
            self.begin_stroke(world, dot).await?;
        }
        match &mut self.drag {
            Some(Drag::Stroke { last, .. }) if last.to != to => {
                *last = Line { from: last.to, to, ..*last };
                // A hand that moves a little gives a running world fresh soup, and not the same again.
                if let Some(spray) = &mut last.spray {
                    spray.seed = world.history.version();
                }
                for piece in last.pieces()? {
                    world.continue_edit(Change::Line(piece)).await?;
                }
            }
            Some(Drag::Line(line)) => line.to = to,
            Some(Drag::Electron { toward, .. }) => *toward = to,
            Some(Drag::Selecting { anchor })
                if *anchor != to || self.selection.region.is_some() =>
            {
                self.selection = Selection::between(&world.universe, *anchor, to);
            }
            Some(Drag::Moving { grip, start, target }) => {
                let (dx, dy) = (to.x - grip.x, to.y - grip.y);
                let keeps_shapes = world.universe.rule().describe().lattice.allows_move(dx, dy);
                let wanted = start.moved(dx + i128::from(!keeps_shapes), dy);
                *target = Selection::nearest_place(&world.universe, wanted);
                if self.selection.is_quick_to_move() {
                    self.selection.move_to(world, *target).await?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub(crate) async fn release(&mut self, world: &mut LiveWorld) -> Result<()> {
        match self.drag.take() {
            Some(Drag::Undecided(dot)) => cycle_state(world, dot.from).await,
            Some(Drag::Line(line)) => world.edit_at_once(line.pieces()?.map(Change::Line)).await,
            Some(Drag::Electron { cell, toward }) => place_electron(world, cell, toward).await,
            Some(Drag::Moving { target, .. }) => self.selection.move_to(world, target).await,
            Some(Drag::Stroke { .. } | Drag::Selecting { .. }) | None => Ok(()),
        }
    }
}

/// The state that the user has chosen to draw, if the present rule has it.
fn chosen_pen(world: &LiveWorld, settings: Settings) -> Option<u8> {
    settings.pen.filter(|&state| u16::from(state) < world.universe.rule().states())
}

/// What the brush leaves where it is first set down.
fn dab(world: &LiveWorld, cell: Point, settings: Settings) -> Line {
    let (universe, pen) = (&world.universe, chosen_pen(world, settings));
    let (defaults, brush) = (RuleDefaults::of(universe.rule()), settings.brush);
    let has_wires = universe.rule().has_wires();
    let sprays_unasked = brush > WIDEST_SOLID_BRUSH && pen.is_none() && !has_wires;
    let percent = match settings.paint {
        Paint::Automatic if sprays_unasked => Some(defaults.spray_percent),
        Paint::Automatic | Paint::Solid => None,
        Paint::Spray => settings.spray_percent.or(Some(defaults.spray_percent)),
    };
    let usual_state = if percent.is_some() && !has_wires {
        defaults.lively_state
    } else {
        universe.rule().usual_state()
    };
    Line {
        brush,
        spray: percent.map(|percent| Spray { percent, seed: world.history.version() }),
        mirrors: Mirrors::new(settings.symmetry, universe.edges(), universe.area()),
        ..Line::dot(cell, pen.unwrap_or(usual_state))
    }
}

/// What a drag does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    #[default]
    Draw,
    Line,
    Erase,
    Select,
    /// Puts an electron on a wire, facing the way of the drag.
    Electron,
}
