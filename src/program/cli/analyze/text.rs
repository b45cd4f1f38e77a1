//! The default output of `analyze`: a row for each move, with a bar that shows who is winning, and then a review for
//! each player.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use super::game::NumberedGame;
use crate::coach::{self, Coach, MoveValues, ReviewBuilder, Standard, Verdict};
use crate::engine::words::{Claim, MoveParts, TurningPoint, Words};
use crate::notation::Escaped;
use crate::player::{Choice, Level, Player};
use crate::program::cli::prose::{Padded, WIDTH, write_review};
use crate::record::{GameResult, Record};
use crate::rules::{Color, Move, Position, Value};
use crate::search::Assessment;

/// The width of the bar chart on each side of its axis, in characters.
const HALF_CHART: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Options {
    pub(super) lists_all_moves: bool,
    pub(super) level: Level,
    pub(super) words: Words,
}

pub(super) fn write(
    out: &mut dyn Write,
    numbered: &NumberedGame,
    player: &mut Player,
    options: Options,
) -> io::Result<()> {
    let &NumberedGame { number, ref record, has_table } = numbered;
    let game = numbered.record.game();
    let words = options.words;
    let start = game.start();
    let coach = &mut Coach::new(player, options.level);
    let heading = words.analyze_game(number, &start.rules().to_string(), &start.to_string());
    writeln!(out, "{}{heading}", if number > 1 { "\n" } else { "" })?;
    if Color::ALL.iter().any(|&color| record.player(color).is_some()) {
        let [first, second] = Color::ALL.map(|color| Escaped::short(record.player(color).unwrap_or("?")).to_string());
        writeln!(out, "{}", words.analyze_players(&first, &second))?;
    }
    if !has_table {
        writeln!(out, "{}", words.analyze_no_table())?;
    }
    let mut notes = Color::ALL.map(|_| ReviewBuilder::new(options.level));
    if !game.moves().is_empty() {
        write_moves(out, record, coach, &mut notes, options)?;
    }
    write_end(out, record, coach, words)?;
    for (side, notes) in Color::ALL.into_iter().zip(notes) {
        let review = notes.review(coach, game);
        if review.standard != Standard::NoMoves {
            let title = words.analyze_review(&name(record, side, words), &words.review_summary(&review));
            write_review(out, &title, &review, words)?;
        }
    }
    Ok(())
}

/// Prints the result of the game. If the last position is not a finished game, also prints its value and its legal
/// moves with their values.
fn write_end(out: &mut dyn Write, record: &Record, coach: &mut Coach, words: Words) -> io::Result<()> {
    let game = record.game();
    let stated = record.stated_result().map(GameResult::winner);
    let outcome = game.outcome();
    if let Some(outcome) = outcome {
        writeln!(out, "{}", words.say(&Claim::outcome(outcome)))?;
    }
    match stated.filter(|&winner| outcome.is_none_or(|outcome| outcome.winner() != winner)) {
        Some(Some(winner)) => writeln!(out, "{}", words.analyze_stated_win(winner))?,
        Some(None) => writeln!(out, "{}", words.analyze_stated_draw())?,
        None => {}
    }
    if outcome.is_some() {
        return Ok(());
    }
    let last = coach.value_moves(game, None);
    writeln!(out, "{}", words.say(&Claim::ToMove { side: game.position().turn(), value: last.best }))?;
    write_choices(out, game.position(), &last, words)
}

fn name(record: &Record, side: Color, words: Words) -> String {
    record.player(side).map_or_else(|| words.analyze_unnamed(side), |name| Escaped::short(name).to_string())
}

fn move_text(position: Position, mv: Move, words: Words) -> String {
    words.move_text(MoveParts::of(position, mv))
}

fn write_choices(out: &mut dyn Write, position: Position, choices: &MoveValues, words: Words) -> io::Result<()> {
    let texts = Vec::from_iter(choices.moves.iter().map(|choice| move_text(position, choice.mv, words)));
    let width = widest(&texts).max(5) + 2;
    let cell = |(text, choice): (&String, &Choice)| format!("{:>width$} {:<5}", Padded(text), choice.assessment);
    for row in Vec::from_iter(texts.iter().zip(&choices.moves).map(cell)).chunks(WIDTH / (width + 6)) {
        writeln!(out, "{}", row.concat().trim_end())?;
    }
    Ok(())
}

