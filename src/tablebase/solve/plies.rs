//! Runs each iteration (ply) of the solver in parallel. Each job handles one *section*, which is a range of the
//! positions.
//!
//! The jobs share the successor array, where the results of moves are looked up. In one parallel round, either every
//! job may read that whole array and none writes it, or each job writes only its own range.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use fearless_simd::{Level, dispatch};

use super::block_moves::BlockMoves;
use super::escapes::{self, PendingMoves};
use super::frontier::{self, Outbox, Predecessors, Queue};
use super::layout::{Layout, SECTION_LEN};
use super::plan::Plan;
use super::ply::{Ply, Schedule};
use super::section::{self, PlacementStates, Section};
use super::sweep::{self, Marks, SweepArrays};
use crate::platform::memory::Pages;
use crate::rules::RuleSet;
use crate::tablebase::distances::{DistanceWriter, Distances};
use crate::tablebase::index::StateSet;
use crate::tablebase::pool::Pool;
use crate::tablebase::symbol::Symbol;

/// Runs the solver's plies, and holds the data that passes from one ply to the next.
pub(super) struct PlyRunner<'a> {
    block_moves: &'a BlockMoves,
    /// The vector instruction set to use.
    simd_level: Level,
    pool: &'a Pool,
    workspaces: Workspaces<'a>,
    schedule: Schedule,
    /// Whether the previous ply listed the positions that it decided (the frontier). If so, the next ply looks only at
    /// the predecessors of those positions, instead of at all positions.
    has_frontier: bool,
    /// Whether the solve has reached the *late* plies, which decide few positions. A late ply lists the positions that
    /// it decides, and their distances are written at the end of the solve.
    is_late: bool,
    sections: Vec<Section<'a>>,
    distances: &'a mut Distances,
    /// The one-byte value that all undecided positions currently have in `distances`.
    ///
    /// Before each early ply, all undecided positions are given the distance that this ply will find. A position that
    /// the ply decides simply keeps that distance. As long as each ply decides many positions, this is faster than
    /// listing them.
    undecided_symbol: Symbol,
    /// The positions whose values are not known yet, as a set of states for each placement.
    undecided: Pages<StateSet>,
    /// The set in which the solver looks up the position after each move. Normally it holds the positions that the
    /// opponent (who moves next) is not known to win. During a sweep for wins, it holds the positions that the opponent
    /// is known to lose.
    ///
    /// The positions are stored as the player who has just moved sees the board, so a lookup need not rotate it.
    successors: Pages<StateSet>,
}

impl<'a> PlyRunner<'a> {
    pub(super) fn new(
        layout: &'a Layout,
        block_moves: &'a BlockMoves,
        simd_level: Level,
        pool: &'a Pool,
        distances: &'a mut Distances,
    ) -> io::Result<Self> {
        Ok(Self {
            block_moves,
            simd_level,
            pool,
            workspaces: Workspaces::new(pool),
            schedule: Schedule::new(layout.placements()),
            has_frontier: true,
            is_late: false,
            sections: pool.map(layout.sections(), |blocks| Section::new(layout, block_moves, blocks)),
            distances,
            undecided_symbol: Symbol::ABSENT,
            undecided: Pages::zeroed(layout.undecided_len())?,
            successors: Pages::zeroed(layout.successors_len())?,
        })
    }

    /// Runs ply 0, which finds the positions without a legal move. These are losses in 0 plies. Their one-byte value
    /// has only the loss bit set, and [`PlyRunner::finish`] writes all loss bits, so nothing is written here.
    pub(super) fn initialise(&mut self, rules: RuleSet) {
        let simd_level = self.simd_level;
        let are_followed = self.map_sections(|SectionJob { section, undecided, successors }| {
            section.frontier =
                dispatch!(simd_level, simd => section::initialise(simd, rules, section, undecided, successors));
            let is_followed = Schedule::follows_ply_zero(section.frontier.len());
            if !is_followed {
                section.frontier = Vec::new();
            }
            is_followed
        });
        self.has_frontier = !are_followed.contains(&false);
        if !self.has_frontier {
            self.sections.iter_mut().for_each(|section| section.frontier = Vec::new());
        }
    }

    /// Runs `ply`, and returns the number of placements in which it decided a position.
    pub(super) fn run(&mut self, ply: Ply) -> io::Result<usize> {
        let keeps_frontier = !self.schedule.sweeps(ply.next());
        self.is_late |= self.has_frontier && ply > Ply(1);
        let switches = !self.has_frontier && ply.finds_wins();
        // A win in n plies and a loss in n + 1 plies have the same one-byte value except for the loss bit, which is
        // written at the end. So the values need updating only before every second sweep.
        self.update_arrays(switches, if self.is_late { self.undecided_symbol } else { ply.symbol() })?;
        let changed =
            if self.has_frontier { self.follow_frontier(ply, keeps_frontier) } else { self.sweep(ply, keeps_frontier) };
        self.update_arrays(switches, self.undecided_symbol)?;
        self.has_frontier = keeps_frontier;
        self.schedule.record(ply, changed);
        Ok(changed)
    }

