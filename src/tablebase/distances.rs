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

/// The number of *bit planes*. The one-byte values (symbols) are stored as eight arrays, or planes, each of which holds
/// one bit of every value.
const PLANES: usize = u8::BITS as usize;
/// How many values (symbols) share one byte of a bit plane, which is an array that holds one bit of every value.
const PER_BYTE: usize = u8::BITS as usize;
/// How many bytes a row of 32 values takes in a bit plane, which is an array that holds one bit of every value.
const ROW_BYTES: usize = ROW_LEN / PER_BYTE;

/// The value of every stored position as a one-byte [`Symbol`], sorted by placement (where the pieces stand) and then
/// by state (who owns them).
///
/// When the solve has finished, a drawn position has [`Symbol::ABSENT`], because the solver only records wins and
/// losses.
pub(super) struct Distances {
    pub(super) index: &'static Index,
    spans: Spans,
    /// The *bit planes*: array `n` holds bit `n` of every symbol, and is `None` while that bit is zero in all symbols.
    /// In each array, the bits of every placement start on a byte boundary. Padding for 32 more symbols follows the
    /// last placement.
    planes: [Option<Pages<u8>>; PLANES],
}

/// Describes the stored values of one placement (arrangement of the pieces): the byte offset at which they start in
/// each array of `Distances::planes`, and which of the placement's 256 states have a value.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed(2))]
struct Span {
    start: u32,
    /// Which of the placement's states have a stored value, as an index into [`Spans::patterns`].
    pattern: u16,
}

struct Spans {
    /// The `Span` of each placement, indexed by [`Index::serial`]. One extra span marks where the last placement's
    /// values end.
    by_placement: Pages<Span>,
    patterns: Vec<Pattern>,
}

impl Distances {
    /// Assigns every stored position of `index` a place for its one-byte value. All values start as [`Symbol::ABSENT`].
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

    /// Returns the values of a range of placements as whole bytes, by joining their bits from the eight arrays in
    /// `planes`. The range is given in [`Index::serial`] numbers.
    #[inline(always)]
    pub(super) fn unpack<S: Simd>(&self, simd: S, serials: Range<usize>) -> Unpacked<'_> {
        let bytes = self.spans.bytes_of(serials);
        // The caller reads each placement's values in whole rows of 32. A placement may start at any multiple of 8, so
        // the last read may run past the end. One extra row allows for that.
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

    /// Returns a writer for each range of placements in `serials`, so that threads can write values in parallel. In
    /// each one-byte value, a writer can change only the bits that are set in `symbol`. The arrays that hold those bits
    /// are allocated here if necessary.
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
    /// Returns where the values of placement number `serial` are stored, and how many rows of 32 values they fill. The
    /// row count lets the caller start its loop without waiting for the placement's `Pattern` to load from memory.
    #[inline(always)]
    fn of(&self, serial: usize) -> (Span, u16) {
        let [span, next] = self.by_placement[serial..][..2] else { unreachable!("the slice has two") };
        (span, (next.start - span.start).div_ceil(ROW_BYTES as u32) as u16)
    }

    /// Returns the range of bytes that the placements with these [`Index::serial`] numbers take. The range is the same
    /// in each of the eight arrays of `Distances::planes`.
    fn bytes_of(&self, serials: Range<usize>) -> Range<usize> {
        self.by_placement[serials.start].start as usize..self.by_placement[serials.end].start as usize
    }
}

/// The values of the stored positions in a range of placements, as one byte (a `Symbol`) each.
pub(super) struct Unpacked<'a> {
    distances: &'a Distances,
    /// The byte offset at which the range's first placement starts in each array of `Distances::planes`.
    start: usize,
    /// The one-byte values, in rows of 32. The last rows may also hold values of placements that follow the range.
    symbols: Vec<[u8; ROW_LEN]>,
}

impl Unpacked<'_> {
    /// Returns two things about `placement`: which of its states are stored, as an index into `Distances::patterns`,
    /// and the values of those states in rows of 32. A draw has the value [`Symbol::ABSENT`].
    ///
    /// The last row may end with values of other placements.
    #[inline(always)]
    pub(super) fn of(&self, placement: Placement) -> (usize, &[[Symbol; ROW_LEN]]) {
        let Distances { index, spans, .. } = self.distances;
        let (Span { start, pattern }, rows) = spans.of(index.serial(placement));
        let symbols = bytemuck::cast_slice(&self.symbols.as_flattened()[PER_BYTE * (start as usize - self.start)..]);
        (pattern as usize, &symbols.as_chunks().0[..rows.into()])
    }
}

/// Fills in `spans` with a [`Span`] for each placement that has the lions of `pair`. The offsets count from the pair's
/// first placement.
///
/// Returns a list of sets of stored states, which each span's `pattern` field indexes, and the number of bytes that all
/// the spans cover.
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

/// Lets one thread change the stored one-byte values (symbols) of a range of placements, by XOR.
pub(super) struct DistanceWriter<'a> {
    spans: &'a Spans,
    /// The byte offset at which the writer's first placement starts in each array of `Distances::planes`.
    start: usize,
    /// An entry for each bit of a value that the writer may change: the mask of that bit, and the writer's slice of the
    /// array that holds that bit of every value.
    planes: ArrayVec<(u8, &'a mut [u8]), PLANES>,
}

impl DistanceWriter<'_> {
    /// XORs the same bits into the one-byte value of every position in the state sets of `blocks`, skipping the
    /// positions that are not stored. The bits are those that were passed to `Distances::writers` to create this
    /// writer.
    ///
    /// Each item of `blocks` is the [`Index::serial`] of a first placement, and a set of states for it and for each
    /// placement that follows. A set may be empty, but every placement that stores a value in the writer's range must
    /// have a set.
    ///
    /// The XOR mask for the whole range is first built in `buffer`, which needs only stores. Changing the values
    /// directly would alternate loads and stores, and each load would wait for the previous store.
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
                // The last group of 32 bits is padded with zeros, which may overwrite the start of later placements.
                // That is harmless, since those placements are written afterwards.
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

    /// XORs `symbol` into the one-byte value of each position in `states`, skipping the positions that are not stored.
    /// A position is given as the [`Index::serial`] of its placement and its state.
    #[inline(always)]
    pub(super) fn xor_states(&mut self, symbol: Symbol, states: impl Iterator<Item = (usize, State)>) {
        let locate = |(serial, state): (usize, State)| {
            let Span { start, pattern } = self.spans.by_placement[serial];
            let stored = self.spans.patterns[usize::from(pattern)].states;
            // A state that is not stored must change nothing. To avoid a branch, it gets a mask of zero, which is XORed
            // into an arbitrary valid byte.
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
