//! Runs a pattern and films it.
//!
//! The [`shoot`] is made more than once, first for the [`framing`] and then for the [`camera`], so
//! that no frame has to be kept.

mod animation;
mod camera;
mod framing;
mod shoot;
mod target;

use std::io::BufWriter;

pub(crate) use target::{PictureKind, Target};

use super::bitmap::Bitmap;
use super::dot::Shade;
use super::palette::Palette;
use super::theme::Theme;
use crate::arithmetic::gcd;
use crate::format;
use crate::geometry::Rect;
use crate::limits::Interrupt;
use crate::pattern::Pattern;
use crate::rule::Grid;
use crate::text;
use crate::universe::Settings;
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
    /// By default none for a single PNG, and for a film one period of what repeats.
    pub(crate) generations: Option<u64>,
    /// The generations from one frame to the next; at least 1.
    pub(crate) step: u64,
    /// Pixels to a cell.
    pub(crate) scale: Option<u64>,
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
        let Plan { run, mut camera, first_shown } = if target.is_still() {
            self.plan_still(start, &planning)?
        } else {
            self.plan_film(start, &planning)?
        };

        if let Target::Frames(names) = target {
            let after_last =
                names.path((run.last - first_shown).div_ceil(self.step).saturating_add(1));
            if after_last.exists() {
                return Err(RecordError::OlderFrame(text::path(&after_last)));
            }
        }

        let palette = Palette::of(self.theme, pattern.rule.transition());
        let drawing = |part: f64| progress(0.25 + 0.75 * part);
        let mut frames = run.frames(&drawing)?;
        let next_bitmap = || {
            while let Some((time, universe)) = frames.advance()? {
                camera.watch(time, universe)?;
                if time >= first_shown {
                    return Ok(Some(camera.bitmap(&palette)));
                }
            }
            Ok(None)
        };
        self.write(target, next_bitmap)
    }

    fn write(
        &self,
        target: &Target,
        mut next_bitmap: impl FnMut() -> Result<Option<Bitmap>, RecordError>,
    ) -> Result<u64, RecordError> {
        if let Target::File(PictureKind::Gif, path) = target {
            return format::replace_file(path, |file| {
                let Some(first) = next_bitmap()? else { return Ok(0) };
                let mut animation = Animation::start(first, self.fps, BufWriter::new(file))?;
                let mut written = 1;
                while let Some(bitmap) = next_bitmap()? {
                    animation.add(bitmap)?;
                    written += 1;
                }
                animation.finish()?;
                Ok(written)
            });
        }
        let mut written = 0;
        while let Some(bitmap) = next_bitmap()? {
            match target {
                Target::File(_, path) => target::save_png(&bitmap, path)?,
                Target::Frames(names) => target::save_png(&bitmap, &names.path(written))?,
            }
            written += 1;
        }
        Ok(written)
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
        let cycle = if needs_cycle { Cycle::of(start, LONGEST_SEARCH)? } else { None };
        Ok(Plan { run, camera: self.camera(run, cycle, progress)?, first_shown: last })
    }

    /// What repeats loops without a seam if it gets whole periods, and has run long enough before
    /// them for its colours to repeat too. A film stops a step short of its end, where it starts again.
    fn plan_film<'a>(
        &self,
        start: Shoot<'a>,
        progress: &dyn Fn(f64),
    ) -> Result<Plan<'a>, RecordError> {
        let cycle = if self.can_follow(start.pattern) {
            Cycle::of(start, LONGEST_SEARCH)?
        } else {
            Cycle::of(start, LONGEST_LOOP)?.filter(|cycle| cycle.is_oscillation())
        };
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
            None => (0, asked.unwrap_or(USUAL_FRAMES.min(u64::MAX / self.step))),
        };
        let time = |frame: u64| frame.saturating_mul(self.step);
        let run = |warm_up: u64| Shoot { last: time(warm_up + frames - 1), ..start };
        let camera = self.camera(run(warm_up), cycle, progress)?;
        if let Some(lap) = lap
            && cycle.is_some_and(|cycle| !cycle.is_oscillation())
        {
            warm_up = framing::frames_before_loop(start, camera.clone(), lap)?.unwrap_or(warm_up);
        }
        Ok(Plan { run: run(warm_up), camera, first_shown: time(warm_up) })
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
