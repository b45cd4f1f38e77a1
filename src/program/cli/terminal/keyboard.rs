//! Reads the user's input line by line. In a terminal it offers line editing, history and tab completion. From a pipe
//! it reads plain lines.

use std::io::{self, IsTerminal, StdinLock, Write};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::MemHistory;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Context, Editor, Helper};

use crate::notation::text::Lines;
use crate::notation::text::plain;

pub(super) enum Keyboard {
    Editor(Box<Editor<Completions, MemHistory>>),
    Plain(Box<Lines<StdinLock<'static>>>),
    /// The input has ended, or the user has pressed Ctrl-C.
    Closed,
}

impl Keyboard {
    pub(super) fn open() -> Self {
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        match is_terminal.then(|| Editor::with_history(config, MemHistory::new())) {
            Some(Ok(editor)) => Self::Editor(Box::new(editor)),
            _ => Self::Plain(Box::new(Lines::new(io::stdin().lock()))),
        }
    }

    /// Returns whether stdin is a terminal that is still open, which means that a user is there to answer questions.
    pub(super) fn is_interactive(&self) -> bool {
        !matches!(self, Self::Closed) && io::stdin().is_terminal()
    }

    /// Prints `prompt` and reads a line. The Tab key completes the line to one of `completions`. Returns `None` at the
    /// end of the input or after Ctrl-C.
    pub(super) fn read(
        &mut self,
        out: &mut dyn Write,
        prompt: &str,
        completions: Vec<String>,
    ) -> io::Result<Option<String>> {
        let line = match self {
            Self::Closed => None,
            Self::Plain(lines) => {
                // Piped input is not echoed, so nothing else would print a newline after the prompt.
                write!(out, "{prompt}{}", if io::stdin().is_terminal() { " " } else { "\n" })?;
                out.flush()?;
                lines.next().transpose()?.map(|line| if line.flaw.is_some() { unreadable() } else { line.text })
            }
            Self::Editor(editor) => {
                out.flush()?;
                editor.set_helper(Some(Completions(completions)));
                match editor.readline(&format!("{prompt} ")) {
                    Ok(line) => Some(line),
                    Err(ReadlineError::Eof | ReadlineError::Interrupted) => None,
                    Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => Some(unreadable()),
                    Err(error) => return Err(io::Error::other(error)),
                }
            }
        };
        if line.is_none() {
            *self = Self::Closed;
        }
        Ok(line)
    }
}

/// Returns a placeholder for a line that is too long or is not valid text. The placeholder parses as neither a move nor
/// a command, so no fragment of the bad line is executed.
fn unreadable() -> String {
    char::REPLACEMENT_CHARACTER.into()
}

/// The candidates for tab completion at the current prompt. Each candidate is a whole input line.
pub(super) struct Completions(Vec<String>);

impl Completer for Completions {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = plain(line[..cursor].trim_start());
        Ok((0, self.0.iter().filter(|candidate| plain(candidate).starts_with(&typed)).cloned().collect()))
    }
}

impl Hinter for Completions {
    type Hint = String;
}

impl Highlighter for Completions {}

impl Validator for Completions {}

impl Helper for Completions {}

/// Returns a closure that restores the terminal's current settings. A signal handler calls it before exiting, because
/// the line editor keeps the terminal in raw mode while it waits for input.
#[cfg(unix)]
pub(in crate::program::cli) fn terminal_restorer() -> impl Fn() + Send {
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

    const END_BRACKETED_PASTE: &str = "\x1b[?2004l";
    let mode = tcgetattr(io::stdin()).ok().filter(|_| io::stdout().is_terminal());
    move || {
        // Errors are ignored: both calls fail if the terminal is gone, and then there is nothing to restore.
        if let Some(mode) = &mode {
            let _ = tcsetattr(io::stdin(), OptionalActions::Now, mode);
            let _ = rustix::io::write(io::stdout(), END_BRACKETED_PASTE.as_bytes());
        }
    }
}

/// Returns a closure that does nothing, because the terminal's settings need no restoring on Windows. There, Ctrl-C
/// reaches the line editor as an ordinary key press, and every other signal also closes the terminal.
#[cfg(windows)]
pub(in crate::program::cli) fn terminal_restorer() -> impl Fn() + Send {
    || {}
}
