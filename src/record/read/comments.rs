//! Strips the comments and the side lines from a record's moves.

use super::context::Context;
use super::fault::{Cause, Fault};
use super::tags::begins_with_tag;
use super::tokens::{holds_moves, normalized, tokens};
use crate::limits::BRACKET_DEPTH;

/// The rules for comments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    /// A semicolon starts a comment, round brackets hold side lines and may span lines, and a tag ends the moves.
    Pgn,
    /// A round bracket that is not closed on its line is no comment.
    Plain,
}

/// Remembers a comment that goes on over several lines.
#[derive(Default)]
pub(super) struct Comments {
    /// The line on which an unclosed brace or bracket was opened.
    open_since: Option<usize>,
    in_braces: bool,
    /// Whether those are known to be closed within sight.
    will_close: bool,
    depth: usize,
}

/// What is left of a line.
pub(super) struct Stripped<'a> {
    pub(super) kept: String,
    /// From a tag on.
    pub(super) rest: &'a str,
    pub(super) fault: Option<Fault>,
}

impl Comments {
    pub(super) fn are_open(&self) -> bool {
        self.open_since.is_some()
    }

    /// Whether the next line is comment whatever it looks like. Otherwise a new game may cut the comment short.
    pub(super) fn are_sure_to_close(&self) -> bool {
        self.in_braces && self.will_close
    }

    /// Ends any comment, and returns its fault.
    pub(super) fn abandon(&mut self) -> Option<Fault> {
        std::mem::take(self).open_since.map(|line| Cause::Unclosed.at(line))
    }

    /// `text` without `{…}`, `(…)`, and what follows `#`, `%` or `//` at the start of a word.
    pub(super) fn strip<'a>(
        &mut self,
        text: &'a str,
        line: usize,
        syntax: Syntax,
        context: &mut Context,
    ) -> Stripped<'a> {
        let mut stripped = Stripped { kept: String::new(), rest: "", fault: None };
        let is_pgn = syntax == Syntax::Pgn;
        let last_closing = if is_pgn { Some(usize::MAX) } else { text.rfind(')') };
        let mut previous = ' ';
        let mut opened_at = 0;
        let mut opens_braces = false;
        for (place, c) in text.char_indices() {
            let rest = &text[place..];
            match c {
                _ if self.in_braces => self.in_braces = c != '}',
                '{' => {
                    self.in_braces = true;
                    opens_braces = true;
                    context.skipped.comments.add(line, rest);
                    stripped.kept.push(' ');
                }
                '[' if is_pgn && self.depth == 0 && begins_with_tag(rest) => {
                    stripped.rest = rest;
                    break;
                }
                '(' if last_closing.is_some_and(|closing| closing > place) && !is_origin(previous, rest) => {
                    if self.depth == 0 {
                        opened_at = place;
                        stripped.kept.push(' ');
                    } else if self.depth == BRACKET_DEPTH {
                        stripped.fault = Some(Cause::TooDeep.at(line));
                    }
                    if is_pgn {
                        context.skipped.side_lines.add(line, rest);
                    }
                    self.depth += 1;
                }
                ')' if self.depth > 0 => {
                    self.depth -= 1;
                    if self.depth == 0 && !is_pgn {
                        note_aside(&text[opened_at + 1..place], line, context);
                    }
                }
                ';' if is_pgn && self.depth == 0 => {
                    context.skipped.comments.add(line, rest);
                    break;
                }
                _ if self.depth > 0 => {}
                '#' | '%' if previous.is_whitespace() => break,
                '/' if rest.starts_with("//") && previous.is_whitespace() => break,
                _ => stripped.kept.push(c),
            }
            previous = c;
        }
        if !is_pgn && std::mem::take(&mut self.depth) > 0 {
            stripped.fault.get_or_insert(Cause::Unclosed.at(line));
        }
        if self.in_braces && opens_braces {
            let closes = |text: &str| text.find(['{', '}']).map(|place| text[place..].starts_with('}'));
            self.will_close = context.source.find_ahead(closes) == Some(true);
        }
        self.open_since = (self.in_braces || self.depth > 0).then(|| self.open_since.unwrap_or(line));
        stripped
    }
}

/// A spreadsheet's cell without its comments, which end with it, and any fault in them.
pub(super) fn strip_cell(text: &str, line: usize, context: &mut Context) -> (String, Option<Fault>) {
    let mut comments = Comments::default();
    let Stripped { kept, fault, .. } = comments.strip(text, line, Syntax::Plain, context);
    (kept, fault.or(comments.abandon()))
}

/// Whether `rest` begins with the `(23)` of a Japanese move.
fn is_origin(previous: char, rest: &str) -> bool {
    previous >= 'ぁ' && matches!(rest.as_bytes(), [b'(', b'1'..=b'9', b'1'..=b'9', b')', ..])
}

/// Outside PGN, round brackets hold either.
fn note_aside(text: &str, line: usize, context: &mut Context) {
    let is_side_line = holds_moves(&tokens(&normalized(text)));
    if is_side_line { &mut context.skipped.side_lines } else { &mut context.skipped.comments }.add(line, text);
}
