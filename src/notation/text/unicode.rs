//! Unicode normalisation, so that texts which look alike compare as equal.

use unicode_normalization::UnicodeNormalization;

/// Returns `text` in the normal form NFC. For example, `o` followed by a combining accent becomes the one letter `ó`.
pub(crate) fn nfc(text: &str) -> String {
    text.nfc().collect()
}

/// Returns `text` in the normal form NFKC. For example, the full-width `２ｂ` becomes `2b`.
pub(crate) fn nfkc(text: &str) -> String {
    text.nfkc().collect()
}

/// Returns `text` in NFKC, in lower case and without accents. For example, `Słoń` becomes `slon`.
pub(crate) fn plain(text: &str) -> String {
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    text.to_lowercase().replace('ł', "l").nfkd().filter(|c| !is_accent(c)).nfc().collect()
}
