//! Draws a position, with both hands, the labels of the squares, and arrows.

use std::collections::BTreeMap;

use super::svg::{self, INK, Point, Text, arrow, badge};
use super::{DrawingError, check_title, tiles};
use crate::engine::words::{Squares, Words};
use crate::rules::{Color, Game, HandPiece, Move, Piece, Position, Square};

/// The side of a square. All other lengths are in the same units.
const CELL: f32 = 100.0;
/// The top left corner of the board. The upper hand and the labels are above it and to its left.
const CORNER: Point = (30.0, 104.0);
const HAND_HEIGHT: f32 = 72.0;

/// A picture of one position.
pub(crate) struct Diagram {
    position: Position,
    /// The side that is shown at the bottom. The other side's tiles are upside down, and darker.
    bottom: Color,
    words: Words,
    /// The move that led to the position. Its squares are highlighted.
    last_move: Option<Move>,
    arrows: Vec<Arrow>,
}

/// A move that is shown as an arrow. A drop's arrow starts in the hand.
struct Arrow {
    mv: Move,
    /// The arrow is solid if this is the side to move, and hollow otherwise.
    mover: Color,
    /// The text on the arrow, which may be empty.
    label: String,
}

/// The tiles that a document uses. Each is defined once, however often it is shown.
#[derive(Default)]
pub(super) struct TileSet(BTreeMap<String, String>);

impl TileSet {
    /// Returns an element that shows `piece` with this `centre` and `size`. A tile that `is_far` belongs to the player
    /// at the top.
    pub(super) fn tile(&mut self, piece: Piece, is_far: bool, (x, y): Point, size: f32) -> String {
        let id = format!("{}-{}{}", piece.color.side_name(), piece.animal, if is_far { "-far" } else { "" });
        let scale = if is_far { -size } else { size } / 100.0;
        let element = format!(r##"<use href="#{id}" transform="translate({x} {y}) scale({scale})"/>"##);
        self.0.entry(id).or_insert_with(|| tiles::shapes(piece, is_far));
        element
    }

    pub(super) fn definitions(&self) -> String {
        let define = |(id, shapes)| format!("<g id=\"{id}\" transform=\"translate(-50 -50)\">{shapes}</g>\n");
        format!("<defs>{}</defs>\n", String::from_iter(self.0.iter().map(define)))
    }
}

impl Diagram {
    pub(super) const SIZE: Point = (360.0, 590.0);
    /// This is more than the number of legal moves in any position.
    pub(super) const MAX_ARROWS: usize = 100;

    pub(super) fn new(position: Position, bottom: Color, words: Words) -> Self {
        Self { position, bottom, words, last_move: None, arrows: Vec::new() }
    }

    /// Creates a diagram of the current position of `game`, in which the last move is highlighted.
    pub(crate) fn of_game(game: &Game, bottom: Color, words: Words) -> Self {
        Self { last_move: game.moves().last().copied(), ..Self::new(game.position(), bottom, words) }
    }

    /// Adds an arrow for a move of the side to move.
    pub(crate) fn add_move(&mut self, mv: Move) {
        self.add_arrow(mv, self.position.turn(), "");
    }

    /// Adds arrows for `moves`, which the two sides play in turn. If there are several, they are numbered.
    pub(crate) fn add_line(&mut self, moves: &[Move]) {
        let movers = [self.position.turn(), !self.position.turn()].into_iter().cycle();
        for ((number, &mv), mover) in (1..).zip(moves).zip(movers) {
            self.add_arrow(mv, mover, &if moves.len() > 1 { number.to_string() } else { String::new() });
        }
    }

    pub(super) fn add_arrow(&mut self, mv: Move, mover: Color, label: &str) {
        self.arrows.push(Arrow { mv, mover, label: label.to_owned() });
    }

    /// Returns the diagram as an SVG document. `title` is written above the diagram, and may be empty.
    pub(crate) fn document(&self, title: &str) -> Result<String, DrawingError> {
        check_title(title)?;
        if self.arrows.len() > Self::MAX_ARROWS {
            return Err(DrawingError::ManyArrows);
        }
        let (width, height) = Self::SIZE;
        let mut tiles = TileSet::default();
        let shapes = self.shapes(&mut tiles);
        let (top, heading, label) = match title {
            "" => (0.0, String::new(), self.position.to_string()),
            _ => (40.0, Text::centred(22.0, width - 10.0).at((width / 2.0, 22.0), title), title.to_owned()),
        };
        let content = format!("{}{heading}<g transform=\"translate(0 {top})\">\n{shapes}</g>", tiles.definitions());
        Ok(svg::document((width, top + height), &label, &content))
    }

