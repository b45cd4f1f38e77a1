//! Cuts a line into a spreadsheet's cells, and tells what each holds.

use std::io::{Cursor, SeekFrom};

use super::line::{LineKind, is_board};
use super::tokens::{Token, holds_moves, normalized, tokens};
use crate::rules::Color;

pub(super) const SEPARATORS: [u8; 4] = *b"\t;,|";

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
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
pub(super) fn names_games(cell: &str) -> bool {
    matches!(Column::named(unquoted(cell)), Column::Position | Column::Moves | Column::Move)
}

pub(super) struct Header {
    pub(super) separator: u8,
    cutter: Cutter,
    columns: Vec<Column>,
}

impl Header {
    /// The header in `line`, if that names a column of positions or of moves, and holds none.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let header = separators_in(line).find_map(|separator| {
            // No name that counts holds a separator, and starting the parser costs more than this look.
            line.split(char::from(separator)).find(|name| names_games(name))?;
            let mut cutter = Cutter::new(separator);
            let columns: Vec<_> = cutter.cells(line).iter().map(|name| Column::named(name)).collect();
            (columns.len() > 1).then_some(Self { separator, cutter, columns })
        })?;
        (!has_game(line) && !is_moves(line)).then_some(header)
    }

    fn has(&self, column: Column) -> bool {
        self.columns.contains(&column)
    }

    /// Whether this is the table of format 1, in which no column but the first counts unless it is named.
    fn is_table_of_positions(&self) -> bool {
        self.separator == b'\t' && self.columns[0] == Column::Position
    }
}

/// The cells of a row, each with what it holds.
pub(super) struct Row {
    pub(super) cells: Vec<(Column, String)>,
    /// Whether its game goes on in the next row.
    pub(super) is_one_ply: bool,
}

impl Row {
    pub(super) fn cell(&self, column: Column) -> Option<&str> {
        self.cells.iter().find(|(known, text)| *known == column && !text.is_empty()).map(|(_, text)| text.as_str())
    }
}

pub(super) fn row_under(header: &mut Header, line: &str) -> Option<Row> {
    let texts = header.cutter.cells(line);
    let is_whole = texts.len() >= header.columns.len();
    // Moves that were not quoted spill over the last column.
    let last = header.columns.last().copied().filter(|&last| last == Column::Moves).unwrap_or(Column::Other);
    let columns = header.columns.iter().copied().chain(std::iter::repeat(last));
    let mut row = Row { cells: columns.zip(texts).collect(), is_one_ply: false };
    for (column, text) in &mut row.cells {
        // A list of moves with their values, as `2c2b=-76`, is no game.
        let has_values = || {
            text.split_whitespace()
                .all(|word| word.split_once('=').is_some_and(|(_, value)| value.parse::<i32>().is_ok()))
        };
        if *column == Column::Moves && has_values() {
            *column = Column::Other;
        }
    }
    let has_start = row.cell(Column::Position).is_some_and(is_start);
    let has_moves = row.cell(Column::Moves).or(row.cell(Column::Move)).is_some_and(is_moves);
    if has_start && row.cells.len() == 1 {
        // Moves may follow it on the next lines.
        return None;
    } else if has_start {
        row.is_one_ply = header.has(Column::Move) && header.has(Column::Ply) && header.has(Column::Game);
        if !header.has(Column::Moves) && !header.has(Column::Move) && !header.is_table_of_positions() {
            adopt_moves(&mut row);
        }
        return Some(row);
    }
    // A line of another record may stand under a table.
    let is_foreign = |(column, text): &(Column, String)| match column {
        // A score sheet numbers its turns under `Move`, and has the moves under the players.
        Column::Moves | Column::Move => is_start(text) || matches!(tokens(text)[..], [Token::Number(_)]),
        Column::Player(_) => !has_moves && has_game(text),
        Column::Result => false,
        _ => has_game(text),
    };
    let is_filled = [Column::Position, Column::Moves, Column::Move].iter().any(|&column| row.cell(column).is_some());
    row.is_one_ply = header.has(Column::Move) && !header.has(Column::Moves);
    let is_line_of_moves = row.cell(Column::Position).is_some() && is_moves(line);
    ((has_moves && row.cells.len() > 1 || is_whole && is_filled)
        && !is_line_of_moves
        && !row.cells.iter().any(is_foreign))
    .then_some(row)
}

