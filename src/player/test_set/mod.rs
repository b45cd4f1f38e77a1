//! The fixed positions with which the `rate` command tests a bot.
//!
//! Each rule set has a file with one SFEN on each line. The positions come from games that were played as the
//! [`Sampler`](super::Sampler) plays them, with seed 1: they are the first 1,000 held-out positions in which a blunder
//! is possible. They are stored because the sampler must avoid the positions of both rule sets, and has the table of
//! only one.

use crate::rules::{Position, RuleSet};

/// The version that `rate` reports. Raise it after any change to the files, since blunder counts from different sets
/// cannot be compared.
pub(crate) const VERSION: u32 = 1;

/// The number of positions for each rule set.
pub(crate) const SIZE: usize = 1000;

/// Returns the test positions of `rules`, in the order in which `rate` asks them.
pub(crate) fn positions(rules: RuleSet) -> impl Iterator<Item = Position> {
    let sfens = match rules {
        RuleSet::ZlapmyLwa => include_str!("zlapmylwa.sfen"),
        RuleSet::Dobutsu => include_str!("dobutsu.sfen"),
    };
    sfens.lines().map(move |sfen| Position::from_sfen(sfen, rules).expect("the test set holds only valid SFENs"))
}
