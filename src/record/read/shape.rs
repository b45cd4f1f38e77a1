//! Tells text that is meant as moves, be they mistyped or of another game, from a title.

use nom::branch::alt;
use nom::character::complete::{one_of, satisfy};
use nom::combinator::{opt, recognize, rest, verify};
use nom::{IResult, Parser};

use super::tokens::{EndWord, SIDE_MARKS, Token, normalized, tokens};
use crate::notation::{JapaneseMove, WrittenMove, japanese_animal};

/// Whether a line with these `tokens` must be read as moves. One with nothing outside its side lines need not.
///
/// One word with a move's shape is enough. What a title may have too, as in `Class 2b v 3a`, counts only among moves.
pub(super) fn holds_moves(tokens: &[Token]) -> bool {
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

/// The first word of `tokens` that has a shape which no title has.
pub(super) fn first_move<'a>(tokens: &[Token<'a>]) -> Option<&'a str> {
    tokens.iter().filter_map(Token::word).find(|word| hides_move(word))
}

/// As [`holds_moves`], for any `text`.
pub(super) fn has_moves(text: &str) -> bool {
    holds_moves(&tokens(&normalized(text), &[]))
}

/// The `tokens` that are in no side line. A bracket that is not closed hides nothing.
pub(super) fn outside_brackets<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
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

/// Whether `text` begins like an object of JSON, rather than like a comment in braces.
pub(super) fn begins_json_object(text: &str) -> bool {
    let name = text.strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"')?.split_once('"'));
    name.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// A lone `win` is likelier a title.
fn ends_game(token: &Token) -> bool {
    matches!(token, Token::End(end_word, text) if *end_word != EndWord::MoverWins || !text.is_ascii())
}

fn is_move(word: &str) -> bool {
    WrittenMove(word).is_well_spelled()
}

fn is_latin_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || "*@'+-=×#!?".contains(c)
}

/// Whether some part of `word` has a shape that no title has.
fn hides_move(word: &str) -> bool {
    /// More than any move has.
    const LONGEST: usize = 16;
    let mut previous = ' ';
    word.char_indices().any(|(place, c)| {
        let text = &word[place..];
        let latin_bytes = text.chars().take(LONGEST).take_while(|&c| is_latin_part(c)).map(char::len_utf8).sum();
        let is_inside_word =
            std::mem::replace(&mut previous, c).is_ascii_alphanumeric() && (c.is_ascii_alphanumeric() || c == '@');
        !is_inside_word && (is_latin_move(&text[..latin_bytes]) || begins_japanese_move(text))
    })
}

/// Two squares, a drop or a capture on any board, or any move of this game that names its animal and a lettered square.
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
    // Tanaka's solver adds two letters, and some people leave out the spaces between moves.
    let tail = verify(rest, |tail: &str| tail.len() <= 2 || tail.get(..4).is_some_and(is_move));
    let shaped: IResult<_, _> = (shape, tail).parse(text);
    // `G12` or `B2B` may be a group or a room.
    let is_code = text.len() <= 3 && text.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
    shaped.is_ok() || text.starts_with(|c: char| c.is_ascii_alphabetic()) && !is_code && is_move(text)
}

/// A side's mark with a square, a move of shogi, or a move of this game with more of an animal's name than a particle.
fn begins_japanese_move(text: &str) -> bool {
    let digit = || satisfy(|c| c.is_ascii_digit());
    let marked = (one_of(SIDE_MARKS), opt(satisfy(|c| c.is_ascii_alphabetic())), alt((digit(), one_of("同"))));
    let piece = alt((recognize(japanese_animal), recognize(one_of("金銀桂香龍竜馬"))));
    let shaped: IResult<_, _> =
        alt((recognize(marked), recognize((digit(), one_of("一二三四五六七八九"), piece)))).parse(text);
    let is_named = |mv: &str| mv.ends_with(')') || mv.chars().filter(|c| ('ぁ'..='ヿ').contains(c)).count() > 1;
    shaped.is_ok() || JapaneseMove::length(text).is_some_and(|length| is_named(&text[..length]))
}

/// Whether `word` could be a move on some board: `e4`, `Nf3`, `P-76`, `2a9`.
pub(super) fn resembles_move(word: &str) -> bool {
    let bytes = word.as_bytes();
    let has_run = |length, is_kind: fn(&u8) -> bool| bytes.windows(length).any(|run| run.iter().all(is_kind));
    let is_part = |c: char| is_latin_part(c) && !matches!(c, 'j'..='w' | 'y' | 'z');
    let is_latin = word.len() <= 9 && word.chars().skip(1).all(is_part) && word.starts_with(is_latin_part);
    let has_square = has_run(1, u8::is_ascii_digit) && has_run(1, u8::is_ascii_alphabetic);
    is_move(word) || is_latin && has_square && !has_run(3, u8::is_ascii_digit) && !has_run(4, u8::is_ascii_alphabetic)
}
