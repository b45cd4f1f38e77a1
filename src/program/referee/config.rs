//! How to start one engine, and the limits under which it plays.

use std::path::PathBuf;
use std::time::Duration;

use super::clock::MoveLimits;
use super::options::OptionValue;
use super::process::CommandLine;
use super::protocol::Protocol;
use crate::rules::RuleSet;

/// The user's settings for one engine.
#[derive(Clone, Debug)]
pub(crate) struct EngineConfig {
    pub(crate) command: CommandLine,
    /// The engine's working folder. `None` means the referee's working folder.
    pub(crate) folder: Option<PathBuf>,
    pub(crate) protocol: Protocol,
    pub(crate) rules: RuleSet,
    /// The engine's name in the results. `None` means the name that the engine sends in `id name`.
    pub(crate) name: Option<String>,
    pub(crate) options: Vec<OptionValue>,
    pub(crate) limits: MoveLimits,
    /// How long the engine may take to answer `usi`, `uci` or `isready`.
    pub(crate) ready_timeout: Duration,
}
