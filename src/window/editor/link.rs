//! Links: a world, or a lesson's step, as the part of an address after its `#`.
//!
//! `docs/browser.md` gives the format, which later releases must go on reading.

use std::{collections::HashMap, io::Write, str::FromStr, sync::Arc};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{Compression, write::GzEncoder};

use super::{
    Editor, Event, LessonStep, Opening, Origin,
    history::replay::Id,
    jobs::{JobKind, Outcome},
    speed::Speed,
};
use crate::{
    error::{Error, Result},
    grid::{Edges, Generation, Region, Size},
    pattern::{
        Pattern,
        format::{Format, quoted},
    },
    tree::{Cells, Patch},
    universe::{Setup, Snapshot},
    window::{lesson::Lesson, locale::text},
};

/// Every browser takes an address of this length.
pub(crate) const LONGEST_LINK: usize = 32_000;
/// Past this much text, a pattern is not compressed to see whether it would fit.
const MOST_TEXT: usize = 4 << 20;
/// A soup that has run further is sent as cells if they fit, as a phone would take long to catch up.
const MOST_UPDATES_TO_REPLAY: f64 = 2e9;
/// No view reaches further than this, which is beyond the end of the plane.
const FURTHEST: u128 = 1 << 122;

/// How a world is being watched.
#[derive(Clone, Copy)]
struct Showing {
    view: Option<Region>,
    speed: Speed,
    playing: bool,
}

impl Editor {
    /// Makes a link to the world as it is. With no `view`, the link shows all of it.
    pub(super) async fn share(&mut self, view: Option<Region>) -> Result<()> {
        let (history, generation) = (&self.world.history, self.world.generation());
        let (opening, is_untouched) = (history.opening().clone(), !history.has_edits());
        let showing =
            Showing { view, speed: self.playback.speed(), playing: self.playback.is_playing() };
        let version = history.version();
        let present = self.world.universe.snapshot().await?;
        self.jobs.abandon(JobKind::Share);
        self.jobs.start(JobKind::Share, async move |_: &_| {
            let of_cells = || cells(&present.to_pattern((*opening.notes).clone()));
            let world = match opening.origin {
                Origin::Lesson(ref place) if is_untouched && let Some(link) = step(place) => {
                    return Ok(Outcome::Shared(version, Some(link)));
                }
                Origin::Soup { density, seed } if is_untouched => {
                    let size = opening.snapshot.cells.area().size()?;
                    let is_far = generation as f64 * size.cells() as f64 > MOST_UPDATES_TO_REPLAY;
                    let of_seed = || soup(&opening, size, (density, seed), generation);
                    is_far.then(of_cells).flatten().or_else(of_seed)
                }
                _ => of_cells(),
            };
            Ok(Outcome::Shared(version, world.map(|world| world + &showing.fields())))
        })
    }

    /// The link is to the timeline as it was at `version`.
    pub(super) fn conclude_share(&mut self, version: Id, link: Option<String>) {
        self.world.history.set_link(link.as_deref().map(|link| (version, link.into())));
        self.emit(Event::Shared(link));
    }

    /// The link that a page has in its address, so that a reload gives this world again. A drawing
    /// that has not been shared has none, and comes back from the recovery file.
    pub(super) fn own_link(&self) -> Option<Arc<str>> {
        let history = &self.world.history;
        history.link().cloned().or_else(|| match &history.opening().origin {
            Origin::Lesson(place) if !history.has_own_drawing() => step(place).map(Arc::from),
            _ => None,
        })
    }

    /// Where the user is: the view and the lesson's step, as the fields of a link.
    pub(super) fn whereabouts(&self) -> String {
        let lesson = match &self.world.history.opening().origin {
            Origin::Lesson(place) => step(place),
            _ => None,
        };
        lesson.unwrap_or_default() + &view_field(self.display.chosen_view())
    }
}

fn view_field(view: Option<Region>) -> String {
    let field = |Region { x, y, width, height }| format!("&view={x},{y},{width},{height}");
    view.map(field).unwrap_or_default()
}

/// What follows the `#`, if `text` is an address with a link in it.
pub(super) fn link_in(text: &str) -> Option<&str> {
    let (address, link) = text.trim().split_once('#')?;
    let is_address = address.contains("://") && !address.contains(char::is_whitespace);
    let has_world = || ["world", "soup", "lesson"].iter().any(|name| Fields::of(link).has(name));
    (is_address && has_world()).then_some(link)
}

/// A link without the full stop, bracket or quotation mark of the sentence that it stood in.
fn without_punctuation(mut link: &str) -> &str {
    loop {
        link = link
            .trim_end_matches(|last: char| !last.is_ascii_alphanumeric() && !"-_".contains(last));
        // A browser escapes some marks, as in `%22`.
        match link.rsplit_once('%') {
            Some((rest, code)) if code.len() == 2 && u8::from_str_radix(code, 16).is_ok() => {
                link = rest
            }
            _ => return link,
        }
    }
}

impl Showing {
    fn fields(self) -> String {
        let mut fields = view_field(self.view);
        if let Speed::PerSecond(rate) = self.speed {
            fields += &format!("&speed={rate}");
        }
        fields + if self.playing { "&play=1" } else { "" }
    }
}

/// `None` for a teacher's own lesson, which whoever opens the link does not have.
fn step(place: &LessonStep) -> Option<String> {
    let is_bundled = Lesson::bundled().iter().any(|lesson| Arc::ptr_eq(lesson, &place.lesson));
    is_bundled.then(|| format!("lesson={}&step={}", place.lesson.name, place.step().name))
}

