//! Copies a part of an unfolded grid from one engine to another, without leaving the device.

use bytemuck::{Pod, Zeroable};
use wgpu::BindingResource::TextureView;

use super::{
    GpuEngine,
    job::{texel_rows, words_across},
};
use crate::{
    error::{Error, Result},
    gpu::Gpu,
    grid::{Edges, Gluing, Grid, Size, Soup},
    rule::Rule,
};

pub(super) const SHADER: &str = concat!(
    include_str!("../../../shaders/gluing.wgsl"),
    include_str!("../../../shaders/step/unfold.wgsl")
);
/// The words and texel rows that a workgroup of the shader writes.
const WORKGROUP_SIDE: u32 = 8;

/// `Gluing` in `shaders/gluing.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct GluingUniforms {
    pub(super) size: [u32; 2],
    pub(super) mirrors: [u32; 2],
    pub(super) shift: [i32; 2],
    pub(super) turns: u32,
    pub(super) padding: u32,
}

impl GluingUniforms {
    pub(crate) fn new(Gluing { mirrors, shift, turns, .. }: Gluing, size: Size) -> Self {
        let size = [size.width(), size.height()];
        Self { size, mirrors: mirrors.map(u32::from), shift, turns: turns.into(), padding: 0 }
    }
}

/// `Unfolding` in the shader.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Uniforms {
    pub(super) gluing: GluingUniforms,
    pub(super) corner: [i32; 2],
    pub(super) size: [u32; 2],
    pub(super) planes: u32,
    pub(super) padding: [u32; 3],
}

struct Pipeline(wgpu::ComputePipeline);

impl Pipeline {
    fn compile(gpu: &Gpu) -> Self {
        Self(gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("unfold"),
            layout: None,
            module: &gpu.shader("unfold", SHADER),
            entry_point: Some("main"),
            compilation_options: Default::default(),
            cache: None,
        }))
    }
}

impl GpuEngine {
    /// Queues the replacement of all the cells by those of `source`, unfolded, from `corner` on.
    /// That must be the corner of a texel.
    pub(crate) async fn copy_unfolded(
        &mut self,
        source: &Self,
        gluing: Gluing,
        corner: [i32; 2],
    ) -> Result<()> {
        debug_assert!(corner[0] % 32 == 0 && corner[1] % 4 == 0);
        let (gpu, board, size) = (&self.gpu, &mut self.board, self.layout.size);
        let uniforms = Uniforms {
            gluing: GluingUniforms::new(gluing, source.size()),
            corner,
            size: [size.width(), size.height()],
            planes: self.layout.rule.planes() as u32,
            padding: [0; 3],
        };
        let submit = || {
            let pipeline = gpu.cached(|| Pipeline::compile(gpu));
            let uniforms = gpu.uniform_buffer("unfold", &uniforms);
            let resources = [
                uniforms.as_entire_binding(),
                TextureView(source.current()),
                TextureView(&board.current().view),
                board.tally.buffer.as_entire_binding(),
            ];
            let bindings = gpu.bind("unfold", &pipeline.0.get_bind_group_layout(0), resources);
            gpu.submit("unfold", |encoder| {
                let mut pass = encoder.begin_compute_pass(&Default::default());
                pass.set_pipeline(&pipeline.0);
                pass.set_bind_group(0, &bindings, &[]);
                let [across, down] = [words_across(size), texel_rows(size)]
                    .map(|texels| texels.div_ceil(WORKGROUP_SIDE));
                pass.dispatch_workgroups(across, down, 1);
            })
        };
        let submission = gpu.with_error_scope(submit).await.map_err(|why| gpu.fail(why))?;
        board.last_submission = Some(submission);
        board.tally.expect(1);
        board.progress.forget();
        Ok(())
    }

    /// Waits for all that is queued on the device, and fails if any of this engine's was dropped.
    pub(crate) async fn confirm(&self) -> Result<()> {
        self.board.tally.read_checked(&self.gpu, "confirm", 0, |_, _| {}).await.map(drop)
    }

    /// Fails unless the device unfolds a small grid with these edges as the CPU does.
    pub(crate) async fn check_unfolding(gpu: &Gpu, edges: Edges) -> Result<()> {
        let cells = Rule::LIFE.soup(Soup::new(0.5, 1)?, Size::clamped(70, 70));
        let mut expected = Grid::empty(Size::clamped(170, 82), 1);
        let source = Self::new(gpu, Rule::LIFE, Edges::Dead, &cells).await?;
        let mut copy = Self::new(gpu, Rule::LIFE, Edges::Dead, &expected).await?;
        copy.copy_unfolded(&source, edges.gluing(), [-32, -4]).await?;
        let size = expected.size();
        cells.unfold(edges.gluing(), size.at(-32, -4), |at, piece| {
            expected.paste(piece, at.x, at.y)
        })?;
        if copy.read(size.at(0, 0)).await? != expected {
            let adapter = gpu.description();
            return Err(Error::Gpu(format!("{adapter} cannot be trusted with {edges} edges")));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shader_checks::{Shader, assert_chromium_accepts, assert_layout};

    #[test]
    fn the_uniforms_lie_where_the_shader_expects_them() {
        let shader = Shader::new("unfold", SHADER);
        assert_layout!(shader, "Gluing", GluingUniforms: size mirrors shift turns padding);
        assert_layout!(shader, "Unfolding", Uniforms: gluing corner size planes);
    }

    #[test]
    #[ignore = "needs Chromium"]
    fn chromium_accepts_the_shader() {
        assert_chromium_accepts(&[Shader::new("unfold", SHADER)]);
    }
}
