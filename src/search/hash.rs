//! The transposition table, shared between threads without locks.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::hint::select_unpredictable;
use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use bytemuck::Zeroable;

use super::Score;
use super::params::HASH_DEPTH_PER_GENERATION;
use crate::platform::memory::{Pages, prefetch};
use crate::rules::{HandPiece, Move, Position, Square};

/// Whether a stored score is an upper bound on the true score, a lower bound, or exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Upper,
    Lower,
    Exact,
}

/// The stored result of searching one position. If the score is a proven win or loss, its length in plies is counted
/// from that position, and not from the root of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct HashEntry {
    pub(super) best: Option<Move>,
    pub(super) score: Score,
    pub(super) bound: Bound,
    pub(super) depth: u8,
    /// Whether the search that wrote this entry pruned no move. Such a search cannot have missed a forced win or loss
    /// within its depth.
    pub(super) is_thorough: bool,
}

/// One entry of the hash table. `check` is the position's whole key XORed with `data`, and a lookup succeeds only if
/// `check ^ data` gives the key back. So one position is never mistaken for another, and an entry that another thread
/// has only half written is treated as a miss.
#[derive(Zeroable)]
#[repr(C)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

/// The four slots in which a position may be stored. They fill one cache line.
type Bucket = [Slot; 4];
const _: () = assert!(size_of::<Bucket>() == 64);

const GENERATION_SHIFT: u32 = 36;
const GENERATIONS: u32 = 1 << (64 - GENERATION_SHIFT);

/// A cache of search results. The operating system commits its memory only as entries are written.
pub(crate) struct HashTable {
    buckets: Pages<Bucket>,
    /// The number of the current search, called its generation. Each entry records the generation in which it was
    /// written.
    generation: AtomicU32,
    /// The generation in which the hash table was last cleared. Older entries count as empty, so clearing does not have
    /// to overwrite them.
    cleared_at: AtomicU32,
    /// A hash that identifies the repetition history of the game that was searched last. It covers the positions whose
    /// next occurrence would draw that game.
    history: AtomicU64,
    /// The generation in which `history` last changed. A win or loss that was stored earlier is not trusted, because
    /// its line of play may pass through a position that has since become a draw by repetition.
    history_since: AtomicU32,
}

impl HashTable {
    pub(crate) fn new(mebibytes: u32) -> io::Result<Self> {
        let bytes = usize::try_from(u64::from(mebibytes) << 20).map_err(io::Error::other)?;
        let buckets = Pages::zeroed_on_small_pages(bytes / size_of::<Bucket>())?;
        let [generation, cleared_at, history_since] = [1; 3].map(AtomicU32::new);
        Ok(Self { buckets, generation, cleared_at, history: AtomicU64::new(0), history_since })
    }

    pub(crate) fn mebibytes(&self) -> u32 {
        (size_of_val(&*self.buckets) >> 20) as u32
    }

