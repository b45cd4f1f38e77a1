//! What happens on the way to a table.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

use super::error::TableError;
use super::key::TableKey;
use crate::notation::Echo;
use crate::rules::{Material, RuleSet};

/// Hears the steps on the way to a table.
pub(super) type TableListener<'a> = &'a mut (dyn FnMut(TableEvent) + Send);

/// A step of [`Player::load_table`](crate::Player::load_table). `Display` gives a sentence for the user.
///
/// A table that is in the cache and intact is loaded without any.
#[derive(Debug)]
#[non_exhaustive]
pub enum TableEvent {
    /// The file in the cache is of no use, and will be replaced.
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: TableError,
    },
    /// The table is being built, by this process or by another.
    #[non_exhaustive]
    Building {
        /// The rules that are being solved.
        rules: RuleSet,
        /// The pieces that are being solved.
        material: Material,
        /// Where the table will be kept.
        path: PathBuf,
    },
    /// The process that was building the table has made no progress for some seconds, and is passed by.
    #[non_exhaustive]
    BuilderStalled {
        /// The file that it keeps locked.
        lock: PathBuf,
    },
    /// The share of the build that is done, rising to 1.
    Progress(f32),
    /// The build is over, and the table is in the cache.
    #[non_exhaustive]
    Built {
        /// The rules that were solved.
        rules: RuleSet,
        /// The pieces that were solved.
        material: Material,
    },
    /// The build is over, but the table lives in memory only.
    #[non_exhaustive]
    NotStored {
        /// Where it should have been kept.
        path: PathBuf,
        /// Why it is not.
        cause: io::Error,
    },
    /// A build in the background has failed. A player searches instead.
    #[non_exhaustive]
    Failed {
        /// The rules that were to be solved.
        rules: RuleSet,
        /// The pieces that were to be solved.
        material: Material,
        /// Why they were not.
        cause: TableError,
    },
}

impl TableEvent {
    pub(crate) fn failed(TableKey { rules, material }: TableKey, cause: TableError) -> Self {
        Self::Failed { rules, material, cause }
    }

    /// The table that the event is about, if it names one.
    fn key(&self) -> Option<TableKey> {
        match *self {
            Self::Building { rules, material, .. }
            | Self::Built { rules, material }
            | Self::Failed { rules, material, .. } => Some(TableKey { rules, material }),
            _ => None,
        }
    }
}

impl Display for TableEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |path: &Path| Echo::long(&path.to_string_lossy()).to_string();
        let key = self.key().map(|key| key.to_string()).unwrap_or_default();
        match self {
            Self::Damaged { path, cause } => {
                write!(f, "the table file {} is damaged and will be rebuilt: {cause}", shown(path))
            }
            Self::Building { path, .. } => {
                write!(f, "building the {key} table in {}; this takes a few seconds", shown(path))
            }
            Self::BuilderStalled { lock } => {
                write!(
                    f,
                    "the process that holds {} makes no progress, and may be suspended; building without it",
                    shown(lock)
                )
            }
            Self::Progress(done) => write!(f, "{:.0}% of the table is built", 100.0 * done),
            Self::Built { .. } => write!(f, "the {key} table is ready"),
            Self::Failed { cause, .. } => write!(f, "cannot build the {key} table: {cause}; playing by search"),
            Self::NotStored { path, cause } => {
                write!(f, "cannot write the table to {}: {cause}; playing from a table in memory", shown(path))
            }
        }
    }
}
