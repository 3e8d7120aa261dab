//! The main paths through the real window, under Xvfb.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use cellforge::{Engine, Pattern, Setup, Simulation};

use crate::{
    desktop::{Desktop, Process, Window, wait_for},
    mock_vulkan::{Quirk, with_quirks},
};

const NEWBORN: [u8; 3] = [125, 216, 255];

/// The states of the cells, row by row, cropped.
fn rows(pattern: &Pattern) -> Vec<String> {
    let Some(area) = pattern.bounding_box() else { return Vec::new() };
    let row = |y| (0..area.width).map(|x| pattern.wide_cell(area.x + x, y).to_string()).collect();
    (0..area.height).map(|y| row(area.y + y)).collect()
}

fn shows(window: &Window, scale: u64, colour: [u8; 3]) {
    let middle = || window.pixels(630 * scale..650 * scale, 390 * scale..410 * scale);
    wait_for("a colour in the middle of the window", || middle().contains(&colour).then_some(()));
}

#[test]
fn it_opens_playing_and_pauses_and_steps_exactly() {
    for engine in ["auto", "gpu"] {
        let window = Window::open(&format!("--seed 5 --engine {engine}"), 1);
        wait_for("the soup to run", || (window.saved().1 > 3).then_some(()));
        window.xdotool("key space");
        let paused_at = window.saved().1;
        window.xdotool("key n n n b");
        let (pattern, generation) = window.saved();
        assert_eq!(generation, paused_at + 2);
        let mut expected = Simulation::new(&Setup::soup(0.25, 5), Engine::Reference).unwrap();
        expected.step(generation).unwrap();
        assert_eq!(pattern, expected.pattern().unwrap());
    }
}

#[test]
fn the_mouse_draws_and_erases_and_undo_takes_whole_strokes() {
    let mut window = Window::open("--soup 0 --paused", 1);
    window.xdotool("mousemove 500 400 mousedown 1 mousemove 900 400 mousemove 500 400 mouseup 1");
    let line = rows(&window.saved().0);
    assert!(line.len() == 1 && line[0].len() > 100 && !line[0].contains('0'), "{line:?}");
    shows(&window, 1, NEWBORN);

    window.xdotool("mousemove 700 300 mousedown 3 mousemove 700 500 mouseup 3");
    assert_eq!(rows(&window.saved().0)[0].matches('0').count(), 1);
    window.xdotool("key n n ctrl+z");
    assert_eq!(rows(&window.saved().0), line);
    window.xdotool("key ctrl+z");
    assert!(rows(&window.saved().0).is_empty());
    window.xdotool("key ctrl+shift+z");
    assert_eq!(rows(&window.saved().0), line);

    // Four notches of the wheel, and the same drag covers less than half as many cells.
    window.xdotool("key ctrl+n click --repeat 4 --delay 1 4 mousemove 500 400 mousedown 1 mousemove 900 400 mouseup 1");
    assert!(rows(&window.saved().0)[0].len() < line[0].len() / 2);
    window.xdotool("key ctrl+q");
    assert!(wait_for("the end", || window.program.0.try_wait().unwrap()).success());
}

#[test]
fn patterns_come_and_go_by_the_system_clipboard() {
    let window = Window::open("--soup 0 --paused --rule wireworld", 1);
    let clipboard =
        || window.tool("xclip").args(["-o", "-selection", "clipboard"]).output().unwrap().stdout;
    let mut xclip = window.tool("xclip");
    xclip.args(["-quiet", "-selection", "clipboard"]).stdin(Stdio::piped()).stderr(Stdio::null());
    let mut xclip = Process(xclip.spawn().expect("xclip is installed"));
    xclip
        .0
        .stdin
        .take()
        .unwrap()
        .write_all(b"x = 3, y = 2, rule = WireWorld\r\nBAC$2.C!\r\n")
        .unwrap();
    wait_for("xclip", || (!clipboard().is_empty()).then_some(()));

    window.xdotool("mousemove 640 400 key ctrl+v key r click 1 key Escape");
    assert_eq!(rows(&window.saved().0), ["02", "01", "33"]);
    window.xdotool("click 1");
    let turned = rows(&window.saved().0);
    assert_eq!(turned, ["02", "02", "33"]);

    window.xdotool("keydown shift mousemove 600 360 mousedown 1 mousemove 680 440 mouseup 1 keyup shift key ctrl+x");
    wait_for("the cut cells", || {
        Pattern::from_bytes(&clipboard()).ok().filter(|cut| rows(cut) == turned)
    });
    assert!(rows(&window.saved().0).is_empty());
}

#[test]
fn it_survives_resizing_hiding_and_double_scale() {
    let window = Window::open("--soup 0 --size 40x30 --paused", 2);
    let id = &window.id;
    window.xdotool("mousemove 1280 800 click 1");
    shows(&window, 2, NEWBORN);
    let drawn = window.saved();
    for size in ["1 1", "700 500", "2560 1600"] {
        window.xdotool(&format!(
            "windowsize --sync {id} {size} windowunmap --sync {id} windowmap --sync {id}"
        ));
        window.xdotool(&format!("windowfocus --sync {id}"));
        assert_eq!(window.saved(), drawn);
    }
    shows(&window, 2, NEWBORN);
}

