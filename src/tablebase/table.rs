//! [`Tablebase`], and probing: looking up the value of a position.

use std::fmt;
use std::path::Path;

use arrayvec::ArrayVec;
use rayon::prelude::*;

use super::file::Reader;
use super::index::{Address, Index};
use super::symbol::Symbol;
use super::value_cache::ValueCache;
use super::{TableError, TableKey};
use crate::platform::memory::Pages;
use crate::rules::{Material, Move, MoveList, Position, RuleSet, Value};

/// The exact value of every position with one set of pieces, under one rule set.
///
/// A [`Solver`](super::Solver) builds a table, and [`Tablebases`](super::Tablebases) finds the right table for any
/// game. A table knows nothing of a game's history, so its values ignore draws by repetition.
///
/// The values are compressed. A probe decodes the few that it needs and keeps them, so later probes read them at the
/// speed of memory, from any thread. That takes at most 120 MB beside the file's 26 MB. If the memory is refused,
/// probes still work, more slowly.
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
    pub(super) cache: ValueCache,
}

/// The legal moves of one position with their values, stored without a heap allocation.
pub(crate) type ValuedMoves = ArrayVec<(Move, Value), { MoveList::CAPACITY }>;

/// Where to find the value of a position.
#[derive(Clone, Copy)]
enum Location {
    /// The rules give the value: the game is over, or the side to move wins at once.
    Known(Value),
    /// The position has an address in the table.
    At(Address),
    /// The position has no address, because the lion of the side to move is on its far rank and under attack. Its value
    /// must be computed from the values of its moves.
    Nowhere,
}

impl Tablebase {
    pub(super) fn new(reader: Reader) -> Self {
        let key = reader.key();
        let index = Index::of(key.material);
        Self { key, index, reader, cache: ValueCache::new(index) }
    }

    /// Creates a table from the bytes of a table file, after checking them. The bytes are not copied.
    pub(crate) fn from_pages(bytes: Pages<u8>) -> Result<Self, TableError> {
        Reader::in_memory(bytes).map(Self::new)
    }

    /// Returns this table if it has the rules and the pieces of `key`, and otherwise an error that says which differ.
    pub(crate) fn check_key(self, key: TableKey) -> Result<Self, TableError> {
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
    /// Changing or deleting the file afterwards does not affect the table.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is not a table, or is damaged.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, TableError> {
        Reader::open(path.as_ref(), true).map(Self::new)
    }

