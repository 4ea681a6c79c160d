//! Turns a speed into steps and the moments to take them, whatever the frame rate.

use std::time::{Duration, Instant};

use crate::speed::Speed;

const FRAMES_PER_SECOND: u64 = 60;
pub(in crate::tui) const FRAME: Duration = Duration::from_nanos(1_000_000_000 / FRAMES_PER_SECOND);
/// Time that is lost beyond this is not made up for.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(500);

pub(super) struct Pace {
    speed: Speed,
    next_step: Instant,
}

impl Pace {
    pub(super) fn new(speed: Speed, now: Instant) -> Self {
        let mut pace = Self { speed, next_step: now };
        let (_, interval) = pace.stride(0);
        pace.next_step += interval;
        pace
    }

    pub(super) fn next_step(&self) -> Instant {
        self.next_step
    }

    /// How many steps to take at once (generations at `Speed::Max`), and the time until the next.
    fn stride(&self, generation: u64) -> (u64, Duration) {
        match self.speed {
            // Most engines are stopped by the time limit. HashLife gets ever longer jumps.
            Speed::Max => (1 << generation.max(1 << 18).ilog2(), FRAME),
            Speed::PerSecond(rate) => {
                // HashLife takes a power of two in one jump.
                let step = rate.div_ceil(FRAMES_PER_SECOND).next_power_of_two();
                (step, Duration::from_secs_f64(step as f64 / rate as f64))
            }
        }
    }

    /// The steps that have fallen due. At `Speed::Max` it gives generations instead.
    pub(super) fn take_due(&mut self, now: Instant, generation: u64) -> u64 {
        let (step, interval) = self.stride(generation);
        let Some(late) = now.checked_duration_since(self.next_step) else { return 0 };
        if self.speed == Speed::Max {
            self.next_step = now + interval;
            return step;
        }
        let missed = late.min(LONGEST_CATCH_UP).div_duration_f64(interval) as u32;
        if late <= LONGEST_CATCH_UP {
            self.next_step += interval * (missed + 1);
        } else {
            self.next_step = now + interval;
        }
        step.saturating_mul(u64::from(missed) + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speed_does_not_depend_on_the_frame_rate() {
        for rate in [1, 15, 1000, 1_000_000] {
            for frame in [3, 17, 250] {
                let start = Instant::now();
                let mut pace = Pace::new(Speed::PerSecond(rate), start);
                let moments =
                    (0..=100_000).step_by(frame).map(|ms| start + Duration::from_millis(ms));
                let run: u64 = moments.map(|now| pace.take_due(now, 0)).sum();
                assert!(
                    run.abs_diff(100 * rate) <= rate,
                    "{run} at {rate}/s with frames of {frame} ms"
                );
            }
        }
    }
}
