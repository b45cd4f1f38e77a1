//! The XBoard protocol (CECP), version 2.
//!
//! Here the engine keeps the game and moves unasked, so this dialect remembers the mode and the time
//! control, and attaches the search that they call for to each command that changes the game.

mod input;
mod output;
mod time_control;

use self::time_control::TimeControl;

/// What the engine does when the game changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Mode {
    /// It answers each move.
    #[default]
    Playing,
    /// It only follows.
    Forced,
    Analysing,
}

/// What an XBoard host has said that still holds.
#[derive(Debug, Default)]
pub(super) struct Xboard {
    mode: Mode,
    shows_thinking: bool,
    control: TimeControl,
}
