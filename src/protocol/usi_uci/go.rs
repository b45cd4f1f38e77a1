//! The limits of a `go`.

use std::num::NonZeroU32;
use std::time::Duration;

use nom::Parser;
use nom::combinator::{opt, success, verify};
use nom::multi::{fold_many0, many0_count};

use crate::engine::{Clocks, Go, Goal};
use crate::limits::PERFT_DEPTH;
use crate::notation::{Echo, MoveText, Notation};
use crate::protocol::CommandError;
use crate::protocol::tokens::{Grammar, Parsed, milliseconds, number, word};
use crate::rules::Color;
use crate::search::MAX_DEPTH;

/// What has been read of a `go`. A fault costs its limit, not the answer: the host is waiting for one.
#[derive(Debug, Default)]
pub(crate) struct GoLine {
    pub(super) go: Go,
    pub(super) faults: Vec<CommandError>,
    notation: Notation,
    /// Whether a clock has shown a time, and not only an increment or a count of moves.
    has_time: bool,
}

/// Reads what follows the name of a limit into the line.
type Field = for<'a> fn(&mut GoLine, &'static str, &'a str) -> Parsed<'a, ()>;

static LIMITS: [(&str, Field); 14] = [
    ("btime", |line, name, input| time(name).map(|time| line.set_time(line.black(), time)).parse(input)),
    ("wtime", |line, name, input| time(name).map(|time| line.set_time(!line.black(), time)).parse(input)),
    ("byoyomi", |line, name, input| time(name).map(|time| line.set_byoyomi(time)).parse(input)),
    ("binc", |line, name, input| time(name).map(|time| line.set_increment(line.black(), time)).parse(input)),
    ("winc", |line, name, input| time(name).map(|time| line.set_increment(!line.black(), time)).parse(input)),
    ("movestogo", |line, name, input| {
        count(name, u32::MAX).map(|moves| line.clocks().moves_to_go = NonZeroU32::new(moves)).parse(input)
    }),
    ("movetime", |line, name, input| time(name).map(|time| line.go.limit_time(time)).parse(input)),
    ("depth", |line, name, input| count(name, MAX_DEPTH).map(|depth| line.go.limit_depth(depth)).parse(input)),
    ("nodes", |line, name, input| count(name, u64::MAX).map(|nodes| line.go.nodes = Some(nodes)).parse(input)),
    ("infinite", |line, _, input| success(true).map(|flag| line.go.infinite = flag).parse(input)),
    ("ponder", |line, _, input| success(true).map(|flag| line.go.ponder = flag).parse(input)),
    ("searchmoves", |line, _, input| fold_many0(operand, || (), |(), word| line.add_candidate(word)).parse(input)),
    ("mate", mate),
    ("perft", |line, name, input| count(name, PERFT_DEPTH).map(|depth| line.go.goal = Goal::Perft(depth)).parse(input)),
];

/// Any limits, in any order, to the end of the line.
pub(super) fn limits<'a>(notation: Notation) -> impl Grammar<'a, Box<GoLine>> {
    move |input| {
        let mut line = GoLine { notation, ..GoLine::default() };
        let (rest, _) = many0_count(|input| limit(&mut line, input)).parse(input)?;
        // Without any time there is no clock, where there is another limit to go by.
        if !line.has_time && (line.go.move_time.is_some() || line.go.depth.is_some() || line.go.nodes.is_some()) {
            line.go.clocks = None;
        }
        Ok((rest, Box::new(line)))
    }
}

/// One limit. If it is at fault, it is passed over with its value.
fn limit<'a>(line: &mut GoLine, input: &'a str) -> Parsed<'a, ()> {
    let (rest, name) = word(input)?;
    let fault = match find(name).map(|(name, field)| field(line, name, rest)) {
        Some(Err(nom::Err::Failure(fault))) => fault,
        Some(parsed) => return parsed,
        None => CommandError::UnknownLimit {
            name: Echo::short(name).to_string(),
            known: LIMITS.iter().map(|&(name, _)| name).collect(),
        },
    };
    line.complain(fault);
    opt(operand).map(drop).parse(rest)
}

/// Under UCI a number of moves follows. Under USI a time may, and the search is one for a forced win.
fn mate<'a>(line: &mut GoLine, name: &'static str, input: &'a str) -> Parsed<'a, ()> {
    if line.notation == Notation::Uci {
        return count(name, MAX_DEPTH / 2).map(|moves| line.go.limit_to_win_in(moves)).parse(input);
    }
    line.go.goal = Goal::ForcedWin;
    let (rest, time) = opt(operand.and_then(milliseconds(name))).parse(input)?;
    if let Some(time) = time {
        line.go.limit_time(time);
    }
    Ok((rest, ()))
}

fn find(word: &str) -> Option<(&'static str, Field)> {
    LIMITS.iter().copied().find(|(name, _)| name.eq_ignore_ascii_case(word))
}

/// The next word, unless it begins another limit.
fn operand(input: &str) -> Parsed<'_, &str> {
    verify(word, |word| find(word).is_none()).parse(input)
}

fn time<'a>(name: &'static str) -> impl Grammar<'a, Duration> {
    opt(operand).map(Option::unwrap_or_default).and_then(milliseconds(name))
}

fn count<'a, T>(name: &'static str, most: T) -> impl Grammar<'a, T>
where
    T: Copy + Default + PartialOrd + Into<i128> + TryFrom<i128>,
{
    opt(operand).map(Option::unwrap_or_default).and_then(number(name, T::default()..=most))
}

impl GoLine {
    /// The first player is Black in shogi and White in chess.
    fn black(&self) -> Color {
        if self.notation == Notation::Usi { Color::First } else { Color::Second }
    }

    fn clocks(&mut self) -> &mut Clocks {
        self.go.clocks.get_or_insert_default()
    }

    fn set_time(&mut self, color: Color, time: Duration) {
        (self.clocks().time[color.index()], self.has_time) = (time, true);
    }

    fn set_byoyomi(&mut self, time: Duration) {
        (self.clocks().byoyomi, self.has_time) = (time, true);
    }

    fn set_increment(&mut self, color: Color, time: Duration) {
        self.clocks().increment[color.index()] = time;
    }

    fn add_candidate(&mut self, word: &str) {
        match MoveText::parse(word, self.notation) {
            Ok(typed) if self.go.only.contains(&typed) => {}
            Ok(typed) => self.go.only.push(typed),
            Err(error) => self.complain(CommandError::InCandidates(error)),
        }
    }

    fn complain(&mut self, fault: CommandError) {
        /// More faults than this in one line are not worth telling.
        const MOST_FAULTS: usize = 5;
        if self.faults.len() < MOST_FAULTS {
            self.faults.push(fault);
        }
    }
}
