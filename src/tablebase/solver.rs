//! The settings of a solve.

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

/// Goes to stderr, since a program that seems to hang may have no logger.
const UNOPTIMISED: &str = "\
warning: zlapmy-lwa was compiled without optimisation, so this solve takes many minutes instead of seconds.
Use --release, or add this to your Cargo.toml:
    [profile.dev.package.\"*\"]
    opt-level = 3";

/// Solves one set of pieces under one rule set: the full set in a few seconds and under 180 MB.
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
    key: TableKey,
    threads: Option<NonZeroUsize>,
    simd_level: Level,
}

impl Solver {
    /// A solver for the full set that uses every core and the best instructions that the processor has.
    pub fn new(rules: RuleSet) -> Self {
        Self { key: TableKey { rules, material: Material::FULL }, threads: None, simd_level: Level::new() }
    }

    pub(crate) fn of(key: TableKey) -> Self {
        Self::new(key.rules).material(key.material)
    }

    /// Solves this set of pieces instead, as a handicap game needs.
    #[must_use]
    pub fn material(self, material: Material) -> Self {
        Self { key: TableKey { material, ..self.key }, ..self }
    }

    /// Uses this many threads, or fewer where the memory allows no more. One thread is the caller's own.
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

    /// Solves the game. `progress` hears the share of the work that is done, rising to 1.
    ///
    /// # Errors
    ///
    /// If the system refuses the threads or the memory. The latter is known at once, and the error says how much
    /// is needed.
    pub fn solve(self, mut progress: impl FnMut(f32) + Send) -> Result<Tablebase, TableError> {
        self.solve_until(&StopToken::new(), &mut progress)
    }

    /// As [`Solver::solve`], unless `stop` ends it.
    ///
    /// It is not generic, so that it is compiled with this crate's optimisation and not with the caller's.
    pub(super) fn solve_until(
        self,
        stop: &StopToken,
        progress: &mut (dyn FnMut(f32) + Send),
    ) -> Result<Tablebase, TableError> {
        /// The share of the time that is not spent on compression.
        const SOLVING: f32 = 0.9;
        /// More would find too few jobs in a ply.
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
        Ok(Tablebase::new(Reader::in_memory(bytes)?))
    }
}
