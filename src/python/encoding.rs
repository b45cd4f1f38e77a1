//! Numbers the moves as *actions*, and turns a position into an *observation*, both as the library pgx does.
//!
//! Both are seen from the mover's side: for the second player the board is rotated, so that the mover always plays up
//! the board. `docs/python.md` has pictures.

use crate::rules::{Animal, Color, Game, HandPiece, Move, Position, Square};

/// The number of actions: a step in each direction from each square, and then a drop of each piece on each square.
pub(super) const ACTIONS: usize = (DIRECTIONS.len() + HAND_PIECES.len()) * Square::COUNT;

/// The shape of one observation: rows, columns and planes.
pub(super) const OBSERVATION_SHAPE: [usize; 3] = [Square::ROWS, Square::COLUMNS, PLANES];
pub(super) type Observation = [i8; Square::COUNT * PLANES];

/// The directions of a step, in the order of their actions, as rows down and columns right.
const DIRECTIONS: [(isize, isize); 8] = [(-1, 1), (0, 1), (1, 1), (-1, 0), (1, 0), (-1, -1), (0, -1), (1, -1)];
/// The order of the pieces in hand, in both actions and planes.
const HAND_PIECES: [HandPiece; 3] = [HandPiece::Chick, HandPiece::Elephant, HandPiece::Giraffe];
/// The order of the planes for each player's pieces on the board.
const ANIMALS: [Animal; 5] = [Animal::Chick, Animal::Elephant, Animal::Giraffe, Animal::Lion, Animal::Hen];

/// The first of the planes for the hands. Each player has two for each piece: "at least one" and "two".
const HAND_PLANES: usize = 2 * ANIMALS.len();
/// The first of the two planes for repetition: "for the first time" and "for the second time".
const REPETITION_PLANES: usize = HAND_PLANES + 2 * 2 * HAND_PIECES.len();
const PLANES: usize = REPETITION_PLANES + 2;

/// Returns `square` as `mover` sees it. Applying this twice gives the original square.
fn seen_by(mover: Color, square: Square) -> Square {
    if mover == Color::First { square } else { square.rotated() }
}

/// Returns the number of `square` within an action. The numbers run down each column, from the right column on.
fn square_number(square: Square) -> usize {
    square.mirrored().column() * Square::ROWS + square.row()
}

fn place_in<T: PartialEq>(order: &[T], item: T) -> usize {
    order.iter().position(|listed| *listed == item).expect("every item has a place")
}

/// Returns the action for `mv`, which is a legal move of `mover`.
#[inline]
pub(super) fn action_of(mover: Color, mv: Move) -> usize {
    let to = seen_by(mover, mv.to());
    let (kind, square) = match mv {
        Move::Step { from, .. } => {
            let from = seen_by(mover, from);
            // `DIRECTIONS` lists the squares around `from` in the order of their numbers, with `from` itself left out.
            let place = 3 * (1 + from.column() - to.column()) + (1 + to.row() - from.row());
            (place - usize::from(place > DIRECTIONS.len() / 2), from)
        }
        Move::Drop { piece, .. } => (DIRECTIONS.len() + place_in(&HAND_PIECES, piece), to),
    };
    kind * Square::COUNT + square_number(square)
}

/// Returns the move that `action` stands for in `position`, without checking that the move is legal. Returns `None` for
/// a step off the board. `action` must be less than [`ACTIONS`].
#[inline]
pub(super) fn move_of(position: Position, action: usize) -> Option<Move> {
    let (kind, number, mover) = (action / Square::COUNT, action % Square::COUNT, position.turn());
    let square = Square::new(number / Square::ROWS, number % Square::ROWS)?.mirrored();
    let Some(&(down, right)) = DIRECTIONS.get(kind) else {
        return Some(Move::Drop { piece: HAND_PIECES[kind - DIRECTIONS.len()], to: seen_by(mover, square) });
    };
    let target = Square::new(square.column().checked_add_signed(right)?, square.row().checked_add_signed(down)?)?;
    let (from, to) = (seen_by(mover, square), seen_by(mover, target));
    Some(Move::Step { from, to, promotes: position.piece_at(from).is_some_and(|piece| piece.promotes_on(to)) })
}

/// Sets the entry of each legal action in `mask`, which must be all false.
#[inline]
pub(super) fn fill_mask(position: Position, mask: &mut [bool; ACTIONS]) {
    position.seen_by_mover().for_each_legal_move(|mv| mask[action_of(Color::First, mv)] = true);
}

/// Writes the current position of `game` into `observation`, as `viewer` sees it.
#[inline]
pub(super) fn fill_observation(game: &Game, viewer: Color, observation: &mut Observation) {
    let position = game.position();
    // The planes for the hands and for repetition have the same number on every square.
    let mut shared = [0; PLANES];
    let held = [viewer, !viewer].map(|color| HAND_PIECES.map(|piece| position.hand(color).count(piece)));
    for (planes, &count) in shared[HAND_PLANES..].chunks_exact_mut(2).zip(held.as_flattened()) {
        planes.copy_from_slice(&[(count >= 1).into(), (count >= 2).into()]);
    }
    shared[REPETITION_PLANES + usize::from(game.would_draw(position))] = 1;
    let (squares, _) = observation.as_chunks_mut();
    squares.fill(shared);
    for (square, piece) in position.pieces() {
        let plane = usize::from(piece.color != viewer) * ANIMALS.len() + place_in(&ANIMALS, piece.animal);
        squares[seen_by(viewer, square).index()][plane] = 1;
    }
}
