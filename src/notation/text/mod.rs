//! The one place where bytes become text, a line at a time and in bounded memory.
//!
//! A line ends in LF, CRLF or CR. [`Lines`] reads a conversation, which is in UTF-8 or UTF-16. [`FileLines`] reads a
//! file, which may be in an older encoding too.

mod unicode;

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub(crate) use encoding_rs::Encoding;
use encoding_rs::{SHIFT_JIS, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use thiserror::Error;

pub(crate) use self::unicode::{composed, plain};

/// The longest line, of a command, a record or an opponent's output.
pub(crate) const MAX_LINE_BYTES: usize = 4 << 20;

/// Why a line cannot be taken at its word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub(crate) enum Flaw {
    #[error("the line is longer than the limit of {MAX_LINE_BYTES} bytes")]
    TooLong,
    #[error("the line is not valid UTF-8")]
    NotUnicode,
}

/// One line, without its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct InputLine {
    /// Bad bytes are replaced, and of a line that is too long only the beginning is kept.
    pub(crate) text: String,
    pub(crate) flaw: Option<Flaw>,
}

/// The byte-order mark of the Unicode text that begins with `start`, whether it has one or not.
///
/// UTF-16 shows in the first two bytes: by its mark, or by the zero half of an ASCII character.
pub(crate) fn byte_order_mark(start: &[u8]) -> &'static [u8] {
    match start {
        [0xff, 0xfe, ..] | [b'\t'..=b'~', 0, ..] => b"\xff\xfe",
        [0xfe, 0xff, ..] | [0, b'\t'..=b'~', ..] => b"\xfe\xff",
        _ => b"\xef\xbb\xbf",
    }
}

/// A stream with a byte-order mark put before it, by which the decoder knows the encoding.
///
/// The decoder would otherwise wait for three bytes, and a host whose first line is `d` has sent only two.
struct Marked<R> {
    source: R,
    /// The mark and the bytes that were read to choose it. `None` until then.
    start: Option<VecDeque<u8>>,
}

impl<R: Read> Read for Marked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = match &mut self.start {
            Some(start) => start,
            None => {
                let mut first = Vec::new();
                self.source.by_ref().take(2).read_to_end(&mut first)?;
                self.start.insert([byte_order_mark(&first), &first].concat().into())
            }
        };
        if start.is_empty() { self.source.read(buffer) } else { start.read(buffer) }
    }
}

/// The bytes of one line. They are UTF-8 unless the source is in an encoding that nobody has named.
struct RawLine {
    bytes: Vec<u8>,
    is_too_long: bool,
}

impl RawLine {
    fn is_utf8(&self) -> bool {
        // A line that was cut short may end within a character.
        self.is_too_long || str::from_utf8(&self.bytes).is_ok()
    }

    fn decode(self, encoding: &'static Encoding) -> InputLine {
        let (text, has_bad_bytes) = encoding.decode_without_bom_handling(&self.bytes);
        let flaw = if self.is_too_long { Some(Flaw::TooLong) } else { has_bad_bytes.then_some(Flaw::NotUnicode) };
        // Byte-order marks also turn up in the middle of joined files, and zero-width spaces in pasted text.
        // The substitute character is how DOS ends a file.
        InputLine { text: text.replace(['\u{feff}', '\u{200b}', '\u{1a}'], ""), flaw }
    }
}

/// The lines of a conversation. It never waits for more than the line that it returns.
pub(crate) struct Lines<R> {
    source: BufReader<DecodeReaderBytes<Marked<R>, Vec<u8>>>,
    after_carriage_return: bool,
    /// Whether the rest of a line that was too long is being thrown away.
    is_skipping: bool,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(source: R) -> Self {
        Self::in_encoding(source, None)
    }

    /// A real byte-order mark counts for more than a `named` encoding.
    fn in_encoding(source: R, named: Option<&'static Encoding>) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(named).bom_override(true).strip_bom(true).utf8_passthru(named.is_none());
        let source = Marked { source, start: named.map(|_| VecDeque::new()) };
        Self { source: BufReader::new(decoder.build(source)), after_carriage_return: false, is_skipping: false }
    }

