//! The plain stepper for every rule: each cell asks the rule what its neighbours lead to.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Engine;
use crate::cells::Cells;
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit};
use crate::rule::{Larger, Rule};

/// For each cell that is not in state 0: its entry, its neighbours' entries, and its successor's.
const BYTES_PER_CELL: u128 = 400;

pub(crate) struct Reference {
    cells: Cells,
    rule: Rule,
    memory: usize,
}

impl Reference {
    pub(crate) fn new(rule: Rule, memory: usize) -> Self {
        Self { cells: Cells::default(), rule, memory }
    }

    fn step(&mut self, generation: u64) -> Result<(), Limit> {
        if self.cells.population().saturating_mul(BYTES_PER_CELL) > self.memory as u128 {
            return Err(Limit::Memory);
        }
        let rule = self.rule;
        let transition = rule.transition().at(generation);
        if let Some(larger) = transition.larger() {
            return self.step_larger(larger);
        }
        let states: FxHashMap<Point, u8> = self.cells.points_with_states().into_iter().collect();
        let square = |cell: Point| {
            let place = |index: usize| cell.offset(index as i64 % 3 - 1, index as i64 / 3 - 1);
            std::array::from_fn::<_, 9, _>(|index| rule.resolve(place(index)))
        };

        // Empty space stays empty, so only cells within reach of another can change.
        let may_change: FxHashSet<Point> =
            states.keys().flat_map(|&cell| square(cell)).flatten().collect();
        let mut next = Vec::new();
        for cell in may_change {
            let state_of = |place: Option<Point>| place.and_then(|at| states.get(&at).copied());
            let state =
                transition.next_state(square(cell).map(|place| state_of(place).unwrap_or(0)));
            if state == 0 {
                continue;
            }
            if !Rect::WORLD.contains(cell) {
                return Err(Limit::Coordinates);
            }
            next.push((cell, state));
        }
        self.cells = next.into_iter().collect();
        Ok(())
    }

    /// Each live cell adds one to the count of every cell that has it for a neighbour.
    fn step_larger(&mut self, larger: &Larger) -> Result<(), Limit> {
        const BYTES_PER_COUNT: usize = 100;
        let states: FxHashMap<Point, u8> = self.cells.points_with_states().into_iter().collect();
        let mut counts: FxHashMap<Point, u32> = states.keys().map(|&cell| (cell, 0)).collect();
        for (live, _) in states.iter().filter(|&(_, &state)| state == 1) {
            for is_flipped in [false, true] {
                let cells = larger.offsets(is_flipped).map(|(dx, dy)| live.offset(-dx, -dy));
                for cell in cells.filter_map(|place| self.rule.resolve(place)) {
                    if larger.is_flipped(cell, self.rule.grid()) == is_flipped {
                        *counts.entry(cell).or_default() += 1;
                    }
                }
            }
            if counts.len() > self.memory / BYTES_PER_COUNT {
                return Err(Limit::Memory);
            }
        }
        let next_state = |cell, count| larger.next_state(*states.get(&cell).unwrap_or(&0), count);
        let next = counts.into_iter().map(|(cell, count)| (cell, next_state(cell, count)));
        let next: Vec<_> = next.filter(|&(_, state)| state != 0).collect();
        if next.iter().any(|&(cell, _)| !Rect::WORLD.contains(cell)) {
            return Err(Limit::Coordinates);
        }
        self.cells = next.into_iter().collect();
        Ok(())
    }
}

impl Engine for Reference {
    fn load(&mut self, cells: &Cells) -> Result<(), Limit> {
        self.cells = cells.clone();
        Ok(())
    }

    fn cells(&self) -> Cells {
        self.cells.clone()
    }

    fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        interrupt: &Interrupt,
    ) -> Result<(), Limit> {
        while *generation < target {
            self.step(*generation)?;
            *generation += 1;
            if interrupt.is_due() {
                break;
            }
        }
        Ok(())
    }
}
