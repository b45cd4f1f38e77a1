//! Probing.

use std::cmp::Reverse;
use std::fmt;
use std::path::Path;
use std::sync::OnceLock;

use arrayvec::ArrayVec;
use rayon::prelude::*;

use super::file::Reader;
use super::index::{Index, Placement, SOLVED_PAIRS, State};
use super::probe_cache::ProbeCache;
use super::symbol::{Symbol, Symbols};
use super::{TableError, TableKey};
use crate::platform::memory::{Pages, prefetch};
use crate::rules::{Material, Move, MoveList, Position, RuleSet, Value};

/// The exact value of every position with one set of pieces, under one rule set.
///
/// A [`Solver`](super::Solver) makes one, and [`Tablebases`](super::Tablebases) keeps one for every game. It knows
/// no history, so repetition plays no part in its values.
///
/// ```no_run
/// use zlapmy_lwa::{Position, Tablebase, Value};
///
/// let table = Tablebase::open("dobutsu.tb")?;
/// assert_eq!(table.probe(Position::start(table.rules())), Some(Value::Loss(78)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Tablebase {
    key: TableKey,
    pub(super) index: &'static Index,
    reader: Reader,
    pub(super) unpacked: Option<Pages<Symbols>>,
    probe_cache: OnceLock<Option<ProbeCache>>,
}

/// Where the value of a position is to be had.
#[derive(Clone, Copy)]
enum Location {
    Known(Value),
    Stored(Placement, State),
    /// The mover owns few men, or has an attacked lion on the far rank. Neither holds two plies on.
    Successors,
}

impl Tablebase {
    pub(super) fn new(reader: Reader) -> Self {
        let key = reader.key();
        Self { key, index: Index::of(key.material), reader, unpacked: None, probe_cache: OnceLock::new() }
    }

    /// Checks the bytes of a table file, and keeps them without a copy.
    pub(crate) fn from_pages(bytes: Pages<u8>) -> Result<Self, TableError> {
        Reader::in_memory(bytes).map(Self::new)
    }

    /// This table, if it is the one that `key` names.
    pub(crate) fn expecting(self, key: TableKey) -> Result<Self, TableError> {
        if self.rules() != key.rules {
            Err(TableError::OtherRules(self.rules()))
        } else if self.material() != key.material {
            Err(TableError::OtherMaterial(self.material()))
        } else {
            Ok(self)
        }
    }