#[test]
fn it_speaks_the_language_of_the_system_unless_told_otherwise() {
    for (arguments, title) in [("--soup 0", "Mundo nuevo"), ("--soup 0 --lang en", "New world")] {
        let window = Window::on(Desktop::new(1), arguments, |program| {
            program.env("LANGUAGE", "es_MX");
        });
        let name = window.tool("xdotool").args(["getwindowname", &window.id]).output().unwrap();
        assert!(name.stdout.starts_with(title.as_bytes()), "{name:?}");
    }
}

const DRAW_A_LINE: &str = "mousemove 600 400 mousedown 1 mousemove 700 400 mouseup 1";

/// The one recovery file on a desktop, once there is one.
fn recovered(desktop: &Desktop) -> Option<Pattern> {
    let files = std::fs::read_dir(desktop.folder().join("state/cellforge")).ok()?;
    let mut paths = files.map(|file| file.unwrap().path());
    Pattern::open(paths.find(|path| path.extension().is_some_and(|extension| extension == "rle"))?)
        .ok()
}

#[test]
fn a_drawing_survives_a_kill_and_the_next_window_restores_it() {
    let mut window = Window::open("--soup 0 --paused", 1);
    window.xdotool(DRAW_A_LINE);
    let is_whole = |drawing: &Pattern| rows(drawing)[0].len() > 20;
    let drawing = wait_for("the recovery file", || recovered(&window.desktop).filter(is_whole));
    window.program.0.kill().unwrap();
    window.program.0.wait().unwrap();

    let window = Window::on(window.desktop, "--soup 0 --paused", |_| {});
    let has_offer = || window.pixels(850..910, 674..694).iter().any(|pixel| pixel[0] > 150);
    wait_for("the offer", || has_offer().then_some(()));
    window.xdotool("mousemove 880 684 click 1");
    shows(&window, 1, NEWBORN);
    assert_eq!(window.saved().0, drawing);
    wait_for("the recovery file to go", || recovered(&window.desktop).is_none().then_some(()));
}

#[test]
fn sigterm_leaves_the_last_edit_in_the_recovery_file() {
    let mut window = Window::open("--soup 0 --paused", 1);
    window.xdotool(DRAW_A_LINE);
    let line = window.saved().0;
    window.xdotool("mousemove 640 300 click 1 mousemove 900 300");
    wait_for("the cell", || window.pixels(636..644, 296..304).contains(&NEWBORN).then_some(()));
    Command::new("kill").arg(window.program.0.id().to_string()).status().unwrap();
    assert_eq!(wait_for("the end", || window.program.0.try_wait().unwrap()).code(), Some(143));
    assert!(rows(&recovered(&window.desktop).unwrap()).len() > rows(&line).len());
}

#[test]
fn it_recovers_from_a_device_that_is_really_lost() {
    for engine in ["auto", "gpu", "cpu"] {
        let desktop = Desktop::new(1);
        let (trigger, log) = (desktop.folder().join("lose"), desktop.folder().join("log"));
        let quirks = [Quirk::Discrete, Quirk::OneDevice, Quirk::LoseWhenExists(trigger.clone())];
        let window =
            Window::on(desktop, &format!("--soup 0 --paused --engine {engine}"), |program| {
                with_quirks(program, &quirks).stderr(std::fs::File::create(&log).unwrap());
            });
        window.xdotool(DRAW_A_LINE);
        window.xdotool("key n n");
        let before = window.saved();

        std::fs::write(trigger, "").unwrap();
        wait_for("a cell drawn on the new device", || {
            window.xdotool("mousemove 640 300 click 1 mousemove 900 300");
            window.pixels(636..644, 296..304).contains(&NEWBORN).then_some(())
        });
        let after = window.saved();
        assert!(after.1 == 2 && rows(&after.0).ends_with(&rows(&before.0)), "{engine}");
        let said = std::fs::read_to_string(log).unwrap();
        assert!(said.contains("lost its graphics device") && !said.contains("panicked"), "{said}");
    }
}

#[test]
fn with_no_display_or_a_bad_option_it_says_what_to_do() {
    for (arguments, status, advice) in [
        ("", 1, "cellforge run"),
        ("--speed 0", 2, "or max"),
        ("--lang tlh", 2, "en, es"),
        ("-o saved.doc", 1, ".rle"),
        ("-o -", 2, "to a file"),
    ] {
        let mut program = Command::new(env!("CARGO_BIN_EXE_cellforge"));
        program
            .args(arguments.split_whitespace())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        let output = program.env_remove("WAYLAND_SOCKET").output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(status) && said.contains(advice),
            "{arguments}: {said}"
        );
    }
}