    /// Copies the bytes of a table file, and checks all of them.
    ///
    /// # Errors
    ///
    /// If the bytes are not a table or are damaged, or if the memory cannot be allocated.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, TableError> {
        Self::from_pages(Reader::copy_of(bytes)?)
    }

    /// Returns the bytes of the table's file, which [`Tablebase::open`] and [`Tablebase::from_bytes`] read.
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

    /// Decodes the whole table now, on all cores, so that no later probe has to decode anything. Without this call,
    /// each probe decodes what it needs, and the table reaches the same speed gradually.
    ///
    /// # Errors
    ///
    /// If the memory, at most 120 MB, cannot be allocated.
    pub fn unpack(&mut self) -> Result<(), TableError> {
        let index = self.index;
        self.cache = ValueCache::reserved(index)?;
        index.solved_pairs().par_iter().for_each(|pair| {
            self.reader.decode_all(pair, &mut |serial, _, symbols| self.cache.store_decoded(serial, symbols));
        });
        Ok(())
    }

    /// Returns whether `position` has the same rule set and the same set of pieces as the table.
    pub fn covers(&self, position: Position) -> bool {
        TableKey::of(position) == self.key
    }

    /// Returns the value of `position`, or `None` if the table does not [cover](Tablebase::covers) it.
    pub fn probe(&self, position: Position) -> Option<Value> {
        self.covers(position).then(|| self.value(position))
    }

    /// Returns every legal move with its value, best first, or `None` if the table does not [cover](Tablebase::covers)
    /// `position`.
    pub fn probe_moves(&self, position: Position) -> Option<Vec<(Move, Value)>> {
        self.covers(position).then(|| self.ranked_moves(position))
    }

    /// Like [`Tablebase::probe_moves`], but `position` must have the table's rules and pieces.
    pub(crate) fn ranked_moves(&self, position: Position) -> Vec<(Move, Value)> {
        best_first(&self.move_values(position))
    }

    /// Like [`Tablebase::ranked_moves`], but returns the moves in the order of [`Position::legal_moves`].
    pub(crate) fn move_values(&self, position: Position) -> ValuedMoves {
        let mut moves = ValuedMoves::new();
        self.for_each_move_value(position, |mv, value| moves.push((mv, value)));
        moves
    }

    /// Starts loading the values of `positions` into the processor's cache, all at once. Call this before probing them
    /// one by one. Only the first few dozen positions are loaded.
    pub(crate) fn prefetch(&self, positions: &[Position]) {
        self.look_up(positions.iter().take(MoveList::CAPACITY).map(|&position| ((), position)), |(), _| {});
    }

    /// Calls `visit` with the value of each of `positions`, in order. This is quicker than probing them one by one.
    /// They must have the table's rules and pieces.
    pub(crate) fn for_each_value(&self, positions: &[Position], mut visit: impl FnMut(Value)) {
        for group in positions.chunks(MoveList::CAPACITY) {
            let labelled = group.iter().map(|position| (position, *position));
            self.look_up(labelled, |&position, value| visit(value.unwrap_or_else(|| self.value(position))));
        }
    }

    /// Calls `visit` with each legal move and its value.
    #[inline(always)]
    pub(crate) fn for_each_move_value(&self, position: Position, mut visit: impl FnMut(Move, Value)) {
        self.for_each_move(position, |mv, value| visit(mv, value.unwrap_or_else(|| self.move_value(position, mv))));
    }

    /// Calls `visit` with each legal move, and with the move's value if that is known without decoding anything.
    #[inline(always)]
    pub(crate) fn for_each_move(&self, position: Position, mut visit: impl FnMut(Move, Option<Value>)) {
        let moves = position.legal_moves();
        let reached = moves.iter().map(|&mv| (mv, position.play_unchecked(mv)));
        self.look_up(reached, |mv, value| visit(mv, value.map(Value::one_ply_earlier)));
    }

    /// Looks up at most [`MoveList::CAPACITY`] positions, each of which comes with a label. Calls `visit` with each
    /// label, and with the position's value if that is known without decoding anything.
    ///
    /// Reading one value takes two slow loads, first of the cache's slot and then of its record. So the
    /// work is done in separate loops, in which the loads for all the positions overlap.
    #[inline(always)]
    fn look_up<L: Copy>(
        &self,
        positions: impl Iterator<Item = (L, Position)>,
        mut visit: impl FnMut(L, Option<Value>),
    ) {
        let mut results = ArrayVec::<_, { MoveList::CAPACITY }>::new();
        let mut pending = ArrayVec::<_, { MoveList::CAPACITY }>::new();
        for (label, position) in positions {
            let value = match self.locate(position) {
                Location::Known(value) => Some(value),
                Location::At(address) => {
                    self.cache.prefetch_slot(address.serial);
                    pending.push((results.len(), address, None));
                    None
                }
                Location::Nowhere => None,
            };
            results.push((label, value));
        }
        for (_, address, record) in &mut pending {
            *record = self.cache.record(address.serial);
        }
        for &(index, address, record) in &pending {
            results[index].1 = record.and_then(|record| self.cache.value(record, address)).map(Symbol::value);
        }
        results.iter().for_each(|&(label, value)| visit(label, value));
    }

    /// Returns the value of the legal move `mv`. `position` must have the table's rules and pieces.
    #[inline(never)]
    pub(crate) fn move_value(&self, position: Position, mv: Move) -> Value {
        self.value(position.play_unchecked(mv)).one_ply_earlier()
    }

    /// Like [`Tablebase::probe`], but `position` must have the table's rules and pieces.
    pub(crate) fn value(&self, position: Position) -> Value {
        match self.locate(position) {
            Location::Known(value) => value,
            Location::At(address) => {
                self.cached(address).unwrap_or_else(|| self.add_to_cache(position, address)).value()
            }
            Location::Nowhere => self.value_by_successors(position),
        }
    }

    /// Returns whether the value of `position` is no better than `bound`. This often decodes less than computing the
    /// value does, because it stops at the first move that beats the bound.
    pub(crate) fn is_at_most(&self, position: Position, bound: Value) -> bool {
        let mut moves = std::iter::once_with(|| position.legal_moves()).flatten();
        let Location::At(address) = self.locate(position) else { return self.value(position) <= bound };
        match (self.cached(address), bound) {
            (Some(symbol), _) => symbol.value() <= bound,
            // For these two bounds, the answer depends only on whether a player can win in one ply, so the table need
            // not be read.
            (None, Value::Win(3)) => !wins_at_once(position),
            (None, Value::Loss(2)) => moves.all(|mv| wins_at_once(position.play_unchecked(mv))),
            _ if self.index.is_stored(address.state) => self.add_to_cache(position, address).value() <= bound,
            _ => moves.all(|mv| self.move_value(position, mv) <= bound),
        }
    }

    #[inline(always)]
    fn locate(&self, position: Position) -> Location {
        let position = position.seen_by_mover();
        if position.is_decided() {
            let outcome = position.outcome().expect("a decided game has an outcome");
            Location::Known(Value::of_outcome(outcome, position.turn()))
        } else if position.can_win_at_once() {
            Location::Known(Value::Win(1))
        } else {
            self.index.locate(position).map_or(Location::Nowhere, Location::At)
        }
    }

    #[inline(always)]
    fn cached(&self, address: Address) -> Option<Symbol> {
        self.cache.value(self.cache.record(address.serial)?, address)
    }

    /// Finds the value of `position`, which is at `address`, and stores it in the cache. If the file has the value, the
    /// other values that must be decoded to reach it are stored too.
    #[cold]
    fn add_to_cache(&self, position: Position, address: Address) -> Symbol {
        if !self.index.is_stored(address.state) {
            let symbol = Symbol::of(self.value_by_successors(position));
            self.cache.store(address, symbol);
            return symbol;
        }
        let placement = self.index.placement_at(address.serial);
        // A process that has already made many probes will probably need the rest of the same bit string too.
        let last = if self.cache.is_large() { self.reader.last_of_run(placement) } else { placement };
        let mut symbol = Symbol::ABSENT;
        self.reader.decode_through(last, &mut |serial, packing, symbols| {
            self.cache.store_decoded(serial, symbols);
            if serial == address.serial {
                symbol = symbols[packing.offset(address.state)];
            }
        });
        symbol
    }

    /// Returns the value of the best move in `position`, which is a loss if there is no legal move.
    pub(super) fn value_by_successors(&self, position: Position) -> Value {
        let mut best = Value::Loss(0);
        self.for_each_move_value(position, |_, value| best = best.max(value));
        best
    }
}

