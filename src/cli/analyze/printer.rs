//! Judges games on all cores while the next are being read, and prints them in their order.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};

use anyhow::Result;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::job::Job;
use super::summary::{GameCounts, Summary};
use super::{json, text};
use crate::cli::common::load_table;
use crate::player::{LoadedTables, Player};
use crate::record::{Record, RecordFormat};

/// What is printed of the games.
#[derive(Clone, Copy)]
pub(super) enum Style {
    Judged(Judgement),
    Record(RecordFormat),
}

#[derive(Clone, Copy)]
pub(super) enum Judgement {
    Text { lists_all_moves: bool },
    Json,
    Summary { as_json: bool },
}

/// A game that another thread judges.
struct UnderWay {
    positions: usize,
    done: Receiver<io::Result<(Vec<u8>, Option<GameCounts>)>>,
}

pub(super) struct Printer<'a> {
    style: Style,
    out: &'a mut dyn Write,
    /// Loads the tables.
    player: Player,
    /// `None` if the system refuses the threads.
    pool: Option<ThreadPool>,
    /// The oldest first.
    under_way: VecDeque<UnderWay>,
    positions_under_way: usize,
    positions_in_all: usize,
    summary: Summary,
}

impl<'a> Printer<'a> {
    /// Enough to keep many cores busy, while the text that waits stays within a few megabytes.
    const MOST_UNDER_WAY: usize = 4096;
    /// From this many positions on, remembering the probes saves more than it costs.
    const MANY: usize = 1000;

    pub(super) fn new(style: Style, out: &'a mut dyn Write) -> Result<Self> {
        let pool = matches!(style, Style::Judged(_)).then(|| ThreadPoolBuilder::new().build().ok()).flatten();
        let (under_way, positions_under_way, positions_in_all, summary) = Default::default();
        Ok(Self { style, out, player: Player::new()?, pool, under_way, positions_under_way, positions_in_all, summary })
    }

    pub(super) fn add(&mut self, number: usize, record: Record) -> Result<()> {
        let judgement = match self.style {
            Style::Judged(judgement) => judgement,
            Style::Record(format) => return Ok(self.out.write_all(format.text(&record).as_bytes())?),
        };
        let (positions, table) = (record.game().positions().len(), load_table(&mut self.player, record.game().start()));
        self.positions_in_all += positions;
        table.iter().filter(|_| self.positions_in_all >= Self::MANY).for_each(|table| table.remember_probes());
        let (job, tables) = (Job { number, record, has_table: table.is_some() }, self.player.loaded_tables());

        self.print_until(Self::MOST_UNDER_WAY.saturating_sub(positions))?;
        let Some(pool) = self.pool.as_ref().filter(|_| positions <= Self::MOST_UNDER_WAY) else {
            self.summary.extend(judge(&job, judgement, tables, self.out)?);
            return Ok(());
        };
        let (report, done) = mpsc::channel();
        pool.spawn_fifo(move || {
            let mut text = Vec::new();
            let counts = judge(&job, judgement, tables, &mut text);
            // Nobody listens once the output has failed.
            let _ = report.send(counts.map(|counts| (text, counts)));
        });
        self.positions_under_way += positions;
        self.under_way.push_back(UnderWay { positions, done });
        Ok(())
    }

    /// Prints all the games so far.
    pub(super) fn flush(&mut self) -> Result<()> {
        self.print_until(0)?;
        Ok(self.out.flush()?)
    }

    pub(super) fn finish(mut self) -> Result<()> {
        self.flush()?;
        if let Style::Judged(Judgement::Summary { as_json }) = self.style {
            self.summary.write(self.out, as_json)?;
        }
        Ok(())
    }

    /// Waits for the oldest games and prints them, until at most `positions` are under way.
    fn print_until(&mut self, positions: usize) -> Result<()> {
        while self.positions_under_way > positions
            && let Some(oldest) = self.under_way.pop_front()
        {
            let (text, counts) = oldest.done.recv()??;
            self.positions_under_way -= oldest.positions;
            self.out.write_all(&text)?;
            self.summary.extend(counts);
        }
        Ok(())
    }
}

/// Prints `job`, or counts it for the summary.
fn judge(job: &Job, judgement: Judgement, tables: LoadedTables, out: &mut dyn Write) -> io::Result<Option<GameCounts>> {
    // With a player of its own, a game's values depend on no other game and on no number of cores.
    let player = &mut Player::with_tables(tables)?;
    match judgement {
        Judgement::Text { lists_all_moves } => text::write(out, job, player, lists_all_moves).map(|()| None),
        Judgement::Json => json::write(out, job, player).map(|()| None),
        Judgement::Summary { .. } => GameCounts::of(job, player).map(Some),
    }
}
