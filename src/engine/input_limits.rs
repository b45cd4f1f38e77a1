//! The stated limits on input, all far above real use. `protocol.md` lists them.

use std::ops::RangeInclusive;

/// The longest game that the protocol's `review` takes, so that a `quit` after it is soon obeyed.
pub(crate) const MAX_REVIEW_PLIES: usize = 1000;
/// The longest time on a clock, in milliseconds: some thirty years.
pub(crate) const MAX_CLOCK_MILLISECONDS: u64 = 1_000_000_000_000;
/// The deepest perft.
pub(crate) const MAX_PERFT_DEPTH: u8 = 30;
/// The sizes of the hash table, in MiB.
pub(crate) const HASH_MEBIBYTES: RangeInclusive<i64> = 1..=65_536;
/// The numbers of search threads.
pub(crate) const THREADS: RangeInclusive<i64> = 1..=256;
/// How many commands may wait for a search before reading pauses.
pub(crate) const MAX_QUEUED_COMMANDS: usize = 100_000;
/// How much memory they may take before reading pauses.
pub(crate) const MAX_QUEUED_BYTES: usize = 64 << 20;
