//! Puts another pattern in the place of each copy.

use std::collections::BTreeMap;

use super::part::alone;
use super::{Match, Part, Unfinished};
use crate::cells::{Builder, Cells, PasteMode};
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit};
use crate::pattern::Pattern;
use crate::rule::{Edges, Rule};
use crate::universe::Universe;

/// The cells of `pattern`, with `copies` of `part` taken out. In the place of each, `with` gets the
/// phase, turn and shift that took the part there. So `with` lies where it should beside the part.
pub(crate) fn replaced(
    pattern: &Pattern,
    part: &Part,
    copies: &[Match],
    with: &Pattern,
    interrupt: &Interrupt,
) -> Result<Cells, Unfinished> {
    let rule = pattern.rule;
    let with = alone(&with.clone().with_rule(rule.on(None))?)?;
    let mut universe = Universe::with_settings(&with, part.settings)?;
    let mut copies = copies.to_vec();
    copies.sort_by_key(|copy| copy.phase);

    let memory = part.settings.resources.memory / 4;
    let mut old = Builder::default();
    // New cells may overlap, and a builder takes only one state for each.
    let mut new = BTreeMap::<u8, Builder>::new();
    for same_phase in copies.chunk_by(|a, b| a.phase == b.phase) {
        let ahead = with.generation + u64::from(same_phase[0].phase) - universe.generation();
        universe.advance_until(ahead, interrupt)?;
        let cells = alone(&universe.pattern())?.cells.points_with_states();
        for copy in same_phase {
            if interrupt.is_due() {
                return Err(Unfinished::Interrupted);
            }
            copy.cells(part, rule).for_each(|(place, _)| old.add_bits(place, 1));
            let (from, to) = (part.forms[copy.form as usize].origin, copy.first_cell(part));
            for &(place, state) in &cells {
                let place = copy.turn.apply(place).offset(-from.x, -from.y).offset(to.x, to.y);
                new.entry(state).or_default().add_state_run(on_grid(place, rule)?, 1, state);
            }
            if old.bytes() + new.values().map(Builder::bytes).sum::<usize>() > memory {
                return Err(Limit::Memory.into());
            }
        }
    }
    let old = old.finish_within(memory)?;
    // The union gives both the same states, so that the cells cancel.
    let mut cells = pattern.cells.union(&old).pasted(&old, PasteMode::Xor);
    for builder in new.into_values() {
        cells = cells.union(&builder.finish_within(memory)?);
    }
    Ok(cells)
}

fn on_grid(place: Point, rule: Rule) -> Result<Point, Limit> {
    if !Rect::WORLD.contains(place) {
        return Err(Limit::Coordinates);
    }
    let wraps = rule.grid().is_some_and(|grid| grid.edges == Edges::WRAP);
    let can_stay = wraps || rule.area().contains(place);
    can_stay.then(|| rule.resolve(place)).flatten().ok_or(Limit::Grid)
}
