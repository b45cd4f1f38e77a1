//! Prints untrusted text safely.

use std::fmt::{self, Display, Write};

/// Untrusted text, which `Display` makes safe to print: it escapes line breaks and control codes, and truncates long
/// text.
#[derive(Clone, Copy)]
pub(crate) struct Escaped<'a> {
    text: &'a str,
    max_chars: usize,
}

impl<'a> Escaped<'a> {
    /// Wraps a token or a name. The text is cut after 60 characters, which is longer than any real token or name.
    pub(crate) fn short(text: &'a str) -> Self {
        Self { text, max_chars: 60 }
    }

    /// Wraps a path or a whole message, with a higher length limit than [`Escaped::short`].
    pub(crate) fn long(text: &'a str) -> Self {
        Self { text, max_chars: 1000 }
    }
}

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut chars = self.text.chars();
        for c in chars.by_ref().take(self.max_chars) {
            match c {
                '\\' | '\'' | '"' => f.write_char(c)?,
                // Escapes unprintable characters: control codes, line separators and text direction marks. A combining
                // accent should stay, but `escape_debug` escapes it if it is the first character of a string. So a
                // dummy `a` is put before the character, and is then skipped in the output.
                _ => String::from_iter(['a', c]).escape_debug().skip(1).try_for_each(|c| f.write_char(c))?,
            }
        }
        if chars.next().is_some() { f.write_str("...") } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_letters_and_escapes_what_does_not_print() {
        let shown = Escaped::short("Złapmy\r\n\u{1b}[2J\u{85}\u{2028}\u{202e}C:\\").to_string();
        assert_eq!(shown, r"Złapmy\r\n\u{1b}[2J\u{85}\u{2028}\u{202e}C:\");
    }

    #[test]
    fn keeps_combining_accents() {
        assert_eq!(Escaped::short("Jo\u{301}zef").to_string(), "Jo\u{301}zef");
    }

    #[test]
    fn cuts_long_text() {
        assert_eq!(Escaped::short(&"ż".repeat(100)).to_string(), "ż".repeat(60) + "...");
    }
}
