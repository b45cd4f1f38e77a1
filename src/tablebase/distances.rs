//! The stored values as the solver finds them.
//!
//! They are kept a bit at a time: one *bit plane* has the lowest bit of every symbol, the next has the second, and so on.
//! A plane is made only when a ply first needs its bit. So the values are small while the solver's own arrays are large.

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

/// The bits of a symbol.
const PLANES: usize = u8::BITS as usize;
/// How many symbols have their bits in one byte of a plane.
const PER_BYTE: usize = u8::BITS as usize;
/// The bytes of a plane that one row takes.
const ROW_BYTES: usize = ROW_LEN / PER_BYTE;

/// A symbol for each stored state, in the order of the placements and then of the states.
///
/// It is [`Symbol::ABSENT`] until it is decided, and so for a draw.
pub(super) struct Distances {
    pub(super) index: &'static Index,
    spans: Spans,
    /// From the lowest bit up. Each placement begins on a byte, and a row of padding follows the last.
    planes: [Option<Pages<u8>>; PLANES],
}

/// Where one placement's symbols begin in a plane, and which of its states have one.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed(2))]
struct Span {
    start: u32,
    /// A place in [`Spans::patterns`].
    pattern: u16,
}

struct Spans {
    /// By [`Index::serial`], and one more for the end.
    by_placement: Pages<Span>,
    patterns: Vec<Pattern>,
}

impl Distances {
    /// Gives every stored state of `index` its place, all undecided.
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

    /// The symbols of the placements with these `serials`, a byte each.
    #[inline(always)]
    pub(super) fn unpack<S: Simd>(&self, simd: S, serials: Range<usize>) -> Unpacked<'_> {
        let bytes = self.spans.bytes_of(serials);
        // A placement need not begin on a row, so its last row may reach into one more.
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

    /// For each of `serials`, a writer that can flip the bits of `symbol`. The ranges rise, and leave out no stored state.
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
    /// The span of a placement, and how many rows it has. A loop over them then knows its end without the pattern.
    #[inline(always)]
    fn of(&self, serial: usize) -> (Span, u16) {
        let [span, next] = self.by_placement[serial..][..2] else { unreachable!("the slice has two") };
        (span, (next.start - span.start).div_ceil(ROW_BYTES as u32) as u16)
    }

    /// Where the placements with these `serials` lie in a plane.
    fn bytes_of(&self, serials: Range<usize>) -> Range<usize> {
        self.by_placement[serials.start].start as usize..self.by_placement[serials.end].start as usize
    }
}

/// The symbols of a range of placements.
pub(super) struct Unpacked<'a> {
    distances: &'a Distances,
    /// Where the range begins in a plane.
    start: usize,
    /// The symbols that follow the range fill the last rows.
    symbols: Vec<[u8; ROW_LEN]>,
}

impl Unpacked<'_> {
    /// The place of the pattern of `placement`, and its symbols in rows. A draw's is [`Symbol::ABSENT`].
    ///
    /// What follows them in the last row belongs to other placements.
    #[inline(always)]
    pub(super) fn of(&self, placement: Placement) -> (usize, &[[Symbol; ROW_LEN]]) {
        let Distances { index, spans, .. } = self.distances;
        let (Span { start, pattern }, rows) = spans.of(index.serial(placement));
        let symbols = bytemuck::cast_slice(&self.symbols.as_flattened()[PER_BYTE * (start as usize - self.start)..]);
        (pattern as usize, &symbols.as_chunks().0[..rows.into()])
    }
}

/// Fills in the spans of `pair`, counting from its own start. Returns their patterns' states, and their length.
#[simd]
fn lay_out<S: Simd>(_: S, index: &'static Index, pair: &'static LionPair, spans: &mut [Span]) -> (Vec<StateSet>, u32) {
    const HASH_BITS: u32 = 13;
    // A collision only lists a set twice, so the last set with each hash is all that is remembered.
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

/// Flips bits of the symbols in a range of placements. One thread uses it.
pub(super) struct DistanceWriter<'a> {
    spans: &'a Spans,
    /// Where the range begins in a plane.
    start: usize,
    /// That range of each plane that may be written, with the plane's bit.
    planes: ArrayVec<(u8, &'a mut [u8]), PLANES>,
}

impl DistanceWriter<'_> {
    /// Flips all the writer's bits for the stored states of `blocks`. Each comes with its first serial, and together they
    /// hold every placement of the range that stores anything.
    ///
    /// The bits are gathered in `room` by plain stores. In a plane each would take a load that waits for the last store.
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
                // The last row's zeroes may reach into later placements, which are written afterwards.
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

    /// Flips the bits of `symbol` for the stored ones among `states`, each with its placement's serial.
    #[inline(always)]
    pub(super) fn xor_states(&mut self, symbol: Symbol, states: impl Iterator<Item = (usize, State)>) {
        let locate = |(serial, state): (usize, State)| {
            let Span { start, pattern } = self.spans.by_placement[serial];
            let stored = self.spans.patterns[usize::from(pattern)].states;
            // A state that is not stored flips nothing, in a byte that is sure to exist.
            let rank = (stored & StateSet::through(state)).len();
            let place = (PER_BYTE * (start as usize - self.start) + rank).saturating_sub(1);
            ((place / PER_BYTE) as u32, u8::from(stored.contains(state)) << (place % PER_BYTE))
        };
        // All are looked up before anything is written, so that their fetches overlap.
        let masks = Vec::from_iter(states.map(locate));
        for (_, plane) in self.planes.iter_mut().filter(|(bit, plane)| symbol.0 & bit != 0 && !plane.is_empty()) {
            masks.iter().for_each(|&(byte, mask)| plane[byte as usize] ^= mask);
        }
    }
}
