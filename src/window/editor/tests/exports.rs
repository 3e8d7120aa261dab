use std::{fs, process};

use super::{Command::*, *};
use crate::window::editor::Activity;

#[test]
fn the_default_export_gives_no_warning_and_a_chosen_size_scales_it_down() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = editor(&Setup::soup(0.25, 1));
    let path = folder.path().join("a.png");
    editor.settings.export.most_pixels = [64, 64];
    for (fits, grid, size) in [
        (false, (256, 172), (780, 528)),
        (true, (256, 172), (64, 43)),
        (false, (4096, 512), (64, 8)),
    ] {
        editor.settings.export.fits = fits;
        editor.run([SetSize(Size::clamped(grid.0, grid.1)), Export(path.clone())]);
        assert!(editor.take_notice().unwrap().ends_with("a.png"));
        let png = png::Decoder::new(std::io::Cursor::new(fs::read(&path).unwrap()));
        assert_eq!(png.read_info().unwrap().info().size(), size);
    }
}

#[test]
fn an_export_never_replaces_a_pattern() {
    let (folder, mut editor) = (tempfile::tempdir().unwrap(), editor(&pattern(GLIDER)));
    let path = folder.path().join("mine.png");
    fs::write(&path, "3o!").unwrap();
    editor.run([Export(path.clone())]);
    assert!(editor.take_error().contains("holds a pattern"));
    assert_eq!(fs::read_to_string(path).unwrap(), "3o!");
}

#[test]
fn a_video_that_is_stopped_still_plays() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut editor) = (folder.path().join("a.mp4"), editor(&Setup::soup(0.25, 1)));
    let options = &mut editor.settings.export;
    (options.fits, options.most_pixels, options.generations) = (true, [32, 32], 50_000);
    editor.apply(Export(path.clone()));
    editor.work_until(|editor| {
        matches!(editor.status.activity, Some(Activity::Exporting { percent: 1.. }))
    });
    editor.run([Escape]);
    let count = "-v error -count_frames -of csv=p=0 -show_entries stream=nb_read_frames";
    let output =
        process::Command::new("ffprobe").args(count.split(' ')).arg(path).output().unwrap();
    let frames: u32 = String::from_utf8_lossy(&output.stdout).trim().parse().unwrap();
    assert!((500..50_000).contains(&frames) && output.stderr.is_empty(), "{output:?}");
}
