//! Makes the software Vulkan driver misbehave as real hardware can, by way of `mock.c`.

#![allow(dead_code, reason = "each test program uses only some of this")]

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::OnceLock,
};

/// What the driver does differently. Calls are counted from 1, over the whole process.
///
/// Only the first device that a process opens is ever lost. From then on its submissions and its
/// waits all fail.
#[derive(Clone, Debug)]
pub enum Quirk {
    /// The adapter says that it is a discrete GPU.
    Discrete,
    /// The adapter says that this is its least subgroup size, whatever the truth.
    LeastSubgroup(u32),
    /// The device is lost at this call of `vkWaitSemaphores`.
    LoseAtWait(u32),
    /// The device is lost at this call of `vkQueueSubmit`.
    LoseAtSubmit(u32),
    /// The device is lost once this file exists.
    LoseWhenExists(PathBuf),
    /// This dispatch does nothing, and no error says so.
    DropDispatch(u32),
    /// This dispatch and all later ones do nothing, as when Metal kills a command buffer and
    /// reports it as finished. From 1, it makes an infinitely fast GPU with meaningless cells.
    DropDispatchesFrom(u32),
    /// Nothing orders the uses of a buffer. The software driver forgives that; a GPU would not.
    DropBufferBarriers,
    /// No device opens while another is alive, as with DX12 after a loss.
    OneDevice,
    /// The process ends by printing the [`Counts`] on standard error.
    Count,
}

/// Makes `command` use the mock driver, and no other backend.
pub fn with_quirks<'a>(command: &'a mut Command, quirks: &[Quirk]) -> &'a mut Command {
    command.env("LD_LIBRARY_PATH", library_folder()).env("WGPU_BACKEND", "vulkan");
    for quirk in quirks {
        match quirk {
            Quirk::Discrete => command.env("MOCK_DISCRETE", "1"),
            Quirk::LeastSubgroup(size) => command.env("MOCK_LEAST_SUBGROUP", size.to_string()),
            Quirk::LoseAtWait(call) => command.env("MOCK_LOSE_AT_WAIT", call.to_string()),
            Quirk::LoseAtSubmit(call) => command.env("MOCK_LOSE_AT_SUBMIT", call.to_string()),
            Quirk::LoseWhenExists(file) => command.env("MOCK_LOSE_WHEN_EXISTS", file),
            Quirk::DropDispatch(call) => drop_dispatches(command, *call, *call),
            Quirk::DropDispatchesFrom(call) => drop_dispatches(command, *call, u32::MAX),
            Quirk::DropBufferBarriers => command.env("MOCK_DROP_BUFFER_BARRIERS", "1"),
            Quirk::OneDevice => command.env("MOCK_ONE_DEVICE", "1"),
            Quirk::Count => command.env("MOCK_COUNT", "1"),
        };
    }
    command
}

fn drop_dispatches(command: &mut Command, first: u32, last: u32) -> &mut Command {
    command.env("MOCK_DROP_FIRST", first.to_string()).env("MOCK_DROP_LAST", last.to_string())
}

/// How many calls a process made. A test can count a healthy run, and then break one halfway.
#[derive(Clone, Copy, Debug)]
pub struct Counts {
    pub devices: u32,
    pub submits: u32,
    pub waits: u32,
    pub dispatches: u32,
}

impl Counts {
    /// Reads them from the standard error of a process that had [`Quirk::Count`].
    pub fn read(stderr: &[u8]) -> Self {
        let text = String::from_utf8_lossy(stderr);
        let (_, report) = text.rsplit_once("mock: ").expect("the mock driver was loaded");
        let mut numbers = report.split(' ').filter_map(|word| word.parse().ok());
        let mut next = || numbers.next().unwrap();
        Self { devices: next(), submits: next(), waits: next(), dispatches: next() }
    }
}

/// The folder that holds the mock `libvulkan.so.1`. It is compiled once for each test program.
fn library_folder() -> &'static Path {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mock-vulkan");
        fs::create_dir_all(&folder).unwrap();
        // Another test program may be loading the library, so it is replaced in one step.
        let fresh = folder.join(format!("fresh-{}", std::process::id()));
        let real_loader = gcc(Command::new("gcc").arg("-print-file-name=libvulkan.so.1"));
        gcc(Command::new("gcc")
            .args(["-Wall", "-Werror", "-shared", "-fPIC", "-Wl,-Bsymbolic"])
            .arg(format!("-DREAL_LOADER=\"{}\"", real_loader.trim()))
            .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/common/mock_vulkan/mock.c"))
            // Once unloaded, it would lose its counts, and the real loader would take its name.
            .arg("-Wl,-z,nodelete")
            .args(["-ldl", "-pthread", "-o"])
            .arg(&fresh));
        fs::rename(fresh, folder.join("libvulkan.so.1")).unwrap();
        folder
    })
}

/// Runs a compiler command that must succeed, and returns what it printed.
fn gcc(command: &mut Command) -> String {
    let output = command.output().expect("gcc is installed: see tests/run");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
