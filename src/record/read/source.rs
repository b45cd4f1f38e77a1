//! The numbered lines of a file, with a look ahead.

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::rc::Rc;

use crate::notation::text::MAX_LINE_BYTES;
use crate::notation::text::{Encoding, FileLines, Flaw};

/// One line without its end, or what is left of it.
#[derive(Clone, Debug)]
pub(super) struct Line {
    /// From 1.
    pub(super) number: usize,
    whole: Rc<str>,
    /// How many of its bytes have been read.
    pub(super) start: usize,
    /// If so, only its beginning is kept.
    pub(super) is_too_long: bool,
}

impl Line {
    pub(super) fn text(&self) -> &str {
        &self.whole[self.start..]
    }

    pub(super) fn is_blank(&self) -> bool {
        self.text().trim_start().is_empty()
    }
}

pub(super) struct Source<'a> {
    lines: FileLines<&'a mut dyn BufRead>,
    count: usize,
    ahead: VecDeque<Line>,
    has_ended: bool,
    /// What ended the lines early.
    pub(super) error: Option<io::Error>,
    /// The first line with bytes that its encoding does not have.
    pub(super) first_damaged: Option<usize>,
}

impl<'a> Source<'a> {
    /// Fails if `bytes` begin like a file that holds no text.
    pub(super) fn new(bytes: &'a mut dyn BufRead, encoding: Option<&'static Encoding>) -> io::Result<Self> {
        if let Some(kind) = binary_kind(bytes.fill_buf()?) {
            let message = format!("it is {kind}: save the games as text or CSV, in UTF-8");
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        let lines = FileLines::new(bytes, encoding);
        Ok(Self { lines, count: 0, ahead: VecDeque::new(), has_ended: false, error: None, first_damaged: None })
    }

    pub(super) fn guessed_encoding(&self) -> Option<&'static Encoding> {
        self.lines.guessed_encoding()
    }

    pub(super) fn next(&mut self) -> Option<Line> {
        self.ahead.pop_front().or_else(|| self.read())
    }

    /// The line that comes after so many `others`.
    pub(super) fn peek(&mut self, others: usize) -> Option<Line> {
        while self.ahead.len() <= others {
            let line = self.read()?;
            self.ahead.push_back(line);
        }
        Some(self.ahead[others].clone())
    }

    /// The coming lines, without taking them, up to as many bytes as one line may have.
    pub(super) fn ahead(&mut self) -> impl Iterator<Item = Line> {
        /// Even an empty line takes memory.
        const MIN_BYTES: usize = 8;
        let mut bytes = 0;
        (0..).map_while(move |others| {
            let line = self.peek(others).filter(|line| bytes <= MAX_LINE_BYTES && !line.is_too_long)?;
            bytes += line.text().len().max(MIN_BYTES);
            Some(line)
        })
    }

    /// Takes so many lines.
    pub(super) fn skip(&mut self, lines: usize) {
        (0..lines).for_each(|_| drop(self.next()));
    }

    /// Gives back `rest`, with which `line` ends, unless it is blank.
    pub(super) fn unread(&mut self, line: &Line, rest: &str) {
        let rest = Line { start: line.whole.len() - rest.len(), ..line.clone() };
        if !rest.is_blank() {
            self.ahead.push_front(rest);
        }
    }

    /// Makes the file end here.
    pub(super) fn stop(&mut self) {
        self.ahead.clear();
        self.has_ended = true;
    }

    fn read(&mut self) -> Option<Line> {
        if self.has_ended {
            return None;
        }
        let line = self.lines.next().transpose().map_err(|error| self.error = Some(error)).ok().flatten();
        self.has_ended = line.is_none();
        self.count += 1;
        let line = line?;
        let is_too_long = line.flaw == Some(Flaw::TooLong);
        if !is_too_long && line.text.contains('\u{fffd}') {
            self.first_damaged.get_or_insert(self.count);
        }
        Some(Line { number: self.count, whole: line.text.into(), start: 0, is_too_long })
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
