//! Runs the editor on a thread of its own, so that the window's thread is left to the input.
//! In a page the two take turns.

use std::{
    path::PathBuf,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::Duration,
};

use super::{Command, Editor, EditorHandle, Launch};
use crate::{
    error::Result,
    platform::{Instant, Task, turns::block_on, turns::receive_within},
};

pub(crate) struct EditorThread(Task<Option<PathBuf>>);

impl Editor {
    /// Makes an editor, the handle for it, and the queue of the handle's commands. `wake` is
    /// called after each event.
    pub(super) async fn with_handle(
        launch: Launch,
        wake: impl Fn() + Send + 'static,
    ) -> Result<(Self, EditorHandle, Receiver<Command>)> {
        let (command_sender, commands) = mpsc::channel();
        let (event_sender, events) = mpsc::channel();
        let send = move |event| {
            if event_sender.send(event).is_ok() {
                wake();
            }
        };
        let mut editor = Self::new(launch, send).await?;
        let handle = EditorHandle::new(editor.status().await, command_sender, events);
        Ok((editor, handle, commands))
    }
}

impl EditorThread {
    /// The thread runs until the handle is dropped. `wake` is called after each event.
    pub(crate) async fn spawn(
        launch: Launch,
        wake: impl Fn() + Send + 'static,
    ) -> Result<(Self, EditorHandle)> {
        let (editor, handle, commands) = Editor::with_handle(launch, wake).await?;
        let task = Task::spawn("editor", async move || serve(editor, commands).await)?;
        Ok((Self(task), handle))
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.0.is_finished()
    }

    /// Waits for the editor to end. Returns the recovery file, if a drawing was left unsaved.
    pub(crate) fn join(self, handle: EditorHandle) -> Result<Option<PathBuf>> {
        drop(handle);
        block_on(self.0.finish())
    }
}

async fn serve(mut editor: Editor, commands: Receiver<Command>) -> Result<Option<PathBuf>> {
    loop {
        editor.work().await;
        let due = editor.next_work();
        let patience =
            due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
        match receive_within(&commands, patience).await {
            Ok(first) => {
                // Those that arrive meanwhile wait for the next round, or a drag could starve it.
                let batch: Vec<_> = std::iter::once(first).chain(commands.try_iter()).collect();
                for command in batch {
                    editor.apply(command).await;
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return editor.shut_down().await,
        }
    }
}
