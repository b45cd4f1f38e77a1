//! Unicode's normal forms. A Worker asks the browser for them, since their tables would be a twentieth of the page.

/// `text` without full-width letters, digits and signs, half-width kana, or accents apart from their letters.
pub(crate) fn composed(text: &str) -> String {
    normalize(text, true)
}

/// As [`composed`], in small letters and without accents.
pub(crate) fn plain(text: &str) -> String {
    let is_accent = |c: char| ('\u{300}'..='\u{36f}').contains(&c);
    composed(&normalize(&text.to_lowercase().replace('ł', "l"), false).replace(is_accent, ""))
}

/// `text` in the form NFKC if it `composes`, and else in NFKD.
#[cfg(not(web_worker))]
fn normalize(text: &str, composes: bool) -> String {
    use unicode_normalization::UnicodeNormalization;
    if composes { text.nfkc().collect() } else { text.nfkd().collect() }
}

#[cfg(web_worker)]
fn normalize(text: &str, composes: bool) -> String {
    // SAFETY: the script supplies this function with this signature.
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// Returns the length of the normal form, and writes that to `out` if it has the `room`.
        #[link_name = "normalize"]
        fn by_browser(text: *const u8, len: usize, composes: bool, out: *mut u8, room: usize) -> usize;
    }
    let mut out = vec![0; text.len()];
    loop {
        // SAFETY: the script reads only `text`, and writes at most `out.len()` bytes to `out`.
        let len = unsafe { by_browser(text.as_ptr(), text.len(), composes, out.as_mut_ptr(), out.len()) };
        if let Some(normal) = out.get(..len) {
            return String::from_utf8_lossy(normal).into_owned();
        }
        out.resize(len, 0);
    }
}
