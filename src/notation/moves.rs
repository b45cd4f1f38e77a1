//! Parses and formats squares and moves in the USI and UCI notations.

use std::fmt::{self, Debug, Display};
use std::str::FromStr;

use arrayvec::ArrayString;
use nom::branch::alt;
use nom::character::complete::{char, one_of};
use nom::combinator::{all_consuming, opt, value};
use nom::{IResult, Parser};

use super::labels::Labels;
use super::{Letters, Notation, ParseError, hand_piece};
use crate::rules::{IllegalMove, Move, Position, Square};

/// The text of one move. The longest is a promotion, such as `2b2a+`.
pub(crate) type MoveToken = ArrayString<5>;

impl Notation {
    /// Returns the labels of the columns from left to right, and of the rows from top to bottom.
    pub(crate) const fn labels(self) -> ([char; Square::COLUMNS], [char; Square::ROWS]) {
        match self {
            Self::Usi | Self::Lishogi => (['3', '2', '1'], ['a', 'b', 'c', 'd']),
            Self::Uci => (['a', 'b', 'c'], ['4', '3', '2', '1']),
        }
    }

    pub(crate) fn square_text(self, square: Square) -> String {
        let (columns, rows) = self.labels();
        [columns[square.column()], rows[square.row()]].iter().collect()
    }

    /// Formats `mv`, for example as `2c2b` in USI or `b2b3` in UCI.
    pub fn move_text(self, mv: Move) -> String {
        self.move_token(mv).as_str().to_owned()
    }

    /// Like [`Notation::move_text`], but without a heap allocation, for output that has millions of moves.
    pub(crate) fn move_token(self, mv: Move) -> MoveToken {
        let (columns, rows) = self.labels();
        let mut token = MoveToken::new();
        match mv {
            Move::Step { from, .. } => {
                token.push(columns[from.column()]);
                token.push(rows[from.row()]);
            }
            Move::Drop { piece, .. } => {
                token.push_str(self.animal_letter(piece.animal()));
                token.push(if self == Self::Uci { '@' } else { '*' });
            }
        }
        token.push(columns[mv.to().column()]);
        token.push(rows[mv.to().row()]);
        if matches!(mv, Move::Step { promotes: true, .. }) {
            token.push('+');
        }
        token
    }

    /// Formats `moves`, separated by spaces.
    pub fn line_text(self, moves: &[Move]) -> String {
        self.move_tokens(moves).join(" ")
    }

    pub(crate) fn move_tokens(self, moves: &[Move]) -> Vec<MoveToken> {
        moves.iter().map(|&mv| self.move_token(mv)).collect()
    }

    pub(crate) fn move_texts(self, moves: &[Move]) -> Vec<String> {
        moves.iter().map(|&mv| self.move_text(mv)).collect()
    }

    const fn move_examples(self) -> &'static str {
        match self {
            Self::Usi | Self::Lishogi => "a move such as 2c2b, 2b2a+ or C*2b, on files 1-3 and ranks a-d",
            Self::Uci => "a move such as b2b3, b3b4+ or C@b3, on files a-c and ranks 1-4",
        }
    }
}

/// Returns a parser for one square in `notation`, in upper or lower case.
fn square(notation: Notation) -> impl Fn(&str) -> IResult<&str, Square> {
    Labels::from(notation).square()
}

/// A move as it was typed, not yet checked against a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveText {
    typed: Move,
    /// Whether the text states if the move promotes, with the suffix `+` (yes) or `=` (no). The suffix is optional:
    /// promotion is compulsory, so the position shows whether a move promotes.
    states_promotion: bool,
    /// The notation in which the move was typed, so that an error can quote the move in the same letters.
    notation: Notation,
}

impl MoveText {
    /// Parses all of `token` as a move in `notation`.
    pub(crate) fn parse(token: &str, notation: Notation) -> Result<Self, ParseError> {
        let suffix = opt(alt((value(true, char('+')), value(false, char('=')))));
        let step = (square(notation), square(notation), suffix).map(|(from, to, promotes)| {
            (Move::Step { from, to, promotes: promotes == Some(true) }, promotes.is_some())
        });
        let drop =
            (hand_piece, one_of("*@"), square(notation)).map(|((_, piece), _, to)| (Move::Drop { piece, to }, true));
        match all_consuming(alt((step, drop))).parse(token) {
            Ok((_, (typed, states_promotion))) => {
                let is_shogi = token.starts_with(['R', 'B', 'P', 'r', 'b', 'p']);
                let notation = notation.with_letters(if is_shogi { Letters::Shogi } else { Letters::Animals });
                Ok(Self { typed, states_promotion, notation })
            }
            Err(_) => Err(ParseError::unexpected("move", token, notation.move_examples())),
        }
    }

    /// Parses all of `token` as a move in UCI or USI notation.
    pub(crate) fn parse_either(token: &str) -> Result<Self, ParseError> {
        Self::parse(token, Notation::Uci).or_else(|_| Self::parse(token, Notation::Usi))
    }

    /// Returns the set of letters that a drop was typed in. Returns `None` for a step, which has no piece letter.
    pub(crate) fn letters(&self) -> Option<Letters> {
        let letters = if self.notation == Notation::Lishogi { Letters::Shogi } else { Letters::Animals };
        matches!(self.typed, Move::Drop { .. }).then_some(letters)
    }

    /// Returns the same move, to be displayed in `notation`.
    pub(crate) fn shown_in(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// Returns the move that this text means in `position`, or the reason why that move is illegal.
    pub(crate) fn resolve(self, position: Position) -> Result<Move, IllegalMove> {
        let mut mv = self.typed;
        if let Move::Step { from, to, promotes } = &mut mv
            && !self.states_promotion
        {
            *promotes = position.piece_at(*from).is_some_and(|piece| piece.promotes_on(*to));
        }
        position.play(mv).map(|_| mv)
    }
}

impl Display for MoveText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let declines = self.states_promotion && matches!(self.typed, Move::Step { promotes: false, .. });
        write!(f, "{}{}", self.notation.move_text(self.typed), if declines { "=" } else { "" })
    }
}

impl Position {
    /// Parses `text` as a legal move in this position, in any [`Notation`]. A promotion's `+` may be left out.
    ///
    /// # Errors
    ///
    /// If the text is not a move, or the move is illegal in this position.
    pub fn parse_move(self, text: &str) -> Result<Move, ParseError> {
        let text = MoveText::parse_either(text)?;
        text.resolve(self).map_err(|reason| ParseError::Illegal { token: text.to_string(), reason })
    }
}

impl FromStr for Square {
    type Err = ParseError;

    /// Reads a square in any [`Notation`].
    fn from_str(text: &str) -> Result<Self, ParseError> {
        match all_consuming(alt((square(Notation::Usi), square(Notation::Uci)))).parse(text) {
            Ok((_, square)) => Ok(square),
            Err(_) => Err(ParseError::unexpected("square", text, "a file 1-3 and a rank a-d, such as 2b")),
        }
    }
}

impl Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Notation::Usi.square_text(*self))
    }
}

impl Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Notation::Usi.move_token(*self))
    }
}

impl Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
