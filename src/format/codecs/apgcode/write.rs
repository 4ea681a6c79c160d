//! Spells an object in the one way that Catagolue does.

use std::collections::BTreeMap;

use crate::geometry::{Point, Rect};
use crate::rule::{Orientation, Transition};

/// What follows the prefix and its `_`: the form of the phase and orientation that make it
/// shortest, and then first in ASCII order. Only the rule's own symmetries are tried.
pub(crate) fn encode(
    phases: impl IntoIterator<Item = impl AsRef<[(Point, u8)]>>,
    transition: Transition,
) -> String {
    let orientations = Orientation::all_of(transition);
    let mut forms = Vec::new();
    for phase in phases {
        for orientation in &orientations {
            let oriented = |&(cell, state): &(Point, u8)| {
                (orientation.apply(cell), value_of(state, transition))
            };
            forms.push(form(&phase.as_ref().iter().map(oriented).collect::<Vec<_>>()));
        }
        forms.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        forms.truncate(1);
    }
    forms.pop().unwrap_or_default()
}

/// The planes share one origin, and the empty ones at the end are left out.
fn form(cells: &[(Point, u16)]) -> String {
    let Some(bounds) = Rect::around(cells.iter().map(|&(cell, _)| cell)) else {
        return "0".to_owned();
    };
    let highest = cells.iter().fold(1, |highest, &(_, value)| highest.max(value));
    let plane = |bit| {
        let cells = cells.iter().filter(|(_, value)| value >> bit & 1 == 1);
        plane_form(cells.map(|(cell, _)| (cell.x - bounds.left, cell.y - bounds.top)))
    };
    (0..=highest.ilog2()).map(plane).collect::<Vec<_>>().join("_")
}

fn plane_form(cells: impl Iterator<Item = (i64, i64)>) -> String {
    let mut columns = BTreeMap::<(i64, i64), u32>::new();
    for (x, y) in cells {
        *columns.entry((y / 5, x)).or_default() |= 1 << (y % 5);
    }
    if columns.is_empty() {
        return "0".to_owned();
    }
    let mut form = String::new();
    let mut current_strip = 0;
    let mut next_x = 0;
    for ((strip, x), column) in columns {
        while current_strip < strip {
            form.push('z');
            current_strip += 1;
            next_x = 0;
        }
        while next_x < x {
            // `yz`, the longest gap that can be written, is 4 + 35 columns.
            let gap = (x - next_x).min(39);
            match gap {
                1 => form.push('0'),
                2 => form.push('w'),
                3 => form.push('x'),
                _ => {
                    form.push('y');
                    form.extend(char::from_digit(gap as u32 - 4, 36));
                }
            }
            next_x += gap;
        }
        form.extend(char::from_digit(column, 32));
        next_x += 1;
    }
    form
}

/// No value has more bits: that of state 2 among 256 generations is 1014.
pub(super) const MOST_PLANES: usize = 10;

/// Dying cells count down, in the bits above the lowest two. Any other state is its own value.
pub(super) fn value_of(state: u8, transition: Transition) -> u16 {
    let state = u16::from(state);
    if transition.decays() && (2..transition.states()).contains(&state) {
        4 * (transition.states() - state) - 2
    } else {
        state
    }
}

/// `None` if no state of the rule has this value.
pub(super) fn state_of(value: u16, transition: Transition) -> Option<u8> {
    let mut states = (1..=u8::MAX).take_while(|&state| u16::from(state) < transition.states());
    states.find(|&state| value_of(state, transition) == value)
}
