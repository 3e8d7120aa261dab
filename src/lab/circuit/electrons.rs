//! What the window's edits need to know of electrons.

use crate::{
    error::Result,
    pattern::Pattern,
    rule::wireworld::{HEAD, TAIL, WIRE},
};

/// The state that gives an input's cell this value.
pub(crate) fn input_state(is_one: bool) -> u8 {
    if is_one { HEAD } else { WIRE }
}

pub(crate) fn reads_as_one(state: u8) -> bool {
    state == HEAD
}

/// With every electron facing the other way.
pub(crate) fn turned_round(pattern: Pattern) -> Result<Pattern> {
    let swapped = |state| match state {
        HEAD => TAIL,
        TAIL => HEAD,
        other => other,
    };
    let planes = pattern.rule.planes();
    let cells = pattern.cells.remade(planes, &|grid| grid.map_states(planes, swapped))?;
    Ok(Pattern::of(cells, pattern.rule))
}
