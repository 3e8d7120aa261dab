//! Which engine the window uses, and what happens when its device goes.

use wgpu::DeviceType;

use super::{Command::*, *};
use crate::{platform::Clock, rule::Rule, universe::Samples, window::editor::Speed};

fn graphics_card(gpu: &Gpu) -> Gpu {
    gpu.posing_as(DeviceType::DiscreteGpu, Clock::default())
}

#[test]
fn auto_steps_on_the_cpu_beside_a_software_adapter_and_on_a_graphics_card_otherwise() {
    let software = Gpu::shared().posing_as(DeviceType::Cpu, Clock::default());
    let card = graphics_card(Gpu::shared());
    for (gpu, asked, expected) in [
        (&software, Engine::Auto, Engine::Cpu),
        (&software, Engine::Gpu, Engine::Gpu),
        (&card, Engine::Auto, Engine::Gpu),
        (&card, Engine::Cpu, Engine::Cpu),
        (&card, Engine::Reference, Engine::Reference),
    ] {
        let mut editor = editor_on(gpu, asked, &soup(0.35, Edges::Wrap));
        let start = editor.world();
        editor.run([GoTo(40), Back]);
        assert_eq!((editor.status.engine, editor.world()), (expected, stepped(start, 39)));
        let raster = editor.frame().unwrap().layers.cells.as_ref().unwrap();
        let is_on_device = matches!(raster.samples, Samples::Texture(_));
        assert_eq!(is_on_device, expected == Engine::Gpu);
    }
}

#[test]
fn the_cpu_keeps_the_world_moving_while_a_new_rule_compiles() {
    let mut editor =
        editor_on(&graphics_card(Gpu::shared()), Engine::Auto, &soup(0.35, Edges::Wrap));
    assert_eq!(editor.status.engine, Engine::Gpu);
    let rule: Rule = "B3467/S0258".parse().unwrap();
    editor.apply_now(SetRule(rule));
    let universe = &editor.editor.world.universe;
    assert!(universe.engine() == Engine::Cpu && universe.is_preparing() && !universe.must_wait());

    let start = editor.world();
    editor.run([SetSpeed(Speed::PerSecond(200)), TogglePlay]);
    editor.work_until(|editor| editor.status.engine == Engine::Gpu && editor.generation() > 5);
    assert_eq!(editor.world(), stepped(start, editor.generation()));
}

#[test]
fn a_size_that_the_adapter_refuses_goes_to_the_cpu_unless_the_gpu_was_named() {
    // Eight planes of this width need 16384 texels, and this device is given fewer.
    let (card, size) = (graphics_card(&Gpu::with_default_limits()), Size::clamped(65536, 8));
    let setup = soup(0.3, Edges::Wrap).rule("23/3/256".parse().unwrap());
    let mut editor = editor_on(&card, Engine::Gpu, &setup);
    let start = editor.world();
    editor.run([SetSize(size)]);
    assert!(editor.take_error().contains("not 65536x8"));
    editor.run([Step]);
    assert_eq!(editor.world(), stepped(start, 1));
    assert!(!editor.status.can_undo);

    let mut editor = editor_on(&card, Engine::Auto, &setup);
    editor.run([SetSize(size)]);
    assert_eq!((editor.status.layout.size, editor.status.engine), (size, Engine::Cpu));
    editor.run([Undo]);
    assert_eq!(editor.status.engine, Engine::Gpu);
}

/// `tests/program/window.rs` loses a device for real.
#[test]
fn after_a_device_fails_the_world_is_replayed_and_the_command_that_met_it_still_happens() {
    let gpu = Gpu::for_one_test(None);
    let mut editor = editor_on(&gpu, Engine::Gpu, &soup(0.0, Edges::Wrap));
    editor.run([GoTo(50)]);
    editor.checkpoint_now();
    editor.stroke(Tool::Draw, &[(0, 0), (1, 0), (1, 1), (0, 1)]);
    editor.run([GoTo(70), SetEdges(Edges::Dead), GoTo(75)]);

    gpu.fail("a test said so");
    editor.stroke(Tool::Draw, &[(9, 9)]);
    let expected = [(0, 0), (1, 0), (0, 1), (1, 1), (9, 9)];
    assert_eq!((editor.status.engine, editor.generation()), (Engine::Cpu, 75));
    assert_eq!(editor.cells(), expected);

    editor.run([UseDevice(Device::Open(Gpu::shared().clone()))]);
    assert_eq!((editor.status.engine, editor.cells()), (Engine::Gpu, expected.into()));
    editor.run([Undo, Undo, Undo]);
    assert_eq!((editor.generation(), editor.cells()), (50, Vec::new()));
}
