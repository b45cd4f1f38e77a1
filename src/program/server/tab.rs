//! Connects one browser tab's WebSocket to its own engine. Each message from the page contains lines of input for the
//! engine, and each message to the page contains lines of the engine's output.

use std::io::{self, Read, Write};
use std::thread;
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio::time::{MissedTickBehavior, interval, timeout};

use super::limits::{MAX_BYTES_PER_SECOND, MAX_HASH_MEBIBYTES, MAX_LINES_PER_SECOND, MAX_THREADS, TAB_TIMEOUT};
use crate::engine::core::Resources;
use crate::engine::driver::serve;
use crate::platform::SystemClock;
use crate::player::Player;
use crate::tablebase::Tablebases;

/// The restrictions on a tab's engine. Anyone who knows the URL can open a tab, so the engine accepts no file path, and
/// gets little memory and few threads.
const RESOURCES: Resources = Resources {
    max_hash_mebibytes: MAX_HASH_MEBIBYTES,
    max_threads: MAX_THREADS,
    place: "on the board",
    table_path_error: Some("TablebasePath cannot be set from the board: start it with ZLAPMY_LWA_CACHE instead"),
    ..Resources::unlimited(&SystemClock)
};

/// Runs an engine for as long as `socket` is open. If `permit` is `None`, too many tabs are open, and the socket is
/// closed instead.
pub(super) async fn run_engine(mut socket: WebSocket, permit: Option<OwnedSemaphorePermit>, tables: Tablebases) {
    let close_reason = match permit.map(|permit| EngineChannels::start(permit, tables)) {
        Some(Ok(channels)) => channels.relay(&mut socket).await,
        Some(Err(_)) => Some((close_code::AGAIN, "the system refuses another engine")),
        None => Some((close_code::AGAIN, "too many tabs are open")),
    };
    let frame = close_reason.map(|(code, reason)| CloseFrame { code, reason: reason.into() });
    // A failure to send is ignored, since the tab may have closed already.
    drop(timeout(TAB_TIMEOUT, socket.send(Message::Close(frame))).await);
}

/// The channels to and from an engine's thread. Dropping this struct stops the engine and discards its queued commands.
struct EngineChannels {
    commands: mpsc::Sender<Bytes>,
    replies: mpsc::Receiver<String>,
}

impl EngineChannels {
    fn start(permit: OwnedSemaphorePermit, tables: Tablebases) -> io::Result<Self> {
        /// The capacity of each channel. It can be small, because the engine reads commands immediately unless its own
        /// queue is full.
        const CHANNEL_CAPACITY: usize = 8;
        let (commands, input) = mpsc::channel(CHANNEL_CAPACITY);
        let (output, replies) = mpsc::channel(CHANNEL_CAPACITY);
        let player = Player::with_tables(tables)?;
        thread::Builder::new().name("tab".to_owned()).spawn(move || {
            let input = Input { messages: input, rest: Bytes::new() };
            let served = serve(input, Output { messages: output, text: Vec::new() }, player, RESOURCES);
            served.unwrap_or_else(|error| log::debug!("a tab's engine has ended: {error}"));
            drop(permit);
        })?;
        Ok(Self { commands, replies })
    }

    /// Forwards messages in both directions until the browser tab closes or the engine ends. If a message from the tab
    /// is refused, returns the WebSocket close code and the reason to send. Otherwise returns `None`.
    async fn relay(mut self, socket: &mut WebSocket) -> Option<(u16, &'static str)> {
        let mut pings = interval(TAB_TIMEOUT / 3);
        let mut last_received = Instant::now();
        let mut limiter = RateLimiter::new();
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut waiting: Option<Bytes> = None;
        loop {
            let outgoing = tokio::select! {
                reply = self.replies.recv() => Message::text(reply?),
                _ = pings.tick() => match last_received.elapsed() < TAB_TIMEOUT {
                    true => Message::Ping(Bytes::new()),
                    false => return None,
                },
                slot = self.commands.reserve(), if waiting.is_some() => {
                    slot.ok()?.send(waiting.take()?);
                    continue;
                }
                message = socket.recv(), if waiting.is_none() => {
                    last_received = Instant::now();
                    match message? {
                        Ok(Message::Close(_)) => return None,
                        Ok(Message::Binary(_)) => return Some((close_code::UNSUPPORTED, "commands are text")),
                        Ok(Message::Text(text)) if limiter.allows(&text) => waiting = Some(format!("{text}\n").into()),
                        Ok(Message::Ping(_) | Message::Pong(_)) if limiter.allows("") => {}
                        Ok(_) => return Some((close_code::POLICY, "too many commands in a second")),
                        Err(_) => return Some((close_code::SIZE, "a message is too long, or damaged")),
                    }
                    continue;
                }
            };
            timeout(TAB_TIMEOUT, socket.send(outgoing)).await.ok()?.ok()?;
        }
    }
}

