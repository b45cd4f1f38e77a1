//! Cuts a line of moves into its words.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1};
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{opt, peek, recognize};
use nom::multi::many1_count;
use nom::{IResult, Parser};

use crate::notation::{JapaneseMove, WrittenMove};
use crate::record::GameResult;
use crate::record::game_record::Forfeit;
use crate::record::mark::Mark;
use crate::rules::Color;

pub(super) const SIDE_MARKS: &str = "▲△☗☖○●";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// Whatever is none of the others, and so must be a move.
    Word(&'a str),
    /// With the side that one dot or three stand for.
    Number(u64, Option<Color>),
    Mark(Mark),
    Comment(&'a str),
    /// A comment that never ends.
    Unclosed,
    /// The brackets of a side line.
    Open,
    Close,
    /// With its text.
    End(EndWord, &'a str),
}

/// What the word that ends a game says of its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EndWord {
    /// Nothing.
    Open,
    /// That there is none.
    Unfinished,
    Stated(GameResult),
    MoverWins,
    MoverLoses,
    /// By this player, or else by the mover.
    Forfeit(Forfeit, Option<Color>),
}

impl<'a> Token<'a> {
    pub(super) fn number(&self) -> Option<u64> {
        if let Self::Number(number, _) = *self { Some(number) } else { None }
    }

    pub(super) fn word(&self) -> Option<&'a str> {
        if let Self::Word(text) = *self { Some(text) } else { None }
    }
}

/// `text` without full-width letters, digits and signs, half-width kana, long dashes, or accents apart from their letters.
pub(super) fn normalized(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        text.into()
    } else {
        crate::notation::text::composed(text).replace(|c| matches!(c, '‐'..='—' | '−'), "-").into()
    }
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '“' | '”' | '„' | '|' | '、' | '。' | '→' | '「'..='』')
}

