//! A parser for each format. A parser reads one block, which is a run of lines in its format, and knows nothing about
//! the other formats.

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

/// The format of a block, which is a run of lines in a file of games.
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

/// An iterator over one block: a run of lines that are all in the same format.
pub(super) type Block<'a> = dyn Iterator<Item = Line> + 'a;

/// A parser for one block, which is a run of lines in one format. It works in small steps, so that the caller can take
/// each game as soon as the game is complete.
pub(super) trait Parser {
    /// Reads the next line or JSON object of `block` into `collector`. Returns false when the block has ended.
    fn advance(&mut self, block: &mut Block, collector: &mut Collector) -> bool;
}

/// Lets a plain function act as a parser, for formats in which each line stands alone, such as links and EPD.
impl<F: Fn(&Line, &mut Collector)> Parser for F {
    fn advance(&mut self, block: &mut Block, collector: &mut Collector) -> bool {
        block.next().inspect(|line| self(line, collector));
        // The remaining lines are discarded. Only a block of unreadable lines can have any, and the error for its first
        // line is enough.
        block.for_each(drop);
        false
    }
}

impl Format {
    /// Returns a new parser for a run of lines in this format.
    pub(super) fn parser(self, collector: &mut Collector) -> Box<dyn Parser> {
        // KIF headers without moves may be waiting in the collector. A plain list of moves can supply their moves.
        // Before any other format, those headers become a game without moves.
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
