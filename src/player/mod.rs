//! [`Player`], which evaluates moves and chooses among them. It does not depend on any engine protocol.
//!
//! Each request becomes a [`Task`], which answers from the table ([`by_table`]) or by search ([`by_search`]). While the
//! table is still being built, the task searches briefly for a fallback move, and then waits for the table.

mod by_search;
mod by_table;
mod continuation;
pub(crate) mod direct;
pub(crate) mod fallible;
mod level;
mod mercy;
mod opponent;
mod oracle;
mod proof;
mod pv;
mod ranking;
mod sampler;
mod sharded_map;
mod table_wait;
mod task;
pub(crate) mod test_set;
mod traps;
pub(crate) mod variety;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fmt, io};

use rand::{RngExt, SeedableRng};

pub use self::level::Level;
pub(crate) use self::level::Rng;
pub(crate) use self::mercy::Mercy;
pub(crate) use self::opponent::Opponent;
use self::opponent::Style;
pub(crate) use self::oracle::Oracle;
pub(crate) use self::proof::Bounds;
use self::proof::ProofMemory;
pub(crate) use self::pv::{natural_order, plain_line};
pub use self::sampler::{Sample, Sampler};
pub(crate) use self::table_wait::TableWait;
pub(crate) use self::task::Task;
use self::task::TaskState;
use crate::platform::control::{Control, Deadlines, Step, StopToken};
use crate::platform::{self, SystemClock};
use crate::rules::{Game, Move, Position};
use crate::search::{Assessment, HashTable, Limits, Line, Scope};
use crate::tablebase::{TableEntry, TableError, TableEvent, TableKey, Tablebase, Tablebases};

/// Evaluates the moves of a [`Game`] and chooses among them. It looks values up in a table (a tablebase) if one is
/// available, and searches otherwise.
///
/// A `Player` uses the same folder of cached tables as the engine program. If a call needs a table that is missing, the
/// call starts to build the table in the background. The call's [`Limits`] decide whether it waits for the build.
/// [`Player::load_table`] loads a table in advance. **In a debug build, building a table takes many minutes**: see
/// [`Solver`](crate::Solver) for how to avoid that.
///
/// ```no_run
/// use zlapmy_lwa::{Assessment, Game, Level, Limits, Player, Position, RuleSet, Value};
///
/// let game = Game::new(Position::start(RuleSet::Dobutsu));
/// let mut player = Player::new()?;
/// # let folder = tempfile::tempdir()?;
/// # player.set_table_folder(folder.path());
/// let best = player.choose(&game, Level::PERFECT, &Limits::new()).ok_or("the game is over")?;
/// assert_eq!(best.assessment, Assessment::Exact(Value::Loss(78)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Player {
    tables: Tablebases,
    uses_tables: bool,
    hash: Arc<HashTable>,
    proofs: Arc<Mutex<ProofMemory>>,
    threads: NonZeroUsize,
    rng: Rng,
}

/// A legal move and its value for the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub mv: Move,
    /// The move's value. A count of plies includes the move itself.
    pub assessment: Assessment,
}

impl Player {
    /// The size of a new player's hash table.
    pub(crate) const HASH_MEBIBYTES: u32 = 16;

    /// Creates a player with the default table folder, one search thread, a hash table of 16 MiB and a random seed.
    ///
    /// # Errors
    ///
    /// If the system refuses the memory.
    pub fn new() -> io::Result<Self> {
        Self::with_tables(Tablebases::new())
    }

    /// Like [`Player::new`], but uses `tables`. If several players are given clones of the same `Tablebases`, each
    /// table is held in memory only once.
    ///
    /// # Errors
    ///
    /// If the system refuses the memory.
    pub fn with_tables(tables: Tablebases) -> io::Result<Self> {
        Self::with_hash(tables, Self::HASH_MEBIBYTES)
    }

