//! The table file: how its values are coded, and how they are read. `docs/tablebase.md` gives the format.

mod bookmarks;
mod format;
mod huffman;
mod model;
mod reader;
mod writer;

pub(super) use reader::Reader;
pub(super) use writer::encode;
