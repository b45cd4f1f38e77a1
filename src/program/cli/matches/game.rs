//! One game of a match, as text, JSON or PGN.

use std::io::{self, Write};

use serde::Serialize;

use crate::notation::{Notation, score_text};
use crate::program::referee::{Finished, Reason};
use crate::record::{FORMAT_VERSION, GameResult, Record, RecordFormat};
use crate::rules::{Color, Move, Position};

#[derive(Serialize)]
pub(super) struct GameLine<'a> {
    format: u32,
    game: usize,
    variant: String,
    first: &'a str,
    second: &'a str,
    /// 1 or 2: which of the two commands had the first player's side.
    first_engine: usize,
    /// From where the engines took over.
    #[serde(flatten)]
    line: Line,
    /// The way there, if the opening has moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<Line>,
    result: &'static str,
    reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<String>,
    /// Of the first and the second player: the moves that were late, but within the margin.
    late_moves: [u32; 2],
    /// Likewise, if there is a table.
    blunders: Option<[u64; 2]>,
    chances: Option<[u64; 2]>,
}

#[derive(Serialize)]
struct Line {
    start: String,
    moves: Vec<String>,
}

impl Line {
    fn of(start: Position, moves: &[Move]) -> Self {
        Self { start: start.to_string(), moves: Notation::Usi.move_texts(moves) }
    }
}

impl<'a> GameLine<'a> {
    pub(super) fn of(finished: &'a Finished) -> Self {
        let Finished { index, names: [first, second], played, blunders, postmortem } = finished;
        let opening = &played.game.moves()[..played.opening_plies];
        Self {
            format: FORMAT_VERSION,
            game: index + 1,
            variant: played.game.start().rules().to_string(),
            first,
            second,
            first_engine: finished.seat(Color::First).number(),
            line: Line::of(played.start(), played.moves()),
            opening: (!opening.is_empty()).then(|| Line::of(played.game.start(), opening)),
            result: score_text(played.winner),
            reason: played.reason.to_string(),
            detail: match &played.reason {
                Reason::IllegalMove(_, detail) => Some(detail.clone()),
                _ => postmortem.as_ref().map(ToString::to_string),
            },
            late_moves: played.late_moves,
            blunders: blunders.map(|counts| counts.map(|count| count.blunders)),
            chances: blunders.map(|counts| counts.map(|count| count.chances)),
        }
    }
}

/// A comment and a `position` line, so that `analyze` reads this form too.
pub(super) fn write_text(out: &mut dyn Write, finished: &Finished) -> io::Result<()> {
    let Finished { index, names, played, .. } = finished;
    let [first, second] = Color::ALL.map(|side| format!("[{}] {}", finished.seat(side), names[side.index()]));
    writeln!(out, "# Game {}: {first} v {second}: {}, {:#}", index + 1, score_text(played.winner), played.reason)?;
    writeln!(out, "{}", Notation::Usi.position_command(&played.game, 1))
}

pub(in crate::program::cli) fn pgn_text(Finished { index, names: [first, second], played, .. }: &Finished) -> String {
    // These are the words of PGN's standard.
    let termination = match played.reason {
        Reason::Rule(_) | Reason::Resignation | Reason::NoMove => "normal",
        Reason::MoveLimit => "adjudication",
        Reason::Timeout => "time forfeit",
        Reason::Crash => "abandoned",
        Reason::LineTooLong | Reason::IllegalMove(..) => "rules infraction",
    };
    let record = Record::new(played.game.clone())
        .with_player(Color::First, first)
        .with_player(Color::Second, second)
        .with_result(GameResult::of_winner(played.winner))
        .with_tag("Event", concat!(env!("CARGO_PKG_NAME"), " match"))
        .with_tag("Date", jiff::Timestamp::now().strftime("%Y.%m.%d").to_string())
        .with_tag("Round", (index + 1).to_string())
        .with_tag("Termination", termination)
        .with_remark(format!("{:#}", played.reason));
    RecordFormat::Pgn.text(&match played.opening_plies {
        0 => record,
        plies => record.with_tag(Record::OPENING_PLIES, plies.to_string()),
    })
}
