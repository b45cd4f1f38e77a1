//! The comments of KIF that are more than text. KIF has no other place for marks, and lishogi none for some results.

use super::game_record::{Forfeit, GameResult};
use super::mark::Mark;
use crate::rules::Color;

/// What a line that begins with a star and a space may stand for. Without that space it is always text.
pub(super) enum Meaning {
    Marks(Vec<Mark>),
    /// One of the sentences with which lishogi ends a game.
    Ending {
        result: GameResult,
        forfeit: Option<Forfeit>,
        /// Whether it says that the last move has ended the game.
        is_on_board: bool,
    },
}

impl Meaning {
    pub(super) fn of(comment: &str) -> Option<Self> {
        let marks: Option<Vec<_>> = comment.split(' ').map(Mark::all_in).collect();
        marks.map(|marks| Self::Marks(marks.concat())).or_else(|| Self::ending(&comment.to_ascii_lowercase()))
    }

    fn ending(sentence: &str) -> Option<Self> {
        let (subject, rest) = sentence.strip_suffix('.')?.split_once(' ')?;
        let side = match subject {
            "sente" | "shitate" => Color::First,
            "gote" | "uwate" => Color::Second,
            "the" if matches!(rest, "game is a draw" | "game is a draw due to repetition") => {
                return Some(Self::Ending { result: GameResult::Draw, forfeit: None, is_on_board: false });
            }
            _ => return None,
        };
        let (winner, forfeit, is_on_board) = match rest {
            "resigns" => (!side, Some(Forfeit::Resignation), false),
            "left the game" | "lost due to perpetual check" => (!side, None, false),
            "wins on time" => (side, Some(Forfeit::Timeout), false),
            "wins" | "wins by forfeit" | "wins by checkmate" => (side, None, false),
            "wins by try rule" | "wins by capturing all royal pieces" | "wins by stalemate" => (side, None, true),
            _ => return None,
        };
        Some(Self::Ending { result: GameResult::Win(winner), forfeit, is_on_board })
    }
}
