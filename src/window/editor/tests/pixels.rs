//! The grid pass, drawn offscreen.

use super::{Command::*, *};
use crate::{
    export::{
        distant::{DistantColours, DistantView},
        palette::{Colour, MAX_AGE, Palette},
    },
    grid::Region,
    rule::Rule,
    tree::Patch,
    window::{
        editor::Speed,
        render::{Camera, Picture, ReadyMade, Scene},
    },
};

struct Screenshot {
    pixels: Vec<u32>,
    camera: Camera,
}

impl Screenshot {
    fn of(editor: &mut Rig) -> Self {
        Self::over(&mut Picture::new(Gpu::shared(), wgpu::TextureFormat::Rgba8Unorm), editor, 1.0)
    }

    fn over(picture: &mut Picture, editor: &mut Rig, opacity: f64) -> Self {
        Self::painted(editor, |gpu, scene, screen| {
            picture.colour(scene, opacity);
            gpu.draw_on("screen", screen, |pass| picture.show(scene, pass));
        })
    }

    fn painted(editor: &mut Rig, paint: impl FnOnce(&Gpu, &Scene, &wgpu::TextureView)) -> Self {
        use wgpu::TextureUsages as Usages;
        let (gpu, scene) = (Gpu::shared(), editor.scene().unwrap());
        let usage = Usages::RENDER_ATTACHMENT | Usages::COPY_SRC | Usages::COPY_DST;
        let screen = gpu.texture("screen", [640, 480], wgpu::TextureFormat::Rgba8Unorm, usage);
        paint(gpu, &scene, &screen);
        let texture = screen.texture();
        let buffer = gpu.readback_buffer(640 * 480 * 4);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(640 * 4), ..Default::default() };
        let to = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        gpu.submit("test", |encoder| {
            encoder.copy_texture_to_buffer(texture.as_image_copy(), to, texture.size())
        });
        Self {
            pixels: pollster::block_on(gpu.read_buffer(&buffer)).unwrap(),
            camera: editor.view.camera,
        }
    }

    fn at(&self, point: [f64; 2]) -> Colour {
        let [x, y] = self.camera.pixel_at(Point::default(), point).map(|at| at as usize);
        let [red, green, blue, _] = self.pixels[y * 640 + x].to_le_bytes();
        [red, green, blue]
    }

    fn cell(&self, (x, y): Cell) -> Colour {
        self.at([x as f64 + 0.5, y as f64 + 0.5])
    }
}

/// Checks the middle 40x30 cells against the reference engine's states, and ages counted here.
fn assert_exact(editor: &mut Rig, start: &Snapshot<Patch>) {
    let (rule, generation) = (start.rule, editor.status.generation as u64);
    let mut simulation = Simulation::from_snapshot(start.clone(), Engine::Cpu).unwrap();
    simulation.step(generation.saturating_sub(MAX_AGE.into())).unwrap();
    let mut past = vec![simulation.pattern().unwrap()];
    while simulation.generation() < u128::from(generation) {
        simulation.step(1).unwrap();
        past.push(simulation.pattern().unwrap());
    }
    let shot = Screenshot::of(editor);
    for (x, y) in (-20..20).flat_map(|x| (-15..15).map(move |y| (x, y))) {
        let state = past[past.len() - 1].wide_cell(x, y);
        let unchanged = past.iter().rev().take_while(|then| then.wide_cell(x, y) == state).count();
        let age = if state == 0 && unchanged == past.len() { MAX_AGE } else { unchanged as u8 - 1 };
        let expected = editor.settings.palette.colour(rule, state, age);
        assert_eq!(
            shot.cell((x as i64, y as i64)),
            expected,
            "{rule} at {generation}: ({x}, {y}), state {state}, age {age}"
        );
    }
}

#[test]
fn every_cell_has_the_colour_of_its_state_and_exact_age() {
    for (rule, palette) in [
        ("life", Palette::Twilight),
        ("life", Palette::Plain),
        ("star-wars", Palette::ColourBlindSafe),
        ("wireworld", Palette::Twilight),
    ] {
        for mut editor in on_both_engines(&soup(0.4, Edges::Wrap).rule(rule.parse().unwrap())) {
            editor.settings.palette = palette;
            let start = editor.world();
            for generation in [0, 1, 2, 9, 120, 119, 5] {
                editor.run([GoTo(generation)]);
                assert_exact(&mut editor, &start);
            }
        }
    }
}

