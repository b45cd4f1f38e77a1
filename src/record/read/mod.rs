//! Finds where the games of a file begin and end.

mod comments;
mod draft;
mod line_kind;

use std::collections::VecDeque;
use std::io::{self, BufRead};

use self::comments::Comments;
use self::draft::{Draft, Start, playable};
use self::line_kind::{JsonLine, LineKind, Token, is_json, is_table_header, tag};
use crate::lines::{Flaw, InputLine, Lines};
use crate::notation::{Echo, Notation, ParseError, PositionText};
use crate::record::FORMAT_VERSION;
use crate::rules::{Game, Position, RuleSet};

/// One game of a file.
#[derive(Debug)]
pub(crate) struct Entry {
    /// Its place in the file, from 1.
    pub(crate) number: usize,
    /// As far as it could be read. `None` if even its start could not.
    pub(crate) game: Option<Game>,
    /// The number that its start gives the first ply.
    pub(crate) first_ply: u32,
    /// Why the rest could not be read.
    pub(crate) fault: Option<Fault>,
}

/// What is wrong with a record.
#[derive(Debug, thiserror::Error, PartialEq, Eq)]
#[error("line {line}: {message}")]
pub(crate) struct Fault {
    line: usize,
    message: String,
}

/// What the tags of a PGN game have said.
#[derive(Default)]
struct Tags {
    rules: Option<Result<RuleSet, ParseError>>,
    start: Option<Result<PositionText, ParseError>>,
}

/// Why a line of JSON is no game.
#[derive(Debug, thiserror::Error)]
enum JsonError {
    #[error("bad JSON: {}", Echo::long(&.0.to_string()))]
    Syntax(serde_json::Error),
    #[error("this game is from a later release; this one reads format {FORMAT_VERSION}")]
    LaterFormat,
    #[error("a game in JSON needs the field moves")]
    NoMoves,
    #[error(transparent)]
    Notation(ParseError),
}

/// An iterator over the games of a file.
pub(crate) struct Records<R> {
    lines: Lines<R>,
    line: usize,
    /// The rule set of a game that names none.
    rules: RuleSet,
    comments: Comments,
    /// Tags whose game has no move yet.
    tags: Option<Tags>,
    is_pgn: bool,
    /// Whether a header has shown the file to be a table, of which only the first column counts.
    is_table: bool,
    draft: Option<Draft>,
    /// Whether a blank line or a title has come since the last move.
    after_gap: bool,
    /// Whether two lines of moves have ever followed each other without a gap.
    has_joined_lines: bool,
    /// A line since the last move that is neither a move nor a comment.
    stray: Option<Fault>,
    ready: VecDeque<Entry>,
    games: usize,
}

impl<R: BufRead> Records<R> {
    pub(crate) fn new(source: R, rules: RuleSet) -> Self {
        Self {
            lines: Lines::new(source),
            line: 0,
            rules,
            comments: Comments::default(),
            tags: None,
            is_pgn: false,
            is_table: false,
            draft: None,
            after_gap: false,
            has_joined_lines: false,
            stray: None,
            ready: VecDeque::new(),
            games: 0,
        }
    }

    fn fault(&self, message: impl ToString) -> Fault {
        Fault { line: self.line, message: message.to_string() }
    }

    fn close(&mut self) {
        self.open_tagged();
        if let Some(draft) = self.draft.take() {
            self.games += 1;
            self.ready.push_back(draft.finish(self.games));
        }
        self.is_pgn = false;
    }

    fn begin(&mut self, start: Result<Start, impl ToString>) {
        self.close();
        self.draft = Some(start.map_or_else(|error| Draft::failed(self.fault(error)), Draft::new));
    }

    /// Starts the game that the tags describe.
    fn open_tagged(&mut self) {
        let Some(Tags { rules, start }) = self.tags.take() else { return };
        let start = start.unwrap_or_else(|| Ok(PositionText::start()));
        self.begin(rules.unwrap_or(Ok(self.rules)).and_then(|rules| Ok((start?, rules))));
        self.is_pgn = true;
    }

    fn take(&mut self, InputLine { mut text, flaw }: InputLine) {
        self.line += 1;
        self.is_table |= is_table_header(&text);
        if self.is_table {
            text.truncate(text.find('\t').unwrap_or(text.len()));
        }
        let is_outside_comment = self.comments.open_since.is_none();
        // A title or a comment in another encoding does no harm, and a damaged move is refused as a move.
        if flaw == Some(Flaw::TooLong) {
            self.begin(Err::<Start, _>(Flaw::TooLong));
        } else if is_outside_comment && is_json(&text) {
            self.take_json(&text);
        } else if is_outside_comment && let Some((name, value)) = tag(&text) {
            self.take_tag(name, value);
        } else {
            let is_pgn = self.is_pgn || self.tags.is_some();
            let kept = self.comments.strip(&text, self.line, is_pgn);
            match LineKind::of(&kept, is_pgn) {
                LineKind::Blank => self.after_gap |= text.trim().is_empty(),
                LineKind::Protocol => {}
                LineKind::Text => {
                    self.after_gap = true;
                    self.stray =
                        Some(self.fault(format!("'{}' is no move: a comment begins with #", Echo::short(kept.trim()))));
                }
                LineKind::Variant(name) => {
                    self.close();
                    name.parse()
                        .map(|rules| self.rules = rules)
                        .unwrap_or_else(|error| self.begin(Err::<Start, _>(error)));
                }
                LineKind::Start(start, tokens) => {
                    self.begin(start.map(|start| (start, self.rules)));
                    self.play(&tokens);
                }
                LineKind::Moves(tokens) => self.take_moves(&tokens),
            }
        }
    }

