//! The solver, which works backwards from the end of the game (retrograde analysis). `docs/solver.md` explains the
//! method, and has a glossary of the terms in this folder.
//!
//! For n = 1, 2, 3 and so on, *ply n* finds the positions that are won or lost in exactly n plies, 256 at a time.
//!
//! - [`twins`], [`kernel`] and [`block_moves`] compute what a move does to a set of 256 positions.
//! - [`layout`] assigns the positions their indexes in the solver's arrays, and [`move_lists`] lists the moves between
//!   them.
//! - [`section`] is the part of the positions that a thread handles as one job.
//! - Early plies run a [`sweep`] over all positions, by a precomputed [`plan`], with [`prefetching`].
//! - Later plies only follow the [`frontier`] of newly decided positions, and check possible losses for [`escapes`].
//! - [`plies`] runs each ply on all sections, and [`ply`] chooses between the two methods.

mod block_moves;
mod escapes;
mod frontier;
mod kernel;
mod layout;
mod move_lists;
mod plan;
mod plies;
mod ply;
mod prefetching;
mod section;
mod sweep;
mod twins;

use fearless_simd::Level;

use self::block_moves::BlockMoves;
use self::layout::Layout;
use self::plies::PlyRunner;
use self::ply::Ply;
use super::distances::Distances;
use super::index::Index;
use super::pool::Pool;
use super::{TableError, TableKey};
use crate::platform::control::StopToken;

/// The result of a solve.
pub(super) struct Solution {
    pub(super) distances: Distances,
    /// The longest distance from any position to the end of the game, in plies. Positions that the table does not store
    /// count too.
    pub(super) longest: u8,
}

/// Computes the distance to the end of the game for every position of one table. `report` is called with the fraction
/// of the work that is done.
pub(super) fn solve(
    key: TableKey,
    simd_level: Level,
    pool: &Pool,
    stop: &StopToken,
    mut report: impl FnMut(f32),
) -> Result<Solution, TableError> {
    let index = Index::of(key.material);
    let (layout, block_moves) = pool.join(|| Layout::new(index), || BlockMoves::new(index, key.rules, pool));
    let mut distances = Distances::new(index, simd_level, pool)?;
    let mut runner = PlyRunner::new(&layout, &block_moves, simd_level, pool, &mut distances)?;
    runner.initialise(key.rules);
    let mut ply = Ply(1);
    while !stop.is_stopped() {
        let changed = runner.run(ply)?;
        log::debug!("ply {} decided states of {changed} placements", ply.0);
        report(ply.fraction_done());
        // Stop when a ply decides nothing, unless it is ply 1. Most wins in one ply are recognised from the rules
        // alone, and ply 1 does not count them. So ply 2 may find losses even if ply 1 found nothing.
        if changed == 0 && ply > Ply(1) {
            runner.finish(ply)?;
            return Ok(Solution { distances, longest: ply.0 - 1 });
        }
        ply = ply.next();
    }
    Err(TableError::Stopped)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Material, RuleSet};

    #[test]
    fn the_longest_wins_are_the_known_ones() {
        let longest = |rules| {
            let key = TableKey { rules, material: Material::FULL };
            Pool::run(2, |pool| solve(key, Level::new(), pool, &StopToken::new(), drop).unwrap().longest).unwrap()
        };
        assert_eq!([RuleSet::ZlapmyLwa, RuleSet::Dobutsu].map(longest), [171, 173]);
    }
}
