//! What the rules say of the current game: `state` and `why`.

use serde::Serialize;

use crate::engine::{Board, Refusal};
use crate::notation::{MoveText, Notation, score_text};
use crate::rules::{Game, IllegalMove};
use crate::words::Words;

#[derive(Serialize)]
pub(super) struct State {
    variant: String,
    sfen: String,
    turn: &'static str,
    in_check: bool,
    moves: Vec<String>,
    result: Option<&'static str>,
    reason: Option<String>,
}

impl State {
    pub(super) fn of(board: &Board, notation: Notation) -> Result<Self, Refusal> {
        let game = board.game()?;
        let (position, outcome) = (game.position(), game.outcome());
        Ok(Self {
            variant: position.rules().to_string(),
            sfen: Notation::Usi.numbered_position_text(position, board.ply(game)),
            turn: position.turn().side_name(),
            in_check: position.in_check(position.turn()),
            moves: if outcome.is_some() { Vec::new() } else { notation.move_texts(&position.legal_moves()) },
            result: outcome.map(|outcome| score_text(outcome.winner())),
            reason: outcome.map(|outcome| outcome.ending().to_string()),
        })
    }
}

#[derive(Serialize)]
pub(super) struct Why {
    r#move: String,
    legal: bool,
    reason: Option<&'static str>,
    text: String,
}

impl Why {
    pub(super) fn of(game: &Game, typed: MoveText, words: Words) -> Self {
        let refusal = typed.resolve_in(game).err();
        Self {
            r#move: typed.to_string(),
            legal: refusal.is_none(),
            reason: refusal.map(reason_word),
            text: refusal.map_or_else(|| words.allowed(), |reason| words.refusal(reason)),
        }
    }
}

fn reason_word(reason: IllegalMove) -> &'static str {
    match reason {
        IllegalMove::GameOver => "game_over",
        IllegalMove::NoPiece => "no_piece",
        IllegalMove::NotYourPiece => "not_your_piece",
        IllegalMove::OutOfReach(_) => "out_of_reach",
        IllegalMove::OwnPieceInTheWay => "own_piece_in_the_way",
        IllegalMove::LionIntoAttack => "lion_into_attack",
        IllegalMove::MustPromote => "must_promote",
        IllegalMove::CannotPromote => "cannot_promote",
        IllegalMove::NotInHand(_) => "not_in_hand",
        IllegalMove::DropOnPiece => "drop_on_piece",
        IllegalMove::ChickOnFarRank => "chick_on_far_rank",
    }
}
