//! The layout of the file: a header, the decoders, the chunk directory, the coded symbols.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::huffman::Decoder;
use super::model::CONTEXTS;
use crate::rules::{HandPiece, Material, RuleSet};
use crate::tablebase::index::{Index, SOLVED_PAIRS};
use crate::tablebase::{TableError, TableKey};

/// The format of the full set's table.
const FULL_VERSION: u32 = 1;
/// The format of the smaller sets' tables, which adds an [`Inventory`].
const SMALL_VERSION: u32 = 2;

/// Changes whenever the same values would be written as other bytes.
fn version(material: Material) -> u32 {
    if material == Material::FULL { FULL_VERSION } else { SMALL_VERSION }
}

impl TableKey {
    /// The name of this table's file, such as `dobutsu-v1.tb`.
    pub(crate) fn file_name(self) -> String {
        format!("{self}-v{}.tb", version(self.material))
    }
}

const MAGIC: [u8; 8] = *b"ZLWA-TB\n";

/// The placements that share an entry of the directory. A pair's last chunk is not full.
pub(super) const CHUNK_LEN: usize = 128;
/// The placements that are coded together. A first probe decodes half a run on average.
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

/// What a smaller set's table holds. It follows the header.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SmallSetHeader {
    counts: [u8; HandPiece::ALL.len()],
    zero: u8,
    /// A bit for each context that has a decoder of its own. The others share one, which comes last.
    own_decoders: [u8; CONTEXTS / 8],
}

/// Where the runs of one chunk begin.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ChunkEntry {
    /// From the start of the coded symbols.
    pub(super) start: u32,
    /// From the start of the chunk.
    pub(super) runs: [u16; CHUNK_LEN / RUN_LEN],
}

pub(super) const CHECKED_FROM: usize = std::mem::offset_of!(Header, file_size);
const SMALL_SET_HEADER: Range<usize> = size_of::<Header>()..size_of::<Header>() + size_of::<SmallSetHeader>();

fn padded_name(rules: RuleSet) -> [u8; 12] {
    let name = rules.to_string();
    std::array::from_fn(|place| name.as_bytes().get(place).copied().unwrap_or(0))
}

/// What a file holds, and where. The coded symbols follow the directory.
pub(super) struct FileLayout {
    pub(super) key: TableKey,
    /// Whether each context has a decoder of its own. In the full set's table all do.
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

    /// Writes the header of a `file` whose other parts are in place.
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
    /// The header in `head`, if that begins a table file of `size` bytes.
    pub(super) fn read(head: &[u8], size: usize) -> Result<Self, TableError> {
        let header = head.get(..size_of::<Self>()).map(bytemuck::pod_read_unaligned::<Self>);
        let header = header.filter(|header| header.magic == MAGIC).ok_or(TableError::NotATable)?;
        if ![FULL_VERSION, SMALL_VERSION].contains(&header.version) {
            return Err(TableError::OtherVersion(header.version));
        }
        let expected = (header.file_size as usize).max(SMALL_SET_HEADER.end);
        if size == expected { Ok(header) } else { Err(TableError::WrongSize { expected, found: size }) }
    }

    /// The contents of the `file` that has this header, and whose bytes from [`CHECKED_FROM`] on have this `checksum`.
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
