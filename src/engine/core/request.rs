//! A request for a search or a perft. The protocol code builds it and passes it to [`Engine::go`](super::Engine::go).

use super::time::Timing;
use crate::rules::Move;
use crate::search::Limits;

/// What the host asks for. The kind decides which work is done and which reply the host gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
pub(crate) enum RequestKind {
    /// A plain `go`: a move to play, chosen at the skill level that the options set.
    #[default]
    Move,
    /// A full-strength search that ignores the skill level. It is used for XBoard's `analyze` and `hint`, and for every
    /// coach command.
    Analysis,
    /// A forced win, which is reported as soon as it is found: USI's `go mate`.
    ForcedWin,
    /// A count of move sequences: `go perft`.
    Perft,
}

/// The parameters of one `go` command.
#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    pub(crate) kind: RequestKind,
    /// The limits on depth and nodes. For a perft, the depth is the length of the counted move sequences.
    pub(crate) limits: Limits,
    pub(crate) timing: Timing,
    /// The moves to search: the legal moves that were listed after `go searchmoves`. If the list is empty, every legal
    /// move is searched.
    pub(crate) moves: Vec<Move>,
}
