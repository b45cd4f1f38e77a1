//! Distinguishes moves from other text, such as titles. A mistyped move or a chess move also counts as a move, so that
//! the user gets an error for it.

use nom::branch::alt;
use nom::character::complete::{one_of, satisfy};
use nom::combinator::{opt, recognize, rest, verify};
use nom::{IResult, Parser};

use super::tokens::{Ending, SIDE_MARKS, Token, normalized, tokens};
use crate::notation::{JapaneseMove, TanakaMove, WrittenMove, japanese_animal};

/// Returns whether a line with these `tokens` must be read as moves, and not as a title. Returns false if its only
/// moves are in brackets and it has no other words.
///
/// One unmistakable move, such as `2c2b`, is enough. Some words could be either a move or part of a title, like `2b` in
/// `Class 2b v 3a`. Such a word counts only if it has a move number, or if all the other words resemble moves too.
pub(crate) fn holds_moves(tokens: &[Token]) -> bool {
    let outside = outside_brackets(tokens);
    let numbered = outside.iter().position(|token| token.number().is_some());
    let words: Vec<_> = outside[numbered.unwrap_or(0)..].iter().filter_map(Token::word).collect();
    if outside.iter().all(|token| token.word().is_none()) {
        return outside.iter().any(ends_game);
    }
    first_move(tokens).is_some()
        || words.iter().filter(|word| word.len() > 3 && is_move(word)).count() > 1
        || match words[..] {
            [] => false,
            [word] if numbered.is_none() && word.len() <= 3 => word.get(..2).is_some_and(is_move) || is_move(word),
            [first, ..] if numbered == Some(0) => resembles_move(first),
            _ => words.iter().all(|word| resembles_move(word)),
        }
}

/// Returns whether a line with these `tokens` is a title: it begins with a word, and is not a line of moves.
pub(crate) fn is_title(tokens: &[Token]) -> bool {
    matches!(tokens, [Token::Word(_), ..] | [Token::End(..), Token::Word(_), ..]) && !holds_moves(tokens)
}

/// Returns the first word of `tokens` that contains an unmistakable move: text such as `2c2b` that would not occur in a
/// title.
pub(crate) fn first_move<'a>(tokens: &[Token<'a>]) -> Option<&'a str> {
    tokens.iter().filter_map(Token::word).find(|word| contains_move(word))
}

/// Like [`holds_moves`], for text that has not been split into tokens.
pub(crate) fn has_moves(text: &str) -> bool {
    holds_moves(&tokens(&normalized(text), []))
}

/// Returns `tokens` without the variations. The tokens after a bracket that is not closed are kept.
pub(crate) fn outside_brackets<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut outside = Vec::new();
    let mut opened = Vec::new();
    for &token in tokens {
        match token {
            Token::Open => opened.push(outside.len()),
            Token::Close => outside.truncate(opened.pop().unwrap_or(usize::MAX)),
            _ => outside.push(token),
        }
    }
    outside
}

/// Returns whether `text` begins like a JSON object, `{"name":`, rather than like a comment in braces.
pub(crate) fn begins_json_object(text: &str) -> bool {
    let name = text.strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"')?.split_once('"'));
    name.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// Returns whether `token` ends a game when it is alone on a line. The word `win` does not, because alone it is more
/// likely a title.
fn ends_game(token: &Token) -> bool {
    matches!(token, Token::End(ending, text) if *ending != Ending::MoverWins || !text.is_ascii())
}

fn is_move(word: &str) -> bool {
    WrittenMove(word).is_well_formed()
}

fn is_latin_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || "*@'+-=×#!?".contains(c)
}

/// Returns whether `word` contains an unmistakable move, like the `2c2b` in `moves=2c2b`.
fn contains_move(word: &str) -> bool {
    /// No move has more characters than this.
    const MAX_CHARS: usize = 16;
    let mut previous = ' ';
    word.char_indices().any(|(index, c)| {
        let text = &word[index..];
        let latin_bytes = text.chars().take(MAX_CHARS).take_while(|&c| is_latin_part(c)).map(char::len_utf8).sum();
        let is_inside_word =
            std::mem::replace(&mut previous, c).is_ascii_alphanumeric() && (c.is_ascii_alphanumeric() || c == '@');
        TanakaMove::at_start_of(text).is_some()
            || !is_inside_word && (is_latin_move(&text[..latin_bytes]) || begins_japanese_move(text))
    })
}

