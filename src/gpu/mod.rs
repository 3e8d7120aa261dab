//! A graphics device that can be used without panics and without blocking.
//!
//! Everything that waits for the device is `async`, and ends in `wait.rs`.

mod adapters;
mod drawing;
mod failure;
mod wait;

use std::{
    any::{Any, TypeId},
    collections::HashMap,
    sync::{Arc, Mutex, OnceLock, PoisonError, RwLock},
    time::Duration,
};

use crate::{
    error::{Error, Result},
    platform::Clock,
};

pub(crate) use adapters::{Adapters, NO_ADAPTER, describe};
pub(crate) use drawing::render_pass;
pub(crate) use wait::Fence;

/// An open device. Clones share it.
#[derive(Clone)]
pub(crate) struct Gpu {
    pub(crate) adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    /// Submit through [`Gpu::submit`], which keeps clear of [`Gpu::without_submissions`].
    pub(crate) queue: wgpu::Queue,
    pub(crate) info: Arc<wgpu::AdapterInfo>,
    /// Times the work on this device.
    pub(crate) clock: Clock,
    /// How late a browser tells that work is done: Firefox looks only ten times a second.
    pub(crate) latency: Duration,
    shared: Arc<Shared>,
    /// Why the device can no longer be trusted. The first reason stands.
    failure: Arc<OnceLock<String>>,
}

impl std::fmt::Debug for Gpu {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Gpu({})", self.description())
    }
}

#[derive(Default)]
struct Shared {
    /// See [`Gpu::cached`].
    cache: Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
    /// Submitting holds this for reading.
    queue_access: RwLock<()>,
}

impl Gpu {
    pub(crate) async fn open(adapter: wgpu::Adapter) -> Result<Self> {
        let limits = adapter.limits();
        Self::open_within(adapter, limits).await
    }

    async fn open_within(adapter: wgpu::Adapter, required_limits: wgpu::Limits) -> Result<Self> {
        let info = Arc::new(adapter.get_info());
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("cellforge"),
            required_features: adapter.features() & wgpu::Features::SUBGROUP,
            required_limits,
            ..Default::default()
        };
        let (device, queue) = adapter
            .request_device(&descriptor)
            .await
            .map_err(|why| Error::Gpu(format!("cannot open {}: {why}", info.name)))?;
        log::info!("opened {}, driver {} {}", describe(&info), info.driver, info.driver_info);
        let failure = failure::watch(&device);
        let (clock, latency, shared) = Default::default();
        let mut gpu = Self { adapter, device, queue, info, clock, latency, shared, failure };
        if gpu.info.backend == wgpu::Backend::BrowserWebGpu {
            gpu.latency = gpu.time_round_trip().await?;
        }
        Ok(gpu)
    }

    /// The adapter's name and backend.
    pub(crate) fn description(&self) -> String {
        describe(&self.info)
    }

    /// The driver's name and version.
    pub(crate) fn driver(&self) -> String {
        let driver = format!("{} {}", self.info.driver, self.info.driver_info);
        if driver.trim().is_empty() { "unknown".into() } else { driver.trim().into() }
    }

    pub(crate) fn is_software(&self) -> bool {
        adapters::is_software(&self.info)
    }

    pub(crate) fn has_compute_shaders(&self) -> bool {
        adapters::has_compute_shaders(&self.adapter)
    }

    pub(crate) fn has_subgroups(&self) -> bool {
        #[cfg(target_family = "wasm")]
        return crate::platform::machine::has_subgroups();
        #[cfg(not(target_family = "wasm"))]
        self.device.features().contains(wgpu::Features::SUBGROUP)
    }

    /// The device's one value of this type, such as a set of pipelines, made when first asked for.
    /// It must not hold a `Gpu`, which would keep the device open for ever.
    pub(crate) fn cached<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> Arc<T> {
        let cache = || self.shared.cache.lock().unwrap_or_else(PoisonError::into_inner);
        let known = cache().get(&TypeId::of::<T>()).cloned();
        if let Some(Ok(value)) = known.map(Arc::downcast) {
            return value;
        }
        // Making it may compile shaders, so the cache is not locked meanwhile.
        let made = Arc::new(make());
        let kept = cache().entry(TypeId::of::<T>()).or_insert(made.clone()).clone();
        kept.downcast().unwrap_or(made)
    }

    pub(crate) fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let descriptor =
            wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false };
        self.device.create_buffer(&descriptor)
    }

    /// A buffer that can be copied into and then read.
    pub(crate) fn readback_buffer(&self, size: u64) -> wgpu::Buffer {
        self.buffer("readback", size, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST)
    }

    /// A pipeline of the one compute shader in `source`, which must not count on zeroed workgroup memory.
    pub(crate) fn compute_pipeline(&self, label: &str, source: &str) -> wgpu::ComputePipeline {
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(label),
            layout: None,
            module: &self.shader(label, source),
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions {
                constants: &[],
                zero_initialize_workgroup_memory: false,
            },
            cache: None,
        })
    }

    /// Binds `resources` to the bindings 0, 1, 2 and so on.
    pub(crate) fn bind<'a>(
        &self,
        label: &str,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(label),
            layout,
            entries: &entries,
        })
    }

    /// Records commands and submits them. Call it inside [`Gpu::with_error_scope`].
    pub(crate) fn submit(
        &self,
        label: &str,
        record: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> wgpu::SubmissionIndex {
        let descriptor = wgpu::CommandEncoderDescriptor { label: Some(label) };
        let mut encoder = self.device.create_command_encoder(&descriptor);
        record(&mut encoder);
        let commands = encoder.finish();
        let _access = self.shared.queue_access.read().unwrap_or_else(PoisonError::into_inner);
        self.queue.submit([commands])
    }

    /// Runs `work` while no other thread submits. A surface cannot be configured otherwise.
    pub(crate) fn without_submissions<T>(&self, work: impl FnOnce() -> T) -> T {
        let _access = self.shared.queue_access.write().unwrap_or_else(PoisonError::into_inner);
        work()
    }
}

/// Devices for tests. Without an adapter these panic, so that a test fails and does not skip.
#[cfg(test)]
impl Gpu {
    /// One device for all the tests of a process.
    pub(crate) fn shared() -> &'static Self {
        static SHARED: OnceLock<Gpu> = OnceLock::new();
        SHARED.get_or_init(|| Self::for_one_test(None))
    }

    /// A device that a test may break, on the best adapter whose description contains `name`.
    pub(crate) fn for_one_test(name: Option<&str>) -> Self {
        crate::platform::turns::block_on(async {
            let adapters = Adapters::find().await.named(name).unwrap();
            Self::open(adapters.into_iter().next().unwrap()).await.unwrap()
        })
    }

    /// A device that holds no more than the least capable adapters do.
    pub(crate) fn with_default_limits() -> Self {
        let adapter = Self::for_one_test(None).adapter;
        crate::platform::turns::block_on(Self::open_within(adapter, wgpu::Limits::default()))
            .unwrap()
    }

    /// The same device, said to be of another kind and timed by `clock`.
    pub(crate) fn posing_as(&self, device_type: wgpu::DeviceType, clock: Clock) -> Self {
        let info = Arc::new(wgpu::AdapterInfo { device_type, ..(*self.info).clone() });
        Self { info, clock, ..self.clone() }
    }
}
