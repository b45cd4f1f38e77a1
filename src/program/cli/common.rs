//! Code that the subcommands share: common flags, table loading, progress bars and output helpers.

use std::io::{self, Write};
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use clap::builder::{PossibleValue, TypedValueParser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::engine::words::{Language, Squares, Words};
use crate::notation::text::Locale;
use crate::notation::{GameText, IllegalInGame, ParseError};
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

/// The value of `--sfen`: a position in SFEN or FEN, optionally followed by moves, as in `gle/1c1/1C1/ELG b - 1 moves
/// 2c2b`.
#[derive(Clone)]
pub(super) struct SfenArg(pub(super) GameText);

impl SfenArg {
    /// Returns the game that `--sfen` describes, or a new game from the start position if `sfen` is `None`.
    pub(super) fn or_start(sfen: Option<&Self>, rules: RuleSet) -> Result<Record> {
        sfen.map_or(Ok(Record::new(Game::new(Position::start(rules)))), |sfen| sfen.record(rules))
    }

    /// Plays the moves from the position and returns the game as a record. Ply numbers continue from the move number in
    /// the SFEN. Fails if a move is illegal under `rules`.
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
        GameText::parse(text, false).map(Self)
    }
}

#[derive(clap::Args, Clone, Copy)]
pub(super) struct Seed {
    /// The random seed: the same seed repeats the same choices, and 0 picks a new seed on each run
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Seed {
    /// Returns the seed that the user gave. `None` means that each run gets a random seed.
    pub(super) fn given(self) -> Option<u64> {
        Some(self.seed).filter(|&seed| seed != 0)
    }

    pub(super) fn number(self) -> u64 {
        self.given().unwrap_or_else(rand::random)
    }
}

#[derive(clap::Args, Clone, Copy)]
pub(super) struct LanguageArg {
    /// The language of the output [default: the system's language]
    #[arg(long, ignore_case = true)]
    pub(super) lang: Option<Language>,
    /// The names of the squares in what you read and type. JSON and the moves of a saved game keep their own notation
    /// [default: books in Japanese, and otherwise usi]
    #[arg(long, value_name = "NAMES", ignore_case = true)]
    pub(super) squares: Option<SquareNames>,
}

#[derive(clap::ValueEnum, Clone, Copy, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub(super) enum SquareNames {
    /// From 3a at the top left to 1d
    Usi,
    /// From A1 at the top left to C4
    Books,
}

impl LanguageArg {
    pub(super) fn words(self) -> Words {
        let of_system = || Language::of_locale(&sys_locale::get_locale()?);
        let words = Words::from(self.lang.or_else(of_system).unwrap_or_default());
        match self.squares {
            Some(SquareNames::Usi) => Words { squares: Squares::On, ..words },
            Some(SquareNames::Books) => Words { squares: Squares::Books, ..words },
            None => words,
        }
    }

    /// Returns the hint for guessing a file's encoding: the chosen language, or else the system's locale.
    pub(super) fn locale(self) -> Locale {
        self.lang.map_or_else(system_locale, |language| Locale::named(language.code()))
    }
}

pub(super) fn system_locale() -> Locale {
    sys_locale::get_locale().map(|name| Locale::named(&name)).unwrap_or_default()
}

impl clap::ValueEnum for Language {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.code()).aliases(self.aliases()))
    }
}

/// The default of `--level`, both for the engine in `play` and for reviews of games.
pub(super) const DEFAULT_LEVEL: Level = Level::clamped(3);

/// Returns the parser for `--level`, which accepts 0 to 20.
pub(super) fn level_parser() -> impl TypedValueParser<Value = Level> {
    clap::value_parser!(i64).range(0..=Level::PERFECT.number().into()).map(Level::clamped)
}

/// Writes a line to stderr. Unlike `eprintln!`, this does not panic if stderr is closed.
pub(super) fn print_to_stderr(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Returns a progress bar of `len` steps. The bar is drawn on stderr, and only if stderr is a terminal.
pub(super) fn progress_bar(len: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {msg}").expect("the template is valid");
    ProgressBar::new(len).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Returns a callback for the events of loading or building a table. The callback updates a progress bar, and prints
/// any problem to stderr.
pub(super) fn table_progress(words: Words) -> impl FnMut(TableEvent) + Send {
    const STEPS: u16 = 1000;
    let bar = progress_bar(STEPS.into());
    move |event| match event {
        TableEvent::Progress(done) => bar.set_position((done * f32::from(STEPS)) as u64),
        TableEvent::Building { rules, material, .. } => {
            bar.set_message(words.solving(&TableKey { rules, material }.to_string()));
        }
        TableEvent::Built { .. } => {}
        problem => bar.suspend(|| print_to_stderr(&problem.to_string())),
    }
}

/// Loads the table for `position` into `player`, building it first if necessary. The call blocks until the table is
/// ready. Otherwise the player would answer from an inexact search while the table was being built.
///
/// Returns `None` if no table is available, in which case the player falls back on search. A failed build also prints a
/// warning.
pub(super) fn load_table(player: &mut Player, position: Position, words: Words) -> Option<Arc<Tablebase>> {
    // The progress bar is created on the first event, because most calls find the table already loaded.
    let mut progress = None;
    let listener = |event| progress.get_or_insert_with(|| table_progress(words))(event);
    let loaded = player.load_table(position, &StopToken::new(), listener);
    let key = TableKey::of(position);
    let failed =
        |cause: &_| print_to_stderr(&format!("warning: cannot build the {key} table: {cause}; going on by search"));
    loaded.inspect_err(failed).ok().flatten()
}

/// Loads or builds the table for the full set of pieces. Unlike [`load_table`], this fails if no table is available, so
/// it suits subcommands that need exact values.
pub(super) fn full_table(player: &mut Player, rules: RuleSet) -> Result<Arc<Tablebase>> {
    let loaded = player.load_table(Position::start(rules), &StopToken::new(), table_progress(Words::default()));
    loaded.with_context(|| format!("cannot build the {rules} table"))?.context("tables are turned off")
}

/// Writes `object` as one line of JSON.
pub(super) fn write_json(out: &mut dyn Write, object: &impl serde::Serialize) -> io::Result<()> {
    // `serde_json` makes a call for every few bytes, which is much cheaper on a vector than on a `dyn Write`.
    let mut line = Vec::with_capacity(1024);
    serde_json::to_writer(&mut line, object)?;
    line.push(b'\n');
    out.write_all(&line)
}
