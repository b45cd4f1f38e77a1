//! Tells what a line without comments is, without playing any move.

use super::shape::has_moves;
use super::tokens::is_separator;
use crate::notation::{Notation, ParseError, PositionText};
use crate::rules::RuleSet;

pub(super) enum LineKind<'a> {
    /// Names the rule set of the games that follow.
    Variant(Result<RuleSet, ParseError>),
    /// Begins a game.
    Start(Start<'a>),
    /// A command or a reply that says nothing about the game.
    Protocol,
    /// An engine's answer to `go`, if a protocol's line has come before it.
    Answer,
    /// Moves, a title or nothing.
    Other,
}

/// A position, and the moves after it.
pub(super) struct Start<'a> {
    pub(super) position: Result<PositionText, ParseError>,
    /// Whether it is a protocol's command or a FEN, which leave no doubt about the rows.
    pub(super) has_fixed_rows: bool,
    /// The rest of the line.
    pub(super) moves: &'a str,
}

impl<'a> LineKind<'a> {
    /// `line` must be [normalized](super::tokens::normalized).
    pub(super) fn of(line: &'a str) -> Self {
        /// Enough for a label, a command and a position.
        const MAX_WORDS: usize = 32;
        let words: Vec<_> = line.split(is_gap).filter(|word| !word.is_empty()).take(MAX_WORDS).collect();
        let Some(first) = words.first() else { return Self::Other };
        let says =
            |place: usize, keyword: &str| words.get(place).is_some_and(|word| word.eq_ignore_ascii_case(keyword));
        let after_position = usize::from(says(0, "position"));
        let keyword = first.to_ascii_lowercase();
        if let Some(rules) = variant_line(line, &words) {
            return Self::Variant(rules);
        }
        let has_any = |keywords: &[&str]| words.iter().any(|word| keywords.contains(word));
        match keyword.trim_end_matches(':') {
            "setoption" | "go" | "info"
                if has_any(&["pv", "currmove", "string", "searchmoves"]) || !has_moves(line) =>
            {
                Self::Protocol
            }
            "usi" | "uci" | "usiok" | "uciok" | "usinewgame" | "ucinewgame" | "isready" | "readyok" | "stop"
            | "quit"
                if words.len() == 1 =>
            {
                Self::Protocol
            }
            "bestmove" | "checkmate" if !has_any(&["moves"]) => Self::Answer,
            _ if says(after_position, "startpos") => {
                let moves = after(line, words[after_position]);
                Self::Start(Start { position: Ok(PositionText::start()), has_fixed_rows: true, moves })
            }
            "sfen" | "fen" | "position" | "setboard"
                if words.len() > 1 && words.iter().take(3).any(|word| word.contains('/')) =>
            {
                let kind = words[after_position].to_ascii_lowercase();
                let skipped = words.iter().take_while(|word| !word.contains('/')).count();
                let start = Start::read(line, &words[skipped..], kind.starts_with("fen") || kind == "setboard");
                Self::Start(Start { has_fixed_rows: start.has_fixed_rows || says(0, "position"), ..start })
            }
            "position"
                if says(0, "position")
                    && (words.len() == 2 && !words[1].contains(char::is_numeric) || says(2, "moves")) =>
            {
                let position = Err(ParseError::unexpected("start", words[1], "startpos, or sfen and an SFEN"));
                Self::Start(Start { position, has_fixed_rows: true, moves: "" })
            }
            _ if is_board(first) => Self::Start(Start::read(line, &words, false)),
            _ => match words.iter().position(|word| is_board(word) && word.matches('/').count() == 3) {
                // After a label or a number.
                Some(place) if !has_moves(&line[..offset(line, words[place])]) => Self::Start(Start::read(
                    line,
                    &words[place..],
                    words[place - 1].trim_end_matches(':').eq_ignore_ascii_case("fen"),
                )),
                _ => Self::Other,
            },
        }
    }
}

