//! The row of states to choose from, over the last line.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::widgets::{clear, hint_line, state_in_words};
use crate::render::dot::{Dot, Shade};
use crate::tui::overlay::state_picker::StatePicker;
use crate::tui::styles::Styles;

pub(super) fn draw(buffer: &mut Buffer, area: Rect, picker: &StatePicker, styles: &Styles) {
    /// A number of three digits, a swatch and the spaces around them.
    const ENTRY_WIDTH: usize = 7;
    let styles = styles.for_rule(picker.transition);
    let keys = hint_line(&[("←→", "choose"), ("Enter", "take it")], u16::MAX, &styles);
    let label = format!(" Draw {} ", state_in_words(picker.transition, picker.chosen));
    let mut line = Line::from(Span::styled(format!("{label:24}"), styles.accent));

    let shown =
        (usize::from(area.width).saturating_sub(line.width() + keys.width()) / ENTRY_WIDTH).max(1);
    let page = usize::from(picker.chosen - 1) / shown;
    for state in (1..=picker.last_state()).skip(page * shown).take(shown) {
        let style = if state == picker.chosen { styles.chosen } else { styles.text };
        let colour = styles.colour(Dot::unmarked(Shade::State(state)));
        line.push_span(Span::styled(format!(" {state} "), style));
        line.push_span(Span::styled(if styles.is_plain { "" } else { "██" }, colour));
    }
    clear(buffer, area, &styles);
    keys.right_aligned().render(area, buffer);
    line.render(area, buffer);
}