    fn next_raw(&mut self) -> io::Result<Option<RawLine>> {
        /// Enough of a long line to tell which command it was.
        const KEPT_OF_LONG_LINE: usize = 64;
        let mut bytes = Vec::new();
        while let Some(byte) = self.source.by_ref().bytes().next().transpose()? {
            let after_carriage_return = std::mem::replace(&mut self.after_carriage_return, byte == b'\r');
            match byte {
                b'\n' if after_carriage_return => {}
                b'\n' | b'\r' if self.is_skipping => self.is_skipping = false,
                b'\n' | b'\r' => return Ok(Some(RawLine { bytes, is_too_long: false })),
                _ if self.is_skipping => {}
                _ if bytes.len() == MAX_LINE_BYTES => {
                    self.is_skipping = true;
                    return Ok(Some(RawLine { bytes: bytes[..KEPT_OF_LONG_LINE].to_vec(), is_too_long: true }));
                }
                _ => bytes.push(byte),
            }
        }
        Ok((!bytes.is_empty()).then_some(RawLine { bytes, is_too_long: false }))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<InputLine>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_raw().transpose().map(|line| Ok(line?.decode(UTF_8)))
    }
}

/// The lines of a file. Unless its encoding is named, that of all the lines that are not Unicode is guessed, once.
pub(crate) struct FileLines<R> {
    lines: Lines<R>,
    /// What was read to make the guess.
    ahead: VecDeque<io::Result<RawLine>>,
    guessed: Option<&'static Encoding>,
}

impl<R: Read> FileLines<R> {
    pub(crate) fn new(source: R, named: Option<&'static Encoding>) -> Self {
        Self { lines: Lines::in_encoding(source, named), ahead: VecDeque::new(), guessed: None }
    }

    pub(crate) fn guessed_encoding(&self) -> Option<&'static Encoding> {
        self.guessed
    }

    /// Guesses from the `first` line that is not Unicode, and from those like it among the next thousand.
    fn guess(&mut self, first: &[u8]) -> &'static Encoding {
        const MAX_LINES: usize = 1000;
        let mut sample = [first, b"\n"].concat();
        let mut bytes_ahead = 0;
        while self.ahead.len() < MAX_LINES
            && bytes_ahead < MAX_LINE_BYTES
            && let Some(line) = self.lines.next_raw().transpose()
        {
            bytes_ahead += line.as_ref().map_or(MAX_LINE_BYTES, |line| line.bytes.len());
            sample.extend(line.iter().filter(|line| !line.is_utf8()).flat_map(|line| line.bytes.iter().chain(b"\n")));
            self.ahead.push_back(line);
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        // The last line's end is left out, so that a file which was cut within a character is still recognised.
        detector.feed(&sample[..sample.len() - 1], false);
        detector.guess(Some(likely_domain(&sample)), Utf8Detection::Deny)
    }
}

impl<R: Read> Iterator for FileLines<R> {
    type Item = io::Result<InputLine>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.ahead.pop_front().or_else(|| self.lines.next_raw().transpose())?;
        Some(line.map(|line| {
            if line.is_utf8() {
                return line.decode(UTF_8);
            }
            let encoding = self.guessed.unwrap_or_else(|| self.guess(&line.bytes));
            self.guessed = Some(encoding);
            line.decode(encoding)
        }))
    }
}

