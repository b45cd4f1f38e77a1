//! The errors of opening or building a table.

use std::io;

use thiserror::Error;

use crate::rules::{Material, RuleSet};

/// Why a table could not be opened or built.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum TableError {
    /// The file is missing or unreadable, or memory or threads could not be allocated.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file does not start with a table's header.
    #[error("it is not a table file")]
    NotATable,
    /// The file is in a format that this release does not read. Solving again replaces it.
    #[error("it has format version {0}, which this release does not read")]
    OtherVersion(u32),
    /// The file's size differs from the size in its header.
    #[error("it has {found} bytes instead of {expected}")]
    #[non_exhaustive]
    WrongSize {
        /// The size that the header gives.
        expected: usize,
        /// The size of the file.
        found: usize,
    },
    /// The file's bytes have changed since it was written.
    #[error("its checksum is wrong")]
    Checksum,
    /// The table is not the known correct table, so the device that solved it made an error.
    #[error("it was calculated wrongly: its checksum is {found:08x} instead of {expected:08x}")]
    #[non_exhaustive]
    Miscalculated {
        /// The checksum of the correct table.
        expected: u32,
        /// The checksum of this table.
        found: u32,
    },
    /// The file in the cache folder holds the table for a different rule set, which is given here.
    #[error("it holds the table of {0}")]
    OtherRules(RuleSet),
    /// The file in the cache folder holds the table for a different set of pieces, which is given here.
    #[error("it holds the table of the pieces {0}")]
    OtherMaterial(Material),
    /// A [`StopToken`](crate::StopToken) ended the build.
    #[error("the build was stopped")]
    Stopped,
}
