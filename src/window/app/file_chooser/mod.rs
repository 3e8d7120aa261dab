//! Asking the user for a file to open, or for the name of one to write.

#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_family = "wasm")]
mod page;

use std::path::PathBuf;

use crate::{
    pattern::format::{READ_EXTENSIONS, WRITTEN_EXTENSIONS},
    window::{
        editor::{Command, FileRequest, Origin, Status, Subject},
        lesson,
        locale::tr,
    },
};

#[cfg(not(target_family = "wasm"))]
pub(super) use desktop::FileChooser;
#[cfg(target_family = "wasm")]
pub(super) use page::FileChooser;

fn title(request: FileRequest) -> String {
    match request {
        FileRequest::Open => tr!("choose-open"),
        FileRequest::Save(Subject::Screen) => tr!("choose-save"),
        FileRequest::Save(Subject::Drawing) => tr!("choose-save-drawing"),
        FileRequest::Png => tr!("choose-png"),
        FileRequest::Gif => tr!("choose-gif"),
        FileRequest::LessonStep => tr!("choose-lesson"),
        FileRequest::Video => tr!("choose-video"),
    }
}

/// The name of the kind of file, and its extensions with the usual one first.
fn kind(request: FileRequest) -> (String, Vec<&'static str>) {
    match request {
        FileRequest::Open => {
            (tr!("choose-patterns"), [READ_EXTENSIONS, &[lesson::EXTENSION]].concat())
        }
        FileRequest::Save(_) => (tr!("choose-patterns"), WRITTEN_EXTENSIONS.into()),
        FileRequest::LessonStep => (tr!("lessons"), vec![lesson::EXTENSION]),
        FileRequest::Png => ("PNG".into(), vec!["png"]),
        FileRequest::Gif => ("GIF".into(), vec!["gif"]),
        FileRequest::Video => ("MP4, WebM".into(), vec!["mp4", "webm"]),
    }
}

fn extension_to_write(request: FileRequest) -> Option<&'static str> {
    (request != FileRequest::Open).then(|| kind(request).1[0])
}

/// A title as a name that any file system takes.
pub(super) fn file_stem(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").to_lowercase().chars().take(48).collect();
    if stem.is_empty() { tr!("choose-usual-name") } else { stem }
}

fn suggested_name(request: FileRequest, status: &Status) -> String {
    let is_named = status.notes.name.is_some() || matches!(status.origin, Origin::Lesson(_));
    let stem = file_stem(&if is_named { status.title() } else { String::new() });
    extension_to_write(request).map(|extension| format!("{stem}.{extension}")).unwrap_or_default()
}

fn command(request: FileRequest, chosen: PathBuf) -> Command {
    match request {
        FileRequest::Open => Command::Open(chosen),
        FileRequest::Save(subject) => Command::SaveAs(subject, chosen),
        FileRequest::LessonStep => Command::SaveStep(chosen),
        FileRequest::Png | FileRequest::Gif | FileRequest::Video => Command::Export(chosen),
    }
}
