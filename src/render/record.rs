//! Runs a pattern and films it.
//!
//! The run is made twice, once to find a frame that holds all of it and once to draw, so that no
//! frame has to be kept.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use super::ages::Ages;
use super::dot::Shade;
use super::palette::Palette;
use super::picture::{Animation, Canvas, PictureKind};
use super::theme::Theme;
use crate::analysis::{self, Kind};
use crate::arithmetic::gcd;
use crate::format;
use crate::geometry::Rect;
use crate::limits::{Interrupt, Limit};
use crate::pattern::Pattern;
use crate::raster::Viewport;
use crate::rule::{Grid, Rule};
use crate::universe::{Settings, Universe};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(300);
const USUAL_GENERATIONS: u64 = 200;
/// Oscillators of a longer period are filmed like any other pattern.
const LONGEST_LOOP: u64 = 1000;
/// The colours depend on this many frames.
const FRAMES_REMEMBERED: u64 = Shade::LAST as u64 + 2;
/// The longer side that is aimed at, and the most that it may be, in pixels.
const USUAL_SIDE: u64 = 720;
const LONGEST_SIDE: u64 = 8192;
const LARGEST_USUAL_SCALE: u64 = 24;

#[derive(Debug, thiserror::Error)]
pub(crate) enum RecordError {
    #[error(
        "the picture would be more than {LONGEST_SIDE} pixels on a side; lower --scale or leave it out"
    )]
    TooLarge,
    #[error("interrupted")]
    Interrupted,
    #[error(transparent)]
    Limit(#[from] Limit),
    #[error(transparent)]
    Io(#[from] io::Error),
}

#[derive(Clone)]
pub(crate) struct Recording {
    pub(crate) kind: PictureKind,
    pub(crate) theme: &'static Theme,
    /// By default none for a PNG, and for a GIF one period of an oscillator.
    pub(crate) generations: Option<u64>,
    /// The generations from one frame to the next; at least 1.
    pub(crate) step: u64,
    /// Pixels to a cell.
    pub(crate) scale: Option<u64>,
    pub(crate) fps: u16,
    /// By default, all that the pattern covers during the run.
    pub(crate) area: Option<Rect>,
}

impl Recording {
    pub(crate) const USUAL_FPS: u16 = 15;

    pub(crate) fn new(kind: PictureKind, theme: &'static Theme) -> Self {
        Self {
            kind,
            theme,
            generations: None,
            step: 1,
            scale: None,
            fps: Self::USUAL_FPS,
            area: None,
        }
    }

    /// Tells `progress` what part of the work is done. Returns the number of frames.
    pub(crate) fn save(
        &self,
        pattern: &Pattern,
        settings: Settings,
        path: &Path,
        interrupt: &Interrupt,
        progress: &dyn Fn(f64),
    ) -> Result<u64, RecordError> {
        let (warm_up, frames) = self.plan(pattern, settings, interrupt)?;
        let step = self.step;
        let last = self.last_generation(warm_up + frames);
        // A still picture needs only the frames that its colours remember.
        let first = if self.kind == PictureKind::Png {
            last.saturating_sub(step.saturating_mul(FRAMES_REMEMBERED))
        } else {
            0
        };
        let run = Run { pattern, settings, interrupt, step, first, last };
        let area = match self.area.or(pattern.rule.finite_grid().map(Grid::rect)) {
            Some(area) => area,
            None => run.bounds(&|part| progress(part / 4.0))?,
        };
        let (viewport, canvas) = self.frame(area, pattern.rule)?;
        format::replace_file(path, |file| {
            let mut out = BufWriter::new(file);
            let mut ages = Ages::default();
            let progress = |part: f64| progress(0.25 + 0.75 * part);
            if self.kind == PictureKind::Gif {
                let mut animation = Animation::start(&canvas, self.fps, &mut out)?;
                run.for_each_frame(&progress, &mut |frame, universe| {
                    ages.update(&universe.paint(viewport), universe.generation(), universe.rule());
                    if frame >= warm_up { animation.add(&ages) } else { Ok(()) }
                })?;
                animation.finish()?;
            } else {
                run.for_each_frame(&progress, &mut |_, universe| {
                    ages.update(&universe.paint(viewport), universe.generation(), universe.rule());
                    Ok(())
                })?;
                canvas.write_png(&ages, &mut out)?;
            }
            out.flush()?;
            Ok(if self.kind == PictureKind::Gif { frames } else { 1 })
        })
    }

    /// The frames to run unseen, and then to film. An oscillator loops without a seam if it gets
    /// whole periods, and has run long enough before them for its colours to repeat too.
    fn plan(
        &self,
        pattern: &Pattern,
        settings: Settings,
        interrupt: &Interrupt,
    ) -> Result<(u64, u64), RecordError> {
        const MOST_CELLS_TO_TRY: u128 = 100_000;
        let frames = |generations: u64| generations.div_ceil(self.step).clamp(1, u64::MAX / 2);
        let is_worth_trying =
            self.kind == PictureKind::Gif && pattern.population() <= MOST_CELLS_TO_TRY;
        let identity = is_worth_trying
            .then(|| analysis::identify(pattern, LONGEST_LOOP, settings, interrupt))
            .transpose()?;
        let period = identity
            .filter(|identity| matches!(identity.kind, Kind::Oscillator | Kind::StillLife))
            .and_then(|identity| identity.period);
        Ok(match period.map(|period| period / gcd(period, self.step)) {
            Some(lap) => (
                FRAMES_REMEMBERED.next_multiple_of(lap),
                self.generations.map_or(1, frames).next_multiple_of(lap),
            ),
            None => {
                (0, frames(self.generations.unwrap_or(USUAL_GENERATIONS.saturating_mul(self.step))))
            }
        })
    }

    /// A GIF stops a step short of the end, where it starts again. A PNG shows the end itself.
    fn last_generation(&self, frames: u64) -> u64 {
        match self.kind {
            PictureKind::Gif => (frames - 1).saturating_mul(self.step),
            PictureKind::Png => self.generations.unwrap_or(0),
        }
    }

    fn frame(&self, area: Rect, rule: Rule) -> Result<(Viewport, Canvas), RecordError> {
        let side = area.width().max(area.height());
        let shift = if self.scale.is_some() {
            0
        } else {
            side.div_ceil(2 * USUAL_SIDE).next_power_of_two().ilog2()
        };
        let scale = self.scale.unwrap_or((USUAL_SIDE / side).clamp(1, LARGEST_USUAL_SCALE));
        let viewport = Viewport::covering(area, shift);
        let pixels = |dots: usize| {
            (dots as u64)
                .checked_mul(scale)
                .filter(|&pixels| pixels <= LONGEST_SIDE)
                .ok_or(RecordError::TooLarge)
        };
        let (width, height) = (pixels(viewport.width)? as u16, pixels(viewport.height)? as u16);
        let palette = Palette::of(self.theme, rule.transition());
        let colours =
            if rule.states() > 2 && shift == 0 { palette.of_states() } else { palette.of_ages() };
        let canvas = Canvas { width, height, scale: scale as usize, colours };
        Ok((viewport, canvas))
    }
}

struct Run<'a> {
    pattern: &'a Pattern,
    settings: Settings,
    interrupt: &'a Interrupt,
    step: u64,
    /// The first and last frames, counted from the pattern's generation.
    first: u64,
    last: u64,
}

