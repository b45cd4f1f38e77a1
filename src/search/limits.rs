//! The one type for a request, from the `go` command or a library's caller down to the search.

use std::time::Duration;

use super::time::{Budget, Clocks};
use crate::platform::control::{Deadlines, Instant, StopToken};
use crate::rules::{Move, Position};

/// Limits on one question to a [`Player`](crate::Player). The strictest holds.
///
/// Without a time, the answer comes from the table, even if that must be built first. A depth and a count of nodes limit
/// only the search that stands in where no table is used, so they give the same answer on every machine. With no
/// limit at all, that search takes one second.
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
#[derive(Clone, Debug)]
#[must_use]
pub struct Limits {
    /// The legal moves to choose from, or none for all. Of equal ones, the earlier is preferred.
    pub(crate) moves: Vec<Move>,
    /// How many of the best moves get a score (MultiPV).
    pub(crate) lines: usize,
    /// Whether each of those needs its continuation, which takes the table longer than the scores do.
    pub(crate) wants_continuations: bool,
    /// If set, only the scores of this move and of the best ones are worth a proof.
    pub(crate) focus: Option<Move>,

    pub(crate) depth: Option<u8>,
    pub(crate) nodes: Option<u64>,
    pub(crate) probes: Option<u64>,

    /// The time for this move.
    pub(crate) time: Option<Duration>,
    pub(crate) clocks: Option<Clocks>,
    /// What is kept back of either, for the answer's way to the host.
    pub(crate) overhead: Duration,
    /// Only a stop ends it.
    pub(crate) infinite: bool,
    /// Its time does not run before a ponder hit.
    pub(crate) ponder: bool,
    /// How a library's caller stops it. The engine stops a search by its ticket instead.
    pub(crate) token: StopToken,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            moves: Vec::new(),
            lines: 1,
            wants_continuations: false,
            focus: None,
            depth: None,
            nodes: None,
            probes: None,
            time: None,
            clocks: None,
            overhead: Duration::ZERO,
            infinite: false,
            ponder: false,
            token: StopToken::new(),
        }
    }
}

impl Limits {
    /// How long a search takes that nothing else would ever end.
    pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(1);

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
        Self { probes: Some(probes), ..self }
    }

    /// Answers as soon as `token` is stopped.
    pub fn stop_token(self, token: StopToken) -> Self {
        Self { token, ..self }
    }

    /// The moves to choose from in `position`.
    pub(crate) fn moves_in(&self, position: Position) -> Vec<Move> {
        if self.moves.is_empty() { position.legal_moves().to_vec() } else { self.moves.clone() }
    }

    /// Whether the search goes on until the host says otherwise.
    pub(crate) fn is_endless(&self) -> bool {
        self.infinite || self.ponder
    }

    pub(crate) fn has_depth_or_nodes(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some()
    }

    /// Whether nothing would end a search, not even the host.
    pub(crate) fn has_no_limit(&self) -> bool {
        self.time.is_none() && self.clocks.is_none() && !self.has_depth_or_nodes() && !self.is_endless()
    }

    /// When a search of `position` must end, if it has a time and that runs from `start`.
    pub(crate) fn deadlines(&self, position: Position, start: Instant) -> Option<Deadlines> {
        if self.is_endless() {
            return None;
        }
        let fixed = self.time.map(|time| Budget::fixed(time.saturating_sub(self.overhead)));
        let shared = self.clocks.map(|clocks| Budget::for_move(&clocks, position, self.overhead));
        fixed.into_iter().chain(shared).reduce(Budget::min)?.counted_from(start)
    }
}
