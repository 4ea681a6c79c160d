//! What the user is looking at: the camera, the cursor and the open panels.

use ratatui::layout::{Position, Size};

use crate::document::saving::files::TimelineId;
use crate::format::viewer_script::ViewerScript;
use crate::geometry::{Point, Rect};
use crate::rule::Rule;
use crate::tui::launch::Mode;
use crate::tui::viewport::camera::Pointer;
use crate::tui::viewport::camera::{Camera, Tracking};
use crate::tui::viewport::extent::Extent;
use crate::tui::viewport::layout::{self, Areas, Panels};
use crate::tui::viewport::zoom::{Surface, Zoom};

/// All that it takes to look at the same place again.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::tui) struct View {
    centre: Point,
    zoom: Zoom,
    cursor: Point,
    tracking: Tracking,
}

pub(in crate::tui) struct Viewing {
    screen: Size,
    mode: Mode,
    panels: Panels,
    camera: Camera,
    tracking: Tracking,
    /// The user has zoomed since the pattern was presented, so drawing leaves the zoom alone.
    is_zoom_chosen: bool,
    cursor: Point,
    /// Where the mouse is, if it has moved since the cursor last did.
    pointer: Option<Pointer>,
    /// The user has moved the cursor or the mouse, and so may care where it is.
    has_been_aimed: bool,
    /// What was last fitted, and the camera that showed it.
    fitted: Option<(Extent, Camera)>,
    /// The camera that last showed the bulk of the cells without the rest.
    on_bulk: Option<Camera>,
    /// The camera and the position as the last zoom of a dive left them.
    dive: Option<(Camera, Point)>,
    /// The cell that the cursor last jumped to.
    jumped_to: Option<Point>,
    /// The cells that exist, which the cursor never leaves.
    cursor_limits: Rect,
    /// The timeline that was last cleared, to be drawn on.
    drawing: Option<TimelineId>,
}

impl Viewing {
    pub(in crate::tui) fn new(screen: Size, mode: Mode) -> Self {
        let panels = Panels::default();
        Self {
            screen,
            mode,
            panels,
            camera: Camera::new(Areas::new(screen, mode, panels).canvas.as_size()),
            tracking: Tracking::Off,
            is_zoom_chosen: false,
            cursor: Point::default(),
            pointer: None,
            fitted: None,
            on_bulk: None,
            dive: None,
            jumped_to: None,
            has_been_aimed: false,
            cursor_limits: Rect::WORLD,
            drawing: None,
        }
    }

    pub(in crate::tui) fn screen(&self) -> Size {
        self.screen
    }

    pub(in crate::tui) fn mode(&self) -> Mode {
        self.mode
    }

    pub(in crate::tui) fn panels(&self) -> Panels {
        self.panels
    }

    pub(in crate::tui) fn camera(&self) -> Camera {
        self.camera
    }

    pub(in crate::tui) fn tracking(&self) -> Tracking {
        self.tracking
    }

    pub(in crate::tui) fn cursor(&self) -> Point {
        self.cursor
    }

    /// The cell under the mouse if that moved last, and else the cursor's.
    pub(in crate::tui) fn position(&self) -> Point {
        self.pointer.map_or(self.cursor, |at| self.cell_under(at))
    }

    pub(in crate::tui) fn point_at(&mut self, at: Pointer) {
        self.pointer = self.areas().canvas.contains(at.character).then_some(at);
        self.has_been_aimed = true;
    }

    pub(in crate::tui) fn has_been_aimed(&self) -> bool {
        self.has_been_aimed
    }

    /// A character can hold several cells. Unless the pixel is known, it stands for the first. If
    /// the cursor is on one of them it stands for that, so that the keys can reach them all.
    pub(in crate::tui) fn cell_under(&self, at: Pointer) -> Point {
        let first = self.camera.cell_at(at);
        if self.camera.zoom >= Zoom::ONE_ROW || at.pixel.is_some() {
            return first;
        }
        let Position { x, y } = at.character;
        let beyond = self.camera.cell_at(Position::new(x + 1, y + 1).into());
        let last = Point::new((beyond.x - 1).max(first.x), (beyond.y - 1).max(first.y));
        if Rect::spanning(first, last).contains(self.cursor) { self.cursor } else { first }
    }

    pub(in crate::tui) fn view(&self) -> View {
        let Camera { centre, zoom, .. } = self.camera;
        View { centre, zoom, cursor: self.cursor, tracking: self.tracking }
    }

    pub(in crate::tui) fn return_to(&mut self, view: View) {
        self.camera.centre = view.centre;
        self.camera.zoom = view.zoom;
        self.tracking = view.tracking;
        self.place_cursor(view.cursor);
    }

    pub(in crate::tui) fn areas(&self) -> Areas {
        Areas::new(self.screen, self.mode, self.panels)
    }

    /// The size of a soup that fills the screen.
    pub(in crate::tui) fn soup_size(&self) -> (u64, u64) {
        layout::soup_size(self.screen, self.mode)
    }

