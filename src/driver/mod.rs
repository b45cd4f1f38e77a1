//! The event loop: the only place that reads commands, and that decides when each is carried out.
//!
//! A reader thread stamps each line with the time and passes it on. The loop waits on one channel for
//! those and for the engine's own events, so it hears every command at once, whatever the search is doing.

mod backlog;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, Write};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Instant;

use self::backlog::{Backlog, Gate, Waiting};
use crate::control::Clock;
use crate::engine::{Engine, Event, NoPosition, StopRequest, Ticket, Trust};
use crate::notation::Echo;
use crate::player::Player;
use crate::protocol::{CommandError, CommandReader, Conversation, Output, Signal, Turn};
use crate::text::{InputLine, Lines};

enum Message {
    Line(InputLine, Instant),
    EndOfInput,
    Engine(Event),
}

/// How far the host has got with leaving.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Host {
    Present,
    /// Its input has ended. A table that is being built is still finished.
    Silent,
    Quit,
}

/// Serves one host until it quits or its input ends.
pub(crate) fn serve(
    input: impl BufRead + Send + 'static,
    mut output: impl Write,
    player: Player,
    clock: &'static dyn Clock,
    trust: Trust,
) -> io::Result<()> {
    /// Small, since each message may be a line of several megabytes.
    const CHANNEL_CAPACITY: usize = 8;
    let ((sender, messages), backlog) = (mpsc::sync_channel(CHANNEL_CAPACITY), Backlog::default());
    let (lines, gate) = (sender.clone(), Arc::clone(&backlog.gate));
    thread::Builder::new().name("reader".to_owned()).spawn(move || read(input, &lines, &gate, clock))?;
    // Once the loop has ended nobody needs to hear an event.
    let engine = Engine::new(player, clock, trust, move |event| drop(sender.send(Message::Engine(event))))?;
    let (reader, conversation, out) = (CommandReader::default(), Conversation::default(), Output::new(&mut output));
    let mut server = Server { reader, backlog, conversation, engine, out, clock, host: Host::Present };

    let mut next = messages.recv().ok();
    while let Some(message) = next {
        match message {
            Message::Line(line, received) if server.host == Host::Present => server.receive(&line, received),
            Message::EndOfInput if server.host == Host::Present => server.host = Host::Silent,
            Message::Line(..) | Message::EndOfInput => {}
            Message::Engine(event) => server.engine.handle(event),
        }
        server.advance();
        server.out.flush()?;
        next = match server.host {
            _ if !server.engine.is_idle() => messages.recv().ok(),
            Host::Quit => None,
            // The last news of a table may still be in the channel.
            Host::Silent if !server.engine.is_getting_table() => messages.try_recv().ok(),
            Host::Present | Host::Silent => messages.recv().ok(),
        };
    }
    Ok(())
}

fn read(input: impl BufRead, sender: &mpsc::SyncSender<Message>, gate: &Gate, clock: &dyn Clock) {
    for line in Lines::new(input).map_while(|line| line.inspect_err(|error| log::error!("cannot read: {error}")).ok()) {
        if sender.send(Message::Line(line, clock.now())).is_err() {
            return;
        }
        gate.pass();
    }
    drop(sender.send(Message::EndOfInput));
}

struct Server<'a> {
    reader: CommandReader,
    backlog: Backlog,
    conversation: Conversation,
    engine: Engine,
    out: Output<'a>,
    clock: &'static dyn Clock,
    host: Host,
}

impl Server<'_> {
    /// Does what a line asks for at once, and leaves the rest to wait for its turn.
    fn receive(&mut self, line: &InputLine, received: Instant) {
        log::debug!("> {}", Echo::long(&line.text));
        let (command, ticket) = (self.reader.read(line), Ticket::new(self.clock, received));
        match command.signal() {
            Some(Signal::StopLatest(request)) => self.backlog.stop_latest(request),
            Some(Signal::StopAll) => self.stop_all(),
            Some(Signal::Quit) => {
                self.stop_all();
                self.host = Host::Quit;
            }
            None => {}
        }
        if command.turn() == Turn::AtOnce {
            self.conversation.execute(command, ticket, &mut self.engine, &mut self.out);
        } else if self.backlog.push(command, ticket, line.text.len()) {
            self.conversation.refuse("queue", &CommandError::Flood, &mut self.out);
        }
    }

    fn stop_all(&mut self) {
        self.backlog.stop_all();
        self.engine.stop(StopRequest::Answer);
    }

    /// Passes on the engine's news, and carries out the commands whose turn has come.
    fn advance(&mut self) {
        let Self { backlog, conversation, engine, out, host, .. } = self;
        loop {
            while let Some(notice) = engine.next_notice() {
                conversation.hear(notice, engine, out);
            }
            if engine.is_busy() {
                return;
            }
            match backlog.pop() {
                Some(Waiting::Command(command, ticket, _)) => conversation.execute(command, ticket, engine, out),
                Some(Waiting::Dropped { searches }) => {
                    engine.board.forget(NoPosition::Dropped);
                    if searches > 0 {
                        conversation.replace_dropped_search(engine);
                    }
                }
                None if *host == Host::Present => return conversation.use_free_time(engine),
                None if engine.is_idle() => return,
                None => engine.wind_down(),
            }
        }
    }
}
