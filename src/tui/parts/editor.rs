//! What an edit applies to: the selection, the ghost, the clipboard, and a drag of the mouse.

use crate::cells::Cells;
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::rule::Rule;

/// Cells that float under the cursor.
#[derive(Clone)]
pub(in crate::tui) struct Ghost {
    /// With the cursor at the origin.
    pub(in crate::tui) cells: Cells,
    /// For a move: the area that is emptied when the ghost is put down.
    pub(in crate::tui) source: Option<Rect>,
    /// Rules with B0 treat odd and even generations differently.
    pub(in crate::tui) generation: u64,
}

#[derive(Clone, Copy)]
pub(in crate::tui) enum Drag {
    /// The last cell that was drawn.
    Drawing(Point),
    Selecting,
    /// The cell that is held under the pointer.
    Panning(Point),
}

#[derive(Clone, Copy)]
enum Selection {
    /// From this corner to wherever the cursor is.
    Stretching(Point),
    Fixed(Rect),
}

#[derive(Default)]
pub(in crate::tui) struct Editor {
    selection: Option<Selection>,
    ghost: Option<Ghost>,
    clipboard: Option<Cells>,
    /// What the clipboard's cells were read from, with its rule and description.
    pasted: Option<Pattern>,
    drag: Option<Drag>,
    /// `None` until one is chosen.
    drawing_state: Option<u8>,
    /// The rule that the states of the clipboard and the ghost belong to.
    rule: Rule,
}

impl Editor {
    pub(in crate::tui) fn selected(&self, cursor: Point) -> Option<Rect> {
        Some(match self.selection? {
            Selection::Stretching(corner) => Rect::spanning(corner, cursor),
            Selection::Fixed(area) => area,
        })
    }

    pub(in crate::tui) fn has_selection(&self) -> bool {
        self.selection.is_some()
    }

    pub(in crate::tui) fn is_stretching_selection(&self) -> bool {
        matches!(self.selection, Some(Selection::Stretching(_)))
    }

    pub(in crate::tui) fn start_selection(&mut self, corner: Point) {
        self.selection = Some(Selection::Stretching(corner));
        self.ghost = None;
    }

    pub(in crate::tui) fn select(&mut self, area: Option<Rect>) {
        self.selection = area.and_then(|area| area.intersection(Rect::WORLD)).map(Selection::Fixed);
    }

    /// Tells whether there was a selection.
    pub(in crate::tui) fn deselect(&mut self) -> bool {
        self.selection.take().is_some()
    }

    pub(in crate::tui) fn ghost(&self) -> Option<&Ghost> {
        self.ghost.as_ref()
    }

    /// Its cells also go to the clipboard, so that dismissing it loses nothing.
    pub(in crate::tui) fn show_ghost(&mut self, ghost: Ghost) {
        self.clipboard = Some(ghost.cells.clone());
        if ghost.source.is_some() {
            self.pasted = None;
        }
        self.ghost = Some(ghost);
        self.selection = None;
    }

    /// Does nothing if the ghost was dismissed in the meantime.
    pub(in crate::tui) fn update_ghost(&mut self, changed: Ghost) {
        if let Some(ghost) = &mut self.ghost {
            *ghost = changed;
        }
    }

    /// Tells whether there was a ghost.
    pub(in crate::tui) fn dismiss_ghost(&mut self) -> bool {
        self.ghost.take().is_some()
    }

    /// Dismisses a ghost that was picked up to be moved. A pasted one stays.
    pub(in crate::tui) fn end_move(&mut self) {
        self.ghost.take_if(|ghost| ghost.source.is_some());
    }

    pub(in crate::tui) fn clipboard(&self) -> Option<&Cells> {
        self.clipboard.as_ref()
    }

    pub(in crate::tui) fn copy(&mut self, cells: Cells) {
        self.clipboard = Some(cells);
        self.pasted = None;
    }

    pub(in crate::tui) fn pasted(&self) -> Option<&Pattern> {
        self.pasted.as_ref()
    }

    /// For a pattern from outside. It takes the place of any ghost.
    pub(in crate::tui) fn note_paste(&mut self, pattern: Pattern) {
        self.pasted = Some(pattern);
        self.ghost = None;
        self.clipboard = None;
    }

    pub(in crate::tui) fn drawing_state(&self) -> u8 {
        self.drawing_state.unwrap_or(1)
    }

    pub(in crate::tui) fn draw_with(&mut self, state: u8) {
        self.drawing_state = Some(state);
    }

    /// Under another rule a state may mean something else, or not exist.
    pub(in crate::tui) fn adapt_to(&mut self, rule: Rule) {
        let old = std::mem::replace(&mut self.rule, rule);
        if old.transition() == rule.transition() {
            return;
        }
        self.drawing_state = None;
        for cells in
            self.clipboard.iter_mut().chain(self.ghost.as_mut().map(|ghost| &mut ghost.cells))
        {
            *cells =
                Pattern { cells: cells.clone(), rule: old, ..Pattern::default() }.cells_under(rule);
        }
    }

    pub(in crate::tui) fn drag(&self) -> Option<Drag> {
        self.drag
    }

    pub(in crate::tui) fn set_drag(&mut self, drag: Option<Drag>) {
        self.drag = drag;
    }
}
