//! The documented limits on what a host may send. All are far above real use. `protocol.md` lists them.

use std::ops::RangeInclusive;

/// The longest game that `review`, `chart` and `annotate` accept, so that a `quit` sent after them is not delayed for
/// long.
pub(crate) const MAX_REVIEW_PLIES: usize = 1000;
/// The longest time on a clock, in milliseconds. That is about thirty years.
pub(crate) const MAX_CLOCK_MILLISECONDS: u64 = 1_000_000_000_000;
/// The maximum depth of a perft, in plies.
pub(crate) const MAX_PERFT_DEPTH: u8 = 30;
/// The allowed sizes of the hash table, in MiB.
pub(crate) const HASH_MEBIBYTES: RangeInclusive<i64> = 1..=65_536;
/// The allowed numbers of search threads.
pub(crate) const THREADS: RangeInclusive<i64> = 1..=256;
/// How many commands may be queued behind a search before the engine pauses reading its input.
pub(crate) const MAX_QUEUED_COMMANDS: usize = 100_000;
/// How many bytes of commands may be queued behind a search before the engine pauses reading its input.
pub(crate) const MAX_QUEUED_BYTES: usize = 64 << 20;
