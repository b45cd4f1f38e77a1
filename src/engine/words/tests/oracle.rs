//! The values of moves in a game, found without the player or the coach.
//!
//! A result within five plies is found by trying every move on the rules core. Further off, the table's values cut
//! that search short, and settle it where no position has occurred twice.

use std::collections::HashMap;

use crate::rules::{Game, Move, Position, Value};
use crate::tablebase::Tablebase;

const BY_RULES_ALONE: u16 = 5;
/// A win that repetition delays by more than this is not looked for.
const MAX_DELAY: u16 = 8;
/// A long win with a history can take millions of probes to prove. After this many, a value stays unknown.
const MAX_PROBES: u32 = 4000;

pub(super) struct Oracle<'a> {
    game: &'a Game,
    table: &'a Tablebase,
    known: HashMap<(Position, u16), bool>,
    probes: u32,
}

impl<'a> Oracle<'a> {
    /// Each legal move in `game` with its value, where that could be found.
    pub(super) fn values(game: &'a Game, table: &'a Tablebase) -> Vec<(Move, Option<Value>)> {
        let mut oracle = Self { game, table, known: HashMap::new(), probes: 0 };
        let position = game.position();
        let value = |mv| (mv, oracle.value(position.play(mv).unwrap()).map(Value::one_ply_earlier));
        position.legal_moves().into_iter().map(value).collect()
    }

    /// The value of `position` for its mover, if the game's next move were to reach it.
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
        let plain = self.table.probe(position).unwrap();
        if plain == Value::Draw || !self.game.positions().iter().any(|&earlier| self.game.would_draw(earlier)) {
            return Some(plain);
        }
        let least = plain.signed_plies().unsigned_abs() as u16;
        for plies in (least..=least + MAX_DELAY).step_by(2) {
            if self.ends_within(position, plies)? {
                return Some(of_plies(plies));
            }
        }
        None
    }

    /// Whether the mover wins within an odd number of `plies`, or loses within an even one.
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
        let plain = self.table.probe(position).unwrap();
        let is_in_time = if is_winners_turn { plain >= Value::Win(plies) } else { plain <= Value::Loss(plies) };
        let ends = is_in_time && self.try_each_move(position, plies)?;
        self.known.insert((position, plies), ends);
        Some(ends)
    }

    /// The winner needs one move that does it, and the loser must have none that does not.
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
