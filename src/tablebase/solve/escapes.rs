//! Tells which candidates are lost, by playing their moves forwards: one move into the not-won is an escape.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::kernel::{any, load};
use super::links::{Link, Pullbacks};
use super::routes::{Exit, Exits};
use super::section::{News, Section};
use crate::platform::memory::{Prefetcher, prefetch, touch};
use crate::tablebase::bits::Bits;
use crate::tablebase::index::StateSet;

/// A move that a candidate has in some of its states.
#[derive(Clone, Copy, Default)]
struct Attempt {
    /// In the plane of the not-won.
    successor: u32,
    candidate: u32,
    take: Link,
    then: Link,
}

/// Attempts wait here, so that the fetches of their successors overlap.
pub(super) struct Attempts([Attempt; Self::CAPACITY]);

impl Default for Attempts {
    fn default() -> Self {
        Self([Attempt::default(); _])
    }
}

impl Attempts {
    const CAPACITY: usize = 256;
    /// They are made when there are this many, which leaves room for all those of one more candidate.
    const FULL: usize = 128;
}

/// Strikes from `candidates` what is not lost.
#[simd]
#[inline(never)]
pub(super) fn keep_losses<S: Simd>(
    simd: S,
    pullbacks: Pullbacks,
    section: &Section,
    not_won: &[StateSet],
    candidates: &mut Vec<News>,
    attempts: &mut Attempts,
) {
    // Captures cost twice as much, so they are tried only where nothing else escapes.
    strike_escapes::<S, false>(simd, pullbacks, section, not_won, candidates, attempts);
    strike_escapes::<S, true>(simd, pullbacks, section, not_won, candidates, attempts);
}

#[inline(always)]
fn strike_escapes<S: Simd, const CAPTURES: bool>(
    simd: S,
    pullbacks: Pullbacks,
    section: &Section,
    not_won: &[StateSet],
    candidates: &mut Vec<News>,
    Attempts(attempts): &mut Attempts,
) {
    let mut len = 0;
    for number in 0..candidates.len() {
        let News { block, order, .. } = candidates[number];
        let states = candidates[number].states(simd);
        let ahead = |by: usize| usize::from(candidates[(number + by).min(candidates.len() - 1)].block);
        // A block's captures follow its other exits, so they are in the cache by then.
        if !CAPTURES {
            section.routes.prefetch_block(ahead(6));
            Prefetcher::at(section.routes.exits(ahead(3)).all.as_ptr()).fetch(10);
        }
        let Exits { all, quiet } = section.routes.exits(block.into());
        let exits = if CAPTURES { &all[quiet..] } else { &all[..quiet] };
        let links = |exit: &Exit| {
            let take = if CAPTURES { section.links.relation(exit.take).forward.of(order) } else { Link::default() };
            (take, section.links.relation(exit.then).forward.of(if CAPTURES { take.order } else { order }))
        };
        let possible = Bits::choose(
            exits,
            #[inline(always)]
            |exit| match links(exit) {
                (take, then) if CAPTURES => any(states & pullbacks.domain(simd, take)) & (then != Link::default()),
                (_, then) => any(states & pullbacks.domain(simd, then)),
            },
        );
        for exit in possible.map(|place| &exits[place]) {
            let (take, then) = links(exit);
            let successor = exit.image + u32::from(then.order);
            prefetch(not_won.as_ptr().wrapping_add(successor as usize));
            attempts[len % Attempts::CAPACITY] = Attempt { successor, candidate: number as u32, take, then };
            len += 1;
        }
        if len >= Attempts::FULL || number + 1 == candidates.len() {
            let attempts = &attempts[..std::mem::take(&mut len)];
            touch(attempts.iter().filter_map(|attempt| not_won.get(attempt.successor as usize)));
            for attempt in attempts {
                let arrived = pullbacks.pull(simd, attempt.then, load(simd, &not_won[attempt.successor as usize]));
                let escapes = if CAPTURES { pullbacks.pull(simd, attempt.take, arrived) } else { arrived };
                let candidate = &mut candidates[attempt.candidate as usize];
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
