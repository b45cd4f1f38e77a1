//! Tests of files that are not in UTF-8.

use encoding_rs::{EUC_JP, Encoding, SHIFT_JIS, UTF_8, UTF_16LE, WINDOWS_1250, WINDOWS_1252};

use super::{Defaults, diagnostics, no_defaults, read, records, summaries};
use crate::notation::text::Locale;
use crate::rules::Color;

/// For each language: a locale, its Windows encoding, and some names.
const LANGUAGES: [(&str, &Encoding, &str); 4] = [
    (
        "pl-PL",
        WINDOWS_1250,
        "Michał Paweł Łukasz Żaneta Józef Małgorzata Zośka Jaś Ścibor Wójcik Dąbrowski Wałęsa Żółć Łódź Gdańsk Poznań \
         Śliwa Źrebak Świątek Ślęzak Kość Łoś Ćma słoń „Lew” Ala–Ola Błażej Ząb Oleńka Kasia… José Müller",
    ),
    (
        "ja_JP.UTF-8",
        SHIFT_JIS,
        "田中 たなか タナカ 佐藤 鈴木 高橋 山田太郎 さくら ゆい ケン 林 森 東 あ 伊藤 渡辺 中村 加藤 りん 大 谷 かな A級のゆい",
    ),
    (
        "fr-FR",
        WINDOWS_1252,
        "Hélène François Zoë Noël Benoît Jérôme Éloïse Gaëlle Lœuillet Agnès Çelik Maïté André Château",
    ),
    ("de", WINDOWS_1252, "Müller Jürgen Weiß Größe Käthe Öztürk Jörg Bäcker Übel Süß Straßer Löwe"),
];

fn under(locale: &str) -> Defaults {
    Defaults { locale: Locale::named(locale), ..no_defaults() }
}

fn pgn(name: &str) -> String {
    format!("[White \"{name}\"]\n1. Gc2 *\n\n")
}

fn names(bytes: &[u8], defaults: Defaults) -> Vec<String> {
    records(bytes, defaults).iter().filter_map(|record| record.player(Color::First)).map(str::to_owned).collect()
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_single_name_is_read_correctly_under_its_own_locale() {
    let mut wrong = Vec::new();
    for (locale, encoding, list) in LANGUAGES {
        wrong.extend(list.split(' ').filter(|&name| names(&encoding.encode(&pgn(name)).0, under(locale)) != [name]));
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn under_any_locale_a_note_quotes_the_name_as_it_was_read() {
    for (_, encoding, list) in LANGUAGES {
        for (name, locale) in list.split(' ').flat_map(|name| ["C", "en-US", "pl", "ja", "fr"].map(|it| (name, it))) {
            let (entries, notes) = read(encoding.encode(&pgn(name)).0, under(locale));
            let found = entries[0].record.as_ref().unwrap().player(Color::First).unwrap();
            let is_quoted = notes.iter().any(|note| note.contains("Line 1 reads: '[White"));
            assert!(found == name || is_quoted, "{name} under {locale}: {notes:?}");
        }
    }
    let (_, notes) = read(b"2c2b\n# Micha\xb3\n", under("pl"));
    assert!(notes[0].contains("read as windows-1250") && notes[0].ends_with("Line 2 reads: '# Michał'"), "{notes:?}");
}

#[test]
fn a_line_that_happens_to_be_valid_utf8_has_the_encoding_of_its_file() {
    for list in [["RÓŻA", "Michał"], ["Paweł", "RÓŻA"], ["KRÓŁ", "Żaneta"]] {
        assert_eq!(names(&WINDOWS_1250.encode(&list.map(pgn).concat()).0, under("pl")), list);
    }
}

#[test]
fn the_first_name_may_come_late_and_the_file_may_end_within_a_character() {
    let text = "startpos moves 2c2b\n".repeat(5000) + &pgn("Żaneta");
    assert_eq!(names(&WINDOWS_1250.encode(&text).0, under("pl")), ["Żaneta"]);
    for encoding in [SHIFT_JIS, UTF_8] {
        let bytes = encoding.encode("手合割：平手\n先手：たなか").0;
        assert_eq!(names(&bytes[..bytes.len() - 1], under("ja")), ["たな\u{fffd}"]);
    }
}

#[test]
fn a_stray_byte_in_utf8_is_shown_in_a_note() {
    let bytes = [pgn("Michał").as_bytes(), b"# \xff"].concat();
    assert!(read(&bytes, no_defaults()).1[0].contains("Line 1 reads: '[White \"Micha"));
    let marked = [b"\xef\xbb\xbf", &bytes[..]].concat();
    for (bytes, encoding) in [(&bytes, Some(UTF_8)), (&marked, None)] {
        let defaults = Defaults { encoding, ..no_defaults() };
        assert_eq!(names(bytes, defaults), ["Michał"]);
        assert_eq!(read(bytes, defaults).1, ["some characters cannot be read, the first on line 4: '# \u{fffd}'"]);
    }
}

#[test]
fn a_named_encoding_replaces_the_guess_but_not_a_byte_order_mark() {
    let named = |encoding| Defaults { encoding: Some(encoding), ..no_defaults() };
    for encoding in [SHIFT_JIS, EUC_JP] {
        let bytes = encoding.encode(&pgn("林")).0.into_owned();
        assert_eq!((names(&bytes, named(encoding)), read(&bytes, named(encoding)).1), (vec!["林".to_owned()], vec![]));
    }
    assert_eq!(names(&utf16(&pgn("林")), named(UTF_16LE)), ["林"]);
    assert_eq!(names(format!("\u{feff}{}", pgn("林")).as_bytes(), named(SHIFT_JIS)), ["林"]);
}

#[test]
fn utf16_without_a_byte_order_mark_or_after_utf8_is_an_error() {
    let game = "[White \"Ala\"]\r\n1. Cxb3 *\r\n";
    let big_endian: Vec<u8> = format!("\u{feff}{game}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    for second in [utf16(game), utf16(&format!("\u{feff}{game}")), big_endian] {
        let bytes = [b"startpos moves 1d1c\n", &second[..]].concat();
        assert_eq!(summaries(&bytes), ["-: 1d1c", "error on line 2"]);
    }
    assert!(diagnostics(&read(utf16(game), no_defaults()).0)[0].contains("UTF-16 that has no byte-order mark"));
}
