//! The list of the engine's options. Every protocol announces its options from this list, and every value that a host
//! sets is validated against it.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::error::{CommandError, Expected};
use crate::engine::core::{Setting, Settings};
use crate::engine::input_limits::{HASH_MEBIBYTES, THREADS};
use crate::notation::{Escaped, Letters, plain_option_name};
use crate::player::{Level, Mercy, Player};

/// An option's type. `Check` and `Spin` also hold the default value, and the function that turns a value into a
/// [`Setting`].
pub(super) enum Kind {
    Check(bool, fn(bool) -> Setting),
    Spin(i64, RangeInclusive<i64>, fn(i64) -> Setting),
    /// A choice of rule set: `zlapmylwa` or `dobutsu`.
    Variant,
    /// A choice of piece letters: `auto`, `animals` or `shogi`.
    Letters,
    /// The path of a folder. The default is empty.
    Folder,
    Button(Setting),
}

/// The names and the type of one option.
pub(super) struct EngineOption {
    /// The option's name under USI. The name contains no space, so it is used under XBoard too, where some hosts split
    /// names at spaces.
    pub(super) usi_name: &'static str,
    pub(super) uci_name: &'static str,
    pub(super) kind: Kind,
    /// Whether XBoard has a dedicated command for the setting, such as `memory` for the hash size. Such an option is
    /// not announced to XBoard hosts.
    pub(super) has_xboard_command: bool,
}

impl EngineOption {
    /// Returns whether the option has an effect only under USI. The other protocols do not announce such an option.
    pub(super) fn is_usi_only(&self) -> bool {
        matches!(self.kind, Kind::Letters)
    }
}

const fn option(usi_name: &'static str, uci_name: &'static str, kind: Kind) -> EngineOption {
    EngineOption { usi_name, uci_name, kind, has_xboard_command: false }
}

const fn xboard_command_option(usi_name: &'static str, uci_name: &'static str, kind: Kind) -> EngineOption {
    EngineOption { usi_name, uci_name, kind, has_xboard_command: true }
}

const DEFAULT: Settings = Settings::DEFAULT;
const HASH: Kind =
    Kind::Spin(Player::HASH_MEBIBYTES as i64, HASH_MEBIBYTES, |size| Setting::HashMebibytes(size as u32));
const THREAD_COUNT: Kind =
    Kind::Spin(1, THREADS, |count| Setting::Threads(NonZeroUsize::new(count as usize).unwrap_or(NonZeroUsize::MIN)));
const OVERHEAD: Kind = Kind::Spin(DEFAULT.overhead.as_millis() as i64, 0..=60_000, |milliseconds| {
    Setting::MoveOverhead(Duration::from_millis(milliseconds as u64))
});
const LEVEL: Kind = Kind::Spin(DEFAULT.opponent.level.number() as i64, 0..=Level::PERFECT.number() as i64, |number| {
    Setting::Level(Level::clamped(number))
});

pub(super) static OPTIONS: [EngineOption; 15] = [
    xboard_command_option("USI_Variant", "UCI_Variant", Kind::Variant),
    xboard_command_option("USI_Hash", "Hash", HASH),
    xboard_command_option("USI_Ponder", "Ponder", Kind::Check(DEFAULT.ponder, Setting::Ponder)),
    xboard_command_option("Threads", "Threads", THREAD_COUNT),
    option("MultiPV", "MultiPV", Kind::Spin(DEFAULT.lines as i64, 1..=64, |lines| Setting::MultiPv(lines as usize))),
    option("Move_Overhead", "Move Overhead", OVERHEAD),
    option("Tablebase", "Tablebase", Kind::Check(true, Setting::Tablebase)),
    option("TablebasePath", "TablebasePath", Kind::Folder),
    option("Skill_Level", "Skill Level", LEVEL),
    option("Seed", "Seed", Kind::Spin(0, 0..=i32::MAX as i64, |seed| Setting::Seed(seed as u64))),
    option("Clear_Hash", "Clear Hash", Kind::Button(Setting::ClearHash)),
    xboard_command_option("USI_AnalyseMode", "UCI_AnalyseMode", Kind::Check(DEFAULT.analyse, Setting::AnalyseMode)),
    option("Mercy", "Mercy", Kind::Spin(0, 0..=Mercy::MAX as i64, |number| Setting::Mercy(Mercy::clamped(number)))),
    option("Variety", "Variety", Kind::Spin(0, 0..=100, |plies| Setting::Variety(plies as u16))),
    option("Piece_Letters", "Piece_Letters", Kind::Letters),
];

/// Validates `value` for the option called `name`, and returns the resulting setting.
pub(super) fn setting(name: &str, value: &str) -> Result<Setting, CommandError> {
    const MAX_PATH_BYTES: usize = 4096;
    let name = name.trim();
    let value = unquoted(value.trim());
    let wanted = plain_option_name(name);
    let Some(option) = OPTIONS.iter().find(|option| plain_option_name(option.usi_name) == wanted) else {
        let known = OPTIONS.iter().map(|option| option.usi_name).collect();
        return Err(CommandError::UnknownOption { name: Escaped::short(name).to_string(), known });
    };
    let refuse = |expected| Err(CommandError::bad_value(name, value, expected));
    match &option.kind {
        Kind::Check(_, setting) => match value.to_ascii_lowercase().as_str() {
            "true" | "1" => Ok(setting(true)),
            "false" | "0" => Ok(setting(false)),
            _ => refuse(Expected::Other("true or false")),
        },
        Kind::Spin(_, range, setting) => match value.parse::<i64>().map(|number| (number, setting(number))) {
            // Some hosts send negative levels. Accept those as level 0.
            Ok((..0, level @ Setting::Level(_))) => Ok(level),
            Ok((number, setting)) if range.contains(&number) => Ok(setting),
            _ => refuse(Expected::Number { min: (*range.start()).into(), max: (*range.end()).into() }),
        },
        Kind::Variant => Ok(Setting::Variant(value.parse()?)),
        Kind::Letters => match value.to_ascii_lowercase().as_str() {
            "auto" => Ok(Setting::PieceLetters(None)),
            "animals" => Ok(Setting::PieceLetters(Some(Letters::Animals))),
            "shogi" => Ok(Setting::PieceLetters(Some(Letters::Shogi))),
            _ => refuse(Expected::Other("auto, animals or shogi")),
        },
        Kind::Folder if value.len() > MAX_PATH_BYTES || value.contains('\0') => {
            refuse(Expected::Other("a folder's path"))
        }
        Kind::Folder => Ok(Setting::TablebasePath((!matches!(value, "" | "<empty>")).then(|| value.into()))),
        Kind::Button(setting) => Ok(setting.clone()),
    }
}

/// Returns `text` without surrounding quotes, such as those that a shell or a file manager adds to a path.
fn unquoted(text: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text)
}
