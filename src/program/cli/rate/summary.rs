//! The result of a rating, as text or as JSON.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};

use serde::Serialize;

use crate::coach::{BlunderCount, Judgement};
use crate::engine::json::{RefutationFields, exact_plies};
use crate::engine::protocol::Diagram;
use crate::engine::words::{Claim, Words};
use crate::notation::Notation;
use crate::player::Level;
use crate::program::cli::prose::write_paragraph;
use crate::program::referee::{Estimate, Rating, Results, TEST_SET_SIZE, TEST_SET_VERSION, Tally};
use crate::rules::Game;

/// What a rating has found so far.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) name: String,
    pub(super) results: Results,
    pub(super) forfeited_games: u32,
    /// Those that were put to the engine.
    pub(super) positions: usize,
    /// Those of them that got no legal move.
    pub(super) unanswered: usize,
    /// Each with its position's place in the set.
    pub(super) blunders: Vec<(usize, Judgement)>,
}

#[derive(Serialize)]
pub(super) struct Summary {
    engine: String,
    variant: String,
    /// These three are held within the ladder.
    level: f64,
    level_low: f64,
    level_high: f64,
    beyond: Option<Beyond>,
    games: u32,
    forfeits: u32,
    opponents: Vec<Opponent>,
    set_version: u32,
    positions: usize,
    #[serde(flatten)]
    errors: BlunderCount,
    by_horizon: BTreeMap<u16, usize>,
    by_theme: BTreeMap<String, usize>,
    worst: Vec<Blunder>,
    other_rules: Option<String>,
    interrupted: bool,
}

/// An end of the ladder, where it cannot measure.
#[derive(Clone, Copy, Serialize)]
enum Beyond {
    #[serde(rename = "below_0")]
    BelowBeginner,
    #[serde(rename = "like_20")]
    LikePerfect,
}

#[derive(Serialize)]
struct Opponent {
    level: u8,
    wins: u32,
    draws: u32,
    losses: u32,
}

#[derive(Serialize)]
struct Blunder {
    #[serde(skip)]
    diagram: String,
    sfen: String,
    r#move: String,
    best_move: String,
    value: Option<i32>,
    best_value: Option<i32>,
    #[serde(flatten)]
    refutation: RefutationFields,
    text: String,
}

impl Blunder {
    fn of(judgement: &Judgement, notation: Notation) -> Self {
        Self {
            diagram: Diagram { notation, game: &Game::new(judgement.position), ply: 1 }.to_string(),
            sfen: judgement.position.to_string(),
            r#move: judgement.played.mv.to_string(),
            best_move: judgement.best.mv.to_string(),
            value: exact_plies(judgement.played.assessment),
            best_value: exact_plies(judgement.best.assessment),
            refutation: RefutationFields::of(judgement.refutation.as_ref(), Notation::Usi),
            text: Words { notation, ..Words::default() }.tell(&Claim::mistake_with_line(judgement)),
        }
    }
}

/// The horizon of a blunder that the table has judged, and the name of its theme.
fn kind(blunder: &Judgement) -> (u16, String) {
    let refutation = blunder.refutation.as_ref().expect("a blunder misses a win or allows a loss");
    (refutation.horizon, refutation.theme.map_or("other".to_owned(), |theme| theme.to_string()))
}

fn counted<K: Ord>(keys: impl Iterator<Item = K>) -> BTreeMap<K, usize> {
    let mut counts = BTreeMap::new();
    keys.for_each(|key| *counts.entry(key).or_default() += 1);
    counts
}

