//! Perfect knowledge: the solver, the file that it writes, and probing.
//!
//! The dependencies run from `index` through `solve` and `file` to `table`. On top of that, `cache` keeps tables in a
//! folder, an `entry` knows how far one table has come, and the `registry` has an entry for each.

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
mod pattern;
mod pool;
mod probe_cache;
mod registry;
mod solve;
mod solver;
mod symbol;
mod table;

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
