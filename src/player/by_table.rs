//! Choosing a move from the table, at full strength or at a level.

use rand::seq::IndexedRandom;

use super::level::Style;
use super::oracle::{Oracle, Ranked};
use super::task::Question;
use super::{lines, traps};
use crate::control::Control;
use crate::rules::{Game, Move, Value};
use crate::search::{Assessment, Line, Report};
use crate::tablebase::Tablebase;

/// Answers from a `table` that covers the position. Past the hard deadline, further lines are cut short.
pub(super) fn answer(table: &Tablebase, game: &Game, question: &Question, style: &Style, control: &Control) -> Report {
    let oracle = Oracle::new(table, game);
    let mut ranked = oracle.rank(&question.moves);
    let chosen = choose(&oracle, &ranked, style);
    ranked.sort_by_key(|entry| entry.mv != chosen);

    let line = |(place, entry): (usize, &Ranked)| Line {
        assessment: Assessment::Exact(entry.shown),
        moves: match question.wants_continuations {
            true => lines::line(&oracle, entry.mv, entry.shown, place > 0 && control.is_out_of_time()),
            false => vec![entry.mv],
        },
    };
    let lines: Vec<_> = ranked.iter().take(question.lines).enumerate().map(line).collect();
    let (depth, seldepth) = (lines[0].moves.len(), lines.iter().map(|line| line.moves.len()).max().unwrap_or(0));
    Report { depth, seldepth, nodes: oracle.probes(), hash_permille: 0, table_hits: oracle.probes(), lines }
}

fn choose(oracle: &Oracle, ranked: &[Ranked], style: &Style) -> Move {
    let Style::Opponent(level, mut rng) = style.clone() else { return ranked[0].mv };
    if let Some(sight) = level.sight(&mut rng) {
        return sight.choose(oracle.game(), ranked.iter().map(|entry| (entry.mv, entry.shown)).collect(), &mut rng);
    }
    let best: Vec<_> =
        ranked.iter().take_while(|entry| entry.standing() == ranked[0].standing()).map(|entry| entry.mv).collect();
    match ranked[0].worth {
        // The opponent has nothing left to throw away.
        Value::Win(_) => *best.choose(&mut rng).unwrap_or(&best[0]),
        _ => traps::choose(oracle, &best, &mut rng),
    }
}
