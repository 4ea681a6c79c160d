//! The copies of an object that can be walked through, and when they are where they were found.

use std::sync::Arc;

use crate::analysis::Place;
use crate::analysis::find::{self, Part};
use crate::cells::Cells;
use crate::document::Document;
use crate::document::saving::files::TimelineId;
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::text::grouped;
use crate::tui::exchange::frame::Scene;

/// The cells of every generation from here on follow from this, until there is an edit.
#[derive(Clone)]
pub(crate) struct Future {
    timeline: TimelineId,
    /// The start or the latest edit.
    keyframe: Pattern,
}

impl Future {
    pub(crate) fn of(document: &Document) -> Self {
        Self { timeline: document.timeline_id(), keyframe: document.latest_keyframe().clone() }
    }

    pub(crate) fn holds_in(&self, document: &Document) -> bool {
        self.follows_from(document.timeline_id(), document.latest_keyframe())
    }

    pub(crate) fn has_transition_of(&self, document: &Document) -> bool {
        self.keyframe.rule.transition() == document.universe().rule().transition()
    }

    pub(crate) fn is_shown_in(&self, scene: &Scene) -> bool {
        self.follows_from(scene.timeline, &scene.keyframe)
    }

    fn follows_from(&self, timeline: TimelineId, keyframe: &Pattern) -> bool {
        let Pattern { generation, rule, cells, .. } = &self.keyframe;
        (self.timeline, *generation, *rule) == (timeline, keyframe.generation, keyframe.rule)
            && *cells == keyframe.cells
    }
}

#[derive(Clone)]
pub(crate) struct Matches {
    /// Never empty.
    places: Arc<[Place]>,
    index: usize,
    future: Future,
    generation: u64,
    /// `None` for a row of a census. Else its copies are in the order of the places.
    found: Option<(Arc<Part>, Arc<find::Copies>)>,
}

/// Which of the copies that are found is shown first.
#[derive(Clone, Copy)]
pub(crate) enum Aim {
    Nearest(Point),
    /// So many on, in reading order, from a corner that may no longer have a copy.
    Past(Point, i64),
}

impl Matches {
    /// `None` if there are no places.
    pub(crate) fn new(places: &[Place], future: &Future, generation: u64) -> Option<Self> {
        let (places, future) = (Arc::<[Place]>::from(places), future.clone());
        (!places.is_empty()).then_some(Self { places, index: 0, future, generation, found: None })
    }

    /// The `copies` of `part` in `pattern`.
    pub(crate) fn of_copies(
        part: Arc<Part>,
        copies: find::Copies,
        pattern: &Pattern,
        future: &Future,
    ) -> Option<Self> {
        let place = |copy: &find::Match| {
            let (cell, _) = copy.cells(&part, pattern.rule.on(None)).next()?;
            Some(Place { area: copy.bounds, cell }.resolved(pattern.rule))
        };
        let places: Vec<Place> = copies.listed.iter().map(place).collect::<Option<_>>()?;
        let matches = Self::new(&places, future, pattern.generation)?;
        Some(Self { found: Some((part, Arc::new(copies))), ..matches })
    }

    pub(crate) fn aimed(self, aim: Aim) -> Self {
        match aim {
            Aim::Nearest(point) => {
                let distance = |&index: &usize| {
                    let nearest = self.places[index].area.clamp(point);
                    nearest.x.abs_diff(point.x).max(nearest.y.abs_diff(point.y))
                };
                Self { index: (0..self.places.len()).min_by_key(distance).unwrap_or(0), ..self }
            }
            Aim::Past(corner, steps) => {
                let order =
                    |place: &&Place| (place.area.top, place.area.left).cmp(&(corner.y, corner.x));
                let before = self.places.iter().filter(|place| order(place).is_lt()).count() as i64;
                let is_gone = !self.places.iter().any(|place| order(&place).is_eq());
                self.moved_on(before).moved_on(steps - i64::from(is_gone && steps > 0))
            }
        }
    }

    /// What was looked for, unless these were counted in a census.
    pub(crate) fn part(&self) -> Option<&Arc<Part>> {
        self.found.as_ref().map(|(part, _)| part)
    }

    /// The cells of the present copy, in one piece even if it lies across an edge.
    pub(crate) fn cells(&self, rule: Rule) -> Option<Cells> {
        let (part, copies) = self.found.as_ref()?;
        let copy = copies.listed[self.index];
        let corner = self.place().area.corner();
        let (dx, dy) = (corner.x - copy.bounds.left, corner.y - copy.bounds.top);
        Some(
            copy.cells(part, rule.on(None)).map(|(at, state)| (at.offset(dx, dy), state)).collect(),
        )
    }

    pub(crate) fn are_true_of(&self, document: &Document) -> bool {
        self.generation == document.generation() && self.future.holds_in(document)
    }

    pub(crate) fn place(&self) -> Place {
        self.places[self.index]
    }

    pub(crate) fn future(&self) -> &Future {
        &self.future
    }

    pub(crate) fn generation(&self) -> u64 {
        self.generation
    }

    /// The first comes again after the last.
    pub(crate) fn moved_on(self, steps: i64) -> Self {
        let index = (self.index as i128 + i128::from(steps)).rem_euclid(self.places.len() as i128);
        Self { index: index as usize, ..self }
    }

    /// Whether the present match is still true, and is what is selected.
    pub(crate) fn is_highlighted(&self, scene: &Scene, selected: Option<Rect>) -> bool {
        selected == Some(self.place().area)
            && scene.generation == self.generation
            && self.future.is_shown_in(scene)
    }

    /// Such as "2 of 7".
    pub(crate) fn position(&self) -> String {
        let count =
            self.found.as_ref().map_or(self.places.len() as u128, |(_, copies)| copies.count);
        format!("{} of {}", grouped(self.index as u64 + 1), grouped(count))
    }
}
