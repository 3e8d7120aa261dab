//! Worlds that are made from a recipe, and so can be made again: under another preset, at another
//! size, or smaller for a machine that cannot keep up. A world that has been drawn on never is.

use std::time::Duration;

use super::{Editor, Opening, Origin, history::opening::Recipe, speed::Speed};
use crate::{
    engine::Layout,
    error::Result,
    grid::{Edges, Point, Region, Size},
    pattern::gallery::{Showpiece, Start, USUAL_SEED},
    platform::Instant,
    rule::Rule,
    universe::Setup,
    window::{locale::text, rule_defaults::RuleDefaults},
};

/// A showpiece is judged once it has played for this long.
const TRIAL_TIME: Duration = Duration::from_millis(1200);
/// One that reaches this share of its speed runs smoothly.
const SMOOTH: f64 = 0.8;
/// A smaller showpiece would have little left to show.
const LOWEST_SHOWPIECE: u32 = 270;

/// The first moments of a showpiece that may shrink.
#[derive(Default)]
pub(super) struct Trial {
    /// When it began to play on the engine that will keep it.
    since: Option<Instant>,
}

impl Opening {
    /// A grid that is filled in this way, paused.
    pub(crate) fn of_start(start: Start, layout: Layout, seed: u64) -> Result<Self> {
        // Where the edges are endless, the size is only that of the start.
        let Layout { rule, edges, size } = layout;
        let setup = match start {
            Start::Soup(density) => Setup::soup(density, seed),
            _ => Setup::pattern(start.pattern(rule, size, seed)?),
        };
        let mut opening = Self::new(&setup.rule(rule).edges(edges).size(size))?;
        match start {
            Start::Soup(_) => {}
            Start::Clocks => opening.label = text!("title-clocks"),
            Start::Multipliers => opening.label = text!("title-multipliers"),
            Start::AllStates | Start::Single(_) | Start::Scattered { .. } => {
                opening.label = text!("title-seeds")
            }
        }
        Ok(Self { recipe: Some(Recipe::Start { start, seed }), ..opening })
    }

    /// With no `size` it has its own, or less if the machine turns out not to keep up.
    pub(super) fn of_showpiece(piece: &'static Showpiece, size: Option<Size>) -> Result<Self> {
        let pattern = piece.pattern(size.unwrap_or(piece.size), USUAL_SEED)?;
        Ok(Self::new(&Setup::pattern(pattern))?.shown_as(piece, size.is_none()))
    }

    /// Gives a showpiece's cells its view and its speed.
    pub(crate) fn shown_as(self, piece: &'static Showpiece, may_shrink: bool) -> Self {
        let view = piece.view.map(|size| Region::around(Point::default(), size));
        Self {
            origin: Origin::Showpiece(piece),
            recipe: Some(Recipe::Showpiece { piece, may_shrink }),
            playing: true,
            speed: Some(Speed::PerSecond(piece.speed)),
            view: view.filter(|&view| self.snapshot.cells.area().contains(view)),
            ..self
        }
    }
}

impl Editor {
    /// The recipe of the present world, unless the user has added anything to it.
    pub(super) fn untouched_recipe(&self) -> Option<Recipe> {
        let history = &self.world.history;
        history.opening().recipe.filter(|_| !history.has_strokes() && !history.has_own_drawing())
    }

    /// The layout that a new soup gets. An endless grid has no size of its own.
    pub(super) fn soup_layout(&self) -> Layout {
        let Layout { rule, edges, size } = self.world.universe.layout();
        Layout { rule, edges, size: edges.named_grid(size).map_or(Size::DEFAULT, |(size, _)| size) }
    }