impl Summary {
    pub(super) fn of(terms: &Rating, findings: Findings, other_rules: Option<String>, interrupted: bool) -> Self {
        const MAX_SHOWN: usize = 3;
        let Findings { name, results, forfeited_games, positions, unanswered, mut blunders } = findings;
        let Estimate { level, low, high } = results.estimate();
        let top = f64::from(Level::PERFECT.number());
        let [level, level_low, level_high] = [level, low, high].map(|level| level.clamp(0.0, top));
        let opponent = |(level, &Tally { wins, draws, losses }): (&Level, _)| Opponent {
            level: level.number(),
            wins,
            draws,
            losses,
        };

        blunders.sort_by_key(|(index, blunder)| (kind(blunder).0, *index));
        let blunders = || blunders.iter().map(|(_, blunder)| blunder);
        // A second blunder of one kind would teach nothing new.
        let mut shown = HashSet::new();
        let plainest = blunders().filter(|blunder| shown.insert(kind(blunder))).take(MAX_SHOWN);
        Self {
            engine: name,
            variant: terms.openings.rules().to_string(),
            level,
            level_low,
            level_high,
            beyond: match (high < 0.0, high >= top) {
                (true, _) => Some(Beyond::BelowBeginner),
                (_, true) => Some(Beyond::LikePerfect),
                _ => None,
            },
            games: results.games(),
            forfeits: forfeited_games,
            opponents: results.0.iter().map(opponent).collect(),
            set_version: TEST_SET_VERSION,
            positions,
            errors: BlunderCount { chances: (positions - unanswered) as u64, blunders: blunders().count() as u64 },
            by_horizon: counted(blunders().map(|blunder| kind(blunder).0)),
            by_theme: counted(blunders().map(|blunder| kind(blunder).1)),
            worst: plainest.map(|blunder| Blunder::of(blunder, terms.entrant.protocol.notation())).collect(),
            other_rules,
            interrupted,
        }
    }

    /// The level comes last, where a terminal leaves it in view.
    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        for (number, Blunder { diagram, text, .. }) in (1..).zip(&self.worst) {
            writeln!(out, "Plain blunder {number} of {}\n{diagram}", self.worst.len())?;
            write_paragraph(out, text)?;
            writeln!(out)?;
        }
        if self.positions > 0 {
            self.write_blunders(out)?;
        }
        self.write_level(out)
    }

    fn write_blunders(&self, out: &mut dyn Write) -> io::Result<()> {
        let bands = (1..=8).map(|horizon| (horizon, horizon)).chain([(9, 12), (13, 20), (21, u16::MAX)]);
        let Self { set_version, errors, .. } = self;
        writeln!(out, "Blunders in the critical positions of set {set_version}: {errors}")?;
        if self.positions < TEST_SET_SIZE {
            writeln!(out, "Only {} of the set's {TEST_SET_SIZE} positions were asked.", self.positions)?;
        }
        match self.positions - errors.chances as usize {
            0 => {}
            unanswered => writeln!(out, "In {unanswered} more it made no legal move.")?,
        }
        if errors.blunders > 0 {
            writeln!(out, "By horizon, which is how many plies it must see to avoid one:")?;
            for (least, most) in bands {
                let label = match most {
                    u16::MAX => format!("{least} or more"),
                    _ if least == most => least.to_string(),
                    _ => format!("{least} to {most}"),
                };
                writeln!(
                    out,
                    "  {label:<16}{:>5}",
                    self.by_horizon.range(least..=most).map(|(_, count)| count).sum::<usize>()
                )?;
            }
            writeln!(out, "By theme:")?;
            let mut themes = Vec::from_iter(&self.by_theme);
            themes.sort_by_key(|&(_, count)| Reverse(count));
            themes.iter().try_for_each(|(theme, count)| writeln!(out, "  {theme:<16}{count:>5}"))?;
        }
        writeln!(out)
    }

    fn write_level(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { engine, variant, level, level_low, level_high, games, forfeits, .. } = self;
        writeln!(out, "Games under {variant}: {games}\n  against level     won  drawn   lost")?;
        for Opponent { level, wins, draws, losses } in &self.opponents {
            writeln!(out, "  {level:<16}{wins:>5}{draws:>7}{losses:>7}")?;
        }
        if *forfeits > 0 {
            writeln!(out, "It forfeited {forfeits} of them, which count as lost.")?;
        }
        writeln!(out)?;
        let interval = format!("level {level:.1}, and from {level_low:.1} to {level_high:.1} with 95% confidence");
        match self.beyond {
            Some(Beyond::BelowBeginner) => writeln!(out, "{engine} is below level 0.")?,
            Some(Beyond::LikePerfect) => {
                writeln!(out, "{engine} is at {interval}.\nThese games cannot tell it from level 20.")?
            }
            None => writeln!(out, "{engine} is at {interval}.")?,
        }
        self.other_rules.iter().try_for_each(|warning| write_paragraph(out, &format!("Warning: {warning}.")))
    }
}
