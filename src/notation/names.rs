//! Formats players, results and values, and parses the name of a rule set.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::ParseError;
use crate::rules::{Color, Outcome, RuleSet, Value};

impl Color {
    /// Returns `first` or `second`, the player's name in JSON output.
    pub(crate) const fn side_name(self) -> &'static str {
        ["first", "second"][self.index()]
    }
}

impl Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::First => "first player",
            Self::Second => "second player",
        })
    }
}

impl FromStr for RuleSet {
    type Err = ParseError;

    /// Reads `zlapmylwa` or `dobutsu`, in any letter case.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let named = Self::ALL.iter().find(|rules| rules.to_string().eq_ignore_ascii_case(text));
        named.copied().ok_or_else(|| ParseError::unexpected("variant", text, "zlapmylwa or dobutsu"))
    }
}

impl Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner() {
            Some(winner) => write!(f, "the {winner} wins ({})", self.ending()),
            None => write!(f, "a draw ({})", self.ending()),
        }
    }
}

/// Returns the score of a game as PGN writes it, such as `1-0`. A `winner` of `None` is a draw.
pub(crate) const fn score_text(winner: Option<Color>) -> &'static str {
    match winner {
        Some(Color::First) => "1-0",
        Some(Color::Second) => "0-1",
        None => "1/2-1/2",
    }
}

/// Writes the signed number of plies: `+5` for a win, `-4` for a loss, `0` for a draw.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(plies) => f.pad(&format!("+{plies}")),
            Self::Loss(plies) => f.pad(&format!("-{plies}")),
            Self::Draw => f.pad("0"),
        }
    }
}
