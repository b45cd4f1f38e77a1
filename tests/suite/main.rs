//! The integration tests. They form a single test binary, so that they are linked only once and can share helpers.
//!
//! The tests in `program` run the real executable and need the feature `cli`. The others test the library and need no
//! feature. No test touches the user's cache folder, and no test asserts how long something takes.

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
