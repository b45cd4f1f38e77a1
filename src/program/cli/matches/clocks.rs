//! The flags for the engines' time, which `rate` shares.

use std::num::{NonZeroU32, NonZeroU64};
use std::time::Duration;

use clap::builder::TypedValueParser;
use clap::value_parser;

use crate::engine::input_limits::MAX_CLOCK_MILLISECONDS;
use crate::program::referee::{Pace, TimeControl};

const CLOCKS: &str = "Clocks";

#[derive(clap::Args)]
pub(in crate::program::cli) struct Clocks {
    /// Milliseconds for each move, on top of any --time [default without --time, a depth or nodes: 100]
    #[arg(long, value_name = "MS", value_parser = milliseconds(0), conflicts_with = "inc", help_heading = CLOCKS)]
    byoyomi: Option<Duration>,
    /// Milliseconds on each clock at the start
    #[arg(long, value_name = "MS", value_parser = milliseconds(0), help_heading = CLOCKS)]
    time: Option<Duration>,
    /// Milliseconds added after each move
    #[arg(long, value_name = "MS", value_parser = milliseconds(0), requires = "time", help_heading = CLOCKS)]
    inc: Option<Duration>,
    /// Milliseconds by which a move may be late before it loses
    #[arg(long, value_name = "MS", value_parser = milliseconds(0), default_value = "100", help_heading = CLOCKS)]
    margin: Duration,
    /// Milliseconds that an engine may take to answer usi, uci or isready
    #[arg(long, value_name = "MS", value_parser = milliseconds(1), default_value = "5000", help_heading = CLOCKS)]
    pub(in crate::program::cli) ready_timeout: Duration,
}

fn milliseconds(least: u64) -> impl TypedValueParser<Value = Duration> {
    value_parser!(u64).range(least..=MAX_CLOCK_MILLISECONDS).map(Duration::from_millis)
}

impl Clocks {
    /// The pace of an engine whose search has these limits.
    pub(in crate::program::cli) fn pace(&self, depth: Option<NonZeroU32>, nodes: Option<NonZeroU64>) -> Pace {
        // A clock that nobody asked for would cut a search short of its limit, and make it depend on the machine.
        let is_timed = self.time.is_some() || self.byoyomi.is_some() || depth.is_none() && nodes.is_none();
        Pace { control: is_timed.then(|| self.time_control()), depth, nodes }
    }

    fn time_control(&self) -> TimeControl {
        const DEFAULT_BYOYOMI: Duration = Duration::from_millis(100);
        TimeControl {
            time: self.time.unwrap_or_default(),
            increment: self.inc.unwrap_or_default(),
            byoyomi: self.byoyomi.unwrap_or(if self.time.is_some() { Duration::ZERO } else { DEFAULT_BYOYOMI }),
            as_move_time: false,
            margin: self.margin,
        }
    }
}
