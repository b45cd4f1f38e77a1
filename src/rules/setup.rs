//! Builds positions: the start position, handicap starts, and custom positions, which are validated.

use thiserror::Error;

use super::{Animal, Color, HandPiece, Piece, Position, RuleSet, Square};

/// A builder for a custom [`Position`]. Place the pieces freely, and then call [`Setup::build`] to validate them.
///
/// ```
/// use zlapmy_lwa::{Animal, Color, HandPiece, Piece, RuleSet, Setup};
///
/// let position = Setup::new(RuleSet::Dobutsu)
///     .put("2d".parse()?, Piece::new(Color::First, Animal::Lion))
///     .put("2a".parse()?, Piece::new(Color::Second, Animal::Lion))
///     .give(Color::First, HandPiece::Giraffe)
///     .build()?;
/// assert_eq!(position.to_string(), "1l1/3/3/1L1 b G 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    rules: RuleSet,
    turn: Color,
    board: [Option<Piece>; Square::COUNT],
    hands: [[u8; HandPiece::ALL.len()]; 2],
}

/// Why a [`Setup`] is not a valid position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A side has no lion, or more than one.
    #[error("the {color} has {count} lions, and needs exactly one")]
    Lions {
        /// The side with the wrong number of lions.
        color: Color,
        /// How many lions that side has.
        count: usize,
    },
    /// There are more than two pieces of one kind. A hen counts as a chick.
    #[error("there are {count} {}s, and the game has at most two", .piece.animal())]
    TooMany {
        /// The kind of which there are too many pieces.
        piece: HandPiece,
        /// How many pieces of that kind there are, on the board and in both hands.
        count: usize,
    },
}

impl Setup {
    /// Creates an empty board with empty hands, and with the first player to move.
    pub fn new(rules: RuleSet) -> Self {
        Self { rules, turn: Color::First, board: [None; Square::COUNT], hands: Default::default() }
    }

    /// Puts `piece` on `square`, replacing any piece that is there.
    pub fn put(&mut self, square: Square, piece: Piece) -> &mut Self {
        self.board[square.index()] = Some(piece);
        self
    }

    /// Adds `piece` to `color`'s hand.
    pub fn give(&mut self, color: Color, piece: HandPiece) -> &mut Self {
        let held = &mut self.hands[color.index()][piece.index()];
        *held = held.saturating_add(1);
        self
    }

    /// Makes it `color`'s turn.
    pub fn turn(&mut self, color: Color) -> &mut Self {
        self.turn = color;
        self
    }

    /// Validates the pieces and returns the position. A position may have fewer pieces than the full set, as in a
    /// handicap game.
    ///
    /// # Errors
    ///
    /// If a side does not have exactly one lion, or there are more than two giraffes, elephants or chicks.
    pub fn build(&self) -> Result<Position, SetupError> {
        self.build_with(false)
    }

    /// Like [`Setup::build`]. If `allows_capture` is true, the player to move is allowed to have no lion. That is the
    /// case in the last position of a game in which the lion was captured.
    pub(crate) fn build_with(&self, allows_capture: bool) -> Result<Position, SetupError> {
        let on_board = || self.board.iter().flatten();
        let lions = |color| on_board().filter(|&&piece| piece == Piece::new(color, Animal::Lion)).count();
        for color in Color::ALL {
            let count = lions(color);
            let is_captured = color == self.turn && count == 0 && lions(!color) == 1;
            if count != 1 && !(allows_capture && is_captured) {
                return Err(SetupError::Lions { color, count });
            }
        }
        for piece in HandPiece::ALL {
            let held: usize = self.hands.iter().map(|hand| usize::from(hand[piece.index()])).sum();
            let count = held + on_board().filter(|placed| placed.animal.in_hand() == Some(piece)).count();
            if count > HandPiece::PER_KIND.into() {
                return Err(SetupError::TooMany { piece, count });
            }
        }
        Ok(Position::assemble(self))
    }
}

impl Position {
    /// Returns the start position of a normal game.
    pub fn start(rules: RuleSet) -> Self {
        let home = [(9, Animal::Elephant), (10, Animal::Lion), (11, Animal::Giraffe), (7, Animal::Chick)];
        let mut setup = Setup::new(rules);
        for (index, animal) in home {
            let square = Square::from_index(index);
            setup.put(square, Piece::new(Color::First, animal));
            setup.put(square.rotated(), Piece::new(Color::Second, animal));
        }
        Self::assemble(&setup)
    }

    /// Returns the start position of a handicap game: `giver` plays without the pieces in `kinds`, and moves first.
    pub(crate) fn with_handicap(rules: RuleSet, giver: Color, kinds: &[HandPiece]) -> Self {
        let is_left_out = |piece: Piece| piece.color == giver && kinds.iter().any(|kind| kind.animal() == piece.animal);
        let mut setup = Setup::new(rules);
        for (square, piece) in Self::start(rules).pieces().filter(|&(_, piece)| !is_left_out(piece)) {
            setup.put(square, piece);
        }
        Self::assemble(setup.turn(giver))
    }

    /// Converts `setup` without the checks of [`Setup::build`]. It must hold at most two pieces of a kind.
    pub(crate) fn assemble(setup: &Setup) -> Self {
        Self::pack(setup.rules, setup.turn, &setup.board, &setup.hands)
    }
}
