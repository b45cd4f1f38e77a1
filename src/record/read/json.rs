//! Games in JSON: lishogi's, those of `match --json`, and the lines of `positions`.
//! They may stand one to a line, in an array, or indented.
//!
//! Each object is parsed on its own, so that an array of any length takes the memory of one.

use serde_json::{Deserializer, Value};

use super::draft::{Draft, Heading};
use super::fault::Cause;
use super::file::File;
use super::line::variant;
use super::shape::begins_json_object;
use super::source::{Line, Source};
use super::tokens::{Token, stated_result};
use crate::notation::PositionText;
use crate::notation::text::MAX_LINE_BYTES;
use crate::record::game_record::Forfeit;
use crate::record::write::usi::FORMAT_VERSION;
use crate::record::{GameResult, Record};
use crate::rules::Color;

/// Whether `line` begins JSON, rather than a comment in braces or a tag.
pub(super) fn begins_line(line: &str) -> bool {
    begins_json_object(after_punctuation(line)) || matches!(line.trim(), "[" | "[{")
}

/// Whether the next line of `source` is only the brace that begins an indented object.
pub(super) fn begins_below(source: &mut Source) -> bool {
    /// Enough for a brace and a name, with an empty line between them.
    const MAX_LINES: usize = 3;
    let is_brace = source.peek(0).is_some_and(|line| line.text().trim() == "{");
    is_brace && begins_line(&source.ahead().take(MAX_LINES).map(|line| line.text().to_owned()).collect::<String>())
}

/// `text` without what stands between the objects of an array.
fn after_punctuation(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '[' | ']' | ','))
}

/// Reads the objects that begin at the next line of `file`.
pub(super) fn read(file: &mut File) {
    while let Some(line) = file.source.peek(0).filter(|line| !line.is_too_long) {
        let text = after_punctuation(line.text());
        if text.is_empty() {
            file.source.next();
        } else if begins_json_object(text) || text.trim_end() == "{" {
            let game = parse(&line, text, &mut file.source).and_then(|object| read_game(&object, line.number, file));
            file.hand_in(game.unwrap_or_else(|cause| Some(Draft::failed(cause.at(line.number)))));
        } else if line.start > 0 {
            file.refuse_line(Cause::unexpected("text after JSON", text, "another object"));
        } else {
            break;
        }
    }
}

/// Takes from `source` the object that begins with `text`, the end of its next line `first`.
fn parse(first: &Line, text: &str, source: &mut Source) -> Result<Value, Cause> {
    let mut joined = std::borrow::Cow::from(text);
    let mut lines = 1;
    let cause = loop {
        let mut values = Deserializer::from_str(&joined).into_iter();
        match values.next().expect("the text is not blank") {
            Ok(object) => {
                let (read, unread) = joined.split_at(values.byte_offset());
                source.skip(if lines == 1 { 0 } else { read.matches('\n').count() });
                let last = source.next().expect("it has been looked at");
                let rest = if lines == 1 { unread } else { unread.split('\n').next().unwrap_or_default() };
                source.unread(&last, rest);
                return Ok(object);
            }
            Err(error) if !error.is_eof() => break error.into(),
            Err(error) => {
                // The text doubles each time, so that a long object is not parsed once for each of its lines.
                let more: Vec<_> = source.ahead().skip(lines).take(lines).collect();
                if more.is_empty() {
                    break if joined.len() > MAX_LINE_BYTES { Cause::JsonTooLong } else { error.into() };
                }
                lines += more.len();
                more.iter().for_each(|line| joined.to_mut().extend(["\n", line.text()]));
            }
        }
    };
    // The rest of a broken object is passed over, up to what is no JSON or may be the next one.
    let indent = |text: &str| text.len() - text.trim_start().len();
    let is_inside = |text: &str| match text.trim_start().chars().next() {
        Some('{') => indent(text) > indent(first.text()),
        sign => matches!(sign, None | Some('"' | '}' | ']')),
    };
    source.next();
    while source.peek(0).is_some_and(|line| is_inside(line.text())) {
        source.next();
    }
    Err(cause)
}

/// The game in `object`, unless that is the summary of a match.
fn read_game(object: &Value, line: usize, file: &mut File) -> Result<Option<Draft>, Cause> {
    if !object["summary"].is_null() {
        return Ok(None);
    } else if object["format"].as_u64().is_some_and(|format| format > u64::from(FORMAT_VERSION)) {
        return Err(Cause::LaterFormat);
    }
    let moves = moves_of(object)?;
    // Only `match` gives an opening with a start. That of others, if they have one, is among their moves.
    let opening = if object["opening"]["start"].is_string() { moves_of(&object["opening"])? } else { Vec::new() };
    // A field of the wrong type is spelled out, so that the error can quote it.
    let text = |fields: &[&Value]| {
        let field = fields.iter().find(|field| !field.is_null())?;
        Some(field.as_str().map_or_else(|| field.to_string(), str::to_owned))
    };
    let rules = text(&[&object["variant"]["key"], &object["variant"]]);
    let start = text(&[&object["opening"]["start"], &object["start"], &object["initialSfen"], &object["sfen"]]);
    let mut heading = Heading {
        rules: rules.as_deref().map(variant).transpose()?,
        start: start.as_deref().map(PositionText::parse_either).transpose()?,
        has_fixed_rows: true,
        ..Heading::default()
    };
    describe(object, &mut heading);
    if !opening.is_empty() {
        heading.headers.set_tag(Record::OPENING_PLIES, &opening.len().to_string());
    }
    let mut draft = file.draft(heading, line);
    opening.into_iter().chain(moves).for_each(|text| draft.take(Token::Word(text), line));
    Ok(Some(draft))
}

fn moves_of(object: &Value) -> Result<Vec<&str>, Cause> {
    let moves = match &object["moves"] {
        Value::String(moves) => Some(moves.split_whitespace().collect()),
        // A position with the values of its moves is no game. A line of an analysis would lose its `move` this way.
        Value::Array(moves) if moves.iter().all(|mv| mv["value"].is_i64()) && object["move"].is_null() => {
            Some(Vec::new())
        }
        Value::Array(moves) => moves.iter().map(Value::as_str).collect(),
        _ => None,
    };
    moves.ok_or(Cause::NoMoves)
}

/// Takes the players and the result from `fields`, where they are in a known form.
fn describe(fields: &Value, heading: &mut Heading) {
    let headers = &mut heading.headers;
    for (color, ours, lishogis) in [(Color::First, "first", "sente"), (Color::Second, "second", "gote")] {
        let player = &fields["players"][lishogis];
        let names = [&fields[ours], &player["user"]["name"], &player["name"], &player["userId"]];
        let computer = player["aiLevel"].as_u64().map(|level| format!("AI level {level}"));
        headers
            .set_player(color, names.iter().find_map(|name| name.as_str()).or(computer.as_deref()).unwrap_or_default());
        if fields["winner"] == lishogis {
            headers.result = Some(GameResult::Win(color));
        }
    }
    headers.result = fields["result"].as_str().and_then(stated_result).or(headers.result);
    match fields["status"].as_str().or(fields["reason"].as_str()) {
        Some("draw" | "repetition") => headers.result = Some(GameResult::Draw),
        Some("resign" | "resignation") => headers.forfeit = Some(Forfeit::Resignation),
        Some("outoftime" | "timeout") => headers.forfeit = Some(Forfeit::Timeout),
        _ => {}
    }
}
