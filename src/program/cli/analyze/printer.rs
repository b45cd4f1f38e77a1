//! Judges games on all cores while the next are being read, and prints them in their order.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};

use anyhow::Result;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::game::NumberedGame;
use super::summary::{GameCounts, Summary};
use super::{json, text};
use crate::coach::Coach;
use crate::engine::annotate::annotate;
use crate::engine::words::Words;
use crate::player::{Level, Player};
use crate::program::cli::common::load_table;
use crate::record::{Record, RecordFormat};
use crate::tablebase::Tablebases;

/// What is printed of the games.
#[derive(Clone, Copy)]
pub(super) enum OutputFormat {
    Judged(AnalysisFormat),
    Record(RecordFormat),
}

#[derive(Clone, Copy)]
pub(super) enum AnalysisFormat {
    Text(text::Options),
    Json,
    Summary {
        as_json: bool,
    },
    /// The record, with the coach's notes for players of this level.
    Notes {
        format: RecordFormat,
        level: Level,
        words: Words,
    },
}

/// A game that another thread judges.
struct PendingGame {
    positions: usize,
    receiver: Receiver<io::Result<(Vec<u8>, Option<GameCounts>)>>,
}

pub(super) struct Printer<'a> {
    output: OutputFormat,
    words: Words,
    out: &'a mut dyn Write,
    /// Loads the tables.
    player: Player,
    /// `None` if the system refuses the threads.
    pool: Option<ThreadPool>,
    /// The oldest first.
    pending: VecDeque<PendingGame>,
    pending_positions: usize,
    total_positions: usize,
    summary: Summary,
}

impl<'a> Printer<'a> {
    /// Enough to keep many cores busy, while the text that waits stays within a few megabytes.
    const MAX_PENDING_POSITIONS: usize = 4096;
    /// From this many positions on, remembering the probes saves more than it costs.
    const PROBE_CACHE_THRESHOLD: usize = 1000;

    pub(super) fn new(output: OutputFormat, words: Words, out: &'a mut dyn Write) -> Result<Self> {
        let pool = matches!(output, OutputFormat::Judged(_)).then(|| ThreadPoolBuilder::new().build().ok()).flatten();
        Ok(Self {
            output,
            words,
            out,
            player: Player::new()?,
            pool,
            pending: VecDeque::new(),
            pending_positions: 0,
            total_positions: 0,
            summary: Summary::default(),
        })
    }

    pub(super) fn add(&mut self, number: usize, record: Record) -> Result<()> {
        let format = match self.output {
            OutputFormat::Judged(format) => format,
            OutputFormat::Record(format) => return Ok(self.out.write_all(format.text(&record).as_bytes())?),
        };
        let positions = record.game().positions().len();
        let table = load_table(&mut self.player, record.game().start(), self.words);
        self.total_positions += positions;
        if let Some(table) = &table
            && self.total_positions >= Self::PROBE_CACHE_THRESHOLD
        {
            table.remember_probes();
        }
        let numbered = NumberedGame { number, record, has_table: table.is_some() };
        let tables = self.player.tables().clone();

        self.print_until(Self::MAX_PENDING_POSITIONS.saturating_sub(positions))?;
        let Some(pool) = self.pool.as_ref().filter(|_| positions <= Self::MAX_PENDING_POSITIONS) else {
            self.summary.extend(judge(numbered, format, tables, self.out)?);
            return Ok(());
        };
        let (sender, receiver) = mpsc::channel();
        pool.spawn_fifo(move || {
            let mut text = Vec::new();
            let counts = judge(numbered, format, tables, &mut text);
            // Nobody listens once the output has failed.
            let _ = sender.send(counts.map(|counts| (text, counts)));
        });
        self.pending_positions += positions;
        self.pending.push_back(PendingGame { positions, receiver });
        Ok(())
    }

    /// Prints all the games so far.
    pub(super) fn flush(&mut self) -> Result<()> {
        self.print_until(0)?;
        Ok(self.out.flush()?)
    }

    pub(super) fn finish(mut self) -> Result<()> {
        self.flush()?;
        if let OutputFormat::Judged(AnalysisFormat::Summary { as_json }) = self.output {
            self.summary.write(self.out, as_json, self.words)?;
        }
        Ok(())
    }

    /// Waits for the oldest games and prints them, until at most `positions` are under way.
    fn print_until(&mut self, positions: usize) -> Result<()> {
        while self.pending_positions > positions
            && let Some(oldest) = self.pending.pop_front()
        {
            let (text, counts) = oldest.receiver.recv()??;
            self.pending_positions -= oldest.positions;
            self.out.write_all(&text)?;
            self.summary.extend(counts);
        }
        Ok(())
    }
}

/// Prints `numbered`, or counts it for the summary.
fn judge(
    mut numbered: NumberedGame,
    format: AnalysisFormat,
    tables: Tablebases,
    out: &mut dyn Write,
) -> io::Result<Option<GameCounts>> {
    // With a player of its own, a game's values depend on no other game and on no number of cores.
    let player = &mut Player::with_tables(tables)?;
    match format {
        AnalysisFormat::Text(options) => text::write(out, &numbered, player, options).map(|()| None),
        AnalysisFormat::Json => json::write(out, &numbered, &mut Coach::new(player, Level::PERFECT)).map(|()| None),
        AnalysisFormat::Summary { .. } => Ok(Some(GameCounts::of(&numbered, &mut Coach::new(player, Level::PERFECT)))),
        AnalysisFormat::Notes { format, level, words } => {
            annotate(&mut numbered.record, &mut Coach::new(player, level), words);
            out.write_all(format.text(&numbered.record).as_bytes()).map(|()| None)
        }
    }
}
