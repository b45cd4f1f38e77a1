//! The numbered lines of a file, with a look ahead.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use encoding_rs::{SHIFT_JIS, WINDOWS_1250};

use crate::limits::LINE_BYTES;
use crate::text::{Flaw, Lines};

/// One line, without its end.
#[derive(Clone, Debug)]
pub(super) struct Line {
    /// From 1.
    pub(super) number: usize,
    pub(super) text: String,
    /// If so, only its beginning is kept.
    pub(super) is_too_long: bool,
}

pub(super) struct Source<'a> {
    lines: Lines<Box<dyn BufRead + 'a>>,
    count: usize,
    ahead: VecDeque<Line>,
    has_ended: bool,
    /// What ended the lines early.
    pub(super) error: Option<io::Error>,
    is_shift_jis: bool,
}

impl<'a> Source<'a> {
    /// Fails if `bytes` begin like a file that holds no text.
    pub(super) fn new(mut bytes: impl BufRead + 'a) -> io::Result<Self> {
        if let Some(kind) = binary_kind(bytes.fill_buf()?) {
            let message = format!("it is {kind}: save the games as text or CSV, in UTF-8");
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        let lines = Lines::new(Box::new(bytes) as Box<dyn BufRead>);
        Ok(Self { lines, count: 0, ahead: VecDeque::new(), has_ended: false, error: None, is_shift_jis: false })
    }

    pub(super) fn next(&mut self) -> Option<Line> {
        self.ahead.pop_front().or_else(|| self.read())
    }

    /// The first answer that `test` gives to a coming line. It is shown a thousand lines or a line's bytes at most.
    pub(super) fn find_ahead<T>(&mut self, mut test: impl FnMut(&str) -> Option<T>) -> Option<T> {
        const MOST_LINES: usize = 1000;
        let mut bytes = 0;
        for place in 0..MOST_LINES {
            if place == self.ahead.len() {
                let line = self.read()?;
                self.ahead.push_back(line);
            }
            let text = &self.ahead[place].text;
            bytes += text.len();
            match test(text) {
                None if bytes <= LINE_BYTES => {}
                answer => return answer,
            }
        }
        None
    }

    fn read(&mut self) -> Option<Line> {
        if self.has_ended {
            return None;
        }
        let is_shift_jis = &mut self.is_shift_jis;
        let line = self.lines.read_or(|bytes| decode_legacy(bytes, is_shift_jis));
        let line = line.map_err(|error| self.error = Some(error)).ok().flatten();
        self.has_ended = line.is_none();
        self.count += 1;
        line.map(|line| Line { number: self.count, is_too_long: line.flaw == Some(Flaw::TooLong), text: line.text })
    }
}

/// What a file that begins so is, if it is no text.
pub(crate) fn binary_kind(start: &[u8]) -> Option<&'static str> {
    match start {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => Some("a workbook, a document or an archive"),
        [0x1f, 0x8b, ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] => Some("compressed"),
        [b'%', b'P', b'D', b'F', b'-', ..] | [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => {
            Some("a PDF or a picture")
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, ..] => Some("binary, or in UTF-32"),
        _ => None,
    }
}

/// A line that is not Unicode: Shift_JIS once that has given Japanese, and else what Polish Windows saves.
fn decode_legacy(bytes: &[u8], is_shift_jis: &mut bool) -> String {
    let (japanese, is_damaged) = SHIFT_JIS.decode_without_bom_handling(bytes);
    // Accented Latin letters come out as half-width kana or rare kanji, but not as these.
    *is_shift_jis |= !is_damaged && japanese.contains(|c| matches!(c, '、'..='ヿ' | '！'..='～' | '手'));
    if *is_shift_jis { japanese } else { WINDOWS_1250.decode_without_bom_handling(bytes).0 }.into_owned()
}
