//! The window of a search: its progress, the census, and the longest-lived soups.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::browser::draw_preview;
use crate::analysis::search::LongLived;
use crate::text::{self, counted, grouped};
use crate::tui::overlay::findings::{FindingsList, NARROWINGS};
use crate::tui::styles::Styles;
use crate::tui::view::widgets::{
    GAP, draw_hints, draw_lines, draw_list, open_window, shortened, window, wrap,
};
use crate::tui::viewport::layout::{Areas, FindingsAreas, below};

const NUMBER_WIDTH: usize = 11;
const BEHAVIOUR_WIDTH: usize = 25;

pub(crate) fn draw(buffer: &mut Buffer, areas: &Areas, list: &FindingsList, styles: &Styles) {
    let mut keys = Vec::new();
    if list.selected_soup().is_some() {
        keys = vec![
            ("↑↓", "choose"),
            ("←→", "narrow"),
            ("End", "rarest"),
            ("Tab", "longest"),
            ("Enter", if list.selected < list.census().len() { "go to it" } else { "open it" }),
        ];
    }
    keys.push(("Esc", "close"));
    draw_hints(buffer, areas.hints, &keys, styles);

    let title = format!("Search of {} soups in {}", list.plan.symmetry, list.plan.transition);
    let frame = window(&text::printable(&title)).title_bottom(narrowings(list, styles));
    let parts = FindingsAreas::new(areas);
    open_window(buffer, parts.window, frame, styles);
    draw_lines(buffer, parts.progress, progress(list, parts.progress.width, styles));
    draw_census(buffer, parts.census, list, styles);
    if let Some(preview) = list.preview() {
        draw_preview(buffer, parts.picture, preview, styles);
    }
    if let Some(find) = list.census().get(list.selected) {
        let apgcode = shortened(&find.apgcode, parts.caption.area() as usize);
        let lines = wrap(&apgcode, parts.caption.width).into_iter();
        draw_lines(
            buffer,
            parts.caption,
            lines.map(|line| Line::styled(line, styles.faint).centered()),
        );
    }
    if !list.long_lived.is_empty() {
        draw_long_lived(buffer, parts.long_lived, list, styles);
    }
}

fn narrowings(list: &FindingsList, styles: &Styles) -> Line<'static> {
    let tabs = NARROWINGS.iter().enumerate().map(|(index, (name, _))| {
        let style = if index == list.narrowing { styles.chosen } else { styles.faint };
        Span::styled(format!(" {name} "), style)
    });
    tabs.collect()
}

fn progress(list: &FindingsList, width: u16, styles: &Styles) -> Vec<Line<'static>> {
    let Some(report) = &list.report else { return vec![Line::from("searching…")] };
    let soups = report.findings.soups;
    let explosion = "this rule explodes. Most of its soups never settle";
    let explosion = report.findings.explodes.then(|| explosion.to_owned());
    if let Some(cause) = report.findings.limit.map(|limit| limit.to_string()).or(explosion) {
        return wrap(&format!("The search has stopped: {cause}."), width)
            .into_iter()
            .map(|line| Line::styled(line, styles.warning))
            .collect();
    }
    let rate = (soups as f64 / report.time.as_secs_f64()).round() as u64;
    let kinds = counted(report.findings.census.len() as u64, "kind");
    vec![Line::from(vec![
        Span::styled(counted(soups, "soup"), styles.accent),
        format!("{GAP}{} a second{GAP}{kinds} of object", grouped(rate)).into(),
    ])]
}

fn draw_census(buffer: &mut Buffer, area: Rect, list: &FindingsList, styles: &Styles) {
    let census = list.census();
    if census.is_empty() {
        if let (name, Some(_)) = NARROWINGS[list.narrowing] {
            Line::styled(format!("no {name} so far"), styles.faint).render(area, buffer);
        }
        return;
    }
    let names = room_after(NUMBER_WIDTH + BEHAVIOUR_WIDTH + 2 * GAP.len(), area).max(12);
    draw_heading(
        buffer,
        area,
        format!("{:>NUMBER_WIDTH$}{GAP}{:names$}{GAP}kind", "count", "object"),
    );
    draw_list(buffer, below(area, 1), census.len(), list.selected, styles, |index, row, buffer| {
        let find = &census[index];
        let name = text::printable(find.name.as_deref().unwrap_or(&find.apgcode));
        let behaviour: String = find.behaviour.iter().map(ToString::to_string).collect();
        let line = Line::from(vec![
            format!("{:>NUMBER_WIDTH$}{GAP}", grouped(find.count)).into(),
            format!("{:names$}{GAP}", shortened(&name, names)).into(),
            Span::styled(shortened(&behaviour, BEHAVIOUR_WIDTH), styles.faint),
        ]);
        line.render(row, buffer);
    });
}

fn draw_long_lived(buffer: &mut Buffer, area: Rect, list: &FindingsList, styles: &Styles) {
    draw_heading(buffer, area, format!("{:>NUMBER_WIDTH$}{GAP}longest-lived soups", "settles at"));
    let numbered = (list.census().len()..).zip(&list.long_lived);
    for (row, (index, &LongLived { soup, settles_at })) in below(area, 1).rows().zip(numbered) {
        // An address could name a rule file only by a name, which may lead to another.
        let has_address = list.plan.transition.file().is_none();
        let address = if has_address { list.plan.address(soup) } else { list.plan.id(soup) };
        let address = shortened(&address, room_after(NUMBER_WIDTH + GAP.len(), row));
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
