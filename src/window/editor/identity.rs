//! What Identify has found, in words for a learner.

use std::sync::atomic::AtomicBool;

use super::event::Findings;
use crate::{
    error::Result,
    lab::{IDENTIFY_CAP, Identity, Kind, census::ObjectCount, identify},
    pattern::Pattern,
    window::locale::{Text, text},
};

pub(super) async fn find(
    pattern: &Pattern,
    is_selection: bool,
    stop: &AtomicBool,
) -> Result<Findings> {
    let identity = identify(pattern, IDENTIFY_CAP, stop)?;
    let objects = identity.gun.as_ref().map_or(&identity.objects, |gun| &gun.emits);
    let objects =
        objects.iter().take(KINDS_SHOWN).map(|object| (object.apgcode.clone(), counted(object)));
    Ok(Findings { words: in_words(&identity, is_selection), objects: objects.collect() })
}

/// The kinds of object that fit above the grid.
const KINDS_SHOWN: usize = 12;

fn in_words(identity: &Identity, is_selection: bool) -> Text {
    let subject = if is_selection { text!("identity-selection") } else { text!("identity-world") };
    if let Some(gun) = &identity.gun {
        let emits = listed(&gun.emits);
        return text!("identity-gun", subject = subject, period = gun.period, objects = emits);
    }
    let count = identity.object_count();
    let whole = match identity.lifespan {
        Some(lifespan) if identity.cycle.is_none() => {
            text!("identity-settles", subject = subject, generation = lifespan)
        }
        _ => as_a_whole(identity, subject),
    };
    let parts = match (&identity.objects[..], count) {
        ([], _) => return whole,
        ([object], 1) => text!("identity-name", name = name_of(object)),
        (objects, _) => text!("identity-objects", count = count, objects = listed(objects)),
    };
    Text::list([whole, parts], " ")
}

fn as_a_whole(identity: &Identity, subject: Text) -> Text {
    let Some(cycle) = identity.cycle else {
        let generation = identity.reached;
        return match identity.grows {
            true => text!("identity-grows", subject = subject, generation = generation),
            false => text!("identity-unsettled", subject = subject, generation = generation),
        };
    };
    let (period, (x, y), is_so_now) = (cycle.period, cycle.shift, cycle.start == identity.given);
    let what = match (identity.kind, identity.speed()) {
        (Kind::Dies, _) if is_so_now => return text!("identity-empty", subject = subject),
        (Kind::Dies, _) => {
            return text!("identity-dies", subject = subject, generation = cycle.start);
        }
        (Kind::StillLife, _) => text!("identity-still-life"),
        (_, None) => text!("identity-oscillator", period = period),
        (_, Some(speed)) => {
            // Its direction is plain from the shift.
            let speed = speed.split(' ').next().unwrap_or_default();
            text!("identity-spaceship", x = x, y = y, period = period, speed = speed)
        }
    };
    match is_so_now {
        true => text!("identity-is", subject = subject, what = what),
        false => text!("identity-becomes", generation = cycle.start, what = what),
    }
}

/// As in `8 × block`, which needs no plurals.
fn counted(object: &ObjectCount) -> Text {
    text!("identity-counted", count = object.count, name = name_of(object))
}

fn listed(objects: &[ObjectCount]) -> Text {
    let more = (objects.len() > KINDS_SHOWN).then(|| Text::verbatim("…"));
    Text::list(objects.iter().take(KINDS_SHOWN).map(counted).chain(more), ", ")
}

fn name_of(object: &ObjectCount) -> Text {
    /// An apgcode can have over a thousand characters.
    const LONGEST_CODE: usize = 32;
    match (object.name, object.apgcode.get(..LONGEST_CODE)) {
        (Some(name), _) => Text::name("object", name),
        (None, Some(start)) => Text::verbatim(format!("{start}…")),
        (None, None) => Text::verbatim(&object.apgcode),
    }
}
