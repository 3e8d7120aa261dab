//! The two textures that hold a grid, and copying cells to and from them.

use wgpu::{BindingResource::TextureView, BufferUsages, TextureUsages};

use super::{
    job::Job,
    pipelines::Layouts,
    plan::{Progress, largest_grid, texture_sides},
    rule_data::{LargerData, scratch_words},
    tally::Tally,
};
use crate::{
    error::{Error, Result},
    gpu::Gpu,
    grid::{Grid, Rect, Size},
    rule::Rule,
};

const TEXEL_BYTES: u32 = 16;
/// Large grids travel in bands, so that no staging buffer is huge.
const BAND_BYTES: u32 = 16 << 20;

/// One texture, with the bindings that take it as the current one.
pub(super) struct Side {
    texture: wgpu::Texture,
    pub(super) view: wgpu::TextureView,
    pub(super) step: wgpu::BindGroup,
    pub(super) survey: wgpu::BindGroup,
}

pub(super) struct Board {
    pub(super) size: Size,
    planes: u32,
    pub(super) job: wgpu::Buffer,
    pub(super) sides: [Side; 2],
    pub(super) tally: Tally,
    pub(super) progress: Progress,
    /// For the rule that was stepped last, if that has no circuit.
    pub(super) rule_data: Option<RuleData>,
    /// The passes that were queued last.
    pub(super) last_submission: Option<wgpu::SubmissionIndex>,
}

impl Board {
    pub(super) async fn new(gpu: &Gpu, cells: &Grid) -> Result<Self> {
        let mut board = Self::empty(gpu, cells.size(), cells.planes() as u32).await?;
        board.write(gpu, 0, 0, cells).await?;
        Ok(board)
    }

    /// A board of another size, no larger, with the cells of this one's top left corner.
    pub(super) async fn cropped(&self, gpu: &Gpu, size: Size) -> Result<Self> {
        let mut copy = Self::empty(gpu, size, self.planes).await?;
        copy.copy_from(gpu, self).await?;
        Ok(copy)
    }

    /// Takes the cells of the top left corner of `other`, which is no smaller.
    pub(super) async fn copy_from(&mut self, gpu: &Gpu, other: &Self) -> Result<()> {
        self.progress.forget();
        let record = |encoder: &mut wgpu::CommandEncoder| {
            let extent = extent(self.size, self.planes);
            encoder.copy_texture_to_texture(other.texel(0, 0), self.texel(0, 0), extent);
        };
        gpu.with_error_scope(|| gpu.submit("copy", record)).await.map(drop)
    }

    /// Refuses a size that is past the adapter's limits, without allocating anything.
    pub(super) fn check_size(gpu: &Gpu, size: Size, planes: u32) -> Result<()> {
        let largest = largest_grid(planes, &gpu.device.limits());
        if size.width() > largest.width() || size.height() > largest.height() {
            let name = &gpu.info.name;
            return Err(Error::Gpu(format!("{name} holds a grid of up to {largest}, not {size}")));
        }
        Ok(())
    }

    async fn empty(gpu: &Gpu, size: Size, planes: u32) -> Result<Self> {
        Self::check_size(gpu, size, planes)?;
        let board = gpu.with_error_scope(|| Self::allocate(gpu, size, planes)).await;
        let [width, height] = texture_sides(size, planes).map(u64::from);
        let mebibytes = (2 * width * height * u64::from(TEXEL_BYTES)) >> 20;
        board.map_err(|why| Error::Gpu(format!("a {size} grid needs {mebibytes} MiB, and {why}")))
    }

    fn allocate(gpu: &Gpu, size: Size, planes: u32) -> Self {
        let texture = wgpu::TextureDescriptor {
            label: Some("grid"),
            size: extent(size, planes),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba32Uint,
            usage: TextureUsages::STORAGE_BINDING
                | TextureUsages::TEXTURE_BINDING
                | TextureUsages::COPY_SRC
                | TextureUsages::COPY_DST,
            view_formats: &[],
        };
        let textures = [(); 2].map(|()| gpu.device.create_texture(&texture));
        let view = wgpu::TextureViewDescriptor { label: Some("grid"), ..Default::default() };
        let views = textures.each_ref().map(|texture| texture.create_view(&view));

        let job_usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        let job = gpu.buffer("job", size_of::<Job>() as u64, job_usage);
        let tile_bytes = u64::from(Job::new(size).tile_count()) * 4;
        let activity = gpu.buffer("activity of tiles", tile_bytes, BufferUsages::STORAGE);
        let nearby = gpu.buffer("activity near tiles", tile_bytes, BufferUsages::STORAGE);
        let tally = Tally::new(gpu);

        let layouts = Layouts::of(gpu);
        let sides = [0, 1].map(|side| {
            // The two layouts differ only in their last binding.
            let bind = |label, layout, last: &wgpu::Buffer| {
                let resources = [
                    job.as_entire_binding(),
                    TextureView(&views[side]),
                    TextureView(&views[1 - side]),
                    nearby.as_entire_binding(),
                    last.as_entire_binding(),
                ];
                gpu.bind(label, layout, resources)
            };
            Side {
                texture: textures[side].clone(),
                view: views[side].clone(),
                step: bind("step", &layouts.step, &tally.buffer),
                survey: bind("survey", &layouts.survey, &activity),
            }
        });
        let progress = Progress::default();
        Self { size, planes, job, sides, tally, progress, rule_data: None, last_submission: None }
    }

    /// The side that holds the present generation.
    pub(super) fn current(&self) -> &Side {
        &self.sides[self.progress.side]
    }

