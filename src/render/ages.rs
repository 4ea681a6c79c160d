//! Remembers how long each dot has been alive or dead, which is what gives cells their colours.

use std::ops::Range;
use std::sync::Arc;

use super::dot::Shade;
use crate::raster::{Populations, Raster, Viewport};
use crate::rule::Rule;

// Shades are kept as their indices, so that the compiler can work on a vector of them at once.
const EMPTY: u8 = Shade::EMPTY.index();
const JUST_DIED: u8 = Shade::Trail(0).index();
const FAINTEST: u8 = Shade::Trail(Shade::LAST).index();
const NEWBORN: u8 = Shade::Alive(0).index();
const OLDEST: u8 = Shade::Alive(Shade::LAST).index();
/// Cells that were drawn or loaded have no age, and get the colour of the theme's middle.
const AGELESS: u8 = Shade::Alive(2).index();
const SPARSEST: u8 = Shade::Crowd(0).index();

/// A clone shares the dots.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ages {
    viewport: Viewport,
    codes: Arc<Vec<u8>>,
    generation: u64,
    shows_states: bool,
}

impl Ages {
    pub(crate) fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// In reading order: each dot's state if [those are shown](Self::shows_states), or else its
    /// [`Shade::index`].
    pub(super) fn codes(&self) -> &[u8] {
        &self.codes
    }

    pub(super) fn shows_states(&self) -> bool {
        self.shows_states
    }

    /// Lower codes are those of dead cells.
    pub(super) fn first_live_code(&self) -> u8 {
        if self.shows_states { 1 } else { NEWBORN }
    }

    #[inline]
    pub(super) fn shade(&self, index: usize) -> Shade {
        match self.codes[index] {
            state @ 1.. if self.shows_states => Shade::State(state),
            code => Shade::from_index(code),
        }
    }

    /// Takes in the next frame. What is known of dots that stay in view is kept.
    pub(crate) fn update(&mut self, raster: &Raster, generation: u64, rule: Rule) {
        let viewport = raster.viewport;
        let shows_states = rule.states() > 2 && viewport.shift == 0;
        let codes = if viewport.shift > 0 {
            crowds(&raster.populations)
        } else if shows_states {
            raster.states()
        } else if generation > self.generation {
            self.aged(raster, after_step)
        } else if generation == self.generation {
            self.aged(raster, after_edit)
        } else {
            Self::default().aged(raster, after_edit)
        };
        *self = Self { viewport, codes: Arc::new(codes), generation, shows_states };
    }

    /// Leaves no trails, and all live cells alike.
    pub(super) fn forget(&mut self) {
        if self.has_ages() {
            self.codes =
                Arc::new(self.codes.iter().map(|&code| ageless(code >= NEWBORN)).collect());
        }
    }

    fn has_ages(&self) -> bool {
        self.viewport.shift == 0 && !self.shows_states
    }

    fn aged(&self, raster: &Raster, change: impl Fn(u8, bool) -> u8) -> Vec<u8> {
        let old = if self.has_ages() { self.viewport } else { Viewport::default() };
        let new = raster.viewport;
        let cells = raster.occupied();
        let changed = |(&code, &cell): (&u8, &u8)| change(code, cell != 0);
        if old == new {
            return self.codes.iter().zip(cells.iter()).map(changed).collect();
        }
        let mut codes: Vec<_> = cells.iter().map(|&cell| ageless(cell != 0)).collect();
        let (old_columns, columns) = overlap(old.first.x, old.width, new.first.x, new.width);
        let (old_rows, rows) = overlap(old.first.y, old.height, new.first.y, new.height);
        for (old_row, row) in old_rows.zip(rows) {
            let before = &self.codes[old_row * old.width..][old_columns.clone()];
            let cells = &cells[row * new.width..][columns.clone()];
            let after = &mut codes[row * new.width..][columns.clone()];
            for (after, known) in after.iter_mut().zip(before.iter().zip(cells)) {
                *after = changed(known);
            }
        }
        codes
    }
}

