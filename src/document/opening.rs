//! Beginning a new timeline: from a pattern, an empty universe or a soup.

use std::sync::Arc;

use super::Document;
use super::current::Current;
use super::edit::check_keepable;
use super::refusal::Refusal;
use super::saving::draft::Draft;
use super::saving::files::KnownFile;
use super::saving::files::Origin;
use super::size::{bytes_if_full, bytes_of};
use super::time::timeline::Timeline;
use crate::geometry::Rect;
use crate::limits::Limit;
use crate::pattern::Pattern;
use crate::rule::{Edges, Grid};
use crate::soup::Soup;
use crate::universe::Universe;

/// How large a new soup is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SoupSize {
    /// The width and height that fill the screen.
    pub(crate) screen: (u64, u64),
    /// Whether the grid of an earlier soup gives way to the screen's size.
    pub(crate) follows_screen: bool,
}

impl Document {
    pub(crate) fn open(&mut self, pattern: &Pattern, origin: Origin) -> Result<(), Refusal> {
        if origin == Origin::Clipboard {
            check_keepable(pattern)?;
        }
        self.make_room_for_universe(bytes_of(&pattern.cells))?;
        let universe = Universe::with_settings(pattern, self.universe().settings())?;
        self.begin_timeline(universe, origin);
        Ok(())
    }

    /// Edges that nobody asked for go with the soup, so that what is drawn next meets no wall.
    pub(crate) fn clear(&mut self) -> Result<(), Refusal> {
        let mut rule = self.universe().rule();
        let engine = self.universe().settings().engine;
        if self.timeline.has_default_edges && engine.can_run(rule.on(None)) {
            rule = rule.on(None);
        }
        self.open(&Pattern { rule, ..Pattern::default() }, Origin::Other)
    }

    /// Tells whether the present soup got its edges for want of any other choice.
    pub(crate) fn set_default_edges(&mut self, are_default: bool) {
        self.timeline.has_default_edges = are_default;
    }

    /// A new soup under the same transition. It fills the present grid where that is to be kept
    /// and is not too large, and otherwise the screen.
    pub(crate) fn randomize(&mut self, soup: Soup, size: SoupSize) -> Result<(), Refusal> {
        let are_default =
            self.timeline.has_default_edges || self.universe().rule().grid().is_none();
        self.begin_soup(soup, size)?;
        self.set_default_edges(are_default);
        Ok(())
    }

    fn begin_soup(&mut self, soup: Soup, size: SoupSize) -> Result<(), Refusal> {
        let rule = self.universe().rule();
        soup.symmetry.check(rule.transition())?;
        let settings = self.universe().settings();
        if let Some(grid) = rule.finite_grid() {
            let has_usual_edges = matches!(grid.edges, Edges::Dead | Edges::WRAP);
            let gives_way = size.follows_screen && self.is_soup() && has_usual_edges;
            if !gives_way
                && self.make_room_for_universe(bytes_if_full(grid.rect())).is_ok()
                && let Ok(universe) = Universe::from_soup(soup, grid.rect(), rule, settings)
            {
                self.begin_timeline(universe, Origin::Soup);
                return Ok(());
            }
        }
        let (width, height) = soup.symmetry.fit(size.screen.0, size.screen.1);
        let grid = match rule.grid() {
            None if self.is_soup() => None,
            Some(grid) if grid.edges == Edges::WRAP => Grid::new(width, height, Edges::WRAP),
            _ => Grid::new(width, height, Edges::Dead),
        };
        let area = Rect::centred(width, height);
        self.begin_timeline(
            Universe::from_soup(soup, area, rule.on(grid), settings)?,
            Origin::Soup,
        );
        Ok(())
    }

    /// The new universe and the old exist side by side for a moment. `bytes` is the new one's cells.
    fn make_room_for_universe(&mut self, bytes: usize) -> Result<(), Limit> {
        self.history.size_limit().check(bytes)?;
        self.history.make_room(bytes, &mut self.timeline);
        Ok(())
    }

    fn begin_timeline(&mut self, universe: Universe, origin: Origin) {
        self.begin_undo_step();
        self.current = Current::new(universe);
        self.destination = None;
        let start = self.pattern();
        self.history.count_keyframe(&start, None);
        self.history.forget_checkpoints_from(0);
        self.timeline = Timeline::new(self.history.new_timeline_id(), &origin, start);
        self.steps.counted_from = self.generation();
        self.find_credit(&origin);
        self.begin_draft(origin);
        self.history.keep_within_memory(&mut self.timeline);
    }

    /// For a timeline that has just begun.
    pub(super) fn begin_draft(&mut self, origin: Origin) {
        let id = self.unsaved.new_draft_id();
        let mut draft = Draft::new(id, None);
        match origin {
            // A recovery file is no place to save to, and its work is unsaved.
            Origin::File(file) if self.unsaved.recovery().holds(&file.path) => {
                draft.note_edit(self.pattern());
            }
            Origin::File(file) => {
                let original = Arc::new(self.pattern());
                let known = KnownFile {
                    file,
                    generation: original.generation,
                    timeline: Some(self.timeline.id()),
                    content: Arc::downgrade(&original),
                };
                self.unsaved.note_file(known, &self.draft);
                draft = Draft::new(id, Some(original));
            }
            Origin::Clipboard => draft.note_edit(self.pattern()),
            Origin::Soup | Origin::Other => {}
        }
        self.set_draft(draft);
    }

    /// What follows no longer builds on the edits so far, which stay in recovery if they are unsaved.
    pub(super) fn continue_on_new_draft(&mut self) {
        let id = self.unsaved.new_draft_id();
        self.set_draft(self.draft.successor(id));
    }

    /// Every change to the draft goes through here, so that recovery keeps up.
    pub(super) fn set_draft(&mut self, draft: Draft) {
        if draft.id() != self.draft.id() {
            self.unsaved.leave_draft(&self.draft);
        }
        self.unsaved.note_draft(&draft);
        self.draft = draft;
    }
}
