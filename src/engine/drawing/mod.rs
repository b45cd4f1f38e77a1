//! Draws pictures of the game as SVG.

mod tiles;

pub(crate) use self::tiles::{tile, xboard_pieces};
