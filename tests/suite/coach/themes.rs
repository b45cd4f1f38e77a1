//! An independent definition of each theme, which uses only the public API of the rules.

use zlapmy_lwa::{Animal, Color, Ending, Move, Position, Setup, Square, Tablebase, Theme, Value};

/// Asserts that `moves` is best play from `start` and wins for the player to move. Returns all positions of the line.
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

/// Returns a copy of `position` with `turn` to move. Of that player's pieces on the board, it keeps only the lion and
/// the pieces on squares for which `stay` returns true.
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

/// Returns whether the winning line with these `positions` and `moves` fits `theme`.
pub(super) fn holds(theme: Theme, positions: &[Position], moves: &[Move]) -> bool {
    let winner = positions[0].turn();
    let ending = positions[moves.len()].outcome().unwrap().ending();
    let captured_at = |index: usize| positions[index].piece_at(moves[index].to()).map(|piece| piece.animal);
    let losers_last = || {
        *positions
            .iter()
            .rfind(|at| at.turn() != winner && at.outcome().is_none_or(|end| end.ending() == Ending::NoLegalMove))
            .unwrap()
    };
    match theme {
        Theme::HungLion | Theme::MissedCapture | Theme::Capture => {
            moves.len() == 1 && captured_at(0) == Some(Animal::Lion)
        }
        Theme::AllowedTry | Theme::MissedTry | Theme::Try => moves.len() == 1 && ending == Ending::Try,
        Theme::Fork => {
            let square = moves[0].to();
            let after = positions[1];
            let alone = rebuilt(after, winner, |own| own == square);
            let targets = after.pieces().filter(|&(at, piece)| piece.color != winner && alone.is_attacked(at, winner));
            targets.count() >= 2
                && matches!(moves[2], Move::Step { from, .. } if from == square)
                && captured_at(2).is_some_and(|animal| animal != Animal::Lion)
        }
        Theme::Sacrifice => {
            captured_at(0).is_none()
                && moves[1].to() == moves[0].to()
                && !positions[2].is_attacked(moves[0].to(), winner)
        }
        Theme::LostPiece | Theme::FreePiece => {
            let is_in_return = |index: usize| index % 2 == 1 && captured_at(index).is_some();
            captured_at(0).is_some()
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
