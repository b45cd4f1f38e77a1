//! Reads the lines that another program or a person sends. They are in UTF-8, or in UTF-16 after a byte-order mark.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Decoder, DecoderResult, UTF_8};
use thiserror::Error;

use super::split::{MAX_LINE_BYTES, RawLines};

/// The reason why a line could not be read exactly as it was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub(crate) enum Flaw {
    #[error("the line is longer than the limit of {MAX_LINE_BYTES} bytes")]
    TooLong,
    #[error("the line is not valid UTF-8")]
    NotUnicode,
}

/// One line of input, without the line ending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct InputLine {
    /// The text, with U+FFFD in place of invalid bytes. If the line is too long, this is only its beginning.
    pub(crate) text: String,
    /// What is wrong with the line, or `None` if `text` is exactly what was sent.
    pub(crate) flaw: Option<Flaw>,
}

/// An iterator over the lines that another program or a person sends. It returns each line as soon as the line is
/// complete, without waiting for more input.
pub(crate) struct Lines<R> {
    lines: RawLines<Utf8Reader<R>>,
    /// Whether the rest of an overlong line still has to be discarded.
    is_skipping: bool,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(source: R) -> Self {
        let source = Utf8Reader { source: BufReader::new(source), decoder: UTF_8.new_decoder() };
        Self { lines: RawLines::new(BufReader::new(source)), is_skipping: false }
    }

    fn next_line(&mut self) -> io::Result<Option<InputLine>> {
        /// How much of an overlong line is kept. It is enough to recognise the command.
        const KEPT_BYTES: usize = 64;
        while let Some(mut line) = self.lines.next()? {
            if std::mem::replace(&mut self.is_skipping, line.is_cut) {
                continue;
            } else if line.is_cut {
                line.bytes.truncate(KEPT_BYTES);
            }
            let (text, has_errors) = line.decode(UTF_8);
            let flaw = if line.is_cut { Some(Flaw::TooLong) } else { has_errors.then_some(Flaw::NotUnicode) };
            return Ok(Some(InputLine { text, flaw }));
        }
        Ok(None)
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<InputLine>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_line().transpose()
    }
}

/// Converts a stream to UTF-8 with the streaming decoder of `encoding_rs`, which recognises a byte-order mark.
///
/// The crate `encoding_rs_io` does the same job, but waits for three bytes before it starts. If a GUI's first command
/// is `d` and a line feed, that is only two bytes, so the GUI would never get an answer.
struct Utf8Reader<R> {
    source: BufReader<R>,
    decoder: Decoder,
}

impl<R: Read> Read for Utf8Reader<R> {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        /// The byte that is written in place of malformed input. It is never valid in UTF-8, so the line that contains
        /// it is later reported with a [`Flaw`].
        const INVALID: u8 = 0xff;
        let room = output.len() - 1;
        loop {
            let input = self.source.fill_buf()?;
            let is_end = input.is_empty();
            let (result, read, written) =
                self.decoder.decode_to_utf8_without_replacement(input, &mut output[..room], is_end);
            self.source.consume(read);
            if is_end {
                // A decoder cannot be used after the end of its input, but a terminal can send more after Ctrl-D.
                self.decoder = UTF_8.new_decoder();
            }
            if let DecoderResult::Malformed(..) = result {
                output[written] = INVALID;
                return Ok(written + 1);
            } else if written > 0 || is_end {
                return Ok(written);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A test input that returns one byte at a time, like a slow pipe. It panics when it is empty, because a real pipe
    /// would then block.
    struct Pipe<'a>(&'a [u8]);

    impl Read for Pipe<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            assert!(!self.0.is_empty(), "the reader waits for input beyond its line");
            self.0.by_ref().take(1).read(buffer)
        }
    }

    fn read(bytes: impl Read) -> Vec<(String, Option<Flaw>)> {
        Lines::new(bytes).map(|line| line.map(|line| (line.text, line.flaw)).unwrap()).collect()
    }

    /// Returns `text` in four encodings: plain UTF-8, and then UTF-8, UTF-16LE and UTF-16BE with a byte-order mark.
    fn unicode_forms(text: &str) -> [Vec<u8>; 4] {
        let marked = format!("\u{feff}{text}");
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(to_bytes).collect();
        [text.into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
    }

    #[test]
    fn every_encoding_and_line_ending_gives_the_same_lines() {
        let expected = ["usi", "", "Złapmy Ċ 🦁 \u{fffd}", "go"].map(|text| (text.to_owned(), None));
        for end in ["\n", "\r\n", "\r"] {
            for bytes in unicode_forms(&expected.clone().map(|(text, _)| text).join(end)) {
                assert_eq!(read(&bytes[..]), expected);
            }
        }
    }

    #[test]
    fn a_line_is_returned_without_waiting_for_more_input() {
        for text in ["d\n", "d\r", "usi\n?\r\n🦁\r"] {
            for bytes in unicode_forms(text) {
                let lines = text.split_whitespace();
                assert!(lines.zip(Lines::new(Pipe(&bytes))).all(|(expected, line)| line.unwrap().text == expected));
            }
        }
    }

    #[test]
    fn an_invalid_or_overlong_line_does_not_affect_the_next() {
        let long = io::repeat(b'x').take(2 * MAX_LINE_BYTES as u64 + 9);
        let flaws: Vec<_> =
            read(b"a\xffb\n".chain(long).chain(&b"\r\nok\n\xc5"[..])).into_iter().map(|(_, flaw)| flaw).collect();
        assert_eq!(flaws, [Some(Flaw::NotUnicode), Some(Flaw::TooLong), None, Some(Flaw::NotUnicode)]);
        assert_eq!(read(io::repeat(b'x').take(MAX_LINE_BYTES as u64))[0].1, None);
    }
}
