//! The layout of the file: a header, the Huffman decoders, a directory of offsets, and the compressed values.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::huffman::Decoder;
use super::model::CONTEXTS;
use crate::rules::{HandPiece, Material, RuleSet};
use crate::tablebase::index::{Index, SOLVED_PAIRS};
use crate::tablebase::{TableError, TableKey};

/// The format version of the table for the full set of pieces.
const FULL_VERSION: u32 = 1;
/// The format version of the tables for smaller sets of pieces, which adds a [`SmallSetHeader`].
const SMALL_VERSION: u32 = 2;

/// Returns the format version of the table for `material`. The version must change whenever the same values would be
/// written as different bytes.
fn version(material: Material) -> u32 {
    if material == Material::FULL { FULL_VERSION } else { SMALL_VERSION }
}

impl TableKey {
    /// Returns the name of this table's file, such as `dobutsu-v1.tb`.
    pub(crate) fn file_name(self) -> String {
        format!("{self}-v{}.tb", version(self.material))
    }
}

const MAGIC: [u8; 8] = *b"ZLWA-TB\n";

/// How many placements of the pieces form a *chunk*, which has one entry in the file's directory. Each pair of lion
/// squares starts a new chunk, so the last chunk of a pair has fewer placements.
pub(super) const CHUNK_LEN: usize = 128;
/// How many placements of the pieces form a *run*, whose values are compressed as one bit string. A run is decoded from
/// its start, so the first probe into it decodes half of it on average.
pub(super) const RUN_LEN: usize = 4;

pub(super) fn chunks_per_pair(index: &Index) -> usize {
    index.placements().div_ceil(CHUNK_LEN)
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    magic: [u8; 8],
    version: u32,
    /// CRC-32 of every byte after this field.
    checksum: u32,
    file_size: u32,
    /// The rule set's name, padded with zeros.
    rules: [u8; 12],
}

/// The extra header of a table with fewer pieces than the full set. It follows the main header.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SmallSetHeader {
    /// The numbers of giraffes, elephants and chicks.
    counts: [u8; HandPiece::ALL.len()],
    zero: u8,
    /// A bit for each coding context (a class of values with similar statistics), set if the context has its own
    /// Huffman decoder. The other contexts share the last decoder in the file.
    own_decoders: [u8; CONTEXTS / 8],
}

/// An entry of the file's directory. It gives the byte offset of the compressed values of 128 placements (a *chunk*),
/// and the offset of each group of 4 placements (a *run*) within the chunk.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ChunkEntry {
    /// The offset of the chunk from the start of the compressed values.
    pub(super) start: u32,
    /// The offset of each run from the start of the chunk.
    pub(super) runs: [u16; CHUNK_LEN / RUN_LEN],
}

/// The offset of the first byte that the checksum covers.
pub(super) const CHECKED_FROM: usize = std::mem::offset_of!(Header, file_size);
const SMALL_SET_HEADER: Range<usize> = size_of::<Header>()..size_of::<Header>() + size_of::<SmallSetHeader>();

/// Returns the checksum that the header of a valid table file states.
pub(in crate::tablebase) fn checksum_in(file: &[u8]) -> u32 {
    bytemuck::pod_read_unaligned::<Header>(&file[..size_of::<Header>()]).checksum
}

fn padded_name(rules: RuleSet) -> [u8; 12] {
    let name = rules.to_string();
    std::array::from_fn(|place| name.as_bytes().get(place).copied().unwrap_or(0))
}

/// Which table a file holds, and the byte ranges of its parts. The compressed values follow the directory.
pub(super) struct FileLayout {
    pub(super) key: TableKey,
    /// For each coding context (a class of values with similar statistics), whether it has its own Huffman decoder. In
    /// the table for the full set of pieces, every context does.
    pub(super) own_decoders: [bool; CONTEXTS],
    pub(super) decoders: Range<usize>,
    pub(super) directory: Range<usize>,
}

