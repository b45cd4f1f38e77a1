//! Reads the games of a file, in any mixture of formats. `docs/records.md` describes them.
//!
//! A file is a row of blocks. The first line of a block decides its [`Format`], whose reader then takes lines for as
//! long as they are its own. Each reader feeds a [`Draft`], and hands it in when the game ends, so memory does not grow
//! with the file.
//!
//! One rule holds throughout: text with anything [shaped like a move](shape) is read, or is a fault with its line.
//! Where two readings fit, or the numbers or the results disagree, there is a warning.

mod comments;
mod diagram;
mod draft;
mod epd;
mod fault;
mod file;
mod finding;
mod json;
mod kif;
mod line;
mod link;
mod list;
mod numbering;
mod pgn;
mod reading;
mod shape;
mod source;
mod table;
mod tags;
#[cfg(test)]
mod tests;
mod tokens;
mod variations;

use std::io::{self, BufRead};
use std::ops::ControlFlow;

#[cfg(doc)]
use self::draft::Draft;
pub(crate) use self::draft::{Defaults, Entry};
use self::fault::Cause;
pub(crate) use self::fault::Fault;
pub(crate) use self::fault::Skipped;
use self::file::File;
pub(crate) use self::finding::{Finding, FindingKind};
use self::source::Source;
pub(crate) use self::source::binary_kind;
use self::table::Table;

/// Gives each game in `bytes` to `take`, until that breaks off. Returns what was guessed or passed over.
///
/// It fails if `bytes` are no text, or cannot be read to their end.
pub(crate) fn read_records(
    bytes: &mut dyn BufRead,
    defaults: Defaults,
    take: &mut dyn FnMut(Entry) -> ControlFlow<()>,
) -> io::Result<Skipped> {
    let mut file = File::new(Source::new(bytes, defaults.encoding)?, defaults, take);
    while let Some(format) = Format::at(&mut file.source) {
        // Only a list can be the moves of KIF's headers above it.
        if !matches!(format, Format::List) {
            file.hand_in_heading();
        }
        match format {
            Format::TooLong => file.refuse_line(Cause::LineTooLong),
            Format::Json => json::read(&mut file),
            Format::Pgn => pgn::read(&mut file, Format::begins_strict_block),
            Format::Kif => kif::read(&mut file, Format::begins_strict_block),
            Format::Link => link::read(&mut file),
            Format::Epd => epd::read(&mut file),
            Format::Table(table) => table.read(&mut file, Format::begins_strict_block),
            Format::List => list::read(&mut file, Format::is_list_at, Format::begins_strict_block),
        }
    }
    file.finish()
}

/// What the first line of a block gives away.
enum Format {
    TooLong,
    Json,
    Pgn,
    Kif,
    Link,
    Epd,
    Table(Box<Table>),
    /// Positions, lists of moves and titles: whatever is none of the others.
    List,
}

impl Format {
    /// The format of a block that would begin at the next line of `source`, if there is one.
    fn at(source: &mut Source) -> Option<Self> {
        let line = source.peek(0)?;
        Some(match line.text() {
            _ if line.is_too_long => Self::TooLong,
            _ if json::begins_below(source) => Self::Json,
            text => match Self::strict(text) {
                Some(format) => format,
                None => Table::at(source).map_or(Self::List, |table| Self::Table(Box::new(table))),
            },
        })
    }

    /// The format that `line` alone is proof of.
    fn strict(line: &str) -> Option<Self> {
        Some(match line {
            _ if json::begins_line(line) => Self::Json,
            _ if tags::begins_with_tag(line) => Self::Pgn,
            _ if kif::begins(line) => Self::Kif,
            _ if link::has_link(line) => Self::Link,
            _ if epd::is_epd(line) => Self::Epd,
            _ => return None,
        })
    }

    fn is_list_at(source: &mut Source) -> bool {
        matches!(Self::at(source), Some(Self::List))
    }

    /// Whether `line` ends a block that has no comment of several lines.
    fn begins_strict_block(line: &str) -> bool {
        Self::strict(line).is_some() || line.trim() == "{"
    }
}
