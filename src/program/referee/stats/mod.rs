//! Statistics on game results: the score, the Elo difference, the SPRT, and the estimate of a level.

mod level;
mod match_stats;
mod pentanomial;
mod sprt;
mod tally;

pub(crate) use self::level::{Estimate, LevelResults};
pub(crate) use self::match_stats::MatchStats;
pub(crate) use self::sprt::{Hypothesis, Sprt, SprtState};
pub(crate) use self::tally::Tally;
