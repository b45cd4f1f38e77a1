//! A spreadsheet's CSV: a row for each game or position, or one for each ply.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::comments::{Stripped, Syntax};
use super::draft::{Draft, Heading};
use super::fault::Cause;
use super::file::File;
use super::line::{LineKind, is_board, variant};
use super::link;
use super::shape::{has_moves, holds_moves};
use super::source::Source;
use super::tokens::{Token, is_separator, normalized, tokens};
use crate::rules::Color;

const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    Position,
    Moves,
    /// One move: the row's only one after a position, and else the next of a game that has a row for each.
    Move,
    Game,
    Ply,
    Variant,
    Player(Color),
    Result,
    Other,
}

impl Column {
    fn named(name: &str) -> Self {
        match name.to_lowercase().replace([' ', '_', '-'], "").trim_end_matches(':') {
            "sfen" | "fen" | "position" | "start" | "initialsfen" | "startsfen" | "pozycja" | "局面" => {
                Self::Position
            }
            "moves" | "usi" | "record" | "ruchy" | "zapis" | "棋譜" => Self::Moves,
            "move" | "ruch" | "指し手" => Self::Move,
            "game" | "partia" => Self::Game,
            "ply" | "no" | "no." | "nr" | "#" | "手数" => Self::Ply,
            "variant" | "rules" | "wariant" => Self::Variant,
            "first" | "firstplayer" | "player1" | "white" | "sente" | "pierwszy" | "先手" => {
                Self::Player(Color::First)
            }
            "second" | "secondplayer" | "player2" | "black" | "gote" | "drugi" | "後手" => {
                Self::Player(Color::Second)
            }
            "result" | "wynik" | "結果" => Self::Result,
            _ => Self::Other,
        }
    }
}

/// Whether `cell` heads a column of positions or of moves.
fn names_games(cell: &str) -> bool {
    matches!(Column::named(unquoted(cell)), Column::Position | Column::Moves | Column::Move)
}

/// Whether `line` is one that a spreadsheet puts above its rows, and that says nothing else.
pub(super) fn is_preamble(line: &str) -> bool {
    line.trim().trim_matches('"').starts_with("sep=") || names_games(line)
}

/// The rows under one header, or one row that has none.
pub(super) struct Table {
    separator: char,
    parser: csv_core::Reader,
    columns: Vec<Column>,
    has_header: bool,
    /// Whether the header may be a title, such as `Moves, with comments`.
    is_sentence: bool,
}

/// The cells of a row, each with what it holds.
struct Row(Vec<(Column, String)>);

impl Row {
    fn cells(&self, columns: &[Column]) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|(column, text)| columns.contains(column) && !text.is_empty()).map(|(_, text)| &**text)
    }

    fn cell(&self, column: Column) -> Option<&str> {
        self.0.iter().find(|(known, text)| *known == column && !text.is_empty()).map(|(_, text)| &**text)
    }
}

impl Table {
    /// The table that begins at the next line of `source`: at a header that its first game fits, or at a lone row.
    pub(super) fn at(source: &mut Source) -> Option<Self> {
        /// How far below the header the first row may be.
        const MAX_LINES: usize = 20;
        let line = source.peek(0)?;
        let text = line.text().trim_end();
        if text.trim_start().starts_with(['%', '{'])
            || text.strip_prefix('#').is_some_and(|rest| !rest.starts_with(SEPARATORS))
        {
            return None;
        }
        let Some(mut table) = Self::with_header(text) else {
            return separators_in(text).find_map(|separator| Self::without_header(text, separator));
        };
        let mut fits =
            |text: &str| Some(table.fits(text) || has_open_quote(text)).filter(|&fits| fits || has_game(text));
        let is_table = source.ahead().take(MAX_LINES).skip(1).find_map(|line| fits(line.text()));
        is_table.unwrap_or(true).then_some(table)
    }

    fn new(separator: char, has_header: bool) -> Self {
        let parser = ReaderBuilder::new().delimiter(separator as u8).build();
        Self { separator, parser, columns: Vec::new(), has_header, is_sentence: false }
    }

    /// The table whose header is `line`, if that names a column of positions or of moves, and holds none.
    fn with_header(line: &str) -> Option<Self> {
        let separator = separators_in(line).find(|&separator| line.split(separator).any(names_games))?;
        let mut table =
            Self { is_sentence: line.contains(", ") || line.trim_end().ends_with(','), ..Self::new(separator, true) };
        table.columns = table.cut(line).iter().map(|name| Column::named(name)).collect();
        (table.columns.len() > 1 && !has_game(line)).then_some(table)
    }

    /// The table of `line` alone, if that has a position in one cell, and in another something that is no move.
    fn without_header(line: &str, separator: char) -> Option<Self> {
        let is_position = |text: &str| {
            text.split_whitespace().count() > 2
                && !text.contains(" moves ")
                && matches!(LineKind::of(&normalized(text)), LineKind::Start(start) if start.position.is_ok())
        };
        let mut table = line.contains('/').then(|| Self::new(separator, false))?;
        let place = table.cut(line).iter().position(|text| is_position(text))?;
        table.columns = [vec![Column::Other; place], vec![Column::Position]].concat();
        let row = table.row(line);
        let is_text = |text: &str| !text.starts_with(['#', '%', '{', '(']) && !has_game(text);
        (row.cell(Column::Other).is_some() && row.cells(&[Column::Other]).all(is_text)).then_some(table)
    }

