//! Parses a spreadsheet saved as CSV. A row may hold a whole game, a position or a single ply.

use std::collections::VecDeque;

use super::{Block, Format, Parser};
use crate::notation::text::plain;
use crate::record::read::builder::{GameBuilder, Header};
use crate::record::read::collector::{Collector, Skipped};
use crate::record::read::diagnostic::{Diagnostic, DiagnosticKind};
use crate::record::read::syntax::{
    Field, Line, LineKind, Movetext, Syntax, Token, has_game, has_moves, is_separator, normalized, parse_rules,
    stated_result, tokens,
};
use crate::rules::Color;

const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

/// A line that may be the header of a CSV file, because it names a column of positions or moves.
pub(crate) struct HeaderLine {
    separator: char,
    columns: Vec<Field>,
    /// Whether the line is punctuated like a title, such as `Moves, with comments`.
    may_be_title: bool,
}

impl HeaderLine {
    pub(crate) fn parse(line: &str) -> Option<Self> {
        let line = Some(line.trim_end()).filter(|line| !is_comment(line) && !line.trim_start().starts_with('{'))?;
        let header = SEPARATORS.into_iter().filter(|&separator| line.contains(separator)).find_map(|separator| {
            let columns: Vec<_> = line.split(separator).map(Field::named).collect();
            let may_be_title = line.contains(", ") || line.ends_with(',');
            columns.iter().any(|column| column.holds_game()).then_some(Self { separator, columns, may_be_title })
        });
        header.filter(|_| !has_game(line))
    }

    /// Returns the CSV format if the `following` lines confirm that this line is a header. Only the first following
    /// line that has moves or a position is examined.
    pub(crate) fn format(&self, mut following: impl Iterator<Item = String>) -> Option<Format> {
        let row = following.find(|line| has_game(line)).unwrap_or_default();
        let cells = || self.columns.iter().copied().zip(row.split(self.separator).map(unquoted));
        // In a score sheet, the column `Move` holds the number of the turn, and the moves are in a column for each
        // player. Such a sheet is read as a list of moves, not as CSV.
        let is_score_sheet = cells().any(|(column, text)| {
            matches!(column, Field::Move | Field::Moves) && matches!(tokens(text, [])[..], [Token::Number(..)])
        });
        let is_title = self.may_be_title
            && self.columns.iter().filter(|column| !column.is_skipped()).count() == 1
            && !(cells().count() > 1 && cells().all(|(column, text)| column.holds_game() == has_game(text)));
        (!is_score_sheet && !is_title).then_some(Format::Csv { separator: self.separator, has_header: true })
    }
}

/// Returns the CSV format if `line` is a row of a CSV file that has no header. In such a row, one cell has a position
/// and another has ordinary text, as in `win in 3;1ge/1c1/lEG/2L b C 1`.
pub(crate) fn headerless_format(line: &str) -> Option<Format> {
    let is_candidate = line.contains('/') && !is_comment(line) && !line.trim_start().starts_with('{');
    SEPARATORS.into_iter().filter(|&separator| is_candidate && line.contains(separator)).find_map(|separator| {
        let cells: Vec<_> = line.split(separator).map(unquoted).collect();
        let row = Row::new(&headerless_columns(&cells)?, &cells, true);
        let is_text = |text: &str| !text.starts_with(['#', '%', '{', '(']) && !has_game(text);
        let is_row = row.cell(Field::Other).is_some() && row.cells(Field::Other).all(is_text);
        is_row.then_some(Format::Csv { separator, has_header: false })
    })
}

/// Infers the columns of a CSV row that has no header. The list ends with the column that holds a position. Returns
/// `None` if no cell holds a position.
fn headerless_columns(cells: &[&str]) -> Option<Vec<Field>> {
    let index = cells.iter().position(|text| {
        text.split_whitespace().count() > 2
            && !text.contains(" moves ")
            && matches!(LineKind::of(&normalized(text)), LineKind::Start(start) if start.position.is_ok())
    })?;
    Some([vec![Field::Other; index], vec![Field::Position]].concat())
}

