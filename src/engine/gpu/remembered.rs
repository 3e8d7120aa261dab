//! Which kernel was fastest for which world, kept from run to run.
//!
//! Each adapter has a text file. Its first line names the driver and the version of the kernels, and
//! every other line is a kind of world, a kernel and a strip height, with tabs between. The file is
//! only advice: whatever is wrong with it, the kernels are simply timed again.

use std::{
    fs::{self, File},
    hash::{DefaultHasher, Hash, Hasher},
    io::Read,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use super::{
    kernel::{Capabilities, Kernel, kernel_sources},
    pipelines::locked,
    shape::Shape,
    source::Seam,
    tournament::TALLEST_STRIP,
};
use crate::{
    engine::Layout,
    error::Result,
    gpu::Gpu,
    grid::{Edges, Size},
    platform::{atomic::write_atomically, cache_folder},
    rule::Rule,
};

/// Past this many, the oldest are forgotten.
const MOST_ENTRIES: usize = 256;
const MOST_FILE_BYTES: u64 = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq)]
struct Entry {
    /// From [`kind_of_world`].
    world: String,
    /// From [`Kernel::code_name`].
    kernel: String,
    tallest_strip: u32,
}

pub(super) struct Remembered {
    path: Option<PathBuf>,
    first_line: String,
    /// The oldest first.
    entries: Mutex<Vec<Entry>>,
}

impl Remembered {
    /// What is known of this device. Its file is read the first time.
    pub(super) fn of(gpu: &Gpu) -> Arc<Self> {
        // Unit tests leave the user's folders alone.
        let folder = || if cfg!(test) { None } else { cache_folder() };
        gpu.cached(|| Self::open(folder().as_deref(), &gpu.info))
    }

    pub(super) fn open(folder: Option<&Path>, adapter: &wgpu::AdapterInfo) -> Self {
        let wgpu::AdapterInfo { name, vendor, device, backend, driver, driver_info, .. } = adapter;
        let file_name = format!("kernels-{:016x}.tsv", hash((name, vendor, device, backend)));
        let sources = kernel_sources(Rule::LIFE, Edges::Wrap, Size::DEFAULT);
        let version = hash((env!("CARGO_PKG_VERSION"), sources));
        let remembered = Self {
            path: folder.map(|folder| folder.join(file_name)),
            first_line: format!("{name:?} {backend} {driver:?} {driver_info:?} {version:016x}"),
            entries: Mutex::default(),
        };
        *locked(&remembered.entries) = remembered.read().unwrap_or_default();
        remembered
    }

    /// The kernel that was fastest for such a world, if the device can run it.
    pub(super) fn fastest(&self, gpu: &Gpu, layout: Layout) -> Option<Kernel> {
        let world = kind_of_world(layout);
        let entry = locked(&self.entries).iter().find(|entry| entry.world == world)?.clone();
        let kernels = Kernel::all(layout, &Capabilities::of(gpu));
        let kernel = kernels.into_iter().find(|kernel| kernel.code_name() == entry.kernel)?;
        match kernel.shape {
            Shape::Strip(_) if !(1..=TALLEST_STRIP).contains(&entry.tallest_strip) => None,
            Shape::Strip(_) => Some(Kernel { tallest_strip: entry.tallest_strip, ..kernel }),
            Shape::Part { .. } | Shape::Whole(_) | Shape::Texels => Some(kernel),
        }
    }

    /// Notes the fastest kernel for such a world, for as long as the device is open.
    pub(super) fn note(&self, layout: Layout, kernel: Kernel) {
        add(&mut locked(&self.entries), Entry::new(layout, kernel));
    }

    /// Adds the same to the file, which is replaced in one step. If two processes do that at once,
    /// the finding of one may be lost.
    pub(super) fn save(&self, layout: Layout, kernel: Kernel) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let mut entries = self.read().unwrap_or_default();
        add(&mut entries, Entry::new(layout, kernel));
        if let Some(folder) = path.parent() {
            // If this fails, so does the writing, which says why.
            let _ = fs::create_dir_all(folder);
        }
        write_atomically(path, |out| {
            writeln!(out, "{}", self.first_line)?;
            for Entry { world, kernel, tallest_strip } in &entries {
                writeln!(out, "{world}\t{kernel}\t{tallest_strip}")?;
            }
            Ok(())
        })
    }

    /// The file's entries, unless it is missing, unreadable or stale.
    fn read(&self) -> Option<Vec<Entry>> {
        let file = File::open(self.path.as_ref()?).ok()?;
        let mut text = String::new();
        file.take(MOST_FILE_BYTES).read_to_string(&mut text).ok()?;
        let mut lines = text.lines();
        if lines.next()? != self.first_line {
            return None;
        }
        Some(lines.filter_map(Entry::parse).collect())
    }
}

impl Entry {
    fn new(layout: Layout, kernel: Kernel) -> Self {
        Self {
            world: kind_of_world(layout),
            kernel: kernel.code_name(),
            tallest_strip: kernel.tallest_strip,
        }
    }

    fn parse(line: &str) -> Option<Self> {
        let (world, rest) = line.split_once('\t')?;
        let (kernel, height) = rest.split_once('\t')?;
        Some(Self {
            world: world.into(),
            kernel: kernel.into(),
            tallest_strip: height.parse().ok()?,
        })
    }
}

fn add(entries: &mut Vec<Entry>, entry: Entry) {
    entries.retain(|old| old.world != entry.world);
    entries.push(entry);
    entries.drain(..entries.len().saturating_sub(MOST_ENTRIES));
}

/// Is the same for worlds on which the same kernel will be fastest.
pub(super) fn kind_of_world(layout: Layout) -> String {
    let circuit = match layout.rule.moore_masks() {
        // Life has a kernel that no other rule can use.
        _ if layout.rule == Rule::LIFE => "life",
        Some(_) => "counted",
        None => "arranged",
    };
    let size = match layout.edges {
        // An open plane changes its size often, so only a fourfold change counts.
        Edges::Open => format!("4^{} cells", layout.size.cells().ilog(4)),
        _ => layout.size.to_string(),
    };
    let seam = Seam::of(layout.edges, layout.size);
    format!("{circuit}, planes: {}, seam: {seam:?}, {size}", layout.rule.planes())
}

/// May differ between builds of the program, which only costs a timing.
fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
