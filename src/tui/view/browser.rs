//! The library browser: the list on the left, the preview and description on the right.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect, Size};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::dots::Dots;
use super::hints::hint_line;
use super::overlays::{below, centred, draw_input, draw_matches, open_window, window, wrap};
use super::{Areas, Skin, board};
use crate::text::counted;
use crate::tui::overlay::{Browser, Preview};

struct Parts {
    window: Rect,
    list: Rect,
    picture: Rect,
    description: Rect,
}

impl Parts {
    fn of(area: Rect) -> Self {
        let place = centred(area, 124, 40);
        let inside = below(window("").inner(place), 2);
        let list =
            if inside.width < 56 { inside.width } else { (inside.width * 2 / 5).clamp(32, 38) };
        let [list, side] = Layout::horizontal([Constraint::Length(list), Constraint::Fill(1)])
            .spacing(u16::from(inside.width >= 56) * 2)
            .areas(inside);
        let [picture, description] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(7)]).areas(side);
        Self { window: place, list, picture, description }
    }
}

pub(in crate::tui) fn preview_size(screen: Size) -> Size {
    Parts::of(Areas::bare(screen, false).board).picture.as_size()
}

pub(super) fn draw(
    buffer: &mut Buffer,
    area: Rect,
    hints: Rect,
    browser: &Browser,
    skin: &Skin,
) -> Option<Position> {
    let parts = Parts::of(area);
    let found = counted(
        browser.search.matches.len() as u64,
        if browser.is_in_folder() { "file" } else { "pattern" },
    );
    let title = browser
        .category
        .filter(|_| !browser.is_in_folder())
        .map_or("Open".to_owned(), |category| format!("Open: {category}"));
    let inside = open_window(
        buffer,
        parts.window,
        window(&title).title_bottom(Line::styled(format!(" {found} "), skin.faint)),
        skin,
    );
    draw_matches(buffer, parts.list, &browser.search, skin, |index| {
        let entry = &browser.entries()[index];
        let gap = usize::from(parts.list.width)
            .saturating_sub(Span::raw(&entry.name).width() + entry.category.len());
        let category =
            if gap > 0 { format!("{:gap$}{}", "", entry.category) } else { String::new() };
        Line::from(vec![Span::raw(&entry.name), Span::styled(category, skin.faint)])
    });
    let text = match browser.preview() {
        Some(Ok(preview)) => {
            board::draw(
                buffer,
                parts.picture,
                &Dots::bare(&preview.glow, preview.camera, preview.pattern.rule),
                skin,
            );
            describe(preview, parts.description.width, skin)
        }
        Some(Err(reason)) => wrap(reason, parts.description.width)
            .into_iter()
            .map(|line| Line::styled(line, skin.faint))
            .collect(),
        None => Vec::new(),
    };
    parts.description.rows().zip(text).for_each(|(row, line)| line.render(row, buffer));
    let tab = if browser.is_in_folder() { "complete" } else { "category" };
    hint_line(
        &[
            ("↑↓", "choose"),
            ("Tab", tab),
            ("Ctrl-G", "take as a ghost"),
            ("Enter", "open"),
            ("Esc", "close"),
        ],
        hints.width,
        skin,
    )
    .render(hints, buffer);
    draw_input(
        buffer,
        inside,
        "> ",
        &browser.search.input,
        "search, or type a path such as ./",
        skin,
    )
}

fn describe(preview: &Preview, width: u16, skin: &Skin) -> Vec<Line<'static>> {
    let pattern = &preview.pattern;
    let name = pattern.name().map(|name| Line::styled(name.to_owned(), Modifier::BOLD));
    let author = pattern.author().map(|author| Line::styled(author.to_owned(), skin.faint));
    let comments = pattern
        .comments()
        .iter()
        .take(12)
        .map(|line| line.chars().take(400).collect())
        .collect::<Vec<String>>()
        .join(" ");
    name.into_iter()
        .chain(author)
        .chain(wrap(&comments, width).into_iter().map(Line::from))
        .collect()
}
