//! The output of `analyze --json`: one JSON object for each move, each on its own line.

use std::io::{self, Write};

use serde::Serialize;

use super::game::NumberedGame;
use crate::coach::{self, Coach};
use crate::engine::json::{RefutationFields, ValueFields, estimate, exact_plies};
use crate::notation::{MoveToken, Notation, score_text};
use crate::player::Choice;
use crate::program::cli::common::write_json;
use crate::rules::{Game, Move};

#[derive(Serialize)]
struct MoveLine<'a> {
    game: usize,
    ply: usize,
    variant: String,
    /// The name of the player who is to move, if the record gives one.
    player: Option<&'a str>,
    /// The position before the move.
    sfen: String,
    /// The move that was played. If the input is a position without moves, this field and `verdict` are null.
    r#move: Option<MoveToken>,
    /// The value of the played move, or of the position if the input has no move.
    #[serde(flatten)]
    value: ValueFields,
    /// The value of the best move, or null if it is not proven exactly.
    best_value: Option<i32>,
    best_moves: Vec<MoveToken>,
    verdict: Option<String>,
    #[serde(flatten)]
    refutation: RefutationFields,
    /// Whether the values come from a search, because there is no table.
    estimate: bool,
    /// The search's estimate of the best move, in units where a chick (the weakest piece) is worth 100. Present only if
    /// the search has proven no result.
    #[serde(skip_serializing_if = "Option::is_none")]
    best_cp: Option<i32>,
    /// Every legal move with its value, best first.
    moves: Vec<LegalMove>,
    /// The game's result, such as `1-0`. Present only if the input is a position in which the game is over. The value
    /// of such a position is always 0 plies, so the value alone does not show who won.
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<&'static str>,
}

#[derive(Serialize)]
struct LegalMove {
    r#move: MoveToken,
    #[serde(flatten)]
    value: ValueFields,
}

pub(super) fn write(out: &mut dyn Write, numbered: &NumberedGame, coach: &mut Coach) -> io::Result<()> {
    let game = numbered.record.game();
    let mut write_line =
        |game_so_far: &Game, played| write_json(out, &MoveLine::of(coach, numbered, game_so_far, played));
    match game.moves() {
        [] => write_line(game, None),
        _ => coach::replay(game, |game_so_far, played| write_line(game_so_far, Some(played))),
    }
}

impl<'a> MoveLine<'a> {
    fn of(coach: &mut Coach, numbered: &'a NumberedGame, game: &Game, played: Option<Move>) -> Self {
        let mut choices = coach.value_moves(game, played);
        // A call may make only a limited number of table lookups. The first call spent them on the played move and the
        // best moves, so a second call is needed to prove the values of the other moves.
        if numbered.has_table && played.is_some() && choices.moves.iter().any(|choice| !choice.assessment.is_exact()) {
            choices = coach.value_moves(game, None);
        }
        let judgement = played.map(|played| coach.judge_among(game, &choices, played));
        let token = |mv| Notation::Usi.move_token(mv);
        let legal_move =
            |&Choice { mv, assessment }| LegalMove { r#move: token(mv), value: ValueFields::of(assessment) };
        Self {
            game: numbered.number,
            variant: game.start().rules().to_string(),
            player: numbered.record.player(game.position().turn()),
            ply: game.moves().len() + usize::from(played.is_some()),
            sfen: Notation::Usi.numbered_position_text(game.position(), numbered.record.ply_number(game.moves().len())),
            r#move: played.map(token),
            value: ValueFields::of(played.map_or(choices.best, |played| choices.value_of(played))),
            best_value: exact_plies(choices.best),
            best_moves: choices.best_moves().map(token).collect(),
            verdict: judgement.as_ref().map(|judgement| judgement.verdict.to_string()),
            refutation: RefutationFields::of(
                judgement.and_then(|judgement| judgement.refutation).as_ref(),
                Notation::Usi,
            ),
            estimate: !numbered.has_table && !choices.moves.is_empty(),
            best_cp: estimate(choices.best),
            moves: choices.moves.iter().map(legal_move).collect(),
            result: game.position().outcome().map(|outcome| score_text(outcome.winner())),
        }
    }
}
