use pollster::block_on;

use super::*;
use crate::{
    engine::Engine,
    export::palette::{Colour, MAX_AGE, Palette},
    gpu::Gpu,
    grid::{Edges, Point, Size},
    rule::Rule,
    universe::{
        Setup,
        tests::{on_cpu, run_to, snapshot, start},
    },
};

impl DistantPicture {
    /// The number of separate spots of cells, if none is wider than two pixels.
    pub(crate) fn spots(&self) -> usize {
        let (width, is_lit) = (self.size[0] as usize, |at: usize| self.tones[at][1] > 0);
        let earlier_neighbours = [1, width - 1, width, width + 1];
        let begins_spot = |&at: &usize| {
            is_lit(at)
                && !earlier_neighbours.iter().any(|&back| at.checked_sub(back).is_some_and(is_lit))
        };
        (0..self.tones.len()).filter(begins_spot).count()
    }
}

fn soup(rule: &str, density: f64, side: u32, generation: u128) -> Universe {
    let setup = Setup::soup(density, 1).rule(rule.parse().unwrap()).size(Size::clamped(side, side));
    let mut universe = on_cpu(snapshot(&setup));
    run_to(&mut universe, generation).unwrap();
    universe
}

fn pattern(rle: &str) -> Universe {
    let setup = Setup::pattern(rle.parse().unwrap()).size(Size::clamped(256, 256));
    on_cpu(snapshot(&setup.edges(Edges::Dead)))
}

/// The next frame of the whole world, `side` pixels each way.
fn frame(view: &mut DistantView, universe: &mut Universe, side: u32) -> DistantPicture {
    block_on(view.fit(universe, universe.area(), [side; 2])).unwrap().clone()
}

fn still(universe: &mut Universe, side: u32) -> DistantPicture {
    frame(&mut DistantView::default(), universe, side)
}

fn luma([red, green, blue]: Colour) -> f64 {
    0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue)
}

fn lumas(picture: &DistantPicture, palette: Palette, rule: Rule) -> Vec<f64> {
    let mut rgb = Vec::new();
    picture.write_rgb(&DistantColours::new(palette, rule), &mut rgb);
    rgb.as_chunks().0.iter().copied().map(luma).collect()
}

