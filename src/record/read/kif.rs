//! KIF as lishogi writes it, and Japanese moves under any of its headers.

use super::comments::{Stripped, Syntax};
use super::diagram::{Diagram, handicap_start, is_drawing};
use super::draft::{Draft, Heading};
use super::fault::{Cause, Fault};
use super::file::File;
use super::line::{LineKind, is_board, variant};
use super::shape::{has_moves, holds_moves};
use super::source::Line;
use super::tokens::{Token, normalized, tokens};
use crate::notation::{PositionText, WrittenMove};
use crate::record::kif_comment::Meaning;
use crate::rules::Color;

/// A line that stands above the moves.
enum HeadLine<'a> {
    /// The value is as it was written.
    Header(Key, &'a str),
    Drawing,
    Turn(Color),
    /// `手数----指手----`, the last of them.
    Rule,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Key {
    Handicap,
    Rules,
    Player(Color),
    Hand(Color),
    /// With its name in PGN.
    Tag(&'static str),
    /// Prose, which is kept as a comment.
    Note,
    Other,
}

impl<'a> HeadLine<'a> {
    fn of(line: &'a str) -> Option<Self> {
        Some(match line.trim() {
            line if line.starts_with("手数") && line.contains("指手") => Self::Rule,
            line if is_drawing(line) => Self::Drawing,
            "先手番" | "下手番" => Self::Turn(Color::First),
            "後手番" | "上手番" => Self::Turn(Color::Second),
            line => {
                let (key, value) = line.split_once(['：', ':'])?;
                Self::Header(Key::named(key.trim())?, value.trim())
            }
        })
    }
}

impl Key {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "手合割" => Self::Handicap,
            "ルール" => Self::Rules,
            "先手" | "下手" => Self::Player(Color::First),
            "後手" | "上手" => Self::Player(Color::Second),
            "先手の持駒" | "下手の持駒" => Self::Hand(Color::First),
            "後手の持駒" | "上手の持駒" => Self::Hand(Color::Second),
            "棋戦" => Self::Tag("Event"),
            "場所" => Self::Tag("Site"),
            "開始日時" | "対局日" => Self::Tag("Date"),
            "戦型" | "表題" | "備考" => Self::Note,
            "終了日時" | "持ち時間" | "秒読み" | "消費時間" | "先手のチーム" | "後手のチーム" => {
                Self::Other
            }
            _ => return None,
        })
    }
}

/// Whether `line` can only begin KIF: a header, or a first move with its origin.
pub(super) fn begins(line: &str) -> bool {
    let is_first_move = || {
        matches!(Stripped::of(line, Syntax::Kif).tokens()[..], [Token::Number(1, _), Token::Word(text), ..]
        if text.ends_with(')') && WrittenMove(text).is_japanese())
    };
    !line.is_ascii() && (HeadLine::of(line).is_some() || line.trim_start().starts_with(['1', '１']) && is_first_move())
}

/// The number of the ply that a line such as `変化：5手` replaces. It is 0 if that cannot be read.
pub(super) fn side_line(line: &str) -> Option<u64> {
    let rest = line.trim_start().strip_prefix("変化")?.trim_start().strip_prefix(['：', ':'])?;
    Some(normalized(rest).trim_start().split(|c: char| !c.is_ascii_digit()).next()?.parse().unwrap_or(0))
}

/// What follows the star of a comment line.
fn comment(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix(['*', '＊'])
}

