//! Parses games in JSON: lishogi's export, and the output of `match --json`, `positions` and `puzzles --json`.
//!
//! The objects may be one to a line, in an array, or indented. `serde_json` parses them one at a time, so an array of
//! any length needs only the memory of one object.

use std::io::{self, Read};

use serde::Deserialize;
use serde_json::{Deserializer, Value};

use super::{Block, Parser};
use crate::notation::text::MAX_LINE_BYTES;
use crate::notation::{Escaped, Notation, ParseError};
use crate::record::game_record::{ILLEGAL_MOVE, TERMINATION, TIME_FORFEIT};
use crate::record::read::builder::Header;
use crate::record::read::collector::{Collector, Skipped};
use crate::record::read::diagnostic::{Diagnostic, DiagnosticKind};
use crate::record::read::syntax::{Field, Line, Token, begins_json_object, has_game, parse_position, parse_rules};
use crate::record::write::usi::FORMAT_VERSION;
use crate::record::{GameResult, Record};
use crate::rules::RuleSet;

/// The fields of a game's object that are read, apart from those that [`Field::named`] recognises.
const READ_FIELDS: [&str; 13] = [
    "format",
    "variant",
    "start",
    "initialSfen",
    "sfen",
    "opening",
    "moves",
    "solution",
    "players",
    "result",
    "winner",
    "status",
    "reason",
];

/// Returns whether `line` is the start of JSON. A comment in braces and a PGN tag begin with the same characters, but
/// do not count.
pub(crate) fn begins(line: &str) -> bool {
    begins_json_object(after_punctuation(line))
}

/// Returns whether `line` consists only of `[`, `{` or `[{`, like the first line of pretty-printed JSON.
pub(crate) fn is_opening(line: &str) -> bool {
    matches!(line.trim(), "[" | "{" | "[{")
}

/// Skips the brackets and commas that come between the objects of an array.
fn after_punctuation(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '[' | ']' | ','))
}

fn indentation(text: &str) -> usize {
    text.len() - text.trim_start().len()
}

#[derive(Default)]
pub(super) struct Json {
    /// The current line.
    line: Line,
    /// How many bytes of the current line have been read.
    offset: usize,
    /// The indentation of the line on which the current object began.
    object_indentation: usize,
    /// Whether the current object has a syntax error, so that its remaining lines must be skipped.
    is_broken: bool,
}

impl Parser for Json {
    fn advance(&mut self, block: &mut Block, collector: &mut Collector) -> bool {
        let number = self.line.number;
        let rest = after_punctuation(self.line.text.get(self.offset..).unwrap_or_default());
        let is_leftover = self.offset > 0 || rest.starts_with(['"', '}', '{']) && !self.is_at_next_object();
        if rest.is_empty() || self.is_broken && is_leftover {
            return self.next_line(block);
        }
        self.is_broken = false;
        if rest.starts_with('{') {
            self.offset = self.line.text.len() - rest.len();
            self.object_indentation = indentation(&self.line.text);
            let read = self.parse_object(block).and_then(|object| add_game(&object, number, collector));
            read.unwrap_or_else(|error| collector.refuse(error));
            return true;
        } else if self.offset > 0 || has_game(rest) && !self.line.is_file_comment() || self.line.error().is_some() {
            let expected = "another object, because a JSON file holds only JSON";
            collector.refuse(Diagnostic::unexpected(number, "text after JSON", rest, expected));
        } else if !collector.take_file_comment(&self.line) {
            collector.skip(Skipped::Text, number, rest);
        }
        self.offset = self.line.text.len();
        true
    }
}

impl Json {
    /// Moves to the next line. Returns false if `block` has no more lines.
    fn next_line(&mut self, block: &mut Block) -> bool {
        block.next().map(|line| (self.line, self.offset) = (line, 0)).is_some()
    }

    /// Returns whether the current line begins another object at the top level, judging by its indentation.
    fn is_at_next_object(&self) -> bool {
        self.line.text.trim_start().starts_with('{') && indentation(&self.line.text) <= self.object_indentation
    }

    fn parse_object(&mut self, block: &mut Block) -> Result<Value, Diagnostic> {
        // Most objects fit on one line, and `serde_json` parses a string much faster than a stream.
        let mut objects = Deserializer::from_str(&self.line.text[self.offset..]).into_iter();
        if let Some(Ok(object)) = objects.next() {
            self.offset += objects.byte_offset();
            return Ok(object);
        }
        let line = self.line.number;
        let mut bytes = ObjectBytes { json: self, block, has_ended: false }.take(MAX_LINE_BYTES as u64);
        let object = Value::deserialize(&mut Deserializer::from_reader(&mut bytes));
        let is_too_long = bytes.limit() == 0;
        self.is_broken = object.is_err();
        object.map_err(|error| match is_too_long {
            true => {
                let cause = format_args!("a game in JSON may have at most {MAX_LINE_BYTES} bytes");
                Diagnostic::new(DiagnosticKind::Limit, line, cause)
            }
            false => Diagnostic::new(
                DiagnosticKind::BadText,
                line,
                format!("bad JSON: {}", Escaped::long(&error.to_string())),
            ),
        })
    }
}

/// A reader over the remaining bytes of the JSON text. It reports the end of input when it reaches a line that begins
/// the next object. A truncated object therefore does not consume the object after it.
struct ObjectBytes<'a, 'b> {
    json: &'a mut Json,
    block: &'a mut Block<'b>,
    has_ended: bool,
}

