//! Chooses a move with the alpha-beta search, either at full strength or at a weaker level.

use std::sync::Arc;

use rand::seq::SliceRandom;

use super::continuation::Continuation;
use super::level::{Lookahead, Rng};
use super::opponent::Style;
use crate::platform::control::Control;
use crate::rules::{Game, Position, Value};
use crate::search::{Assessment, GiveUp, HashTable, Limits, Line, MAX_DEPTH, Report, Scope, Search};

/// A search, and the rule by which a move is then chosen from its results.
pub(super) struct BySearch {
    search: Search,
    /// For a weaker level: how many plies ahead it sees on this move, and its random generator. `None` at full
    /// strength.
    lookahead: Option<(Lookahead, Rng)>,
    /// How many of the best moves to report. A level below full strength scores all moves anyway, to choose among them.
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
        let mut lookahead = None;
        if let Style::Opponent(opponent, mut rng) = style.clone() {
            match opponent.level.lookahead(&mut rng) {
                // The search prefers the earlier of two equal moves, so shuffling them makes games vary.
                None => searched.moves.shuffle(&mut rng),
                Some(seen) => {
                    searched.lines = usize::MAX;
                    limits.depth = Some(limits.depth.unwrap_or(MAX_DEPTH).min(depth_for(seen)));
                    lookahead = Some((seen, rng));
                }
            }
        }
        Self { search: Search::new(position, searched, limits, hash, threads), lookahead, lines: scope.lines }
    }

    /// Runs the search, and returns the final report with the chosen move's line first. Returns `None` if the search
    /// has only paused, and must be resumed by another call; see [`Search::run`].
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
        let Some((lookahead, rng)) = &mut self.lookahead else {
            return self.search.run(game, control, give_up, &mut |report| progress(trimmed(report))).map(trimmed);
        };
        let mut report = self.search.run(game, control, give_up, &mut drop)?;
        // The level chooses only if the search got as deep as the level's lookahead. If time ran out earlier, the
        // search has seen less than the level may see, so its best move is played as it is.
        if report.depth >= depth_for(*lookahead).into() {
            let known = |line: &Line| (line.moves[0], line.assessment.proven().unwrap_or(Value::Draw));
            let chosen = lookahead.choose(game, report.lines.iter().map(known).collect(), rng);
            report.lines.sort_by_key(|line| line.moves[0] != chosen);
        }
        report.lines.truncate(self.lines);
        Some(trimmed(report))
    }
}

fn depth_for(lookahead: Lookahead) -> u8 {
    lookahead.plies().min(MAX_DEPTH.into()) as u8
}

/// Shortens `line` so that it does not continue past a draw by repetition. The move that causes the draw is kept only
/// if the line's score is a draw, or if it is the line's first move.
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
