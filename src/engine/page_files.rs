//! Generates the files of the web page that are derived from Rust data: the pictures of the pieces, and the page's
//! texts in each language.

use crate::engine::drawing::tile;
use crate::engine::words::Language;
use crate::rules::{Animal, Color, Piece};

/// Returns the name and the contents of each generated file.
pub(crate) fn all() -> impl Iterator<Item = (String, String)> {
    let pieces = Color::ALL.into_iter().flat_map(|color| Animal::ALL.map(|animal| Piece::new(color, animal)));
    let tiles = pieces.map(|piece| (format!("{}-{}.svg", piece.color.side_name(), piece.animal), tile(piece)));
    let words = Language::ALL.map(|language| {
        let json = serde_json::Value::from_iter(language.page_words()).to_string();
        (format!("words-{}.json", language.code()), json)
    });
    tiles.chain(words)
}
