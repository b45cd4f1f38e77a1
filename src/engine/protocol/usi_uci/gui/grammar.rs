//! Parses a line into one of this engine's own commands for GUIs.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{u8 as byte, u16 as short};
use nom::combinator::{opt, peek, rest};
use nom::sequence::{preceded, terminated};

use super::drawings::{DiagramFields, SheetFields};
use super::export::{Export, from_json};
use super::import::{Import, ImportOptions};
use crate::coach::{Aim, PuzzleFilter, PuzzleKind, Theme, theme_named};
use crate::engine::core::{CoachOptions, CoachQuery};
use crate::engine::protocol::error::{CommandError, Expected};
use crate::engine::protocol::queue::Queueing;
use crate::engine::protocol::tokens::{Grammar, Parsed, any_keyword, checked, keyword, number, token, value_of, word};
use crate::engine::words::{HandicapError, Language, Squares, Words, handicap_named};
use crate::notation::text::Locale;
use crate::notation::{Letters, MoveText, Notation, ParseError, Rows};
use crate::player::Level;
use crate::record::RecordFormat;
use crate::record::input_limits::MAX_GAME_PLIES;
use crate::rules::{Color, HandPiece};

#[derive(Debug)]
pub(in crate::engine::protocol) enum GuiCommand {
    Move(Vec<MoveText>),
    Undo(usize),
    /// The player who gives the handicap, and the pieces that this player starts without.
    Handicap(Color, Vec<HandPiece>),
    State,
    Table,
    Ladder,
    Lessons,
    Why(MoveText, Words),
    Export(Box<Export>),
    Import(Import),
    Diagram(DiagramFields, Words),
    Sheet(SheetFields, Words),
    Coach {
        query: ParsedQuery,
        options: CoachOptions,
        /// The language and notation of the reply's texts.
        words: Words,
    },
}

/// A parsed coach command, such as `hint`. Only the variant `Complete` is a [`CoachQuery`] already. The others need the
/// engine's current game or notation.
#[derive(Debug)]
pub(in crate::engine::protocol) enum ParsedQuery {
    Complete(CoachQuery),
    Judge(MoveText),
    Annotate(Box<Export>),
    Course,
}

impl GuiCommand {
    /// Returns the set of piece letters that the command uses last, or `None` if the command has no piece letter. The
    /// letters of an imported record do not count, because the host has not chosen them.
    pub(in crate::engine::protocol) fn letters(&self) -> Option<Letters> {
        match self {
            Self::Move(moves) => MoveText::last_letters(moves),
            Self::Why(typed, _) | Self::Coach { query: ParsedQuery::Judge(typed), .. } => typed.letters(),
            _ => None,
        }
    }

    pub(in crate::engine::protocol) fn queueing(&self) -> Queueing {
        if matches!(self, Self::Coach { .. }) { Queueing::AuxiliarySearch } else { Queueing::InOrder }
    }
}

