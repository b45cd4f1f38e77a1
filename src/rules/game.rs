//! A position with its history.

use rustc_hash::FxHashMap;

use super::{IllegalMove, Move, Outcome, Position};

/// A start position and the moves played from it.
///
/// GUIs differ in how they count repetitions, so more moves may be played even after [`Game::outcome`] has reported a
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
    /// The start position, and the position after each move. It is never empty.
    positions: Vec<Position>,
    moves: Vec<Move>,
    occurrences: FxHashMap<Position, usize>,
    /// The positions that have occurred at least twice, so that reaching one again draws the game.
    drawing: Vec<Position>,
}

impl Game {
    /// The game is drawn when a position occurs this many times.
    pub(crate) const DRAWING_OCCURRENCE: usize = 3;

    /// Creates a game that begins in `start`.
    pub fn new(start: Position) -> Self {
        Self {
            positions: vec![start],
            moves: Vec::new(),
            occurrences: FxHashMap::from_iter([(start, 1)]),
            drawing: Vec::new(),
        }
    }

    /// The position in which the game began.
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

    /// The start position, followed by the position after each move.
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

    /// Takes back the last move and returns it. Returns `None` if no move has been played.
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

    /// Takes back all moves. Unlike a new game, this reuses the game's memory.
    pub(crate) fn restart(&mut self) {
        self.positions.truncate(1);
        self.moves.clear();
        self.occurrences.clear();
        self.occurrences.insert(self.positions[0], 1);
        self.drawing.clear();
    }

    /// Returns a copy of the game as it was before ply number `ply`, counted from 1.
    pub(crate) fn before(&self, ply: usize) -> Self {
        let mut game = self.clone();
        while game.moves.len() >= ply && game.undo().is_some() {}
        game
    }

    /// Replays the game's moves under `rules`, and returns the new game. Returns `None` if a move is illegal under
    /// those rules, or if the new game ends at or before its last move.
    pub(crate) fn played_on_under(&self, rules: super::RuleSet) -> Option<Self> {
        let mut game = Self::new(self.start().with_rules(rules));
        let goes_on =
            game.outcome().is_none() && self.moves.iter().all(|&mv| game.play(mv).is_ok() && game.outcome().is_none());
        goes_on.then_some(game)
    }

    /// Returns how many times `position` has occurred in the game. The current position counts as an occurrence.
    pub fn occurrences(&self, position: Position) -> usize {
        self.occurrences.get(&position).copied().unwrap_or(0)
    }

    /// Whether reaching `position` once more would draw the game.
    pub fn would_draw(&self, position: Position) -> bool {
        self.occurrences(position) + 1 >= Self::DRAWING_OCCURRENCE
    }

    /// Returns the positions that would draw the game if they were reached again, in the order of their second
    /// occurrence.
    pub(crate) fn drawing_positions(&self) -> &[Position] {
        &self.drawing
    }

    /// Returns how the game has ended in the current position, or `None` if it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        let repeated = self.occurrences(self.position()) >= Self::DRAWING_OCCURRENCE;
        self.position().outcome().or(repeated.then_some(Outcome::REPETITION))
    }
}
