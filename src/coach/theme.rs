//! Names what happens in a winning line. Each name has a rule, which is checked on the line's own positions.

use std::fmt::{self, Display};

use crate::rules::{Animal, Bitboard, Ending, Move, Position};

/// What happens in a refutation or in a puzzle's solution. `Display` writes it as a word such as `hung_lion`.
///
/// The *winner* makes the line's first and last move. Where several rules fit, the earliest variant is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// The mover's lion is captured at once.
    HungLion,
    /// The opponent makes a try at once.
    AllowedTry,
    /// The mover could have captured the lion.
    MissedCapture,
    /// The mover could have made a try.
    MissedTry,
    /// A puzzle's one move captures the lion.
    Capture,
    /// A puzzle's one move makes a try.
    Try,
    /// The winner's first move attacks two pieces with one, which then captures one of them other than the lion.
    Fork,
    /// The winner's first move captures nothing and leaves its piece unguarded, and the reply captures that.
    Sacrifice,
    /// The mover has captured nothing, and now loses a piece as under [`Theme::FreePiece`].
    LostPiece,
    /// The winner's first move captures a piece. There is no safe way to capture back, and the loser captures nothing.
    FreePiece,
    /// At the loser's last turn the winner threatens no win, and the loser loses only by having to move.
    Zugzwang,
    /// The winner's first move is a drop.
    Drop,
    /// The winner's first move makes a hen.
    Promotion,
    /// The winner's lion comes to the far rank, and the line ends in its try.
    LionRun,
    /// At the loser's last turn the lion is attacked, and no move saves it.
    LionTrap,
    /// The line ends with the loser's lion not attacked, and the loser without a move. It ranks with [`Theme::Zugzwang`].
    Stalemate,
    /// In a puzzle of defence, the mover's lion is attacked.
    SaveLion,
    /// In a puzzle of defence, the opponent threatens a try.
    StopTry,
    /// In a puzzle of defence, the opponent threatens no win at once.
    HiddenDanger,
}

impl Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::HungLion => "hung_lion",
            Self::AllowedTry => "allowed_try",
            Self::MissedCapture => "missed_capture",
            Self::MissedTry => "missed_try",
            Self::Capture => "capture",
            Self::Try => "try",
            Self::Fork => "fork",
            Self::Sacrifice => "sacrifice",
            Self::LostPiece => "lost_piece",
            Self::FreePiece => "free_piece",
            Self::Zugzwang => "zugzwang",
            Self::Drop => "drop",
            Self::Promotion => "promotion",
            Self::LionRun => "lion_run",
            Self::LionTrap => "lion_trap",
            Self::Stalemate => "stalemate",
            Self::SaveLion => "save_lion",
            Self::StopTry => "stop_try",
            Self::HiddenDanger => "hidden_danger",
        })
    }
}

/// A line that the player who begins it wins.
pub(super) struct Win<'a> {
    pub(super) moves: &'a [Move],
    /// Before each move, and after the last.
    pub(super) positions: Vec<Position>,
    pub(super) ending: Ending,
}

impl<'a> Win<'a> {
    /// In a longer line, a first drop or the way that it ends explains nothing.
    const NEAR: usize = 11;

    /// The legal `moves` from `start`, if they are such a line.
    pub(super) fn of(start: Position, moves: &'a [Move]) -> Option<Self> {
        let mut positions = vec![start];
        moves.iter().for_each(|&mv| positions.push(positions[positions.len() - 1].play_unchecked(mv)));
        let outcome = positions[moves.len()].outcome()?;
        let is_won = outcome.winner() == Some(start.turn()) && moves.len() % 2 == 1;
        is_won.then_some(Self { moves, positions, ending: outcome.ending() })
    }

    /// The theme for the player whose move allowed this. After a capture of their own, a lost piece is a trade.
    pub(super) fn allowed(&self, after_capture: bool) -> Option<Theme> {
        let free_piece = (!after_capture).then_some(Theme::LostPiece);
        self.theme([Theme::HungLion, Theme::AllowedTry], free_piece, Self::NEAR)
    }

    /// The theme for the player who could have played this.
    pub(super) fn missed(&self) -> Option<Theme> {
        self.theme([Theme::MissedCapture, Theme::MissedTry], Some(Theme::FreePiece), Self::NEAR)
    }

    /// The theme for the player who is to find this.
    pub(super) fn posed(&self) -> Option<Theme> {
        self.theme([Theme::Capture, Theme::Try], Some(Theme::FreePiece), usize::MAX)
    }

    fn theme(&self, [capture, r#try]: [Theme; 2], free_piece: Option<Theme>, longest: usize) -> Option<Theme> {
        let first = self.moves[0];
        let is_near = self.moves.len() <= longest;
        Some(match self.ending {
            Ending::Capture if self.moves.len() == 1 => capture,
            Ending::Try if self.moves.len() == 1 => r#try,
            _ if self.forks() => Theme::Fork,
            _ if is_near && self.sacrifices(0) => Theme::Sacrifice,
            _ if free_piece.is_some() && self.takes_free_piece() => free_piece?,
            _ if !is_near => return None,
            Ending::NoLegalMove if !self.traps_lion() => Theme::Stalemate,
            _ if self.ends_in_zugzwang() => Theme::Zugzwang,
            _ if matches!(first, Move::Drop { .. }) => Theme::Drop,
            _ if matches!(first, Move::Step { promotes: true, .. }) => Theme::Promotion,
            Ending::Try if self.lion_has_to_run() => Theme::LionRun,
            _ if self.traps_lion() => Theme::LionTrap,
            _ => return None,
        })
    }

    /// What the move at `place` captures.
    pub(super) fn prey(&self, place: usize) -> Option<Animal> {
        Some(self.positions[place].piece_at(self.moves.get(place)?.to())?.animal)
    }

    /// Whether the move at `place` gives a piece away for none. A guarded piece is not given: its captor is lost.
    pub(super) fn sacrifices(&self, place: usize) -> bool {
        let square = self.moves[place].to();
        self.prey(place).is_none()
            && self.moves.get(place + 1).is_some_and(|reply| reply.to() == square)
            && !self.positions[place + 2].is_attacked(square, self.positions[place].turn())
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
            && self.prey(2) != Some(Animal::Lion)
    }

    fn takes_free_piece(&self) -> bool {
        self.moves.len() > 1
            && self.prey(0).is_some()
            && (1..self.moves.len()).step_by(2).all(|reply| self.prey(reply).is_none())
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

    /// The game must not have ended by the line's only move, unless that leaves the loser none.
    fn losers_last_turn(&self) -> Position {
        self.positions[self.moves.len() - if self.ending == Ending::NoLegalMove { 0 } else { 2 }]
    }
}

/// Whether the mover has a move `onto` these squares that does not leave the lion attacked.
fn has_safe_move(position: Position, onto: Bitboard) -> bool {
    let mut is_found = false;
    position.for_each_safe_move(onto, |_| is_found = true);
    is_found
}