/// What parts the words of a line: a separator, or the place of a comment.
fn is_gap(c: char) -> bool {
    is_separator(c) || c == '{'
}

impl<'a> Start<'a> {
    /// The position in the first of `words`, which are parts of `line`.
    fn read(line: &'a str, words: &[&str], is_fen: bool) -> Self {
        // The board, the side, an SFEN's hands, then only dashes and counters.
        let is_tail = |word: &&&str| **word == "-" || word.bytes().all(|byte| byte.is_ascii_digit());
        let is_fen = is_fen || words[0].contains('[');
        let has_hands = !is_fen && words.get(2).is_some_and(|word| !word.eq_ignore_ascii_case("moves"));
        let fixed = words.len().min(2 + usize::from(has_hands));
        let fields = &words[..fixed + words[fixed..].iter().take_while(is_tail).count()];
        let text = fields.join(" ");
        let position = match words[0].split('/').collect::<Vec<_>>()[..] {
            ["S" | "G", _, _, _, _, _] => {
                Err(ParseError::unexpected("board", words[0], "an SFEN: clausecker/dobutsu's notation is not read"))
            }
            _ if is_fen => PositionText::parse(&text, Notation::Uci),
            _ => PositionText::parse_either(&text),
        };
        Self { position, has_fixed_rows: is_fen, moves: after(line, fields[fields.len() - 1]) }
    }
}

/// Where `word`, a part of `line`, begins in it.
fn offset(line: &str, word: &str) -> usize {
    word.as_ptr().addr() - line.as_ptr().addr()
}

fn after<'a>(line: &'a str, word: &str) -> &'a str {
    &line[offset(line, word) + word.len()..]
}

/// Whether `word` is meant as a board, be it well spelled or not. A date has no lion, and a link has other letters.
pub(super) fn is_board(word: &str) -> bool {
    let is_board_letter = |c: char| "lgechkrbp123+./[]-".contains(c.to_ascii_lowercase());
    word.bytes().filter(|&byte| byte == b'/').count() >= 2
        && word.len() < 40
        && word.contains(['l', 'L', 'k', 'K'])
        && (!word.contains([':', '.']) || word.chars().all(is_board_letter))
}

/// The rule set of a line such as `Variant: dobutsu`, or of the command that sets it.
fn variant_line(line: &str, words: &[&str]) -> Option<Result<RuleSet, ParseError>> {
    let first = words[0].to_ascii_lowercase();
    if first == "setoption" {
        return (words.len() == 5 && words[2].to_ascii_lowercase().ends_with("variant")).then(|| variant(words[4]));
    }
    let keyword = ["variant", "wariant"].into_iter().find(|keyword| first.starts_with(keyword))?;
    let rest = after(line, &words[0][..keyword.len()]);
    let is_labelled = rest.trim_start().starts_with([':', '=']);
    let named = variant(rest.trim_matches(|c| is_gap(c) || matches!(c, ':' | '=')));
    // Else it is a title, such as `Variant A of the opening`.
    (named.is_ok() || keyword == "variant" && (is_labelled || first == keyword && words.len() == 2)).then_some(named)
}

/// The rule set that people call `name`, whatever its case, accents and spaces.
pub(super) fn variant(name: &str) -> Result<RuleSet, ParseError> {
    let letters = crate::notation::text::plain(name).replace(|c: char| !c.is_alphanumeric(), "");
    match letters.trim_end_matches("shogi") {
        "zlapmylwa" => Ok(RuleSet::ZlapmyLwa),
        "dobutsu" | "doubutsu" | "doobutsu" => Ok(RuleSet::Dobutsu),
        "どうぶつしょうぎ" | "どうぶつ将棋" | "どうぶつ" | "動物将棋" | "動物" => {
            Ok(RuleSet::Dobutsu)
        }
        _ => name.trim().parse(),
    }
}