#[test]
fn ages_are_exact_at_unlimited_speed() {
    for mut editor in on_both_engines(&soup(0.4, Edges::Wrap).rule("B34/S34".parse().unwrap())) {
        let start = editor.world();
        editor.run([SetSpeed(Speed::Unlimited), TogglePlay]);
        for _ in 0..3 {
            // Between pictures it runs on with no ages.
            block_on(editor.editor.work());
            editor.work();
            assert_exact(&mut editor, &start);
        }
        editor.work_until(|editor| editor.status.generation > 300);
        assert_exact(&mut editor, &start);
    }
}

#[test]
fn ages_survive_a_growing_plane_and_are_kept_around_the_view_of_a_large_grid() {
    for setup in [soup(0.4, Edges::Open), soup(0.4, Edges::Wrap).size(Size::clamped(2501, 303))] {
        for mut editor in on_both_engines(&setup) {
            editor.view.camera.fit(Size::clamped(64, 48).centred().into());
            editor.settle();
            editor.view.follows = false;
            let start = editor.world();
            editor.run([GoTo(6)]);
            block_on(editor.editor.world.universe.reach(Region::of_cell(point((-777, -555)))))
                .unwrap();
            editor.work();
            assert!(editor.editor.world.seek.is_none(), "no replay is needed");
            assert_exact(&mut editor, &start);
        }
    }
}

#[test]
fn ages_are_exact_on_zooming_in_on_a_world_that_ran_zoomed_out() {
    for mut editor in on_both_engines(&soup(0.4, Edges::Wrap)) {
        let start = editor.world();
        editor.zoom(0.01);
        editor.run([GoTo(50)]);
        editor.zoom(100.0);
        assert_exact(&mut editor, &start);
    }
}

#[test]
fn the_strip_beyond_a_seam_shows_the_cells_that_it_leads_to() {
    for (edges, echo) in
        [("klein", (-11, 24)), ("sphere", (-25, 10)), ("shifted+5", (5, 24)), ("tube", (10, 24))]
    {
        let setup =
            pattern("o!").at(10, -24).size(Size::clamped(48, 48)).edges(edges.parse().unwrap());
        for mut editor in on_both_engines(&setup) {
            editor.view.camera.fit(Size::clamped(60, 60).centred().into());
            editor.settle();
            let (shot, (x, y)) = (Screenshot::of(&mut editor), echo);
            let beside = if edges == "sphere" { (x, y + 1) } else { (x + 1, y) };
            assert!(shot.cell(echo)[2] > shot.cell(beside)[2] + 20, "{edges}");
        }
    }
}

#[test]
fn a_drawn_cell_is_newborn_and_an_erased_one_leaves_no_trail() {
    for mut editor in on_both_engines(&pattern("2o$2o!").size(Size::clamped(20, 20))) {
        editor.run([GoTo(30), press((5, 5), Tool::Draw), press((0, 0), Tool::Erase), Release]);
        let (shot, colour) = (Screenshot::of(&mut editor), |state, age| {
            Palette::Twilight.colour(Rule::LIFE, state, age)
        });
        let expected = [colour(1, 0), colour(0, MAX_AGE), colour(1, MAX_AGE)];
        assert_eq!([(5, 5), (0, 0), (-1, -1)].map(|cell| shot.cell(cell)), expected);
    }
}

#[test]
fn from_afar_the_window_has_the_colours_of_a_saved_picture() {
    let setup = Setup::soup(0.35, 1).size(Size::clamped(1600, 1200)).edges(Edges::Dead);
    for (mut editor, palette) in
        on_both_engines(&setup).into_iter().zip([Palette::Paper, Palette::Twilight])
    {
        editor.settings.palette = palette;
        editor.zoom(0.4 / editor.view.camera.scale());
        editor.run([GoTo(20)]);
        let (universe, mut saved) = (&mut editor.editor.world.universe, Vec::new());
        block_on(DistantView::default().fit(universe, universe.area(), [640, 480]))
            .unwrap()
            .write_rgb(&DistantColours::new(palette, Rule::LIFE), &mut saved);
        let shown = Screenshot::of(&mut editor).pixels;
        let shown = shown.iter().flat_map(|pixel| pixel.to_le_bytes().into_iter().take(3));
        // The camera's arithmetic can round a weight the other way.
        assert!(shown.zip(saved).all(|(shown, saved)| shown.abs_diff(saved) <= 8), "{palette:?}");
    }
}

