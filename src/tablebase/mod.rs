//! The tablebase: the solver, the file that it writes, and looking up (probing) values.
//!
//! - `index` numbers the positions, `solve` computes their values, `file` compresses them, and `table` probes them.
//! - `value_cache` keeps the values that probes have decoded, in memory that `arena` allocates.
//! - `cache` stores tables in a folder, `entry` tracks the loading of one table, and `registry` has an entry for every
//!   table.
//!
//! `docs/solver.md` explains the method and has a glossary of its terms, such as *placement* and *state*.

mod arena;
mod audit;
mod bits;
mod budget;
mod cache;
mod distances;
mod entry;
mod error;
mod event;
mod file;
mod index;
mod key;
mod known;
mod pattern;
mod pool;
mod registry;
mod solve;
mod solver;
mod symbol;
mod table;
mod value_cache;

pub(crate) use cache::TableCache;
#[cfg(web_worker)]
pub(crate) use entry::LoadPermit;
pub(crate) use entry::{TableEntry, TableStatus};
pub use error::TableError;
pub use event::TableEvent;
pub(crate) use key::TableKey;
pub use registry::Tablebases;
pub use solver::Solver;
pub use table::Tablebase;
pub(crate) use table::ValuedMoves;
