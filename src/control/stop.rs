//! Stopping work from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Sleepers;

/// Stops a search or a table's build from any thread. Its clones are one token, and it stays stopped.
///
/// ```
/// use zlapmy_lwa::{Game, Level, Limits, Player, Position, RuleSet, StopToken};
///
/// let (mut player, stop) = (Player::new()?, StopToken::new());
/// player.set_uses_tables(false);
/// let limits = Limits::new().depth(200).stop_token(stop.clone());
/// std::thread::spawn(move || stop.stop());
/// // A stopped search still has a move.
/// assert!(player.choose(&Game::new(Position::start(RuleSet::Dobutsu)), Level::PERFECT, &limits).is_some());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct StopToken(Arc<Flag>);

#[derive(Debug, Default)]
struct Flag {
    is_set: AtomicBool,
    sleepers: Sleepers,
}

impl StopToken {
    /// A token that is not stopped.
    pub fn new() -> Self {
        Self::default()
    }

    /// Has the work that holds this token end as soon as it can.
    pub fn stop(&self) {
        self.0.is_set.store(true, Ordering::Relaxed);
        self.0.sleepers.wake();
    }

    /// Whether [`StopToken::stop`] was called.
    pub fn is_stopped(&self) -> bool {
        self.0.is_set.load(Ordering::Relaxed)
    }

    /// Those who are woken by a stop.
    pub(crate) fn sleepers(&self) -> &Sleepers {
        &self.0.sleepers
    }
}