/// Returns whether `text` can only be a move in Latin letters. That is true of a move between two squares (`7g7f`), a
/// drop (`P*5e`) or a capture (`Nxe5`), even from shogi or chess. It is also true of a move of this game that has an
/// animal's letter (`Gc2`).
fn is_latin_move(text: &str) -> bool {
    let letter = || satisfy(|c| c.is_ascii_alphabetic());
    let line = || satisfy(|c| matches!(c.to_ascii_lowercase(), 'a'..='i'));
    let digit = || satisfy(|c| c.is_ascii_digit());
    let square = || alt(((line(), digit()), (digit(), line())));
    let joint = || opt(one_of("-xX"));
    let shape = alt((
        recognize((digit(), line(), opt(one_of("xX")), digit(), letter())),
        recognize((opt(letter()), line(), digit(), joint(), letter(), digit())),
        recognize((line(), digit(), joint(), letter(), digit())),
        recognize((opt(letter()), one_of("*@"), square())),
        recognize((letter(), one_of("x*@"), alt((square(), (digit(), digit()))))),
    ));
    // Text may follow the move in two cases: a suffix of one or two characters, such as `=H`, or the next move typed
    // without a space.
    let tail = verify(rest, |tail: &str| tail.len() <= 2 || tail.get(..4).is_some_and(is_move));
    let shaped: IResult<_, _> = (shape, tail).parse(text);
    // `G12` and `B2B` are valid moves, but in a title they are more likely the name of a group or a room.
    let is_code = text.len() <= 3 && text.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
    shaped.is_ok() || text.starts_with(|c: char| c.is_ascii_alphabetic()) && !is_code && is_move(text)
}

/// Returns whether `text` begins with something that can only be a Japanese move: a sign for the player followed by a
/// square (`▲B2`), a shogi move (`7六歩`), or a move of this game. `B3に` does not count, because に is both an
/// abbreviation for the hen and the ordinary word "to".
fn begins_japanese_move(text: &str) -> bool {
    let digit = || satisfy(|c| c.is_ascii_digit());
    let marked = (one_of(SIDE_MARKS), opt(satisfy(|c| c.is_ascii_alphabetic())), alt((digit(), one_of("同"))));
    let piece = alt((recognize(japanese_animal), recognize(one_of("金銀桂香龍竜馬"))));
    let shaped: IResult<_, _> =
        alt((recognize(marked), recognize((digit(), one_of("一二三四五六七八九"), piece)))).parse(text);
    let is_named = |mv: &str| mv.ends_with(')') || mv.chars().filter(|c| ('ぁ'..='ヿ').contains(c)).count() > 1;
    shaped.is_ok() || JapaneseMove::length(text).is_some_and(|length| is_named(&text[..length]))
}

/// Returns whether `word` could be a move in this game, chess or shogi, perhaps mistyped. Examples are `e4`, `Nf3`,
/// `P-76` and `2a9`.
pub(crate) fn resembles_move(word: &str) -> bool {
    let bytes = word.as_bytes();
    let has_run = |length, is_kind: fn(&u8) -> bool| bytes.windows(length).any(|run| run.iter().all(is_kind));
    let is_part = |c: char| is_latin_part(c) && !matches!(c, 'j'..='w' | 'y' | 'z');
    let is_latin = word.len() <= 9 && word.chars().skip(1).all(is_part) && word.starts_with(is_latin_part);
    let has_square = has_run(1, u8::is_ascii_digit) && has_run(1, u8::is_ascii_alphabetic);
    is_move(word) || is_latin && has_square && !has_run(3, u8::is_ascii_digit) && !has_run(4, u8::is_ascii_alphabetic)
}