/// What two stretches of dots share, counted from the start of each.
fn overlap(
    start: i64,
    length: usize,
    other_start: i64,
    other_length: usize,
) -> (Range<usize>, Range<usize>) {
    let ahead = other_start.saturating_sub(start);
    let skipped = ahead.clamp(0, length as i64) as usize;
    let other_skipped = ahead.saturating_neg().clamp(0, other_length as i64) as usize;
    let shared = (length - skipped).min(other_length - other_skipped);
    (skipped..skipped + shared, other_skipped..other_skipped + shared)
}

#[inline]
fn ageless(is_alive: bool) -> u8 {
    if is_alive { AGELESS } else { EMPTY }
}

#[inline]
fn after_step(code: u8, is_alive: bool) -> u8 {
    let older = code.saturating_add(1);
    let faded = if (JUST_DIED..FAINTEST).contains(&code) { older } else { EMPTY };
    let if_dead = if code >= NEWBORN { JUST_DIED } else { faded };
    if is_alive { older.clamp(NEWBORN, OLDEST) } else { if_dead }
}

/// Within one generation nothing ages, and an erased cell leaves no trail.
#[inline]
fn after_edit(code: u8, is_alive: bool) -> u8 {
    let if_alive = if code >= NEWBORN { code } else { AGELESS };
    let if_dead = if code < FAINTEST { code } else { EMPTY };
    if is_alive { if_alive } else { if_dead }
}

/// Relative to the fullest dot, because real patterns fill anything from a half to a billionth of theirs.
fn crowds(populations: &Populations) -> Vec<u8> {
    /// Dots that are looked at together, to pass quickly over empty space.
    const STRETCH: usize = 64;
    let code = |cells: f32, fullest: f32| {
        let step = (cells / fullest).sqrt() * f32::from(Shade::LAST) + 0.5;
        if cells > 0.0 { SPARSEST.saturating_add(step as u8) } else { EMPTY }
    };
    match populations {
        Populations::Small(dots) => {
            let fullest = dots.iter().copied().fold(0, u8::max);
            let codes: [u8; 256] = std::array::from_fn(|cells| code(cells as f32, fullest.into()));
            dots.iter().map(|&cells| codes[usize::from(cells)]).collect()
        }
        Populations::Large(dots) => {
            // The bits of positive numbers are in the numbers' order, and quicker to compare.
            let fullest =
                f32::from_bits(dots.iter().map(|cells| cells.to_bits()).fold(0, u32::max));
            let mut codes = vec![EMPTY; dots.len()];
            for (codes, dots) in codes.chunks_mut(STRETCH).zip(dots.chunks(STRETCH)) {
                if dots.iter().fold(0, |any, cells| any | cells.to_bits()) != 0 {
                    codes.iter_mut().zip(dots).for_each(|(to, &cells)| *to = code(cells, fullest));
                }
            }
            codes
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cells::Cells;
    use crate::geometry::Point;

    #[test]
    fn a_cell_is_born_ages_dies_and_fades_while_the_view_pans() {
        let (mut ages, cell) = (Ages::default(), Point::new(2, 2));
        let mut frame = |generation: u64, alive: bool| {
            let viewport = Viewport::around(Point::new(generation as i64 % 3, 0), 9, 9, 0);
            ages.update(
                &Raster::of(&Cells::default().with_state(cell, u8::from(alive)), viewport),
                generation,
                Rule::LIFE,
            );
            ages.shade(viewport.index(viewport.place(cell)).unwrap())
        };
        assert_eq!(
            [frame(0, false), frame(1, true), frame(2, true)],
            [Shade::EMPTY, Shade::Alive(0), Shade::Alive(1)]
        );
        assert_eq!(
            [frame(3, false), frame(3, false), frame(4, false)],
            [Shade::Trail(0), Shade::Trail(0), Shade::Trail(1)]
        );
        assert_eq!((5..20).map(|generation| frame(generation, false)).last(), Some(Shade::EMPTY));
    }
}
