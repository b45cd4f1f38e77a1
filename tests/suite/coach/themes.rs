//! What each theme claims, checked through the public rules alone.

use zlapmy_lwa::{Animal, Color, Ending, Move, Position, Setup, Square, Tablebase, Theme, Value};

/// The positions of a line that must be best play from `start` to the mover's win.
pub(super) fn best_line(table: &Tablebase, start: Position, moves: &[Move]) -> Vec<Position> {
    let mut positions = vec![start];
    for (&mv, left) in moves.iter().zip((1..=moves.len() as u16).rev()) {
        let position = *positions.last().unwrap();
        let value = if left % 2 == 1 { Value::Win(left) } else { Value::Loss(left) };
        assert_eq!(table.probe(position), Some(value), "{start}: {moves:?}");
        positions.push(position.play(mv).unwrap());
    }
    assert_eq!(positions.last().unwrap().outcome().unwrap().winner(), Some(start.turn()), "{start}: {moves:?}");
    positions
}

/// `position` with `turn` to move, and of that player's pieces on the board only those that `stay`.
fn rebuilt(position: Position, turn: Color, stay: impl Fn(Square) -> bool) -> Position {
    let mut setup = Setup::new(position.rules());
    for (square, piece) in position.pieces() {
        if piece.color != turn || piece.animal == Animal::Lion || stay(square) {
            setup.put(square, piece);
        }
    }
    for color in Color::ALL {
        position.hand(color).pieces().for_each(|piece| _ = setup.give(color, piece));
    }
    setup.turn(turn).build().unwrap()
}

fn is_lion_attacked(position: Position, owner: Color) -> bool {
    position.is_attacked(position.lion(owner).unwrap(), !owner)
}

fn safe_moves(position: Position) -> impl Iterator<Item = Move> {
    position.legal_moves().into_iter().filter(move |&mv| !is_lion_attacked(position.play(mv).unwrap(), position.turn()))
}

pub(super) fn holds(theme: Theme, positions: &[Position], moves: &[Move]) -> bool {
    let winner = positions[0].turn();
    let ending = positions[moves.len()].outcome().unwrap().ending();
    let prey = |place: usize| positions[place].piece_at(moves[place].to()).map(|piece| piece.animal);
    let losers_last = || {
        *positions
            .iter()
            .rfind(|at| at.turn() != winner && at.outcome().is_none_or(|end| end.ending() == Ending::NoLegalMove))
            .unwrap()
    };
    match theme {
        Theme::HungLion | Theme::MissedCapture | Theme::Capture => moves.len() == 1 && prey(0) == Some(Animal::Lion),
        Theme::AllowedTry | Theme::MissedTry | Theme::Try => moves.len() == 1 && ending == Ending::Try,
        Theme::Fork => {
            let square = moves[0].to();
            let after = positions[1];
            let alone = rebuilt(after, winner, |own| own == square);
            let targets = after.pieces().filter(|&(at, piece)| piece.color != winner && alone.is_attacked(at, winner));
            targets.count() >= 2
                && matches!(moves[2], Move::Step { from, .. } if from == square)
                && prey(2).is_some_and(|animal| animal != Animal::Lion)
        }
        Theme::Sacrifice => {
            prey(0).is_none() && moves[1].to() == moves[0].to() && !positions[2].is_attacked(moves[0].to(), winner)
        }
        Theme::LostPiece | Theme::FreePiece => {
            let is_in_return = |place: usize| place % 2 == 1 && prey(place).is_some();
            prey(0).is_some()
                && !(0..moves.len()).any(is_in_return)
                && safe_moves(positions[1]).all(|mv| mv.to() != moves[0].to())
        }
        Theme::Zugzwang => {
            let passed = rebuilt(losers_last(), winner, |_| true);
            let ending = |mv| passed.play(mv).unwrap().outcome().map(|outcome| outcome.ending());
            !losers_last().legal_moves().is_empty()
                && passed.legal_moves().into_iter().all(|mv| !matches!(ending(mv), Some(Ending::Capture | Ending::Try)))
        }
        Theme::Stalemate => ending == Ending::NoLegalMove && !is_lion_attacked(losers_last(), !winner),
        Theme::Drop => matches!(moves[0], Move::Drop { .. }),
        Theme::Promotion => matches!(moves[0], Move::Step { promotes: true, .. }),
        Theme::LionRun => ending == Ending::Try,
        Theme::LionTrap => is_lion_attacked(losers_last(), !winner) && safe_moves(losers_last()).count() == 0,
        _ => false,
    }
}
