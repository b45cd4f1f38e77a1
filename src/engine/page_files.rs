//! Generates the files of the web page that are derived from Rust data: the pictures of the pieces, and the page's
//! texts in each language.

use serde_json::Value;

use crate::engine::drawing::tile;
use crate::engine::words::Language;
use crate::rules::{Animal, Color, Piece};

/// Returns the name and the contents of each generated file.
pub(crate) fn all() -> impl Iterator<Item = (String, String)> {
    let pieces = Color::ALL.into_iter().flat_map(|color| Animal::ALL.map(|animal| Piece::new(color, animal)));
    let tiles = pieces.map(|piece| (format!("{}-{}.svg", piece.color.side_name(), piece.animal), tile(piece)));
    let words = Language::ALL.map(|language| (language.code(), Value::from_iter(language.page_words())));
    tiles.chain([("words.json".to_owned(), Value::from_iter(words).to_string())])
}
