//! What the subcommands share: flags, tables and progress bars.

use std::io::{self, Write};
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use clap::builder::{PossibleValue, TypedValueParser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::engine::words::{Language, Words};
use crate::notation::{GameText, IllegalInGame, MoveText, ParseError, PositionText};
use crate::platform::control::StopToken;
use crate::player::{Level, Player};
use crate::record::Record;
use crate::rules::{Game, Position, RuleSet};
use crate::tablebase::{TableEvent, TableKey, Tablebase};

#[derive(clap::Args, Clone, Copy)]
pub(super) struct Variant {
    /// The rule set: zlapmylwa (Polish) or dobutsu (Japanese)
    #[arg(long = "variant", value_name = "NAME", default_value_t)]
    pub(super) rules: RuleSet,
}

/// The value of `--sfen`.
#[derive(Clone)]
pub(super) struct SfenArg(pub(super) GameText);

impl SfenArg {
    /// The record of `opening`, or else of a new game.
    pub(super) fn or_start(sfen: Option<&Self>, rules: RuleSet) -> Result<Record> {
        sfen.map_or(Ok(Record::new(Game::new(Position::start(rules)))), |sfen| sfen.record(rules))
    }

    /// Its game, numbered on from its start.
    pub(super) fn record(&self, rules: RuleSet) -> Result<Record> {
        let game = self.0.play(rules).map_err(|IllegalInGame { typed, ply, reason }| {
            anyhow!("illegal move '{typed}' at ply {ply} of --sfen: {reason}")
        })?;
        Ok(Record::new(game).numbered_from(self.0.start.ply))
    }
}

impl FromStr for SfenArg {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut words = text.split_whitespace();
        let start: Vec<_> = words.by_ref().take_while(|word| !word.eq_ignore_ascii_case("moves")).collect();
        let start = PositionText::parse_either(&start.join(" "))?;
        Ok(Self(GameText { start, moves: words.map(MoveText::parse_either).collect::<Result<_, _>>()? }))
    }
}

#[derive(clap::Args, Clone, Copy)]
pub(super) struct Seed {
    /// Makes the random choices repeatable; 0 gives new ones on each run
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Seed {
    pub(super) fn number(self) -> u64 {
        if self.seed == 0 { rand::random() } else { self.seed }
    }
}

#[derive(clap::Args, Clone, Copy)]
pub(super) struct LanguageArg {
    /// The language [default: the system's]
    #[arg(long, ignore_case = true)]
    pub(super) lang: Option<Language>,
}

impl LanguageArg {
    pub(super) fn words(self) -> Words {
        let is_system_polish = || sys_locale::get_locale().is_some_and(|locale| locale.starts_with("pl"));
        self.lang.unwrap_or_else(|| if is_system_polish() { Language::Polish } else { Language::English }).into()
    }
}

impl clap::ValueEnum for Language {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.code()).aliases(self.aliases()))
    }
}

/// The level of `play` and of a review, unless the user names one.
pub(super) const DEFAULT_LEVEL: Level = Level::clamped(3);

/// The value of `--level`.
pub(super) fn level_parser() -> impl TypedValueParser<Value = Level> {
    clap::value_parser!(i64).range(0..=Level::PERFECT.number().into()).map(Level::clamped)
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic if that is closed.
pub(super) fn complain(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// A bar of `len` steps on stderr, which is drawn only if that is a terminal.
pub(super) fn progress_bar(len: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {msg}").expect("the template is valid");
    ProgressBar::new(len).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Shows the steps on the way to a table: a bar, and whatever goes wrong.
pub(super) fn table_progress(words: Words) -> impl FnMut(TableEvent) + Send {
    const STEPS: u16 = 1000;
    let bar = progress_bar(STEPS.into());
    move |event| match event {
        TableEvent::Progress(done) => bar.set_position((done * f32::from(STEPS)) as u64),
        TableEvent::Building { rules, material, .. } => {
            bar.set_message(words.solving(&TableKey { rules, material }.to_string()));
        }
        TableEvent::Built { .. } => {}
        problem => bar.suspend(|| complain(&problem.to_string())),
    }
}

/// Has `player` get the table for `position` now, so that no answer comes from a search during the build.
///
/// If it cannot be built, the user hears that the player searches instead.
pub(super) fn load_table(player: &mut Player, position: Position, words: Words) -> Option<Arc<Tablebase>> {
    // Most calls find the table loaded, and need no bar.
    let mut progress = None;
    let listener = |event| progress.get_or_insert_with(|| table_progress(words))(event);
    let loaded = player.load_table(position, &StopToken::new(), listener);
    let key = TableKey::of(position);
    let failed = |cause: &_| complain(&format!("warning: cannot build the {key} table: {cause}; going on by search"));
    loaded.inspect_err(failed).ok().flatten()
}

/// As [`load_table`], for the full set of pieces and a subcommand that cannot go on by search.
pub(super) fn full_table(player: &mut Player, rules: RuleSet) -> Result<Arc<Tablebase>> {
    let loaded = player.load_table(Position::start(rules), &StopToken::new(), table_progress(Words::default()));
    loaded.with_context(|| format!("cannot build the {rules} table"))?.context("tables are turned off")
}

/// Writes `object` as one line of JSON.
pub(super) fn write_json(out: &mut dyn Write, object: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    writeln!(out)
}
