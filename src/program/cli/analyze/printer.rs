//! Analyses games on a thread pool while the main thread reads further games, and prints the results in input order.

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

/// What `analyze` prints for each game: an analysis, or only the game converted to a record format.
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
    /// The game written in `format`, with the coach's comments added to its moves. The comments are meant for players
    /// of `level`.
    Annotated {
        format: RecordFormat,
        level: Level,
        words: Words,
    },
}

/// A game that has been sent to the thread pool and has not been printed yet.
struct PendingGame {
    positions: usize,
    receiver: Receiver<io::Result<(Vec<u8>, Option<GameCounts>)>>,
}

pub(super) struct Printer<'a> {
    output: OutputFormat,
    words: Words,
    out: &'a mut dyn Write,
    /// Used only to load the tables. Each game is analysed by a separate `Player` that shares those tables.
    player: Player,
    /// The threads that analyse games. `None` if the games are only converted, or if the threads could not be started,
    /// in which case the main thread does the analysis.
    pool: Option<ThreadPool>,
    /// The games that have been sent to the thread pool and not yet printed, in input order.
    pending: VecDeque<PendingGame>,
    pending_positions: usize,
    summary: Summary,
}

impl<'a> Printer<'a> {
    /// The maximum total number of positions in the pending games. It is large enough to keep many cores busy, and
    /// small enough that the buffered output stays within a few megabytes.
    const MAX_PENDING_POSITIONS: usize = 4096;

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
            // Sending fails only if the printer has been dropped after an output error, and then the result is not
            // needed.
            let _ = sender.send(counts.map(|counts| (text, counts)));
        });
        self.pending_positions += positions;
        self.pending.push_back(PendingGame { positions, receiver });
        Ok(())
    }

    /// Waits for all pending games, prints them, and flushes the output.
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

    /// Waits for pending games and prints them in input order, until the games still pending have at most `positions`
    /// positions in total.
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

/// Analyses one game. For the summary format, returns the players' counts and prints nothing. For every other format,
/// prints the analysis to `out` and returns `None`.
fn judge(
    mut numbered: NumberedGame,
    format: AnalysisFormat,
    tables: Tablebases,
    out: &mut dyn Write,
) -> io::Result<Option<GameCounts>> {
    // Each game gets a new `Player`, so that its values do not depend on which games were analysed before it or on the
    // number of threads.
    let player = &mut Player::with_tables(tables)?;
    match format {
        AnalysisFormat::Text(options) => text::write(out, &numbered, player, options).map(|()| None),
        AnalysisFormat::Json => json::write(out, &numbered, &mut Coach::new(player, Level::PERFECT)).map(|()| None),
        AnalysisFormat::Summary { .. } => Ok(Some(GameCounts::of(numbered, &mut Coach::new(player, Level::PERFECT)))),
        AnalysisFormat::Annotated { format, level, words } => {
            annotate(&mut numbered.record, &mut Coach::new(player, level), words);
            out.write_all(format.text(&numbered.record).as_bytes()).map(|()| None)
        }
    }
}
