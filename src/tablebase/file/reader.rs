//! Decodes single values from the bytes of a table file.

use std::ops::Range;
use std::path::Path;

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::bookmarks::{Bookmark, Bookmarks};
use super::format::{CHECKED_FROM, CHUNK_LEN, ChunkEntry, FileLayout, Header, RUN_LEN, chunks_per_pair};
use super::huffman::{BitReader, Decoder};
use super::model::ReaderWalk;
use crate::platform;
use crate::platform::memory::Pages;
use crate::tablebase::index::{Index, LionPair, Placement, SOLVED_PAIRS, State, StateSet};
use crate::tablebase::symbol::{Symbol, Symbols};
use crate::tablebase::{TableError, TableKey};

/// The bytes of a table file, checked and copied into this process's memory.
///
/// A memory-mapped file could be shared between processes. But a write to the file would then change the values, and
/// truncating the file would crash the process.
pub(crate) struct Reader {
    bytes: Pages<u8>,
    key: TableKey,
    index: &'static Index,
    decoders: Decoders,
    directory: Range<usize>,
    bookmarks: Bookmarks,
}

/// The Huffman decoders, one for each coding context (a class of values with similar statistics).
enum Decoders {
    /// Every context has its own decoder in the file, in this range of bytes.
    InFile(Range<usize>),
    /// Some contexts share a decoder in the file. This list has a copy for each context, so that a probe can index it
    /// directly.
    Expanded(Vec<Decoder>),
}

impl Reader {
    fn new(bytes: Pages<u8>, FileLayout { key, own_decoders, decoders, directory }: FileLayout) -> Self {
        let decoders = match bytemuck::cast_slice(&bytes[decoders.clone()]) {
            [own @ .., shared] if own_decoders.contains(&false) => {
                let mut own = own.iter();
                let decoder = |has_own: &bool| *has_own.then(|| own.next()).flatten().unwrap_or(shared);
                Decoders::Expanded(own_decoders.iter().map(decoder).collect())
            }
            _ => Decoders::InFile(decoders),
        };
        let index = Index::of(key.material);
        Self { bytes, key, index, decoders, directory, bookmarks: Bookmarks::new(SOLVED_PAIRS * index.placements()) }
    }

    pub(crate) fn in_memory(bytes: Pages<u8>) -> Result<Self, TableError> {
        let layout = Header::read(&bytes, bytes.len())?.check(&bytes, crc32fast::hash(&bytes[CHECKED_FROM..]))?;
        Ok(Self::new(bytes, layout))
    }

    /// Copies the bytes of a table file into memory that [`Reader::in_memory`] can keep.
    pub(crate) fn copy_of(bytes: &[u8]) -> Result<Pages<u8>, TableError> {
        // Check the header first, so that no memory is allocated for bytes that are not a table.
        Header::read(bytes, bytes.len())?;
        let mut copy = Pages::zeroed(bytes.len())?;
        copy.copy_from_slice(bytes);
        Ok(copy)
    }

    /// Reads and checks the file at `path`. If `may_spawn` is true, a second thread helps with the reading.
    pub(crate) fn open(path: &Path, may_spawn: bool) -> Result<Self, TableError> {
        // Check the header first, so that no memory is allocated for a file that is not a table.
        let (head, size) = platform::peek_file(path, size_of::<Header>())?;
        let header = Header::read(&head, size)?;
        let mut bytes = Pages::zeroed(size)?;
        bytes[..CHECKED_FROM].copy_from_slice(&head[..CHECKED_FROM]);
        let checksum = platform::read_file(path, CHECKED_FROM, &mut bytes[CHECKED_FROM..], may_spawn)?;
        let layout = header.check(&bytes, checksum)?;
        Ok(Self::new(bytes, layout))
    }

