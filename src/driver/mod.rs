//! The drivers, which give a [`Server`](crate::protocol::Server) its lines and run its jobs.
//!
//! `threaded` is the program's. [`embedded`] does everything on its caller's thread.

mod embedded;
#[cfg(all(test, feature = "cli"))]
mod tests;
#[cfg(feature = "cli")]
mod threaded;

pub use self::embedded::EmbeddedEngine;
#[cfg(feature = "cli")]
pub(crate) use self::threaded::serve;
