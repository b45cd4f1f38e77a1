//! The JSON fields that the subcommands and the protocol have in common.

use serde::Serialize;

use crate::coach::{Aim, Puzzle, Refutation};
use crate::engine::words::Words;
use crate::notation::Notation;
use crate::rules::Value;
use crate::search::Assessment;

/// Returns the value as signed plies (positive for a win), or `None` if the value is not exact.
pub(crate) fn exact_plies(worth: Assessment) -> Option<i32> {
    worth.proven().filter(|_| worth.is_exact()).map(Value::signed_plies)
}

/// The JSON fields that say why a move is bad. All of them are null for a best move.
#[derive(Serialize)]
pub(crate) struct RefutationFields {
    horizon: Option<u16>,
    theme: Option<String>,
    refutation: Option<Vec<String>>,
    missed_win: Option<bool>,
}

impl RefutationFields {
    pub(crate) fn of(refutation: Option<&Refutation>, notation: Notation) -> Self {
        Self {
            horizon: refutation.map(|refutation| refutation.horizon),
            theme: refutation.and_then(|refutation| refutation.theme).map(|theme| theme.to_string()),
            refutation: refutation.map(|refutation| notation.move_texts(&refutation.moves)),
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
            sfen: puzzle.position.to_string(),
            plies: puzzle.solution.len(),
            solution: words.notation.move_texts(&puzzle.solution),
            theme: puzzle.theme.to_string(),
            grade: puzzle.grade,
            text: words.puzzle(puzzle),
            kind: Aim::of(puzzle.theme).name(),
        }
    }
}