/// A quoted cell may contain line breaks. Returns how many of the `following` lines belong to `row` for that reason.
///
/// Returns 0 if the next quote in those lines is not at the end of a cell. The closing quote of `row` is then missing,
/// and the rows below must not be read as part of the cell.
pub(crate) fn continuation_lines(row: &str, separator: char, following: impl Iterator<Item = String>) -> usize {
    let has_odd_quotes = |text: &str| text.matches('"').count() % 2 == 1;
    if has_odd_quotes(row) && row.split(separator).any(|cell| cell.starts_with('"')) {
        for (index, line) in following.enumerate() {
            match line.replace("\"\"", "").split_once('"').map(|(_, rest)| rest.trim_start_matches(' ')) {
                Some(rest) if !rest.is_empty() && !rest.starts_with(separator) => break,
                Some(_) if has_odd_quotes(&line) => return index + 1,
                _ => {}
            }
        }
    }
    0
}

/// Returns whether `line` is a comment. A line such as `#,move` is not: its `#` is the name of a column.
fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with('%')
        || line.starts_with("//")
        || line.strip_prefix('#').is_some_and(|it| !it.starts_with(SEPARATORS))
}

/// Removes the quotes around a cell that the `csv` crate does not remove: curly quotes, and quotes after a space.
fn unquoted(cell: &str) -> &str {
    cell.trim().trim_matches(['"', '“', '”']).trim()
}

/// The non-empty cells of a row, each with the kind of its column.
struct Row<'a>(Vec<(Field, &'a str)>);

impl<'a> Row<'a> {
    /// Pairs each of `cells` with its column. If `finds_moves` is true, moves are also looked for directly after the
    /// position, in columns with an unknown name or no name.
    fn new(columns: &[Field], cells: &[&'a str], finds_moves: bool) -> Self {
        // Moves that are separated by commas and not quoted spill over into extra columns.
        let extra = columns.last().copied().filter(|&last| last == Field::Moves).unwrap_or(Field::Other);
        let columns = columns.iter().copied().chain(std::iter::repeat(extra));
        let mut row: Vec<_> = columns.zip(cells.iter().copied()).filter(|(_, text)| !text.is_empty()).collect();
        // `positions --csv` lists all the legal moves of a position with their values, as in `2c2b=-76`. These moves
        // are alternatives, so they must not be played in sequence.
        let has_value = |word: &str| word.split_once('=').is_some_and(|(_, value)| value.parse::<i32>().is_ok());
        // A cell with a time of day may differ from move to move, so only a plain date identifies a game.
        let is_day = |text: &str| !text.contains(':') && text.matches(['-', '.', '/', '年', '月']).count() >= 2;
        for (column, text) in &mut row {
            if *column == Field::Moves && text.split_whitespace().all(has_value)
                || *column == Field::Date && !is_day(text)
                || *column == Field::Board && text.parse::<u8>().is_err()
            {
                *column = Field::Other;
            }
        }
        // A number such as `-7.6E+01` resembles a move, so numbers are excluded first.
        let is_moves =
            |text: &str| text.eq_ignore_ascii_case("moves") || text.parse::<f64>().is_err() && has_moves(text);
        let after_position = row.iter_mut().skip_while(|(column, _)| *column != Field::Position);
        let unnamed = after_position.filter(|(column, _)| finds_moves && column.is_skipped());
        unnamed.take_while(|(_, text)| is_moves(text)).for_each(|(column, _)| *column = Field::Moves);
        Self(row)
    }

    fn cells(&self, wanted: Field) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |&&(column, _)| column == wanted).map(|&(_, text)| text)
    }

    fn cell(&self, column: Field) -> Option<&'a str> {
        self.cells(column).next()
    }
}

pub(super) struct Csv {
    separator: char,
    /// The parser that splits a row into cells. Its input is a queue, to which one row at a time is appended.
    reader: ::csv::Reader<VecDeque<u8>>,
    has_header: bool,
    /// The columns that the header names. It is empty until the header has been read.
    columns: Vec<Field>,
    /// The latest value in each of the columns that identify a game, such as the players' names. It is used only if the
    /// file has a row for each ply.
    game_keys: Vec<Option<String>>,
    /// Whether two consecutive rows have had the same value in the column `id`. If so, that column identifies games,
    /// not rows.
    id_repeats: bool,
}

impl Parser for Csv {
    fn advance(&mut self, block: &mut Block, collector: &mut Collector) -> bool {
        let Some(line) = block.next() else { return false };
        if let Some(error) = line.error() {
            collector.refuse(error);
        } else if !(line.text.chars().all(is_separator) || is_comment(&line.text) && collector.take_file_comment(&line))
        {
            match self.split(&line) {
                Ok(cells) => self.add_line(&Vec::from_iter(cells.iter().map(unquoted)), &line, collector),
                Err(error) => collector.refuse(error),
            }
        }
        true
    }
}

