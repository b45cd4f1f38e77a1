//! The numbered lines of a file, with a look ahead.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use crate::limits::LINE_BYTES;
use crate::text::{Encoding, FileLines, Flaw};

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
    lines: FileLines<Box<dyn BufRead + 'a>>,
    count: usize,
    ahead: VecDeque<Line>,
    has_ended: bool,
    /// What ended the lines early.
    pub(super) error: Option<io::Error>,
    /// The first line with bytes that its encoding does not have.
    first_damaged: Option<usize>,
}

impl<'a> Source<'a> {
    /// Fails if `bytes` begin like a file that holds no text.
    pub(super) fn new(mut bytes: impl BufRead + 'a, encoding: Option<&'static Encoding>) -> io::Result<Self> {
        if let Some(kind) = binary_kind(bytes.fill_buf()?) {
            let message = format!("it is {kind}: save the games as text or CSV, in UTF-8");
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        let lines = FileLines::new(Box::new(bytes) as Box<dyn BufRead>, encoding);
        Ok(Self { lines, count: 0, ahead: VecDeque::new(), has_ended: false, error: None, first_damaged: None })
    }

    /// A sentence for each doubt about the text so far: an encoding that was guessed, and bytes that are no text.
    pub(super) fn notes(&self) -> impl Iterator<Item = String> + use<> {
        let guess = self.lines.guessed_encoding().map(|encoding| {
            format!("the text is not Unicode, and was read as {}; `analyze --encoding` names another", encoding.name())
        });
        let damage = self.first_damaged.map(|line| format!("some characters cannot be read, the first on line {line}"));
        guess.into_iter().chain(damage)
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
        let line = self.lines.next().transpose().map_err(|error| self.error = Some(error)).ok().flatten();
        self.has_ended = line.is_none();
        self.count += 1;
        if line.as_ref().is_some_and(|line| line.flaw != Some(Flaw::TooLong) && line.text.contains('\u{fffd}')) {
            self.first_damaged.get_or_insert(self.count);
        }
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
