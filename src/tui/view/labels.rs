//! Short notes over the canvas: what the ghost or the tool is, what the colours mean, and where the nearest live cell lies.

use std::f64::consts::FRAC_PI_4;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::canvas::glyph::plain_mark;
use super::widgets::{GAP, clear, rounded, wrap};
use crate::analysis::trace::Trace;
use crate::geometry::Point;
use crate::render::dot::{Dot, Mark, Shade};
use crate::render::periods::Periods;
use crate::tui::parts::editor::Editor;
use crate::tui::parts::ghost::Ghost;
use crate::tui::styles::Styles;

/// What a click or Enter would do at `at`. The pencil goes without saying.
pub(super) fn note(editor: &Editor, ghost: Option<&Ghost>, at: Point) -> Option<String> {
    if let Some(ghost) = ghost {
        let (orientation, phase, mode) = (ghost.orientation(), ghost.phase(), editor.paste_mode());
        return Some(format!(
            " ghost at {at}{GAP}{orientation}{GAP}phase {phase}{GAP}mode: {mode} "
        ));
    }
    let (tool, advice) = editor.tool().in_words()?;
    Some(match editor.anchor() {
        Some(corner) => {
            format!(" {tool} {}x{} ", corner.x.abs_diff(at.x) + 1, corner.y.abs_diff(at.y) + 1)
        }
        None => format!(" {tool}: {advice} "),
    })
}

/// At the right end of `row`.
pub(super) fn draw_note(buffer: &mut Buffer, row: Rect, note: &str, styles: &Styles) {
    draw_label(buffer, row, (1.0, 1.0), note, styles);
}

/// At the top left of the canvas.
pub(super) fn draw_trace(buffer: &mut Buffer, canvas: Rect, trace: &Trace, styles: &Styles) {
    let sentences = [trace.to_string()].into_iter().chain(trace.origin());
    let lines = sentences.flat_map(|text| wrap(&text, canvas.width.saturating_sub(2)));
    for (line, row) in lines.zip(canvas.rows()) {
        draw_label(buffer, row, (-1.0, -1.0), &format!(" {line} "), styles);
    }
}

/// From the top left of the canvas, on as many rows as it takes. `end_key` ends the colouring.
pub(super) fn draw_period_legend(
    buffer: &mut Buffer,
    canvas: Rect,
    periods: &Periods,
    end_key: &str,
    styles: &Styles,
) {
    let mut entries = vec![Line::from(" cells by period ")];
    for (rank, words) in periods.legend() {
        let dot = Dot { shade: Shade::Alive(0), mark: Mark::Period(rank) };
        let sample = if styles.is_plain {
            Span::raw(format!(" {}:", plain_mark(dot).unwrap_or('█')))
        } else {
            Span::styled(" ██", styles.colour(dot))
        };
        entries.push(Line::from(vec![sample, format!(" {words} ").into()]));
    }
    entries.push(Line::from(vec![
        Span::styled(format!(" {end_key}"), styles.accent),
        " done ".into(),
    ]));

    let mut area = Rect { width: 0, height: 1, ..canvas };
    for entry in entries {
        area = Rect { x: area.right(), width: entry.width() as u16, ..area };
        if area.right() > canvas.right() && area.x > canvas.x {
            area = Rect { x: canvas.x, y: area.y + 1, ..area };
        }
        let shown = area.intersection(canvas);
        clear(buffer, shown, styles);
        entry.style(styles.status).render(shown, buffer);
    }
}

/// On the edge of the canvas, where the line from its middle to `cell` crosses that.
pub(super) fn draw_way_to(
    buffer: &mut Buffer,
    canvas: Rect,
    middle: Point,
    cell: Point,
    styles: &Styles,
) {
    const ARROWS: [char; 8] = ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗'];
    let dx = (i128::from(cell.x) - i128::from(middle.x)) as f64;
    let dy = (i128::from(cell.y) - i128::from(middle.y)) as f64;
    let eighths = (dy.atan2(dx) / FRAC_PI_4).round() as i32;
    let arrow = ARROWS[eighths.rem_euclid(8) as usize];
    let text = format!(" {arrow} live cells, {} away ", rounded(dx.hypot(dy).round() as u128));

    // A row is as high as two columns are wide.
    let across = dx / f64::from(canvas.width);
    let down = dy / (2.0 * f64::from(canvas.height));
    let reach = across.abs().max(down.abs());
    draw_label(buffer, canvas, (across / reach, down / reach), &text, styles);
}

/// `place` runs from (-1, -1) at the top left to (1, 1) at the bottom right.
fn draw_label(buffer: &mut Buffer, canvas: Rect, place: (f64, f64), text: &str, styles: &Styles) {
    let label = Span::styled(text, styles.status);
    let width = (label.width() as u16).min(canvas.width);
    let height = canvas.height.min(1);
    let share = |room: u16, place: f64| (f64::from(room) * (place + 1.0) / 2.0).round() as u16;
    let x = canvas.x + share(canvas.width - width, place.0);
    let y = canvas.y + share(canvas.height - height, place.1);
    let area = Rect { x, y, width, height };
    clear(buffer, area, styles);
    label.render(area, buffer);
}
