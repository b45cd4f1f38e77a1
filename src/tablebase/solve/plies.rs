//! Plays each ply on all sections, side by side. A job may read all images, or else write its own.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use fearless_simd::{Level, dispatch};

use super::escapes::{self, Attempts};
use super::frontier::{self, Outbox, Predecessors, Queue};
use super::layout::{Layout, SECTION};
use super::links::Links;
use super::plan::Plan;
use super::ply::{Ply, Schedule};
use super::section::{self, News, Section};
use super::sweep::{self, Marks, Planes};
use crate::platform::memory::Pages;
use crate::rules::RuleSet;
use crate::tablebase::distances::{DistanceWriter, Distances};
use crate::tablebase::index::StateSet;
use crate::tablebase::pool::Pool;
use crate::tablebase::symbol::Symbol;

/// The solver between two plies.
pub(super) struct Plies<'a> {
    links: &'a Links,
    level: Level,
    pool: &'a Pool,
    workspaces: Workspaces<'a>,
    schedule: Schedule,
    /// Whether the last ply has kept its news for the next to follow.
    has_news: bool,
    /// Whether the plies are *late*: they decide so little that each lists its states, to be recorded at the end.
    is_late: bool,
    sections: Vec<Section<'a>>,
    distances: &'a mut Distances,
    /// The symbol that every undecided state has in the distances, and so keeps if it is decided now.
    ///
    /// While the plies decide much, raising it for all is cheaper than listing what each decides.
    presumed: Symbol,
    undecided: Pages<StateSet>,
    /// The not-won, except during a sweep for wins, for which it holds the lost.
    images: Pages<StateSet>,
}

impl<'a> Plies<'a> {
    pub(super) fn new(
        layout: &'a Layout,
        links: &'a Links,
        level: Level,
        pool: &'a Pool,
        distances: &'a mut Distances,
    ) -> io::Result<Self> {
        Ok(Self {
            links,
            level,
            pool,
            workspaces: Workspaces::new(pool),
            schedule: Schedule::new(layout.placements()),
            has_news: true,
            is_late: false,
            sections: pool.map(layout.sections(), |blocks| Section::new(layout, links, blocks)),
            distances,
            presumed: Symbol::ABSENT,
            undecided: Pages::zeroed(layout.undecided_len())?,
            images: Pages::zeroed(layout.image_len())?,
        })
    }

    /// Plays ply 0. Its symbol is the loss bit alone, so it has nothing to record.
    pub(super) fn seed(&mut self, rules: RuleSet) {
        let level = self.level;
        let are_followed = self.on_each_share(|Share { section, undecided, images }| {
            section.news = dispatch!(level, simd => section::seed(simd, rules, section, undecided, images));
            let is_followed = Schedule::follows_seed(section.news.len());
            if !is_followed {
                section.news = Vec::new();
            }
            is_followed
        });
        self.has_news = !are_followed.contains(&false);
        if !self.has_news {
            self.sections.iter_mut().for_each(|section| section.news = Vec::new());
        }
    }

    /// Plays `ply`, and returns how many placements it changed.
    pub(super) fn play(&mut self, ply: Ply) -> io::Result<usize> {
        let keeps_news = !self.schedule.sweeps(ply.next());
        self.is_late |= self.has_news && ply > Ply(1);
        let toggles = !self.has_news && ply.finds_wins();
        // A win and the next ply's loss have the same symbol, so one pass serves two sweeps.
        self.pass_over_planes(toggles, if self.is_late { self.presumed } else { ply.symbol() })?;
        let changed = if self.has_news { self.follow(ply, keeps_news) } else { self.sweep(ply, keeps_news) };
        self.pass_over_planes(toggles, self.presumed)?;
        self.has_news = keeps_news;
        self.schedule.note(ply, changed);
        Ok(changed)
    }

    /// Plays `ply` by looking at every move.
    fn sweep(&mut self, ply: Ply, keeps_news: bool) -> usize {
        let Self { level, is_late, .. } = *self;
        let workspaces = &self.workspaces;
        let successors = &self.images[..];
        let jobs = shares(&mut self.sections, &mut self.undecided, None);
        let changed = self.pool.map(jobs, |Share { section, undecided, .. }| {
            let Workspace { marks, decided, .. } = &mut *workspaces.own();
            let planes = Planes { successors, undecided };
            let list = (is_late || keeps_news).then_some(&mut *decided);
            let changed = dispatch!(level, simd => sweep::sweep(simd, ply, section, planes, marks, list));
            section.keep(ply, decided, is_late, keeps_news);
            changed
        });
        changed.into_iter().sum()
    }

    /// Plays `ply` by looking at the predecessors of the last ply's news.
    fn follow(&mut self, ply: Ply, keeps_news: bool) -> usize {
        if keeps_news {
            // Neither this ply nor the next sweeps, so none will.
            self.sections.iter_mut().for_each(|section| section.plan = Plan::default());
        }
        let inboxes = self.send_predecessors();
        let Self { level, is_late, .. } = *self;
        let workspaces = &self.workspaces;
        let pullbacks = self.links.pullbacks();
        // Wins change the not-won without reading it, and losses read it without changing it.
        let (not_won, written) =
            if ply.finds_wins() { (&[][..], Some(&mut self.images[..])) } else { (&self.images[..], None) };
        let jobs = shares(&mut self.sections, &mut self.undecided, written).zip(inboxes);
        let changed = self.pool.map(jobs, |(Share { section, undecided, images }, inbox)| {
            let Workspace { marks, attempts, decided, .. } = &mut *workspaces.own();
            let predecessors = inbox.iter().flatten();
            dispatch!(level, simd => frontier::collect(simd, section, predecessors, &mut marks.marks, decided));
            drop(inbox);
            if ply.finds_wins() {
                dispatch!(level, simd => section::publish(simd, section, decided, images));
            } else if !decided.is_empty() {
                section.routes.find_exits(section.layout, section.links, section.blocks);
                dispatch!(level, simd => escapes::keep_losses(simd, pullbacks, section, not_won, decided, attempts));
            }
            dispatch!(level, simd => section::close(simd, section, decided, undecided));
            let changed = decided.len();
            section.keep(ply, decided, is_late, keeps_news);
            changed
        });
        changed.into_iter().sum()
    }

