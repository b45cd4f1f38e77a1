//! The context in which each value is coded. The reader learns each symbol as it goes; the writer knows them all.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use crate::tablebase::index::{ENEMY, Man, Placement, STATES, State, StateSet, Tactics};
use crate::tablebase::pattern::{Pattern, ROW_LEN};
use crate::tablebase::symbol::{Symbol, Symbols};

/// How a state differs from the earlier one whose symbol predicts its own.
#[derive(Clone, Copy)]
enum Difference {
    /// No near state is stored, so the last symbol coded stands in.
    NoNeighbour,
    OwnHen,
    EnemyHen,
    Owner,
}

const DIFFERENCES: usize = Difference::Owner as usize + 1;

/// How many contexts there are: lion attacked or not, by kinship, by the predicting symbol.
pub(super) const CONTEXTS: usize = 2 * DIFFERENCES * Symbol::COUNT;

/// How many near states are tried.
const NEIGHBOURS: usize = 3;

/// For each state, the states with one of its highest set bits cleared, the best predictor last.
/// A missing relative is the state itself, which has no symbol yet.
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
        // A chick's owner bit lies two below its hen bit.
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

/// Walks the stored states of the placements of one run of the file, in the order of their codes.
#[derive(Default)]
pub(super) struct ReaderWalk {
    pub(super) last: Symbol,
}

impl ReaderWalk {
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

/// What [`RunWalk::placement`] works out for each state, as far as it depends only on the pattern.
pub(super) struct Predictors {
    /// For each stored state, the place of its predicting symbol: 0 is the last one before the placement.
    places: Vec<u8>,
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

/// Finds the same contexts as a [`RunWalk`], but faster, since it is given the symbols beforehand.
pub(super) struct WriterWalk {
    /// The run's last symbol so far, and then those of the placement.
    symbols: [Symbol; 1 + STATES],
    /// For each stored state: its context without the predicting symbol, in units of [`Symbol::COUNT`].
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

    /// Shows `visit` the place, context and symbol of each stored state of `placement`. Returns their number.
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
