//! The result of a match, as text or as JSON.

use std::io::{self, Write};

use serde::Serialize;

use crate::coach::BlunderCount;
use crate::program::cli::refereeing::Reporter;
use crate::program::referee::{Hypothesis, MatchSchedule, MatchStats, Schedule, Sprt, SprtState};

/// The result of a match from the first engine's point of view. `docs/matches.md` describes the JSON fields.
#[derive(Serialize)]
pub(super) struct Summary {
    engine1: String,
    engine2: String,
    games: u32,
    distinct_games: usize,
    wins: u32,
    draws: u32,
    losses: u32,
    score: f64,
    elo: Option<f64>,
    elo_error: Option<f64>,
    pairs: [u32; 5],
    moves1: u64,
    moves2: u64,
    /// The number of blunders by the first engine. This field and the next three are `None` if no tablebase is
    /// available to detect blunders.
    blunders1: Option<u64>,
    blunders2: Option<u64>,
    chances1: Option<u64>,
    chances2: Option<u64>,
    forfeits1: u32,
    forfeits2: u32,
    decided_by_forfeits: bool,
    /// A warning that the first engine seems to follow different rules from the match's. `None` if there is no sign of
    /// that.
    other_rules1: Option<String>,
    other_rules2: Option<String>,
    /// The warnings that are printed again in the text summary: that an engine follows different rules, or that it has
    /// a protocol bug.
    #[serde(skip)]
    warnings: Vec<String>,
    #[serde(flatten)]
    test: Option<SprtState>,
    interrupted: bool,
}

impl Summary {
    pub(super) fn new(schedule: &MatchSchedule, reporter: &Reporter, has_tables: bool) -> Self {
        let MatchSchedule { stats, sprt, .. } = schedule;
        let MatchStats { tally, pairs, engines: [one, two], .. } = stats;
        Self {
            engine1: reporter.names[0].clone(),
            engine2: reporter.names[1].clone(),
            games: tally.games(),
            distinct_games: stats.distinct_games(),
            wins: tally.wins,
            draws: tally.draws,
            losses: tally.losses,
            score: tally.score(),
            elo: tally.elo(),
            elo_error: stats.elo_error(),
            pairs: *pairs,
            moves1: one.moves,
            moves2: two.moves,
            blunders1: has_tables.then_some(one.blunders.blunders),
            blunders2: has_tables.then_some(two.blunders.blunders),
            chances1: has_tables.then_some(one.blunders.chances),
            chances2: has_tables.then_some(two.blunders.chances),
            forfeits1: one.forfeits,
            forfeits2: two.forfeits,
            decided_by_forfeits: stats.is_decided_by_forfeits(),
            other_rules1: reporter.diagnostics[0].other_rules(),
            other_rules2: reporter.diagnostics[1].other_rules(),
            warnings: reporter.diagnostics.iter().filter_map(|engine| engine.diagnosis()).collect(),
            test: *sprt,
            interrupted: !schedule.is_complete(),
        }
    }

    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { engine1, engine2, games, distinct_games, wins, draws, losses, forfeits1, forfeits2, .. } = self;
        writeln!(out, "# [1] {engine1} v [2] {engine2}: {wins} won, {draws} drawn, {losses} lost of {games}")?;
        let elo = match (self.elo, self.elo_error) {
            // The error is shown as at least 1, since "± 0" would claim certainty.
            (Some(elo), Some(error)) => format!("{elo:+.0} ± {:.0} (95%)", error.max(1.0)),
            (Some(elo), None) => format!("{elo:+.0}, from too few pairs for an error bar"),
            (None, _) => "unbounded, since one side has all the points".to_owned(),
        };
        let by_forfeits = if self.decided_by_forfeits { "; forfeits decided this" } else { "" };
        writeln!(out, "# Score of {engine1}: {:.1}%, Elo difference {elo}{by_forfeits}", 100.0 * self.score)?;
        for warning in &self.warnings {
            writeln!(out, "# Warning: {warning}")?;
        }
        let count =
            |blunders: Option<_>, chances: Option<_>| Some(BlunderCount { blunders: blunders?, chances: chances? });
        if let (Some(one), Some(two)) = (count(self.blunders1, self.chances1), count(self.blunders2, self.chances2)) {
            writeln!(out, "# Blunders: [1] {one}, [2] {two}")?;
        }
        if *distinct_games < *games as usize {
            writeln!(out, "# Distinct games: {distinct_games} of {games}; the repeats are not counted as evidence")?;
        }
        if forfeits1 + forfeits2 > 0 {
            writeln!(out, "# Forfeits: [1] {forfeits1}, [2] {forfeits2}")?;
        }
        if let Some(SprtState { bounds: Sprt { elo0, elo1 }, llr, verdict }) = self.test {
            let verdict = match verdict {
                Some(Hypothesis::H0) => {
                    format!("H0 accepted: {engine1} does not lead {engine2} by {elo1} normalized Elo")
                }
                Some(Hypothesis::H1) => {
                    format!("H1 accepted: {engine1} leads {engine2} by more than {elo0} normalized Elo")
                }
                None => format!("undecided for {engine1} against {engine2}"),
            };
            let bound = Sprt::threshold();
            writeln!(out, "# SPRT [{elo0}, {elo1}]: LLR {llr:.2} (-{bound:.2}, {bound:.2}), {verdict}{by_forfeits}")?;
        }
        Ok(())
    }
}
