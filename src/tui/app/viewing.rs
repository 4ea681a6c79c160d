//! The camera, the cursor and the theme.

use super::App;
use crate::geometry::{Point, Rect};
use crate::rule::Grid;
use crate::tui::camera::{Tracking, Zoom};
use crate::tui::world::{Look, World};

/// What there is to bring into view.
pub(super) struct Framing {
    bounds: Option<Rect>,
    grid: Option<Rect>,
    is_soup: bool,
}

impl Framing {
    pub(super) fn of(world: &World) -> Self {
        let grid = world.universe().rule().finite_grid().map(Grid::rect);
        Self { bounds: world.universe().bounds(), grid, is_soup: world.is_soup() }
    }

    /// Centres the pattern with some room around it, or its grid if that leaves the cells distinct.
    pub(super) fn fit(&self, look: &mut Look) {
        let margin = |bounds: Rect| {
            if self.is_soup { 0 } else { 1 + (bounds.width().max(bounds.height()) / 40) as i64 }
        };
        let pattern = self.bounds.map(|bounds| bounds.grown(margin(bounds)));
        let fitted = |area: Option<Rect>| {
            let mut camera = look.camera;
            camera.fit(area?, Zoom::LARGE);
            Some(camera)
        };
        let (of_grid, of_pattern) = (fitted(self.grid), fitted(pattern));
        let shows_enough = |zoom: Zoom| {
            zoom >= Zoom::HALF_BLOCKS || of_pattern.is_none_or(|camera| camera.zoom <= zoom.by(1))
        };
        look.camera = of_grid
            .filter(|camera| shows_enough(camera.zoom))
            .or(of_pattern)
            .unwrap_or(look.camera);
        if !look.camera.visible().contains(look.cursor) {
            look.cursor = look.camera.centre;
        }
    }

    /// For a pattern that is new on the screen.
    pub(super) fn present(&self, look: &mut Look) {
        self.fit(look);
        look.cursor = look.camera.centre;
        look.tracking =
            if self.grid.is_some() || self.is_soup { Tracking::Off } else { Tracking::Lenient };
    }

    /// For cells that have changed under the camera: moves it only if it has lost them.
    pub(super) fn recover(&self, look: &mut Look) {
        if self.bounds.is_some_and(|bounds| look.camera.visible().intersection(bounds).is_none()) {
            self.fit(look);
        }
    }
}

impl App {
    /// The cursor, brought back into view and onto the grid if it was left behind.
    pub(super) fn cursor(&mut self) -> Point {
        self.place_cursor(self.look.camera.visible().clamp(self.look.cursor));
        self.look.cursor
    }

    pub(super) fn place_cursor(&mut self, cell: Point) {
        self.look.cursor = self.scene.rule.area().clamp(cell);
        self.editor.drag_selection_to(self.look.cursor);
    }

    /// Once the user steers, the camera stops moving by itself.
    pub(super) fn take_camera(&mut self) {
        self.look.tracking = Tracking::Off;
    }

    pub(super) fn move_cursor(&mut self, dx: i64, dy: i64) {
        let (from, before) = (self.cursor(), self.look.camera);
        self.place_cursor(before.stepped(from, dx, dy));
        self.look.camera.reveal(self.look.cursor);
        if self.look.camera != before || self.look.tracking == Tracking::Lenient {
            self.take_camera();
        }
    }

    /// By an eighth of the view, and the cursor comes along.
    pub(super) fn pan(&mut self, right: i64, down: i64) {
        let (cursor, dots) = (self.cursor(), self.look.camera.viewport());
        let stride = (dots.width.min(2 * dots.height) as i64 / 8).max(1);
        self.take_camera();
        self.look.camera.pan(right * stride, down * stride);
        self.place_cursor(self.look.camera.stepped(cursor, right * stride, down * stride));
    }

    /// Closer on the cursor, or away from the middle of the view.
    pub(super) fn zoom(&mut self, steps: i8) {
        if steps > 0 {
            self.look.camera.centre = self.cursor();
        }
        self.take_camera();
        self.look.camera.zoom = self.look.camera.zoom.by(steps);
    }

    pub(super) fn fit(&mut self) {
        self.with_world(|world| Ok(Framing::of(world)), |app, framing| framing.fit(&mut app.look));
    }

    pub(super) fn toggle_follow(&mut self) {
        let follows = self.look.tracking != Tracking::Follow;
        self.look.tracking = if follows { Tracking::Follow } else { Tracking::Off };
        self.say(if follows { "following the pattern" } else { "no longer following" });
    }

    pub(super) fn restart(&mut self) {
        self.go_to(|world| world.first_generation().into());
        self.with_world(
            |world| Ok(Framing::of(world)),
            |app, framing| {
                // The camera may have backed away from a pattern that was growing.
                let camera = app.look.camera;
                let is_speck = camera.zoom < Zoom::HALF_BLOCKS
                    && framing.bounds.is_some_and(|bounds| camera.visible().encloses(bounds));
                if is_speck { framing.fit(&mut app.look) } else { framing.recover(&mut app.look) }
            },
        );
    }

    pub(super) fn next_theme(&mut self) {
        self.skin = self.skin.next();
        self.say(self.skin.description());
    }
}
