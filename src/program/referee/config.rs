//! How to start one engine, and the limits under which it plays.

use super::clock::Pace;
use super::options::OptionValue;
use super::process::CommandLine;
use super::protocol::Protocol;

/// An engine as the user has entered it.
#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    pub(crate) command: CommandLine,
    pub(crate) protocol: Protocol,
    /// In place of the one that it gives itself.
    pub(crate) name: Option<String>,
    pub(crate) options: Vec<OptionValue>,
    pub(crate) pace: Pace,
}
