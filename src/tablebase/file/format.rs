//! The layout of the file: a header, the decoders, the chunk directory, the coded symbols.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::huffman::Decoder;
use super::model::CONTEXTS;
use crate::rules::RuleSet;
use crate::tablebase::TableError;
use crate::tablebase::index::{PLACEMENTS, SOLVED_PAIRS};
use crate::tablebase::symbol::CHUNK;

/// Changes whenever the same values would be written as other bytes.
pub(crate) const VERSION: u32 = 1;

const MAGIC: [u8; 8] = *b"ZLWA-TB\n";

/// The placements that are coded together. A probe decodes half a run on average.
pub(super) const RUN: usize = 4;
pub(super) const CHUNKS_PER_PAIR: usize = PLACEMENTS.div_ceil(CHUNK);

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

/// Where the runs of one chunk begin.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ChunkEntry {
    /// From the start of the coded symbols.
    pub(super) start: u32,
    /// From the start of the chunk.
    pub(super) runs: [u16; CHUNK / RUN],
}

pub(super) const CHECKED_FROM: usize = std::mem::offset_of!(Header, file_size);
pub(super) const DECODERS: Range<usize> = size_of::<Header>()..size_of::<Header>() + CONTEXTS * size_of::<Decoder>();
pub(super) const DIRECTORY: Range<usize> =
    DECODERS.end..DECODERS.end + SOLVED_PAIRS * CHUNKS_PER_PAIR * size_of::<ChunkEntry>();

fn padded_name(rules: RuleSet) -> [u8; 12] {
    let name = rules.to_string();
    std::array::from_fn(|place| name.as_bytes().get(place).copied().unwrap_or(0))
}

/// Writes the header of a `file` whose other parts are in place.
pub(super) fn seal(file: &mut [u8], rules: RuleSet) {
    let mut header =
        Header { magic: MAGIC, version: VERSION, checksum: 0, file_size: file.len() as u32, rules: padded_name(rules) };
    file[..size_of::<Header>()].copy_from_slice(bytemuck::bytes_of(&header));
    header.checksum = crc32fast::hash(&file[CHECKED_FROM..]);
    file[..size_of::<Header>()].copy_from_slice(bytemuck::bytes_of(&header));
}

impl Header {
    /// The header in `head`, if that begins a table file of `size` bytes.
    pub(super) fn read(head: &[u8], size: usize) -> Result<Self, TableError> {
        let header = head.get(..size_of::<Self>()).map(bytemuck::pod_read_unaligned::<Self>);
        let header = header.filter(|header| header.magic == MAGIC).ok_or(TableError::NotATable)?;
        if header.version != VERSION {
            return Err(TableError::OtherVersion(header.version));
        }
        let expected = (header.file_size as usize).max(DIRECTORY.end);
        if size == expected { Ok(header) } else { Err(TableError::WrongSize { expected, found: size }) }
    }

    /// The rule set of a file whose bytes from [`CHECKED_FROM`] on have this `checksum`.
    pub(super) fn rules_if_checksum_is(self, checksum: u32) -> Result<RuleSet, TableError> {
        if checksum != self.checksum {
            return Err(TableError::Checksum);
        }
        RuleSet::ALL.iter().copied().find(|&rules| padded_name(rules) == self.rules).ok_or(TableError::NotATable)
    }
}

/// Checks every byte of `file`, and returns its rule set.
pub(super) fn check(file: &[u8]) -> Result<RuleSet, TableError> {
    Header::read(file, file.len())?.rules_if_checksum_is(crc32fast::hash(&file[CHECKED_FROM..]))
}
