//! Game records, as people and programs save them. `docs/records.md` lists the formats.

mod game_record;
#[cfg(feature = "cli")]
mod read;
mod write;

#[cfg(feature = "cli")]
pub(crate) use self::{
    read::{Defaults, Entry, Fault, Records, binary_kind},
    write::usi::{FORMAT_VERSION, header},
};
pub use game_record::{GameResult, Record};
pub use write::RecordFormat;
