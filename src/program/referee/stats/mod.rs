//! What the games of a match say about the two engines.

mod level;
mod pentanomial;
mod sprt;
mod standing;
mod tally;

pub(crate) use self::level::{Estimate, Results};
pub(crate) use self::sprt::{Hypothesis, Sprt};
pub(crate) use self::standing::Standing;
pub(crate) use self::tally::Tally;