    /// After the `last` ply, which has decided nothing, records the loss bits and the distances of the late plies.
    pub(super) fn finish(mut self, last: Ply) -> io::Result<()> {
        let level = self.level;
        let presumed = self.presumed;
        self.pass_over_planes(false, Symbol::ABSENT)?;
        self.on_each_share(|Share { section, undecided, images }| {
            dispatch!(level, simd => section::keep_lost(simd, section, undecided, images));
        });
        let Self { pool, workspaces, sections, distances, undecided: lost, images, .. } = self;
        drop(images);

        let jobs = sections.iter().zip(lost.chunks(SECTION)).zip(writers(distances, Symbol::LOSS_BIT, &sections)?);
        pool.map(jobs, |((section, lost), mut writer)| {
            let room = &mut workspaces.own().flips;
            dispatch!(level, simd => section::record_all(simd, section, lost, &mut writer, room));
        });
        let used_bits = Symbol((0..last.0).fold(0, |bits, ply| bits | Ply(ply).symbol().0));
        pool.map(sections.iter().zip(writers(distances, used_bits, &sections)?), |(section, mut writer)| {
            dispatch!(level, simd => section::record_late(simd, section, presumed, &mut writer));
        });
        Ok(())
    }

    /// Gives all undecided states the symbol `presumed`. If it `toggles`, it also turns the images of the not-won into
    /// those of the lost, or back.
    ///
    /// It goes from the last section to the first, and a sweep the other way. So each begins with what is in the cache.
    fn pass_over_planes(&mut self, toggles: bool, presumed: Symbol) -> io::Result<()> {
        let change = presumed ^ std::mem::replace(&mut self.presumed, presumed);
        if !toggles && change == Symbol::ABSENT {
            return Ok(());
        }
        let level = self.level;
        let workspaces = &self.workspaces;
        let writers = writers(self.distances, change, &self.sections)?;
        let jobs = Vec::from_iter(shares(&mut self.sections, &mut self.undecided, Some(&mut self.images)).zip(writers));
        self.pool.map(jobs.into_iter().rev(), |(Share { section, undecided, images }, mut writer)| {
            if toggles {
                dispatch!(level, simd => section::toggle(simd, section, undecided, images));
            }
            let room = &mut workspaces.own().flips;
            dispatch!(level, simd => section::record_all(simd, section, undecided, &mut writer, room));
        });
        Ok(())
    }

    /// The results of `work` on each section, with its ranges of both planes.
    fn on_each_share<R: Send>(&mut self, work: impl Fn(Share) -> R + Sync) -> Vec<R> {
        self.pool.map(shares(&mut self.sections, &mut self.undecided, Some(&mut self.images)), work)
    }

    /// Plays every section's news backwards, and returns for each section what each thread has sent it.
    ///
    /// Every list is freed once it is read, so that the news and their predecessors share their memory.
    fn send_predecessors(&mut self) -> Vec<Vec<Vec<Predecessors>>> {
        let level = self.level;
        let workspaces = &self.workspaces;
        let links = self.links;
        let pullbacks = self.links.pullbacks();
        let undecided = &self.undecided[..];
        let sections = self.sections.len();
        self.pool.map(&mut self.sections, |section| {
            if !section.news.is_empty() {
                section.routes.find_entrances(section.layout, links, section.blocks);
            }
            let Workspace { queue, outbox, .. } = &mut *workspaces.own();
            outbox.resize_with(sections, Vec::new);
            dispatch!(level, simd => frontier::send_predecessors(simd, pullbacks, section, undecided, queue, outbox));
            section.news = Vec::new();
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
struct Share<'a, 'b> {
    section: &'a mut Section<'b>,
    undecided: &'a mut [StateSet],
    /// Empty while the jobs read the images.
    images: &'a mut [StateSet],
}

fn shares<'a, 'b>(
    sections: &'a mut [Section<'b>],
    undecided: &'a mut [StateSet],
    mut images: Option<&'a mut [StateSet]>,
) -> impl Iterator<Item = Share<'a, 'b>> {
    sections.iter_mut().zip(undecided.chunks_mut(SECTION)).map(move |(section, undecided)| {
        let images = images.as_mut().and_then(|rest| rest.split_off_mut(..section.image_len())).unwrap_or_default();
        Share { section, undecided, images }
    })
}

/// One thread's working space. Its lists mean nothing between jobs.
struct Workspace {
    marks: Box<Marks>,
    queue: Box<Queue>,
    outbox: Outbox,
    attempts: Box<Attempts>,
    decided: Vec<News>,
    flips: Vec<u8>,
}

/// A workspace for each thread of the current pool.
struct Workspaces<'a>(Vec<Mutex<Workspace>>, &'a Pool);

impl<'a> Workspaces<'a> {
    fn new(pool: &'a Pool) -> Self {
        let workspace = |_| Workspace {
            marks: bytemuck::zeroed_box(),
            queue: Box::default(),
            outbox: Outbox::new(),
            attempts: Box::default(),
            decided: Vec::with_capacity(SECTION),
            flips: Vec::new(),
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
