//! The ways to read a game's moves, among which a record may leave the choice.

use std::fmt::{self, Display};

use crate::notation::{Rows, WrittenMove};
use crate::rules::{Game, Move, Position, RuleSet};

/// The moves that `texts` name in turn after `game`, for as long as they are legal.
pub(super) fn follow<'a>(
    game: &Game,
    texts: impl Iterator<Item = &'a str>,
    rows: Option<Rows>,
) -> impl Iterator<Item = Move> {
    let mut position = game.position();
    let mut previous = game.moves().last().copied();
    texts.map_while(move |text| {
        let mv = WrittenMove(text).resolve(position, previous, rows).ok()?;
        position = position.play_unchecked(mv);
        previous = Some(mv);
        Some(mv)
    })
}

/// How a reading differs from the one that was taken.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Change {
    pub(crate) rows: Option<Rows>,
    pub(crate) rules: Option<RuleSet>,
    pub(crate) swaps_flanks: bool,
}

impl Change {
    /// The legal beginning of `written`, read so from `start`. Without a change of its own it takes these `rows`.
    pub(super) fn moves(self, start: Position, written: &[String], rows: Option<Rows>) -> Vec<Move> {
        let swap =
            |text: &String| if text.contains('左') { text.replace('左', "右") } else { text.replace('右', "左") };
        let swapped: Vec<_> = written.iter().filter(|_| self.swaps_flanks).map(swap).collect();
        let texts = if self.swaps_flanks { &swapped } else { written };
        let game = Game::new(start.with_rules(self.rules.unwrap_or(start.rules())));
        follow(&game, texts.iter().map(String::as_str), self.rows.or(rows)).collect()
    }

    fn steps(self) -> Vec<String> {
        let rows = self.rows.map(|rows| format!("--rows {end} (row 1 at the {end})", end = rows.name()));
        let rules = self.rules.map(|rules| format!("--variant {rules}"));
        let flanks = self.swaps_flanks.then(|| "左 and 右 swapped in the file, which one app confuses".to_owned());
        [rows, rules, flanks].into_iter().flatten().collect()
    }
}

/// The smallest changes that would get past an illegal move. `Display` writes them as the end of its message.
#[derive(Debug, Default)]
pub(super) struct Cures {
    pub(super) changes: Vec<Change>,
    /// Whether they make all the moves legal.
    are_whole: bool,
}

impl Cures {
    /// The cures for a `game` whose `written` moves go on with an illegal one, where the record leaves these choices.
    pub(super) fn find(game: &Game, written: &[String], rows: Option<Rows>, open_rows: bool, open_rules: bool) -> Self {
        /// A change that leaves a fault must make so many more moves legal that it cannot be chance.
        const CONVINCING: usize = 4;
        let mut tries = Vec::new();
        for other_rows in [None].into_iter().chain(Rows::ALL.map(Some)).filter(|rows| open_rows || rows.is_none()) {
            for rules in [None].into_iter().chain(RuleSet::ALL.iter().copied().map(Some).filter(|_| open_rules)) {
                for swaps_flanks in [false, true] {
                    let change = Change { rows: other_rows, rules, swaps_flanks };
                    tries.push((change.moves(game.start(), written, rows).len(), change));
                }
            }
        }
        let furthest = tries.iter().map(|&(plies, _)| plies).max().unwrap_or(0);
        let are_whole = furthest == written.len();
        tries.retain(|&(plies, _)| plies == furthest && (are_whole || plies >= game.moves().len() + CONVINCING));
        let fewest = tries.iter().map(|(_, change)| change.steps().len()).min();
        let changes = tries.into_iter().map(|(_, change)| change);
        Self { changes: changes.filter(|change| Some(change.steps().len()) == fewest).collect(), are_whole }
    }
}

impl Display for Cures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let changes: Vec<_> = self.changes.iter().map(|change| change.steps().join(" and ")).collect();
        match (changes.is_empty(), self.are_whole) {
            (true, _) => Ok(()),
            (false, true) => write!(f, "; the game is legal with {}", changes.join(", or with ")),
            (false, false) => write!(f, "; more of the game is legal with {}", changes.join(", or with ")),
        }
    }
}
