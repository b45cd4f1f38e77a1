//! Exchanges lines of text with a child process. Every wait has a timeout, so the child cannot block the referee.

mod command;
mod engine_log;
mod group;
mod stopwatch;

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::Path;
use std::process::{ChildStderr, ExitStatus};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

pub(crate) use self::command::CommandLine;
use self::engine_log::Origin;
pub(crate) use self::engine_log::{EngineLog, LogError};
use self::group::ProcessGroup;
use self::stopwatch::Stopwatch;
use crate::notation::Escaped;
use crate::notation::text::{Flaw, InputLine, Lines};
use crate::platform::control::StopToken;

/// How long to wait for a process to exit after `quit`, or for the last output of a process that has exited.
pub(super) const EXIT_GRACE: Duration = Duration::from_millis(500);

/// Why no line was received from a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ReceiveError {
    #[error("it did not answer in time")]
    Timeout,
    #[error("it ended")]
    Exited,
    #[error("{}", Flaw::TooLong)]
    LineTooLong,
    #[error("interrupted")]
    Interrupted,
}

/// A dead process's exit status and last lines of stderr, which may explain why it failed.
#[derive(Clone, Debug)]
pub(crate) struct ExitReport {
    /// `None` if the referee killed the process.
    status: Option<ExitStatus>,
    stderr: Vec<String>,
}

/// Formats the exit status and the stderr lines as a single line, with control characters escaped.
impl Display for ExitReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.stderr.join(" | ");
        let stderr = (!lines.is_empty()).then(|| format!("its stderr ends with: {}", Escaped::long(&lines)));
        f.write_str(&Vec::from_iter(self.status.map(|status| status.to_string()).into_iter().chain(stderr)).join("; "))
    }
}

/// A running child process. Dropping it kills the process, and every process that the child has started.
pub(crate) struct Process {
    /// The child process and its descendants. This is a `RefCell` because checking whether a process has exited needs a
    /// mutable handle.
    group: RefCell<ProcessGroup>,
    to_child: mpsc::Sender<String>,
    from_child: mpsc::Receiver<(InputLine, Instant)>,
    /// Receives the last lines of stderr once that stream has ended.
    stderr: mpsc::Receiver<Vec<String>>,
    pub(super) log: EngineLog,
    pub(super) stop: StopToken,
}

impl Process {
    /// Starts `command` in `folder`, or else in the current folder. After `stop` is triggered, every wait fails.
    pub(super) fn spawn(
        command: &CommandLine,
        folder: Option<&Path>,
        log: EngineLog,
        stop: StopToken,
    ) -> io::Result<Self> {
        let (group, mut stdin, stdout, stderr) = ProcessGroup::spawn(command, folder)?;
        log.note(&format!("started {} as process {}", command.program, group.id()));
        let (to_child, outbox) = mpsc::channel::<String>();
        let (inbox, from_child) = mpsc::sync_channel(8);

        // A read or a write can block forever, so each pipe has its own thread, which ends when the pipe closes.
        thread::Builder::new()
            .spawn(move || outbox.into_iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        let [output_log, stderr_log] = [log.clone(), log.clone()];
        thread::Builder::new().spawn(move || {
            Lines::new(stdout).map_while(Result::ok).try_for_each(|line| {
                let at = Instant::now();
                output_log.write(Origin::Output, &line.text);
                inbox.send((line, at))
            })
        })?;
        let (tail_sender, tail) = mpsc::channel();
        thread::Builder::new().spawn(move || tail_sender.send(read_stderr(stderr, &stderr_log)))?;
        Ok(Self { group: RefCell::new(group), to_child, from_child, stderr: tail, log, stop })
    }

    pub(crate) fn id(&self) -> u32 {
        self.group.borrow().id()
    }

    /// Sends a line, and returns a running stopwatch for timing the answer. If the process has exited, the error is
    /// reported by the next call to `receive`.
    pub(super) fn send(&self, line: &str) -> Stopwatch {
        log::debug!("{} > {line}", self.id());
        self.log.write(Origin::Input, line);
        let stopwatch = Stopwatch::start(Instant::now());
        drop(self.to_child.send(format!("{line}\n")));
        stopwatch
    }

    /// Returns the next line, and the time on `stopwatch` when the line arrived. Fails once that time exceeds
    /// `timeout`.
    pub(super) fn receive(
        &self,
        stopwatch: &mut Stopwatch,
        timeout: Duration,
    ) -> Result<(String, Duration), ReceiveError> {
        while !self.stop.is_stopped() {
            // Check the exit status directly. A crash does not always close the pipe, because a subprocess of the
            // engine may keep it open.
            let has_ended = self.group.borrow_mut().status().is_some();
            let error = if has_ended { ReceiveError::Exited } else { ReceiveError::Timeout };
            let left = timeout.saturating_sub(stopwatch.read(Instant::now()));
            match self.from_child.recv_timeout(if has_ended {
                EXIT_GRACE
            } else {
                left.min(Stopwatch::MAX_READ_INTERVAL)
            }) {
                Ok((InputLine { flaw: Some(Flaw::TooLong), .. }, _)) => return Err(ReceiveError::LineTooLong),
                Ok((InputLine { text, .. }, at)) => {
                    log::debug!("{} < {}", self.id(), Escaped::long(&text));
                    let took = stopwatch.read(at);
                    return if took <= timeout { Ok((text, took)) } else { Err(error) };
                }
                Err(RecvTimeoutError::Timeout) if has_ended || left.is_zero() => return Err(error),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    self.wait_for_exit();
                    return Err(ReceiveError::Exited);
                }
            }
        }
        Err(ReceiveError::Interrupted)
    }

    /// Waits up to [`EXIT_GRACE`] for the process to exit.
    pub(super) fn wait_for_exit(&self) {
        let deadline = Instant::now() + EXIT_GRACE;
        while self.group.borrow_mut().status().is_none() && Instant::now() < deadline {
            // Keep reading and discarding the output, because a process cannot exit while it is blocked on a full pipe.
            if self.from_child.try_recv().is_err() {
                thread::sleep(Duration::from_millis(1));
            }
        }
    }

    /// Kills the process. Returns its exit status and the end of its stderr, or `None` if there is neither.
    pub(super) fn kill(&mut self) -> Option<ExitReport> {
        let group = self.group.get_mut();
        let status = group.status();
        group.kill();
        let stderr = self.stderr.recv_timeout(EXIT_GRACE).unwrap_or_default();
        let end = status.map_or("ended by the referee".to_owned(), |status| status.to_string());
        self.log.note(&end);
        (status.is_some() || !stderr.is_empty()).then_some(ExitReport { status, stderr })
    }
}

/// Reads `stderr` to its end and logs it. Returns its last lines that are not blank.
fn read_stderr(stderr: ChildStderr, log: &EngineLog) -> Vec<String> {
    /// The number of lines to keep: enough for a panic or a failed assertion, and few enough for one message.
    const MAX_LINES: usize = 4;
    const MAX_CHARS: usize = 140;
    let mut tail = Vec::new();
    for line in Lines::new(stderr).map_while(Result::ok) {
        log.write(Origin::Stderr, &line.text);
        if !line.text.trim().is_empty() {
            tail.push(line.text.trim().chars().take(MAX_CHARS).collect());
            tail.drain(..tail.len().saturating_sub(MAX_LINES));
        }
    }
    tail
}
