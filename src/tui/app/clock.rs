//! Time: each tick, running and pausing, going to a generation, and quitting.

use std::time::{Duration, Instant};

use super::App;
use super::viewing::Framing;
use crate::soup::Soup;
use crate::speed::Speed;
use crate::text::{grouped, parse_count};
use crate::tui::action::Action;
use crate::tui::camera::{self, Tracking};
use crate::tui::overlay::Overlay;
use crate::tui::pace::{FRAME, Pace};
use crate::tui::view::Areas;
use crate::tui::world::{Look, Scene, World};
use crate::{Interrupt, Limit};

/// While the pattern runs, a message gives way to the hints after this long.
const MESSAGE_TIME: Duration = Duration::from_secs(6);
/// Quitting waits this long for an edit or a save that is under way.
const GRACE: Duration = Duration::from_secs(2);
/// The screensaver shows a settled soup for this long, and gives up on one after this many generations.
const LINGER: Duration = Duration::from_secs(2);
const LONGEST_PLANE_SOUP: u64 = 5000;

pub(super) struct Soups {
    last: Soup,
    fill_screen: bool,
    settled_since: Option<Instant>,
}

impl Soups {
    pub(super) fn new(first: Soup, fill_screen: bool) -> Self {
        Self { last: first, fill_screen, settled_since: None }
    }

    pub(super) fn next(&mut self) -> Soup {
        self.last = self.last.next();
        self.last
    }
}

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

        let Scene { period, population, generation, rule, .. } = self.scene;
        let is_over = period.is_some()
            || population == 0
            || (rule.grid.is_none_or(|grid| !grid.is_finite()) && generation > LONGEST_PLANE_SOUP);
        if !(self.is_screensaver && self.is_running && is_over) {
            self.soups.settled_since = None;
        } else if now > *self.soups.settled_since.get_or_insert(now) + LINGER {
            self.soups.settled_since = None;
            self.randomize();
            self.change(World::forget);
        }
    }

    /// How long the loop may sleep if no event comes. `None` is for ever.
    pub(in crate::tui) fn patience(&self) -> Option<Duration> {
        let moments = [
            (self.is_running && self.worker.has_world()).then(|| self.pace.next_step()),
            self.jobs.hold().or((!self.inbox.is_empty()).then(Instant::now)),
            self.recovery.next_write(),
            self.overlay.as_ref().and_then(Overlay::next_frame),
            self.quitting.map(|(since, _)| since + GRACE),
        ];
        moments
            .into_iter()
            .flatten()
            .min()
            .map(|moment| moment.saturating_duration_since(Instant::now()))
    }

    pub(super) fn quit(&mut self, status: u8) {
        self.jobs.cancel_task();
        self.quitting.get_or_insert((Instant::now(), status));
    }

    pub(in crate::tui) fn has_quit(&self) -> bool {
        self.quitting.is_some_and(|(since, _)| self.jobs.are_done() || since.elapsed() >= GRACE)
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

    /// The size of a soup that fills the screen.
    pub(super) fn soup_size(&self) -> (u64, u64) {
        camera::soup_size(Areas::bare(self.size, self.is_screensaver).board.as_size())
    }

    pub(super) fn randomize(&mut self) {
        let (soup, size, resize) = (self.soups.next(), self.soup_size(), self.soups.fill_screen);
        self.editor.selection = None;
        self.with_world(
            move |world| {
                let before = world.universe().rule();
                world.randomize(soup, size, resize)?;
                let is_same_grid =
                    before.grid.is_some() && before.grid == world.universe().rule().grid;
                Ok((!is_same_grid).then(|| Framing::of(world)))
            },
            |app, framing| {
                if let Some(framing) = framing {
                    framing.present(&mut app.look);
                }
                app.look.tracking = Tracking::Off;
            },
        );
    }
}
