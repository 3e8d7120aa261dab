//! The window's speed, with and without the pen, its delay in answering input, and its use of the CPU when idle.
//!
//! `cargo bench --bench window` runs it under Xvfb, on Linux. With `-- --desktop` it uses the X11
//! display that is there, as a hardware GPU should, and leaves out the delays. Pattern files that
//! are named after `--` are timed as well as a soup. `-- --large` measures only the large soups.

#[cfg(test)]
#[cfg(target_os = "linux")]
#[path = "../tests/common/desktop/mod.rs"]
mod desktop;

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("this benchmark drives the window through X11, and so needs Linux");
}

#[cfg(target_os = "linux")]
fn main() {
    linux::large_soups();
    if std::env::args().any(|argument| argument == "--large") {
        return;
    }
    linux::speed();
    linux::idle();
    if !linux::on_desktop() {
        linux::delays();
    }
}

#[cfg(test)]
#[cfg(target_os = "linux")]
mod linux {
    use std::{
        ops::Range,
        process::Command,
        thread::sleep,
        time::{Duration, Instant},
    };

    use super::desktop::{Desktop, Window, wait_for};

    const EMPTY: [u8; 3] = [11, 13, 24];

    /// A part of the screen that shows the answer to an input.
    #[derive(Clone)]
    struct Place {
        columns: Range<u64>,
        rows: Range<u64>,
        /// Where the cells keep changing, the answer is that this colour comes or goes.
        colour: Option<[u8; 3]>,
    }

    impl Place {
        fn look(&self, window: &Window) -> Vec<[u8; 3]> {
            let pixels = window.pixels(self.columns.clone(), self.rows.clone());
            match self.colour {
                Some(colour) => Vec::from_iter(pixels.contains(&colour).then_some(colour)),
                None => pixels,
            }
        }
    }

    pub fn on_desktop() -> bool {
        std::env::args().any(|argument| argument == "--desktop")
    }

    fn open(arguments: &str) -> Window {
        if on_desktop() {
            Window::on(Desktop::existing(), arguments, |_| {})
        } else {
            Window::open(arguments, 1)
        }
    }

