//! Perfect knowledge: the solver, the file that it writes, and probing.
//!
//! The dependencies run from `index` through `solve` and `file` to `table`, and on to `cache`, which keeps
//! tables on the user's machine.

#[cfg(any(test, feature = "cli"))]
mod audit;
mod cache;
mod error;
mod file;
mod index;
mod solve;
mod solver;
mod symbol;
mod table;

pub use cache::TableEvent;
pub(crate) use cache::{TableCache, TableListener};
pub use error::TableError;
pub use solver::Solver;
pub use table::Tablebase;
