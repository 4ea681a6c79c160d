//! Runs a pattern and films it.
//!
//! The [`shoot`] is made more than once, first for the [`framing`] and then for the [`camera`], so
//! that no frame has to be kept.

mod animation;
mod camera;
mod framing;
mod shoot;
mod target;

use std::io::{BufWriter, Write};

pub(crate) use target::{PictureKind, Target};

use super::dot::Shade;
use super::palette::Palette;
use super::theme::Theme;
use crate::analysis::Kind;
use crate::arithmetic::gcd;
use crate::format;
use crate::geometry::Rect;
use crate::limits::Interrupt;
use crate::pattern::Pattern;
use crate::rule::Grid;
use crate::text;
use crate::universe::{Settings, Universe};
use animation::Animation;
use camera::{Camera, Velocity};
use framing::Cycle;
use shoot::{RecordError, Shoot};

const USUAL_FRAMES: u64 = 200;
/// A pattern of a longer period is filmed for the usual number of frames.
const LONGEST_LOOP: u64 = 1000;
/// The generations to spend on finding an engine to follow.
const LONGEST_SEARCH: u64 = 8000;
/// The colours depend on this many frames.
const FRAMES_REMEMBERED: u64 = Shade::LAST as u64 + 2;

#[derive(Clone)]
pub(crate) struct Recording {
    pub(crate) theme: &'static Theme,
    /// By default none for a single PNG, and for a film one period, or until it has settled.
    pub(crate) generations: Option<u64>,
    /// The generations from one frame to the next; at least 1.
    pub(crate) step: u64,
    /// Pixels to a cell.
    pub(crate) scale: Option<u64>,
    /// From 1 to 50.
    pub(crate) fps: u16,
    /// What the camera sees at the start. By default, enough for the whole run.
    pub(crate) area: Option<Rect>,
    /// Whether the camera moves with the pattern.
    pub(crate) follows: bool,
}

struct Plan<'a> {
    run: Shoot<'a>,
    camera: Camera,
    /// The frames before this time only prepare the colours.
    first_shown: u64,
    /// Whether the first frame follows from the last.
    loops: bool,
}

impl Plan<'_> {
    /// Hands each frame that is shown to `take`, with its number. Returns how many there were.
    fn film(
        mut self,
        progress: &dyn Fn(f64),
        mut take: impl FnMut(u64, &Camera, &Universe) -> Result<(), RecordError>,
    ) -> Result<u64, RecordError> {
        let mut frames = self.run.frames(progress)?;
        let mut taken = 0;
        while let Some((time, universe)) = frames.advance()? {
            self.camera.watch(time, universe)?;
            if time >= self.first_shown {
                take(taken, &self.camera, universe)?;
                taken += 1;
            }
        }
        Ok(taken)
    }
}

impl Recording {
    pub(crate) const USUAL_FPS: u16 = 15;

    pub(crate) fn new(theme: &'static Theme) -> Self {
        let fps = Self::USUAL_FPS;
        Self { theme, generations: None, step: 1, scale: None, fps, area: None, follows: false }
    }

    /// Tells `progress` what part of the work is done. Returns the number of frames.
    pub(crate) fn save(
        &self,
        pattern: &Pattern,
        settings: Settings,
        target: &Target,
        interrupt: &Interrupt,
        progress: &dyn Fn(f64),
    ) -> Result<u64, RecordError> {
        let start = Shoot { pattern, settings, interrupt, step: self.step, first: 0, last: 0 };
        let planning = |part: f64| progress(part / 4.0);
        let plan = if target.is_still() {
            self.plan_still(start, &planning)?
        } else {
            self.plan_film(start, &planning)?
        };

        if let Target::Frames(names) = target {
            let after_last = names
                .path((plan.run.last - plan.first_shown).div_ceil(self.step).saturating_add(1));
            if after_last.exists() {
                return Err(RecordError::OlderFrame(text::path(&after_last)));
            }
        }

        let palette = Palette::of(self.theme, pattern.rule.transition());
        let drawing = |part: f64| progress(0.25 + 0.75 * part);
        if let Target::File(PictureKind::Gif, path) = target {
            return format::replace_file(path, |file| {
                self.write_gif(plan, &palette, file, &drawing)
            });
        }
        plan.film(&drawing, |number, camera, universe| {
            let path = match target {
                Target::File(_, path) => path.clone(),
                Target::Frames(names) => names.path(number),
            };
            let cells = camera.cells_in_view(universe);
            target::save_png(&camera.bitmap(&palette), cells.as_ref(), &path)
        })
    }