impl Run<'_> {
    fn for_each_frame(
        &self,
        progress: &dyn Fn(f64),
        visit: &mut dyn FnMut(u64, &Universe) -> io::Result<()>,
    ) -> Result<(), RecordError> {
        let mut universe = Universe::with_settings(self.pattern, self.settings)?;
        let (mut done, mut next) = (0, self.first);
        for frame in 0.. {
            while done < next {
                done += universe
                    .advance_until(next - done, &self.interrupt.or_after(PROGRESS_INTERVAL))?;
                if self.interrupt.is_due() {
                    return Err(RecordError::Interrupted);
                }
                progress(done as f64 / self.last as f64);
            }
            visit(frame, &universe)?;
            if done == self.last {
                break;
            }
            next = done.saturating_add(self.step).min(self.last);
        }
        Ok(())
    }

    /// All that the pattern covers, with a margin.
    fn bounds(&self, progress: &dyn Fn(f64)) -> Result<Rect, RecordError> {
        let mut all: Option<Rect> = None;
        self.for_each_frame(progress, &mut |_, universe| {
            all = all.into_iter().chain(universe.extent()).reduce(Rect::union);
            Ok(())
        })?;
        let all = all.unwrap_or(Rect::centred(1, 1));
        Ok(all.grown(2 + (all.width().max(all.height()) / 50) as i64))
    }
}
