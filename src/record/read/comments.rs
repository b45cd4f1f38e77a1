//! Takes the comments out of a line of moves, as they were written.

use super::line::LineKind;
use super::shape::{begins_json_object, has_moves, resembles_move};
use super::source::{Line, Source};
use super::tags::begins_with_tag;
use super::tokens::{Token, normalized, tokens};

/// The rules for comments. Each has `{…}`, and what follows `#`, `%` or `//` at the start of a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    /// A semicolon starts a comment, round brackets always hold a side line, and a tag ends the moves.
    Pgn,
    /// Round brackets hold a comment, unless they begin like a side line.
    Plain,
    /// As `Plain`. A star after a move starts a comment, and a time in brackets is dropped.
    Kif,
}

/// A line without its comments.
#[derive(Default)]
pub(super) struct Stripped {
    /// It is [`normalized`], and has a `{` for each comment.
    pub(super) text: String,
    comments: Vec<String>,
}

impl Stripped {
    /// The words of `part`, with which the text ends.
    pub(super) fn tokens_of<'a>(&'a self, part: &'a str) -> Vec<Token<'a>> {
        let earlier = self.text[..self.text.len() - part.len()].matches('{').count();
        tokens(part, self.comments.get(earlier..).unwrap_or_default())
    }

    pub(super) fn tokens(&self) -> Vec<Token<'_>> {
        self.tokens_of(&self.text)
    }

    /// `text`, whose comments end with it.
    pub(super) fn of(text: &str, syntax: Syntax) -> Self {
        let mut stripped = Self::default();
        let unclosed = stripped.add(text, syntax);
        stripped.text += &normalized(unclosed);
        stripped
    }

    /// The `line` that was just taken from `source`. A comment may go on there, and what follows it or a tag is given back.
    pub(super) fn read(line: &Line, syntax: Syntax, source: &mut Source) -> Self {
        let mut stripped = Self::default();
        let rest = stripped.add(line.text(), syntax);
        match rest.strip_prefix(['{', '｛']).map(|comment| close_comment(comment, source)) {
            None => source.unread(line, rest),
            Some(Some(comment)) => stripped.add_comment(&comment),
            Some(None) => stripped.text += &normalized(rest),
        }
        stripped
    }

    fn add_comment(&mut self, comment: &str) {
        self.text.push('{');
        self.comments.push(comment.to_owned());
    }

    /// Adds `text` up to a tag, or to a comment that does not end in it. Returns the rest.
    fn add<'a>(&mut self, mut text: &'a str, syntax: Syntax) -> &'a str {
        let mut searched = 0;
        let mut has_closing = true;
        while let Some((place, sign)) = text[searched..].char_indices().find(|&(_, c)| is_sign(c)) {
            let (before, rest) = text.split_at(searched + place);
            let after = &rest[sign.len_utf8()..];
            let begins_word = before.chars().next_back().is_none_or(char::is_whitespace);
            let (comment, next) = match sign {
                '{' if syntax != Syntax::Pgn && begins_json_object(rest) => (None, after),
                '{' | '｛' => match after.split_once(if sign == '{' { '}' } else { '｝' }) {
                    Some((comment, next)) if !has_lost_its_end(comment) => (Some(comment), next),
                    _ => return self.add_moves(before, rest),
                },
                '[' if syntax == Syntax::Pgn && begins_with_tag(rest) => return self.add_moves(before, rest),
                ';' if syntax == Syntax::Pgn => (Some(after), ""),
                // In a title, `#3` is a number.
                '#' if after.starts_with(|c: char| c.is_ascii_digit()) && self.is_title_so_far(before) => (None, after),
                '#' | '%' if begins_word => (Some(after), ""),
                '/' if begins_word && after.starts_with('/') => (Some(&after[1..]), ""),
                '*' | '＊' if syntax == Syntax::Kif && (begins_word || before.ends_with([')', '）', '打'])) => {
                    (Some(after), "")
                }
                '(' | '（' if syntax != Syntax::Pgn && has_closing && is_aside(before, after) => {
                    let aside = split_at_closing(after);
                    // Otherwise each bracket of a line would be followed to its end.
                    has_closing = aside.is_some();
                    let Some((aside, next)) = aside else { continue };
                    let is_time =
                        aside.contains(':') && aside.chars().all(|c| c.is_ascii_digit() || ":/. ".contains(c));
                    (Some(aside).filter(|_| !(is_time && syntax == Syntax::Kif)), next)
                }
                _ => {
                    searched += place + sign.len_utf8();
                    continue;
                }
            };
            text = self.add_moves(before, next);
            searched = 0;
            match comment {
                Some(comment) => self.add_comment(comment),
                None => self.text.push(' '),
            }
        }
        self.add_moves(text, "")
    }

    /// Whether the text so far, and `before` after it, is short and holds no move.
    fn is_title_so_far(&self, before: &str) -> bool {
        const MAX_BYTES: usize = 100;
        self.text.len() + before.len() <= MAX_BYTES && !has_moves(&(self.text.clone() + before))
    }

    /// Adds `moves`, and returns `rest`.
    fn add_moves<'a>(&mut self, moves: &str, rest: &'a str) -> &'a str {
        self.text += &normalized(moves);
        rest
    }
}

