//! Drawing. It reads the app and fills a buffer.

mod board;
mod browser;
mod dots;
mod help;
mod hints;
mod overlays;
mod panels;
mod skin;
mod status;

pub(super) use browser::preview_size;
use ratatui::Frame;
use ratatui::layout::{Rect, Size};
pub(super) use skin::{Depth, Skin};

use super::app::App;

/// The parts of the screen, from the top. Those that are hidden, or have no room, have no height.
pub(super) struct Areas {
    pub(super) board: Rect,
    graph: Rect,
    explanation: Rect,
    status: Rect,
    hints: Rect,
}

impl Areas {
    /// With no panel open.
    pub(super) fn bare(size: Size, screensaver: bool) -> Self {
        Self::with(size, screensaver, false, false)
    }

    pub(super) fn of(app: &App, size: Size) -> Self {
        Self::with(size, app.is_screensaver, app.look.graphs, app.look.explains)
    }

    fn with(size: Size, screensaver: bool, graph: bool, explanation: bool) -> Self {
        let mut board = Rect::from(size);
        let mut take = |is_shown: bool, height: u16| {
            let height = if is_shown { height.min(board.height) } else { 0 };
            board.height -= height;
            Rect { y: board.height, height, ..board }
        };
        let hints = take(!screensaver && size.height >= 4, 1);
        let status = take(!screensaver, 1);
        let explanation = take(explanation && size.height >= 8, 3);
        let graph = take(graph && size.height >= 12, (size.height / 4).clamp(5, 10));
        Self { board, graph, explanation, status, hints }
    }
}

pub(super) fn draw(frame: &mut Frame, app: &App) {
    let (screen, buffer) = (frame.area(), frame.buffer_mut());
    let areas = Areas::of(app, screen.as_size());
    buffer.set_style(screen, app.skin.text);
    board::draw(buffer, areas.board, &dots::Dots::of(app), &app.skin);
    panels::draw_graph(buffer, areas.graph, app);
    panels::draw_explanation(buffer, areas.explanation, app);
    status::draw_status(buffer, areas.status, app);
    hints::draw_hints(buffer, areas.hints, app);
    let caret =
        app.overlay.as_ref().and_then(|overlay| overlays::draw(buffer, &areas, overlay, app));
    hints::draw_message(buffer, &areas, app);
    if let Some(caret) = caret {
        frame.set_cursor_position(caret);
    }
}
