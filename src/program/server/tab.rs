//! One tab's engine. A message from the page holds lines for its input, and one to the page lines of its output.

use std::io::{self, Read, Write};
use std::thread;
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio::time::{MissedTickBehavior, interval, timeout};

use super::limits::{BYTES_PER_SECOND, HASH_MEBIBYTES, LINES_PER_SECOND, SILENCE, THREADS};
use crate::engine::core::Resources;
use crate::engine::driver::serve;
use crate::platform::SystemClock;
use crate::player::Player;
use crate::tablebase::Tablebases;

/// A tab may belong to anyone who has the address, so it names no path, and gets little memory and few threads.
const RESOURCES: Resources = Resources {
    max_hash_mebibytes: HASH_MEBIBYTES,
    max_threads: THREADS,
    place: "on the board",
    fixed_folder: Some("TablebasePath cannot be set from the board: start it with ZLAPMY_LWA_CACHE instead"),
    ..Resources::unlimited(&SystemClock)
};

/// Runs an engine for as long as `socket` is open, if there is a `seat` for it.
pub(super) async fn converse(mut socket: WebSocket, seat: Option<OwnedSemaphorePermit>, tables: Tablebases) {
    let farewell = match seat.map(|seat| Link::start(seat, tables)) {
        Some(Ok(link)) => link.relay(&mut socket).await,
        Some(Err(_)) => Some((close_code::AGAIN, "the system refuses another engine")),
        None => Some((close_code::AGAIN, "too many tabs are open")),
    };
    let frame = farewell.map(|(code, reason)| CloseFrame { code, reason: reason.into() });
    // The tab may be gone already.
    drop(timeout(SILENCE, socket.send(Message::Close(frame))).await);
}

/// Both ends of an engine. Dropping them ends it, and drops all that it still had to do.
struct Link {
    commands: mpsc::Sender<Bytes>,
    replies: mpsc::Receiver<String>,
}

impl Link {
    fn start(seat: OwnedSemaphorePermit, tables: Tablebases) -> io::Result<Self> {
        /// An engine reads at once unless its own queue is full, so few commands wait here.
        const WAITING_MESSAGES: usize = 8;
        let (commands, input) = mpsc::channel(WAITING_MESSAGES);
        let (output, replies) = mpsc::channel(WAITING_MESSAGES);
        let player = Player::with_tables(tables)?;
        thread::Builder::new().name("tab".to_owned()).spawn(move || {
            let input = Input { messages: input, rest: Bytes::new() };
            let served = serve(input, Output { messages: output, text: Vec::new() }, player, RESOURCES);
            served.unwrap_or_else(|error| log::debug!("a tab's engine has ended: {error}"));
            drop(seat);
        })?;
        Ok(Self { commands, replies })
    }

    /// Passes messages both ways until either side ends. Returns what the tab is to be told of that.
    async fn relay(mut self, socket: &mut WebSocket) -> Option<(u16, &'static str)> {
        let mut pings = interval(SILENCE / 3);
        let mut heard = Instant::now();
        let mut allowance = Allowance::new();
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut waiting: Option<Bytes> = None;
        loop {
            let outgoing = tokio::select! {
                reply = self.replies.recv() => Message::text(reply?),
                _ = pings.tick() => match heard.elapsed() < SILENCE {
                    true => Message::Ping(Bytes::new()),
                    false => return None,
                },
                place = self.commands.reserve(), if waiting.is_some() => {
                    place.ok()?.send(waiting.take()?);
                    continue;
                }
                message = socket.recv(), if waiting.is_none() => {
                    heard = Instant::now();
                    match message? {
                        Ok(Message::Close(_)) => return None,
                        Ok(Message::Binary(_)) => return Some((close_code::UNSUPPORTED, "commands are text")),
                        Ok(Message::Text(text)) if allowance.admits(&text) => waiting = Some(format!("{text}\n").into()),
                        Ok(Message::Ping(_) | Message::Pong(_)) if allowance.admits("") => {}
                        Ok(_) => return Some((close_code::POLICY, "too many commands in a second")),
                        Err(_) => return Some((close_code::SIZE, "a message is too long, or damaged")),
                    }
                    continue;
                }
            };
            timeout(SILENCE, socket.send(outgoing)).await.ok()?.ok()?;
        }
    }
}

/// What a tab has sent in the current second.
struct Allowance {
    since: Instant,
    lines: usize,
    bytes: usize,
}

impl Allowance {
    fn new() -> Self {
        Self { since: Instant::now(), lines: 0, bytes: 0 }
    }

    fn admits(&mut self, message: &str) -> bool {
        if self.since.elapsed() >= Duration::from_secs(1) {
            *self = Self::new();
        }
        self.lines += message.replace("\r\n", "\n").split_terminator(['\n', '\r']).count().max(1);
        self.bytes += message.len();
        self.lines <= LINES_PER_SECOND && self.bytes <= BYTES_PER_SECOND
    }
}

/// The tab's messages as a stream. It fails once the tab is gone, which is how the engine learns of that.
struct Input {
    messages: mpsc::Receiver<Bytes>,
    rest: Bytes,
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.messages.is_closed() {
            return Err(tab_is_gone());
        } else if self.rest.is_empty() {
            self.rest = self.messages.blocking_recv().ok_or_else(tab_is_gone)?;
        }
        self.rest.split_to(self.rest.len().min(buffer.len())).as_ref().read(buffer)
    }
}

/// Sends what has been written as one message on each flush.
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
        self.messages.blocking_send(text).map_err(|_| tab_is_gone())
    }
}

fn tab_is_gone() -> io::Error {
    io::Error::new(io::ErrorKind::ConnectionAborted, "the tab is closed")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_line_end_counts_once() {
        for end in ["\n", "\r\n", "\r"] {
            assert!(Allowance::new().admits(&vec!["state"; LINES_PER_SECOND].join(end)), "{end:?}");
            assert!(Allowance::new().admits(&format!("state{end}").repeat(LINES_PER_SECOND)), "{end:?}");
            assert!(!Allowance::new().admits(&format!("state{end}").repeat(LINES_PER_SECOND + 1)), "{end:?}");
        }
    }

    #[test]
    fn a_closed_tab_frees_its_seat_and_drops_what_it_had_asked_for() {
        let seats = std::sync::Arc::new(tokio::sync::Semaphore::new(1));
        let tables = Tablebases::in_folder(crate::testing::tables());
        let Link { commands, mut replies } = Link::start(seats.clone().try_acquire_owned().unwrap(), tables).unwrap();
        // No stop shortens a count of six plies, and these would take hours.
        let counts = "go perft 6\n".repeat(90_000);
        let script = format!("position sfen 3/l2/2L/3 b GECgec 1\n{counts}isready\n");
        commands.blocking_send(script.into()).unwrap();
        while !replies.blocking_recv().unwrap().contains("readyok") {}

        drop((commands, replies));
        let closed = Instant::now();
        while seats.available_permits() == 0 {
            assert!(closed.elapsed() < Duration::from_secs(60), "the engine works on");
            thread::sleep(Duration::from_millis(10));
        }
    }
}
