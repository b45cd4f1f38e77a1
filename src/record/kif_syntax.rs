//! The parts of the KIF format that its parser and its writer share: the names of headers, and the comments that have a
//! special meaning.

use super::game_record::{GameResult, TIME_FORFEIT};
use super::mark::Mark;
use crate::rules::Color;

/// The PGN tags that have a Japanese name in KIF. KIF's time limit is free text such as `3分+10秒`. PGN's standard tag
/// `TimeControl` has a fixed syntax, so the tag `TimeLimit` is used instead.
pub(super) const TAG_NAMES: [(&str, &str); 8] = [
    ("EndDateTime", "終了日時"),
    ("Event", "棋戦"),
    ("Site", "場所"),
    ("TimeLimit", "持ち時間"),
    ("Byoyomi", "秒読み"),
    ("TimeUsed", "消費時間"),
    ("WhiteTeam", "先手のチーム"),
    ("BlackTeam", "後手のチーム"),
];

/// Returns whether `text` has the form of the clock times that follow a move in round brackets, such as
/// `00:03/00:00:11`.
pub(crate) fn is_clock(text: &str) -> bool {
    text.contains(':') && text.chars().all(|c| c.is_ascii_digit() || ":/. ".contains(c))
}

/// The special meaning of a KIF comment. KIF has no syntax for marks such as `??`, so they are written as comments.
/// lishogi also writes some results only as comments.
///
/// A comment begins with `*`, and has a special meaning only if a space follows: `* ??` is a mark, and `*??` is text.
pub(super) enum Meaning {
    Marks(Vec<Mark>),
    /// A sentence that lishogi writes after the last move, such as `Sente resigns.`
    Result {
        result: GameResult,
        /// The value for the PGN tag `Termination`, if the sentence implies one.
        termination: Option<&'static str>,
        /// Whether the sentence says that the last move ended the game, for example by a capture.
        is_on_board: bool,
    },
}

impl Meaning {
    pub(super) fn of(comment: &str) -> Option<Self> {
        let marks: Option<Vec<_>> = comment.split(' ').map(Mark::all_in).collect();
        marks.map(|marks| Self::Marks(marks.concat())).or_else(|| Self::result(&comment.to_ascii_lowercase()))
    }

    fn result(sentence: &str) -> Option<Self> {
        let (subject, rest) = sentence.strip_suffix('.')?.split_once(' ')?;
        let side = match subject {
            "sente" | "shitate" => Color::First,
            "gote" | "uwate" => Color::Second,
            "the" if matches!(rest, "game is a draw" | "game is a draw due to repetition") => {
                return Some(Self::Result { result: GameResult::Draw, termination: None, is_on_board: false });
            }
            _ => return None,
        };
        let (winner, termination, is_on_board) = match rest {
            "resigns" | "left the game" | "lost due to perpetual check" => (!side, None, false),
            "wins on time" => (side, Some(TIME_FORFEIT), false),
            "wins" | "wins by forfeit" | "wins by checkmate" => (side, None, false),
            "wins by try rule" | "wins by capturing all royal pieces" | "wins by stalemate" => (side, None, true),
            _ => return None,
        };
        Some(Self::Result { result: GameResult::Win(winner), termination, is_on_board })
    }
}