impl Csv {
    pub(super) fn new(separator: char, has_header: bool) -> Self {
        let reader = Self::reader(separator);
        Self { separator, reader, has_header, columns: Vec::new(), game_keys: Vec::new(), id_repeats: false }
    }

    fn reader(separator: char) -> ::csv::Reader<VecDeque<u8>> {
        let mut builder = ::csv::ReaderBuilder::new();
        builder.delimiter(separator as u8).has_headers(false).flexible(true).from_reader(VecDeque::new())
    }

    fn split(&mut self, line: &Line) -> Result<::csv::StringRecord, Diagnostic> {
        let mut cells = ::csv::StringRecord::with_capacity(line.text.len(), self.columns.len());
        self.reader.get_mut().extend(line.text.as_bytes().iter().chain(b"\n"));
        // The line feed ends up inside a cell only if that cell's quote is never closed.
        if self.reader.read_record(&mut cells).is_err() || cells.as_slice().ends_with('\n') {
            self.reader = Self::reader(self.separator);
            let cause = "a quote is opened and never closed in this row of CSV";
            return Err(Diagnostic::new(DiagnosticKind::BadText, line.number, cause));
        }
        Ok(cells)
    }

    fn add_line(&mut self, cells: &[&str], line: &Line, collector: &mut Collector) {
        if !self.has_header {
            self.columns = headerless_columns(cells).unwrap_or_default();
        }
        // A tab-separated file whose first column is `sfen` is taken for this program's own export of positions. The
        // moves in it are not played.
        let is_own_table = self.has_header && self.separator == '\t' && self.columns.first() == Some(&Field::Position);
        let row = Row::new(&self.columns, cells, !self.has(Field::Moves) && !self.has(Field::Move) && !is_own_table);
        let game_cell = row.0.iter().find(|(column, _)| column.holds_game()).map(|&(_, text)| text);
        // The header may come again, as it does in concatenated files.
        let is_header = (self.columns.is_empty() || !game_cell.is_some_and(|text| text.contains(char::is_numeric)))
            && cells.iter().any(|name| Field::named(name).holds_game())
            && !has_game(&line.text);
        if self.has_header && (self.columns.is_empty() || is_header && cells.len() > 1) {
            self.set_header(cells, line.number, collector);
        } else if game_cell.is_some_and(|text| cells.len() > 1 || has_game(text)) {
            self.add_row(&row, line.number, collector);
        } else if let LineKind::Variant(Ok(rules)) = LineKind::of(&normalized(&line.text)) {
            collector.file_rules = Some(rules);
        } else if has_game(&line.text) {
            let cause = "this row of CSV has moves or a position, but not in the columns for them";
            collector.refuse(Diagnostic::new(DiagnosticKind::StrayMove, line.number, cause));
        } else if let Some(game) = &mut collector.game
            && let Some(result) = row.cell(Field::Result).and_then(stated_result)
        {
            game.has_ended |= game.headers().result.is_none();
            game.set_result(result, None, line.number);
        } else {
            collector.skip(Skipped::Text, line.number, &line.text);
        }
    }

    fn set_header(&mut self, names: &[&str], line: usize, collector: &mut Collector) {
        collector.finish_game();
        self.columns = names.iter().map(|name| Field::named(name)).collect();
        let index = |wanted: &str| names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
        if index("black").zip(index("white")).is_some_and(|(black, white)| black < white) {
            let cause = "the column black comes before white, so Black may be the first player, as in shogi; White was \
                         taken as the first player, as in PGN; to settle that, name the columns first and second";
            collector.next_header.warnings.push(Diagnostic::new(DiagnosticKind::Players, line, cause));
        }
    }

    fn has(&self, column: Field) -> bool {
        self.columns.contains(&column)
    }

