//! Parses algebraic notation (SAN) and its variants, as people, PGN files and web sites write them: `Gc2`, `Cb4=H`,
//! `bxb3`, `+Cx1a`, `G14-13`, `C@b1`.

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::one_of;
use nom::combinator::{all_consuming, opt, success, verify};
use nom::multi::many0_count;
use nom::{IResult, Parser};
use thiserror::Error;

use super::Notation;
use super::labels::Labels;
use super::letters::piece;
use crate::rules::{Animal, Color, HandPiece, IllegalMove, Move, Piece, Position, Square};

/// Why a word of a saved game does not identify exactly one legal move.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum MoveError {
    #[error("expected a move such as 2c2b, C*2b, b2b3, Cxb3, Cx22 or B2ひよこ; a comment goes in braces")]
    Malformed,
    #[error("it fits {}", Notation::Usi.line_text(.0))]
    Ambiguous(Vec<Move>),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("the piece on the starting square is the {found}, not the {named}")]
    OtherAnimal { named: Animal, found: Animal },
    #[error("the mover has no {animal} on {}", if *.has_origin { "that file or rank" } else { "the board" })]
    NoSuchAnimal { animal: Animal, has_origin: bool },
    #[error("the mover has no such piece in hand")]
    NothingToDrop,
    #[error("it is the {0}'s turn")]
    OutOfTurn(Color),
    #[error("there is no previous move to take the square from")]
    NoPreviousMove,
    #[error("no such piece moves there in that direction")]
    WrongDirection,
}

impl MoveError {
    /// Returns the adjective for the error message, as in "ambiguous move".
    pub(crate) const fn adjective(&self) -> &'static str {
        match self {
            Self::Malformed => "bad",
            Self::Ambiguous(_) => "ambiguous",
            _ => "illegal",
        }
    }
}

/// A parsed move in algebraic notation. The text may leave out the animal and the starting square, so several legal
/// moves can match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct San {
    pub(super) animal: Option<Animal>,
    pub(super) from: Origin,
    pub(super) is_drop: bool,
    pub(super) to: Square,
    /// Whether the text ends in `=H` or `=+C`. A move without that suffix may still promote, since promotion is
    /// compulsory. A final `+` does not count, because it can also mean check.
    pub(super) claims_promotion: bool,
}

/// The column and the row of a step's starting square. Each is `None` if the text leaves it out.
type Origin = (Option<usize>, Option<usize>);

impl San {
    /// Returns the possible interpretations of `token`, the most likely first.
    ///
    /// A leading `b` or `c` is ambiguous: it can name a column or a piece. The column is the more likely meaning if the
    /// token is two full squares (`C2-C3`) or the letter is in lower case (`cb4`). Otherwise the piece is more likely
    /// (`Cb4`).
    pub(super) fn readings(token: &str, labels: Labels) -> impl Iterator<Item = Self> {
        let after = |animal, text| Some(all_consuming(|text| Self::squares(text, animal, labels)).parse(text).ok()?.1);
        let bare = after(None, token).filter(|san| !san.is_drop || san.from == (None, None));
        let lettered =
            piece(token).ok().and_then(|(rest, Piece { animal, color })| Some((after(Some(animal), rest)?, color)));
        let is_capital = lettered.is_some_and(|(_, color)| color == Color::First);
        let lettered = lettered.map(|(san, _)| san);
        let order =
            if is_capital && !bare.is_some_and(Self::has_full_origin) { [lettered, bare] } else { [bare, lettered] };
        // Two digits without an animal or a starting square, such as `22`, are a number and not a move.
        order
            .into_iter()
            .flatten()
            .filter(move |san| labels != Labels::NUMERALS || san.animal.is_some() || san.has_full_origin())
    }

    /// Parses the part of a move after the animal's letter: the starting square if any, the target square and the
    /// suffixes.
    fn squares(input: &str, animal: Option<Animal>, labels: Labels) -> IResult<&str, Self> {
        let target = || (opt(one_of("-xX×:*@'")), labels.square());
        let may_be_partial = |_: &usize| labels != Labels::NUMERALS;
        let squares = alt((
            (labels.square().map(|from| (Some(from.column()), Some(from.row()))), target()),
            (verify(labels.column(), may_be_partial).map(|column| (Some(column), None)), target()),
            (verify(labels.row(), may_be_partial).map(|row| (None, Some(row))), target()),
            (success((None, None)), target()),
        ));
        let promotion = opt(alt((tag_no_case("=H"), tag_no_case("=+C"))));
        (squares, promotion, many0_count(one_of("+=#!?")))
            .map(|((from, (separator, to)), promotion, _)| {
                let is_drop = matches!(separator, Some('*' | '@' | '\''));
                Self { animal, from, is_drop, to, claims_promotion: promotion.is_some() }
            })
            .parse(input)
    }

    fn has_full_origin(self) -> bool {
        matches!(self.from, (Some(_), Some(_)))
    }

