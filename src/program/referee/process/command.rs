//! An engine's command line: from one argument to a program and its words.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::str::FromStr;

/// A program and its arguments. No shell ever sees them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CommandLine {
    pub(crate) program: String,
    pub(crate) arguments: Vec<String>,
}

/// Why a text is no command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CommandLineError {
    #[error("it names no program")]
    Empty,
    #[error("it is no file, and as a command it has a quote that is not closed")]
    OpenQuote,
}

/// What a backslash can be.
#[derive(Clone, Copy)]
enum Backslash {
    /// Always part of a path.
    Literal,
    /// An escape before a character that may need one, and else part of a path.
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
    /// `program` alone, whatever its name holds.
    pub(crate) fn of_program(program: &str) -> Self {
        Self { program: program.to_owned(), arguments: Vec::new() }
    }

    fn split(text: &str, backslash: Backslash) -> Result<Self, CommandLineError> {
        /// Takes a literal backslash's place while the words are split. No argument of a program can hold it.
        const STAND_IN: char = '\0';
        let mut masked = String::new();
        let mut chars = text.chars().peekable();
        while let Some(c) = chars.next() {
            match chars.next_if(|&next| c == '\\' && backslash.escapes(next)) {
                Some(escaped) => masked.extend([c, escaped]),
                None => masked.push(if c == '\\' { STAND_IN } else { c }),
            }
        }
        let words = shlex::split(&masked).ok_or(CommandLineError::OpenQuote)?;
        let mut words = words.iter().map(|word| word.replace(STAND_IN, "\\"));
        Ok(Self { program: words.next().ok_or(CommandLineError::Empty)?, arguments: words.collect() })
    }
}

impl FromStr for CommandLine {
    type Err = CommandLineError;

    /// Splits `text` as a shell would, unless it is the path of a file as it stands.
    fn from_str(text: &str) -> Result<Self, CommandLineError> {
        let is_file = ["", EXE_SUFFIX].iter().any(|suffix| Path::new(&format!("{text}{suffix}")).is_file());
        if is_file { Ok(Self::of_program(text)) } else { Self::split(text, Backslash::NATIVE) }
    }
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
        assert_eq!(" ".parse::<CommandLine>(), Err(CommandLineError::Empty));
        assert_eq!("engine 'x".parse::<CommandLine>(), Err(CommandLineError::OpenQuote));
    }
}
