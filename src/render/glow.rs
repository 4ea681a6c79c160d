//! Remembers how long each dot has been alive or dead, which is what gives cells their colours.

use crate::geometry::Point;
use crate::raster::{Raster, Viewport};

/// How a dot looks, before a theme gives it a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shade {
    /// Died this many frames ago.
    Trail(u8),
    /// Born this many frames ago.
    Alive(u8),
    /// Many cells to the dot, from a lone one to the most in view.
    Crowd(u8),
}

impl Default for Shade {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Shade {
    /// A trail that has faded away. As a variant of its own it would put a jump, which a soup makes
    /// unpredictable, into every use of [`Shade::index`].
    pub(crate) const EMPTY: Self = Self::Trail(Self::STEPS);
    /// Each kind counts from 0 up to this.
    pub(crate) const LAST: u8 = 11;
    const STEPS: u8 = Self::LAST + 1;

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let steps = |kind: fn(u8) -> Self| (0..Self::STEPS).map(kind);
        [Self::EMPTY]
            .into_iter()
            .chain(steps(Self::Trail))
            .chain(steps(Self::Alive))
            .chain(steps(Self::Crowd))
    }

    /// The position in [`Shade::all`].
    #[inline]
    pub(crate) fn index(self) -> u8 {
        let (Self::Trail(step) | Self::Alive(step) | Self::Crowd(step)) = self;
        let kind = u8::from(self.is_alive()) + u8::from(matches!(self, Self::Crowd(_)));
        (1 + kind * Self::STEPS + step) * u8::from(step < Self::STEPS)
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
            _ => Self::EMPTY,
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
        let viewport = raster.viewport;
        let shades =
            if viewport.shift > 0 { crowds(raster) } else { self.aged(raster, generation) };
        *self = Self { viewport, shades, generation };
    }

    fn aged(&self, raster: &Raster, generation: u64) -> Vec<Shade> {
        let (old, new) = (self.viewport, raster.viewport);
        let remembers = old.shift == 0 && generation >= self.generation;
        let (dx, dy) =
            (new.first.x.saturating_sub(old.first.x), new.first.y.saturating_sub(old.first.y));
        let fates =
            |shade: Shade, time_passed| [false, true].map(|alive| shade.next(alive, time_passed));
        let known: Vec<_> =
            Shade::all().map(|shade| fates(shade, generation > self.generation)).collect();
        let unknown = fates(Shade::EMPTY, false);
        let mut shades = Vec::with_capacity(raster.counts.len());
        for (y, row) in (0..).zip(raster.counts.chunks(new.width.max(1))) {
            shades.extend(row.iter().enumerate().map(|(x, &count)| {
                let before =
                    old.index(Point::new(x as i64, y).offset(dx, dy)).filter(|_| remembers);
                let fates = before
                    .map_or(&unknown, |index| &known[usize::from(self.shades[index].index())]);
                fates[usize::from(count > 0.0)]
            }));
        }
        shades
    }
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
        let (mut glow, cell) = (Glow::default(), Point::new(2, 2));
        let mut frame = |generation: u64, alive: bool| {
            let viewport = Viewport::around(Point::new(generation as i64 % 3, 0), 9, 9, 0);
            glow.update(&Raster::of(&Cells::default().with(cell, alive), viewport), generation);
            glow.shades()[viewport.index(viewport.place(cell)).unwrap()]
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
