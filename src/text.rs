//! Lines of text from any bytes, in bounded memory.
//!
//! It reads UTF-8 and UTF-16, with or without a byte-order mark, and LF, CRLF or CR line ends. It never
//! reads ahead of the line that it returns, so it also serves a conversation.

use std::io::{self, BufRead};

use thiserror::Error;

use crate::limits::LINE_BYTES;

/// Why a line cannot be taken at its word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub(crate) enum Flaw {
    #[error("the line is longer than the limit of {LINE_BYTES} bytes")]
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16 { big_endian: bool },
}

impl Encoding {
    /// Tells UTF-16 by the first two bytes: its mark, or the zero half of an ASCII character.
    pub(crate) fn of_start(first: Option<u8>, second: Option<u8>) -> Self {
        match (first, second) {
            (Some(0xff), Some(0xfe)) | (Some(b'\t'..=b'~'), Some(0)) => Self::Utf16 { big_endian: false },
            (Some(0xfe), Some(0xff)) | (Some(0), Some(b'\t'..=b'~')) => Self::Utf16 { big_endian: true },
            _ => Self::Utf8,
        }
    }

    pub(crate) fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into(),
            Self::Utf16 { big_endian: true } => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Self::Utf16 { big_endian: false } => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        }
    }
}

/// An iterator over the lines of `source`.
pub(crate) struct Lines<R> {
    source: R,
    encoding: Option<Encoding>,
    /// The first byte, read while the encoding was found out.
    held: Option<u8>,
    after_carriage_return: bool,
    /// The rest of a line that was already reported as too long is being thrown away.
    skipping: bool,
}

const LINE_FEED: u16 = b'\n' as u16;
const CARRIAGE_RETURN: u16 = b'\r' as u16;

impl<R: BufRead> Lines<R> {
    pub(crate) fn new(source: R) -> Self {
        Self { source, encoding: None, held: None, after_carriage_return: false, skipping: false }
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        loop {
            match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                filled => return Ok(filled?.first().copied()),
            }
        }
    }

    fn byte(&mut self) -> io::Result<Option<u8>> {
        if self.held.is_some() {
            return Ok(self.held.take());
        }
        Ok(self.peek()?.inspect(|_| self.source.consume(1)))
    }

    fn encoding(&mut self) -> io::Result<Encoding> {
        if let Some(known) = self.encoding {
            return Ok(known);
        }
        self.held = self.byte()?;
        let found = Encoding::of_start(self.held, self.peek()?);
        Ok(*self.encoding.insert(found))
    }

    fn unit(&mut self, encoding: Encoding) -> io::Result<Option<u16>> {
        let Some(first) = self.byte()? else { return Ok(None) };
        Ok(match encoding {
            Encoding::Utf8 => Some(first.into()),
            Encoding::Utf16 { big_endian: true } => self.byte()?.map(|second| u16::from_be_bytes([first, second])),
            Encoding::Utf16 { big_endian: false } => self.byte()?.map(|second| u16::from_le_bytes([first, second])),
        })
    }

    /// The next line. Where its bytes are not UTF-8, `guess` makes its text.
    pub(crate) fn read_or(&mut self, guess: impl FnOnce(&[u8]) -> String) -> io::Result<Option<InputLine>> {
        /// Enough of a long line to tell which command it was.
        const KEPT_OF_LONG_LINE: usize = 64;
        let encoding = self.encoding()?;
        let mut units = Vec::new();
        while let Some(unit) = self.unit(encoding)? {
            let ends_crlf =
                std::mem::replace(&mut self.after_carriage_return, unit == CARRIAGE_RETURN) && unit == LINE_FEED;
            match unit {
                _ if ends_crlf => {}
                LINE_FEED | CARRIAGE_RETURN if self.skipping => self.skipping = false,
                LINE_FEED | CARRIAGE_RETURN => return Ok(Some(decode(&units, encoding, guess))),
                _ if self.skipping => {}
                _ if units.len() == LINE_BYTES => {
                    self.skipping = true;
                    return Ok(Some(InputLine {
                        flaw: Some(Flaw::TooLong),
                        ..decode(&units[..KEPT_OF_LONG_LINE], encoding, guess)
                    }));
                }
                _ => units.push(unit),
            }
        }
        Ok((!units.is_empty()).then(|| decode(&units, encoding, guess)))
    }
}

fn decode(units: &[u16], encoding: Encoding, guess: impl FnOnce(&[u8]) -> String) -> InputLine {
    let strict = match encoding {
        Encoding::Utf8 => {
            String::from_utf8(units.iter().map(|&unit| unit as u8).collect()).map_err(|error| guess(error.as_bytes()))
        }
        Encoding::Utf16 { .. } => String::from_utf16(units).map_err(|_| String::from_utf16_lossy(units)),
    };
    let flaw = strict.is_err().then_some(Flaw::NotUnicode);
    let (Ok(mut text) | Err(mut text)) = strict;
    // Byte-order marks also turn up in the middle of joined files, and zero-width spaces in pasted text.
    // The substitute character is how DOS ends a file.
    text.retain(|c| !matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}'));
    InputLine { text, flaw }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<InputLine>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_or(|bytes| String::from_utf8_lossy(bytes).into_owned()).transpose()
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    fn read(bytes: impl Read) -> Vec<(String, Option<Flaw>)> {
        Lines::new(io::BufReader::with_capacity(7, bytes))
            .map(|line| line.map(|line| (line.text, line.flaw)).unwrap())
            .collect()
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines() {
        let expected = ["usi", "", "Złapmy Ċ 🦁", "go"].map(|text| (text.to_owned(), None));
        for (end, mark) in ["\n", "\r\n", "\r"].into_iter().flat_map(|end| [(end, ""), (end, "\u{feff}")]) {
            let text = mark.to_owned() + &expected.clone().map(|(text, _)| text).join(end);
            assert_eq!(read(text.as_bytes()), expected);
            for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_eq!(read(&text.encode_utf16().flat_map(to_bytes).collect::<Vec<_>>()[..]), expected);
            }
        }
    }

    #[test]
    fn a_bad_or_long_line_costs_only_itself() {
        let long = io::repeat(b'x').take(LINE_BYTES as u64 + 1);
        let flaws: Vec<_> =
            read(b"a\xffb\n".chain(long).chain(&b"\r\nok"[..])).into_iter().map(|(_, flaw)| flaw).collect();
        assert_eq!(flaws, [Some(Flaw::NotUnicode), Some(Flaw::TooLong), None]);
        assert_eq!(read(io::repeat(b'x').take(LINE_BYTES as u64))[0].1, None);
    }
}
