//! Game records, as people and programs save them. `docs/commands.md` lists the forms.
//!
//! A file is read line by line and its games are handed out one at a time, so memory does not grow with it.

mod read;

pub(crate) use self::read::{Entry, Records};
use crate::notation::Notation;
use crate::rules::{Game, Position};

/// The version of the records that `play` and `match` write.
pub(crate) const FORMAT_VERSION: u32 = 1;

/// The first lines of a record that this program writes.
pub(crate) fn header(rules: crate::rules::RuleSet) -> String {
    format!("# {} record, format {FORMAT_VERSION}\nVariant: {rules}", env!("CARGO_PKG_NAME"))
}

/// `game` as USI's `position` command.
pub(crate) fn position_command(game: &Game) -> String {
    let start = match game.start() {
        start if start == Position::start(start.rules()) => "startpos".to_owned(),
        start => format!("sfen {start}"),
    };
    match game.moves() {
        [] => format!("position {start}"),
        moves => format!("position {start} moves {}", Notation::Usi.line_text(moves)),
    }
}
