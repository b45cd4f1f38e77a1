//! The table's file: how its values are compressed and read. `docs/tablebase.md` describes the format.

mod bookmarks;
mod format;
mod huffman;
mod model;
mod reader;
mod writer;

pub(super) use reader::Reader;
pub(super) use writer::encode;
