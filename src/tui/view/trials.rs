//! The list of outcomes. It keeps to the half of the canvas that the ghost is not in.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::widgets::{draw_hints, draw_list, open_window, window};
use crate::text::{counted, grouped};
use crate::tui::overlay::trials::{Row, TrialList};
use crate::tui::parts::viewing::Viewing;
use crate::tui::styles::Styles;
use crate::tui::viewport::layout::Areas;

pub(super) fn draw(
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
