//! Parses moves written in Japanese, as in KIF files, books and lishogi's move lists: `2二ひよこ(23)`, `△同ぞう引`, `▲B2ひよこ`,
//! `ひよこx22`.
//!
//! The caller must first normalise the text to Unicode NFKC, which replaces full-width digits and half-width kana.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of, space0};
use nom::combinator::{opt, success, value};
use nom::error::{Error, ErrorKind};
use nom::sequence::{delimited, terminated};
use nom::{IResult, Parser};

use super::labels::Labels;
use super::{MoveError, Notation, San, animal_kana};
use crate::rules::{Animal, Color, Move, Position, Square};

/// A parsed Japanese move. An optional field is `None` if the text leaves that detail out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct JapaneseMove {
    pub(super) mover: Option<Color>,
    /// The target square. `None` means the target square of the previous move, which is written `同` ("same").
    pub(super) to: Option<Square>,
    animal: Animal,
    from: Option<Square>,
    flank: Option<Flank>,
    direction: Option<Direction>,
    action: Action,
}

/// Which piece moves if two pieces of the same kind could: the left one or the right one, as seen by their owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flank {
    Left,
    Right,
}

/// The direction of a move on the board, as seen by the moving player. It shows which piece moves if two pieces of the
/// same kind can reach the square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Direction {
    StraightAhead,
    Forward,
    Sideways,
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    Step,
    Promotion,
    Drop,
    Unspecified,
}

impl JapaneseMove {
    /// Returns the length in bytes of the Japanese move at the start of `text`, or `None` if there is no such move.
    pub(crate) fn length(text: &str) -> Option<usize> {
        /// The maximum number of ASCII bytes at the start of a Japanese move. `? B2 ひよこ` has five: a `?` in place of
        /// the sign for the player, a space, the square and another space.
        const MAX_ASCII_PREFIX: usize = 5;
        text.bytes().take(MAX_ASCII_PREFIX + 1).find(|byte| !byte.is_ascii())?;
        Self::parse(text, Labels::BOOK).ok().map(|(rest, _)| text.len() - rest.len())
    }

    /// Parses one move. `lettered` is used for squares that have a letter for the column, such as `B2`. It decides
    /// whether row 1 is at the top or at the bottom.
    pub(super) fn parse(input: &str, lettered: Labels) -> IResult<&str, Self> {
        // A sign before the move, such as `▲`, shows which player moves. A circle is accepted but identifies no player,
        // because authors disagree on which circle is which player. The same goes for `?`, which replaces both `☗` and
        // `☖` when a text is saved as Shift_JIS.
        let mark = alt((
            value(Some(Color::First), one_of("▲▼☗")),
            value(Some(Color::Second), one_of("△▽☖")),
            value(None, one_of("○●◯〇?")),
        ));
        let (input, mover) = opt(terminated(mark, space0)).parse(input)?;
        let (input, mv) = Self::target_first(input, lettered).or_else(|_| Self::animal_first(input))?;
        let (input, _) = opt((one_of("!?"), opt(one_of("!?")))).parse(input)?;
        Ok((input, Self { mover: mover.flatten(), ..mv }))
    }

    /// Parses the common form, in which the target square comes before the animal: `2二ひよこ(23)`.
    fn target_first(input: &str, lettered: Labels) -> IResult<&str, Self> {
        let square = alt((
            lettered.square(),
            Labels::KANJI.square(),
            Labels::NUMERALS.square(),
            Labels::from(Notation::Usi).square(),
            zodiac_square,
        ));
        let same = || one_of("同仝");
        let target = alt((terminated(square, opt(same())).map(Some), value(None, same())));
        let flank = alt((value(Flank::Left, char('左')), value(Flank::Right, char('右'))));
        let direction = alt((
            value(Direction::StraightAhead, char('直')),
            value(Direction::Forward, one_of("上行")),
            value(Direction::Sideways, char('寄')),
            value(Direction::Back, one_of("引下")),
        ));
        let action = alt((
            value(Action::Promotion, alt((tag("成"), tag("ナル")))),
            value(Action::Drop, char('打')),
            success(Action::Unspecified),
        ));
        // Some programs write `(00)` as the starting square of a drop.
        let from = alt((origin.map(Some), opt(tag("(00)")).map(|_| None)));
        // Some authors put punctuation between the square and the animal, as in `C3・きりん`.
        let gap = (space0, opt((one_of("・·•.-_:/=~"), space0)));
        (terminated(target, gap), japanese_animal, opt(flank), opt(direction), action, from)
            .map(|(to, animal, flank, direction, action, from)| Self {
                mover: None,
                to,
                animal,
                from,
                flank,
                direction,
                action,
            })
            .parse(input)
    }

    /// Parses the Kitao-Kawasaki notation, in which the animal comes before the target square: `ひよこx22`.
    fn animal_first(input: &str) -> IResult<&str, Self> {
        (japanese_animal, opt(origin), one_of("-xX*"), opt(Labels::NUMERALS.square()), opt(char('+')))
            .map(|(animal, from, separator, to, promotion)| {
                let step = if promotion.is_some() { Action::Promotion } else { Action::Step };
                let action = if separator == '*' { Action::Drop } else { step };
                Self { mover: None, to, animal, from, flank: None, direction: None, action }
            })
            .parse(input)
    }

