//! The table's values, corrected for the game's history.
//!
//! A position that has occurred twice is a draw from now on. That can spoil a win and save a loss, but it
//! never changes a draw.

use std::cell::Cell;
use std::cmp::{Ordering, Reverse};

use crate::rules::{Color, Game, Move, Position, Value};
use crate::tablebase::Tablebase;

/// A move with its values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ranked {
    pub(super) mv: Move,
    /// What it is worth in this game. A win that must go round a repetition is longer than the table's.
    pub(super) worth: Value,
    /// Tells apart moves that repetition has made equal.
    is_preferred: bool,
    /// The table's value, or a draw where repetition makes it one.
    pub(super) shown: Value,
}

impl Ranked {
    /// Better moves compare higher.
    pub(super) fn standing(&self) -> impl Ord + use<> {
        (self.worth, self.is_preferred)
    }
}

/// Answers questions about one game from a table that covers it.
pub(super) struct Oracle<'a> {
    table: &'a Tablebase,
    game: &'a Game,
    /// For each winner, the shortest distance of a won position that would now draw.
    nearest_spoiled: [Option<u16>; 2],
    /// How many more positions may be expanded beyond [`Self::SURE_PLIES`].
    budget: Cell<u32>,
    probes: Cell<u64>,
}

impl<'a> Oracle<'a> {
    /// Repetitions this near are always seen.
    const SURE_PLIES: u32 = 2;
    /// Keeps the look further ahead to a few milliseconds.
    const BUDGET: u32 = 100;

    pub(super) fn new(table: &'a Tablebase, game: &'a Game) -> Self {
        /// More would take too long to probe, and are then all taken to matter.
        const MOST_PROBED: usize = 200;
        let mut nearest_spoiled = [None; 2];
        let mut drawing = game.drawing_positions();
        for position in drawing.by_ref().take(MOST_PROBED) {
            if let Some((winner, plies)) = winner_and_distance(position, table.value(position)) {
                let nearest: &mut Option<u16> = &mut nearest_spoiled[winner.index()];
                *nearest = Some(nearest.map_or(plies, |known| known.min(plies)));
            }
        }
        if drawing.next().is_some() {
            nearest_spoiled = [Some(0); 2];
        }
        Self { table, game, nearest_spoiled, budget: Cell::new(Self::BUDGET), probes: Cell::new(0) }
    }

    pub(super) fn game(&self) -> &'a Game {
        self.game
    }

    pub(super) fn probes(&self) -> u64 {
        self.probes.get()
    }

    /// The table's value of `position`.
    pub(super) fn value(&self, position: Position) -> Value {
        self.probes.set(self.probes.get() + 1);
        self.table.value(position)
    }

    /// Values `moves` of the current position, best first.
    pub(super) fn rank(&self, moves: &[Move]) -> Vec<Ranked> {
        self.rank_in(self.game.position(), moves)
    }

    pub(super) fn rank_in(&self, position: Position, moves: &[Move]) -> Vec<Ranked> {
        let children = self.children(position, moves);
        let table_result = children.first().map(|(.., value)| value.one_ply_earlier().result());
        let rank = |(mv, child, value): (Move, Position, Value)| {
            let (worth, plain) = (self.worth(child, value, 1).one_ply_earlier(), value.one_ply_earlier());
            // A winner leaves the repetition for the opponent to find, and a loser takes it while it is there.
            let is_preferred = match table_result {
                Some(Ordering::Greater) => plain > Value::Draw && !self.game.would_draw(child),
                Some(Ordering::Less) => self.game.would_draw(child),
                _ => false,
            };
            Ranked { mv, worth, is_preferred, shown: if worth == Value::Draw { worth } else { plain } }
        };
        let mut ranked: Vec<_> = children.into_iter().map(rank).collect();
        ranked.sort_by_key(|entry| Reverse(entry.standing()));
        ranked
    }

    /// Each move with the position that it reaches and the table's value of that, the best move first.
    fn children(&self, position: Position, moves: &[Move]) -> Vec<(Move, Position, Value)> {
        let reach = |&mv: &Move| (mv, position.play_unchecked(mv), self.value(position.play_unchecked(mv)));
        let mut children: Vec<_> = moves.iter().map(reach).collect();
        children.sort_by_key(|&(.., value)| value);
        children
    }

    /// What `position`, of the table's `value`, is worth to its mover when it is reached in `ply` plies.
    fn worth(&self, position: Position, value: Value, ply: u32) -> Value {
        if self.game.would_draw(position) {
            return Value::Draw;
        }
        // Under best play the distance only falls, so a spoiled position further from the end is never met.
        let may_be_spoiled = winner_and_distance(position, value)
            .is_some_and(|(winner, plies)| self.nearest_spoiled[winner.index()].is_some_and(|nearest| nearest < plies));
        if !may_be_spoiled || ply > Self::SURE_PLIES && self.budget.get() == 0 {
            return value;
        }
        self.budget.set(self.budget.get().saturating_sub(1));

        let mut best = None;
        for (_, child, value) in self.children(position, &position.legal_moves()) {
            if best >= Some(value.one_ply_earlier().max(Value::Draw)) {
                break;
            }
            best = best.max(Some(self.worth(child, value, ply + 1).one_ply_earlier()));
        }
        best.unwrap_or(value)
    }
}

fn winner_and_distance(position: Position, value: Value) -> Option<(Color, u16)> {
    match value {
        Value::Win(plies) => Some((position.turn(), plies)),
        Value::Loss(plies) => Some((!position.turn(), plies)),
        Value::Draw => None,
    }
}
