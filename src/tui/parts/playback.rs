//! Running or paused, how fast, and in what steps.

use std::time::Instant;

use super::pace::{Journey, Pace};
use crate::document::time::destination::Destination;
use crate::format::viewer_script::ViewerScript;
use crate::speed::Speed;

/// What a pattern's viewer script asks for. Each part lasts until the user chooses another.
#[derive(Clone, Copy, Default)]
pub(in crate::tui) struct ScriptedPace {
    speed: Option<Speed>,
    step_size: Option<u64>,
}

impl ScriptedPace {
    pub(in crate::tui) fn of(script: ViewerScript) -> Self {
        Self { speed: script.gps.map(|rate| Speed::PerSecond(rate.into())), step_size: script.step }
    }
}

pub(in crate::tui) struct Playback {
    speed: Speed,
    step_size: u64,
    scripted: ScriptedPace,
    /// `None` while paused.
    pace: Option<Pace>,
    journey: Option<Journey>,
}

impl Playback {
    pub(in crate::tui) fn paused(speed: Speed) -> Self {
        Self { speed, step_size: 1, scripted: ScriptedPace::default(), pace: None, journey: None }
    }

    pub(in crate::tui) fn is_running(&self) -> bool {
        self.pace.is_some()
    }

    /// In steps.
    pub(in crate::tui) fn speed(&self) -> Speed {
        self.scripted.speed.unwrap_or(self.speed)
    }

    /// The generations in one step.
    pub(in crate::tui) fn step_size(&self) -> u64 {
        self.scripted.step_size.unwrap_or(self.step_size)
    }

    pub(in crate::tui) fn run(&mut self, now: Instant) {
        self.pace = Some(Pace::new(self.speed(), now));
    }

    pub(in crate::tui) fn pause(&mut self) {
        self.pace = None;
    }

    pub(in crate::tui) fn set_speed(&mut self, speed: Speed, now: Instant) {
        self.speed = speed;
        self.scripted.speed = None;
        self.restart_pace(now);
    }

    pub(in crate::tui) fn set_step_size(&mut self, size: u64) {
        self.step_size = size;
        self.scripted.step_size = None;
    }

    pub(in crate::tui) fn scripted(&self) -> ScriptedPace {
        self.scripted
    }

    pub(in crate::tui) fn set_scripted(&mut self, scripted: ScriptedPace, now: Instant) {
        let before = self.speed();
        self.scripted = scripted;
        if self.speed() != before {
            self.restart_pace(now);
        }
    }

    fn restart_pace(&mut self, now: Instant) {
        if self.is_running() {
            self.run(now);
        }
    }

    /// For each frame, with the generation that the user named if the way there is not over.
    pub(in crate::tui) fn note_progress(
        &mut self,
        destination: Option<Destination>,
        generation: u64,
        now: Instant,
    ) {
        match &mut self.journey {
            Some(journey) if Some(journey.destination) == destination => {
                journey.reach(generation, now)
            }
            other => *other = destination.map(|to| Journey::new(to, generation, now)),
        }
    }

    /// Until the generation that the user named. `None` until a pace has been measured.
    pub(in crate::tui) fn seconds_left(&self) -> Option<f64> {
        self.journey.as_ref()?.seconds_left
    }

    pub(in crate::tui) fn next_step(&self) -> Option<Instant> {
        self.pace.as_ref().map(Pace::next_step)
    }

    /// The generations that have fallen due since this was last asked, in whole steps.
    pub(in crate::tui) fn take_due(&mut self, now: Instant, generation: u64) -> u64 {
        let size = self.step_size();
        let is_max = self.speed() == Speed::Max;
        let Some(pace) = &mut self.pace else { return 0 };
        let due = pace.take_due(now, generation);
        let steps = if is_max { due.div_ceil(size) } else { due };
        steps.min(u64::MAX / size) * size
    }
}
