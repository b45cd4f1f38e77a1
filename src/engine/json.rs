//! The JSON fields that the subcommands and the protocol have in common.

use serde::Serialize;

use crate::coach::{Aim, Puzzle, Refutation};
use crate::engine::words::Words;
use crate::notation::{MoveToken, Notation};
use crate::rules::Value;
use crate::search::Assessment;

/// Returns the number for a JSON field named `value`: the plies until the game ends, positive for a win and negative
/// for a loss, or 0 for a draw. The number takes draws by repetition into account. Returns `None` unless the value is
/// proven exactly.
pub(crate) fn exact_plies(assessment: Assessment) -> Option<i32> {
    assessment.proven().filter(|_| assessment.is_exact()).map(Value::signed_plies)
}

/// The JSON fields for the value of a move. An exact value, a bound and an estimate each have their own field, so that
/// they cannot be confused.
#[derive(Serialize)]
pub(crate) struct ValueFields {
    value: Option<i32>,
    /// Present if a win or a loss is proven but its length is not. The game ends within this many plies. The number is
    /// negative for a loss.
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<i32>,
    /// The search's estimate, in hundredths of a chick (like centipawns in chess). Present only if the search has
    /// proven nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    cp: Option<i32>,
}

impl ValueFields {
    pub(crate) fn of(assessment: Assessment) -> Self {
        let bound = assessment.proven().filter(|_| !assessment.is_exact()).map(Value::signed_plies);
        Self { value: exact_plies(assessment), bound, cp: estimate(assessment) }
    }
}

/// Returns the search's estimate in hundredths of a chick (like centipawns in chess). Returns `None` if `assessment`
/// holds a win, a draw or a loss instead of an estimate.
pub(crate) fn estimate(assessment: Assessment) -> Option<i32> {
    if let Assessment::Estimate(centichicks) = assessment { Some(centichicks) } else { None }
}

/// The JSON fields that say why a move is bad. All of them are null for a best move.
#[derive(Serialize)]
pub(crate) struct RefutationFields {
    horizon: Option<u16>,
    theme: Option<String>,
    refutation: Option<Vec<MoveToken>>,
    missed_win: Option<bool>,
}

impl RefutationFields {
    pub(crate) fn of(refutation: Option<&Refutation>, notation: Notation) -> Self {
        Self {
            horizon: refutation.map(|refutation| refutation.horizon),
            theme: refutation.and_then(|refutation| refutation.theme).map(|theme| theme.to_string()),
            refutation: refutation.map(|refutation| notation.move_tokens(&refutation.moves)),
            missed_win: refutation.map(|refutation| refutation.is_missed_win),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct PuzzleFields {
    variant: String,
    sfen: String,
    plies: usize,
    solution: Vec<String>,
    theme: String,
    grade: u8,
    text: String,
    kind: &'static str,
}

impl PuzzleFields {
    pub(crate) fn of(puzzle: &Puzzle, words: Words) -> Self {
        Self {
            variant: puzzle.position.rules().to_string(),
            sfen: words.notation.for_sfen().position_text(puzzle.position),
            plies: puzzle.solution.len(),
            solution: words.notation.move_texts(&puzzle.solution),
            theme: puzzle.theme.to_string(),
            grade: puzzle.grade,
            text: words.puzzle(puzzle),
            kind: Aim::of(puzzle.theme).name(),
        }
    }
}
