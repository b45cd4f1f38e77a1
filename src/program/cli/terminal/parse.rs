//! Parses the user's typed input as a move or a command. Many spellings are accepted (`2c2b`, `chick to 2b`, the
//! Polish `kurczak 2b`, or the Japanese `B2ひよこ`). Input that fits several moves is reported as ambiguous, and the move
//! is never guessed.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{anychar, char, one_of};
use nom::combinator::{all_consuming, opt, success, value};
use nom::multi::many0_count;
use nom::sequence::terminated;
use nom::{IResult, Parser};

use crate::engine::words::{Keyword, Squares, TypedWord, Words, typed_words};
use crate::notation::text::{nfkc, plain};
use crate::notation::{MoveError, MoveText, Notation, San, WrittenMove};
use crate::rules::{Animal, IllegalMove, Move, Position, Square};

/// The result of parsing one line of the user's input.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum ParsedLine {
    Empty,
    Move(Move),
    /// The input matches each of these legal moves. For example, `1c` is ambiguous if two animals can step there.
    Ambiguous(Vec<Move>),
    Illegal(IllegalMove),
    Keyword(Keyword),
    Unknown,
}

impl ParsedLine {
    /// Parses `line` as a command or as a move in `position`. The words of every language are accepted, but squares
    /// must be named as `words` shows them.
    pub(super) fn parse(line: &str, position: Position, words: Words) -> Self {
        /// Longer lines are rejected without parsing. No description of a move comes near this length.
        const MAX_BYTES: usize = 200;
        let line = match line.trim() {
            "" => return Self::Empty,
            line if line.len() > MAX_BYTES => return Self::Unknown,
            line => nfkc(line),
        };
        // The `moves` command prints lines such as `2c2b (chick 2c → 2b)`. Ignore the part in brackets, so that the
        // user can paste such a line.
        let line = line.split_once('(').map_or(&*line, |(before, _)| before).trim();
        let text = plain(line);
        let typed = typed_words(text.trim_end_matches('!'));
        if let [TypedWord::Keyword(command)] = typed[..] {
            return Self::Keyword(command);
        }
        let phrase = || MovePhrase::parse(&typed)?.resolve(position, words);
        match phrase().or_else(|| notated_move(line, position, words)) {
            None => Self::Unknown,
            Some(Err(reason)) => Self::Illegal(reason),
            Some(Ok(moves)) if moves.len() == 1 => Self::Move(moves[0]),
            Some(Ok(moves)) => Self::Ambiguous(moves),
        }
    }
}

/// Parses a move in Japanese notation, such as `▲B2きりん左`, or in USI. USI is accepted even if the screen shows the
/// books' squares, so that a script need not know the user's language.
fn notated_move(line: &str, position: Position, words: Words) -> Option<Result<Vec<Move>, IllegalMove>> {
    if let Ok(typed) = MoveText::parse(line, Notation::Usi) {
        return Some(typed.resolve(position).map(|mv| vec![mv]));
    }
    // Beside the labels of USI, `B2` would mean `2b`, and not the square that it names in a book.
    let has_known_square = words.squares == Squares::Books
        || !line.trim_start_matches(['▲', '△']).starts_with(|c: char| c.is_ascii_alphabetic());
    match Some(WrittenMove(line)).filter(|mv| mv.is_japanese() && has_known_square)?.resolve(position, None, None) {
        Ok(mv) => Some(Ok(vec![mv])),
        Err(MoveError::Ambiguous(moves)) => Some(Ok(moves)),
        Err(MoveError::Illegal(reason)) => Some(Err(reason)),
        Err(_) => None,
    }
}

