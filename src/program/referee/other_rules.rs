//! Notices an engine that plays other rules. A score against it says nothing of anyone's strength.

use super::game::{Breach, Reason};
use crate::rules::{Game, IllegalMove, RuleSet};

/// What shows that an engine plays other rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OtherRules {
    Breaks(Repeated),
    /// Its name is that of a Fairy-Stockfish from before that engine had these rules right.
    OldFairyStockfish,
}

/// What one engine has done against the rules.
#[derive(Debug, Default)]
pub(crate) struct RuleWatch {
    /// In the order of their first appearance.
    breaches: Vec<Repeated>,
    is_old_fairy_stockfish: bool,
}

/// A breach, and how many `times` it has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Repeated {
    pub(crate) breach: Breach,
    pub(crate) times: u32,
    /// The rule set, if there is one, under which the engine would have been right each time.
    pub(crate) fitting: Option<RuleSet>,
}

impl RuleWatch {
    pub(crate) fn note_name(&mut self, name: &str) {
        self.is_old_fairy_stockfish = is_old_fairy_stockfish(name);
    }

    /// Notes that the engine, which was to move in `game`, has lost for `reason`.
    pub(crate) fn note_loss(&mut self, game: &Game, reason: &Reason) {
        let Some(breach) = reason.breach() else { return };
        let fitting = fitting_rules(game, breach);
        // The two Polish bans have one cause and one cure.
        let is_alike =
            |known: &&mut Repeated| known.breach == breach || is_polish_ban(known.breach) && is_polish_ban(breach);
        match self.breaches.iter_mut().find(is_alike) {
            Some(known) => {
                known.times += 1;
                known.fitting = known.fitting.filter(|_| fitting.is_some());
            }
            None => self.breaches.push(Repeated { breach, times: 1, fitting }),
        }
    }

    /// The strongest sign so far. One illegal move may be a slip, but to see no move at all is none.
    pub(crate) fn finding(&self) -> Option<OtherRules> {
        let signs = self.breaches.iter().filter(|known| known.times > 1 || known.breach == Breach::NoMove);
        let by_name = self.is_old_fairy_stockfish.then_some(OtherRules::OldFairyStockfish);
        let commonest = signs.max_by_key(|known| known.times);
        by_name.or(commonest.copied().map(OtherRules::Breaks))
    }
}

fn is_polish_ban(breach: Breach) -> bool {
    matches!(breach, Breach::Rule(IllegalMove::LionIntoAttack | IllegalMove::ChickOnFarRank))
}

/// The rule set under which an engine would be right to answer `game` with `breach`.
fn fitting_rules(game: &Game, breach: Breach) -> Option<RuleSet> {
    match breach {
        _ if is_polish_ban(breach) => Some(RuleSet::Dobutsu),
        Breach::NoMove => RuleSet::ALL.iter().copied().find(|&rules| game.played_on_under(rules).is_none()),
        Breach::Rule(_) | Breach::Spelling => None,
    }
}

/// A name such as `Fairy-Stockfish 11.1 LB 64` has the number of a release, and `Fairy-Stockfish 310126` the day of a build.
fn is_old_fairy_stockfish(name: &str) -> bool {
    const LAST_OLD_RELEASE: u32 = 14;
    /// May 2026.
    const FIRST_GOOD_MONTH: (u32, u32) = (26, 5);
    let version =
        name.strip_prefix("Fairy-Stockfish ").and_then(|rest| rest.split([' ', '.']).next()).unwrap_or_default();
    match (version.len(), version.parse::<u32>()) {
        (6, Ok(day)) => (day % 100, day / 100 % 100) < FIRST_GOOD_MONTH,
        (_, release) => release.is_ok_and(|release| release <= LAST_OLD_RELEASE),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fairy_stockfish_is_old_by_its_release_or_its_day() {
        let is_old = |version: &str| is_old_fairy_stockfish(&format!("Fairy-Stockfish {version}"));
        assert_eq!(["11.1 LB 64", "14.0.1 XQ", "300426 LB", "011225"].map(is_old), [true; 4]);
        assert_eq!(["010526", "020127 LB", "15", "dev", ""].map(is_old), [false; 5]);
        assert!(!is_old_fairy_stockfish("Bot 1"));
    }
}
