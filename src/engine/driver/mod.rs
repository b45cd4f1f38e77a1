//! The drivers, which give a [`Server`](crate::engine::protocol::Server) its lines and run its jobs.
//!
//! `threaded` is the program's. [`embedded`] does everything on its caller's thread. `worker` is the one behind
//! `engine.js`.

mod embedded;
mod sliced;
#[cfg(test)]
mod tests;
mod threaded;
#[cfg(web_worker)]
mod worker;

pub use self::embedded::EmbeddedEngine;
pub(crate) use self::threaded::serve;
