//! Choosing a move: from the table or by search, at full strength or at a level.
//!
//! It knows nothing of protocols, and of time only what a [`Control`] tells it.

mod fallible;
mod level;
mod lines;
mod loader;
mod oracle;
mod path;
mod traps;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};

pub(crate) use self::level::Level;
pub(crate) use self::loader::{News, Status, TableLoader};
use self::oracle::Oracle;
use crate::rules::{Move, Value};
use crate::search::{self, Assessment, Control, HashTable, Line, Report, Request};
use crate::tablebase::Tablebase;

/// The source of every random choice. Unlike `StdRng`, it gives the same numbers in every release.
pub(crate) type Rng = Xoshiro256PlusPlus;

/// How a move is chosen among those that have been valued.
#[derive(Clone, Debug)]
pub(crate) enum Style {
    /// The first of the best moves.
    Analyst,
    /// As a player of this level would, with some chance in it.
    Opponent(Level, Rng),
}

/// Chooses from a `table` that covers the position. The chosen move's line comes first.
///
/// The depth and the nodes of `request` play no part. Past the hard deadline, further lines are cut short.
pub(crate) fn from_table(table: &Tablebase, request: Request, style: Style, control: &Control) -> Report {
    let oracle = Oracle::new(table, request.game);
    let mut ranked = oracle.rank(request.moves);
    let chosen = choose(&oracle, &ranked, style);
    ranked.sort_by_key(|entry| entry.mv != chosen);

    let line = |(place, entry): (usize, &oracle::Ranked)| {
        let in_a_hurry = place > 0 && control.is_out_of_time();
        Line {
            assessment: Assessment::Proven(entry.shown),
            moves: lines::line(&oracle, entry.mv, entry.shown, in_a_hurry),
        }
    };
    let lines: Vec<_> = ranked.iter().take(request.lines).enumerate().map(line).collect();
    let (depth, seldepth) = (lines[0].moves.len(), lines.iter().map(|line| line.moves.len()).max().unwrap_or(0));
    Report { depth, seldepth, nodes: oracle.probes(), hash_permille: 0, table_hits: oracle.probes(), lines }
}

/// The move that [`from_table`] would choose among all legal moves, without its line.
#[cfg(feature = "lab")]
pub(crate) fn move_from_table(table: &Tablebase, game: &crate::rules::Game, style: Style) -> Move {
    let oracle = Oracle::new(table, game);
    choose(&oracle, &oracle.rank(&game.position().legal_moves()), style)
}

fn choose(oracle: &Oracle, ranked: &[oracle::Ranked], style: Style) -> Move {
    let Style::Opponent(skill, mut rng) = style else { return ranked[0].mv };
    if let Some(sight) = skill.sight(&mut rng) {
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

/// Chooses by search. The chosen move's line comes first.
pub(crate) fn from_search(
    request: Request,
    style: Style,
    hash: &HashTable,
    control: &Control,
    progress: &mut dyn FnMut(Report),
) -> Report {
    let Style::Opponent(skill, mut rng) = style else { return search::search(request, hash, control, progress) };
    let Some(sight) = skill.sight(&mut rng) else {
        // The search keeps the earlier of equal moves, so this makes its games differ.
        let mut moves = request.moves.to_vec();
        moves.shuffle(&mut rng);
        return search::search(Request { moves: &moves, ..request }, hash, control, progress);
    };

    let needed = sight.plies().min(search::MAX_DEPTH.into()) as u8;
    let depth = Some(request.depth.map_or(needed, |depth| depth.min(needed)));
    let mut report =
        search::search(Request { lines: request.moves.len(), depth, ..request }, hash, control, &mut |_| {});
    // A search that fell short of the level's sight is weak enough as it is.
    if report.depth >= usize::from(needed) {
        let known = |line: &Line| (line.moves[0], line.assessment.proven().unwrap_or(Value::Draw));
        let chosen = sight.choose(request.game, report.lines.iter().map(known).collect(), &mut rng);
        report.lines.sort_by_key(|line| line.moves[0] != chosen);
    }
    report.lines.truncate(request.lines);
    report
}
