//! What the user works on: a universe with its history, its file and what is unsaved.
//!
//! A [`Document`] knows no terminal. [`edit`] changes its cells. [`time`] steps it, takes it back and
//! undoes either. [`saving`] sees to it that all the user's work is in a file or in recovery.

mod credit;
mod current;
pub(crate) mod derived;
mod edit;
pub(crate) mod envelope;
pub(crate) mod opening;
pub(crate) mod refusal;
pub(crate) mod saving;
pub(crate) mod size;
#[cfg(test)]
mod size_tests;
#[cfg(test)]
mod tests;
pub(crate) mod time;

use current::Current;
use refusal::Refusal;
use saving::draft::Draft;
use saving::files::Origin;
use saving::files::TimelineId;
use saving::recovery::Recovery;
use saving::unsaved::Unsaved;
use time::destination::Destination;
use time::graph::Graph;
use time::history::History;
use time::step_size::Steps;
use time::timeline::Timeline;

use crate::format::Imposed;
use crate::geometry::Point;
use crate::limits::MIB;
use crate::pattern::Pattern;
use crate::universe::Universe;

pub(crate) struct Document {
    current: Current,
    timeline: Timeline,
    history: History,
    /// The generation that the universe is on its way to.
    destination: Option<Destination>,
    /// The latest undo step is a run, so running on adds no other.
    is_in_run: bool,
    steps: Steps,
    draft: Draft,
    unsaved: Unsaved,
    imposed: Imposed,
    /// The document that this one stands in for.
    aside: Option<Box<Self>>,
}

impl Document {
    pub(crate) fn new(
        universe: Universe,
        origin: Origin,
        history_memory: usize,
        recovery: Recovery,
    ) -> Self {
        let mut current = Current::new(universe);
        let mut history = History::new(history_memory);
        let timeline = Timeline::new(history.new_timeline_id(), &origin, current.pattern());
        let mut unsaved = Unsaved::new(recovery);
        history.count_keyframe(&current.pattern(), None);
        let mut document = Self {
            current,
            timeline,
            history,
            destination: None,
            is_in_run: false,
            steps: Steps::SINGLE,
            draft: Draft::new(unsaved.new_draft_id(), None),
            unsaved,
            imposed: Imposed::default(),
            aside: None,
        };
        document.find_credit(&origin);
        document.begin_draft(origin);
        document
    }

    /// An empty document takes the place of this one, which keeps its history and its recovery.
    pub(crate) fn set_aside(&mut self) -> Result<(), Refusal> {
        const HISTORY_MEMORY: usize = 16 * MIB;
        let empty = Universe::with_settings(&Pattern::default(), self.universe().settings())?;
        let stand_in = Self::new(empty, Origin::Other, HISTORY_MEMORY, Recovery::new(None));
        self.aside = Some(Box::new(std::mem::replace(self, stand_in)));
        Ok(())
    }

    /// Undoes [`Self::set_aside`], and tells whether there was one to undo.
    pub(crate) fn take_back(&mut self) -> bool {
        self.aside.take().map(|own| *self = *own).is_some()
    }

    pub(crate) fn universe(&self) -> &Universe {
        self.current.universe()
    }

    /// The present generation as a value. It is built once, however often it is asked for.
    pub(crate) fn pattern(&mut self) -> Pattern {
        self.current.pattern()
    }

    pub(crate) fn population(&mut self) -> u128 {
        self.current.population()
    }

    /// The marks of History and Super do not count.
    pub(crate) fn nearest_live_cell(&mut self, point: Point) -> Option<Point> {
        self.pattern().unmarked_cells().nearest_to(point)
    }

    /// The period, once a bounded universe has been seen to repeat.
    pub(crate) fn period(&self) -> Option<u64> {
        self.current.period()
    }

    pub(crate) fn graph(&self) -> &Graph {
        self.timeline.graph()
    }

    pub(crate) fn is_soup(&self) -> bool {
        self.timeline.is_soup()
    }

    /// The program began with this soup, and nothing has been drawn in it.
    pub(crate) fn is_untouched_first_soup(&self) -> bool {
        self.is_soup() && self.timeline.id() == TimelineId::FIRST && !self.draft.is_edited()
    }

    /// The start or the latest edit: the pattern from which the present one follows.
    pub(crate) fn latest_keyframe(&self) -> &Pattern {
        self.timeline.latest_keyframe()
    }

    pub(crate) fn timeline_id(&self) -> TimelineId {
        self.timeline.id()
    }

    /// Adds the present generation to the graph, and checks whether the cells have begun to repeat.
    pub(crate) fn observe(&mut self) {
        self.current.look_for_period();
        let population = self.current.population();
        self.timeline.record_population(self.current.universe().generation(), population);
    }
}
