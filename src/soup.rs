//! Random cells. A seed gives the same soup on every machine, engine and release.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::cells::{Builder, Cells, Node};
use crate::geometry::Rect;
use crate::limits::Limit;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Soup {
    pub(crate) seed: u64,
    /// The chance that a cell is alive, from 0 to 1.
    pub(crate) density: f64,
}

impl Soup {
    /// About the density from which Life lives longest.
    pub(crate) const DEFAULT_DENSITY: f64 = 0.375;

    /// With a seed that is short enough to read off the screen and type again.
    pub(crate) fn fresh(density: f64) -> Self {
        Self { seed: rand::random_range(0..1_000_000), density }
    }

    /// Another soup that follows from this one, so that one seed gives a series of soups.
    pub(crate) fn next(self) -> Self {
        Self { seed: Xoshiro256PlusPlus::seed_from_u64(!self.seed).next_u64() % 1_000_000, ..self }
    }

    /// Hands out the rows from the top, 64 cells a word, with the leftmost in the lowest bit.
    pub(crate) fn for_each_row(self, width: u64, height: u64, mut visit: impl FnMut(u64, &[u64])) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let chance = (self.density * 65536.0).round() as u32;
        // And-ing a word with random bits takes the chance of a one from p to p/2, and or-ing takes
        // it to p/2 + 1/2. So the chance is built up from its binary digits, lowest first.
        let mut next_word = || match chance {
            65536.. => u64::MAX,
            _ => (chance.trailing_zeros()..16).fold(0, |word, digit| {
                if chance >> digit & 1 == 1 {
                    word | random.next_u64()
                } else {
                    word & random.next_u64()
                }
            }),
        };
        let mut row = vec![0; width.div_ceil(64) as usize];
        for y in 0..height {
            row.fill_with(&mut next_word);
            if let Some(last) = row.last_mut() {
                *last &= u64::MAX >> (width.wrapping_neg() % 64);
            }
            visit(y, &row);
        }
    }

    pub(crate) fn cells(self, area: Rect, memory: usize) -> Result<Cells, Limit> {
        let blocks = u128::from(area.width() / 64 + 2) * u128::from(area.height() / 64 + 2);
        if blocks.saturating_mul(Node::LEAF_BYTES as u128) > memory as u128 {
            return Err(Limit::Memory);
        }
        let mut builder = Builder::default();
        self.for_each_row(area.width(), area.height(), |y, row| {
            for (x, &bits) in (0..).step_by(64).zip(row) {
                builder.add_bits(area.corner().offset(x, y as i64), bits);
            }
        });
        Ok(builder.finish())
    }
}
