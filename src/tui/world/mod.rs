//! The universe on the screen, with its past.
//!
//! [`time`] moves it forwards and back, [`edit`] changes its cells, [`history`] remembers, and
//! [`scene`] is what the screen gets to see of it.

mod edit;
mod graph;
mod history;
mod scene;
mod time;

use std::sync::Arc;
use std::time::Duration;

pub(super) use edit::Refusal;
pub(super) use graph::Graph;
use history::{History, Moment, Story};
pub(super) use scene::{Look, Scene};
pub(super) use time::Journey;

use crate::analysis::repeats::Repeats;
use crate::limits::Limit;
use crate::pattern::Pattern;
use crate::universe::Universe;

pub(super) struct World {
    universe: Universe,
    /// The universe as a value, if it has been asked for since it last changed.
    snapshot: Option<Pattern>,
    story: Story,
    history: History,
    journey: Option<Journey>,
    /// Running on belongs to the latest undo step.
    run_is_recorded: bool,
    /// What the stroke in progress makes of the cells that it crosses.
    ink: bool,
    /// The edit that was last written to a file.
    saved: Option<Arc<Pattern>>,
    repeats: Repeats,
    /// The period, once a bounded universe is known to repeat.
    period: Option<u64>,
    /// The time that a look at the universe has lately taken.
    look_cost: Duration,
}

impl World {
    pub(super) fn new(universe: Universe, is_soup: bool, history_memory: usize) -> Self {
        let start = universe.pattern();
        Self {
            universe,
            story: Story::new(start.clone(), 0, is_soup),
            snapshot: Some(start),
            history: History::new(history_memory),
            journey: None,
            run_is_recorded: false,
            ink: true,
            saved: None,
            repeats: Repeats::default(),
            period: None,
            look_cost: Duration::ZERO,
        }
    }

    pub(super) fn universe(&self) -> &Universe {
        &self.universe
    }

    pub(super) fn pattern(&mut self) -> Pattern {
        self.snapshot.get_or_insert_with(|| self.universe.pattern()).clone()
    }

    pub(super) fn is_soup(&self) -> bool {
        self.story.is_soup
    }

    /// Tells this piece of work from those before an open, a clear or a new soup.
    pub(super) fn lineage(&self) -> u64 {
        self.story.lineage
    }

    /// The pattern as the latest edit left it, unless that has been saved.
    pub(super) fn unsaved(&self) -> Option<Arc<Pattern>> {
        self.story
            .edit
            .clone()
            .filter(|edit| !self.saved.as_ref().is_some_and(|saved| Arc::ptr_eq(saved, edit)))
    }

    /// What was built before a run, which a stray click during the run must not push out of recovery.
    pub(super) fn unsaved_start(&self) -> Option<Arc<Pattern>> {
        let latest = self.unsaved()?;
        self.story.first_edit.clone().filter(|first| first.generation < latest.generation)
    }

    pub(super) fn mark_saved(&mut self, edit: Arc<Pattern>) {
        self.saved = Some(edit);
    }

    pub(super) fn mark_unsaved(&mut self) {
        let pattern = Arc::new(self.pattern());
        self.story.note_edit(pattern);
    }

    fn moment(&mut self) -> Moment {
        Moment { pattern: self.pattern(), story: self.story.clone() }
    }

    /// Makes the universe `pattern`. An error changes nothing.
    fn replace_with(&mut self, pattern: Pattern) -> Result<(), Limit> {
        self.universe.restore(&pattern)?;
        self.note_break(pattern);
        Ok(())
    }

    /// The universe is now `pattern`, and did not get there by evolving.
    fn note_break(&mut self, pattern: Pattern) {
        (self.snapshot, self.journey) = (Some(pattern), None);
        (self.repeats, self.period) = (Repeats::default(), None);
    }

    pub(super) fn undo(&mut self) -> Result<(), Refusal> {
        let moment = self.history.undo.last().cloned().ok_or("there is nothing to undo")?;
        let left = self.return_to(moment)?;
        self.history.undo.pop();
        self.history.redo.push(left);
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Result<(), Refusal> {
        let moment = self.history.redo.last().cloned().ok_or("there is nothing to redo")?;
        let left = self.return_to(moment)?;
        self.history.redo.pop();
        self.history.undo.push(left);
        Ok(())
    }

    /// Gives the moment that was left.
    fn return_to(&mut self, moment: Moment) -> Result<Moment, Limit> {
        let left = self.moment();
        self.replace_with(moment.pattern)?;
        (self.story, self.run_is_recorded) = (moment.story, false);
        self.history.forget_snapshots_from(0);
        Ok(left)
    }

    /// Gives up undo, for running unattended.
    pub(super) fn forget(&mut self) {
        self.history.undo.clear();
    }
}
