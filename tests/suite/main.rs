//! The integration tests, as one program so that they link once and share their helpers.
//!
//! Those of the library run without the feature `cli`. No test touches the user's cache, and none asserts how long something takes.

mod coach;
mod handicap;
mod history;
mod notation;
mod player;
#[cfg(feature = "cli")]
mod program;
mod properties;
mod rules;
mod sampler;
mod support;
mod tablebase;
