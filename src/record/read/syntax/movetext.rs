//! Separates the moves in a line from the comments, tags and clock times between them.

use super::shape::{begins_json_object, has_moves, resembles_move};
use super::tag::tag;
use super::tokens::{Token, ending, is_separator, normalized, tokens};
use crate::record::kif_syntax::is_clock;

/// Which comment syntax applies to a line of moves. In every syntax, `{…}` is a comment. A `#`, `%` or `//` at the
/// start of a word also begins a comment, which runs to the end of the line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// A semicolon also starts a comment, round brackets always hold a variation, and square brackets hold tags.
    Pgn,
    /// Round brackets hold a comment, unless their content begins with a move.
    Plain,
    /// Like `Plain`. In addition, a star after a move starts a comment, and round brackets may hold clock times.
    Kif,
}

/// A comment, a clock time or a tag that has been taken out of a line of moves. Its text is not normalised.
enum Extract {
    Comment(String),
    Clock(String),
    Tag(String, String),
}

/// A line whose comments, tags and clock times have been taken out.
#[derive(Default)]
pub(crate) struct Movetext {
    /// The line after conversion by [`normalized`]. Each comment, tag or clock time has been replaced with a single
    /// `{`.
    pub(crate) text: String,
    extracts: Vec<Extract>,
    /// The comment that is still open at the end of the line, if any: the offset of its `{` in `text`, and the
    /// comment's text so far.
    unclosed: Option<(usize, String)>,
}

impl Movetext {
    pub(crate) fn of(mut line: &str, syntax: Syntax) -> Self {
        let mut movetext = Self::default();
        let mut searched = 0;
        let mut has_closing_bracket = true;
        let comment = |text: &str| Some(Extract::Comment(text.to_owned()));
        let is_sign = |c| matches!(c, '{' | '[' | '(' | ';' | '#' | '%' | '/' | '*' | '｛' | '（' | '＊');
        while let Some((index, sign)) = line[searched..].char_indices().find(|&(_, c)| is_sign(c)) {
            let (before, rest) = line.split_at(searched + index);
            let after = &rest[sign.len_utf8()..];
            searched = line.len() - after.len();
            let begins_word = before.chars().next_back().is_none_or(char::is_whitespace);
            let (extract, next) = match sign {
                '{' if syntax != Syntax::Pgn && begins_json_object(rest) => (None, after),
                '{' | '｛' => match after.split_once(if sign == '{' { '}' } else { '｝' }) {
                    Some((text, next)) if !lacks_closing_brace(text) => (comment(text), next),
                    _ => {
                        movetext.unclosed = Some((movetext.text.len() + normalized(before).len(), after.to_owned()));
                        break;
                    }
                },
                '[' if syntax == Syntax::Pgn => match tag(rest) {
                    Ok((next, (name, value))) => (Some(Extract::Tag(name.to_owned(), value)), next),
                    Err(_) => continue,
                },
                ';' if syntax == Syntax::Pgn => (comment(after), ""),
                // In a title such as `Game #3`, the sign means "number".
                '#' if after.starts_with(|c: char| c.is_ascii_digit()) && movetext.is_title_with(before) => {
                    (None, after)
                }
                '#' | '%' if begins_word => (comment(after), ""),
                '/' if begins_word && after.starts_with('/') => (comment(&after[1..]), ""),
                '*' | '＊' if syntax == Syntax::Kif && (begins_word || before.ends_with([')', '）', '打'])) => {
                    (comment(after), "")
                }
                '(' | '（' if syntax != Syntax::Pgn && has_closing_bracket && begins_comment(before, after) => {
                    let split = split_at_closing_bracket(after);
                    // Remember if no closing bracket was found. Searching again from every later opening bracket of the
                    // line would take quadratic time.
                    has_closing_bracket = split.is_some();
                    let Some((text, next)) = split else { continue };
                    let is_clock = syntax == Syntax::Kif && is_clock(text);
                    (if is_clock { Some(Extract::Clock(text.to_owned())) } else { comment(text) }, next)
                }
                _ => continue,
            };
            movetext.text += &normalized(before);
            movetext.text.push(if extract.is_some() { '{' } else { ' ' });
            movetext.extracts.extend(extract);
            (line, searched) = (next, 0);
        }
        movetext.text += &normalized(line);
        movetext
    }

