//! Referees games between USI and UCI engines that run as child processes. The rules core alone judges moves and
//! endings.
//!
//! From the bottom: a child [`process`] becomes an [`engine`] by the [`handshake`].
//! A [`contestant`] keeps one ready, a [`pairing`] of two plays each [`game`], and [`matches`](mod@matches) runs several
//! pairings on [`threads`]. A [`rating`] has one contestant play the levels instead.

mod clock;
mod config;
mod contestant;
mod engine;
mod event;
mod game;
mod handshake;
mod judge;
mod matches;
mod openings;
mod options;
mod other_rules;
mod pairing;
mod process;
mod protocol;
mod rating;
mod stats;
mod terms;
mod threads;

pub(crate) use self::clock::{Pace, TimeControl};
pub(crate) use self::config::Entrant;
pub(crate) use self::contestant::Introduction;
pub(crate) use self::engine::{RunningEngine, Silence};
pub(crate) use self::event::{Failure, Finished, MatchError, MatchEvent};
pub(crate) use self::game::{Breach, DEFAULT_MAX_PLIES, Reason};
pub(crate) use self::handshake::Unready;
pub(crate) use self::judge::Judge;
pub(crate) use self::openings::{Openings, drawn_openings};
pub(crate) use self::options::OptionValue;
pub(crate) use self::other_rules::{OtherRules, Repeated, RuleWatch};
pub(crate) use self::process::{CommandLine, EngineError, Postmortem, Transcript};
pub(crate) use self::protocol::Protocol;
pub(crate) use self::rating::{Answer, Estimate, Rating, RatingEvent, Results, TEST_SET_SIZE, TEST_SET_VERSION};
pub(crate) use self::stats::{Hypothesis, Sprt, Standing, Tally};
pub(crate) use self::terms::{Match, Seat};
pub(crate) use self::threads::Events;
