//! The one table of options, which every dialect announces and every value is checked against.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use crate::limits;
use crate::notation::Echo;
use crate::player::{Level, Player};
use crate::rules::RuleSet;

/// An option with a checked value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Variant(RuleSet),
    HashMebibytes(u32),
    Ponder(bool),
    Threads(usize),
    MultiPv(usize),
    MoveOverhead(Duration),
    Tablebase(bool),
    TablebasePath(Option<PathBuf>),
    Level(Level),
    Seed(u64),
    ClearHash,
    AnalyseMode(bool),
}

/// The values in force.
#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub(super) rules: RuleSet,
    pub(super) hash_mebibytes: u32,
    pub(super) ponder: bool,
    pub(super) threads: usize,
    pub(super) lines: usize,
    pub(super) overhead: Duration,
    pub(super) tablebase: bool,
    pub(super) skill: Level,
    pub(super) analyse: bool,
}

impl Settings {
    pub(super) const DEFAULT: Self = Self {
        rules: RuleSet::ALL[0],
        hash_mebibytes: Player::HASH_MEBIBYTES,
        ponder: false,
        threads: 1,
        lines: 1,
        overhead: Duration::from_millis(10),
        tablebase: true,
        skill: Level::PERFECT,
        analyse: false,
    };
}

/// An option's type, with its default and the way from a value to a [`Setting`].
pub(crate) enum Kind {
    Check(bool, fn(bool) -> Setting),
    Spin(i64, RangeInclusive<i64>, fn(i64) -> Setting),
    /// One of the rule sets; the first is the default.
    Variant,
    /// A folder; empty by default.
    Folder,
    Button(Setting),
}

/// One row of the table.
pub(crate) struct EngineOption {
    pub(crate) usi_name: &'static str,
    /// Also its name under XBoard.
    pub(crate) uci_name: &'static str,
    pub(crate) kind: Kind,
    /// Whether XBoard sets it by a command of its own, rather than as an option.
    pub(crate) has_xboard_command: bool,
}

const fn option(usi_name: &'static str, uci_name: &'static str, kind: Kind) -> EngineOption {
    EngineOption { usi_name, uci_name, kind, has_xboard_command: false }
}

const fn standard(usi_name: &'static str, uci_name: &'static str, kind: Kind) -> EngineOption {
    EngineOption { usi_name, uci_name, kind, has_xboard_command: true }
}

static DEFAULT: Settings = Settings::DEFAULT;

pub(crate) static OPTIONS: [EngineOption; 12] = [
    standard("USI_Variant", "UCI_Variant", Kind::Variant),
    standard(
        "USI_Hash",
        "Hash",
        Kind::Spin(DEFAULT.hash_mebibytes as i64, limits::HASH_MEBIBYTES, |size| Setting::HashMebibytes(size as u32)),
    ),
    standard("USI_Ponder", "Ponder", Kind::Check(DEFAULT.ponder, Setting::Ponder)),
    standard(
        "Threads",
        "Threads",
        Kind::Spin(DEFAULT.threads as i64, limits::THREADS, |count| Setting::Threads(count as usize)),
    ),
    option("MultiPV", "MultiPV", Kind::Spin(DEFAULT.lines as i64, 1..=64, |lines| Setting::MultiPv(lines as usize))),
    option(
        "Move_Overhead",
        "Move Overhead",
        Kind::Spin(DEFAULT.overhead.as_millis() as i64, 0..=60_000, |ms| {
            Setting::MoveOverhead(Duration::from_millis(ms as u64))
        }),
    ),
    option("Tablebase", "Tablebase", Kind::Check(DEFAULT.tablebase, Setting::Tablebase)),
    option("TablebasePath", "TablebasePath", Kind::Folder),
    option(
        "Skill_Level",
        "Skill Level",
        Kind::Spin(DEFAULT.skill.number() as i64, 0..=Level::PERFECT.number() as i64, |level| {
            Setting::Level(Level::clamped(level))
        }),
    ),
    option("Seed", "Seed", Kind::Spin(0, 0..=i32::MAX as i64, |seed| Setting::Seed(seed as u64))),
    option("Clear Hash", "Clear Hash", Kind::Button(Setting::ClearHash)),
    standard("USI_AnalyseMode", "UCI_AnalyseMode", Kind::Check(DEFAULT.analyse, Setting::AnalyseMode)),
];

/// A name without its letter case, its separators and its dialect's prefix.
fn plain(name: &str) -> String {
    let name = name.to_lowercase().replace('_', " ");
    let mut words = name.split_whitespace().peekable();
    words.next_if(|&word| word == "usi" || word == "uci");
    words.collect()
}

impl Setting {
    /// Checks `value` for the option called `name`. The error says what would be right.
    pub(crate) fn parse(name: &str, value: &str) -> Result<Self, String> {
        let wanted = plain(name);
        let Some(option) = OPTIONS.iter().find(|option| plain(option.usi_name) == wanted) else {
            let known: Vec<_> = OPTIONS.iter().map(|option| option.usi_name).collect();
            return Err(format!("unknown option '{}': expected one of {}", Echo::short(name), known.join(", ")));
        };
        let value = unquoted(value.trim());
        let refusal = |expected: &str| {
            format!("bad value '{}' for {}: expected {expected}", Echo::short(value), Echo::short(name))
        };
        match &option.kind {
            Kind::Check(_, setting) => match value.to_ascii_lowercase().as_str() {
                "true" | "1" => Ok(setting(true)),
                "false" | "0" => Ok(setting(false)),
                _ => Err(refusal("true or false")),
            },
            Kind::Spin(_, range, setting) => match value.parse::<i64>().map(|number| (number, setting(number))) {
                // Some hosts send negative levels.
                Ok((number, level @ Self::Level(_))) if number < 0 => Ok(level),
                Ok((number, setting)) if range.contains(&number) => Ok(setting),
                _ => Err(refusal(&format!("a whole number from {} to {}", range.start(), range.end()))),
            },
            Kind::Variant => value.parse().map(Self::Variant).map_err(|error| error.to_string()),
            Kind::Folder if value.len() > 4096 || value.contains('\0') => Err(refusal("a folder's path")),
            Kind::Folder => Ok(Self::TablebasePath((!matches!(value, "" | "<empty>")).then(|| value.into()))),
            Kind::Button(setting) => Ok(setting.clone()),
        }
    }
}

/// `text` without the quotes that a shell or a file manager puts round a path.
fn unquoted(text: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text)
}
