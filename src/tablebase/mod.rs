//! Perfect knowledge: the solver, the file that it writes, and probing.
//!
//! The dependencies run from `index` through `solve` and `file` to `table`, and on to `cache`, which keeps
//! tables on the user's machine.

#[cfg(any(test, feature = "cli"))]
mod audit;
mod bits;
mod budget;
mod cache;
mod collection;
mod distances;
mod error;
mod file;
mod index;
mod key;
mod memo;
mod pattern;
mod pool;
mod solve;
mod solver;
mod symbol;
mod table;

pub use cache::TableEvent;
pub(crate) use cache::{TableCache, TableListener};
pub use collection::Tablebases;
pub use error::TableError;
pub(crate) use key::TableKey;
pub use solver::Solver;
pub use table::Tablebase;
