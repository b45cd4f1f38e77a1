//! Canonical Huffman codes whose decoding tables are used where they lie in the file.
//!
//! The crates for this job build their tables on the heap, which for 1,408 codes would cost more
//! start-up time and private memory than the rest of the engine.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bytemuck::{Pod, Zeroable};

use crate::tablebase::symbol::Symbol;

const MAX_CODE_BITS: usize = 15;

/// A symbol's code: its bits above its length.
#[derive(Clone, Copy, Default)]
pub(super) struct Code(u32);

/// What the reader needs of one code.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Decoder {
    /// By length: the first 15-bit string that begins with no code this short.
    limits: [u16; MAX_CODE_BITS + 1],
    /// By length: what to add to a code, wrapping, for its place in `symbols`.
    offsets: [u8; MAX_CODE_BITS + 1],
    /// By length of code, then by value.
    symbols: [Symbol; Symbol::COUNT],
}

/// Builds the code for symbols with these `counts`. Every symbol gets one, seen or not.
pub(super) fn build(counts: &[u32; Symbol::COUNT]) -> ([Code; Symbol::COUNT], Decoder) {
    // Raising the rarest weights flattens the tree until it is shallow enough.
    let total: u64 = counts.iter().map(|&count| 16 * u64::from(count)).sum();
    let lengths = std::iter::successors(Some((total >> MAX_CODE_BITS).max(1)), |floor| Some(floor * 2))
        .map(|floor| depths(counts.map(|count| floor.max(16 * u64::from(count)))))
        .find(|lengths| lengths.iter().all(|&length| length <= MAX_CODE_BITS))
        .expect("equal weights give short codes");

    let mut codes = [Code::default(); Symbol::COUNT];
    let mut decoder = Decoder::zeroed();
    let mut bits = 0u32;
    let mut place = 0usize;
    for length in 1..=MAX_CODE_BITS {
        bits <<= 1;
        decoder.offsets[length] = (place as u8).wrapping_sub(bits as u8);
        for symbol in (0..Symbol::COUNT).filter(|&symbol| lengths[symbol] == length) {
            codes[symbol] = Code(bits << 8 | length as u32);
            decoder.symbols[place] = Symbol(symbol as u8);
            bits += 1;
            place += 1;
        }
        decoder.limits[length] = (bits << (MAX_CODE_BITS - length)) as u16;
    }
    (codes, decoder)
}

/// The depth of each leaf in the Huffman tree of `weights`.
fn depths(weights: [u64; Symbol::COUNT]) -> [usize; Symbol::COUNT] {
    let mut heap: BinaryHeap<_> = weights.into_iter().zip(0..).map(Reverse).collect();
    let mut parents = [0; 2 * Symbol::COUNT - 2];
    let mut node = Symbol::COUNT;
    while let (Some(Reverse((first, left))), Some(Reverse((second, right)))) = (heap.pop(), heap.pop()) {
        parents[left] = node;
        parents[right] = node;
        heap.push(Reverse((first + second, node)));
        node += 1;
    }
    let mut depths = [0; 2 * Symbol::COUNT - 1];
    for (child, parent) in parents.into_iter().enumerate().rev() {
        depths[child] = depths[parent] + 1;
    }
    std::array::from_fn(|leaf| depths[leaf])
}

/// Writes codes into a buffer, the first bit highest.
pub(super) struct BitWriter<'a> {
    bytes: &'a mut [u8],
    whole_bytes: usize,
    pending: u64,
    pending_bits: u32,
}

impl<'a> BitWriter<'a> {
    /// The bytes that a buffer needs for `symbols` codes.
    pub(super) const fn capacity_for(symbols: usize) -> usize {
        symbols * MAX_CODE_BITS.div_ceil(8) + size_of::<u64>()
    }

    pub(super) fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, whole_bytes: 0, pending: 0, pending_bits: 0 }
    }

    #[inline(always)]
    pub(super) fn write(&mut self, codes: &[Code]) {
        // So many codes fit a word, beside the bits of a byte that is not full.
        let (groups, rest) = codes.as_chunks::<{ (u64::BITS as usize - 7) / MAX_CODE_BITS }>();
        groups.iter().for_each(|group| self.write_word(group));
        self.write_word(rest);
    }

    #[inline(always)]
    fn write_word(&mut self, codes: &[Code]) {
        for Code(code) in codes {
            let length = code & 0xff;
            self.pending = self.pending << length | u64::from(code >> 8);
            self.pending_bits += length;
        }
        // Storing a whole word every time is cheaper than asking whether a byte is full.
        let word = self.pending.wrapping_shl(self.pending_bits.wrapping_neg()).to_be_bytes();
        self.bytes[self.whole_bytes..self.whole_bytes + word.len()].copy_from_slice(&word);
        self.whole_bytes += self.pending_bits as usize / 8;
        self.pending_bits %= 8;
    }

    /// Pads the last byte, and returns how many have been written.
    #[inline(always)]
    pub(super) fn align(&mut self) -> usize {
        self.whole_bytes += usize::from(std::mem::take(&mut self.pending_bits) > 0);
        self.whole_bytes
    }
}

/// Reads codes. Whatever the bytes and the decoders hold, it returns some symbol and does not panic.
pub(super) struct BitReader<'a> {
    bytes: &'a [u8],
    /// The next one to read.
    pub(super) bit: usize,
}

impl<'a> BitReader<'a> {
    /// How many bytes must follow the last code.
    pub(super) const PADDING: usize = size_of::<u32>();

    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, bit: 0 }
    }

    #[inline(always)]
    pub(super) fn read(&mut self, decoder: &Decoder) -> Symbol {
        let word =
            self.bytes.get(self.bit / 8..).and_then(<[u8]>::first_chunk).map_or(0, |word| u32::from_be_bytes(*word));
        let ahead = (word << (self.bit % 8) >> (32 - MAX_CODE_BITS)) as u16;
        // Counting the limits passed takes a few vector instructions and no branch.
        let passed: u16 = decoder.limits.iter().map(|&limit| u16::from(ahead >= limit)).sum();
        let length = usize::from(passed).min(MAX_CODE_BITS);
        self.bit += length;
        let place = ((ahead >> (MAX_CODE_BITS - length)) as u8).wrapping_add(decoder.offsets[length]);
        let symbol = decoder.symbols.get(usize::from(place)).copied();
        symbol.filter(|symbol| symbol.index() < Symbol::COUNT).unwrap_or(Symbol::DRAW)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_counts_give_a_code_that_reads_back(
            shifts in prop::collection::vec(0..40u32, Symbol::COUNT),
            message in prop::collection::vec(0..Symbol::COUNT as u8, 0..200),
        ) {
            let (codes, decoder) = build(&std::array::from_fn(|symbol| (1u32 << 24).unbounded_shr(shifts[symbol])));
            let mut bytes = vec![0; BitWriter::capacity_for(message.len())];
            let mut writer = BitWriter::new(&mut bytes);
            writer.write(&Vec::from_iter(message.iter().map(|&symbol| codes[usize::from(symbol)])));
            let len = writer.align();
            let mut reader = BitReader::new(&bytes[..len + BitReader::PADDING]);
            prop_assert_eq!(message.iter().map(|_| reader.read(&decoder).0).collect::<Vec<_>>(), message);
        }
    }
}
