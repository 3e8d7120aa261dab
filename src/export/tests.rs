use std::{cell::RefCell, collections::HashMap, fs, io::Cursor};

use super::{
    palette::{Colour, MAX_AGE},
    *,
};
use crate::{
    engine::Engine,
    grid::{Point, Rect, Size},
    rule::Rule,
    tree::Patch,
    universe::{Setup, Snapshot},
};

type Image = (u32, u32, Vec<Colour>);

fn record(
    path: PathBuf,
    simulation: &mut Simulation,
    length: (Generation, NonZeroU128),
    style: Style,
    stop: &AtomicBool,
    progress: &dyn Fn(f32),
) -> Result<Vec<String>> {
    pollster::block_on(super::record(path, simulation, length, style, stop, progress))
}

fn simulation(setup: &Setup) -> Simulation {
    Simulation::new(setup, Engine::Reference).unwrap()
}

fn style(palette: Palette, scale: u32) -> Style {
    Style { palette, scale: NonZeroU32::new(scale), ..Style::default() }
}

fn recorded(name: &str, setup: &Setup, (generations, every): (u64, u64), style: Style) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let timing = (generations.into(), NonZeroU128::new(every.into()).unwrap());
    let stop = AtomicBool::new(false);
    let warnings =
        record(path.clone(), &mut simulation(setup), timing, style, &stop, &|_| {}).unwrap();
    assert_eq!(warnings, [""; 0]);
    fs::read(path).unwrap()
}

fn png(bytes: &[u8]) -> Image {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    (info.width, info.height, pixels.as_chunks().0.to_vec())
}

fn gif(bytes: &[u8]) -> Vec<Image> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let image = |frame: gif::Frame| {
        let pixels = frame.buffer.chunks(4).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
        (frame.width.into(), frame.height.into(), pixels)
    };
    options.read_info(bytes).unwrap().into_iter().map(|frame| image(frame.unwrap())).collect()
}

/// The picture of `view` at a generation, from a plain count of when each cell last changed.
fn expected(setup: &Setup, generation: u64, view: Rect, style: Style) -> Image {
    let mut simulation = simulation(setup);
    let mut cells = HashMap::new();
    for now in 0..=generation {
        let pattern = simulation.pattern().unwrap();
        for at in (view.x..view.right()).flat_map(|x| (view.y..view.bottom()).map(move |y| (x, y)))
        {
            let (state, since) = cells.entry(at).or_insert((0, None));
            if *state != pattern.wide_cell(at.0.into(), at.1.into()) {
                (*state, *since) = (pattern.wide_cell(at.0.into(), at.1.into()), Some(now));
            }
        }
        simulation.step(1).unwrap();
    }
    let scale = style.scale.unwrap().get();
    let (width, height) = (view.width * scale, view.height * scale);
    let pixel = |index: u32| {
        let (x, y) = (index % width / scale, index / width / scale);
        let (state, since) = cells[&(view.x + i64::from(x), view.y + i64::from(y))];
        let age = since.map_or(MAX_AGE, |since| (generation - since).min(MAX_AGE.into()) as u8);
        style.palette.colour(simulation.rule(), state, age)
    };
    (width, height, (0..width * height).map(pixel).collect())
}

#[test]
fn a_png_has_the_palettes_colour_for_each_state_and_age() {
    let size = Size::clamped(70, 9);
    for (rule, palette, scale, generation) in [
        ("life", Palette::Twilight, 3, 0),
        ("life", Palette::Twilight, 1, 7),
        ("highlife", Palette::ColourBlindSafe, 2, 90),
        ("B0123/S2", Palette::Plain, 1, 21),
        ("wireworld", Palette::Twilight, 2, 30),
        ("2/13/21", Palette::Twilight, 1, 40),
    ] {
        let setup = Setup::soup(0.4, 5).size(size).rule(rule.parse().unwrap());
        let style = style(palette, scale);
        let image = png(&recorded("a.png", &setup, (generation, 1), style));
        assert!(image == expected(&setup, generation, size.centred(), style), "{rule}");
    }
}

#[test]
fn a_gif_has_the_first_generation_every_kth_and_the_last() {
    let size = Size::clamped(33, 20);
    let (setup, style) = (Setup::soup(0.3, 2).size(size), style(Palette::Twilight, 2));
    for (every, generations) in [(1, &[0, 1, 2][..]), (4, &[0, 4, 8, 9]), (40, &[0, 40, 80])] {
        let last = *generations.last().unwrap();
        let frames = gif(&recorded("a.GIF", &setup, (last, every), style));
        let wanted = generations.iter().map(|&at| expected(&setup, at, size.centred(), style));
        assert!(frames.into_iter().eq(wanted), "every {every}");
    }
}

