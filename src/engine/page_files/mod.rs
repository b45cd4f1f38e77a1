//! The files of the board's page that are generated: the tiles from the rules, and the labels from the catalogues.

mod tiles;

pub(crate) use self::tiles::xboard_pieces;
use crate::engine::words::Language;
use crate::rules::{Animal, Color, Piece};

/// The name and the text of each.
pub(crate) fn all() -> impl Iterator<Item = (String, String)> {
    let pieces = Color::ALL.into_iter().flat_map(|color| Animal::ALL.map(|animal| Piece::new(color, animal)));
    let tiles = pieces.map(|piece| (format!("{}-{}.svg", piece.color.side_name(), piece.animal), tiles::tile(piece)));
    let words = Language::ALL.map(|language| {
        let json = serde_json::Value::from_iter(language.page_words()).to_string();
        (format!("words-{}.json", language.code()), json)
    });
    tiles.chain(words)
}
