//! The right to build a table, so that processes that start together build it once.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::sync::mpsc;
use std::{io, thread};

use crate::control::StopToken;

/// Waits for the lock on the file at `path`. The system releases it when the file is closed or the process dies.
pub(super) fn acquire(path: &Path, stop: &StopToken) -> io::Result<File> {
    let file = File::options().read(true).append(true).create(true).open(path)?;
    match file.try_lock() {
        Ok(()) => return Ok(file),
        Err(TryLockError::Error(error)) => return Err(error),
        Err(TryLockError::WouldBlock) => {}
    }
    // Nothing interrupts a wait for a lock, so another thread does it. If nobody is left to take the lock from
    // that thread, it lets go at once.
    let ((sender, granted), waiter) = (mpsc::channel(), thread::current());
    thread::Builder::new().name("lock".to_owned()).spawn(move || {
        drop(sender.send(file.lock().map(|()| file)));
        waiter.unpark();
    })?;
    loop {
        stop.sleepers().enlist();
        match granted.try_recv() {
            Ok(locked) => return locked,
            Err(_) if stop.is_stopped() => return Err(io::ErrorKind::Interrupted.into()),
            Err(_) => thread::park(),
        }
    }
}
