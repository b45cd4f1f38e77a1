//! The solver's output: the distance to the end of the game for every stored position, as a one-byte [`Symbol`].
//!
//! The symbols are split into eight *bit planes*: one array holds the lowest bit of every symbol, the next array holds
//! the second bit, and so on. A plane is allocated only when a distance first needs its bit. This keeps the output
//! small during the early plies, when the solver's other data is largest.

use std::collections::HashMap;
use std::io;
use std::ops::Range;

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x32, u8x32};
use fearless_simd_macros::simd;

use super::index::{Index, LionPair, Placement, SOLVED_PAIRS, State, StateSet};
use super::pattern::{Pattern, ROW_LEN};
use super::pool::Pool;
use super::symbol::Symbol;
use crate::platform::memory::Pages;

/// The number of bit planes: one for each bit of a symbol.
const PLANES: usize = u8::BITS as usize;
/// How many symbols share one byte of a bit plane.
const PER_BYTE: usize = u8::BITS as usize;
/// How many bytes of a bit plane one row of 32 symbols takes.
const ROW_BYTES: usize = ROW_LEN / PER_BYTE;

/// The value of every stored position as a one-byte [`Symbol`], sorted by placement and then by state.
///
/// When the solve has finished, a drawn position has [`Symbol::ABSENT`], because no ply decided it.
pub(super) struct Distances {
    pub(super) index: &'static Index,
    spans: Spans,
    /// One array for each bit of a symbol, lowest bit first, or `None` while that bit is zero in all symbols. In each
    /// array, every placement starts on a byte boundary, and one row of padding follows the last placement.
    planes: [Option<Pages<u8>>; PLANES],
}

/// Where one placement's symbols start in each bit plane, and which of its states have a symbol.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed(2))]
struct Span {
    start: u32,
    /// The set of states that have a symbol, as an index into [`Spans::patterns`].
    pattern: u16,
}

struct Spans {
    /// The span of each placement, indexed by [`Index::serial`]. One extra span marks the end of the last.
    by_placement: Pages<Span>,
    patterns: Vec<Pattern>,
}

impl Distances {
    /// Computes where the symbol of each stored position of `index` goes. All symbols start as [`Symbol::ABSENT`].
    pub(super) fn new(index: &'static Index, simd_level: Level, pool: &Pool) -> io::Result<Self> {
        let mut by_placement = Pages::<Span>::zeroed(SOLVED_PAIRS * index.placements() + 1)?;
        let pairs = by_placement.chunks_mut(index.placements()).zip(index.solved_pairs());
        let by_pair = pool.map(pairs, |(spans, pair)| dispatch!(simd_level, simd => lay_out(simd, index, pair, spans)));

        let mut patterns = Vec::new();
        let mut numbers = HashMap::new();
        let mut len = 0;
        for (spans, (sets, pair_len)) in by_placement.chunks_mut(index.placements()).zip(by_pair) {
            let number = |states: StateSet| {
                *numbers.entry(states.0).or_insert_with(|| {
                    patterns.push(Pattern::new(states));
                    patterns.len() as u16 - 1
                })
            };
            let numbers: Vec<_> = sets.into_iter().map(number).collect();
            for span in spans {
                *span = Span { start: span.start + len, pattern: numbers[span.pattern as usize] };
            }
            len += pair_len;
        }
        by_placement[SOLVED_PAIRS * index.placements()].start = len;
        Ok(Self { index, spans: Spans { by_placement, patterns }, planes: Default::default() })
    }

    pub(super) fn patterns(&self) -> &[Pattern] {
        &self.spans.patterns
    }

