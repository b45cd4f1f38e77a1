//! The start of a game in KIF: a diagram with the hands, or the name of a handicap.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{anychar, char, one_of, space0};
use nom::combinator::{all_consuming, map_opt, opt, value};
use nom::multi::{count, many0, many1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::fault::Cause;
use super::tokens::normalized;
use crate::notation::{KANJI_NUMBERS, ParseError, japanese_animal};
use crate::rules::{Animal, Color, HandPiece, Piece, Position, RuleSet, Setup, Square};

/// Whether `line` is the labels of the files, the frame or a row.
pub(super) fn is_drawing(line: &str) -> bool {
    line.starts_with('|') && line.ends_with(|c| "一二三四五六七八九".contains(c))
        || line.starts_with("+--") && line.ends_with("--+")
        || line.ends_with("２ １") && line.chars().all(|c| c.is_whitespace() || c.is_numeric())
}

/// As much of a diagram as has been read.
#[derive(Default)]
pub(super) struct Diagram {
    /// The first line of it.
    line: Option<usize>,
    rows: [Option<Vec<Option<Piece>>>; Square::ROWS],
    hands: [Vec<HandPiece>; 2],
    pub(super) turn: Option<Color>,
}

impl Diagram {
    /// Whether it has a row, or a piece in hand.
    pub(super) fn is_begun(&self) -> bool {
        self.line.is_some()
    }

    /// Takes a line for which [`is_drawing`] holds.
    pub(super) fn draw(&mut self, text: &str, line: usize) -> Result<(), Cause> {
        let text = text.trim();
        if !text.starts_with('|') {
            return Ok(());
        }
        self.line.get_or_insert(line);
        let bad = || Cause::unexpected("row", text, "each of four rows once, such as |vきvラvぞ|一");
        let plain = normalized(text);
        let (_, (cells, rank)) = all_consuming(row).parse(&plain).map_err(|_| bad())?;
        self.rows[rank].replace(cells).map_or(Ok(()), |_| Err(bad()))
    }

    /// Gives `color` the pieces that `text` lists.
    pub(super) fn hold(&mut self, color: Color, text: &str, line: usize) -> Result<(), Cause> {
        let bad = || Cause::unexpected("hand", text, "なし, or animals with their counts, such as きりん ぞう二");
        let plain = normalized(text);
        let (_, pieces) = all_consuming(hand).parse(&plain).map_err(|_| bad())?;
        if !pieces.is_empty() {
            self.line.get_or_insert(line);
        }
        self.hands[color.index()] = pieces;
        Ok(())
    }

    /// The position with its first line, unless there is no diagram.
    pub(super) fn position(&self) -> Option<(usize, Result<Position, ParseError>)> {
        self.line.map(|line| (line, self.build()))
    }

    fn build(&self) -> Result<Position, ParseError> {
        let rows: Option<Vec<_>> = self.rows.iter().cloned().collect();
        let cells = rows.ok_or_else(|| ParseError::unexpected("row of the diagram", "", "four rows"))?.concat();
        let mut setup = Setup::new(RuleSet::default());
        for (square, piece) in Square::all().zip(cells) {
            if let Some(piece) = piece {
                setup.put(square, piece);
            }
        }
        for color in Color::ALL {
            self.hands[color.index()].iter().for_each(|&piece| _ = setup.give(color, piece));
        }
        Ok(setup.turn(self.turn.unwrap_or(Color::First)).build()?)
    }
}

fn kanji_number(input: &str) -> IResult<&str, usize> {
    map_opt(anychar, |c| Some(KANJI_NUMBERS.iter().position(|&kanji| kanji == c)? + 1)).parse(input)
}

/// The cells of a row, and its place from the top. lishogi puts a tab after a hen.
fn row(input: &str) -> IResult<&str, (Vec<Option<Piece>>, usize)> {
    let owner = opt(one_of("vV")).map(|mark| if mark.is_some() { Color::Second } else { Color::First });
    let cell = alt((
        value(None, one_of("・·.")),
        (owner, japanese_animal).map(|(color, animal)| Some(Piece::new(color, animal))),
    ));
    let cells = count(delimited(space0, cell, space0), Square::COLUMNS);
    (delimited(char('|'), cells, char('|')), preceded(space0, kanji_number).map(|rank| rank - 1)).parse(input)
}

fn hand(input: &str) -> IResult<&str, Vec<HandPiece>> {
    let piece = map_opt(japanese_animal, |animal| animal.in_hand().filter(|piece| piece.animal() == animal));
    let number = alt((kanji_number, value(1, char('1')), value(2, char('2'))));
    let counted = (piece, opt(number)).map(|(piece, count)| vec![piece; count.unwrap_or(1)]);
    alt((value(Vec::new(), tag("なし")), many0(terminated(counted, space0)).map(|pieces| pieces.concat()))).parse(input)
}

/// The start of a handicap such as `ひよこ落ち`, in which the second player lacks those animals and moves first.
pub(super) fn handicap_start(name: &str) -> Result<Position, ParseError> {
    let bad = || ParseError::unexpected("手合割", name, "どうぶつしょうぎ, 平手 or a handicap such as ひよこ落ち");
    let animals: IResult<_, Vec<Animal>> =
        all_consuming(terminated(many1(terminated(japanese_animal, opt(char('・')))), (tag("落"), opt(char('ち')))))
            .parse(name);
    let (_, lacking) = animals.map_err(|_| bad())?;
    let mut setup = Setup::new(RuleSet::default());
    for (square, piece) in Position::start(RuleSet::default()).pieces() {
        if piece.color == Color::First || !lacking.contains(&piece.animal) {
            setup.put(square, piece);
        }
    }
    setup.turn(Color::Second).build().map_err(|_| bad())
}