#[test]
fn the_look_does_not_jump_at_a_cell_a_pixel() {
    let mut editor = editor(&Setup::soup(0.35, 1).size(Size::clamped(800, 600)));
    editor.run([GoTo(60)]);
    let mut mean_green = |scale: f64| {
        editor.zoom(scale / editor.view.camera.scale());
        let pixels = Screenshot::of(&mut editor).pixels;
        pixels.iter().map(|pixel| f64::from(pixel >> 8 & 255)).sum::<f64>() / pixels.len() as f64
    };
    for scale in [1.0, 2.0] {
        let change = mean_green(scale * 1.01) / mean_green(scale / 1.01);
        assert!((change - 1.0).abs() < 0.12, "{scale}: {change}");
    }
}

#[test]
fn from_afar_a_lone_cell_still_shows_beside_a_crowd() {
    let crowd = "500o$".repeat(100);
    let setup = pattern(&format!("x = 0, y = 0, rule = B/S012345678\n{crowd}1500bo!"));
    let mut editor = editor(&setup.at(-499, -433).size(Size::clamped(4096, 4096)));
    editor.settings.palette = Palette::Plain;
    let shot = Screenshot::of(&mut editor);
    let around = (-10..10).flat_map(|x| (-10..10).map(move |y| (1001 + x, y - 333)));
    assert!(around.map(|cell| shot.cell(cell)[0]).max().unwrap() > 10);
}

#[test]
fn grid_lines_and_the_pen_stand_out_in_every_palette() {
    let mut editor = editor(&soup(0.0, Edges::Dead));
    for (palette, _) in Palette::ALL {
        editor.settings.palette = palette;
        let (shot, empty) =
            (Screenshot::of(&mut editor), palette.colour(Rule::LIFE, 0, MAX_AGE)[1]);
        let across_a_cell = (0..20).map(|step| shot.at([f64::from(step) / 20.0, 0.5])[1]);
        assert!(
            across_a_cell.map(|green| green.abs_diff(empty)).max().unwrap() > 10,
            "{palette:?}"
        );
        assert!(palette.pen_colour(Rule::LIFE)[1].abs_diff(empty) > 200, "{palette:?}");
    }
}

#[test]
fn grid_lines_appear_only_zoomed_in() {
    let mut editor = editor(&soup(1.0, Edges::Dead));
    let has_lines = |editor: &mut Rig| {
        let shot = Screenshot::of(editor);
        (0..40).any(|step| shot.at([f64::from(step) / 20.0, 0.5]) != shot.cell((0, 0)))
    };
    assert!(has_lines(&mut editor));
    editor.view.grid_lines = false;
    assert!(!has_lines(&mut editor));
    editor.view.grid_lines = true;
    editor.zoom(0.4);
    assert!(!has_lines(&mut editor));
}

#[test]
fn blending_evens_out_a_rule_that_flashes() {
    let mut editor = editor(&soup(0.0, Edges::Wrap).rule("B0/S".parse().unwrap()));
    editor.settings.palette = Palette::Plain;
    let mut picture = Picture::new(Gpu::shared(), wgpu::TextureFormat::Rgba8Unorm);
    let mut next = |opacity| {
        editor.run([Step]);
        Screenshot::over(&mut picture, &mut editor, opacity).cell((0, 0))[0]
    };
    assert_eq!([next(1.0), next(1.0)], [255, 0]);
    assert!(next(0.1).abs_diff(next(0.1)) < 30);
}

