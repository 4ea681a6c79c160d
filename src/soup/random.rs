//! Random cells. A seed gives the same soup on every machine, engine and release.

use std::fmt;
use std::ops::Range;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::symmetry::{Group, Symmetry};
use crate::cells::{Builder, Cells, Node, Strip, Turn};
use crate::geometry::Rect;
use crate::limits::Limit;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Soup {
    pub(crate) seed: u64,
    /// The chance that a cell is alive, from 0 to 1.
    pub(crate) density: f64,
    pub(crate) symmetry: Symmetry,
}

impl Soup {
    /// About the density from which Life lives longest.
    pub(crate) const DEFAULT_DENSITY: f64 = 0.375;

    /// Without symmetry.
    pub(crate) const fn new(seed: u64, density: f64) -> Self {
        Self { seed, density, symmetry: Symmetry::C1 }
    }

    /// With a seed that is short enough to read off the screen and type again.
    pub(crate) fn fresh(density: f64) -> Self {
        Self::new(rand::random_range(0..1_000_000), density)
    }

    /// Another soup that follows from this one, so that one seed gives a series of soups.
    pub(crate) fn next(self) -> Self {
        Self { seed: Xoshiro256PlusPlus::seed_from_u64(!self.seed).next_u64() % 1_000_000, ..self }
    }

    /// Hands out the rows from the top, 64 cells a word, with the leftmost in the lowest bit.
    /// They have no symmetry.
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

    /// Fills as much of `area`, from its centre, as the symmetry [fits](Symmetry::fit).
    pub(crate) fn cells(self, area: Rect, memory: usize) -> Result<Cells, Limit> {
        let (width, height) = self.symmetry.fit(area.width(), area.height());
        let margin = |outer: u64, inner: u64| ((outer - inner) / 2) as i64;
        let corner =
            area.corner().offset(margin(area.width(), width), margin(area.height(), height));
        let area = Rect::at(corner, width, height);
        let group = self.symmetry.group;
        // The cells lie beside their image while they are unfolded.
        let copies = if group == Group::Identity { 1 } else { 2 };
        let blocks = u128::from(width / 64 + 2) * u128::from(height / 64 + 2);
        if blocks.saturating_mul(copies * Node::LEAF_BYTES as u128) > memory as u128 {
            return Err(Limit::Memory);
        }
        let mut builder = Builder::default();
        let mut strip = Strip::new(area);
        self.for_each_row(width, height, |y, row| {
            let free = free_columns(group, y, width, height);
            let kept = |x| bits_below(free.end, x) & !bits_below(free.start, x);
            strip.push((0..).step_by(64).zip(row).map(|(x, bits)| bits & kept(x)), &mut builder);
        });
        unfold(builder.finish(), group, area)
    }
}

impl fmt::Display for Soup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.symmetry {
            Symmetry::C1 => write!(f, "soup {}", self.seed),
            symmetry => write!(f, "soup {} {symmetry}", self.seed),
        }
    }
}

/// The columns of row `y` that are chosen at random. Every other cell is an image of exactly one
/// such cell, so the density is the same everywhere.
fn free_columns(group: Group, y: u64, width: u64, height: u64) -> Range<u64> {
    let is_middle = 2 * y + 1 == height;
    let left_half = 0..width.div_ceil(2);
    match group {
        Group::Identity => 0..width,
        Group::Diagonal => y..width,
        _ if 2 * y >= height => 0..0,
        Group::HalfTurn | Group::QuarterTurns if is_middle => left_half,
        Group::HalfTurn | Group::Mirror => 0..width,
        Group::QuarterTurns => 0..width / 2,
        Group::BothMirrors => left_half,
        Group::BothDiagonals => y..width - y,
        Group::Full => y..left_half.end,
    }
}

/// The bits of the word that starts in column `start` that lie left of `column`.
fn bits_below(column: u64, start: u64) -> u64 {
    match column.saturating_sub(start) {
        count @ 0..64 => (1 << count) - 1,
        _ => u64::MAX,
    }
}

/// Adds the images of `cells` about the centre of `area`.
fn unfold(mut cells: Cells, group: Group, area: Rect) -> Result<Cells, Limit> {
    const HALF_TURN: &[Turn] = &[Turn::LeftRight, Turn::UpsideDown];
    const DIAGONAL: &[Turn] = &[Turn::Clockwise, Turn::LeftRight];
    let doublings: &[&[Turn]] = match group {
        Group::Identity => &[],
        Group::HalfTurn => &[HALF_TURN],
        Group::QuarterTurns => &[HALF_TURN, &[Turn::Clockwise]],
        Group::Mirror => &[&[Turn::UpsideDown]],
        Group::Diagonal => &[DIAGONAL],
        Group::BothMirrors => &[&[Turn::UpsideDown], &[Turn::LeftRight]],
        Group::BothDiagonals => &[DIAGONAL, HALF_TURN],
        Group::Full => &[DIAGONAL, &[Turn::UpsideDown], &[Turn::LeftRight]],
    };
    for &turns in doublings {
        let mut image = cells.clone();
        let mut place = area;
        for &turn in turns {
            image = image.turned(turn);
            place = turn.rect(place);
        }
        image = image.moved(area.left - place.left, area.top - place.top)?;
        cells = cells.union(&image);
    }
    Ok(cells)
}
