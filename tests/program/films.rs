//! `--fit`, and videos, which Debian's ffmpeg makes and reads back.

use std::{fs, io::Cursor};

use tempfile::tempdir;

use crate::*;

struct Frames {
    size: (usize, usize),
    /// Red, green and blue for each pixel of each frame.
    pixels: Vec<Vec<u8>>,
}

/// One fact about the video in a file, such as `width`.
fn fact(path: &Path, name: &str) -> String {
    let mut ffprobe = Command::new("ffprobe");
    ffprobe.args(["-v", "error", "-of", "csv=p=0", "-show_entries", &format!("stream={name}")]);
    let (status, value, message) = outcome(ffprobe.arg(path));
    assert_eq!((status, message.as_str()), (0, ""), "{path:?}");
    value.trim().into()
}

/// Plays a video or a GIF, which must have no error in it.
fn played(path: &Path) -> Frames {
    let [width, height] = ["width", "height"].map(|side| fact(path, side).parse().unwrap());
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-i"]).arg(path);
    let output = ffmpeg.args("-vsync 0 -f rawvideo -pix_fmt rgb24 -".split(' ')).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{path:?}: {output:?}");
    let pixels = output.stdout.chunks(3 * width * height).map(Vec::from).collect();
    Frames { size: (width, height), pixels }
}

