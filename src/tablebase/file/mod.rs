//! The table file: what it stores, how that is coded, and how it is read. `docs/tablebase.md` gives the format.

mod format;
mod huffman;
mod model;
mod reader;
mod writer;

pub(crate) use format::VERSION;
pub(super) use model::is_stored;
#[cfg(any(test, feature = "cli"))]
pub(super) use model::stored_states;
pub(super) use reader::Reader;
pub(super) use writer::encode;