    fn has(&self, column: Column) -> bool {
        self.columns.contains(&column)
    }

    /// The cells of the row `text`.
    fn cut(&mut self, text: &str) -> Vec<String> {
        let mut cells = Vec::new();
        let mut input = text.as_bytes();
        let mut cell = vec![0; input.len() + 1];
        let mut length = 0;
        self.parser.reset();
        loop {
            let (result, read, written) = self.parser.read_field(input, &mut cell[length..]);
            input = &input[read..];
            length += written;
            match result {
                ReadFieldResult::Field { .. } => {
                    cells.push(unquoted(&String::from_utf8_lossy(&cell[..std::mem::take(&mut length)])).to_owned());
                }
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull | ReadFieldResult::End => return cells,
            }
        }
    }

    fn row(&mut self, text: &str) -> Row {
        let cells = self.cut(text);
        // Moves that were not quoted spill over the last column.
        let last = self.columns.last().copied().filter(|&last| last == Column::Moves).unwrap_or(Column::Other);
        let mut row = Row(self.columns.iter().copied().chain(std::iter::repeat(last)).zip(cells).collect());
        // A list of moves with their values, as `2c2b=-76`, is no game.
        let has_value = |word: &str| word.split_once('=').is_some_and(|(_, value)| value.parse::<i32>().is_ok());
        for (column, text) in &mut row.0 {
            if *column == Column::Moves && text.split_whitespace().all(has_value) {
                *column = Column::Other;
            }
        }
        // Where no header names the moves, they follow the position. In format 1's table of positions they do not count.
        let is_format_1 = self.has_header && self.separator == '\t' && self.columns[0] == Column::Position;
        if !self.has(Column::Moves) && !self.has(Column::Move) && !is_format_1 {
            let after = row.0.iter_mut().skip_while(|(column, _)| *column != Column::Position).skip(1);
            let unnamed = after.filter(|(column, text)| *column == Column::Other && !text.is_empty());
            for (column, _) in unnamed.take_while(|(_, text)| is_moves(text) || text.eq_ignore_ascii_case("moves")) {
                *column = Column::Moves;
            }
        }
        row
    }

    /// Whether `line` is a row of this table by its own looks. A line of another record may stand under a header.
    fn fits(&mut self, line: &str) -> bool {
        let row = self.row(line);
        let has_moves = row.cells(&[Column::Moves, Column::Move]).next().is_some_and(is_moves);
        let is_foreign = |(column, text): &(Column, String)| match column {
            // A score sheet numbers its turns under `Move`, and has the moves under the players.
            Column::Moves | Column::Move => is_start(text) || matches!(tokens(text, &[])[..], [Token::Number(..)]),
            Column::Player(_) => !has_moves && begins_with_game(text),
            Column::Result => false,
            _ => (!has_moves || self.is_sentence) && begins_with_game(text),
        };
        let is_bad_row = row.0.len() >= self.columns.len()
            && row.cells(&[Column::Position, Column::Moves, Column::Move]).next().is_some()
            && !(row.cell(Column::Position).is_some() && is_moves(line));
        row.0.len() > 1
            && (row.cell(Column::Position).is_some_and(is_start)
                || (has_moves || is_bad_row) && !row.0.iter().any(is_foreign))
    }

    /// Reads the rows up to a line that `begins_block` of another format, or holds a game and is no row.
    pub(super) fn read(mut self, file: &mut File, begins_block: fn(&str) -> bool) {
        // The game that has a row for each ply, with its cell in the column of games.
        let mut running: Option<(Draft, Option<String>)> = None;
        let mut follows_row = false;
        file.source.skip(self.has_header.into());
        while let Some(line) = file.source.peek(0).filter(|line| !line.is_too_long) {
            let (text, lines) = self.join_quoted_lines(line.text(), &mut file.source);
            let has_separator = |text: &str| text.contains(self.separator);
            // Among rows, a short line is a row too. After the last, it may be a position that moves follow.
            let is_among_rows = follows_row
                && (has_separator(&text) || file.source.peek(lines).is_some_and(|next| has_separator(next.text())));
            let is_link = link::has_link(&text);
            if self.has_header && (begins_block(&text) && !is_link || Self::with_header(&text).is_some()) {
                break;
            } else if is_link && !self.fits(&text) {
                file.hand_in(running.take().map(|(draft, _)| draft));
                link::read(file);
                continue;
            } else if text.chars().all(is_separator) || !text.starts_with("#,") && file.take_remark(&line) {
                follows_row = false;
            } else if !self.has_header || is_among_rows && has_game(&text) || self.fits(&text) {
                let row = self.row(&text);
                self.take(&row, line.number, &mut running, file);
                follows_row = true;
            } else if has_game(&text) || matches!(LineKind::of(&normalized(&text)), LineKind::Variant(_)) {
                break;
            } else {
                file.skipped.titles.add(line.number, &text);
                follows_row = false;
            }
            file.source.skip(lines);
            if !self.has_header {
                break;
            }
        }
        file.hand_in(running.map(|(draft, _)| draft));
    }

