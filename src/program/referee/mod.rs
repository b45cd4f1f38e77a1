//! Referees games between USI and UCI engines, for the `match` and `rate` subcommands.
//!
//! Only the rules core decides whether a move is legal and whether a game is over. From the top down:
//!
//! | module | job |
//! |---|---|
//! | [`schedule`] | decides what is played next and counts the results: one schedule for `match`, one for `rate` |
//! | [`runner`] | gives a schedule's assignments to workers, each on its own thread |
//! | [`worker`] | plays one game, or asks for a move in one test position |
//! | [`engine`] | speaks USI or UCI to one engine, and restarts the engine after a failure |
//! | [`process`] | exchanges lines of text with a child process |

mod clock;
mod config;
mod engine;
mod game;
mod openings;
mod options;
mod process;
mod protocol;
mod reason;
mod runner;
mod schedule;
mod stats;
mod worker;

pub(crate) use self::clock::{MoveLimits, TimeControl};
pub(crate) use self::config::EngineConfig;
pub(crate) use self::engine::{Engine, Failure, NoAnswer, SetupError};
pub(crate) use self::game::{DEFAULT_MAX_PLIES, FinishedGame, Seat};
pub(crate) use self::openings::{Openings, drawn_openings};
pub(crate) use self::options::OptionValue;
pub(crate) use self::process::{CommandLine, EngineLog, ExitReport, ReceiveError};
pub(crate) use self::protocol::Protocol;
pub(crate) use self::reason::{Reason, parse_answer};
pub(crate) use self::runner::{Runner, RunnerConfig, Schedule};
pub(crate) use self::schedule::{MatchSchedule, RatingSchedule};
pub(crate) use self::stats::{Estimate, Hypothesis, MatchStats, Sprt, SprtState, Tally};
pub(crate) use self::worker::{Event, RunError};