/// Reads the game that begins at the next line of `file`, up to a line that `begins_block` of another format.
pub(super) fn read(file: &mut File, begins_block: fn(&str) -> bool) {
    let mut head = Head::default();
    let mut number = 0;
    let has_moves = loop {
        let Some(line) = file.source.peek(0).filter(|line| !line.is_too_long) else { break false };
        number = line.number;
        match (comment(line.text()), HeadLine::of(line.text())) {
            (Some(text), _) => file.keep_comment(text, number),
            (_, Some(HeadLine::Header(key, _)))
                if !matches!(key, Key::Note | Key::Other) && head.keys.contains(&key) =>
            {
                break false;
            }
            (_, Some(HeadLine::Header(key, value))) => {
                head.take_header(key, value, number);
                if key == Key::Note && !value.is_empty() {
                    file.keep_comment(line.text(), number);
                }
            }
            (_, Some(HeadLine::Drawing)) => _ = head.heading.accept(number, head.diagram.draw(line.text(), number)),
            (_, Some(HeadLine::Turn(color))) => head.diagram.turn = Some(color),
            (_, Some(HeadLine::Rule)) => {
                head.moves_in_header.take_if(|(is_numbered, _)| !*is_numbered);
                break file.source.next().is_some();
            }
            _ if line.is_blank() || take_remark(&line, file) => {}
            _ => match own_line(&line, begins_block).as_ref().map(Stripped::tokens) {
                Some(tokens) if holds_moves(&tokens) => {
                    break tokens.iter().find_map(Token::word).is_none_or(|text| !text.is_ascii());
                }
                Some(_) => file.skipped.titles.add(number, line.text()),
                None => break false,
            },
        }
        file.source.next();
    };
    let moves_in_header = head.moves_in_header.take().map(|(_, fault)| fault);
    let mut heading = head.finish(number);
    if has_moves {
        heading.warnings.extend(moves_in_header);
        let draft = file.draft(Heading { is_japanese: true, ..heading }, number);
        read_moves(file, draft, begins_block);
    } else {
        heading.fault = heading.fault.or(moves_in_header);
        // Moves in another notation may follow these headers.
        let game_line = (heading.is_japanese || heading.fault.is_some()).then_some(number);
        file.heading = Heading { game_line, ..heading.or(std::mem::take(&mut file.heading)) };
    }
}

/// Takes a line that KIF keeps for programs: a remark or a bookmark.
fn take_remark(line: &Line, file: &mut File) -> bool {
    let is_bookmark = line.text().trim_start().starts_with('&');
    if is_bookmark {
        file.skipped.remarks.add(line.number, line.text());
    }
    is_bookmark || file.take_remark(line)
}

/// `line` without its comments, unless it begins another kind of record.
fn own_line(line: &Line, begins_block: fn(&str) -> bool) -> Option<Stripped> {
    let stripped = Stripped::of(line.text(), Syntax::Kif);
    // Most lines are a numbered ply, and no other record that begins with a number lacks a slash.
    let is_ply = stripped.text.trim_start().starts_with(|c: char| c.is_ascii_digit()) && !stripped.text.contains('/');
    let is_own = is_ply
        || begins(line.text())
        || !matches!(LineKind::of(&stripped.text), LineKind::Variant(_) | LineKind::Start(_))
            && !begins_block(line.text());
    is_own.then_some(stripped)
}

/// Reads the moves and the side lines of `draft`, and hands it in.
pub(super) fn read_moves(file: &mut File, mut draft: Draft, begins_block: fn(&str) -> bool) {
    draft.has_strict_numbers = true;
    // A line since the last move that is neither a move nor a comment.
    let mut stray: Option<Fault> = None;
    // lishogi's sentence on how the game ended counts only after the last move.
    let mut ending = None;
    while let Some(line) = file.source.peek(0).filter(|line| !line.is_too_long && HeadLine::of(line.text()).is_none()) {
        let number = line.number;
        if let Some(text) = comment(line.text()) {
            // A bullet under a title belongs to the next record.
            if stray.is_some() {
                break;
            }
            match text.strip_prefix(' ').and_then(|text| Meaning::of(text.trim())) {
                Some(Meaning::Marks(marks)) => {
                    file.play(&mut draft, &Vec::from_iter(marks.into_iter().map(Token::Mark)), number)
                }
                meaning => {
                    file.play(&mut draft, &[Token::Comment(text)], number);
                    ending =
                        meaning.filter(|_| !draft.is_in_side_line()).map(|it| (it, draft.plies(), number)).or(ending);
                }
            }
        } else if let Some(ply) = side_line(line.text()) {
            file.skipped.side_lines.add(number, "");
            draft.branch(ply, number);
            stray = None;
        } else if line.text().starts_with("# zlapmy-lwa") || line.text().starts_with("# Game") {
            break;
        } else if !line.is_blank() && !take_remark(&line, file) {
            let Some(stripped) = own_line(&line, begins_block) else { break };
            let tokens = stripped.tokens();
            let has_word = tokens.iter().any(|token| token.word().is_some());
            if matches!(tokens[..], [Token::Close] | [Token::Open])
                || has_word && tokens[0].number().is_none() && !holds_moves(&tokens)
            {
                file.skipped.titles.add(number, line.text());
                stray = Some(Cause::Stray { text: line.text().trim().to_owned(), comment_mark: '*' }.at(number));
            } else if has_word && !goes_on(&draft, &tokens) {
                break;
            } else {
                let stray = stray.take().filter(|_| has_word && draft.plies() > 0 && !draft.is_in_side_line());
                stray.into_iter().for_each(|stray| draft.fail(stray));
                file.play(&mut draft, &tokens, number);
            }
        }
        file.source.next();
    }
    if let Some((Meaning::Ending { result, forfeit, is_on_board }, plies, line)) = ending
        && plies == draft.plies()
    {
        draft.state_result(result, line);
        draft.headers().forfeit = forfeit.or(draft.headers().forfeit);
        if is_on_board && draft.game().is_some_and(|game| game.outcome().is_none()) {
            draft.warn(Cause::Incomplete("the last move does not end the game as this says").at(line));
        }
    }
    file.hand_in(Some(draft));
}