/// The words of a [`normalized`] `line`, in which a `{` stands for each of `comments`.
pub(super) fn tokens<'a>(line: &'a str, comments: &'a [String]) -> Vec<Token<'a>> {
    let mut tokens = Vec::new();
    let mut comments = comments.iter();
    let mut rest = line.trim_start_matches(is_separator);
    while let Some(first) = rest.chars().next() {
        let sign = match first {
            '{' => Some(comments.next().map_or(Token::Unclosed, |text| Token::Comment(text))),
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

/// Adds what the first word of `input` says, if anything, and returns the rest. It takes at least one character.
fn push_word<'a>(input: &'a str, tokens: &mut Vec<Token<'a>>) -> &'a str {
    // Japanese moves may run on without a space, or hold one.
    if let Some((text, rest)) = JapaneseMove::length(input).map(|length| input.split_at(length))
        && !rest.starts_with(|c| is_japanese_letter(c) && !begins_japanese_word(rest))
    {
        push_move(text, tokens);
        return rest;
    }
    let origin = opt((char('('), digit1, char(')')));
    let word = recognize((take_till1(|c| is_separator(c) || matches!(c, '(' | ')' | '{')), origin));
    // A Polish score has commas.
    let word: IResult<_, _> = alt((tag("0,5-0,5"), word)).parse(input);
    let (rest, word) = split_summary(input).or(word.ok()).unwrap_or(("", input));
    let is_figure = word.bytes().all(|byte| byte.is_ascii_digit() || b".:".contains(&byte));
    let after_number = alt((recognize(many1_count(one_of(".):"))), tag("手目"), peek(recognize(one_of(SIDE_MARKS)))));
    let number: IResult<_, _> = (digit1, after_number).parse(input);
    let value = |digits: &str| digits.parse().unwrap_or(u64::MAX);
    if let Some(end_word) = end_word(word) {
        tokens.push(Token::End(end_word, word));
    } else if let Ok((after, (digits, dots))) = number
        && !(is_figure && word.ends_with(|c: char| c.is_ascii_digit()) && !dots.starts_with(')'))
    {
        let side = dots.starts_with('.').then_some(if dots.len() > 1 { Color::Second } else { Color::First });
        tokens.push(Token::Number(value(digits), side));
        return after;
    } else if let (Some(Token::Number(_, side)), true) = (tokens.last_mut(), word.starts_with("..") && is_figure) {
        *side = Some(Color::Second);
    } else if tokens.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()) {
        // Further on in a line, a figure without a dot is a time or a score.
        tokens.push(Token::Number(value(word), None));
    } else if let Some(marks) = Mark::all_in(word) {
        tokens.extend(marks.into_iter().map(Token::Mark));
    } else if !is_figure && !is_filler(word) {
        // A sentence of moves may end in a full stop.
        push_move(word.strip_suffix('.').filter(|text| WrittenMove(text).is_well_spelled()).unwrap_or(word), tokens);
    }
    rest
}

/// What follows a book's summary such as `まで 20手で 後手の勝ち`, and that sentence, if `input` begins with one.
fn split_summary(input: &str) -> Option<(&str, &str)> {
    /// More than any summary has.
    const MAX_CHARS: usize = 60;
    let mut places = input.strip_prefix("まで").map(|_| input.char_indices().map(|(place, _)| place))?;
    let ends =
        |&place: &usize| input[place..].starts_with(['{', ')']) || JapaneseMove::length(&input[place..]).is_some();
    let end = places.by_ref().take(MAX_CHARS).find(ends).or(places.next()).unwrap_or(input.len());
    end_word(&input[..end]).map(|_| (&input[end..], &input[..end]))
}

/// Adds the move in `word`, and any marks at its end.
fn push_move<'a>(word: &'a str, tokens: &mut Vec<Token<'a>>) {
    /// Enough for three marks.
    const MAX_BYTES: usize = 12;
    let splits =
        (word.len().saturating_sub(MAX_BYTES).max(1)..word.len()).filter_map(|place| word.split_at_checked(place));
    // In USI a lone `=` belongs to the move.
    let mut marked = splits.filter(|(_, marks)| {
        *marks != "=" && marks.starts_with(|c: char| c == 'N' || !c.is_alphanumeric() && !matches!(c, '(' | ')'))
    });
    let split = marked
        .find_map(|(text, marks)| Some((text, Mark::all_in(marks)?)).filter(|_| WrittenMove(text).is_well_spelled()));
    let (text, marks) = split.unwrap_or((word, Vec::new()));
    tokens.push(Token::Word(text));
    tokens.extend(marks.into_iter().map(Token::Mark));
}

/// Whether `word` says nothing. In KIF a lone `+` tells of a side line that comes later.
fn is_filler(word: &str) -> bool {
    word.trim_end_matches(':').eq_ignore_ascii_case("moves")
        || word == "+"
        || word.trim_matches(['.', '!', '?']).is_empty()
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
    let draw = EndWord::Stated(GameResult::Draw);
    // In KIF a `+` tells of a side line.
    Some(match word.to_ascii_lowercase().trim_end_matches('+') {
        "*" => EndWord::Unfinished,
        "中断" | "不詰" | "封じ手" | "トライ" | "キャッチ" => EndWord::Open,
        "1-0" | "1:0" | "先手勝ち" | "先手の勝ち" => win(Color::First),
        "0-1" | "0:1" | "後手勝ち" | "後手の勝ち" => win(Color::Second),
        "1/2-1/2" | "1⁄2-1⁄2" | "0.5-0.5" | "0.5:0.5" | "0,5-0,5" | "rep_draw" | "draw" | "sennichite" => draw,
        "千日手" | "持将棋" | "引き分け" | "引分け" => draw,
        "win" | "反則勝ち" | "入玉勝ち" | "不戦勝" => EndWord::MoverWins,
        "詰み" | "反則負け" | "不戦敗" => EndWord::MoverLoses,
        "resign" | "resigns" | "投了" => EndWord::Forfeit(Forfeit::Resignation, None),
        "▲投了" | "☗投了" => EndWord::Forfeit(Forfeit::Resignation, Some(Color::First)),
        "△投了" | "☖投了" => EndWord::Forfeit(Forfeit::Resignation, Some(Color::Second)),
        "timeout" | "time_up" | "time-up" | "切れ負け" | "時間切れ" => EndWord::Forfeit(Forfeit::Timeout, None),
        summary if summary.starts_with("まで") => {
            // A summary may name both sides: 先手の時間切れにより後手の勝ち.
            let side_before = |verb| {
                let (subject, _) = summary.rsplit_once(verb)?;
                let names =
                    [("先手", Color::First), ("下手", Color::First), ("後手", Color::Second), ("上手", Color::Second)];
                let places = names.into_iter().filter_map(|(name, color)| Some((subject.rfind(name)?, color)));
                places.max_by_key(|&(place, _)| place).map(|(_, color)| color)
            };
            match side_before('勝').or(side_before('負').map(|loser| !loser)) {
                Some(winner) => win(winner),
                None if ["千日手", "持将棋", "引き分け"].iter().any(|word| summary.contains(word)) => draw,
                None if summary == "まで" || summary.contains('手') => EndWord::Open,
                None => return None,
            }
        }
        _ => return None,
    })
}

/// The result that a tag, a field or a cell states.
pub(super) fn stated_result(text: &str) -> Option<GameResult> {
    if let Some(EndWord::Stated(result)) = end_word(&normalized(text.trim())) { Some(result) } else { None }
}
