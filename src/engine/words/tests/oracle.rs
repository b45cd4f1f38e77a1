//! The test oracle: computes the values of the moves in a game, taking draws by repetition into account. It shares no
//! logic with the player or the coach.
//!
//! A result within five plies is found by trying every move. For longer results the table's values prune that search.
//! If no position has occurred twice, the table's value is used directly.

use std::collections::HashMap;

use crate::rules::{Game, Move, Position, Value};
use crate::tablebase::Tablebase;

const BY_RULES_ALONE: u16 = 5;
/// The winner may need extra plies to avoid a draw by repetition. If the win takes more than this many extra plies, the
/// oracle gives up.
const MAX_DELAY: u16 = 8;
/// The oracle gives up after this many table lookups. Proving a long win can take millions of lookups if the winner has
/// to avoid repetitions.
const MAX_PROBES: u32 = 4000;

pub(super) struct Oracle<'a> {
    game: &'a Game,
    table: &'a Tablebase,
    known: HashMap<(Position, u16), bool>,
    probes: u32,
}

impl<'a> Oracle<'a> {
    /// Returns each legal move in `game` with its value, or with `None` if the oracle gave up.
    pub(super) fn values(game: &'a Game, table: &'a Tablebase) -> Vec<(Move, Option<Value>)> {
        let mut oracle = Self { game, table, known: HashMap::new(), probes: 0 };
        let position = game.position();
        let value = |mv| (mv, oracle.value(position.play(mv).unwrap()).map(Value::one_ply_earlier));
        position.legal_moves().into_iter().map(value).collect()
    }

    /// Returns the value of `position` for the player to move. `position` is treated as the position after the next
    /// move of `self.game`, so the game's earlier positions count towards a repetition.
    fn value(&mut self, position: Position) -> Option<Value> {
        if let Some(outcome) = position.outcome() {
            return Some(Value::of_outcome(outcome, position.turn()));
        } else if self.game.would_draw(position) {
            return Some(Value::Draw);
        }
        let of_plies = |plies: u16| if plies % 2 == 1 { Value::Win(plies) } else { Value::Loss(plies) };
        if let Some(plies) = (1..BY_RULES_ALONE).find(|&plies| self.ends_within(position, plies) == Some(true)) {
            return Some(of_plies(plies));
        }
        let table_value = self.table.probe(position).unwrap();
        if table_value == Value::Draw || !self.game.positions().iter().any(|&earlier| self.game.would_draw(earlier)) {
            return Some(table_value);
        }
        let min_plies = table_value.signed_plies().unsigned_abs() as u16;
        for plies in (min_plies..=min_plies + MAX_DELAY).step_by(2) {
            if self.ends_within(position, plies)? {
                return Some(of_plies(plies));
            }
        }
        None
    }

    /// For odd `plies`, returns whether the player to move wins within that many plies. For even `plies`, returns
    /// whether they lose within that many. Returns `None` if the oracle runs out of probes.
    fn ends_within(&mut self, position: Position, plies: u16) -> Option<bool> {
        let is_winners_turn = plies % 2 == 1;
        if let Some(outcome) = position.outcome() {
            return Some(outcome.winner() == Some(if is_winners_turn { position.turn() } else { !position.turn() }));
        } else if plies == 0 || self.game.would_draw(position) {
            return Some(false);
        } else if plies < BY_RULES_ALONE {
            return self.try_each_move(position, plies);
        } else if let Some(&known) = self.known.get(&(position, plies)) {
            return Some(known);
        }
        self.probes = Some(self.probes + 1).filter(|&probes| probes <= MAX_PROBES)?;
        let table_value = self.table.probe(position).unwrap();
        let is_in_time =
            if is_winners_turn { table_value >= Value::Win(plies) } else { table_value <= Value::Loss(plies) };
        let ends = is_in_time && self.try_each_move(position, plies)?;
        self.known.insert((position, plies), ends);
        Some(ends)
    }

    /// Searches one ply deeper. The winning side needs one move that wins within the limit. The losing side must have
    /// no move that lasts beyond the limit.
    fn try_each_move(&mut self, position: Position, plies: u16) -> Option<bool> {
        let is_winners_turn = plies % 2 == 1;
        for mv in position.legal_moves() {
            if self.ends_within(position.play_unchecked(mv), plies - 1)? == is_winners_turn {
                return Some(is_winners_turn);
            }
        }
        Some(!is_winners_turn)
    }
}
