//! Where replies go.

use std::fmt::Display;
use std::io::{self, Write};

/// The host's end of the conversation. It keeps the first error for [`Output::flush`], and writes nothing after it.
pub(crate) struct Output<'a> {
    sink: &'a mut dyn Write,
    state: io::Result<()>,
}

impl<'a> Output<'a> {
    pub(crate) fn new(sink: &'a mut dyn Write) -> Self {
        Self { sink, state: Ok(()) }
    }

    /// Writes each line of `reply`.
    pub(super) fn send(&mut self, reply: impl Display) {
        for line in reply.to_string().lines() {
            log::debug!("< {line}");
            if self.state.is_ok() {
                self.state = writeln!(self.sink, "{line}");
            }
        }
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        std::mem::replace(&mut self.state, Ok(())).and_then(|()| self.sink.flush())
    }
}
