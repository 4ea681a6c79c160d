//! The only source of time for the supervisor, so that a test can put its own in.

use std::time::{Duration, Instant};

use crate::limits::Interrupt;

pub(super) trait Clock: Send {
    /// The seconds of work since the last call.
    fn lap(&mut self) -> f64;

    /// `interrupt`, which is also due after `seconds`.
    fn alarm(&self, interrupt: &Interrupt, seconds: f64) -> Interrupt;
}

/// Leaves out any time in which the process was not running, since a machine may be busy with
/// other things.
#[derive(Default)]
pub(super) struct SystemClock {
    last_lap: Option<(Instant, [Duration; 2])>,
}

impl Clock for SystemClock {
    fn lap(&mut self) -> f64 {
        let (now, worked) = (Instant::now(), processor_times());
        // The next lap starts after the system calls, which may take longer than all that it times.
        let last_lap = self.last_lap.replace((Instant::now(), worked));
        let Some((then, had_worked)) = last_lap else { return 0.0 };
        let [process, thread] = [0, 1].map(|clock| worked[clock].saturating_sub(had_worked[clock]));
        let working = if cfg!(target_os = "linux") { process.max(thread) } else { Duration::MAX };
        (now - then).min(working).as_secs_f64()
    }

    fn alarm(&self, interrupt: &Interrupt, seconds: f64) -> Interrupt {
        interrupt.or_after(Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX))
    }
}

/// The process's and this thread's. Under `ulimit -t` the first moves only every few milliseconds,
/// while the second stays exact.
#[cfg(target_os = "linux")]
fn processor_times() -> [Duration; 2] {
    use rustix::time::{ClockId, clock_gettime};
    [ClockId::ProcessCPUTime, ClockId::ThreadCPUTime]
        .map(|clock| clock_gettime(clock).try_into().unwrap_or_default())
}

#[cfg(not(target_os = "linux"))]
fn processor_times() -> [Duration; 2] {
    [Duration::ZERO; 2]
}
