//! Moves as people and PGN write them: `Gc2`, `Cxb2`, `+Cc1`, `bxb3`, `G1c`, `2c-2b`, `C@b1`.

use nom::branch::alt;
use nom::character::complete::{anychar, one_of};
use nom::combinator::{all_consuming, map_opt, opt, success, verify};
use nom::multi::many0_count;
use nom::{IResult, Parser};

use super::Notation;
use super::letters::piece;
use super::moves::square;
use crate::rules::{Animal, IllegalMove, Move, Position, Square};

/// As much of a move as its text tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct San {
    animal: Option<Animal>,
    from: Origin,
    is_drop: bool,
    to: Square,
}

/// The column and the row that a step starts from, as far as they are given.
type Origin = (Option<usize>, Option<usize>);

impl San {
    /// Reads a whole token with the squares of `notation`.
    pub(crate) fn parse(token: &str, notation: Notation) -> Option<Self> {
        let (columns, rows) = notation.labels();
        let target = || (opt(one_of("-x:*@")), square(notation), many0_count(one_of("+=#!?")));
        let origins = || {
            alt((
                (square(notation).map(|from| (Some(from.column()), Some(from.row()))), target()),
                (label(&columns).map(|column| (Some(column), None)), target()),
                (label(&rows).map(|row| (None, Some(row))), target()),
                (success((None, None)), target()),
            ))
        };
        // Two whole squares are a step. Otherwise a capital is an animal, and a small `b` or `c` a file, if it can be.
        let capital = verify(piece, |piece| piece.color == crate::rules::Color::First);
        let mut readings = alt((
            all_consuming((success(None), verify(origins(), |((column, row), _)| column.is_some() && row.is_some()))),
            all_consuming((capital.map(Some), origins())),
            all_consuming((success(None), verify(origins(), |(_, (joint, ..))| !matches!(joint, Some('*' | '@'))))),
            all_consuming((opt(piece), origins())),
        ));
        let (_, (piece, (from, (joint, to, _)))) = readings.parse(token).ok()?;
        Some(Self { animal: piece.map(|piece| piece.animal), from, is_drop: matches!(joint, Some('*' | '@')), to })
    }

    /// As PGN means it: without a letter it is a chick's move, and without an `@` it is a step.
    pub(crate) fn resolve_as_written(self, position: Position) -> Result<Vec<Move>, IllegalMove> {
        let names_square = matches!(self.from, (Some(_), Some(_)));
        let san = Self { animal: self.animal.or((!names_square).then_some(Animal::Chick)), ..self };
        san.legal(position, if self.is_drop { san.drops(position) } else { san.steps(position) })
    }

    /// As a person may mean it: any legal move that fits.
    pub(crate) fn resolve_freely(self, position: Position) -> Result<Vec<Move>, IllegalMove> {
        let steps = if self.is_drop { Vec::new() } else { self.steps(position) };
        let drops = if self.is_drop || self.from == (None, None) { self.drops(position) } else { Vec::new() };
        self.legal(position, [steps, drops].concat())
    }

    fn steps(self, position: Position) -> Vec<Move> {
        let (column, row) = self.from;
        let fits = |from: &Square| {
            let piece = position.piece_at(*from);
            let is_own = column.is_some() && row.is_some() || piece.is_some_and(|piece| piece.color == position.turn());
            is_own
                && column.is_none_or(|column| column == from.column())
                && row.is_none_or(|row| row == from.row())
                && self.animal.is_none_or(|animal| piece.is_some_and(|piece| piece.animal == animal))
        };
        let promotes = |from| position.piece_at(from).is_some_and(|piece| piece.promotes_on(self.to));
        Square::all().filter(fits).map(|from| Move::Step { from, to: self.to, promotes: promotes(from) }).collect()
    }

    fn drops(self, position: Position) -> Vec<Move> {
        let held = |piece| position.hand(position.turn()).count(piece) > 0;
        let fits = |piece: &crate::rules::HandPiece| match self.animal {
            Some(animal) => piece.animal() == animal && (self.is_drop || held(*piece)),
            None => held(*piece),
        };
        crate::rules::HandPiece::ALL.into_iter().filter(fits).map(|piece| Move::Drop { piece, to: self.to }).collect()
    }

    /// The legal ones of `candidates`, or the most telling reason why there is none.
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

/// The place of one character among `labels`.
fn label(labels: &[char]) -> impl Fn(&str) -> IResult<&str, usize> {
    move |input| map_opt(anychar, |found| labels.iter().position(|&label| label == found)).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;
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
            ("C2-C3", "1c1b"),
            ("Gb2", "3c2c 1c2c"),
        ] {
            let moves = San::parse(token, Notation::Uci).unwrap().resolve_as_written(position);
            assert_eq!(moves.map(|moves| Notation::Usi.line_text(&moves)).as_deref(), Ok(expected), "{token}");
        }
    }
}
