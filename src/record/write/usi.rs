//! Our own record format: a USI `position` command, with comment lines above it for everything else.

use crate::notation::Notation;
use crate::record::game_record::Headers;
use crate::record::{GameResult, Record};
use crate::rules::{Color, RuleSet};

/// The version of this format, and of the JSON that `match` writes.
pub(crate) const FORMAT_VERSION: u32 = 1;

/// The tags whose value is a number of plies. Each is paired with the prefix of the comment line that stores it, as in
/// `# opening 4 plies`.
const PLY_TAGS: [(&str, &str); 2] =
    [(Record::OPENING_PLIES, "# opening "), (Record::RESUMED_PLIES, "# resumed after ")];

/// The comment line that stands for `# resumed after 0 plies`.
const NEW_GAME: &str = "# new game";

pub(super) fn holds_tag(name: &str) -> bool {
    PLY_TAGS.iter().any(|(known, _)| known.eq_ignore_ascii_case(name))
}

pub(super) fn lines(record: &Record, notation: Notation) -> Vec<String> {
    let comments = [
        record.player(Color::First).map(|name| format!("# First: {name}")),
        record.player(Color::Second).map(|name| format!("# Second: {name}")),
        record.result().map(|result| format!("# Result: {}", result.score())),
        record.headers.remark.as_ref().map(|remark| format!("# Remark: {remark}")),
    ];
    let mut lines = vec![header(record.game.start().rules())];
    lines.extend(comments.into_iter().flatten());
    lines.extend(PLY_TAGS.iter().filter_map(|&(tag, start)| match (tag, record.headers.tag(tag)?) {
        (Record::RESUMED_PLIES, "0") => Some(NEW_GAME.to_owned()),
        (_, plies) => Some(format!("{start}{plies} plies")),
    }));
    lines.push(notation.position_command(&record.game, record.ply_number(0)));
    lines
}

/// Returns the first two lines of a record, which name the format and the rule set.
pub(crate) fn header(rules: RuleSet) -> String {
    format!("# {} record, format {FORMAT_VERSION}\nVariant: {rules}", env!("CARGO_PKG_NAME"))
}

/// Parses a comment line that this module or the command `match` writes, such as `# First: Ala`, and stores its
/// information in `headers`. Returns `None` for any other line. `parse_result` parses a result such as `1-0`.
pub(in crate::record) fn read_comment(
    line: &str,
    headers: &mut Headers,
    parse_result: fn(&str) -> Option<GameResult>,
) -> Option<()> {
    let plies = |start| line.strip_prefix(start)?.strip_suffix(" plies").filter(|plies| plies.parse::<usize>().is_ok());
    let ply_tag = PLY_TAGS.iter().find_map(|&(tag, start)| Some((tag, plies(start)?)));
    if let Some((tag, plies)) = ply_tag.or((line == NEW_GAME).then_some((Record::RESUMED_PLIES, "0"))) {
        headers.set_tag(tag, plies);
        return Some(());
    } else if line.starts_with("# zlapmy-lwa") {
        return Some(());
    }
    let (key, value) = line.strip_prefix("# ")?.split_once(": ")?;
    match key.to_ascii_lowercase().as_str() {
        "first" => headers.set_player(Color::First, value),
        "second" => headers.set_player(Color::Second, value),
        "result" => headers.result = Some(parse_result(value)?),
        "remark" => headers.set_remark(value),
        key if key.starts_with("game ") => {
            // The value is `[1] NAME v [2] NAME: 1-0, capture`. A name may contain a colon too.
            let (first, second) = value.strip_prefix('[')?.split_once("] ")?.1.split_once(" v [")?;
            let second = second.split_once("] ")?.1;
            let (end, result) = second.match_indices(": ").find_map(|(index, colon)| {
                Some((index, parse_result(second[index + colon.len()..].split([',', ' ']).next()?)?))
            })?;
            headers.set_player(Color::First, first);
            headers.set_player(Color::Second, &second[..end]);
            headers.result = Some(result);
        }
        _ => return None,
    }
    Some(())
}
