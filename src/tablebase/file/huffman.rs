//! Canonical Huffman codes whose decoding tables are used directly from the file's bytes.
//!
//! Existing Huffman crates build their tables on the heap. For our 1,408 codes, that would take more start-up time and
//! private memory than all the rest of the engine.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bytemuck::{Pod, Zeroable};

use crate::tablebase::symbol::Symbol;

const MAX_CODE_BITS: usize = 15;

/// The Huffman code of one symbol, packed as `bits << 8 | length`.
#[derive(Clone, Copy, Default)]
pub(super) struct Code(u32);

/// The decoding table of one Huffman code, as it is stored in the file.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Decoder {
    /// For each code length, an exclusive upper limit. If the next 15 bits of input are below the limit, they start
    /// with a code of that length or shorter.
    limits: [u16; MAX_CODE_BITS + 1],
    /// For each code length, the number to add to a code (modulo 256) to get its index in `symbols`.
    offsets: [u8; MAX_CODE_BITS + 1],
    /// All symbols, sorted by the length of their codes and then by value.
    symbols: [Symbol; Symbol::COUNT],
}

impl Decoder {
    /// Returns the length of the code with which the 15 bits `ahead` begin. That is the number of entries in `limits`
    /// that are less than or equal to `ahead`.
    ///
    /// Four limits are compared at once, as the 16-bit lanes of a `u64`. The next code cannot be read before this
    /// length is known, and vector instructions would take twice as long to deliver it.
    #[inline(always)]
    fn code_length(&self, ahead: u16) -> usize {
        const ONES: u64 = 0x0001_0001_0001_0001;
        const TOP_BITS: u64 = ONES << MAX_CODE_BITS;
        let words: [u64; 4] = bytemuck::cast(self.limits);
        // The top bit of each lane of the difference is set if `ahead` is at least that lane's limit.
        let count =
            |limits| ((u64::from(ahead) * ONES).wrapping_add(TOP_BITS.wrapping_sub(limits)) & TOP_BITS).count_ones();
        words.map(count).iter().sum::<u32>() as usize % (MAX_CODE_BITS + 1)
    }
}

/// Builds a Huffman code for symbols with these `counts`. Every symbol gets a code, even if its count is zero.
pub(super) fn build(counts: &[u32; Symbol::COUNT]) -> ([Code; Symbol::COUNT], Decoder) {
    // Limit the length of the codes. Rare symbols get a minimum weight, which is doubled until no code is too long.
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

/// Returns the depth of each leaf in the Huffman tree of `weights`.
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

/// Writes Huffman codes into a buffer, filling each byte from its highest bit.
pub(super) struct BitWriter<'a> {
    bytes: &'a mut [u8],
    whole_bytes: usize,
    pending: u64,
    pending_bits: u32,
}

impl<'a> BitWriter<'a> {
    /// Returns the buffer size in bytes that is needed to write this number of `symbols`.
    pub(super) const fn capacity_for(symbols: usize) -> usize {
        symbols * MAX_CODE_BITS.div_ceil(8) + size_of::<u64>()
    }

    pub(super) fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, whole_bytes: 0, pending: 0, pending_bits: 0 }
    }

    #[inline(always)]
    pub(super) fn write(&mut self, codes: &[Code]) {
        // Write as many codes at a time as fit in a 64-bit word together with up to 7 pending bits.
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
        // Storing a whole word every time is faster than testing whether a byte is full.
        let word = self.pending.wrapping_shl(self.pending_bits.wrapping_neg()).to_be_bytes();
        self.bytes[self.whole_bytes..self.whole_bytes + word.len()].copy_from_slice(&word);
        self.whole_bytes += self.pending_bits as usize / 8;
        self.pending_bits %= 8;
    }

    /// Pads the output to a byte boundary, and returns the number of bytes written so far.
    #[inline(always)]
    pub(super) fn align(&mut self) -> usize {
        self.whole_bytes += usize::from(std::mem::take(&mut self.pending_bits) > 0);
        self.whole_bytes
    }
}

/// Reads Huffman codes. Even with corrupt bytes or decoders, it returns some symbol and never panics.
#[derive(Clone, Copy)]
pub(super) struct BitReader<'a> {
    bytes: &'a [u8],
    /// The offset of the next bit to read.
    bit: usize,
    /// The next bits of the input, starting at the highest bit. At least the first 42 are valid.
    ahead: u64,
}

impl<'a> BitReader<'a> {
    /// How many zero bytes follow the last code in a table file.
    pub(super) const PADDING: usize = 4;

    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, bit: 0, ahead: load_bits(bytes, 0) }
    }

    #[inline(always)]
    pub(super) fn read(&mut self, decoder: &Decoder) -> Symbol {
        let ahead = (self.ahead >> (u64::BITS as usize - MAX_CODE_BITS)) as u16;
        let length = decoder.code_length(ahead);
        // The load uses the offset of this code, and not of the next, so that it need not wait for `length`.
        self.ahead = load_bits(self.bytes, self.bit) << length;
        self.bit += length;
        let place = ((ahead >> (MAX_CODE_BITS - length)) as u8).wrapping_add(decoder.offsets[length]);
        decoder.symbols.get(usize::from(place)).map_or(Symbol::DRAW, |symbol| Symbol(symbol.0.min(Symbol::DRAW.0)))
    }
}

/// Returns at least 57 bits of `bytes` from the offset `bit` on, starting at the highest bit of the result. Bits beyond
/// the end of `bytes` are zero.
#[inline(always)]
fn load_bits(bytes: &[u8], bit: usize) -> u64 {
    #[cold]
    fn pad(rest: &[u8]) -> [u8; 8] {
        std::array::from_fn(|place| rest.get(place).copied().unwrap_or(0))
    }
    let rest = bytes.get(bit / 8..).unwrap_or_default();
    u64::from_be_bytes(rest.first_chunk().copied().unwrap_or_else(|| pad(rest))) << (bit % 8)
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
            let mut reader = BitReader::new(&bytes[..len]);
            prop_assert_eq!(message.iter().map(|_| reader.read(&decoder).0).collect::<Vec<_>>(), message);
        }
    }
}
