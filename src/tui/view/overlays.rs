//! Prompts, menus and pages, and the pieces that they share with the browser.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget};
use tui_input::Input;

use super::hints::hint_line;
use super::{Areas, Skin, browser, help};
use crate::text;
use crate::tui::app::App;
use crate::tui::overlay::{Content, Menu, Overlay, Page, Search};

/// Gives the position of the caret, if something is being typed.
pub(super) fn draw(
    buffer: &mut Buffer,
    areas: &Areas,
    overlay: &Overlay,
    app: &App,
) -> Option<Position> {
    let above_status = Rect { height: areas.status.y, ..areas.board };
    let last_line = buffer.area.rows().next_back()?;
    match overlay {
        Overlay::Prompt(prompt) => {
            clear(buffer, last_line, &app.skin);
            let (question, examples) = prompt.wording();
            draw_input(
                buffer,
                last_line,
                &format!(" {question} "),
                &prompt.input,
                examples,
                &app.skin,
            )
        }
        Overlay::Replace { question, .. } => {
            clear(buffer, last_line, &app.skin);

            let mut line = Line::from(Span::styled(format!(" {question} "), app.skin.warning));
            line.extend(hint_line(&[("y", "yes"), ("n", "no")], u16::MAX, &app.skin));
            line.render(last_line, buffer);
            None
        }
        Overlay::Menu(menu) => {
            hint_line(
                &[("↑↓", "choose"), ("Enter", "take it"), ("Esc", "close")],
                areas.hints.width,
                &app.skin,
            )
            .render(areas.hints, buffer);
            draw_menu(buffer, above_status, menu, &app.skin)
        }
        Overlay::Browser(browser) => {
            browser::draw(buffer, above_status, areas.hints, browser, &app.skin)
        }
        Overlay::Page(page) => {
            draw_page(buffer, above_status, areas.hints, page, app);
            None
        }
    }
}

pub(super) fn clear(buffer: &mut Buffer, area: Rect, skin: &Skin) {
    Clear.render(area, buffer);
    buffer.set_style(area, skin.text);
}

pub(super) fn wrap(text: &str, width: u16) -> Vec<String> {
    textwrap::wrap(text, usize::from(width).max(1)).into_iter().map(Into::into).collect()
}

/// A box of at most this size in the middle of `area`.
pub(super) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    area.centered(Constraint::Length(width), Constraint::Length(height))
}

pub(super) fn window(title: &str) -> Block<'static> {
    Block::bordered()
        .border_type(BorderType::Rounded)
        .padding(Padding::horizontal(1))
        .title(format!(" {title} "))
}

/// Draws an empty window, and gives its inside.
pub(super) fn open_window(buffer: &mut Buffer, area: Rect, window: Block, skin: &Skin) -> Rect {
    let inside = window.inner(area);
    clear(buffer, area, skin);
    window.border_style(skin.faint).title_style(skin.accent).render(area, buffer);
    inside
}

pub(super) fn draw_input(
    buffer: &mut Buffer,
    area: Rect,
    label: &str,
    input: &Input,
    placeholder: &str,
    skin: &Skin,
) -> Option<Position> {
    let (line, label) = (area.rows().next()?, Span::styled(label, skin.accent));
    let indent = (label.width() as u16).min(line.width / 2);
    let field = Rect { x: line.x + indent, width: line.width - indent, ..line };
    let scroll = input.visual_scroll(field.width.saturating_sub(1).into());
    label.render(Rect { width: indent, ..line }, buffer);
    match input.value() {
        "" => Span::styled(placeholder, skin.faint).render(field, buffer),
        typed => {
            Paragraph::new(text::printable(typed)).scroll((0, scroll as u16)).render(field, buffer)
        }
    }
    (field.width > 0).then(|| {
        Position::new(
            field.x
                + input.visual_cursor().saturating_sub(scroll).min(usize::from(field.width) - 1)
                    as u16,
            field.y,
        )
    })
}

/// Draws the matches that fit, around the selected one. Only those are built, however many there are.
pub(super) fn draw_matches<'a>(
    buffer: &mut Buffer,
    area: Rect,
    search: &Search,
    skin: &Skin,
    line: impl Fn(usize) -> Line<'a>,
) {
    let height = usize::from(area.height);
    let first =
        search.selected.saturating_sub(height / 2).min(search.matches.len().saturating_sub(height));
    for (row, (position, &index)) in area.rows().zip(search.matches.iter().enumerate().skip(first))
    {
        line(index).render(row, buffer);
        if position == search.selected {
            buffer.set_style(row, skin.chosen);
        }
    }
}

/// What is left of `area` below its first lines.
pub(super) fn below(area: Rect, lines: u16) -> Rect {
    Rect { y: area.y + lines.min(area.height), height: area.height.saturating_sub(lines), ..area }
}

fn draw_menu(buffer: &mut Buffer, area: Rect, menu: &Menu, skin: &Skin) -> Option<Position> {
    let inside = open_window(buffer, centred(area, 76, 20), window(menu.title), skin);
    let (names, codes) = menu.items.iter().fold((0, 0), |(names, codes), item| {
        (item.name.len().max(names), item.code.len().max(codes))
    });
    draw_matches(buffer, below(inside, 2), &menu.search, skin, |index| {
        let item = &menu.items[index];
        Line::from(vec![
            format!("{:names$}  ", item.name).into(),
            Span::styled(format!("{:codes$}  ", item.code), skin.accent),
            Span::styled(item.help, skin.faint),
        ])
    });
    if menu.search.matches.is_empty() {
        Span::styled(menu.when_nothing_matches(), skin.faint).render(below(inside, 2), buffer);
    }
    draw_input(buffer, inside, "> ", &menu.search.input, menu.placeholder, skin)
}

fn draw_page(buffer: &mut Buffer, area: Rect, hints: Rect, page: &Page, app: &App) {
    const CHROME: u16 = 4;
    let room = area.width.saturating_sub(CHROME);
    let lines: Vec<Line> = match &page.content {
        Content::Help => help::lines(app, room.min(3 * help::COLUMN)),
        Content::Lines(lines) => {
            lines.iter().flat_map(|line| wrap(line, room.min(96))).map(Line::from).collect()
        }
    };
    let width =
        lines.iter().map(Line::width).max().unwrap_or(0).max(page.title.len() + 2).min(room.into())
            as u16;
    let place = centred(area, width + CHROME, lines.len().min(area.height.into()) as u16 + 2);
    page.end.set(lines.len().saturating_sub(place.height.saturating_sub(2).into()));
    let scroll = page.scroll.min(page.end.get());
    let more = Line::from(if scroll < page.end.get() { " ↓ more " } else { "" }).right_aligned();
    let inside = open_window(buffer, place, window(page.title).title_bottom(more), &app.skin);
    inside
        .rows()
        .zip(lines.into_iter().skip(scroll))
        .for_each(|(row, line)| line.render(row, buffer));
    let keys = [("↑↓", "scroll"), ("Esc", "close")];
    hint_line(&keys[usize::from(page.end.get() == 0)..], hints.width, &app.skin)
        .render(hints, buffer);
}
