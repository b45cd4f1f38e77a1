//! Draws the board from the user's side, with the user's animals at the bottom. Dots around each animal's name show the
//! directions in which it can step.
//!
//! The hands (the captured pieces) and a reminder of the rules are drawn beside the board and not below it. That leaves
//! five lines of a 24-line terminal for messages.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::engine::words::Words;
use crate::program::cli::prose::{Padded, WIDTH};
use crate::rules::{Animal, Color, Game, Move, Piece, Position, Square};

/// The width of a square in characters: enough for the owner's mark (▲ or ▼), the longest animal name, and a dot on
/// each side.
const CELL_WIDTH: usize = 13;
const CELL_HEIGHT: usize = 3;
/// The width of the board in characters, including the row labels, the grid lines and the gap to its right.
const BOARD_WIDTH: usize = 3 + Square::COLUMNS * (CELL_WIDTH + 1) + 1 + 2;
const BOARD_HEIGHT: usize = 1 + Square::ROWS * (CELL_HEIGHT + 1) + 1;

#[derive(Clone, Copy)]
pub(super) struct Screen {
    pub(super) words: Words,
    pub(super) human: Color,
}

impl Screen {
    /// Draws the current position of `game`, with the hands and the paragraphs of `reminder` beside it.
    pub(super) fn write(self, out: &mut dyn Write, game: &Game, reminder: &[String]) -> io::Result<()> {
        for (board, panel) in self.board(game).iter().zip(self.panel(game.position(), reminder)) {
            writeln!(out, "{}", format!("{board}  {panel}").trim_end())?;
        }
        Ok(())
    }

    /// Prints a line for each animal that describes how it moves.
    pub(super) fn write_legend(self, out: &mut dyn Write) -> io::Result<()> {
        let style = self.style(self.human);
        for animal in [Animal::Lion, Animal::Giraffe, Animal::Elephant, Animal::Chick, Animal::Hen] {
            writeln!(out, "  {style}{:<9}{style:#} {}", Padded(self.words.animal(animal)), self.words.gait(animal))?;
        }
        Ok(())
    }

    fn style(self, owner: Color) -> Style {
        if owner == self.human { AnsiColor::Green } else { AnsiColor::Magenta }.on_default().bold()
    }

    fn board(self, game: &Game) -> Vec<String> {
        let from_top_left = |square: Square| if self.human == Color::First { square } else { square.rotated() };
        let squares = Vec::from_iter(Square::all().map(from_top_left));
        let (columns, rows) = self.words.labels();
        let border = |[left, middle, right]: [&str; 3]| {
            format!("   {left}{}{right}", vec!["─".repeat(CELL_WIDTH); Square::COLUMNS].join(middle))
        };
        let label = |square: &Square| format!("{:^CELL_WIDTH$} ", columns[square.column()]);
        let labels: String = squares[..Square::COLUMNS].iter().map(label).collect();

        let mut lines = vec![format!("    {labels}"), border(["┌", "┬", "┐"])];
        for (index, row) in squares.chunks(Square::COLUMNS).enumerate() {
            let cells: Vec<_> = row.iter().map(|&square| self.cell(game, square)).collect();
            for line in 0..CELL_HEIGHT {
                let label = if line == 1 { rows[row[0].row()] } else { ' ' };
                let parts: Vec<_> = cells.iter().map(|cell| cell[line].as_str()).collect();
                lines.push(format!(" {label} │{}│", parts.join("│")));
            }
            lines.push(border(if index + 1 < Square::ROWS { ["├", "┼", "┤"] } else { ["└", "┴", "┘"] }));
        }
        lines
    }

    fn cell(self, game: &Game, square: Square) -> [String; CELL_HEIGHT] {
        let last = game.moves().last();
        let Some(piece) = game.position().piece_at(square) else {
            let was_left = matches!(last, Some(&Move::Step { from, .. }) if from == square);
            return ["", if was_left { "○" } else { "" }, ""].map(|text| format!("{text:^CELL_WIDTH$}"));
        };
        let name = self.words.animal(piece.animal);
        let name =
            if piece.color == self.human { format!("▲ {}", name.to_uppercase()) } else { format!("▼ {name}") };
        let has_just_moved = last.is_some_and(|last| last.to() == square);
        let style = if has_just_moved { self.style(piece.color).invert() } else { self.style(piece.color) };
        let on_screen = Piece::new(if piece.color == self.human { Color::First } else { Color::Second }, piece.animal);
        let dots = dots(on_screen);
        std::array::from_fn(|line| {
            let [left, middle, right] = dots[line];
            let middle = Padded(if line == 1 { &name } else { middle });
            format!("{style}{left}{middle:^inner$}{right}{style:#}", inner = CELL_WIDTH - 2)
        })
    }

    /// Returns the lines of the panel beside the board: the opponent's hand at the top, the user's hand at the bottom,
    /// and between them the paragraphs of `reminder` that fit.
    fn panel(self, position: Position, reminder: &[String]) -> Vec<String> {
        let [theirs, own] = [!self.human, self.human].map(|owner| self.hand(position, owner));
        let mut lines = [vec![String::new()], theirs, vec![String::new()]].concat();
        for paragraph in reminder.iter().map(|paragraph| wrapped(paragraph)) {
            if lines.len() + paragraph.len() + own.len() < BOARD_HEIGHT {
                lines.extend(paragraph);
            }
        }
        lines.resize(BOARD_HEIGHT - own.len(), String::new());
        [lines, own].concat()
    }

    fn hand(self, position: Position, owner: Color) -> Vec<String> {
        let held: Vec<_> = position.hand(owner).pieces().map(|piece| self.words.animal(piece.animal())).collect();
        let held = if held.is_empty() { "-".to_owned() } else { held.join(", ") };
        let text = match owner == self.human {
            true => format!("▲ {}: {held}", self.words.your_hand()),
            false => format!("▼ {}: {held}", self.words.computers_hand()),
        };
        let style = self.style(owner);
        wrapped(&text).into_iter().map(|line| format!("{style}{line}{style:#}")).collect()
    }
}

fn wrapped(text: &str) -> Vec<String> {
    textwrap::wrap(text, WIDTH - BOARD_WIDTH).into_iter().map(String::from).collect()
}

/// Returns a 3×3 grid, indexed by row and then column, with a dot in each direction in which `piece` can step from the
/// centre.
fn dots(piece: Piece) -> [[&'static str; 3]; 3] {
    let square = |column, row| Square::from_index(row * Square::COLUMNS + column);
    let steps = piece.steps(square(1, 1));
    std::array::from_fn(|row| std::array::from_fn(|column| if steps.contains(square(column, row)) { "•" } else { " " }))
}
