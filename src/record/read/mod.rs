//! Reads the games of a file, in any mixture of formats. `docs/records.md` describes them.
//!
//! Each line goes to the reader at work for as long as that wants it. Otherwise its [`Format`] is recognised, and what
//! has none is left to [`list`]. Games are handed out one at a time, so memory does not grow with the file.

mod cells;
mod comments;
mod context;
mod diagram;
mod draft;
mod epd;
mod fault;
mod json;
mod kif;
mod line;
mod link;
mod list;
mod pgn;
mod reader;
mod remarks;
mod sheet;
mod source;
mod tags;
#[cfg(test)]
mod tests;
mod tokens;

use std::io::{self, BufRead};

use self::context::Context;
use self::draft::Draft;
pub(crate) use self::draft::{Defaults, Entry};
use self::fault::Cause;
pub(crate) use self::fault::Fault;
use self::json::JsonReader;
use self::kif::KifReader;
use self::list::ListReader;
use self::pgn::PgnReader;
use self::reader::{Format, Reader};
use self::sheet::{SheetLine, SheetReader};
#[cfg(feature = "cli")]
pub(crate) use self::source::binary_kind;
use self::source::{Line, Source};

/// An iterator over the games of a file. An error in reading it is the last item.
pub(crate) struct Records<'a> {
    context: Context<'a>,
    at_work: Option<Box<dyn Reader>>,
    list: ListReader,
    sheet: SheetReader,
}

impl<'a> Records<'a> {
    /// Fails if `bytes` cannot be read, or are no text.
    pub(crate) fn new(bytes: impl BufRead + 'a, defaults: Defaults) -> io::Result<Self> {
        let context = Context::new(Source::new(bytes, defaults.encoding)?, defaults);
        Ok(Self { context, at_work: None, list: ListReader::default(), sheet: SheetReader::default() })
    }

    /// A sentence for each thing that was guessed or passed over so far. Comments count only if they are lost.
    pub(crate) fn notes(&self, comments_are_lost: bool) -> impl Iterator<Item = String> {
        let skipped = &self.context.skipped;
        self.context.source.notes().chain(skipped.notes()).chain(skipped.comments_note().filter(|_| comments_are_lost))
    }

    fn take(&mut self, mut line: Line) {
        if line.is_too_long {
            self.finish_all();
            return self.context.hand_in(Some(Draft::failed(Cause::LineTooLong.at(line.number))));
        }
        if self.list.is_in_comment() {
            return self.list.take(&line, &mut self.context);
        }
        let format = format_of(&line.text, &mut self.context.source);
        if let Some(reader) = self.at_work.as_mut().filter(|reader| reader.wants(&line, format)) {
            return reader.take(&line, &mut self.context);
        }
        self.dismiss_reader();
        match format {
            Some(format) => self.begin(format, &line),
            None => match self.sheet.recognize(&mut line, &mut self.context.source) {
                Some(SheetLine::Header) => {
                    self.sheet.finish(&mut self.context);
                    self.list.take_title(&line.text, line.number);
                }
                Some(SheetLine::Row(row)) => {
                    self.list.finish(&mut self.context);
                    self.sheet.take(&row, line.number, &mut self.context);
                }
                None => {
                    if !line.text.chars().all(tokens::is_separator) {
                        self.sheet.finish(&mut self.context);
                    }
                    self.list.take(&line, &mut self.context);
                }
            },
        }
    }

    fn begin(&mut self, format: Format, line: &Line) {
        self.finish_all();
        let mut reader: Box<dyn Reader> = match format {
            Format::Json => Box::<JsonReader>::default(),
            Format::Pgn => Box::<PgnReader>::default(),
            Format::Kif => Box::<KifReader>::default(),
            Format::Link => return link::read(&line.text, line.number, &mut self.context),
            Format::Epd => return epd::read(&line.text, line.number, &mut self.context),
        };
        reader.take(line, &mut self.context);
        self.at_work = Some(reader);
    }

    fn dismiss_reader(&mut self) {
        if let Some(mut reader) = self.at_work.take() {
            reader.finish(&mut self.context);
        }
    }

    fn finish_all(&mut self) {
        self.dismiss_reader();
        self.list.finish(&mut self.context);
        self.sheet.finish(&mut self.context);
        self.context.hand_in_heading();
    }
}

impl Iterator for Records<'_> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.context.ready.is_empty() {
            let Some(line) = self.context.source.next() else {
                self.finish_all();
                break;
            };
            self.take(line);
        }
        self.context.ready.pop_front().map(Ok).or_else(|| self.context.source.error.take().map(Err))
    }
}

fn format_of(line: &str, source: &mut Source) -> Option<Format> {
    Some(match line {
        _ if json::is_json(line, source) => Format::Json,
        _ if tags::begins_with_tag(line) => Format::Pgn,
        _ if kif::is_kif(line) => Format::Kif,
        _ if link::has_link(line) => Format::Link,
        _ if epd::is_epd(line) => Format::Epd,
        _ => return None,
    })
}
