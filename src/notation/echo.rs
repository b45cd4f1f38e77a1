//! Showing text that came from outside.

use std::fmt::{self, Display, Write};

/// Foreign text, made safe to print: on one line, without control codes, and of bounded length.
#[derive(Clone, Copy)]
pub(crate) struct Echo<'a> {
    text: &'a str,
    max_chars: usize,
}

impl<'a> Echo<'a> {
    /// A token or a name, cut where it is longer than any real one.
    pub(crate) fn short(text: &'a str) -> Self {
        Self { text, max_chars: 60 }
    }

    /// A path or a whole message.
    pub(crate) fn long(text: &'a str) -> Self {
        Self { text, max_chars: 1000 }
    }
}

impl Display for Echo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut chars = self.text.chars();
        for c in chars.by_ref().take(self.max_chars) {
            match c {
                '\\' | '\'' | '"' => f.write_char(c)?,
                // Escapes what does not print: controls, line separators, direction marks.
                // After a letter, a combining accent is not one of those.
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
        let shown = Echo::short("Złapmy\r\n\u{1b}[2J\u{85}\u{2028}\u{202e}C:\\").to_string();
        assert_eq!(shown, r"Złapmy\r\n\u{1b}[2J\u{85}\u{2028}\u{202e}C:\");
    }

    #[test]
    fn keeps_accents_that_stand_apart() {
        assert_eq!(Echo::short("Jo\u{301}zef").to_string(), "Jo\u{301}zef");
    }

    #[test]
    fn cuts_long_text() {
        assert_eq!(Echo::short(&"ż".repeat(100)).to_string(), "ż".repeat(60) + "...");
    }
}
