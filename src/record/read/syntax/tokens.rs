//! Splits a line of moves into tokens.

use std::borrow::Cow;

use arrayvec::ArrayString;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1};
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{opt, peek, recognize};
use nom::multi::many1_count;
use nom::{IResult, Parser};

use crate::notation::{JapaneseMove, TanakaMove, WrittenMove};
use crate::record::GameResult;
use crate::record::game_record::{ILLEGAL_MOVE, TIME_FORFEIT};
use crate::record::mark::Mark;
use crate::rules::Color;

/// The signs that Japanese text puts before a move to show whose move it is.
pub(super) const SIDE_MARKS: &str = "▲△☗☖○●";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    /// A word that is none of the other kinds of token. It is expected to be a move.
    Word(&'a str),
    /// A move number. The color is `First` for `1.`, `Second` for `1...`, and `None` for a number without dots.
    Number(u64, Option<Color>),
    Mark(Mark),
    Comment(&'a str),
    /// The clock times after a KIF move, without their brackets, such as `00:03/00:00:11`.
    Clock(&'a str),
    /// The name and the value of a PGN tag.
    Tag(&'a str, &'a str),
    /// A comment that is never closed.
    Unclosed,
    /// The bracket that opens a variation.
    Open,
    Close,
    /// A word that ends the game, such as `1-0` or `resign`, with its text.
    End(Ending, &'a str),
}

/// The meaning of a word that ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// The word gives no result, like `中断` (interrupted).
    NoResult,
    /// PGN's `*`, which states that the game has no result.
    Unfinished,
    Result(GameResult),
    MoverWins,
    /// The player to move loses. The text is the value for the PGN tag `Termination`, if the word implies one.
    MoverLoses(Option<&'static str>),
}

impl<'a> Token<'a> {
    pub(crate) fn number(&self) -> Option<u64> {
        if let Self::Number(number, _) = *self { Some(number) } else { None }
    }

    pub(crate) fn word(&self) -> Option<&'a str> {
        if let Self::Word(text) = *self { Some(text) } else { None }
    }
}

/// Returns `text` in Unicode's form NFKC, with `-` for every kind of dash. For example, `２ｃ–２ｂ` becomes `2c-2b`.
pub(crate) fn normalized(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        text.into()
    } else {
        crate::notation::text::nfkc(text).replace(|c| matches!(c, '‐'..='—' | '−'), "-").into()
    }
}

pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '“' | '”' | '„' | '|' | '、' | '。' | '→' | '「'..='』')
}

/// Splits `line`, which must be [`normalized`], into tokens. Each `{` in the line is a placeholder for a comment, tag
/// or clock time that was removed earlier, and is replaced by the next token of `extracted`.
pub(crate) fn tokens<'a>(line: &'a str, extracted: impl IntoIterator<Item = Token<'a>>) -> Vec<Token<'a>> {
    let mut tokens = Vec::new();
    let mut extracted = extracted.into_iter();
    let mut rest = line.trim_start_matches(is_separator);
    while let Some(first) = rest.chars().next() {
        let sign = match first {
            '{' => Some(extracted.next().unwrap_or(Token::Unclosed)),
            '(' => Some(Token::Open),
            ')' => Some(Token::Close),
            _ => None,
        };
        tokens.extend(sign);
        rest = if sign.is_some() { &rest[1..] } else { push_word(rest, &mut tokens) };
        rest = rest.trim_start_matches(is_separator);
    }
    tokens
}

