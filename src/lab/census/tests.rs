use std::sync::atomic::AtomicBool;

use super::{
    cells::Cell,
    naming::COMMON_NAMES,
    plane::{PASS, Plane},
    soups::cells_of,
    *,
};
use crate::{
    engine::Engine,
    grid::NamedSoup,
    pattern::gallery,
    universe::{Setup, Simulation},
};

static GO_ON: AtomicBool = AtomicBool::new(false);

fn pattern(rule: &str, cells: &str) -> Pattern {
    format!("x = 0, y = 0, rule = {rule}\n{cells}").parse().unwrap()
}

fn bundled(name: &str) -> Pattern {
    gallery::find(name).unwrap().pattern().unwrap()
}

/// The lifespan, and the objects as in `2 xs4_33, 1 xp2_7`.
fn found(pattern: &Pattern, cap: u64) -> (Option<Generation>, String) {
    let census = census(pattern, cap, &GO_ON).unwrap();
    let rows = census.objects.iter().map(|row| format!("{} {}", row.count, row.apgcode));
    (census.lifespan, rows.collect::<Vec<_>>().join(", "))
}

fn search(soups: u64) -> Soups {
    Soups::new(soups).unwrap().root("k_cellforge").engine(Engine::Cpu)
}

#[test]
fn the_plane_steps_as_the_reference_does() {
    const GENERATIONS: [u64; 4] = [3 * PASS as u64, 7, 1, 10 * PASS as u64];
    for rule in ["life", "B36/S23", "B2/S", "B1/S1V", "B2/S34H", "B2-a/S12", "R1,C2,S2-4,B3"] {
        let rule: Rule = rule.parse().unwrap();
        let mut reference = Setup::pattern(Pattern::named_soup("plane")).rule(rule);
        reference.at = Some((0, 0));
        let mut reference = Simulation::new(&reference, Engine::Reference).unwrap();
        // Four tiles meet in the middle of this soup.
        let corner = Cell { y: 124, x: 28 };
        let mut plane = Plane::new(rule);
        plane.load(&Vec::from_iter(
            cells_of(&NamedSoup::labelled("plane")).into_iter().map(|cell| cell + corner),
        ));
        for generations in GENERATIONS {
            plane.advance(generations);
            reference.step(generations).unwrap();
            let expected = reference.pattern().unwrap();
            let is_expected = |cell: Cell| expected.wide_cell(cell.x.into(), cell.y.into()) == 1;
            assert!(plane.cells().into_iter().all(|cell| is_expected(cell - corner)), "{rule}");
            assert_eq!(plane.population() as u64, reference.census().unwrap().population, "{rule}");
        }
    }
}

#[test]
fn methuselahs_leave_what_they_are_known_to() {
    let ash = "8 xs4_33, 6 xq4_153, 4 xp2_7, 4 xs6_696, 1 xs5_253, 1 xs6_356, 1 xs7_2596";
    assert_eq!(found(&bundled("r-pentomino"), 1103), (Some(1103), ash.into()));
    assert_eq!(found(&bundled("r-pentomino"), 1102), (None, String::new()));
    assert_eq!(found(&bundled("diehard"), CENSUS_CAP), (Some(130), String::new()));
    let (lifespan, ash) = found(&bundled("acorn"), CENSUS_CAP);
    assert!(lifespan == Some(5206) && ash.contains("13 xq4_153"), "{lifespan:?} {ash}");
}

#[test]
fn every_named_object_is_one_object_with_that_code() {
    for (code, _) in COMMON_NAMES.iter().filter(|(code, _)| code.starts_with('x')) {
        let object: Pattern = code.parse().unwrap();
        assert_eq!(found(&object.rotated().unwrap(), 0), (Some(0), format!("1 {code}")));
    }
}

#[test]
fn objects_count_apart_unless_they_need_each_other() {
    for (cells, expected) in [
        ("2ob2o$2ob2o!", "2 xs4_33"),
        ("2ob2o$2ob2o2$2ob2o$2ob2o!", "4 xs4_33"),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", "4 xp2_7"),
        // A table needs a block to keep a row of births from appearing.
        ("2o$2o2$4o$o2bo!", "1 xs10_32qr"),
    ] {
        assert_eq!(found(&pattern("life", cells), 0).1, expected, "{cells}");
    }
}

#[test]
fn a_ship_that_is_heading_for_something_keeps_a_world_unsettled() {
    let far_block = pattern("life", "bo$2bo$3o300$302b2o$302b2o!");
    assert_eq!(found(&far_block, CENSUS_CAP), (Some(1198), String::new()));
    let wide_miss = pattern("life", "bo$2bo$3o300$2o$2o!");
    assert_eq!(found(&wide_miss, CENSUS_CAP), (Some(0), "1 xq4_153, 1 xs4_33".into()));
}

