//! Handles Ctrl-C and the other termination signals, for subcommands that must clean up or save before they exit.

use std::io;

#[derive(Clone, Copy)]
pub(super) struct Signal(#[cfg(unix)] libc::c_int);

#[cfg(unix)]
impl Signal {
    pub(super) fn is_hang_up(self) -> bool {
        self.0 == signal_hook::consts::SIGHUP
    }

    /// Exits with status 128 plus the signal's number, which is how shells report a process that a signal has killed.
    pub(super) fn end_program(self) -> ! {
        std::process::exit(128 + self.0)
    }
}

#[cfg(windows)]
impl Signal {
    /// Always true: on Windows the handler cannot distinguish Ctrl-C from a closed window, so it assumes that the
    /// terminal is gone.
    pub(super) fn is_hang_up(self) -> bool {
        true
    }

    pub(super) fn end_program(self) -> ! {
        std::process::exit(130)
    }
}

/// Calls `handler` on a background thread for each SIGINT (Ctrl-C), SIGQUIT (Ctrl-\), SIGTERM (`kill`) and SIGHUP (the
/// terminal has closed). If SIGHUP is already ignored, as it is under `nohup`, it stays ignored.
#[cfg(unix)]
pub(super) fn on_signal(handler: impl FnMut(Signal) + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hang_up))?;
    std::thread::Builder::new().spawn(move || signals.forever().map(Signal).for_each(handler)).map(drop)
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

/// Calls `handler` on a background thread when the user presses Ctrl-C or closes the console window.
#[cfg(windows)]
pub(super) fn on_signal(mut handler: impl FnMut(Signal) + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(move || handler(Signal())).map_err(io::Error::other)
}
