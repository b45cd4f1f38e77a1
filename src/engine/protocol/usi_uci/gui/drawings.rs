//! The commands `diagram` and `sheet`, which reply with pictures in SVG.

use serde::Deserialize;
use serde_json::{Value, json};

use super::export::from_json;
use crate::engine::drawing::{Diagram, DrawingError, Sheet, SheetPuzzle, Task, parse_line, parse_move};
use crate::engine::protocol::error::{CommandError, Expected};
use crate::engine::words::Words;
use crate::notation::GameText;
use crate::rules::{Color, Game};

/// The optional JSON argument of `diagram`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::engine::protocol) struct DiagramFields {
    title: String,
    bottom: Option<String>,
    arrows: Vec<String>,
    line: Vec<String>,
}

impl DiagramFields {
    pub(super) fn parse(json: &str) -> Result<Self, CommandError> {
        if json.trim().is_empty() { Ok(Self::default()) } else { from_json(json) }
    }

    pub(super) fn draw(&self, game: &Game, words: Words) -> Result<Value, CommandError> {
        let name = self.bottom.as_deref().unwrap_or(Color::First.side_name());
        let bottom = Color::ALL.into_iter().find(|side| side.side_name() == name);
        let bottom =
            bottom.ok_or_else(|| CommandError::bad_value("bottom", name, Expected::Other("first or second")))?;
        let mut diagram = Diagram::of_game(game, bottom, words);
        for text in &self.arrows {
            diagram.add_move(parse_move(game.position(), text, None)?);
        }
        diagram.add_line(&parse_line(game.position(), &self.line, None)?);
        Ok(json!({ "svg": diagram.document(&self.title)? }))
    }
}

/// The JSON argument of `sheet`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::engine::protocol) struct SheetFields {
    #[serde(default)]
    title: String,
    puzzles: Vec<PuzzleFields>,
}

/// One puzzle of a sheet. Other fields are ignored, so that a host can pass on a reply to `puzzle` unchanged.
#[derive(Debug, Deserialize)]
struct PuzzleFields {
    variant: String,
    sfen: String,
    kind: String,
    solution: Vec<String>,
    played: Option<String>,
}

impl SheetFields {
    pub(super) fn draw(&self, words: Words) -> Result<Value, CommandError> {
        Sheet::check_size(self.puzzles.len())?;
        let parse = |(number, fields): (usize, &PuzzleFields)| {
            fields.parse().map_err(|error| CommandError::InSheet(number, Box::new(error)))
        };
        let puzzles = (1..).zip(&self.puzzles).map(parse).collect::<Result<Vec<_>, _>>()?;
        Ok(json!({ "pages": Sheet::new(&self.title, &puzzles, words)?.pages() }))
    }
}

impl PuzzleFields {
    fn parse(&self) -> Result<SheetPuzzle, CommandError> {
        let game = GameText::parse(&self.sfen, false)?.play(self.variant.parse()?);
        let position = game.map_err(|error| CommandError::Engine(error.into()))?.position();
        let task = match (self.kind.as_str(), &self.played) {
            ("win", _) => Task::Win,
            ("defence", _) => Task::Defend,
            ("mistake", Some(played)) => Task::Improve(parse_move(position, played, None)?),
            (kind, _) => {
                let expected = Expected::Other("win, defence, or mistake with the field played");
                return Err(CommandError::bad_value("kind", kind, expected));
            }
        };
        match parse_line(position, &self.solution, None)? {
            solution if solution.is_empty() => Err(DrawingError::NoSolution.into()),
            solution => Ok(SheetPuzzle { position, task, solution }),
        }
    }
}
