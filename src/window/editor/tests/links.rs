//! Sharing a world as a link, and opening links from anybody.

use std::io::Write;

use base64::{Engine as _, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{Compression, write::GzEncoder};
use proptest::prelude::*;

use super::*;
use crate::{
    engine::testing::seeded,
    grid::Region,
    pattern::Probe,
    window::editor::{Answer, LONGEST_LINK, Origin, Question, Speed},
};

const FIXTURE: &str = include_str!("../../../../tests/fixtures/links-1.txt");

impl Rig {
    fn link(&mut self) -> Option<String> {
        self.share();
        self.settle();
        match self.take_request() {
            Some(WindowRequest::ShowLink(link)) => link,
            other => panic!("{other:?}"),
        }
    }
}

fn opened(link: &str) -> Rig {
    let mut rig = editor(&pattern(GLIDER));
    rig.run([Command::OpenLink(link.into())]);
    rig
}

fn world_field(text: &[u8]) -> String {
    let mut zipped = GzEncoder::new(Vec::new(), Compression::best());
    zipped.write_all(text).unwrap();
    format!("world={}", BASE64_URL_SAFE_NO_PAD.encode(zipped.finish().unwrap()))
}

#[test]
fn a_link_brings_the_rule_the_grid_the_cells_the_probes_and_the_view() {
    for edges in ["wrap", "dead", "open", "klein-sides"] {
        let setup = soup(0.0, edges.parse().unwrap()).rule("wireworld".parse().unwrap());
        let (mut rig, probe) = (editor(&setup), Probe::new("out", point((3, 2))));
        rig.stroke(Tool::Draw, &[(-5, 2), (7, 2)]);
        rig.run([Command::SetProbes(vec![probe]), Command::GoTo(3)]);
        rig.zoom(4.0);

        let mut other = opened(&rig.link().unwrap());
        assert_eq!((other.cells(), other.generation()), (rig.cells(), 3), "{edges}");
        let [ours, theirs] = [&rig, &other].map(|rig| rig.status.layout);
        assert_eq!((ours.rule, ours.edges), (theirs.rule, theirs.edges));
        assert!(ours.size == theirs.size || edges == "open");
        assert_eq!(other.status.notes.probes, rig.status.notes.probes);
        assert_eq!(other.view.camera.looked_at(), rig.view.camera.visible(), "{edges}");
    }
}

#[test]
fn a_soup_goes_as_its_seed_until_it_is_drawn_on() {
    for edges in [Edges::Wrap, Edges::Dead, Edges::Open] {
        let setup = Setup::soup(0.3, u64::MAX).size(Size::clamped(701, 600)).edges(edges);
        let mut rig = editor(&setup.rule("B36/S23".parse().unwrap()));
        rig.run([Command::GoTo(5)]);
        let link = rig.link().unwrap();
        assert!(link.len() < 300, "{link}");
        assert_eq!(opened(&link).world(), rig.world(), "{edges}");

        rig.stroke(Tool::Draw, &[(0, 0), (9, 0)]);
        assert_eq!(rig.link(), None, "its cells are too many");
    }
}

#[test]
fn a_world_that_only_a_tree_can_hold_has_a_link() {
    let mut rig = editor(&pattern("b2o$2o$bo!"));
    rig.run([Command::GoTo(1 << 80)]);
    let other = opened(&rig.link().unwrap());
    assert_eq!((other.generation(), other.status.count.population), (1 << 80, 116.into()));
}

#[test]
fn the_links_of_the_first_format_still_open() {
    let mut links = FIXTURE.lines();
    let mut ring = opened(links.next().unwrap());
    assert_eq!((ring.cells().len(), ring.status.notes.probes.len()), (20, 2));
    assert_eq!(ring.view.camera.looked_at(), Region { x: -8, y: -6, width: 16, height: 12 });
    assert_eq!(ring.status.speed, Speed::PerSecond(5));

    let start = soup(0.25, Edges::Wrap).rule("B36/S23".parse().unwrap()).dense();
    assert_eq!(opened(links.next().unwrap()).world(), stepped(start, 30));

    for link in links {
        let mut rig = opened(link);
        assert!(matches!(rig.status.origin, Origin::Lesson(_)), "{link}");
        assert_eq!(rig.link().unwrap(), link);
    }
}

#[test]
fn a_link_asks_before_it_replaces_a_drawing() {
    let mut rig = editor(&soup(0.0, Edges::Wrap));
    rig.stroke(Tool::Draw, &[(0, 0)]);
    for link in FIXTURE.lines().take(3) {
        rig.run([Command::OpenLink(link.into())]);
        assert_eq!(rig.status.question, Some(Question::Discard));
        rig.run([Command::Answer(Answer::Cancel)]);
        assert_eq!(rig.cells(), [(0, 0)]);
    }
}

#[test]
fn a_link_to_a_lesson_asks_even_in_a_lesson() {
    let mut lessons = FIXTURE.lines().skip(2);
    let mut rig = opened(lessons.next().unwrap());
    rig.stroke(Tool::Draw, &[(-5, -4), (5, -4)]);
    rig.run([Command::OpenLink(lessons.next().unwrap().into())]);
    assert_eq!(rig.status.question, Some(Question::Discard));
}

#[test]
fn a_bad_link_says_why_and_changes_nothing() {
    let good = world_field(b"x = 3, y = 1\n3o!");
    for (link, why) in [
        ("section-2".into(), "no world or lesson"),
        (good[..good.len() - 12].into(), "cut short"),
        ("world=<b>".into(), "cut short"),
        (format!("{good}&view=1,2,0,4"), "view cannot be"),
        (format!("{good}&speed=0"), "speed cannot be"),
        ("lesson=the-game-of-life&step=nine".into(), "step cannot be"),
        ("soup=2".into(), "density"),
        ("soup=0.5&size=70000x5".into(), "size cannot be"),
        (world_field(b"x = 1, y = 1, rule = ../secret\no!"), "rule"),
        (format!("{good}&{}", "x".repeat(LONGEST_LINK)), "longer than the limit"),
    ] {
        let mut rig = opened(&link);
        let error = rig.take_error();
        assert!(error.contains(why), "{error}");
        assert_eq!(rig.cells().len(), 5);
    }
    assert_eq!(opened(&format!("later=1&{good}&view=0%2C0%2C9%2C9")).cells().len(), 3);
}

#[test]
fn a_link_opens_from_the_end_of_a_sentence_and_from_the_clipboard() {
    let world = world_field(b"x = 3, y = 1\n3o!");
    for link in [world.clone(), format!("{world}&speed=20"), format!("{world}&view=0%2C0%2C9%2C9")]
    {
        for mark in [".", ")", ").", "%22,", "%E3%80%82", "!\n"] {
            assert_eq!(opened(&format!("{link}{mark}")).cells().len(), 3, "{link}{mark}");
        }
    }
    let mut rig = editor(&pattern(GLIDER));
    rig.run([Command::Paste(format!(" https://example.org/life/?a=1#{world}\n"))]);
    assert!(rig.cells().len() == 3 && rig.status.stamp.is_none());
    rig.run([Command::Paste(format!("#C https://example.org/#a=1&{world}&b=2\n{GLIDER}"))]);
    assert!(rig.status.stamp.is_some(), "a pattern may quote a link");
}

#[test]
fn a_link_stands_for_its_world_only_until_that_is_edited_or_replaced() {
    let link = FIXTURE.lines().next().unwrap();
    for commands in [
        vec![Command::Clear],
        vec![Command::Show(crate::pattern::gallery::find("block").unwrap())],
        vec![press((0, 0), Tool::Erase), Command::Release],
        vec![Command::SetEdges(Edges::Sphere)],
        vec![Command::Describe(Box::default())],
        vec![Command::SetProbes(Vec::new())],
    ] {
        let mut rig = opened(link);
        rig.run([Command::Step]);
        assert_eq!(rig.status.link.as_deref(), Some(link));
        rig.run(commands.clone());
        assert_eq!(rig.status.link, None, "{commands:?}");
        assert_eq!(rig.link().as_deref(), rig.status.link.as_deref());
    }
}

#[test]
fn a_lesson_has_the_link_of_its_step_until_it_is_drawn_on() {
    let mut rig = opened("lesson=the-game-of-life");
    let Origin::Lesson(first) = rig.status.origin.clone() else { panic!("no lesson") };
    let third = first.after(2).unwrap();
    rig.run([Command::Study(third.clone())]);
    assert_eq!(opened(rig.status.link.as_ref().unwrap()).status.origin, Origin::Lesson(third));
    rig.stroke(Tool::Draw, &[(0, 0)]);
    assert_eq!(rig.status.link, None);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn extreme_numbers_in_a_link_leave_a_working_editor(
        fields in prop::collection::vec((
            prop::sample::select(&["view", "speed", "seed", "soup", "size"][..]),
            "(-?(0|1|0\\.5|NaN|inf|4294967295|5316911983139663491615228241121378304)[,x]?){1,4}",
        ), 1..3),
    ) {
        let fields: String = fields.iter().map(|(name, value)| format!("&{name}={value}")).collect();
        let mut rig = opened(&format!("soup=0.5&size=16x16{fields}"));
        rig.run([Command::Step]);
        prop_assert_eq!(rig.generation(), 1);
    }
}