/// The parts of a move that is described in words, such as `catch the chick on 2b with the lion`.
#[derive(Default)]
struct MovePhrase {
    /// The animal that moves, if the user's text names it.
    animal: Option<Animal>,
    is_drop: bool,
    /// Whether the user's text has a verb such as "move" or "catch". Such a verb means that a piece moves on the board,
    /// so the move cannot be a drop from the hand.
    is_step: bool,
    /// The animal to be captured, if the user's text names it: the chick in `catch the chick on 2b`.
    captured: Option<Animal>,
    /// Whether `animal` and `captured` may be the other way round. In Polish, only the endings tell them apart: both
    /// `złap lwa słoniem` and `złap słoniem lwa` capture the lion.
    has_free_order: bool,
    /// Whether the user's text has the word "from". The text must then name two squares, so that `from 2b` alone is not
    /// read as a move to 2b.
    has_origin: bool,
    /// The words that the other fields do not account for, joined without spaces. They are parsed as move notation:
    /// `from 2c to 2b` leaves `2c2b`.
    notation: String,
}

impl MovePhrase {
    fn parse(words: &[TypedWord]) -> Option<Self> {
        let mut phrase = Self::default();
        let is_capture = words.contains(&TypedWord::Catch);
        let mut expects_captured = false;
        for (index, &word) in words.iter().enumerate() {
            let next = words.get(index + 1).copied();
            match word {
                // The captured animal follows the verb in English, and has a particle after it in Japanese.
                TypedWord::Animal(animal)
                    if std::mem::take(&mut expects_captured) || is_capture && next == Some(TypedWord::Object) =>
                {
                    phrase.captured = Some(animal);
                    phrase.has_free_order = matches!(next, Some(TypedWord::Animal(_) | TypedWord::From));
                }
                TypedWord::Animal(animal) if phrase.animal.is_none() => phrase.animal = Some(animal),
                TypedWord::Animal(_) | TypedWord::Keyword(_) => return None,
                TypedWord::Catch => (phrase.is_step, expects_captured) = (true, true),
                TypedWord::Step => phrase.is_step = true,
                TypedWord::Drop => phrase.is_drop = true,
                TypedWord::From => phrase.has_origin = true,
                TypedWord::Object | TypedWord::Filler => {}
                // Elsewhere, `a` is the label of a row or a column.
                TypedWord::Other("a") if matches!(next, Some(TypedWord::Animal(_))) => {}
                TypedWord::Other(text) => phrase.notation += text,
            }
        }
        Some(phrase)
    }

    /// Returns the legal moves that match this phrase, or the reason why the described move is illegal. Returns `None`
    /// if the notation does not parse, if the parts contradict each other (`put 2c 2b`), or if the animal named as
    /// captured is not on the target square.
    fn resolve(mut self, position: Position, words: Words) -> Option<Result<Vec<Move>, IllegalMove>> {
        let squares = |input| squares(input, words);
        let lettered = all_consuming((letter.map(Some), squares));
        let bare = all_consuming((success(None), squares));
        let (_, (letter, (is_drop, from, to))) = alt((bare, lettered)).parse(self.notation.as_str()).ok()?;
        let target = position.piece_at(to).map(|piece| piece.animal);
        if self.has_free_order && self.animal.is_some() && self.animal == target {
            std::mem::swap(&mut self.animal, &mut self.captured);
        }
        let marks_step = !is_drop && (self.notation.contains(['x', '×']) || self.notation.ends_with('+'));
        let is_drop = is_drop || self.is_drop;
        let is_step = self.is_step || marks_step;
        let is_consistent = (letter.is_none() || self.animal.is_none())
            && (self.captured.is_none() || self.captured == target)
            && if is_drop { from.is_none() && !is_step } else { from.is_some() || !self.has_origin };
        let san = is_consistent.then(|| San::new(self.animal.or(letter), from, is_drop, to))?;
        Some(if is_step { san.resolve_as_step(position) } else { san.resolve_freely(position) })
    }
}

/// Parses the letter that stands for an animal. Our letters are `l g e c`, and `h` or `+c` for the hen. The letters `r
/// b p` of the website lishogi are accepted too. Its `k` for the lion is not, because a Polish user may mean *kurczak*,
/// the chick.
fn letter(input: &str) -> IResult<&str, Animal> {
    alt((
        value(Animal::Hen, alt((tag("+c"), tag("h")))),
        value(Animal::Lion, char('l')),
        value(Animal::Giraffe, one_of("gr")),
        value(Animal::Elephant, one_of("eb")),
        value(Animal::Chick, one_of("cp")),
    ))
    .parse(input)
}