/// A row with a position in one cell, and in another something that is no move.
pub(super) fn row_without_header(line: &str) -> Option<Row> {
    let is_position = |text: &str| {
        text.split_whitespace().count() > 2
            && matches!(LineKind::of(&normalized(text)), LineKind::Start(start) if start.position.is_ok())
    };
    separators_in(line).filter(|_| line.contains('/')).find_map(|separator| {
        let texts = Cutter::new(separator).cells(line);
        let place = texts.iter().position(|text| is_position(text))?;
        let column = |other| if other == place { Column::Position } else { Column::Other };
        let mut row = Row { cells: (0..).map(column).zip(texts).collect(), is_one_ply: false };
        adopt_moves(&mut row);
        let mut others = row.cells.iter().filter(|(column, text)| *column == Column::Other && !text.is_empty());
        let is_comment = |text: &str| text.starts_with(['#', '%', '{', '(']);
        let is_row = others.clone().next().is_some()
            && row.cell(Column::Position).is_some_and(|text| !text.contains(" moves "))
            && others.all(|(_, text)| !is_comment(text) && !has_game(text));
        is_row.then_some(row)
    })
}

/// Takes the cells of moves that follow the position for its game, although no header says so.
fn adopt_moves(row: &mut Row) {
    let after = row.cells.iter_mut().skip_while(|(column, _)| *column != Column::Position).skip(1);
    let unnamed = after.filter(|(column, text)| *column == Column::Other && !text.is_empty());
    for (column, _) in unnamed.take_while(|(_, text)| is_moves(text) || text.eq_ignore_ascii_case("moves")) {
        *column = Column::Moves;
    }
}

fn is_start(text: &str) -> bool {
    matches!(LineKind::of(&normalized(text)), LineKind::Start(_))
}

fn is_moves(text: &str) -> bool {
    // `-7.6E+01` resembles one.
    text.parse::<f64>().is_err() && holds_moves(&tokens(&normalized(text)))
}

/// Whether `text` has a board, or is moves from its first word on.
fn has_game(text: &str) -> bool {
    let text = normalized(text);
    let words = tokens(&text);
    let mut texts = words.iter().filter_map(Token::move_text);
    texts.clone().any(is_board) || texts.next().is_some_and(|first| holds_moves(&[Token::Move(first)]))
}

fn separators_in(line: &str) -> impl Iterator<Item = u8> {
    SEPARATORS.into_iter().filter(|&separator| line.contains(char::from(separator)))
}

/// A CSV parser that is given one row at a time. Making one costs many times what a row does.
struct Cutter(csv::Reader<Cursor<Vec<u8>>>);

impl Cutter {
    fn new(separator: u8) -> Self {
        Self(
            csv::ReaderBuilder::new()
                .delimiter(separator)
                .has_headers(false)
                .flexible(true)
                .from_reader(Cursor::default()),
        )
    }

    fn cells(&mut self, line: &str) -> Vec<String> {
        let mut record = csv::StringRecord::new();
        let rewound = self.0.seek_raw(SeekFrom::Start(0), csv::Position::new());
        *self.0.get_mut() = Cursor::new(line.into());
        rewound.and_then(|()| self.0.read_record(&mut record)).expect("text in memory is cut at ASCII characters");
        record.iter().map(|cell| unquoted(cell).to_owned()).collect()
    }
}

/// The parser leaves the quotes that are curled, or that a space hides.
fn unquoted(cell: &str) -> &str {
    cell.trim().trim_matches(['"', '“', '”'])
}
