//! A parser for each format. No parser knows about another format, and none reads beyond its block.

pub(super) mod csv;
pub(super) mod epd;
pub(super) mod json;
pub(super) mod kif;
mod kif_diagram;
pub(super) mod link;
mod list;
mod pgn;

use super::collector::Collector;
use super::syntax::Line;

/// The format of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Json,
    Csv {
        separator: char,
        has_header: bool,
    },
    Pgn,
    Kif,
    Link,
    Epd,
    /// Positions, lists of moves, titles, and any other text that is in none of the other formats.
    List,
    /// Lines that are too long or are not text.
    Unreadable,
}

/// The lines of one block.
pub(super) type Block<'a> = dyn Iterator<Item = Line> + 'a;

/// Reads one block in small steps, so that the caller can take each game as soon as it is finished.
pub(super) trait Parser {
    /// Reads the next line or JSON object of `block` into `collector`. Returns false when the block has ended.
    fn advance(&mut self, block: &mut Block, collector: &mut Collector) -> bool;
}

/// A function is the parser of a format in which each block is one line.
impl<F: Fn(&Line, &mut Collector)> Parser for F {
    fn advance(&mut self, block: &mut Block, collector: &mut Collector) -> bool {
        block.next().inspect(|line| self(line, collector));
        // Only a block of unreadable lines has more than one, and one error is enough for them all.
        block.for_each(drop);
        false
    }
}

impl Format {
    /// Returns the parser for a new block in this format.
    pub(super) fn parser(self, collector: &mut Collector) -> Box<dyn Parser> {
        // A list may hold the moves for the KIF headers above it. Any other format begins a game of its own.
        if self != Self::List {
            collector.finish_position();
        }
        match self {
            Self::Json => Box::new(json::Json::default()),
            Self::Csv { separator, has_header } => Box::new(csv::Csv::new(separator, has_header)),
            Self::Pgn => Box::new(pgn::Pgn::default()),
            Self::Kif => Box::new(kif::Kif::default()),
            Self::Link => Box::new(link::parse),
            Self::Epd => Box::new(epd::parse),
            Self::List => Box::new(list::List::default()),
            Self::Unreadable => Box::new(|line: &Line, collector: &mut Collector| {
                line.error().into_iter().for_each(|error| collector.refuse(error));
            }),
        }
    }
}
