//! Turns a speed into steps and the moments to take them, whatever the frame rate. Measures
//! the pace on the way to a generation.

use std::time::{Duration, Instant};

use crate::document::time::destination::Destination;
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

/// The way to a generation that the user named.
pub(super) struct Journey {
    pub(super) destination: Destination,
    began: Instant,
    /// When the stretch that is being timed began, and at which generation.
    stretch: (Instant, u64),
    /// At the pace of the last stretch, since HashLife gathers speed.
    pub(super) seconds_left: Option<f64>,
}

impl Journey {
    pub(super) fn new(destination: Destination, generation: u64, now: Instant) -> Self {
        Self { destination, began: now, stretch: (now, generation), seconds_left: None }
    }

    /// Stretches grow with the journey, which steadies the estimate.
    pub(super) fn reach(&mut self, generation: u64, now: Instant) {
        let (since, from) = self.stretch;
        let long_enough = ((since - self.began) / 4).max(Duration::from_secs(1));
        if generation > from && now - since >= long_enough {
            let pace = (generation - from) as f64 / (now - since).as_secs_f64();
            let left = self.destination.generation.saturating_sub(generation);
            self.seconds_left = Some(left as f64 / pace);
            self.stretch = (now, generation);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::time::destination::Purpose;

    #[test]
    fn the_time_left_goes_by_the_latest_pace() {
        let start = Instant::now();
        let destination = Destination { from: 0, generation: 1000, purpose: Purpose::GoingForward };
        let mut journey = Journey::new(destination, 0, start);
        let left =
            [(500, 0), (1500, 0), (2000, 20), (2500, 90), (3000, 200)].map(|(ms, reached)| {
                journey.reach(reached, start + Duration::from_millis(ms));
                journey.seconds_left.map(f64::round)
            });
        assert_eq!(left, [None, None, Some(98.0), Some(98.0), Some(4.0)]);
    }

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
