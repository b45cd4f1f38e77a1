//! The search's tuning parameters. Scores are in hundredths of a chick, and depths in plies.
//!
//! The parameters were tuned with the command `lab errors`, to minimise the share of bad moves when the search has a
//! few milliseconds for each move.

/// The maximum depth of an iteration, in plies.
pub(crate) const MAX_DEPTH: u8 = 250;
/// The maximum length of a line, including the quiescence search.
pub(super) const MAX_PLY: usize = 255;

// Aspiration windows
pub(super) const ASPIRATION_MIN_DEPTH: i32 = 4;
pub(super) const ASPIRATION_FIRST_MARGIN: i32 = 80;
/// The margin around the expected score doubles each time that the score falls outside the aspiration window. Once the
/// margin reaches this size, the bound that failed is set to infinity.
pub(super) const ASPIRATION_MAX_MARGIN: i32 = 1000;

// Proofs
/// For a win or a loss within this many plies, the search finds the exact length. It does so with an extra search
/// without pruning, which takes milliseconds.
pub(super) const NEAR_PLIES: usize = 9;
/// The extra search for a win or a loss within [`NEAR_PLIES`] normally runs once a longer win or loss has been found.
/// After this many nodes, it runs in any case.
pub(super) const NEAR_SEARCH_NODES: u64 = 500_000;
/// After finding a win or a loss in N plies, the search continues to a depth of N plus this number. By then, depth
/// reductions are unlikely to have hidden a shorter win or loss.
pub(crate) const PROOF_SPARE_DEPTH: u8 = 8;

// The hash table
/// A node with less remaining depth than this does not use the hash table, because searching the node is quicker than a
/// cache miss.
pub(super) const HASH_MIN_DEPTH: i32 = 2;
/// The weight of age against depth when the hash table chooses an entry to replace. An entry loses this many plies of
/// depth for each search that has started since it was written.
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
/// The cap on a move's shortfall, which is how far its evaluation lies below alpha. A move with a larger shortfall is
/// reduced more.
pub(super) const LMR_MAX_SHORTFALL: i32 = 400;
pub(super) const LMR_SHORTFALL_DIVISOR: i32 = 2;
pub(super) const LMR_THREAT_RELIEF: i32 = 50;
pub(super) const LMR_HISTORY_DIVISOR: i32 = 100;

// Quiescence
/// Quiescence search follows captures for only this many plies, because the evaluation network already accounts for
/// exchanges of pieces.
pub(super) const QUIESCENCE_CAPTURE_PLIES: i32 = 2;

/// The maximum number of nodes between two pauses, for a search that must pause so that its thread can handle commands.
/// This many nodes take some tens of milliseconds.
pub(super) const SLICE_NODES: u64 = 250_000;
