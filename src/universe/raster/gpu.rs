//! Samples a grid straight from the GPU engine's texture.

use bytemuck::{Pod, Zeroable};
use wgpu::{BindingResource::TextureView, TextureUsages};

use super::{SAMPLE_FORMAT, Sampling};
use crate::{engine::gpu::GluingUniforms, error::Result, gpu::Gpu};

pub(in crate::universe) const SHADER: &str = concat!(
    include_str!("../../../shaders/gluing.wgsl"),
    include_str!("../../../shaders/raster.wgsl")
);
/// A cell that is further from any grid than a texture is wide.
const NOWHERE: [i32; 2] = [1 << 28; 2];

/// `Sampling` in the shader.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(in crate::universe) struct Uniforms {
    pub(in crate::universe) blocks: GluingUniforms,
    pub(in crate::universe) first_block: [i32; 2],
    pub(in crate::universe) ages_corner: [i32; 2],
    pub(in crate::universe) block: u32,
    pub(in crate::universe) planes: u32,
    pub(in crate::universe) has_future: u32,
    pub(in crate::universe) padding: u32,
}

impl Uniforms {
    fn new(sampling: Sampling, planes: usize) -> Self {
        Self {
            blocks: GluingUniforms::new(sampling.gluing, sampling.blocks),
            first_block: sampling.first_block,
            ages_corner: NOWHERE,
            block: sampling.block,
            planes: planes as u32,
            has_future: 0,
            padding: 0,
        }
    }
}

struct EachCell(wgpu::RenderPipeline);
struct Shares(wgpu::RenderPipeline);

fn compile(gpu: &Gpu, fragment: &str) -> wgpu::RenderPipeline {
    gpu.render_pipeline(&gpu.shader("raster", SHADER), fragment, SAMPLE_FORMAT.into())
}

/// `ages` is a texture of ages, with the cell at which it starts.
pub(super) fn each_cell(
    gpu: &Gpu,
    cells: &wgpu::TextureView,
    planes: usize,
    ages: Option<(&wgpu::TextureView, [i32; 2])>,
    sampling: Sampling,
) -> wgpu::TextureView {
    let pipeline = gpu.cached(|| EachCell(compile(gpu, "each_cell")));
    // Some texture must be bound even if there are no ages.
    let (ages, ages_corner) = ages.unwrap_or((cells, NOWHERE));
    let uniforms = Uniforms { ages_corner, ..Uniforms::new(sampling, planes) };
    draw(gpu, &pipeline.0, uniforms, [cells, ages], sampling.size)
}

/// Counts on the device, and reads back only the shares. Without a `future`, the cells in state 1
/// are the active ones.
pub(super) async fn shares(
    gpu: &Gpu,
    cells: &wgpu::TextureView,
    planes: usize,
    future: Option<&wgpu::TextureView>,
    sampling: Sampling,
) -> Result<Vec<[u8; 2]>> {
    let count = || {
        let pipeline = gpu.cached(|| Shares(compile(gpu, "shares")));
        let uniforms =
            Uniforms { has_future: future.is_some().into(), ..Uniforms::new(sampling, planes) };
        draw(gpu, &pipeline.0, uniforms, [cells, future.unwrap_or(cells)], sampling.size)
    };
    download(gpu, &gpu.with_error_scope(count).await?).await
}

/// The samples of a texture in [`SAMPLE_FORMAT`], row by row.
pub(super) async fn download(gpu: &Gpu, samples: &wgpu::TextureView) -> Result<Vec<[u8; 2]>> {
    let texture = samples.texture();
    let row_bytes = (2 * texture.width()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let copy = || {
        let buffer = gpu.readback_buffer(u64::from(row_bytes) * u64::from(texture.height()));
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let to = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        gpu.submit("download", |encoder| {
            encoder.copy_texture_to_buffer(texture.as_image_copy(), to, texture.size());
        });
        buffer
    };
    let words = gpu.read_buffer(&gpu.with_error_scope(copy).await?).await?;
    let rows = bytemuck::cast_slice::<u32, [u8; 2]>(&words).chunks(row_bytes as usize / 2);
    Ok(rows.map(|row| &row[..texture.width() as usize]).collect::<Vec<_>>().concat())
}

fn draw(
    gpu: &Gpu,
    pipeline: &wgpu::RenderPipeline,
    uniforms: Uniforms,
    [cells, other]: [&wgpu::TextureView; 2],
    size: [u32; 2],
) -> wgpu::TextureView {
    let uniforms = gpu.uniform_buffer("raster", &uniforms);
    let resources = [uniforms.as_entire_binding(), TextureView(cells), TextureView(other)];
    let bindings = gpu.bind("raster", &pipeline.get_bind_group_layout(0), resources);
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
    let samples = gpu.texture("raster", size, SAMPLE_FORMAT, usage);
    gpu.draw_on("raster", &samples, |pass| {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..3, 0..1);
    });
    samples
}
