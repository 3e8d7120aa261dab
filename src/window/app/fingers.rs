//! Touch: one finger is the pointer, and two pan and zoom.
//!
//! The fingers of a pinch never land together. So the first is held back until it has shown that it
//! is alone, or every pinch would leave a dot.

use std::collections::BTreeMap;

use egui::{Event, Pos2, TouchPhase};

/// A finger is alone once it has been down for this many seconds and has moved this many points.
const ALONE_AFTER: (f64, f32) = (0.12, 6.0);

pub(super) enum Gesture {
    /// An event to take as a mouse's.
    Pointer(Event),
    /// The stroke is over, though no button has come up.
    LetGo,
    /// The middle between two fingers has moved, and their distance has grown by `factor`.
    Pinch { from: Pos2, to: Pos2, factor: f32 },
}

#[derive(Default)]
pub(super) struct Fingers {
    down: BTreeMap<u64, Pos2>,
    phase: Phase,
}

#[derive(Default)]
enum Phase {
    /// No finger is down, or the first came down off the grid.
    #[default]
    Away,
    Deciding {
        since: f64,
        start: Pos2,
        held_back: Vec<Event>,
    },
    Drawing,
    Pinching,
}

impl Fingers {
    /// What an event at the time `now` amounts to.
    pub(super) fn take(
        &mut self,
        event: &Event,
        now: f64,
        is_on_grid: impl Fn(Pos2) -> bool,
    ) -> Vec<Gesture> {
        match (event, &mut self.phase) {
            (&Event::Touch { id, phase: TouchPhase::Start, pos, .. }, _) => {
                self.land(id.0, pos, is_on_grid(pos).then_some(now)).into_iter().collect()
            }
            (&Event::Touch { id, phase: TouchPhase::Move, pos, .. }, _) => {
                self.slide(id.0, pos, now)
            }
            (&Event::Touch { id, phase, .. }, _) => self.lift(id.0, phase == TouchPhase::Cancel),
            (_, Phase::Away | Phase::Drawing) => vec![Gesture::Pointer(event.clone())],
            (_, Phase::Deciding { held_back, .. }) => {
                held_back.push(event.clone());
                Vec::new()
            }
            (_, Phase::Pinching) => Vec::new(),
        }
    }

    fn land(&mut self, finger: u64, start: Pos2, on_grid_since: Option<f64>) -> Option<Gesture> {
        self.down.insert(finger, start);
        match (self.down.len(), &self.phase, on_grid_since) {
            (1, _, Some(since)) => {
                self.phase = Phase::Deciding { since, start, held_back: Vec::new() };
                None
            }
            (_, Phase::Away, _) => None,
            _ => {
                self.phase = Phase::Pinching;
                Some(Gesture::LetGo)
            }
        }
    }

    fn slide(&mut self, finger: u64, to: Pos2, now: f64) -> Vec<Gesture> {
        let before = self.pair();
        self.down.entry(finger).and_modify(|at| *at = to);
        match (&self.phase, before.zip(self.pair())) {
            (&Phase::Deciding { since, start, .. }, _)
                if now - since > ALONE_AFTER.0 && start.distance(to) > ALONE_AFTER.1 =>
            {
                self.begin_drawing()
            }
            (Phase::Pinching, Some(((from, apart_before), (to, apart)))) => {
                vec![Gesture::Pinch { from, to, factor: apart / apart_before }]
            }
            _ => Vec::new(),
        }
    }

    fn lift(&mut self, finger: u64, is_cancelled: bool) -> Vec<Gesture> {
        self.down.remove(&finger);
        let gestures = match self.phase {
            _ if is_cancelled => vec![Gesture::LetGo],
            Phase::Deciding { .. } => self.begin_drawing(),
            _ => Vec::new(),
        };
        if self.down.is_empty() {
            self.phase = Phase::Away;
        }
        gestures
    }

    fn begin_drawing(&mut self) -> Vec<Gesture> {
        match std::mem::replace(&mut self.phase, Phase::Drawing) {
            Phase::Deciding { held_back, .. } => {
                held_back.into_iter().map(Gesture::Pointer).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The middle between the first two fingers, and their distance.
    fn pair(&self) -> Option<(Pos2, f32)> {
        let mut fingers = self.down.values();
        let (&one, &other) = fingers.next().zip(fingers.next())?;
        Some((one.lerp(other, 0.5), one.distance(other).max(1.0)))
    }
}
