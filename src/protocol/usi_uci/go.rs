//! The limits of a `go`.

use std::iter::Peekable;
use std::num::NonZeroU32;
use std::str::SplitWhitespace;

use crate::engine::{Go, Purpose, Session};
use crate::limits::PERFT_DEPTH;
use crate::notation::{Echo, MoveText, Notation};
use crate::protocol::words::{Unit, keyword, number, time};
use crate::rules::Color;
use crate::search::MAX_DEPTH;

const LIMITS: [&str; 14] = [
    "btime",
    "wtime",
    "byoyomi",
    "binc",
    "winc",
    "movestogo",
    "movetime",
    "depth",
    "nodes",
    "infinite",
    "ponder",
    "searchmoves",
    "mate",
    "perft",
];

/// More faults than this in one line are not worth telling.
const MOST_FAULTS: usize = 5;

/// Reads the limits in `text`, in any order. Those at fault are left out, each with a message.
pub(super) fn parse(notation: Notation, text: &str) -> (Go, Vec<String>) {
    let mut reader = Reader {
        notation,
        tokens: text.split_whitespace().peekable(),
        go: Go::default(),
        has_time: false,
        faults: Vec::new(),
    };
    while let Some(token) = reader.tokens.next() {
        if let Err(fault) = reader.limit(token) {
            reader.complain(fault);
        }
    }
    // Increments or a move count without any time are no clock, where there is another limit to go by.
    if !reader.has_time && (reader.go.move_time.is_some() || reader.go.depth.is_some() || reader.go.nodes.is_some()) {
        reader.go.clocks = None;
    }
    (reader.go, reader.faults)
}

fn is_limit(token: &str) -> bool {
    LIMITS.iter().any(|limit| limit.eq_ignore_ascii_case(token))
}

struct Reader<'a> {
    notation: Notation,
    tokens: Peekable<SplitWhitespace<'a>>,
    go: Go,
    has_time: bool,
    faults: Vec<String>,
}

impl<'a> Reader<'a> {
    fn complain(&mut self, fault: String) {
        if self.faults.len() < MOST_FAULTS {
            self.faults.push(fault);
        }
    }

    /// The next token, or nothing if that begins another limit.
    fn value(&mut self) -> &'a str {
        self.tokens.next_if(|token| !is_limit(token)).unwrap_or_default()
    }

    fn limit(&mut self, token: &str) -> Result<(), String> {
        match keyword(token).as_str() {
            "infinite" => self.go.infinite = true,
            "ponder" => self.go.ponder = true,
            name @ ("btime" | "wtime" | "binc" | "winc" | "byoyomi") => self.clock(name)?,
            name @ "movetime" => self.move_time(name)?,
            name @ "depth" => {
                let depth = number(name, self.value(), 0..=MAX_DEPTH)?;
                self.go.limit_depth(depth);
            }
            name @ "nodes" => self.go.nodes = Some(number(name, self.value(), 0..=u64::MAX)?),
            name @ "perft" => self.go.purpose = Purpose::Perft(number(name, self.value(), 0..=PERFT_DEPTH)?),
            name @ "movestogo" => {
                let moves = NonZeroU32::new(number(name, self.value(), 0..=u32::MAX)?);
                self.go.clocks.get_or_insert_default().session = moves.map_or(Session::WholeGame, Session::MovesLeft);
            }
            "mate" => self.mate()?,
            "searchmoves" => self.search_moves(),
            _ => {
                self.value();
                return Err(format!(
                    "unknown limit '{}' in go: expected one of {}",
                    Echo::short(token),
                    LIMITS.join(", ")
                ));
            }
        }
        Ok(())
    }

    fn clock(&mut self, name: &str) -> Result<(), String> {
        let value = time(name, self.value(), Unit::Milliseconds)?;
        // The first player is Black in shogi and White in chess.
        let side = if name.starts_with('b') == (self.notation == Notation::Usi) { Color::First } else { Color::Second };
        self.has_time |= !name.ends_with("inc");
        let clocks = self.go.clocks.get_or_insert_default();
        match name {
            "byoyomi" => clocks.byoyomi = value,
            "binc" | "winc" => clocks.increment[side.index()] = value,
            _ => clocks.time[side.index()] = value,
        }
        Ok(())
    }

    /// Under USI a time or `infinite` follows, and under UCI a number of moves.
    fn mate(&mut self) -> Result<(), String> {
        if self.notation == Notation::Uci {
            let moves = number("mate", self.value(), 0..=MAX_DEPTH / 2)?;
            self.go.limit_to_win_in(moves);
            return Ok(());
        }
        self.go.purpose = Purpose::Mate;
        if self.tokens.peek().is_none_or(|token| is_limit(token)) { Ok(()) } else { self.move_time("mate") }
    }

    fn move_time(&mut self, name: &str) -> Result<(), String> {
        let time = time(name, self.value(), Unit::Milliseconds)?;
        self.go.move_time = Some(self.go.move_time.map_or(time, |other| other.min(time)));
        Ok(())
    }

    fn search_moves(&mut self) {
        while let token = self.value()
            && !token.is_empty()
        {
            match MoveText::parse(token, self.notation) {
                Ok(typed) if self.go.only.contains(&typed) => {}
                Ok(typed) => self.go.only.push(typed),
                Err(error) => self.complain(format!("in searchmoves, {error}")),
            }
        }
    }
}
