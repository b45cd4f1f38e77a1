//! One search, with everything that it needs, as the search thread runs it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::command::Purpose;
use crate::breakdown::Breakdown;
use crate::control::Control;
use crate::player::Task;
use crate::rules::Game;
use crate::search::{Assessment, Line, Report};

/// A self-contained piece of work.
pub(super) struct Job {
    pub(super) purpose: Purpose,
    pub(super) received: Instant,
    pub(super) game: Arc<Game>,
    /// Absent for a perft.
    pub(super) task: Option<Task>,
    pub(super) control: Arc<Control>,
}

/// What a job found.
pub(crate) enum Finding {
    Lines(Report),
    /// A perft count, unless it was stopped.
    Count(Option<Breakdown>),
}

impl Job {
    /// Does the work. There is a finding even after a panic, so that the host is never left waiting.
    pub(super) fn run(self, progress: &mut dyn FnMut(Report)) -> Finding {
        if let Purpose::Perft(depth) = self.purpose {
            // `go perft N` and `quit` are often piped in together, and nearly every count takes less than this.
            let sure_until = self.received + Duration::from_millis(250);
            let give_up = || self.control.must_stop() && Instant::now() > sure_until;
            return Finding::Count(Breakdown::count(self.game.position(), depth, &give_up));
        }
        let run = || self.task.as_ref().map(|task| task.run(&self.game, &self.control, progress)).unwrap_or_default();
        Finding::Lines(catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|_| {
            let moves = self.game.position().legal_moves().into_iter().take(1).collect();
            Report { lines: vec![Line { assessment: Assessment::Estimate(0), moves }], ..Report::default() }
        }))
    }
}
