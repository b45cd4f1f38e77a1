//! A child process together with all that it starts: a process group on Unix, and a job on Windows.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, ExitStatus, Stdio};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::command::CommandLine;

/// Dropping it ends every process of it.
pub(super) struct ProcessTree {
    root: Box<dyn ChildWrapper>,
    status: Option<ExitStatus>,
}

/// The root's standard streams.
pub(super) struct Pipes {
    pub(super) stdin: ChildStdin,
    pub(super) stdout: ChildStdout,
    pub(super) stderr: ChildStderr,
}

impl ProcessTree {
    /// Starts `line`. On Linux the root also ends when the calling thread does, as after a `kill -9`.
    pub(super) fn spawn(line: &CommandLine) -> io::Result<(Self, Pipes)> {
        let mut command = CommandWrap::with_new(&line.program, |command| {
            command.args(&line.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        // In a group of its own it does not see the terminal's Ctrl-C, which would look like a crash.
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(target_os = "linux")]
        command.wrap(process_wrap::std::PropagateThreadDeath::new(libc::SIGKILL)?);
        #[cfg(windows)]
        {
            use process_wrap::std::{CreationFlags, JobObject, KillOnDrop};
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(KillOnDrop).wrap(JobObject);
        }
        let mut tree = Self { root: command.spawn()?, status: None };
        match (tree.root.stdin().take(), tree.root.stdout().take(), tree.root.stderr().take()) {
            (Some(stdin), Some(stdout), Some(stderr)) => Ok((tree, Pipes { stdin, stdout, stderr })),
            _ => Err(io::Error::other("no pipes to the engine")),
        }
    }

    pub(super) fn id(&self) -> u32 {
        self.root.id()
    }

    /// How the root has ended, if it has. The others then end with it, so that none keeps its pipes open.
    pub(super) fn status(&mut self) -> Option<ExitStatus> {
        // The wrapper would wait for the whole of a job, so this asks the process within.
        if self.status.is_none()
            && let Ok(Some(_)) = self.root.inner_mut().try_wait()
        {
            self.end();
        }
        self.status
    }

    /// Ends every process, and only once: afterwards the root's id may become another's.
    pub(super) fn end(&mut self) {
        if self.status.is_none() {
            // The root may have left its group. Either call fails only if nothing is left for it.
            let _ = self.root.start_kill();
            let _ = self.root.inner_mut().start_kill();
            self.status = self.root.inner_mut().wait().ok();
        }
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.end();
    }
}
