//! A run in the background that a test can send signals to.

use std::{
    fs,
    io::Read,
    path::Path,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

/// Far longer than anything takes, even on a loaded machine.
const PATIENCE: Duration = Duration::from_secs(120);

pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < PATIENCE, "gave up waiting until {what}");
        sleep(Duration::from_millis(5));
    }
}

pub struct Background(Child);

impl Background {
    pub fn start(folder: &Path, arguments: &str) -> Self {
        Self::through(&[], folder, arguments)
    }

    /// Starts the program through `env` with these options, such as `--ignore-signal=HUP`.
    pub fn through(options: &[&str], folder: &Path, arguments: &str) -> Self {
        let mut command = Command::new("env");
        // The tests themselves may have been started with signals ignored.
        command.arg("--default-signal").args(options).arg(env!("CARGO_BIN_EXE_cellforge"));
        command.args(arguments.split_whitespace()).current_dir(folder);
        Self(command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap())
    }

    /// Waits until the program has worked for `time`, however busy the machine is. Starting takes
    /// far less than a tenth of a second, so by then a run is under way.
    pub fn work_for(&mut self, time: Duration) {
        let goal = self.processor_time() + time;
        wait_until("the program has worked", || {
            assert_eq!(self.0.try_wait().unwrap(), None, "it ended early");
            self.processor_time() >= goal
        });
    }

    fn processor_time(&self) -> Duration {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.0.id())).unwrap();
        let (_, after_name) = stat.rsplit_once(") ").unwrap();
        let user_ticks: u64 = after_name.split(' ').nth(11).unwrap().parse().unwrap();
        Duration::from_millis(user_ticks * 10)
    }

    /// Sends the signals, such as `"INT"` or `"TERM HUP"`, in quick succession.
    pub fn send(&self, signals: &str) {
        let script = format!("for name in {signals}; do kill -s $name {}; done", self.0.id());
        Command::new("sh").args(["-c", &script]).status().unwrap();
    }

    pub fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }

    /// Waits for the end, and returns the exit status, if it has one, and standard error.
    pub fn finish(mut self) -> (Option<i32>, String) {
        wait_until("the program ends", || self.has_ended());
        let mut messages = String::new();
        self.0.stderr.take().unwrap().read_to_string(&mut messages).unwrap();
        (self.0.wait().unwrap().code(), messages)
    }
}

/// A test that fails must not leave an endless run behind.
impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
