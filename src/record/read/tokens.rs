//! Cuts a line of moves into words, and tells such a line from a title.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1, take_while_m_n};
use nom::character::complete::{alphanumeric1, anychar, digit1, one_of, satisfy};
use nom::combinator::{eof, opt, peek, recognize, verify};
use nom::multi::many1_count;
use nom::sequence::terminated;
use nom::{IResult, Parser};
use unicode_normalization::UnicodeNormalization;

use crate::notation::{JapaneseMove, WrittenMove, japanese_animal};
use crate::record::GameResult;
use crate::record::game_record::Forfeit;
use crate::rules::{Color, Square};

const SIDE_MARKS: &str = "▲△☗☖○●";

/// A word of the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// Whatever is none of the others.
    Move(&'a str),
    Number(u64),
    End(EndWord),
}

/// What the word that ends a game says of its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EndWord {
    Open,
    Stated(GameResult),
    MoverWins,
    MoverLoses,
    /// By the mover.
    Forfeit(Forfeit),
}

impl<'a> Token<'a> {
    pub(super) fn number(&self) -> Option<u64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    pub(super) fn move_text(&self) -> Option<&'a str> {
        if let Self::Move(text) = *self { Some(text) } else { None }
    }
}

/// `text` without full-width letters, digits and signs, half-width kana, long dashes, or accents apart from their letters.
pub(super) fn normalized(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        text.into()
    } else {
        text.nfkc().map(|c| if matches!(c, '‐'..='—' | '−') { '-' } else { c }).collect::<String>().into()
    }
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '“' | '”' | '„' | '|' | '、' | '。' | '→')
}

/// The words of a [`normalized`] `line`.
pub(super) fn tokens(line: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = line.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let (after, token) = next_token(rest);
        tokens.extend(token);
        rest = after.trim_start_matches(is_separator);
    }
    tokens
}

/// Takes at least one character. Some words say nothing.
fn next_token(input: &str) -> (&str, Option<Token<'_>>) {
    // Japanese moves may run on without a space, or hold one.
    if let Some((text, rest)) = JapaneseMove::length(input).map(|length| input.split_at(length))
        && !rest.starts_with(|c| is_japanese_letter(c) && !begins_japanese_word(rest))
    {
        return (rest, Some(Token::Move(text)));
    }
    let after_number = alt((recognize(many1_count(one_of(".):"))), tag("手目"), peek(recognize(one_of(SIDE_MARKS)))));
    let number: IResult<_, _> = terminated(digit1, after_number).parse(input);
    if let Ok((rest, digits)) = number {
        return (rest, Some(Token::Number(digits.parse().unwrap_or(u64::MAX))));
    }
    let word: IResult<_, _> = take_till1(is_separator).parse(input);
    // A book's summary is a sentence.
    let (rest, word) = word.ok().filter(|_| !input.starts_with("まで")).unwrap_or(("", input));
    let is_filler = word.trim_end_matches(':').eq_ignore_ascii_case("moves")
        || word.starts_with('$')
        || word.trim_matches(['.', '!', '?']).is_empty();
    let token = match end_word(word) {
        Some(end_word) => Some(Token::End(end_word)),
        None if word.bytes().all(|byte| byte.is_ascii_digit()) => Some(Token::Number(word.parse().unwrap_or(u64::MAX))),
        None => (!is_filler).then_some(Token::Move(word)),
    };
    (rest, token)
}

fn is_japanese_letter(c: char) -> bool {
    matches!(c, 'ぁ'..='ヿ' | '一'..='鿿')
}

/// Whether `text` begins with what may follow a move at once: another, or the end of the game.
fn begins_japanese_word(text: &str) -> bool {
    JapaneseMove::length(text).is_some()
        || ["まで", "投了", "トライ", "キャッチ"].iter().any(|word| text.starts_with(word))
}

/// What `word` says, if it ends a game: a score, a word of USI or of KIF, or a book's `まで20手で後手の勝ち`.
fn end_word(word: &str) -> Option<EndWord> {
    let win = |color| EndWord::Stated(GameResult::Win(color));
    Some(match word.to_ascii_lowercase().as_str() {
        "*" | "中断" | "不詰" | "封じ手" | "トライ" | "キャッチ" => EndWord::Open,
        "1-0" | "先手勝ち" | "先手の勝ち" => win(Color::First),
        "0-1" | "後手勝ち" | "後手の勝ち" => win(Color::Second),
        "1/2-1/2" | "1⁄2-1⁄2" | "rep_draw" | "draw" | "sennichite" | "千日手" | "持将棋" | "引き分け" => {
            EndWord::Stated(GameResult::Draw)
        }
        "win" | "反則勝ち" | "入玉勝ち" | "不戦勝" => EndWord::MoverWins,
        "詰み" | "反則負け" | "不戦敗" => EndWord::MoverLoses,
        "resign" | "resigns" | "投了" | "▲投了" | "△投了" | "☗投了" | "☖投了" => {
            EndWord::Forfeit(Forfeit::Resignation)
        }
        "timeout" | "time_up" | "切れ負け" | "時間切れ" => EndWord::Forfeit(Forfeit::Timeout),
        summary if summary.starts_with("まで") => {
            let says = |words: &[&str]| words.iter().any(|word| summary.contains(word));
            let named = [says(&["先手", "下手"]), says(&["後手", "上手"])];
            match (Color::ALL.into_iter().find(|color| named[color.index()]), says(&["勝"]), says(&["負"])) {
                (Some(color), true, _) => win(color),
                (Some(color), _, true) => win(!color),
                _ if says(&["千日手", "持将棋", "引き分け"]) => EndWord::Stated(GameResult::Draw),
                _ => EndWord::Open,
            }
        }
        _ => return None,
    })
}

