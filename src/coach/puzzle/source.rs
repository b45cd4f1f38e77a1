//! Generates realistic puzzles. It lets the engine play against itself at weak levels. In each position of those games,
//! it checks whether some bad move would lead to a good puzzle.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::{Kind, Puzzle, PuzzleKind, grade};
use crate::coach::theme::Theme;
use crate::platform::control::StopToken;
use crate::player::{Level, Oracle, Player, Rng};
use crate::rules::{Game, Move, Position, RuleSet, Value};
use crate::tablebase::Tablebase;

/// An endless source of puzzles with varied themes. The first 100,000 puzzles are all different, and none is the mirror
/// image of another.
///
/// ```no_run
/// use zlapmy_lwa::{Player, PuzzleKind, Puzzles, RuleSet};
///
/// let mut puzzles = Puzzles::new(&mut Player::new()?, RuleSet::ZlapmyLwa, 7).ok_or("there is no table")?;
/// let puzzle = puzzles.find(PuzzleKind::plies(3).ok_or("there is no such length")?);
/// assert_eq!(puzzle.solution.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Puzzles {
    pub(super) rules: RuleSet,
    /// The table of `rules`, or `None` if the puzzles are proven by search.
    pub(super) table: Option<Arc<Tablebase>>,
    pub(super) rng: Rng,
    pub(crate) posed: PuzzleHistory,
}

/// The history of generated puzzles, used to avoid repeats and to balance the themes.
#[derive(Debug, Default)]
pub(crate) struct PuzzleHistory {
    /// The canonical key of each puzzle so far. The key stays the same if the board is mirrored or the colours are
    /// swapped.
    seen: HashSet<u64>,
    /// How many puzzles of each theme have been generated, for each length or grade.
    themes: HashMap<PuzzleKind, HashMap<Theme, usize>>,
}

impl Puzzles {
    /// Creates a puzzle source for `rules`. The same `seed` gives the same puzzles.
    ///
    /// Waits until `player` has loaded the table of `rules`, and returns `None` if the table is not available.
    pub fn new(player: &mut Player, rules: RuleSet, seed: u64) -> Option<Self> {
        let table = player.await_table(Position::start(rules), &StopToken::new())?;
        Some(Self::with_table(rules, Some(table), seed))
    }

    /// Creates a puzzle source that uses `table`, which must be the table of `rules`. Without a table, it can find only
    /// the shortest wins: see [`Puzzles::find_among`].
    pub(crate) fn with_table(rules: RuleSet, table: Option<Arc<Tablebase>>, seed: u64) -> Self {
        Self { rules, table, rng: Rng::seed_from_u64(seed), posed: PuzzleHistory::default() }
    }

