//! Chooses the *context* of each value: the number of the Huffman code that compresses it.
//!
//! Similar positions have similar values. So the context includes the value of an earlier *neighbour*: a state of the
//! same placement that differs in one owner or one promotion. The reader and the writer compute the same contexts, in
//! different ways: the reader learns the values one at a time, while the writer has them all in advance.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use crate::tablebase::index::{ENEMY, Man, Placement, STATES, State, StateSet, Tactics};
use crate::tablebase::pattern::{Pattern, ROW_LEN};
use crate::tablebase::symbol::{Symbol, Symbols};

/// How a state differs from its neighbour: the earlier state whose value is used to predict this state's value.
#[derive(Clone, Copy)]
enum Difference {
    /// No neighbour is stored, so the previous symbol in the file is used as the prediction.
    NoNeighbour,
    /// The side to move has a hen where the neighbour has a chick.
    OwnHen,
    /// The enemy has a hen where the neighbour has a chick.
    EnemyHen,
    /// The enemy owns a piece that the side to move owns in the neighbour.
    Owner,
}

const DIFFERENCES: usize = Difference::Owner as usize + 1;

/// The number of contexts, each of which selects a Huffman code. A context combines whether the lion of the side to
/// move is attacked, a [`Difference`], and the symbol that serves as the prediction.
pub(super) const CONTEXTS: usize = 2 * DIFFERENCES * Symbol::COUNT;

/// How many neighbouring states are tried when looking for a stored value to predict from.
const NEIGHBOURS: usize = 3;

/// For each state, the neighbours that can predict its value: the states that result from clearing one of its three
/// highest set bits. Each comes with the first context of its [`Difference`], and the best predictor comes last.
///
/// A state with fewer than three set bits fills the gaps with itself, which is ignored because its symbol is not known
/// yet.
static NEIGHBOURS_OF: [[(State, u16); NEIGHBOURS]; STATES] = {
    let mut table = [[(State(0), 0); NEIGHBOURS]; STATES];
    let mut entry = 0;
    while entry < STATES * NEIGHBOURS {
        let state = (entry / NEIGHBOURS) as u8;
        let rank = entry % NEIGHBOURS;
        let mut bits = state;
        let mut skipped = 0;
        while skipped < rank && bits != 0 {
            bits ^= 1 << bits.ilog2();
            skipped += 1;
        }
        let cleared = if bits == 0 { 0 } else { 1 << bits.ilog2() };
        // A chick's owner bit is two bits below its hen bit.
        let difference = match (cleared >> Man::COUNT != 0, state & cleared >> 2 != 0) {
            (true, false) => Difference::OwnHen,
            (true, true) => Difference::EnemyHen,
            (false, _) => Difference::Owner,
        };
        table[state as usize][NEIGHBOURS - 1 - rank] =
            (State(state ^ cleared), (difference as usize * Symbol::COUNT) as u16);
        entry += 1;
    }
    table
};

/// Computes the context of each value while one compressed run of the file is decoded.
#[derive(Default)]
pub(super) struct ReaderWalk {
    /// The symbol that was decoded most recently in this run.
    pub(super) last: Symbol,
}

impl ReaderWalk {
    /// Calls `code` with each of `states` and its context, in ascending order, to decode that state's symbol. Returns
    /// the symbols, indexed by state.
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
                let mut context = Difference::NoNeighbour as usize * Symbol::COUNT + self.last.index();
                for (neighbour, difference) in NEIGHBOURS_OF[state.index()] {
                    let known = symbols[neighbour.index()];
                    context =
                        select_unpredictable(known != Symbol::ABSENT, usize::from(difference) + known.index(), context);
                }
                self.last = code(state, context + usize::from(attacked.contains(state)) * CONTEXTS / 2);
                symbols[state.index()] = self.last;
            },
        );
        symbols
    }
}

