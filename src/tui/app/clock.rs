//! Time: each tick, running and pausing, and going to a generation.

use std::time::{Duration, Instant};

use super::App;

use crate::speed::Speed;
use crate::text::{grouped, parse_count};
use crate::tui::action::Action;

use crate::limits::{Interrupt, Limit};
use crate::tui::overlay::Overlay;
use crate::tui::pace::{FRAME, Pace};
use crate::tui::view::Areas;
use crate::tui::world::{Look, Scene, World};

/// While the pattern runs, a message gives way to the hints after this long.
const MESSAGE_TIME: Duration = Duration::from_secs(6);
impl App {
    /// Does whatever has fallen due.
    pub(in crate::tui) fn tick(&mut self, now: Instant) {
        self.take_input();
        self.tend(now);
        self.look.camera.size = Areas::of(self, self.size).board.as_size();
        self.look.names_object = !self.is_running;
        if !self.worker.has_world() || self.quitting.is_some() {
            return;
        }
        let is_underway = self.scene.journey.is_some() && !self.scene_is_stale;
        let due = if self.is_running && !is_underway {
            self.pace.take_due(now, self.scene.generation)
        } else {
            0
        };
        if due > 0 || is_underway || self.scene_is_stale || self.look != self.scene.look {
            self.scene_is_stale = false;
            let look = self.look;
            self.lend(
                move |world, interrupt| {
                    (world.run(due).and_then(|()| world.travel(interrupt)), world.look(look))
                },
                move |app, (outcome, scene)| app.show(look, outcome, scene),
            );
        }
    }

    /// Takes in the scene that `asked` has led to.
    fn show(&mut self, asked: Look, outcome: Result<(), Limit>, scene: Scene) {
        if (self.look.camera, self.look.tracking) == (asked.camera, asked.tracking) {
            (self.look.camera, self.look.tracking) = (scene.look.camera, scene.look.tracking);
        }
        if scene.lineage != self.scene.lineage {
            self.glow = Default::default();
            self.editor.ghost.take_if(|ghost| ghost.source.is_some());
        }
        self.glow.update(&scene.raster, scene.generation);
        self.scene = scene;
        if let Err(limit) = outcome {
            self.pause();
            self.warn(format!(
                "stopped: {limit}; {} goes back to the start",
                self.keymap.key(Action::Restart)
            ));
        }
    }

    /// The small things that depend on the clock.
    fn tend(&mut self, now: Instant) {
        if let Err(error) = self.recovery.tick(now) {
            self.warn(error);
        }
        if self.is_running
            && self.message.as_ref().is_some_and(|message| now > message.since + MESSAGE_TIME)
        {
            self.message = None;
        }
        self.needs_redraw |= self.jobs.is_overdue();
        self.tend_preview(now);
        self.tend_screensaver(now);
    }

    /// How long the loop may sleep if no event comes. `None` is for ever.
    pub(in crate::tui) fn patience(&self) -> Option<Duration> {
        let moments = [
            (self.is_running && self.worker.has_world()).then(|| self.pace.next_step()),
            self.jobs.hold().or((!self.inbox.is_empty()).then(Instant::now)),
            self.recovery.next_write(),
            self.overlay.as_ref().and_then(Overlay::next_frame),
            self.quit_deadline(),
        ];
        moments
            .into_iter()
            .flatten()
            .min()
            .map(|moment| moment.saturating_duration_since(Instant::now()))
    }

    pub(super) fn pause(&mut self) {
        self.is_running = false;
        self.change(World::stop);
    }

    pub(super) fn run_or_pause(&mut self) {
        if self.is_running {
            self.pause();
        } else {
            self.is_running = true;
            self.set_speed(self.pace.speed());
        }
    }

    pub(super) fn set_speed(&mut self, speed: Speed) {
        self.pace = Pace::new(speed, Instant::now());
        self.change(World::drop_step);
    }

    /// Pauses, and sets out for the generation that `target` picks.
    pub(super) fn go_to(&mut self, target: impl FnOnce(&World) -> i128 + Send + 'static) {
        self.is_running = false;
        self.try_change(|world| {
            world.drop_step();
            world.go_to(target(world))?;
            // Most journeys end here, so that the next key finds them done.
            Ok(world.travel(&Interrupt::default().or_after(FRAME))?)
        });
    }

    pub(super) fn go_by(&mut self, generations: i128) {
        self.go_to(move |world| i128::from(world.destination()) + generations);
    }

    /// `500` is a generation; `+500` and `-500` count from the present one.
    pub(super) fn go_to_typed(&mut self, typed: &str) -> Result<(), String> {
        let count = i128::from(parse_count(typed.strip_prefix(['+', '-']).unwrap_or(typed))?);
        match typed.chars().next() {
            Some('+') => self.go_by(count),
            Some('-') => self.go_by(-count),
            _ => self.go_to(move |_| count),
        }
        Ok(())
    }

    /// Tells whether there was a journey to cancel.
    pub(super) fn cancel_journey(&mut self) -> bool {
        let is_underway = self.scene.journey.is_some_and(|journey| journey.is_errand);
        if is_underway {
            self.pause();
            self.with_world(
                |world| Ok(world.universe().generation()),
                |app, at| app.say(format!("stopped at generation {}", grouped(at))),
            );
        }
        is_underway
    }
}
