//! Tests of the whole engine, run inside the test process. Each test plays the part of the GUI: it sends commands and
//! reads the replies. Most tests run twice, on the threaded driver and on the embedded driver.

#[path = "../../../../tests/suite/support/builder.rs"]
mod builder;
mod clock;
mod deadlines;
mod embedded;
mod scripts;
mod transcripts;

use std::io::{self, BufRead, BufReader, PipeWriter, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::EmbeddedEngine;
use crate::engine::core::Resources;
use crate::platform::control::Clock;
use crate::{Player, Tablebases, testing};

/// A test fails if the engine hangs for this long. The timeout is far longer than any test needs, so it does not test
/// speed.
const HANG_TIMEOUT: Duration = Duration::from_secs(120);

const NO_TABLE: &str = "setoption name Tablebase value false";
const WITH_AND_WITHOUT_TABLE: [&str; 2] = ["", NO_TABLE];

#[derive(Clone, Copy, Debug)]
enum Driver {
    Threaded,
    Embedded,
}

const BOTH_DRIVERS: [Driver; 2] = [Driver::Threaded, Driver::Embedded];

/// The input and the output of an engine that runs on another thread.
struct Host {
    input: Option<PipeWriter>,
    lines: mpsc::Receiver<String>,
    server: JoinHandle<io::Result<()>>,
}

/// Runs an embedded engine as a GUI's event loop would. Each iteration sends the commands that have arrived, calls
/// `work` once, and writes the replies.
fn embed(mut engine: EmbeddedEngine, input: impl BufRead + Send + 'static, mut output: impl Write) -> io::Result<()> {
    let commands = lines_of(input);
    let mut is_working = false;
    while is_working || !engine.0.server.is_input_over {
        match if is_working { commands.try_recv() } else { commands.recv().map_err(TryRecvError::from) } {
            Ok(line) => engine.send(&line),
            Err(error) => engine.0.server.is_input_over |= error == TryRecvError::Disconnected,
        }
        commands.try_iter().for_each(|line| engine.send(&line));
        is_working = engine.work();
        engine.replies().try_for_each(|line| writeln!(output, "{line}"))?;
    }
    Ok(())
}

fn lines_of(stream: impl BufRead + Send + 'static) -> mpsc::Receiver<String> {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || stream.lines().try_for_each(|line| sender.send(line.unwrap())));
    lines
}

impl Host {
    /// Starts an engine whose table folder already contains every table.
    fn new(driver: Driver, clock: &'static dyn Clock) -> Self {
        Self::with_folder(driver, clock, testing::tables())
    }

    fn with_folder(driver: Driver, clock: &'static dyn Clock, folder: &Path) -> Self {
        let (commands, input) = io::pipe().unwrap();
        let (replies, output) = io::pipe().unwrap();
        let folder = folder.to_owned();
        let server = thread::spawn(move || match driver {
            Driver::Threaded => super::serve(
                commands,
                output,
                Player::with_tables(Tablebases::in_folder(folder))?,
                Resources::unlimited(clock),
            ),
            Driver::Embedded => embed(EmbeddedEngine::with_clock(folder, clock)?, BufReader::new(commands), output),
        });
        Self { input: Some(input), lines: lines_of(BufReader::new(replies)), server }
    }

    /// Sends `script` in one write. Each ` ; ` in it becomes a line break.
    fn send(&mut self, script: &str) {
        self.input.as_mut().unwrap().write_all((script.replace(" ; ", "\n") + "\n").as_bytes()).unwrap();
    }

    /// Waits for the engine's next line. Returns `None` once the output has ended.
    fn line(&mut self) -> Option<String> {
        match self.lines.recv_timeout(HANG_TIMEOUT) {
            Err(RecvTimeoutError::Timeout) => panic!("the engine hangs"),
            line => line.ok(),
        }
    }

    /// Reads and returns the engine's lines, up to and including the first line that `is_last` accepts.
    fn until(&mut self, is_last: impl Fn(&str) -> bool) -> Vec<String> {
        let mut lines = Vec::new();
        while !lines.last().is_some_and(|line: &String| is_last(line)) {
            lines.push(self.line().unwrap_or_else(|| panic!("the output ended after {lines:?}")));
        }
        lines
    }

    /// Closes the engine's input, and returns the rest of its output. Panics if the driver ends with an error.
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