/// Returns `moves` sorted by value, best first. Moves of equal value keep their order.
fn best_first(moves: &[(Move, Value)]) -> Vec<(Move, Value)> {
    // Each move's place is the number of moves that come before it. Counting them takes no branch that depends on the
    // values, so for these short lists it is several times as fast as a sorting algorithm.
    let key = |(index, (_, value)): (i32, &(Move, Value))| index - value.rank() * MoveList::CAPACITY as i32;
    let keys: ArrayVec<_, { MoveList::CAPACITY }> = (0..).zip(moves).map(key).collect();
    let mut sorted = moves.to_vec();
    for (own, &entry) in keys.iter().zip(moves) {
        sorted[keys.iter().map(|key| u32::from(key < own)).sum::<u32>() as usize] = entry;
    }
    sorted
}

/// Returns whether the side to move wins in one ply: by capturing the lion, by a try (moving its own lion safely to the
/// far rank), or by leaving the opponent without a legal move.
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
    fn values_and_bounds_are_the_same_when_the_cache_has_little_or_no_memory() {
        let rng = &mut rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
        for &rules in RuleSet::ALL {
            let caching = testing::table(rules);
            let limited =
                |bytes| Tablebase { cache: ValueCache::limited(caching.index, bytes), ..testing::table(rules) };
            let (plain, small) = (limited(0), limited(100_000));
            let mut step = |at: &Position| Some(at.play_unchecked(*at.legal_moves().choose(rng)?));
            let games =
                (0..300).map(|_| Vec::from_iter(std::iter::successors(Some(Position::start(rules)), &mut step)));
            for position in games.flatten() {
                let value = plain.value(position);
                for symmetric in [position, position.mirrored().colors_swapped()] {
                    assert_eq!([caching.value(symmetric), small.value(symmetric)], [value; 2], "{symmetric}");
                }
                for bound in
                    [Value::Loss(0), Value::Loss(2), Value::Loss(8), Value::Win(9), Value::Win(3), Value::Win(1)]
                {
                    for table in [&plain, &small, &caching] {
                        assert_eq!(table.is_at_most(position, bound), value <= bound, "{bound} in {position}");
                    }
                }
            }
        }
    }
}
