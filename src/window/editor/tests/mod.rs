//! The editor and its handle, driven by commands with no window and no second thread.
//!
//! Tests use the CPU engine, and so need no adapter, unless they are about the GPU or pixels.

mod building;
mod circuits;
mod devices;
mod editing;
mod exports;
mod files;
mod grids;
mod huge;
mod links;
mod logic;
mod painting;
mod pixels;
mod recovery;
mod starts;
mod tables;
mod teaching;
mod time;
mod waiting;

use std::{
    ops::{Deref, DerefMut},
    sync::mpsc::Receiver,
    time::{Duration, Instant},
};

use pollster::block_on;

use super::{Command, Editor, EditorHandle, Launch, Opening, Tool, WindowRequest};
use crate::{
    engine::{Device, Engine, EngineRequest},
    gpu::Gpu,
    grid::{Edges, Point, Size},
    pattern::Pattern,
    tree::Patch,
    universe::{Setup, Simulation, Snapshot},
};

const GLIDER: &str = "bo$2bo$3o!";

pub(crate) type Cell = (i64, i64);

pub(crate) fn point((x, y): Cell) -> Point {
    Point::new(x.into(), y.into())
}

fn press(cell: Cell, tool: Tool) -> Command {
    Command::Press(point(cell), tool)
}

fn drag(cell: Cell) -> Command {
    Command::Drag(point(cell))
}

/// Stands in for the editor's thread. It derefs to the handle, which is what the window sees.
pub(crate) struct Rig {
    editor: Editor,
    handle: EditorHandle,
    commands: Receiver<Command>,
}

impl Deref for Rig {
    type Target = EditorHandle;

    fn deref(&self) -> &EditorHandle {
        &self.handle
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut EditorHandle {
        &mut self.handle
    }
}

/// Paused, on the CPU, with no folder for recovery files.
pub(crate) fn launch(setup: &Setup) -> Launch {
    let request = EngineRequest { engine: Engine::Auto, device: Device::Missing, memory: None };
    Launch { opening: Opening::new(setup).unwrap(), request, output: None, state_folder: None }
}

pub(crate) fn editor(setup: &Setup) -> Rig {
    Rig::new(launch(setup))
}

fn editor_on(gpu: &Gpu, engine: Engine, setup: &Setup) -> Rig {
    let request = EngineRequest { engine, device: Device::Open(gpu.clone()), memory: None };
    Rig::new(Launch { request, ..launch(setup) })
}

fn on_both_engines(setup: &Setup) -> [Rig; 2] {
    [editor(setup), editor_on(Gpu::shared(), Engine::Gpu, setup)]
}

/// 64x48, from (-32, -24) to (31, 23).
pub(crate) fn soup(density: f64, edges: Edges) -> Setup {
    Setup::soup(density, 7).size(Size::clamped(64, 48)).edges(edges)
}

fn pattern(rle: &str) -> Setup {
    Setup::pattern(rle.parse::<Pattern>().unwrap())
}

/// What the reference engine makes of a world.
fn stepped(world: Snapshot<Patch>, generations: impl TryInto<u64>) -> Snapshot<Patch> {
    let mut simulation = Simulation::from_snapshot(world, Engine::Reference).unwrap();
    simulation.step(generations.try_into().ok().unwrap()).unwrap();
    simulation.dense_snapshot().unwrap()
}

/// The cells that are not empty, in reading order.
fn cells_of(pattern: &Pattern) -> Vec<Cell> {
    let Some(area) = pattern.bounding_box() else { return Vec::new() };
    let all = (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).map(move |x| (x, y)));
    all.filter(|&(x, y)| pattern.wide_cell(x, y) != 0).map(|(x, y)| (x as i64, y as i64)).collect()
}

impl Rig {
    /// With the world fitted to a view of 640x480.
    pub(crate) fn new(launch: Launch) -> Self {
        let (editor, handle, commands) = block_on(Editor::with_handle(launch, || {})).unwrap();
        let mut rig = Self { editor, handle, commands };
        // A busy machine must not make the commands of a test count as too early.
        rig.editor.patience.time = Duration::from_secs(3600);
        rig.view.camera.resize([640, 480]);
        rig.settle();
        rig
    }

    /// Hands the editor its commands, and does no other work.
    fn deliver(&mut self) {
        for command in self.commands.try_iter() {
            block_on(self.editor.apply(command));
        }
    }

    /// One round of the editor's thread, for a window that shows every picture.
    fn work(&mut self) {
        self.handle.ask_for_picture();
        self.deliver();
        block_on(self.editor.work());
        self.handle.receive();
    }

    pub(crate) fn work_until(&mut self, done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(120);
        loop {
            self.work();
            if done(self) {
                return;
            }
            assert!(Instant::now() < deadline, "the editor never got there");
            let due = self.editor.next_work().unwrap_or(deadline);
            std::thread::sleep(due.saturating_duration_since(Instant::now()).min(super::POLL));
        }
    }

    /// Works until nothing is waited for. A paused editor must then ask for no more work at all.
    pub(crate) fn settle(&mut self) {
        for _ in 0..2 {
            self.work_until(|Self { editor, .. }| {
                let is_idle = editor.world.seek.is_none() && editor.jobs.is_empty();
                let is_playing = editor.playback.is_playing();
                // A table's file is looked at for as long as it is in use.
                let next_look = editor.table_watch.as_ref().map(|watch| watch.next_look);
                is_idle
                    && editor.waiting.is_empty()
                    && (is_playing || editor.next_work() == next_look)
            });
        }
    }

    /// Applies one command, and stops before any stepping.
    fn apply_now(&mut self, command: Command) {
        self.apply(command);
        self.deliver();
    }

    fn run(&mut self, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            self.apply(command);
        }
        self.settle();
    }

    fn stroke(&mut self, tool: Tool, path: &[Cell]) {
        let drags = path[1..].iter().map(|&cell| drag(cell));
        self.run([press(path[0], tool)].into_iter().chain(drags).chain([Command::Release]));
    }

    fn zoom(&mut self, factor: f64) {
        self.view.camera.zoom_at_middle(factor);
        self.settle();
    }

    fn generation(&self) -> u128 {
        self.editor.world.generation()
    }

    pub(crate) fn world(&mut self) -> Snapshot<Patch> {
        block_on(self.editor.world.universe.snapshot()).unwrap().into_dense().unwrap()
    }

    pub(crate) fn cells(&mut self) -> Vec<Cell> {
        cells_of(&self.world().pattern())
    }

    fn checkpoint_now(&mut self) {
        self.editor.world.checkpointer.replay_time = Duration::from_secs(3600);
        block_on(self.editor.world.rest()).unwrap();
    }

    fn take_notice(&mut self) -> Option<String> {
        self.notice.take().map(|(notice, _)| notice.words())
    }

    fn take_error(&mut self) -> String {
        let error = self.notice.take().filter(|(notice, _)| notice.is_error);
        error.expect("an error is shown").0.words()
    }

    /// The next request that is not merely to remember a file.
    fn take_request(&mut self) -> Option<WindowRequest> {
        std::iter::from_fn(|| self.next_request())
            .find(|request| !matches!(request, WindowRequest::RememberFile(_)))
    }

    /// The text for the clipboard, or what Identify found.
    fn take_text(&mut self) -> String {
        match self.take_request() {
            Some(WindowRequest::CopyToClipboard(text)) => text,
            Some(WindowRequest::ShowIdentity(found)) => found.words.to_string(),
            other => panic!("{other:?}"),
        }
    }
}
