//! The result of a match, as text or as JSON.

use std::io::{self, Write};

use serde::Serialize;

use crate::coach::BlunderCount;
use crate::program::referee::{Hypothesis, Match, Sprt, Standing};

/// The result, from the first engine's side.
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
    /// Only if there is a table.
    blunders1: Option<u64>,
    blunders2: Option<u64>,
    chances1: Option<u64>,
    chances2: Option<u64>,
    forfeits1: u32,
    forfeits2: u32,
    /// A sentence, if that engine plays other rules.
    other_rules1: Option<String>,
    other_rules2: Option<String>,
    #[serde(flatten)]
    test: Option<Test>,
    interrupted: bool,
}

/// Where a sequential test stands.
#[derive(Serialize)]
struct Test {
    #[serde(skip)]
    bounds: Sprt,
    llr: f64,
    sprt: Option<Hypothesis>,
}

impl Summary {
    pub(super) fn of(
        standing: &Standing,
        [engine1, engine2]: [String; 2],
        [other_rules1, other_rules2]: [Option<String>; 2],
        terms: &Match,
        sprt: Option<Sprt>,
        interrupted: bool,
    ) -> Self {
        let Standing { tally, pairs, conduct: [one, two], .. } = standing;
        let is_judged = terms.judge.is_some();
        let test = sprt.map(|bounds| {
            let llr = bounds.llr(&standing.evidence);
            Test { bounds, llr, sprt: Sprt::verdict(llr) }
        });
        Self {
            engine1,
            engine2,
            games: tally.games(),
            distinct_games: standing.distinct_games(),
            wins: tally.wins,
            draws: tally.draws,
            losses: tally.losses,
            score: tally.score(),
            elo: tally.elo(),
            elo_error: standing.elo_error(),
            pairs: *pairs,
            moves1: one.moves,
            moves2: two.moves,
            blunders1: is_judged.then_some(one.blunders.blunders),
            blunders2: is_judged.then_some(two.blunders.blunders),
            chances1: is_judged.then_some(one.blunders.chances),
            chances2: is_judged.then_some(two.blunders.chances),
            forfeits1: one.forfeits,
            forfeits2: two.forfeits,
            other_rules1,
            other_rules2,
            test,
            interrupted,
        }
    }

    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { engine1, engine2, games, distinct_games, wins, draws, losses, forfeits1, forfeits2, .. } = self;
        writeln!(out, "# [1] {engine1} v [2] {engine2}: {wins} won, {draws} drawn, {losses} lost of {games}")?;
        let elo = match (self.elo, self.elo_error) {
            // Rounding must not claim certainty either.
            (Some(elo), Some(error)) => format!("{elo:+.0} ± {:.0} (95%)", error.max(1.0)),
            (Some(elo), None) => format!("{elo:+.0}, from too few pairs for an error bar"),
            (None, _) => "unbounded, since one side has all the points".to_owned(),
        };
        writeln!(out, "# Score {:.1}%, Elo difference {elo}", 100.0 * self.score)?;
        for warning in self.other_rules1.iter().chain(&self.other_rules2) {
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
        if let Some(Test { bounds: Sprt { elo0, elo1 }, llr, sprt }) = self.test {
            let verdict = sprt.map_or("undecided".to_owned(), |accepted| format!("{accepted:?} accepted"));
            writeln!(out, "# SPRT [{elo0}, {elo1}]: LLR {llr:.2} (-{0:.2}, {0:.2}), {verdict}", Sprt::threshold())?;
        }
        Ok(())
    }
}