/// Adds the tokens for the first word of `input`, and returns the rest. It always consumes at least one character.
fn push_word<'a>(input: &'a str, tokens: &mut Vec<Token<'a>>) -> &'a str {
    // Japanese moves, and moves in the notation of Tanaka's solver, cannot be split at spaces. They may follow each
    // other without a space, and a Japanese move may contain one.
    if let Some((text, rest)) = JapaneseMove::length(input).map(|length| input.split_at(length))
        && !rest.starts_with(|c| is_japanese_letter(c) && !begins_japanese_word(rest))
    {
        push_move(text, tokens);
        return rest;
    } else if let Some((text, rest)) = input.split_at_checked(TanakaMove::LENGTH)
        && [text, rest].iter().all(|text| TanakaMove::at_start_of(text).is_some())
    {
        tokens.push(Token::Word(text));
        return rest;
    } else if let Some((prose, rest)) = split_prose(input) {
        tokens.push(Token::Comment(prose));
        return rest;
    }
    let origin = opt((char('('), digit1, char(')')));
    let word = recognize((take_till1(|c| is_separator(c) || matches!(c, '(' | ')' | '{')), origin));
    // Polish writes a draw with decimal commas, which would otherwise separate words.
    let word: IResult<_, _> = alt((tag("0,5-0,5"), word)).parse(input);
    let (rest, word) = split_summary(input).or(word.ok()).unwrap_or(("", input));
    let is_numeric = word.bytes().all(|byte| byte.is_ascii_digit() || b".:".contains(&byte));
    let after_number = alt((recognize(many1_count(one_of(".):"))), tag("手目"), peek(recognize(one_of(SIDE_MARKS)))));
    let number: IResult<_, _> = (digit1, after_number).parse(input);
    let value = |digits: &str| digits.parse().unwrap_or(u64::MAX);
    if let Some(ending) = ending(word) {
        tokens.push(Token::End(ending, word));
    } else if let Ok((after, (digits, dots))) = number
        && !(is_numeric && word.ends_with(|c: char| c.is_ascii_digit()) && !dots.starts_with(')'))
    {
        let side = dots.starts_with('.').then_some(if dots.len() > 1 { Color::Second } else { Color::First });
        tokens.push(Token::Number(value(digits), side));
        return after;
    } else if let (Some(Token::Number(_, side)), true) = (tokens.last_mut(), word.starts_with("..") && is_numeric) {
        *side = Some(Color::Second);
    } else if tokens.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()) {
        // A number without a dot is a move number only at the start of a line. Elsewhere it is a time or a score.
        tokens.push(Token::Number(value(word), None));
    } else if let Some(marks) = Mark::all_in(word) {
        tokens.extend(marks.into_iter().map(Token::Mark));
    } else if !is_numeric && !is_filler(word) {
        // A list of moves may end with a full stop, like a sentence.
        push_move(word.strip_suffix('.').filter(|text| WrittenMove(text).is_well_formed()).unwrap_or(word), tokens);
    }
    rest
}

/// If `input` begins with Japanese prose that is directly followed by a move, as in `それから▲C3きりん`, returns the prose and
/// the rest.
fn split_prose(input: &str) -> Option<(&str, &str)> {
    const MAX_CHARS: usize = 40;
    let (end, next) = input.char_indices().take(MAX_CHARS).find(|&(_, c)| !is_japanese_letter(c))?;
    let (prose, rest) = input.split_at(end);
    let is_before_move = end > 0 && SIDE_MARKS.contains(next) && JapaneseMove::length(rest).is_some();
    (is_before_move && ending(prose).is_none() && JapaneseMove::length(prose).is_none()).then_some((prose, rest))
}

/// Splits off a Japanese summary of the result, such as `まで 20手で 後手の勝ち` (the second player won in 20 plies), from the
/// start of `input`. Returns `(rest, summary)`, or `None` if there is no summary.
fn split_summary(input: &str) -> Option<(&str, &str)> {
    /// No real summary is longer than this.
    const MAX_CHARS: usize = 60;
    let mut indices = input.strip_prefix("まで").map(|_| input.char_indices().map(|(index, _)| index))?;
    let ends =
        |&index: &usize| input[index..].starts_with(['{', ')']) || JapaneseMove::length(&input[index..]).is_some();
    let end = indices.by_ref().take(MAX_CHARS).find(ends).or(indices.next()).unwrap_or(input.len());
    ending(&input[..end]).map(|_| (&input[end..], &input[..end]))
}

/// Adds the move in `word`, followed by any marks such as `!?` at its end.
fn push_move<'a>(word: &'a str, tokens: &mut Vec<Token<'a>>) {
    /// Only this many bytes at the end of the word are searched for marks such as `!?`. That is enough for three marks.
    const MAX_BYTES: usize = 12;
    let splits =
        (word.len().saturating_sub(MAX_BYTES).max(1)..word.len()).filter_map(|index| word.split_at_checked(index));
    // A single `=` is not a mark here: in USI it is part of a move, and means "no promotion".
    let mut marked = splits.filter(|(_, marks)| {
        *marks != "=" && marks.starts_with(|c: char| c == 'N' || !c.is_alphanumeric() && !matches!(c, '(' | ')'))
    });
    let split = marked
        .find_map(|(text, marks)| Some((text, Mark::all_in(marks)?)).filter(|_| WrittenMove(text).is_well_formed()));
    let (text, marks) = split.unwrap_or((word, Vec::new()));
    tokens.push(Token::Word(text));
    tokens.extend(marks.into_iter().map(Token::Mark));
}

