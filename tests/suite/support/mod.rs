//! Helpers that several test modules share.

pub(crate) mod engine;
pub(crate) mod program;
pub(crate) mod reference;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// How many rounds a random test plays: `usual`, unless the environment variable `name` asks for a long run.
pub(crate) fn rounds(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |rounds| rounds.parse().unwrap())
}

pub(crate) fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}
