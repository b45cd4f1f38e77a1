//! The event loop: the only place that reads commands and writes replies.
//!
//! A reader thread stamps each line with the time and passes it on. The loop waits on one channel for
//! those and for the engine's own events, so it hears every command at once, whatever the search is doing.

use std::io::{self, BufRead, Write};
use std::sync::{Arc, Condvar, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use crate::engine::{Engine, Event};
use crate::lines::{InputLine, Lines};
use crate::notation::Echo;
use crate::protocol::Translator;

enum Message {
    InputLine(InputLine, Instant),
    EndOfInput,
    Engine(Event),
}

/// Small, since each message may be a line of several megabytes.
const CHANNEL_CAPACITY: usize = 8;

/// Serves one host until it quits or its input ends.
pub(crate) fn serve(input: impl BufRead + Send + 'static, mut output: impl Write) -> io::Result<()> {
    let (sender, messages) = mpsc::sync_channel(CHANNEL_CAPACITY);
    let gate = Arc::new(Gate::default());
    let (lines, reader_gate) = (sender.clone(), Arc::clone(&gate));
    thread::Builder::new().name("reader".to_owned()).spawn(move || read(input, &lines, &reader_gate))?;
    // Once the loop has ended nobody needs to hear an event.
    let mut engine = Engine::new(move |event| drop(sender.send(Message::Engine(event))))?;
    let mut translator = Translator::new();

    for message in messages {
        match message {
            Message::InputLine(line, received) => {
                log::debug!("> {}", Echo::long(&line.text));
                translator.decode(&line).into_iter().for_each(|command| engine.command(command, received));
            }
            Message::EndOfInput => engine.end_of_input(),
            Message::Engine(event) => engine.event(event),
        }
        for line in engine.replies().flat_map(|reply| translator.encode(&reply)) {
            log::debug!("< {line}");
            writeln!(output, "{line}")?;
        }
        output.flush()?;
        gate.set_closed(engine.is_congested());
        if engine.is_finished() {
            break;
        }
    }
    Ok(())
}

fn read(input: impl BufRead, sender: &mpsc::SyncSender<Message>, gate: &Gate) {
    /// If the queue stands still for this long, the search may be waiting for a `stop` that is still unread.
    const PATIENCE: Duration = Duration::from_secs(2);
    let mut is_flowing = true;
    for line in Lines::new(input).map_while(|line| line.inspect_err(|error| log::error!("cannot read: {error}")).ok()) {
        if sender.send(Message::InputLine(line, Instant::now())).is_err() {
            return;
        }
        is_flowing = gate.wait_until_open(if is_flowing { PATIENCE } else { Duration::ZERO });
    }
    drop(sender.send(Message::EndOfInput));
}

/// Holds the reader back while the engine's queue is long, so that a script of any length fits in memory.
#[derive(Default)]
struct Gate {
    closed: Mutex<bool>,
    opened: Condvar,
}

impl Gate {
    fn set_closed(&self, closed: bool) {
        if std::mem::replace(&mut *self.closed.lock().unwrap_or_else(PoisonError::into_inner), closed) && !closed {
            self.opened.notify_one();
        }
    }

    /// Returns whether it opened within `patience`.
    fn wait_until_open(&self, patience: Duration) -> bool {
        let closed = self.closed.lock().unwrap_or_else(PoisonError::into_inner);
        !*self.opened.wait_timeout_while(closed, patience, |closed| *closed).unwrap_or_else(PoisonError::into_inner).0
    }
}
