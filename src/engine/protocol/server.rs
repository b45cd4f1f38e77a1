//! The protocol server: a state machine that turns one host's input lines into reply lines. It starts no thread and
//! does no searching. Searches are run by the driver, the event loop that calls the server.

use super::Output;
use super::command::{Command, CommandReader};
use super::conversation::Conversation;
use super::error::CommandError;
use super::queue::{CommandQueue, Dequeued, Interrupt, Queueing};
use crate::engine::core::{Engine, NoPosition, StopRequest};
use crate::notation::Escaped;
use crate::notation::text::InputLine;
use crate::platform::Instant;

/// Owns the engine and the command queue, and decides when each command is executed.
///
/// After passing in a line or an [`Event`](crate::engine::core::Event), the event loop must call [`Server::next_reply`]
/// until it returns `None`. The loop then takes the engine's requests for missing tables, and finally the engine's next
/// job.
pub(crate) struct Server {
    pub(crate) engine: Engine,
    /// Whether the input has ended. `quit` sets this flag, and so does the driver when it reaches the end of its input.
    pub(crate) is_input_over: bool,
    pub(crate) has_quit: bool,
    reader: CommandReader,
    queue: CommandQueue<Command>,
    conversation: Conversation,
    out: Output,
    /// Whether the host has been warned that its `quit` interrupted the build of a table.
    has_warned_of_quit: bool,
}

impl Server {
    pub(crate) fn new(engine: Engine) -> Self {
        Self {
            engine,
            is_input_over: false,
            has_quit: false,
            reader: CommandReader::default(),
            queue: CommandQueue::new(),
            conversation: Conversation::default(),
            out: Output::default(),
            has_warned_of_quit: false,
        }
    }

    /// Parses `line`, and applies its immediate effect, such as stopping a search. A command that must wait for earlier
    /// searches is queued. Lines that arrive after `quit` are ignored.
    pub(crate) fn receive(&mut self, line: &InputLine, received: Instant) {
        if self.is_input_over {
            return;
        }
        log::debug!("> {}", Escaped::long(&line.text));
        let command = self.reader.read(line);
        match command.interrupt() {
            Some(Interrupt::StopLatest(request)) => self.queue.stop_latest(request),
            Some(Interrupt::StopAll) => self.stop_all(),
            Some(Interrupt::Quit) => {
                self.stop_all();
                self.is_input_over = true;
                self.has_quit = true;
            }
            None => {}
        }
        let ticket = self.engine.ticket_issued_at(received);
        let queueing = command.queueing();
        if queueing == Queueing::Immediate {
            self.conversation.execute(command, ticket, &mut self.engine, &mut self.out);
        } else if self.queue.push(command, queueing, ticket, line.text.len()) {
            self.conversation.send_error("queue", &CommandError::QueueFull, &mut self.out);
        }
    }

    /// Returns the next line for the host, or `None` if there is none yet.
    ///
    /// Queued commands are executed only when all earlier replies have been taken. Replies therefore cannot fill the
    /// memory when a host does not read them.
    pub(crate) fn next_reply(&mut self) -> Option<String> {
        while self.out.0.is_empty() && self.advance() {}
        self.out.0.pop_front()
    }

    /// Returns whether the command queue is full. The driver should then pause reading.
    pub(crate) fn is_queue_full(&self) -> bool {
        self.queue.is_full()
    }

    fn stop_all(&mut self) {
        self.queue.stop_all();
        self.engine.stop(StopRequest::Answer);
    }

    /// Handles one notice from the engine, or executes one queued command. Returns whether there may be more to do.
    fn advance(&mut self) -> bool {
        let Self { engine, is_input_over, has_quit, queue, conversation, out, has_warned_of_quit, .. } = self;
        if *has_quit
            && !*has_warned_of_quit
            && let Some(table) = engine.unfinished_table()
        {
            *has_warned_of_quit = true;
            conversation.warn_of_early_quit(table, out);
        }
        if let Some(notice) = engine.next_notice() {
            conversation.on_notice(notice, engine, out);
            return true;
        } else if engine.blocks_commands() {
            return false;
        }
        match queue.pop() {
            Some(Dequeued::Command(command, ticket)) => conversation.execute(command, ticket, engine, out),
            Some(Dequeued::Dropped(kind)) => {
                engine.game_state.invalidate(NoPosition::Dropped);
                if let Some(kind) = kind {
                    conversation.replace_dropped_search(kind, engine);
                }
            }
            None if !*is_input_over => {
                conversation.ponder_if_xboard(engine);
                return false;
            }
            None if engine.is_idle() => return false,
            None => engine.finish_endless_search(),
        }
        true
    }
}
