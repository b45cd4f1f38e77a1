//! The syntax that several formats share: moves with their comments, positions, and the names of rule sets.

mod field;
mod movetext;
pub(super) mod shape;
mod start;
mod tag;
mod tokens;

pub(super) use self::field::Field;
pub(super) use self::movetext::{Movetext, Syntax, lacks_closing_brace};
pub(super) use self::shape::{begins_json_object, has_moves, holds_moves, is_title};
pub(super) use self::start::{LineKind, Start, has_game, is_board, parse_position, parse_rules};
pub(super) use self::tag::begins_with_tag;
pub(super) use self::tokens::{Ending, Token, is_separator, normalized, stated_result, tokens};
use super::diagnostic::{Diagnostic, DiagnosticKind};
use crate::notation::text::Flaw;

/// One line of a file of games, without the line ending.
#[derive(Default)]
pub(super) struct Line {
    /// The number of the line in the file, from 1.
    pub(super) number: usize,
    pub(super) text: String,
    /// The text, split into moves and comments. It is empty unless the line is in PGN, KIF or a list of moves.
    pub(super) movetext: Movetext,
    /// Whether the line was too long and has been cut. In JSON, the next `Line` continues it.
    pub(super) is_cut: bool,
    /// Whether `text` is the remainder of a line after the `}` that closed a multi-line comment.
    pub(super) follows_comment: bool,
    /// Whether a variation is open at the end of this line and the following lines have no `)` to close it.
    pub(super) ends_variations: bool,
}

impl Line {
    pub(super) fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    /// Returns whether the whole line is a comment that begins with `#`, `%` or `//`. It belongs to no game.
    pub(super) fn is_file_comment(&self) -> bool {
        let text = self.text.trim_start();
        !self.follows_comment && (text.starts_with(['#', '%']) || text.starts_with("//"))
    }

    /// Returns the error for a line that is too long or is not text.
    pub(super) fn error(&self) -> Option<Diagnostic> {
        const ZERO_BYTES: &str = "the line has zero bytes, like UTF-16 that has no byte-order mark or follows text in \
                                  another encoding: save the whole file as UTF-8, or use `analyze --encoding utf-16le`";
        if self.is_cut {
            Some(Diagnostic::new(DiagnosticKind::Limit, self.number, Flaw::TooLong))
        } else {
            // In UTF-16, one of the two bytes of a line break is zero. If such a file is read as UTF-8, that zero
            // appears at the start or the end of a line.
            (self.text.starts_with('\0') || self.text.ends_with('\0'))
                .then(|| Diagnostic::new(DiagnosticKind::BadText, self.number, ZERO_BYTES))
        }
    }
}
