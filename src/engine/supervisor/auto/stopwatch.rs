//! Times an engine on a machine that may be busy with other things.

use std::time::{Duration, Instant};

/// How long an engine runs before the choice is looked at again, once it has run for `seconds`.
/// Rounds get longer, because each has to wake the threads.
pub(super) fn round_after(seconds: f64) -> Duration {
    Duration::from_secs_f64((seconds / 8.0).clamp(0.001, 0.1))
}

pub(super) struct Stopwatch {
    start: Instant,
    processor_start: Option<[Duration; 2]>,
}

impl Stopwatch {
    pub(super) fn start() -> Self {
        Self { start: Instant::now(), processor_start: processor_times() }
    }

    /// By the clock, less any time in which the process was not running at all.
    pub(super) fn seconds(&self) -> f64 {
        let mut elapsed = self.start.elapsed();
        if let (Some(start), Some(now)) = (self.processor_start, processor_times()) {
            let [process, thread] = [0, 1].map(|clock| now[clock].saturating_sub(start[clock]));
            elapsed = elapsed.min(process.max(thread));
        }
        elapsed.as_secs_f64()
    }
}

/// The process's and this thread's. Under `ulimit -t` the first moves only every few milliseconds,
/// while the second stays exact.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn processor_times() -> Option<[Duration; 2]> {
    let read = |clock| {
        let mut time = std::mem::MaybeUninit::<libc::timespec>::zeroed();
        // SAFETY: the call writes only to `time`, for which all zeros is a valid value too.
        let (status, time) =
            unsafe { (libc::clock_gettime(clock, time.as_mut_ptr()), time.assume_init()) };
        (status == 0).then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    };
    Some([read(libc::CLOCK_PROCESS_CPUTIME_ID)?, read(libc::CLOCK_THREAD_CPUTIME_ID)?])
}

#[cfg(not(target_os = "linux"))]
fn processor_times() -> Option<[Duration; 2]> {
    None
}
