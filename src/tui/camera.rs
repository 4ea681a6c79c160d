//! Which part of the universe is on the screen, and how large.

use std::fmt;

use ratatui::layout::{Position, Size};

use crate::geometry::{Point, Rect};
use crate::raster::Viewport;

/// How cells are drawn. Larger is closer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Zoom(i8);

/// The shape that a dot of the viewport takes on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Glyphs {
    /// This many rows high, and twice as many columns wide.
    Blocks(u16),
    HalfBlocks,
    Braille,
}

impl Zoom {
    pub(super) const CLOSEST: Self = Self(4);
    pub(super) const LARGE: Self = Self(2);
    pub(super) const BLOCKS: Self = Self(1);
    pub(super) const HALF_BLOCKS: Self = Self(0);
    const FARTHEST: Self = Self(-1 - Viewport::MAX_SHIFT as i8);

    pub(super) fn by(self, steps: i8) -> Self {
        Self(self.0 + steps).clamp(Self::FARTHEST, Self::CLOSEST)
    }

    pub(super) fn glyphs(self) -> Glyphs {
        match self.0 {
            1.. => Glyphs::Blocks(self.0 as u16),
            0 => Glyphs::HalfBlocks,
            _ => Glyphs::Braille,
        }
    }

    /// A dot is `2^shift` cells on a side.
    pub(super) fn shift(self) -> u32 {
        (-1 - self.0).max(0) as u32
    }

    /// The dots that so many columns and rows of characters hold, as fractions.
    fn dots(self, columns: u16, rows: u16) -> (f64, f64) {
        let per_column = match self.glyphs() {
            Glyphs::Blocks(size) => 0.5 / f64::from(size),
            Glyphs::HalfBlocks => 1.0,
            Glyphs::Braille => 2.0,
        };
        (f64::from(columns) * per_column, f64::from(rows) * per_column * 2.0)
    }
}

/// Columns of characters to cells, so that half blocks are `1:1`.
impl fmt::Display for Zoom {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            1.. => write!(f, "{}:1", 2 * self.0),
            -12.. => write!(f, "1:{}", 1 << -self.0),
            _ => write!(f, "1:2^{}", -self.0),
        }
    }
}

/// The cells that fill a board at the zoom for soups.
pub(super) fn soup_size(board: Size) -> (u64, u64) {
    (board.width.max(1).into(), 2 * u64::from(board.height.max(1)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Camera {
    pub(super) centre: Point,
    pub(super) zoom: Zoom,
    /// In characters.
    pub(super) size: Size,
}

impl Camera {
    pub(super) fn new(size: Size) -> Self {
        Self { centre: Point::default(), zoom: Zoom::HALF_BLOCKS, size }
    }

    /// Includes the dots that the right and bottom edges cut off.
    pub(super) fn viewport(self) -> Viewport {
        let (width, height) = self.zoom.dots(self.size.width, self.size.height);
        Viewport {
            width: width.ceil() as usize,
            height: height.ceil() as usize,
            ..self.whole_dots()
        }
    }

    fn whole_dots(self) -> Viewport {
        let (width, height) = self.zoom.dots(self.size.width, self.size.height);
        Viewport::around(
            self.centre,
            (width as usize).max(1),
            (height as usize).max(1),
            self.zoom.shift(),
        )
    }

    /// The cells that are wholly in view.
    pub(super) fn visible(self) -> Rect {
        self.whole_dots().area()
    }

    /// The top left cell under a character of the board.
    pub(super) fn cell_at(self, at: Position) -> Point {
        let (column, row) = self.zoom.dots(at.x, at.y);
        Rect::WORLD.clamp(self.viewport().cell(column as i64, row as i64))
    }

    /// `cell`, moved by whole dots.
    pub(super) fn stepped(self, cell: Point, dx: i64, dy: i64) -> Point {
        let side = 1i64 << self.zoom.shift();
        Rect::WORLD.clamp(cell.offset(dx.saturating_mul(side), dy.saturating_mul(side)))
    }

    pub(super) fn pan(&mut self, dx: i64, dy: i64) {
        self.centre = self.stepped(self.centre, dx, dy);
    }

    /// Pans so that `cell` comes under a character.
    pub(super) fn pin(&mut self, cell: Point, at: Position) {
        let ((column, row), place) = (self.zoom.dots(at.x, at.y), self.viewport().place(cell));
        self.pan(place.x.saturating_sub(column as i64), place.y.saturating_sub(row as i64));
    }

    /// Pans as little as it takes to show `cell`.
    pub(super) fn reveal(&mut self, cell: Point) {
        let dots = self.whole_dots();
        let place = dots.place(cell);
        self.pan(
            place.x - place.x.clamp(0, dots.width as i64 - 1),
            place.y - place.y.clamp(0, dots.height as i64 - 1),
        );
    }

    /// Centres `area`, as large as it fits but no closer than `closest`.
    pub(super) fn fit(&mut self, area: Rect, closest: Zoom) {
        (self.centre, self.zoom) = (Rect::WORLD.clamp(area.centre()), closest);
        while !self.visible().encloses(area.intersection(Rect::WORLD).unwrap_or(area))
            && self.zoom > Zoom::FARTHEST
        {
            self.zoom = self.zoom.by(-1);
        }
    }

    /// Keeps `bounds` in view. Their centre may wander, and their size vary fourfold, before the
    /// view gives way, so a flickering outline does not shake it.
    pub(super) fn follow(&mut self, bounds: Rect) {
        let (mut fitted, longer_side) = (*self, bounds.width().max(bounds.height()));
        fitted.fit(bounds.grown(1 + (longer_side / 16) as i64), self.zoom.max(Zoom::BLOCKS));
        if fitted.zoom < self.zoom || fitted.zoom > self.zoom.by(2) {
            *self = fitted;
        }
        let (visible, aim) = (self.visible(), bounds.centre());
        let slack =
            |view: u64, pattern: u64| (view / 6).min(view.saturating_sub(pattern + 1) / 2) as i64;
        let (across, down) =
            (slack(visible.width(), bounds.width()), slack(visible.height(), bounds.height()));
        self.centre =
            Rect::spanning(aim.offset(-across, -down), aim.offset(across, down)).clamp(self.centre);
    }
}

/// How the camera moves by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tracking {
    Off,
    /// For a pattern that was just opened: backs off a little as it grows, and starts to follow
    /// if it leaves altogether.
    Lenient,
    Follow,
}

impl Tracking {
    pub(super) fn apply(&mut self, camera: &mut Camera, bounds: Rect) {
        if *self == Self::Lenient && !camera.visible().encloses(bounds) {
            if camera.visible().intersection(bounds).is_none()
                || !camera.visible().contains(bounds.centre())
                    && bounds.area() < camera.visible().area() / 4
            {
                *self = Self::Follow;
            } else if camera.zoom > Zoom::HALF_BLOCKS && bounds.area() > camera.visible().area() / 4
            {
                camera.zoom = camera.zoom.by(-1);
            }
        }
        if *self == Self::Follow {
            camera.follow(bounds);
        }
    }
}
