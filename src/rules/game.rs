//! A position with its history.

use std::collections::HashMap;

use super::{IllegalMove, Move, Outcome, Position};

/// A start position and the moves played from it.
///
/// Hosts count repetitions differently, so a game may go on after [`Game::outcome`] has called it a
/// draw by repetition.
///
/// ```
/// use zlapmy_lwa::{Ending, Game, Position, RuleSet};
///
/// let mut game = Game::new(Position::start(RuleSet::ZlapmyLwa));
/// for text in ["1d1c", "3a3b", "1c1d", "3b3a"].repeat(2) {
///     game.play(game.position().parse_move(text)?)?;
/// }
/// assert_eq!(game.outcome().map(|outcome| outcome.ending()), Some(Ending::Repetition));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// One longer than `moves`, so never empty.
    positions: Vec<Position>,
    moves: Vec<Move>,
    occurrences: HashMap<Position, usize>,
    drawing: Vec<Position>,
}

impl Game {
    /// The occurrence of a position that draws the game.
    pub(crate) const DRAWING_OCCURRENCE: usize = 3;

    /// A game that begins in `start`.
    pub fn new(start: Position) -> Self {
        Self {
            positions: vec![start],
            moves: Vec::new(),
            occurrences: HashMap::from([(start, 1)]),
            drawing: Vec::new(),
        }
    }

    /// Where the game began.
    pub fn start(&self) -> Position {
        self.positions[0]
    }

    /// The current position.
    pub fn position(&self) -> Position {
        self.positions[self.moves.len()]
    }

    /// The moves played so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The start and the position after each move.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// Plays `mv`.
    ///
    /// # Errors
    ///
    /// The reason why the move is illegal. The game is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let reached = self.position().play(mv)?;
        self.positions.push(reached);
        self.moves.push(mv);
        let count = self.occurrences.entry(reached).or_default();
        *count += 1;
        if *count + 1 == Self::DRAWING_OCCURRENCE {
            self.drawing.push(reached);
        }
        Ok(())
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let left = self.position();
        let last = self.moves.pop()?;
        self.positions.pop();
        if self.occurrences(left) + 1 == Self::DRAWING_OCCURRENCE {
            self.drawing.pop();
        }
        match self.occurrences(left) {
            1 => self.occurrences.remove(&left),
            count => self.occurrences.insert(left, count - 1),
        };
        Some(last)
    }

    /// The game as it stood before its move number `ply`, from 1.
    pub(crate) fn before(&self, ply: usize) -> Self {
        let mut game = self.clone();
        while game.moves.len() >= ply && game.undo().is_some() {}
        game
    }

    /// The same game under `rules`, if its moves are legal there and it has not ended at any point.
    pub(crate) fn played_on_under(&self, rules: super::RuleSet) -> Option<Self> {
        let mut game = Self::new(self.start().with_rules(rules));
        let goes_on =
            game.outcome().is_none() && self.moves.iter().all(|&mv| game.play(mv).is_ok() && game.outcome().is_none());
        goes_on.then_some(game)
    }

    /// How often `position` has occurred, the current one included.
    pub fn occurrences(&self, position: Position) -> usize {
        self.occurrences.get(&position).copied().unwrap_or(0)
    }

    /// Whether reaching `position` once more would draw the game.
    pub fn would_draw(&self, position: Position) -> bool {
        self.occurrences(position) + 1 >= Self::DRAWING_OCCURRENCE
    }

    /// The positions for which [`Game::would_draw`] holds, in the order in which that came about.
    pub(crate) fn drawing_positions(&self) -> &[Position] {
        &self.drawing
    }

    /// How the game has ended in the current position, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let repeated = self.occurrences(self.position()) >= Self::DRAWING_OCCURRENCE;
        self.position().outcome().or(repeated.then_some(Outcome::REPETITION))
    }
}
