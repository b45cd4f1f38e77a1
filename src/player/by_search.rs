//! Choosing a move by search, at full strength or at a level.

use rand::seq::SliceRandom;

use super::continuation::Continuation;
use super::level::Style;
use crate::control::Control;
use crate::rules::{Game, Value};
use crate::search::{self, Assessment, HashTable, Line, Report, Request};

pub(super) fn answer(
    request: Request,
    style: &Style,
    hash: &HashTable,
    control: &Control,
    progress: &mut dyn FnMut(Report),
) -> Report {
    let trimmed = |mut report: Report| {
        report.lines.iter_mut().for_each(|line| trim(line, request.game));
        report
    };
    trimmed(choose(request, style, hash, control, &mut |report| progress(trimmed(report))))
}

/// Ends `line` with its first third occurrence if it claims a draw, and before that if it does not.
fn trim(line: &mut Line, game: &Game) {
    let (mut path, mut position) = (Continuation::new(game), game.position());
    for (place, &mv) in line.moves.iter().enumerate() {
        position = position.play_unchecked(mv);
        if path.would_draw(position) {
            let kept = if line.assessment == Assessment::Estimate(0) { place + 1 } else { place.max(1) };
            line.moves.truncate(kept);
            break;
        }
        path.ahead.push(position);
    }
}

fn choose(
    request: Request,
    style: &Style,
    hash: &HashTable,
    control: &Control,
    progress: &mut dyn FnMut(Report),
) -> Report {
    let Style::Opponent(level, mut rng) = style.clone() else {
        return search::search(request, hash, control, progress);
    };
    let Some(sight) = level.sight(&mut rng) else {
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