    /// The smallest part of the grid that holds `area` and is made of whole texels.
    pub(super) fn texels_around(&self, area: Rect) -> Option<Rect> {
        let whole = self.size.at(0, 0);
        let area = area.intersection(whole)?;
        let (x, y) = (area.x / 32 * 32, area.y / 4 * 4);
        let width = ((area.right() - x) as u32).next_multiple_of(32);
        let height = ((area.bottom() - y) as u32).next_multiple_of(4);
        Rect { x, y, width, height }.intersection(whole)
    }

    /// Replaces whole texels. (x, y) is the corner of one.
    pub(super) async fn write(&mut self, gpu: &Gpu, x: u32, y: u32, cells: &Grid) -> Result<()> {
        self.progress.forget();
        for band in self.bands(cells.size()) {
            let mut texels = vec![0u32; band.bytes() as usize / 4];
            for (row, plane, start) in band.rows(cells.size(), self.planes) {
                let slots = texels[start..].iter_mut().step_by(self.planes as usize * 4);
                for (word, slot) in slots.take(band.words(self.planes)).enumerate() {
                    *slot = (cells.row(row, plane)[word / 2] >> (word % 2 * 32)) as u32;
                }
            }
            gpu.with_error_scope(|| {
                let target = self.texel(x, y + band.top);
                gpu.queue.write_texture(
                    target,
                    bytemuck::cast_slice(&texels),
                    band.layout(),
                    band.extent,
                );
                gpu.submit("upload", |_| {});
            })
            .await?;
            if band.top > 0 {
                gpu.finish().await?;
            }
        }
        Ok(())
    }

    /// Reads whole texels.
    pub(super) async fn read(&self, gpu: &Gpu, area: Rect) -> Result<Grid> {
        let mut cells = Grid::empty(area.size(), self.planes as usize);
        for band in self.bands(area.size()) {
            let from = self.texel(area.x as u32, area.y as u32 + band.top);
            let copy = |encoder: &mut wgpu::CommandEncoder, buffer: &wgpu::Buffer| {
                let to = wgpu::TexelCopyBufferInfo { buffer, layout: band.layout() };
                encoder.copy_texture_to_buffer(from, to, band.extent);
            };
            let texels =
                self.tally.read_checked(gpu, "download", band.bytes().into(), copy).await?;
            for (row, plane, start) in band.rows(area.size(), self.planes) {
                let row = cells.row_mut(row, plane);
                let slots = texels[start..].iter().step_by(self.planes as usize * 4);
                for (word, &bits) in slots.take(band.words(self.planes)).enumerate() {
                    if bits != 0 {
                        row[word / 2] |= u64::from(bits) << (word % 2 * 32);
                    }
                }
            }
        }
        Ok(cells)
    }

    fn texel(&self, x: u32, y: u32) -> wgpu::TexelCopyTextureInfo<'_> {
        let origin = wgpu::Origin3d { x: x / 32 * self.planes, y: y / 4, z: 0 };
        wgpu::TexelCopyTextureInfo { origin, ..self.current().texture.as_image_copy() }
    }

    fn bands(&self, size: Size) -> impl Iterator<Item = Band> {
        let whole = extent(size, self.planes);
        let row_bytes =
            (whole.width * TEXEL_BYTES).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let tallest = BAND_BYTES / row_bytes;
        (0..whole.height).step_by(tallest as usize).map(move |first| Band {
            top: first * 4,
            extent: wgpu::Extent3d { height: tallest.min(whole.height - first), ..whole },
            row_bytes,
        })
    }
}

fn extent(size: Size, planes: u32) -> wgpu::Extent3d {
    let [width, height] = texture_sides(size, planes);
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}

/// Some texel rows, as they lie in a buffer.
struct Band {
    /// The first row of cells.
    top: u32,
    extent: wgpu::Extent3d,
    row_bytes: u32,
}

impl Band {
    fn bytes(&self) -> u32 {
        self.row_bytes * self.extent.height
    }

    fn words(&self, planes: u32) -> usize {
        (self.extent.width / planes) as usize
    }

    fn layout(&self) -> wgpu::TexelCopyBufferLayout {
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(self.row_bytes), ..Default::default() }
    }

    /// Each row and plane of cells, with the index of its first word in the buffer.
    fn rows(&self, size: Size, planes: u32) -> impl Iterator<Item = (u32, usize, usize)> {
        (self.top..size.height().min(self.top + self.extent.height * 4)).flat_map(move |row| {
            let start = (row - self.top) / 4 * (self.row_bytes / 4) + row % 4;
            (0..planes as usize).map(move |plane| (row, plane, start as usize + plane * 4))
        })
    }
}

pub(super) struct RuleData {
    pub(super) rule: Rule,
    pub(super) bindings: wgpu::BindGroup,
}

impl RuleData {
    /// Call it inside [`Gpu::with_error_scope`].
    pub(super) fn new(gpu: &Gpu, rule: Rule, size: Size) -> Self {
        let larger = rule.larger().map(LargerData::of);
        let words: &[u32] = match (rule.table(), &larger) {
            (Some(table), _) => &table.tree.entries,
            (_, Some(larger)) => bytemuck::cast_slice(&larger.numbers),
            _ => &[0],
        };
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_DST;
        let data = gpu.buffer("rule", size_of_val(words) as u64, usage);
        gpu.queue.write_buffer(&data, 0, bytemuck::cast_slice(words));
        let scratch_words = rule.larger().map_or(1, |larger| scratch_words(larger, size));
        let scratch = gpu.buffer("running sums", 4 * scratch_words, BufferUsages::STORAGE);
        let resources = [data.as_entire_binding(), scratch.as_entire_binding()];
        Self { rule, bindings: gpu.bind("rule", &Layouts::of(gpu).rule, resources) }
    }
}
