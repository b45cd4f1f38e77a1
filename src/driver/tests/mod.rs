//! Tests of the whole loop, in process: the test is the host, at both ends of a pair of pipes.

#[path = "../../../tests/suite/support/builder.rs"]
mod builder;
mod clock;
mod deadlines;
mod scripts;
mod transcripts;

use std::io::{self, BufRead, BufReader, PipeWriter, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::control::Clock;
use crate::engine::Trust;
use crate::testing;

/// Only a hang takes this long. It turns one into a failure, and measures nothing.
const HANG: Duration = Duration::from_secs(120);

const NO_TABLE: &str = "setoption name Tablebase value false";
const WITH_AND_WITHOUT_TABLE: [&str; 2] = ["", NO_TABLE];

struct Host {
    input: Option<PipeWriter>,
    lines: mpsc::Receiver<String>,
    server: JoinHandle<io::Result<()>>,
}

impl Host {
    /// The host of an engine that finds both tables.
    fn new(clock: &'static dyn Clock) -> Self {
        Self::with_folder(clock, testing::tables())
    }

    fn with_folder(clock: &'static dyn Clock, folder: &Path) -> Self {
        let ((commands, input), (replies, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let player = testing::player_in(folder);
        let (sender, lines) = mpsc::channel();
        let server = thread::spawn(move || super::serve(BufReader::new(commands), output, player, clock, Trust::Owner));
        thread::spawn(move || BufReader::new(replies).lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { input: Some(input), lines, server }
    }

    /// Sends `script` in one write, with ` ; ` for a line's end.
    fn send(&mut self, script: &str) {
        self.input.as_mut().unwrap().write_all((script.replace(" ; ", "\n") + "\n").as_bytes()).unwrap();
    }

    /// The next line, or `None` once the output has ended.
    fn line(&mut self) -> Option<String> {
        match self.lines.recv_timeout(HANG) {
            Err(RecvTimeoutError::Timeout) => panic!("the engine hangs"),
            line => line.ok(),
        }
    }

    /// The lines up to and including the first that `is_last` accepts.
    fn until(&mut self, is_last: impl Fn(&str) -> bool) -> Vec<String> {
        let mut lines = Vec::new();
        while !lines.last().is_some_and(|line: &String| is_last(line)) {
            lines.push(self.line().unwrap_or_else(|| panic!("the output ended after {lines:?}")));
        }
        lines
    }

    /// Ends the input, and returns the rest of the output. The loop must end cleanly.
    fn finish(mut self) -> Vec<String> {
        self.input = None;
        let rest = std::iter::from_fn(|| self.line()).collect();
        self.server.join().unwrap().unwrap();
        rest
    }
}

fn is_answer(line: &str) -> bool {
    ["bestmove ", "move ", "checkmate ", "Nodes searched"].iter().any(|start| line.starts_with(start))
}
