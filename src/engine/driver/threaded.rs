//! The driver of the native program. One thread reads the input, another thread searches, and each missing table is
//! loaded on a thread of its own.
//!
//! All of these threads send their messages to the main loop through one channel. The loop therefore receives every
//! command at once, even during a search.

use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Sender, SyncSender};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::engine::core::{Engine, Event, Job, Resources};
use crate::engine::protocol::Server;
use crate::notation::text::{InputLine, Lines};
use crate::platform;
use crate::platform::Instant;
use crate::platform::control::Clock;
use crate::player::Player;

/// A message to the main loop. It comes from the thread that reads the input, from the search thread, or from a thread
/// that loads a table.
enum Message {
    /// A line, with the time at which it was read.
    Line(InputLine, Instant),
    EndOfInput,
    InputFailed(io::Error),
    Engine(Event),
}

/// Runs an engine for one host, until the host sends `quit` or the input ends. If reading or writing fails, this
/// cancels all work and returns the error.
pub(crate) fn serve(
    input: impl Read + Send + 'static,
    mut output: impl Write,
    player: Player,
    resources: Resources,
) -> io::Result<()> {
    /// The channel is small, because each message may be a line of several megabytes.
    const CHANNEL_CAPACITY: usize = 8;
    let (sender, messages) = mpsc::sync_channel(CHANNEL_CAPACITY);
    let throttle = Arc::<Throttle>::default();
    spawn_reader(input, sender.clone(), Arc::clone(&throttle), resources.clock)?;
    let jobs = spawn_searcher(sender.clone())?;
    let mut server = Server::new(Engine::new(player, resources));

    while !server.is_input_over || !server.engine.is_idle() {
        deliver(messages.recv().map_err(io::Error::other)?, &mut server, &mut output)?;
        while let Some(entry) = server.engine.next_wanted_table() {
            let Some(permit) = entry.take_load_permit() else { continue };
            let sender = sender.clone();
            if let Err(failure) = permit.run_in_background(move |event| post(&sender, Event::Table(event))) {
                deliver(Message::Engine(Event::Table(failure)), &mut server, &mut output)?;
            }
        }
        if let Some(job) = server.engine.next_job() {
            jobs.send(job).map_err(|_| io::Error::other("the search thread has ended"))?;
        }
        throttle.set_closed(server.is_queue_full());
        output.flush()?;
    }

    // If the input ended without `quit`, wait for the tables that are still loading. The channel closes when the last
    // of their threads ends.
    if !server.has_quit {
        drop((sender, jobs));
        for message in messages {
            deliver(message, &mut server, &mut output)?;
            output.flush()?;
        }
    }
    Ok(())
}

/// Passes `message` to the server, and writes all of the server's replies to `output`.
fn deliver(message: Message, server: &mut Server, output: &mut impl Write) -> io::Result<()> {
    match message {
        Message::Line(line, received) => server.receive(&line, received),
        Message::Engine(event) => server.engine.handle(event),
        Message::InputFailed(_) if server.has_quit => {}
        Message::EndOfInput => server.is_input_over = true,
        Message::InputFailed(error) => {
            return Err(io::Error::new(error.kind(), format!("cannot read the input: {error}")));
        }
    }
    while let Some(line) = server.next_reply() {
        writeln!(output, "{line}")?;
    }
    Ok(())
}

fn post(sender: &SyncSender<Message>, event: Event) {
    // Sending fails only if the main loop has ended, and then the event is not needed.
    let _ = sender.send(Message::Engine(event));
}

fn spawn_reader(
    input: impl Read + Send + 'static,
    sender: SyncSender<Message>,
    throttle: Arc<Throttle>,
    clock: &'static dyn Clock,
) -> io::Result<()> {
    platform::in_background("reader", move || {
        for line in Lines::new(input) {
            let message = line.map_or_else(Message::InputFailed, |line| Message::Line(line, clock.now()));
            if sender.send(message).is_err() {
                return;
            }
            throttle.wait();
        }
        let _ = sender.send(Message::EndOfInput);
    })
}

/// Starts the search thread, and returns the sender for its jobs. The thread runs one job at a time, and ends when that
/// sender is dropped.
fn spawn_searcher(sender: SyncSender<Message>) -> io::Result<Sender<Job>> {
    let (jobs, inbox) = mpsc::channel::<Job>();
    platform::in_background("search", move || {
        for mut job in inbox {
            let ticket = job.ticket();
            let answer = ticket.control.run_to_end(|| job.step(&mut |report| post(&sender, Event::Progress(report))));
            post(&sender, Event::Done(answer));
        }
    })?;
    Ok(jobs)
}

/// Pauses the thread that reads the input while the command queue is full, so that even a very long script cannot fill
/// the memory.
///
/// A pause could last forever if the search is waiting for a `stop` that has not been read yet. So after two seconds of
/// waiting the thread continues to read, and the server drops the commands that do not fit in the queue.
#[derive(Default)]
struct Throttle {
    state: Mutex<ThrottleState>,
    opened: Condvar,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum ThrottleState {
    #[default]
    Open,
    Closed,
    /// The queue is still full, but the pause has timed out, so the input is being read again.
    Overrun,
}

impl Throttle {
    fn set_closed(&self, is_closed: bool) {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        match (*state, is_closed) {
            (ThrottleState::Open, true) => *state = ThrottleState::Closed,
            (ThrottleState::Closed | ThrottleState::Overrun, false) => {
                *state = ThrottleState::Open;
                self.opened.notify_one();
            }
            _ => {}
        }
    }

    /// Waits until the next line may be read.
    fn wait(&self) {
        const TIMEOUT: Duration = Duration::from_secs(2);
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.opened.wait_timeout_while(state, TIMEOUT, |state| *state == ThrottleState::Closed);
        let (mut state, waited) = waited.unwrap_or_else(PoisonError::into_inner);
        if waited.timed_out() {
            *state = ThrottleState::Overrun;
        }
    }
}
