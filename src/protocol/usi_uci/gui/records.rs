//! A record in or out: `import` and `export`. A record's text travels as a JSON string.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::tree::{self, NodeFields};
use crate::engine::Board;
use crate::notation::{Echo, Notation, Rows};
use crate::protocol::error::{CommandError, Expected};
use crate::record::{Defaults, Entry, GameResult, Record, RecordFormat, read_records};
use crate::rules::{Color, RuleSet};

#[derive(Debug)]
pub(in crate::protocol) struct Export {
    pub(super) format: RecordFormat,
    result: Option<GameResult>,
    given: Given,
}

/// What the host adds to the record, or replaces in it.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Given {
    first: Option<String>,
    second: Option<String>,
    result: Option<String>,
    tags: Option<Map<String, Value>>,
    tree: Option<Vec<NodeFields>>,
}

#[derive(Serialize)]
pub(super) struct Exported {
    format: &'static str,
    text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

impl Exported {
    pub(super) fn new(format: RecordFormat, text: String) -> Self {
        Self { format: format.name(), text, warnings: Vec::new() }
    }
}

impl Export {
    /// `json` is an object, or nothing.
    pub(super) fn parse(format: RecordFormat, json: &str) -> Result<Self, CommandError> {
        let given: Given = if json.trim().is_empty() { Given::default() } else { from_json(json)? };
        let stated = |text: &str| {
            let mut results = [Some(Color::First), Some(Color::Second), None].map(GameResult::of_winner).into_iter();
            let expected = || CommandError::bad_value("result", text, Expected::Other("1-0, 0-1 or 1/2-1/2"));
            results.find(|result| result.score() == text).ok_or_else(expected)
        };
        Ok(Self { format, result: given.result.as_deref().map(stated).transpose()?, given })
    }

    pub(super) fn write(self, board: &Board, notation: Notation) -> Result<Exported, CommandError> {
        let format = self.format;
        let mut record = self.record(board, notation)?;
        let warnings = record.settle_result().iter().map(ToString::to_string).collect();
        Ok(Exported { warnings, ..Exported::new(format, format.text(&record)) })
    }

    /// The board's record, with what the host has given.
    pub(super) fn record(self, board: &Board, notation: Notation) -> Result<Record, CommandError> {
        let Given { first, second, tags, tree, .. } = self.given;
        let mut record = board.record()?;
        for (color, name) in Color::ALL.into_iter().zip([first, second]) {
            if let Some(name) = name {
                record = record.with_player(color, name);
            }
        }
        for (name, value) in tags.unwrap_or_default() {
            let expected = || CommandError::bad_value("a tag", &value.to_string(), Expected::Other("a string"));
            record = record.with_tag(&name, value.as_str().ok_or_else(expected)?);
        }
        if let Some(nodes) = tree {
            record.tree = tree::grow(&nodes, record.game(), notation)?;
        }
        if let Some(result) = self.result {
            record = record.with_result(result);
        }
        Ok(record)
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
    tags: Map<String, Value>,
    tree: Vec<NodeFields>,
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
        let defaults = Defaults { rules, rows: self.rows, ..Defaults::default() };
        let mut games = 0;
        let mut faulty_games = 0;
        let mut wanted = None;
        let skipped = read_records(&mut &self.bytes[..], defaults, &mut |entry| {
            games += 1;
            faulty_games += usize::from(entry.fault.is_some());
            if games == self.game {
                wanted = Some(entry);
            }
            ControlFlow::Continue(())
        })?;
        let (record, warnings) = match wanted {
            Some(Entry { fault: Some(fault), warnings, .. }) => {
                // A missing line is often the true cause.
                let causes: Vec<_> = warnings.iter().chain([&fault]).map(ToString::to_string).collect();
                return Err(CommandError::Record(self.game, causes.join("; ")));
            }
            Some(Entry { record: Some(record), warnings, .. }) => (record, warnings),
            _ => return Err(CommandError::NoSuchGame { wanted: self.game, games }),
        };

        let others = (faulty_games > 0).then(|| format!("{faulty_games} of the other games cannot be read to the end"));
        let notes = skipped.notes(Some(RecordFormat::Pgn));
        let [first, second] = Color::ALL.map(|color| record.player(color).map(str::to_owned));
        let imported = Imported {
            game: self.game,
            games,
            variant: record.game().start().rules().to_string(),
            start: Notation::Usi.numbered_position_text(record.game().start(), record.ply_number(0)),
            moves: notation.move_texts(record.game().moves()),
            first,
            second,
            result: record.result().map(GameResult::score),
            warnings: warnings.iter().map(ToString::to_string).chain(others).chain(notes).collect(),
            tags: record.tags().iter().map(|(name, value)| (name.clone(), value.as_str().into())).collect(),
            tree: tree::list(&record.tree, notation),
        };
        board.load(record);
        Ok(imported)
    }
}

fn from_json<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, CommandError> {
    serde_json::from_str(text).map_err(|error| CommandError::Json(Echo::long(&error.to_string()).to_string()))
}
