//! The library browser: the list on the left, the preview and description on the right.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use crate::format::viewer_script;
use crate::render::image::Image;
use crate::text::counted;
use crate::tui::overlay::browser::Browser;
use crate::tui::overlay::preview::Preview;
use crate::tui::styles::Styles;
use crate::tui::view::canvas::Canvas;
use crate::tui::view::widgets::{
    draw_confirm, draw_hints, draw_input, draw_lines, draw_matches, open_window, window, wrap,
};
use crate::tui::viewport::layout::{Areas, BrowserAreas};

pub(crate) fn draw(
    buffer: &mut Buffer,
    areas: &Areas,
    browser: &Browser,
    styles: &Styles,
) -> Option<Position> {
    let parts = BrowserAreas::new(areas);
    let found = counted(
        browser.filter.matches.len() as u64,
        if browser.is_in_folder() { "file" } else { "pattern" },
    );
    let title = match browser.category {
        Some(category) if !browser.is_in_folder() => format!("Open: {category}"),
        _ => "Open".to_owned(),
    };
    let inside = open_window(
        buffer,
        parts.window,
        window(&title).title_bottom(Line::styled(format!(" {found} "), styles.faint)),
        styles,
    );
    draw_matches(buffer, parts.list, &browser.filter, styles, |index| {
        let entry = &browser.entries()[index];
        labelled(&entry.name, entry.category, parts.list.width, styles)
    });
    let text = match browser.preview() {
        Some(Ok(preview)) => {
            draw_preview(buffer, parts.picture, preview, styles);
            describe(preview, parts.description.width, styles)
        }
        Some(Err(reason)) => wrap(reason, parts.description.width)
            .into_iter()
            .map(|line| Line::styled(line, styles.faint))
            .collect(),
        None => Vec::new(),
    };
    draw_lines(buffer, parts.description, text);
    draw_keys(buffer, areas.hints, browser, styles);
    draw_input(
        buffer,
        inside,
        "> ",
        &browser.filter.input,
        "search, or type a path such as ./",
        styles,
    )
}

fn draw_keys(buffer: &mut Buffer, area: Rect, browser: &Browser, styles: &Styles) {
    if browser.is_asking_to_delete {
        return draw_confirm(buffer, area, "Delete this unsaved work for good?", styles);
    }
    let tab = if browser.is_in_folder() { "complete" } else { "category" };
    let special = match browser.deletable() {
        Some(_) => ("Delete", "delete it"),
        None => ("Ctrl-G", "take as a ghost"),
    };
    let keys = [("↑↓", "choose"), ("Tab", tab), special, ("Enter", "open"), ("Esc", "close")];
    draw_hints(buffer, area, &keys, styles);
}

/// A line of a list, with a faint label at its right end if there is room.
pub(super) fn labelled<'a>(name: &'a str, label: &str, width: u16, styles: &Styles) -> Line<'a> {
    let gap = usize::from(width).saturating_sub(Span::raw(name).width() + label.len());
    let label = if gap > 0 { format!("{:gap$}{label}", "") } else { String::new() };
    Line::from(vec![Span::raw(name), Span::styled(label, styles.faint)])
}

pub(super) fn draw_preview(buffer: &mut Buffer, area: Rect, preview: &Preview, styles: &Styles) {
    let image = Image::new(&preview.ages, preview.pattern.rule);
    Canvas::bare(image, preview.camera.dot_shape()).draw(buffer, area, styles);
}

fn describe(preview: &Preview, width: u16, styles: &Styles) -> Vec<Line<'static>> {
    let pattern = &preview.pattern;
    let name = pattern.name().map(|name| Line::styled(name.to_owned(), Modifier::BOLD));
    let author = pattern.author().map(|author| Line::styled(author.to_owned(), styles.faint));
    let comments = viewer_script::prose(pattern.comments());
    name.into_iter()
        .chain(author)
        .chain(wrap(&comments, width).into_iter().map(Line::from))
        .collect()
}