    pub(crate) fn key(&self) -> TableKey {
        self.key
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Decodes the value of one position, which must be among the positions that the table stores.
    pub(crate) fn symbol(&self, placement: Placement, state: State) -> Symbol {
        dispatch!(Level::new(), simd => decode_symbol(simd, self, placement, state))
    }

    /// Decodes the values of all positions that have the lions of `pair`, and writes them into `placements`.
    pub(crate) fn unpack(&self, pair: &'static LionPair, placements: &mut [Symbols]) {
        for (first, placements) in (0..).step_by(RUN_LEN).zip(placements.chunks_mut(RUN_LEN)) {
            let mut run = self.run(pair, first);
            for (number, symbols) in (first..).zip(placements) {
                *symbols = run.next(self.index.placement(pair, number), StateSet::FULL);
            }
        }
    }

    /// Returns a decoder at the start of a *run*, which is a bit string with the values of four placements. The run is
    /// the one that contains placement `number` of `pair`.
    fn run(&self, pair: &LionPair, number: usize) -> Run<'_> {
        let bytes = self.bytes();
        let directory: &[ChunkEntry] = bytemuck::cast_slice(&bytes[self.directory.clone()]);
        let entry = &directory[pair.number() * chunks_per_pair(self.index) + number / CHUNK_LEN];
        let start = (entry.start as usize).saturating_add(entry.runs[number % CHUNK_LEN / RUN_LEN].into());
        let bits = BitReader::new(bytes[self.directory.end..].get(start..).unwrap_or_default());
        let decoders = match &self.decoders {
            Decoders::InFile(place) => bytemuck::cast_slice(&bytes[place.clone()]),
            Decoders::Expanded(decoders) => decoders.as_slice(),
        };
        Run { index: self.index, decoders, bits, walk: ReaderWalk::default() }
    }
}

/// Decodes the value of one position. Decoding starts at the nearest offset that an earlier probe has saved (a
/// bookmark), or else at the start of the bit string that contains the value.
///
/// This function is compiled once for each instruction set, because the state sets and the Huffman decoder use vector
/// instructions.
#[simd]
fn decode_symbol<S: Simd>(_: S, reader: &Reader, placement: Placement, state: State) -> Symbol {
    let number = placement.number();
    let serial = reader.index.serial(placement);
    let mut run = reader.run(placement.pair, number);
    let mut behind = 0;
    while behind < number % RUN_LEN {
        if let Some(Bookmark { bit, last }) = reader.bookmarks.get(serial - behind) {
            run.bits.bit = bit;
            run.walk.last = last;
            break;
        }
        behind += 1;
    }
    for behind in (0..behind).rev() {
        run.next(reader.index.placement(placement.pair, number - behind - 1), StateSet::FULL);
        reader.bookmarks.set(serial - behind, Bookmark { bit: run.bits.bit, last: run.walk.last });
    }
    run.next(placement, StateSet::through(state))[state.index()]
}

/// A decoder for one run: four consecutive placements that are compressed together.
struct Run<'a> {
    index: &'a Index,
    decoders: &'a [Decoder],
    bits: BitReader<'a>,
    walk: ReaderWalk,
}

impl Run<'_> {
    /// Decodes the values of the next placement in this bit string, for the states in `wanted`. Values can only be
    /// decoded in sequence, so `wanted` must be all states, or all states up to the last that the caller needs.
    #[inline(always)]
    fn next(&mut self, placement: Placement, wanted: StateSet) -> Symbols {
        let states = self.index.stored_states(placement) & wanted;
        self.walk.placement(
            placement,
            states,
            #[inline(always)]
            |_, context| self.bits.read(&self.decoders[context]),
        )
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::{Material, RuleSet};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn arbitrary_bytes_with_a_valid_checksum_never_panic_the_reader(
            material in prop::sample::select(Material::all().collect::<Vec<_>>()),
            pattern in prop::collection::vec(prop_oneof![any::<u8>(), Just(0)], 1..300),
            probes in prop::collection::vec((0..SOLVED_PAIRS, any::<u16>(), any::<u8>()), 50),
        ) {
            let has_own = |context: usize| material == Material::FULL || pattern[context % pattern.len()] > 99;
            let layout = FileLayout::new(TableKey { rules: RuleSet::Dobutsu, material }, std::array::from_fn(has_own));
            let mut bytes = Pages::zeroed(layout.directory.end + 70_000).unwrap();
            bytes.chunks_mut(pattern.len()).for_each(|part| part.copy_from_slice(&pattern[..part.len()]));
            layout.write_header(&mut bytes);
            let reader = Reader::in_memory(bytes).unwrap();
            let index = Index::of(material);
            for (pair, number, state) in probes {
                let placement = index.placement(&index.solved_pairs()[pair], usize::from(number) % index.placements());
                prop_assert!(reader.symbol(placement, State(state)).index() < Symbol::COUNT);
            }
        }
    }
}
