//! Which part of the universe is on the screen, and how large.

use crossterm::event::MouseEvent;
use ratatui::layout::{Position, Size};

use super::zoom::{DotShape, Surface, Zoom};
use crate::geometry::{Point, Rect};
use crate::raster::Viewport;
use crate::rule::{Neighbourhood, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Camera {
    pub(crate) centre: Point,
    pub(crate) zoom: Zoom,
    /// In characters.
    pub(crate) size: Size,
    pub(crate) surface: Surface,
    is_hexagonal: bool,
}

impl Camera {
    pub(crate) fn new(size: Size) -> Self {
        Self {
            centre: Point::default(),
            zoom: Zoom::HALF_ROW,
            size,
            surface: Surface::default(),
            is_hexagonal: false,
        }
    }

    pub(crate) fn adapt_to(&mut self, rule: Rule) {
        self.is_hexagonal = rule.transition().neighbourhood() == Neighbourhood::Hexagonal;
    }

    pub(crate) fn dot_shape(self) -> DotShape {
        DotShape::at(self.zoom, self.surface, self.is_hexagonal)
    }

    pub(crate) fn is_drawn_alike_on(self, surface: Surface) -> bool {
        Self { surface, ..self }.dot_shape() == self.dot_shape()
    }

    /// A dot is `2^shift` cells on a side.
    pub(crate) fn shift(self) -> u32 {
        self.dot_shape().shift(self.zoom)
    }

    /// Includes the dots that the right and bottom edges cut off.
    pub(crate) fn viewport(self) -> Viewport {
        let (width, height) =
            self.dot_shape().dots_in(self.size.width.into(), self.size.height.into());
        let whole = self.whole_dots();
        let slant = self.slant();
        Viewport {
            first: whole.first.offset(-(slant as i64), 0),
            width: width.ceil() as usize + slant,
            height: height.ceil() as usize,
            ..whole
        }
    }

    /// The dots by which the last row is shifted against the first, rounded up.
    fn slant(self) -> usize {
        let cut_off = self.dot_shape().columns_cut_off(self.size.height.saturating_sub(1));
        let (dots, _) = self.dot_shape().dots_in(cut_off.into(), 0.0);
        dots.ceil() as usize
    }

    /// The column and row of the dot under the pointer, with any fraction.
    fn dot_at(self, at: Pointer) -> (f64, f64) {
        let shape = self.dot_shape();
        let (column, row) = at.place(self.surface.character);
        shape.dots_in(column + f64::from(shape.columns_cut_off(at.character.y)), row)
    }

    fn whole_dots(self) -> Viewport {
        let (width, height) =
            self.dot_shape().dots_in(self.size.width.into(), self.size.height.into());
        Viewport::around(
            self.centre,
            (width as usize).saturating_sub(self.slant()).max(1),
            (height as usize).max(1),
            self.shift(),
        )
    }

    /// The cells that are wholly in view.
    pub(crate) fn visible(self) -> Rect {
        self.whole_dots().area()
    }

    /// The top left cell of the dot under the pointer.
    pub(crate) fn cell_at(self, at: Pointer) -> Point {
        let (column, row) = self.dot_at(at);
        Rect::WORLD.clamp(self.viewport().cell(column as i64, row as i64))
    }

    /// The dots that a key moves the cursor by. One pixel of many cells is too little to aim at.
    pub(crate) fn cursor_stride(self) -> i64 {
        match self.dot_shape() {
            DotShape::Pixels { character, .. } if self.shift() > 0 => {
                (character.width / 2).max(1).into()
            }
            _ => 1,
        }
    }

    /// Columns of characters to cells, or pixels to cells.
    pub(crate) fn scale_in_words(self) -> String {
        match (self.dot_shape(), self.shift()) {
            (DotShape::Pixels { scale, .. }, 0) => format!("{scale}px:1"),
            (DotShape::Pixels { .. }, shift @ ..=12) => format!("1px:{}", 1 << shift),
            (DotShape::Pixels { .. }, shift) => format!("1px:2^{shift}"),
            _ => self.zoom.to_string(),
        }
    }

    /// `cell`, moved by whole dots.
    pub(crate) fn stepped(self, cell: Point, dx: i64, dy: i64) -> Point {
        let side = 1i64 << self.shift();
        Rect::WORLD.clamp(cell.offset(dx.saturating_mul(side), dy.saturating_mul(side)))
    }

    pub(crate) fn pan(&mut self, dx: i64, dy: i64) {
        self.centre = self.stepped(self.centre, dx, dy);
    }

    /// Pans so that `cell` comes under the pointer.
    pub(crate) fn pin(&mut self, cell: Point, at: Pointer) {
        let (column, row) = self.dot_at(at);
        let place = self.viewport().place(cell);
        self.pan(place.x.saturating_sub(column as i64), place.y.saturating_sub(row as i64));
    }

    /// Pans as little as it takes to show `cell`.
    pub(crate) fn reveal(&mut self, cell: Point) {
        let dots = self.whole_dots();
        let place = dots.place(cell);
        self.pan(
            place.x - place.x.clamp(0, dots.width as i64 - 1),
            place.y - place.y.clamp(0, dots.height as i64 - 1),
        );
    }

    /// Centres `area`, as large as it fits but no closer than `closest`.
    pub(crate) fn fit(&mut self, area: Rect, closest: Zoom) {
        self.centre = Rect::WORLD.clamp(area.centre());
        self.zoom = closest;
        let area = area.intersection(Rect::WORLD).unwrap_or(area);
        while !self.visible().encloses(area) && self.zoom > Zoom::FARTHEST {
            self.zoom = self.zoom.by(-1);
        }
    }

    /// Keeps `bounds` in view. Their centre may wander, and their size vary fourfold, before the
    /// view gives way, so a flickering outline does not shake it.
    fn follow(&mut self, bounds: Rect) {
        let margin = 1 + (bounds.longer_side() / 16) as i64;
        let mut fitted = *self;
        fitted.fit(bounds.grown(margin), self.zoom.max(Zoom::ONE_ROW));
        if fitted.zoom < self.zoom || fitted.zoom > self.zoom.by(2) {
            *self = fitted;
        }
        let slack =
            |view: u64, pattern: u64| (view / 6).min(view.saturating_sub(pattern + 1) / 2) as i64;
        let across = slack(self.visible().width(), bounds.width());
        let down = slack(self.visible().height(), bounds.height());
        let aim = bounds.centre();
        let near_enough = Rect::spanning(aim.offset(-across, -down), aim.offset(across, down));
        self.centre = near_enough.clamp(self.centre);
    }
}

/// How the camera moves by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tracking {
    Off,
    /// For a pattern that was just opened or drawn: zooms out a little as it grows, and starts to
    /// follow if it is leaving.
    Automatic,
    Follow,
}

