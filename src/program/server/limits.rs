//! The server's limits, all far above what the page needs. `docs/board.md` lists them.

use std::num::NonZeroUsize;
use std::time::Duration;

/// The maximum number of open browser tabs. Each tab has a WebSocket and its own engine.
pub(super) const MAX_TABS: usize = 64;
/// The largest `Hash` option that a tab's engine accepts.
pub(super) const MAX_HASH_MEBIBYTES: u32 = 16;
/// The largest `Threads` option that a tab's engine accepts.
pub(super) const MAX_THREADS: NonZeroUsize = NonZeroUsize::new(2).unwrap();
/// The maximum number of open HTTP connections, not counting the tabs' WebSockets.
pub(super) const MAX_CONNECTIONS: usize = 256;
/// How long a client may take to send a request's headers, or stay idle between requests.
pub(super) const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a write may stay blocked because the client is not reading the response.
pub(super) const WRITE_TIMEOUT: Duration = Duration::from_secs(10);
/// The maximum size of a request's first line and headers.
pub(super) const MAX_REQUEST_BYTES: usize = 32 << 10;
/// The maximum size of one WebSocket message.
pub(super) const MAX_MESSAGE_BYTES: usize = crate::notation::text::MAX_LINE_BYTES;
pub(super) const SOCKET_BUFFER_BYTES: usize = 8 << 10;
/// The maximum number of command lines that a tab may send in one second.
pub(super) const MAX_LINES_PER_SECOND: usize = 2000;
pub(super) const MAX_BYTES_PER_SECOND: usize = 2 * MAX_MESSAGE_BYTES;
/// A tab is disconnected if it sends nothing for this long, not even a reply to a ping. That happens when a laptop
/// goes to sleep, for example.
pub(super) const TAB_TIMEOUT: Duration = Duration::from_secs(60);
/// How long the server waits after failing to accept a connection.
pub(super) const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(100);
