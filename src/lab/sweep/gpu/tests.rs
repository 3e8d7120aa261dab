use proptest::prelude::*;

use super::{
    buffers::{Findings, LAYERS_A_PACK, Params},
    kernels::{SHADER, variant},
    tiling::{BLOCK_SIDE, THREADS, Tiling},
    *,
};
use crate::{
    engine::testing::seeded,
    shader_checks::{Shader, assert_chromium_accepts, assert_layout},
};

fn every_variant() -> [Shader; 4] {
    [(false, false), (false, true), (true, false), (true, true)].map(|(wraps, looks_ahead)| {
        let name = format!("sweep (wraps: {wraps}, looks ahead: {looks_ahead})");
        Shader::new(name, variant(SHADER, wraps, looks_ahead))
    })
}

#[test]
fn naga_accepts_every_variant_and_they_agree_with_rust() {
    for shader in every_variant() {
        let module = shader.validated();
        assert_eq!(module.entry_points[0].workgroup_size, [THREADS, 1, 1]);
        assert_layout!(shader, "Params", Params: size tile margin tiles layers generations first_ahead parity);
        assert_layout!(shader, "Findings", Findings: differing touched_wall tiles_stepped);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn chromium_accepts_every_variant() {
    assert_chromium_accepts(&every_variant());
}

/// Sides of every magnitude up to the largest.
fn any_side() -> impl Strategy<Value = u32> {
    (0..=16u32).prop_flat_map(|bits| 1..=1u32 << bits)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn tiles_cover_any_batch_within_the_least_limits(
        width in any_side(), height in any_side(), wraps: bool,
    ) {
        let height = height.min((MOST_CELLS / u64::from(width)) as u32);
        let size = Size::clamped(width, height);
        let tiling = Tiling::new(size, wraps);
        for (axis, cells) in [(tiling.across, width), (tiling.down, height)] {
            prop_assert!(axis.tiles * (axis.blocks - 2 * axis.margin) * BLOCK_SIDE >= cells);
        }
        let limits = wgpu::Limits::default();
        let threads = tiling.across.blocks * tiling.down.blocks;
        prop_assert!(threads <= limits.max_compute_invocations_per_workgroup);
        let packs = (MOST_CELLS / size.cells()).min(MOST_PACKS);
        let workgroups = tiling.workgroups(LAYERS_A_PACK * packs as usize);
        prop_assert!(workgroups <= limits.max_compute_workgroups_per_dimension.into());
        prop_assert!(8 * packs * size.cells() <= limits.max_storage_buffer_binding_size);
    }
}

#[test]
fn a_small_world_is_one_tile_and_the_default_size_keeps_most_of_its_work() {
    for (side, wraps) in [(16, true), (64, true), (64, false), (33, false)] {
        assert_eq!(Tiling::new(Size::clamped(side, side), wraps).most_generations(), u32::MAX);
    }
    let workgroups = Tiling::new(Size::DEFAULT, true).workgroups(1);
    let cells_stepped = workgroups * u64::from(THREADS * BLOCK_SIDE * BLOCK_SIDE);
    assert!(Size::DEFAULT.cells() as f64 / cells_stepped as f64 > 0.7);
}

#[test]
fn the_check_refuses_a_kernel_with_one_mistake() {
    for (right, wrong) in [
        ("rule[17]", "rule[16]"),
        ("around.corners & sides & ends", "around.corners"),
        ("in_layer * kept", "in_layer * params.tile"),
    ] {
        assert!(SHADER.contains(right));
        let faulty = SHADER.replace(right, wrong);
        let refusal = PackStepper::from_shader(Gpu::shared().clone(), &faulty).err().unwrap();
        assert!(refusal.to_string().contains("wrong cells"), "{wrong}: {refusal}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_gl_backend_passes_the_check() {
    PackStepper::new(Gpu::for_one_test(Some("[gl"))).unwrap();
}
