//! Game records, as people and programs save them. `docs/records.md` lists the formats.

mod game_record;
pub(crate) mod input_limits;
mod kif_comment;
mod mark;
#[cfg(feature = "engine")]
mod read;
mod tree;
mod write;

pub(crate) use self::game_record::Contradiction;
pub use self::game_record::{GameResult, Record};
pub(crate) use self::mark::Mark;
#[cfg(feature = "engine")]
pub(crate) use self::read::{Defaults, Entry, Fault, Finding, FindingKind, Skipped, binary_kind, read_records};
pub(crate) use self::tree::{Comment, NodeId, Tree};
pub use self::write::RecordFormat;
pub(crate) use self::write::usi::{FORMAT_VERSION, header};