    pub(in crate::tui) fn resize(&mut self, screen: Size) {
        self.screen = screen;
        self.camera.size = self.areas().canvas.as_size();
    }

    pub(in crate::tui) fn set_panels(&mut self, panels: Panels) {
        self.panels = panels;
        self.camera.size = self.areas().canvas.as_size();
    }

    /// Pixels and braille have different scales, so a view that was fitted is fitted again.
    pub(in crate::tui) fn set_surface(&mut self, surface: Surface) {
        let fitted = self.fitted.filter(|&(_, camera)| camera == self.camera);
        self.camera.surface = surface;
        if let Some((extent, _)) = fitted {
            self.fit(extent);
        }
    }

    pub(in crate::tui) fn adapt_to(&mut self, rule: Rule) {
        self.cursor_limits = rule.area();
        self.camera.adapt_to(rule);
    }

    pub(in crate::tui) fn place_cursor(&mut self, cell: Point) {
        self.cursor = self.cursor_limits.clamp(cell);
        self.pointer = None;
    }

    /// The camera may have left it behind. Gives where it then is.
    pub(in crate::tui) fn bring_cursor_into_view(&mut self) -> Point {
        self.place_cursor(self.camera.visible().clamp(self.cursor));
        self.cursor
    }

    /// Puts the cursor on `cell`, and pans as little as it takes to show it.
    pub(in crate::tui) fn reveal(&mut self, cell: Point) {
        self.place_cursor(cell);
        self.has_been_aimed = true;
        self.camera.reveal(self.cursor);
    }

    /// Puts the cursor on `cell`, and the middle of the view too unless it is in view.
    pub(in crate::tui) fn jump_to(&mut self, cell: Point) {
        self.place_cursor(cell);
        self.jumped_to = Some(self.cursor);
        self.has_been_aimed = true;
        self.stop_tracking();
        if !self.camera.visible().contains(self.cursor) {
            self.camera.centre = self.cursor;
        }
    }

    /// By whole dots.
    pub(in crate::tui) fn move_cursor(&mut self, dx: i64, dy: i64) {
        let from = self.bring_cursor_into_view();
        let before = self.camera;
        let stride = before.cursor_stride();
        self.reveal(before.stepped(from, dx.saturating_mul(stride), dy.saturating_mul(stride)));
        if self.camera != before || self.tracking == Tracking::Automatic {
            self.stop_tracking();
        }
    }

    /// Once the user steers, the camera stops moving by itself.
    pub(in crate::tui) fn stop_tracking(&mut self) {
        self.tracking = Tracking::Off;
    }

    pub(in crate::tui) fn follow(&mut self) {
        self.tracking = Tracking::Follow;
    }

    /// Lets the camera move by itself, now that the live cells lie within `bounds`.
    pub(in crate::tui) fn track(&mut self, bounds: Rect) {
        self.tracking.apply(&mut self.camera, bounds);
    }

    /// By an eighth of the view, and the cursor comes along.
    pub(in crate::tui) fn pan(&mut self, right: i64, down: i64) {
        let cursor = self.bring_cursor_into_view();
        let dots = self.camera.viewport();
        let stride = (dots.width.min(2 * dots.height) as i64 / 8).max(1);
        self.stop_tracking();
        let (dx, dy) = (right.saturating_mul(stride), down.saturating_mul(stride));
        self.camera.pan(dx, dy);
        self.place_cursor(self.camera.stepped(cursor, dx, dy));
    }

    /// Pans so that `cell` comes under a character.
    pub(in crate::tui) fn pin(&mut self, cell: Point, at: Pointer) {
        self.camera.pin(cell, at);
    }

    /// Closer on the cursor, or away from the middle of the view.
    pub(in crate::tui) fn zoom_to(&mut self, zoom: Zoom) {
        if zoom > self.camera.zoom {
            self.camera.centre = self.bring_cursor_into_view();
        }
        self.stop_tracking();
        self.camera.zoom = zoom;
        self.is_zoom_chosen = true;
    }

    /// The cell under the character `at` stays there.
    pub(in crate::tui) fn zoom_at(&mut self, at: Pointer, steps: i8) {
        let cell = self.camera.cell_at(at);
        self.camera.zoom = self.camera.zoom.by(steps);
        self.camera.pin(cell, at);
        self.stop_tracking();
        self.is_zoom_chosen = true;
    }

    /// Whether zooming in, at the pointer or else the cursor, is a dive: one that began too far out
    /// to aim at a cell, and has not been steered since. A jump aims exactly from any distance.
    pub(in crate::tui) fn is_diving(&self, at: Option<Pointer>) -> bool {
        let is_exact = at.is_none() && self.jumped_to == Some(self.cursor);
        let is_far = self.camera.zoom < Zoom::HALF_ROW.by(-1);
        !is_exact && (is_far || self.dive == Some((self.camera, self.aim(at))))
    }

    pub(in crate::tui) fn aim(&self, at: Option<Pointer>) -> Point {
        at.map_or(self.cursor, |at| self.camera.cell_at(at))
    }

