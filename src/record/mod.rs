//! Game records, as people and programs save them. `docs/records.md` lists the formats.

mod game_record;
#[cfg(feature = "engine")]
mod read;
mod write;

pub use game_record::{GameResult, Record};
pub use write::RecordFormat;

#[cfg(feature = "engine")]
pub(crate) use self::read::{Defaults, Entry, Fault, Records};
#[cfg(feature = "cli")]
pub(crate) use self::{
    read::binary_kind,
    write::usi::{FORMAT_VERSION, header},
};
