//! Runs the real executable to completion and captures its output.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

pub(crate) use super::tables::{table, table_file, tables};

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_zlapmy-lwa");

/// Returns a command that runs the executable in English, with `cache` as its folder of tables and with piped stdin and
/// stdout.
pub(crate) fn command(cache: &Path) -> Command {
    let mut command = Command::new(PROGRAM);
    command.env("ZLAPMY_LWA_CACHE", cache).env("LC_ALL", "C").stdin(Stdio::piped()).stdout(Stdio::piped());
    for name in ["LANGUAGE", "RUST_LOG", "CLICOLOR_FORCE", "NO_COLOR"] {
        command.env_remove(name);
    }
    command
}

/// The exit status, stdout and stderr of a finished run.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) status: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Run {
    pub(crate) fn of(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let input = input.as_ref();
        let output = std::thread::scope(|scope| {
            // A write error is ignored, because the program is allowed to exit before it has read all its input.
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap()
        });
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, err }
    }

    pub(crate) fn succeeded(&self) -> bool {
        self.status == Some(0)
    }

    /// Returns the rest of each line of stdout that starts with `prefix`.
    pub(crate) fn after(&self, prefix: &str) -> Vec<&str> {
        self.out.lines().filter_map(|line| line.strip_prefix(prefix)).collect()
    }

    /// Returns the move from each `bestmove` line of stdout.
    pub(crate) fn best_moves(&self) -> Vec<&str> {
        self.after("bestmove ").into_iter().map(|rest| rest.split(' ').next().unwrap()).collect()
    }

    pub(crate) fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub(crate) fn run_in(cache: &Path, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    Run::of(command(cache).args(arguments), input)
}

pub(crate) fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    run_in(tables(), arguments, input)
}

/// Runs the engine with `script` as its whole input, and asserts that it exits successfully with nothing on stderr.
/// Commands are separated by ` ; `, as in `position startpos ; go`.
pub(crate) fn pipe(script: &str) -> Run {
    let run = run(&[], script.replace(" ; ", "\n") + "\n");
    assert!(run.succeeded() && run.err.is_empty(), "{run:?}");
    run
}

/// Runs the program in a shell after the shell commands in `limits`, such as `ulimit -v 200000`.
#[cfg(unix)]
pub(crate) fn run_limited(limits: &str, folder: &Path, arguments: &str, input: &str) -> Run {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{limits}; exec \"$0\" {arguments}"), PROGRAM]);
    shell.env("ZLAPMY_LWA_CACHE", folder).env("LC_ALL", "C").env_remove("LANGUAGE");
    Run::of(shell.stdin(Stdio::piped()).stdout(Stdio::piped()), input)
}