    fn take_json(&mut self, text: &str) {
        let read = |line: &JsonLine| {
            if line.format.is_some_and(|format| format > FORMAT_VERSION) {
                return Err(JsonError::LaterFormat);
            }
            let rules = line.variant.as_deref().map_or(Ok(self.rules), str::parse);
            let start = line.start.as_deref().map_or(Ok(PositionText::start()), PositionText::parse_either);
            rules.and_then(|rules| Ok((start?, rules))).map_err(JsonError::Notation)
        };
        match serde_json::from_str::<JsonLine>(text) {
            Ok(JsonLine { summary: Some(_), .. }) => {}
            Ok(ref line @ JsonLine { moves: Some(ref moves), .. }) => {
                self.begin(read(line));
                self.play(&moves.iter().map(|text| Token::Move(text)).collect::<Vec<_>>());
            }
            Ok(_) => self.begin(Err::<Start, _>(JsonError::NoMoves)),
            Err(error) => self.begin(Err::<Start, _>(JsonError::Syntax(error))),
        }
        self.close();
    }

    fn take_tag(&mut self, name: &str, value: &str) {
        if self.tags.is_none() {
            self.close();
        }
        let tags = self.tags.get_or_insert_default();
        match name.to_ascii_lowercase().as_str() {
            "variant" => tags.rules = Some(value.trim().parse()),
            "fen" => tags.start = Some(PositionText::parse(value, Notation::Uci)),
            _ => {}
        }
    }

    fn take_moves(&mut self, tokens: &[Token]) {
        self.open_tagged();
        if tokens == [Token::Result] {
            return self.close();
        }
        if !self.is_pgn && self.begins_game(tokens) {
            self.begin(Ok::<_, ParseError>((PositionText::start(), self.rules)));
        } else if let (Some(draft), Some(stray)) = (&mut self.draft, self.stray.take())
            && draft.has_moves()
        {
            draft.fail(stray);
        }
        self.has_joined_lines |= !self.after_gap && self.draft.as_ref().is_some_and(Draft::has_moves);
        self.play(tokens);
    }

    /// Whether a line of bare moves begins a game, rather than going on with the last one.
    fn begins_game(&self, tokens: &[Token]) -> bool {
        /// A line this short is one turn of a longer game.
        const ONE_TURN: usize = 2;
        let Some(draft) = &self.draft else { return true };
        let moves = tokens.iter().filter(|token| matches!(token, Token::Move(_))).count();
        let from_start = playable(Position::start(self.rules), tokens);
        let is_numbered_first = tokens.first() == Some(&Token::Number("1"));
        // Where both readings fit, only a clear break counts: some files have a blank line after every line.
        let is_clear_break = self.stray.is_some() || self.after_gap && (moves > ONE_TURN || self.has_joined_lines);
        let Some(position) = draft.position() else {
            return is_numbered_first && from_start > 0 || from_start == moves && (moves > ONE_TURN || is_clear_break);
        };
        let going_on = playable(position, tokens);
        match tokens.first() {
            _ if is_numbered_first => draft.has_moves(),
            Some(Token::Number(_)) => false,
            _ if from_start == going_on => from_start > 0 && is_clear_break && draft.has_moves(),
            _ => from_start > going_on && (from_start > 1 || self.after_gap || position.outcome().is_some()),
        }
    }

    fn play(&mut self, tokens: &[Token]) {
        (self.after_gap, self.stray) = (false, None);
        for token in tokens {
            match (token, &mut self.draft) {
                (Token::Move(text), Some(draft)) => draft.play(text, self.line),
                (Token::Move(text), None) => {
                    self.draft.insert(Draft::new((PositionText::start(), self.rules))).play(text, self.line);
                }
                (Token::Result, _) => self.close(),
                (Token::Number(_), _) => {}
            }
        }
    }

    fn end_of_file(&mut self) {
        if let Some(line) = std::mem::take(&mut self.comments).open_since {
            let fault = Fault { line, message: "a comment is opened and never closed".to_owned() };
            self.open_tagged();
            match &mut self.draft {
                Some(draft) => draft.fail(fault),
                None => self.draft = Some(Draft::failed(fault)),
            }
        }
        self.close();
    }
}

impl<R: BufRead> Iterator for Records<R> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.lines.next() {
                Some(Ok(line)) => self.take(line),
                Some(Err(error)) => return Some(Err(error)),
                None => {
                    self.end_of_file();
                    break;
                }
            }
        }
        self.ready.pop_front().map(Ok)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const PIECES: &str = "(position|startpos|sfen|fen|moves|variant|dobutsu|gle/1c1/1C1/ELG|b|w|-|2c2b|2a2b|Cxb3|1\\.|1-0|\
        \\[FEN \"|\"\\]|\\{\"moves\":\\[|[\\[\\]{}();#\"/]|\\PC| | | | |\n|\n){0,30}";

    proptest! {
        #[test]
        fn any_bytes_give_numbered_games_or_printable_faults(
            bytes in prop_oneof![PIECES.prop_map(String::into_bytes), prop::collection::vec(any::<u8>(), 0..200)],
        ) {
            for (number, record) in (1..).zip(Records::new(&bytes[..], RuleSet::default())) {
                let record = record.unwrap();
                prop_assert_eq!(record.number, number);
                prop_assert!(record.game.is_some() || record.fault.is_some());
                prop_assert!(record.fault.is_none_or(|fault| !fault.to_string().contains(char::is_control)));
            }
        }
    }
}
