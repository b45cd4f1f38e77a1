//! Splits an engine's command line, such as `python3 bot.py`, into a program and its arguments.

use std::env::consts::EXE_SUFFIX;
use std::io;
use std::path::{self, Path, PathBuf};

/// A program and its arguments. They are never passed to a shell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CommandLine {
    pub(crate) program: String,
    pub(crate) arguments: Vec<String>,
}

/// Why a text is not a valid command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CommandLineError {
    #[error("it names no program")]
    Empty,
    #[error("it is no file, and as a command it has a quote that is not closed")]
    OpenQuote,
}

/// How a backslash is interpreted.
#[derive(Clone, Copy)]
enum Backslash {
    /// As on Windows: a backslash is always part of a path.
    Literal,
    /// As on Unix: a backslash escapes white space and punctuation other than `.`, `_` and `-`. Before any other
    /// character it is part of a path.
    MayEscape,
}

impl Backslash {
    const NATIVE: Self = if cfg!(windows) { Self::Literal } else { Self::MayEscape };

    fn escapes(self, next: char) -> bool {
        let is_special = next.is_ascii_whitespace() || next.is_ascii_punctuation() && !"._-".contains(next);
        matches!(self, Self::MayEscape) && is_special
    }
}

impl CommandLine {
    /// Returns the command that runs `program` without arguments, even if its name contains spaces.
    pub(crate) fn of_program(program: &str) -> Self {
        Self { program: program.to_owned(), arguments: Vec::new() }
    }

    fn split(text: &str, backslash: Backslash) -> Result<Self, CommandLineError> {
        /// Stands in for each literal backslash while `shlex` splits the words, so that `shlex` does not treat the
        /// backslash as an escape. NUL is safe for this, because no program argument can contain it.
        const PLACEHOLDER: char = '\0';
        let mut masked = String::new();
        let mut chars = text.chars().peekable();
        while let Some(c) = chars.next() {
            match chars.next_if(|&next| c == '\\' && backslash.escapes(next)) {
                Some(escaped) => masked.extend([c, escaped]),
                None => masked.push(if c == '\\' { PLACEHOLDER } else { c }),
            }
        }
        let words = shlex::split(&masked).ok_or(CommandLineError::OpenQuote)?;
        let mut words = words.iter().map(|word| word.replace(PLACEHOLDER, "\\"));
        Ok(Self { program: words.next().ok_or(CommandLineError::Empty)?, arguments: words.collect() })
    }

    /// Splits `text` into words as a shell would. However, if the whole `text` is the path of an existing file, it is
    /// taken as the program and is not split. A relative path is tried both in the current folder and in the engine's
    /// working `folder`.
    pub(crate) fn parse(text: &str, folder: Option<&Path>) -> Result<Self, CommandLineError> {
        let is_program = is_program(Path::new(text)) || folder.is_some_and(|folder| is_program(&folder.join(text)));
        if is_program { Ok(Self::of_program(text)) } else { Self::split(text, Backslash::NATIVE) }
    }

    /// Returns the program to start when the engine's working folder is `folder`.
    ///
    /// A relative path such as `./engine` is looked up in `folder` first and then in the current folder. It is made
    /// absolute, because operating systems differ in which of those folders they would search. A bare name such as
    /// `python3` is returned unchanged, to be found on the `PATH`.
    pub(super) fn program_path(&self, folder: Option<&Path>) -> io::Result<PathBuf> {
        let program = Path::new(&self.program);
        match folder.filter(|_| self.program.contains(path::is_separator)).map(|folder| folder.join(program)) {
            Some(in_folder) if is_program(&in_folder) => path::absolute(in_folder),
            Some(_) => path::absolute(program),
            None => Ok(program.to_owned()),
        }
    }
}

/// Returns whether `path` names a file, with or without the `.exe` that Windows adds.
fn is_program(path: &Path) -> bool {
    let mut with_suffix = path.as_os_str().to_owned();
    with_suffix.push(EXE_SUFFIX);
    path.is_file() || Path::new(&with_suffix).is_file()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str, backslash: Backslash) -> Vec<String> {
        let CommandLine { program, arguments } = CommandLine::split(text, backslash).unwrap();
        [vec![program], arguments].concat()
    }

    #[test]
    fn a_windows_path_keeps_its_backslashes_everywhere() {
        for backslash in [Backslash::Literal, Backslash::MayEscape] {
            assert_eq!(words(r".\target\release\zlapmy-lwa", backslash), [r".\target\release\zlapmy-lwa"]);
            assert_eq!(
                words(r"C:\eng\fsf.exe load ..\..\v.ini", backslash),
                [r"C:\eng\fsf.exe", "load", r"..\..\v.ini"]
            );
            assert_eq!(
                words(r#""C:\My Files\_ł.exe" 'a\ b' D:\"#, backslash),
                [r"C:\My Files\_ł.exe", r"a\ b", r"D:\"]
            );
        }
    }

    #[test]
    fn a_backslash_escapes_only_on_unix() {
        assert_eq!(words(r#"my\ engine\(2\) a\\b "\"" \'"#, Backslash::MayEscape), ["my engine(2)", r"a\b", "\"", "'"]);
        assert_eq!(words(r#"\\host\e.exe "D:\" E:\ x"#, Backslash::Literal), [r"\\host\e.exe", r"D:\", r"E:\", "x"]);
    }

    #[test]
    fn a_text_without_a_program_is_refused() {
        assert_eq!(CommandLine::parse(" ", None), Err(CommandLineError::Empty));
        assert_eq!(CommandLine::parse("engine 'x", None), Err(CommandLineError::OpenQuote));
    }
}