    /// Reassembles from the bit planes the one-byte symbols of a range of placements, given by their [`Index::serial`]
    /// numbers.
    #[inline(always)]
    pub(super) fn unpack<S: Simd>(&self, simd: S, serials: Range<usize>) -> Unpacked<'_> {
        let bytes = self.spans.bytes_of(serials);
        // A placement may start in the middle of a row of 32 symbols, so reading it in whole rows may need one extra
        // row.
        let mut symbols = vec![[0; ROW_LEN]; bytes.len().div_ceil(ROW_BYTES) + 1];
        for (bit, plane) in self.planes.iter().enumerate() {
            let Some(plane) = plane else { continue };
            let (rows, _) = plane[bytes.start..].as_chunks::<ROW_BYTES>();
            let (set, clear) = (u8x32::splat(simd, 1 << bit), u8x32::splat(simd, 0));
            for (symbols, &bits) in symbols.iter_mut().zip(rows) {
                let has_bit = mask8x32::from_bitmask(simd, u32::from_le_bytes(bits).into());
                *symbols = (u8x32::load_array_ref(simd, symbols) | has_bit.select(set, clear)).to_array();
            }
        }
        Unpacked { distances: self, start: bytes.start, symbols }
    }

    /// Returns a writer for each range of placements in `serials`, so that threads can write in parallel. The writers
    /// can change only the bits that are set in `symbol`, and the bit planes for those bits are allocated here.
    ///
    /// The ranges must be in ascending order, and must include every placement that stores a value.
    pub(super) fn writers(
        &mut self,
        symbol: Symbol,
        serials: impl Iterator<Item = Range<usize>>,
    ) -> io::Result<Vec<DistanceWriter<'_>>> {
        let spans = &self.spans;
        let mut rests = ArrayVec::<(u8, &mut [u8]), PLANES>::new();
        for (bit, plane) in
            (0..PLANES).map(|place| 1 << place).zip(&mut self.planes).filter(|(bit, _)| symbol.0 & bit != 0)
        {
            let plane = match plane {
                Some(plane) => plane,
                None => plane.insert(Pages::zeroed(spans.bytes_of(0..spans.by_placement.len() - 1).len() + ROW_BYTES)?),
            };
            rests.push((bit, plane));
        }
        let writer = |serials| {
            let bytes = spans.bytes_of(serials);
            let planes = rests
                .iter_mut()
                .map(|(bit, rest)| (*bit, rest.split_off_mut(..bytes.len()).expect("no ranges overlap")));
            DistanceWriter { spans, start: bytes.start, planes: planes.collect() }
        };
        Ok(serials.map(writer).collect())
    }
}

impl Spans {
    /// Returns the span of a placement, and how many rows of 32 symbols it has. With the count, a loop over the rows
    /// need not wait for the placement's pattern to load.
    #[inline(always)]
    fn of(&self, serial: usize) -> (Span, u16) {
        let [span, next] = self.by_placement[serial..][..2] else { unreachable!("the slice has two") };
        (span, (next.start - span.start).div_ceil(ROW_BYTES as u32) as u16)
    }

    /// Returns the range of bytes, in any bit plane, of the placements with these [`Index::serial`] numbers.
    fn bytes_of(&self, serials: Range<usize>) -> Range<usize> {
        self.by_placement[serials.start].start as usize..self.by_placement[serials.end].start as usize
    }
}

/// The symbols of a range of placements, one byte each.
pub(super) struct Unpacked<'a> {
    distances: &'a Distances,
    /// The byte offset of the range's first placement in a bit plane.
    start: usize,
    /// The symbols, in rows of 32. The last rows may also hold symbols from after the range.
    symbols: Vec<[u8; ROW_LEN]>,
}

impl Unpacked<'_> {
    /// Returns the index of `placement`'s pattern (its set of stored states), and its symbols in rows of 32. A draw has
    /// [`Symbol::ABSENT`].
    ///
    /// The last row may end with symbols of other placements.
    #[inline(always)]
    pub(super) fn of(&self, placement: Placement) -> (usize, &[[Symbol; ROW_LEN]]) {
        let Distances { index, spans, .. } = self.distances;
        let (Span { start, pattern }, rows) = spans.of(index.serial(placement));
        let symbols = bytemuck::cast_slice(&self.symbols.as_flattened()[PER_BYTE * (start as usize - self.start)..]);
        (pattern as usize, &symbols.as_chunks().0[..rows.into()])
    }
}