    /// Runs `ply` by looking at every move of every position. Returns the number of placements in which it decided a
    /// position.
    fn sweep(&mut self, ply: Ply, keeps_frontier: bool) -> usize {
        let Self { simd_level, is_late, .. } = *self;
        let workspaces = &self.workspaces;
        let successors = &self.successors[..];
        let jobs = section_jobs(&mut self.sections, &mut self.undecided, None);
        let changed = self.pool.map(jobs, |SectionJob { section, undecided, .. }| {
            let Workspace { marks, decided, .. } = &mut *workspaces.own();
            let arrays = SweepArrays { successors, undecided };
            let list = (is_late || keeps_frontier).then_some(&mut *decided);
            let changed = dispatch!(simd_level, simd => sweep::sweep(simd, ply, section, arrays, marks, list));
            section.store_decided(ply, decided, is_late, keeps_frontier);
            changed
        });
        changed.into_iter().sum()
    }

    /// Runs `ply` by looking only at the predecessors of the positions that the previous ply decided. Returns the
    /// number of placements in which it decided a position.
    fn follow_frontier(&mut self, ply: Ply, keeps_frontier: bool) -> usize {
        if keeps_frontier {
            // Neither this ply nor the next one sweeps all positions, so no later ply will. Only sweeps use the plans,
            // so free them.
            self.sections.iter_mut().for_each(|section| section.plan = Plan::default());
        }
        let inboxes = self.send_predecessors();
        let Self { simd_level, is_late, .. } = *self;
        let workspaces = &self.workspaces;
        let pullbacks = self.block_moves.pullbacks();
        // A ply that finds wins writes the successor array and does not look up moves in it. A ply that finds losses
        // looks up moves in it and does not write it.
        let (not_won, written) =
            if ply.finds_wins() { (&[][..], Some(&mut self.successors[..])) } else { (&self.successors[..], None) };
        let jobs = section_jobs(&mut self.sections, &mut self.undecided, written).zip(inboxes);
        let changed = self.pool.map(jobs, |(SectionJob { section, undecided, successors }, inbox)| {
            let Workspace { marks, pending, decided, .. } = &mut *workspaces.own();
            let predecessors = inbox.iter().flatten();
            dispatch!(simd_level, simd => frontier::collect(simd, section, predecessors, &mut marks.marks, decided));
            drop(inbox);
            if ply.finds_wins() {
                dispatch!(simd_level, simd => section::xor_into_successors(simd, section, decided, successors));
            } else if !decided.is_empty() {
                section.move_lists.list_outgoing(section.layout, section.block_moves, section.blocks);
                dispatch!(simd_level, simd => {
                    escapes::keep_losses(simd, pullbacks, section, not_won, decided, pending)
                });
            }
            dispatch!(simd_level, simd => section::remove_decided(simd, section, decided, undecided));
            let changed = decided.len();
            section.store_decided(ply, decided, is_late, keeps_frontier);
            changed
        });
        changed.into_iter().sum()
    }

    /// Completes the distances after the `last` ply, which has decided nothing. The positions that are still undecided
    /// are draws, so their values are cleared. Then the loss bit is set in the value of every lost position. Finally,
    /// the distances that were saved in `Section::late` are written.
    pub(super) fn finish(mut self, last: Ply) -> io::Result<()> {
        let simd_level = self.simd_level;
        let undecided_symbol = self.undecided_symbol;
        self.update_arrays(false, Symbol::ABSENT)?;
        self.map_sections(|SectionJob { section, undecided, successors }| {
            dispatch!(simd_level, simd => section::keep_lost(simd, section, undecided, successors));
        });
        let Self { pool, workspaces, sections, distances, undecided: lost, successors, .. } = self;
        drop(successors);

        let jobs = sections.iter().zip(lost.chunks(SECTION_LEN)).zip(writers(distances, Symbol::LOSS_BIT, &sections)?);
        pool.map(jobs, |((section, lost), mut writer)| {
            let buffer = &mut workspaces.own().xor_buffer;
            dispatch!(simd_level, simd => section::record_all(simd, section, lost, &mut writer, buffer));
        });
        let used_bits = Symbol((0..last.0).fold(0, |bits, ply| bits | Ply(ply).symbol().0));
        pool.map(sections.iter().zip(writers(distances, used_bits, &sections)?), |(section, mut writer)| {
            dispatch!(simd_level, simd => section::record_late(simd, section, undecided_symbol, &mut writer));
        });
        Ok(())
    }

