//! Sets up a game for `play`: the starting position, the user's side and, for a resumed game, the engine's settings.

use std::path::Path;

use anyhow::Result;

use crate::engine::words::{HandicapError, handicap_named};
use crate::notation::text::Locale;
use crate::player::{Level, Mercy, Opponent};
use crate::program::cli::games::read_last_game;
use crate::record::Record;
use crate::rules::{Color, Game, HandPiece, Position, RuleSet};

/// The start of the engine's player name in a record, as in `zlapmy-lwa level 3`. `--resume` reads the engine's side
/// and level back from that name.
pub(in crate::program::cli) const ENGINE_NAME_PREFIX: &str = concat!(env!("CARGO_PKG_NAME"), " level ");
/// The text between the level and the mercy setting in the engine's player name, as in `zlapmy-lwa level 0 mercy 2`.
/// Mercy makes the engine let the user win. If it is 0, the name ends after the level.
const MERCY_SEPARATOR: &str = " mercy ";

pub(super) struct GameSetup {
    pub(super) record: Record,
    pub(super) human: Color,
    /// The engine's level and mercy setting, as read from the record of a resumed game. `None` for a new game, and for
    /// a record that does not name our engine as a player.
    pub(super) opponent: Option<Opponent>,
}

impl GameSetup {
    pub(super) fn new(record: Record, human: Color) -> Self {
        Self { record, human, opponent: None }
    }

    pub(super) fn with_handicap(handicap: &Handicap, rules: RuleSet, human: Color) -> Self {
        Self::new(Record::new(Game::new(Position::with_handicap(rules, !human, &handicap.0))), human)
    }

    /// Resumes the last game in the file at `path`. `human` is the user's side. If it is `None`, the user takes the
    /// side that our engine did not play in the record. If the record does not name our engine, the user takes the side
    /// to move.
    pub(super) fn resumed(path: &Path, rules: Option<RuleSet>, human: Option<Color>, locale: Locale) -> Result<Self> {
        let record = read_last_game(path, rules, locale)?;
        let plies = record.game().moves().len();
        let record = record.with_tag(Record::RESUMED_PLIES, plies.to_string());
        let opponent_on = |side| parse_engine_name(record.player(side)?);
        let engine = Color::ALL.into_iter().find(|&side| opponent_on(side).is_some());
        let human = human.or(engine.map(|side| !side)).unwrap_or(record.game().position().turn());
        Ok(Self { human, opponent: engine.and_then(opponent_on), record })
    }

    /// Returns the record of the game so far. The engine's player name in it states the engine's settings, as in
    /// `zlapmy-lwa level 0 mercy 2`.
    pub(super) fn record_against(&self, Opponent { level, mercy, .. }: Opponent) -> Record {
        let mercy = if mercy == Mercy::NONE { String::new() } else { format!("{MERCY_SEPARATOR}{mercy}") };
        let person = self.record.player(self.human).filter(|name| !name.starts_with(ENGINE_NAME_PREFIX));
        let mut record = Record::new(self.record.game().clone()).numbered_from(self.record.first_ply);
        for (name, value) in self.record.tags() {
            record = record.with_tag(name, value);
        }
        record
            .with_player(self.human, person.unwrap_or_default())
            .with_player(!self.human, format!("{ENGINE_NAME_PREFIX}{level}{mercy}"))
    }
}

fn parse_engine_name(name: &str) -> Option<Opponent> {
    let numbers = name.strip_prefix(ENGINE_NAME_PREFIX)?;
    let (level, mercy) = numbers.split_once(MERCY_SEPARATOR).unwrap_or((numbers, "0"));
    Some(Opponent { mercy: Mercy::clamped(mercy.parse().ok()?), ..Level::clamped(level.parse().ok()?).into() })
}

/// The value of `--handicap`: the pieces that the engine plays without.
#[derive(Clone)]
pub(super) struct Handicap(Vec<HandPiece>);

impl std::str::FromStr for Handicap {
    type Err = HandicapError;

    fn from_str(list: &str) -> Result<Self, HandicapError> {
        handicap_named(list).map(Self)
    }
}
