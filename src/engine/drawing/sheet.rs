//! Lays puzzles out on pages to print, followed by their answers.
//!
//! Each page is one SVG picture, so no browser can split a diagram between two pages.

use super::diagram::{Diagram, TileSet};
use super::svg::{self, INK, Point, Text, arrow, badge, escaped};
use super::{DrawingError, check_title};
use crate::coach::immediate_threat;
use crate::engine::input_limits::MAX_SHEET_PUZZLES;
use crate::engine::words::{Claim, MoveParts, Words};
use crate::rules::{Animal, Color, Move, Piece, Position};

/// The size of a page, in quarters of a millimetre. It fits inside the margins of both A4 and Letter paper.
const PAGE: Point = (760.0, 1000.0);
const HEADER_HEIGHT: f32 = 76.0;
const COLUMNS: usize = 3;
const PUZZLES_PER_PAGE: usize = 6;
/// The room for one puzzle: its task, its diagram and its text.
const CELL: Point = (PAGE.0 / COLUMNS as f32, (PAGE.1 - HEADER_HEIGHT) / (PUZZLES_PER_PAGE / COLUMNS) as f32);
const DIAGRAM_SCALE: f32 = 0.6;
/// An answer shows this many plies as arrows, because more arrows would hide each other. Its text goes on further.
const DRAWN_PLIES: usize = 3;

/// What a puzzle asks for.
#[derive(Clone, Copy)]
pub(crate) enum Task {
    Win,
    /// Find the only move that does not lose.
    Defend,
    /// Find a better move than this mistake.
    Improve(Move),
}

pub(crate) struct SheetPuzzle {
    pub(crate) position: Position,
    pub(crate) task: Task,
    /// The moves of both sides, starting with the solver's. They must be legal.
    pub(crate) solution: Vec<Move>,
}

pub(crate) struct Sheet<'a> {
    title: String,
    puzzles: &'a [SheetPuzzle],
    words: Words,
}

impl<'a> Sheet<'a> {
    /// Creates a sheet. An empty `title` is replaced by the word for "Puzzles".
    pub(crate) fn new(title: &str, puzzles: &'a [SheetPuzzle], words: Words) -> Result<Self, DrawingError> {
        check_title(title)?;
        Self::check_size(puzzles.len())?;
        let title = if title.trim().is_empty() { words.sheet_title() } else { title.to_owned() };
        Ok(Self { title, puzzles, words })
    }

    pub(crate) fn check_size(puzzles: usize) -> Result<(), DrawingError> {
        if (1..=MAX_SHEET_PUZZLES).contains(&puzzles) { Ok(()) } else { Err(DrawingError::SheetSize(puzzles)) }
    }

    /// Returns each page as an SVG document: first the pages of puzzles, and then the pages of answers.
    pub(crate) fn pages(&self) -> Vec<String> {
        let pages = |has_answers| {
            let numbered = (1..).step_by(PUZZLES_PER_PAGE).zip(self.puzzles.chunks(PUZZLES_PER_PAGE));
            numbered.map(move |(first_number, puzzles)| self.page(first_number, puzzles, has_answers))
        };
        pages(false).chain(pages(true)).collect()
    }

    /// Returns an HTML document that prints each page on its own sheet of paper.
    pub(crate) fn html(&self) -> String {
        format!(
            r#"<!doctype html>
<html lang="{}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>
@page {{ size: portrait; margin: 10mm }}
body {{ margin: 0 }}
body > svg {{ display: block; width: 190mm; max-width: 100%; height: auto; margin: auto; break-inside: avoid }}
body > svg + svg {{ break-before: page }}
</style>
<body>
{}</body>
</html>
"#,
            self.words.language.code(),
            escaped(&self.title),
            self.pages().concat()
        )
    }

    fn page(&self, first_number: usize, puzzles: &[SheetPuzzle], has_answers: bool) -> String {
        let mut tiles = TileSet::default();
        let mut content = self.header(has_answers, &mut tiles);
        for (index, puzzle) in puzzles.iter().enumerate() {
            let (x, y) = (CELL.0 * (index % COLUMNS) as f32, HEADER_HEIGHT + CELL.1 * (index / COLUMNS) as f32);
            let number = badge((36.0, 24.0), 17.0, &(first_number + index).to_string());
            let (task, body) = (task_picture(puzzle, &mut tiles), self.body(puzzle, has_answers, &mut tiles));
            let sfen = puzzle.position;
            content +=
                &format!("<g data-sfen=\"{sfen}\" transform=\"translate({x:.0} {y})\">{number}{task}\n{body}</g>\n");
        }
        svg::document(PAGE, &self.title, &(tiles.definitions() + &content))
    }

