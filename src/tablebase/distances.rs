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

use super::bits::Bits;
use super::index::{Index, LionPair, Placement, SOLVED_PAIRS, StateSet};
use super::pattern::{Pattern, ROW};
use super::pool::Pool;
use super::symbol::Symbol;
use crate::memory::{CACHE_LINE, Pages, prefetch, touch};

/// The bits of a symbol.
const PLANES: usize = u8::BITS as usize;
/// How many symbols have their bits in one byte of a plane.
const PER_BYTE: usize = u8::BITS as usize;
/// The bytes of a plane that one row takes.
const ROW_BYTES: usize = ROW / PER_BYTE;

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
    pub(super) fn new(index: &'static Index, level: Level, pool: &Pool) -> io::Result<Self> {
        let mut by_placement = Pages::<Span>::zeroed(SOLVED_PAIRS * index.placements() + 1)?;
        let pairs = by_placement.chunks_mut(index.placements()).zip(index.solved_pairs());
        let by_pair = pool.map(pairs, |(spans, pair)| dispatch!(level, simd => lay_out(simd, index, pair, spans)));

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
        let mut symbols = vec![[0; ROW]; bytes.len().div_ceil(ROW_BYTES) + 1];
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

    /// For each of `serials`, a writer that flips the bits of `symbol`. The ranges rise, and leave out no stored state.
    pub(super) fn writers(
        &mut self,
        symbol: Symbol,
        serials: impl Iterator<Item = Range<usize>>,
    ) -> io::Result<Vec<DistanceWriter<'_>>> {
        let spans = &self.spans;
        let mut rests = ArrayVec::<&mut [u8], PLANES>::new();
        for (_, plane) in self.planes.iter_mut().enumerate().filter(|(bit, _)| symbol.0 >> bit & 1 != 0) {
            rests.push(match plane {
                Some(plane) => plane,
                None => plane.insert(Pages::zeroed(spans.bytes_of(0..spans.by_placement.len() - 1).len() + ROW_BYTES)?),
            });
        }
        let writer = |serials| {
            let bytes = spans.bytes_of(serials);
            let planes = rests.iter_mut().map(|rest| rest.split_off_mut(..bytes.len()).expect("no ranges overlap"));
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
    symbols: Vec<[u8; ROW]>,
}

impl Unpacked<'_> {
    /// The place of the pattern of `placement`, and its symbols in rows. A draw's is [`Symbol::ABSENT`].
    ///
    /// What follows them in the last row belongs to other placements.
    #[inline(always)]
    pub(super) fn of(&self, placement: Placement) -> (usize, &[[Symbol; ROW]]) {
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

/// Flips the bits of one symbol for chosen states, in a range of placements. One thread uses it.
pub(super) struct DistanceWriter<'a> {
    spans: &'a Spans,
    /// Where the range begins in a plane.
    start: usize,
    /// That range of each plane whose bit the symbol has.
    planes: ArrayVec<&'a mut [u8], PLANES>,
}

/// A thread's room for the bits that a writer flips. It is empty between uses.
///
/// They are gathered here by plain stores. In a plane each would take a load that waits for the previous store.
#[derive(Default)]
pub(super) struct Flips {
    /// Laid out as the writer's range of a plane.
    lines: Vec<[u8; CACHE_LINE]>,
    /// For each line, whether it may have any.
    is_touched: Vec<bool>,
}

impl DistanceWriter<'_> {
    /// Flips the bits of the stored ones among some `states`, which come by their placement's rising serial.
    #[inline(always)]
    pub(super) fn flip_some<S: Simd>(
        &mut self,
        simd: S,
        states: impl Iterator<Item = (usize, u8x32<S>)> + Clone,
        flips: &mut Flips,
    ) {
        let Some((bytes, is_touched)) = self.make_room(flips) else { return };
        // All are looked up before anything is written, so that their fetches overlap.
        let spans = Vec::from_iter(states.clone().map(|(serial, _)| self.spans.of(serial)));
        for ((_, states), (span, rows)) in states.zip(spans) {
            let written = self.gather(simd, span, rows, states, bytes);
            for plane in &self.planes {
                prefetch(plane.as_ptr().wrapping_add(written.start));
            }
            is_touched[written.start / CACHE_LINE] = true;
            is_touched[written.end / CACHE_LINE] = true;
        }
        self.move_to_planes(flips);
    }

    /// As [`DistanceWriter::flip_some`], with states for every placement. Each of `blocks` comes with its first serial.
    #[inline(always)]
    pub(super) fn flip_in_all<'b, S: Simd>(
        &mut self,
        simd: S,
        blocks: impl Iterator<Item = (usize, &'b [StateSet])>,
        flips: &mut Flips,
    ) {
        let Some((bytes, is_touched)) = self.make_room(flips) else { return };
        is_touched.fill(true);
        for (first, block) in blocks {
            for (serial, states) in (first..).zip(block) {
                let (span, rows) = self.spans.of(serial);
                self.gather(simd, span, rows, u8x32::load_array_ref(simd, bytemuck::cast_ref(states)), bytes);
            }
        }
        self.move_to_planes(flips);
    }

    /// The bytes of `flips` and their marks, for this range and a line of padding. `None` if the symbol has no bit.
    fn make_room<'b>(&self, Flips { lines, is_touched }: &'b mut Flips) -> Option<(&'b mut [u8], &'b mut [bool])> {
        let len = self.planes.first()?.len().div_ceil(CACHE_LINE) + 1;
        if lines.len() < len {
            lines.resize(len, [0; _]);
            is_touched.resize(len, false);
        }
        Some((lines.as_flattened_mut(), &mut is_touched[..len]))
    }

    /// Writes a bit for each stored state of one placement, set if it is among `states`. Returns where in `bytes`.
    ///
    /// The last row's zeroes may reach into later placements, which are written afterwards.
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, span: Span, rows: u16, states: u8x32<S>, bytes: &mut [u8]) -> Range<usize> {
        let first = span.start as usize - self.start;
        let written = first..first + ROW_BYTES * usize::from(rows);
        let (rows, _) = bytes[written.clone()].as_chunks_mut::<ROW_BYTES>();
        for (bits, row) in rows.iter_mut().zip(&self.spans.patterns[usize::from(span.pattern)].rows) {
            *bits = row.inside(simd, states).to_le_bytes();
        }
        written
    }

    #[inline(always)]
    fn move_to_planes(&mut self, Flips { lines, is_touched }: &mut Flips) {
        for (first, is_touched) in (0..).step_by(Bits::CAPACITY).zip(is_touched.chunks_mut(Bits::CAPACITY)) {
            let touched = Bits::choose(is_touched, std::mem::take).map(|place| first + place);
            for plane in &mut self.planes {
                let (whole_lines, last_line) = plane.as_chunks_mut::<CACHE_LINE>();
                touch(touched.clone().filter_map(|line| whole_lines.get(line)));
                let last = whole_lines.len();
                for line in touched.clone() {
                    match whole_lines.get_mut(line) {
                        Some(known) => *known = std::array::from_fn(|place| known[place] ^ lines[line][place]),
                        None if line == last => {
                            last_line.iter_mut().zip(lines[line]).for_each(|(known, flip)| *known ^= flip)
                        }
                        None => {}
                    }
                }
            }
            for line in touched {
                lines[line] = [0; _];
            }
        }
    }
}
