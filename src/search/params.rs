//! The search's tuning parameters. Scores are in hundredths of a chick, and depths in plies.
//!
//! They were tuned with `lab errors`, to minimise the share of bad moves at a few milliseconds a move.

/// The maximum depth of an iteration, in plies.
pub(crate) const MAX_DEPTH: u8 = 250;
/// The maximum length of a line, including the quiescence search.
pub(super) const MAX_PLY: usize = 255;

// Aspiration windows
pub(super) const ASPIRATION_MIN_DEPTH: i32 = 4;
pub(super) const ASPIRATION_FIRST_MARGIN: i32 = 80;
/// The margin doubles each time that the score falls outside the window. At this size the window becomes infinite.
pub(super) const ASPIRATION_MAX_MARGIN: i32 = 1000;

// Proofs
/// A win or a loss within this many plies gets its exact length, from a search without pruning that takes milliseconds.
pub(super) const NEAR_PLIES: usize = 9;
/// After this many nodes, the search for a result within [`NEAR_PLIES`] runs even if no win or loss has been seen.
pub(super) const NEAR_SEARCH_NODES: u64 = 500_000;
/// How many plies past the length of a win or a loss the search must go, before reductions are unlikely to hide a
/// shorter one.
pub(crate) const PROOF_SPARE_DEPTH: u8 = 8;

// The hash table
/// Nodes below this depth skip the hash table, because searching them is quicker than a cache miss.
pub(super) const HASH_MIN_DEPTH: i32 = 2;
/// When the hash table chooses an entry to replace, being one search older counts as much as this many plies of depth.
pub(super) const HASH_DEPTH_PER_GENERATION: u32 = 4;

// Internal iterative reduction
pub(super) const IIR_MIN_DEPTH: i32 = 4;

// Move ordering
pub(super) const ORDER_THREAT_BONUS: i32 = 500;
pub(super) const ORDER_HISTORY_DIVISOR: i32 = 16;

// History
pub(super) const HISTORY_BONUS_PER_DEPTH: i32 = 100;
pub(super) const HISTORY_MAX_BONUS: i32 = 1200;
pub(super) const HISTORY_LIMIT: i32 = 8192;

// Futility pruning
pub(super) const FUTILITY_MAX_DEPTH: i32 = 7;
pub(super) const FUTILITY_MARGIN_PER_DEPTH: i32 = 100;

// Late move reductions, in hundredths of a ply
pub(super) const LMR_BASE: i32 = 70;
pub(super) const LMR_LOG_DIVISOR: i32 = 10;
/// The shortfall is how far a move's evaluation lies below alpha.
pub(super) const LMR_MAX_SHORTFALL: i32 = 400;
pub(super) const LMR_SHORTFALL_DIVISOR: i32 = 2;
pub(super) const LMR_THREAT_RELIEF: i32 = 50;
pub(super) const LMR_HISTORY_DIVISOR: i32 = 100;

// Quiescence
/// Quiescence search follows captures for only this many plies, because the network already accounts for exchanges.
pub(super) const QUIESCENCE_CAPTURE_PLIES: i32 = 2;

/// The maximum number of nodes between two pauses of a search that runs in slices. They take some tens of milliseconds.
pub(super) const SLICE_NODES: u64 = 250_000;
