//! When the next frame is drawn, and when the editor is asked for the next picture.

use std::time::Duration;

use crate::platform::Instant;

/// Frames are paced by the clock, as a hidden window may not wait for the display.
const FRAME: Duration = Duration::from_micros(16_667);
/// While stepping is behind, pictures take one part in this many of the time.
const TIME_PARTS: u32 = 7;
/// Pictures come at least this often, unless they would then take more than half of the time.
const LONGEST_FRAME: Duration = Duration::from_millis(125);
/// The longest wait for a frame under the pen, which the picture must follow closely.
const LONGEST_FRAME_UNDER_PEN: Duration = Duration::from_millis(62);

pub(super) struct Frames {
    /// When input, an animation or the editor wants the next frame.
    wanted: Option<Instant>,
    /// No frame begins before this.
    earliest: Instant,
    next_picture: Option<Instant>,
    last_picture: Instant,
}

impl Frames {
    pub(super) fn new(now: Instant) -> Self {
        Self { wanted: Some(now), earliest: now + FRAME, next_picture: None, last_picture: now }
    }

    pub(super) fn want_at(&mut self, at: Instant) {
        self.wanted = Some(self.wanted.map_or(at, |wanted| wanted.min(at)));
    }

    /// Lets the next frame follow the last at once.
    pub(super) fn hurry(&mut self) {
        self.earliest = self.earliest.min(self.last_picture);
    }

    fn next_frame(&self) -> Option<Instant> {
        self.wanted.map(|at| at.max(self.earliest))
    }

    /// Returns whether a frame is due, and if so counts it as begun.
    pub(super) fn begin_frame(&mut self, now: Instant) -> bool {
        let is_due = self.next_frame().is_some_and(|at| at <= now);
        if is_due {
            (self.wanted, self.earliest) = (None, now + FRAME);
        }
        is_due
    }

    /// Plans the next picture, now that one has been shown. It took `cost` from the stepping, which
    /// matters only if that `is_behind`.
    pub(super) fn plan_picture(&mut self, cost: Duration, is_behind: bool, is_under_pen: bool) {
        let longest = if is_under_pen { LONGEST_FRAME_UNDER_PEN } else { LONGEST_FRAME };
        let interval = match is_behind {
            true => (cost * TIME_PARTS).clamp(FRAME, longest.max(cost * 2)),
            false => FRAME,
        };
        self.next_picture = Some(self.last_picture + interval);
    }

    /// Returns whether it is time to ask for a picture, and if so counts it as asked for.
    pub(super) fn begin_picture(&mut self, now: Instant) -> bool {
        let is_due = self.next_picture.is_some_and(|at| at <= now);
        if is_due {
            (self.next_picture, self.last_picture) = (None, now);
        }
        is_due
    }

    /// When either is next due.
    pub(super) fn next(&self) -> Option<Instant> {
        self.next_frame().into_iter().chain(self.next_picture).min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costly_pictures_come_less_often_only_while_stepping_is_behind() {
        let start = Instant::now();
        let milliseconds_to_next = |cost, is_behind, is_under_pen| {
            let mut frames = Frames::new(start);
            frames.plan_picture(Duration::from_millis(cost), is_behind, is_under_pen);
            (0..).find(|&later| frames.begin_picture(start + Duration::from_millis(later))).unwrap()
        };
        assert_eq!(milliseconds_to_next(60, false, false), 17);
        assert_eq!(milliseconds_to_next(10, true, true), 62);
        assert_eq!(
            [1, 10, 40, 100].map(|cost| milliseconds_to_next(cost, true, false)),
            [17, 70, 125, 200]
        );
    }

    #[test]
    fn input_is_answered_between_pictures() {
        let start = Instant::now();
        let mut frames = Frames::new(start);
        frames.plan_picture(Duration::from_millis(60), true, false);
        assert!(frames.begin_frame(start + FRAME));
        assert_eq!(frames.next(), Some(start + LONGEST_FRAME));
        frames.want_at(start + FRAME);
        assert_eq!(frames.next(), Some(start + 2 * FRAME));
    }
}
