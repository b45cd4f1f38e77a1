//! The documented limits on the size of a game record. They are all far above the size of any real game.

/// The maximum number of plies in a game. In a record, the plies of the variations count too.
pub(crate) const MAX_GAME_PLIES: usize = 500_000;
/// The maximum total size of a game's comments. It is less than the maximum line length, so any comment fits on a line.
pub(crate) const MAX_COMMENT_BYTES: usize = 4_000_000;
/// The maximum nesting depth of variations in a record.
pub(crate) const MAX_BRACKET_DEPTH: usize = 1000;
/// The maximum number of PGN tags or KIF headers that are kept for a game. Further ones are skipped, with a note.
pub(super) const MAX_TAGS: usize = 200;
