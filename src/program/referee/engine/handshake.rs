//! The handshake with a new engine: reads its name and its options, and then sets the options and the rule set.

use super::{Engine, NoAnswer, SetupError};
use crate::notation::Escaped;
use crate::program::referee::options::{DeclaredOptions, OptionError, OptionType, OptionValue};
use crate::program::referee::protocol::Protocol;

impl Engine {
    /// Sends `usi` or `uci`, sets the options and the rule set, and waits until the engine is ready.
    pub(super) fn handshake(&mut self) -> Result<(), SetupError> {
        /// The maximum number of warnings to keep, in case an engine sends an endless stream of error messages.
        const MAX_WARNINGS: usize = 100;
        let mut warnings = Vec::new();
        let mut declared = self.identify()?;
        let options = self.config.options.clone();
        let (variants, others): (Vec<_>, Vec<_>) = options.iter().partition(|option| option.is_named("variant"));
        for &setting in &others {
            self.send(&self.check_option(setting, &declared, &mut warnings)?.command());
        }

        // With a depth or node limit, turn the engine's tablebase off, because moves from a tablebase would ignore the
        // limit.
        if self.config.limits.limits_search()
            && !others.iter().any(|option| option.is_named("tablebase"))
            && let Ok(table_off) = declared.check(&OptionValue::new("Tablebase", false))
        {
            self.send(&table_off.command());
        }

        // The variant is set last, because another option may have to define that variant first, as Fairy-Stockfish's
        // `VariantPath` does.
        let default = OptionValue::new(self.config.protocol.variant_option(), self.config.rules);
        let chosen = variants.last().copied();
        if !others.is_empty() && matches!(declared.check(chosen.unwrap_or(&default)), Err(OptionError::BadValue { .. }))
        {
            declared = self.identify()?;
        }
        let variant = match chosen {
            Some(chosen) => self.check_option(chosen, &declared, &mut warnings)?,
            None => self.check_variant(default, &declared, &mut warnings)?,
        };
        self.send(&variant.command());

        self.ask_ready("isready", "readyok", |words| {
            let is_error = matches!(words, ["info", "string", "error:", ..] | ["No", "such", "option:", ..]);
            if is_error && warnings.len() < MAX_WARNINGS {
                warnings.push(format!("says: {}", Escaped::long(&words.join(" "))));
            }
        })?;
        self.warnings = warnings;
        Ok(())
    }

    /// Sends `usi` or `uci`, stores the engine's name, and returns the options that the engine declares.
    fn identify(&mut self) -> Result<DeclaredOptions, NoAnswer> {
        let protocol = self.config.protocol;
        let mut id_name = None;
        let mut declared = DeclaredOptions::default();
        self.ask_ready(&protocol.to_string(), &format!("{protocol}ok"), |words| match words {
            ["id", "name", name @ ..] if !name.is_empty() => {
                id_name = Some(Escaped::short(&name.join(" ")).to_string())
            }
            _ => declared.parse_line(words),
        })?;
        self.id_name = id_name;
        Ok(declared)
    }

    /// Checks one of the user's settings against the options that the engine has declared. Returns the setting with its
    /// name and value spelled as the engine declared them.
    fn check_option(
        &self,
        setting: &OptionValue,
        declared: &DeclaredOptions,
        warnings: &mut Vec<String>,
    ) -> Result<OptionValue, OptionError> {
        let name = Escaped::short(&setting.name);
        if setting.is_named("ponder")
            && OptionType::Check.normalize(setting.text()).is_some_and(|value| value == "true")
        {
            warnings
                .push(format!("is never asked to ponder, so '{name}' does not let it think in the opponent's time"));
        }
        // USI lets a host set these two options even if the engine does not declare them.
        let is_implied = self.config.protocol == Protocol::Usi && matches!(&*setting.name, "USI_Hash" | "USI_Ponder");
        match declared.check(setting) {
            Err(OptionError::Unknown { .. }) if is_implied => Ok(setting.clone()),
            Err(OptionError::Unknown { .. }) if declared.is_empty() => {
                warnings.push(format!("announces no options, so '{name}' is sent unchecked"));
                Ok(setting.clone())
            }
            checked => checked,
        }
    }

    /// Checks that the engine supports the rule set that `setting` selects. Returns the setting with its name and value
    /// spelled as the engine declared them.
    ///
    /// An engine that has no variant option is accepted, because it may be written for this game alone.
    fn check_variant(
        &self,
        setting: OptionValue,
        declared: &DeclaredOptions,
        warnings: &mut Vec<String>,
    ) -> Result<OptionValue, SetupError> {
        match declared.check(&setting) {
            Ok(checked) => Ok(checked),
            Err(OptionError::Unknown { .. }) => {
                if self.config.protocol == Protocol::Uci {
                    warnings.push("has no option UCI_Variant, so it may know only chess".to_owned());
                }
                Ok(setting)
            }
            Err(OptionError::BadValue { expected, .. }) => {
                let variants = if let OptionType::Combo(variants) = expected { variants } else { Vec::new() };
                let offered = variants.iter().find_map(|name| name.parse().ok());
                Err(SetupError::Variant { wanted: self.config.rules, offered })
            }
        }
    }
}