    /// Ends a zoom of a dive. Any `cell` comes under the pointer, or else to the middle.
    pub(in crate::tui) fn dive_to(&mut self, cell: Option<Point>, at: Option<Pointer>) {
        match (cell, at) {
            (Some(cell), Some(at)) => self.camera.pin(cell, at),
            (Some(cell), None) => {
                self.camera.centre = cell;
                self.place_cursor(cell);
            }
            (None, _) => {}
        }
        self.dive = Some((self.camera, self.aim(at)));
    }

    pub(in crate::tui) fn is_zoom_chosen(&self) -> bool {
        self.is_zoom_chosen
    }

    /// Comes close enough for the mouse to reach every cell, around the middle of the view.
    pub(in crate::tui) fn prepare_to_draw(&mut self, blank: Extent) {
        self.drawing = Some(blank.timeline);
        self.adapt_to(blank.rule);
        self.stop_tracking();
        self.camera.zoom = self.camera.zoom.max(Zoom::ONE_ROW);
        self.is_zoom_chosen = false;
        if !self.camera.visible().contains(self.cursor) {
            self.place_cursor(self.camera.centre);
        }
    }

    /// Comes as close for a click on `cell`, which stays under the pointer. Tells whether it did.
    pub(in crate::tui) fn prepare_to_draw_at(&mut self, cell: Point, at: Pointer) -> bool {
        if self.is_zoom_chosen || self.camera.zoom >= Zoom::ONE_ROW || at.pixel.is_some() {
            return false;
        }
        self.camera.zoom = Zoom::ONE_ROW;
        self.camera.pin(cell, at);
        true
    }

    pub(in crate::tui) fn could_lose_drawing(&self) -> bool {
        self.drawing.is_some() && self.tracking == Tracking::Off
    }

    /// For cells that are about to move. If some are out of view, the user has chosen to look away.
    pub(in crate::tui) fn keep_drawing_in_view(&mut self, extent: Extent) {
        let is_in_view = extent.bounds.is_some_and(|bounds| self.camera.visible().encloses(bounds));
        if is_in_view && self.drawing == Some(extent.timeline) {
            self.tracking = Tracking::Automatic;
        }
    }

    /// Backs away, if that is what it takes to show all of `area`.
    pub(in crate::tui) fn make_room_for(&mut self, area: Rect) {
        if !self.camera.visible().encloses(area) {
            self.camera.fit(area, self.camera.zoom);
        }
    }

    pub(in crate::tui) fn fit(&mut self, extent: Extent) {
        self.adapt_to(extent.rule);
        self.camera = extent.fitted(self.camera);
        self.fitted = Some((extent, self.camera));
        if !self.camera.visible().contains(self.cursor) {
            self.cursor = self.camera.centre;
        }
    }

    /// Fits `bulk` if that shows it larger, unless it has just been fitted. Tells whether it did.
    pub(in crate::tui) fn fit_bulk_or_all(&mut self, all: Extent, bulk: Option<Rect>) -> bool {
        let part = Extent { bounds: bulk.or(all.bounds), ..all };
        let fits_part = self.on_bulk != Some(self.camera)
            && part.fitted(self.camera).zoom > all.fitted(self.camera).zoom;
        self.fit(if fits_part { part } else { all });
        self.on_bulk = fits_part.then_some(self.camera);
        if fits_part {
            self.stop_tracking();
        }
        fits_part
    }

    /// Shows `area` and stays on it. A few cells are shown larger than a fit would show them.
    pub(in crate::tui) fn frame(&mut self, area: Rect) {
        self.camera.fit(area, Zoom::ONE_ROW.by(2));
        self.is_zoom_chosen = true;
        self.stop_tracking();
        self.place_cursor(self.camera.centre);
    }

    /// For a pattern that is new on the screen.
    pub(in crate::tui) fn present(&mut self, extent: Extent) {
        self.fit(extent);
        self.cursor = self.camera.centre;
        self.is_zoom_chosen = false;
        let stays_put = extent.grid().is_some() || extent.is_soup;
        self.tracking = if stays_put { Tracking::Off } else { Tracking::Automatic };
    }

    /// For a pattern that has just been presented. A view that its author chose stays put.
    pub(in crate::tui) fn follow_script(&mut self, script: ViewerScript) {
        if script.x.is_none() && script.y.is_none() && script.zoom.is_none() {
            return;
        }
        let Camera { centre, zoom, .. } = self.camera;
        let centre = Point::new(script.x.unwrap_or(centre.x), script.y.unwrap_or(centre.y));
        self.return_to(View {
            centre: Rect::WORLD.clamp(centre),
            zoom: script.zoom.map_or(zoom, Zoom::of_pixels),
            cursor: centre,
            tracking: Tracking::Off,
        });
    }

    /// For cells that have changed under the camera: moves it only if none is in view.
    pub(in crate::tui) fn fit_if_lost(&mut self, extent: Extent) {
        if extent.bounds.is_some_and(|bounds| self.camera.visible().intersection(bounds).is_none())
        {
            self.fit(extent);
        }
    }
}