/// Parses the squares of a move, as in `*2b`, `2c2b` or `x2b`, and skips trailing marks such as `+` and `!`. Returns
/// whether the move is a drop, its origin if one is given, and its destination.
fn squares(input: &str, words: Words) -> IResult<&str, (bool, Option<Square>, Square)> {
    let square = |input| square(input, words);
    let capture = || opt(one_of("x×"));
    let forms = alt((
        (one_of("*@'"), square).map(|(_, to)| (true, None, to)),
        (square, capture(), square).map(|(from, _, to)| (false, Some(from), to)),
        (capture(), square).map(|(_, to)| (false, None, to)),
    ));
    terminated(forms, many0_count(one_of("+=#!?"))).parse(input)
}

/// Parses a square from the labels of its column and its row on the screen.
///
/// USI's labels are accepted in either order. Thus `c2` means `2c`, and not the different square that UCI calls `c2`.
/// The books' labels are accepted only with the column first, because `2c` looks like a square of USI.
fn square(input: &str, words: Words) -> IResult<&str, Square> {
    let (columns, rows) = words.labels();
    let index_of = |labels: &[char], typed: char| labels.iter().position(|label| label.eq_ignore_ascii_case(&typed));
    let named = |column, row| Square::new(index_of(&columns, column)?, index_of(&rows, row)?);
    let reversed = |row, column| named(column, row).filter(|_| words.squares != Squares::Books);
    (anychar, anychar).map_opt(|(first, second)| named(first, second).or_else(|| reversed(first, second))).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::words::{Language, MoveParts};
    use crate::rules::RuleSet;

    const START: &str = "gle/1c1/1C1/ELG b - 1";
    const HANDS: &str = "gl1/1e1/3/ELG b Cc 1";

    fn read(sfen: &str, line: &str) -> String {
        read_as(Words::default(), sfen, line)
    }

    fn read_as(words: Words, sfen: &str, line: &str) -> String {
        format!("{:?}", ParsedLine::parse(line, Position::from_sfen(sfen, RuleSet::ZlapmyLwa).unwrap(), words))
    }

    #[test]
    fn with_the_books_squares_moves_are_typed_as_they_are_shown_or_in_usi() {
        let read = |sfen, line| read_as(Language::Japanese.into(), sfen, line);
        for line in "C3きりん|▲Ｃ３きりん|きりん c3|キリンをC3へ|きりんをC4からC3にうごかす|C4-C3|c4c3|giraffe C3|1d1c"
            .split('|')
        {
            assert_eq!(read(START, line), "Move(1d1c)", "{line}");
        }
        for line in ["A3ひよこ打", "ひよこをA3におく", "C*A3", "C*3c", "postaw kurczaka na A3"] {
            assert_eq!(read(HANDS, line), "Move(C*3c)", "{line}");
        }
        assert_eq!(read(START, "B2のひよこをつかまえる"), "Move(2c2b)");
        assert_eq!(read(START, "B2のライオンをひよこでとる"), "Unknown");
        assert_eq!(read(START, "giraffe 3c"), "Unknown");
        assert_eq!(read(START, "C3"), "Ambiguous([2d1c, 1d1c])");
        assert_eq!(read(START, "ヒント！"), "Keyword(Hint)");
        assert_eq!(read_as(Words::default(), START, "▲C3きりん"), "Unknown");
    }

    #[test]
    fn different_spellings_parse_to_the_same_move() {
        let steps =
            "2c2b| 2C 2B |2c-2b|2cx2b|2c -> 2b|c2b2|chick to 2b|Kurczakiem na 2b|C2b|c2b|2b|z 2c na 2b|２ｃ２ｂ";
        for line in steps.split('|') {
            assert_eq!(read(START, line), "Move(2c2b)", "{line}");
        }
        let drops = "C*1b|c*1b|P*1b|c @ 1b|put a chick on 1b|postaw kurczaka na 1b|kurczak z ręki na 1b|chick 1b|*1b";
        for line in drops.split('|') {
            assert_eq!(read(HANDS, line), "Move(C*1b)", "{line}");
        }
        for line in ["catch the chick on 2b with the chick", "złapać kurczaka na 2b kurczakiem", "2c2b (chick 2c → 2b)"]
        {
            assert_eq!(read(START, line), "Move(2c2b)", "{line}");
        }
        assert_eq!(read(START, "ŻYRAFA 1c"), "Move(1d1c)");
        assert_eq!(read("l2/2C/3/L2 b - 1", "1b1a"), "Move(1b1a+)");
        assert_eq!(read(START, "Podpowiedz!"), "Keyword(Hint)");
    }

    #[test]
    fn the_coachs_description_of_a_move_parses_to_that_move() {
        let settings = Words::all().filter(|it| it.notation == Notation::Usi);
        let settings = Vec::from_iter(settings.filter(|it| matches!(it.squares, Squares::On | Squares::Books)));
        for sfen in [START, HANDS, "1l1/e1c/1Lg/G2 w Ec 1", "l2/1Ce/G1G/+C1L b E 1"] {
            let position = Position::from_sfen(sfen, RuleSet::Dobutsu).unwrap();
            for (mv, &words) in
                position.legal_moves().into_iter().flat_map(|mv| settings.iter().map(move |it| (mv, it)))
            {
                let short = words.move_text(MoveParts::of(position, mv));
                for phrase in [words.to_do(position, mv), words.listed(position, mv), short] {
                    assert_eq!(ParsedLine::parse(&phrase, position, words), ParsedLine::Move(mv), "{phrase}");
                }
            }
        }
    }

    #[test]
    fn ambiguous_and_illegal_moves_are_reported() {
        assert_eq!(read(START, "1c"), "Ambiguous([2d1c, 1d1c])");
        assert_eq!(read(HANDS, "lew 1c"), "Illegal(LionIntoAttack)");
        assert_eq!(read(HANDS, "chick 1a"), "Illegal(ChickOnFarRank)");
    }

    #[test]
    fn a_wrong_description_is_not_parsed_as_another_move() {
        assert_eq!(read(START, "lew c2"), "Illegal(OwnPieceInTheWay)");
        assert_eq!(read(START, "b2b3"), "Illegal(NotYourPiece)");
        assert_eq!(read(START, "giraffe 2d1c"), "Illegal(NoPiece)");
        for line in ["move the chick to 3b", "idź kurczakiem na 3b", "Cx3b", "kurczak 3b+"] {
            assert_eq!(read("1l1/1g1/1CE/1LG b Ce 1", line), "Illegal(OutOfReach(Chick))", "{line}");
        }
        for line in [
            "catch the lion on 2b",
            "hello",
            "lewo 3c",
            "k 3c",
            "from 2b",
            "put 2c 2b",
            "lion elephant 3c",
            "lion g1c",
            "2c2b 1d1c",
        ] {
            assert_eq!(read(START, line), "Unknown", "{line}");
        }
    }

    #[test]
    fn an_animal_and_a_square_in_either_order_move_that_animal_to_that_square() {
        for sfen in [START, HANDS, "l2/1Ce/G1G/+C1L b E 1", "1l1/e1c/1Lg/G2 w Ec 1"] {
            let position = Position::from_sfen(sfen, RuleSet::Dobutsu).unwrap();
            for (animal, to) in Animal::ALL.into_iter().flat_map(|animal| Square::all().map(move |to| (animal, to))) {
                let is_animals = |mv: &Move| match *mv {
                    Move::Step { from, .. } => position.piece_at(from).unwrap().animal == animal,
                    Move::Drop { piece, .. } => piece.animal() == animal,
                };
                let named: Vec<_> =
                    position.legal_moves().into_iter().filter(|mv| mv.to() == to && is_animals(mv)).collect();
                for square in [to.to_string(), to.to_string().chars().rev().collect()] {
                    let found = match ParsedLine::parse(&format!("{animal} {square}"), position, Words::default()) {
                        ParsedLine::Move(mv) => vec![mv],
                        ParsedLine::Ambiguous(moves) => moves,
                        _ => Vec::new(),
                    };
                    assert_eq!(found, named, "{animal} {square} in {sfen}");
                }
            }
        }
    }
}
