//! Remembers how long each dot has been alive or dead, which is what gives cells their colours.

use crate::Point;
use crate::raster::{Raster, Viewport};

/// How a dot looks, before a theme gives it a colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Shade {
    #[default]
    Empty,
    /// Died this many frames ago.
    Trail(u8),
    /// Born this many frames ago.
    Alive(u8),
    /// Many cells to the dot, from a lone one to the most in view.
    Crowd(u8),
}

impl Shade {
    /// Each kind counts from 0 up to this.
    pub(crate) const LAST: u8 = 11;
    const STEPS: u8 = Self::LAST + 1;

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let steps = |kind: fn(u8) -> Self| (0..Self::STEPS).map(kind);
        [Self::Empty]
            .into_iter()
            .chain(steps(Self::Trail))
            .chain(steps(Self::Alive))
            .chain(steps(Self::Crowd))
    }

    /// The position in [`Shade::all`].
    pub(crate) fn index(self) -> u8 {
        match self {
            Self::Empty => 0,
            Self::Trail(step) => 1 + step,
            Self::Alive(step) => 1 + Self::STEPS + step,
            Self::Crowd(step) => 1 + 2 * Self::STEPS + step,
        }
    }

    pub(crate) fn is_alive(self) -> bool {
        matches!(self, Self::Alive(_) | Self::Crowd(_))
    }

    /// Cells that were drawn or loaded have no age, and get the colour of the theme's middle.
    const AGELESS: Self = Self::Alive(2);

    fn next(self, alive: bool, time_passed: bool) -> Self {
        match (self, alive) {
            (Self::Alive(age), true) => Self::Alive((age + u8::from(time_passed)).min(Self::LAST)),
            (_, true) if time_passed => Self::Alive(0),
            (_, true) => Self::AGELESS,
            (Self::Alive(_), false) if time_passed => Self::Trail(0),
            (Self::Trail(age), false) if age < Self::LAST => {
                Self::Trail(age + u8::from(time_passed))
            }
            _ => Self::Empty,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Glow {
    viewport: Viewport,
    shades: Vec<Shade>,
    generation: u64,
}

impl Glow {
    pub(crate) fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// In reading order.
    pub(crate) fn shades(&self) -> &[Shade] {
        &self.shades
    }

    /// Takes in the next frame. What is known of dots that stay in view is kept.
    pub(crate) fn update(&mut self, raster: &Raster, generation: u64) {
        let (old, new) = (self.viewport, raster.viewport);
        let shades = if new.shift > 0 {
            crowds(raster)
        } else {
            let remembers = old.shift == 0 && generation >= self.generation;
            let (dx, dy) =
                (new.first.x.saturating_sub(old.first.x), new.first.y.saturating_sub(old.first.y));
            let places = (0..new.height as i64)
                .flat_map(|y| (0..new.width as i64).map(move |x| Point::new(x, y)));
            let shade = |(place, &count): (Point, &f32)| match old
                .index(place.offset(dx, dy))
                .filter(|_| remembers)
            {
                Some(index) => self.shades[index].next(count > 0.0, generation > self.generation),
                None => Shade::Empty.next(count > 0.0, false),
            };
            places.zip(&raster.counts).map(shade).collect()
        };
        *self = Self { viewport: new, shades, generation };
    }
}

/// Relative to the fullest dot, because real patterns fill anything from a half to a billionth of theirs.
fn crowds(raster: &Raster) -> Vec<Shade> {
    let fullest = raster.counts.iter().copied().fold(0.0, f32::max);
    let shade = |&count: &f32| match count {
        0.0 => Shade::Empty,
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
        let (mut glow, cell) = (Glow::default(), Point::new(2, 2));
        let mut frame = |generation: u64, alive: bool| {
            let viewport = Viewport::around(Point::new(generation as i64 % 3, 0), 9, 9, 0);
            glow.update(&Raster::of(&Cells::default().with(cell, alive), viewport), generation);
            glow.shades()[viewport.index(viewport.place(cell)).unwrap()]
        };
        assert_eq!(
            [frame(0, false), frame(1, true), frame(2, true)],
            [Shade::Empty, Shade::Alive(0), Shade::Alive(1)]
        );
        assert_eq!(
            [frame(3, false), frame(3, false), frame(4, false)],
            [Shade::Trail(0), Shade::Trail(0), Shade::Trail(1)]
        );
        assert_eq!((5..20).map(|generation| frame(generation, false)).last(), Some(Shade::Empty));
    }
}
