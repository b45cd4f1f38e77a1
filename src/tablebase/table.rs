//! [`Tablebase`], and probing: looking up the value of a position.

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
/// A [`Solver`](super::Solver) builds a table, and [`Tablebases`](super::Tablebases) finds the right table for any
/// game. A table knows nothing of a game's history, so its values ignore draws by repetition.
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
    /// All values in decoded form, indexed by [`Index::serial`]. `None` until [`Tablebase::unpack`] is called.
    pub(super) unpacked: Option<Pages<Symbols>>,
    /// A cache of recently probed values. The lock is empty until [`Tablebase::enable_probe_cache`] is called, and then
    /// holds `None` if the cache's memory could not be allocated.
    probe_cache: OnceLock<Option<ProbeCache>>,
}

/// Where to find the value of a position.
#[derive(Clone, Copy)]
enum Location {
    /// The value is already known, from the rules or from the cache of recent probes.
    Known(Value),
    /// The value is stored in the table.
    Stored(Placement, State),
    /// The value is not stored, and must be computed from the values of the position's moves. This happens in two
    /// cases: the opponent owns more than half (rounded up) of the non-lion pieces, or the lion of the side to move is
    /// on its far rank and under attack. The recursion ends within two plies.
    Successors,
}

impl Tablebase {
    pub(super) fn new(reader: Reader) -> Self {
        let key = reader.key();
        Self { key, index: Index::of(key.material), reader, unpacked: None, probe_cache: OnceLock::new() }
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

    /// Decodes the whole table into at most 300 MB of memory, to make probes faster. This saves time overall if you
    /// make more than about a million probes.
    ///
    /// # Errors
    ///
    /// If the memory cannot be allocated.
    pub fn unpack(&mut self) -> Result<(), TableError> {
        let mut symbols = Pages::zeroed(SOLVED_PAIRS * self.index.placements())?;
        let pairs = symbols.par_chunks_mut(self.index.placements()).zip(self.index.solved_pairs());
        pairs.for_each(|(placements, pair)| self.reader.unpack(pair, placements));
        self.unpacked = Some(symbols);
        Ok(())
    }

    /// Turns on a cache of recently probed values. This saves time overall if more than a few thousand probes follow.
    pub(crate) fn enable_probe_cache(&self) {
        self.probe_cache.get_or_init(ProbeCache::new);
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
        let mut moves = Vec::with_capacity(position.count_legal_moves());
        self.for_each_move_value(position, |mv, value| moves.push((mv, value)));
        moves.sort_by_key(|&(_, value)| Reverse(value));
        moves
    }

    /// Calls `visit` with each legal move and its value.
    ///
    /// The addresses of all the values are computed and prefetched before any value is read, so that the cache misses
    /// in an unpacked table overlap.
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

    /// Returns the value of the legal move `mv`. `position` must have the table's rules and pieces.
    pub(crate) fn move_value(&self, position: Position, mv: Move) -> Value {
        self.value(position.play_unchecked(mv)).one_ply_earlier()
    }

    /// Like [`Tablebase::probe`], but `position` must have the table's rules and pieces.
    pub(crate) fn value(&self, position: Position) -> Value {
        self.value_at(position, self.locate(position))
    }

    /// Returns whether the value of `position` is no better than `bound`. This often takes fewer probes than computing
    /// the value, because it stops at the first move that beats the bound.
    pub(crate) fn is_at_most(&self, position: Position, bound: Value) -> bool {
        let mut moves = std::iter::once_with(|| position.legal_moves()).flatten();
        match bound {
            _ if position.is_decided() || position.can_win_at_once() => self.value(position) <= bound,
            // For these two bounds, the answer depends only on whether a player can win in one ply, so the table need
            // not be read.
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
    fn bounds_and_cached_probes_agree_with_uncached_probes() {
        let rng = &mut rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
        for &rules in RuleSet::ALL {
            let plain = testing::table(rules);
            let caching = testing::table(rules);
            caching.enable_probe_cache();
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
