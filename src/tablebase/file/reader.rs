//! Decodes the values of single placements (arrangements of the pieces) from the bytes of a table file.

use std::ops::Range;
use std::path::Path;

use arrayvec::ArrayVec;
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::format::{CHECKED_FROM, CHUNK_LEN, ChunkEntry, FileLayout, Header, RUN_LEN, chunks_per_pair};
use super::huffman::{BitReader, Decoder};
use super::model::ReaderWalk;
use super::packing::{Packing, Packings};
use crate::platform;
use crate::platform::memory::{CACHE_LINE, Pages, prefetch};
use crate::tablebase::index::{Index, LionPair, Placement};
use crate::tablebase::symbol::Symbol;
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
    packings: &'static Packings,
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
        Self { bytes, key, index, decoders, directory, packings: Packings::of(index) }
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

    /// Decodes the stored values of `last`, and of the placements before it in its *run*. A run is a bit string with
    /// the values of four placements, and can only be decoded from its start.
    ///
    /// `visit` is called for each of those placements in turn, with its serial number, its packing and its values.
    pub(crate) fn decode_through(&self, last: Placement, visit: Visitor) {
        dispatch!(Level::new(), simd => decode_run(simd, self, last, visit));
    }

    /// Like [`Reader::decode_through`], but for every placement that has the lions of `pair`.
    pub(crate) fn decode_all(&self, pair: &'static LionPair, visit: Visitor) {
        for first in (0..self.index.placements()).step_by(RUN_LEN) {
            self.decode_through(self.last_of_run(self.index.placement(pair, first)), visit);
        }
    }

    /// Returns the last placement of the run that contains `placement`.
    pub(crate) fn last_of_run(&self, placement: Placement) -> Placement {
        let end = (placement.number() + 1).next_multiple_of(RUN_LEN).min(self.index.placements());
        self.index.placement(placement.pair, end - 1)
    }

    /// Returns the bytes from the start of the run that contains placement `number` of `pair`.
    #[inline(always)]
    fn run_bytes(&self, pair: &LionPair, number: usize) -> &[u8] {
        let directory: &[ChunkEntry] = bytemuck::cast_slice(&self.bytes[self.directory.clone()]);
        let entry = &directory[pair.number() * chunks_per_pair(self.index) + number / CHUNK_LEN];
        let start = (entry.start as usize).saturating_add(entry.runs[number % CHUNK_LEN / RUN_LEN].into());
        self.bytes[self.directory.end..].get(start..).unwrap_or_default()
    }

    #[inline(always)]
    fn decoders(&self) -> &[Decoder] {
        match &self.decoders {
            Decoders::InFile(place) => bytemuck::cast_slice(&self.bytes[place.clone()]),
            Decoders::Expanded(decoders) => decoders,
        }
    }
}

/// A callback that receives the serial number of a placement, its packing, and its stored values in the order of that
/// packing.
type Visitor<'a> = &'a mut dyn FnMut(usize, &Packing, &[Symbol]);

/// The body of [`Reader::decode_through`]. It is compiled once for each instruction set, because the state sets use
/// vector instructions and the Huffman decoder counts bits.
#[simd]
fn decode_run<S: Simd>(_: S, reader: &Reader, last: Placement, visit: Visitor) {
    let bytes = reader.run_bytes(last.pair, last.number());
    prefetch(bytes.as_ptr());
    prefetch(bytes.as_ptr().wrapping_add(CACHE_LINE));
    // The packings are looked up first, while the processor loads the run's bytes.
    let mut placements = ArrayVec::<_, RUN_LEN>::new();
    for number in last.number() / RUN_LEN * RUN_LEN..=last.number() {
        let placement = reader.index.placement(last.pair, number);
        let packing = reader.packings.find(placement);
        prefetch(packing.predictions.as_ptr());
        placements.push((placement, packing));
    }
    let (decoders, mut bits, mut walk) = (reader.decoders(), BitReader::new(bytes), ReaderWalk::new());
    for &(placement, packing) in &placements {
        let symbols = walk.placement(
            placement,
            &packing.predictions,
            #[inline(always)]
            |context| bits.read(&decoders[context]),
        );
        visit(reader.index.serial(placement), packing, symbols);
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
            probes in prop::collection::vec(any::<usize>(), 50),
        ) {
            let has_own = |context: usize| material == Material::FULL || pattern[context % pattern.len()] > 99;
            let layout = FileLayout::new(TableKey { rules: RuleSet::Dobutsu, material }, std::array::from_fn(has_own));
            let mut bytes = Pages::zeroed(layout.directory.end + 70_000).unwrap();
            bytes.chunks_mut(pattern.len()).for_each(|part| part.copy_from_slice(&pattern[..part.len()]));
            layout.write_header(&mut bytes);
            let reader = Reader::in_memory(bytes).unwrap();
            let index = Index::of(material);
            for serial in probes {
                reader.decode_through(index.placement_at(serial % index.serials()), &mut |_, _, symbols| {
                    assert!(symbols.iter().all(|symbol| symbol.index() < Symbol::COUNT));
                });
            }
        }
    }
}
