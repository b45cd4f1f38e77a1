//! Reads the lines of a file whose encoding may be unknown.

use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::split::{RawLine, RawLines};

/// The user's locale, as a hint for guessing an encoding. The default is English, which prefers Windows-1252.
///
/// `chardetng` takes its hint as a country's top-level domain, such as `jp`, so that is what this type stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Locale([u8; 2]);

impl Default for Locale {
    fn default() -> Self {
        Self(*b"us")
    }
}

impl Locale {
    /// Reads a language code or a locale name, such as `pl`, `fr-CA` or `ja_JP.UTF-8`. Any other name gives the
    /// default.
    pub(crate) fn named(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let mut parts = name.split(['-', '_', '.', '@']);
        let language = parts.next().unwrap_or_default();
        let country = parts.find(|part| part.len() == 2).unwrap_or(language);
        match (language, country.as_bytes()) {
            ("ja", _) => Self(*b"jp"),
            // For the domains of Poland and Hungary, `chardetng` expects ISO 8859-2, as on old web sites. Game records
            // are more likely to come from Windows, so the Czech domain is used instead: for `cz`, `chardetng` expects
            // Windows-1250.
            ("pl" | "hu" | "cs" | "sl", _) | (_, b"pl" | b"hu") => Self(*b"cz"),
            (_, &[first @ b'a'..=b'z', second @ b'a'..=b'z']) => Self([first, second]),
            _ => Self::default(),
        }
    }
}

/// One line of a file, without the line ending.
pub(crate) struct FileLine {
    /// The text, with U+FFFD in place of invalid bytes.
    pub(crate) text: String,
    /// Whether the line is longer than [`MAX_LINE_BYTES`](super::MAX_LINE_BYTES) and was cut. The next `FileLine` then
    /// continues it.
    pub(crate) is_cut: bool,
    /// The guessed encoding, if the guess was made at this line and is not UTF-8. The guess applies to the following
    /// lines too.
    pub(crate) guess: Option<&'static Encoding>,
}

/// Reads a file line by line. If the file has a byte-order mark, the mark decides the encoding. Otherwise the encoding
/// that the user has named is used. If there is neither, `chardetng` guesses the encoding from the first non-ASCII line
/// and the buffered text after that line.
pub(crate) struct FileLines<R> {
    lines: RawLines<DecodeReaderBytes<R, Vec<u8>>>,
    locale: Locale,
    /// The encoding of `lines`, or `None` while all lines have been ASCII.
    encoding: Option<&'static Encoding>,
    /// A function that recognises the first line that our program has appended to the file. It becomes `None` once that
    /// line has been read.
    ///
    /// Release 0.1.0 appended UTF-8 text even to files in other encodings, so the encoding is guessed again from that
    /// line on.
    is_appended: Option<fn(&[u8]) -> bool>,
}

impl<R: Read> FileLines<R> {
    /// The size of the read buffer. It also limits how much of the following text is used to guess the encoding.
    pub(crate) const BUFFER_BYTES: usize = 64 << 10;

    pub(crate) fn new(
        source: R,
        named: Option<&'static Encoding>,
        locale: Locale,
        is_appended: fn(&[u8]) -> bool,
    ) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().encoding(named).bom_override(true).strip_bom(true).build(source);
        let lines = RawLines::new(BufReader::with_capacity(Self::BUFFER_BYTES, decoded));
        Self { lines, locale, encoding: None, is_appended: Some(is_appended) }
    }

    /// Returns the next line, or `None` at the end of the file.
    pub(crate) fn next(&mut self) -> io::Result<Option<FileLine>> {
        let Some(line) = self.lines.next()? else { return Ok(None) };
        if self.is_appended.take_if(|is_appended| is_appended(&line.bytes)).is_some() {
            self.encoding = None;
        }
        let guess = (self.encoding.is_none() && !line.bytes.is_ascii()).then(|| self.guess(&line));
        self.encoding = self.encoding.or(guess);
        let (text, _) = line.decode(self.encoding.unwrap_or(UTF_8));
        Ok(Some(FileLine { text, is_cut: line.is_cut, guess: guess.filter(|&guess| guess != UTF_8) }))
    }

    fn guess(&self, line: &RawLine) -> &'static Encoding {
        let length = line.bytes.len().min(Encoding::ascii_valid_up_to(&line.bytes) + Self::BUFFER_BYTES);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&line.bytes[..length], false);
        // The following lines are given to the detector only if it has received the whole of this line. A gap in its
        // input could split a multi-byte character.
        let following = if line.is_cut || length < line.bytes.len() { &[] } else { self.lines.buffered() };
        let following = BufRead::split(following, b'\n').map_while(Result::ok);
        for line in following.take_while(|line| !self.is_appended.is_some_and(|is_appended| is_appended(line))) {
            detector.feed(b"\n", false);
            detector.feed(&line, false);
        }
        detector.guess(Some(&self.locale.0), Utf8Detection::Allow)
    }
}