    /// Reads a table file into memory, at most 26 MB, and checks all of it, which takes a few milliseconds.
    ///
    /// What happens to the file afterwards does not matter.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is no table, or is damaged.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, TableError> {
        Reader::open(path.as_ref(), true).map(Self::new)
    }

    /// Copies the bytes of a table file, and checks all of them.
    ///
    /// # Errors
    ///
    /// If they are no table or are damaged, or if the system refuses the memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, TableError> {
        Self::from_pages(Reader::copy_of(bytes)?)
    }

    /// The table as a file, for [`Tablebase::open`] or [`Tablebase::from_bytes`].
    pub fn as_bytes(&self) -> &[u8] {
        self.reader.bytes()
    }

    /// The rule set that was solved.
    pub fn rules(&self) -> RuleSet {
        self.key.rules
    }

    /// The set of pieces that was solved.
    pub fn material(&self) -> Material {
        self.key.material
    }

    /// Decodes the whole table into at most 300 MB of memory, which pays off after about a million probes.
    ///
    /// # Errors
    ///
    /// If the system refuses the memory.
    pub fn unpack(&mut self) -> Result<(), TableError> {
        let mut symbols = Pages::zeroed(SOLVED_PAIRS * self.index.placements())?;
        let pairs = symbols.par_chunks_mut(self.index.placements()).zip(self.index.solved_pairs());
        pairs.for_each(|(placements, pair)| self.reader.unpack(pair, placements));
        self.unpacked = Some(symbols);
        Ok(())
    }

    /// From now on keeps the answers to recent probes, which pays off after some thousands.
    pub(crate) fn remember_probes(&self) {
        self.probe_cache.get_or_init(ProbeCache::new);
    }

    /// Whether the table knows `position`: it does unless that has other pieces or other rules.
    pub fn covers(&self, position: Position) -> bool {
        TableKey::of(position) == self.key
    }

    /// The value of `position`, if the table [covers](Tablebase::covers) it.
    pub fn probe(&self, position: Position) -> Option<Value> {
        self.covers(position).then(|| self.value(position))
    }

    /// Every legal move with its value, best first, if the table [covers](Tablebase::covers) `position`.
    pub fn probe_moves(&self, position: Position) -> Option<Vec<(Move, Value)>> {
        self.covers(position).then(|| self.ranked_moves(position))
    }

    /// As [`Tablebase::probe_moves`], for a position that is known to be covered.
    pub(crate) fn ranked_moves(&self, position: Position) -> Vec<(Move, Value)> {
        let mut moves = Vec::with_capacity(position.count_legal_moves());
        self.for_each_move_value(position, |mv, value| moves.push((mv, value)));
        moves.sort_by_key(|&(_, value)| Reverse(value));
        moves
    }

    /// All the moves are located before any is read, so that the waits for an unpacked table's memory overlap.
    fn for_each_move_value(&self, position: Position, mut visit: impl FnMut(Move, Value)) {
        let mut located = ArrayVec::<_, { MoveList::CAPACITY }>::new();
        for mv in position.legal_moves() {
            let reached = position.play_unchecked(mv);
            located.push((mv, reached, self.locate(reached)));
        }
        for &(mv, reached, location) in &located {
            visit(mv, self.value_at(reached, location).one_ply_earlier());
        }
    }

    /// The value of the legal move `mv` in a covered `position`.
    pub(crate) fn move_value(&self, position: Position, mv: Move) -> Value {
        self.value(position.play_unchecked(mv)).one_ply_earlier()
    }

    /// As [`Tablebase::probe`], for a position that is known to be covered.
    pub(crate) fn value(&self, position: Position) -> Value {
        self.value_at(position, self.locate(position))
    }

    /// Whether the value of a covered `position` is no better than `bound`. A no often takes fewer probes than the value.
    pub(crate) fn is_at_most(&self, position: Position, bound: Value) -> bool {
        let mut moves = std::iter::once_with(|| position.legal_moves()).flatten();
        match bound {
            _ if position.is_decided() || position.can_win_at_once() => self.value(position) <= bound,
            // The rules alone decide the last plies of a line.
            Value::Win(3) => !wins_at_once(position),
            Value::Loss(2) => moves.all(|mv| wins_at_once(position.play_unchecked(mv))),
            _ => match self.locate(position) {
                Location::Successors => moves.all(|mv| self.move_value(position, mv) <= bound),
                location => self.value_at(position, location) <= bound,
            },
        }
    }

    fn locate(&self, position: Position) -> Location {
        if !position.is_decided() && position.can_win_at_once() {
            return Location::Known(Value::Win(1));
        } else if let Some(outcome) = position.outcome() {
            return Location::Known(Value::of_outcome(outcome, position.turn()));
        } else if let Some(value) = self.probe_cache.get().and_then(|probe_cache| probe_cache.as_ref()?.get(position)) {
            return Location::Known(value);
        }
        let stored = self.index.locate(position).filter(|&(_, state)| self.index.is_stored(state));
        let Some((placement, state)) = stored else { return Location::Successors };
        if let Some(symbols) = &self.unpacked {
            prefetch(&symbols[self.index.serial(placement)][state.index()]);
        }
        Location::Stored(placement, state)
    }

    fn value_at(&self, position: Position, location: Location) -> Value {
        match location {
            Location::Known(value) => value,
            Location::Stored(placement, state) => self.add_to_cache(position, self.symbol(placement, state).value()),
            Location::Successors => self.add_to_cache(position, self.value_by_successors(position)),
        }
    }

    fn add_to_cache(&self, position: Position, value: Value) -> Value {
        if let Some(Some(probe_cache)) = self.probe_cache.get() {
            probe_cache.set(position, value);
        }
        value
    }

    pub(super) fn value_by_successors(&self, position: Position) -> Value {
        let mut best = Value::Loss(0);
        self.for_each_move_value(position, |_, value| best = best.max(value));
        best
    }

    pub(super) fn symbol(&self, placement: Placement, state: State) -> Symbol {
        match &self.unpacked {
            Some(symbols) => symbols[self.index.serial(placement)][state.index()],
            None => self.reader.symbol(placement, state),
        }
    }
}

/// Whether the mover has a capture of the lion, a try, or a move that leaves the opponent none.
fn wins_at_once(position: Position) -> bool {
    !position.is_decided() && (position.can_win_at_once() || position.winning_move().is_some())
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase")
            .field("rules", &self.rules())
            .field("material", &self.material())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::testing;

    #[test]
    fn bounds_and_cached_probes_agree_with_uncached_probes() {
        let rng = &mut rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
        for &rules in RuleSet::ALL {
            let plain = testing::table(rules);
            let caching = testing::table(rules);
            caching.remember_probes();
            let mut step = |at: &Position| Some(at.play_unchecked(*at.legal_moves().choose(rng)?));
            let games =
                (0..300).map(|_| Vec::from_iter(std::iter::successors(Some(Position::start(rules)), &mut step)));
            for position in games.flatten() {
                let value = plain.value(position);
                for symmetric in [position, position.mirrored().colors_swapped()] {
                    assert_eq!(caching.value(symmetric), value, "{symmetric}");
                }
                for bound in
                    [Value::Loss(0), Value::Loss(2), Value::Loss(8), Value::Win(9), Value::Win(3), Value::Win(1)]
                {
                    assert_eq!(plain.is_at_most(position, bound), value <= bound, "{bound} in {position}");
                }
            }
        }
    }
}
