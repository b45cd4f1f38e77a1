//! Parses the arguments of `go`, such as `btime 1000` or `depth 5`. Each argument is called a *limit*.

use std::num::NonZeroU32;
use std::time::Duration;

use nom::Parser;
use nom::combinator::{opt, success, verify};
use nom::multi::{fold_many0, many0_count};

use crate::engine::core::{Clocks, Request, RequestKind};
use crate::engine::input_limits::MAX_PERFT_DEPTH;
use crate::engine::protocol::error::CommandError;
use crate::engine::protocol::tokens::{Grammar, Parsed, milliseconds, number, word};
use crate::notation::{Escaped, MoveText, Notation};
use crate::rules::Color;
use crate::search::{MAX_DEPTH, PROOF_SPARE_DEPTH};

/// A parsed `go` command. An invalid argument, such as `depth x`, is left out and recorded in `errors`. The search
/// still runs, because the host waits for an answer.
#[derive(Debug, Default)]
pub(in crate::engine::protocol) struct GoCommand {
    pub(super) request: Request,
    /// The number after `perft`, if it was valid. It becomes the request's depth.
    perft_depth: Option<u8>,
    /// The moves that follow `searchmoves`. Their legality is checked later, once the position is known.
    pub(super) candidates: Vec<MoveText>,
    pub(super) errors: Vec<CommandError>,
    notation: Notation,
    /// Whether `btime`, `wtime` or `byoyomi` was given. An increment or `movestogo` alone does not count.
    has_time: bool,
}

/// A function that parses the value of one argument of `go`, such as the `5` in `depth 5`, and stores it in the
/// command.
type LimitParser = for<'a> fn(&mut GoCommand, &'static str, &'a str) -> Parsed<'a, ()>;

static LIMITS: [(&str, LimitParser); 14] = [
    ("btime", |go, name, input| time(name).map(|time| go.set_time(go.black(), time)).parse(input)),
    ("wtime", |go, name, input| time(name).map(|time| go.set_time(!go.black(), time)).parse(input)),
    ("byoyomi", |go, name, input| time(name).map(|time| go.set_byoyomi(time)).parse(input)),
    ("binc", |go, name, input| time(name).map(|time| go.set_increment(go.black(), time)).parse(input)),
    ("winc", |go, name, input| time(name).map(|time| go.set_increment(!go.black(), time)).parse(input)),
    ("movestogo", |go, name, input| {
        count(name, u32::MAX).map(|moves| go.clocks().moves_to_go = NonZeroU32::new(moves)).parse(input)
    }),
    ("movetime", |go, name, input| time(name).map(|time| go.request.timing.limit_move_time(time)).parse(input)),
    ("depth", |go, name, input| count(name, MAX_DEPTH).map(|depth| go.limit_depth(depth)).parse(input)),
    ("nodes", |go, name, input| count(name, u64::MAX).map(|nodes| go.request.limits.nodes = Some(nodes)).parse(input)),
    ("infinite", |go, _, input| success(true).map(|flag| go.request.timing.infinite = flag).parse(input)),
    ("ponder", |go, _, input| success(true).map(|flag| go.request.timing.ponder = flag).parse(input)),
    ("searchmoves", |go, _, input| fold_many0(operand, || (), |(), word| go.add_candidate(word)).parse(input)),
    ("mate", mate),
    ("perft", perft),
];

/// Parses all arguments of `go`, up to the end of the line. They may come in any order.
pub(super) fn limits<'a>(notation: Notation) -> impl Grammar<'a, Box<GoCommand>> {
    move |input| {
        let mut go = GoCommand { notation, ..GoCommand::default() };
        let (rest, _) = many0_count(|input| limit(&mut go, input)).parse(input)?;
        // If `go` gives an increment or `movestogo` but no remaining time, the clock appears to be at zero. Ignore that
        // clock if another limit ends the search, as in `go movestogo 40 depth 8`.
        if !go.has_time && (go.request.timing.move_time.is_some() || go.request.limits.has_depth_or_nodes()) {
            go.request.timing.clocks = None;
        }
        if notation == Notation::Usi {
            go.request.timing.clocks.iter_mut().for_each(Clocks::advance_increment_to_empty_clocks);
        }
        if go.request.kind == RequestKind::Perft {
            // A perft takes its depth from `perft N`. Of the other limits, only the time limits apply to it.
            go.request.limits.depth = go.perft_depth;
            (go.request.timing.infinite, go.request.timing.ponder) = (false, false);
        }
        Ok((rest, Box::new(go)))
    }
}

