//! What the screen shows of the world, taken while the world is at hand.

use std::sync::Arc;
use std::time::Instant;

use super::{Graph, Journey, World};
use crate::analysis::explain::Counts;
use crate::analysis::object_at;
use crate::geometry::{Point, Rect};
use crate::pattern::About;
use crate::raster::Raster;
use crate::rule::Rule;
use crate::tui::camera::{Camera, Glyphs, Tracking};

/// What is asked for.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::tui) struct Look {
    pub(in crate::tui) camera: Camera,
    pub(in crate::tui) tracking: Tracking,
    pub(in crate::tui) cursor: Point,
    pub(in crate::tui) explains: bool,
    pub(in crate::tui) graphs: bool,
    pub(in crate::tui) names_object: bool,
}

pub(in crate::tui) struct Scene {
    /// What was asked for, with the camera where its tracking has taken it.
    pub(in crate::tui) look: Look,
    pub(in crate::tui) raster: Raster,
    pub(in crate::tui) generation: u64,
    pub(in crate::tui) population: u128,
    pub(in crate::tui) rule: Rule,
    pub(in crate::tui) about: Arc<About>,
    pub(in crate::tui) lineage: u64,
    pub(in crate::tui) journey: Option<Journey>,
    /// The period, once a bounded universe is known to repeat.
    pub(in crate::tui) period: Option<u64>,
    pub(in crate::tui) object: Option<String>,
    /// For the cells in view, when they are large enough to mark.
    pub(in crate::tui) counts: Option<Counts>,
    pub(in crate::tui) explanation: Option<String>,
    pub(in crate::tui) graph: Option<Graph>,
}

impl World {
    pub(in crate::tui) fn look(&mut self, mut look: Look) -> Scene {
        let (start, universe) = (Instant::now(), &self.universe);
        let (generation, population, rule) =
            (universe.generation(), universe.population(), universe.rule());
        if look.tracking != Tracking::Off
            && let Some(bounds) = universe.bounds()
        {
            look.tracking.apply(&mut look.camera, bounds);
        }
        if self.period.is_none() && rule.finite_grid().is_some() {
            self.period = self.repeats.observe(universe, population);
        }
        self.story.graph.record(generation, population);

        let viewport = look.camera.viewport();
        let has_marks = look.explains
            && look.camera.zoom.glyphs() != Glyphs::Braille
            && viewport.width * viewport.height > 0;
        let scene = Scene {
            raster: universe.paint(viewport),
            about: universe.about().clone(),
            lineage: self.story.lineage,
            journey: self.journey,
            period: self.period,
            object: look.names_object.then(|| object_at(universe, look.cursor)).flatten(),
            counts: has_marks.then(|| Counts::of(universe, viewport.area())),
            explanation: look
                .explains
                .then(|| Counts::of(universe, Rect::at(look.cursor, 1, 1)).sentence(look.cursor))
                .flatten(),
            graph: look.graphs.then(|| self.story.graph.clone()),
            look,
            generation,
            population,
            rule,
        };
        self.look_cost = (self.look_cost * 3 + start.elapsed()) / 4;
        scene
    }
}
