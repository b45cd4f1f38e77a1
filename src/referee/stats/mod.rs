//! What the games of a match say about the two engines.

mod tally;

pub(crate) use self::tally::Tally;
