//! The integration tests, as one program so that they link once and share their helpers.
//!
//! No test touches the user's cache, and none asserts how long something takes.

mod analyze;
mod cache;
mod command_line;
mod conversations;
mod levels;
mod limits;
mod notation;
mod play;
mod properties;
#[cfg(unix)]
mod referee;
mod rules;
mod search;
mod soak;
mod support;
mod table_play;
mod tablebase;
mod transcripts;