#[test]
fn pictures_of_an_open_plane_follow_the_cells() {
    let (setup, style) = (Setup::pattern("3o$o$bo!".parse().unwrap()), style(Palette::Twilight, 1));
    let last = Size::clamped(3, 3).at(-2, -2);
    assert!(png(&recorded("a.png", &setup, (4, 1), style)) == expected(&setup, 4, last, style));
    let journey = Size::clamped(13, 13).at(-11, -11);
    let frames = gif(&recorded("a.gif", &setup, (40, 1), style));
    assert_eq!(frames.len(), 41);
    for generation in [0, 17, 40] {
        assert!(frames[generation as usize] == expected(&setup, generation, journey, style));
    }
}

#[test]
fn ages_survive_when_the_open_plane_moves() {
    let world = |x, generation| {
        let block =
            simulation(&Setup::pattern("2o$2o!".parse().unwrap())).dense_snapshot().unwrap();
        let cells = block.cells.grid.region(Size::clamped(99, 9).at(x, -2));
        Snapshot {
            cells: Patch { grid: cells, corner: Point::new(x.into(), -2) },
            generation,
            ..block
        }
    };
    let mut moved = [0; 4];
    aged_frame::AgedFrame::first(world(-3, 0))
        .followed_by(world(-70, 1))
        .paint_row((-1, 0), &mut moved);
    let table = aged_frame::colour_table(Palette::Twilight, Rule::LIFE);
    let colour = |state, age| Palette::Twilight.colour(Rule::LIFE, state, age);
    let (empty, alive) = (colour(0, MAX_AGE), colour(1, 1));
    assert_eq!(moved.map(|at| table.as_chunks().0[usize::from(at)]), [empty, alive, alive, empty]);
}

#[test]
fn an_empty_plane_and_a_rule_of_256_states_can_be_drawn() {
    let empty = Setup::pattern("x = 0, y = 0\n!".parse().unwrap());
    assert_eq!(gif(&recorded("a.gif", &empty, (2, 1), Style::default())).len(), 3);
    assert_eq!(png(&recorded("a.png", &empty, (2, 1), style(Palette::Plain, 1))).2, [[0; 3]]);
    let longest = Setup::pattern("x = 1, y = 1, rule = /2/256\nyO!".parse().unwrap());
    let (.., pixels) = png(&recorded("a.png", &longest, (0, 1), style(Palette::Plain, 1)));
    assert_eq!(pixels, [Palette::Plain.colour("/2/256".parse().unwrap(), 255, 0)]);
}

#[test]
fn a_picture_that_is_too_large_is_refused_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut soup = simulation(&Setup::soup(0.5, 1));
    for scale in [1000, u32::MAX] {
        let (path, stop) = (folder.path().join("a.png"), AtomicBool::new(false));
        let refusal = record(
            path,
            &mut soup,
            (0, NonZeroU128::MIN),
            style(Palette::Plain, scale),
            &stop,
            &|_| {},
        );
        let message = refusal.unwrap_err().to_string();
        assert!(message.contains(&format!("{}x", 256 * u64::from(scale))), "{message}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_gif_that_outgrows_its_limit_keeps_the_frames_so_far() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.gif");
    let mut line =
        simulation(&Setup::pattern("x = 0, y = 0, rule = B1/S\no21843bo!".parse().unwrap()));
    let timing = (3, NonZeroU128::MIN);
    let stop = AtomicBool::new(false);
    let warnings =
        record(path.clone(), &mut line, timing, style(Palette::Plain, 3), &stop, &|_| {}).unwrap();
    assert!(warnings[0].contains("ends before generation 1"), "{warnings:?}");
    assert_eq!((gif(&fs::read(path).unwrap()).len(), line.generation()), (1, 3));
}

