//! What a search may spend ([`Limits`]), and which moves and lines it is asked for ([`Scope`]).

use std::time::Duration;

use crate::platform::control::StopToken;
use crate::rules::{Move, Position};

/// Limits on one call of a [`Player`](crate::Player). The first limit that is reached ends the call.
///
/// Without a time limit, the answer comes from the table, even if the table must be built first. When there is no
/// table, the player searches instead. Limits on depth and nodes apply only to that search, and they make it give the
/// same answer on every machine. With no limit at all, the search takes one second.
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
    pub(crate) depth: Option<u8>,
    pub(crate) nodes: Option<u64>,
    pub(crate) probes: Option<u64>,
    /// The time limit of a call through the library. The engine program leaves this `None`, and sets deadlines on the
    /// request's `Control` instead.
    pub(crate) time: Option<Duration>,
    /// The token that stops a call through the library. The engine program uses the token in the request's `Control`
    /// instead.
    pub(crate) token: StopToken,
}

impl Limits {
    /// How long a search takes if it has no limit at all.
    pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(1);

    /// Creates a `Limits` in which no limit is set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the time that the call may take.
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

    /// Limits the number of table probes (lookups) that are used to account for repetition. The table ignores a game's
    /// history, so after a position has been repeated, extra probes are needed to prove the true values.
    ///
    /// A thousand probes take a few milliseconds, and are nearly always enough. The default is two million.
    /// Generating the moves of a position also counts as a probe.
    pub fn probes(self, probes: u64) -> Self {
        Self { probes: Some(probes), ..self }
    }

    /// Makes the call return as soon as `token` is stopped.
    pub fn stop_token(self, token: StopToken) -> Self {
        Self { token, ..self }
    }

    pub(crate) fn has_depth_or_nodes(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some()
    }
}

/// Which moves a search considers, and how much it reports about them. The default asks only for the best move.
#[derive(Clone, Debug)]
pub(crate) struct Scope {
    /// The legal moves to choose from. An empty list means all legal moves. If two moves are equally good, the one that
    /// is listed first is chosen.
    pub(crate) moves: Vec<Move>,
    /// How many of the best moves get a score (MultiPV).
    pub(crate) lines: usize,
    /// Whether to report the principal variation of each scored move. Finding it takes more table probes than finding
    /// the score does.
    pub(crate) wants_continuations: bool,
    /// A move whose value is of special interest. If it is set, only this move and the best moves are checked for
    /// whether a repetition changes their values.
    pub(crate) focus: Option<Move>,
}

impl Default for Scope {
    fn default() -> Self {
        Self { moves: Vec::new(), lines: 1, wants_continuations: false, focus: None }
    }
}

impl Scope {
    /// Returns the scope that scores every legal move.
    pub(crate) fn all_moves() -> Self {
        Self { lines: usize::MAX, ..Self::default() }
    }

    /// Returns the moves to choose from in `position`.
    pub(crate) fn moves_in(&self, position: Position) -> Vec<Move> {
        if self.moves.is_empty() { position.legal_moves().to_vec() } else { self.moves.clone() }
    }
}