#[test]
fn ships_that_have_left_still_meet_what_follows_or_crosses_them() {
    // The cells are far enough apart for each ship to be taken off the plane at first.
    let glider: Pattern = "bo$2bo$3o!".parse().unwrap();
    let others =
        ["bo$o$3o!", "o2bo$4bo$o3bo$b4o!", "b2o$2o$bo!"].map(|cells| pattern("life", cells));
    let (mut settler, mut crashes) = (Settler::new(Rule::LIFE, &GO_ON), 0);
    for (other, [x, y]) in others.iter().zip([[150, 0], [-200, 190], [-30, -35]]) {
        for lane in -6..6 {
            let mut cells = live_cells(&glider, 9).unwrap();
            cells.extend(
                live_cells(other, 9).unwrap().iter().map(|&at| at + Cell { y: y + lane, x }),
            );
            cells.sort();
            let ash = settler.settle(&cells, Limits { cap: CENSUS_CAP, population: 9999 }).unwrap();
            let later = ash.clusters.iter().flat_map(|(at, cluster)| cluster.cells_at(*at, 2000));
            let mut later = Vec::from_iter(later);
            later.sort();
            settler.world.load(&cells);
            settler.world.advance(ash.generation + 2000);
            assert!(settler.world.cells() == later, "{x}, {y}, lane {lane}");
            crashes += usize::from(ash.apgcodes().all(|code| code != "xq4_153"));
        }
    }
    assert!(crashes > 10, "{crashes}");
}

#[test]
fn long_periods_settle_and_guns_do_not() {
    // The queen bee shuttle is in pieces for much of its period.
    let shuttle = pattern("life", "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!");
    assert_eq!(found(&shuttle, 100), (Some(0), "1 xp30_w33z8kqrqk8zzzw33".into()));
    assert_eq!(found(&bundled("gosper-gun"), 100).0, None);
}

#[test]
fn a_code_is_turned_only_in_ways_that_the_rule_allows() {
    // In this hexagonal rule two cells are neighbours along one diagonal, and not along the other.
    assert_eq!(found(&pattern("B3/S01H", "o$bo!"), 0).1, "1 xs2_12");
    assert_eq!(found(&pattern("B3/S1H", "2o!"), 0).1, "1 xs2_3");
}

#[test]
fn shards_and_pauses_add_up_to_the_whole() {
    let whole = search(70).census(&GO_ON).unwrap();
    let mut tally = Tally::default();
    for soups in [33, 70] {
        let mut runner = Runner::new(&search(soups), &GO_ON).unwrap();
        runner.run(&search(soups), &mut tally, &GO_ON, |_| ()).unwrap();
    }
    assert_eq!(search(70).report(&tally, Engine::Cpu), whole);

    let shards = ["1/2", "2/2"].map(|shard| Soups { shard: shard.parse().unwrap(), ..search(70) });
    let shards = shards.map(|shard| shard.census(&GO_ON).unwrap());
    for object in &whole.objects {
        let rows = shards.iter().flat_map(|shard| &shard.objects);
        let counts = rows.filter(|row| row.apgcode == object.apgcode).map(|row| row.count);
        assert_eq!(counts.sum::<u64>(), object.count);
    }

    let lifespan = |soup| found(&Pattern::named_soup(&format!("k_cellforge{soup}")), CENSUS_CAP).0;
    let longest = (0..70).filter_map(lifespan).max();
    assert_eq!(whole.longest.map(|longest| longest.lifespan.into()), longest);
}

#[test]
fn a_soup_past_the_cap_is_listed_and_not_counted() {
    let capped = Soups { cap: 200, ..search(8) }.census(&GO_ON).unwrap();
    let (mut unsettled, mut objects) = (Vec::new(), 0);
    for name in (0..8).map(|soup| format!("k_cellforge{soup}")) {
        let alone = census(&Pattern::named_soup(&name), CENSUS_CAP, &GO_ON).unwrap();
        if alone.lifespan > Some(200) {
            unsettled.push(name);
        } else {
            objects += alone.objects.iter().map(|row| row.count).sum::<u64>();
        }
    }
    assert!((1..8).contains(&unsettled.len()));
    assert_eq!(capped.unsettled, unsettled);
    assert_eq!(capped.objects.iter().map(|row| row.count).sum::<u64>(), objects);
}

#[cfg(feature = "gui")]
#[test]
fn every_language_names_every_object() {
    for (_, name) in COMMON_NAMES {
        crate::window::gallery_words::tests::assert_translated(&crate::window::locale::Text::name(
            "object", name,
        ));
    }
}