/// Returns how many columns of the terminal the longest of `cells` takes.
fn widest(cells: &[String]) -> usize {
    cells.iter().map(|cell| display_width(cell)).max().unwrap_or(0)
}

/// Prints a row for each move, and then the turning point: the last move that changed the result under perfect play.
/// Also adds each move to its player's `notes`, from which the reviews are made.
fn write_moves(
    out: &mut dyn Write,
    record: &Record,
    coach: &mut Coach,
    notes: &mut [ReviewBuilder; 2],
    Options { lists_all_moves, words, .. }: Options,
) -> io::Result<()> {
    let sides = Color::ALL.map(|side| words.analyze_side(side));
    let verdict_text = |verdict| words.say(&Claim::Judged { verdict });
    let game = record.game();
    let moves = Vec::from_iter(game.positions().iter().zip(game.moves()).map(|(&at, &mv)| move_text(at, mv, words)));
    let move_width = widest(&moves).max(5);
    let side_width = widest(&sides);
    let verdict_width = widest(&Verdict::ALL.map(verdict_text));
    writeln!(
        out,
        "{:>4} {:<side_width$} {:<move_width$} {:>7} {:>7}  {:<verdict_width$} {:>HALF_CHART$}│{:<HALF_CHART$} {}",
        Padded(words.analyze_column_ply()),
        Padded(words.analyze_column_side()),
        Padded(words.analyze_column_move()),
        Padded(words.analyze_column_value()),
        Padded(words.analyze_column_best()),
        Padded(words.analyze_column_verdict()),
        Padded(&sides[1]),
        Padded(&sides[0]),
        words.analyze_column_best_moves(),
    )?;
    let mut turning_point = TurningPoint::new();
    coach::replay(game, |game_so_far, played| {
        let choices = coach.value_moves(game_so_far, Some(played));
        let position = game_so_far.position();
        let mover = position.turn();
        let ply = game_so_far.moves().len() + 1;
        // The review leaves out the opening moves that a match prescribed, because the players did not choose them.
        if ply > record.opening_plies() {
            notes[mover.index()].add(ply, &choices, played);
        }
        let (assessment, verdict) = (choices.value_of(played), choices.verdict(played));
        let style = if verdict == Verdict::Blunder { AnsiColor::Red.on_default().bold() } else { Style::new() };
        let (side, played_text) = (Padded(&sides[mover.index()]), Padded(&moves[ply - 1]));
        let proven = choices.compare(played).proven_verdict();
        let unproven_mark = if proven == Some(verdict) { ' ' } else { '~' };
        let word = Padded(verdict_text(verdict));
        let best = choices.best;
        let best_moves = Vec::from_iter(choices.best_moves().map(|mv| move_text(position, mv, words))).join(" ");
        write!(
            out,
            "{ply:>4} {side:<side_width$} {played_text:<move_width$} {assessment:>7} {best:>7} {unproven_mark}"
        )?;
        writeln!(out, "{style}{word:<verdict_width$}{style:#} {} {best_moves}", chart(assessment, mover))?;
        turning_point.add(game_so_far, &choices, played, || name(record, mover, words));
        if lists_all_moves { write_choices(out, position, &choices, words) } else { Ok(()) }
    })?;
    writeln!(out, "{}", words.say(&turning_point.0))
}

/// Returns the chart's bar for one move. `mover` played the move, and `assessment` is its value. The bar extends to the
/// right if the first player is winning, and to the left if the second player is. The closer the win, the longer the
/// bar.
fn chart(assessment: Assessment, mover: Color) -> String {
    let (length, favours_mover) = match assessment {
        Assessment::Exact(Value::Draw) => (0, true),
        Assessment::Exact(value) | Assessment::Proven(value) | Assessment::Unproven(value) => {
            let halvings = value.signed_plies().unsigned_abs().max(1).ilog2() as usize;
            (HALF_CHART.saturating_sub(halvings).max(1), value > Value::Draw)
        }
        Assessment::Estimate(centichicks) => {
            ((centichicks.unsigned_abs() as usize / 150).min(HALF_CHART / 2), centichicks > 0)
        }
    };
    let bar = "█".repeat(length);
    let (second, first) =
        if favours_mover == (mover == Color::First) { ("", bar.as_str()) } else { (bar.as_str(), "") };
    format!("{second:>HALF_CHART$}│{first:<HALF_CHART$}")
}
