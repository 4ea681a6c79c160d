//! Stopping the process the way a terminal's Ctrl-Z would.

use std::time::{Duration, Instant};

use crate::tui::exchange::event::Suspension;

/// Returns when the process is continued, and tells whether it was stopped at all. Where no shell
/// could continue it, the system discards the signal.
pub(super) fn stop(suspension: Suspension) -> bool {
    const SHORTEST_STOP: Duration = Duration::from_millis(50);
    let start = Instant::now();
    send_stop_signal(suspension);
    start.elapsed() >= SHORTEST_STOP
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn send_stop_signal(suspension: Suspension) {
    use rustix::process::{Signal, getpid, kill_current_process_group, kill_process};

    // SAFETY: a `sigaction` is plain data, for which all zeros are valid and mean `SIG_DFL`.
    let (default, mut handler): (libc::sigaction, libc::sigaction) = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live values. Without the handler, the signal stops the process.
    unsafe { libc::sigaction(libc::SIGTSTP, &raw const default, &raw mut handler) };
    let _ = match suspension {
        Suspension::WholeJob => kill_current_process_group(Signal::TSTP),
        Suspension::ThisProcess => kill_process(getpid(), Signal::TSTP),
    };
    // SAFETY: this puts back exactly what the first call gave.
    unsafe { libc::sigaction(libc::SIGTSTP, &raw const handler, std::ptr::null_mut()) };
}

#[cfg(not(unix))]
fn send_stop_signal(_: Suspension) {}
