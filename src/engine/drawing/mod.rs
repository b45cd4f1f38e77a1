//! Draws pictures of the game as SVG: the pieces, a diagram of a position, and a sheet of puzzles to print.
//!
//! The pictures use no style sheet, script or other file, so they look the same in a page, a slide and on paper.

mod diagram;
mod sheet;
mod svg;
mod tiles;

use thiserror::Error;

pub(crate) use self::diagram::Diagram;
pub(crate) use self::sheet::{Sheet, SheetPuzzle, Task};
pub(crate) use self::tiles::{tile, xboard_pieces};
use crate::engine::input_limits::{MAX_SHEET_PUZZLES, MAX_TITLE_CHARS};
use crate::notation::text::nfkc;
use crate::notation::{Escaped, MoveError, Rows, WrittenMove};
use crate::rules::{Move, Position};

/// The reason why a picture cannot be drawn.
#[derive(Debug, Error)]
pub(crate) enum DrawingError {
    #[error("a title may have at most {MAX_TITLE_CHARS} characters")]
    LongTitle,
    #[error("a sheet needs from 1 to {MAX_SHEET_PUZZLES} puzzles, not {0}")]
    SheetSize(usize),
    #[error("the solution has no move")]
    NoSolution,
    #[error("a picture has room for {} arrows", Diagram::MAX_ARROWS)]
    ManyArrows,
    #[error("cannot draw the move '{0}': {1}")]
    BadMove(String, MoveError),
}

/// Parses a move to draw, in any notation that a game record may use. It must be legal in `position`.
pub(crate) fn parse_move(position: Position, text: &str, rows: Option<Rows>) -> Result<Move, DrawingError> {
    let resolved = WrittenMove(&nfkc(text)).resolve(position, None, rows);
    resolved.map_err(|reason| DrawingError::BadMove(Escaped::short(text).to_string(), reason))
}

/// Like [`parse_move`], for moves that are played one after another.
pub(crate) fn parse_line(
    mut position: Position,
    texts: &[impl AsRef<str>],
    rows: Option<Rows>,
) -> Result<Vec<Move>, DrawingError> {
    let mut play = |text: &str| parse_move(position, text, rows).inspect(|&mv| position = position.play_unchecked(mv));
    texts.iter().map(|text| play(text.as_ref())).collect()
}

fn check_title(title: &str) -> Result<(), DrawingError> {
    if title.chars().nth(MAX_TITLE_CHARS).is_some() { Err(DrawingError::LongTitle) } else { Ok(()) }
}
