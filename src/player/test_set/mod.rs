//! The fixed positions with which the `rate` command tests a bot.
//!
//! Each rule set has a file with one SFEN on each line. The positions come from games like those of the
//! [`Sampler`](super::Sampler), played with seed 1. They are the first 1,000 positions that are reserved for testing
//! and in which a blunder is possible.
//!
//! The positions are stored in files instead of being generated when needed. Generating them takes the table of their
//! rule set. A sampler has only one table, but it must avoid the test positions of both rule sets.

mod leaks;

pub(crate) use self::leaks::is_revealed_by;
use crate::rules::{Position, RuleSet};

/// The version of the test set, which the `rate` command reports. Raise it after any change to the `.sfen` files, since
/// blunder counts from different sets cannot be compared.
pub(crate) const VERSION: u32 = 1;

/// The number of positions for each rule set.
pub(crate) const SIZE: usize = 1000;

/// Returns the test positions of `rules`, in the order in which the `rate` command gives them to a bot.
pub(crate) fn positions(rules: RuleSet) -> impl Iterator<Item = Position> {
    let sfens = match rules {
        RuleSet::ZlapmyLwa => include_str!("zlapmylwa.sfen"),
        RuleSet::Dobutsu => include_str!("dobutsu.sfen"),
    };
    sfens.lines().map(move |sfen| Position::from_sfen(sfen, rules).expect("the test set holds only valid SFENs"))
}
