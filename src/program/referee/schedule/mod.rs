//! The two schedules: a match between two engines, and the rating of one engine.

mod matches;
mod rating;

pub(crate) use self::matches::MatchSchedule;
pub(crate) use self::rating::RatingSchedule;