    /// Sets the one-byte value of every undecided position to `undecided_symbol`. If `switches` is true, also switches
    /// the contents of `successors` between two sets: the positions that are not known to be won, and the lost
    /// positions.
    ///
    /// This function processes the sections from last to first, while a sweep goes from first to last. So each of the
    /// two starts with the data that the other has left in the CPU cache.
    fn update_arrays(&mut self, switches: bool, undecided_symbol: Symbol) -> io::Result<()> {
        let change = undecided_symbol ^ std::mem::replace(&mut self.undecided_symbol, undecided_symbol);
        if !switches && change == Symbol::ABSENT {
            return Ok(());
        }
        let simd_level = self.simd_level;
        let workspaces = &self.workspaces;
        let writers = writers(self.distances, change, &self.sections)?;
        let jobs = Vec::from_iter(
            section_jobs(&mut self.sections, &mut self.undecided, Some(&mut self.successors)).zip(writers),
        );
        self.pool.map(jobs.into_iter().rev(), |(SectionJob { section, undecided, successors }, mut writer)| {
            if switches {
                dispatch!(simd_level, simd => section::switch_successors(simd, section, undecided, successors));
            }
            let buffer = &mut workspaces.own().xor_buffer;
            dispatch!(simd_level, simd => section::record_all(simd, section, undecided, &mut writer, buffer));
        });
        Ok(())
    }

    /// Calls `work` in parallel for each section, and returns the results. Each call gets the section's ranges of
    /// `undecided` and `successors`.
    fn map_sections<R: Send>(&mut self, work: impl Fn(SectionJob) -> R + Sync) -> Vec<R> {
        self.pool.map(section_jobs(&mut self.sections, &mut self.undecided, Some(&mut self.successors)), work)
    }

    /// Finds the undecided predecessors of the positions that the previous ply decided. The result is indexed by the
    /// section that owns the predecessors, and then by the thread that found them.
    ///
    /// Each section's list of decided positions (`frontier`) is freed as soon as it has been read, so that the
    /// predecessors can reuse its memory.
    fn send_predecessors(&mut self) -> Vec<Vec<Vec<Predecessors>>> {
        let simd_level = self.simd_level;
        let workspaces = &self.workspaces;
        let block_moves = self.block_moves;
        let pullbacks = self.block_moves.pullbacks();
        let undecided = &self.undecided[..];
        let sections = self.sections.len();
        self.pool.map(&mut self.sections, |section| {
            if !section.frontier.is_empty() {
                section.move_lists.list_incoming(section.layout, block_moves, section.blocks);
            }
            let Workspace { queue, outbox, .. } = &mut *workspaces.own();
            outbox.resize_with(sections, Vec::new);
            dispatch!(simd_level, simd => {
                frontier::send_predecessors(simd, pullbacks, section, undecided, queue, outbox)
            });
            section.frontier = Vec::new();
        });
        let mut inboxes = vec![Vec::new(); sections];
        for thread in 0..self.pool.threads() {
            inboxes.iter_mut().zip(workspaces.of(thread).outbox.drain(..)).for_each(|(inbox, sent)| inbox.push(sent));
        }
        inboxes
    }
}

/// Returns a `DistanceWriter` for each of `sections`. In each stored one-byte value, the writers can invert the bits
/// that are set in `symbol`.
fn writers<'a>(
    distances: &'a mut Distances,
    symbol: Symbol,
    sections: &[Section],
) -> io::Result<Vec<DistanceWriter<'a>>> {
    distances.writers(symbol, sections.iter().map(Section::serials))
}

/// One thread's job: a section of the positions, with its ranges of the solver's two large arrays.
struct SectionJob<'a, 'b> {
    section: &'a mut Section<'b>,
    undecided: &'a mut [StateSet],
    /// The section's range of `PlyRunner::successors`. The slice is empty when the jobs only read that array, because
    /// they then share all of it.
    successors: &'a mut [StateSet],
}

fn section_jobs<'a, 'b>(
    sections: &'a mut [Section<'b>],
    undecided: &'a mut [StateSet],
    mut successors: Option<&'a mut [StateSet]>,
) -> impl Iterator<Item = SectionJob<'a, 'b>> {
    sections.iter_mut().zip(undecided.chunks_mut(SECTION_LEN)).map(move |(section, undecided)| {
        let successors =
            successors.as_mut().and_then(|rest| rest.split_off_mut(..section.successors_len())).unwrap_or_default();
        SectionJob { section, undecided, successors }
    })
}

/// One thread's scratch buffers, which are reused from job to job to avoid allocations.
struct Workspace {
    marks: Box<Marks>,
    queue: Box<Queue>,
    outbox: Outbox,
    pending: Box<PendingMoves>,
    decided: Vec<PlacementStates>,
    xor_buffer: Vec<u8>,
}

/// A [`Workspace`] for each thread of the pool.
struct Workspaces<'a>(Vec<Mutex<Workspace>>, &'a Pool);

impl<'a> Workspaces<'a> {
    fn new(pool: &'a Pool) -> Self {
        let workspace = |_| Workspace {
            marks: bytemuck::zeroed_box(),
            queue: Box::default(),
            outbox: Outbox::new(),
            pending: Box::default(),
            decided: Vec::with_capacity(SECTION_LEN),
            xor_buffer: Vec::new(),
        };
        Self((0..pool.threads()).map(workspace).map(Mutex::new).collect(), pool)
    }

    fn of(&self, thread: usize) -> MutexGuard<'_, Workspace> {
        self.0[thread].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Locks and returns the calling thread's workspace.
    fn own(&self) -> MutexGuard<'_, Workspace> {
        self.of(self.1.current_thread())
    }
}
