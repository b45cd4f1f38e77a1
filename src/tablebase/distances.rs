//! The stored values as the solver finds them: a byte each, with no gaps.

use std::io;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::index::{Index, LionPair, Placement, SOLVED_PAIRS, State, StateSet};
use super::jobs::Jobs;
use super::symbol::Symbol;
use crate::pages::{CACHE_LINE, Pages, prefetch};

/// A symbol for each stored state, in the order of the placements and then of the states.
pub(super) struct Distances {
    pub(super) index: &'static Index,
    shelves: Shelves,
    /// [`Symbol::ABSENT`] until it is decided, and so for a draw.
    symbols: Pages<Symbol>,
}

/// Where one placement's symbols begin, and which of its states have one.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Shelf {
    start: u32,
    /// A place in [`Shelves::sets`]: few sets occur, so placements share them.
    states: u32,
}

struct Shelves {
    /// By [`Index::serial`], and one more for the end.
    by_placement: Pages<Shelf>,
    sets: Vec<StateSet>,
}

impl Shelves {
    #[inline(always)]
    fn get(&self, serial: usize) -> (usize, StateSet) {
        let shelf = self.by_placement[serial];
        (shelf.start as usize, self.sets[shelf.states as usize])
    }
}

impl Distances {
    /// Makes room for every stored state of `index`, all undecided.
    pub(super) fn new(index: &'static Index, level: Level, jobs: &Jobs) -> io::Result<Self> {
        let mut by_placement = Pages::<Shelf>::zeroed(SOLVED_PAIRS * index.placements() + 1)?;
        let pairs = by_placement.chunks_mut(index.placements()).zip(index.solved_pairs());
        let by_pair = jobs.map(pairs, |(shelves, pair)| dispatch!(level, simd => shelve(simd, index, pair, shelves)));

        let (mut sets, mut len) = (Vec::new(), 0);
        for (shelves, (pair_sets, pair_len)) in by_placement.chunks_mut(index.placements()).zip(by_pair) {
            for shelf in shelves {
                *shelf = Shelf { start: shelf.start + len, states: shelf.states + sets.len() as u32 };
            }
            sets.extend(pair_sets);
            len += pair_len;
        }
        by_placement[SOLVED_PAIRS * index.placements()].start = len;
        Ok(Self { index, shelves: Shelves { by_placement, sets }, symbols: Pages::zeroed(len as usize)? })
    }

    /// The symbol of a stored state.
    pub(super) fn symbol(&self, placement: Placement, state: State) -> Symbol {
        let (start, states) = self.shelves.get(self.index.serial(placement));
        self.symbols[start + (states & StateSet::through(state)).len() - 1].or_draw()
    }

    /// The stored states of `placement`, and their symbols. A draw's is [`Symbol::ABSENT`].
    #[inline(always)]
    pub(super) fn of(&self, placement: Placement) -> (StateSet, &[Symbol]) {
        let (start, states) = self.shelves.get(self.index.serial(placement));
        (states, &self.symbols[start..][..states.len()])
    }

    /// A ledger for each of `serials`: rising ranges of placements that leave out no stored state.
    pub(super) fn ledgers(&mut self, serials: impl Iterator<Item = Range<usize>>) -> Vec<Ledger<'_>> {
        let (shelves, mut rest) = (&self.shelves, &mut self.symbols[..]);
        let ledger = |serials: Range<usize>| {
            let [start, end] = [serials.start, serials.end].map(|serial| shelves.by_placement[serial].start as usize);
            Ledger { shelves, start, symbols: rest.split_off_mut(..end - start).expect("the ranges do not overlap") }
        };
        serials.map(ledger).collect()
    }
}

/// Fills in the shelves of `pair`, counting from its own start. Returns their sets, and how many states they hold.
#[simd]
fn shelve<S: Simd>(
    _: S,
    index: &'static Index,
    pair: &'static LionPair,
    shelves: &mut [Shelf],
) -> (Vec<StateSet>, u32) {
    const HASH_BITS: u32 = 13;
    // A collision only lists a set twice, so the last set with each hash is all that is remembered.
    let (mut sets, mut last_with_hash, mut len) = (vec![StateSet::EMPTY], vec![0; 1 << HASH_BITS], 0);
    for (number, shelf) in shelves.iter_mut().enumerate() {
        let states = index.stored_states(index.placement(pair, number));
        let mix = |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let place = &mut last_with_hash[(states.0.into_iter().fold(0, mix) >> (u64::BITS - HASH_BITS)) as usize];
        if sets[*place as usize] != states {
            *place = sets.len() as u32;
            sets.push(states);
        }
        *shelf = Shelf { start: len, states: *place };
        len += states.len() as u32;
    }
    (sets, len)
}

/// The symbols of a range of placements, which one thread writes.
pub(super) struct Ledger<'a> {
    shelves: &'a Shelves,
    start: usize,
    symbols: &'a mut [Symbol],
}

/// Up to 64 states that wait for their symbol.
#[derive(Clone, Copy, Default)]
struct Entry {
    decided: u64,
    stored: u64,
    /// The place of the first of `stored` in the ledger.
    first: u32,
}

impl Ledger<'_> {
    /// Gives `symbol` to the stored ones among the `decided` states, which come by their placement's serial.
    ///
    /// A loop over each word's states would end where no branch predictor can tell. So a batch of placements is
    /// taken apart into words, and each pass takes one state from every word and keeps the words that have more.
    #[inline(always)]
    pub(super) fn record(&mut self, symbol: Symbol, mut decided: impl ExactSizeIterator<Item = (usize, [u64; 4])>) {
        const BATCH: usize = 64;
        const WORDS: usize = 4 * BATCH;
        let (mut batch, mut entries, mut places) =
            ([(Shelf::zeroed(), [0; 4]); BATCH], [Entry::default(); WORDS], [0; WORDS]);
        while decided.len() > 0 {
            let batch = &mut batch[..decided.len().min(BATCH)];
            for (slot, (serial, words)) in batch.iter_mut().zip(&mut decided) {
                *slot = (self.shelves.by_placement[serial], words);
            }
            let mut waiting = 0;
            for (shelf, words) in &*batch {
                let (mut first, stored) = (shelf.start - self.start as u32, self.shelves.sets[shelf.states as usize]);
                prefetch(self.symbols.as_ptr().wrapping_add(first as usize + CACHE_LINE / 2));
                for (decided, stored) in words.iter().zip(stored.0) {
                    entries[waiting % WORDS] = Entry { decided: decided & stored, stored, first };
                    waiting += usize::from(decided & stored != 0);
                    first += stored.count_ones();
                }
            }
            while waiting > 0 {
                let places = &mut places[..std::mem::take(&mut waiting)];
                for (number, place) in places.iter_mut().enumerate() {
                    let Entry { decided, stored, first } = entries[number % WORDS];
                    let (earlier, later) = (!decided & (decided - 1), decided & (decided - 1));
                    *place = first + (stored & earlier).count_ones();
                    entries[waiting % WORDS] = Entry { decided: later, stored, first };
                    waiting += usize::from(later != 0);
                }
                places.iter().for_each(|&place| self.symbols[place as usize] = symbol);
            }
        }
    }
}
