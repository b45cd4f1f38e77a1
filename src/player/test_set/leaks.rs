//! Finds the positions that must be kept out of training data, because they would give away the test set's answers.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use crate::rules::{Position, RuleSet};

/// Returns whether the value of `position`, or the value of one of its moves, would tell a bot something about a test
/// set.
pub(crate) fn is_revealed_by(position: Position) -> bool {
    static SECRET_KEYS: LazyLock<FxHashSet<u64>> = LazyLock::new(secret_keys);
    let is_secret = |position| SECRET_KEYS.contains(&shared_key(position));
    is_held_out(position)
        || is_secret(position)
        || position.legal_moves().iter().any(|&mv| is_secret(position.play_unchecked(mv)))
}

/// Returns a key for `position` that does not change if the board is mirrored, the colours are swapped, or the other
/// rule set is used.
fn shared_key(position: Position) -> u64 {
    position.with_rules(RuleSet::ZlapmyLwa).canonical_key()
}

/// Returns whether `position` is reserved for test sets, and so must not be used for training. One position in 64 is
/// reserved, chosen by a hash of its key.
fn is_held_out(position: Position) -> bool {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    shared_key(position).wrapping_mul(ODD) < u64::MAX / 64
}

/// Returns the keys of the positions that must be kept out of training data. These are the test positions of both rule
/// sets, and all positions up to two plies after them.
///
/// A bot that had memorised the values of such positions could look up the best move of a test position.
fn secret_keys() -> FxHashSet<u64> {
    const PLIES: usize = 2;
    // The moves are generated under the Japanese rules. That covers both rule sets, because every move that is legal
    // under the Polish rules is also legal under the Japanese rules.
    let test_positions = RuleSet::ALL.iter().flat_map(|&rules| super::positions(rules));
    let mut positions = Vec::from_iter(test_positions.map(|position| position.with_rules(RuleSet::Dobutsu)));
    let mut keys = FxHashSet::from_iter(positions.iter().copied().map(shared_key));
    for _ in 0..PLIES {
        let children = |parent: Position| parent.legal_moves().into_iter().map(move |mv| parent.play_unchecked(mv));
        // Finished games need not be hidden, because anyone can tell their value from the rules.
        let unfinished = positions.into_iter().flat_map(children).filter(|child| child.outcome().is_none());
        positions = unfinished.filter(|&child| keys.insert(shared_key(child))).collect();
    }
    keys
}