    /// Returns the SVG elements of the diagram, and adds the tiles that they use to `tiles`.
    pub(super) fn shapes(&self, tiles: &mut TileSet) -> String {
        let mut parts = vec![self.board(), self.labels()];
        parts.extend(Color::ALL.map(|side| self.hand(side, tiles)));
        let tile =
            |(square, piece): (Square, Piece)| tiles.tile(piece, piece.color != self.bottom, self.centre(square), 88.0);
        parts.extend(self.position.pieces().map(tile));
        // The labels come last, so that no arrow covers them.
        let (arrows, labels): (Vec<_>, Vec<_>) = self.arrows.iter().map(|arrow| self.arrow(arrow, tiles)).unzip();
        parts.into_iter().chain(arrows).chain(labels).filter(|part| !part.is_empty()).map(|part| part + "\n").collect()
    }

    fn centre(&self, square: Square) -> Point {
        let shown = if self.bottom == Color::First { square } else { square.rotated() };
        (CORNER.0 + CELL * (shown.column() as f32 + 0.5), CORNER.1 + CELL * (shown.row() as f32 + 0.5))
    }

    /// Returns the centre of the place for `piece` in the hand of `side`.
    fn slot(&self, side: Color, piece: HandPiece) -> Point {
        let y = if side == self.bottom { Self::SIZE.1 - HAND_HEIGHT / 2.0 - 4.0 } else { HAND_HEIGHT / 2.0 + 4.0 };
        (CORNER.0 + 46.0 + 82.0 * piece.index() as f32, y)
    }

    fn board(&self) -> String {
        let last = match self.last_move {
            Some(Move::Step { from, to, .. }) => vec![from, to],
            drop => Vec::from_iter(drop.map(Move::to)),
        };
        let cell = |square: Square| {
            let fill = match square.row() {
                _ if last.contains(&square) => "#ffe680",
                0 => "#e2f1fd",
                3 => "#e6f4da",
                _ => "#fff",
            };
            let (x, y) = self.centre(square);
            format!(
                r#"<rect x="{}" y="{}" width="{CELL}" height="{CELL}" fill="{fill}"/>"#,
                x - CELL / 2.0,
                y - CELL / 2.0
            )
        };
        format!(r#"<g stroke="{INK}" stroke-width="2">{}</g>"#, String::from_iter(Square::all().map(cell)))
    }

    fn labels(&self) -> String {
        let (columns, rows) = self.words.labels();
        let label = |point, label: char| Text::centred(22.0, CELL).at(point, &label.to_string());
        let above = |square: Square| label((self.centre(square).0, CORNER.1 - 14.0), columns[square.column()]);
        let beside = |square: Square| label((CORNER.0 - 15.0, self.centre(square).1), rows[square.row()]);
        let labels =
            Square::all().take(Square::COLUMNS).map(above).chain(Square::all().step_by(Square::COLUMNS).map(beside));
        labels.filter(|_| self.words.squares != Squares::Off).collect()
    }

    /// Returns the hand of `side`. If that side is to move, a triangle in the hand points at the board.
    fn hand(&self, side: Color, tiles: &mut TileSet) -> String {
        let is_far = side != self.bottom;
        let (_, y) = self.slot(side, HandPiece::Chick);
        let (left, top, width) = (CORNER.0, y - HAND_HEIGHT / 2.0, CELL * Square::COLUMNS as f32);
        let mut shapes = format!(
            r##"<rect x="{left}" y="{top}" width="{width}" height="{HAND_HEIGHT}" rx="14" fill="none" stroke="#9a8b70" stroke-width="1.5"/>"##
        );
        for piece in HandPiece::ALL {
            // Two pieces of one kind overlap, so that a child can count them without reading a number.
            let offsets: &[f32] = [&[][..], &[0.0], &[-10.0, 10.0]][usize::from(self.position.hand(side).count(piece))];
            for offset in offsets {
                let centre = (self.slot(side, piece).0 + offset, y);
                shapes += &tiles.tile(Piece::new(side, piece.animal()), is_far, centre, 62.0);
            }
        }
        if side == self.position.turn() && self.position.outcome().is_none() {
            let height = if is_far { 28.0 } else { -28.0 };
            shapes += &format!(r#"<path d="M{} {}h32l-16 {height}z"/>"#, left + width - 42.0, y - height / 2.0);
        }
        shapes
    }

    /// Returns the shapes of an arrow, and those of its label.
    fn arrow(&self, &Arrow { mv, mover, ref label }: &Arrow, tiles: &mut TileSet) -> (String, String) {
        let end = self.centre(mv.to());
        let (start, dropped, gap) = match mv {
            Move::Step { from, .. } => (self.centre(from), String::new(), 8.0),
            Move::Drop { piece, .. } => {
                let tile = tiles.tile(Piece::new(mover, piece.animal()), mover != self.bottom, end, 50.0);
                (self.slot(mover, piece), tile, 24.0)
            }
        };
        let length = (end.0 - start.0).hypot(end.1 - start.1);
        let along = |distance: f32| {
            let share = distance / length;
            ((start.0 + share * (end.0 - start.0)).round(), (start.1 + share * (end.1 - start.1)).round())
        };
        let shapes = dropped + &arrow(along(28.0), along(length - gap), mover == self.position.turn());
        (shapes, if label.is_empty() { String::new() } else { badge(along(36.0), 14.0, label) })
    }
}
