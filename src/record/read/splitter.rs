//! Cuts a file into blocks. A block is a run of lines in one [`Format`].
//!
//! This is the only module that reads the file, looks ahead in it, or knows more than one format. It works on the text
//! alone and plays no moves. It looks ahead only when a line is incomplete, for example because of an unclosed brace or
//! quote. A program that sends a complete game therefore gets an answer without having to send more input.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use super::diagnostic::{Diagnostic, DiagnosticKind};
use super::formats::{Format, csv, epd, json, kif, link};
use super::syntax::{
    Line, LineKind, Movetext, Syntax, Token, begins_with_tag, holds_moves, is_title, lacks_closing_brace, normalized,
};
use crate::notation::Escaped;
use crate::notation::text::{Encoding, FileLine, FileLines, Locale, MAX_LINE_BYTES};

pub(super) struct Splitter<R> {
    /// The file, or `None` after its end.
    file: Option<FileLines<BufReader<R>>>,
    /// The number of the next line in `file`.
    next_number: usize,
    /// The lines that have been read from `file` but not returned yet.
    ahead: VecDeque<Line>,
    /// The format of the current block (run of lines), or `None` if that block has ended.
    format: Option<Format>,
    state: BlockState,
    /// The error that stopped the reading of `file`.
    pub(super) error: Option<io::Error>,
    /// The first encoding that was guessed, with the number of the line that caused the guess and a quotation from that
    /// line.
    guess: Option<(&'static Encoding, usize, String)>,
    /// The number of the first line that contains the replacement character U+FFFD, and a quotation from that line.
    damaged_line: Option<(usize, String)>,
}

/// What has been seen so far in the current block (a run of lines in one format). It is used to decide where the block
/// ends.
#[derive(Default)]
struct BlockState {
    has_lines: bool,
    /// Whether the current game has moves.
    has_moves: bool,
    /// Whether the moves have been followed by a result, or by a word such as `投了` (resigns).
    has_ended: bool,
    /// In PGN: whether the previous line was blank. In KIF: whether a title has come since the last move.
    after_gap: bool,
    /// The number of variations whose brackets are open.
    depth: usize,
    /// In KIF: whether a move must come next, because the previous line was a heading such as `変化：5手` (variation at ply
    /// 5).
    expects_moves: bool,
    /// In KIF: whether the moves of the current game have numbers.
    is_numbered: bool,
}

impl<R: Read> Splitter<R> {
    pub(super) fn new(source: R, encoding: Option<&'static Encoding>, locale: Locale) -> io::Result<Self> {
        let mut source = BufReader::with_capacity(FileLines::<R>::BUFFER_BYTES, source);
        if let Some(kind) = binary_kind(source.fill_buf()?) {
            let message = format!("it is {kind}: save the games as text or CSV, in UTF-8");
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        let file = Some(FileLines::new(source, encoding, locale, begins_own_record));
        let (ahead, state) = Default::default();
        Ok(Self { file, next_number: 1, ahead, format: None, state, error: None, guess: None, damaged_line: None })
    }

    /// Begins the next block (a run of lines in one format), and returns its format. Returns `None` at the end of the
    /// file.
    pub(super) fn next_block(&mut self) -> Option<Format> {
        self.state = BlockState::default();
        self.format = self.detect();
        self.format
    }

    /// Returns the next line of the current block, or `None` if the block has ended.
    pub(super) fn next_line(&mut self) -> Option<Line> {
        let line = self.format.and_then(|format| self.next_line_in(format));
        self.state.has_lines = true;
        self.format = self.format.filter(|_| line.is_some());
        line
    }

    /// Returns whether the next line begins a KIF variation, as `変化：5手` does. If so, the previous game must stay open,
    /// because the variation belongs to it.
    pub(super) fn is_at_kif_variation(&self) -> bool {
        self.ahead.front().is_some_and(|line| kif::variation_ply(&line.text).is_some())
    }

    fn next_line_in(&mut self, format: Format) -> Option<Line> {
        let is_first = !self.state.has_lines;
        // In these cases the block is known to have ended. Return at once, because reading another line could wait for
        // input that never comes.
        if matches!(format, Format::Link | Format::Epd) && !is_first
            || format == Format::Pgn && self.state.has_ended && self.state.after_gap
            || format == Format::List && !is_first && self.detect()? != Format::List
        {
            return None;
        }
        let mut line = self.ahead.pop_front().or_else(|| self.read())?;
        line.movetext = match format {
            Format::Pgn => Movetext::of(&line.text, Syntax::Pgn),
            Format::Kif if !kif::is_comment(&line.text) => Movetext::of(&line.text, Syntax::Kif),
            Format::List => Movetext::of(&line.text, Syntax::Plain),
            _ => Movetext::default(),
        };
        let is_among_tags = format == Format::Pgn && !self.state.after_gap && begins_with_tag(&line.text);
        let belongs = match format {
            Format::List | Format::Link | Format::Epd => true,
            // Our own PGN begins with an `Event` tag, which normally starts a new block. Directly below other tags it
            // does not, because another program may have reordered the tags.
            _ if begins_own_record(line.text.as_bytes()) && !is_among_tags => false,
            Format::Json | Format::Csv { has_header: true, .. } => true,
            Format::Csv { .. } => csv::headerless_format(&line.text) == Some(format),
            Format::Unreadable => line.error().is_some(),
            Format::Pgn => line.error().is_none() && self.state.continues_pgn(&line),
            Format::Kif => line.error().is_none() && self.state.continues_kif(&line),
        };
        if !belongs && !is_first {
            self.ahead.push_front(line);
            return None;
        }
        match format {
            Format::Json => {}
            _ if line.is_cut => while self.ahead.pop_front().or_else(|| self.read()).is_some_and(|rest| rest.is_cut) {},
            Format::Csv { separator, .. } => self.join_quoted_cell(&mut line, separator),
            Format::Pgn | Format::List if !line.is_file_comment() => self.follow_brackets(&mut line, format),
            _ => {}
        }
        Some(line)
    }

    /// Detects the format of the text that begins at the next line. Returns `None` at the end of the file.
    fn detect(&mut self) -> Option<Format> {
        /// The maximum number of lines to look ahead for the first data row of CSV, or for the first field of JSON.
        const MAX_LINES: usize = 20;
        let line = self.peek(0)?;
        let text = &line.text;
        if line.error().is_some() {
            return Some(if line.is_cut && json::begins(text) { Format::Json } else { Format::Unreadable });
        } else if json::is_opening(text) {
            // A line with only `[` or `{` may or may not begin JSON. It does if the name of a field comes next.
            let mut beginning = String::new();
            for line in self.lines_ahead().take(MAX_LINES) {
                beginning += &line;
                if !line.trim().is_empty() && !json::is_opening(&line) {
                    break;
                }
            }
            return Some(if json::begins(&beginning) { Format::Json } else { Format::List });
        } else if let Some(format) = unambiguous_format(text).or_else(|| csv::headerless_format(text)) {
            return Some(format);
        }
        let header = csv::HeaderLine::parse(text);
        let csv = header.and_then(|header| header.format(self.lines_ahead().take(MAX_LINES).skip(1)));
        Some(csv.unwrap_or(Format::List))
    }

    /// If `line` ends inside a comment in braces, appends the rest of that comment from the following lines. Also
    /// updates the count of open variations.
    fn follow_brackets(&mut self, line: &mut Line, format: Format) {
        /// In a list of moves, a variation counts as never closed if no `)` comes within this many lines.
        const MAX_VARIATION_LINES: usize = 100;
        if let Some(comment) = line.movetext.unclosed_comment().and_then(|beginning| self.join_comment(beginning)) {
            line.movetext.close_comment(comment);
        }
        let state = &mut self.state;
        state.depth = line.movetext.depth_after(state.depth);
        if format == Format::Pgn {
            state.has_ended = state.depth == 0 && line.movetext.ends_game().unwrap_or(state.has_ended);
        } else if state.depth > 0 && !self.lines_ahead().take(MAX_VARIATION_LINES).any(|text| text.contains(')')) {
            self.state.depth = 0;
            line.ends_variations = true;
        }
    }

    /// Consumes the remaining lines of a comment in braces, and returns the whole comment. `beginning` is the part on
    /// its first line. A line break becomes a space, and consecutive blank lines become one empty line.
    ///
    /// Returns `None` and consumes nothing if the comment is never closed. The comment also counts as never closed if
    /// the next `}` belongs to a comment of another game.
    fn join_comment(&mut self, beginning: &str) -> Option<String> {
        let mut comment = Some(beginning.trim_end()).filter(|text| !text.contains('}'))?.to_owned();
        let (mut openings, mut has_game) = (0, false);
        let (index, length) = self.lines_ahead().enumerate().find_map(|(index, line)| {
            let text = line.split('}').next().unwrap_or_default();
            openings += usize::from(text.contains('{'));
            has_game |= begins_with_tag(text) || matches!(LineKind::of(text), LineKind::Start(_));
            match (line.trim().is_empty(), comment.ends_with('\n')) {
                (true, false) => comment += "\n\n",
                _ => comment.extend([" ", text.trim()].iter().filter(|_| !text.trim().is_empty()).copied()),
            }
            let is_runaway = openings + usize::from(has_game) > 1;
            (is_runaway || text.len() < line.len()).then_some((!is_runaway).then_some((index, text.len())))
        })??;
        if lacks_closing_brace(&comment) {
            return None;
        }
        self.ahead.drain(..index);
        let rest = &mut self.ahead[0];
        rest.text.replace_range(..=length, "");
        rest.follows_comment = true;
        if rest.is_blank() {
            self.ahead.pop_front();
        }
        Some(comment)
    }

    /// If the CSV row `line` ends inside a quoted cell, appends the lines up to the closing quote.
    fn join_quoted_cell(&mut self, line: &mut Line, separator: char) {
        let lines = csv::continuation_lines(&line.text, separator, self.lines_ahead());
        self.ahead.drain(..lines).for_each(|next| line.text.extend([" ", &next.text]));
    }

    /// Returns the text of the following lines without consuming them. It stops after a total of [`MAX_LINE_BYTES`].
    fn lines_ahead(&mut self) -> impl Iterator<Item = String> {
        /// Each line counts as at least this many bytes towards the limit, because even an empty line takes memory.
        const MIN_BYTES: usize = 32;
        let mut bytes = 0;
        (0..).map_while(move |index| {
            let line = self.peek(index).filter(|line| bytes <= MAX_LINE_BYTES && !line.is_cut)?;
            bytes += line.text.len().max(MIN_BYTES);
            Some(line.text.clone())
        })
    }

    fn peek(&mut self, index: usize) -> Option<&Line> {
        while self.ahead.len() <= index {
            let line = self.read()?;
            self.ahead.push_back(line);
        }
        self.ahead.get(index)
    }

    fn read(&mut self) -> Option<Line> {
        let line = self.file.as_mut()?.next().map_err(|error| self.error = Some(error)).ok().flatten();
        let Some(FileLine { text, is_cut, guess }) = line else {
            self.file = None;
            return None;
        };
        let number = self.next_number;
        self.next_number += usize::from(!is_cut);
        if let Some(encoding) = guess {
            self.guess.get_or_insert((encoding, number, quotation(&text, |c| !c.is_ascii())));
        }
        if self.damaged_line.is_none() && !is_cut && !text.is_ascii() && text.contains('\u{fffd}') {
            self.damaged_line = Some((number, quotation(&text, |c| c == '\u{fffd}')));
        }
        Some(Line { number, text, is_cut, ..Line::default() })
    }

    /// Returns a note if the encoding was guessed, and a note if some bytes are invalid in the encoding.
    pub(super) fn notes(&self) -> impl Iterator<Item = Diagnostic> {
        let guess = self.guess.iter().map(|(encoding, line, text)| {
            let name = encoding.name();
            let message = format!(
                "the text is not Unicode, and was read as {name}; `analyze --encoding` names another. \
                 Line {line} reads: '{text}'"
            );
            Diagnostic::note(DiagnosticKind::Encoding, *line, message).with_text(name)
        });
        guess.chain(self.damaged_line.iter().map(|(line, text)| {
            let message = format!("some characters cannot be read, the first on line {line}: '{text}'");
            Diagnostic::note(DiagnosticKind::DamagedText, *line, message)
        }))
    }
}

impl BlockState {
    /// Returns whether `line` is still part of the current run of PGN. A title after the moves ends the PGN, even if
    /// the game has no result.
    fn continues_pgn(&mut self, line: &Line) -> bool {
        let text = line.text.trim_start();
        let before_comment = text.split(['{', ';']).next().unwrap_or_default();
        let after_gap = std::mem::replace(&mut self.after_gap, text.is_empty());
        if begins_with_tag(text) {
            *self = Self::default();
        } else if !line.follows_comment
            && (json::begins(text)
                || self.has_ended && !before_comment.is_empty()
                || begins_record(before_comment)
                || after_gap && self.has_moves && self.depth == 0 && is_title(&line.movetext.tokens()))
        {
            return false;
        }
        self.has_moves = self.has_moves || !line.is_file_comment() && holds_moves(&line.movetext.tokens());
        true
    }

