//! Packings. A placement (an arrangement of the pieces) has 256 states (choices of owners and promotions), but on
//! average fewer than 100 of them need a value. A *packing* puts those values into consecutive bytes.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use rustc_hash::FxBuildHasher;

use super::model::{Prediction, predictions};
use crate::rules::Material;
use crate::tablebase::index::{Index, Placement, STATES, State, StateSet};

/// The order of the values of one placement. The values that the file stores come first, in the file's order. They are
/// followed by the values that must be computed from a position's moves.
pub(crate) struct Packing {
    /// For each state in `states`, the index of its value.
    offsets: [u8; STATES],
    /// The states that need a value.
    states: StateSet,
    /// For each value that the file stores, how to choose its Huffman code.
    pub(super) predictions: Box<[Prediction]>,
    /// The number by which [`Packings::get`] finds this packing.
    pub(crate) id: u16,
    /// The number of states in `states`.
    len: u16,
}

impl Packing {
    fn new(id: u16, states: StateSet, stored: StateSet) -> Self {
        let mut offsets = [0; STATES];
        let mut len = 0;
        for part in [stored, states & !stored] {
            part.for_each(|state| {
                offsets[state.index()] = len as u8;
                len += 1;
            });
        }
        Self { offsets, states, predictions: predictions(stored).into(), id, len }
    }

    /// Returns the index of the value of `state`, which must be a state that needs a value.
    #[inline(always)]
    pub(crate) fn offset(&self, state: State) -> usize {
        self.offsets[state.index()].into()
    }

    /// Returns the number of values.
    pub(crate) fn len(&self) -> usize {
        self.len.into()
    }
}

/// All the packings of one set of pieces that probes have needed so far, in a hash table that threads share. The full
/// game has a million placements, but only a few thousand different packings.
pub(crate) struct Packings {
    index: &'static Index,
    /// The entries of the hash table. A packing's `id` is its index here.
    entries: [OnceLock<Box<Packing>>; Self::CAPACITY],
}

impl Packings {
    /// The size of the hash table. A test checks that no set of pieces fills more than half of it.
    const CAPACITY: usize = 1 << 13;

    /// Returns the packings for the set of pieces of `index`. Both rule sets use the same ones.
    pub(crate) fn of(index: &'static Index) -> &'static Self {
        static ALL: [OnceLock<Box<Packings>>; Material::COUNT] = [const { OnceLock::new() }; _];
        ALL[index.material.index()].get_or_init(|| Box::new(Self { index, entries: [const { OnceLock::new() }; _] }))
    }

    /// Returns the packing of `placement`, and builds it on first use.
    #[inline(always)]
    pub(crate) fn find(&self, placement: Placement) -> &Packing {
        let states = self.index.solved_states(placement);
        let mut id = FxBuildHasher.hash_one(states.0) as usize;
        loop {
            id = (id + 1) % Self::CAPACITY;
            let build = || Box::new(Packing::new(id as u16, states, self.index.stored_states(placement)));
            let packing = self.entries[id].get_or_init(build);
            if packing.states == states {
                return packing;
            }
        }
    }

    /// Returns the packing that has this `id`, or `None` if there is none.
    #[inline(always)]
    pub(crate) fn get(&self, id: u16) -> Option<&Packing> {
        self.entries[usize::from(id) % Self::CAPACITY].get().map(Box::as_ref)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_set_of_pieces_fills_more_than_half_of_the_hash_table() {
        for index in Material::all().map(Index::of) {
            let placements = (0..index.serials()).map(|serial| index.placement_at(serial));
            let different: HashSet<_> = placements.map(|placement| index.solved_states(placement).0).collect();
            assert!(different.len() <= Packings::CAPACITY / 2, "{}: {}", index.material, different.len());
        }
    }
}
