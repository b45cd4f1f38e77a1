//! Checks which candidates for a loss are really lost, by playing their moves forwards.
//!
//! A candidate has at least one move to a position that the opponent wins. An *escape* is a move to a position that the
//! opponent is not known to win. A candidate with no escape is lost.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::block_moves::{Pullbacks, Transition};
use super::kernel::{any, load};
use super::move_lists::{OutgoingMove, OutgoingMoves};
use super::section::{PlacementStates, Section};
use crate::platform::memory::{Prefetcher, prefetch, touch};
use crate::tablebase::bits::Bits;
use crate::tablebase::index::StateSet;

/// A move from a position that may be lost. The move waits in a queue until the solver checks whether it avoids the
/// loss.
#[derive(Clone, Copy, Default)]
struct PendingMove {
    /// The index of the placement after the move, in the array of positions that are not known to be won.
    successor: u32,
    /// The index of the placement before the move, in the list of possibly lost positions.
    candidate: u32,
    /// The removal of the captured piece. Unused if the move captures nothing.
    removal: Transition,
    step_or_drop: Transition,
}

/// Moves that are waiting to be checked for whether they avoid a loss. Each check reads a large array, and checking in
/// batches lets the cache misses overlap.
pub(super) struct PendingMoves([PendingMove; Self::CAPACITY]);

impl Default for PendingMoves {
    fn default() -> Self {
        Self([PendingMove::default(); _])
    }
}

impl PendingMoves {
    const CAPACITY: usize = 256;
    /// The queued moves are checked once there are this many. The rest of the capacity is enough for all the moves of
    /// one more placement.
    const FULL: usize = 128;
}

/// Removes from `candidates` every position that has a move to a position in `not_won`. The positions that remain are
/// lost.
#[simd]
#[inline(never)]
pub(super) fn keep_losses<S: Simd>(
    simd: S,
    pullbacks: Pullbacks,
    section: &Section,
    not_won: &[StateSet],
    candidates: &mut Vec<PlacementStates>,
    pending: &mut PendingMoves,
) {
    // A capture costs twice as much to check as another move. So the other moves are checked first, and captures only
    // for the positions that still appear lost.
    remove_escapes::<S, false>(simd, pullbacks, section, not_won, candidates, pending);
    remove_escapes::<S, true>(simd, pullbacks, section, not_won, candidates, pending);
}

/// Removes from `candidates` the positions that have a move to a position in `not_won`. Checks only captures if
/// `CAPTURES` is true, and otherwise only the other moves.
#[inline(always)]
fn remove_escapes<S: Simd, const CAPTURES: bool>(
    simd: S,
    pullbacks: Pullbacks,
    section: &Section,
    not_won: &[StateSet],
    candidates: &mut Vec<PlacementStates>,
    PendingMoves(pending): &mut PendingMoves,
) {
    let mut len = 0;
    for number in 0..candidates.len() {
        let PlacementStates { block, order, .. } = candidates[number];
        let states = candidates[number].states(simd);
        let ahead = |by: usize| usize::from(candidates[(number + by).min(candidates.len() - 1)].block);
        // Prefetch the move lists only while checking non-captures. The captures are stored right after the other
        // moves, so they are already cached when their own check begins.
        if !CAPTURES {
            section.move_lists.prefetch_block(ahead(6));
            Prefetcher::at(section.move_lists.outgoing(ahead(3)).all.as_ptr()).fetch(10);
        }
        let OutgoingMoves { all, quiet } = section.move_lists.outgoing(block.into());
        let outgoing = if CAPTURES { &all[quiet..] } else { &all[..quiet] };
        let transitions = |mv: &OutgoingMove| {
            let removal =
                if CAPTURES { section.block_moves.get(mv.removal).forward.of(order) } else { Transition::default() };
            (removal, section.block_moves.get(mv.step_or_drop).forward.of(if CAPTURES { removal.order } else { order }))
        };
        let possible = Bits::matching(
            outgoing,
            #[inline(always)]
            |mv| match transitions(mv) {
                (removal, step_or_drop) if CAPTURES => {
                    any(states & pullbacks.domain(simd, removal)) & (step_or_drop != Transition::default())
                }
                (_, step_or_drop) => any(states & pullbacks.domain(simd, step_or_drop)),
            },
        );
        for mv in possible.map(|place| &outgoing[place]) {
            let (removal, step_or_drop) = transitions(mv);
            let successor = mv.flipped_start + u32::from(step_or_drop.order);
            prefetch(not_won.as_ptr().wrapping_add(successor as usize));
            pending[len % PendingMoves::CAPACITY] =
                PendingMove { successor, candidate: number as u32, removal, step_or_drop };
            len += 1;
        }
        if len >= PendingMoves::FULL || number + 1 == candidates.len() {
            let pending = &pending[..std::mem::take(&mut len)];
            touch(pending.iter().filter_map(|pending_move| not_won.get(pending_move.successor as usize)));
            for pending_move in pending {
                let arrived = pullbacks.pull(
                    simd,
                    pending_move.step_or_drop,
                    load(simd, &not_won[pending_move.successor as usize]),
                );
                let escapes = if CAPTURES { pullbacks.pull(simd, pending_move.removal, arrived) } else { arrived };
                let candidate = &mut candidates[pending_move.candidate as usize];
                candidate.set_states(candidate.states(simd) & !escapes);
            }
        }
    }
    let mut kept = 0;
    for number in 0..candidates.len() {
        let candidate = candidates[number];
        candidates[kept] = candidate;
        kept += usize::from(any(candidate.states(simd)));
    }
    candidates.truncate(kept);
}
