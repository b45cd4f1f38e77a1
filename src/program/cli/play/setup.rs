//! Where a game begins, and who plays which side.

use std::path::Path;

use anyhow::Result;

use crate::engine::words::{HandicapError, handicap_named};
use crate::player::{Level, Mercy, Opponent};
use crate::program::cli::games::read_last_game;
use crate::record::Record;
use crate::rules::{Color, Game, HandPiece, Position, RuleSet};

/// A record names the engine by this and its level, which is how a resumed game knows both.
const ENGINE_NAME_PREFIX: &str = concat!(env!("CARGO_PKG_NAME"), " level ");
/// This follows, with its degree, if there is any.
const MERCY_SEPARATOR: &str = " mercy ";

pub(super) struct GameSetup {
    pub(super) record: Record,
    pub(super) human: Color,
    /// How the engine plays, if a record has said.
    pub(super) opponent: Option<Opponent>,
}

impl GameSetup {
    pub(super) fn new(record: Record, human: Color) -> Self {
        Self { record, human, opponent: None }
    }

    pub(super) fn with_handicap(handicap: &Handicap, rules: RuleSet, human: Color) -> Self {
        Self::new(Record::new(Game::new(Position::with_handicap(rules, !human, &handicap.0))), human)
    }

    /// The last game in the file. Unless the user or the record says otherwise, the person is to move.
    pub(super) fn resumed(path: &Path, rules: Option<RuleSet>, human: Option<Color>) -> Result<Self> {
        let record = read_last_game(path, rules)?;
        let opponent_on = |side| parse_engine_name(record.player(side)?);
        let engine = Color::ALL.into_iter().find(|&side| opponent_on(side).is_some());
        let human = human.or(engine.map(|side| !side)).unwrap_or(record.game().position().turn());
        Ok(Self { human, opponent: engine.and_then(opponent_on), record })
    }

    /// The record so far, of a game against `opponent`.
    pub(super) fn record_against(&self, Opponent { level, mercy, .. }: Opponent) -> Record {
        let mercy = if mercy == Mercy::NONE { String::new() } else { format!("{MERCY_SEPARATOR}{mercy}") };
        let person = self.record.player(self.human).filter(|name| !name.starts_with(ENGINE_NAME_PREFIX));
        (Record::new(self.record.game().clone()).numbered_from(self.record.first_ply))
            .with_player(self.human, person.unwrap_or_default())
            .with_player(!self.human, format!("{ENGINE_NAME_PREFIX}{level}{mercy}"))
    }
}

fn parse_engine_name(name: &str) -> Option<Opponent> {
    let numbers = name.strip_prefix(ENGINE_NAME_PREFIX)?;
    let (level, mercy) = numbers.split_once(MERCY_SEPARATOR).unwrap_or((numbers, "0"));
    Some(Opponent { mercy: Mercy::clamped(mercy.parse().ok()?), ..Level::clamped(level.parse().ok()?).into() })
}

/// The value of `--handicap`.
#[derive(Clone)]
pub(super) struct Handicap(Vec<HandPiece>);

impl std::str::FromStr for Handicap {
    type Err = HandicapError;

    fn from_str(list: &str) -> Result<Self, HandicapError> {
        handicap_named(list).map(Self)
    }
}
