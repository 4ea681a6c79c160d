//! Where things go on the screen.

use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};

use crate::tui::launch::Mode;
use crate::tui::lesson::CAPTION_TEXT;

/// The panels that can be opened around the canvas.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Panels {
    pub(crate) caption: bool,
    pub(crate) graph: bool,
    pub(crate) explanation: Option<Numbers>,
}

/// What the explanation writes in each cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Numbers {
    Neighbours,
    /// What the plain in-place stepper leaves there after its first pass.
    Signed,
}

/// The parts of the screen, from the top. Those that are hidden, or have no room, have no height.
pub(crate) struct Areas {
    pub(crate) canvas: Rect,
    /// Beside the canvas, or under it on a narrow screen.
    pub(crate) caption: Rect,
    pub(crate) graph: Rect,
    pub(crate) explanation: Rect,
    pub(crate) status: Rect,
    pub(crate) hints: Rect,
}

impl Areas {
    pub(crate) fn new(screen: Size, mode: Mode, panels: Panels) -> Self {
        let mut canvas = Rect::from(screen);
        let mut take_from_bottom = |is_shown: bool, height: u16| {
            let height = if is_shown { height.min(canvas.height) } else { 0 };
            canvas.height -= height;
            Rect { y: canvas.height, height, ..canvas }
        };
        let has_bars = mode == Mode::Interactive;
        let hints = take_from_bottom(has_bars && screen.height >= 4, 1);
        let status = take_from_bottom(has_bars, 1);
        let explanation = take_from_bottom(panels.explanation.is_some() && screen.height >= 8, 3);
        let graph_height = (screen.height / 4).clamp(5, 10);
        let graph = take_from_bottom(panels.graph && screen.height >= 12, graph_height);
        let has_room_beside = screen.width >= 64;
        let mut caption = take_from_bottom(panels.caption && !has_room_beside, screen.height / 2);
        if panels.caption && has_room_beside {
            let width = (screen.width / 3).clamp(CAPTION_TEXT.width + 4, 48);
            canvas.width -= width;
            caption = Rect { x: canvas.width, width, ..canvas };
        }
        Self { canvas, caption, graph, explanation, status, hints }
    }

    /// Where windows open: everything above the status line.
    pub(crate) fn for_windows(&self) -> Rect {
        Rect { y: 0, height: self.status.y, ..self.status }
    }
}

/// The cells that fill the canvas in half blocks, with no panel open.
pub(crate) fn soup_size(screen: Size, mode: Mode) -> (u64, u64) {
    let canvas = Areas::new(screen, mode, Panels::default()).canvas;
    (canvas.width.max(1).into(), 2 * u64::from(canvas.height.max(1)))
}

/// A window with a list on the left, and a picture over a description on the right.
pub(crate) struct BrowserAreas {
    pub(crate) window: Rect,
    pub(crate) list: Rect,
    pub(crate) picture: Rect,
    pub(crate) description: Rect,
}

impl BrowserAreas {
    pub(crate) fn new(areas: &Areas) -> Self {
        let window = centred(areas.for_windows(), 124, 40);
        let inside = below(window.inner(Margin::new(2, 1)), 2);
        let has_picture = inside.width >= 56;
        let list = if has_picture { (inside.width * 2 / 5).clamp(32, 38) } else { inside.width };
        let [list, side] = Layout::horizontal([Constraint::Length(list), Constraint::Fill(1)])
            .spacing(if has_picture { 2 } else { 0 })
            .areas(inside);
        let [picture, description] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(7)]).areas(side);
        Self { window, list, picture, description }
    }
}

/// The window of a search: below its progress a census with a picture beside it, then the
/// longest-lived soups.
pub(crate) struct FindingsAreas {
    pub(crate) window: Rect,
    pub(crate) progress: Rect,
    pub(crate) census: Rect,
    pub(crate) picture: Rect,
    pub(crate) caption: Rect,
    pub(crate) long_lived: Rect,
}

impl FindingsAreas {
    pub(crate) fn new(areas: &Areas) -> Self {
        use Constraint::{Fill, Length};
        let window = centred(areas.for_windows(), 116, 40);
        let inside = window.inner(Margin::new(2, 1));
        let gap = u16::from(inside.height > 12);
        let [progress, middle, long_lived] =
            Layout::vertical([Length(1 + gap), Fill(1), Length(4 + gap)]).areas(inside);
        let side = if inside.width >= 72 { inside.width / 2 - 18 } else { 0 };
        let [census, side] = Layout::horizontal([Fill(1), Length(side)])
            .spacing(if side > 0 { 2 } else { 0 })
            .areas(middle);
        let [picture, caption] = Layout::vertical([Fill(1), Length(3)]).areas(side);
        Self { window, progress, census, picture, caption, long_lived: below(long_lived, gap) }
    }
}

/// A box of at most this size in the middle of `area`.
pub(crate) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    // One spare column would look like a mistake.
    let width = if width.saturating_add(1) == area.width { area.width } else { width };
    area.centered(Constraint::Length(width), Constraint::Length(height))
}

/// What is left of `area` below its first lines.
pub(crate) fn below(area: Rect, lines: u16) -> Rect {
    Rect { y: area.y + lines.min(area.height), height: area.height.saturating_sub(lines), ..area }
}
