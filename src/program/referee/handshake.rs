//! From a program that runs to an engine that is ready: its name, its options and the rules.

use std::io;

use super::config::Entrant;
use super::engine::{RunningEngine, Silence};
use super::options::{Announced, Kind, OptionError, OptionValue};
use super::protocol::Protocol;
use crate::notation::Echo;
use crate::rules::RuleSet;

/// Why an engine cannot play.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unready {
    #[error(transparent)]
    Spawn(#[from] io::Error),
    #[error(transparent)]
    Silent(#[from] Silence),
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error("it does not offer the variant {wanted}")]
    Variant { wanted: RuleSet, offered: Option<RuleSet> },
}

/// What suggests that an engine is set up wrongly, though it may play. It reads on from "the engine".
#[derive(Debug, thiserror::Error)]
pub(crate) enum Doubt {
    #[error("announces no options, so '{}' is sent unchecked", Echo::short(.0))]
    Unchecked(String),
    #[error("has no option UCI_Variant, so it may know only chess")]
    NoVariants,
    #[error("says: {}", Echo::long(.0))]
    Complaint(String),
}

impl RunningEngine {
    /// Shakes hands, and sets the options and the `rules`.
    pub(crate) fn introduce(&mut self, entrant: &Entrant, rules: RuleSet) -> Result<Vec<Doubt>, Unready> {
        /// More would only bury the first.
        const MAX_DOUBTS: usize = 100;
        let mut doubts = Vec::new();
        let mut announced = self.greet(entrant)?;
        let (variants, others): (Vec<_>, Vec<_>) = entrant.options.iter().partition(|option| option.chooses_variant());
        for &setting in &others {
            self.send(&self.fit(setting, &announced, &mut doubts)?.command());
        }

        // The variant comes last, since another option may have added it, as Fairy-Stockfish's `VariantPath` does.
        let usual = OptionValue::new(self.protocol.variant_option(), rules);
        let chosen = variants.last().copied();
        if !others.is_empty() && matches!(announced.check(chosen.unwrap_or(&usual)), Err(OptionError::BadValue { .. }))
        {
            announced = self.greet(entrant)?;
        }
        let variant = match chosen {
            Some(chosen) => self.fit(chosen, &announced, &mut doubts)?,
            None => self.fit_rules(usual, rules, &announced, &mut doubts)?,
        };
        self.send(&variant.command());

        self.prompt("isready", "readyok", |words| {
            let is_complaint = matches!(words, ["info", "string", "error:", ..] | ["No", "such", "option:", ..]);
            if is_complaint && doubts.len() < MAX_DOUBTS {
                doubts.push(Doubt::Complaint(words.join(" ")));
            }
        })?;
        Ok(doubts)
    }

    /// Asks for the engine's name and options.
    fn greet(&mut self, entrant: &Entrant) -> Result<Announced, Silence> {
        let mut name = None;
        let mut announced = Announced::default();
        self.prompt(&self.protocol.to_string(), &format!("{}ok", self.protocol), |words| match words {
            ["id", "name", own @ ..] if !own.is_empty() => name = Some(Echo::short(&own.join(" ")).to_string()),
            _ => announced.hear(words),
        })?;
        self.own_name = name.clone().unwrap_or_default();
        if let (Some(own), None) = (name, &entrant.name) {
            self.name = own;
        }
        Ok(announced)
    }

    /// A setting of the user's, as it is to be sent.
    fn fit(
        &self,
        setting: &OptionValue,
        announced: &Announced,
        doubts: &mut Vec<Doubt>,
    ) -> Result<OptionValue, OptionError> {
        // USI lets a host set these two whether they are announced or not.
        let is_implied = self.protocol == Protocol::Usi && matches!(setting.name(), "USI_Hash" | "USI_Ponder");
        match announced.check(setting) {
            Err(OptionError::Unknown { .. }) if is_implied => Ok(setting.clone()),
            Err(OptionError::Unknown { name, .. }) if announced.is_empty() => {
                doubts.push(Doubt::Unchecked(name));
                Ok(setting.clone())
            }
            checked => checked,
        }
    }

    /// The `usual` setting for `rules`, as it is to be sent. An engine without the option may know just this game.
    fn fit_rules(
        &self,
        usual: OptionValue,
        rules: RuleSet,
        announced: &Announced,
        doubts: &mut Vec<Doubt>,
    ) -> Result<OptionValue, Unready> {
        match announced.check(&usual) {
            Ok(fitted) => Ok(fitted),
            Err(OptionError::Unknown { .. }) => {
                doubts.extend((self.protocol == Protocol::Uci).then_some(Doubt::NoVariants));
                Ok(usual)
            }
            Err(OptionError::BadValue { kind, .. }) => {
                let variants = if let Kind::Combo(variants) = kind { variants } else { Vec::new() };
                Err(Unready::Variant { wanted: rules, offered: variants.iter().find_map(|name| name.parse().ok()) })
            }
        }
    }
}
