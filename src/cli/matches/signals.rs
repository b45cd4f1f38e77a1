//! The signals that end a match in good order.

use std::io;

use crate::control::StopToken;

/// Has Ctrl-C, Ctrl-\, `kill` and a hang-up stop `token`. Under `nohup` a hang-up stays ignored.
#[cfg(unix)]
pub(super) fn stop_on_signal(token: StopToken) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hang_up))?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| token.stop())).map(drop)
}

#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: `sigaction` is a C struct for which zeroes are valid. Given no new action, the call changes nothing and
    // only fills in `current`, which outlives it.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}

/// Has Ctrl-C stop `token`.
#[cfg(windows)]
pub(super) fn stop_on_signal(token: StopToken) -> io::Result<()> {
    ctrlc::set_handler(move || token.stop()).map_err(io::Error::other)
}
