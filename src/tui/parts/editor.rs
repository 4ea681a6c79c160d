//! What an edit applies to: the tool, the selection, the ghost, the clipboard, and a drag of the mouse.

use super::ghost::Ghost;
use super::tool::Tool;
use crate::cells::{Cells, PasteMode};
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::rule::Rule;

#[derive(Clone, Copy)]
pub(in crate::tui) enum Drag {
    /// The last cell that was drawn.
    Drawing(Point),
    /// From the anchor of a figure.
    Stretching,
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
    tool: Tool,
    /// Where a figure was begun. It reaches to wherever the cursor is.
    anchor: Option<Point>,
    selection: Option<Selection>,
    /// It keeps its orientation and phase until another is taken, whether it is shown or not.
    clipboard: Option<Ghost>,
    is_ghost_shown: bool,
    paste_mode: PasteMode,
    /// What the clipboard's cells were read from, with its rule and description.
    pasted: Option<Pattern>,
    drag: Option<Drag>,
    /// `None` until one is chosen.
    drawing_state: Option<u8>,
    /// The rule that the drawing state and the clipboard belong to.
    rule: Rule,
}

impl Editor {
    pub(in crate::tui) fn tool(&self) -> Tool {
        self.tool
    }

    /// A figure that was begun changes its kind.
    pub(in crate::tui) fn take_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.anchor = self.anchor.filter(|_| matches!(tool, Tool::Figure(_)));
        self.selection = None;
        self.dismiss_ghost();
    }

    /// Gives up the figure that was begun, or else the tool. Tells whether there was either.
    pub(in crate::tui) fn put_tool_down(&mut self) -> bool {
        self.anchor.take().is_some() || std::mem::take(&mut self.tool) != Tool::Pencil
    }

    pub(in crate::tui) fn anchor(&self) -> Option<Point> {
        self.anchor
    }

    pub(in crate::tui) fn set_anchor(&mut self, cell: Point) {
        self.anchor = Some(cell);
        self.selection = None;
    }

    pub(in crate::tui) fn take_anchor(&mut self) -> Option<Point> {
        self.anchor.take()
    }

    /// The figure as it would be drawn now.
    pub(in crate::tui) fn preview(&self, cursor: Point) -> Option<Cells> {
        let Tool::Figure(figure) = self.tool else { return None };
        figure.outline(self.anchor?, cursor).ok()
    }

    /// Whether something hangs on the cursor, so that the mouse moves it with no button held.
    pub(in crate::tui) fn follows_pointer(&self) -> bool {
        self.ghost().is_some() || self.anchor.is_some()
    }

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
        self.anchor = None;
        self.dismiss_ghost();
    }

    pub(in crate::tui) fn select(&mut self, area: Option<Rect>) {
        self.selection = area.and_then(|area| area.intersection(Rect::WORLD)).map(Selection::Fixed);
    }

    /// Tells whether there was a selection.
    pub(in crate::tui) fn deselect(&mut self) -> bool {
        self.selection.take().is_some()
    }

    pub(in crate::tui) fn ghost(&self) -> Option<&Ghost> {
        self.clipboard.as_ref().filter(|_| self.is_ghost_shown)
    }

    /// It also goes to the clipboard, so that dismissing it loses nothing.
    pub(in crate::tui) fn show_ghost(&mut self, ghost: Ghost) {
        if ghost.source().is_some() {
            self.pasted = None;
        }
        self.clipboard = Some(ghost);
        self.is_ghost_shown = true;
        self.anchor = None;
        self.selection = None;
    }

    /// Does nothing if the ghost was dismissed in the meantime.
    pub(in crate::tui) fn update_ghost(&mut self, changed: Ghost) {
        if self.is_ghost_shown {
            self.clipboard = Some(changed);
        }
    }

    /// Tells whether there was a ghost.
    pub(in crate::tui) fn dismiss_ghost(&mut self) -> bool {
        if let Some(ghost) = &mut self.clipboard {
            ghost.set_source(None);
        }
        std::mem::take(&mut self.is_ghost_shown)
    }

    /// Dismisses a ghost that was picked up to be moved. A pasted one stays.
    pub(in crate::tui) fn end_move(&mut self) {
        if self.ghost().and_then(Ghost::source).is_some() {
            self.dismiss_ghost();
        }
    }

    pub(in crate::tui) fn paste_mode(&self) -> PasteMode {
        self.paste_mode
    }

    pub(in crate::tui) fn next_paste_mode(&mut self) {
        self.paste_mode = self.paste_mode.next();
    }

    pub(in crate::tui) fn clipboard(&self) -> Option<&Ghost> {
        self.clipboard.as_ref()
    }

    /// It takes the place of any ghost.
    pub(in crate::tui) fn copy(&mut self, ghost: Ghost) {
        self.clipboard = Some(ghost);
        self.is_ghost_shown = false;
        self.pasted = None;
    }

    pub(in crate::tui) fn pasted(&self) -> Option<&Pattern> {
        self.pasted.as_ref()
    }

    /// For a pattern from outside. It takes the place of any ghost.
    pub(in crate::tui) fn note_paste(&mut self, pattern: Pattern) {
        self.pasted = Some(pattern);
        self.is_ghost_shown = false;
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
        if let Some(ghost) = &mut self.clipboard {
            ghost.adapt_to(rule);
        }
    }

    pub(in crate::tui) fn drag(&self) -> Option<Drag> {
        self.drag
    }

    pub(in crate::tui) fn set_drag(&mut self, drag: Option<Drag>) {
        self.drag = drag;
    }
}
