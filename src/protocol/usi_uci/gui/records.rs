//! A record in or out: `import` and `export`. A record's text travels as a JSON string.

use serde::{Deserialize, Serialize};

use crate::engine::{Board, Refusal};
use crate::notation::{Echo, Notation, Rows, score_text};
use crate::protocol::error::{CommandError, Expected};
use crate::record::{Defaults, Entry, GameResult, RecordFormat, Records};
use crate::rules::{Color, RuleSet};

#[derive(Debug)]
pub(in crate::protocol) struct Export {
    format: RecordFormat,
    players: [Option<String>; 2],
    result: Option<GameResult>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Heading {
    first: Option<String>,
    second: Option<String>,
    result: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Exported {
    format: &'static str,
    text: String,
}

impl Export {
    /// `heading` is a JSON object, or nothing.
    pub(super) fn parse(format: RecordFormat, heading: &str) -> Result<Self, CommandError> {
        let Heading { first, second, result } =
            if heading.trim().is_empty() { Heading::default() } else { from_json(heading)? };
        let stated = |text: String| {
            let mut results = [Some(Color::First), Some(Color::Second), None].into_iter();
            let expected = || CommandError::bad_value("result", &text, Expected::Other("1-0, 0-1 or 1/2-1/2"));
            results.find(|&winner| score_text(winner) == text).map(GameResult::of_winner).ok_or_else(expected)
        };
        Ok(Self { format, players: [first, second], result: result.map(stated).transpose()? })
    }

    pub(super) fn write(self, board: &Board) -> Result<Exported, Refusal> {
        let mut record = board.record()?;
        for (color, name) in Color::ALL.into_iter().zip(self.players) {
            record = record.with_player(color, name.unwrap_or_default());
        }
        if let Some(result) = self.result {
            record = record.with_result(result);
        }
        Ok(Exported { format: self.format.name(), text: self.format.text(&record) })
    }
}

#[derive(Debug)]
pub(in crate::protocol) struct Import {
    /// Which of the text's games, from 1.
    game: usize,
    rows: Option<Rows>,
    bytes: Vec<u8>,
}

#[derive(Serialize)]
pub(super) struct Imported {
    game: usize,
    games: usize,
    variant: String,
    start: String,
    moves: Vec<String>,
    first: Option<String>,
    second: Option<String>,
    result: Option<&'static str>,
    warnings: Vec<String>,
}

impl Import {
    /// `text` is a JSON string, a file's bytes as `data:,` and percent codes, or else a record of one line as it stands.
    pub(super) fn parse(game: usize, rows: Option<Rows>, text: &str) -> Result<Self, CommandError> {
        let bytes = match text.trim().strip_prefix("data:,") {
            Some(encoded) => percent_encoding::percent_decode_str(encoded).collect(),
            None if text.trim_start().starts_with('"') => from_json::<String>(text)?.into(),
            None => text.into(),
        };
        Ok(Self { game, rows, bytes })
    }

    /// Makes the game the board's, unless it cannot be read to its end.
    pub(super) fn read(self, board: &mut Board, notation: Notation) -> Result<Imported, CommandError> {
        // The default rule set gives way to what a record's notation implies, as in `analyze`.
        let rules = Some(board.rules()).filter(|&rules| rules != RuleSet::default());
        let mut records = Records::new(&self.bytes[..], Defaults { rules, rows: self.rows, ..Defaults::default() })?;
        let mut games = 0;
        let mut faulty_games = 0;
        let mut wanted = None;
        for entry in records.by_ref() {
            let entry = entry?;
            games += 1;
            faulty_games += usize::from(entry.fault.is_some());
            wanted = wanted.or((games == self.game).then_some(entry));
        }
        let (record, doubt) = match wanted {
            Some(Entry { fault: Some(fault), .. }) => return Err(CommandError::Record(self.game, Box::new(fault))),
            Some(Entry { record: Some(record), doubt, .. }) => (record, doubt),
            _ => return Err(CommandError::NoSuchGame { wanted: self.game, games }),
        };
        board.load(&record);

        let others = (faulty_games > 0).then(|| format!("{faulty_games} of the other games cannot be read to the end"));
        let warnings = doubt.map(|doubt| doubt.to_string()).into_iter().chain(others).chain(records.notes(false));
        let [first, second] = Color::ALL.map(|color| record.player(color).map(str::to_owned));
        Ok(Imported {
            game: self.game,
            games,
            variant: board.rules().to_string(),
            start: Notation::Usi.numbered_position_text(record.game().start(), record.ply_number(0)),
            moves: notation.move_texts(record.game().moves()),
            first,
            second,
            result: record.result().map(|result| score_text(result.winner())),
            warnings: warnings.collect(),
        })
    }
}

fn from_json<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, CommandError> {
    serde_json::from_str(text).map_err(|error| CommandError::Json(Echo::long(&error.to_string()).to_string()))
}