/// Counts the lines and bytes that a tab has sent in the current second.
struct RateLimiter {
    since: Instant,
    lines: usize,
    bytes: usize,
}

impl RateLimiter {
    fn new() -> Self {
        Self { since: Instant::now(), lines: 0, bytes: 0 }
    }

    /// Counts `message`, and returns whether the tab is still within the limits for this second.
    fn allows(&mut self, message: &str) -> bool {
        if self.since.elapsed() >= Duration::from_secs(1) {
            *self = Self::new();
        }
        self.lines += message.replace("\r\n", "\n").split_terminator(['\n', '\r']).count().max(1);
        self.bytes += message.len();
        self.lines <= MAX_LINES_PER_SECOND && self.bytes <= MAX_BYTES_PER_SECOND
    }
}

/// The engine's input: the tab's messages as a byte stream. Once the tab is closed, reading returns an error, which
/// stops the engine.
struct Input {
    messages: mpsc::Receiver<Bytes>,
    rest: Bytes,
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.messages.is_closed() {
            return Err(tab_closed_error());
        } else if self.rest.is_empty() {
            self.rest = self.messages.blocking_recv().ok_or_else(tab_closed_error)?;
        }
        self.rest.split_to(self.rest.len().min(buffer.len())).as_ref().read(buffer)
    }
}

/// The engine's output. Each flush sends the buffered text to the tab as one message.
struct Output {
    messages: mpsc::Sender<String>,
    text: Vec<u8>,
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.text.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.text.is_empty() {
            return Ok(());
        }
        let text = String::from_utf8_lossy(&std::mem::take(&mut self.text)).into_owned();
        self.messages.blocking_send(text).map_err(|_| tab_closed_error())
    }
}

fn tab_closed_error() -> io::Error {
    io::Error::new(io::ErrorKind::ConnectionAborted, "the tab is closed")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_line_end_counts_once() {
        for end in ["\n", "\r\n", "\r"] {
            assert!(RateLimiter::new().allows(&vec!["state"; MAX_LINES_PER_SECOND].join(end)), "{end:?}");
            assert!(RateLimiter::new().allows(&format!("state{end}").repeat(MAX_LINES_PER_SECOND)), "{end:?}");
            assert!(!RateLimiter::new().allows(&format!("state{end}").repeat(MAX_LINES_PER_SECOND + 1)), "{end:?}");
        }
    }

    #[test]
    fn a_closed_tab_releases_its_permit_and_discards_its_queued_commands() {
        let tab_permits = std::sync::Arc::new(tokio::sync::Semaphore::new(1));
        let tables = Tablebases::in_folder(crate::testing::tables());
        let EngineChannels { commands, mut replies } =
            EngineChannels::start(tab_permits.clone().try_acquire_owned().unwrap(), tables).unwrap();
        // `stop` does not interrupt `go perft 6`, so the engine would run for hours unless closing the tab discarded
        // these queued commands.
        let counts = "go perft 6\n".repeat(90_000);
        let script = format!("position sfen 3/l2/2L/3 b GECgec 1\n{counts}isready\n");
        commands.blocking_send(script.into()).unwrap();
        while !replies.blocking_recv().unwrap().contains("readyok") {}

        drop((commands, replies));
        let closed = Instant::now();
        while tab_permits.available_permits() == 0 {
            assert!(closed.elapsed() < Duration::from_secs(60), "the engine is still running");
            thread::sleep(Duration::from_millis(10));
        }
    }
}