    #[inline(always)]
    fn bucket(&self, position: Position) -> &Bucket {
        let mixed = (position.key() ^ position.key() >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        &self.buckets[((u128::from(mixed) * self.buckets.len() as u128) >> 64) as usize]
    }

    pub(crate) fn clear(&self) {
        self.next_generation();
        self.cleared_at.store(self.generation.load(Relaxed), Relaxed);
    }

    /// Advances the generation counter for a new search. `drawing_keys` are the sorted keys of the positions whose next
    /// occurrence would draw the game.
    pub(super) fn begin_search(&self, drawing_keys: &[u64]) {
        self.next_generation();
        let history = BuildHasherDefault::<DefaultHasher>::default().hash_one(drawing_keys);
        if self.history.swap(history, Relaxed) != history {
            self.history_since.store(self.generation.load(Relaxed), Relaxed);
        }
    }

    /// Advances the generation counter. The existing entries then count as older, so they are replaced before new ones.
    fn next_generation(&self) {
        if self.generation.fetch_add(1, Relaxed) + 1 == GENERATIONS {
            self.buckets.as_flattened().iter().for_each(|slot| slot.data.store(0, Relaxed));
            self.generation.store(1, Relaxed);
            self.cleared_at.store(1, Relaxed);
            self.history_since.store(1, Relaxed);
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, position: Position) {
        prefetch(self.bucket(position));
    }

    #[inline(always)]
    pub(super) fn get(&self, position: Position) -> Option<HashEntry> {
        let mut found = 0;
        for slot in self.bucket(position) {
            let data = slot.data.load(Relaxed);
            found = select_unpredictable(slot.check.load(Relaxed) ^ data == position.key(), found.max(data), found);
        }
        let entry = (generation_of(found) >= self.cleared_at.load(Relaxed)).then(|| HashEntry::unpack(found))?;
        if entry.score.is_proven() && generation_of(found) < self.history_since.load(Relaxed) {
            // The stored win or loss was proven under another repetition history, so only its move is kept, to be tried
            // first. Setting the depth to 0 stops the caller from using the score for a cutoff.
            return Some(HashEntry { score: Score::DRAW, depth: 0, ..entry });
        }
        Some(entry)
    }

    /// Stores `entry`. It replaces the position's earlier entry, or else the oldest and shallowest entry of the bucket.
    #[inline(always)]
    pub(super) fn put(&self, position: Position, entry: HashEntry) {
        let cleared_at = self.cleared_at.load(Relaxed);
        let worth = |slot: &&Slot| {
            const OUTDATED: u32 = 0;
            const EMPTY: u32 = 1;
            let data = slot.data.load(Relaxed);
            let kept = HASH_DEPTH_PER_GENERATION * generation_of(data) + u32::from(HashEntry::depth_of(data));
            let is_same_position = slot.check.load(Relaxed) ^ data == position.key();
            let if_live = select_unpredictable(is_same_position, OUTDATED, kept);
            select_unpredictable(generation_of(data) >= cleared_at, if_live, EMPTY)
        };
        let slot = self.bucket(position).iter().min_by_key(worth).expect("a bucket has slots");
        let data = entry.pack() | u64::from(self.generation.load(Relaxed)) << GENERATION_SHIFT;
        slot.check.store(position.key() ^ data, Relaxed);
        slot.data.store(data, Relaxed);
    }

    /// Returns how many of the first thousand slots the current search has written. The engine reports this number as
    /// `hashfull` in its `info` lines.
    pub(super) fn permille_full(&self) -> u16 {
        let current = |slot: &&Slot| generation_of(slot.data.load(Relaxed)) == self.generation.load(Relaxed);
        self.buckets.as_flattened().iter().take(1000).filter(current).count() as u16
    }
}

#[inline]
fn generation_of(data: u64) -> u32 {
    (data >> GENERATION_SHIFT) as u32
}

/// An entry is packed into 36 bits. From the lowest bit, they hold the score (16 bits), the depth (8), the bound (2),
/// the move's target square (4), the move's origin (4), whether it promotes (1), and `is_thorough` (1). An origin of 0
/// to 11 is a square, 12 to 14 is the kind of a dropped piece, and 15 means that there is no move.
impl HashEntry {
    const NO_MOVE: usize = 15;

    #[inline(always)]
    fn pack(self) -> u64 {
        let (to, origin, promotes) = match self.best {
            Some(Move::Step { from, to, promotes }) => (to.index(), from.index(), promotes),
            Some(Move::Drop { piece, to }) => (to.index(), Square::COUNT + piece.index(), false),
            None => (0, Self::NO_MOVE, false),
        };
        let mv = (to | origin << 4 | usize::from(promotes) << 8 | usize::from(self.is_thorough) << 9) as u64;
        u64::from(self.score.0 as u16) | u64::from(self.depth) << 16 | (self.bound as u64) << 24 | mv << 26
    }

    #[inline(always)]
    fn depth_of(data: u64) -> u8 {
        (data >> 16) as u8
    }

    #[inline(always)]
    fn unpack(data: u64) -> Self {
        let to = Square::from_index((data >> 26 & 15) as usize);
        let origin = (data >> 30 & 15) as usize;
        let best = match origin.checked_sub(Square::COUNT) {
            None => Some(Move::Step { from: Square::from_index(origin), to, promotes: data >> 34 & 1 != 0 }),
            Some(kind) => HandPiece::ALL.get(kind).map(|&piece| Move::Drop { piece, to }),
        };
        let bound = [Bound::Upper, Bound::Lower, Bound::Exact, Bound::Exact][(data >> 24 & 3) as usize];
        Self {
            best,
            score: Score((data as i16).into()),
            bound,
            depth: Self::depth_of(data),
            is_thorough: data >> 35 & 1 != 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::RuleSet;

    #[test]
    fn entries_come_back_until_the_table_is_cleared() {
        let table = HashTable::new(1).unwrap();
        let position = Position::from_sfen("l2/1C1/3/2L b GC 1", RuleSet::Dobutsu).unwrap();
        for best in position.legal_moves().into_iter().map(Some).chain([None]) {
            let entry =
                HashEntry { best, score: Score::loss_in(6), bound: Bound::Lower, depth: 200, is_thorough: true };
            table.put(position, entry);
            assert_eq!(table.get(position), Some(entry));
        }
        assert_eq!(table.get(position.with_rules(RuleSet::ZlapmyLwa)), None);
        table.clear();
        assert_eq!(table.get(position), None);
    }
}