    /// The row that begins with `first`, the next line of `source`, and how many lines it has. A quote may span some.
    fn join_quoted_lines(&self, first: &str, source: &mut Source) -> (String, usize) {
        let opens_cell = first.split(self.separator).any(|cell| cell.starts_with('"'));
        let closing = (opens_cell && has_open_quote(first))
            .then(|| source.ahead().skip(1).position(|line| has_open_quote(line.text())))
            .flatten();
        let lines = closing.map_or(1, |others| others + 2);
        (source.ahead().take(lines).map(|line| line.text().to_owned()).collect::<Vec<_>>().join(" "), lines)
    }

    fn take(&self, row: &Row, line: usize, running: &mut Option<(Draft, Option<String>)>, file: &mut File) {
        let stripped =
            Stripped::of(&Vec::from_iter(row.cells(&[Column::Moves, Column::Move])).join(" "), Syntax::Plain);
        let moves = stripped.tokens();
        let is_one_ply = self.has(Column::Move)
            && match row.cell(Column::Position) {
                Some(_) => self.has(Column::Ply) && self.has(Column::Game),
                None => !self.has(Column::Moves),
            };
        let ply = row.cell(Column::Ply).and_then(|ply| ply.trim_end_matches('.').parse().ok()).filter(|_| is_one_ply);
        let game = row.cell(Column::Game).map(str::to_owned);
        let goes_on = is_one_ply && ply != Some(1);
        file.hand_in(
            running.take_if(|(_, known)| !goes_on || game.is_some() && game != *known).map(|(draft, _)| draft),
        );

        let (draft, _) = running.get_or_insert_with(|| (begin(row, &moves, line, file), game));
        let has_word = moves.iter().any(|token| token.word().is_some());
        let is_misplaced = |(column, text): &(Column, String)| *column != Column::Result && begins_with_game(text);
        if !has_word && row.cell(Column::Position).is_none() && row.0.iter().any(is_misplaced) {
            draft.fail(Cause::OtherColumn.at(line));
        }
        ply.filter(|_| has_word).into_iter().for_each(|ply| draft.take(Token::Number(ply, None), line));
        file.play(draft, &moves, line);
        draft.variations.close_all().unwrap_or_else(|fault| draft.fail(fault));
        if let Some(result) = row.cell(Column::Result).and_then(|text| file.result(text, line)) {
            draft.state_result(result, line);
        }
        row.cells(&[Column::Other]).for_each(|text| file.skipped.cells.add(line, text));
        file.hand_in(running.take_if(|_| !is_one_ply).map(|(draft, _)| draft));
    }
}

/// The game that `row` begins, with any moves in its position's cell.
fn begin(row: &Row, moves: &[Token], line: usize, file: &mut File) -> Draft {
    let mut heading = Heading::of_moves(moves);
    heading.rules = row.cell(Column::Variant).and_then(|name| heading.accept(line, variant(name)));
    for color in Color::ALL {
        heading.headers.set_player(color, row.cell(Column::Player(color)).unwrap_or_default());
    }
    let Some(cell) = row.cell(Column::Position) else { return file.draft(heading, line) };
    let stripped = Stripped::of(cell, Syntax::Plain);
    let LineKind::Start(start) = LineKind::of(&stripped.text) else {
        return Draft::failed(Cause::unexpected("position", cell, "an SFEN, a FEN or startpos").at(line));
    };
    heading.start = heading.accept(line, start.position);
    heading.has_fixed_rows = start.has_fixed_rows;
    let mut draft = file.draft(heading, line);
    file.play(&mut draft, &stripped.tokens_of(start.moves), line);
    draft
}

fn separators_in(line: &str) -> impl Iterator<Item = char> {
    SEPARATORS.into_iter().filter(|&separator| line.contains(separator))
}

fn is_start(text: &str) -> bool {
    matches!(LineKind::of(&normalized(text)), LineKind::Start(_))
}

fn is_moves(text: &str) -> bool {
    // `-7.6E+01` resembles one.
    text.parse::<f64>().is_err() && has_moves(text)
}

/// Whether `text` has a position or moves anywhere.
fn has_game(text: &str) -> bool {
    has_moves(text) && tokens(text, &[]).iter().any(|token| token.word().is_some())
        || text.split(is_separator).any(|word| is_board(word) || word == "startpos")
}

/// Whether `text` has a board, or is moves from its first word on.
fn begins_with_game(text: &str) -> bool {
    let text = normalized(text);
    let first = tokens(&text, &[]).into_iter().find(|token| token.word().is_some());
    text.split(is_separator).any(is_board) || first.is_some_and(|first| holds_moves(&[first]))
}

fn has_open_quote(text: &str) -> bool {
    text.matches('"').count() % 2 == 1
}

/// The parser leaves the quotes that are curled, or that a space hides.
fn unquoted(cell: &str) -> &str {
    cell.trim().trim_matches(['"', '“', '”'])
}
