//! An engine's stderr: always emptied, so that the engine never blocks on it, and kept to explain a failure.

use std::collections::VecDeque;
use std::io;
use std::process::ChildStderr;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use crate::text::Lines;

/// The last lines of a stream that a thread is reading.
pub(super) struct StderrTail {
    lines: Arc<Mutex<VecDeque<String>>>,
    /// Disconnects at the stream's end.
    is_open: mpsc::Receiver<()>,
}

impl StderrTail {
    /// Reads `stderr` to its end. `overhear` gets each line in full.
    pub(super) fn follow(stderr: ChildStderr, overhear: impl Fn(&str) + Send + 'static) -> io::Result<Self> {
        /// Enough for a panic or a failed assertion, and few enough for one message.
        const MOST_LINES: usize = 4;
        const MOST_CHARS: usize = 140;
        let (lines, (while_open, is_open)) = (Arc::<Mutex<VecDeque<_>>>::default(), mpsc::channel());
        let tail = Arc::clone(&lines);
        thread::Builder::new().spawn(move || {
            let _while_open = while_open;
            for line in Lines::new(stderr).map_while(Result::ok) {
                overhear(&line.text);
                if !line.text.trim().is_empty() {
                    let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
                    if tail.len() == MOST_LINES {
                        tail.pop_front();
                    }
                    tail.push_back(line.text.trim().chars().take(MOST_CHARS).collect());
                }
            }
        })?;
        Ok(Self { lines, is_open })
    }

    /// The last lines that are not blank, once the stream has ended or `patience` has.
    pub(super) fn finish(&self, patience: Duration) -> Vec<String> {
        let _ = self.is_open.recv_timeout(patience);
        self.lines.lock().unwrap_or_else(PoisonError::into_inner).drain(..).collect()
    }
}
