//! The documented limits on the size of a game record, all far above real use.

/// The longest game. In a record, the side lines count too.
pub(crate) const MAX_GAME_PLIES: usize = 500_000;
/// The most that the comments of one game may hold. One of them still fits into a line.
pub(crate) const MAX_COMMENT_BYTES: usize = 4_000_000;
/// How deeply side lines may be nested in a record.
pub(crate) const MAX_BRACKET_DEPTH: usize = 1000;
