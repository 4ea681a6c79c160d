//! The form for the pattern's name, author and comments.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::widgets::{draw_hints, draw_input, first_shown, open_window, window};
use crate::tui::overlay::description::DescriptionForm;
use crate::tui::styles::Styles;
use crate::tui::viewport::layout::{Areas, centred};

/// Gives the position of the caret.
pub(super) fn draw(
    buffer: &mut Buffer,
    areas: &Areas,
    form: &DescriptionForm,
    styles: &Styles,
) -> Option<Position> {
    let keys = [("↑↓", "other lines, or a new one"), ("Enter", "keep"), ("Esc", "discard")];
    draw_hints(buffer, areas.hints, &keys, styles);

    let height = form.lines.len().clamp(6, 30) as u16 + 2;
    let place = centred(areas.for_windows(), 100, height);
    let inside = open_window(buffer, place, window("Describe this pattern"), styles);
    let first = first_shown(form.selected, form.lines.len(), inside.height);
    let mut caret = None;
    for (row, (index, input)) in inside.rows().zip(form.lines.iter().enumerate().skip(first)) {
        let label = format!("{:10}", DescriptionForm::label(index));
        if index == form.selected {
            caret = draw_input(buffer, row, &label, input, "", styles);
        } else {
            Line::from(vec![Span::styled(label, styles.faint), input.value().into()])
                .render(row, buffer);
        }
    }
    caret
}
