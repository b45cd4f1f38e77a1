//! The JSON replies to `state`, `why` and `table`, which need no search and are answered immediately.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::coach::immediate_threat;
use crate::engine::core::{GameState, Refusal};
use crate::engine::words::{Claim, Words};
use crate::notation::{MoveText, Notation, score_text};
use crate::rules::{Color, Game, Hand, IllegalMove};
use crate::tablebase::TableStatus;

#[derive(Serialize)]
pub(super) struct State {
    variant: String,
    sfen: String,
    turn: &'static str,
    in_check: bool,
    moves: Vec<String>,
    result: Option<&'static str>,
    reason: Option<String>,
    /// The attacked squares among those that are one step away from the lion of the side to move. Squares that hold one
    /// of that side's own pieces, or the opponent's lion, are left out.
    dangers: Vec<String>,
    /// A map from each occupied square to its piece, such as `"2a": "l"`.
    board: BTreeMap<String, String>,
    /// A map from each side to the counts of the pieces in its hand, such as `"first": {"C": 1}`.
    hands: BTreeMap<&'static str, BTreeMap<&'static str, u8>>,
    /// The move with which the opponent threatens to capture the lion or to win by a try. `None` if there is none.
    threat: Option<String>,
}

impl State {
    pub(super) fn of(game_state: &GameState, notation: Notation) -> Result<Self, Refusal> {
        let game = game_state.game()?;
        let position = game.position();
        let outcome = game.outcome();
        let counts = |hand: Hand| {
            hand.pieces().map(|piece| (notation.animal_letter(piece.animal()), hand.count(piece))).collect()
        };
        Ok(Self {
            variant: position.rules().to_string(),
            sfen: notation.for_sfen().numbered_position_text(position, game_state.ply(game)),
            turn: position.turn().side_name(),
            in_check: position.in_check(position.turn()),
            moves: if outcome.is_some() { Vec::new() } else { notation.move_texts(&position.legal_moves()) },
            result: outcome.map(|outcome| score_text(outcome.winner())),
            reason: outcome.map(|outcome| outcome.ending().to_string()),
            dangers: position.lion_dangers().filter(|_| outcome.is_none()).map(|at| notation.square_text(at)).collect(),
            board: position
                .pieces()
                .map(|(at, piece)| (notation.square_text(at), notation.piece_text(piece).to_string()))
                .collect(),
            hands: Color::ALL.map(|side| (side.side_name(), counts(position.hand(side)))).into(),
            threat: outcome.is_none().then(|| immediate_threat(position)).flatten().map(|mv| notation.move_text(mv)),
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
            r#move: typed.shown_in(words.notation).to_string(),
            legal: refusal.is_none(),
            reason: refusal.map(reason_word),
            text: words.say(&refusal.map_or(Claim::Allowed, Claim::refusal)),
        }
    }
}

/// Returns the name that JSON replies use for `reason`.
pub(super) fn reason_word(reason: IllegalMove) -> &'static str {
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

#[derive(Serialize)]
pub(super) struct TableFields {
    status: &'static str,
    percent: u8,
}

impl TableFields {
    pub(super) fn of(status: Option<TableStatus>) -> Self {
        let (status, done) = match status {
            None => ("off", 0.0),
            Some(TableStatus::Missing | TableStatus::Opening) => ("opening", 0.0),
            Some(TableStatus::Building(done)) => ("building", done),
            Some(TableStatus::Ready) => ("ready", 1.0),
            Some(TableStatus::Failed) => ("failed", 0.0),
        };
        Self { status, percent: (100.0 * done) as u8 }
    }
}
