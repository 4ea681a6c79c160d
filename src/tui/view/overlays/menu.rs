//! The palette and the glossary: a list, and below it the meaning of the chosen term.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::tui::overlay::menu::Menu;
use crate::tui::styles::Styles;
use crate::tui::view::widgets::{
    draw_hints, draw_input, draw_lines, draw_matches, open_window, shortened, window, wrap,
};
use crate::tui::viewport::layout::{Areas, below, centred};

/// Every meaning fits in this many lines at the window's full width, so the list keeps its height.
const MEANING_LINES: u16 = 4;

pub(super) fn draw(
    buffer: &mut Buffer,
    areas: &Areas,
    menu: &Menu,
    styles: &Styles,
) -> Option<Position> {
    draw_keys(buffer, areas.hints, menu, styles);
    let (title, placeholder) = if menu.is_glossary {
        ("Glossary", "type to search")
    } else {
        ("Actions", "type what to do, or a word to look up")
    };
    let inside = open_window(buffer, centred(areas.for_windows(), 76, 20), window(title), styles);
    let mut list = below(inside, 2);
    if let Some(term) = menu.chosen_term() {
        let lines = wrap(term.meaning, list.width);
        let needed = MEANING_LINES.max(lines.len() as u16) + 1;
        let rows = list.height.saturating_sub(needed).max(1).min(list.height);
        let rule = Line::styled("─".repeat(list.width.into()), styles.faint);
        let lines = [rule].into_iter().chain(lines.into_iter().map(Line::from));
        draw_lines(buffer, below(list, rows), lines);
        list.height = rows;
    }
    draw_items(buffer, list, menu, styles);
    draw_input(buffer, inside, "> ", &menu.filter.input, placeholder, styles)
}

fn draw_keys(buffer: &mut Buffer, area: Rect, menu: &Menu, styles: &Styles) {
    let enter = match menu.chosen_term() {
        Some(term) if menu.is_glossary => term.example.map(|example| format!("open {example}")),
        Some(_) => Some("see it in the glossary".to_owned()),
        None => Some("take it".to_owned()),
    };
    let mut keys = vec![("↑↓", "choose"), ("Esc", "close")];
    if let Some(enter) = &enter {
        keys.insert(1, ("Enter", enter));
    }
    draw_hints(buffer, area, &keys, styles);
}

fn draw_items(buffer: &mut Buffer, area: Rect, menu: &Menu, styles: &Styles) {
    let names = menu.items.iter().map(|item| item.name.len()).max().unwrap_or(0);
    let keys = menu.items.iter().map(|item| item.keys.len()).max().unwrap_or(0);
    draw_matches(buffer, area, &menu.filter, styles, |index| {
        let item = &menu.items[index];
        let mut line = Line::from(format!("{:names$}  ", item.name));
        if item.term().is_none() {
            line.push_span(Span::styled(format!("{:keys$}  ", item.keys), styles.accent));
        }
        let room = usize::from(area.width).saturating_sub(line.width());
        let first_line = item.help.lines().next().unwrap_or_default();
        line.push_span(Span::styled(shortened(first_line, room), styles.faint));
        line
    });
    if menu.filter.matches.is_empty() {
        Span::styled("nothing matches", styles.faint).render(area, buffer);
    }
}
