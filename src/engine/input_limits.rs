//! The limits on what a host (a GUI or script) may send to the engine. All are far higher than real use needs.
//! `protocol.md` lists them.

use std::ops::RangeInclusive;

/// The longest game that the commands `review`, `chart` and `annotate` accept. The limit keeps these commands short, so
/// that a `quit` sent after one of them is not delayed for long.
pub(crate) const MAX_REVIEW_PLIES: usize = 1000;
/// The most puzzles on a sheet to print. They fill a hundred pages, and their answers fill as many.
pub(crate) const MAX_SHEET_PUZZLES: usize = 600;
/// The longest title of a diagram or a sheet, in characters.
pub(crate) const MAX_TITLE_CHARS: usize = 100;
/// The longest time on a clock, in milliseconds. That is about thirty years.
pub(crate) const MAX_CLOCK_MILLISECONDS: u64 = 1_000_000_000_000;
/// The maximum depth of a perft, in plies.
pub(crate) const MAX_PERFT_DEPTH: u8 = 30;
/// The allowed sizes of the hash table, in MiB.
pub(crate) const HASH_MEBIBYTES: RangeInclusive<i64> = 1..=65_536;
/// The allowed numbers of search threads.
pub(crate) const THREADS: RangeInclusive<i64> = 1..=256;
/// How many commands may wait in the queue during a search. When the queue is this long, the engine pauses reading its
/// input.
pub(crate) const MAX_QUEUED_COMMANDS: usize = 100_000;
/// How many bytes of commands may wait in the queue during a search. When the queue is this large, the engine pauses
/// reading its input.
pub(crate) const MAX_QUEUED_BYTES: usize = 64 << 20;
