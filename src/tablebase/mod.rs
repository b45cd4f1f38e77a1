//! Perfect knowledge: the solver, the file that it writes, and probing.
//!
//! The dependencies run from `index` through `solve` and `file` to `table`. Where tables are kept on a
//! user's machine is left to `cache`.

mod audit;
#[cfg(feature = "cli")]
mod cache;
mod error;
mod file;
mod index;
mod solve;
mod solver;
mod symbol;
mod table;

#[cfg(feature = "cli")]
pub(crate) use cache::{Origin, Stamp, Step, TableCache};
pub use error::TableError;
pub(crate) use file::VERSION as FORMAT_VERSION;
pub use solver::Solver;
pub use table::Tablebase;
