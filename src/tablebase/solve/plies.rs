//! Plays each ply on all sections, side by side. A job reads the images that the last ply wrote, and writes its own.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use fearless_simd::{Level, dispatch};

use super::escapes::{self, Attempts};
use super::frontier::{self, Outbox, Queue};
use super::layout::{Layout, SECTION};
use super::links::Links;
use super::ply::{Ply, Schedule};
use super::section::{self, News, Section};
use super::sweep::{self, Marks, Planes};
use crate::memory::Pages;
use crate::rules::RuleSet;
use crate::tablebase::distances::Distances;
use crate::tablebase::index::StateSet;
use crate::tablebase::pool::Pool;

/// The solver between two plies.
pub(super) struct Plies<'a> {
    links: &'a Links,
    level: Level,
    pool: &'a Pool,
    workspaces: Workspaces<'a>,
    schedule: Schedule,
    /// Whether the last ply has kept its news for the next to follow.
    has_news: bool,
    sections: Vec<Section<'a>>,
    undecided: Pages<StateSet>,
    not_won: Pages<StateSet>,
    /// Only a sweep for wins reads it, so it is freed after the last of those.
    lost: Option<Pages<StateSet>>,
}

impl<'a> Plies<'a> {
    pub(super) fn new(
        layout: &'a Layout,
        links: &'a Links,
        level: Level,
        pool: &'a Pool,
        distances: &'a mut Distances,
    ) -> io::Result<Self> {
        let writers = distances.writers(layout.sections().map(|blocks| {
            let first = &blocks[0];
            let last = &blocks[blocks.len() - 1];
            first.serial as usize..last.serial as usize + usize::from(last.orders)
        }));
        Ok(Self {
            links,
            level,
            pool,
            workspaces: Workspaces::new(pool),
            schedule: Schedule::new(layout.placements()),
            has_news: true,
            sections: pool
                .map(layout.sections().zip(writers), |(blocks, writer)| Section::new(layout, links, blocks, writer)),
            undecided: Pages::zeroed(layout.undecided_len())?,
            not_won: Pages::zeroed(layout.image_len())?,
            lost: Some(Pages::zeroed(layout.image_len())?),
        })
    }

    /// Plays ply 0.
    pub(super) fn seed(&mut self, rules: RuleSet) {
        let level = self.level;
        let mut rest = self.lost.as_deref_mut().unwrap_or_default();
        let lost = self.sections.iter().map(|section| rest.split_off_mut(..section.image_len()).unwrap_or_default());
        let lost = Vec::from_iter(lost);
        let seed = |(Share { section, undecided, images }, lost): (Share, &mut [StateSet])| {
            let stuck = dispatch!(level, simd => section::seed(simd, rules, section, undecided, images));
            dispatch!(level, simd => section::settle(simd, Ply(0), section, &stuck, lost));
            let is_followed = Schedule::follows_seed(stuck.len());
            if is_followed {
                section.news = stuck;
            }
            is_followed
        };
        let shares = shares(&mut self.sections, &mut self.undecided, Some(&mut self.not_won));
        self.has_news = !self.pool.map(shares.zip(lost), seed).contains(&false);
        if !self.has_news {
            self.sections.iter_mut().for_each(|section| section.news.clear());
        }
    }

    /// Plays `ply`, and returns how many placements it changed.
    pub(super) fn play(&mut self, ply: Ply) -> usize {
        let keeps_news = !self.schedule.sweeps(ply.next());
        if keeps_news && !ply.finds_wins() {
            self.lost = None;
        }
        let outbox = self.has_news.then(|| self.send_predecessors());
        let (read, written) = match ply.finds_wins() {
            true => (self.lost.as_deref().unwrap_or_default(), Some(&mut self.not_won[..])),
            false => (&self.not_won[..], self.lost.as_deref_mut()),
        };
        let level = self.level;
        let workspaces = &self.workspaces;
        let pullbacks = self.links.pullbacks();
        let play = |(number, Share { section, undecided, images }): (usize, Share)| {
            let Workspace { marks, attempts, decided, .. } = &mut *workspaces.own();
            decided.clear();
            if let Some(outbox) = &outbox {
                let predecessors = outbox.iter().filter_map(|outbox| outbox.get(number)).flatten();
                dispatch!(level, simd => frontier::collect(simd, section, predecessors, &mut marks.marks, decided));
                if !ply.finds_wins() {
                    dispatch!(level, simd => escapes::keep_losses(simd, pullbacks, section, read, decided, attempts));
                }
                dispatch!(level, simd => section::close(simd, section, decided, undecided));
            } else {
                let planes = Planes { successors: read, undecided, images };
                dispatch!(level, simd => sweep::sweep(simd, ply, section, planes, marks, decided));
            }
            dispatch!(level, simd => section::settle(simd, ply, section, decided, images));
            if keeps_news {
                section.news.extend_from_slice(decided);
            }
            decided.len()
        };
        let changed = self.pool.map(shares(&mut self.sections, &mut self.undecided, written).enumerate(), play);
        let changed = changed.into_iter().sum();
        for (thread, mut outbox) in outbox.into_iter().flatten().enumerate() {
            outbox.iter_mut().for_each(recycle);
            workspaces.of(thread).outbox = outbox;
        }
        self.has_news = keeps_news;
        self.schedule.note(ply, changed);
        changed
    }

    /// Plays every section's news backwards, and returns each thread's outbox.
    fn send_predecessors(&mut self) -> Vec<Outbox> {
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
            recycle(&mut section.news);
        });
        (0..workspaces.0.len()).map(|thread| std::mem::take(&mut workspaces.of(thread).outbox)).collect()
    }
}

/// Empties `list`, and keeps its room unless most of that was not used. The lists of the next ply are much the same.
fn recycle<T>(list: &mut Vec<T>) {
    if list.capacity() > 4 * list.len() {
        *list = Vec::new();
    }
    list.clear();
}

/// A section with its ranges of the planes.
struct Share<'a, 'b> {
    section: &'a mut Section<'b>,
    undecided: &'a mut [StateSet],
    /// Empty if no later ply reads what this one decides.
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

/// One thread's working space.
struct Workspace {
    marks: Box<Marks>,
    queue: Box<Queue>,
    outbox: Outbox,
    attempts: Box<Attempts>,
    decided: Vec<News>,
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