/// `None` if they are too many.
fn cells(pattern: &Pattern) -> Option<String> {
    /// The other fields are shorter than this.
    const ROOM: usize = 400;
    let mut text = vec![0; MOST_TEXT];
    let mut room = &mut text[..];
    Format::best_for(pattern).write(pattern, &mut room).ok()?;
    let length = MOST_TEXT - room.len();
    let mut zipped = GzEncoder::new(Vec::new(), Compression::default());
    zipped.write_all(&text[..length]).ok()?;
    let field = format!("world={}", BASE64_URL_SAFE_NO_PAD.encode(zipped.finish().ok()?));
    (field.len() + ROOM <= LONGEST_LINK).then_some(field)
}

/// The rule, the grid and the probes go as a pattern with no cells.
fn soup(
    opening: &Opening,
    size: Size,
    (density, seed): (f64, u64),
    generation: Generation,
) -> Option<String> {
    let Snapshot { rule, edges, .. } = *opening.snapshot;
    let blank = Pattern::of(Cells::Dense(Patch::empty(rule.planes())), rule);
    let notes = (*opening.notes).clone();
    let world = cells(&Pattern { grid: edges.named_grid(size), notes, ..blank })?;
    Some(format!("{world}&soup={density}&seed={seed}&size={size}&generation={generation}"))
}

/// A link's fields. Those of later releases are passed over.
struct Fields<'a>(HashMap<&'a str, &'a str>);

impl<'a> Fields<'a> {
    fn of(link: &'a str) -> Self {
        Self(link.split('&').filter_map(|field| field.split_once('=')).collect())
    }

    fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    fn get<T>(&self, name: &str, read: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
        let read = |&text: &&str| {
            // Some programs escape commas as they pass a link on.
            let value = read(&text.replace("%2C", ",").replace("%2c", ","));
            value.ok_or_else(|| {
                text!("link-wrong-field", field = name, value = quoted(text)).refusal()
            })
        };
        self.0.get(name).map(read).transpose()
    }

    fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        self.get(name, |text| text.parse().ok())
    }

    fn lesson_step(&self) -> Result<Option<LessonStep>> {
        let bundled = |name: &str| Lesson::bundled().iter().find(|lesson| lesson.name == name);
        let Some(lesson) = self.get("lesson", bundled)? else { return Ok(None) };
        let first = LessonStep::first(lesson.clone());
        let steps = || std::iter::successors(Some(first.clone()), |step| step.after(1));
        let named = self.get("step", |name| steps().find(|place| place.step().name == name))?;
        Ok(named.or(Some(first)))
    }

    fn pattern(&self) -> Result<Option<Pattern>> {
        let Some(text) = self.0.get("world") else { return Ok(None) };
        let damaged = |why: String| text!("link-damaged", detail = why).refusal();
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(text).map_err(|why| damaged(why.to_string()))?;
        match Pattern::from_bytes(&bytes) {
            Err(Error::Pattern(why)) => Err(damaged(why)),
            pattern => pattern.map(Some),
        }
    }

    fn world(&self) -> Result<Opening> {
        let pattern = self.pattern()?;
        let Some(density) = self.number("soup")? else {
            return Opening::new(&Setup::pattern(pattern.ok_or(text!("link-empty").refusal())?));
        };
        let mut setup = Setup::soup(density, self.number("seed")?.unwrap_or(0));
        setup.size = self.get("size", read_size)?;
        let Some(pattern) = pattern else { return Opening::new(&setup) };
        let edges = pattern.grid.map_or(Edges::Open, |(_, edges)| edges);
        let opening = Opening::new(&setup.rule(pattern.rule).edges(edges))?;
        Ok(Opening { notes: Arc::new(pattern.notes), ..opening })
    }
}

fn read_size(text: &str) -> Option<Size> {
    let (width, height) = text.split_once('x')?;
    Size::new(width.parse().ok()?, height.parse().ok()?).ok()
}

fn read_view(text: &str) -> Option<Region> {
    let number = |text: &str| text.parse::<i128>().ok().filter(|n| n.unsigned_abs() <= FURTHEST);
    let numbers: Option<Vec<_>> = text.split(',').map(number).collect();
    let [x, y, width, height] = numbers?[..] else { return None };
    (width > 0 && height > 0).then_some(Region { x, y, width, height })
}

impl Opening {
    /// `link` is what follows the `#`. Anybody may have written it.
    pub(super) fn of_link(link: &str) -> Result<Self> {
        if link.len() > LONGEST_LINK {
            return Err(text!("link-too-long", limit = LONGEST_LINK).refusal());
        }
        let link = without_punctuation(link);
        let (fields, link) = (Fields::of(link), Some(link.into()));
        if let Some(place) = fields.lesson_step()? {
            return Ok(Self { link, ..Self::of_lesson(place)? });
        }
        let speed = fields.number::<std::num::NonZeroU32>("speed")?;
        Ok(Self {
            link,
            view: fields.get("view", read_view)?,
            speed: speed.map(|rate| Speed::PerSecond(rate.get())),
            playing: fields.0.get("play") == Some(&"1"),
            skip_to: fields.number("generation")?,
            ..fields.world()?
        })
    }

    /// Returns to what [`Editor::whereabouts`] gave. A drawing matters more than its place, so
    /// what cannot be read is passed over.
    pub(super) fn with_whereabouts(mut self, whereabouts: &str) -> Self {
        let fields = Fields::of(whereabouts);
        self.view = fields.get("view", read_view).unwrap_or_default();
        if let Ok(Some(place)) = fields.lesson_step() {
            self.speed = Some(Speed::PerSecond(place.step().speed));
            self.origin = Origin::Lesson(place);
        }
        self
    }
}