/// Parses one argument, such as `depth 5`, into `go`. If the name is unknown or the value is invalid, this records an
/// error and skips both the name and the value.
fn limit<'a>(go: &mut GoCommand, input: &'a str) -> Parsed<'a, ()> {
    let (rest, name) = word(input)?;
    let error = match find(name).map(|(name, parser)| parser(go, name, rest)) {
        Some(Err(nom::Err::Failure(error))) => error,
        Some(parsed) => return parsed,
        None => CommandError::UnknownLimit {
            name: Escaped::short(name).to_string(),
            known: LIMITS.iter().map(|&(name, _)| name).collect(),
        },
    };
    go.add_error(error);
    opt(operand).map(drop).parse(rest)
}

/// Parses the value of `mate`. Under UCI it is a number of moves, which limits the depth of a normal search. Under USI
/// it is an optional time in milliseconds, and the request becomes a search for a forced win.
fn mate<'a>(go: &mut GoCommand, name: &'static str, input: &'a str) -> Parsed<'a, ()> {
    if go.notation == Notation::Uci {
        let depth_for = |moves: u8| moves.saturating_mul(2).saturating_add(PROOF_SPARE_DEPTH);
        return count(name, MAX_DEPTH / 2).map(|moves| go.limit_depth(depth_for(moves))).parse(input);
    }
    go.request.kind = RequestKind::ForcedWin;
    let (rest, time) = opt(operand.and_then(milliseconds(name))).parse(input)?;
    if let Some(time) = time {
        go.request.timing.limit_move_time(time);
    }
    Ok((rest, ()))
}

/// Parses the depth of `perft`. The request becomes a perft even if the depth is invalid, so that the host gets a count
/// and not a `bestmove`.
fn perft<'a>(go: &mut GoCommand, name: &'static str, input: &'a str) -> Parsed<'a, ()> {
    go.request.kind = RequestKind::Perft;
    count(name, MAX_PERFT_DEPTH).map(|depth| go.perft_depth = Some(depth)).parse(input)
}

fn find(word: &str) -> Option<(&'static str, LimitParser)> {
    LIMITS.iter().copied().find(|(name, _)| name.eq_ignore_ascii_case(word))
}

/// Parses the next word as the value of an argument of `go`. Does not match if the word is itself the name of an
/// argument, such as `depth`.
fn operand(input: &str) -> Parsed<'_, &str> {
    verify(word, |word| find(word).is_none()).parse(input)
}

fn time<'a>(name: &'static str) -> impl Grammar<'a, Duration> {
    opt(operand).map(Option::unwrap_or_default).and_then(milliseconds(name))
}

fn count<'a, T>(name: &'static str, max: T) -> impl Grammar<'a, T>
where
    T: Copy + Default + PartialOrd + Into<i128> + TryFrom<i128>,
{
    opt(operand).map(Option::unwrap_or_default).and_then(number(name, T::default()..=max))
}

impl GoCommand {
    /// Returns the player that `btime` and `binc` refer to. Black is the first player in USI, as in shogi, and the
    /// second player in UCI, as in chess.
    fn black(&self) -> Color {
        if self.notation == Notation::Usi { Color::First } else { Color::Second }
    }

    /// Returns a command that asks for the same kind of work (a move, a mate search or a perft), but has no time, depth
    /// or node limits. This is used when the line of a `go` was too long to be read completely.
    pub(super) fn without_limits(&self) -> Self {
        Self { request: Request { kind: self.request.kind, ..Request::default() }, ..Self::default() }
    }

    fn limit_depth(&mut self, depth: u8) {
        self.request.limits.depth = Some(self.request.limits.depth.map_or(depth, |other| other.min(depth)));
    }

    fn clocks(&mut self) -> &mut Clocks {
        self.request.timing.clocks.get_or_insert_default()
    }

    fn set_time(&mut self, color: Color, time: Duration) {
        self.clocks().time[color.index()] = time;
        self.has_time = true;
    }

    fn set_byoyomi(&mut self, time: Duration) {
        self.clocks().byoyomi = time;
        self.has_time = true;
    }

    fn set_increment(&mut self, color: Color, time: Duration) {
        self.clocks().increment[color.index()] = time;
    }

    fn add_candidate(&mut self, word: &str) {
        match MoveText::parse(word, self.notation) {
            Ok(typed) if self.candidates.contains(&typed) => {}
            Ok(typed) => self.candidates.push(typed),
            Err(error) => self.add_error(CommandError::InCandidates(error)),
        }
    }

    fn add_error(&mut self, error: CommandError) {
        /// The maximum number of errors that are reported for one `go`. Further errors are dropped.
        const MAX_ERRORS: usize = 5;
        if self.errors.len() < MAX_ERRORS {
            self.errors.push(error);
        }
    }
}
