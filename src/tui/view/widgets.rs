//! The pieces that several views share.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget};
use tui_input::Input;

use crate::rule::Transition;
use crate::text::{self, grouped};
use crate::tui::overlay::filter::Filter;
use crate::tui::styles::Styles;

pub(super) const GAP: &str = "  ";

pub(super) fn clear(buffer: &mut Buffer, area: Rect, styles: &Styles) {
    Clear.render(area, buffer);
    buffer.set_style(area, styles.text);
}

pub(super) fn wrap(text: &str, width: u16) -> Vec<String> {
    textwrap::wrap(text, usize::from(width).max(1)).into_iter().map(Into::into).collect()
}

/// At most `length` characters, with a sign where some were cut.
pub(super) fn shortened(text: &str, length: usize) -> String {
    if text.chars().count() <= length {
        return text.to_owned();
    }
    text.chars().take(length.saturating_sub(1)).chain(['…']).collect()
}

pub(super) fn window(title: &str) -> Block<'static> {
    Block::bordered()
        .border_type(BorderType::Rounded)
        .padding(Padding::horizontal(1))
        .title(format!(" {title} "))
}

/// Draws an empty window, and gives its inside.
pub(super) fn open_window(buffer: &mut Buffer, area: Rect, window: Block, styles: &Styles) -> Rect {
    let inside = window.inner(area);
    clear(buffer, area, styles);
    window.border_style(styles.faint).title_style(styles.accent).render(area, buffer);
    inside
}

/// Gives the position of the caret.
pub(super) fn draw_input(
    buffer: &mut Buffer,
    area: Rect,
    label: &str,
    input: &Input,
    placeholder: &str,
    styles: &Styles,
) -> Option<Position> {
    let line = area.rows().next()?;
    let label = Span::styled(label, styles.accent);
    let indent = (label.width() as u16).min(line.width / 2);
    let field = Rect { x: line.x + indent, width: line.width - indent, ..line };
    let scroll = input.visual_scroll(field.width.saturating_sub(1).into());
    label.render(Rect { width: indent, ..line }, buffer);
    match input.value() {
        "" => Span::styled(placeholder, styles.faint).render(field, buffer),
        typed => {
            Paragraph::new(text::printable(typed)).scroll((0, scroll as u16)).render(field, buffer)
        }
    }
    let last_column = field.width.checked_sub(1)?;
    let column = input.visual_cursor().saturating_sub(scroll).min(last_column.into());
    Some(Position::new(field.x + column as u16, field.y))
}

/// Where a list begins on the screen, so that the selected row is near the middle.
pub(super) fn first_shown(selected: usize, rows: usize, height: u16) -> usize {
    let height = usize::from(height);
    selected.saturating_sub(height / 2).min(rows.saturating_sub(height))
}

/// Has `draw_row` draw the rows that fit around the selected one, however many there are.
pub(super) fn draw_list(
    buffer: &mut Buffer,
    area: Rect,
    rows: usize,
    selected: usize,
    styles: &Styles,
    draw_row: impl Fn(usize, Rect, &mut Buffer),
) {
    for (row, index) in area.rows().zip(first_shown(selected, rows, area.height)..rows) {
        draw_row(index, row, buffer);
        if index == selected {
            buffer.set_style(row, styles.chosen);
        }
    }
}

/// `line` is given the index of an item that matches.
pub(super) fn draw_matches<'a>(
    buffer: &mut Buffer,
    area: Rect,
    filter: &Filter,
    styles: &Styles,
    line: impl Fn(usize) -> Line<'a>,
) {
    draw_list(buffer, area, filter.matches.len(), filter.selected, styles, |index, row, buffer| {
        line(filter.matches[index]).render(row, buffer);
    });
}

/// As many keys as fit, each with its label. The last two always stay, because they lead to the
/// help or out.
pub(super) fn hint_line<'a>(
    hints: &[(impl AsRef<str>, &'a str)],
    width: u16,
    styles: &Styles,
) -> Line<'a> {
    let mut shown = Vec::new();
    for (keys, label) in hints {
        shown.push([
            Span::styled(format!(" {} ", keys.as_ref()), styles.accent),
            Span::styled(format!("{label} "), styles.faint),
        ]);
    }
    // The final space may be cut off.
    let room = usize::from(width) + 1;
    while shown.len() > 2 && shown.iter().flatten().map(Span::width).sum::<usize>() > room {
        shown.remove(shown.len() - 3);
    }
    shown.into_iter().flatten().collect()
}

pub(super) fn state_in_words(transition: Transition, state: u8) -> String {
    match transition.state_name(state) {
        Some(name) => format!("state {state}, {name}"),
        None => format!("state {state}"),
    }
}

/// For when the exact number has no room.
pub(super) fn rounded(number: u128) -> String {
    if number < 10_000_000 { grouped(number) } else { format!("{:.2e}", number as f64) }
}

pub(super) fn draw_hints(
    buffer: &mut Buffer,
    area: Rect,
    hints: &[(impl AsRef<str>, &str)],
    styles: &Styles,
) {
    hint_line(hints, area.width, styles).render(area, buffer);
}

pub(super) fn draw_confirm(buffer: &mut Buffer, last_line: Rect, question: &str, styles: &Styles) {
    let answers = hint_line(&[("y", "yes"), ("n", "no")], u16::MAX, styles);
    let room = last_line.width.saturating_sub(answers.width() as u16 + 2);
    for (y, text) in (0..last_line.bottom()).rev().zip(wrap(question, room).iter().rev()) {
        let area = Rect { y, ..last_line };
        let mut line = Line::from(Span::styled(format!(" {text} "), styles.warning));
        if area == last_line {
            line.extend(answers.clone());
        }
        clear(buffer, area, styles);
        line.render(area, buffer);
    }
}

/// As many as fit, one to a row.
pub(super) fn draw_lines<'a>(
    buffer: &mut Buffer,
    area: Rect,
    lines: impl IntoIterator<Item = Line<'a>>,
) {
    for (row, line) in area.rows().zip(lines) {
        line.render(row, buffer);
    }
}
