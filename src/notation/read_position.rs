//! Parses positions in SFEN (used by USI) and FEN (used by UCI and XBoard).

use nom::branch::alt;
use nom::character::complete::{char, satisfy};
use nom::combinator::{all_consuming, map_opt, opt, value};
use nom::multi::fold_many_m_n;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::letters::{hand_piece, piece};
use super::{Letters, Notation, ParseError};
use crate::rules::{Color, HandPiece, Piece, Position, RuleSet, Setup, Square};

const BOARD: &str = "four ranks of three squares with the letters L G E C +C, such as gle/1c1/1C1/ELG";
const HANDS: &str = "- or the letters G E C, each after its count, such as G2Cec";

/// The maximum number of letters in the field with the hands. It lets a huge token be rejected quickly. Every valid
/// field is shorter.
const MAX_HAND_LETTERS: usize = 64;

/// A parsed, valid position with its move number. The rule set is chosen later, by [`PositionText::under`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PositionText {
    position: Position,
    /// The number of the next ply (one move by one player), counted from 1.
    pub(crate) ply: u32,
    /// The set of letters in which the text writes the lions. `None` if there was no text, as for `startpos`.
    pub(super) letters: Option<Letters>,
}

impl PositionText {
    /// Parses `text` as an SFEN or a FEN. The caller must say which of the two it is, because `b` as the side to move
    /// means the first player in an SFEN but the second player in a FEN.
    pub(crate) fn parse(text: &str, notation: Notation) -> Result<Self, ParseError> {
        Self::parse_with(text, notation, false)
    }

    /// Like [`PositionText::parse`]. If `allows_capture` is true, the lion of the player to move may be missing.
    pub(crate) fn parse_with(text: &str, notation: Notation, allows_capture: bool) -> Result<Self, ParseError> {
        let mut fields = text.split_whitespace();
        let first = fields.next().unwrap_or_default();
        let (position, ply) = match notation {
            Notation::Usi | Notation::Lishogi => Self::sfen(first, fields, allows_capture)?,
            Notation::Uci => Self::fen(first, fields, allows_capture)?,
        };
        let letters = if first.contains(['K', 'k']) { Letters::Shogi } else { Letters::Animals };
        Ok(Self { position, ply, letters: Some(letters) })
    }

    /// Returns the position, to be played under `rules`.
    pub(crate) fn under(self, rules: RuleSet) -> Position {
        self.position.with_rules(rules)
    }

    fn sfen<'a>(
        board: &str,
        mut fields: impl Iterator<Item = &'a str>,
        allows_capture: bool,
    ) -> Result<(Position, u32), ParseError> {
        let mut setup = read_board(board)?;
        setup.turn(read_turn(fields.next(), ["b", "w"], "b for the first player or w for the second")?);
        let position = add_hands(&setup, fields.next().unwrap_or("-"), allows_capture)?;
        let number = fields.next().unwrap_or("1");
        let ply =
            number.parse::<u32>().map_err(|_| trailing_token_error("move number", number, "a number such as 1"))?;
        match fields.next() {
            None => Ok((position, ply.max(1))),
            Some(extra) => Err(trailing_token_error("text after the SFEN", extra, "the word moves before any move")),
        }
    }

    fn fen<'a>(
        first: &str,
        mut fields: impl Iterator<Item = &'a str>,
        allows_capture: bool,
    ) -> Result<(Position, u32), ParseError> {
        let (board, hands) = first.split_once('[').unwrap_or((first, "]"));
        let mut setup = read_board(board)?;
        let hands = hands.strip_suffix(']').ok_or_else(|| ParseError::unexpected("hands", first, "a closing ]"))?;
        let turn = read_turn(fields.next(), ["w", "b"], "w for the first player or b for the second")?;
        let position = add_hands(setup.turn(turn), hands, allows_capture)?;
        // GUIs differ in which of the last fields they send: dashes for castling and en passant, a ply counter, and the
        // move number. The last number is taken as the move number.
        let mut full_moves = 1;
        for field in fields.filter(|&field| field != "-") {
            let expected = "dashes and counters, then the word moves before any move";
            full_moves =
                field.parse::<u32>().map_err(|_| trailing_token_error("text after the FEN", field, expected))?;
        }
        let ply = full_moves.saturating_sub(1).saturating_mul(2).saturating_add(1 + turn.index() as u32);
        Ok((position, ply))
    }
}

impl From<Position> for PositionText {
    fn from(position: Position) -> Self {
        Self { position, ply: 1, letters: None }
    }
}

