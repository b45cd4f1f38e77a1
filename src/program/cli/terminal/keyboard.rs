//! Lines from the person: at a terminal with editing, history and completion, and over a pipe as they come.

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
    /// The input has ended, or the person has pressed Ctrl-C.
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

    /// Whether a person is still typing, who can be asked questions.
    pub(super) fn is_interactive(&self) -> bool {
        !matches!(self, Self::Closed) && io::stdin().is_terminal()
    }

    /// The answer to `prompt`, which the Tab key completes to one of `phrases`.
    pub(super) fn read(
        &mut self,
        out: &mut dyn Write,
        prompt: &str,
        completions: Vec<String>,
    ) -> io::Result<Option<String>> {
        let line = match self {
            Self::Closed => None,
            Self::Plain(lines) => {
                // A pipe echoes nothing, so the line must be ended here.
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

/// Stands for a line of which no part may be trusted.
fn unreadable() -> String {
    char::REPLACEMENT_CHARACTER.into()
}

/// The whole lines that may be typed now.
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

/// Returns what puts the terminal back as it is now, for a program that a signal ends in the middle of a line.
#[cfg(unix)]
pub(in crate::program::cli) fn terminal_restorer() -> impl Fn() + Send {
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

    const END_BRACKETED_PASTE: &str = "\x1b[?2004l";
    let mode = tcgetattr(io::stdin()).ok().filter(|_| io::stdout().is_terminal());
    move || {
        // Both fail if the terminal is gone, and then neither matters.
        if let Some(mode) = &mode {
            let _ = tcsetattr(io::stdin(), OptionalActions::Now, mode);
            let _ = rustix::io::write(io::stdout(), END_BRACKETED_PASTE.as_bytes());
        }
    }
}

/// On Windows, Ctrl-C in the middle of a line is a key, and the other signals end the terminal too.
#[cfg(windows)]
pub(in crate::program::cli) fn terminal_restorer() -> impl Fn() + Send {
    || {}
}
