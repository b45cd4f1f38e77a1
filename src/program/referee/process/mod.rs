//! A child process that is spoken to in lines, and that never makes its parent wait past a deadline.

mod command;
mod engine_log;
mod group;
mod stopwatch;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::{ChildStderr, ExitStatus};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

pub(crate) use self::command::CommandLine;
pub(crate) use self::engine_log::{Source, Transcript, TranscriptError};
use self::group::{Pipes, ProcessTree};
use self::stopwatch::Stopwatch;
use crate::notation::Echo;
use crate::notation::text::{Flaw, InputLine, Lines};
use crate::platform::control::StopToken;

/// How long a process's end may take to show: in its status, or in its pipes.
pub(super) const MOMENT: Duration = Duration::from_millis(500);

/// Why no line came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum EngineError {
    #[error("it did not answer in time")]
    Stalled,
    #[error("it ended")]
    Crashed,
    #[error("{}", Flaw::TooLong)]
    LineTooLong,
    #[error("interrupted")]
    Interrupted,
}

/// What a process has left that may explain its failure.
#[derive(Clone, Debug)]
pub(crate) struct Postmortem {
    /// Only if it ended by itself.
    status: Option<ExitStatus>,
    stderr: Vec<String>,
}

/// Safe to print.
impl Display for Postmortem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.stderr.join(" | ");
        let stderr = (!lines.is_empty()).then(|| format!("its stderr ends with: {}", Echo::long(&lines)));
        f.write_str(&Vec::from_iter(self.status.map(|status| status.to_string()).into_iter().chain(stderr)).join("; "))
    }
}

/// Dropping it ends the process, and whatever that has started.
pub(super) struct Process {
    /// Asking whether a process has ended changes its handle, though nothing that a caller could see.
    tree: RefCell<ProcessTree>,
    to_child: mpsc::Sender<String>,
    from_child: mpsc::Receiver<(InputLine, Instant)>,
    stderr: StderrTail,
    transcript: Transcript,
    stop: StopToken,
}

impl Process {
    /// Starts `command`. Once `stop` is stopped, no line is waited for.
    pub(super) fn spawn(command: &CommandLine, transcript: Transcript, stop: StopToken) -> io::Result<Self> {
        let (tree, Pipes { mut stdin, stdout, stderr }) = ProcessTree::spawn(command)?;
        transcript.write(Source::Referee, &format!("started {} as process {}", command.program, tree.id()));
        let (to_child, outbox) = mpsc::channel::<String>();
        let (inbox, from_child) = mpsc::sync_channel(8);

        // Any pipe can block for ever, so each has a thread, which ends when the pipe closes.
        thread::Builder::new()
            .spawn(move || outbox.into_iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        let [output_log, stderr_log] = [transcript.clone(), transcript.clone()];
        thread::Builder::new().spawn(move || {
            Lines::new(stdout).map_while(Result::ok).try_for_each(|line| {
                let at = Instant::now();
                output_log.write(Source::Output, &line.text);
                inbox.send((line, at))
            })
        })?;
        let stderr = StderrTail::follow(stderr, move |line| stderr_log.write(Source::Stderr, line))?;
        Ok(Self { tree: RefCell::new(tree), to_child, from_child, stderr, transcript, stop })
    }

    pub(super) fn id(&self) -> u32 {
        self.tree.borrow().id()
    }

    /// Sends a line, and starts a watch for its answer. If the process is gone, the next [`Process::receive`] says so.
    pub(super) fn send(&self, line: &str) -> Stopwatch {
        log::debug!("{} > {line}", self.id());
        self.transcript.write(Source::Input, line);
        let watch = Stopwatch::start(Instant::now());
        drop(self.to_child.send(format!("{line}\n")));
        watch
    }

    /// The next line and what `watch` read when it came, which is `patience` at most.
    pub(super) fn receive(&self, watch: &mut Stopwatch, patience: Duration) -> Result<(String, Duration), EngineError> {
        while !self.stop.is_stopped() {
            // A child of the engine's may hold the pipe open, so the pipe alone does not tell a crash.
            let has_ended = self.tree.borrow_mut().status().is_some();
            let silence = if has_ended { EngineError::Crashed } else { EngineError::Stalled };
            let left = patience.saturating_sub(watch.read(Instant::now()));
            match self.from_child.recv_timeout(if has_ended { MOMENT } else { left.min(Stopwatch::GLANCE) }) {
                Ok((InputLine { flaw: Some(Flaw::TooLong), .. }, _)) => return Err(EngineError::LineTooLong),
                Ok((InputLine { text, .. }, at)) => {
                    log::debug!("{} < {}", self.id(), Echo::long(&text));
                    let took = watch.read(at);
                    return if took <= patience { Ok((text, took)) } else { Err(silence) };
                }
                Err(RecvTimeoutError::Timeout) if has_ended || left.is_zero() => return Err(silence),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    self.linger();
                    return Err(EngineError::Crashed);
                }
            }
        }
        Err(EngineError::Interrupted)
    }

    /// Gives the process a moment to end by itself.
    pub(super) fn linger(&self) {
        let deadline = Instant::now() + MOMENT;
        while self.tree.borrow_mut().status().is_none() && Instant::now() < deadline {
            // It may have more to say than its pipe holds.
            if self.from_child.try_recv().is_err() {
                thread::sleep(Duration::from_millis(1));
            }
        }
    }

    /// Ends the process, and returns its exit status and last words, if there are any.
    pub(super) fn end(self) -> Option<Postmortem> {
        let mut tree = self.tree.into_inner();
        let status = tree.status();
        tree.end();
        let stderr = self.stderr.finish(MOMENT);
        let end = status.map_or("ended by the referee".to_owned(), |status| status.to_string());
        self.transcript.write(Source::Referee, &end);
        (status.is_some() || !stderr.is_empty()).then_some(Postmortem { status, stderr })
    }
}

/// An engine's stderr. A thread empties it, so that the engine never blocks on it, and keeps the last lines.
struct StderrTail {
    lines: Arc<Mutex<VecDeque<String>>>,
    /// Disconnects at the stream's end.
    is_open: mpsc::Receiver<()>,
}

impl StderrTail {
    /// Reads `stderr` to its end. `overhear` gets each line in full.
    fn follow(stderr: ChildStderr, overhear: impl Fn(&str) + Send + 'static) -> io::Result<Self> {
        /// Enough for a panic or a failed assertion, and few enough for one message.
        const MAX_LINES: usize = 4;
        const MAX_CHARS: usize = 140;
        let lines = Arc::<Mutex<VecDeque<_>>>::default();
        let (while_open, is_open) = mpsc::channel();
        let tail = Arc::clone(&lines);
        thread::Builder::new().spawn(move || {
            let _while_open = while_open;
            for line in Lines::new(stderr).map_while(Result::ok) {
                overhear(&line.text);
                if !line.text.trim().is_empty() {
                    let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
                    if tail.len() == MAX_LINES {
                        tail.pop_front();
                    }
                    tail.push_back(line.text.trim().chars().take(MAX_CHARS).collect());
                }
            }
        })?;
        Ok(Self { lines, is_open })
    }

    /// The last lines that are not blank, once the stream has ended or `patience` has.
    fn finish(&self, patience: Duration) -> Vec<String> {
        let _ = self.is_open.recv_timeout(patience);
        self.lines.lock().unwrap_or_else(PoisonError::into_inner).drain(..).collect()
    }
}
