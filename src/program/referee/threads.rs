//! Games at the same time: a thread for each, and one stream of their news.

use std::sync::mpsc;
use std::thread;

use super::event::MatchError;
use crate::platform::control::StopToken;

/// What happens, as it happens. It ends once all the work is done or stopped.
pub(crate) type Events<E> = mpsc::IntoIter<Result<E, MatchError>>;

/// Does `work` with each of `workers` on a thread of its own, for as long as `follow` follows the events.
///
/// It then stops `stop`, and waits for the threads.
pub(super) fn run<W: Send, E: Send, T>(
    workers: Vec<W>,
    stop: &StopToken,
    work: impl Fn(W, &dyn Fn(E)) -> Result<(), MatchError> + Sync,
    follow: impl FnOnce(Events<E>) -> T,
) -> T {
    let work = &work;
    let (sender, inbox) = mpsc::channel();
    thread::scope(|scope| {
        // Sending fails only when nobody follows any more.
        let report = move |news| drop(sender.send(news));
        for worker in workers {
            let report_there = report.clone();
            let work = move || match work(worker, &|event| report_there(Ok(event))) {
                // After a stop no engine gets ready, which is no fault of its own.
                Err(error) if !stop.is_stopped() => report_there(Err(error)),
                _ => {}
            };
            if let Err(error) = thread::Builder::new().spawn_scoped(scope, work) {
                report(Err(MatchError::Thread(error)));
            }
        }
        drop(report);
        let followed = follow(inbox.into_iter());
        stop.stop();
        followed
    })
}