    pub(crate) fn tokens(&self) -> Vec<Token<'_>> {
        self.tokens_of(&self.text)
    }

    /// Returns the tokens of `suffix`, which must be the end of `self.text`.
    pub(crate) fn tokens_of<'a>(&'a self, suffix: &'a str) -> Vec<Token<'a>> {
        let earlier = self.text[..self.text.len() - suffix.len()].matches('{').count();
        let extracted = self.extracts.iter().skip(earlier).map(|extract| match extract {
            Extract::Comment(text) => Token::Comment(text),
            Extract::Clock(text) => Token::Clock(text),
            Extract::Tag(name, value) => Token::Tag(name, value),
        });
        tokens(suffix, extracted)
    }

    /// Returns the beginning of the comment that is still open at the end of the line, if there is one.
    pub(crate) fn unclosed_comment(&self) -> Option<&str> {
        self.unclosed.as_ref().map(|(_, text)| text.as_str())
    }

    /// Completes the comment that is still open at the end of the line. `comment` is its full text, including the part
    /// on later lines.
    pub(crate) fn close_comment(&mut self, comment: String) {
        if let Some((brace, _)) = self.unclosed.take() {
            self.text.truncate(brace + 1);
            self.extracts.push(Extract::Comment(comment));
        }
    }

    /// Returns the number of open brackets after this line, given the `depth` before it.
    pub(crate) fn depth_after(&self, depth: usize) -> usize {
        let change = |byte| isize::from(byte == b'(') - isize::from(byte == b')');
        self.text.bytes().fold(depth, |depth, byte| depth.saturating_add_signed(change(byte)))
    }

    /// Returns whether the last word is one that ends a game, such as `1-0`. Returns `None` if the line has no words.
    pub(crate) fn ends_game(&self) -> Option<bool> {
        if self.text.trim_end().ends_with('{') && matches!(self.extracts.last(), Some(Extract::Tag(..))) {
            return Some(false);
        }
        let last = self.text.rsplit(|c| is_separator(c) || c == '{').find(|word| !word.is_empty())?;
        Some(ending(last).is_some())
    }

    /// Returns the number that the line begins with, if a space or a dot follows it.
    pub(crate) fn leading_number(&self) -> Option<u64> {
        self.text.trim_start().split([' ', '\t', '.']).next()?.parse().ok()
    }

    /// Returns whether the line so far, with `more` appended, looks like a title: it is short and has no moves.
    fn is_title_with(&self, more: &str) -> bool {
        const MAX_BYTES: usize = 100;
        self.text.len() + more.len() <= MAX_BYTES && !has_moves(&(self.text.clone() + more))
    }
}

/// Returns whether the closing brace of `comment` seems to be missing. The sign of this is that `comment` contains
/// moves followed by a `{`, which probably opens the next comment.
pub(crate) fn lacks_closing_brace(comment: &str) -> bool {
    comment.split_once('{').is_some_and(|(before, _)| has_moves(before))
}

/// Returns whether an opening round bracket begins a comment or clock times. `before` and `after` are the text on
/// either side of the bracket. Returns false if the bracket begins a variation, or the starting square of a Japanese
/// move, as in `2二ひよこ(23)`.
fn begins_comment(before: &str, after: &str) -> bool {
    /// Only this many characters are examined, which is enough for a move number and a move.
    const MAX_CHARS: usize = 24;
    let beginning = normalized(&after[..after.char_indices().nth(MAX_CHARS).map_or(after.len(), |(index, _)| index)]);
    let is_square = matches!(beginning.as_bytes(), [b'0'..=b'9', b'0'..=b'9', b')', ..])
        && before.trim_end().ends_with(|c| c >= 'ぁ');
    !is_square
        && match tokens(beginning.split(')').next().unwrap_or_default(), [])[..] {
            [Token::Word(word), ..] | [Token::Number(_, None), Token::Word(word), ..] => !resembles_move(word),
            [Token::Number(_, Some(_)), _, ..] | [Token::Open | Token::Unclosed, ..] => false,
            _ => true,
        }
}

/// Splits `text`, which follows an opening bracket, at the matching closing bracket. Returns `None` if that bracket is
/// missing.
fn split_at_closing_bracket(text: &str) -> Option<(&str, &str)> {
    let mut depth = 1;
    let (index, closing) = text.char_indices().find(|&(_, c)| {
        depth += i64::from(matches!(c, '(' | '（')) - i64::from(matches!(c, ')' | '）'));
        depth == 0
    })?;
    Some((&text[..index], &text[index + closing.len_utf8()..]))
}
