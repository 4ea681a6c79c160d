//! The help: a first page for a newcomer, then every action, with the keys in force.

use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use crate::render::dot::{Dot, Shade};
use crate::tui::input::action::{ACTIONS, Action, MOUSE};
use crate::tui::input::keymap::Keymap;
use crate::tui::styles::Styles;
use crate::tui::view::widgets::wrap;

pub(super) const COLUMN: u16 = 38;
const KEYS: usize = 11;

const LIFE: &str = "A live cell survives with 2 or 3 live neighbours. With fewer it dies of \
    loneliness, and with more, of crowding. A dead cell with exactly 3 is born.";

/// A title, and rows of keys with what they do.
type Group = (&'static str, Vec<(String, &'static str)>);

/// `height` is that of a page. The full list starts on a new one unless much of it would fit.
pub(crate) fn lines(
    keymap: &Keymap,
    styles: &Styles,
    width: u16,
    height: u16,
) -> Vec<Line<'static>> {
    const FEWEST_LINES_WORTH_SHOWING: usize = 8;
    let mut lines: Vec<Line> = wrap(LIFE, width).into_iter().map(Line::from).collect();
    lines.extend(colour_key(styles));
    lines.push(Line::default());
    lines.extend(in_columns(first_steps(keymap), width, styles));
    lines.push(Line::default());
    if (lines.len()..lines.len() + FEWEST_LINES_WORTH_SHOWING).contains(&height.into()) {
        lines.resize(height.into(), Line::default());
    }
    lines.extend(in_columns(every_action(keymap), width, styles));
    lines
}

fn first_steps(keymap: &Keymap) -> Vec<Group> {
    use Action::*;
    let keys = |actions: &[Action]| {
        actions.iter().map(|&action| keymap.key(action)).collect::<Vec<_>>().join(" ")
    };
    let watch = vec![
        (keys(&[RunOrPause]), "run or pause"),
        (keys(&[Step, StepBack]), "one step forward, back"),
        (keys(&[Faster, Slower]), "faster, slower"),
        (keys(&[ZoomOut, ZoomIn, Fit]), "zoom out, in, to fit"),
        (keys(&[Explain]), "explain each cell's fate"),
        (keys(&[Identify]), "name what you see"),
    ];
    let draw = vec![
        (keys(&[Clear]), "clear all cells"),
        ("click".to_owned(), "toggle; drag to draw"),
        ("arrows".to_owned(), "move the cursor"),
        (keys(&[Toggle]), "toggle the cell under it"),
        (keys(&[Undo, Redo]), "undo, redo"),
        ("wheel".to_owned(), "zoom; right drag pans"),
    ];
    let patterns = vec![
        (keys(&[Open, Tour]), "open one; take the tour"),
        ("paste".to_owned(), "a pattern from the web"),
        (keys(&[Randomize]), "a new random soup"),
        (keys(&[Save, Gif]), "save; film it as a GIF"),
    ];
    let more = vec![
        ("PageDown".to_owned(), "all the other keys"),
        (keys(&[Palette]), "search all actions"),
        (keys(&[Quit]), "quit"),
    ];
    vec![("Watch", watch), ("Draw", draw), ("Patterns", patterns), ("More", more)]
}

fn every_action(keymap: &Keymap) -> Vec<Group> {
    let keys = |action| {
        let all = keymap.keys(action).collect::<Vec<_>>().join(" ");
        match all.len() {
            0 => format!("via {}", keymap.key(Action::Palette)),
            1..KEYS => all,
            _ => keymap.key(action),
        }
    };
    let mut groups = Vec::new();
    for entries in ACTIONS.chunk_by(|a, b| a.group == b.group) {
        let rows = entries.iter().map(|entry| (keys(entry.action), entry.help));
        groups.push((entries[0].group, rows.collect()));
    }
    groups
        .push(("Mouse", MOUSE.iter().map(|&(gesture, help)| (gesture.to_owned(), help)).collect()));
    groups
}

/// Each group goes under the shortest column, so the first groups come first.
fn in_columns(groups: Vec<Group>, width: u16, styles: &Styles) -> Vec<Line<'static>> {
    let mut columns: Vec<Vec<Vec<Span>>> = vec![Vec::new(); usize::from(width / COLUMN).max(1)];
    for (title, rows) in groups {
        let Some(column) = columns.iter_mut().min_by_key(|column| column.len()) else { break };
        if !column.is_empty() {
            column.push(Vec::new());
        }
        column.push(vec![Span::styled(title, Modifier::BOLD)]);
        for (keys, help) in rows {
            column.push(vec![Span::styled(format!("{keys:KEYS$}"), styles.accent), help.into()]);
        }
    }
    let mut lines = vec![Line::default(); columns.iter().map(Vec::len).max().unwrap_or(0)];
    for (number, column) in columns.into_iter().enumerate() {
        for (line, spans) in lines.iter_mut().zip(column) {
            line.push_span(" ".repeat((number * usize::from(COLUMN)).saturating_sub(line.width())));
            line.extend(spans);
        }
    }
    lines
}

/// `None` where all live cells look alike.
fn colour_key(styles: &Styles) -> Option<Line<'static>> {
    let colour = |shade| styles.colour(Dot::unmarked(shade));
    let shades = [
        (Shade::Alive(0), "newborn"),
        (Shade::Alive(Shade::LAST), "old"),
        (Shade::Trail(0), "just died"),
    ];
    let entry =
        |(shade, label)| [Span::styled("██", colour(shade)), Span::raw(format!(" {label}  "))];
    let shows = |&(shade, _): &(Shade, &str)| colour(shade) != styles.background;
    (colour(shades[0].0) != colour(shades[1].0))
        .then(|| shades.into_iter().filter(shows).flat_map(entry).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_spaces_part_each_entry_from_the_next_column() {
        let keymap = Keymap::default();
        let groups = first_steps(&keymap).into_iter().chain(every_action(&keymap));
        for (_, help) in groups.flat_map(|(_, rows)| rows) {
            assert!(KEYS + help.len() + 2 <= COLUMN.into(), "{help}");
        }
    }
}
