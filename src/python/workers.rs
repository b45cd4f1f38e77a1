//! Runs long work on other threads. Meanwhile the calling thread releases the interpreter's lock, and watches for
//! Ctrl-C.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::platform::control::StopToken;

/// Returns the pool of threads, which has one thread for each core unless `RAYON_NUM_THREADS` says otherwise.
///
/// Python's `multiprocessing` forks, and a forked process has none of its parent's threads. It would wait for ever for
/// rayon's global pool, so each process gets a pool of its own here.
fn pool() -> PyResult<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let (mut current, process) = (POOL.lock().unwrap_or_else(PoisonError::into_inner), std::process::id());
    if let Some((_, pool)) = current.filter(|&(owner, _)| owner == process) {
        return Ok(pool);
    }
    let pool = ThreadPoolBuilder::new().build().map_err(std::io::Error::other)?;
    Ok(current.insert((process, Box::leak(Box::new(pool)))).1)
}

/// Calls `work` with each of `chunks`, like [`in_pool`]. A single chunk is done on this thread, so the work on one
/// chunk must take no more than about a millisecond.
pub(super) fn for_each_chunk<C: Send>(
    py: Python,
    chunks: impl ExactSizeIterator<Item = C>,
    work: impl Fn(C) + Sync,
) -> PyResult<()> {
    if chunks.len() <= 1 {
        chunks.for_each(work);
        return Ok(());
    }
    in_pool(py, chunks, |chunk, stop| {
        if !stop.is_stopped() {
            work(chunk);
        }
    })
}

/// Like [`for_each_chunk`], but Ctrl-C takes effect only after the last chunk. This is for work that changes state.
pub(super) fn for_every_chunk<C: Send>(
    py: Python,
    chunks: impl ExactSizeIterator<Item = C>,
    work: impl Fn(C) + Sync,
) -> PyResult<()> {
    if chunks.len() <= 1 { for_each_chunk(py, chunks, work) } else { in_pool(py, chunks, |chunk, _| work(chunk)) }
}

/// Calls `work` with each of `chunks`, on all cores. After Ctrl-C, the token is stopped and the result is an error.
pub(super) fn in_pool<C: Send>(
    py: Python,
    chunks: impl Iterator<Item = C>,
    work: impl Fn(C, &StopToken) + Sync,
) -> PyResult<()> {
    let slots = Vec::from_iter(chunks.map(|chunk| Mutex::new(Some(chunk))));
    let take = |index: usize| slots[index].lock().unwrap_or_else(PoisonError::into_inner).take();
    run_jobs(py, slots.len(), &|index, stop| take(index).into_iter().for_each(|chunk| work(chunk, stop)))
}

/// Calls `job` in parallel with each number below `count`. This function is not generic, because each instantiation of
/// rayon's iterators adds seconds of compile time.
fn run_jobs(py: Python, count: usize, job: &(dyn Fn(usize, &StopToken) + Sync)) -> PyResult<()> {
    let (pool, stop) = (pool()?, &StopToken::new());
    py.detach(|| {
        let (sender, receiver) = mpsc::channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| {
                (0..count).into_par_iter().for_each(|index| job(index, stop));
                _ = sender.send(());
            });
            await_result(&receiver, stop)
        })
    })
}

/// Runs `work` on a new thread, and returns its result. Unlike work in the pool, it may wait for other threads. After
/// Ctrl-C, the token is stopped and the result is an error.
pub(super) fn on_own_thread<T: Send>(py: Python, work: impl FnOnce(&StopToken) -> T + Send) -> PyResult<T> {
    let stop = &StopToken::new();
    py.detach(|| {
        let (sender, receiver) = mpsc::channel();
        std::thread::scope(|scope| {
            std::thread::Builder::new().spawn_scoped(scope, move || _ = sender.send(work(stop)))?;
            await_result(&receiver, stop)
        })
    })
}

/// Waits for a result, and lets Python handle its signals meanwhile. If a handler raises an exception, as the one for
/// Ctrl-C does, this stops `stop` and returns the exception.
fn await_result<T>(receiver: &Receiver<T>, stop: &StopToken) -> PyResult<T> {
    loop {
        match receiver.recv_timeout(Duration::from_millis(20)) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("a worker thread has failed")),
            Err(RecvTimeoutError::Timeout) => {
                Python::try_attach(|py| py.check_signals()).transpose().inspect_err(|_| stop.stop())?;
            }
        }
    }
}
