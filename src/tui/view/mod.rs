//! Drawing. Each function reads the parts that it draws, and fills a buffer.

mod ascii;
mod board;
mod browser;
mod help;
mod hints;
mod overlays;
mod panels;
mod rules;
mod state_picker;
mod status;
mod widgets;

use board::Board;
use ratatui::Frame;

use super::app::App;
use super::launch::Mode;
use super::layout::Areas;

/// Hands each part of the app to the function that draws it.
pub(super) fn draw(frame: &mut Frame, app: &App) {
    let App { viewing, playback, editor, display, messages, work, overlay, styles, .. } = app;
    let keymap = app.keymap();
    let scene = display.scene();
    let screen = frame.area();
    let areas = Areas::new(screen.as_size(), viewing.mode(), viewing.panels());
    let buffer = frame.buffer_mut();

    buffer.set_style(screen, styles.text);
    Board::of(display, viewing, editor).draw(buffer, areas.board, styles);
    if let Some(graph) = &scene.graph {
        panels::draw_graph(buffer, areas.graph, graph, styles);
    }
    panels::draw_explanation(buffer, areas.explanation, display, viewing, keymap, styles);
    if messages.is_welcoming() {
        hints::draw_welcome(buffer, areas.board, keymap, styles);
    }
    status::draw(buffer, areas.status, scene, viewing, playback, editor, styles);

    let mut caret = None;
    if let Some(overlay) = overlay {
        caret = overlays::draw(buffer, &areas, overlay, keymap, styles);
    } else if let Some(wait) = work.wait(app.now()) {
        hints::draw_wait(buffer, areas.hints, &wait, keymap);
    } else if let Some(destination) = scene.named_destination() {
        hints::draw_progress(buffer, areas.hints, scene.generation, destination, keymap, styles);
    } else {
        hints::draw(buffer, areas.hints, &hints::choose(display, playback, editor), keymap, styles);
    }
    if let Some(message) = messages.current()
        && (message.is_warning || viewing.mode() == Mode::Interactive)
    {
        overlays::draw_message(buffer, &areas, message, overlay.as_ref(), styles);
    }
    if styles.is_ascii {
        ascii::convert(buffer);
    }
    if let Some(caret) = caret {
        frame.set_cursor_position(caret);
    }
}
