//! The window of a search: its progress, the census, and the longest-lived soups.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::analysis::search::LongLived;
use crate::text::{self, counted, grouped};
use crate::tui::overlay::findings::FindingsList;
use crate::tui::styles::Styles;
use crate::tui::view::widgets::{
    GAP, draw_hints, draw_lines, draw_list, open_window, shortened, window, wrap,
};
use crate::tui::viewport::layout::{Areas, below, centred};

const NUMBER_WIDTH: usize = 11;
const NAME_WIDTH: usize = 28;

pub(crate) fn draw(buffer: &mut Buffer, areas: &Areas, list: &FindingsList, styles: &Styles) {
    let mut keys = Vec::new();
    if list.selected_soup().is_some() {
        keys = vec![
            ("↑↓", "choose"),
            ("End", "rarest"),
            ("Tab", "longest-lived"),
            ("Enter", "open its soup"),
        ];
    }
    keys.push(("Esc", "close"));
    draw_hints(buffer, areas.hints, &keys, styles);

    let title = format!("Search of {} soups in {}", list.plan.symmetry, list.plan.transition);
    let frame = window(&text::printable(&title));
    let inside = open_window(buffer, centred(areas.for_windows(), 100, 40), frame, styles);
    let progress = progress(list, inside.width, styles);
    let long_lived_height = if list.long_lived.is_empty() { 0 } else { list.long_lived.len() + 1 };
    let [top, census, long_lived] = Layout::vertical([
        Constraint::Length(progress.len() as u16),
        Constraint::Fill(1),
        Constraint::Length(long_lived_height as u16),
    ])
    .spacing(u16::from(inside.height > 12))
    .areas(inside);
    draw_lines(buffer, top, progress);
    draw_census(buffer, census, list, styles);
    draw_long_lived(buffer, long_lived, list, styles);
}

fn progress(list: &FindingsList, width: u16, styles: &Styles) -> Vec<Line<'static>> {
    let Some(report) = &list.report else { return vec![Line::from("searching…")] };
    let soups = report.findings.soups;
    if report.findings.explodes {
        let text = "The search has stopped: this rule explodes. Most of its soups never settle.";
        return wrap(text, width)
            .into_iter()
            .map(|line| Line::styled(line, styles.warning))
            .collect();
    }
    let rate = (soups as f64 / report.time.as_secs_f64()).round() as u64;
    let kinds = counted(list.census().len() as u64, "kind");
    vec![Line::from(vec![
        Span::styled(counted(soups, "soup"), styles.accent),
        format!("{GAP}{} a second{GAP}{kinds} of object", grouped(rate)).into(),
    ])]
}

fn draw_census(buffer: &mut Buffer, area: Rect, list: &FindingsList, styles: &Styles) {
    let census = list.census();
    if census.is_empty() {
        return;
    }
    draw_heading(
        buffer,
        area,
        format!("{:>NUMBER_WIDTH$}{GAP}{:NAME_WIDTH$}{GAP}apgcode", "count", "name"),
    );
    draw_list(buffer, below(area, 1), census.len(), list.selected, styles, |index, row, buffer| {
        let find = &census[index];
        let name = text::printable(find.name.as_deref().unwrap_or_default());
        let room = room_after(NUMBER_WIDTH + NAME_WIDTH + 2 * GAP.len(), row);
        let line = Line::from(vec![
            format!("{:>NUMBER_WIDTH$}{GAP}", grouped(find.count)).into(),
            format!("{:NAME_WIDTH$}{GAP}", shortened(&name, NAME_WIDTH)).into(),
            Span::styled(shortened(&find.apgcode, room), styles.faint),
        ]);
        line.render(row, buffer);
    });
}

fn draw_long_lived(buffer: &mut Buffer, area: Rect, list: &FindingsList, styles: &Styles) {
    draw_heading(buffer, area, format!("{:>NUMBER_WIDTH$}{GAP}longest-lived soups", "settles at"));
    let numbered = (list.census().len()..).zip(&list.long_lived);
    for (row, (index, &LongLived { soup, settles_at })) in below(area, 1).rows().zip(numbered) {
        let address =
            shortened(&list.plan.address(soup), room_after(NUMBER_WIDTH + GAP.len(), row));
        let line = Line::from(vec![
            format!("{:>NUMBER_WIDTH$}{GAP}", grouped(settles_at)).into(),
            Span::styled(address, styles.faint),
        ]);
        line.render(row, buffer);
        if index == list.selected {
            buffer.set_style(row, styles.chosen);
        }
    }
}

fn draw_heading(buffer: &mut Buffer, area: Rect, heading: String) {
    Line::from(Span::styled(heading, Modifier::BOLD)).render(area, buffer);
}

fn room_after(columns: usize, row: Rect) -> usize {
    usize::from(row.width).saturating_sub(columns)
}
