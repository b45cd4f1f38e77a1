//! Moves in Japanese, as KIF, books and lishogi's lists have them: `2二ひよこ(23)`, `△同ぞう引`, `▲B2ひよこ`, `ひよこx22`.
//!
//! The text must be in Unicode's form NFKC, which has no full-width digits or half-width kana.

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

/// As much of a move as its text tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct JapaneseMove {
    mover: Option<Color>,
    /// `None` for that of the previous move.
    to: Option<Square>,
    animal: Animal,
    from: Option<Square>,
    flank: Option<Flank>,
    direction: Option<Direction>,
    action: Action,
}

/// Which of two pieces moves, as its owner sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flank {
    Left,
    Right,
}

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
    Unsaid,
}

impl JapaneseMove {
    /// The length of the move that `text` begins with, if it does.
    pub(crate) fn length(text: &str) -> Option<usize> {
        /// A mark, a space, a square and a space.
        const MAX_ASCII_FIRST: usize = 5;
        text.bytes().take(MAX_ASCII_FIRST + 1).find(|byte| !byte.is_ascii())?;
        Self::parse(text, Labels::BOOK).ok().map(|(rest, _)| text.len() - rest.len())
    }

    /// Reads a move whose squares, if they have lettered columns, are those of `lettered`.
    pub(super) fn parse(input: &str, lettered: Labels) -> IResult<&str, Self> {
        // Writers differ on which circle is whose, and Shift_JIS turns a shogi piece's sign into a question mark.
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
            success(Action::Unsaid),
        ));
        // Some programs give a drop the origin 00.
        let from = alt((origin.map(Some), opt(tag("(00)")).map(|_| None)));
        (terminated(target, space0), japanese_animal, opt(flank), opt(direction), action, from)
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

    /// The notation of Kitao and Kawasaki.
    fn animal_first(input: &str) -> IResult<&str, Self> {
        (japanese_animal, opt(origin), one_of("-xX*"), opt(Labels::NUMERALS.square()), opt(char('+')))
            .map(|(animal, from, joint, to, promotion)| {
                let step = if promotion.is_some() { Action::Promotion } else { Action::Step };
                let action = if joint == '*' { Action::Drop } else { step };
                Self { mover: None, to, animal, from, flank: None, direction: None, action }
            })
            .parse(input)
    }

    /// The legal moves that fit in `position`, which `previous` has led to.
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
            self.action == Action::Unsaid && (self.from, self.flank, self.direction) == (None, None, None);
        // A drop is marked only where a step would be spelled the same, and a promotion never is.
        let has_plain_step = steps.iter().flatten().any(|mv| matches!(mv, Move::Step { promotes: false, .. }));
        let is_only_in_hand = matches!(steps, Err(MoveError::NoSuchAnimal { .. }))
            && position.hand(position.turn()).pieces().any(|piece| piece.animal() == self.animal);
        if self.action == Action::Drop || may_be_drop && (drop.is_ok() && !has_plain_step || is_only_in_hand) {
            return drop;
        }
        Some(self.single_out(steps?, position.turn()))
            .filter(|steps| !steps.is_empty())
            .ok_or(MoveError::WrongDirection)
    }

    /// Those of `steps` that have the direction and the flank.
    fn single_out(self, mut steps: Vec<Move>, mover: Color) -> Vec<Move> {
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

fn origin(input: &str) -> IResult<&str, Square> {
    delimited((space0, char('(')), Labels::NUMERALS.square(), char(')')).parse(input)
}

/// A square of lishogi's Yorozuya notation, whose files are signs of the zodiac.
fn zodiac_square(input: &str) -> IResult<&str, Square> {
    let column = alt((value(0, char('寅')), value(1, char('丑')), value(2, char('子'))));
    (column, Labels::KANJI.row()).map_opt(|(column, row)| Square::new(column, row)).parse(input)
}

/// An animal in either kana, in kanji, by its first character, or as the shogi piece that lishogi takes it for.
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
    // Each kana is three bytes long, so a name has one length in both.
    let begins = |name: &str| {
        input.get(..name.len()).is_some_and(|start| start.chars().map(hiragana).eq(name.chars().map(hiragana)))
    };
    let found = names.find(|(_, name)| begins(name)).map(|(animal, name)| (&input[name.len()..], animal));
    found.ok_or(nom::Err::Error(Error::new(input, ErrorKind::Tag)))
}

fn hiragana(c: char) -> char {
    match c {
        'ァ'..='ヶ' => char::from_u32(u32::from(c) - u32::from('ァ') + u32::from('ぁ')).unwrap_or(c),
        _ => c,
    }
}