#[test]
fn a_selection_is_tinted_on_both_sides_of_the_seam() {
    let mut editor = editor(&soup(0.0, Edges::Wrap));
    editor.stroke(Tool::Select, &[(30, 22), (33, 25)]);
    let shot = Screenshot::of(&mut editor);
    let is_tinted = |cell| shot.cell(cell) != shot.cell((0, 0));
    assert_eq!([(31, 23), (-31, 22), (30, -23), (-32, -24)].map(is_tinted), [true; 4]);
    assert_eq!([(29, 23), (-30, 22), (30, 0), (-32, -22)].map(is_tinted), [false; 4]);
}

#[test]
fn a_ready_made_picture_has_the_pixels_of_the_shaders() {
    for (edges, palette) in [(Edges::Wrap, Palette::Twilight), (Edges::Dead, Palette::Paper)] {
        let mut editor = editor(&soup(0.3, edges).size(Size::clamped(700, 900)));
        editor.settings.palette = palette;
        editor.run([GoTo(40)]);
        let copied = Screenshot::painted(&mut editor, |gpu, scene, screen| {
            let mut picture = ReadyMade::new(wgpu::TextureFormat::Rgba8Unorm).unwrap();
            assert!(ReadyMade::suits(scene));
            picture.colour(scene);
            for part in [[[0, 0], [301, 480]], [[301, 0], [999, 77]], [[301, 77], [640, 999]]] {
                picture.copy_to(gpu, screen.texture(), [0, 0], part);
            }
        });
        for (index, (a, b)) in
            copied.pixels.iter().zip(Screenshot::of(&mut editor).pixels).enumerate()
        {
            let mut channels = a.to_le_bytes().into_iter().zip(b.to_le_bytes());
            assert!(channels.all(|(a, b)| a.abs_diff(b) <= 1), "{edges}: pixel {index}");
        }
        editor.view.camera.pan([3.0, 0.0]);
        assert!(!ReadyMade::suits(&editor.scene().unwrap()));
    }
}

#[test]
fn hexagons_and_triangles_have_their_colours_up_to_their_corners_and_the_pointer_agrees() {
    for (rule, size) in
        [("B2/S34H", "24x18"), ("R1,C2,S3-4,B4-5,NL", "24x16"), ("R1,C2,S3-4,B4-5,NL", "22x16")]
    {
        let setup = Setup::soup(0.5, 1).rule(rule.parse().unwrap()).size(size.parse().unwrap());
        for mut editor in on_both_engines(&setup) {
            (editor.settings.palette, editor.view.grid_lines) = (Palette::Plain, false);
            editor.settle();
            let (shot, alive) = (Screenshot::of(&mut editor), editor.cells());
            for (x, y) in (-8..8).flat_map(|x| (-6..6).map(move |y| (x, y))) {
                let (camera, cell) = (shot.camera, point((x, y)));
                assert!(
                    rule.ends_with('H')
                        || camera.points_up(cell)
                            == Edges::Wrap.points_up(editor.status.area, cell)
                );
                for corner in camera.lattice().corners(camera.points_up(cell)) {
                    let offset = corner.map(|at| 0.5 + 0.75 * at);
                    let colour = shot.at([x as f64 + offset[0], y as f64 + offset[1]]);
                    assert_eq!(
                        colour,
                        [255 * u8::from(alive.contains(&(x, y))); 3],
                        "{rule}: {x}, {y}"
                    );
                    assert_eq!(camera.cell_at(camera.pixel_at(cell, offset)), cell);
                }
            }
        }
    }
}

#[test]
fn von_neumanns_states_are_arrows_from_near_by() {
    for mut editor in
        on_both_engines(&pattern("#CXRLE Pos=0,0\nx = 2, y = 1, rule = JvN29:T16,12\nIJ!"))
    {
        editor.settle();
        let (shot, rule) = (Screenshot::of(&mut editor), editor.status.layout.rule);
        let [empty, ink] = [0, 9].map(|state| editor.settings.palette.colour(rule, state, MAX_AGE));
        // Each shaft starts from the side that its arrow points away from.
        let seen =
            [[0.15, 0.5], [0.35, 0.85], [1.15, 0.7], [1.5, 0.85]].map(|point| shot.at(point));
        assert_eq!(seen, [ink, empty, empty, ink]);
    }
}