impl FileLayout {
    pub(super) fn new(key: TableKey, own_decoders: [bool; CONTEXTS]) -> Self {
        let own = own_decoders.iter().filter(|&&own| own).count();
        let (start, count) = if key.material == Material::FULL {
            (SMALL_SET_HEADER.start, own)
        } else {
            (SMALL_SET_HEADER.end, own + 1)
        };
        let decoders = start..start + count * size_of::<Decoder>();
        let chunks = SOLVED_PAIRS * chunks_per_pair(Index::of(key.material));
        Self { key, own_decoders, directory: decoders.end..decoders.end + chunks * size_of::<ChunkEntry>(), decoders }
    }

    /// Writes the header and its checksum into `file`, whose other parts must already be written.
    pub(super) fn write_header(&self, file: &mut [u8]) {
        let TableKey { rules, material } = self.key;
        if material != Material::FULL {
            let byte = |place: usize| (0..8).map(|bit| u8::from(self.own_decoders[8 * place + bit]) << bit).sum();
            let counts = HandPiece::ALL.map(|kind| material.count(kind));
            let small_set_header = SmallSetHeader { counts, zero: 0, own_decoders: std::array::from_fn(byte) };
            file[SMALL_SET_HEADER].copy_from_slice(bytemuck::bytes_of(&small_set_header));
        }
        let version = version(material);
        let file_size = file.len() as u32;
        let rules = padded_name(rules);
        let mut header = Header { magic: MAGIC, version, checksum: 0, file_size, rules };
        file[..size_of::<Header>()].copy_from_slice(bytemuck::bytes_of(&header));
        header.checksum = crc32fast::hash(&file[CHECKED_FROM..]);
        file[..size_of::<Header>()].copy_from_slice(bytemuck::bytes_of(&header));
    }
}

impl Header {
    /// Parses the header from `head`, the first bytes of a file. Fails unless it is the header of a table, has a known
    /// version, and gives `size` as the file's size.
    pub(super) fn read(head: &[u8], size: usize) -> Result<Self, TableError> {
        let header = head.get(..size_of::<Self>()).map(bytemuck::pod_read_unaligned::<Self>);
        let header = header.filter(|header| header.magic == MAGIC).ok_or(TableError::NotATable)?;
        if ![FULL_VERSION, SMALL_VERSION].contains(&header.version) {
            return Err(TableError::OtherVersion(header.version));
        }
        let expected = (header.file_size as usize).max(SMALL_SET_HEADER.end);
        if size == expected { Ok(header) } else { Err(TableError::WrongSize { expected, found: size }) }
    }

    /// Checks `file` against this header, and returns its layout. `checksum` is the CRC-32 that the caller has computed
    /// over the file's bytes from [`CHECKED_FROM`] on.
    pub(super) fn check(self, file: &[u8], checksum: u32) -> Result<FileLayout, TableError> {
        if checksum != self.checksum {
            return Err(TableError::Checksum);
        }
        let rules = RuleSet::ALL.iter().copied().find(|&rules| padded_name(rules) == self.rules);
        let (material, own_decoders) = if self.version == FULL_VERSION {
            (Some(Material::FULL), [true; CONTEXTS])
        } else {
            let SmallSetHeader { counts, own_decoders, .. } = bytemuck::pod_read_unaligned(&file[SMALL_SET_HEADER]);
            let is_listed = |material: &Material| HandPiece::ALL.map(|kind| material.count(kind)) == counts;
            let material = Material::all().filter(|&material| material != Material::FULL).find(is_listed);
            (material, std::array::from_fn(|context| own_decoders[context / 8] >> (context % 8) & 1 != 0))
        };
        let key = rules.zip(material).map(|(rules, material)| TableKey { rules, material });
        let layout = FileLayout::new(key.ok_or(TableError::NotATable)?, own_decoders);
        let expected = layout.directory.end;
        let found = file.len();
        if found >= expected { Ok(layout) } else { Err(TableError::WrongSize { expected, found }) }
    }
}
