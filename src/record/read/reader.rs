//! What the readers of the formats have in common.

use super::context::Context;
use super::source::Line;

/// A format that one of its lines gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Json,
    Pgn,
    Kif,
    Link,
    Epd,
}

/// Reads a format whose games span lines.
pub(super) trait Reader {
    /// Whether `line`, which looks like `format`, is still this reader's.
    fn wants(&self, line: &Line, format: Option<Format>) -> bool;
    fn take(&mut self, line: &Line, context: &mut Context);
    /// Hands in the game under way.
    fn finish(&mut self, context: &mut Context);
}
