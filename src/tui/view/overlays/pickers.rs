//! The small pickers: of symmetries, of states, and of the outcomes near the ghost.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::config::SymmetryChoice;
use crate::render::dot::{Dot, Shade};
use crate::text::{counted, grouped};
use crate::tui::overlay::pickers::{StatePicker, SymmetryList, in_words};
use crate::tui::overlay::trials::{Row, TrialList};
use crate::tui::parts::viewing::Viewing;
use crate::tui::styles::Styles;
use crate::tui::view::widgets::{
    clear, draw_hints, draw_list, hint_line, open_window, state_in_words, window,
};
use crate::tui::viewport::layout::{Areas, centred};

pub(super) fn draw_symmetries(
    buffer: &mut Buffer,
    areas: &Areas,
    list: &SymmetryList,
    styles: &Styles,
) {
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

pub(super) fn draw_trials(
    buffer: &mut Buffer,
    areas: &Areas,
    list: &TrialList,
    viewing: &Viewing,
    styles: &Styles,
) {
    let keys = [("↑↓", "choose"), ("Enter", "put the ghost there"), ("Esc", "close")];
    draw_hints(buffer, areas.hints, &keys, styles);

    let room = areas.for_windows();
    let height = (list.rows.len() as u16 + 2).min((room.height / 3).max(5)).min(room.height);
    let is_ghost_low = viewing.cursor().y > viewing.camera().centre.y;
    let y = if is_ghost_low { room.y } else { room.bottom() - height };
    let place = Rect { y, height, ..room.centered_horizontally(Constraint::Length(80)) };

    let mut title = format!("Outcomes of {}", counted(list.tried as u64, "placement"));
    if list.tried < list.planned {
        title += &format!(" out of {}", grouped(list.planned as u64));
    }
    let position = format!(" {} of {} ", list.selected + 1, list.rows.len());
    let frame = window(&title).title_bottom(Line::from(position).right_aligned());
    let inside = open_window(buffer, place, frame, styles);
    draw_list(buffer, inside, list.rows.len(), list.selected, styles, |index, area, buffer| {
        let row = &list.rows[index];
        Line::styled(placement_in_words(row), styles.faint).right_aligned().render(area, buffer);
        Span::raw(format!("{} ", row.trial.forecast)).render(area, buffer);
    });
}

fn placement_in_words(row: &Row) -> String {
    let ways = counted(row.trial.ways as u64, "way");
    format!("at {}  phase {}  {ways:>8}", row.trial.at, row.ghost.phase())
}

pub(super) fn draw_states(buffer: &mut Buffer, area: Rect, picker: &StatePicker, styles: &Styles) {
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