/// Fills in the [`Span`] of each placement of one lion pair, with offsets that count from the pair's start. Returns the
/// sets of stored states that the spans' `pattern` fields index, and the pair's length in bytes.
#[simd]
fn lay_out<S: Simd>(_: S, index: &'static Index, pair: &'static LionPair, spans: &mut [Span]) -> (Vec<StateSet>, u32) {
    const HASH_BITS: u32 = 13;
    // Duplicate sets are detected by remembering only the latest set for each hash value. After a collision a set is
    // listed twice, which is harmless.
    let mut sets = vec![StateSet::EMPTY];
    let mut last_with_hash = vec![0; 1 << HASH_BITS];
    let mut len = 0;
    for (number, span) in spans.iter_mut().enumerate() {
        let placement = index.placement(pair, number);
        let states = index.stored_states(placement);
        let mix = |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let place = &mut last_with_hash[(states.0.into_iter().fold(0, mix) >> (u64::BITS - HASH_BITS)) as usize];
        if sets[*place as usize] != states {
            *place = sets.len() as u16;
            sets.push(states);
        }
        *span = Span { start: len, pattern: *place };
        len += states.len().div_ceil(PER_BYTE) as u32;
    }
    (sets, len)
}

/// Lets one thread change the symbols of a range of placements, by XOR.
pub(super) struct DistanceWriter<'a> {
    spans: &'a Spans,
    /// The byte offset of the writer's first placement in a bit plane.
    start: usize,
    /// The writer's part of each bit plane that it may change, with the symbol bit that the plane holds.
    planes: ArrayVec<(u8, &'a mut [u8]), PLANES>,
}

impl DistanceWriter<'_> {
    /// Inverts all the symbol bits that this writer may change, for every stored position in `blocks`.
    ///
    /// Each block is the [`Index::serial`] of its first placement, and a set of states for each of its placements.
    /// Together the blocks must include every placement in the writer's range that stores a value.
    ///
    /// The XOR mask is first built in `buffer`, using only stores. Changing a plane directly would need a load for each
    /// row, and each load would wait for the previous store.
    #[inline(always)]
    pub(super) fn xor_sets<'b, S: Simd>(
        &mut self,
        simd: S,
        blocks: impl Iterator<Item = (usize, &'b [StateSet])>,
        buffer: &mut Vec<u8>,
    ) {
        let Some((_, plane)) = self.planes.first() else { return };
        buffer.resize(plane.len() + ROW_BYTES, 0);
        let buffer = &mut buffer[..];
        for (first, block) in blocks {
            for (serial, states) in (first..).zip(block) {
                let states = u8x32::load_array_ref(simd, bytemuck::cast_ref(states));
                let (Span { start, pattern }, rows) = self.spans.of(serial);
                // The zero padding of the last row may spill into later placements. That is harmless, since those are
                // written afterwards.
                let bytes = &mut buffer[start as usize - self.start..][..ROW_BYTES * usize::from(rows)];
                for (bits, row) in
                    bytes.as_chunks_mut().0.iter_mut().zip(&self.spans.patterns[usize::from(pattern)].rows)
                {
                    *bits = row.inside(simd, states).to_le_bytes();
                }
            }
        }
        for (_, plane) in &mut self.planes {
            plane.iter_mut().zip(&*buffer).for_each(|(known, masks)| *known ^= masks);
        }
    }

    /// XORs `symbol` into the symbols of `states`, skipping the states that are not stored. Each state is paired with
    /// the [`Index::serial`] of its placement.
    #[inline(always)]
    pub(super) fn xor_states(&mut self, symbol: Symbol, states: impl Iterator<Item = (usize, State)>) {
        let locate = |(serial, state): (usize, State)| {
            let Span { start, pattern } = self.spans.by_placement[serial];
            let stored = self.spans.patterns[usize::from(pattern)].states;
            // To avoid a branch, a state that is not stored gets a zero mask and the index of some valid byte.
            let rank = (stored & StateSet::through(state)).len();
            let place = (PER_BYTE * (start as usize - self.start) + rank).saturating_sub(1);
            ((place / PER_BYTE) as u32, u8::from(stored.contains(state)) << (place % PER_BYTE))
        };
        // Compute all the addresses before writing anything, so that the cache misses overlap.
        let masks = Vec::from_iter(states.map(locate));
        for (_, plane) in self.planes.iter_mut().filter(|(bit, plane)| symbol.0 & bit != 0 && !plane.is_empty()) {
            masks.iter().for_each(|&(byte, mask)| plane[byte as usize] ^= mask);
        }
    }
}
