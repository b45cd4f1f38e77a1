//! [`Solver`], the public way to configure and run a solve.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use fearless_simd::Level;

use super::file::{self, Reader};
use super::index::Index;
use super::pool::Pool;
use super::{TableError, TableKey, Tablebase, budget, solve};
use crate::platform::control::StopToken;
use crate::rules::{Material, RuleSet};

/// The warning that a solve prints if the crate was compiled without optimisation. The solve is then so slow that the
/// program seems to hang. The warning goes to stderr and not to the log, because the program may have no logger.
const UNOPTIMISED: &str = "\
warning: zlapmy-lwa was compiled without optimisation, so this solve takes many minutes instead of seconds.
Use --release, or add this to your Cargo.toml:
    [profile.dev.package.\"*\"]
    opt-level = 3";

/// Solves one set of pieces under one rule set: the full set in a few seconds and under 180 MB.
///
/// The table's bytes are the same for any number of threads and any processor.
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
    key: TableKey,
    threads: Option<NonZeroUsize>,
    /// The vector instruction set to use.
    simd_level: Level,
}

impl Solver {
    /// Returns a solver for the full set of pieces that uses every core and the fastest vector instructions of this
    /// processor.
    pub fn new(rules: RuleSet) -> Self {
        Self { key: TableKey { rules, material: Material::FULL }, threads: None, simd_level: Level::new() }
    }

    pub(crate) fn of(key: TableKey) -> Self {
        Self::new(key.rules).material(key.material)
    }

    /// Solves this set of pieces instead of the full set, for example for a handicap game.
    #[must_use]
    pub fn material(self, material: Material) -> Self {
        Self { key: TableKey { material, ..self.key }, ..self }
    }

    /// Uses this many threads, or fewer if there is not enough memory for them. With one thread, the solve runs on the
    /// caller's thread.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Uses only the instructions that every processor of this architecture has.
    #[must_use]
    pub fn portable(self) -> Self {
        Self { simd_level: Level::baseline(), ..self }
    }

    pub(super) fn key(self) -> TableKey {
        self.key
    }

    /// Solves the game. `progress` is called with the fraction of the work that is done, which rises to 1.
    ///
    /// # Errors
    ///
    /// If the threads cannot be started or there is not enough memory. The memory is checked before the solve begins,
    /// and the error says how much is needed.
    pub fn solve(self, mut progress: impl FnMut(f32) + Send) -> Result<Tablebase, TableError> {
        self.solve_until(&StopToken::new(), &mut progress)
    }

    /// Like [`Solver::solve`], but returns [`TableError::Stopped`] early if `stop` is triggered.
    ///
    /// This function is not generic, so that it is compiled with this crate's optimisation level and not with the
    /// caller's.
    pub(super) fn solve_until(
        self,
        stop: &StopToken,
        progress: &mut (dyn FnMut(f32) + Send),
    ) -> Result<Tablebase, TableError> {
        /// The fraction of the total time that solving takes. Compressing the table takes the rest.
        const SOLVING: f32 = 0.9;
        /// The maximum number of threads. One iteration of the solver divides into too few jobs to keep more threads
        /// busy.
        const MAX_THREADS: usize = 32;
        if cfg!(unoptimised) {
            let _ = writeln!(io::stderr(), "{UNOPTIMISED}");
        }
        let Self { key, threads, simd_level } = self;
        let index = Index::of(key.material);
        let cores = || std::thread::available_parallelism().ok();
        let threads = threads.or_else(cores).map_or(1, NonZeroUsize::get).min(MAX_THREADS);
        let bytes = Pool::run(budget::threads_that_fit(index, threads)?, |pool| {
            let progress = Mutex::new(&mut *progress);
            let report = |done| progress.lock().unwrap_or_else(PoisonError::into_inner)(done);
            let solution = solve::solve(key, simd_level, pool, stop, |done| report(SOLVING * done))?;
            log::debug!("the longest distance is {} plies", solution.longest);
            let report = |done| report(SOLVING + (1.0 - SOLVING) * done);
            let bytes = file::encode(key, solution.distances, simd_level, pool, report)?;
            log::info!("solved {key}: {pool}");
            Ok::<_, TableError>(bytes)
        })?;
        let bytes = bytes.map_err(|error| match error {
            TableError::Io(cause) if cause.kind() == io::ErrorKind::OutOfMemory => {
                budget::no_address_space(index).into()
            }
            other => other,
        })?;
        progress(1.0);
        Tablebase::new(Reader::in_memory(bytes)?).check_known(key)
    }
}
