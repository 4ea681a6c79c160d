//! Remembers how long each dot has been alive or dead, which is what gives cells their colours.

use super::dot::Shade;
use crate::geometry::Point;
use crate::raster::{Raster, Viewport};
use crate::rule::Rule;

/// Cells that were drawn or loaded have no age, and get the colour of the theme's middle.
pub(super) const AGELESS: Shade = Shade::Alive(2);

#[derive(Clone, Debug, Default)]
pub(crate) struct Ages {
    viewport: Viewport,
    shades: Vec<Shade>,
    generation: u64,
    shows_states: bool,
}

impl Ages {
    pub(crate) fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// In reading order.
    pub(crate) fn shades(&self) -> &[Shade] {
        &self.shades
    }

    /// Takes in the next frame. What is known of dots that stay in view is kept.
    pub(crate) fn update(&mut self, raster: &Raster, generation: u64, rule: Rule) {
        let viewport = raster.viewport;
        let shades = if viewport.shift > 0 {
            crowds(raster)
        } else if rule.states() > 2 {
            states(raster)
        } else {
            if self.shows_states {
                *self = Self::default();
            }
            self.aged(raster, generation)
        };
        *self = Self { viewport, shades, generation, shows_states: rule.states() > 2 };
    }

    fn aged(&self, raster: &Raster, generation: u64) -> Vec<Shade> {
        let (old, new) = (self.viewport, raster.viewport);
        let remembers = old.shift == 0 && generation >= self.generation;
        let dx = new.first.x.saturating_sub(old.first.x);
        let dy = new.first.y.saturating_sub(old.first.y);
        // For each shade, what it becomes if the cell is dead now, and if it is alive.
        let change = if generation > self.generation { after_step } else { after_edit };
        let successors: Vec<_> =
            Shade::all().map(|shade| [false, true].map(|alive| change(shade, alive))).collect();
        let newly_in_view = [Shade::EMPTY, AGELESS];

        let mut shades = Vec::with_capacity(raster.counts.len());
        for (y, row) in (0..).zip(raster.counts.chunks(new.width.max(1))) {
            shades.extend(row.iter().enumerate().map(|(x, &count)| {
                let choices = match old.index(Point::new(x as i64, y).offset(dx, dy)) {
                    Some(index) if remembers => {
                        &successors[usize::from(self.shades[index].index())]
                    }
                    _ => &newly_in_view,
                };
                choices[usize::from(count > 0.0)]
            }));
        }
        shades
    }
}

fn after_step(shade: Shade, is_alive: bool) -> Shade {
    match (shade, is_alive) {
        (Shade::Alive(age), true) => Shade::Alive((age + 1).min(Shade::LAST)),
        (_, true) => Shade::Alive(0),
        (Shade::Alive(_), false) => Shade::Trail(0),
        (Shade::Trail(age), false) if age < Shade::LAST => Shade::Trail(age + 1),
        (_, false) => Shade::EMPTY,
    }
}

/// Within one generation nothing ages, and an erased cell leaves no trail.
fn after_edit(shade: Shade, is_alive: bool) -> Shade {
    match (shade, is_alive) {
        (Shade::Alive(_), true) => shade,
        (_, true) => AGELESS,
        (Shade::Trail(age), false) if age < Shade::LAST => shade,
        (_, false) => Shade::EMPTY,
    }
}

fn states(raster: &Raster) -> Vec<Shade> {
    let shade = |index| match raster.state(index) {
        0 => Shade::EMPTY,
        state => Shade::State(state),
    };
    (0..raster.counts.len()).map(shade).collect()
}

/// Relative to the fullest dot, because real patterns fill anything from a half to a billionth of theirs.
fn crowds(raster: &Raster) -> Vec<Shade> {
    let fullest = raster.counts.iter().copied().fold(0.0, f32::max);
    let shade = |&count: &f32| match count {
        0.0 => Shade::EMPTY,
        _ => Shade::Crowd(((count / fullest).sqrt() * f32::from(Shade::LAST)).round() as u8),
    };
    raster.counts.iter().map(shade).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cells::Cells;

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
            ages.shades()[viewport.index(viewport.place(cell)).unwrap()]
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
