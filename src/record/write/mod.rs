//! A writer for each format.

mod kif;
mod pgn;
pub(super) mod usi;

use super::Record;

/// A way to write a [`Record`]. Each keeps the rule set, the start, the moves, the players and the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RecordFormat {
    /// PGN with Fairy-Stockfish's SAN. White is the first player.
    Pgn,
    /// KIF, as lishogi reads it.
    Kif,
    /// USI's `position` command, under a few lines that name the rest.
    Usi,
}

impl RecordFormat {
    /// Spells `record`, with an empty line at the end, so that several make a file.
    pub fn text(self, record: &Record) -> String {
        let lines = match self {
            Self::Pgn => pgn::lines(record),
            Self::Kif => kif::lines(record),
            Self::Usi => usi::lines(record),
        };
        lines.join("\n") + "\n\n"
    }
}

impl RecordFormat {
    pub(crate) const ALL: [Self; 3] = [Self::Pgn, Self::Kif, Self::Usi];

    /// The word by which a user asks for it.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Pgn => "pgn",
            Self::Kif => "kif",
            Self::Usi => "usi",
        }
    }
}