/// The result that a tag, a field or a cell states.
pub(super) fn stated_result(text: &str) -> Option<GameResult> {
    if let Some(EndWord::Stated(result)) = end_word(&normalized(text.trim())) { Some(result) } else { None }
}

/// Whether a line is meant as moves, be they mistyped or of another game, rather than as a title.
pub(super) fn holds_moves(tokens: &[Token]) -> bool {
    let words: Vec<_> = tokens.iter().filter_map(Token::move_text).collect();
    let is_move = |word: &&str| WrittenMove(word).is_well_spelled();
    if words.iter().any(|word| is_surely_a_move(word)) || !words.is_empty() && words.iter().all(is_move) {
        return true;
    }
    let is_alike = |word: &&str| is_move(word) || resembles_move(word);
    let alike = words.iter().filter(|word| is_alike(word)).count();
    match tokens {
        [Token::End(end_word)] => *end_word != EndWord::MoverWins,
        [Token::Number(_), Token::End(_)] => true,
        [Token::Move(word)] => alike == 1 && word.len() > 3 || word.len() <= 5 && begins_with_squares(word, 1),
        [Token::Number(_), Token::Move(word), ..] if is_alike(word) => true,
        // Words of a title may look like moves too, as in `Class 2b v 3a`, but it does not begin with one.
        _ if words.first().is_some_and(is_alike) => alike >= 2 && 2 * alike >= words.len(),
        _ => {
            alike >= 3 && 2 * alike >= words.len()
                || words.iter().filter(|word| word.len() > 2 && is_move(word)).count() >= 2
        }
    }
}

fn begins_with_squares(word: &str, count: usize) -> bool {
    (0..count).all(|place| word.get(2 * place..2 * place + 2).is_some_and(|text| text.parse::<Square>().is_ok()))
}

/// Whether `word` has a shape that no title has: two squares or steps that run on, a drop, or a side's mark and a square.
fn is_surely_a_move(word: &str) -> bool {
    let letter = || satisfy(|c| c.is_ascii_alphabetic());
    let digit = || satisfy(|c| c.is_ascii_digit());
    let shape: IResult<_, _> = alt((
        recognize((digit(), letter(), digit(), letter())),
        recognize((letter(), digit(), letter(), digit())),
        recognize((letter(), one_of("*@"), alphanumeric1)),
    ))
    .parse(word);
    let marked: IResult<_, _> = (one_of(SIDE_MARKS), alt((recognize((opt(letter()), digit())), tag("同")))).parse(word);
    shape.is_ok_and(|(rest, _)| rest.len() <= 2) || marked.is_ok() || begins_with_squares(word, 4)
}

/// Whether `word` could be a move on some board: `Cxb9`, `Nf3`, `P-76`, `+B3B2HI`, `7六歩`.
fn resembles_move(word: &str) -> bool {
    let place = || satisfy(|c| matches!(c.to_ascii_lowercase(), 'a'..='i' | '0'..='9'));
    let is_part =
        |c: char| matches!(c, 'a'..='i' | '0'..='9' | 'A'..='Z' | 'x' | '-' | '*' | '@' | '=' | '+' | '#' | '!' | '?');
    let latin: IResult<_, _> =
        (opt(one_of("+-")), satisfy(|c| c.is_ascii_alphanumeric()), take_while_m_n(1, 8, is_part), eof).parse(word);
    // A square has a digit, but not three together, and a move has at most three letters before its first.
    let letters_before =
        word.chars().take_while(|c| !c.is_ascii_digit()).filter(|c| c.is_ascii_alphabetic() && *c != 'x').count();
    let has_long_number = word.as_bytes().windows(3).any(|three| three.iter().all(u8::is_ascii_digit));
    let has_square = word.contains(|c: char| c.is_ascii_digit()) && word.contains(|c: char| c.is_ascii_alphabetic());
    let row = verify(anychar, |&c| c.is_ascii_digit() || "一二三四五六七八九".contains(c));
    let japanese: IResult<_, _> =
        (place(), row, alt((recognize(japanese_animal), recognize(one_of("金銀桂香龍竜馬"))))).parse(word);
    latin.is_ok() && has_square && letters_before <= 3 && !has_long_number || japanese.is_ok()
}
