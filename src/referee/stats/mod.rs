//! What the games of a match say about the two engines.

mod elo;
mod pentanomial;
mod sprt;
mod standing;
mod tally;

#[cfg(feature = "lab")]
pub(crate) use self::tally::Tally;
pub(crate) use self::{
    sprt::{Hypothesis, Sprt},
    standing::Standing,
};
