//! The command `import`, which replaces the current game with a game from a record.

use serde::Serialize;
use serde_json::{Map, Value};

use super::export::from_json;
use super::position::reason_word;
use super::tree::{self, NodeFields};
use crate::engine::core::GameState;
use crate::engine::protocol::error::CommandError;
use crate::notation::text::Locale;
use crate::notation::{Notation, Rows};
use crate::record::{Defaults, Diagnostic, DiagnosticKind, Entry, GameResult, Games, Record, Usage};
use crate::rules::{Color, Game, Position, RuleSet};

/// The named arguments of `import`. They select one game from a text that may hold several, and control how the text is
/// read.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ImportOptions {
    /// The number of the game to load, counted from 1. `None` loads the first game.
    pub(super) game: Option<usize>,
    pub(super) rows: Option<Rows>,
    /// The rule set to assume if the record does not name one.
    pub(super) rules: Option<RuleSet>,
    /// Whether a game with an error is loaded up to that error, instead of being refused.
    pub(super) is_partial: bool,
    /// The hint for guessing the encoding of a file that is not in Unicode. It comes from the argument `lang`.
    pub(super) locale: Locale,
}

#[derive(Debug)]
pub(in crate::engine::protocol) struct Import {
    options: ImportOptions,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    final_clock: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<FindingFields>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    findings: Vec<FindingFields>,
}

impl Import {
    /// Decodes the record `text`, which has one of three forms: a JSON string (`"2c2b\n3a3b"`), a file's
    /// percent-encoded bytes (`data:,2c2b%0A3a3b`), or plain text (`2c2b 3a3b`).
    pub(super) fn parse(options: ImportOptions, text: &str) -> Result<Self, CommandError> {
        let bytes = match text.trim().strip_prefix("data:,") {
            Some(encoded) => percent_encoding::percent_decode_str(encoded).collect(),
            None if text.trim_start().starts_with('"') => from_json::<String>(text)?.into(),
            None => text.into(),
        };
        Ok(Self { options, bytes })
    }

    /// Reads the record, makes the selected game the current game, and returns the reply. On an error, the current game
    /// is unchanged.
    pub(super) fn read(self, game_state: &mut GameState, notation: Notation) -> Result<Imported, CommandError> {
        let Self { options, bytes } = self;
        // Pass the engine's rule set to the record parser only if that rule set is not the default. When the parser
        // gets no rule set, it infers one from the record's notation, as it does for the subcommand `analyze`.
        let rules = options.rules.or(Some(game_state.rules()).filter(|&rules| rules != RuleSet::default()));
        let defaults = Defaults { rules, rows: options.rows, locale: options.locale, ..Defaults::default() };
        let game = options.game.unwrap_or(1);
        let mut games = 0;
        let mut faulty_games = 0;
        let mut wanted = None;
        let mut reader = Games::new(&bytes[..], defaults)?;
        for entry in &mut reader {
            let entry = entry?;
            games += 1;
            if games == game {
                wanted = Some(entry);
            } else if entry.error.is_some() {
                faulty_games += 1;
            }
        }
        let Entry { record, error: fault, warnings } =
            wanted.ok_or(CommandError::NoSuchGame { wanted: game, games })?;
        if let Some(fault) = fault.as_ref().filter(|_| !options.is_partial) {
            // Include the warnings in the error. The real cause of the error is often a missing or skipped line of the
            // text, which only a warning mentions.
            let causes: Vec<_> = warnings.iter().chain([fault]).map(ToString::to_string).collect();
            return Err(CommandError::Record(game, causes.join("; ")));
        }
        let record = record.unwrap_or_else(|| Record::new(Game::new(Position::start(rules.unwrap_or_default()))));

        let others = (faulty_games > 0).then(|| format!("{faulty_games} of the other games cannot be read to the end"));
        let notes = reader.notes(Usage::Conversion);
        let [first, second] = Color::ALL.map(|color| record.player(color).map(str::to_owned));
        let imported = Imported {
            game,
            games,
            variant: record.game().start().rules().to_string(),
            start: notation.for_sfen().numbered_position_text(record.game().start(), record.ply_number(0)),
            moves: notation.move_texts(record.game().moves()),
            first,
            second,
            result: record.result().map(GameResult::score),
            warnings: warnings
                .iter()
                .map(ToString::to_string)
                .chain(others)
                .chain(notes.iter().map(ToString::to_string))
                .collect(),
            tags: record.tags().iter().map(|(name, value)| (name.clone(), value.as_str().into())).collect(),
            tree: tree::list(&record.tree, notation),
            final_clock: record.final_clock().map(str::to_owned),
            fault: fault.map(FindingFields::of),
            findings: warnings.into_iter().chain(notes).map(FindingFields::of).collect(),
        };
        game_state.load(record);
        Ok(imported)
    }
}

#[derive(Serialize)]
struct FindingFields {
    kind: DiagnosticKind,
    line: usize,
    text: Option<String>,
    reason: Option<&'static str>,
    side: Option<&'static str>,
    animal: Option<String>,
    cures: Vec<SuggestionFields>,
}

#[derive(Serialize)]
struct SuggestionFields {
    rows: Option<&'static str>,
    variant: Option<String>,
    swap_left_and_right: bool,
}

impl FindingFields {
    fn of(finding: Diagnostic) -> Self {
        let cures = finding.suggestions.iter().map(|change| SuggestionFields {
            rows: change.rows.map(Rows::name),
            variant: change.rules.map(|rules| rules.to_string()),
            swap_left_and_right: change.swaps_left_and_right,
        });
        Self {
            kind: finding.kind,
            line: finding.line,
            text: finding.text,
            reason: finding.rule.map(reason_word),
            side: finding.side.map(Color::side_name),
            animal: finding.animal.map(|animal| animal.to_string()),
            cures: cures.collect(),
        }
    }
}
