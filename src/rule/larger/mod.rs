//! Larger than Life: rules that count the live cells of a neighbourhood up to 500 cells away.

mod notation;
mod shape;

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Mutex, PoisonError};

use notation::Notation;
use rand::Rng;
use shape::Shape;

use super::allowance::{ALLOWANCE, Allowance};
use super::grid::{Edges, Grid};
use super::neighbourhood::Neighbourhood;
use crate::geometry::Point;

/// One such rule. Its counts take in the cell itself, whatever its notation does.
#[derive(Clone)]
pub(crate) struct Larger {
    notation: &'static Notation,
    spelling: &'static str,
    shape: &'static Shape,
    /// Whether the background is alive, before the step and after it. See [`Larger::at`].
    backgrounds: (bool, bool),
    /// Under B0, the rules for the stored cells of even and of odd generations.
    for_stored_cells: Option<[&'static Larger; 2]>,
}

impl Larger {
    /// `None` if `text`, which has no spaces, is not meant as a rule of this family.
    pub(super) fn parse(text: &str) -> Option<Result<&'static Self, &'static str>> {
        Notation::parse(text).map(|notation| Self::interned(notation?, &ALLOWANCE))
    }

    /// Whether `text` is meant as a rule of this family. Unlike parsing, it keeps nothing.
    pub(super) fn is_meant_by(text: &str) -> bool {
        Notation::parse(text).is_some()
    }

    /// A rule is made once and kept, so that it can be copied freely. One that is refused leaves nothing.
    fn interned(notation: Notation, allowance: &Allowance) -> Result<&'static Self, &'static str> {
        static RULES: Mutex<BTreeMap<&str, &Larger>> = Mutex::new(BTreeMap::new());
        static SHAPES: Mutex<BTreeMap<(u32, &str), &Shape>> = Mutex::new(BTreeMap::new());
        let spelling = notation.to_string();
        let mut rules = RULES.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(rule) = rules.get(&*spelling) {
            return Ok(rule);
        }
        let mut shapes = SHAPES.lock().unwrap_or_else(PoisonError::into_inner);
        let admit = |shape: &Shape, shape_bytes: usize| {
            notation.check(shape.size())?;
            allowance.take(spelling.capacity() + notation.bytes() + shape_bytes)
        };
        let shape = if let Some(&known) = shapes.get(&(notation.range, &*notation.shape)) {
            admit(known, 0)?;
            known
        } else {
            let new = Shape::named(&notation.shape, notation.range)?;
            admit(&new, new.bytes())?;
            Box::leak(Box::new(new))
        };
        let notation: &Notation = Box::leak(Box::new(notation));
        shapes.insert((notation.range, &notation.shape), shape);
        let mut rule = Self {
            notation,
            spelling: spelling.leak(),
            shape,
            backgrounds: (false, false),
            for_stored_cells: None,
        };
        if rule.is_born(0) {
            rule.for_stored_cells = Some([0, 1].map(|generation| {
                let backgrounds = (rule.background(generation), rule.background(generation ^ 1));
                &*Box::leak(Box::new(Self { backgrounds, ..rule.clone() }))
            }));
        }
        let rule = Box::leak(Box::new(rule));
        rules.insert(rule.spelling, rule);
        Ok(rule)
    }

    pub(crate) fn range(&self) -> u32 {
        self.notation.range
    }

    /// How far a neighbour can be along a row. Triangles are half as wide as they are high.
    pub(crate) fn range_across(&self) -> u32 {
        if self.notation.shape == "L" { 2 * self.range() } else { self.range() }
    }

    pub(crate) fn states(&self) -> u16 {
        self.notation.states
    }

    /// The cells of the neighbourhood, with its centre.
    pub(crate) fn size(&self) -> u32 {
        self.shape.size()
    }

    pub(crate) fn is_square(&self) -> bool {
        !self.is_triangular() && self.size() == (2 * self.range() + 1).pow(2)
    }

    pub(crate) fn is_triangular(&self) -> bool {
        self.notation.shape.ends_with('L')
    }

    /// Whether `cell` is a triangle that points the other way. As in Golly, they take turns from
    /// the top left cell of the grid, or else from the origin.
    pub(crate) fn is_flipped(&self, cell: Point, grid: Option<Grid>) -> bool {
        let first = grid.map_or(Point::default(), |grid| grid.rect().corner());
        self.is_triangular() && (cell.x ^ cell.y ^ first.x ^ first.y) & 1 == 1
    }

