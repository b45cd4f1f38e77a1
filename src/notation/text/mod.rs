//! Turns bytes into lines of text, in bounded memory. A line may end in LF, CRLF or CR.
//!
//! [`Lines`] reads what another program sends, which must be in Unicode. [`FileLines`] reads a file, which may also be
//! in a legacy encoding such as Windows-1250. The libraries `chardetng`, `encoding_rs` and `encoding_rs_io` do all the
//! detection and decoding.

mod conversation;
mod file;
mod split;
mod unicode;

pub(crate) use encoding_rs::Encoding;

pub(crate) use self::conversation::{Flaw, InputLine, Lines};
pub(crate) use self::file::{FileLine, FileLines, Locale};
pub(crate) use self::split::MAX_LINE_BYTES;
pub(crate) use self::unicode::{nfc, nfkc, plain};
