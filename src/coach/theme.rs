//! Finds the theme (the tactical idea) of a winning line. Each theme has a rule that is checked on the positions of the
//! line.

use crate::rules::{Animal, Bitboard, Ending, Move, Position};

/// The tactical idea of a winning line: either a puzzle's solution, or the line that shows why a move was bad.
/// `Display` writes a name such as `hung_lion`.
///
/// The *winner* is the player who makes the first and the last move of the line. If several themes fit, the one that is
/// declared first is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Theme {
    /// The judged move lets the opponent capture the lion at once.
    HungLion,
    /// The judged move lets the opponent win at once by a try: a lion that stands unattacked on the far rank.
    AllowedTry,
    /// The player could have captured the lion instead of playing the judged move.
    MissedCapture,
    /// The player could have won by a try instead of playing the judged move.
    MissedTry,
    /// The puzzle is solved in one move, by capturing the lion.
    Capture,
    /// The puzzle is solved in one move, by a try: the lion stands unattacked on the far rank.
    Try,
    /// After the winner's first move, the moved piece attacks two enemy pieces. On the winner's next move it captures
    /// one of the two. Capturing the lion does not count as a fork.
    Fork,
    /// The winner's first move captures nothing and puts a piece on an unguarded square, where the opponent then
    /// captures it.
    Sacrifice,
    /// The judged move captured nothing, and lets the opponent capture a piece for free, as in [`Theme::FreePiece`].
    LostPiece,
    /// The winner's first move captures a piece. The loser cannot recapture without exposing the lion, and captures
    /// nothing in the rest of the line.
    FreePiece,
    /// At the loser's last turn the winner threatens no immediate win. The loser loses only because passing is not
    /// allowed.
    Zugzwang,
    /// The winner's first move is a drop.
    Drop,
    /// The winner's first move promotes a chick to a hen.
    Promotion,
    /// The winner's lion walks to the far rank, and wins by a try.
    LionRun,
    /// At the loser's last turn the loser's lion is attacked, and no move saves it.
    LionTrap,
    /// At the end of the line the loser has no legal move, although the lion is not attacked. When several themes fit,
    /// this one is ranked as if it were declared next to [`Theme::Zugzwang`].
    Stalemate,
    /// A defence puzzle in which the player's lion is attacked.
    SaveLion,
    /// A defence puzzle in which the opponent threatens to win by a try.
    StopTry,
    /// A defence puzzle in which the opponent threatens no immediate win.
    HiddenDanger,
}

/// A sequence of moves that ends in a win for the player who makes the first move.
pub(super) struct WinningLine<'a> {
    pub(super) moves: &'a [Move],
    /// The position before each move, followed by the final position.
    pub(super) positions: Vec<Position>,
    pub(super) ending: Ending,
}

impl<'a> WinningLine<'a> {
    /// A line of at most this many plies can have any theme. A longer line can only be a fork or the win of a free
    /// piece. The other themes, such as starting with a drop, would not explain so long a win to a person.
    const MAX_SHORT_PLIES: usize = 11;

    /// Plays the legal `moves` from `start`. Returns `None` unless the last move wins for the player who moved first.
    pub(super) fn of(start: Position, moves: &'a [Move]) -> Option<Self> {
        let mut positions = vec![start];
        moves.iter().for_each(|&mv| positions.push(positions[positions.len() - 1].play_unchecked(mv)));
        let outcome = positions[moves.len()].outcome()?;
        let is_won = outcome.winner() == Some(start.turn()) && moves.len() % 2 == 1;
        is_won.then_some(Self { moves, positions, ending: outcome.ending() })
    }

    /// Returns the theme that explains a bad move, where this line is how the opponent wins after that move.
    /// `after_capture` says whether the bad move was a capture. If so, losing a piece in return is a trade, and is not
    /// reported as `LostPiece`.
    pub(super) fn theme_if_allowed(&self, after_capture: bool) -> Option<Theme> {
        let free_piece = (!after_capture).then_some(Theme::LostPiece);
        self.theme([Theme::HungLion, Theme::AllowedTry], free_piece, Self::MAX_SHORT_PLIES)
    }

    /// Returns the theme for a player who could have played this line, but missed it.
    pub(super) fn theme_if_missed(&self) -> Option<Theme> {
        self.theme([Theme::MissedCapture, Theme::MissedTry], Some(Theme::FreePiece), Self::MAX_SHORT_PLIES)
    }