/// Whether `c` may begin a comment or a tag.
fn is_sign(c: char) -> bool {
    matches!(c, '{' | '｛' | '[' | '(' | '（' | ';' | '#' | '%' | '/' | '*' | '＊')
}

/// Whether the bracket between `before` and `after` holds neither a side line nor the `(23)` of a Japanese move.
fn is_aside(before: &str, after: &str) -> bool {
    /// Enough for a number and a move.
    const FIRST_CHARS: usize = 24;
    let beginning: String = after.chars().take(FIRST_CHARS).collect();
    let beginning = normalized(&beginning);
    let is_origin = matches!(beginning.as_bytes(), [b'0'..=b'9', b'0'..=b'9', b')', ..])
        && before.trim_end().ends_with(|c| c >= 'ぁ');
    !is_origin
        && match tokens(beginning.split(')').next().unwrap_or_default(), &[])[..] {
            [Token::Word(word), ..] | [Token::Number(_, None), Token::Word(word), ..] => !resembles_move(word),
            [Token::Number(_, Some(_)), _, ..] | [Token::Open | Token::Unclosed, ..] => false,
            _ => true,
        }
}

/// `text` before and after the bracket that closes one which was opened before it.
fn split_at_closing(text: &str) -> Option<(&str, &str)> {
    let mut depth = 1;
    let (place, closing) = text.char_indices().find(|&(_, c)| {
        depth += i64::from(matches!(c, '(' | '（')) - i64::from(matches!(c, ')' | '）'));
        depth == 0
    })?;
    Some((&text[..place], &text[place + closing.len_utf8()..]))
}

/// Whether `comment` has swallowed moves, up to the next comment's brace.
fn has_lost_its_end(comment: &str) -> bool {
    comment.split_once('{').is_some_and(|(before, _)| has_moves(before))
}

/// The whole comment that has this `beginning` and goes on in `source`. An empty line in it begins a new paragraph.
///
/// It is never closed if another game and another comment both begin before any closing brace.
fn close_comment(beginning: &str, source: &mut Source) -> Option<String> {
    let mut comment = Some(beginning.trim_end()).filter(|text| !text.contains('}'))?.to_owned();
    let mut openings = 0;
    let mut has_game = false;
    let mut last = None;
    for (others, line) in source.ahead().enumerate() {
        let text = line.text().split('}').next().unwrap_or_default();
        openings += usize::from(text.contains('{'));
        has_game |= begins_with_tag(text) || matches!(LineKind::of(text), LineKind::Start(_));
        if openings + usize::from(has_game) > 1 {
            return None;
        }
        comment.extend([if line.is_blank() { "\n" } else { " " }, text.trim()]);
        if text.len() < line.text().len() {
            last = Some((others, text.len(), line));
            break;
        }
    }
    let (others, length, line) = last.filter(|_| !has_lost_its_end(&comment))?;
    source.skip(others + 1);
    source.unread(&line, &line.text()[length + 1..]);
    Some(comment)
}
