//! How much a player may think.

use std::time::Duration;

use super::task::Question;
use crate::control::Instant;
use crate::control::{Control, Deadlines, StopToken};
use crate::rules::Move;
use crate::system::SystemClock;

/// Limits on one question to a [`Player`](super::Player). The strictest holds.
///
/// With none, the answer is exact, even if the table must be built first; where no table applies, it comes
/// from a search of one second. A depth and a count of nodes limit only the search, and give the same answer
/// on every machine.
///
/// ```
/// use std::time::Duration;
/// use zlapmy_lwa::{Game, Limits, Player, Position, RuleSet};
///
/// let handicap = Game::new(Position::from_sfen("1l1/1c1/1C1/ELG w - 1", RuleSet::Dobutsu)?);
/// let limits = Limits::new().time(Duration::from_millis(100)).nodes(50_000);
/// let mut player = Player::new()?;
/// # let folder = tempfile::tempdir()?;
/// # player.set_table_folder(folder.path());
/// assert_eq!(player.evaluate(&handicap, &limits).len(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    time: Option<Duration>,
    depth: Option<u8>,
    nodes: Option<u64>,
    proof_work: Option<u64>,
    token: StopToken,
}

impl Limits {
    /// No limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers after this long at the latest.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Searches this many plies deep.
    pub fn depth(self, plies: u8) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// Searches about this many nodes.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Spends about this many probes of the table on proving what the game's history changes.
    ///
    /// A thousand take some ten milliseconds and nearly always suffice. Unless it is set, two million may be spent.
    /// A position whose moves are looked at counts as a probe.
    pub fn probes(self, probes: u64) -> Self {
        Self { proof_work: Some(probes), ..self }
    }

    /// Answers as soon as `token` is stopped.
    pub fn stop_token(self, token: StopToken) -> Self {
        Self { token, ..self }
    }

    /// The question for the best of `moves` and its score, within these limits.
    pub(super) fn question(&self, moves: Vec<Move>) -> Question {
        let &Self { time, depth, nodes, proof_work, .. } = self;
        let has_no_limit = time.is_none() && depth.is_none() && nodes.is_none();
        Question { moves, lines: 1, focus: None, wants_continuations: false, depth, nodes, proof_work, has_no_limit }
    }

    /// A control whose time runs from now.
    pub(super) fn start(&self) -> Control {
        let control = Control::new(self.token.clone(), &SystemClock);
        if let Some(end) = self.time.and_then(|time| Instant::now().checked_add(time)) {
            control.limit(Deadlines::at(end));
        }
        control
    }
}
