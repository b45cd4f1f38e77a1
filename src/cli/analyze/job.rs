//! A game that waits to be printed.

use crate::record::Record;

pub(super) struct NumberedGame {
    /// Its place among all the games, from 1.
    pub(super) number: usize,
    pub(super) record: Record,
    pub(super) has_table: bool,
}
