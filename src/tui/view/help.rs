//! The help page, made from the table of actions and the keys in force.

use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::widgets::wrap;
use crate::render::dot::{Dot, Shade};
use crate::tui::action::{ACTIONS, Action, MOUSE};
use crate::tui::keymap::Keymap;
use crate::tui::styles::Styles;

pub(super) const COLUMN: u16 = 38;
const KEYS: usize = 11;

const LIFE: &str = "In Life, a live cell with two or three live neighbours lives on, and a dead cell \
    with exactly three is born. Every other cell dies or stays dead.";

pub(super) fn lines(keymap: &Keymap, styles: &Styles, width: u16) -> Vec<Line<'static>> {
    let row = |keys: &str, help: &str| {
        vec![Span::styled(format!("{keys:KEYS$}"), styles.accent), Span::raw(help.to_owned())]
    };
    let group = |title: &str, rows: Vec<_>| {
        [vec![vec![Span::styled(title.to_owned(), Modifier::BOLD)]], rows, vec![vec![]]].concat()
    };
    let mut groups: Vec<Vec<Vec<Span>>> = Vec::new();
    for entries in ACTIONS.chunk_by(|a, b| a.group == b.group) {
        let keys = |action| {
            let all = keymap.keys(action).collect::<Vec<_>>().join(" ");
            match all.len() {
                0 => format!("via {}", keymap.key(Action::Palette)),
                1..KEYS => all,
                _ => keymap.key(action),
            }
        };
        groups.push(group(
            entries[0].group,
            entries.iter().map(|entry| row(&keys(entry.action), entry.help)).collect(),
        ));
    }
    groups.push(group("Mouse", MOUSE.iter().map(|(gesture, help)| row(gesture, help)).collect()));

    // Each group goes under the shortest column, so the first groups are on the first screen.
    let mut columns = vec![Vec::new(); usize::from(width / COLUMN).max(1)];
    for group in groups {
        if let Some(shortest) = columns.iter_mut().min_by_key(|column| column.len()) {
            shortest.extend(group);
        }
    }
    let mut lines: Vec<Line> = wrap(LIFE, width)
        .into_iter()
        .map(Line::from)
        .chain(colour_key(styles))
        .chain([Line::default()])
        .collect();
    for index in 0..columns.iter().map(Vec::len).max().unwrap_or(1) - 1 {
        let mut line = Line::default();
        for (number, column) in columns.iter().enumerate() {
            line.push_span(" ".repeat((number * usize::from(COLUMN)).saturating_sub(line.width())));
            line.extend(column.get(index).into_iter().flatten().cloned());
        }
        lines.push(line);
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
    (colour(shades[0].0) != colour(shades[1].0))
        .then(|| shades.into_iter().flat_map(entry).collect())
}