fn brightness(picture: &DistantPicture) -> Vec<f64> {
    lumas(picture, Palette::Twilight, Rule::LIFE)
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<_> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

fn deviation(values: &[f64]) -> f64 {
    let middle = mean(values.iter().copied());
    mean(values.iter().map(|value| (value - middle).powi(2))).sqrt()
}

fn most_glow(picture: &DistantPicture) -> u8 {
    picture.tones.iter().map(|&[glow, _]| glow).max().unwrap()
}

#[test]
fn what_still_changes_is_far_brighter_than_ash_in_every_palette() {
    let mut universe = soup("life", 0.35, 1024, 2000);
    let picture = still(&mut universe, 256);
    let shares = block_on(universe.shares(universe.area(), 4.0)).unwrap().samples;
    for palette in [Palette::Twilight, Palette::Plain, Palette::ColourBlindSafe, Palette::Paper] {
        // On paper it is the ink that counts.
        let ink = |luma: f64| if palette == Palette::Paper { 255.0 - luma } else { luma };
        let lumas = lumas(&picture, palette, Rule::LIFE);
        let mean_where = |is_wanted: fn([u8; 2]) -> bool| {
            let pixels = lumas.iter().zip(&shares).filter(|(_, shares)| is_wanted(**shares));
            mean(pixels.map(|(&luma, _)| ink(luma)))
        };
        let changing = mean_where(|[_, active]| active > 0);
        let ash = mean_where(|[occupied, active]| occupied > 0 && active == 0);
        let empty = mean_where(|shares| shares == [0, 0]);
        assert!(
            changing > 2.5 * ash && ash > empty + 20.0,
            "{palette:?}: {changing} {ash} {empty}"
        );
    }
}

#[test]
fn still_lifes_and_blinkers_do_not_glow_and_a_glider_does() {
    for generation in [0, 1] {
        let glows = ["2o$2o!", "3o!", "bo$2bo$3o!"].map(|rle| {
            let mut universe = pattern(rle);
            run_to(&mut universe, generation).unwrap();
            most_glow(&still(&mut universe, 50))
        });
        assert!(glows[..2] == [0, 0] && glows[2] > 150, "{glows:?}");
    }
}

#[test]
fn an_electron_outshines_its_wire() {
    let mut universe = pattern("x = 200, y = 1, rule = WireWorld\n100CBA98C!");
    for side in [200, 64, 20] {
        let mut lumas = lumas(&still(&mut universe, side), Palette::Twilight, Rule::WIREWORLD);
        lumas.sort_by(|a, b| b.total_cmp(a));
        let (head, wire, empty) = (lumas[0], lumas[side as usize * 2 / 3], lumas[lumas.len() - 1]);
        assert!(head > 170.0 && head > 2.0 * wire && wire > empty + 15.0, "{side}: {head} {wire}");
    }
}

#[test]
fn contrast_suits_a_young_soup_a_maze_and_thin_ash() {
    for (rule, density, generation, least) in [
        ("life", 0.5, 0, 20.0),
        ("life", 0.35, 30, 20.0),
        ("maze", 0.4, 300, 8.0),
        ("B/S012345678", 0.03, 0, 8.0),
    ] {
        let spread =
            deviation(&brightness(&still(&mut soup(rule, density, 2048, generation), 128)));
        assert!(spread > least, "{rule} at {generation}: {spread}");
    }
}

#[test]
fn the_look_does_not_jump_where_the_size_of_blocks_changes() {
    let mut universe = soup("life", 0.35, 1536, 300);
    // At 1.5, 3 and 6 cells a pixel.
    for side in [1024, 512, 256] {
        let [nearer, further] =
            [side + 1, side - 1].map(|side| brightness(&still(&mut universe, side)));
        let means = mean(nearer.iter().copied()) / mean(further.iter().copied());
        let deviations = deviation(&nearer) / deviation(&further);
        assert!(
            (means - 1.0).abs() < 0.1 && (deviations - 1.0).abs() < 0.1,
            "{side}: {means} {deviations}"
        );
    }
}

#[test]
fn a_glow_fades_through_a_film_and_goes_out() {
    // These cells are gone after two generations.
    let (mut universe, mut view) = (pattern("o$bo$2bo!"), DistantView::default());
    let glows = Vec::from_iter((0..60).map(|frames| {
        run_to(&mut universe, 2 * frames).unwrap();
        most_glow(&frame(&mut view, &mut universe, 64))
    }));
    assert!(glows[0] > 150 && glows[2] > 50 && glows[12] < glows[2] && glows[59] == 0, "{glows:?}");
}

#[test]
fn a_lone_glider_glows_steadily() {
    let mut universe = pattern("bo$2bo$3o!");
    let totals = Vec::from_iter((0..16).map(|step| {
        run_to(&mut universe, 8 * step).unwrap();
        still(&mut universe, 64).tones.iter().map(|&[glow, _]| u32::from(glow)).sum::<u32>()
    }));
    assert!(totals.iter().max().unwrap() * 2 < totals.iter().min().unwrap() * 3, "{totals:?}");
}

#[test]
fn every_engine_gives_the_same_picture() {
    let setup = Setup::soup(0.4, 1).size(Size::clamped(200, 150)).edges(Edges::Open);
    let region = Region::around(Point::default(), Size::clamped(190, 140));
    let [cpu, gpu, hashlife] = [Engine::Cpu, Engine::Gpu, Engine::HashLife].map(|engine| {
        let mut universe = start(snapshot(&setup), engine, Gpu::shared());
        run_to(&mut universe, 9).unwrap();
        block_on(DistantView::default().fit(&mut universe, region, [140, 103]))
            .unwrap()
            .clone()
            .tones
    });
    assert!(cpu == gpu && cpu == hashlife);
}

#[test]
fn any_region_fits_any_size() {
    let mut universe = soup("life", 0.4, 70, 3);
    let grid = universe.area();
    let regions = [
        grid,
        Region { width: 1, ..grid },
        Region { height: 3, ..grid },
        grid.moved(1000, 0),
        grid.with_margin(1 << 100, 5),
    ];
    let mut view = DistantView::default();
    for (region, most) in regions.into_iter().flat_map(|region| {
        [[1, 1], [2, 900], [33, 5], [69, 69], [300, 200]].map(|most| (region, most))
    }) {
        let fitted = fitted_size(region, most);
        assert!(
            fitted[0] <= most[0] && fitted[1] <= most[1] && i128::from(fitted[0]) <= region.width
        );
        for size in [fitted, most] {
            let picture = block_on(view.fit(&mut universe, region, size)).unwrap();
            assert_eq!(picture.indices().len() as u32, size[0] * size[1]);
        }
    }
    assert_eq!(fitted_size(Region { width: 4096, height: 1024, ..grid }, [500, 500]), [500, 125]);
}

#[test]
fn a_picture_of_256_colours_is_close_to_the_full_one() {
    let picture = still(&mut soup("life", 0.35, 404, 200), 101);
    let colours = DistantColours::new(Palette::Twilight, Rule::LIFE);
    let (table, mut rgb) = (colours.table(), Vec::new());
    picture.write_rgb(&colours, &mut rgb);
    let indexed =
        picture.indices().into_iter().flat_map(|index| &table[3 * usize::from(index)..][..3]);
    assert!(indexed.zip(&rgb).all(|(near, exact)| near.abs_diff(*exact) < 28));
    assert_eq!(table[..3], Palette::Twilight.colour(Rule::LIFE, 0, MAX_AGE));
}