impl Tracking {
    pub(crate) fn apply(&mut self, camera: &mut Camera, bounds: Rect) {
        let visible = camera.visible();
        if *self == Self::Automatic && !visible.encloses(bounds) {
            let quarter_view = visible.area() / 4;
            let has_left = visible.intersection(bounds).is_none();
            let is_leaving = bounds.area() < quarter_view;
            if has_left || is_leaving {
                *self = Self::Follow;
            } else if camera.zoom > Zoom::HALF_ROW && bounds.area() > quarter_view {
                camera.zoom = camera.zoom.by(-1);
            }
        }
        if *self == Self::Follow {
            camera.follow(bounds);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pointer {
    pub(crate) character: Position,
    /// Within that character, where the terminal tells.
    pub(crate) pixel: Option<Position>,
}

impl Pointer {
    pub(crate) fn of(mouse: MouseEvent, pixel: Option<Position>) -> Self {
        Self { character: Position::new(mouse.column, mouse.row), pixel }
    }

    /// In columns and rows. Without a pixel, that is the character's top left corner.
    pub(crate) fn place(self, character: Size) -> (f64, f64) {
        let within =
            |pixel: u16, size: u16| (f64::from(pixel.min(size - 1)) + 0.5) / f64::from(size);
        let (x, y) = self.pixel.map_or((0.0, 0.0), |pixel| {
            (within(pixel.x, character.width), within(pixel.y, character.height))
        });
        (f64::from(self.character.x) + x, f64::from(self.character.y) + y)
    }
}

impl From<Position> for Pointer {
    fn from(character: Position) -> Self {
        Self { character, pixel: None }
    }
}
