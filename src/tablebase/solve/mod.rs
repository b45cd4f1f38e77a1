//! The retrograde solver. `docs/tablebase.md` explains the method.
//!
//! Ply by ply, it finds the positions that are won or lost in exactly that many plies, 256 at a time.
//!
//! - What a move does to a vector of states: [`twins`], [`kernel`], [`links`].
//! - Where blocks lie, and which lead to which: [`layout`], [`routes`].
//! - One ply on one [`section`]: a [`sweep`] by its [`plan`], or else the [`frontier`] and its [`escapes`].
//! - All plies on all sections: [`plies`].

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

/// What a solve has found.
pub(super) struct Solution {
    pub(super) distances: Distances,
    /// The last ply that decided anything, whether that is stored or not.
    pub(super) longest: u8,
}

/// Finds every distance of one table. `report` hears the share of the work that is done.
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
        // Wins in one are mostly not open, so ply 2 may find losses even if ply 1 has found nothing.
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
