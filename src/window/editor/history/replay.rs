//! A piece of history that can be played anywhere, without the editor's own universe.

use std::sync::{Arc, atomic::AtomicBool};

use crate::{
    engine::EngineRequest,
    error::Result,
    grid::Generation,
    rule::Rule,
    universe::{Options, Snapshot, Universe},
    window::editor::edits::change::Change,
};

/// How to get some past or present world again. It is cheap to make and to keep.
#[derive(Clone)]
pub(crate) struct Replay {
    pub(crate) base: Arc<Snapshot>,
    /// The edits that come after `base`.
    pub(crate) edits: Vec<Edit>,
    pub(crate) generation: Generation,
}

impl Replay {
    /// The rule at the end.
    pub(crate) fn rule(&self) -> Rule {
        let last_rule = self.edits.iter().rev().find_map(|edit| match edit.change {
            Change::Layout(layout) => Some(layout.rule),
            _ => None,
        });
        last_rule.unwrap_or(self.base.rule)
    }

    /// With more changes at its end.
    pub(crate) fn followed_by(mut self, changes: impl Iterator<Item = Change>) -> Self {
        let generation = self.generation;
        self.edits.extend(changes.map(|change| Edit { id: 0, generation, change }));
        self
    }

    /// Fails if `stop` is set on the way.
    pub(crate) async fn run(&self, request: EngineRequest, stop: &AtomicBool) -> Result<Snapshot> {
        let options = Options { request, ..Options::default() };
        let mut universe = Universe::new((*self.base).clone(), options).await?;
        for edit in &self.edits {
            universe.run_to(edit.generation, stop).await?;
            edit.change.apply(&mut universe).await?;
        }
        universe.run_to(self.generation, stop).await?;
        universe.snapshot().await
    }
}

/// Names a start or an edit, and with it all that came before. Later ones have greater ids.
pub(crate) type Id = u64;

#[derive(Clone)]
pub(crate) struct Edit {
    pub(super) id: Id,
    pub(crate) generation: Generation,
    pub(crate) change: Change,
}
