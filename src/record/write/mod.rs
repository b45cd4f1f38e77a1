//! A writer for each format.

mod kif;
mod pgn;
pub(super) mod usi;

use super::Record;

/// A format that a [`Record`] can be written in. Every format keeps the rule set, the starting position, the moves, the
/// players and the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RecordFormat {
    /// PGN with Fairy-Stockfish's SAN. White is the first player.
    Pgn,
    /// KIF, as lishogi reads it.
    Kif,
    /// USI's `position` command, preceded by a few lines for the rule set, the players and the result.
    Usi,
}

impl RecordFormat {
    /// Returns `record` as text. The text ends with an empty line, so several records can be concatenated into a file.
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

    /// Lists the parts of `record` that are lost when it is written in this format, such as `the tag Round`. The list
    /// never mentions comments, marks or variations: their loss is reported separately, by `Games::notes`.
    pub(crate) fn omitted(self, record: &Record) -> Vec<String> {
        let has_clock_times = record.tree.has_clock_times() || record.headers.final_clock.is_some();
        let tags = other_tags(record).filter(|(name, _)| self == Self::Usi && !usi::holds_tag(name));
        tags.map(|(name, _)| format!("the tag {name}"))
            .chain((self != Self::Kif && has_clock_times).then(|| "the clock times".to_owned()))
            .chain((self == Self::Kif && record.first_ply > 1).then(|| "the move number of the start".to_owned()))
            .collect()
    }

    /// Returns the name that users type to choose this format.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Pgn => "pgn",
            Self::Kif => "kif",
            Self::Usi => "usi",
        }
    }
}

/// The tags for the players, the result, the rule set and the starting position, including alternative names such as
/// `Sente`. These values are always written from the record's own fields, so a stored tag with one of these names is
/// ignored.
const DERIVED_TAGS: [&str; 9] = ["White", "Black", "Sente", "Gote", "Result", "Variant", "FEN", "SFEN", "SetUp"];

/// Returns the tags of `record`, except the [`DERIVED_TAGS`] and the tags whose value is empty or unknown. In PGN, an
/// unknown value is `?` or `????.??.??`.
fn other_tags(record: &Record) -> impl Iterator<Item = (&str, &str)> {
    let tags = record.tags().iter().map(|(name, value)| (name.as_str(), value.as_str()));
    tags.filter(|(name, value)| {
        value.contains(|c| !matches!(c, '?' | '.'))
            && !DERIVED_TAGS.iter().any(|known| known.eq_ignore_ascii_case(name))
    })
}
