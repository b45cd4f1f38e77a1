//! Runs the real binary, with tables that all tests share.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

pub(crate) use super::tables::{table, table_file, tables};

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_zlapmy-lwa");

/// The program with `cache` as its tables' folder, in English and with pipes at both ends.
pub(crate) fn command(cache: &Path) -> Command {
    let mut command = Command::new(PROGRAM);
    command.env("ZLAPMY_LWA_CACHE", cache).env("LC_ALL", "C").stdin(Stdio::piped()).stdout(Stdio::piped());
    for name in ["LANGUAGE", "RUST_LOG", "CLICOLOR_FORCE", "NO_COLOR"] {
        command.env_remove(name);
    }
    command
}

/// What a finished run has left.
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
            // The program may rightly leave before it has read everything.
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap()
        });
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, err }
    }

    pub(crate) fn succeeded(&self) -> bool {
        self.status == Some(0)
    }

    /// What follows `prefix` in each line that begins with it.
    pub(crate) fn after(&self, prefix: &str) -> Vec<&str> {
        self.out.lines().filter_map(|line| line.strip_prefix(prefix)).collect()
    }

    /// The move of each `bestmove` line.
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

/// Pipes `script` into the engine all at once, with ` ; ` for a line's end. The engine must exit cleanly.
pub(crate) fn pipe(script: &str) -> Run {
    let run = run(&[], script.replace(" ; ", "\n") + "\n");
    assert!(run.succeeded() && run.err.is_empty(), "{run:?}");
    run
}
