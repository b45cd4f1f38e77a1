//! Judges the moves of a game against best play.

mod choices;

pub(crate) use self::choices::{Choices, Verdict, replay, result};
