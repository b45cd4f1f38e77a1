//! Engines that are shell scripts.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Shell code that starts a child process and waits for it forever.
pub(super) const STALL: &str = "sleep 600 & echo $! >> ids; wait";

/// A script that acts as an engine. It runs in its own temporary folder, and appends its process ids to the file `ids`.
pub(super) struct Mock {
    folder: TempDir,
    pub(super) command: String,
}

impl Mock {
    /// Each of `answers` is a command such as `go`, and the shell code to run for it. `$rest` holds the rest of the
    /// command's line. For any other command, the script behaves as a USI engine that always resigns.
    pub(super) fn new(answers: &[(&str, &str)]) -> Self {
        let defaults =
            [("usi", "echo usiok"), ("isready", "echo ' readyok'"), ("go", "echo bestmove resign"), ("quit", "exit")];
        let cases = answers.iter().chain(&defaults).map(|(word, code)| format!("{word}) {code};;\n"));
        let script = format!(
            "cd \"${{0%/*}}\"; echo $$ >> ids\nwhile read -r word rest; do case $word in\n{}esac; done\n",
            cases.collect::<String>()
        );
        Self::with_script(&script)
    }

    /// Creates an engine that runs exactly this shell `script`. It records no process ids.
    pub(super) fn with_script(script: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("my engine.sh"), script).unwrap();
        Self { command: format!("sh '{}/my engine.sh'", folder.path().display()), folder }
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(super) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Waits until the script has created the file `name`.
    pub(super) fn await_file(&self, name: &str) {
        wait_until(name, || self.path(name).exists());
    }

    pub(super) fn assert_all_gone(&self) {
        // A signal takes a moment to arrive.
        self.read("ids").lines().for_each(|id| wait_until(&format!("the end of {id}"), || !is_alive(id)));
    }
}

/// Sends the signal `name` to process `id`, and returns whether that process exists.
pub(super) fn signal(name: &str, id: impl std::fmt::Display) -> bool {
    Command::new("sh").args(["-c", &format!("kill -{name} {id}")]).output().unwrap().status.success()
}

fn is_alive(id: &str) -> bool {
    // An orphan that was killed stays a zombie until the system collects it.
    let is_zombie = fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|status| status.contains(") Z "));
    !is_zombie && signal("0", id)
}

pub(super) fn wait_until(what: &str, condition: impl Fn() -> bool) {
    /// This limit only turns a hang into a failure. It is not a test of speed.
    const TIMEOUT: Duration = Duration::from_secs(120);
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < TIMEOUT, "timed out waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}
