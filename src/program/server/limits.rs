//! The server's limits, all far above what the page needs. `docs/board.md` lists them.

use std::num::NonZeroUsize;
use std::time::Duration;

/// Open tabs, each with an engine.
pub(super) const TABS: usize = 64;
/// The most that a tab's engine may be set to.
pub(super) const HASH_MEBIBYTES: u32 = 16;
pub(super) const THREADS: NonZeroUsize = NonZeroUsize::new(2).unwrap();
/// Other connections.
pub(super) const CONNECTIONS: usize = 256;
/// How long a connection may take over a request's head, or lie idle.
pub(super) const REQUEST_TIME: Duration = Duration::from_secs(10);
/// How long a connection may read nothing of what it has asked for.
pub(super) const WRITE_TIME: Duration = Duration::from_secs(10);
pub(super) const REQUEST_BYTES: usize = 32 << 10;
pub(super) const MESSAGE_BYTES: usize = crate::notation::text::MAX_LINE_BYTES;
pub(super) const SOCKET_BUFFER_BYTES: usize = 8 << 10;
/// What a tab may send in one second.
pub(super) const LINES_PER_SECOND: usize = 2000;
pub(super) const BYTES_PER_SECOND: usize = 2 * MESSAGE_BYTES;
/// A tab that has answered no ping for this long is gone, as when a laptop is closed.
pub(super) const SILENCE: Duration = Duration::from_secs(60);
pub(super) const AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(100);
