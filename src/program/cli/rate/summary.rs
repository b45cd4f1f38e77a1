//! The report of the `rate` subcommand, as text or as JSON.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

use super::blunders::{TestSetResult, histogram};
use crate::player::Level;
use crate::program::cli::prose::write_paragraph;
use crate::program::cli::refereeing::Reporter;
use crate::program::referee::{EngineConfig, Estimate, RatingSchedule, Schedule, Tally};

/// The report of the `rate` subcommand. `docs/matches.md` describes the JSON fields.
#[derive(Serialize)]
pub(super) struct Summary {
    engine: String,
    variant: String,
    /// The engine's estimated level, followed by the two ends of its 95% confidence interval. All three numbers are
    /// clamped to the range from 0 to 20.
    level: f64,
    level_low: f64,
    level_high: f64,
    /// Set if the level's confidence interval lies wholly below level 0, or reaches level 20. Otherwise `None`.
    beyond: Option<Beyond>,
    games: u32,
    forfeits: usize,
    forfeits_by_reason: BTreeMap<String, usize>,
    /// Whether forfeits distort the estimate. That is so if every game was forfeited, or if the other games alone
    /// suggest a level above `level_high`.
    decided_by_forfeits: bool,
    /// The level estimated from only the games that the engine did not forfeit. `None` if the engine forfeited none of
    /// its games, or all of them.
    level_without_forfeits: Option<f64>,
    /// How many games began in a position that is already won for one side. This happens only with `--openings`,
    /// because the default openings are all draws.
    uneven_games: u32,
    opponents: Vec<LevelResult>,
    #[serde(flatten)]
    test_set: TestSetResult,
    /// A warning that the engine seems to follow different rules from the referee's. `None` if there is no sign of
    /// that.
    other_rules: Option<String>,
    /// The warning that is printed again at the end of the text report: that the engine follows different rules, or
    /// that it has a protocol bug.
    #[serde(skip)]
    warning: Option<String>,
    interrupted: bool,
}

/// Marks an engine that is off the scale: weaker than level 0, or indistinguishable from level 20. Games against the
/// built-in levels cannot measure such an engine.
#[derive(Clone, Copy, Serialize)]
enum Beyond {
    #[serde(rename = "below_0")]
    BelowBeginner,
    #[serde(rename = "like_20")]
    LikePerfect,
}

/// The engine's results against one level.
#[derive(Serialize)]
struct LevelResult {
    level: u8,
    wins: u32,
    draws: u32,
    losses: u32,
}

impl Summary {
    pub(super) fn new(
        schedule: &RatingSchedule,
        reporter: &Reporter,
        engine: &EngineConfig,
        uneven_games: u32,
    ) -> Self {
        let RatingSchedule { results, results_without_forfeits, forfeits, .. } = schedule;
        let estimate = results.estimate();
        let Estimate { level, low, high } = estimate.clamped();
        let level_without_forfeits = (!forfeits.is_empty() && results_without_forfeits.games() > 0)
            .then(|| results_without_forfeits.estimate().clamped().level);
        let opponent = |(level, &Tally { wins, draws, losses }): (&Level, _)| LevelResult {
            level: level.number(),
            wins,
            draws,
            losses,
        };
        Self {
            engine: reporter.names[0].clone(),
            variant: engine.rules.to_string(),
            level,
            level_low: low,
            level_high: high,
            beyond: match (estimate.high < 0.0, estimate.high >= Level::PERFECT.number().into()) {
                (true, _) => Some(Beyond::BelowBeginner),
                (_, true) => Some(Beyond::LikePerfect),
                _ => None,
            },
            games: results.games(),
            forfeits: forfeits.len(),
            forfeits_by_reason: histogram(forfeits.iter().map(ToString::to_string)),
            decided_by_forfeits: !forfeits.is_empty() && level_without_forfeits.is_none_or(|level| level > high),
            level_without_forfeits,
            uneven_games,
            opponents: results.0.iter().map(opponent).collect(),
            test_set: TestSetResult::new(schedule, engine.protocol.notation()),
            other_rules: reporter.diagnostics[0].other_rules(),
            warning: reporter.diagnostics[0].diagnosis(),
            interrupted: !schedule.is_complete(),
        }
    }

    /// Writes the report as text. The estimated level comes near the end, so that it does not scroll off the screen.
    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { engine, variant, level, level_low, level_high, games, forfeits, uneven_games, .. } = self;
        self.test_set.write_text(out)?;
        writeln!(out, "Games under {variant}: {games}\n  against level     won  drawn   lost")?;
        for LevelResult { level, wins, draws, losses } in &self.opponents {
            writeln!(out, "  {level:<16}{wins:>5}{draws:>7}{losses:>7}")?;
        }
        let reasons =
            Vec::from_iter(self.forfeits_by_reason.iter().map(|(reason, count)| format!("{count} by {reason}")));
        let reasons = reasons.join(", ");
        if *forfeits > 0 {
            writeln!(out, "It forfeited {forfeits} of them, which count as lost: {reasons}.")?;
        }
        writeln!(out)?;

        let verdict = match self.beyond {
            Some(Beyond::BelowBeginner) => "below level 0".to_owned(),
            _ => format!("at level {level:.1}, and from {level_low:.1} to {level_high:.1} with 95% confidence"),
        };
        if self.decided_by_forfeits {
            writeln!(out, "Forfeits decided this rating: {reasons}.")?;
            writeln!(out, "With those games counted as lost, {engine} is {verdict}.")?;
            if let Some(level) = self.level_without_forfeits {
                writeln!(out, "Its other games suggest level {level:.1}. Fix the forfeits, and rate it again.")?;
            }
        } else {
            writeln!(out, "{engine} is {verdict}.")?;
        }
        if let Some(Beyond::LikePerfect) = self.beyond {
            writeln!(out, "These games cannot tell it from level 20.")?;
        }
        if *uneven_games > 0 {
            let cause = format!("{uneven_games} of the {games} games began in a position that is won for one side.");
            let effect = "The easier such a win is, the less it says about the players, and the level may be far off.";
            write_paragraph(out, &format!("{cause} {effect}"))?;
        }
        self.warning.iter().try_for_each(|warning| write_paragraph(out, &format!("Warning: {warning}.")))
    }
}
