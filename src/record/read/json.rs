//! Games in JSON: lishogi's, and those of `match --json`. They may stand one to a line, in an array, or indented.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::context::Context;
use super::draft::{Draft, Heading};
use super::fault::Cause;
use super::line::variant;
use super::reader::{Format, Reader};
use super::source::{Line, Source};
use super::tags::begins_with_tag;
use super::tokens::{Token, stated_result};
use crate::limits::LINE_BYTES;
use crate::notation::PositionText;
use crate::record::GameResult;
use crate::record::game_record::Forfeit;
use crate::record::write::usi::FORMAT_VERSION;
use crate::rules::Color;

/// The fields of both kinds.
#[derive(Deserialize)]
struct JsonGame {
    format: Option<u32>,
    variant: Option<Variant>,
    #[serde(alias = "initialSfen", alias = "sfen")]
    start: Option<String>,
    moves: Option<Moves>,
    summary: Option<IgnoredAny>,
    #[serde(flatten)]
    others: serde_json::Value,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "variant must be a name")]
enum Variant {
    Name(String),
    Object { key: String },
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "moves must be a string or a list of strings")]
enum Moves {
    List(Vec<String>),
    Line(String),
}

/// Whether `line` begins JSON, rather than a comment in braces or a tag.
pub(super) fn is_json(line: &str, source: &mut Source) -> bool {
    let mut opening: String = line.chars().filter(|c| !c.is_whitespace()).take(3).collect();
    if matches!(opening.as_str(), "{" | "[" | "[{") {
        source.find_ahead(|line| {
            opening.extend(line.chars().filter(|c| !c.is_whitespace()).take(3));
            (opening.len() >= 3).then_some(())
        });
    }
    opening.starts_with("{\"") || opening.starts_with("[{\"")
}

/// Cuts the text into its outermost objects, so that an array of any length takes the memory of one.
#[derive(Default)]
pub(super) struct JsonReader {
    object: String,
    /// The line on which that began.
    line: usize,
    depth: usize,
}

impl Reader for JsonReader {
    fn wants(&self, line: &Line, _: Option<Format>) -> bool {
        let is_inside = self.depth > 0;
        match line.text.trim_start().chars().next() {
            // At the margin it is the next game, after one that was cut short.
            Some('{') => !(is_inside && line.text.starts_with("{\"")) && (is_inside || line.text.trim() == "{"),
            None | Some(']' | ',') => true,
            Some('[') => is_inside && !begins_with_tag(&line.text),
            Some('"' | '}' | '-' | '0'..='9') => {
                is_inside && (line.text.starts_with(char::is_whitespace) || line.text.starts_with(['"', '}']))
            }
            Some(_) => false,
        }
    }

    fn take(&mut self, line: &Line, context: &mut Context) {
        let mut in_string = false;
        let mut is_escaped = false;
        for (place, c) in line.text.char_indices() {
            if self.depth == 0 {
                match c {
                    '{' => self.line = line.number,
                    _ if c.is_whitespace() || matches!(c, '[' | ']' | ',') => continue,
                    _ => {
                        let stray = Cause::unexpected("text after JSON", &line.text[place..], "another object");
                        return context.hand_in(Some(Draft::failed(stray.at(line.number))));
                    }
                }
            }
            if self.object.len() <= LINE_BYTES {
                self.object.push(c);
            }
            match c {
                _ if std::mem::take(&mut is_escaped) => {}
                '\\' => is_escaped = in_string,
                '"' => in_string = !in_string,
                '{' if !in_string => self.depth += 1,
                '}' if !in_string && self.depth == 1 => self.finish(context),
                '}' if !in_string => self.depth -= 1,
                _ => {}
            }
        }
    }

    fn finish(&mut self, context: &mut Context) {
        let Self { object, line, .. } = std::mem::take(self);
        if !object.is_empty() {
            let draft = read(&object, line, context).unwrap_or_else(|cause| Some(Draft::failed(cause.at(line))));
            context.hand_in(draft);
        }
    }
}

/// The game in `object`, unless that is the summary of a match.
fn read(object: &str, line: usize, context: &mut Context) -> Result<Option<Draft>, Cause> {
    if object.len() > LINE_BYTES {
        return Err(Cause::JsonTooLong);
    }
    let JsonGame { format, variant: named, start, moves, summary, others } = serde_json::from_str(object)?;
    if summary.is_some() {
        return Ok(None);
    }
    let moves = moves.ok_or(Cause::NoMoves)?;
    if format.is_some_and(|format| format > FORMAT_VERSION) {
        return Err(Cause::LaterFormat);
    }
    let mut heading = Heading {
        rules: named.map(|(Variant::Name(name) | Variant::Object { key: name })| variant(&name)).transpose()?,
        start: start.as_deref().map(PositionText::parse_either).transpose()?,
        has_fixed_rows: true,
        ..Heading::default()
    };
    describe(&others, &mut heading);
    let mut draft = context.draft(heading);
    match &moves {
        Moves::List(moves) => moves.iter().for_each(|text| draft.take(Token::Move(text), line)),
        Moves::Line(moves) => moves.split_whitespace().for_each(|text| draft.take(Token::Move(text), line)),
    }
    Ok(Some(draft))
}

/// Takes the players and the result from `fields`, where they are in a known form.
fn describe(fields: &serde_json::Value, heading: &mut Heading) {
    let particulars = &mut heading.particulars;
    for (color, ours, lishogis) in [(Color::First, "first", "sente"), (Color::Second, "second", "gote")] {
        let player = &fields["players"][lishogis];
        let names = [&fields[ours], &player["user"]["name"], &player["name"], &player["userId"]];
        let computer = player["aiLevel"].as_u64().map(|level| format!("AI level {level}"));
        particulars
            .set_player(color, names.iter().find_map(|name| name.as_str()).or(computer.as_deref()).unwrap_or_default());
        if fields["winner"] == lishogis {
            particulars.result = Some(GameResult::Win(color));
        }
    }
    particulars.result = fields["result"].as_str().and_then(stated_result).or(particulars.result);
    match fields["status"].as_str().or(fields["reason"].as_str()) {
        Some("draw" | "repetition") => particulars.result = Some(GameResult::Draw),
        Some("resign" | "resignation") => particulars.forfeit = Some(Forfeit::Resignation),
        Some("outoftime" | "timeout") => particulars.forfeit = Some(Forfeit::Timeout),
        _ => {}
    }
}
