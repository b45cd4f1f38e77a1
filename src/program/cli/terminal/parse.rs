//! Parses the user's typed input as a move or a command. Many spellings are accepted (`2c2b`, `chick to 2b`, or the
//! Polish `kurczak 2b`). Input that fits several moves is reported as ambiguous, and the move is never guessed.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of};
use nom::combinator::{all_consuming, opt, success, value};
use nom::multi::many0_count;
use nom::sequence::terminated;
use nom::{IResult, Parser};
use strum::VariantArray;

use crate::engine::words::{Language, Words, animal_named};
use crate::notation::text::plain;
use crate::notation::{Notation, San};
use crate::rules::{Animal, IllegalMove, Move, Position, Square};

/// A command that the user can type instead of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub(in crate::program::cli) enum Keyword {
    Moves,
    Hint,
    Undo,
    Board,
    Review,
    Retry,
    Solution,
    Skip,
    Help,
    Quit,
}

impl Keyword {
    pub(super) fn word(self, words: Words) -> String {
        match self {
            Self::Moves => words.command_moves(),
            Self::Hint => words.command_hint(),
            Self::Undo => words.command_undo(),
            Self::Board => words.command_board(),
            Self::Review => words.command_review(),
            Self::Retry => words.command_retry(),
            Self::Solution => words.command_solution(),
            Self::Skip => words.command_skip(),
            Self::Help => words.command_help(),
            Self::Quit => words.command_quit(),
        }
    }

    /// Returns the command whose name or alias is `typed`, in any supported language. `typed` must already be in lower
    /// case and without accents, as [`plain`] returns it.
    pub(super) fn named(typed: &str) -> Option<Self> {
        let is_named =
            |command: &Self| Language::ALL.iter().any(|&language| plain(&command.word(language.into())) == typed);
        match typed {
            "legal" | "list" => Some(Self::Moves),
            "back" => Some(Self::Undo),
            "d" => Some(Self::Board),
            "next" | "dalej" => Some(Self::Skip),
            "?" => Some(Self::Help),
            "exit" | "q" | "resign" => Some(Self::Quit),
            _ => Self::VARIANTS.iter().copied().find(is_named),
        }
    }
}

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
    /// Parses `line` as a command or as a move in `position`. English and Polish words are both accepted, whatever the
    /// language of the output.
    pub(super) fn parse(line: &str, position: Position) -> Self {
        /// Longer lines are rejected without parsing. No description of a move comes near this length.
        const MAX_BYTES: usize = 200;
        let line = match line.trim() {
            "" => return Self::Empty,
            line if line.len() > MAX_BYTES => return Self::Unknown,
            line => plain(line),
        };
        if let Some(command) = Keyword::named(line.trim_end_matches(['.', '!'])) {
            return Self::Keyword(command);
        }
        match MovePhrase::parse(&line).and_then(|phrase| phrase.resolve(position)) {
            None => Self::Unknown,
            Some(Err(reason)) => Self::Illegal(reason),
            Some(Ok(moves)) if moves.len() == 1 => Self::Move(moves[0]),
            Some(Ok(moves)) => Self::Ambiguous(moves),
        }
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
    /// Whether the user's text has the word "from". The text must then name two squares, so that `from 2b` alone is not
    /// read as a move to 2b.
    has_origin: bool,
    /// The words that the other fields do not account for, joined without spaces. They are parsed as move notation:
    /// `from 2c to 2b` leaves `2c2b`.
    notation: String,
}