pub(in crate::engine::protocol) fn command(notation: Notation, input: &str) -> Parsed<'_, GuiCommand> {
    let mv = || checked(token, move |token| MoveText::parse(token, notation));
    let coaching = |names| terminated(arguments(notation, names), end(names));
    let plies = preceded(peek(word), number("undo", 0..=MAX_GAME_PLIES as u32));
    alt((
        preceded(keyword("move"), moves(notation)).map(GuiCommand::Move),
        (keyword("undo"), opt(plies), end(&[])).map(|(_, plies, ())| GuiCommand::Undo(plies.unwrap_or(1) as usize)),
        (keyword("state"), end(&[])).map(|_| GuiCommand::State),
        (keyword("table"), end(&[])).map(|_| GuiCommand::Table),
        (keyword("handicap"), side, left_out).map(|(_, giver, kinds)| GuiCommand::Handicap(giver, kinds)),
        (keyword("values"), coaching(&[])).map(|(_, args)| args.ask(ParsedQuery::Complete(CoachQuery::Values))),
        (keyword("chart"), coaching(&[])).map(|(_, args)| args.ask(ParsedQuery::Complete(CoachQuery::Chart))),
        (keyword("why"), mv(), coaching(&["lang", "squares"]))
            .map(|(_, typed, args)| GuiCommand::Why(typed, args.words)),
        (keyword("hint"), coaching(&["level", "lang", "squares", "kind", "wait"]))
            .map(|(_, args)| args.ask(ParsedQuery::Complete(CoachQuery::Hint(args.aim)))),
        (keyword("review"), coaching(&["level", "lang", "squares"]))
            .map(|(_, args)| args.ask(ParsedQuery::Complete(CoachQuery::Review))),
        (keyword("judge"), mv(), coaching(&["level", "lang", "squares", "wait"]))
            .map(|(_, typed, args)| args.ask(ParsedQuery::Judge(typed))),
        preceded(
            keyword("puzzle"),
            checked(
                coaching(&["plies", "grade", "theme", "kind", "seed", "lang", "squares", "wait"]),
                Arguments::ask_for_puzzle,
            ),
        ),
        (keyword("pose"), coaching(&["kind", "lang", "squares", "wait"]))
            .map(|(_, args)| args.ask(ParsedQuery::Complete(CoachQuery::Pose(args.aim.unwrap_or_default())))),
        (keyword("course"), coaching(&["lang", "squares"])).map(|(_, args)| args.ask(ParsedQuery::Course)),
        (keyword("diagram"), arguments(notation, &["lang", "squares"]), checked(rest, DiagramFields::parse))
            .map(|(_, args, fields)| GuiCommand::Diagram(fields, args.words)),
        (keyword("sheet"), arguments(notation, &["lang", "squares"]), checked(rest, from_json))
            .map(|(_, args, fields)| GuiCommand::Sheet(fields, args.words)),
        (keyword("ladder"), end(&[])).map(|_| GuiCommand::Ladder),
        (keyword("lessons"), end(&[])).map(|_| GuiCommand::Lessons),
        preceded(keyword("export"), checked((format, rest), |(format, text)| Export::parse(format, text)))
            .map(|export| GuiCommand::Export(Box::new(export))),
        preceded(
            keyword("annotate"),
            checked((format_with_comments, arguments(notation, &["level", "lang", "squares"]), rest), annotate),
        ),
        preceded(
            keyword("import"),
            checked((arguments(notation, &["game", "rows", "variant", "partial", "lang", "squares"]), rest), import),
        )
        .map(GuiCommand::Import),
    ))
    .parse(input)
}

/// Parses one or more moves, up to the end of the line.
fn moves<'a>(notation: Notation) -> impl Grammar<'a, Vec<MoveText>> {
    checked((token, rest), move |(first, more): (&str, &str)| {
        [first].into_iter().chain(more.split_whitespace()).map(|token| MoveText::parse(token, notation)).collect()
    })
}

/// Parses the next word, and returns the element of `values` that has this name, ignoring letter case. The function
/// `name` gives each element's name.
fn one_of<'a, T: Copy, const N: usize>(
    what: &'static str,
    expected: &'static str,
    values: [T; N],
    name: impl Fn(T) -> &'static str,
) -> impl Grammar<'a, T> {
    let named =
        rest.map_opt(move |word: &str| values.into_iter().find(|&value| name(value).eq_ignore_ascii_case(word)));
    value_of(what, Expected::Other(expected), named)
}

fn switch<'a>(what: &'static str) -> impl Grammar<'a, bool> {
    one_of(what, "on or off", [true, false], |is_on| if is_on { "on" } else { "off" })
}

fn format(input: &str) -> Parsed<'_, RecordFormat> {
    one_of("export", "pgn, kif or usi", RecordFormat::ALL, RecordFormat::name).parse(input)
}

fn format_with_comments(input: &str) -> Parsed<'_, RecordFormat> {
    one_of("annotate", "pgn or kif", [RecordFormat::Pgn, RecordFormat::Kif], RecordFormat::name).parse(input)
}

fn side(input: &str) -> Parsed<'_, Color> {
    one_of("handicap", "first or second, the player who gives it", Color::ALL, Color::side_name).parse(input)
}

/// Parses the rest of the line as the pieces that a player starts without in a handicap game, such as `chick giraffe`.
fn left_out(input: &str) -> Parsed<'_, Vec<HandPiece>> {
    let expected = Expected::Other("chick, elephant or giraffe");
    let handicap = |list| match handicap_named(list) {
        Ok(pieces) => Ok(pieces),
        Err(HandicapError::Empty) => Err(CommandError::bad_value("handicap", "", expected)),
        Err(HandicapError::Unknown(name)) => Err(CommandError::bad_value("handicap", &name, expected)),
        Err(twice @ HandicapError::Twice(_)) => Err(CommandError::Handicap(twice)),
    };
    checked(rest, handicap).parse(input)
}

fn annotate((format, args, json): (RecordFormat, Arguments, &str)) -> Result<GuiCommand, CommandError> {
    Ok(args.ask(ParsedQuery::Annotate(Box::new(Export::parse(format, json)?))))
}

fn import((args, text): (Arguments, &str)) -> Result<Import, CommandError> {
    let rows = args.import.rows.or(args.words.rows());
    Import::parse(ImportOptions { locale: Locale::named(args.words.language.code()), rows, ..args.import }, text)
}

