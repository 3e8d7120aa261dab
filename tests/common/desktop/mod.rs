//! The real window on an X server of its own, for the window's tests and its benchmark.

use std::{
    fs::File,
    io::{BufRead, BufReader},
    ops::Range,
    os::unix::fs::FileExt,
    path::Path,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use cellforge::Pattern;

/// Ends its process when it is dropped, even by a failing test.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        // SIGTERM lets Xvfb remove its socket.
        if matches!(self.0.try_wait(), Ok(None)) {
            Command::new("kill").arg(self.0.id().to_string()).status().ok();
        }
        self.0.wait().ok();
    }
}

/// Asks again and again until there is an answer.
pub fn wait_for<T>(what: &str, mut answer: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        if let Some(answer) = answer() {
            return answer;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// A display, and a folder that stands for the user's own.
pub struct Desktop {
    display: String,
    scale: u32,
    _server: Option<Process>,
    folder: tempfile::TempDir,
}

impl Desktop {
    /// A new screen of 1280x800 points.
    pub fn new(scale: u32) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0"]);
        server.arg(format!("{}x{}x24", 1280 * scale, 800 * scale)).arg("-fbdir").arg(folder.path());
        let mut server = Process(
            server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"),
        );
        let number =
            BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), scale, _server: Some(server), folder }
    }

    /// The display that this process has.
    #[allow(dead_code, reason = "only the benchmark uses it")]
    pub fn existing() -> Self {
        let (display, folder) = (std::env::var("DISPLAY").unwrap(), tempfile::tempdir().unwrap());
        Self { display, scale: 1, _server: None, folder }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }
}

pub struct Window {
    pub program: Process,
    pub id: String,
    pub desktop: Desktop,
}

impl Window {
    /// Opens it on a new desktop.
    pub fn open(arguments: &str, scale: u32) -> Self {
        Self::on(Desktop::new(scale), arguments, |_| {})
    }

    /// Opens it once `prepare` has had its say, and waits for its first frame.
    pub fn on(desktop: Desktop, arguments: &str, prepare: impl FnOnce(&mut Command)) -> Self {
        let mut program = Command::new(env!("CARGO_BIN_EXE_cellforge"));
        program
            .args(arguments.split_whitespace())
            .args(["-o", "saved.rle"])
            .current_dir(desktop.folder());
        program
            .env("DISPLAY", &desktop.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("LANGUAGE", "en")
            .env("XDG_DATA_HOME", desktop.folder().join("data"))
            .env("XDG_RUNTIME_DIR", desktop.folder())
            .env("XDG_CACHE_HOME", desktop.folder().join("cache"))
            .env("MESA_SHADER_CACHE_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/mesa"))
            .env("XDG_STATE_HOME", desktop.folder().join("state"))
            .env("WINIT_X11_SCALE_FACTOR", desktop.scale.to_string());
        prepare(&mut program);
        let program = Process(program.spawn().unwrap());
        let mut window = Self { program, id: String::new(), desktop };
        window.id = wait_for("the window", || {
            assert!(window.program.0.try_wait().unwrap().is_none(), "the program has ended");
            let pid = window.program.0.id().to_string();
            let search =
                ["search", "--all", "--onlyvisible", "--pid", &pid, "--name", ".- cellforge"];
            let found = window.tool("xdotool").args(search).output().expect("xdotool is installed");
            Some(String::from_utf8(found.stdout).unwrap().lines().next()?.to_owned())
        });
        window.xdotool(&format!("windowfocus --sync {}", window.id));
        window
    }

    /// A program that talks to this window's X server.
    pub fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("DISPLAY", &self.desktop.display);
        command
    }

    pub fn xdotool(&self, arguments: &str) {
        assert!(
            self.tool("xdotool").args(arguments.split_whitespace()).status().unwrap().success(),
            "{arguments}"
        );
    }

    /// The world after all the input so far, by way of Ctrl+S.
    pub fn saved(&self) -> (Pattern, u64) {
        let path = self.desktop.folder().join("saved.rle");
        self.xdotool("key ctrl+s");
        let text = wait_for("the saved file", || std::fs::read_to_string(&path).ok());
        std::fs::remove_file(path).unwrap();
        let generation =
            text.split_once("Gen=").and_then(|(_, rest)| rest.split_whitespace().next());
        (text.parse().unwrap(), generation.map_or(0, |number| number.parse().unwrap()))
    }

    /// Red, green and blue of a part of the screen, from the XWD file that Xvfb draws into.
    pub fn pixels(&self, columns: Range<u64>, rows: Range<u64>) -> Vec<[u8; 3]> {
        let screen = File::open(self.desktop.folder().join("Xvfb_screen0")).unwrap();
        let read = |offset: u64, length: u64| {
            let mut bytes = vec![0; length as usize];
            screen.read_exact_at(&mut bytes, offset).unwrap();
            bytes
        };
        let header = |offset| u64::from(u32::from_be_bytes(read(offset, 4).try_into().unwrap()));
        let (start, row_bytes) = (header(0) + 12 * header(76), header(48));
        let row =
            |y| read(start + y * row_bytes + columns.start * 4, (columns.end - columns.start) * 4);
        let bytes: Vec<u8> = rows.flat_map(row).collect();
        bytes.chunks(4).map(|pixel| [pixel[2], pixel[1], pixel[0]]).collect()
    }
}
