//! An analysis as a table with a chart.

use std::cmp::Ordering;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::job::Job;
use crate::coach::{self, Choices, Verdict};
use crate::notation::{Echo, Notation};
use crate::player::Player;
use crate::record::{GameResult, Record};
use crate::rules::{Color, Value};
use crate::search::Assessment;

/// The cells on each side of the chart's axis.
const HALF_CHART: usize = 8;

pub(super) fn write(out: &mut dyn Write, job: &Job, player: &mut Player, lists_all_moves: bool) -> io::Result<()> {
    let (&Job { number, ref record, has_table }, game) = (job, job.record.game());
    let start = game.start();
    writeln!(out, "{}Game {number} ({}): {start}", if number > 1 { "\n" } else { "" }, start.rules())?;
    if Color::ALL.iter().any(|&color| record.player(color).is_some()) {
        let [first, second] = Color::ALL.map(|color| Echo::short(record.player(color).unwrap_or("?")));
        writeln!(out, "{first} (first) v {second} (second)")?;
    }
    if !has_table {
        writeln!(out, "There is no table: the values marked ~ are estimates from a search, in plies or in chicks.")?;
    }
    if !game.moves().is_empty() {
        write_moves(out, record, player, lists_all_moves)?;
    }
    if let Some(outcome) = game.outcome() {
        return writeln!(out, "Result: {outcome}.");
    }
    match record.result().map(GameResult::winner) {
        Some(Some(winner)) => writeln!(out, "The record says that the {winner} won.")?,
        Some(None) => writeln!(out, "The record says that it was a draw.")?,
        None => {}
    }
    let last = Choices::of(player, game, None);
    writeln!(out, "The {} is to move, with the value {}:", game.position().turn(), last.best)?;
    write_choices(out, &last)
}

fn write_choices(out: &mut dyn Write, choices: &Choices) -> io::Result<()> {
    for row in choices.moves.chunks(6) {
        let cells: Vec<_> = row.iter().map(|choice| format!("{:>7} {:<5}", choice.mv, choice.assessment)).collect();
        writeln!(out, "{}", cells.concat().trim_end())?;
    }
    Ok(())
}

fn write_moves(out: &mut dyn Write, record: &Record, player: &mut Player, lists_all_moves: bool) -> io::Result<()> {
    writeln!(
        out,
        " ply side   move    value    best  verdict {:>HALF_CHART$}│{:<HALF_CHART$} best moves",
        "second", "first"
    )?;
    let mut turning_point = None;
    coach::replay(record.game(), |so_far, played| {
        let (choices, mover, ply) =
            (Choices::of(player, so_far, Some(played)), so_far.position().turn(), so_far.moves().len() + 1);
        let (worth, verdict) = choices.judge(played);
        let (word, style) = match verdict {
            Verdict::Best => ("best", Style::new()),
            Verdict::Good => ("good", Style::new()),
            Verdict::Blunder => ("blunder", AnsiColor::Red.on_default().bold()),
        };
        let (side, best_moves) = (["first", "second"][mover.index()], Notation::Usi.line_text(&choices.best_moves()));
        let (best, chart) = (choices.best, chart(worth, mover));
        writeln!(
            out,
            "{ply:>4} {side:<6} {played:<5} {worth:>7} {best:>7}  {style}{word:<7}{style:#} {chart} {best_moves}"
        )?;
        if lists_all_moves {
            write_choices(out, &choices)?;
        }
        if verdict == Verdict::Blunder {
            let name = record.player(mover).map_or(format!("the {mover}"), |name| Echo::short(name).to_string());
            let deed = match choices.repeats_win_away(so_far, played) {
                true => "repeated a win away".to_owned(),
                false => format!("made a {} a {}", result_name(choices.best), result_name(worth)),
            };
            turning_point =
                Some(format!("The game turned at ply {ply}: {name}'s {played} {deed}. Best: {best_moves}."));
        }
        Ok(())
    })?;
    writeln!(out, "{}", turning_point.as_deref().unwrap_or("No move changed the result."))
}

fn result_name(worth: Assessment) -> &'static str {
    match coach::result(worth) {
        Ordering::Greater => "win",
        Ordering::Equal => "draw",
        Ordering::Less => "loss",
    }
}

/// A bar towards the side that is winning after `mover`'s move: the nearer the end, the longer.
fn chart(worth: Assessment, mover: Color) -> String {
    let (length, favours_mover) = match worth {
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
