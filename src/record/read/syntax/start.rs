//! Recognises the lines that begin a game: a position, a protocol command, or the name of a rule set.

use super::shape::has_moves;
use super::tokens::{is_separator, tokens};
use crate::notation::{Notation, ParseError, PositionText};
use crate::rules::RuleSet;

/// The kind of a line in a file of games. It is decided from the text of that line alone.
pub(crate) enum LineKind<'a> {
    /// A line such as `Variant: dobutsu`, which names the rule set of the games that follow.
    Variant(Result<RuleSet, ParseError>),
    /// A position, which begins a game.
    Start(Start<'a>),
    /// A USI or UCI line that does not affect the game, such as `isready`.
    Protocol,
    /// A line such as `bestmove 2c2b`. It is part of a protocol log only if other protocol lines came before it.
    Answer,
    /// Moves, a title or a blank line.
    Other,
}

/// A position, and the moves after it on the same line.
pub(crate) struct Start<'a> {
    pub(crate) position: Result<PositionText, ParseError>,
    /// Whether the line is a protocol command or a FEN. In its moves, row 1 is then at the bottom of the board,
    /// whatever the flag `--rows` says.
    pub(crate) has_fixed_rows: bool,
    /// The rest of the line after the position.
    pub(crate) moves: &'a str,
}

impl<'a> LineKind<'a> {
    /// Classifies `line`, which must be [normalized](super::tokens::normalized) and without comments.
    pub(crate) fn of(line: &'a str) -> Self {
        /// Only this many words are examined, which is enough for a label, a command and a position.
        const MAX_WORDS: usize = 32;
        let words: Vec<_> = line.split(is_gap).filter(|word| !word.is_empty()).take(MAX_WORDS).collect();
        let Some(first) = words.first() else { return Self::Other };
        let has_word =
            |index: usize, keyword: &str| words.get(index).is_some_and(|word| word.eq_ignore_ascii_case(keyword));
        let after_position = usize::from(has_word(0, "position"));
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
            _ if has_word(after_position, "startpos") => {
                let moves = after(line, words[after_position]);
                Self::Start(Start { position: Ok(PositionText::start()), has_fixed_rows: true, moves })
            }
            "sfen" | "fen" | "position" | "setboard"
                if words.len() > 1 && words.iter().take(3).any(|word| word.contains('/')) =>
            {
                let kind = words[after_position].to_ascii_lowercase();
                let skipped = words.iter().take_while(|word| !word.contains('/')).count();
                let start = Start::read(line, &words[skipped..], kind.starts_with("fen") || kind == "setboard");
                Self::Start(Start { has_fixed_rows: start.has_fixed_rows || has_word(0, "position"), ..start })
            }
            "position"
                if has_word(0, "position")
                    && (words.len() == 2 && !words[1].contains(char::is_numeric) || has_word(2, "moves")) =>
            {
                let position = Err(ParseError::unexpected("start", words[1], "startpos, or sfen and an SFEN"));
                Self::Start(Start { position, has_fixed_rows: true, moves: "" })
            }
            _ if is_board(first) => Self::Start(Start::read(line, &words, false)),
            _ => match words.iter().position(|word| is_board(word) && word.matches('/').count() == 3) {
                // A position after a label or a number, as in `Puzzle 3: SFEN`.
                Some(index) if !has_moves(&line[..offset(line, words[index])]) => Self::Start(Start::read(
                    line,
                    &words[index..],
                    words[index - 1].trim_end_matches(':').eq_ignore_ascii_case("fen"),
                )),
                _ => Self::Other,
            },
        }
    }
}

/// Returns whether `c` separates words. A `{` does, because it is the placeholder for a comment that has been removed
/// from the line.
fn is_gap(c: char) -> bool {
    is_separator(c) || c == '{'
}

impl<'a> Start<'a> {
    /// Parses the position at the start of `words`, which must be slices of `line`.
    fn read(line: &'a str, words: &[&str], is_fen: bool) -> Self {
        // The fields of a position are the board, the side to move, and in an SFEN the hands. Any further fields are
        // dashes or numbers.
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
            _ => parse_position(&text, is_fen.then_some(Notation::Uci)),
        };
        Self { position, has_fixed_rows: is_fen, moves: after(line, fields[fields.len() - 1]) }
    }
}

/// Parses an SFEN or a FEN. If `notation` is `None`, it is detected from the text. The lion of the player to move may
/// be missing, as it is after a game has ended with the lion's capture.
pub(crate) fn parse_position(text: &str, notation: Option<Notation>) -> Result<PositionText, ParseError> {
    PositionText::parse_with(text, notation.unwrap_or_else(|| PositionText::notation_of(text)), true)
}

/// Returns whether `text` has a position or moves anywhere.
pub(crate) fn has_game(text: &str) -> bool {
    has_moves(text) && tokens(text, []).iter().any(|token| token.word().is_some())
        || text.split(is_separator).any(|word| is_board(word) || word == "startpos")
}

/// Returns the byte offset of `word`, which must be a slice of `line`.
fn offset(line: &str, word: &str) -> usize {
    word.as_ptr().addr() - line.as_ptr().addr()
}

fn after<'a>(line: &'a str, word: &str) -> &'a str {
    &line[offset(line, word) + word.len()..]
}

/// Returns whether `word` looks like the board field of an SFEN or a FEN, valid or not. Dates and links also contain
/// slashes. A date is rejected because it has no letter for a lion, and a link because it has letters that are not
/// pieces.
pub(crate) fn is_board(word: &str) -> bool {
    let is_board_letter = |c: char| "lgechkrbp123+./[]-".contains(c.to_ascii_lowercase());
    word.bytes().filter(|&byte| byte == b'/').count() >= 2
        && word.len() < 40
        && word.contains(['l', 'L', 'k', 'K'])
        && (!word.contains([':', '.']) || word.chars().all(is_board_letter))
}

/// Parses a line that names a rule set, such as `Variant: dobutsu` or `setoption name UCI_Variant value dobutsu`.
/// Returns `None` for any other line.
fn variant_line(line: &str, words: &[&str]) -> Option<Result<RuleSet, ParseError>> {
    let first = words[0].to_ascii_lowercase();
    if first == "setoption" {
        return (words.len() == 5 && words[2].to_ascii_lowercase().ends_with("variant")).then(|| parse_rules(words[4]));
    }
    let keyword = ["variant", "wariant"].into_iter().find(|keyword| first.starts_with(keyword))?;
    let rest = after(line, &words[0][..keyword.len()]);
    let is_labelled = rest.trim_start().starts_with([':', '=']);
    let named = parse_rules(rest.trim_matches(|c| is_gap(c) || matches!(c, ':' | '=')));
    // The line may be a title, such as `Variant A of the opening`. So an unknown name is an error only in the forms
    // `Variant: NAME`, `Variant = NAME` and `Variant NAME`.
    (named.is_ok() || keyword == "variant" && (is_labelled || first == keyword && words.len() == 2)).then_some(named)
}

/// Parses the name of a rule set as people write it, such as `Złapmy Lwa!`. Case, accents and spaces are ignored.
pub(crate) fn parse_rules(name: &str) -> Result<RuleSet, ParseError> {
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
