//! Checks the user's option settings against the options that an engine declares.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::notation::{Escaped, plain_option_name};

/// A setting such as `Hash=64`. Parsing refuses a line break, so a user's setting cannot inject a second command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OptionValue {
    pub(crate) name: String,
    /// The value to set. `None` for an option of type `button`, which takes no value.
    value: Option<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("expected NAME=VALUE on one line")]
pub(crate) struct BadSetting;

impl FromStr for OptionValue {
    type Err = BadSetting;

    fn from_str(text: &str) -> Result<Self, BadSetting> {
        let (name, value) = text.split_once('=').ok_or(BadSetting)?;
        if name.trim().is_empty() || text.contains(['\n', '\r']) {
            return Err(BadSetting);
        }
        Ok(Self { name: name.trim().to_owned(), value: Some(value.to_owned()) })
    }
}

impl OptionValue {
    pub(crate) fn new(name: &str, value: impl Display) -> Self {
        Self { name: name.to_owned(), value: Some(value.to_string()) }
    }

    /// Returns the value as text. It is empty for an option of type `button`, which takes no value.
    pub(super) fn text(&self) -> &str {
        self.value.as_deref().unwrap_or_default()
    }

    /// Returns whether the option's name is `plain_name`, ignoring letter case and a `USI_` or `UCI_` prefix.
    pub(super) fn is_named(&self, plain_name: &str) -> bool {
        plain_option_name(&self.name) == plain_name
    }

    /// Returns the `setoption` command for this setting.
    pub(crate) fn command(&self) -> String {
        match &self.value {
            Some(value) => format!("setoption name {} value {value}", self.name),
            None => format!("setoption name {}", self.name),
        }
    }
}

/// Why a setting does not match the options that the engine has declared.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum OptionError {
    #[error("unknown option '{}': it has {}", Escaped::short(name), short_list(known))]
    Unknown { name: String, known: Vec<String> },
    #[error("bad value '{}' for its option {}: expected {expected}", Escaped::short(value), Escaped::short(name))]
    BadValue { name: String, value: String, expected: OptionType },
}

/// Joins `words` with commas. A long list is cut, and ends with "and 12 more".
fn short_list(words: &[String]) -> String {
    const MAX_SHOWN: usize = 30;
    let shown = words.iter().take(MAX_SHOWN).map(|word| Escaped::short(word).to_string());
    Vec::from_iter(shown.chain((words.len() > MAX_SHOWN).then(|| format!("and {} more", words.len() - MAX_SHOWN))))
        .join(", ")
}

/// An option's type, with the values that it allows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum OptionType {
    Check,
    Spin(RangeInclusive<i64>),
    Combo(Vec<String>),
    Button,
    /// A string, a file name, or a type that the protocols do not define.
    Text,
}

impl OptionType {
    /// Parses the words after `type` in an `option` line, such as `spin default 16 min 1`.
    fn parse(words: &[&str]) -> Self {
        let number = |key| words.iter().skip_while(|&&word| word != key).nth(1)?.parse().ok();
        match words.first().copied() {
            Some("check") => Self::Check,
            Some("spin") => Self::Spin(number("min").unwrap_or(i64::MIN)..=number("max").unwrap_or(i64::MAX)),
            Some("combo") if words.contains(&"var") => {
                // The default is included among the allowed values, since some engines do not repeat it after `var`.
                let values = words.split(|&word| word == "var" || word == "default").skip(1);
                let mut values: Vec<_> = values.map(|value| value.join(" ")).collect();
                values.sort();
                values.dedup();
                Self::Combo(values)
            }
            Some("button") => Self::Button,
            _ => Self::Text,
        }
    }

    /// Returns `value` in the form that the engine expects, such as `true` for `1`. Returns `None` if this type of
    /// option does not allow the value.
    pub(super) fn normalize(&self, value: &str) -> Option<String> {
        match (self, value.trim().to_lowercase().as_str()) {
            (Self::Check, "true" | "1") | (Self::Button, "true" | "1" | "") => Some("true".to_owned()),
            (Self::Check, "false" | "0") => Some("false".to_owned()),
            (Self::Check | Self::Button, _) => None,
            (Self::Spin(range), text) => text.parse().ok().filter(|n| range.contains(n)).map(|n: i64| n.to_string()),
            (Self::Combo(values), text) => {
                let exact = values.iter().find(|known| *known == value.trim());
                exact.or_else(|| values.iter().find(|known| known.to_lowercase() == text)).cloned()
            }
            (Self::Text, _) => Some(value.to_owned()),
        }
    }
}

