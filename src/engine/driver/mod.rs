//! The drivers: the event loops that run the engine. A driver passes each input line from the host (the GUI or script)
//! to a [`Server`](crate::engine::protocol::Server), runs the engine's searches and other jobs, and delivers the
//! replies.
//!
//! The native program uses `threaded`. The public [`EmbeddedEngine`] in `embedded` does everything on its caller's
//! thread. The static web site's `engine.js` uses `worker`, which runs in a Web Worker.

mod embedded;
mod sliced;
#[cfg(test)]
mod tests;
mod threaded;
#[cfg(web_worker)]
mod worker;

pub use self::embedded::EmbeddedEngine;
pub(crate) use self::threaded::serve;