/// The named arguments of all GUI commands, such as `level 3` or `lang pl`. Each command accepts only some of them.
#[derive(Default)]
struct Arguments {
    options: CoachOptions,
    words: Words,
    /// The value of the argument `squares`. Without that argument, `words` has the default of its language.
    squares: Option<Squares>,
    kind: Option<PuzzleKind>,
    aim: Option<Aim>,
    theme: Option<Theme>,
    seed: Option<u64>,
    import: ImportOptions,
}

impl Arguments {
    /// Parses the value of the argument `name` from `input`, and stores it. `name` must be in lower case.
    fn set<'a>(&mut self, name: &str, input: &'a str) -> Parsed<'a, ()> {
        match name {
            "level" => (number("level", 0..=Level::PERFECT.number()))
                .map(|number| self.options.level = Some(Level::clamped(number.into())))
                .parse(input),
            "lang" => {
                let named = rest.map_opt(Language::named);
                let choose = |language| {
                    let usual = Words::from(language).squares;
                    self.words = Words { language, squares: self.squares.unwrap_or(usual), ..self.words };
                };
                value_of("lang", Expected::Language, named).map(choose).parse(input)
            }
            "plies" | "grade" if self.kind.is_some() => Err(nom::Err::Failure(CommandError::TwoPuzzleKinds)),
            "plies" => value_of("plies", Expected::OddUpTo(*PuzzleKind::PLIES.end()), short.map_opt(PuzzleKind::plies))
                .map(|kind| self.kind = Some(kind))
                .parse(input),
            "grade" => {
                let (min, max) = PuzzleKind::GRADES.into_inner();
                let expected = Expected::Number { min: min.into(), max: max.into() };
                value_of("grade", expected, byte.map_opt(PuzzleKind::grade))
                    .map(|kind| self.kind = Some(kind))
                    .parse(input)
            }
            "kind" => {
                one_of("kind", "win or defence", Aim::ALL, Aim::name).map(|aim| self.aim = Some(aim)).parse(input)
            }
            "theme" => checked(token, theme_named).map(|theme| self.theme = Some(theme)).parse(input),
            "seed" => number("seed", 0..=u64::MAX).map(|seed| self.seed = (seed != 0).then_some(seed)).parse(input),
            "game" => number("game", 1..=u32::MAX).map(|game| self.import.game = Some(game as usize)).parse(input),
            "squares" => one_of("squares", "on, only, books or off", Squares::ALL, Squares::name)
                .map(|squares| (self.squares, self.words.squares) = (Some(squares), squares))
                .parse(input),
            "wait" => switch("wait").map(|is_on| self.options.is_immediate = !is_on).parse(input),
            "partial" => switch("partial").map(|is_on| self.import.is_partial = is_on).parse(input),
            "variant" => checked(token, str::parse).map(|rules| self.import.rules = Some(rules)).parse(input),
            _ => one_of("rows", "top or bottom", Rows::ALL, Rows::name)
                .map(|rows| self.import.rows = Some(rows))
                .parse(input),
        }
    }

    fn ask(&self, query: ParsedQuery) -> GuiCommand {
        GuiCommand::Coach { query, options: self.options, words: self.words }
    }

    fn ask_for_puzzle(self) -> Result<GuiCommand, CommandError> {
        let filter = PuzzleFilter::new(self.aim, self.kind, self.theme)?;
        Ok(self.ask(ParsedQuery::Complete(CoachQuery::Puzzle { filter, seed: self.seed })))
    }
}

/// Parses pairs of a name and a value, such as `level 3 lang pl`, in any order. Stops at the first word that is not in
/// `names`.
fn arguments<'a>(notation: Notation, names: &'static [&'static str]) -> impl Grammar<'a, Arguments> {
    move |mut input: &'a str| {
        let mut args = Arguments { words: Words { notation, ..Words::default() }, ..Arguments::default() };
        while let Ok((value, name)) = any_keyword(names).parse(input) {
            (input, ()) = args.set(&name.to_ascii_lowercase(), value)?;
        }
        Ok((input, args))
    }
}

/// Matches the end of the line. If a word follows instead, the error lists `names` as the arguments that the command
/// accepts.
fn end<'a>(names: &'static [&'static str]) -> impl Grammar<'a, ()> {
    checked(token, move |token| match (token, names) {
        ("", _) => Ok(()),
        (_, []) => Err(ParseError::unexpected("argument", token, "the end of the line").into()),
        _ => Err(CommandError::unknown_argument(token, names)),
    })
}
