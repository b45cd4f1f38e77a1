//! USI and UCI, which are one protocol in two spellings.

mod go;
mod input;
mod output;

pub(super) use input::decode;
pub(crate) use output::breakdown_lines;
pub(super) use output::encode;
