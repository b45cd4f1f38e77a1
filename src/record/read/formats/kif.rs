//! Parses KIF, the Japanese record format, as lishogi writes it. The moves below the headers may also be written as in
//! Japanese books, such as `▲B2ひよこ`.

use super::kif_diagram::{Diagram, handicap_start, is_drawing};
use super::{Block, Parser};
use crate::notation::{PositionText, WrittenMove};
use crate::record::input_limits::MAX_TAGS;
use crate::record::kif_syntax::{Meaning, TAG_NAMES};
use crate::record::read::builder::{GameBuilder, Header};
use crate::record::read::collector::{Collector, Skipped};
use crate::record::read::diagnostic::{Diagnostic, DiagnosticKind};
use crate::record::read::syntax::{
    Line, Movetext, Syntax, Token, has_moves, holds_moves, is_board, normalized, parse_rules, tokens,
};
use crate::rules::{Color, HandPiece, Move};

/// A line of a KIF game's header, which is everything above the moves.
#[derive(PartialEq, Eq)]
pub(crate) enum HeaderLine<'a> {
    /// A line such as `先手：Ala`, with its value.
    Field(Key<'a>, &'a str),
    /// A part of the board diagram.
    Drawing(&'a str),
    /// `先手番` or `後手番`, which names the player to move.
    Turn(Color),
    /// The text after `手数＝` in a line such as `手数＝1  ▲２二ひよこ  まで`. It gives the number of plies that were played before
    /// the position in the board diagram, and the last of those moves.
    LastMove(&'a str),
    /// `手数----指手----`, the line directly above the moves.
    ColumnTitles,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Key<'a> {
    /// The field `手合割`. Its value is the name of a handicap, or the name of the game (Dōbutsu shogi).
    Handicap,
    Rules,
    Player(Color),
    Hand(Color),
    /// The date, which may be followed by the time of day.
    Date,
    /// A field that is kept as the PGN tag with this name.
    Tag(&'a str),
    /// A field that is kept as a comment on the starting position.
    Comment,
}

impl<'a> HeaderLine<'a> {
    /// Parses `line`, or returns `None` if it is not a header line. KIF allows fields with any name, but unknown names
    /// are accepted only if `is_among_headers` says that the game's moves have not begun yet.
    pub(crate) fn parse(line: &'a str, is_among_headers: bool) -> Option<Self> {
        let line = line.trim();
        if let Some(rest) = line.strip_prefix("手数").filter(|_| !line.contains('：')) {
            let last_move = rest.trim_start().strip_prefix(['＝', '=']).map(Self::LastMove);
            return last_move.or(rest.contains("指手").then_some(Self::ColumnTitles));
        }
        Some(match line {
            _ if is_drawing(line) => Self::Drawing(line),
            "先手番" | "下手番" => Self::Turn(Color::First),
            "後手番" | "上手番" => Self::Turn(Color::Second),
            _ => {
                let (name, value) = line.split_once(['：', ':'])?;
                let is_field = is_among_headers && line[name.len()..].starts_with('：');
                Self::Field(
                    Key::named(name.trim()).or_else(|| Key::unknown(name, line).filter(|_| is_field))?,
                    value.trim(),
                )
            }
        })
    }
}

impl<'a> Key<'a> {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "手合割" => Self::Handicap,
            "ルール" => Self::Rules,
            "先手" | "下手" => Self::Player(Color::First),
            "後手" | "上手" => Self::Player(Color::Second),
            "先手の持駒" | "下手の持駒" => Self::Hand(Color::First),
            "後手の持駒" | "上手の持駒" => Self::Hand(Color::Second),
            "開始日時" | "対局日" => Self::Date,
            "戦型" | "表題" | "備考" => Self::Comment,
            _ => Self::Tag(TAG_NAMES.iter().find(|&&(_, kif_name)| kif_name == name)?.0),
        })
    }

    /// Classifies a field whose name is not a known KIF header. An ASCII name, as in `Round：3`, becomes a PGN tag,
    /// because that is how this program writes PGN tags in KIF. Another name made of letters becomes a comment.
    fn unknown(name: &'a str, line: &str) -> Option<Self> {
        let is_tag = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let is_comment = || name.chars().all(char::is_alphabetic) && name != "変化" && !has_moves(line);
        if is_tag { Some(Self::Tag(name)) } else { is_comment().then_some(Self::Comment) }
    }
}