/// The detector's hint of where a text comes from. Without one, it gets half of all players' names wrong.
///
/// This game is written down in Japan and in Poland. The detector expects Windows-1250 of the Czech domain, but ISO
/// 8859-2 of the Polish one.
fn likely_domain(sample: &[u8]) -> &'static [u8] {
    let is_japanese = |c| matches!(c, '、'..='\u{9fff}' | '！'..='～');
    let (text, _) = SHIFT_JIS.decode_without_bom_handling(sample);
    // A Polish word turns into a stray kanji among Latin letters, but never into kana or a whole word of kanji.
    let mut words = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic());
    let has_kana = text.contains(|c| matches!(c, '、'..='ヿ' | '！'..='～'));
    if has_kana || words.any(|word| !word.is_empty() && word.chars().all(is_japanese)) { b"jp" } else { b"cz" }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_JP, UTF_16LE, WINDOWS_1250};

    use super::*;

    /// Gives one byte at a time, as a slow pipe does, and fails where a pipe would wait for more.
    struct Pipe<'a>(&'a [u8]);

    impl Read for Pipe<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            assert!(!self.0.is_empty(), "it waits for more than its line");
            self.0.by_ref().take(1).read(buffer)
        }
    }

    fn read(bytes: impl Read) -> Vec<(String, Option<Flaw>)> {
        Lines::new(bytes).map(|line| line.map(|line| (line.text, line.flaw)).unwrap()).collect()
    }

    fn read_file(bytes: &[u8], named: Option<&'static Encoding>) -> (String, Option<&'static Encoding>) {
        let mut lines = FileLines::new(bytes, named);
        (lines.by_ref().map(|line| line.unwrap().text + "\n").collect(), lines.guessed_encoding())
    }

    /// `text` in UTF-8 and in both kinds of UTF-16.
    fn unicode_forms(text: &str) -> [Vec<u8>; 3] {
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(to_bytes).collect();
        [text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines() {
        let expected = ["usi", "", "Złapmy Ċ 🦁", "go"].map(|text| (text.to_owned(), None));
        for (end, mark) in ["\n", "\r\n", "\r"].into_iter().flat_map(|end| [(end, ""), (end, "\u{feff}")]) {
            for bytes in unicode_forms(&(mark.to_owned() + &expected.clone().map(|(text, _)| text).join(end))) {
                assert_eq!(read(&bytes[..]), expected);
            }
        }
    }

    #[test]
    fn a_conversation_is_not_read_ahead_of_its_line() {
        for text in ["d\n", "d\r", "\u{feff}d\n", "usi\n?\r\n🦁\r"] {
            for bytes in unicode_forms(text) {
                let lines = text.trim_start_matches('\u{feff}').split_whitespace();
                assert!(lines.zip(Lines::new(Pipe(&bytes))).all(|(expected, line)| line.unwrap().text == expected));
            }
        }
    }

    #[test]
    fn a_bad_or_long_line_costs_only_itself() {
        let long = io::repeat(b'x').take(MAX_LINE_BYTES as u64 + 1);
        let flaws: Vec<_> =
            read(b"a\xffb\n".chain(long).chain(&b"\r\nok"[..])).into_iter().map(|(_, flaw)| flaw).collect();
        assert_eq!(flaws, [Some(Flaw::NotUnicode), Some(Flaw::TooLong), None]);
        assert_eq!(read(io::repeat(b'x').take(MAX_LINE_BYTES as u64))[0].1, None);
    }

    #[test]
    fn one_name_is_enough_for_the_guess() {
        let japanese = "田中 たなか タナカ 佐藤 鈴木 高橋 山田太郎 さくら ゆい ケン 林 森 東 あ 伊藤 渡辺 中村 加藤 りん 大 谷 かな A級のゆい";
        let polish = "Michał Paweł Łukasz Żaneta Józef Małgorzata Zośka Jaś Ścibor Wójcik Dąbrowski Wałęsa Żółć Łódź Gdańsk \
                      Poznań Śliwa Źrebak Świątek Ślęzak Kość Łoś Ćma słoń „Lew” Ala–Ola Błażej Ząb Oleńka Kasia… José Müller";
        for (names, encoding) in [(japanese, SHIFT_JIS), (polish, WINDOWS_1250)] {
            for name in names.split(' ') {
                let text = format!("[White \"{name}\"]\n");
                assert_eq!(read_file(&encoding.encode(&text).0, None), (text, Some(encoding)));
            }
        }
    }

    #[test]
    fn a_guess_holds_for_the_whole_file_but_spares_its_unicode() {
        let clean = "2c2b 2a2b\n".repeat(20_000) + "Żaneta\n";
        let older = "①\n先手：たなか\nA林\n";
        let bytes = [clean.as_bytes(), &SHIFT_JIS.encode(older).0, clean.as_bytes()].concat();
        assert_eq!(read_file(&bytes, None), ([&clean, older, &clean].concat(), Some(SHIFT_JIS)));
        assert_eq!(read_file(clean.as_bytes(), None).1, None);

        let cut = SHIFT_JIS.encode("先手：たなか").0;
        assert_eq!(read_file(&cut[..cut.len() - 1], None).0, "先手：たな\u{fffd}\n");
    }

    #[test]
    fn a_named_encoding_replaces_the_guess_but_not_a_mark() {
        for encoding in [SHIFT_JIS, EUC_JP] {
            assert_eq!(read_file(&encoding.encode("林").0, Some(encoding)), ("林\n".to_owned(), None));
        }
        assert_eq!(read_file(&unicode_forms("先手")[1], Some(UTF_16LE)).0, "先手\n");
        assert_eq!(read_file("\u{feff}先手".as_bytes(), Some(SHIFT_JIS)).0, "先手\n");
    }
}
