//! Waiting for a device.
//!
//! On a desktop, polling the device is what waits. In a browser polling returns at once, and the
//! wait is for a callback, during which the page goes on.

use std::time::Duration;

use futures_channel::oneshot;

use super::Gpu;
use crate::{
    error::{Error, Result},
    platform::IS_PAGE,
};

/// A device that is silent for this long has hung.
const PATIENCE: Duration = Duration::from_secs(600);

/// A point in a device's queue.
pub(crate) struct Fence {
    last: Option<wgpu::SubmissionIndex>,
    callback: Option<oneshot::Receiver<()>>,
}

impl Gpu {
    /// Waits for everything submitted so far.
    pub(crate) async fn finish(&self) -> Result<()> {
        self.finish_up_to(self.fence(None)).await
    }

    /// Marks the end of the work so far, of which `last` is the last submission if that is known.
    pub(crate) fn fence(&self, last: Option<wgpu::SubmissionIndex>) -> Fence {
        // A browser's callback is for all that is queued when it is asked for, so that must be now.
        let callback = IS_PAGE.then(|| {
            let (sender, done) = oneshot::channel();
            self.queue.on_submitted_work_done(move || sender.send(()).unwrap_or_default());
            done
        });
        Fence { last, callback }
    }

    /// Waits for the work before a fence, while what came after it keeps the device busy.
    pub(crate) async fn finish_up_to(&self, Fence { last, callback }: Fence) -> Result<()> {
        self.check()?;
        let until_done = wgpu::PollType::Wait { submission_index: last, timeout: Some(PATIENCE) };
        self.catch_panic(|| self.device.poll(until_done))?.map_err(|why| self.fail(why))?;
        if let Some(done) = callback {
            done.await.map_err(|why| self.fail(why))?;
        }
        self.check()
    }

    /// How long the device takes to do nothing. Work that is much shorter cannot be timed.
    pub(crate) async fn time_round_trip(&self) -> Result<Duration> {
        // A browser that polls may answer the first wait at once, by chance.
        self.finish().await?;
        let mut shortest = Duration::MAX;
        for _ in 0..2 {
            let began = self.clock.now();
            self.with_error_scope(|| self.submit("nothing", |_| {})).await?;
            self.finish().await?;
            shortest = shortest.min(self.clock.since(began));
        }
        Ok(shortest)
    }

    /// The contents of a readback buffer, once the work submitted so far is done.
    pub(crate) async fn read_buffer(&self, buffer: &wgpu::Buffer) -> Result<Vec<u32>> {
        let (sender, mapped) = oneshot::channel();
        let on_mapped = move |outcome| sender.send(outcome).unwrap_or_default();
        self.with_error_scope(|| buffer.map_async(wgpu::MapMode::Read, .., on_mapped)).await?;
        self.finish().await?;
        mapped.await.map_err(unreadable)?.map_err(unreadable)?;
        self.catch_panic(|| {
            let bytes = buffer.get_mapped_range(..).map_err(unreadable)?;
            let words = bytemuck::pod_collect_to_vec(&bytes);
            drop(bytes);
            buffer.unmap();
            Ok(words)
        })?
    }
}

fn unreadable(why: impl std::fmt::Display) -> Error {
    Error::Gpu(format!("cannot read from the graphics device: {why}"))
}
