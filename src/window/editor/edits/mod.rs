//! The edits that history records and replays. They know a universe, and nothing of the editor.

pub(crate) mod brush;
pub(crate) mod change;
pub(crate) mod layout;
pub(crate) mod line;
pub(crate) mod phases;
pub(crate) mod rearrange;
pub(crate) mod regions;
pub(crate) mod wiring;