/// Describes the allowed values, such as "a whole number from 1 to 20".
impl Display for OptionType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Check => f.write_str("true or false"),
            Self::Spin(range) => {
                f.write_str("a whole number")?;
                if *range.start() > i64::MIN {
                    write!(f, " from {}", range.start())?;
                }
                if *range.end() < i64::MAX { write!(f, " to {}", range.end()) } else { Ok(()) }
            }
            Self::Combo(values) => write!(f, "one of {}", short_list(values)),
            Self::Button => f.write_str("nothing after the =, since it is a button"),
            Self::Text => f.write_str("any text"),
        }
    }
}

/// The name and the type of each option that an engine declares in its answer to `usi` or `uci`.
#[derive(Debug, Default)]
pub(super) struct DeclaredOptions(Vec<(String, OptionType)>);

impl DeclaredOptions {
    /// If `words` are the words of an `option name …` line, stores the option that it declares. Any other line is
    /// ignored.
    pub(super) fn parse_line(&mut self, words: &[&str]) {
        /// Limits memory use if an engine sends an endless stream of options. Real engines have far fewer.
        const MAX_OPTIONS: usize = 100_000;
        if let ["option", "name", rest @ ..] = words
            && self.0.len() < MAX_OPTIONS
        {
            let (name, kind) = rest.split_at(rest.iter().position(|&word| word == "type").unwrap_or(rest.len()));
            self.0.push((name.join(" "), OptionType::parse(kind.get(1..).unwrap_or_default())));
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Checks the name and the value of `setting`, and returns them spelled as the engine declared them.
    ///
    /// Names are matched loosely, so that the same flags work under both protocols: letter case and a `USI_` or `UCI_`
    /// prefix are ignored, and `_` matches a space.
    pub(super) fn check(&self, setting: &OptionValue) -> Result<OptionValue, OptionError> {
        let wanted = plain_option_name(&setting.name);
        let value = setting.text();
        let exact = self.0.iter().find(|(name, _)| *name == setting.name);
        let Some((name, kind)) = exact.or_else(|| self.0.iter().find(|(name, _)| plain_option_name(name) == wanted))
        else {
            let known = self.0.iter().map(|(name, _)| name.clone()).collect();
            return Err(OptionError::Unknown { name: setting.name.clone(), known });
        };
        match kind.normalize(value) {
            Some(value) => {
                Ok(OptionValue { name: name.clone(), value: (*kind != OptionType::Button).then_some(value) })
            }
            None => Err(OptionError::BadValue { name: name.clone(), value: value.to_owned(), expected: kind.clone() }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(setting: &str) -> String {
        let mut declared = DeclaredOptions::default();
        for line in [
            "option name Skill Level type spin default 20 min -20 max 20",
            "option name USI_Hash type spin default 16 min 1",
            "option name Use_NNUE type check default true",
            "option name Style type combo default Solid var Very Risky var Solid",
            "option name Clear Hash type button",
            "option name Book type string default min 3",
            "info string option name Other type check",
        ] {
            declared.parse_line(&Vec::from_iter(line.split(' ')));
        }
        declared.check(&setting.parse().unwrap()).map_or_else(|error| error.to_string(), |checked| checked.command())
    }

    #[test]
    fn a_setting_is_sent_in_the_engines_spelling() {
        for (setting, sent) in [
            ("skill_level=-20", "Skill Level value -20"),
            ("Hash= +64", "USI_Hash value 64"),
            ("Use NNUE=0", "Use_NNUE value false"),
            ("Style=very risky", "Style value Very Risky"),
            ("Clear_Hash=", "Clear Hash"),
            (r"Book=C:\a=b c", r"Book value C:\a=b c"),
        ] {
            assert_eq!(check(setting), format!("setoption name {sent}"));
        }
    }

    #[test]
    fn a_refusal_says_what_is_allowed() {
        for (setting, allowed) in [
            ("Other=true", "it has Skill Level, USI_Hash, Use_NNUE, Style, Clear Hash, Book"),
            ("Skill_Level=21", "a whole number from -20 to 20"),
            ("Hash=1.5", "a whole number from 1"),
            ("Use_NNUE=yes", "true or false"),
            ("Style=Risky", "one of Solid, Very Risky"),
            ("Clear Hash=false", "it is a button"),
        ] {
            assert!(check(setting).ends_with(allowed), "{}", check(setting));
        }
    }

    #[test]
    fn a_setting_cannot_hold_a_second_command() {
        assert!(["Hash", "=1", "Book=a\nquit", "Book\r=a"].iter().all(|text| text.parse::<OptionValue>().is_err()));
    }
}
