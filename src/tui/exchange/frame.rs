//! What goes to the worker for one frame, and what comes back.
//!
//! A frame takes two requests. The first steps the cells and tells where they are, so that a camera
//! which follows them can move. The second paints what the camera then sees.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::analysis::explain::Counts;
use crate::analysis::object_at;
use crate::document::Document;
use crate::document::saving::files::TimelineId;
use crate::document::time::destination::Destination;
use crate::document::time::graph::Graph;
use crate::geometry::{Point, Rect};
use crate::limits::Limit;
use crate::pattern::Pattern;
use crate::raster::{Raster, Viewport};
use crate::render::ages::Ages;
use crate::rule::Rule;

pub(crate) enum Request {
    Step(StepRequest),
    Paint(PaintRequest, Past),
}

#[derive(Clone, Copy)]
pub(crate) struct StepRequest {
    /// May be 0: the document still goes on towards any destination, and is observed.
    pub(crate) generations: u64,
    pub(crate) time_limit: Duration,
    /// Finding them can be slow, so it is done only for a camera that follows the cells.
    pub(crate) wants_bounds: bool,
}

pub(crate) struct Stepped {
    pub(crate) limit: Option<Limit>,
    pub(crate) is_between_steps: bool,
    pub(crate) bounds: Option<Rect>,
    pub(crate) observing_took: Duration,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PaintRequest {
    pub(crate) viewport: Viewport,
    /// The cell whose object is to be named.
    pub(crate) name_object_at: Option<Point>,
    /// The cell whose fate is to be put into words.
    pub(crate) explain_cell: Option<Point>,
    pub(crate) count_cells_in: Option<Rect>,
    pub(crate) wants_counts: bool,
    pub(crate) wants_graph: bool,
    pub(crate) wants_pattern: bool,
}

/// What the colours of a scene take from the one before it.
pub(crate) struct Past {
    ages: Arc<Ages>,
    timeline: TimelineId,
}

/// All that the screen shows of the document.
pub(crate) struct Scene {
    pub(crate) raster: Raster,
    /// Empty until [`Scene::after`].
    pub(crate) ages: Arc<Ages>,
    pub(crate) generation: u64,
    pub(crate) population: u128,
    pub(crate) selected_population: Option<u128>,
    /// Of the middle of the view, if that shows no cell.
    pub(crate) nearest_live_cell: Option<Point>,
    pub(crate) rule: Rule,
    pub(crate) title: Option<String>,
    pub(crate) path: Option<PathBuf>,
    pub(crate) has_unsaved_edits: bool,
    pub(crate) is_autosave_failing: bool,
    pub(crate) is_untouched_first_soup: bool,
    pub(crate) timeline: TimelineId,
    /// The start or the latest edit.
    pub(crate) keyframe: Pattern,
    pub(crate) destination: Option<Destination>,
    /// The period, once a bounded universe is known to repeat.
    pub(crate) period: Option<u64>,
    pub(crate) object: Option<String>,
    pub(crate) explanation: Option<String>,
    pub(crate) counts: Option<Counts>,
    pub(crate) graph: Option<Graph>,
    pub(crate) pattern: Option<Pattern>,
    pub(crate) painting_took: Duration,
}

impl Scene {
    pub(crate) fn paint(document: &mut Document, request: PaintRequest) -> Self {
        let start = Instant::now();
        let population = document.population();
        let raster = document.universe().paint(request.viewport);
        let mut nearest_live_cell = None;
        if population > 0 && raster.is_empty() {
            nearest_live_cell = document.nearest_live_cell(request.viewport.area().centre());
        }
        let selected = request.count_cells_in.map(|area| document.pattern().excerpt(area));
        let pattern = request.wants_pattern.then(|| document.pattern());
        let universe = document.universe();
        let explain = |cell| Counts::of(universe, Rect::at(cell, 1, 1)).sentence(cell);
        Self {
            raster,
            ages: Arc::default(),
            generation: universe.generation(),
            population,
            selected_population: selected.map(|selected| selected.population()),
            nearest_live_cell,
            rule: universe.rule(),
            title: document.title(),
            path: document.path().map(PathBuf::from),
            has_unsaved_edits: document.has_unsaved_edits(),
            is_autosave_failing: document.is_autosave_failing(),
            is_untouched_first_soup: document.is_untouched_first_soup(),
            timeline: document.timeline_id(),
            keyframe: document.latest_keyframe().clone(),
            destination: document.destination(),
            period: document.period(),
            object: request.name_object_at.and_then(|cell| object_at(universe, cell)),
            explanation: request.explain_cell.and_then(explain),
            counts: request.wants_counts.then(|| Counts::of(universe, request.viewport.area())),
            graph: request.wants_graph.then(|| document.graph().clone()),
            pattern,
            painting_took: start.elapsed(),
        }
    }

    pub(crate) fn past(&self) -> Past {
        Past { ages: self.ages.clone(), timeline: self.timeline }
    }

    /// Gives each dot its shade.
    pub(crate) fn after(mut self, past: &Past) -> Self {
        let start = Instant::now();
        let mut ages =
            if past.timeline == self.timeline { Ages::clone(&past.ages) } else { Ages::default() };
        ages.update(&self.raster, self.generation, self.rule);
        self.ages = Arc::new(ages);
        self.painting_took += start.elapsed();
        self
    }

    /// The generation that the user named, if the way there is not over.
    pub(crate) fn named_destination(&self) -> Option<Destination> {
        self.destination.filter(|destination| destination.was_named())
    }
}
