//! The comments in our own records that name the players and the result.

use nom::bytes::complete::{tag, take_until};
use nom::character::complete::digit1;
use nom::combinator::rest;
use nom::{IResult, Parser};

use super::tokens::stated_result;
use crate::record::game_record::Particulars;
use crate::rules::Color;

/// Learns of the next game's players and result from a comment that `match` or `analyze --to usi` has written.
pub(super) fn read_remark(line: &str, particulars: &mut Particulars) {
    let Some((key, value)) = line.trim().strip_prefix("# ").and_then(|comment| comment.split_once(": ")) else {
        return;
    };
    match key.to_ascii_lowercase().as_str() {
        "first" => particulars.set_player(Color::First, value),
        "second" => particulars.set_player(Color::Second, value),
        "result" => particulars.result = stated_result(value),
        key if key.starts_with("game ") => {
            let Ok((_, (first, second))) = pairing(value) else { return };
            // The name may hold a colon too.
            let scores = second.match_indices(": ").map(|(place, colon)| (place, &second[place + colon.len()..]));
            let mut results =
                scores.filter_map(|(place, score)| Some((place, stated_result(score.split([',', ' ']).next()?)?)));
            if let Some((place, result)) = results.next() {
                particulars.set_player(Color::First, first);
                particulars.set_player(Color::Second, &second[..place]);
                particulars.result = Some(result);
            }
        }
        _ => {}
    }
}

/// The first name of `[1] NAME v [2] NAME: 1-0, capture`, and the second with all after it.
fn pairing(input: &str) -> IResult<&str, (&str, &str)> {
    (tag("["), digit1, tag("] "), take_until(" v ["), tag(" v ["), digit1, tag("] "), rest)
        .map(|(_, _, _, first, _, _, _, second)| (first, second))
        .parse(input)
}
