//! Reads and writes game records: saved games with their players, comments and variations. `docs/records.md` lists the
//! formats.

mod game_record;
pub(crate) mod input_limits;
mod kif_syntax;
mod mark;
#[cfg(feature = "engine")]
mod read;
mod tree;
mod write;

pub use self::game_record::{GameResult, Record};
pub(crate) use self::kif_syntax::is_clock;
pub(crate) use self::mark::Mark;
#[cfg(feature = "engine")]
pub(crate) use self::read::{Defaults, Diagnostic, DiagnosticKind, Entry, Games, Usage, binary_kind};
pub(crate) use self::tree::{Comment, NodeId, Tree};
pub use self::write::RecordFormat;
pub(crate) use self::write::usi::{FORMAT_VERSION, header};