/// Returns whether `line` can only be KIF: a header, a variation, or a first move such as `1 ２二ひよこ(23)`.
pub(crate) fn begins(line: &str) -> bool {
    let is_first_move = || {
        matches!(Movetext::of(line, Syntax::Kif).tokens()[..], [Token::Number(1, _), Token::Word(text), ..]
        if text.ends_with(')') && WrittenMove(text).is_japanese())
    };
    !line.is_ascii()
        && (HeaderLine::parse(line, false).is_some()
            || variation_ply(line).is_some()
            || line.trim_start().starts_with(['1', '１']) && is_first_move())
}

/// If `line` begins a variation, as `変化：5手` does, returns the number of the ply that the variation replaces. An
/// unreadable number is returned as 0.
pub(crate) fn variation_ply(line: &str) -> Option<u64> {
    let rest = line.trim_start().strip_prefix("変化")?.trim_start().strip_prefix(['：', ':'])?;
    Some(leading_number(&normalized(rest)).unwrap_or(0))
}

pub(crate) fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['*', '＊'])
}

fn leading_number<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.trim_start().split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

#[derive(Default)]
pub(super) struct Kif {
    /// The header lines that have been read for the next game. It is `None` once that game's moves have begun.
    fields: Option<Fields>,
    /// The error for a line after the last move that is neither a move nor a comment. The error is reported only if
    /// more moves follow.
    stray_text: Option<Diagnostic>,
    /// A comment that states a result, such as `* Sente resigns.`, with the number of plies before it and its line
    /// number. The result is used only if no move follows the comment.
    result_comment: Option<(Meaning, usize, usize)>,
}

impl Parser for Kif {
    fn advance(&mut self, block: &mut Block, collector: &mut Collector) -> bool {
        let Some(line) = block.next() else {
            self.finish_game(collector);
            return false;
        };
        let (text, number) = (line.text.trim_start(), line.number);
        if let Some(comment) = text.strip_prefix(['*', '＊']) {
            self.add_comment(comment, number, collector);
        } else if let Some(header_line) = HeaderLine::parse(text, collector.game.is_none()) {
            self.add_header_line(header_line, &line, collector);
        } else if let Some(ply) = variation_ply(text) {
            collector.skip(Skipped::Variation, number, "");
            self.stray_text = None;
            match &mut collector.game {
                Some(game) => game.branch(ply, number),
                None => collector.begin_failed_game(Diagnostic::no_branch(number)),
            }
        } else if text.starts_with('&') {
            // In KIF, a line that begins with `&` is a bookmark.
            collector.skip(Skipped::FileComment, number, text);
        } else if !text.is_empty() && !collector.take_file_comment(&line) {
            self.add_moves(&line, collector);
        }
        true
    }
}

impl Kif {
    fn add_comment(&mut self, text: &str, line: usize, collector: &mut Collector) {
        let meaning = text.strip_prefix(' ').and_then(|text| Meaning::of(text.trim()));
        match (meaning, &collector.game) {
            (Some(Meaning::Marks(marks)), Some(_)) => {
                return collector.play(&Vec::from_iter(marks.into_iter().map(Token::Mark)), line);
            }
            (Some(result), Some(game)) if !game.is_in_variation() => {
                self.result_comment = Some((result, game.plies(), line));
            }
            _ => {}
        }
        collector.play(&[Token::Comment(text.trim())], line);
    }

    fn add_header_line(&mut self, header_line: HeaderLine, line: &Line, collector: &mut Collector) {
        // If a game has no moves, its headers run straight into those of the next game. Only a repeated field then
        // shows that the next game has begun.
        let name = match header_line {
            HeaderLine::Field(key, _) if key != Key::Comment => line.text.split(['：', ':']).next().map(str::trim),
            _ => None,
        };
        let is_repeated = self.fields.iter().flat_map(|fields| &fields.names).any(|known| Some(&**known) == name);
        if collector.game.is_some() || is_repeated {
            self.finish_game(collector);
            collector.finish_position();
        }
        let fields = self.fields.get_or_insert_default();
        if fields.names.len() >= MAX_TAGS && matches!(header_line, HeaderLine::Field(Key::Tag(_), _)) {
            return collector.skip(Skipped::Text, line.number, &line.text);
        }
        fields.names.extend(name.map(str::to_owned));
        fields.add(&header_line, line.number);
        match header_line {
            HeaderLine::Field(Key::Comment, value) if !value.is_empty() => {
                collector.play(&[Token::Comment(&line.text)], line.number);
            }
            HeaderLine::ColumnTitles => {
                // The line of column titles shows that the file is real KIF, not text from a book. A header value that
                // only resembles moves is then harmless, so it is reported only if it has a move number.
                fields.moves_in_field.take_if(|(is_numbered, _)| !*is_numbered);
                self.begin_game(line.number, collector);
            }
            _ => {}
        }
    }

