//! The WGSL is valid, and agrees with the Rust that drives it.

use std::mem::offset_of;

use naga::{AddressSpace, ImageClass, StorageAccess, TypeInner};

use super::*;
use crate::{
    engine::gpu::{census::Totals, job::Job, source::SurveyStage},
    shader_checks::{Shader, assert_chromium_accepts},
};

fn shader(program: Program) -> Shader {
    Shader::new(program.to_string(), program.wgsl())
}

fn validated(program: Program) -> naga::Module {
    shader(program).validated()
}

fn every_program(rule: Rule) -> Vec<Program> {
    let survey = Program::Survey { planes: rule.planes(), stage: SurveyStage::Rate };
    let mut programs = vec![Program::Census { rule }, survey, Program::Tally];
    for (edges, size) in [
        (Edges::Dead, Size::DEFAULT),
        (Edges::Wrap, Size::DEFAULT),
        (Edges::Wrap, Size::clamped(100, 99)),
    ] {
        let layout = Layout { rule, edges, size };
        for kernel in Kernel::on_any_adapter(layout) {
            let planner = plan::Planner::new(layout, kernel, kernel, &wgpu::Limits::default());
            let mut own = planner.programs();
            own.dedup();
            programs.extend(own);
        }
    }
    programs
}

#[test]
fn naga_accepts_every_variant_and_it_takes_what_its_shape_says() {
    for program in RULES.iter().flat_map(|rule| every_program(rule.parse().unwrap())) {
        let module = validated(program);
        let Program::Step { shape, .. } = program else { continue };
        assert_eq!(program.wgsl().contains("subgroupShuffle"), shape.needs_subgroups());
        assert_eq!(module.entry_points[0].workgroup_size, [shape.threads(), 1, 1]);
        let variables = module.global_variables.iter().map(|(_, variable)| variable);
        let bytes = variables
            .filter(|variable| variable.space == AddressSpace::WorkGroup)
            .map(|variable| module.types[variable.ty].inner.size(module.to_ctx()))
            .map(|bytes| bytes.next_multiple_of(16));
        assert_eq!(bytes.sum::<u32>(), shape.workgroup_bytes(), "{program}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn chromium_accepts_every_variant() {
    let programs = RULES.iter().flat_map(|rule| every_program(rule.parse().unwrap()));
    assert_chromium_accepts(&Vec::from_iter(programs.map(shader)));
}

#[test]
fn no_program_reads_a_storage_texture_for_which_dx12_would_set_no_barrier() {
    for program in every_program(Rule::LIFE) {
        for (_, ty) in validated(program).types.iter() {
            if let TypeInner::Image { class: ImageClass::Storage { access, .. }, .. } = ty.inner {
                assert_eq!(access, StorageAccess::STORE, "{program}");
            }
        }
    }
}

#[test]
fn structs_have_the_same_layout_in_rust_and_wgsl() {
    macro_rules! assert_layout {
        ($program:expr, $name:ident: $($field:ident)*) => {
            let module = validated($program);
            let found = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(stringify!($name)));
            let TypeInner::Struct { members, span } = &found.unwrap().1.inner else { panic!() };
            let offsets: Vec<_> = members.iter().map(|m| (m.name.as_deref().unwrap(), m.offset as usize)).collect();
            assert_eq!(offsets, [$((stringify!($field), offset_of!($name, $field))),*]);
            assert_eq!(*span as usize, size_of::<$name>());
        };
    }
    assert_layout!(Program::Census { rule: Rule::LIFE }, Totals: population firing bounds workgroups);
    assert_layout!(
        Program::Survey { planes: 1, stage: SurveyStage::Rate },
        Job: size band tiles generations kept_rows threads_across wake_level columns
    );
}
