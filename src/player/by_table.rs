//! Chooses a move from the table, either at full strength or at a weaker level.
//!
//! Every move is always looked up once. Any remaining time is used in this order: to prove whether repetitions in the
//! game change the values, to choose a move that sets a trap, and to find the principal variations.

use std::cell::Cell;

use rand::seq::IndexedRandom;

use super::level::{Lookahead, Rng};
use super::opponent::Style;
use super::oracle::Oracle;
use super::proof::{Bounds, ProofMemory, Prover};
use super::ranking::{self, Ranked, assess};
use super::{pv, traps, variety};
use crate::platform::control::Control;
use crate::rules::{Game, Move, Position, Value};
use crate::search::{Limits, Line, Report, Scope};
use crate::tablebase::Tablebase;

/// Nearly every proof about repetition needs fewer table probes than this, which take a few milliseconds. A request to
/// stop is ignored until this many probes are done.
const QUICK_WORK: u64 = 600;
/// The default limit on the table probes for one proof about repetition. This many probes take a few seconds.
const MAX_WORK: u64 = 2_000_000;

/// The maximum number of probes between two pauses, for a proof that must pause so that its thread can handle commands.
/// This many probes take some tens of milliseconds.
const SLICE_WORK: u64 = 10_000;

/// The work that a request had done when it last paused. The results of that work are kept in the [`ProofMemory`].
#[derive(Default)]
pub(super) struct Effort {
    work: u64,
    probes: u64,
}

/// The error that is returned when an unfinished proof pauses, so that its thread can handle commands.
struct Paused;

/// A request to choose a move by looking up values in the table.
pub(super) struct ByTable<'a> {
    /// The table that covers the game's current position.
    pub(super) table: &'a Tablebase,
    pub(super) game: &'a Game,
    pub(super) scope: &'a Scope,
    pub(super) limits: &'a Limits,
    pub(super) control: &'a Control,
}

impl ByTable<'_> {
    /// Returns the final report, with the chosen move's line first. If proving the effect of repetitions takes long,
    /// `progress` first receives the values that are known so far.
    ///
    /// If `control.is_sliced` is true, a long proof pauses and this returns `None`. The next call with the same
    /// `effort` resumes the proof.
    pub(super) fn run(
        &self,
        style: &Style,
        memory: &mut ProofMemory,
        effort: &mut Effort,
        progress: &mut dyn FnMut(Report),
    ) -> Option<Report> {
        let &Self { table, game, scope, limits, control } = self;
        let probes = &Cell::new(effort.probes);
        let probe = &|position| {
            probes.set(probes.get() + 1);
            table.value(position)
        };
        let prefetch = &|positions: &[Position]| table.prefetch(positions);
        let mut prover = Prover::new(memory, game, probe).prefetching(prefetch);
        let ranked = ranking::rank(&mut prover, game, &scope.moves_in(game.position()));
        let earlier_work = effort.work;
        let mut answer = Chooser { table, probe, probes, prover, earlier_work, ranked, game, scope, limits, control };

        let report = match style.clone() {
            Style::Analyst => answer.best_move(None, progress),
            Style::Opponent(opponent, mut rng) => match opponent.level.lookahead(&mut rng) {
                Some(lookahead) => answer.move_within(lookahead, &mut rng),
                None if opponent.variety > 0 => answer.varied_move(opponent.variety, rng, progress),
                None => answer.best_move(Some(rng), progress),
            },
        };
        *effort = Effort { work: earlier_work + answer.prover.work(), probes: probes.get() };
        report.ok()
    }
}

/// The state that is needed while choosing a move: the moves ranked by their table values, and the prover that corrects
/// those values for repetition.
struct Chooser<'a> {
    table: &'a Tablebase,
    /// Returns a position's value from the table, and counts the lookup in `probes`.
    probe: &'a dyn Fn(Position) -> Value,
    probes: &'a Cell<u64>,
    prover: Prover<'a>,
    /// The work, in probes, that this request had done when it last paused.
    earlier_work: u64,
    /// The moves with what is known of their values, best first.
    ranked: Vec<Ranked>,
    game: &'a Game,
    scope: &'a Scope,
    limits: &'a Limits,
    control: &'a Control,
}

