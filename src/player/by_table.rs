//! Choosing a move from the table, at full strength or at a level.
//!
//! A probe of each move is always made. The proof, the traps and the lines then get what time there is, in that order.

use std::cell::Cell;

use rand::seq::IndexedRandom;

use super::level::{Rng, Style};
use super::proof::{ProofMemory, Prover, Worth};
use super::ranking::{self, Ranked, assess};
use super::task::Question;
use super::{pv, traps};
use crate::control::Control;
use crate::rules::{Game, Move, Position, Value};
use crate::search::{Line, Report};
use crate::tablebase::Tablebase;

/// A few milliseconds' work, which nearly every proof is done in. A stop is heard only after it.
const QUICK_WORK: u64 = 600;
/// Some ten seconds' work, after which even a proof without a limit gives up.
const MOST_WORK: u64 = 2_000_000;

/// Answers from a `table` that covers the position. `progress` hears what is known before a long proof.
pub(super) fn answer(
    table: &Tablebase,
    memory: &mut ProofMemory,
    game: &Game,
    question: &Question,
    style: &Style,
    control: &Control,
    progress: &mut dyn FnMut(Report),
) -> Report {
    let probes = &Cell::new(0);
    let probe = &|position| {
        probes.set(probes.get() + 1);
        table.value(position)
    };
    let mut prover = Prover::new(memory, game, probe);
    let ranked = ranking::rank(&mut prover, game, &question.moves);
    let mut answer = Answer { table, probe, probes, prover, ranked, game, question, control };

    let (mut rng, sight) = match style.clone() {
        Style::Analyst => (None, None),
        Style::Opponent(level, mut rng) => {
            let sight = level.sight(&mut rng);
            (Some(rng), sight)
        }
    };
    if let (Some(sight), Some(rng)) = (sight, &mut rng) {
        answer.settle(|entry| sight.sees(entry.worth.expected()), usize::MAX, u64::MAX);
        let chosen =
            sight.choose(game, answer.ranked.iter().map(|entry| (entry.mv, entry.worth.expected())).collect(), rng);
        answer.settle(|entry| entry.mv == chosen, 1, u64::MAX);
        answer.settle(|entry| entry.mv != chosen, question.lines - 1, u64::MAX);
        return answer.report(chosen, false);
    }

    let wanted = if question.focus.is_some() { 1 } else { question.lines };
    if !answer.settle(|_| true, wanted, QUICK_WORK) && !control.should_stop() {
        progress(answer.report(answer.ranked[0].mv, true));
        answer.settle(|_| true, wanted, u64::MAX);
    }
    if let Some(focus) = question.focus {
        let best = answer.ranked[0].worth.worst;
        answer.settle(|entry| entry.mv == focus || entry.worth.best >= best, usize::MAX, u64::MAX);
    }
    let chosen = rng.map_or(answer.ranked[0].mv, |mut rng| answer.choose_among_best(&mut rng));
    answer.report(chosen, true)
}

/// An answer in the making.
struct Answer<'a> {
    table: &'a Tablebase,
    /// The table's value, counted in `probes`.
    probe: &'a dyn Fn(Position) -> Value,
    probes: &'a Cell<u64>,
    prover: Prover<'a>,
    /// Best first.
    ranked: Vec<Ranked>,
    game: &'a Game,
    question: &'a Question,
    control: &'a Control,
}

impl Answer<'_> {
    /// Proves the `wanted` best of the moves that `matter`, with at most `most_work`. Returns whether it finished.
    fn settle(&mut self, matter: impl Fn(&Ranked) -> bool, wanted: usize, most_work: u64) -> bool {
        let (control, most_work) = (self.control, most_work.min(self.question.proof_work.unwrap_or(MOST_WORK)));
        let give_up = |work| {
            work > most_work || control.is_past_soft_deadline() || work > QUICK_WORK && control.token.is_stopped()
        };
        ranking::settle(&mut self.prover, &mut self.ranked, matter, wanted, &give_up)
    }

    fn choose_among_best(&self, rng: &mut Rng) -> Move {
        let is_best = |entry: &&Ranked| entry.standing() == self.ranked[0].standing();
        let best: Vec<_> = self.ranked.iter().take_while(is_best).map(|entry| entry.mv).collect();
        match self.ranked[0].worth.expected() {
            // The opponent has nothing left to throw away.
            Value::Win(_) => *best.choose(rng).unwrap_or(&best[0]),
            _ => traps::choose(self.probe, self.game, &best, rng, &|| self.control.has_no_time_to_spare()),
        }
    }

    /// The lines, with that of `chosen` first. If that `is_best`, its score is taken for the position's.
    fn report(&mut self, chosen: Move, is_best: bool) -> Report {
        let Self { control, probes, question, .. } = *self;
        let mut ranked = self.ranked.clone();
        ranked.sort_by_key(|entry| entry.mv != chosen);
        if is_best {
            // A move that is proven lost does not make the position lost while another may hold.
            let best = ranked.iter().map(|entry| entry.worth.best).fold(ranked[0].worth.best, Value::max);
            ranked[0].worth = Worth { best, ..ranked[0].worth };
        }
        let mut lines = Vec::new();
        for entry in ranked.iter().take(question.lines) {
            let is_first = lines.is_empty();
            let hurry = || {
                control.is_past_soft_deadline() || !is_first && probes.get() > QUICK_WORK && control.token.is_stopped()
            };
            let moves = match question.wants_continuations {
                true if !self.prover.has_history() && entry.worth.worst != Value::Draw => {
                    let line = pv::plain_line(self.table, self.game.position(), entry.mv, entry.worth.worst, &hurry);
                    // A ply takes a few probes, of which the one that finds its move is counted.
                    probes.set(probes.get() + line.len() as u64);
                    line
                }
                true => pv::line(&mut self.prover, self.game, entry.mv, &hurry),
                false => vec![entry.mv],
            };
            lines.push(Line { assessment: assess(entry.worth), moves });
        }
        let (depth, seldepth) = (lines[0].moves.len(), lines.iter().map(|line| line.moves.len()).max().unwrap_or(0));
        Report { depth, seldepth, nodes: probes.get(), hash_permille: 0, table_hits: probes.get(), lines }
    }
}
