//! The proven facts that explain a move of the course.

use crate::coach::immediate_threat;
use crate::coach::theme::{Theme, WinningLine};
use crate::player::{Oracle, plain_line};
use crate::rules::{Move, Position, Value};
use crate::tablebase::Tablebase;

/// Why a quickest win is the move to play.
pub(crate) struct Reason {
    pub(crate) position: Position,
    /// Whether the opponent threatens to capture the lion or to win by a try.
    pub(crate) is_threatened: bool,
    /// The length of the win, in plies.
    pub(crate) plies: u16,
    /// The value of the best other move, if there is another move.
    pub(crate) next_best: Option<Value>,
    /// The tactical idea of the win, and the line that shows it. Only a short win has one.
    pub(crate) idea: Option<(Theme, Vec<Move>)>,
}

impl Reason {
    /// Explains `mv`, which must be a quickest win in `position`.
    pub(crate) fn of(table: &Tablebase, position: Position, mv: Move) -> Self {
        /// The idea of a longer win is too far away to help.
        const MAX_IDEA_PLIES: u16 = 21;
        let moves = table.ranked_moves(position);
        let plies = moves[0].1.signed_plies() as u16;
        let line =
            (plies <= MAX_IDEA_PLIES).then(|| plain_line(Oracle::Table(table), position, mv, moves[0].1, &|| false));
        Self {
            position,
            is_threatened: immediate_threat(position).is_some(),
            plies,
            next_best: moves.get(1).map(|&(_, value)| value),
            idea: line.and_then(|line| Some((WinningLine::of(position, &line)?.theme_as_puzzle()?, line))),
        }
    }
}