    pub(super) fn oracle(&self) -> Oracle<'_> {
        Oracle::of(self.table.as_deref())
    }

    /// Returns the next puzzle of `kind`. After 100,000 puzzles, an earlier puzzle may be repeated.
    pub fn find(&mut self, kind: PuzzleKind) -> Puzzle {
        let theme = self.theme_for(kind);
        let puzzle = loop {
            if let Some(puzzle) = self.find_win_in_game(kind, theme) {
                break puzzle;
            }
        };
        self.remember(&puzzle);
        *self.posed.themes.entry(kind).or_default().entry(puzzle.theme).or_default() += 1;
        puzzle
    }

    /// Returns the theme that the next puzzle of `kind` must have, or `None` if any theme will do. At the easiest
    /// grade, the themes `Capture` and `Try` alternate, because otherwise nearly every puzzle would be a capture.
    fn theme_for(&mut self, kind: PuzzleKind) -> Option<Theme> {
        if kind != PuzzleKind::default() {
            return None;
        }
        let mut themes = [Theme::Capture, Theme::Try];
        themes.shuffle(&mut self.rng);
        themes.into_iter().min_by_key(|theme| self.posed.themes.get(&kind).and_then(|counts| counts.get(theme)))
    }

    pub(super) fn is_new(&self, position: Position) -> bool {
        !self.posed.seen.contains(&position.canonical_key())
    }

    pub(super) fn remember(&mut self, puzzle: &Puzzle) {
        const MAX_REMEMBERED: usize = 100_000;
        if self.posed.seen.len() >= MAX_REMEMBERED {
            self.posed.seen.clear();
        }
        self.posed.seen.insert(puzzle.position.canonical_key());
    }

    /// Plays one game, and examines the positions that would arise if a player made a bad move. Returns the first of
    /// them that makes a puzzle of `kind`, or `None` if there is none. If `theme` is given, the puzzle must have that
    /// theme.
    pub(super) fn find_win_in_game(&mut self, kind: PuzzleKind, theme: Option<Theme>) -> Option<Puzzle> {
        let (min, max) = match kind.0 {
            Kind::Plies(plies) => (plies, plies),
            Kind::Grade(_) if matches!(theme, Some(Theme::Capture | Theme::Try)) => (1, 1),
            // Puzzles of a given theme are rare, so accept any solution length that suits the grade. Without a theme,
            // one of those lengths is picked at random.
            Kind::Grade(grade) if theme.is_some() => {
                (2 * grade::lengths(grade).start() - 1, 2 * grade::lengths(grade).end() - 1)
            }
            Kind::Grade(grade) => {
                let plies = 2 * self.rng.random_range(grade::lengths(grade)) - 1;
                (plies, plies)
            }
        };
        self.find_in_game(theme, |puzzles, position| {
            let moves = puzzles.oracle().moves_within(position, max + 1);
            let win_after = |&(mv, value): &(Move, Value)| match value {
                Value::Loss(plies) if value < moves[0].1 && (min + 1..=max + 1).contains(&plies) => {
                    Some((mv, plies - 1))
                }
                _ => None,
            };
            let mut mistakes: Vec<_> = moves.iter().filter_map(win_after).collect();
            mistakes.shuffle(&mut puzzles.rng);
            let reached = mistakes.into_iter().map(|(mv, plies)| (position.play_unchecked(mv), plies));
            let unseen = reached.filter(|&(reached, _)| puzzles.is_new(reached));
            let mut found = unseen.filter_map(|(reached, plies)| Puzzle::of(puzzles.oracle(), reached, plies));
            found.find(|puzzle| {
                let has_theme = theme.map_or_else(|| puzzles.has_room_for(puzzle, kind), |theme| puzzle.theme == theme);
                has_theme && is_of_kind(puzzle, kind)
            })
        })
    }

    /// Plays one game. After the opening, calls `find_puzzle` for each position. Returns the first puzzle that
    /// `find_puzzle` returns, or `None` if the game ends first.
    pub(super) fn find_in_game(
        &mut self,
        theme: Option<Theme>,
        find_puzzle: impl Fn(&mut Self, Position) -> Option<Puzzle>,
    ) -> Option<Puzzle> {
        /// The engine levels that play the games. They are strong enough to avoid losing the lion at once, so the games
        /// do not end too early.
        const LEVELS: [i64; 4] = [4, 5, 6, 7];
        const MAX_PLIES: usize = 80;
        /// The weaker levels that play the games in two cases. One is a puzzle about a try (winning by bringing the
        /// lion to the far rank), because lions get that far mostly in beginners' games. The other is the lack of a
        /// table, because a search cannot quickly look as far ahead as the stronger levels do.
        const WEAK_LEVELS: [i64; 4] = [1, 2, 2, 3];
        let is_weak = self.table.is_none() || matches!(theme, Some(Theme::Try | Theme::StopTry));
        let levels = if is_weak { WEAK_LEVELS } else { LEVELS };
        let level = Level::clamped(*levels.choose(&mut self.rng)?);
        // The first plies are skipped, because they are similar in all games.
        let opening = self.rng.random_range(4..20);
        let mut game = Game::new(Position::start(self.rules));
        while game.outcome().is_none() && game.moves().len() < MAX_PLIES {
            let position = game.position();
            if game.moves().len() >= opening
                && let Some(puzzle) = find_puzzle(self, position)
            {
                return Some(puzzle);
            }
            let oracle = Oracle::of(self.table.as_deref());
            game.play(level.choose_lazily(&game, |plies| oracle.moves_within(position, plies), &mut self.rng)).ok()?;
        }
        None
    }

    /// Returns whether another puzzle with the theme of `puzzle` is allowed. To keep the themes varied, each theme may
    /// make up only a limited share of the puzzles of `kind`.
    fn has_room_for(&self, puzzle: &Puzzle, kind: PuzzleKind) -> bool {
        // One theme may make up two fifths of the puzzles. For wins in one move the limit is three fifths, because
        // nearly all of them have one of only two themes: `Capture` and `Try`.
        let fifths = if puzzle.solution.len() == 1 { 3 } else { 2 };
        self.posed.themes.get(&kind).is_none_or(|counts| {
            5 * counts.get(&puzzle.theme).unwrap_or(&0) < fifths * (counts.values().sum::<usize>() + 1)
        })
    }
}

fn is_of_kind(puzzle: &Puzzle, kind: PuzzleKind) -> bool {
    matches!(kind.0, Kind::Plies(_)) || kind.0 == Kind::Grade(puzzle.grade)
}
