//! Finds attacks, immediate wins and whether a legal move exists, for 256 positions at once. The positions are the
//! states of one placement: they differ only in the owners and promotions of the pieces.
//!
//! How each piece moves is not repeated here: it comes from the tables in `rules`.

use std::sync::LazyLock;

use super::{ENEMY, MOVER, Man, Placement, Role, StateSet};
use crate::rules::{Animal, Bitboard, Color, HandPiece, Piece, RuleSet, Square};

type BySquares<T> = [[T; Square::COUNT]; Square::COUNT];

/// Precomputed sets of states, which the methods combine to answer questions about attacks and legal moves.
pub(crate) struct Tactics {
    owned: [[StateSet; Man::COUNT]; 2],
    hen: [StateSet; Man::COUNT],
    /// The states (assignments of owners and promotions to the pieces) in which a piece belongs to a given owner and
    /// attacks a given square. Indexed by owner and piece, then by the square that the piece stands on, then by the
    /// attacked square.
    attacks: Vec<BySquares<StateSet>>,
}

static TACTICS: LazyLock<Tactics> = LazyLock::new(|| {
    let men: Vec<Man> = Man::all().collect();
    let owned = Color::ALL
        .map(|owner| std::array::from_fn(|man| StateSet::matching(|state| state.role(men[man]).owner == owner)));
    let hen: [_; Man::COUNT] = std::array::from_fn(|man| StateSet::matching(|state| state.role(men[man]).hen));
    let mut attacks = vec![BySquares::default(); 2 * Man::COUNT];
    for (owner, man) in Color::ALL.into_iter().flat_map(|owner| Man::all().map(move |man| (owner, man))) {
        let table = &mut attacks[owner.index() * Man::COUNT + man.index()];
        for (is_hen, promotion) in [(false, !hen[man.index()]), (true, hen[man.index()])] {
            let piece = Role { owner, hen: is_hen }.piece(man.kind());
            for (from, to) in Square::all().flat_map(|from| piece.steps(from).map(move |to| (from, to))) {
                let entry: &mut StateSet = &mut table[from.index()][to.index()];
                *entry = *entry | (promotion & owned[owner.index()][man.index()]);
            }
        }
    }
    Tactics { owned, hen, attacks }
});

impl Tactics {
    #[inline(always)]
    pub(crate) fn get() -> &'static Self {
        &TACTICS
    }

    /// Returns the states in which `owner` owns `man`.
    #[inline(always)]
    pub(crate) fn owned(&self, owner: Color, man: Man) -> StateSet {
        self.owned[owner.index()][man.index()]
    }

    #[inline(always)]
    fn attack(&self, owner: Color, man: Man, from: Square, to: Square) -> StateSet {
        self.attacks[owner.index() * Man::COUNT + man.index()][from.index()][to.index()]
    }

    /// Returns the states in which a non-lion piece of `owner` attacks `target`.
    #[inline(always)]
    pub(crate) fn attacked(&self, placement: Placement, owner: Color, target: Square) -> StateSet {
        placement.men().fold(StateSet::EMPTY, |all, (from, man)| all | self.attack(owner, man, from, target))
    }

    /// Returns the states in which `square` is not blocked for the side to move by one of its own non-lion pieces.
    #[inline(always)]
    fn enterable(&self, placement: Placement, square: Square) -> StateSet {
        placement.man_at(square).map_or(StateSet::FULL, |man| self.owned(ENEMY, man))
    }

    /// Returns the states in which the lion of the side to move can step onto one of `squares` without being attacked
    /// there.
    #[inline(always)]
    fn safe_lion_step(&self, placement: Placement, squares: Bitboard) -> StateSet {
        let steps = Piece::new(MOVER, Animal::Lion).steps(placement.pair.mover) & squares;
        (steps & !Piece::new(ENEMY, Animal::Lion).steps(placement.pair.enemy)).fold(StateSet::EMPTY, |all, to| {
            all | (self.enterable(placement, to) & !self.attacked(placement, ENEMY, to))
        })
    }

    /// Returns the states that need solving: those in which the side to move cannot win at once, by capturing the lion
    /// or by moving its own lion safely to the far rank. A state with a hen in a hand is impossible, and is left out.
    #[inline(always)]
    pub(crate) fn nontrivial(&self, placement: Placement) -> StateSet {
        let won = self.attacked(placement, MOVER, placement.pair.enemy)
            | self.safe_lion_step(placement, Bitboard::far_rank(MOVER));
        let held_chicks = Man::twins(HandPiece::Chick).into_iter().filter(|&chick| placement.order.is_held(chick));
        held_chicks.fold(!won, |nontrivial, chick| nontrivial & !self.hen[chick.index()])
    }

    /// Returns the states that describe the same position as another state. When each player holds one piece of a kind,
    /// either piece could be the enemy's. The state in which the first piece is the enemy's counts as the duplicate.
    #[inline(always)]
    pub(crate) fn duplicates(&self, placement: Placement) -> StateSet {
        let are_held = |twins: &[Man; 2]| placement.order.is_held(twins[0]) & placement.order.is_held(twins[1]);
        let held_twins = HandPiece::ALL.map(Man::twins).into_iter().filter(are_held);
        held_twins
            .fold(StateSet::EMPTY, |all, [first, second]| all | (self.owned(ENEMY, first) & self.owned(MOVER, second)))
    }

    /// Returns the states in which the side to move has a legal move.
    #[inline(always)]
    pub(crate) fn has_move(&self, placement: Placement, rules: RuleSet) -> StateSet {
        let pair = placement.pair;
        let mut has_move = if rules.lets_lion_into_attack() {
            let steps = Piece::new(MOVER, Animal::Lion).steps(pair.mover);
            steps.fold(StateSet::EMPTY, |all, to| all | self.enterable(placement, to))
        } else {
            self.safe_lion_step(placement, Bitboard::FULL)
        };
        if has_move == StateSet::FULL {
            return has_move;
        }
        for man in Man::all().filter(|&man| placement.order.is_held(man)) {
            if (pair.free() & !placement.squares & rules.drop_zone(MOVER, man.kind())).any() {
                has_move = has_move | self.owned(MOVER, man);
            }
        }
        for (from, man) in placement.men() {
            for to in Piece::new(MOVER, Animal::Lion).steps(from).without(pair.mover) {
                has_move = has_move | (self.attack(MOVER, man, from, to) & self.enterable(placement, to));
            }
        }
        has_move
    }
}
