//! Draws the board as the person sees it: their animals at the bottom, each with dots where it can step.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::language::Language;
use crate::notation::Notation;
use crate::rules::{Animal, Color, Game, Move, Piece, Position, Square};

/// Room for a mark of the owner, the longest name and a dot on each side.
const CELL_WIDTH: usize = 13;
const CELL_HEIGHT: usize = 3;

pub(super) struct Screen {
    pub(super) language: Language,
    pub(super) human: Color,
}

impl Screen {
    fn style(&self, owner: Color) -> Style {
        if owner == self.human { AnsiColor::Green } else { AnsiColor::Magenta }.on_default().bold()
    }

    /// The squares from the top left of the screen.
    fn squares(&self) -> Vec<Square> {
        Square::all().map(|square| if self.human == Color::First { square } else { square.rotated() }).collect()
    }

    pub(super) fn board(&self, out: &mut dyn Write, game: &Game) -> io::Result<()> {
        let (position, squares) = (game.position(), self.squares());
        let (columns, rows) = Notation::Usi.labels();
        let rule = |[left, middle, right]: [&str; 3]| {
            format!("   {left}{}{right}", vec!["─".repeat(CELL_WIDTH); Square::COLUMNS].join(middle))
        };
        let labels: String = squares[..Square::COLUMNS]
            .iter()
            .map(|square| format!(" {:^CELL_WIDTH$}", columns[square.column()]))
            .collect();

        writeln!(out, "\n{}\n   {}\n{}", self.hand(position, !self.human), labels.trim_end(), rule(["┌", "┬", "┐"]))?;
        for (place, row) in squares.chunks(Square::COLUMNS).enumerate() {
            let cells: Vec<_> = row.iter().map(|&square| self.cell(position, square, game.moves().last())).collect();
            for line in 0..CELL_HEIGHT {
                let label = if line == 1 { rows[row[0].row()] } else { ' ' };
                writeln!(
                    out,
                    " {label} │{}│",
                    cells.iter().map(|cell| cell[line].as_str()).collect::<Vec<_>>().join("│")
                )?;
            }
            writeln!(out, "{}", rule(if place + 1 < Square::ROWS { ["├", "┼", "┤"] } else { ["└", "┴", "┘"] }))?;
        }
        writeln!(out, "{}", self.hand(position, self.human))
    }

    fn cell(&self, position: Position, square: Square, last: Option<&Move>) -> [String; CELL_HEIGHT] {
        let Some(piece) = position.piece_at(square) else {
            let was_left = matches!(last, Some(&Move::Step { from, .. }) if from == square);
            return ["", if was_left { "○" } else { "" }, ""].map(|text| format!("{text:^CELL_WIDTH$}"));
        };
        let name = self.language.animal(piece.animal);
        let name =
            if piece.color == self.human { format!("▲ {}", name.to_uppercase()) } else { format!("▼ {name}") };
        let has_just_moved = last.is_some_and(|last| last.to() == square);
        let style = if has_just_moved { self.style(piece.color).invert() } else { self.style(piece.color) };
        let seen = Piece::new(if piece.color == self.human { Color::First } else { Color::Second }, piece.animal);
        let dots = dots(seen);
        std::array::from_fn(|line| {
            let [left, middle, right] = dots[line];
            let middle = if line == 1 { &name } else { middle };
            format!("{style}{left}{middle:^inner$}{right}{style:#}", inner = CELL_WIDTH - 2)
        })
    }

    fn hand(&self, position: Position, owner: Color) -> String {
        let held: Vec<_> = position.hand(owner).pieces().map(|piece| self.language.animal(piece.animal())).collect();
        let title = match owner == self.human {
            true => self.language.pick("▲ Your hand", "▲ Twoja ręka"),
            false => self.language.pick("▼ Computer's hand", "▼ Ręka komputera"),
        };
        let style = self.style(owner);
        format!("   {style}{title}: {}{style:#}", if held.is_empty() { "-".to_owned() } else { held.join(", ") })
    }

    /// How each animal moves.
    pub(super) fn legend(&self, out: &mut dyn Write) -> io::Result<()> {
        let style = self.style(self.human);
        for animal in [Animal::Lion, Animal::Giraffe, Animal::Elephant, Animal::Chick, Animal::Hen] {
            writeln!(out, "  {style}{:<9}{style:#} {}", self.language.animal(animal), self.language.gait(animal))?;
        }
        writeln!(
            out,
            "{}",
            self.language.pick("The dots show where an animal can step.", "Kropki pokazują, dokąd zwierzę może pójść.")
        )
    }

    /// `mv` in `position`, in notation and in words.
    pub(super) fn describe(&self, position: Position, mv: Move) -> String {
        let language = self.language;
        let name = |square| position.piece_at(square).map(|piece| language.animal(piece.animal));
        let words = match mv {
            Move::Drop { piece, to } => {
                format!("{} {} {to}", language.animal(piece.animal()), language.pick("from the hand to", "z ręki na"))
            }
            Move::Step { from, to, promotes } => {
                let caught = name(to)
                    .map(|name| format!(", {} {name}", language.pick("catches the", "łapie:")))
                    .unwrap_or_default();
                let promotion = if promotes { language.pick(", becomes a hen", ", zostaje kurą") } else { "" };
                format!("{} {from} → {to}{caught}{promotion}", name(from).unwrap_or_default())
            }
        };
        format!("{mv} ({words})")
    }
}

/// A dot for each neighbouring square that `piece` steps to, by row and column.
fn dots(piece: Piece) -> [[&'static str; 3]; 3] {
    let square = |column, row| Square::from_index(row * Square::COLUMNS + column);
    let steps = piece.steps(square(1, 1));
    std::array::from_fn(|row| std::array::from_fn(|column| if steps.contains(square(column, row)) { "•" } else { " " }))
}