    /// Begins the start that suits a preset. It brings its speed too, unless the user has set one.
    pub(super) async fn begin_suited_start(&mut self, rule: Rule) -> Result<()> {
        let (Some(recipe), defaults) = (self.untouched_recipe(), RuleDefaults::of(rule)) else {
            return Ok(());
        };
        let Some(start) = defaults.start else { return Ok(()) };
        let (seed, brought_speed) = match recipe {
            Recipe::Start { seed, .. } => {
                (seed, RuleDefaults::of(self.world.history.opening().snapshot.rule).speed)
            }
            Recipe::Showpiece { piece, .. } => (USUAL_SEED, piece.speed),
        };
        let speed = (self.playback.speed() == Speed::PerSecond(brought_speed))
            .then_some(Speed::PerSecond(defaults.speed));
        let opening = Opening::of_start(start, Layout { rule, ..self.soup_layout() }, seed)?;
        self.begin(Opening { speed, playing: self.playback.is_playing(), ..opening }).await
    }

    /// Makes the present world again, so that it fills a grid of this size.
    pub(super) async fn begin_again_at(&mut self, size: Size) -> Result<()> {
        let Some(recipe) = self.untouched_recipe() else { return Ok(()) };
        let Layout { rule, edges, .. } = self.world.universe.layout();
        let edges = if edges == Edges::Open { Edges::Wrap } else { edges };
        let layout = Layout { rule, edges, size: edges.size_from(size) };
        let is_first_rule = rule == self.world.history.opening().snapshot.rule;
        let usual_start = RuleDefaults::of(rule).start.unwrap_or(Start::Soup(0.25));
        let opening = match recipe {
            Recipe::Showpiece { piece, .. } if is_first_rule && edges == Edges::Wrap => {
                Opening::of_showpiece(piece, Some(size))?
            }
            Recipe::Showpiece { .. } => Opening::of_start(usual_start, layout, USUAL_SEED)?,
            Recipe::Start { start, seed } => {
                // Any rule can have a soup, but the other starts have states of their own rule.
                let suits = is_first_rule || matches!(start, Start::Soup(_));
                Opening::of_start(if suits { start } else { usual_start }, layout, seed)?
            }
        };
        self.begin(Opening { speed: None, playing: self.playback.is_playing(), ..opening }).await
    }

    /// Begins the trial of a world that has just been presented, if it is to have one.
    pub(super) fn begin_trial(&mut self) {
        let recipe = self.world.history.opening().recipe;
        let may_shrink = matches!(recipe, Some(Recipe::Showpiece { may_shrink: true, .. }));
        self.trial = may_shrink.then(Trial::default);
    }

    /// Ends a showpiece's trial when that is due, and makes it smaller if it has fallen behind.
    pub(super) async fn shrink_if_slow(&mut self) -> Result<()> {
        let Some(mut trial) = self.trial.take() else { return Ok(()) };
        let (history, speed) = (&self.world.history, self.playback.speed());
        let is_as_it_came = !history.has_edits() && history.opening().speed == Some(speed);
        let (true, Some(Recipe::Showpiece { piece, .. }), Speed::PerSecond(wanted)) =
            (is_as_it_came && self.playback.is_playing(), self.untouched_recipe(), speed)
        else {
            return Ok(());
        };
        if self.world.universe.is_preparing() {
            // The CPU stands in while a graphics card's kernels compile, and says nothing of the card.
            self.playback.forget_rate();
            trial.since = None;
        }
        let is_over = trial.since.get_or_insert_with(Instant::now).elapsed() > TRIAL_TIME;
        let Some(rate) = self.playback.rate().filter(|_| is_over) else {
            self.trial = Some(trial);
            return Ok(());
        };
        let size = self.world.universe.layout().size;
        let smaller = smooth_size(size, rate / f64::from(wanted));
        if smaller != size {
            let opening = Opening::of_showpiece(piece, Some(smaller))?;
            self.begin(Opening { speed: None, ..opening }).await?;
            self.inform(text!("showpiece-shrunk", size = smaller.to_string()));
        }
        Ok(())
    }
}

/// Halves the sides of a grid that reached only this `share` of its speed, until it would keep up.
fn smooth_size(size: Size, share: f64) -> Size {
    let half = Size::clamped(size.width() / 2, size.height() / 2);
    match share < SMOOTH && half.height() >= LOWEST_SHOWPIECE {
        true => smooth_size(half, share * 4.0),
        false => size,
    }
}