/// Whether the moves in `tokens` belong to `draft`, rather than beginning another game.
fn goes_on(draft: &Draft, tokens: &[Token]) -> bool {
    let is_japanese = tokens.iter().find_map(Token::word).is_some_and(|text| !text.is_ascii());
    let is_numbered = draft.numbering.count > 0;
    let is_over = draft.has_ended || draft.game().is_some_and(|game| game.position().outcome().is_some());
    match (draft.variations.side_plies(), tokens[0].number()) {
        (Some(0), _) => true,
        (None, _) if draft.plies() == 0 => !draft.has_ended,
        (None, Some(number)) if draft.has_ended => draft.numbering.last.is_some_and(|last| number > last),
        (_, Some(number)) => number > 1 && (is_numbered || is_japanese),
        (side_line, None) => is_japanese && !is_numbered && (side_line.is_some() || !is_over),
    }
}

/// What stands above the moves of one game.
#[derive(Default)]
struct Head {
    heading: Heading,
    keys: Vec<Key>,
    /// The value of `手合割`, with its line.
    handicap: Option<(usize, String)>,
    diagram: Diagram,
    /// A book may put a side's name before its moves. The rule under the headers shows that it is a name, unless
    /// the value begins with a move number, which the flag tells.
    moves_in_header: Option<(bool, Fault)>,
}

impl Head {
    fn take_header(&mut self, key: Key, value: &str, line: usize) {
        let heading = &mut self.heading;
        if !self.keys.contains(&key) {
            self.keys.push(key);
        }
        if self.moves_in_header.is_none() && (has_moves(value) || value.split(' ').any(is_board)) {
            self.moves_in_header = Some((
                tokens(&normalized(value), &[]).first().and_then(Token::number).is_some(),
                Cause::MovesInHeader(value.to_owned()).at(line),
            ));
        }
        match key {
            Key::Handicap => self.handicap = Some((line, normalized(value).into_owned())),
            Key::Rules => heading.rules = variant(value).ok().or(heading.rules),
            Key::Player(color) => heading.headers.set_player(color, value),
            Key::Hand(color) => _ = heading.accept(line, self.diagram.hold(color, value, line)),
            Key::Tag("Date") => {
                let day = value.split(['(', '（']).next().unwrap_or_default().split_whitespace();
                let day: Vec<_> = day.filter(|word| !word.contains(':')).collect();
                heading.headers.set_tag("Date", &day.join(" ").replace('/', "."));
            }
            Key::Tag(name) => heading.headers.set_tag(name, value),
            Key::Note | Key::Other => {}
        }
    }

    /// The heading of the game, whose headers end at `last_line`.
    fn finish(self, last_line: usize) -> Heading {
        let mut heading = self.heading;
        let drawn = self.diagram.position().and_then(|(line, position)| heading.accept(line, position));
        let [has_first, has_second] = Color::ALL.map(|color| self.keys.contains(&Key::Hand(color)));
        if has_first != has_second && drawn.is_some_and(|position| position.is_handicap()) {
            heading.warnings.push(Cause::Incomplete("the diagram lacks pieces, and has only one hand").at(last_line));
        }
        let mut named = None;
        if let Some((line, name)) = &self.handicap {
            heading.rules = heading.rules.or(variant(name).ok());
            // lishogi's analysis board says 平手, an even game, whichever game it is.
            let is_even = name.is_empty() || name == "平手" || variant(name).is_ok();
            if !self.diagram.is_begun() {
                named = if is_even {
                    Some(PositionText::start())
                } else {
                    heading.accept(*line, handicap_start(name)).map(Into::into)
                };
            }
        }
        heading.is_japanese = self.handicap.is_some() || self.diagram.is_begun();
        heading.start = drawn.map(Into::into).or(named);
        heading
    }
}
