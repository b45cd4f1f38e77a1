//! Builds the record of the current game for the commands `export` and `annotate`. The reply carries the record's text
//! as a JSON string.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::tree::{self, ClockTimes, NodeFields};
use crate::engine::core::GameState;
use crate::engine::protocol::error::{CommandError, Expected};
use crate::notation::{Escaped, Notation};
use crate::record::{GameResult, Record, RecordFormat};
use crate::rules::Color;

#[derive(Debug)]
pub(in crate::engine::protocol) struct Export {
    pub(super) format: RecordFormat,
    result: Option<GameResult>,
    overrides: Overrides,
}

/// The optional JSON argument of `export` and `annotate`. Each field that is given is added to the record, or replaces
/// the record's own value.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Overrides {
    first: Option<String>,
    second: Option<String>,
    result: Option<String>,
    tags: Option<Map<String, Value>>,
    tree: Option<Vec<NodeFields>>,
    final_clock: Option<ClockTimes>,
}

#[derive(Serialize)]
pub(super) struct Exported {
    format: &'static str,
    text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

impl Exported {
    /// Writes `record` in `format`. The warnings report a result that the final position contradicts, and the parts of
    /// the record that the format cannot hold.
    pub(super) fn new(format: RecordFormat, mut record: Record, notation: Notation) -> Self {
        let contradiction = record.settle_result().map(|contradiction| contradiction.to_string());
        let warnings = contradiction.into_iter().chain(format.omission_note(&format.omitted(&record))).collect();
        Self { format: format.name(), text: format.text_in(&record, notation), warnings }
    }
}

impl Export {
    /// Parses the command's argument `json`, which is either empty or a JSON object such as `{"first":"Ala"}`.
    pub(super) fn parse(format: RecordFormat, json: &str) -> Result<Self, CommandError> {
        let overrides: Overrides = if json.trim().is_empty() { Overrides::default() } else { from_json(json)? };
        let stated = |text: &str| {
            let mut results = [Some(Color::First), Some(Color::Second), None].map(GameResult::of_winner).into_iter();
            let expected = || CommandError::bad_value("result", text, Expected::Other("1-0, 0-1 or 1/2-1/2"));
            results.find(|result| result.score() == text).ok_or_else(expected)
        };
        Ok(Self { format, result: overrides.result.as_deref().map(stated).transpose()?, overrides })
    }

    /// Returns the current game's record, after applying what the command's JSON argument gave: the players' names, the
    /// tags, the move tree, the final clock times and the result.
    pub(super) fn record(self, game_state: &GameState, notation: Notation) -> Result<Record, CommandError> {
        let Overrides { first, second, tags, tree, final_clock, .. } = self.overrides;
        let mut record = game_state.record()?;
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
            record.tree = tree::build(&nodes, record.game(), notation)?;
        }
        if let Some(ClockTimes(times)) = final_clock {
            record.set_final_clock(times);
        }
        if let Some(result) = self.result {
            record = record.with_result(result);
        }
        Ok(record)
    }
}

pub(super) fn from_json<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, CommandError> {
    serde_json::from_str(text).map_err(|error| CommandError::Json(Escaped::long(&error.to_string()).to_string()))
}
