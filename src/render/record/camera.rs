//! Turns each frame's cells into pixels, from a place that may move.

use super::shoot::RecordError;
use crate::format::picture::LONGEST_SIDE;
use crate::geometry::{Point, Rect};
use crate::limits::Limit;
use crate::pattern::Pattern;
use crate::raster::{Raster, Viewport};
use crate::render::ages::Ages;
use crate::render::bitmap::Bitmap;
use crate::render::image::Image;
use crate::render::palette::Palette;
use crate::rule::Rule;
use crate::universe::Universe;

/// The longer side that is aimed at, in pixels.
const USUAL_SIDE: u64 = 720;
const LARGEST_USUAL_SCALE: u64 = 24;

/// So many cells in so many generations, of which there is at least one.
#[derive(Clone, Copy)]
pub(super) struct Velocity {
    pub(super) cells: (i64, i64),
    pub(super) generations: u64,
}

impl Velocity {
    pub(super) const ZERO: Self = Self { cells: (0, 0), generations: 1 };

    /// The whole cells that are covered in `time`.
    fn travel(self, time: u64) -> Point {
        let along = |cells: i64| {
            let whole = (i128::from(cells) * i128::from(time)).div_euclid(self.generations.into());
            whole.clamp((-i64::MAX).into(), i64::MAX.into()) as i64
        };
        Point::new(along(self.cells.0), along(self.cells.1))
    }

    /// The pixels that are covered besides those, at `scale` to a cell.
    fn pixels_beyond(self, time: u64, scale: usize) -> (usize, usize) {
        let generations = i128::from(self.generations);
        let along = |cells: i64| {
            let rest = (i128::from(cells) * i128::from(time)).rem_euclid(generations);
            (rest * scale as i128 / generations) as usize
        };
        (along(self.cells.0), along(self.cells.1))
    }

    /// Where an area was at time 0, if it is here at `time`.
    pub(super) fn traced_back(self, area: Rect, time: u64) -> Rect {
        let travel = self.travel(time);
        area.offset(-travel.x, -travel.y)
    }
}

#[derive(Clone)]
pub(super) struct Camera {
    /// At time 0.
    viewport: Viewport,
    velocity: Velocity,
    /// Pixels to a dot.
    scale: usize,
    rule: Rule,
    ages: Ages,
    /// Of the latest frame.
    time: u64,
}

impl Camera {
    /// It shows `area` at time 0.
    pub(super) fn new(
        area: Rect,
        velocity: Velocity,
        scale: Option<u64>,
        rule: Rule,
    ) -> Result<Self, RecordError> {
        let side = area.longer_side();
        let shift = match scale {
            Some(_) => 0,
            None => side.div_ceil(2 * USUAL_SIDE).next_power_of_two().ilog2(),
        };
        let scale = scale.unwrap_or((USUAL_SIDE / side).clamp(1, LARGEST_USUAL_SCALE));
        let viewport = Viewport::covering(area, shift);
        if (viewport.width.max(viewport.height) as u64).saturating_mul(scale) > LONGEST_SIDE {
            return Err(RecordError::TooLarge);
        }
        Ok(Self { viewport, velocity, scale: scale as usize, rule, ages: Ages::default(), time: 0 })
    }

    fn moves(&self) -> bool {
        self.velocity.cells != (0, 0)
    }

    /// Takes in a frame. The colours depend on those before it too.
    pub(super) fn watch(&mut self, time: u64, universe: &Universe) -> Result<(), Limit> {
        let travel = self.velocity.travel(time);
        let Viewport { first, width, height, shift } = self.viewport;
        let raster = if !self.moves() {
            universe.paint(self.viewport)
        } else if shift == 0 {
            // Between two cells, the camera sees part of one more.
            let first = first.offset(travel.x, travel.y);
            universe.paint(Viewport { first, width: width + 1, height: height + 1, shift })
        } else {
            // Large dots have fixed places, and a ship must fall on them alike in each period.
            let cells = universe.pattern().unmarked_cells().moved(-travel.x, -travel.y)?;
            Raster::of(&cells, self.viewport)
        };
        self.ages.update(&raster, universe.generation(), self.rule);
        self.time = time;
        Ok(())
    }

    /// Whether the latest frames of the two have the same dots.
    pub(super) fn sees_the_same_as(&self, other: &Self) -> bool {
        self.ages.codes() == other.ages.codes()
    }

    /// The cells of the latest frame, without their description. `None` if a dot holds several.
    pub(super) fn cells_in_view(&self, universe: &Universe) -> Option<Pattern> {
        (self.viewport.shift == 0).then(|| {
            let whole = universe.pattern();
            let cells = whole.cells.within(self.ages.viewport().area());
            Pattern { cells, about: Default::default(), ..whole }
        })
    }

    /// The latest frame.
    pub(super) fn bitmap(&self, palette: &Palette) -> Bitmap {
        let image = Image::without_edge(&self.ages, self.rule);
        let width = self.viewport.width * self.scale;
        let height = self.viewport.height * self.scale;
        match self.velocity.pixels_beyond(self.time, self.scale) {
            (0, 0) => Bitmap::of(&image, self.scale, width, height, palette),
            (left, top) => Bitmap::of(&image, self.scale, left + width, top + height, palette)
                .cropped(left, top, width, height),
        }
    }
}
