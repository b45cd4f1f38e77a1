//! Move generation.

use super::derived::count_steps;
use super::{Animal, Bitboard, Color, HandPiece, Move, MoveList, Piece, Position};

/// Restricts move generation to moves that end on these squares.
#[derive(Clone, Copy)]
struct Targets {
    /// The allowed target squares for the lion's steps.
    lion: Bitboard,
    /// The allowed target squares for the steps and drops of all other pieces.
    others: Bitboard,
}

impl Position {
    /// Returns every legal move. A finished game has none.
    #[inline]
    pub fn legal_moves(self) -> MoveList {
        let mut moves = MoveList::default();
        self.for_each_legal_move(|mv| moves.push(mv));
        moves
    }

    #[inline(always)]
    pub(crate) fn for_each_legal_move(self, visit: impl FnMut(Move)) {
        if !self.is_decided() {
            self.generate(self.legal_targets(), visit);
        }
    }

    /// Counts the legal moves without generating them. The code is branch-free.
    #[inline(always)]
    pub(crate) fn count_legal_moves(self) -> usize {
        let room = |piece| (self.vacant() & self.rules().drop_zone(self.turn(), piece)).size();
        let drops = HandPiece::ALL.map(|piece| usize::from(self.hand(self.turn()).count(piece) > 0) * room(piece));
        let count =
            self.legal_targets().lion.size() + count_steps(self.key(), self.turn()) + drops.iter().sum::<usize>();
        std::hint::select_unpredictable(self.is_decided(), 0, count)
    }

    /// Calls `visit` for each move that ends on a square in `onto` and leaves the mover's lion unattacked. Such moves
    /// are legal under both rule sets.
    ///
    /// The game must not have ended by a capture or a try.
    #[inline(always)]
    pub(crate) fn for_each_safe_move(self, onto: Bitboard, visit: impl FnMut(Move)) {
        let turn = self.turn();
        let lion = self.lion_targets(turn) & !self.attacks(!turn) & onto;
        // Every piece moves only one square, so an attack cannot be blocked. Unless the lion moves, it is saved only by
        // capturing the attacker, and there must be just one attacker.
        let others = match self.lion_attackers(turn) {
            Bitboard::EMPTY => !self.occupied(turn),
            attackers if attackers.more_than_one() => Bitboard::EMPTY,
            attacker => attacker,
        };
        self.generate(Targets { lion, others: others & onto }, visit);
    }

    /// Returns whether the side to move can win with its next move, by capturing the lion or by a try (having its own
    /// lion unattacked on the far rank). The game must not already have ended in either of those ways.
    #[inline]
    pub(crate) fn can_win_at_once(self) -> bool {
        let turn = self.turn();
        self.in_check(!turn)
            || self.threatens_try(turn)
            || (self.lion_board(turn) & Bitboard::far_rank(turn)).any() && self.winning_move().is_some()
    }

    /// Whether `color`'s lion can step onto a safe square of the far rank.
    #[inline]
    pub(crate) fn threatens_try(self, color: Color) -> bool {
        (self.lion_targets(color) & Bitboard::far_rank(color) & !self.attacks(!color)).any()
    }

    /// Returns whether the opponent has a piece in hand that it can drop after any move of the side to move.
    #[inline]
    pub(crate) fn opponent_can_always_drop(self) -> bool {
        HandPiece::ALL.into_iter().any(|piece| self.passed().drop_squares(piece).more_than_one())
    }

    /// Returns a move that wins the game immediately, if there is one.
    #[cold]
    pub(crate) fn winning_move(self) -> Option<Move> {
        let wins = |mv: &Move| self.play_unchecked(*mv).outcome().is_some_and(|end| end.winner() == Some(self.turn()));
        self.legal_moves().into_iter().find(wins)
    }

    #[inline]
    fn lion_attackers(self, color: Color) -> Bitboard {
        if !self.in_check(color) {
            return Bitboard::EMPTY;
        }
        let neighbours = self.lion_targets(color) & self.occupied(!color);
        neighbours.filter(|&from| (self.cell(from).steps(from) & self.lion_board(color)).any()).collect()
    }

    #[inline]
    fn legal_targets(self) -> Targets {
        let turn = self.turn();
        Targets { lion: self.lion_targets(turn) & self.open_to_lion(), others: !self.occupied(turn) }
    }

    /// Returns the squares that the rule set allows the mover's lion to step onto. The Polish rules forbid attacked
    /// squares, but always allow capturing the enemy lion.
    #[inline]
    pub(super) fn open_to_lion(self) -> Bitboard {
        if self.rules().lets_lion_into_attack() { Bitboard::FULL } else { !self.attacks(!self.turn()) | self.lions() }
    }

    #[inline]
    fn drop_squares(self, piece: HandPiece) -> Bitboard {
        let free = self.vacant() & self.rules().drop_zone(self.turn(), piece);
        std::hint::select_unpredictable(self.hand(self.turn()).count(piece) > 0, free, Bitboard::EMPTY)
    }

    #[inline(always)]
    fn generate(self, targets: Targets, mut visit: impl FnMut(Move)) {
        let turn = self.turn();
        let chick = Piece::new(turn, Animal::Chick);
        for from in self.occupied(turn) {
            let cell = self.cell(from);
            let destinations = cell.steps(from) & targets.others;
            let destinations = std::hint::select_unpredictable(self.lions().contains(from), targets.lion, destinations);
            for to in destinations {
                visit(Move::Step { from, to, promotes: (cell == chick.cell()) & chick.promotes_on(to) });
            }
        }
        if !self.hand(turn).is_empty() && (self.vacant() & targets.others).any() {
            for piece in HandPiece::ALL {
                for to in self.drop_squares(piece) & targets.others {
                    visit(Move::Drop { piece, to });
                }
            }
        }
    }
}
