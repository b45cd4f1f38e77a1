//! Measures an engine's thinking time, leaving out any time during which the referee itself was suspended.

use std::time::{Duration, Instant};

/// A stopwatch that does not count the time in which this process is suspended.
///
/// A process is not notified of a `SIGSTOP` or of the machine going to sleep. So a long gap between two readings is
/// treated as a pause, and the stopwatch must be read at least once in every [`Stopwatch::MAX_READ_INTERVAL`].
pub(crate) struct Stopwatch {
    /// The start time, moved forward by the length of each pause.
    started: Instant,
    last_read: Instant,
}

impl Stopwatch {
    pub(super) const MAX_READ_INTERVAL: Duration = Duration::from_millis(10);
    /// The shortest gap that counts as a pause. Even with a coarse system timer, normal readings are closer together.
    const SHORTEST_PAUSE: Duration = Duration::from_millis(50);

    pub(super) fn start(now: Instant) -> Self {
        Self { started: now, last_read: now }
    }

    /// Returns the time from the start to `now`, without the pauses.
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
        let mut stopwatch = Stopwatch::start(start);
        milliseconds.map(|time| stopwatch.read(start + Duration::from_millis(time)).as_millis())
    }

    #[test]
    fn a_pause_is_not_charged() {
        assert_eq!(readings([10, 20, 1020, 1030, 9000, 9031]), [10, 20, 20, 30, 30, 61]);
    }

    #[test]
    fn an_earlier_instant_gives_the_time_at_that_instant() {
        assert_eq!(readings([30, 60, 5, 70]), [30, 60, 5, 70]);
    }
}
