//! The settings of a solve.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use fearless_simd::Level;

use super::file::{self, Reader};
use super::{TableError, Tablebase, solve};
use crate::control::StopToken;
use crate::rules::RuleSet;

/// Goes to stderr, since a program that seems to hang may have no logger.
const UNOPTIMISED: &str = "\
warning: zlapmy-lwa was compiled without optimisation, so this solve takes many minutes instead of seconds.
Use --release, or add this to your Cargo.toml:
    [profile.dev.package.\"*\"]
    opt-level = 3";

/// Solves one rule set, in a few seconds and about 400 MB.
///
/// The table is the same bytes for any thread count and any processor.
///
/// **In a debug build a solve takes many minutes**, and says so on stderr. Use `--release`, or have Cargo
/// [optimise your dependencies](crate#debug-builds).
///
/// ```no_run
/// use zlapmy_lwa::{RuleSet, Solver};
///
/// let table = Solver::new(RuleSet::Dobutsu).solve(|done| eprintln!("{:.0}%", 100.0 * done))?;
/// std::fs::write("dobutsu.tb", table.as_bytes())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    rules: RuleSet,
    threads: Option<NonZeroUsize>,
    level: Level,
}

impl Solver {
    /// A solver that uses every core and the best instructions that the processor has.
    pub fn new(rules: RuleSet) -> Self {
        Self { rules, threads: None, level: Level::new() }
    }

    /// Uses this many threads.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Uses only the instructions that every processor of this architecture has.
    #[must_use]
    pub fn portable(self) -> Self {
        Self { level: Level::baseline(), ..self }
    }

    pub(super) fn rules(self) -> RuleSet {
        self.rules
    }

    /// Solves the game. `progress` hears the share of the work that is done, rising to 1.
    ///
    /// # Errors
    ///
    /// If the system refuses the memory or the threads.
    pub fn solve(self, mut progress: impl FnMut(f32) + Send) -> Result<Tablebase, TableError> {
        self.solve_until(&StopToken::new(), &mut progress)
    }

    /// Not generic, so that it is compiled with this crate's optimisation and not with the caller's.
    pub(super) fn solve_until(
        self,
        stop: &StopToken,
        progress: &mut (dyn FnMut(f32) + Send),
    ) -> Result<Tablebase, TableError> {
        /// The share of the time that is not spent on compression.
        const SOLVING: f32 = 0.85;
        if cfg!(unoptimised) {
            let _ = writeln!(io::stderr(), "{UNOPTIMISED}");
        }
        let Self { rules, threads, level } = self;
        let cores = || std::thread::available_parallelism().ok();
        let threads = threads.or_else(cores).map_or(1, NonZeroUsize::get).min(super::index::SOLVED_PAIRS);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        let bytes = pool.build().map_err(io::Error::other)?.install(|| {
            let progress = Mutex::new(&mut *progress);
            let report = |done| progress.lock().unwrap_or_else(PoisonError::into_inner)(done);
            let encode = |solution: &solve::Solution| {
                log::info!("solved {rules}: the longest win takes {} plies", solution.longest);
                file::encode(
                    rules,
                    level,
                    |pair, chunk, out| solution.read(pair, chunk, out),
                    |done| report(SOLVING + (1.0 - SOLVING) * done),
                )
            };
            solve::solve(rules, level, stop, |done| report(SOLVING * done), encode)?.map_err(TableError::from)
        })?;
        progress(1.0);
        Ok(Tablebase::new(Reader::in_memory(bytes)?))
    }
}