impl Read for ObjectBytes<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let json = &mut *self.json;
        while !self.has_ended && json.offset == json.line.text.len() {
            let was_cut = json.line.is_cut;
            if !json.next_line(self.block) || !was_cut && json.is_at_next_object() {
                self.has_ended = true;
            } else if !was_cut {
                return (&b"\n"[..]).read(buffer);
            }
        }
        let mut rest = if self.has_ended { &[] } else { &json.line.text.as_bytes()[json.offset..] };
        rest.read(buffer).inspect(|length| json.offset += length)
    }
}

/// Adds the game in `object`, which begins on `line`. The summary at the end of `match --json` is ignored.
fn add_game(object: &Value, line: usize, collector: &mut Collector) -> Result<(), Diagnostic> {
    if !object["summary"].is_null() {
        return Ok(());
    } else if object["format"].as_u64().is_some_and(|format| format > u64::from(FORMAT_VERSION)) {
        let cause = format_args!("this game is from a later release; this one reads format {FORMAT_VERSION}");
        return Err(Diagnostic::new(DiagnosticKind::LaterFormat, line, cause));
    }
    let mut header = header_of(object, line, collector).map_err(|error| Diagnostic::bad_text(line, error))?;
    let no_moves = || {
        let cause = "a game in JSON needs the field moves, as a string or a list of strings";
        Diagnostic::new(DiagnosticKind::BadText, line, cause)
    };
    let mut moves = moves_of(object, header.start.is_some()).ok_or_else(no_moves)?;
    // Only our command `match` writes a field `opening` that has a `start`, and lists the opening's moves separately.
    // In other programs' JSON, the field `moves` already includes the opening.
    if object["opening"]["start"].is_string() {
        let opening = moves_of(&object["opening"], true).ok_or_else(no_moves)?;
        header.headers.set_tag(Record::OPENING_PLIES, &opening.len().to_string());
        moves = [opening, moves].concat();
    }
    if let Some(start) = header.start.filter(|_| object["moves"].is_null() && object["solution"].is_array()) {
        let solver = start.under(RuleSet::default()).turn();
        header.headers.set_tag(Record::PRACTICE_SIDE, solver.side_name());
    }
    let game = collector.begin_game(header, line);
    moves.into_iter().for_each(|text| game.add(Token::Word(text), line));
    collector.finish_game();
    Ok(())
}

/// Returns the moves that are played in `object`, or `None` if they are missing or have the wrong type.
fn moves_of(object: &Value, has_start: bool) -> Option<Vec<&str>> {
    // An object from `analyze --json` has a position and, in the field `move`, the move that was played. Such an object
    // is refused, because reading it as a position alone would lose the move.
    let may_be_position = object["move"].is_null();
    match object.get("moves").unwrap_or(&object["solution"]) {
        Value::String(moves) => Some(moves.split_whitespace().collect()),
        // The command `positions` lists all the legal moves of a position with their values. These moves are
        // alternatives, so they are not played.
        Value::Array(moves) if may_be_position && moves.iter().all(|mv| mv.get("value").is_some()) => Some(Vec::new()),
        Value::Array(moves) => moves.iter().map(Value::as_str).collect(),
        Value::Null if may_be_position && has_start => Some(Vec::new()),
        _ => None,
    }
}

/// Reads the rule set, the starting position, the players and the result of the object that begins on `line`. Any other
/// field that has a value is counted as skipped.
fn header_of(object: &Value, line: usize, collector: &mut Collector) -> Result<Header, ParseError> {
    // A value of the wrong type is turned into text, so that the error can quote it.
    let text = |values: &[&Value]| {
        let value = values.iter().find(|value| !value.is_null())?;
        Some(value.as_str().map_or_else(|| value.to_string(), str::to_owned))
    };
    let rules = text(&[&object["variant"]["key"], &object["variant"]]);
    let start = text(&[&object["opening"]["start"], &object["start"], &object["initialSfen"], &object["sfen"]]);
    let mut header = Header {
        rules: rules.as_deref().map(parse_rules).transpose()?,
        start: start.map(|text| parse_position(&text, None)).transpose()?,
        ..Header::with_fixed_rows()
    };
    let fields = [&object["players"], object].into_iter().filter_map(Value::as_object).flatten();
    for (key, value) in fields.filter(|(key, value)| !value.is_null() && !READ_FIELDS.contains(&key.as_str())) {
        let names = [value, &value["user"]["name"], &value["name"], &value["userId"]];
        let computer = value["aiLevel"].as_u64().map(|level| format!("AI level {level}"));
        // A field may also have the name of a CSV column, such as `fen` or `rules`.
        match (Field::named(key), names.into_iter().find_map(Value::as_str).or(computer.as_deref())) {
            (Field::Player(color), Some(name)) => header.headers.set_player(color, name),
            (Field::Position, Some(text)) if header.start.is_none() && text.contains('/') => {
                header.start = Some(parse_position(text, key.eq_ignore_ascii_case("fen").then_some(Notation::Uci))?);
            }
            (Field::Variant, Some(name)) if parse_rules(name).is_ok() => {
                header.rules = header.rules.or(parse_rules(name).ok())
            }
            _ => collector.skip(Skipped::Field, line, key),
        }
    }
    let headers = &mut header.headers;
    let winner = match object["winner"].as_str().map(Field::named) {
        Some(Field::Player(color)) => Some(color),
        _ => None,
    };
    let stated = text(&[&object["result"]]).and_then(|text| collector.parse_result(&text, line));
    headers.result = stated.or(winner.map(GameResult::Win));
    match object["status"].as_str().or(object["reason"].as_str()) {
        Some("draw" | "repetition") => headers.result = Some(GameResult::Draw),
        Some("outoftime" | "timeout") => headers.set_tag(TERMINATION, TIME_FORFEIT),
        Some("illegalMove" | "illegal move") => headers.set_tag(TERMINATION, ILLEGAL_MOVE),
        _ => {}
    }
    Ok(header)
}