/// For each stored state of a [`Pattern`], which earlier symbol predicts its value. The writer computes this once for
/// each pattern, whereas [`ReaderWalk::placement`] computes it for every state that it decodes.
pub(super) struct Predictors {
    /// For each stored state, the index of the symbol that predicts it. Index 0 is the last symbol before the
    /// placement, and the placement's own symbols start at 1.
    places: Vec<u8>,
    /// For each stored state, its [`Difference`] from the state that predicts it.
    differences: Vec<[u8; ROW_LEN]>,
}

impl Predictors {
    pub(super) fn new(pattern: &Pattern) -> Self {
        let mut places = Vec::new();
        let mut differences = vec![[0; ROW_LEN]; pattern.states.len().div_ceil(ROW_LEN)];
        let mut seen = [None; STATES];
        pattern.states.for_each(|state| {
            let last = places.len() as u8;
            let seen_at = |&(neighbour, first_context): &(State, u16)| {
                Some((seen[neighbour.index()]?, first_context / Symbol::COUNT as u16))
            };
            let best = NEIGHBOURS_OF[state.index()].iter().rev().find_map(seen_at);
            let (place, difference) = best.unwrap_or((last, Difference::NoNeighbour as u16));
            differences.as_flattened_mut()[places.len()] = difference as u8;
            places.push(place);
            seen[state.index()] = Some(last + 1);
        });
        Self { places, differences }
    }
}

/// Computes the context of each value for the writer. The contexts are the same as those of a [`ReaderWalk`], but are
/// found faster because all the symbols are known in advance.
pub(super) struct WriterWalk {
    /// At index 0, the last symbol before the current placement in its run. The placement's own symbols follow.
    symbols: [Symbol; 1 + STATES],
    /// For each stored state, its context divided by [`Symbol::COUNT`]: whether the lion is attacked, and the
    /// [`Difference`].
    classes: [[u8; ROW_LEN]; STATES / ROW_LEN],
}

impl WriterWalk {
    pub(super) fn new() -> Self {
        Self { symbols: [Symbol::ABSENT; _], classes: [[0; _]; _] }
    }

    #[inline(always)]
    pub(super) fn begin_run(&mut self) {
        self.symbols[0] = Symbol::ABSENT;
    }

    /// Calls `visit` with the index, the context and the symbol of each stored state of `placement`. Returns the number
    /// of stored states.
    #[inline(always)]
    pub(super) fn placement<S: Simd>(
        &mut self,
        simd: S,
        placement: Placement,
        (pattern, predictors): (&Pattern, &Predictors),
        symbols: &[[Symbol; ROW_LEN]],
        mut visit: impl FnMut(usize, usize, Symbol),
    ) -> usize {
        let attacked = Tactics::get().attacked(placement, ENEMY, placement.pair.mover);
        let attacked = u8x32::load_array_ref(simd, bytemuck::cast_ref(&attacked));
        let rows = pattern.rows.iter().zip(&predictors.differences).zip(symbols);
        let outputs = self.classes.iter_mut().zip(self.symbols[1..].as_chunks_mut::<ROW_LEN>().0);
        for (((row, differences), symbols), (classes, known)) in rows.zip(outputs) {
            let differences = u8x32::load_array_ref(simd, differences);
            *classes = row.outside(simd, attacked).select(differences, differences + DIFFERENCES as u8).to_array();
            let symbols = u8x32::load_array_ref(simd, bytemuck::cast_ref(symbols));
            *known = bytemuck::cast(
                symbols.simd_eq(Symbol::ABSENT.0).select(u8x32::splat(simd, Symbol::DRAW.0), symbols).to_array(),
            );
        }
        let states = predictors.places.iter().zip(self.classes.as_flattened()).zip(&self.symbols[1..]);
        for (number, ((&place, &class), &symbol)) in states.enumerate() {
            visit(number, usize::from(class) * Symbol::COUNT + self.symbols[usize::from(place)].index(), symbol);
        }
        self.symbols[0] = self.symbols[predictors.places.len()];
        predictors.places.len()
    }
}