    /// Like [`Player::with_tables`], but with a hash table of the given size.
    pub(crate) fn with_hash(tables: Tablebases, mebibytes: u32) -> io::Result<Self> {
        Ok(Self {
            tables,
            uses_tables: true,
            hash: Arc::new(HashTable::new(mebibytes)?),
            proofs: Arc::default(),
            threads: NonZeroUsize::MIN,
            rng: Rng::seed_from_u64(platform::random_seed()),
        })
    }

    /// Chooses a move as a player of `level` would. Returns `None` if the game is over in the current position.
    ///
    /// ```
    /// use zlapmy_lwa::{Game, Level, Limits, Player, Position, RuleSet};
    ///
    /// let game = Game::new(Position::from_sfen("1l1/1G1/3/1L1 b - 1", RuleSet::ZlapmyLwa)?);
    /// let mut player = Player::new()?;
    /// # let folder = tempfile::tempdir()?;
    /// # player.set_table_folder(folder.path());
    /// let choice = player.choose(&game, Level::BEGINNER, &Limits::new());
    /// assert_eq!(choice.map(|choice| choice.mv.to_string()).as_deref(), Some("2b2a"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn choose(&mut self, game: &Game, level: Level, limits: &Limits) -> Option<Choice> {
        self.choose_as(game, level.into(), limits)
    }

    pub(crate) fn choose_as(&mut self, game: &Game, opponent: Opponent, limits: &Limits) -> Option<Choice> {
        self.choices(game, Some(opponent), Scope::default(), limits).pop()
    }

    /// Returns the best move, without any randomness. Unlike [`Player::evaluate`], it does not compute exact scores for
    /// the other moves, so it is quicker, or searches deeper in the same time.
    ///
    /// ```
    /// use zlapmy_lwa::{Game, Limits, Player, Position, RuleSet};
    ///
    /// let game = Game::new(Position::from_sfen("1l1/3/L2/3 w - 1", RuleSet::ZlapmyLwa)?);
    /// let mut player = Player::new()?;
    /// # let folder = tempfile::tempdir()?;
    /// # player.set_table_folder(folder.path());
    /// let hint = player.advise(&game, &Limits::new().depth(8)).ok_or("the game is over")?;
    /// assert!(game.position().legal_moves().contains(&hint.mv));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn advise(&mut self, game: &Game, limits: &Limits) -> Option<Choice> {
        self.choices(game, None, Scope::default(), limits).pop()
    }

    /// Returns every legal move with its value, best first. The values take the repetitions in `game` into account, and
    /// involve no randomness.
    ///
    /// ```
    /// use zlapmy_lwa::{Game, Limits, Player, Position, RuleSet, Value};
    ///
    /// let game = Game::new(Position::from_sfen("l2/3/2L/3 b C 1", RuleSet::ZlapmyLwa)?);
    /// let mut player = Player::new()?;
    /// # let folder = tempfile::tempdir()?;
    /// # player.set_table_folder(folder.path());
    /// let choices = player.evaluate(&game, &Limits::new().depth(10));
    /// assert_eq!(choices.len(), game.position().legal_moves().len());
    /// assert!(matches!(choices[0].assessment.proven(), Some(Value::Win(_))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn evaluate(&mut self, game: &Game, limits: &Limits) -> Vec<Choice> {
        self.choices(game, None, Scope::all_moves(), limits)
    }

    /// Opens or builds the table that covers `position`. Returns `None` if tables are switched off, or if an earlier
    /// build failed.
    ///
    /// It blocks until the table is ready or `stop` is stopped. A table that cannot be written to disk is kept in
    /// memory.
    ///
    /// ```no_run
    /// use zlapmy_lwa::{Player, Position, RuleSet, StopToken};
    ///
    /// let (mut player, start) = (Player::new()?, Position::start(RuleSet::ZlapmyLwa));
    /// let table = player.load_table(start, &StopToken::new(), |event| eprintln!("{event}"))?;
    /// assert!(table.is_some_and(|table| table.covers(start)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it was stopped. Or if the system refuses the memory or the threads: the player then goes on by search.
    pub fn load_table(
        &mut self,
        position: Position,
        stop: &StopToken,
        mut listener: impl FnMut(TableEvent) + Send,
    ) -> Result<Option<Arc<Tablebase>>, TableError> {
        let Some(entry) = self.table_entry(position) else { return Ok(None) };
        Ok(entry.load(stop, &mut listener)?.cloned())
    }

    /// Returns the player's tables, for sharing with other players or for inserting a table.
    pub fn tables(&self) -> &Tablebases {
        &self.tables
    }

    /// Returns the folder in which tables are stored. The default is `$ZLAPMY_LWA_CACHE`, or else a folder in the
    /// user's cache directory.
    pub fn table_folder(&self) -> &Path {
        self.tables.folder()
    }

    /// Stores the tables in `folder`, which is created when it is first needed.
    ///
    /// ```
    /// let mut player = zlapmy_lwa::Player::new()?;
    /// player.set_table_folder("tables");
    /// assert!(player.table_folder().ends_with("tables"));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn set_table_folder(&mut self, folder: impl Into<PathBuf>) {
        self.tables = self.tables.or_in_folder(folder.into());
    }

    /// Switches tables on or off. With `false` the player only searches, and no table is built, read or written.
    pub fn set_uses_tables(&mut self, uses_tables: bool) {
        self.uses_tables = uses_tables;
    }

    /// Seeds the player's random choices. They are then reproducible, as long as there is no time limit and only one
    /// search thread.
    ///
    /// ```
    /// use zlapmy_lwa::{Game, Level, Limits, Player, Position, RuleSet};
    ///
    /// let game = Game::new(Position::from_sfen("gl1/1c1/1C1/ELG w - 1", RuleSet::Dobutsu)?);
    /// let mut player = Player::new()?;
    /// # player.set_uses_tables(false);
    /// let [first, again] = [7, 7].map(|seed| {
    ///     player.set_seed(seed);
    ///     player.choose(&game, Level::BEGINNER, &Limits::new())
    /// });
    /// assert_eq!(first, again);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_seed(&mut self, seed: u64) {
        self.rng = Rng::seed_from_u64(seed);
        // Entries from earlier searches would make the next moves depend on more than the seed.
        self.clear_hash();
    }

    /// Sets the number of search threads.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        self.threads = threads;
    }

    /// Returns the size of the search's hash table, in MiB.
    pub fn hash_mebibytes(&self) -> u32 {
        self.hash.mebibytes()
    }

    /// Replaces the hash table with an empty one of this size, unless it has that size already. The minimum is 1 MiB.
    ///
    /// # Errors
    ///
    /// If the system refuses the memory. The old table then stays.
    pub fn set_hash_mebibytes(&mut self, mebibytes: u32) -> io::Result<()> {
        if mebibytes != self.hash.mebibytes() {
            self.hash = Arc::new(HashTable::new(mebibytes.max(1))?);
        }
        Ok(())
    }

    /// Forgets earlier searches and proofs.
    pub fn clear_hash(&mut self) {
        self.hash.clear();
        self.proofs = Arc::default();
    }

    /// Like [`Player::evaluate`], but meant for judging the move `played`. The values of that move and of the best
    /// moves are checked for the effect of repetitions. The values of the other moves may remain unproven.
    ///
    /// The hash table is cleared first, so that the values do not depend on earlier calls.
    pub(crate) fn evaluate_for_review(&mut self, game: &Game, played: Option<Move>, limits: &Limits) -> Vec<Choice> {
        self.hash.clear();
        self.choices(game, None, Scope { focus: played, ..Scope::all_moves() }, limits)
    }

    /// Returns a line that starts with the legal move `first`, and continues with best play as far as that is known.
    pub(crate) fn line(&mut self, game: &Game, first: Move, limits: &Limits) -> Vec<Move> {
        let scope = Scope { moves: vec![first], wants_continuations: true, ..Scope::default() };
        self.ask(game, None, scope, limits).into_iter().next().map_or_else(|| vec![first], |line| line.moves)
    }

    /// Waits for the table that covers `position`. Returns `None` if tables are switched off, the build fails, or
    /// `stop` is stopped.
    pub(crate) fn await_table(&mut self, position: Position, stop: &StopToken) -> Option<Arc<Tablebase>> {
        if let Some(table) = self.table_entry(position)?.table() {
            return Some(Arc::clone(table));
        }
        // If the table is already on disk, open it on this thread. Blocking is fine, because this call has no time
        // limit.
        self.table_entry(position)?.open_if_stored();
        let mut wait = TableWait::new(self.table_entry(position)?);
        let control = Control::new(stop.clone(), &SystemClock);
        control.run_to_end(|| {
            self.request_table(position);
            wait.for_table(&control).map_or(Step::Done(()), Step::Sleep)
        });
        wait.entry.table().cloned()
    }

    pub(crate) fn uses_tables(&self) -> bool {
        self.uses_tables
    }

    /// Returns the entry that tracks the loading of the table for `position`, or `None` if tables are switched off.
    pub(crate) fn table_entry(&self, position: Position) -> Option<&Arc<TableEntry>> {
        self.uses_tables.then(|| self.tables.entry(TableKey::of(position)))
    }

    /// Starts a background load of the table that covers `position`, unless the table is already being loaded.
    ///
    /// Call this repeatedly while waiting for the table. If another player was building the table and has been stopped,
    /// this call starts the build again.
    fn request_table(&self, position: Position) {
        if let Some(permit) = self.table_entry(position).and_then(TableEntry::take_load_permit)
            && let Err(failure) = permit.run_in_background(|event| log::info!("{event}"))
        {
            log::error!("{failure}");
        }
    }

    fn choices(&mut self, game: &Game, opponent: Option<Opponent>, scope: Scope, limits: &Limits) -> Vec<Choice> {
        let choice = |line: &Line| Some(Choice { mv: *line.moves.first()?, assessment: line.assessment });
        self.ask(game, opponent, scope, limits).iter().filter_map(choice).collect()
    }

    /// Creates a task and runs it to completion on this thread, which is how library calls work. The engine program
    /// does not use this method, because it schedules its tasks itself.
    fn ask(&mut self, game: &Game, opponent: Option<Opponent>, scope: Scope, limits: &Limits) -> Vec<Line> {
        let control = Control::new(limits.token.clone(), &SystemClock);
        if let Some(end) = limits.time.and_then(|time| control.clock.now().checked_add(time)) {
            control.set_deadlines(Deadlines::at(end));
        }
        let mut task = self.task(game.position(), opponent, scope, limits.clone());
        let step = || {
            if game.position().outcome().is_none() {
                self.request_table(game.position());
            }
            task.step(game, &control, &mut drop)
        };
        control.run_to_end(step).lines
    }

    /// Prepares a task that chooses a move in `position`: as `opponent` would, or the best move if `opponent` is
    /// `None`.
    pub(crate) fn task(
        &mut self,
        position: Position,
        opponent: Option<Opponent>,
        scope: Scope,
        limits: Limits,
    ) -> Task {
        let style = match opponent.filter(|_| position.outcome().is_none()) {
            Some(opponent) => Style::Opponent(opponent, Rng::seed_from_u64(self.draw_seed())),
            None => Style::Analyst,
        };
        Task {
            scope,
            limits,
            is_endless: false,
            style,
            threads: self.threads.get(),
            hash: Arc::clone(&self.hash),
            proofs: Arc::clone(&self.proofs),
            table: self.table_entry(position).map(TableWait::new),
            state: TaskState::default(),
        }
    }

    /// Returns a new seed from the player's random generator. The new seed is therefore determined by the player's
    /// seed.
    pub(crate) fn draw_seed(&mut self) -> u64 {
        self.rng.random()
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").field("table_folder", &self.table_folder()).finish_non_exhaustive()
    }
}
