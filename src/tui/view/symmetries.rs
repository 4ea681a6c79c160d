//! The list of symmetries for soups.

use ratatui::buffer::Buffer;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::widgets::{draw_hints, draw_list, open_window, window};
use crate::config::SymmetryChoice;
use crate::tui::overlay::symmetries::{SymmetryList, in_words};
use crate::tui::styles::Styles;
use crate::tui::viewport::layout::{Areas, centred};

pub(super) fn draw(buffer: &mut Buffer, areas: &Areas, list: &SymmetryList, styles: &Styles) {
    let keys = [("↑↓", "choose"), ("Enter", "make such a soup"), ("Esc", "close")];
    draw_hints(buffer, areas.hints, &keys, styles);

    let place = centred(areas.for_windows(), 62, list.rows.len() as u16 + 2);
    let inside = open_window(buffer, place, window("Symmetry of soups"), styles);
    draw_list(buffer, inside, list.rows.len(), list.selected, styles, |index, area, buffer| {
        let (name, words) = match list.rows[index] {
            SymmetryChoice::Any => ("any".to_owned(), "a different one each time"),
            SymmetryChoice::Always(symmetry) => (symmetry.to_string(), in_words(symmetry)),
        };
        let line = Line::from(vec![Span::styled(format!("{name:7}"), styles.accent), words.into()]);
        line.render(area, buffer);
    });
}
