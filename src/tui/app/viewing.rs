//! The camera, the cursor, and the ways of looking closer.

use super::App;
use crate::analysis::{self, Kind};
use crate::rule::Grid;
use crate::text::counted;
use crate::tui::camera::{Tracking, Zoom};
use crate::tui::overlay::{Overlay, Page};
use crate::tui::world::{Look, World};
use crate::{Pattern, Point, Rect};

/// What there is to bring into view.
pub(super) struct Framing {
    bounds: Option<Rect>,
    grid: Option<Rect>,
    is_soup: bool,
}

impl Framing {
    pub(super) fn of(world: &World) -> Self {
        let grid = world.universe().rule().grid.filter(|grid| grid.is_finite()).map(Grid::rect);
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
            |app, framing| framing.recover(&mut app.look),
        );
    }

    pub(super) fn next_theme(&mut self) {
        self.skin = self.skin.next();
        self.say(self.skin.description());
    }

    /// Pauses and comes close enough to read the numbers, which is what a first look needs.
    pub(super) fn toggle_explain(&mut self) {
        self.look.explains = !self.look.explains;
        if self.look.explains {
            self.pause();
            if self.look.camera.zoom < Zoom::BLOCKS {
                self.zoom(1);
                self.look.camera.zoom = Zoom::BLOCKS;
            }
        }
    }

    pub(super) fn show_info(&mut self) {
        self.with_world(
            |world| Ok(world.pattern()),
            |app, pattern| {
                let facts =
                    pattern.facts().into_iter().map(|(label, value)| format!("{label:12}{value}"));
                let comments = pattern.comments().iter().take(2000).cloned();
                let gap = (!pattern.comments().is_empty()).then(String::new);
                app.overlay = Some(Overlay::Page(Page::new(
                    "About this pattern",
                    facts.chain(gap).chain(comments).collect(),
                )));
            },
        );
    }

    /// A selection is identified as it would be alone on the plane.
    pub(super) fn identify(&mut self) {
        let selection = self.editor.selected();
        self.pause();
        self.with_world(
            move |world| {
                let whole = world.pattern();
                let part = selection.map(|area| Pattern {
                    cells: whole.cells.within(area),
                    rule: whole.rule.on(None),
                    ..whole.clone()
                });
                Ok((part.unwrap_or(whole), world.universe().settings()))
            },
            move |app, (pattern, settings)| {
                let (generation, population) = (pattern.generation, pattern.population());
                let work = move |interrupt: &_| {
                    analysis::identify(&pattern, analysis::DEFAULT_LIMIT, settings, interrupt)
                };
                app.start_task("identifying", work, move |app, outcome| match outcome {
                    Err(limit) => app.warn(limit),
                    Ok(_) if population == 0 => app.say("there are no live cells to identify"),
                    Ok(identity) => {
                        let is_past = identity.kind == Kind::Settles
                            && identity.settles_at == Some(generation);
                        let verdict = if is_past {
                            format!("has settled, with {}", counted(population, "cell"))
                        } else {
                            identity.to_string()
                        };
                        let gap = (!identity.census.is_empty()).then(String::new);
                        let lines = [verdict]
                            .into_iter()
                            .chain(identity.apgcode.clone())
                            .chain(gap)
                            .chain(identity.census_lines());
                        let title =
                            if selection.is_some() { "The selection" } else { "The pattern" };
                        app.overlay.get_or_insert(Overlay::Page(Page::new(title, lines.collect())));
                    }
                });
            },
        );
    }
}
