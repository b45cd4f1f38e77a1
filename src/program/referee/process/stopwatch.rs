//! The time that an engine is charged: what has passed while the referee was running.

use std::time::{Duration, Instant};

/// A watch that stands still while this process is suspended.
///
/// No signal announces a `SIGSTOP` or a sleeping machine, so a pause is told by the gap that it leaves: the watch
/// must be read at least once in each [`Stopwatch::GLANCE`].
pub(crate) struct Stopwatch {
    /// Moved on by each pause.
    started: Instant,
    last_read: Instant,
}

impl Stopwatch {
    pub(super) const GLANCE: Duration = Duration::from_millis(10);
    /// More than a glance takes with the coarsest of timers.
    const SHORTEST_PAUSE: Duration = Duration::from_millis(50);

    pub(super) fn start(now: Instant) -> Self {
        Self { started: now, last_read: now }
    }

    /// The time from the start to `now`.
    pub(super) fn read(&mut self, now: Instant) -> Duration {
        let gap = now.saturating_duration_since(self.last_read);
        if gap >= Self::SHORTEST_PAUSE {
            self.started += gap;
        }
        self.last_read = self.last_read.max(now);
        now.saturating_duration_since(self.started)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn readings<const N: usize>(milliseconds: [u64; N]) -> [u128; N] {
        let start = Instant::now();
        let mut watch = Stopwatch::start(start);
        milliseconds.map(|time| watch.read(start + Duration::from_millis(time)).as_millis())
    }

    #[test]
    fn a_pause_is_not_charged() {
        assert_eq!(readings([10, 20, 1020, 1030, 9000, 9031]), [10, 20, 20, 30, 30, 61]);
    }

    #[test]
    fn a_line_counts_from_when_it_came() {
        assert_eq!(readings([30, 60, 5, 70]), [30, 60, 5, 70]);
    }
}
