//! The context in which each value is coded. Writer and reader share this.

use std::hint::select_unpredictable;

use crate::tablebase::index::{ENEMY, Man, Placement, STATES, State, StateSet, Tactics};
use crate::tablebase::symbol::{Symbol, Symbols};

/// How a state differs from the earlier one whose symbol predicts its own.
#[derive(Clone, Copy)]
enum Kinship {
    /// No near state is stored, so the last symbol coded stands in.
    Unrelated,
    OwnHen,
    EnemyHen,
    Owner,
}

const KINSHIPS: usize = Kinship::Owner as usize + 1;

/// How many contexts there are: lion attacked or not, by kinship, by the predicting symbol.
pub(super) const CONTEXTS: usize = 2 * KINSHIPS * Symbol::COUNT;

/// How many near states are tried.
const RELATIVES: usize = 3;

/// For each state, the states with one of its highest set bits cleared, the best predictor last.
/// A missing relative is the state itself, which has no symbol yet.
static RELATIVES_OF: [[(State, u16); RELATIVES]; STATES] = {
    let mut table = [[(State(0), 0); RELATIVES]; STATES];
    let mut entry = 0;
    while entry < STATES * RELATIVES {
        let (state, rank) = ((entry / RELATIVES) as u8, entry % RELATIVES);
        let mut bits = state;
        let mut skipped = 0;
        while skipped < rank && bits != 0 {
            bits ^= 1 << bits.ilog2();
            skipped += 1;
        }
        let cleared = if bits == 0 { 0 } else { 1 << bits.ilog2() };
        // A chick's owner bit lies two below its hen bit.
        let kinship = match (cleared >> Man::COUNT != 0, state & cleared >> 2 != 0) {
            (true, false) => Kinship::OwnHen,
            (true, true) => Kinship::EnemyHen,
            (false, _) => Kinship::Owner,
        };
        table[state as usize][RELATIVES - 1 - rank] =
            (State(state ^ cleared), (kinship as usize * Symbol::COUNT) as u16);
        entry += 1;
    }
    table
};

/// Walks the stored states of the placements of one run of the file, in the order of their codes.
#[derive(Default)]
pub(super) struct RunWalk {
    last: Symbol,
}

impl RunWalk {
    /// Asks `code` for the symbol of each of `states`, given its context, and returns them all.
    #[inline(always)]
    pub(super) fn placement(
        &mut self,
        placement: Placement,
        states: StateSet,
        mut code: impl FnMut(State, usize) -> Symbol,
    ) -> Symbols {
        let attacked = Tactics::get().attacked(placement, ENEMY, placement.pair.mover);
        let mut symbols = [Symbol::ABSENT; STATES];
        states.for_each(
            #[inline(always)]
            |state| {
                let mut context = Kinship::Unrelated as usize * Symbol::COUNT + self.last.index();
                for (relative, kinship) in RELATIVES_OF[state.index()] {
                    let known = symbols[relative.index()];
                    context =
                        select_unpredictable(known != Symbol::ABSENT, usize::from(kinship) + known.index(), context);
                }
                self.last = code(state, context + usize::from(attacked.contains(state)) * CONTEXTS / 2);
                symbols[state.index()] = self.last;
            },
        );
        symbols
    }
}
