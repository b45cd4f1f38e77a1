//! The stored values as the solver finds them: a byte each.

use std::collections::HashMap;
use std::io;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};
use fearless_simd_macros::simd;

use super::index::{Index, LionPair, Placement, SOLVED_PAIRS, StateSet};
use super::pattern::{Pattern, ROW};
use super::pool::Pool;
use super::symbol::Symbol;
use crate::memory::{Pages, Prefetcher};

/// A symbol for each stored state, in the order of the placements and then of the states.
///
/// A row is written whole, so each block is followed by a row's length of padding.
pub(super) struct Distances {
    pub(super) index: &'static Index,
    spans: Spans,
    /// [`Symbol::ABSENT`] until it is decided, and so for a draw.
    symbols: Pages<Symbol>,
}

/// Where one placement's symbols begin, and which of its states have one.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Span {
    start: u32,
    /// A place in [`Spans::patterns`].
    pattern: u16,
    /// How many rows that has. The loop over them then knows its end before the pattern is in the cache.
    rows: u16,
}

struct Spans {
    /// By [`Index::serial`], and one more for the end.
    by_placement: Pages<Span>,
    patterns: Vec<Pattern>,
}

impl Distances {
    /// Makes room for every stored state of `index`, all undecided.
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
                *span = Span { start: span.start + len, pattern: numbers[span.pattern as usize], ..*span };
            }
            len += pair_len;
        }
        by_placement[SOLVED_PAIRS * index.placements()].start = len;
        Ok(Self { index, spans: Spans { by_placement, patterns }, symbols: Pages::zeroed(len as usize)? })
    }

    pub(super) fn patterns(&self) -> &[Pattern] {
        &self.spans.patterns
    }

    /// The place of the pattern of `placement`, and its symbols in rows. A draw's is [`Symbol::ABSENT`].
    ///
    /// What follows them in the last row belongs to other placements.
    #[inline(always)]
    pub(super) fn of(&self, placement: Placement) -> (usize, &[[Symbol; ROW]]) {
        let Span { start, pattern, rows } = self.spans.by_placement[self.index.serial(placement)];
        (pattern as usize, &self.symbols[start as usize..].as_chunks().0[..rows.into()])
    }

    /// A writer for each of `serials`: rising ranges of whole blocks that leave out no stored state.
    pub(super) fn writers(&mut self, serials: impl Iterator<Item = Range<usize>>) -> Vec<DistanceWriter<'_>> {
        let spans = &self.spans;
        let mut rest = &mut self.symbols[..];
        let writer = |serials: Range<usize>| {
            let [start, end] = [serials.start, serials.end].map(|serial| spans.by_placement[serial].start as usize);
            DistanceWriter {
                spans,
                start,
                symbols: rest.split_off_mut(..end - start).expect("the ranges do not overlap"),
            }
        };
        serials.map(writer).collect()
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
        *span = Span { start: len, pattern: *place, rows: states.len().div_ceil(ROW) as u16 };
        let ends_block =
            usize::from(placement.order.number()) + 1 == index.orders.of_size(placement.squares.size()).len();
        len += (states.len() + if ends_block && pair.covers(placement.squares) { ROW } else { 0 }) as u32;
    }
    (sets, len)
}

/// The symbols of a range of placements, which one thread writes.
pub(super) struct DistanceWriter<'a> {
    spans: &'a Spans,
    start: usize,
    symbols: &'a mut [Symbol],
}

impl DistanceWriter<'_> {
    /// Gives `symbol` to the stored ones among the `decided` states, which come by their placement's serial.
    #[inline(always)]
    pub(super) fn record<S: Simd>(
        &mut self,
        simd: S,
        symbol: Symbol,
        decided: impl ExactSizeIterator<Item = (usize, u8x32<S>)> + Clone,
    ) {
        /// The symbols of the placement so many further on are fetched meanwhile.
        const AHEAD: usize = 16;
        let by_placement = &self.spans.by_placement[..];
        let patterns = &self.spans.patterns[..];
        // All are looked up before anything is written, so that their fetches overlap.
        let mut spans = Vec::with_capacity(decided.len() + AHEAD);
        spans.extend(decided.clone().map(|(serial, _)| by_placement[serial]));
        spans.extend([Span { start: self.start as u32, ..Span::zeroed() }; AHEAD]);

        let symbols = bytemuck::cast_slice_mut::<_, u8>(self.symbols);
        let symbol = u8x32::splat(simd, symbol.0);
        let first = symbols.as_ptr();
        let place = |span: &Span| span.start as usize - self.start;
        let fetch = |span| Prefetcher::at(first.wrapping_add(place(span))).fetch(3);
        spans[..AHEAD].iter().for_each(fetch);
        for ((_, states), window) in decided.zip(spans.windows(AHEAD + 1)) {
            let span = &window[0];
            let later = &window[AHEAD];
            fetch(later);
            let (rows, _) = symbols[place(span)..][..ROW * usize::from(span.rows)].as_chunks_mut::<ROW>();
            for (known, row) in rows.iter_mut().zip(&patterns[usize::from(span.pattern)].rows) {
                *known = row.outside(simd, states).select(u8x32::load_array_ref(simd, known), symbol).to_array();
            }
        }
    }
}