/// A picture in the paper palette at scale 4 as text, with a character for each cell. It must have
/// its grid lines.
fn ruled_cells((width, height, pixels): &Image) -> String {
    let colour = |state| Palette::Paper.colour(Rule::LIFE, state, 0);
    let pixel = |x: u32, y: u32| pixels[(y * width + x) as usize];
    for (x, y) in (0..*width).flat_map(|x| (0..*height).map(move |y| (x, y))) {
        let expected = match x % 4 == 0 || y % 4 == 0 {
            true => Palette::Paper.line_colour(Rule::LIFE),
            false => pixel(x / 4 * 4 + 1, y / 4 * 4 + 1),
        };
        assert_eq!(pixel(x, y), expected, "{x},{y}");
    }
    assert_eq!((width % 4, height % 4), (1, 1));
    let cell = |x, y| match pixel(x * 4 + 1, y * 4 + 1) {
        shown if shown == colour(0) => '.',
        shown if shown == colour(1) => 'O',
        _ => '?',
    };
    let row = |y| (0..width / 4).map(|x| cell(x, y)).collect::<String>();
    (0..height / 4).map(row).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_picture_can_have_a_margin_grid_lines_and_a_region_across_a_seam() {
    let ruled = Style { margin: 1, grid_lines: true, ..style(Palette::Paper, 4) };
    let blinker = Setup::pattern("3o!".parse().unwrap());
    let torus = blinker.clone().size(Size::clamped(8, 8)).at(-4, -4);
    let across = Style { region: Some(Size::clamped(3, 3).at(4, 3).into()), ..ruled };
    for (setup, style, last) in [
        (&blinker, ruled, "... .O. .O. .O. ..."),
        (&torus, across, "..... ..O.. ..O.. ..O.. ....."),
    ] {
        assert_eq!(ruled_cells(&png(&recorded("a.png", setup, (1, 1), style))), last);
        let frames = gif(&recorded("a.gif", setup, (1, 1), style));
        assert_eq!(
            frames.iter().map(ruled_cells).collect::<Vec<_>>(),
            ["..... ..... .OOO. ..... .....", "..... ..O.. ..O.. ..O.. ....."]
        );
    }
}

#[test]
fn a_region_of_a_huge_pattern_is_filmed_with_its_frame_time_and_progress() {
    let folder = tempfile::tempdir().unwrap();
    let (path, far) = (folder.path().join("a.gif"), 1 << 80);
    let setup = Setup::pattern("2o7bo$2o8bo$8b3o!".parse().unwrap()).at(-8, 0);
    let mut world = Simulation::new(&setup, Engine::HashLife).unwrap();
    world.wide_step(4 * far as u128).unwrap();
    let style = Style {
        region: Some(Region::new(Point::new(far, far), Size::clamped(4, 4))),
        grid_lines: true,
        frame_time: Some(Duration::from_millis(250)),
        ..style(Palette::Paper, 4)
    };
    let (shares, stop) = (RefCell::new(Vec::new()), AtomicBool::new(false));
    let progress = |share| shares.borrow_mut().push(share);
    record(path.clone(), &mut world, (4, NonZeroU128::MIN), style, &stop, &progress).unwrap();

    let bytes = fs::read(path).unwrap();
    let frames: Vec<_> = gif(&bytes).iter().map(ruled_cells).collect();
    assert_eq!([&frames[0], &frames[4]], [".O.. ..O. OOO. ....", ".... ..O. ...O .OOO"]);
    let mut frames = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap().into_iter();
    assert!(frames.all(|frame| frame.unwrap().delay == 25));
    let mut shares = shares.into_inner();
    shares.dedup();
    assert_eq!(shares, [0.0, 0.25, 0.5, 0.75, 1.0]);
}

#[test]
fn hexagons_triangles_and_arrows_have_their_shapes_in_pictures_and_in_both_kinds_of_gif() {
    // One cell covers this many times the square of the scale.
    let root_3 = 3f64.sqrt();
    for (rule, cell, area) in
        [("B/S0H", "o", 2.0 / root_3), ("R1,C2,S0,B,NL", "o", root_3), ("JvN29", "I", 0.33)]
    {
        for grid in ["", ":T6,4"] {
            let setup = Setup::pattern(
                format!("x = 1, y = 1, rule = {rule}{grid}\n{cell}!").parse().unwrap(),
            );
            let style = Style { margin: 1, ..style(Palette::Plain, 60) };
            let picture = png(&recorded("a.png", &setup, (1, 1), style));
            let inked = picture.2.iter().filter(|&&colour| colour != [0; 3]).count();
            assert!((inked as f64 / 3600.0 - area).abs() < 0.03, "{rule}: {inked}");
            assert_eq!(gif(&recorded("a.gif", &setup, (1, 1), style)), [picture.clone(), picture]);

            let fitted =
                Style { scale: None, fit: Some(Size::clamped(200, 90)), grid_lines: true, ..style };
            let (width, height, _) = gif(&recorded("a.gif", &setup, (1, 1), fitted))[0];
            assert!(width <= 200 && height <= 90);
        }
    }
}
