//! The documented limits on the size of a game record. They are all far above the size of any real game.

/// The maximum number of plies in a game. In a record, the plies of the variations count too.
pub(crate) const MAX_GAME_PLIES: usize = 500_000;
/// The maximum total size of a game's comments, in bytes. It is less than the maximum length of an input line, so a
/// comment that is written on one line can be read back.
pub(crate) const MAX_COMMENT_BYTES: usize = 4_000_000;
/// The maximum nesting depth of variations in a record.
pub(crate) const MAX_BRACKET_DEPTH: usize = 1000;
/// The maximum number of PGN tags or KIF headers that are kept for a game. Any more are skipped, and a note tells the
/// user.
pub(super) const MAX_TAGS: usize = 200;
