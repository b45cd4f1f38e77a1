//! Parses the starting position of a KIF game: a board diagram with the hands, or the name of a handicap.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{anychar, char, one_of, space0};
use nom::combinator::{all_consuming, map_opt, opt, value};
use nom::multi::{count, many0, many1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use crate::notation::{KANJI_NUMBERS, ParseError, japanese_animal};
use crate::record::read::syntax::normalized;
use crate::rules::{Animal, Color, HandPiece, Piece, Position, RuleSet, Setup, Square};

/// Returns whether `line` is part of a diagram: the column labels, the frame, or a row such as `|vきvラvぞ|一`.
pub(super) fn is_drawing(line: &str) -> bool {
    line.starts_with('|') && line.ends_with(|c| "一二三四五六七八九".contains(c))
        || line.starts_with("+--") && line.ends_with("--+")
        || line.ends_with("２ １") && line.chars().all(|c| c.is_whitespace() || c.is_numeric())
}

/// The parts of a diagram that have been read so far.
#[derive(Default)]
pub(super) struct Diagram {
    /// The line number in the file at which the diagram first has a row of the board or a piece in hand.
    line: Option<usize>,
    rows: [Option<Vec<Option<Piece>>>; Square::ROWS],
    hands: [Vec<HandPiece>; 2],
    pub(super) turn: Option<Color>,
}

impl Diagram {
    /// Returns whether a row of the board or a piece in hand has been read.
    pub(super) fn is_begun(&self) -> bool {
        self.line.is_some()
    }

    /// Adds a line for which [`is_drawing`] is true.
    pub(super) fn add_line(&mut self, text: &str, line: usize) -> Result<(), ParseError> {
        let text = text.trim();
        if !text.starts_with('|') {
            return Ok(());
        }
        self.line.get_or_insert(line);
        let bad = || ParseError::unexpected("row", text, "each of four rows once, such as |vきvラvぞ|一");
        let plain = normalized(text);
        let (_, (cells, rank)) = all_consuming(row).parse(&plain).map_err(|_| bad())?;
        self.rows[rank].replace(cells).map_or(Ok(()), |_| Err(bad()))
    }

    /// Sets the hand of `color` to the pieces in `text`, such as `きりん ぞう二` (a giraffe and two elephants).
    pub(super) fn set_hand(&mut self, color: Color, text: &str, line: usize) -> Result<(), ParseError> {
        let bad = || ParseError::unexpected("hand", text, "なし, or animals with their counts, such as きりん ぞう二");
        let plain = normalized(text);
        let (_, pieces) = all_consuming(hand).parse(&plain).map_err(|_| bad())?;
        if !pieces.is_empty() {
            self.line.get_or_insert(line);
        }
        self.hands[color.index()] = pieces;
        Ok(())
    }

    /// Returns the line number at which the diagram begins, and the position that it shows. Returns `None` if there is
    /// no diagram.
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
        Ok(setup.turn(self.turn.unwrap_or(Color::First)).build_with(true)?)
    }
}

fn kanji_number(input: &str) -> IResult<&str, usize> {
    map_opt(anychar, |c| Some(KANJI_NUMBERS.iter().position(|&kanji| kanji == c)? + 1)).parse(input)
}

/// Parses a row of the board diagram. Returns its cells, and the row's index from the top. Cells may have whitespace
/// around them, because lishogi writes a tab after a hen.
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

/// Returns the starting position for a handicap such as `ひよこ落ち` (without the chick). The second player lacks the named
/// animals and moves first.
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
