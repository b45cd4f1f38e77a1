//! Splits a stream of bytes into lines. The stream must be in an encoding that leaves ASCII unchanged.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::Encoding;

/// The maximum length of a line in a command, in a game record or in another engine's output.
pub(crate) const MAX_LINE_BYTES: usize = 4 << 20;

/// The bytes of one line, without the line ending.
pub(super) struct RawLine {
    pub(super) bytes: Vec<u8>,
    /// Whether the line is longer than [`MAX_LINE_BYTES`] and was cut. The next `RawLine` then continues it.
    pub(super) is_cut: bool,
}

impl RawLine {
    /// Returns the text of the line, and whether any invalid bytes were replaced with U+FFFD.
    ///
    /// Three invisible characters are removed: the byte-order mark (found in the middle of concatenated files), the
    /// zero-width space (found in pasted text) and Ctrl-Z (found at the end of DOS files).
    pub(super) fn decode(&self, encoding: &'static Encoding) -> (String, bool) {
        let (text, has_errors) = encoding.decode_without_bom_handling(&self.bytes);
        let mut text = text.into_owned();
        if !text.is_ascii() || text.contains('\u{1a}') {
            text.retain(|c| !matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}'));
        }
        (text, has_errors)
    }
}

/// Reads [`RawLine`]s. It never waits for input beyond the end of the line that it returns.
pub(super) struct RawLines<R> {
    source: BufReader<R>,
    /// Whether the previous line ended in CR. An LF that follows then belongs to that line ending.
    after_carriage_return: bool,
    /// When an overlong line has been cut, the bytes after the cut that were already read. They begin the next
    /// `RawLine`.
    remainder: Vec<u8>,
}

impl<R: Read> RawLines<R> {
    pub(super) fn new(source: BufReader<R>) -> Self {
        Self { source, after_carriage_return: false, remainder: Vec::new() }
    }

    /// Returns the buffered bytes: those that have been read from the source but not yet split into lines.
    pub(super) fn buffered(&self) -> &[u8] {
        self.source.buffer()
    }

    /// Returns the next line, or `None` at the end of the input.
    pub(super) fn next(&mut self) -> io::Result<Option<RawLine>> {
        let mut bytes = std::mem::take(&mut self.remainder);
        while bytes.len() <= MAX_LINE_BYTES {
            let buffer = match self.source.fill_buf() {
                Ok([]) => return Ok((!bytes.is_empty()).then_some(RawLine { bytes, is_cut: false })),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            if std::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let buffer = &buffer[..buffer.len().min(MAX_LINE_BYTES + 1 - bytes.len())];
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            bytes.extend_from_slice(&buffer[..length]);
            self.after_carriage_return = buffer.get(length) == Some(&b'\r');
            self.source.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(RawLine { bytes, is_cut: false }));
            }
        }
        // The line is too long, so it is cut after its last comma. A comma is never part of a multi-byte character, so
        // this leaves every character whole.
        let cut = bytes.iter().rposition(|&byte| byte == b',').map_or(bytes.len(), |comma| comma + 1);
        self.remainder = bytes.split_off(cut);
        Ok(Some(RawLine { bytes, is_cut: true }))
    }
}