    /// Returns whether `line` is still part of the current run of KIF.
    fn continues_kif(&mut self, line: &Line) -> bool {
        let text = line.text.trim_start();
        if kif::is_comment(text) {
            // A line that begins with `*` is normally a KIF comment. But if a title has followed the moves, the `*` is
            // a bullet and the line belongs to the next record.
            return !(self.has_moves && self.after_gap);
        } else if let Some(header) = kif::HeaderLine::parse(text, !self.has_moves && !self.expects_moves) {
            *self = Self { expects_moves: header == kif::HeaderLine::ColumnTitles, ..Self::default() };
            return true;
        } else if kif::variation_ply(text).is_some() {
            *self = Self { has_moves: true, expects_moves: true, is_numbered: self.is_numbered, ..Self::default() };
            return true;
        } else if text.is_empty() || line.is_file_comment() || text.starts_with('&') {
            return true;
        }
        // Fast path: most lines of KIF are a move number and a move. A position in another format may also begin with a
        // number, but it always contains a slash.
        let is_ply = line.movetext.leading_number().filter(|_| !line.movetext.text.contains('/'));
        if self.is_numbered && is_ply.is_some_and(|number| number > 1) {
            (self.expects_moves, self.after_gap) = (false, false);
            return true;
        } else if is_ply.is_none() && !kif::begins(text) && begins_record(text) {
            return false;
        }
        let tokens = line.movetext.tokens();
        let number = tokens.iter().find(|token| !matches!(token, Token::Comment(_))).and_then(Token::number);
        let Some(word) = tokens.iter().find_map(Token::word) else {
            self.has_ended |= line.movetext.ends_game() == Some(true);
            return true;
        };
        self.after_gap = (number.is_none() || !self.has_moves && !self.expects_moves) && !holds_moves(&tokens);
        let continues = match number {
            _ if self.after_gap => return true,
            _ if self.expects_moves => !self.has_ended,
            _ if !self.has_moves => !word.is_ascii(),
            Some(number) => number > 1 && !word.is_ascii() && !self.has_ended,
            None => !word.is_ascii() && !self.is_numbered && !self.has_ended,
        };
        let (is_numbered, has_ended) = (number.is_some(), line.movetext.ends_game() == Some(true));
        *self = Self { has_moves: true, is_numbered, has_ended, ..Self::default() };
        continues
    }
}

/// Returns the format of the record that begins with `line`, or `None` if this line is not enough to be sure.
fn unambiguous_format(line: &str) -> Option<Format> {
    Some(match line {
        _ if json::begins(line) => Format::Json,
        _ if begins_with_tag(line) => Format::Pgn,
        _ if kif::begins(line) => Format::Kif,
        _ if link::begins(line) => Format::Link,
        _ if epd::begins(line) => Format::Epd,
        _ => return None,
    })
}

/// Returns whether `line` begins a new record in any format, and therefore ends a game in PGN or KIF.
fn begins_record(line: &str) -> bool {
    unambiguous_format(line).is_some()
        || json::is_opening(line)
        || matches!(LineKind::of(&normalized(line)), LineKind::Variant(_) | LineKind::Start(_))
}

/// Returns whether `line` is the first line of a game that `play --record`, `match --pgn` or `rate --pgn` has written.
/// These commands can append to a file in any format, so such a line ends the previous format, even CSV or JSON.
fn begins_own_record(line: &[u8]) -> bool {
    line.starts_with(b"# zlapmy-lwa record") || line.starts_with(b"[Event \"zlapmy-lwa ")
}

/// Returns a short, printable part of `line` that includes the first character for which `is_wanted` is true.
fn quotation(line: &str, is_wanted: fn(char) -> bool) -> String {
    const CHARS_BEFORE: usize = 30;
    let before = &line[..line.find(is_wanted).unwrap_or(0)];
    let start = before.char_indices().nth_back(CHARS_BEFORE).map_or(0, |(index, _)| index);
    Escaped::short(line[start..].trim()).to_string()
}

/// Describes the kind of file that begins with the bytes `start`. Returns `None` if the file may be text.
pub(crate) fn binary_kind(start: &[u8]) -> Option<&'static str> {
    match start {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => Some("a workbook, a document or an archive"),
        [0x1f, 0x8b, ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] => Some("compressed"),
        [b'%', b'P', b'D', b'F', b'-', ..] | [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => {
            Some("a PDF or a picture")
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, ..] => Some("binary, or in UTF-32"),
        _ => None,
    }
}