impl Position {
    /// Reads an SFEN such as `gle/1c1/1C1/ELG b - 1`.
    ///
    /// The move number may be missing, the hands may come in any order, and lishogi's letters
    /// `K R B P` stand for `L G E C`.
    ///
    /// # Errors
    ///
    /// If a field is malformed, or a side does not have exactly one lion, or there are too many pieces of a kind.
    pub fn from_sfen(sfen: &str, rules: RuleSet) -> Result<Self, ParseError> {
        Ok(PositionText::parse(sfen, Notation::Usi)?.under(rules))
    }

    /// Reads a FEN such as `gle/1c1/1C1/ELG[] w - - 0 1`, in which `w` is the first player.
    ///
    /// # Errors
    ///
    /// If a field is malformed, or a side does not have exactly one lion, or there are too many pieces of a kind.
    pub fn from_fen(fen: &str, rules: RuleSet) -> Result<Self, ParseError> {
        Ok(PositionText::parse(fen, Notation::Uci)?.under(rules))
    }
}

/// Returns the error for an unexpected `token` after the position.
///
/// The token `moves` gets its own message, which says that moves are not allowed here. Where moves are allowed, the
/// caller removes the word `moves` and the move list before it parses the position.
fn trailing_token_error(what: &'static str, token: &str, expected: &'static str) -> ParseError {
    let expected = if token.eq_ignore_ascii_case("moves") { "a position alone, without moves" } else { expected };
    ParseError::unexpected(what, token, expected)
}

/// Parses a digit from 1 to `max`.
fn digit<'a>(max: char) -> impl Parser<&'a str, Output = usize, Error = nom::error::Error<&'a str>> {
    satisfy(move |digit| ('1'..=max).contains(&digit)).map(|digit| usize::from(digit as u8 - b'0'))
}

fn rank(input: &str) -> IResult<&str, [Option<Piece>; Square::COLUMNS]> {
    // A run is one piece or some empty squares. It is parsed to its width and its piece.
    let run =
        alt((digit('3').map(|gap| (gap, None)), piece.map(|piece| (1, Some(piece))), value((1, None), char('.'))));
    let empty = || ([None; Square::COLUMNS], 0);
    let runs = fold_many_m_n(1, Square::COLUMNS, run, empty, |(mut squares, column), (width, piece)| {
        if let Some(square) = squares.get_mut(column) {
            *square = piece;
        }
        (squares, column + width)
    });
    map_opt(runs, |(squares, width)| (width == Square::COLUMNS).then_some(squares)).parse(input)
}

fn read_board(field: &str) -> Result<Setup, ParseError> {
    let next_rank = || preceded(char('/'), rank);
    let (_, ranks) = all_consuming((rank, next_rank(), next_rank(), next_rank()))
        .parse(field)
        .map_err(|_| ParseError::unexpected("board", field, BOARD))?;
    let mut setup = Setup::new(RuleSet::default());
    for (square, &piece) in Square::all().zip(<[_; Square::ROWS]>::from(ranks).as_flattened()) {
        if let Some(piece) = piece {
            setup.put(square, piece);
        }
    }
    Ok(setup)
}

fn read_turn(field: Option<&str>, letters: [&str; 2], expected: &'static str) -> Result<Color, ParseError> {
    let field = field.unwrap_or_default();
    let named = Color::ALL.into_iter().find(|color| letters[color.index()].eq_ignore_ascii_case(field));
    named.ok_or_else(|| ParseError::unexpected("side to move", field, expected))
}

/// Builds the position from `board` and the hands written in `field`.
///
/// A count normally comes before its letter: `2C` is two chicks. One GUI writes `C2` instead. A count is read as
/// following its letter only if the position then has all eight pieces, and the normal reading does not give all eight.
fn add_hands(board: &Setup, field: &str, allows_capture: bool) -> Result<Position, ParseError> {
    let give = |mut setup: Setup, (count, (color, piece)): (Option<usize>, (Color, HandPiece))| {
        for _ in 0..count.unwrap_or(1) {
            setup.give(color, piece);
        }
        setup
    };
    let complete = |reading: IResult<&str, Setup>| {
        let (_, setup) = reading.map_err(|_| ParseError::unexpected("hands", field, HANDS))?;
        Ok(setup.build_with(allows_capture)?)
    };
    let count = || opt(digit('9'));
    let before = fold_many_m_n(0, MAX_HAND_LETTERS, (count(), hand_piece), || board.clone(), give);
    let before = alt((char('-').map(|_| board.clone()), before));
    let swapped = (hand_piece, count()).map(|(piece, count)| (count, piece));
    let after = fold_many_m_n(0, MAX_HAND_LETTERS, swapped, || board.clone(), give);
    let is_full =
        |reading: &Result<Position, ParseError>| reading.as_ref().is_ok_and(|position| !position.is_handicap());

    let before = complete(all_consuming(before).parse(field));
    if is_full(&before) {
        return before;
    }
    Some(complete(all_consuming(after).parse(field))).filter(is_full).unwrap_or(before)
}
