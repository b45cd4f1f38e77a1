//! Strips the comments from a record.

/// Remembers a comment that goes on over several lines.
#[derive(Default)]
pub(super) struct Comments {
    /// The line on which an unclosed brace or bracket was opened.
    pub(super) open_since: Option<usize>,
    in_braces: bool,
    /// PGN nests its side lines in round brackets.
    depth: usize,
}

impl Comments {
    /// Line `number` without `{…}`, `(…)`, and what follows `#`, `%` or `//` at the start of a word.
    ///
    /// In PGN a semicolon also starts a comment, and round brackets may span lines. Elsewhere one that is not
    /// closed on its line is no comment.
    pub(super) fn strip(&mut self, line: &str, number: usize, is_pgn: bool) -> String {
        let mut kept = String::with_capacity(line.len());
        let (mut previous, last_closing) = (' ', line.rfind(')'));
        for (place, c) in line.char_indices() {
            match c {
                _ if self.in_braces => self.in_braces = c != '}',
                '{' => self.in_braces = true,
                '(' if is_pgn || last_closing.is_some_and(|closing| closing > place) => self.depth += 1,
                ')' if self.depth > 0 => self.depth -= 1,
                _ if self.depth > 0 => {}
                '#' | '%' if previous.is_whitespace() => break,
                '/' if line[place..].starts_with("//") && previous.is_whitespace() => break,
                ';' if is_pgn => break,
                _ => kept.push(c),
            }
            if matches!(c, '{' | '(') {
                kept.push(' ');
            }
            previous = c;
        }
        if !is_pgn {
            self.depth = 0;
        }
        self.open_since = (self.in_braces || self.depth > 0).then(|| self.open_since.unwrap_or(number));
        kept
    }
}