    fn add_moves(&mut self, line: &Line, collector: &mut Collector) {
        let tokens = line.movetext.tokens();
        let has_word = tokens.iter().any(|token| token.word().is_some());
        let is_unnumbered = has_word && tokens[0].number().is_none();
        let is_text = match collector.game {
            None => !holds_moves(&tokens),
            Some(_) => matches!(tokens[..], [Token::Close] | [Token::Open]) || is_unnumbered && !holds_moves(&tokens),
        };
        if is_text {
            let cause = "is no move: a comment begins with *";
            self.stray_text = Some(Diagnostic::about(DiagnosticKind::NoMove, line.number, line.text.trim(), cause));
            return collector.skip(Skipped::Text, line.number, &line.text);
        }
        let is_over = |game: &GameBuilder| is_unnumbered && !game.is_in_variation() && game.is_over_on_board();
        if collector.game.as_ref().is_none_or(is_over) {
            self.begin_game(line.number, collector);
        }
        if let (Some(game), Some(error)) = (&mut collector.game, self.stray_text.take())
            && has_word
            && game.plies() > 0
            && !game.is_in_variation()
        {
            game.fail(error);
        }
        collector.play(&tokens, line.number);
    }

    fn begin_game(&mut self, line: usize, collector: &mut Collector) {
        self.apply_result_comment(collector);
        let (mut header, moves_in_field) = self.fields.take().unwrap_or_default().finish();
        header.warnings.extend(moves_in_field);
        collector.begin_game(Header { implies_dobutsu: true, ..header }, line).has_strict_numbers = true;
    }

    /// Finishes the current game. If there are headers that have no moves yet, they are kept for the next game, because
    /// its moves may follow in another format.
    fn finish_game(&mut self, collector: &mut Collector) {
        self.apply_result_comment(collector);
        collector.finish_game();
        if let Some(fields) = self.fields.take() {
            let last_line = fields.last_line;
            let (mut header, moves_in_field) = fields.finish();
            header.error = header.error.or(moves_in_field);
            let position_line = (header.implies_dobutsu || header.error.is_some()).then_some(last_line);
            collector.next_header = Header { position_line, ..header.or(std::mem::take(&mut collector.next_header)) };
        }
    }

    fn apply_result_comment(&mut self, collector: &mut Collector) {
        if let Some((Meaning::Result { result, termination, is_on_board }, plies, line)) = self.result_comment.take()
            && let Some(game) = collector.game.as_mut().filter(|game| game.plies() == plies)
        {
            game.set_result(result, termination, line);
            if is_on_board && game.game().is_some_and(|game| game.outcome().is_none()) {
                game.warn(Diagnostic::incomplete(line, "the last move does not end the game as this says"));
            }
        }
    }
}

/// The header lines of one game.
#[derive(Default)]
struct Fields {
    header: Header,
    /// The names of the fields so far, such as `先手`.
    names: Vec<String>,
    /// The line number and the value of the field `手合割`, which names a handicap.
    handicap: Option<(usize, String)>,
    diagram: Diagram,
    /// The number of plies that were played before the position in the board diagram, and the player who made the last
    /// of them.
    last_move: (u32, Option<Color>),
    /// The first header value that looks like moves: whether it begins with a move number, and the diagnostic that
    /// reports it. For example, a book may write `先手：▲C3きりん`, and that move must not silently become the first player's
    /// name.
    moves_in_field: Option<(bool, Diagnostic)>,
    last_line: usize,
}

