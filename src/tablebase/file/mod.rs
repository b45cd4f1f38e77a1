//! The table's file: how its values are compressed and read. `docs/tablebase.md` describes the format.

mod format;
mod huffman;
mod model;
mod packing;
mod reader;
mod writer;

pub(super) use format::checksum_in;
pub(super) use packing::{Packing, Packings};
pub(super) use reader::Reader;
pub(super) use writer::encode;