    /// Returns the legal moves in `position` that match this text. `previous` is the move that led to `position`.
    pub(super) fn resolve(self, position: Position, previous: Option<Move>) -> Result<Vec<Move>, MoveError> {
        if position.outcome().is_none() && self.mover.is_some_and(|mover| mover != position.turn()) {
            return Err(MoveError::OutOfTurn(position.turn()));
        }
        let step = San {
            animal: Some(self.animal),
            from: (self.from.map(Square::column), self.from.map(Square::row)),
            is_drop: false,
            to: self.to.or(previous.map(Move::to)).ok_or(MoveError::NoPreviousMove)?,
            claims_promotion: self.action == Action::Promotion,
        };
        let steps = step.resolve_as_written(position);
        let drop = San { is_drop: true, ..step }.resolve_as_written(position);
        let may_be_drop =
            self.action == Action::Unspecified && (self.from, self.flank, self.direction) == (None, None, None);
        // Authors add the drop sign `打` only if the text could otherwise also mean a move on the board. A move that
        // promotes cannot be confused with a drop, because it is written with `成`.
        let has_plain_step = steps.iter().flatten().any(|mv| matches!(mv, Move::Step { promotes: false, .. }));
        let is_only_in_hand = matches!(steps, Err(MoveError::NoSuchAnimal { .. }))
            && position.hand(position.turn()).pieces().any(|piece| piece.animal() == self.animal);
        if self.action == Action::Drop || may_be_drop && (drop.is_ok() && !has_plain_step || is_only_in_hand) {
            return drop;
        }
        Some(self.filter_by_direction(steps?, position.turn()))
            .filter(|steps| !steps.is_empty())
            .ok_or(MoveError::WrongDirection)
    }

    /// Returns the moves of `steps` that match the direction and the flank (left or right) given in the text.
    fn filter_by_direction(self, mut steps: Vec<Move>, mover: Color) -> Vec<Move> {
        let as_seen = |square: Square| if mover == Color::First { square } else { square.rotated() };
        let path = |mv: &Move| match *mv {
            Move::Step { from, to, .. } => (as_seen(from), as_seen(to)),
            Move::Drop { to, .. } => (to, to),
        };
        steps.retain(|mv| match (self.direction, path(mv)) {
            (Some(Direction::StraightAhead), (from, to)) => to.row() < from.row() && to.column() == from.column(),
            (Some(Direction::Forward), (from, to)) => to.row() < from.row(),
            (Some(Direction::Sideways), (from, to)) => to.row() == from.row(),
            (Some(Direction::Back), (from, to)) => to.row() > from.row(),
            (None, _) => true,
        });
        let columns = steps.iter().map(|mv| path(mv).0.column());
        let column = self.flank.and_then(|flank| if flank == Flank::Left { columns.min() } else { columns.max() });
        steps.retain(|mv| column.is_none_or(|column| path(mv).0.column() == column));
        steps
    }
}

/// Parses a starting square in parentheses, such as `(23)`.
fn origin(input: &str) -> IResult<&str, Square> {
    delimited((space0, char('(')), Labels::NUMERALS.square(), char(')')).parse(input)
}

/// Parses a square in lishogi's Yorozuya notation, which labels the columns with signs of the zodiac: `丑一`.
fn zodiac_square(input: &str) -> IResult<&str, Square> {
    let column = alt((value(0, char('寅')), value(1, char('丑')), value(2, char('子'))));
    (column, Labels::KANJI.row()).map_opt(|(column, row)| Square::new(column, row)).parse(input)
}

/// Parses an animal's Japanese name. The name may be in hiragana, katakana or kanji, and may be shortened to its first
/// character. The name of the shogi piece that lishogi uses for the animal is accepted too.
pub(crate) fn japanese_animal(input: &str) -> IResult<&str, Animal> {
    const OTHER_NAMES: [(Animal, &[&str]); 5] = [
        (Animal::Giraffe, &["麒麟", "き", "飛"]),
        (Animal::Elephant, &["象", "像", "ぞ", "角"]),
        (Animal::Chick, &["ひよ子", "雛", "ひ", "歩"]),
        (Animal::Hen, &["鶏", "に", "と"]),
        (Animal::Lion, &["ラ", "玉", "王"]),
    ];
    let others = OTHER_NAMES.iter().flat_map(|&(animal, names)| names.iter().map(move |&name| (animal, name)));
    let mut names = Animal::ALL.into_iter().map(|animal| (animal, animal_kana(animal))).chain(others);
    // Every kana takes three bytes in UTF-8, so a name has the same length in hiragana and in katakana.
    let begins = |name: &str| {
        input.get(..name.len()).is_some_and(|start| start.chars().map(hiragana).eq(name.chars().map(hiragana)))
    };
    let found = names.find(|(_, name)| begins(name)).map(|(animal, name)| (&input[name.len()..], animal));
    found.ok_or(nom::Err::Error(Error::new(input, ErrorKind::Tag)))
}

/// Converts a katakana character to hiragana, and returns any other character unchanged.
fn hiragana(c: char) -> char {
    match c {
        'ァ'..='ヶ' => char::from_u32(u32::from(c) - u32::from('ァ') + u32::from('ぁ')).unwrap_or(c),
        _ => c,
    }
}