    /// Returns the theme for a player who has to find this line, in a puzzle or after a hint.
    pub(super) fn theme_as_puzzle(&self) -> Option<Theme> {
        self.theme([Theme::Capture, Theme::Try], Some(Theme::FreePiece), usize::MAX)
    }

    fn theme(&self, [capture, r#try]: [Theme; 2], free_piece: Option<Theme>, max_short_plies: usize) -> Option<Theme> {
        let first = self.moves[0];
        let is_short = self.moves.len() <= max_short_plies;
        Some(match self.ending {
            Ending::Capture if self.moves.len() == 1 => capture,
            Ending::Try if self.moves.len() == 1 => r#try,
            _ if self.forks() => Theme::Fork,
            _ if is_short && self.sacrifices(0) => Theme::Sacrifice,
            _ if free_piece.is_some() && self.takes_free_piece() => free_piece?,
            _ if !is_short => return None,
            Ending::NoLegalMove if !self.traps_lion() => Theme::Stalemate,
            _ if self.ends_in_zugzwang() => Theme::Zugzwang,
            _ if matches!(first, Move::Drop { .. }) => Theme::Drop,
            _ if matches!(first, Move::Step { promotes: true, .. }) => Theme::Promotion,
            Ending::Try if self.lion_has_to_run() => Theme::LionRun,
            _ if self.traps_lion() => Theme::LionTrap,
            _ => return None,
        })
    }

    /// Returns the animal that move number `index` of the line captures, if any.
    pub(super) fn captured_at(&self, index: usize) -> Option<Animal> {
        Some(self.positions[index].piece_at(self.moves.get(index)?.to())?.animal)
    }

    /// Returns whether move number `index` captures nothing and gives the moved piece away. A guarded piece does not
    /// count as given away, because the piece that takes it can be recaptured.
    pub(super) fn sacrifices(&self, index: usize) -> bool {
        let square = self.moves[index].to();
        self.captured_at(index).is_none()
            && self.moves.get(index + 1).is_some_and(|reply| reply.to() == square)
            && !self.positions[index + 2].is_attacked(square, self.positions[index].turn())
    }

    fn forks(&self) -> bool {
        let square = self.moves[0].to();
        let after = self.positions[1];
        let attacked =
            after.piece_at(square).map_or(Bitboard::EMPTY, |piece| piece.steps(square)) & after.occupied(after.turn());
        let Some(&Move::Step { from, to, .. }) = self.moves.get(2) else { return false };
        let is_still_there = self.positions[2].piece_at(to) == after.piece_at(to);
        attacked.more_than_one()
            && from == square
            && attacked.contains(to)
            && is_still_there
            && self.captured_at(2) != Some(Animal::Lion)
    }

    fn takes_free_piece(&self) -> bool {
        self.moves.len() > 1
            && self.captured_at(0).is_some()
            && (1..self.moves.len()).step_by(2).all(|reply| self.captured_at(reply).is_none())
            && !has_safe_move(self.positions[1], Bitboard::of(self.moves[0].to()))
    }

    fn ends_in_zugzwang(&self) -> bool {
        !self.losers_last_turn().passed().can_win_at_once()
    }

    fn lion_has_to_run(&self) -> bool {
        let start = self.positions[0];
        start.lion(start.turn()).is_some_and(|lion| !Bitboard::far_rank(start.turn()).contains(lion))
    }

    fn traps_lion(&self) -> bool {
        let position = self.losers_last_turn();
        position.in_check(position.turn()) && !has_safe_move(position, Bitboard::FULL)
    }

    /// Returns the last position in which the loser is to move. A line of one move has such a position only if it
    /// leaves the loser without a legal move, so do not call this for any other line of one move.
    fn losers_last_turn(&self) -> Position {
        self.positions[self.moves.len() - if self.ending == Ending::NoLegalMove { 0 } else { 2 }]
    }
}

/// Returns whether the player to move has a move that ends on a square in `onto` and leaves their lion unattacked.
fn has_safe_move(position: Position, onto: Bitboard) -> bool {
    let mut is_found = false;
    position.for_each_safe_move(onto, |_| is_found = true);
    is_found
}
