//! Plays each ply on all sections, side by side. A job may read all images, or else write its own.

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

/// The solver between two plies.
pub(super) struct PlyRunner<'a> {
    block_moves: &'a BlockMoves,
    simd_level: Level,
    pool: &'a Pool,
    workspaces: Workspaces<'a>,
    schedule: Schedule,
    /// Whether the last ply has kept its news for the next to follow.
    has_frontier: bool,
    /// Whether the plies are *late*: they decide so little that each lists its states, to be recorded at the end.
    is_late: bool,
    sections: Vec<Section<'a>>,
    distances: &'a mut Distances,
    /// The symbol that every undecided state has in the distances, and so keeps if it is decided now.
    ///
    /// While the plies decide much, raising it for all is cheaper than listing what each decides.
    undecided_symbol: Symbol,
    undecided: Pages<StateSet>,
    /// The not-won, except during a sweep for wins, for which it holds the lost.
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

    /// Plays ply 0. Its symbol is the loss bit alone, so it has nothing to record.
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

    /// Plays `ply`, and returns how many placements it changed.
    pub(super) fn run(&mut self, ply: Ply) -> io::Result<usize> {
        let keeps_frontier = !self.schedule.sweeps(ply.next());
        self.is_late |= self.has_frontier && ply > Ply(1);
        let switches = !self.has_frontier && ply.finds_wins();
        // A win and the next ply's loss have the same symbol, so one pass serves two sweeps.
        self.update_arrays(switches, if self.is_late { self.undecided_symbol } else { ply.symbol() })?;
        let changed =
            if self.has_frontier { self.follow_frontier(ply, keeps_frontier) } else { self.sweep(ply, keeps_frontier) };
        self.update_arrays(switches, self.undecided_symbol)?;
        self.has_frontier = keeps_frontier;
        self.schedule.record(ply, changed);
        Ok(changed)
    }

    /// Plays `ply` by looking at every move.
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

    /// Plays `ply` by looking at the predecessors of the last ply's news.
    fn follow_frontier(&mut self, ply: Ply, keeps_frontier: bool) -> usize {
        if keeps_frontier {
            // Neither this ply nor the next sweeps, so none will.
            self.sections.iter_mut().for_each(|section| section.plan = Plan::default());
        }
        let inboxes = self.send_predecessors();
        let Self { simd_level, is_late, .. } = *self;
        let workspaces = &self.workspaces;
        let pullbacks = self.block_moves.pullbacks();
        // Wins change the not-won without reading it, and losses read it without changing it.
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

    /// After the `last` ply, which has decided nothing, records the loss bits and the distances of the late plies.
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

    /// Gives all undecided states the symbol `presumed`. If it `toggles`, it also turns the images of the not-won into
    /// those of the lost, or back.
    ///
    /// It goes from the last section to the first, and a sweep the other way. So each begins with what is in the cache.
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

    /// The results of `work` on each section, with its ranges of both planes.
    fn map_sections<R: Send>(&mut self, work: impl Fn(SectionJob) -> R + Sync) -> Vec<R> {
        self.pool.map(section_jobs(&mut self.sections, &mut self.undecided, Some(&mut self.successors)), work)
    }

    /// Plays every section's news backwards, and returns for each section what each thread has sent it.
    ///
    /// Every list is freed once it is read, so that the news and their predecessors share their memory.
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

/// For each of `sections`, a writer that can flip the bits of `symbol`.
fn writers<'a>(
    distances: &'a mut Distances,
    symbol: Symbol,
    sections: &[Section],
) -> io::Result<Vec<DistanceWriter<'a>>> {
    distances.writers(symbol, sections.iter().map(Section::serials))
}

/// A section with its ranges of the planes.
struct SectionJob<'a, 'b> {
    section: &'a mut Section<'b>,
    undecided: &'a mut [StateSet],
    /// Empty while the jobs read the images.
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

/// One thread's working space. Its lists mean nothing between jobs.
struct Workspace {
    marks: Box<Marks>,
    queue: Box<Queue>,
    outbox: Outbox,
    pending: Box<PendingMoves>,
    decided: Vec<PlacementStates>,
    xor_buffer: Vec<u8>,
}

/// A workspace for each thread of the current pool.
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

    fn own(&self) -> MutexGuard<'_, Workspace> {
        self.of(self.1.current_thread())
    }
}