    /// Returns the title and, on a page of puzzles, a picture that shows how to answer: a pencil draws an arrow.
    fn header(&self, has_answers: bool, tiles: &mut TileSet) -> String {
        let words = self.words;
        let title = Text { size: 26.0, anchor: "start", max_width: 470.0 }.at((20.0, 22.0), &self.title);
        let text = if has_answers { words.sheet_answers() } else { words.sheet_instruction() };
        let subtitle = Text { size: 16.0, anchor: "start", max_width: 470.0 }.at((20.0, 52.0), &text);
        if has_answers {
            return title + &subtitle;
        }
        let lion = tiles.tile(Piece::new(Color::First, Animal::Lion), false, (560.0, 40.0), 52.0);
        let pencil = format!(
            r##"<g transform="translate(672 40) rotate(-32)" stroke="{INK}" stroke-width="2.5" stroke-linejoin="round"><path d="M0 0l16-7h44v14h-44z" fill="#ffc933"/><path d="M0 0l7-3v6zM16-7v14M50-7v14"/></g>"##
        );
        [title, subtitle, lion, arrow((584.0, 40.0), (668.0, 40.0), true), pencil].concat()
    }

    /// Returns the diagram of `puzzle`, and the text under it: the task or the answer, and the rule set.
    fn body(&self, puzzle: &SheetPuzzle, has_answer: bool, tiles: &mut TileSet) -> String {
        let &SheetPuzzle { position, task, ref solution } = puzzle;
        let (words, solver) = (self.words, position.turn());
        let mut diagram = Diagram::new(position, solver, words);
        let mut lines = match task {
            _ if has_answer => {
                diagram.add_line(&solution[..solution.len().min(DRAWN_PLIES)]);
                answer_lines(&MoveParts::of_line(position, solution), words)
            }
            Task::Win => vec![words.say(&Claim::PuzzleTask { moves: solution.len().div_ceil(2) })],
            Task::Defend => {
                immediate_threat(position).inspect(|&threat| diagram.add_arrow(threat, !solver, "!"));
                vec![words.say(&Claim::PuzzleOnlyMove)]
            }
            Task::Improve(mistake) => {
                diagram.add_arrow(mistake, solver, "×");
                vec![words.sheet_find_better()]
            }
        };
        lines.extend((!has_answer).then(|| words.sheet_rules(&position.rules().to_string())));
        let (left, top) = ((CELL.0 - DIAGRAM_SCALE * Diagram::SIZE.0) / 2.0, 48.0);
        let text = |(index, line): (usize, &String)| {
            let size = if index == 0 && !has_answer { 15.0 } else { 11.0 };
            let y = top + DIAGRAM_SCALE * Diagram::SIZE.1 + 10.0 + 16.0 * index as f32;
            Text::centred(size, CELL.0 - 8.0).at((CELL.0 / 2.0, y), line)
        };
        let texts = String::from_iter(lines.iter().enumerate().map(text));
        let shapes = diagram.shapes(tiles);
        format!("<g transform=\"translate({left:.0} {top}) scale({DIAGRAM_SCALE})\">\n{shapes}</g>{texts}")
    }
}

/// Returns the start of a solution as up to three lines of numbered moves.
fn answer_lines(moves: &[MoveParts], words: Words) -> Vec<String> {
    const PLIES_PER_LINE: usize = 3;
    const MAX_PLIES: usize = 3 * PLIES_PER_LINE;
    let named = |(number, &parts): (usize, &MoveParts)| {
        let more = if number == MAX_PLIES && moves.len() > MAX_PLIES { " …" } else { "" };
        format!("{number}. {}{more}", words.named_move(parts))
    };
    let texts = Vec::from_iter((1..=MAX_PLIES).zip(moves).map(named));
    texts.chunks(PLIES_PER_LINE).map(|line| line.join(" ")).collect()
}

/// Returns the task in pictures, for a child who cannot read. They are those of the web page. The solver's lion gets a
/// crown and a small arrow for each move of the win, or a shield for a defence. For a mistake, a crossed arrow stands
/// beside an arrow with a question mark.
fn task_picture(puzzle: &SheetPuzzle, tiles: &mut TileSet) -> String {
    let lion = tiles.tile(Piece::new(puzzle.position.turn(), Animal::Lion), false, (84.0, 24.0), 40.0);
    let icon = |path: &str, fill: &str| {
        format!(
            r#"<path d="{path}" transform="translate(108 4) scale(1.7)" fill="{fill}" stroke="{INK}" stroke-width="1.5" stroke-linejoin="round"/>"#
        )
    };
    let small_arrow = |x: f32, label: &str| {
        let badge = if label.is_empty() { String::new() } else { badge((0.0, 60.0), 24.0, label) };
        format!(r#"<g transform="translate({x} 6) scale(.45)">{}{badge}</g>"#, arrow((0.0, 80.0), (0.0, 0.0), true))
    };
    let task = match puzzle.task {
        Task::Win => {
            let moves = puzzle.solution.len().div_ceil(2);
            let count = match moves {
                ..=5 => (0..moves).map(|index| small_arrow(162.0 + 17.0 * index as f32, "")).collect(),
                _ => small_arrow(162.0, "") + &Text::centred(24.0, 60.0).at((204.0, 24.0), &format!("×{moves}")),
            };
            icon("M4 19L2 7l6 5 4-8 4 8 6-5-2 12z", "#ffc933") + &count
        }
        Task::Defend => icon("M12 2l9 3q0 12-9 17Q3 17 3 5z", "#6cc4ff") + &small_arrow(162.0, ""),
        Task::Improve(_) => small_arrow(128.0, "×") + &small_arrow(162.0, "?"),
    };
    lion + &task
}
