//! The catalogue's words as people type them: in any language and letter case, with or without accents.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Language;
use crate::rules::Animal;

/// `text` in small letters, without accents.
pub(crate) fn plain(text: &str) -> String {
    text.to_lowercase().replace('ł', "l").nfkd().filter(|&c| !is_combining_mark(c)).collect()
}

/// The animal that `word` names, in whatever case grammar has put it.
pub(crate) fn animal_named(word: &str) -> Option<Animal> {
    let word = plain(word);
    let is_named = |&animal: &Animal| {
        Language::ALL.iter().flat_map(|language| language.names(animal)).any(|name| plain(&name) == word)
    };
    Animal::ALL.into_iter().find(is_named)
}