    /// Returns the legal moves that match this text under PGN's conventions. A move with neither a piece letter nor a
    /// full starting square is a chick's move. A move is a drop only if it has a drop sign such as `@`.
    pub(super) fn resolve_as_written(self, position: Position) -> Result<Vec<Move>, MoveError> {
        let san = Self { animal: self.animal.or((!self.has_full_origin()).then_some(Animal::Chick)), ..self };
        let legal = san.legal(position, if self.is_drop { san.drops(position) } else { san.steps(position) });
        legal.map_err(|reason| if reason == IllegalMove::NoPiece { san.missing_piece(position) } else { reason.into() })
    }

    /// Returns the most specific error for a move that matches none of the mover's pieces.
    fn missing_piece(self, position: Position) -> MoveError {
        let origin = self.from.0.zip(self.from.1).and_then(|(column, row)| Square::new(column, row));
        match (self.animal, origin.map(|origin| position.piece_at(origin))) {
            _ if self.is_drop => MoveError::NothingToDrop,
            (Some(named), Some(Some(found))) => MoveError::OtherAnimal { named, found: found.animal },
            (Some(animal), None) => MoveError::NoSuchAnimal { animal, has_origin: self.from != (None, None) },
            _ => IllegalMove::NoPiece.into(),
        }
    }

    fn steps(self, position: Position) -> Vec<Move> {
        let (column, row) = self.from;
        let fits = |from: &Square| {
            let piece = position.piece_at(*from);
            let is_own = self.has_full_origin() || piece.is_some_and(|piece| piece.color == position.turn());
            is_own
                && column.is_none_or(|column| column == from.column())
                && row.is_none_or(|row| row == from.row())
                && self.animal.is_none_or(|animal| piece.is_some_and(|piece| piece.animal == animal))
        };
        let promotes =
            |from| self.claims_promotion || position.piece_at(from).is_some_and(|piece| piece.promotes_on(self.to));
        Square::all().filter(fits).map(|from| Move::Step { from, to: self.to, promotes: promotes(from) }).collect()
    }

    fn drops(self, position: Position) -> Vec<Move> {
        let held = |piece| position.hand(position.turn()).count(piece) > 0;
        let fits = |piece: &HandPiece| match self.animal {
            Some(animal) => piece.animal() == animal && (self.is_drop || held(*piece)),
            None => held(*piece),
        };
        HandPiece::ALL.into_iter().filter(fits).map(|piece| Move::Drop { piece, to: self.to }).collect()
    }

    /// Returns the legal moves among `candidates`. If none is legal, returns the reason why one of them is illegal. The
    /// reason "the animal does not move that way" is the least helpful, so it is chosen only if there is no other.
    fn legal(self, position: Position, candidates: Vec<Move>) -> Result<Vec<Move>, IllegalMove> {
        let legal: Vec<_> = candidates.iter().copied().filter(|&mv| position.play(mv).is_ok()).collect();
        if !legal.is_empty() {
            return Ok(legal);
        }
        let reasons = candidates.into_iter().filter_map(|mv| position.play(mv).err());
        let fallback = if position.outcome().is_some() { IllegalMove::GameOver } else { IllegalMove::NoPiece };
        Err(reasons.min_by_key(|reason| matches!(reason, IllegalMove::OutOfReach(_))).unwrap_or(fallback))
    }
}

/// Methods for moves that a person types in the terminal.
impl San {
    pub(crate) fn new(animal: Option<Animal>, from: Option<Square>, is_drop: bool, to: Square) -> Self {
        Self { animal, from: (from.map(Square::column), from.map(Square::row)), is_drop, to, claims_promotion: false }
    }

    /// Returns every legal move that matches, whether on the board or a drop. This lets a person leave out the drop
    /// sign and the animal's name.
    pub(crate) fn resolve_freely(self, position: Position) -> Result<Vec<Move>, IllegalMove> {
        let steps = if self.is_drop { Vec::new() } else { self.steps(position) };
        let drops = if self.is_drop || self.from == (None, None) { self.drops(position) } else { Vec::new() };
        self.legal(position, [steps, drops].concat())
    }

    /// Returns the matching legal moves of pieces on the board. Drops are left out.
    pub(crate) fn resolve_as_step(self, position: Position) -> Result<Vec<Move>, IllegalMove> {
        self.legal(position, self.steps(position))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::Notation;
    use crate::rules::RuleSet;

    #[test]
    fn pgn_spellings_name_their_moves() {
        let position = Position::from_sfen("l2/1Ce/G1G/+C1L b E 1", RuleSet::Dobutsu).unwrap();
        for (token, expected) in [
            ("b4+", "2b2a+"),
            ("Cb4", "2b2a+"),
            ("Gxc3", "1c1b"),
            ("Gab2", "3c2c"),
            ("gcb2!?", "1c2c"),
            ("+Cb1", "3d2d"),
            ("e@b1", "E*2d"),
            ("b@b1", "E*2d"),
            ("C2-C3", "1c1b"),
            ("Cb4=H", "2b2a+"),
            ("Hb1", "3d2d"),
            ("Gb2", "3c2c 1c2c"),
        ] {
            let moves = San::readings(token, Notation::Uci.into()).next().unwrap().resolve_as_written(position);
            assert_eq!(moves.map(|moves| Notation::Usi.line_text(&moves)).as_deref(), Ok(expected), "{token}");
        }
    }
}