impl MovePhrase {
    fn parse(line: &str) -> Option<Self> {
        let mut phrase = Self::default();
        // The `moves` command prints lines such as `2c2b (chick 2c → 2b)`. Ignore the part in brackets, so that the
        // user can paste such a line.
        let line = line.split_once('(').map_or(line, |(before, _)| before);
        let mut expects_captured = false;
        let mut words = line.split(|c: char| c.is_whitespace() || ",.->→–:".contains(c)).peekable();
        while let Some(word) = words.next() {
            match (word, animal_named(word)) {
                (_, Some(captured)) if std::mem::take(&mut expects_captured) => phrase.captured = Some(captured),
                (_, Some(_)) if phrase.animal.is_some() => return None,
                (_, Some(animal)) => phrase.animal = Some(animal),
                ("catch" | "catches" | "zlap" | "zlapac" | "lapie", _) => {
                    (phrase.is_step, expects_captured) = (true, true)
                }
                ("move" | "go" | "idz" | "idzie" | "pojsc" | "rusz" | "ruszyc", _) => phrase.is_step = true,
                ("put" | "drop" | "hand" | "postaw" | "postawic" | "wstaw" | "reki", _) => phrase.is_drop = true,
                ("from" | "z", _) => phrase.has_origin = true,
                ("to" | "on" | "the" | "my" | "your" | "opponent's" | "an" | "with", _) => {}
                ("na" | "do" | "pole" | "pola" | "polu" | "swoim" | "swoja" | "przeciwnika", _) => {}
                ("a", _) if words.peek().is_some_and(|next| animal_named(next).is_some()) => {}
                _ => phrase.notation += word,
            }
        }
        Some(phrase)
    }

    /// Returns the legal moves that match this phrase, or the reason why the described move is illegal. Returns `None`
    /// if the notation does not parse, if the parts contradict each other (`put 2c 2b`), or if the animal named as
    /// captured is not on the target square.
    fn resolve(self, position: Position) -> Option<Result<Vec<Move>, IllegalMove>> {
        let lettered = all_consuming((letter.map(Some), squares));
        let bare = all_consuming((success(None), squares));
        let (_, (letter, (is_drop, from, to))) = alt((bare, lettered)).parse(self.notation.as_str()).ok()?;
        let marks_step = !is_drop && (self.notation.contains(['x', '×']) || self.notation.ends_with('+'));
        let is_drop = is_drop || self.is_drop;
        let is_step = self.is_step || marks_step;
        let is_consistent = (letter.is_none() || self.animal.is_none())
            && self.captured.is_none_or(|captured| position.piece_at(to).is_some_and(|piece| piece.animal == captured))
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
fn squares(input: &str) -> IResult<&str, (bool, Option<Square>, Square)> {
    let capture = || opt(one_of("x×"));
    let forms = alt((
        (one_of("*@'"), square).map(|(_, to)| (true, None, to)),
        (square, capture(), square).map(|(from, _, to)| (false, Some(from), to)),
        (capture(), square).map(|(_, to)| (false, None, to)),
    ));
    terminated(forms, many0_count(one_of("+=#!?"))).parse(input)
}

/// Parses a square from the column digit and row letter shown on the screen, in either order. Thus `c2` means `2c`, and
/// not the different square that UCI calls `c2`.
fn square(input: &str) -> IResult<&str, Square> {
    let (columns, rows) = Notation::Usi.labels();
    let column = || one_of(&columns[..]);
    let row = || one_of(&rows[..]);
    let labels = alt(((column(), row()), (row(), column()).map(|(row, column)| (column, row))));
    let index_of = |labels: &[char], label| labels.iter().position(|&known| known == label);
    labels.map_opt(|(column, row)| Square::new(index_of(&columns, column)?, index_of(&rows, row)?)).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::RuleSet;

    const START: &str = "gle/1c1/1C1/ELG b - 1";
    const HANDS: &str = "gl1/1e1/3/ELG b Cc 1";

    fn read(sfen: &str, line: &str) -> String {
        format!("{:?}", ParsedLine::parse(line, Position::from_sfen(sfen, RuleSet::ZlapmyLwa).unwrap()))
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
        for sfen in [START, HANDS, "1l1/e1c/1Lg/G2 w Ec 1"] {
            let position = Position::from_sfen(sfen, RuleSet::Dobutsu).unwrap();
            for mv in position.legal_moves() {
                for phrase in Language::ALL.map(|language| Words::from(language).to_do(position, mv)) {
                    assert_eq!(ParsedLine::parse(&phrase, position), ParsedLine::Move(mv), "{phrase}");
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
                    let found = match ParsedLine::parse(&format!("{animal} {square}"), position) {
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
