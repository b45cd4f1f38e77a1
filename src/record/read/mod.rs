//! Reads the games of a file. `docs/records.md` describes the formats.
//!
//! Reading has three steps:
//!
//! 1. The [`splitter`] cuts the file into blocks. A block is a run of lines in one format.
//! 2. A parser from [`formats`] reads each block, and passes the headers and moves to the [`collector`].
//! 3. The iterator [`Games`] returns each game as soon as it is complete, so memory does not grow with the file.
//!
//! One rule holds in every format: text that [looks like a move](syntax::shape) is either read or reported as an error.
//! It is never skipped.

mod builder;
mod collector;
mod diagnostic;
mod formats;
mod splitter;
mod syntax;
#[cfg(test)]
mod tests;

use std::io::{self, Read};

pub(crate) use self::builder::{Defaults, Entry};
use self::collector::Collector;
pub(crate) use self::collector::Usage;
pub(crate) use self::diagnostic::{Diagnostic, DiagnosticKind};
use self::formats::Parser;
use self::splitter::Splitter;
pub(crate) use self::splitter::binary_kind;

/// An iterator over the games of a file. An `Err` means that the file cannot be read further, and is the last item.
pub(crate) struct Games<R> {
    splitter: Splitter<R>,
    /// The parser for the current block (a run of lines in one format), or `None` between blocks.
    parser: Option<Box<dyn Parser>>,
    collector: Collector,
}

impl<R: Read> Games<R> {
    /// Starts reading `source`. Fails if its first bytes show that it is not text, for example because it is a ZIP
    /// archive.
    pub(crate) fn new(source: R, defaults: Defaults) -> io::Result<Self> {
        let splitter = Splitter::new(source, defaults.encoding, defaults.locale)?;
        Ok(Self { splitter, parser: None, collector: Collector::new(defaults) })
    }

    /// Returns the notes for the user, which report a guessed encoding and any skipped text. Call it after the last
    /// game.
    pub(crate) fn notes(&self, usage: Usage) -> Vec<Diagnostic> {
        self.splitter.notes().chain(self.collector.notes(usage)).collect()
    }
}

impl<R: Read> Iterator for Games<R> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        let Self { splitter, parser, collector } = self;
        while collector.finished.is_empty() {
            if let Some(current) = parser {
                if !current.advance(&mut std::iter::from_fn(|| splitter.next_line()), collector) {
                    *parser = None;
                    if !splitter.is_at_kif_variation() {
                        collector.finish_game();
                    }
                }
            } else if let Some(format) = splitter.next_block() {
                *parser = Some(format.parser(collector));
            } else {
                collector.finish_file();
                break;
            }
        }
        collector.finished.pop_front().map(Ok).or_else(|| splitter.error.take().map(Err))
    }
}