impl Fields {
    fn add(&mut self, header_line: &HeaderLine, line: usize) {
        self.last_line = line;
        match *header_line {
            HeaderLine::Field(key, value) => self.add_field(key, value, line),
            HeaderLine::Drawing(text) => _ = self.header.accept(line, self.diagram.add_line(text, line)),
            HeaderLine::Turn(color) => self.diagram.turn = Some(color),
            HeaderLine::LastMove(text) => {
                let text = normalized(text);
                let word = tokens(&text, []).iter().find_map(Token::word).unwrap_or_default();
                let (mover, target) = WrittenMove(word).mover_and_target();
                self.last_move = (leading_number(&text).unwrap_or(0), mover);
                // Only the target square of the previous move is ever used, so any move to that square will do.
                self.header.previous_move = target.map(|to| Move::Drop { piece: HandPiece::Chick, to });
                if !self.diagram.is_begun() {
                    self.check_for_moves(&text, line);
                }
            }
            HeaderLine::ColumnTitles => {}
        }
    }

    fn add_field(&mut self, key: Key, value: &str, line: usize) {
        // A PGN tag that was copied into KIF, such as `Opening`, may legitimately contain moves, so it is not checked.
        if !matches!(key, Key::Tag(name) if TAG_NAMES.iter().all(|&(known, _)| known != name)) {
            self.check_for_moves(value, line);
        }
        let header = &mut self.header;
        match key {
            Key::Handicap => self.handicap = Some((line, normalized(value).into_owned())),
            Key::Rules => header.rules = parse_rules(value).ok().or(header.rules),
            Key::Player(color) => header.headers.set_player(color, value),
            Key::Hand(color) => _ = header.accept(line, self.diagram.set_hand(color, value, line)),
            Key::Date => {
                // The value looks like `2026/05/01(金) 10:00:00`, with the weekday in brackets.
                let words = value.split_whitespace().map(|word| word.split(['(', '（']).next().unwrap_or_default());
                let (time, day): (Vec<_>, Vec<_>) = words.partition(|word| word.contains(':'));
                header.headers.set_tag("Date", &day.join(" ").replace('/', "."));
                time.first().into_iter().for_each(|time| header.headers.set_tag("Time", time));
            }
            Key::Tag(name) => header.headers.set_tag(name, value),
            Key::Comment => {}
        }
    }

    fn check_for_moves(&mut self, value: &str, line: usize) {
        if self.moves_in_field.is_none() && (has_moves(value) || value.split(' ').any(is_board)) {
            let is_numbered = tokens(&normalized(value), []).first().and_then(Token::number).is_some();
            let cause = "stands in a header, where moves are not read";
            self.moves_in_field = Some((is_numbered, Diagnostic::about(DiagnosticKind::StrayMove, line, value, cause)));
        }
    }

    /// Returns the game's header. If the value of a field looks like moves, also returns the diagnostic that reports
    /// it.
    fn finish(mut self) -> (Header, Option<Diagnostic>) {
        let mut header = self.header;
        let (earlier_plies, last_mover) = self.last_move;
        self.diagram.turn = self.diagram.turn.or(last_mover.map(|mover| !mover));
        let drawn = self.diagram.position().and_then(|(line, position)| header.accept(line, position));
        let [has_first, has_second] =
            Color::ALL.map(|color| self.names.iter().any(|name| Key::named(name) == Some(Key::Hand(color))));
        if has_first != has_second && drawn.is_some_and(|position| position.is_handicap()) {
            let evidence = "the diagram lacks pieces, and has only one hand";
            header.warnings.push(Diagnostic::incomplete(self.last_line, evidence));
        }
        header.start = drawn.map(PositionText::from);
        header.start.iter_mut().for_each(|start| start.ply = earlier_plies.saturating_add(1));
        header.implies_dobutsu = self.handicap.is_some() || self.diagram.is_begun();
        if let Some((line, name)) = &self.handicap {
            header.rules = header.rules.or(parse_rules(name).ok());
            // lishogi's analysis board writes 平手 (no handicap) for every shogi variant, including Dōbutsu shogi.
            let is_even = name.is_empty() || name == "平手" || parse_rules(name).is_ok();
            if !self.diagram.is_begun() {
                let start = if is_even { Ok(PositionText::start()) } else { handicap_start(name).map(Into::into) };
                header.start = header.accept(*line, start);
            }
        }
        (header, self.moves_in_field.map(|(_, diagnostic)| diagnostic))
    }
}