    fn add_row(&mut self, row: &Row, line: usize, collector: &mut Collector) {
        let moves = Vec::from_iter(row.cells(Field::Moves).chain(row.cells(Field::Move))).join(" ");
        let movetext = Movetext::of(&moves, Syntax::Plain);
        let tokens = movetext.tokens();
        let is_one_ply = self.has(Field::Move)
            && match row.cell(Field::Position) {
                Some(_) => self.has(Field::Ply) && self.has(Field::Game),
                None => !self.has(Field::Moves),
            };
        let ply = row.cell(Field::Ply).and_then(|ply| ply.trim_end_matches('.').parse().ok()).filter(|_| is_one_ply);
        let has_move = tokens.iter().any(|token| token.word().is_some());
        let is_over = |game: &GameBuilder| has_move && (game.has_ended || game.is_over_on_board());
        let result = row.cell(Field::Result).and_then(|text| collector.parse_result(text, line));
        let earlier_result = collector.game.as_mut().and_then(|game| game.headers().result);
        // Without numbers for the games or the plies, the results also show where a game ends. A result may be given in
        // the first row of its game, in every row, or only in the last row.
        let is_unnumbered = ply.is_none() && !self.has(Field::Game);
        let begins_game = !is_one_ply
            || self.update_game_keys(row, ply.is_some())
            || ply == Some(1)
            || collector.game.as_ref().is_none_or(is_over)
            || is_unnumbered && has_move && result.zip(earlier_result).is_some_and(|(new, earlier)| new != earlier);
        if begins_game {
            begin_game(row, &tokens, line, collector);
        }
        collector.play(&Vec::from_iter(ply.filter(|_| has_move).map(|ply| Token::Number(ply, None))), line);
        collector.play(&tokens, line);
        for &(column, text) in &row.0 {
            match column {
                _ if column.is_skipped() => collector.skip(Skipped::Cell, line, text),
                Field::Game | Field::Id if !is_one_ply => collector.skip(Skipped::Field, line, text),
                _ => {}
            }
        }
        let game = collector.game.as_mut().expect("a game has been begun");
        game.has_ended |= is_unnumbered && !begins_game && result.is_some() && earlier_result.is_none();
        game.variations.close_all().unwrap_or_else(|error| game.fail(error));
        result.into_iter().for_each(|result| game.set_result(result, None, line));
        for color in Color::ALL {
            if let Some(name) = row.cell(Field::Player(color)).filter(|_| game.headers().player(color).is_none()) {
                game.headers().set_player(color, name);
            }
        }
        if !is_one_ply {
            collector.finish_game();
        }
    }

    /// Stores the values of `row` that identify its game, such as the players. Returns whether any of them differs from
    /// the rows above, which means that a new game begins. An empty cell repeats the value above it. If the row has a
    /// ply number, a change of player or date is ignored as a probable typo.
    fn update_game_keys(&mut self, row: &Row, has_ply: bool) -> bool {
        let [first, second] = Color::ALL.map(Field::Player);
        let keys = [Field::Id, Field::Game, Field::Variant, Field::Board, Field::Date, first, second];
        self.game_keys.resize(keys.len(), None);
        let mut has_changed = false;
        for (column, known) in keys.into_iter().zip(&mut self.game_keys) {
            let value = Vec::from_iter(row.cells(column)).join("\n");
            if let Some(previous) = (!value.is_empty()).then(|| known.replace(plain(&value))).flatten() {
                let is_same = Some(&previous) == known.as_ref();
                self.id_repeats |= column == Field::Id && is_same;
                has_changed |= match column {
                    Field::Id => !is_same && self.id_repeats,
                    Field::Player(_) | Field::Date => !is_same && !has_ply,
                    _ => !is_same,
                };
            }
        }
        has_changed
    }
}

/// Begins the game in `row`. If the cell with the position also contains moves, they are played. `moves` holds the
/// moves from the other cells, and is used here only to infer the rule set from their notation.
fn begin_game(row: &Row, moves: &[Token], line: usize, collector: &mut Collector) {
    let mut header = Header::of_moves(moves);
    header.rules = row.cell(Field::Variant).and_then(|name| header.accept(line, parse_rules(name)));
    let Some(cell) = row.cell(Field::Position) else {
        collector.begin_game(header, line);
        return;
    };
    let movetext = Movetext::of(cell, Syntax::Plain);
    let LineKind::Start(start) = LineKind::of(&movetext.text) else {
        return collector.begin_failed_game(Diagnostic::unexpected(
            line,
            "position",
            cell,
            "an SFEN, a FEN or startpos",
        ));
    };
    header.start = header.accept(line, start.position);
    header.has_fixed_rows = start.has_fixed_rows;
    collector.begin_game(header, line);
    collector.play(&movetext.tokens_of(start.moves), line);
}
