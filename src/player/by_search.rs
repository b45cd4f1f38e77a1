//! Choosing a move by search, at full strength or at a level.

use std::sync::Arc;

use rand::seq::SliceRandom;

use super::continuation::Continuation;
use super::level::{Rng, Sight, Style};
use crate::platform::control::Control;
use crate::rules::{Game, Position, Value};
use crate::search::{Assessment, GiveUp, HashTable, Limits, Line, MAX_DEPTH, Report, Scope, Search};

/// A search, and the way in which a move is then chosen.
pub(super) struct BySearch {
    search: Search,
    /// How far the player sees on this move, unless that is as far as the search does.
    sight: Option<(Sight, Rng)>,
    /// How many lines are wanted. For a choice by sight, the search scores all moves.
    lines: usize,
}

impl BySearch {
    pub(super) fn new(
        position: Position,
        scope: &Scope,
        limits: &Limits,
        style: &Style,
        hash: Arc<HashTable>,
        threads: usize,
    ) -> Self {
        let mut searched = Scope { moves: scope.moves_in(position), ..scope.clone() };
        let mut limits = limits.clone();
        let mut sight = None;
        if let Style::Opponent(opponent, mut rng) = style.clone() {
            match opponent.level.sight(&mut rng) {
                // The search keeps the earlier of equal moves, so this makes its games differ.
                None => searched.moves.shuffle(&mut rng),
                Some(seen) => {
                    searched.lines = usize::MAX;
                    limits.depth = Some(limits.depth.unwrap_or(MAX_DEPTH).min(depth_for(seen)));
                    sight = Some((seen, rng));
                }
            }
        }
        Self { search: Search::new(position, searched, limits, hash, threads), sight, lines: scope.lines }
    }

    /// The answer, with the chosen move's line first. See [`Search::run`] for when there is none yet.
    pub(super) fn run(
        &mut self,
        game: &Game,
        control: &Control,
        give_up: GiveUp,
        progress: &mut dyn FnMut(Report),
    ) -> Option<Report> {
        let trimmed = |mut report: Report| {
            report.lines.iter_mut().for_each(|line| trim(line, game));
            report
        };
        let Some((sight, rng)) = &mut self.sight else {
            return self.search.run(game, control, give_up, &mut |report| progress(trimmed(report))).map(trimmed);
        };
        let mut report = self.search.run(game, control, give_up, &mut drop)?;
        // A search that fell short of the level's sight is weak enough as it is.
        if report.depth >= depth_for(*sight).into() {
            let known = |line: &Line| (line.moves[0], line.assessment.proven().unwrap_or(Value::Draw));
            let chosen = sight.choose(game, report.lines.iter().map(known).collect(), rng);
            report.lines.sort_by_key(|line| line.moves[0] != chosen);
        }
        report.lines.truncate(self.lines);
        Some(trimmed(report))
    }
}

fn depth_for(sight: Sight) -> u8 {
    sight.plies().min(MAX_DEPTH.into()) as u8
}

/// Ends `line` with its first third occurrence if it claims a draw, and before that if it does not.
fn trim(line: &mut Line, game: &Game) {
    let mut path = Continuation::new(game);
    let mut position = game.position();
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
