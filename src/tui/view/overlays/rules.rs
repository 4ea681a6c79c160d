//! The rule picker: the list on the left, a soup under the chosen rule on the right.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::browser::{draw_preview, labelled};
use crate::tui::overlay::rules::RulePicker;
use crate::tui::styles::Styles;
use crate::tui::view::widgets::{
    draw_hints, draw_input, draw_lines, draw_matches, open_window, window, wrap,
};
use crate::tui::viewport::layout::{Areas, BrowserAreas};

pub(crate) fn draw(
    buffer: &mut Buffer,
    areas: &Areas,
    picker: &RulePicker,
    styles: &Styles,
) -> Option<Position> {
    let parts = BrowserAreas::new(areas);
    let title = picker.group_name().map_or("Rule".to_owned(), |group| format!("Rule: {group}"));
    let inside = open_window(buffer, parts.window, window(&title), styles);
    draw_matches(buffer, parts.list, &picker.filter, styles, |index| {
        let item = &picker.items[index];
        labelled(&item.name, item.group, parts.list.width, styles)
    });
    if picker.filter.matches.is_empty() {
        Span::styled("Enter takes the rule as typed", styles.faint).render(parts.list, buffer);
    }
    if let Some(preview) = picker.preview() {
        draw_preview(buffer, parts.picture, preview, styles);
    }
    let text = describe(picker, parts.description.width, styles);
    draw_lines(buffer, parts.description, text);
    let keys = [
        ("↑↓", "choose"),
        ("Tab", "family"),
        ("Ctrl-R", "random"),
        ("Enter", "take it"),
        ("Esc", "close"),
    ];
    draw_hints(buffer, areas.hints, &keys, styles);
    let placeholder = "search, or type B36/S23, Life:T80,40 or the path of a rule file";
    draw_input(buffer, inside, "> ", &picker.filter.input, placeholder, styles)
}

fn describe(picker: &RulePicker, width: u16, styles: &Styles) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    let mut add = |text: &str, style| {
        lines.extend(wrap(text, width).into_iter().map(|line| Line::styled(line, style)));
    };
    match picker.rule() {
        Ok(rule) => add(&rule.to_string(), styles.accent.add_modifier(Modifier::BOLD)),
        Err(mistake) => add(mistake, styles.faint),
    }
    if let Some(item) = picker.chosen() {
        add(item.character, styles.text);
    }
    lines
}