/// Returns whether `word` can be ignored. In KIF, a `+` after a move only announces a variation further down.
fn is_filler(word: &str) -> bool {
    word.trim_end_matches(':').eq_ignore_ascii_case("moves")
        || word == "+"
        || word.trim_matches(['.', '!', '?']).is_empty()
}

fn is_japanese_letter(c: char) -> bool {
    matches!(c, 'ぁ'..='ヿ' | '一'..='鿿')
}

/// Returns whether `text` can follow a Japanese move without a space. It can if it begins with another move, with prose
/// that runs into a move, or with a word that ends the game.
fn begins_japanese_word(text: &str) -> bool {
    JapaneseMove::length(text).is_some()
        || split_prose(text).is_some()
        || ["まで", "投了", "トライ", "キャッチ"].iter().any(|word| text.starts_with(word))
}

/// Returns the meaning of `word` if it ends a game, and `None` otherwise. Such a word is a score (`1-0`), a keyword of
/// USI or KIF (`resign`, `投了`), or a Japanese summary of the result (`まで20手で後手の勝ち`).
pub(super) fn ending(word: &str) -> Option<Ending> {
    let win = |color| Ending::Result(GameResult::Win(color));
    let draw = Ending::Result(GameResult::Draw);
    // A trailing `+` is ignored. In KIF it only shows that a variation branches off here.
    // Every move passes through here, so the word is lower-cased on the stack. The endings in Latin letters all fit.
    let mut short = ArrayString::<16>::from(word).ok();
    short.iter_mut().for_each(|short| short.make_ascii_lowercase());
    Some(match short.as_deref().unwrap_or(word).trim_end_matches('+') {
        "*" => Ending::Unfinished,
        "中断" | "不詰" | "封じ手" | "トライ" | "キャッチ" => Ending::NoResult,
        "1-0" | "1:0" | "先手勝ち" | "先手の勝ち" => win(Color::First),
        "0-1" | "0:1" | "後手勝ち" | "後手の勝ち" => win(Color::Second),
        "1/2-1/2" | "1⁄2-1⁄2" | "0.5-0.5" | "0.5:0.5" | "0,5-0,5" | "rep_draw" | "draw" | "sennichite" => draw,
        "千日手" | "持将棋" | "引き分け" | "引分け" => draw,
        "win" | "反則勝ち" | "入玉勝ち" | "不戦勝" => Ending::MoverWins,
        "resign" | "resigns" | "投了" | "詰み" | "不戦敗" => Ending::MoverLoses(None),
        "反則負け" => Ending::MoverLoses(Some(ILLEGAL_MOVE)),
        "timeout" | "time_up" | "time-up" | "切れ負け" | "時間切れ" => Ending::MoverLoses(Some(TIME_FORFEIT)),
        "▲投了" | "☗投了" => win(Color::Second),
        "△投了" | "☖投了" => win(Color::First),
        summary if summary.starts_with("まで") => {
            // A summary of the result may name both players, as in 先手の時間切れにより後手の勝ち (the second player wins because the
            // first ran out of time). The winner is the last player named before 勝 (wins). If there is no such player,
            // the loser is the last player named before 負 (loses).
            let side_before = |verb| {
                let (subject, _) = summary.rsplit_once(verb)?;
                let names =
                    [("先手", Color::First), ("下手", Color::First), ("後手", Color::Second), ("上手", Color::Second)];
                let indices = names.into_iter().filter_map(|(name, color)| Some((subject.rfind(name)?, color)));
                indices.max_by_key(|&(index, _)| index).map(|(_, color)| color)
            };
            match side_before('勝').or(side_before('負').map(|loser| !loser)) {
                Some(winner) => win(winner),
                None if ["千日手", "持将棋", "引き分け"].iter().any(|word| summary.contains(word)) => draw,
                None if summary == "まで" || summary.contains('手') => Ending::NoResult,
                None => return None,
            }
        }
        _ => return None,
    })
}

/// Parses a result such as `1-0` in a PGN tag, a JSON field or a CSV cell.
pub(crate) fn stated_result(text: &str) -> Option<GameResult> {
    if let Some(Ending::Result(result)) = ending(&normalized(text.trim())) { Some(result) } else { None }
}
