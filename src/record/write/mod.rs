//! A writer for each format.

mod kif;
mod pgn;
pub(super) mod usi;

use super::Record;
use super::tree::Node;
use crate::notation::Notation;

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
        self.text_in(record, Notation::Usi)
    }

    /// Like [`RecordFormat::text`], but the format `Usi` has the piece letters of `notation`.
    pub(crate) fn text_in(self, record: &Record, notation: Notation) -> String {
        let lines = match self {
            Self::Pgn => pgn::lines(record),
            Self::Kif => kif::lines(record),
            Self::Usi => usi::lines(record, notation.for_sfen()),
        };
        lines.join("\n") + "\n\n"
    }
}

impl RecordFormat {
    pub(crate) const ALL: [Self; 3] = [Self::Pgn, Self::Kif, Self::Usi];

    /// Lists the parts of `record` that are lost when it is written in this format, such as `the tag Round`.
    pub(crate) fn omitted(self, record: &Record) -> Vec<String> {
        let (tree, is_usi) = (&record.tree, self == Self::Usi);
        let has_comment = |node: &Node| !node.comment.text().is_empty() || !node.preface.text().is_empty();
        let has_clock_times = tree.any(|node| node.clock.is_some()) || record.headers.final_clock.is_some();
        let parts = [
            ("the comments", is_usi && tree.any(has_comment)),
            ("the marks", is_usi && tree.any(|node| !node.marks.is_empty())),
            ("the side lines", is_usi && tree.plies() > record.game.moves().len()),
            ("the clock times", self != Self::Kif && has_clock_times),
            ("the move number of the start", self == Self::Kif && record.first_ply > 1),
        ];
        let parts = parts.into_iter().filter(|&(_, is_lost)| is_lost).map(|(part, _)| part.to_owned());
        let tags = other_tags(record).filter(|(name, _)| is_usi && !usi::holds_tag(name));
        parts.chain(tags.map(|(name, _)| format!("the tag {name}"))).collect()
    }

    /// Returns the sentence that tells the user about the `parts` that [`RecordFormat::omitted`] has listed. Returns
    /// `None` if the list is empty.
    pub(crate) fn omission_note(self, parts: &[String]) -> Option<String> {
        (!parts.is_empty()).then(|| format!("the format {} has no place for {}", self.name(), parts.join(", ")))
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
