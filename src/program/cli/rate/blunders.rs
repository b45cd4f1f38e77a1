//! The part of the `rate` report that covers the fixed set of test positions: how many blunders of each kind the engine
//! made, and up to three examples.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};

use serde::Serialize;

use crate::coach::{BlunderCount, Judgement};
use crate::engine::json::{RefutationFields, exact_plies};
use crate::engine::protocol::Diagram;
use crate::engine::words::{Claim, Words};
use crate::notation::Notation;
use crate::player::test_set;
use crate::program::cli::prose::write_paragraph;
use crate::program::referee::RatingSchedule;
use crate::rules::Game;

/// The engine's results in the fixed set of test positions. `docs/matches.md` describes the JSON fields.
///
/// Every test position is a win or a draw for the engine, so resigning or forfeiting worsens the result and counts as a
/// blunder. Otherwise an engine could improve its score by not answering the hard positions.
#[derive(Serialize)]
pub(super) struct TestSetResult {
    set_version: u32,
    positions: usize,
    #[serde(flatten)]
    count: BlunderCount,
    /// How many of the blunders are resignations or forfeits.
    unanswered: usize,
    by_horizon: BTreeMap<u16, usize>,
    by_theme: BTreeMap<String, usize>,
    /// Examples of the blunders that are easiest to avoid: those that take the fewest plies of lookahead to see.
    worst: Vec<Example>,
}

#[derive(Serialize)]
struct Example {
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

impl Example {
    fn new(judgement: &Judgement, notation: Notation) -> Self {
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

/// Classifies a blunder. Returns its horizon, which is how many plies one must look ahead to see that the move is bad,
/// and the name of the tactic involved, such as `fork`.
fn kind(blunder: &Judgement) -> (u16, String) {
    let refutation = blunder.refutation.as_ref().expect("a blunder misses a win or allows a loss");
    (refutation.horizon, refutation.theme.map_or("other".to_owned(), |theme| theme.to_string()))
}

/// Returns how often each of `keys` occurs.
pub(super) fn histogram<K: Ord>(keys: impl Iterator<Item = K>) -> BTreeMap<K, usize> {
    let mut counts = BTreeMap::new();
    keys.for_each(|key| *counts.entry(key).or_default() += 1);
    counts
}

impl TestSetResult {
    /// `notation` is the move notation of the engine's protocol. The example blunders are drawn and described in it.
    pub(super) fn new(schedule: &RatingSchedule, notation: Notation) -> Self {
        const MAX_EXAMPLES: usize = 3;
        let RatingSchedule { positions_asked, blunders, unanswered, .. } = schedule;
        let mut sorted = Vec::from_iter(blunders);
        sorted.sort_by_key(|(index, blunder)| (kind(blunder).0, *index));
        let moves = || sorted.iter().map(|(_, blunder)| blunder);
        // Blunders with the same tactic and the same depth in plies are alike, so only the first of them is shown.
        let mut shown = HashSet::new();
        let examples = moves().filter(|blunder| shown.insert(kind(blunder))).take(MAX_EXAMPLES);
        let no_moves = unanswered.iter().map(|reason| if reason.is_forfeit() { "forfeit" } else { "resignation" });
        Self {
            set_version: test_set::VERSION,
            positions: *positions_asked,
            count: BlunderCount {
                chances: *positions_asked as u64,
                blunders: (blunders.len() + unanswered.len()) as u64,
            },
            unanswered: unanswered.len(),
            by_horizon: histogram(moves().map(|blunder| kind(blunder).0)),
            by_theme: histogram(moves().map(|blunder| kind(blunder).1).chain(no_moves.map(str::to_owned))),
            worst: examples.map(|blunder| Example::new(blunder, notation)).collect(),
        }
    }

    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { set_version, positions, count, unanswered, by_horizon, by_theme, worst } = self;
        if *positions == 0 {
            return Ok(());
        }
        if !worst.is_empty() {
            writeln!(out, "A blunder is a move that worsens the result, such as from a win to a draw.")?;
            writeln!(out, "Of the engine's blunders in the test positions, these were the easiest to avoid.\n")?;
        }
        for (number, Example { diagram, text, .. }) in (1..).zip(worst) {
            writeln!(out, "Blunder {number} of {}\n{diagram}", worst.len())?;
            write_paragraph(out, text)?;
            writeln!(out)?;
        }
        writeln!(out, "Blunders in the critical positions of set {set_version}: {count}")?;
        if *positions < test_set::SIZE {
            writeln!(out, "Only {positions} of the set's {} positions were asked.", test_set::SIZE)?;
        }
        if *unanswered > 0 {
            writeln!(out, "In {unanswered} of them it resigned or forfeited, which counts as a blunder.")?;
        }
        if !by_horizon.is_empty() {
            writeln!(out, "By horizon, which is how many plies it must see to avoid one:")?;
            for (min, max) in (1..=8).map(|horizon| (horizon, horizon)).chain([(9, 12), (13, 20), (21, u16::MAX)]) {
                let label = match max {
                    u16::MAX => format!("{min} or more"),
                    _ if min == max => min.to_string(),
                    _ => format!("{min} to {max}"),
                };
                let count: usize = by_horizon.range(min..=max).map(|(_, count)| count).sum();
                writeln!(out, "  {label:<16}{count:>5}")?;
            }
        }
        if !by_theme.is_empty() {
            writeln!(out, "By theme:")?;
            let mut themes = Vec::from_iter(by_theme);
            themes.sort_by_key(|&(_, count)| Reverse(count));
            themes.iter().try_for_each(|(theme, count)| writeln!(out, "  {theme:<16}{count:>5}"))?;
        }
        writeln!(out)
    }
}
