//! The input that every output format of `analyze` works from.

use crate::record::Record;

/// A game that has been read and is ready to be analysed.
pub(super) struct NumberedGame {
    /// The game's number, counted from 1 across all input files.
    pub(super) number: usize,
    pub(super) record: Record,
    /// Whether the tablebase for this game is available. If not, the values come from a search.
    pub(super) has_table: bool,
}