impl Chooser<'_> {
    /// Chooses one of the best moves. If `rng` is given, a move that sets a trap is preferred. Otherwise the first of
    /// the best moves is chosen.
    fn best_move(&mut self, rng: Option<Rng>, progress: &mut dyn FnMut(Report)) -> Result<Report, Paused> {
        let wanted = if self.scope.focus.is_some() { 1 } else { self.scope.lines };
        if !self.settle(|_| true, wanted, QUICK_WORK)? && !self.control.should_stop() {
            if self.earlier_work == 0 {
                progress(self.report(self.ranked[0].mv, true));
            }
            self.settle(|_| true, wanted, u64::MAX)?;
        }
        if let Some(focus) = self.scope.focus {
            let best = self.ranked[0].bounds.worst;
            self.settle(|entry| entry.mv == focus || entry.bounds.best >= best, usize::MAX, u64::MAX)?;
        }
        let chosen = rng.map_or(self.ranked[0].mv, |mut rng| self.choose_among_best(&mut rng));
        Ok(self.report(chosen, true))
    }

    /// Like [`Chooser::best_move`], but in a lost position it may choose a move that loses up to `variety` plies sooner
    /// than the best move does.
    fn varied_move(&mut self, variety: u16, mut rng: Rng, progress: &mut dyn FnMut(Report)) -> Result<Report, Paused> {
        self.settle(|_| true, usize::MAX, QUICK_WORK)?;
        let is_lost = self.ranked.iter().all(|entry| entry.bounds.is_exact() && entry.bounds.best < Value::Draw);
        let losses: Vec<_> =
            self.ranked.iter().filter(|_| is_lost).map(|entry| (entry.mv, entry.bounds.best)).collect();
        match variety::choose(self.table, self.game.position(), &losses, variety, &mut rng) {
            Some(chosen) => Ok(self.report(chosen, false)),
            None => self.best_move(Some(rng), progress),
        }
    }

    /// Chooses a move like a player who sees a win or a loss only if it is at most `lookahead` plies away.
    fn move_within(&mut self, lookahead: Lookahead, rng: &mut Rng) -> Result<Report, Paused> {
        self.settle(|entry| lookahead.sees(entry.bounds.expected()), usize::MAX, u64::MAX)?;
        let values = self.ranked.iter().map(|entry| (entry.mv, entry.bounds.expected())).collect();
        let chosen = lookahead.choose(self.game, values, rng);
        self.settle(|entry| entry.mv == chosen, 1, u64::MAX)?;
        self.settle(|entry| entry.mv != chosen, self.scope.lines - 1, u64::MAX)?;
        Ok(self.report(chosen, false))
    }

    /// Proves the exact values of the best moves, spending at most `max_work` probes. It considers only the moves for
    /// which `is_relevant` is true, and `wanted` is how many of those to prove. Returns whether the proof was finished.
    fn settle(&mut self, is_relevant: impl Fn(&Ranked) -> bool, wanted: usize, max_work: u64) -> Result<bool, Paused> {
        let control = self.control;
        let max_work = max_work.min(self.limits.probes.unwrap_or(MAX_WORK)).saturating_sub(self.earlier_work);
        let must_end = |work| {
            work > max_work || control.is_past_soft_deadline() || work > QUICK_WORK && control.token.is_stopped()
        };
        let must_pause = |work| control.is_sliced && work > SLICE_WORK;
        let give_up = |work| must_end(work) || must_pause(work);
        let is_finished = ranking::settle(&mut self.prover, &mut self.ranked, is_relevant, wanted, &give_up);
        let work = self.prover.work();
        if !is_finished && must_pause(work) && !must_end(work) { Err(Paused) } else { Ok(is_finished) }
    }

    fn choose_among_best(&self, rng: &mut Rng) -> Move {
        let is_best = |entry: &&Ranked| entry.standing() == self.ranked[0].standing();
        let best: Vec<_> = self.ranked.iter().take_while(is_best).map(|entry| entry.mv).collect();
        match self.ranked[0].bounds.expected() {
            // In a won position a trap gains nothing, so any best move will do.
            Value::Win(_) => *best.choose(rng).unwrap_or(&best[0]),
            _ => {
                let moves_of = |position| {
                    let moves = self.table.move_values(position);
                    self.probes.set(self.probes.get() + moves.len() as u64);
                    moves
                };
                let is_drawn = (self.probe)(self.game.position()) == Value::Draw;
                traps::choose(&moves_of, self.game, is_drawn, &best, rng, &|| self.control.has_no_time_to_spare())
            }
        }
    }

    /// Builds the report, with the line of `chosen` first. `is_best` means that `chosen` was picked as a best move. Its
    /// line then reports the score of the whole position.
    fn report(&mut self, chosen: Move, is_best: bool) -> Report {
        let Self { control, probes, scope, .. } = *self;
        let mut ranked = self.ranked.clone();
        ranked.sort_by_key(|entry| entry.mv != chosen);
        if is_best {
            // The position is not reported as lost while some other move might still draw.
            let best = ranked.iter().map(|entry| entry.bounds.best).fold(ranked[0].bounds.best, Value::max);
            ranked[0].bounds = Bounds { best, ..ranked[0].bounds };
        }
        let mut lines = Vec::new();
        for entry in ranked.iter().take(scope.lines) {
            let is_first = lines.is_empty();
            let hurry = || {
                control.is_past_soft_deadline() || !is_first && probes.get() > QUICK_WORK && control.token.is_stopped()
            };
            let moves = match scope.wants_continuations {
                true if !self.prover.has_history() && entry.bounds.worst != Value::Draw => {
                    let line = pv::plain_line(
                        Oracle::Table(self.table),
                        self.game.position(),
                        entry.mv,
                        entry.bounds.worst,
                        &hurry,
                    );
                    // Finding each move of the line took a few probes, but the statistics count only one probe for each
                    // move.
                    probes.set(probes.get() + line.len() as u64);
                    line
                }
                true => pv::line(&mut self.prover, self.game, entry.mv, &hurry),
                false => vec![entry.mv],
            };
            lines.push(Line { assessment: assess(entry.bounds), moves });
        }
        let depth = lines[0].moves.len();
        let seldepth = lines.iter().map(|line| line.moves.len()).max().unwrap_or(0);
        Report { depth, seldepth, nodes: probes.get(), hash_permille: 0, table_hits: probes.get(), lines }
    }
}
