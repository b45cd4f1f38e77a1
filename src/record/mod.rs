//! Game records, as people and programs save them. `docs/records.md` lists the formats.

mod game_record;
#[cfg(feature = "engine")]
pub(crate) mod input_limits;
mod kif_comment;
mod mark;
#[cfg(feature = "engine")]
mod read;
mod tree;
mod write;

pub use game_record::{GameResult, Record};
pub use write::RecordFormat;

#[cfg(feature = "engine")]
pub(crate) use self::{
    game_record::Contradiction,
    mark::Mark,
    read::{Defaults, Entry, Finding, FindingKind, read_records},
    tree::{Comment, NodeId, Tree},
};
#[cfg(feature = "cli")]
pub(crate) use self::{
    read::{Fault, Skipped, binary_kind},
    write::usi::{FORMAT_VERSION, header},
};