    /// A film that jumps back to its start holds that, so that the eye can take it in.
    fn write_gif(
        &self,
        plan: Plan,
        palette: &Palette,
        file: impl Write,
        progress: &dyn Fn(f64),
    ) -> Result<u64, RecordError> {
        let holds_start = !plan.loops;
        let mut out = Some(BufWriter::new(file));
        let mut animation = None;
        let frames = plan.film(progress, |_, camera, _| {
            let bitmap = camera.bitmap(palette);
            if let Some(out) = out.take() {
                animation = Some(Animation::start(bitmap, holds_start, self.fps, out)?);
            } else if let Some(animation) = &mut animation {
                animation.add(bitmap)?;
            }
            Ok(())
        })?;
        animation.map(Animation::finish).transpose()?;
        Ok(frames)
    }

    /// A still picture shows the end, and needs only the frames that its colours remember.
    fn plan_still<'a>(
        &self,
        start: Shoot<'a>,
        progress: &dyn Fn(f64),
    ) -> Result<Plan<'a>, RecordError> {
        let last = self.generations.unwrap_or(0);
        let first = last.saturating_sub(self.step.saturating_mul(FRAMES_REMEMBERED));
        let run = Shoot { first, last, ..start };
        let is_view_given = self.area.is_some() && last == 0;
        let needs_cycle = self.can_follow(start.pattern) && !is_view_given;
        let identity = if needs_cycle { framing::identify(start, LONGEST_SEARCH)? } else { None };
        let cycle = identity.and_then(|identity| Cycle::of(start, &identity));
        let camera = self.camera(run, cycle, progress)?;
        Ok(Plan { run, camera, first_shown: last, loops: false })
    }

    /// What repeats loops without a seam if it gets whole periods, and has run long enough before
    /// them for its colours to repeat too. A film stops a step short of its end, where it starts again.
    fn plan_film<'a>(
        &self,
        start: Shoot<'a>,
        progress: &dyn Fn(f64),
    ) -> Result<Plan<'a>, RecordError> {
        let follows = self.can_follow(start.pattern);
        let identity =
            framing::identify(start, if follows { LONGEST_SEARCH } else { LONGEST_LOOP })?;
        let cycle = identity.as_ref().and_then(|identity| Cycle::of(start, identity));
        let cycle = cycle.filter(|cycle| follows || cycle.is_oscillation());
        let period = cycle.map(|cycle| cycle.velocity.generations);
        let lap = period
            .filter(|&period| period <= LONGEST_LOOP)
            .map(|period| period / gcd(period, self.step));
        let asked = self
            .generations
            .map(|generations| generations.div_ceil(self.step).clamp(1, u64::MAX / 2));
        let (mut warm_up, frames) = match lap {
            Some(lap) => {
                (FRAMES_REMEMBERED.next_multiple_of(lap), asked.unwrap_or(1).next_multiple_of(lap))
            }
            None => {
                // A camera that follows is there for the ships that a pattern leaves.
                let ending = identity.filter(|identity| !follows || identity.kind == Kind::Dies);
                let needed = ending.and_then(|ending| framing::frames_to_settle(start, &ending));
                let usual = USUAL_FRAMES.min(u64::MAX / self.step);
                (0, asked.unwrap_or(needed.map_or(usual, |needed| needed.min(usual))))
            }
        };
        let time = |frame: u64| frame.saturating_mul(self.step);
        let run = |warm_up: u64| Shoot { last: time(warm_up + frames - 1), ..start };
        let camera = self.camera(run(warm_up), cycle, progress)?;
        if let Some(lap) = lap
            && cycle.is_some_and(|cycle| !cycle.is_oscillation())
        {
            warm_up = framing::frames_before_loop(start, camera.clone(), lap)?.unwrap_or(warm_up);
        }
        Ok(Plan { run: run(warm_up), camera, first_shown: time(warm_up), loops: lap.is_some() })
    }

    fn can_follow(&self, pattern: &Pattern) -> bool {
        self.follows && pattern.rule.finite_grid().is_none()
    }

    fn camera(
        &self,
        run: Shoot,
        cycle: Option<Cycle>,
        progress: &dyn Fn(f64),
    ) -> Result<Camera, RecordError> {
        let rule = run.pattern.rule;
        let velocity = match cycle {
            Some(cycle) => cycle.velocity,
            None if self.can_follow(run.pattern) => framing::mean_velocity(run)?,
            None => Velocity::ZERO,
        };
        let mechanism = cycle.and_then(|cycle| cycle.mechanism).map(framing::with_wide_margin);
        let area = match self.area.or(rule.finite_grid().map(Grid::rect)).or(mechanism) {
            Some(area) => area,
            None => framing::covered(run, velocity, progress)?,
        };
        Camera::new(area, velocity, self.scale, rule)
    }
}
