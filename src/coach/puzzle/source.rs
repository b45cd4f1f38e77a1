//! Finds puzzles where they arise: one mistake away from games between fallible players.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::{Kind, Puzzle, PuzzleKind, grade};
use crate::coach::theme::Theme;
use crate::platform::control::StopToken;
use crate::player::{Level, Player, Rng};
use crate::rules::{Game, Move, Position, RuleSet, Value};
use crate::tablebase::Tablebase;

/// Puzzles without end. They differ from each other, also in a mirror, and their themes vary.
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
    pub(super) table: Arc<Tablebase>,
    pub(super) rng: Rng,
    pub(crate) posed: Posed,
}

/// What is remembered of the puzzles so far.
#[derive(Debug, Default)]
pub(crate) struct Posed {
    /// One key for the four ways to turn and mirror each puzzle so far.
    seen: HashSet<u64>,
    themes: HashMap<PuzzleKind, HashMap<Theme, usize>>,
}

impl Puzzles {
    /// The puzzles that follow from `seed`, once `player` has the table of `rules`. There are none without it.
    pub fn new(player: &mut Player, rules: RuleSet, seed: u64) -> Option<Self> {
        let table = player.await_table(Position::start(rules), &StopToken::new())?;
        Some(Self { table, rng: Rng::seed_from_u64(seed), posed: Posed::default() })
    }

    /// The next puzzle of `kind`. After a hundred thousand, an earlier one may come again.
    pub fn find(&mut self, kind: PuzzleKind) -> Puzzle {
        let theme = self.theme_for(kind);
        let puzzle = loop {
            if let Some(puzzle) = self.watch_for_win(kind, theme) {
                break puzzle;
            }
        };
        self.remember(&puzzle);
        *self.posed.themes.entry(kind).or_default().entry(puzzle.theme).or_default() += 1;
        puzzle
    }

    /// Left to chance, nearly every puzzle of the easiest grade would be a capture. So the two themes take turns there.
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

    /// Plays a game until a mistake that could be made in it gives a puzzle of `kind`, and of `theme` if one is wanted.
    pub(super) fn watch_for_win(&mut self, kind: PuzzleKind, theme: Option<Theme>) -> Option<Puzzle> {
        let (least, most) = match kind.0 {
            Kind::Plies(plies) => (plies, plies),
            Kind::Grade(_) if matches!(theme, Some(Theme::Capture | Theme::Try)) => (1, 1),
            // One theme is rare enough without a length as well.
            Kind::Grade(grade) if theme.is_some() => {
                (2 * grade::lengths(grade).start() - 1, 2 * grade::lengths(grade).end() - 1)
            }
            Kind::Grade(grade) => {
                let plies = 2 * self.rng.random_range(grade::lengths(grade)) - 1;
                (plies, plies)
            }
        };
        self.watch_game(theme, |puzzles, position, moves| {
            let win_after = |&(mv, value): &(Move, Value)| match value {
                Value::Loss(plies) if value < moves[0].1 && (least + 1..=most + 1).contains(&plies) => {
                    Some((mv, plies - 1))
                }
                _ => None,
            };
            let mut mistakes: Vec<_> = moves.iter().filter_map(win_after).collect();
            mistakes.shuffle(&mut puzzles.rng);
            let reached = mistakes.into_iter().map(|(mv, plies)| (position.play_unchecked(mv), plies));
            let unseen = reached.filter(|&(reached, _)| puzzles.is_new(reached));
            let mut found = unseen.filter_map(|(reached, plies)| Puzzle::of(&puzzles.table, reached, plies));
            found.find(|puzzle| {
                let has_theme = theme.map_or_else(|| puzzles.has_room_for(puzzle, kind), |theme| puzzle.theme == theme);
                has_theme && is_of_kind(puzzle, kind)
            })
        })
    }

    /// Plays a game until `look` finds a puzzle at one of its positions, which it gets with its moves, best first.
    pub(super) fn watch_game(
        &mut self,
        theme: Option<Theme>,
        look: impl Fn(&mut Self, Position, &[(Move, Value)]) -> Option<Puzzle>,
    ) -> Option<Puzzle> {
        /// Both players see at least a lost lion two moves ahead, so that the game gets somewhere.
        const LEVELS: [i64; 4] = [4, 5, 6, 7];
        const MAX_PLIES: usize = 80;
        /// But it is between beginners that lions come near the far rank.
        const LEVELS_FOR_TRIES: [i64; 4] = [1, 2, 2, 3];
        let levels = if matches!(theme, Some(Theme::Try | Theme::StopTry)) { LEVELS_FOR_TRIES } else { LEVELS };
        let level = Level::clamped(*levels.choose(&mut self.rng)?);
        // Games are alike in their first plies.
        let opening = self.rng.random_range(4..20);
        let mut game = Game::new(Position::start(self.table.rules()));
        while game.outcome().is_none() && game.moves().len() < MAX_PLIES {
            let moves = self.table.ranked_moves(game.position());
            if game.moves().len() >= opening
                && let Some(puzzle) = look(self, game.position(), &moves)
            {
                return Some(puzzle);
            }
            game.play(level.choose(&game, moves, &mut self.rng)).ok()?;
        }
        None
    }

    /// Whether the theme of `puzzle` has not had its share.
    fn has_room_for(&self, puzzle: &Puzzle, kind: PuzzleKind) -> bool {
        // Nearly every win in one is a capture or a try.
        let fifths = if puzzle.solution.len() == 1 { 3 } else { 2 };
        self.posed.themes.get(&kind).is_none_or(|counts| {
            5 * counts.get(&puzzle.theme).unwrap_or(&0) < fifths * (counts.values().sum::<usize>() + 1)
        })
    }
}

fn is_of_kind(puzzle: &Puzzle, kind: PuzzleKind) -> bool {
    matches!(kind.0, Kind::Plies(_)) || kind.0 == Kind::Grade(puzzle.grade)
}
