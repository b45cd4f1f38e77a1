//! Prints one game of a match, as text or as JSON.

use std::io::{self, Write};

use serde::Serialize;

use crate::notation::{Notation, score_text};
use crate::program::cli::common::write_json;
use crate::program::referee::FinishedGame;
use crate::record::FORMAT_VERSION;
use crate::rules::{Color, Move, Position};

/// The JSON object for one game. `docs/matches.md` describes its fields.
#[derive(Serialize)]
struct GameObject {
    format: u32,
    game: usize,
    variant: String,
    first: String,
    second: String,
    /// Which engine on the command line, 1 or 2, was the first player.
    first_engine: usize,
    /// The position at the end of the prescribed opening, and the moves that the engines played from there.
    #[serde(flatten)]
    line: Line,
    /// The opening's start position and moves. It is left out if the opening has no moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<Line>,
    result: &'static str,
    reason: String,
    /// Details of a forfeit, which is a loss by a technical failure. For an illegal move, this says what was wrong with
    /// the move. Otherwise it is the engine's exit status and stderr.
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<String>,
    /// For the first and the second player: how many moves exceeded the clock, but by less than `--margin`, and so did
    /// not lose the game.
    late_moves: [u32; 2],
    /// The number of blunders by the first and the second player. `None` if no tablebase is available to detect them.
    blunders: Option<[u64; 2]>,
    /// For the first and the second player: the number of turns on which a blunder was possible. `None` if no tablebase
    /// is available.
    chances: Option<[u64; 2]>,
}

/// An SFEN and the moves that were played from it.
#[derive(Serialize)]
struct Line {
    start: String,
    moves: Vec<String>,
}

impl Line {
    fn new(start: Position, moves: &[Move]) -> Self {
        Self { start: start.to_string(), moves: Notation::Usi.move_texts(moves) }
    }
}

pub(super) fn write_json_line(out: &mut dyn Write, finished: &FinishedGame, names: [String; 2]) -> io::Result<()> {
    let FinishedGame { index, game, opening_plies, winner, reason, late_moves, blunders, exit_report, .. } = finished;
    let [first, second] = names;
    let object = GameObject {
        format: FORMAT_VERSION,
        game: index + 1,
        variant: game.start().rules().to_string(),
        first,
        second,
        first_engine: finished.seat(Color::First).index() + 1,
        line: Line::new(finished.start(), finished.moves()),
        opening: (*opening_plies > 0).then(|| Line::new(game.start(), &game.moves()[..*opening_plies])),
        result: score_text(*winner),
        reason: reason.to_string(),
        detail: reason.detail().or_else(|| exit_report.as_ref().map(ToString::to_string)),
        late_moves: *late_moves,
        blunders: blunders.map(|counts| counts.map(|count| count.blunders)),
        chances: blunders.map(|counts| counts.map(|count| count.chances)),
    };
    write_json(out, &object)
}

/// Writes a game as `#` comment lines followed by a USI `position` command. `analyze` parses the comment lines for the
/// players' names, the result and the opening's length, so the format of those lines must not change.
pub(super) fn write_text(out: &mut dyn Write, finished: &FinishedGame, names: [String; 2]) -> io::Result<()> {
    let FinishedGame { index, game, opening_plies, winner, reason, .. } = finished;
    let [first, second] = Color::ALL.map(|side| format!("[{}] {}", finished.seat(side), names[side.index()]));
    writeln!(out, "# Game {}: {first} v {second}: {}, {reason:#}", index + 1, score_text(*winner))?;
    if *opening_plies > 0 {
        writeln!(out, "# opening {opening_plies} plies")?;
    }
    writeln!(out, "{}", Notation::Usi.position_command(game, 1))
}
