//! The events that are reported while a table is opened or built.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

use super::error::TableError;
use super::key::TableKey;
use crate::notation::Escaped;
use crate::rules::{Material, RuleSet};

/// A callback that receives the events of opening or building a table.
pub(crate) type TableListener<'a> = &'a mut (dyn FnMut(TableEvent) + Send);

/// An event during [`Player::load_table`](crate::Player::load_table). `Display` gives a sentence for the user.
///
/// Loading an intact table from the cache folder causes no events.
#[derive(Debug)]
#[non_exhaustive]
pub enum TableEvent {
    /// The file in the cache folder is unusable, and will be replaced.
    #[non_exhaustive]
    Damaged {
        /// The path of the unusable file.
        path: PathBuf,
        /// What is wrong with the file.
        cause: TableError,
    },
    /// The table is being built, by this process or by another.
    #[non_exhaustive]
    Building {
        /// The rules that are being solved.
        rules: RuleSet,
        /// The set of pieces whose table is being built.
        material: Material,
        /// Where the table will be kept.
        path: PathBuf,
    },
    /// Another process that was building the table has made no progress for some seconds, so this process stops waiting
    /// for it.
    #[non_exhaustive]
    BuilderStalled {
        /// The lock file that the stalled process holds.
        lock: PathBuf,
    },
    /// The fraction of the build that is done, which rises to 1.
    Progress(f32),
    /// The build has finished, and the table is stored in the cache folder.
    #[non_exhaustive]
    Built {
        /// The rules that were solved.
        rules: RuleSet,
        /// The set of pieces whose table was built.
        material: Material,
    },
    /// The build has finished, but the file could not be written, so the table is only in memory.
    #[non_exhaustive]
    NotStored {
        /// The path of the file that could not be written.
        path: PathBuf,
        /// The error from writing the file.
        cause: io::Error,
    },
    /// A build in the background has failed. A [`Player`](crate::Player) then chooses its moves by search.
    #[non_exhaustive]
    Failed {
        /// The rules that were to be solved.
        rules: RuleSet,
        /// The set of pieces whose table could not be built.
        material: Material,
        /// Why the build failed.
        cause: TableError,
    },
}

impl TableEvent {
    pub(crate) fn failed(TableKey { rules, material }: TableKey, cause: TableError) -> Self {
        Self::Failed { rules, material, cause }
    }

    /// Returns the key of the table that the event is about, or `None` if the event does not contain the key.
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
        let shown = |path: &Path| Escaped::long(&path.to_string_lossy()).to_string();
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
