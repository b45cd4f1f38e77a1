//! A child process that is spoken to in lines, and that never makes its parent wait past a deadline.

use std::io::{self, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::lines::{Flaw, InputLine, Lines};
use crate::notation::Echo;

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

/// Dropping it ends the process, and on Unix whatever that has started.
pub(super) struct Process<'a> {
    child: Child,
    to_child: mpsc::Sender<String>,
    from_child: mpsc::Receiver<(InputLine, Instant)>,
    interrupted: &'a AtomicBool,
}

impl<'a> Process<'a> {
    pub(super) fn spawn(program: &str, arguments: &[String], interrupted: &'a AtomicBool) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // In a group of its own it does not see the terminal's Ctrl-C, which would look like a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let ((to_child, outbox), (inbox, from_child)) = (mpsc::channel::<String>(), mpsc::sync_channel(8));
        let process = Self { child, to_child, from_child, interrupted };

        // Either pipe can block for ever, so each has a thread, which ends when the pipe closes.
        let (mut stdin, stdout) = pipes.ok_or_else(|| io::Error::other("no pipes to the engine"))?;
        thread::Builder::new()
            .spawn(move || outbox.into_iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        let lines = Lines::new(BufReader::new(stdout));
        thread::Builder::new()
            .spawn(move || lines.map_while(Result::ok).try_for_each(|line| inbox.send((line, Instant::now()))))?;
        Ok(process)
    }

    pub(super) fn id(&self) -> u32 {
        self.child.id()
    }

    /// Sends a line. If the process is gone, the next [`Process::receive`] says so.
    pub(super) fn send(&self, line: &str) {
        log::debug!("{} > {line}", self.id());
        drop(self.to_child.send(format!("{line}\n")));
    }

    /// The next line and the time at which it came.
    pub(super) fn receive(&self, deadline: Instant) -> Result<(String, Instant), EngineError> {
        /// How soon Ctrl-C is noticed.
        const GLANCE: Duration = Duration::from_millis(50);
        while !self.interrupted.load(Ordering::Relaxed) {
            match self.from_child.recv_timeout(deadline.saturating_duration_since(Instant::now()).min(GLANCE)) {
                Ok((InputLine { flaw: Some(Flaw::TooLong), .. }, _)) => return Err(EngineError::LineTooLong),
                Ok((line, at)) if at <= deadline => {
                    log::debug!("{} < {}", self.id(), Echo::long(&line.text));
                    return Ok((line.text, at));
                }
                Err(RecvTimeoutError::Disconnected) => return Err(EngineError::Crashed),
                Err(RecvTimeoutError::Timeout) if Instant::now() <= deadline => {}
                Ok(_) | Err(RecvTimeoutError::Timeout) => return Err(EngineError::Stalled),
            }
        }
        Err(EngineError::Interrupted)
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        // Each of these fails only if the process is gone already. Until it is waited for, its id stays its own.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
