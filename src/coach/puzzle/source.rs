//! Finds puzzles where they arise: one mistake away from games between fallible players.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::{Kind, Puzzle, PuzzleKind, grade};
use crate::coach::theme::Theme;
use crate::control::StopToken;
use crate::player::{Level, Player, Rng};
use crate::rules::{Game, Position, RuleSet, Value};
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
    table: Arc<Tablebase>,
    rng: Rng,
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
        const MOST_REMEMBERED: usize = 100_000;
        if self.posed.seen.len() >= MOST_REMEMBERED {
            self.posed.seen.clear();
        }
        let puzzle = loop {
            if let Some(puzzle) = self.watch_game(kind) {
                break puzzle;
            }
        };
        self.posed.seen.insert(puzzle.position.likeness());
        *self.posed.themes.entry(kind).or_default().entry(puzzle.theme).or_default() += 1;
        puzzle
    }

    /// Plays a game until a mistake that could be made in it gives a puzzle.
    fn watch_game(&mut self, kind: PuzzleKind) -> Option<Puzzle> {
        /// Both players see at least a lost lion two moves ahead, so that the game gets somewhere.
        const LEVELS: [i64; 4] = [4, 5, 6, 7];
        const MOST_PLIES: usize = 80;
        let plies = match kind.0 {
            Kind::Plies(plies) => plies,
            Kind::Grade(grade) => 2 * self.rng.random_range(grade::lengths(grade)) - 1,
        };
        // Games are alike in their first plies.
        let level = Level::clamped(*LEVELS.choose(&mut self.rng)?);
        let opening = self.rng.random_range(4..20);
        let mut game = Game::new(Position::start(self.table.rules()));
        while game.outcome().is_none() && game.moves().len() < MOST_PLIES {
            let position = game.position();
            let moves = self.table.ranked_moves(game.position());
            let mistake = Value::Loss(plies + 1);
            if game.moves().len() >= opening && moves[0].1 > mistake {
                let mut mistakes: Vec<_> = moves.iter().filter(|&&(_, value)| value == mistake).collect();
                mistakes.shuffle(&mut self.rng);
                let unseen = (mistakes.into_iter().map(|&(mv, _)| position.play_unchecked(mv)))
                    .filter(|&reached| !self.posed.seen.contains(&reached.likeness()));
                let mut puzzles = unseen.filter_map(|reached| Puzzle::of(&self.table, reached, plies));
                if let Some(puzzle) = puzzles.find(|puzzle| self.wants(puzzle, kind)) {
                    return Some(puzzle);
                }
            }
            game.play(level.choose(&game, moves, &mut self.rng)).ok()?;
        }
        None
    }

    /// Whether `puzzle` is of `kind`, and its theme has not had its share.
    fn wants(&self, puzzle: &Puzzle, kind: PuzzleKind) -> bool {
        // Nearly every win in one is a capture or a try.
        let fifths = if puzzle.solution.len() == 1 { 3 } else { 2 };
        let has_room = self.posed.themes.get(&kind).is_none_or(|counts| {
            5 * counts.get(&puzzle.theme).unwrap_or(&0) < fifths * (counts.values().sum::<usize>() + 1)
        });
        has_room && (matches!(kind.0, Kind::Plies(_)) || kind.0 == Kind::Grade(puzzle.grade))
    }
}