fn picture(path: &Path) -> Frames {
    let mut decoder = png::Decoder::new(Cursor::new(fs::read(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    Frames { size: (info.width as usize, info.height as usize), pixels: vec![pixels] }
}

fn mean_difference(one: &[u8], other: &[u8]) -> f64 {
    assert_eq!(one.len(), other.len());
    one.iter().zip(other).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / one.len() as f64
}

#[test]
fn a_film_has_the_frames_of_a_gif_at_its_own_pace() {
    let folder = tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let world = "run --seed 1 --size 20x12 -g 45 --every 20";
    json(folder.path(), &format!("{world} --scale 8 -o plain.gif -o a.mp4"));
    json(folder.path(), &format!("{world} --fit 165x200 --frame-time 1/10 -o a.gif -o a.webm"));
    let expected = played(&path("plain.gif")).pixels;
    assert!(expected.len() == 4 && played(&path("a.gif")).pixels == expected);
    for (name, codec, rate) in [("a.mp4", "h264", "30/1"), ("a.webm", "vp9", "10/1")] {
        assert_eq!(["codec_name", "r_frame_rate"].map(|it| fact(&path(name), it)), [codec, rate]);
        let video = played(&path(name));
        assert_eq!((video.size, video.pixels.len()), ((160, 96), 4));
        for (frame, expected) in video.pixels.iter().zip(&expected) {
            assert!(mean_difference(frame, expected) < 6.0, "{name}");
        }
    }
}

#[test]
fn odd_sizes_and_names_that_look_like_options_or_protocols_work() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("pipe:1 %d")).unwrap();
    for (name, options, size) in [
        ("-y.mp4", "--size 41x23 --scale 1", (42, 24)),
        ("concat:a|b.webm", "--size 300x101 --fit 99x99", (98, 34)),
        ("pipe:1 %d/%d 'a'.MP4", "--size 1x1 --fit 3x3", (2, 2)),
    ] {
        let mut run = cellforge(folder.path(), &format!("run --seed 1 -g 1 {options}"));
        let (status, _, message) = outcome(run.arg(format!("--output={name}")));
        assert_eq!((status, message.as_str()), (0, ""), "{name}");
        let video = played(&folder.path().join(name));
        assert_eq!((video.size, video.pixels.len()), (size, 2), "{name}");
    }
    assert_eq!(names_in(folder.path()), ["-y.mp4", "concat:a|b.webm", "pipe:1 %d"]);
}

#[test]
fn fit_holds_on_any_grid_and_every_engine_gives_the_same() {
    let folder = tempdir().unwrap();
    for (world, engines, size) in [
        ("--seed 1 --size 300x200 -g 9 --every 3", &["cpu", "gpu", "reference"][..], (90, 60)),
        ("--seed 1 --size 14x7 --edges klein --grid-lines -g 2", &["cpu"], (85, 43)),
        ("--seed 1 --size 300x20 --edges tube -g 9 --every 3", &["cpu"], (0, 0)),
        ("gosper-gun -g 100 --every 50", &["cpu", "hashlife"], (0, 0)),
        // Scaled down, these two count cells in blocks that lie differently on the plane.
        ("gosper-gun -g 600 --every 100", &["cpu"], (0, 0)),
        ("gosper-gun -g 600 --every 100", &["hashlife"], (0, 0)),
        ("gosper-gun -g 1e12 --every 5e11", &["auto"], (0, 0)),
    ] {
        let mut files = engines.iter().map(|engine| {
            let run = format!("run {world} --engine {engine} --fit 90x64 -o a.png -o a.gif");
            let (status, _, message) = outcome(&mut cellforge(folder.path(), &run));
            assert!(status == 0 && !message.contains("warning"), "{run}: {message}");
            ["a.png", "a.gif"].map(|name| fs::read(folder.path().join(name)).unwrap())
        });
        let first = files.next().unwrap();
        assert!(files.all(|other| other == first), "{world}");

        let (still, film) =
            (picture(&folder.path().join("a.png")), played(&folder.path().join("a.gif")));
        if size == (0, 0) {
            assert!(still.size.0 <= 90 && still.size.1 <= 64 && film.size == (90, 64), "{world}");
        } else {
            assert_eq!((still.size, film.size), (size, size), "{world}");
        }
        for frame in still.pixels.iter().chain(&film.pixels) {
            assert!(frame.chunks(3).any(|pixel| pixel != &frame[..3]), "{world} is blank");
        }
    }
}

#[test]
fn a_film_of_the_open_plane_keeps_its_cells_in_view() {
    let folder = tempdir().unwrap();
    json(folder.path(), "run glider -g 120 --every 4 --fit 80x60 --palette plain -o a.gif");
    let lit = |frame: &Vec<u8>| frame.chunks(3).filter(|pixel| pixel[0] > 0).count();
    let scales: Vec<_> = (played(&folder.path().join("a.gif")).pixels.iter().map(lit))
        .map(|pixels| (1..=16).find(|scale| 5 * scale * scale == pixels).unwrap())
        .collect();
    assert!(scales.len() == 31 && scales.is_sorted_by(|a, b| a >= b), "{scales:?}");
    assert!(scales[0] > 4 && scales[30] == 1, "{scales:?}");
}

#[test]
fn what_still_changes_is_far_brighter_than_ash() {
    let folder = tempdir().unwrap();
    let soup = "--size 2048x2048 --seed 1 --engine cpu -g 2000";
    json(folder.path(), &format!("run {soup} --fit 512x512 -o now.png -o now.rle"));
    json(folder.path(), "run now.rle --engine cpu -g 2 -o later.rle");
    let [now, later] = ["now.rle", "later.rle"].map(|name| {
        let pattern = cellforge::Pattern::open(folder.path().join(name)).unwrap();
        let (mut states, (x, y)) = (vec![0; 2048 * 2048], (-1024, -1024));
        let grid = cellforge::Region { x, y, width: 2048, height: 2048 };
        pattern.copy_states(grid, &mut states).unwrap();
        states
    });
    let shown = picture(&folder.path().join("now.png"));
    assert_eq!(shown.size, (512, 512));

    let (mut changing, mut ash) = (Vec::new(), Vec::new());
    for (index, pixel) in shown.pixels[0].chunks(3).enumerate() {
        let corner = index / 512 * 4 * 2048 + index % 512 * 4;
        let mut cells = (0..16).map(|cell| corner + cell / 4 * 2048 + cell % 4);
        let [red, green, blue] = [0, 1, 2].map(|channel| f64::from(pixel[channel]));
        let brightness = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
        if cells.clone().any(|cell| now[cell] != later[cell]) {
            changing.push(brightness);
        } else if cells.any(|cell| now[cell] != 0) {
            ash.push(brightness);
        }
    }
    let [changing, ash] = [changing, ash].map(|all| all.iter().sum::<f64>() / all.len() as f64);
    assert!(changing >= 2.5 * ash, "{changing} against {ash}");
}

#[test]
fn a_film_of_a_search_ends_where_the_cycle_closes() {
    let folder = tempdir().unwrap();
    let world = "run diehard --size 40x40 --every 10 --fit 80x80";
    json(folder.path(), &format!("{world} --until-repeat -o a.gif -o a.mp4"));
    json(folder.path(), &format!("{world} -g 131 -o b.gif"));
    let [search, plain] =
        ["a.gif", "b.gif"].map(|name| fs::read(folder.path().join(name)).unwrap());
    assert!(search == plain);
    assert_eq!(played(&folder.path().join("a.mp4")).pixels.len(), 15);
}

#[test]
#[cfg(target_os = "linux")]
fn a_stopped_film_still_plays() {
    let folder = tempdir().unwrap();
    let endless = "run --rule seeds --size 256x256 --engine cpu -g 1e15 --every 2000 --fit 32x32";
    let outputs = "-o a.mp4 -o a.webm -o a.rle";
    let mut run = background::Background::start(folder.path(), &format!("{endless} {outputs}"));
    run.work_for(std::time::Duration::from_millis(300));
    run.send("INT");
    assert_eq!(run.finish().0, Some(130));
    assert_eq!(names_in(folder.path()), ["a.mp4", "a.rle", "a.webm"]);
    let generation = json(folder.path(), "run a.rle")["generation"].as_u64().unwrap();
    for name in ["a.mp4", "a.webm"] {
        let frames = played(&folder.path().join(name)).pixels.len() as u64;
        assert_eq!(frames, generation.div_ceil(2000) + 1, "{name}");
    }
}

#[test]
#[cfg(unix)]
fn without_a_working_ffmpeg_nothing_is_lost_and_the_cause_is_named() {
    use std::os::unix::fs::PermissionsExt;

    let (folder, programs) = (tempdir().unwrap(), tempdir().unwrap());
    let lists = "case \"$*\" in *-encoders) echo ' V..... libx264 H.264'; exit;; esac";
    for (script, cause, files) in [
        (None, "apt install ffmpeg", &["a.mp4"][..]),
        (Some("true".into()), "libx264", &["a.mp4"]),
        (Some(format!("{lists}; echo No space >&2; exit 1")), "No space", &["a.mp4", "a.rle"]),
    ] {
        if let Some(script) = script {
            let ffmpeg = programs.path().join("ffmpeg");
            fs::write(&ffmpeg, format!("#!/bin/sh\n{script}\n")).unwrap();
            fs::set_permissions(ffmpeg, fs::Permissions::from_mode(0o755)).unwrap();
        }
        fs::write(folder.path().join("a.mp4"), "old").unwrap();
        let mut run = cellforge(folder.path(), "run -g 1e15 --fit 16x16 -o a.mp4 -o a.rle");
        let (status, _, message) = outcome(run.env("PATH", programs.path()));
        assert!(status == 1 && message.contains(cause), "{message}");
        assert_eq!(read(folder.path(), "a.mp4"), "old");
        assert!(names_in(folder.path()).iter().all(|name| files.contains(&name.as_str())));
    }
}

#[test]
fn a_size_or_pace_that_cannot_be_is_refused() {
    let folder = tempdir().unwrap();
    for (options, expected, cause) in [
        ("--fit 9x9 --scale 2 -o a.png", 2, "cannot be used with"),
        ("--fit 0x9 -o a.png", 2, "0x9"),
        ("--frame-time 1/60 -o a.gif", 2, "at least 0.02"),
        ("--frame-time 1/0 -o a.mp4", 2, "seconds"),
        ("--fit 1x9 -o a.mp4", 1, "at least 2x2"),
        ("--fit 20000x20000 -o a.mp4", 1, "8192 a side"),
        ("--scale 100 -o a.webm", 1, "8192 a side"),
    ] {
        let (status, _, message) =
            outcome(&mut cellforge(folder.path(), &format!("run {options}")));
        assert!(status == expected && message.contains(cause), "{options}: {message}");
    }
    assert_eq!(names_in(folder.path()), [""; 0]);
}