    /// The neighbourhood of range 1 that lies on the same kind of grid.
    pub(super) fn neighbourhood(&self) -> Neighbourhood {
        let shape = &self.notation.shape;
        let is_hexagonal = shape.ends_with('H') || shape == "A" || shape == "3";
        if is_hexagonal { Neighbourhood::Hexagonal } else { Neighbourhood::Moore }
    }

    /// The inclusive runs of dx in one row of the neighbourhood, from the left, with the centre.
    pub(crate) fn spans(&self, dy: i32, is_flipped: bool) -> &[(i32, i32)] {
        self.shape.spans(if is_flipped && self.is_triangular() { -dy } else { dy })
    }

    /// Where the cells of the neighbourhood lie, seen from its centre, which is one of them.
    pub(crate) fn offsets(&self, is_flipped: bool) -> impl Iterator<Item = (i64, i64)> {
        let range = self.range() as i32;
        (-range..=range).flat_map(move |dy| {
            let row = self.spans(dy, is_flipped).iter().flat_map(|&(first, last)| first..=last);
            row.map(move |dx| (dx.into(), dy.into()))
        })
    }

    pub(crate) fn is_born(&self, count: u32) -> bool {
        self.lives(false, count)
    }

    pub(crate) fn survives(&self, count: u32) -> bool {
        self.lives(true, count)
    }

    fn lives(&self, is_stored: bool, stored_count: u32) -> bool {
        let (background, next_background) = self.backgrounds;
        let count =
            if background { self.size().saturating_sub(stored_count) } else { stored_count };
        self.notation.lives(is_stored != background, count) != next_background
    }

    /// `count` is of the cells in state 1.
    pub(crate) fn next_state(&self, state: u8, count: u32) -> u8 {
        match state {
            0 => self.is_born(count).into(),
            1 if self.survives(count) => 1,
            _ if u16::from(state) + 1 >= self.states() => 0,
            _ => state + 1,
        }
    }

    /// Whether the numbers in the rule's spelling count the cell itself.
    pub(crate) fn counts_centre(&self) -> bool {
        self.notation.counts_centre()
    }

    pub(super) fn background(&self, generation: u64) -> bool {
        self.is_born(0) && (self.survives(self.size()) || generation % 2 == 1)
    }

    /// The rule for the cells that differ from the background in `generation`. It never has B0.
    pub(crate) fn at(&'static self, generation: u64) -> &'static Self {
        self.for_stored_cells.map_or(self, |rules| rules[(generation % 2) as usize])
    }

    pub(crate) fn alternates(&self) -> bool {
        self.background(0) != self.background(1)
    }

    pub(super) fn respects(&self, turn: impl Fn(i64, i64) -> (i64, i64)) -> bool {
        self.offsets(false).all(|(dx, dy)| self.shape.contains(turn(dx, dy)))
    }

    /// The same rule, with one limit of its counts moved by one.
    pub(super) fn nearby(&'static self, random: &mut impl Rng) -> &'static Self {
        const TRIES: usize = 100;
        let mut tries = (0..TRIES)
            .filter_map(|_| Self::interned(self.notation.nearby(random)?, &ALLOWANCE).ok());
        tries.next().unwrap_or(self)
    }

    /// As in Golly, no side of a grid is shorter than twice the rule's reach.
    pub(super) fn widened(&self, grid: Grid) -> Grid {
        let side = |length: u32| if length == 0 { 0 } else { length.max(2 * self.range_across()) };
        Grid { width: side(grid.width), height: side(grid.height), ..grid }
    }

    pub(super) fn check_grid(grid: Grid) -> Result<(), &'static str> {
        if !grid.is_finite() || !matches!(grid.edges, Edges::Dead | Edges::WRAP) {
            return Err(
                "Larger than Life runs only on the unbounded plane, or on a finite grid with \
                 dead or plainly wrapped edges",
            );
        }
        Ok(())
    }
}

impl PartialEq for Larger {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Larger {}

impl Hash for Larger {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        std::ptr::hash(self, hasher);
    }
}

impl fmt::Display for Larger {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.spelling)
    }
}

impl fmt::Debug for Larger {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.spelling)
    }
}

#[cfg(test)]
mod tests;
