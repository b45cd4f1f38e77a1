//! A child process together with every process that it starts: a process group on Unix, and a job object on Windows.

use std::io;
use std::path::Path;
use std::process::{ChildStderr, ChildStdin, ChildStdout, ExitStatus, Stdio};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::command::CommandLine;

/// A child process, called the leader, and its descendants. Dropping the group kills all of them.
pub(super) struct ProcessGroup {
    leader: Box<dyn ChildWrapper>,
    /// The exit status of the process that we started. `None` until the group has been killed.
    status: Option<ExitStatus>,
}

impl ProcessGroup {
    /// Starts the command `line` in `folder`, or else in the current folder. Returns the group with the child's pipes.
    ///
    /// On Linux the child process is killed when the calling thread ends, so it does not outlive a `kill -9` of the
    /// referee.
    pub(super) fn spawn(
        line: &CommandLine,
        folder: Option<&Path>,
    ) -> io::Result<(Self, ChildStdin, ChildStdout, ChildStderr)> {
        let mut command = CommandWrap::with_new(line.program_path(folder)?, |command| {
            command.args(&line.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
            if let Some(folder) = folder {
                command.current_dir(folder);
            }
        });
        // The engine gets its own process group, so that Ctrl-C in the terminal does not reach it. If Ctrl-C killed the
        // engine, the referee would count that as a crash.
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
        let mut group = Self { leader: command.spawn()?, status: None };
        match (group.leader.stdin().take(), group.leader.stdout().take(), group.leader.stderr().take()) {
            (Some(stdin), Some(stdout), Some(stderr)) => Ok((group, stdin, stdout, stderr)),
            _ => Err(io::Error::other("no pipes to the engine")),
        }
    }

    pub(super) fn id(&self) -> u32 {
        self.leader.id()
    }

    /// Returns the exit status of the child process, or `None` while it runs. Once the child has exited, this also
    /// kills its descendants, so that none of them keeps the pipes open.
    pub(super) fn status(&mut self) -> Option<ExitStatus> {
        // On Windows the wrapper's `try_wait` would wait for all descendants too, so this calls `try_wait` on the child
        // process itself.
        if self.status.is_none()
            && let Ok(Some(_)) = self.leader.inner_mut().try_wait()
        {
            self.kill();
        }
        self.status
    }

    /// Kills every process in the group. A second call does nothing, since the system may have reused the process id.
    pub(super) fn kill(&mut self) {
        if self.status.is_none() {
            // The child is also killed directly, in case it has left its process group. Errors are ignored, because a
            // kill fails only if its target has already exited.
            let _ = self.leader.start_kill();
            let _ = self.leader.inner_mut().start_kill();
            self.status = self.leader.inner_mut().wait().ok();
        }
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
    }
}