    /// A `run` that takes about two seconds.
    struct Run<'a> {
        world: &'a str,
        generations: u64,
    }

    impl<'a> Run<'a> {
        fn of(world: &'a str) -> Self {
            let mut run = Self { world, generations: 4096 };
            while run.rate() * 1.5 > run.generations as f64 {
                run.generations *= 2;
            }
            run
        }

        fn rate(&self) -> f64 {
            let mut run = Command::new(env!("CARGO_BIN_EXE_cellforge"));
            run.arg("run").args(self.world.split_whitespace());
            run.args(["-g", &self.generations.to_string()]);
            let began = Instant::now();
            assert!(run.output().unwrap().status.success());
            self.generations as f64 / began.elapsed().as_secs_f64()
        }
    }

    /// Plays a paused world while `input` is given, and returns its generations a second. It is
    /// paused for the saves that tell its generation, as those take time from the stepping.
    fn rate_during(window: &Window, input: impl FnOnce()) -> f64 {
        let first = window.saved().1;
        window.xdotool("key space");
        let began = Instant::now();
        input();
        let seconds = began.elapsed().as_secs_f64();
        window.xdotool("key space");
        let last = window.saved().1;
        // The graph is filled in, and the recovery file is written, in the background.
        sleep(Duration::from_secs(3));
        (last - first) as f64 / seconds
    }

    /// Circles the grid for four seconds with the button down, and 125 positions a second.
    fn drag(window: &Window) {
        let position = |step: i32| {
            let (sine, cosine) = (f64::from(step) / 40.0).sin_cos();
            format!(
                "mousemove {:.0} {:.0} sleep 0.008",
                790.0 + 220.0 * cosine,
                400.0 + 220.0 * sine
            )
        };
        let path: Vec<_> = (1..500).map(position).collect();
        window.xdotool(&format!("{} mousedown 1 {} mouseup 1", position(0), path.join(" ")));
    }

    /// The main job: a fitted 4096x4096 soup at unlimited speed, watched and then painted on.
    pub fn large_soups() {
        if !on_desktop() {
            painting_delays();
        }
        // Life settles, so that most of it is skipped, and B34/S34 never does.
        for (rule, engine) in [("B34/S34", "auto"), ("life", "auto"), ("B34/S34", "gpu")] {
            let world = format!("--size 4096x4096 --rule {rule} --seed 1 --engine {engine}");
            // A GPU's kernels are compiled and timed first.
            let window = open(&format!("{world} --speed max"));
            sleep(Duration::from_secs(if engine == "gpu" { 30 } else { 3 }));
            window.xdotool("key space");
            sleep(Duration::from_secs(3));
            // A shared machine's speed drifts, so each ratio is of neighbouring measurements.
            let run = Run::of(&world);
            let rounds = [(); 3].map(|()| {
                let alone = run.rate();
                let watched = rate_during(&window, || sleep(Duration::from_secs(4)));
                let painted = rate_during(&window, || drag(&window));
                [alone, 100.0 * watched / alone, 100.0 * painted / watched]
            });
            let [alone, watched, painted] = [0, 1, 2].map(|which| {
                let mut figures = rounds.map(|round| round[which]);
                figures.sort_by(f64::total_cmp);
                format!("{:.0} ({:.0} to {:.0})", figures[1], figures[0], figures[2])
            });
            println!("{world}\n  run, generations a second: {alone}");
            println!("  the window, fitted, % of that: {watched}");
            println!("  during a drag, % of hands off: {painted}");
        }
    }

    /// From the pointer to the screen, in one long stroke through a running soup. It erases, under a
    /// rule whose cells follow their neighbours: whatever is drawn in Life can be ash by the next picture.
    fn painting_delays() {
        let is_settled = |&[red, green, _]: &[u8; 3]| red > 100 && green < 95;
        let light =
            |pixels: &[[u8; 3]]| pixels.iter().map(|pixel| u32::from(pixel[2])).sum::<u32>();
        let window = open("--size 4096x4096 --rule B4678/S35678 --soup 0.5 --seed 1 --speed max");
        sleep(Duration::from_secs(4));
        window.xdotool("mousemove 520 130 mousedown 3");
        let mut delays = Vec::new();
        // To and fro in rows.
        let place = |step: u64| {
            let (row, column) = (step / 13, step % 13);
            (520 + 44 * if row % 2 == 0 { column } else { 12 - column }, 130 + 24 * row)
        };
        for step in 1..13 * 23 {
            let ((last_x, last_y), (x, y)) = (place(step - 1), place(step));
            // Not in step with the pictures.
            sleep(Duration::from_millis(step * 7 % 40));
            // Half way, clear of the cursor and of the brush's outline.
            let middle = (last_x + x) / 2;
            let look = || window.pixels(middle - 2..middle + 2, y - 2..y + 2);
            let (before, began) = (look(), Instant::now());
            window.xdotool(&format!("mousemove {x} {y}"));
            // An empty place has nothing to erase, and a glow fades slowly whatever becomes of its cells.
            if !before.iter().all(is_settled) || y != last_y {
                continue;
            }
            while light(&look()) > light(&before) / 4 * 3
                && began.elapsed() < Duration::from_secs(1)
            {
                sleep(Duration::from_millis(2));
            }
            delays.push(began.elapsed());
        }
        delays.sort();
        let [median, late] = [50, 95].map(|share| delays[delays.len() * share / 100].as_millis());
        println!(
            "pointer to painted cell, of {}: median {median} ms, 95 in 100 within {late} ms",
            delays.len()
        );
    }

    pub fn speed() {
        let soup = "--size 1024x1024 --rule B34/S34 --soup 0.5 --seed 1".to_owned();
        let files = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
        let files = files.map(|file| std::path::absolute(file).unwrap().display().to_string());
        for world in [soup].into_iter().chain(files) {
            // The best of three, since one slow run would flatter the window.
            let run = Run::of(&world);
            let alone = (0..3).map(|_| run.rate()).fold(0.0, f64::max);
            println!("{world}\n  run: {alone:.0} generations a second");
            let window = open(&format!("{world} --speed max"));
            for (view, keys) in [("fitted", "f"), ("zoomed in", "bracketright bracketright")] {
                window.xdotool(&format!("key {keys}"));
                // Long enough for shaders to be compiled and tuned.
                sleep(Duration::from_secs(5));
                window.xdotool("key space");
                sleep(Duration::from_secs(3));
                let rate = rate_during(&window, || sleep(Duration::from_secs(8)));
                window.xdotool("key space");
                println!("  the window, {view}: {rate:.0}, or {:.0}%", 100.0 * rate / alone);
            }
        }
    }

    pub fn idle() {
        // Life after Wireworld has no ages to go on, and must not look for them for ever.
        let window = open("ring-small");
        sleep(Duration::from_secs(2));
        let id = &window.id;
        window.xdotool(&format!("key space mousemove --window {id} 56 132 click 1"));
        window.xdotool(&format!("mousemove --window {id} 640 400 key n"));
        let seconds_used = || {
            let stat =
                std::fs::read_to_string(format!("/proc/{}/stat", window.program.0.id())).unwrap();
            stat.split(' ')
                .skip(13)
                .take(2)
                .map(|ticks| ticks.parse::<f64>().unwrap() / 100.0)
                .sum::<f64>()
        };
        sleep(Duration::from_secs(4));
        let before = seconds_used();
        sleep(Duration::from_secs(10));
        println!("paused and idle: {:.2} s of CPU in 10 s", seconds_used() - before);
    }

    /// From before xdotool starts until this part of the screen changes.
    fn delay(window: &Window, input: &str, place: &Place) -> Duration {
        sleep(Duration::from_millis(700));
        let (before, began) = (place.look(window), Instant::now());
        window.xdotool(input);
        wait_for(input, || (place.look(window) != before).then(|| began.elapsed()))
    }

    pub fn delays() {
        const SURROUND: [u8; 3] = [5, 6, 11];
        let play_button = Place { columns: 180..246, rows: 12..28, colour: None };
        let rule_field = Place { columns: 82..140, rows: 294..310, colour: None };
        let beside_grid = Place { columns: 1160..1170, rows: 395..405, colour: Some(SURROUND) };
        let grid = Place { columns: 700..740, rows: 380..420, colour: None };
        let empty_cells = Place { columns: 500..900, rows: 200..600, colour: Some(EMPTY) };

        let window = open("--size 16384x16384 --seed 1 --speed max");
        sleep(Duration::from_secs(5));
        let measure = |name: &str, pointers: [&str; 2], inputs: [&str; 2], place: &Place| {
            let turn = |turn: usize| {
                window.xdotool(&format!("mousemove {}", pointers[turn % 2]));
                delay(&window, inputs[turn % 2], place)
            };
            let mut delays: Vec<_> = (0..20).map(turn).collect();
            delays.sort();
            let [median, worst] = [delays[10], delays[19]].map(|delay| delay.as_millis());
            let late = delays.iter().filter(|delay| delay.as_millis() > 100).count();
            println!(
                "16384x16384 soup, {name}: median {median} ms, worst {worst} ms, {late} of 20 over 100 ms"
            );
        };
        let (on_grid, on_presets) = (["720 400"; 2], ["150 132", "56 132"]);
        let [left, right, up, down] =
            ["click --delay 0 1", "click --delay 0 3", "click --delay 0 4", "click --delay 0 5"];
        measure("pause and play", on_grid, ["key --delay 0 space"; 2], &play_button);
        // A world that has been drawn on keeps its cells under another rule.
        window.xdotool("mousemove 720 400 click 3");
        measure("another rule", on_presets, [left; 2], &rule_field);
        measure("zoom", on_grid, [up, down], &beside_grid);
        window.xdotool("key --repeat 6 bracketright");
        // The panels show the inputs above at once. These must go to the editor's thread and back.
        let select = ["key --delay 0 ctrl+a", "key --delay 0 Escape"];
        measure("select and deselect, zoomed in", on_grid, select, &empty_cells);
        window.xdotool("key space key --repeat 2 bracketright click 3");
        measure("draw and erase, paused", on_grid, [left, right], &grid);
    }
}
