//! The retrograde solver. `docs/tablebase.md` explains the method.
//!
//! Ply by ply, it finds the positions that are won or lost in exactly that many plies, 256 at a time.
//! Each thread takes one lion pair, reads the images that the last ply wrote, and writes its own.

mod frontier;
mod image;
mod kernel;
mod links;
mod part;
mod plane;
mod ply;
mod sweep;
mod twins;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use self::image::{Flip, Images, Successors};
use self::links::Links;
use self::part::Part;
use self::plane::{Plane, planes};
use self::ply::Ply;
use super::TableError;
use super::index::{LionPair, PAIRS, SOLVED_PAIRS};
use super::symbol::Chunk;
use crate::control::StopToken;
use crate::pages::Pages;
use crate::rules::RuleSet;

/// Above all that is allocated once the planes are there: the late plies' lists, the codes and the file.
const LATER_BYTES: usize = 128 << 20;

/// The finished planes, from which the values are read.
pub(super) struct Solution<'a> {
    level: Level,
    parts: &'a [Part<'a>],
    lost: &'a [Images<'a>],
    /// The last ply that decided anything.
    pub(super) longest: u8,
}

impl Solution<'_> {
    /// Writes the symbols of one chunk of `pair`. Those of states that are not open mean nothing.
    pub(super) fn read(&self, pair: &LionPair, chunk: usize, symbols: &mut Chunk) {
        let (part, lost) = (&self.parts[pair.number()], &self.lost[pair.number()]);
        dispatch!(self.level, simd => part::read_out(simd, part, lost, chunk, symbols));
    }
}

/// Solves `rules` on the current thread pool and lends the solution to `finish`.
///
/// `report` hears the share of the work that is done, from 0 to 1.
pub(super) fn solve<T>(
    rules: RuleSet,
    level: Level,
    stop: &StopToken,
    mut report: impl FnMut(f32),
    finish: impl FnOnce(&Solution) -> T,
) -> Result<T, TableError> {
    let mut part_planes = planes(SOLVED_PAIRS * Part::PLANES)?;
    let (mut lost_planes, mut not_won_planes) = (planes(PAIRS)?, planes(PAIRS)?);
    let mut scratch = planes(rayon::current_num_threads().min(SOLVED_PAIRS))?;
    // Better to fail now than when the time is spent, or in an allocation that would end the process.
    drop(Pages::<u8>::zeroed(LATER_BYTES)?);

    let (links, flips) =
        rayon::join(|| Links::new(rules), || LionPair::solved().iter().map(Flip::new).collect::<Vec<_>>());
    let pairs = LionPair::solved().iter().zip(&flips).zip(part_planes.chunks_mut(Part::PLANES));
    let mut parts: Vec<_> = pairs.map(|((pair, flip), planes)| Part::new(pair, flip, planes)).collect();
    let (mut lost, mut not_won) = (share_out(&flips, &mut lost_planes), share_out(&flips, &mut not_won_planes));

    let seeds = parts.iter_mut().zip(&mut lost).zip(&mut not_won);
    in_turns(&mut scratch, seeds, |_, ((part, lost), not_won)| {
        dispatch!(level, simd => part::seed(simd, part, rules, lost, not_won));
        0
    });
    let mut ply = Ply(1);
    while !stop.is_stopped() {
        let (read, written) = if ply.finds_wins() { (&lost, &mut not_won) } else { (&not_won, &mut lost) };
        let successors = Successors::new(&flips, read);
        let changed = in_turns(&mut scratch, parts.iter_mut().zip(written), |marks, (part, images)| {
            images.news.iter_mut().for_each(Vec::clear);
            if ply.is_sweep() {
                dispatch!(level, simd => sweep::sweep(simd, &links, ply, part, &successors, images, marks))
            } else {
                dispatch!(level, simd => frontier::follow(simd, &links, ply, part, &successors, images, marks))
            }
        });
        log::debug!("ply {} decided states of {changed} placements", ply.0);
        report(ply.share_done());
        if changed == 0 && ply > Ply::LAST_SWEEP {
            return Ok(finish(&Solution { level, parts: &parts, lost: &lost, longest: ply.0 - 1 }));
        }
        ply = ply.next();
    }
    Err(TableError::Stopped)
}

/// Gives each solved pair its image planes.
fn share_out<'a>(flips: &[Flip], mut planes: &'a mut [Plane]) -> Vec<Images<'a>> {
    let images = |flip: &Flip| {
        let planes = planes.split_off_mut(..flip.planes()).expect("there is a plane for every lion pair");
        Images { planes, news: Default::default() }
    };
    flips.iter().map(images).collect()
}

/// Sums `work` over `jobs`, which the threads take in order, each thread with a scratch plane of its own.
///
/// Neighbouring pairs read the same images, so taking them in order keeps those in the cache.
fn in_turns<J: Send>(
    scratch: &mut [Plane],
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(&mut Plane, J) -> usize + Sync,
) -> usize {
    let jobs = std::sync::Mutex::new(jobs);
    let next = || jobs.lock().ok()?.next();
    let drain = |marks: &mut Plane| std::iter::from_fn(next).map(|job| work(marks, job)).sum::<usize>();
    scratch.par_iter_mut().with_max_len(1).map(drain).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_wins_are_the_known_ones() {
        let longest =
            |rules| solve(rules, Level::new(), &StopToken::new(), |_| {}, |solution| solution.longest).unwrap();
        assert_eq!([longest(RuleSet::ZlapmyLwa), longest(RuleSet::Dobutsu)], [171, 173]);
    }
}
