//! The output of `analyze --json`: one JSON object for each move, each on its own line.

use std::io::{self, Write};

use serde::Serialize;

use super::game::NumberedGame;
use crate::coach::{self, Coach, MoveValues};
use crate::engine::json::{RefutationFields, exact_plies};
use crate::notation::Notation;
use crate::player::Choice;
use crate::program::cli::common::write_json;
use crate::rules::{Game, Move, Value};
use crate::search::Assessment;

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
    r#move: Option<String>,
    /// The value of the played move in signed plies to the end of the game, ignoring repetitions of earlier positions.
    value: i32,
    /// The value of the best move, ignoring repetitions of earlier positions.
    best_value: i32,
    /// The value of the played move when draws by repetition in this game are taken into account, as they also are for
    /// `best_moves` and `verdict`. Null if the value is not exact.
    game_value: Option<i32>,
    /// The value of the best move when draws by repetition in this game are taken into account. Null if the value is
    /// not exact.
    best_game_value: Option<i32>,
    best_moves: Vec<String>,
    verdict: Option<String>,
    #[serde(flatten)]
    refutation: RefutationFields,
    estimate: bool,
    /// The search's estimate of the played move, in hundredths of a chick. Present only if the search has proven no
    /// result, in which case `value` is 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    cp: Option<i32>,
    /// The search's estimate of the best move, in hundredths of a chick. Present only if the search has proven no
    /// result.
    #[serde(skip_serializing_if = "Option::is_none")]
    best_cp: Option<i32>,
    /// Every legal move with its value, best first. The values ignore repetitions of earlier positions.
    moves: Vec<LegalMove>,
}

#[derive(Serialize)]
struct LegalMove {
    r#move: String,
    value: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    cp: Option<i32>,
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
        let in_game = coach.value_moves(game, played);
        let without_history = match game.drawing_positions() {
            [] => in_game.clone(),
            _ => coach.value_moves(&Game::new(game.position()), played),
        };
        let assessment = |choices: &MoveValues| played.map_or(choices.best, |played| choices.verdict_on(played).0);
        let plies = |assessment: Assessment| assessment.proven().map_or(0, Value::signed_plies);
        let judgement = played.map(|played| coach.judge_among(game, &in_game, played));
        let estimate =
            |assessment| if let Assessment::Estimate(centichicks) = assessment { Some(centichicks) } else { None };
        let legal_move = |&Choice { mv, assessment }| LegalMove {
            r#move: mv.to_string(),
            value: plies(assessment),
            cp: estimate(assessment),
        };
        Self {
            game: numbered.number,
            variant: game.start().rules().to_string(),
            player: numbered.record.player(game.position().turn()),
            ply: game.moves().len() + usize::from(played.is_some()),
            sfen: Notation::Usi.numbered_position_text(game.position(), numbered.record.ply_number(game.moves().len())),
            r#move: played.map(|played| played.to_string()),
            value: plies(assessment(&without_history)),
            best_value: plies(without_history.best),
            game_value: exact_plies(assessment(&in_game)),
            best_game_value: exact_plies(in_game.best),
            best_moves: in_game.best_moves().map(|mv| mv.to_string()).collect(),
            verdict: judgement.as_ref().map(|judgement| judgement.verdict.to_string()),
            refutation: RefutationFields::of(
                judgement.and_then(|judgement| judgement.refutation).as_ref(),
                Notation::Usi,
            ),
            estimate: !without_history.best.is_exact(),
            cp: estimate(assessment(&without_history)),
            best_cp: estimate(without_history.best),
            moves: without_history.moves.iter().map(legal_move).collect(),
        }
    }
}
