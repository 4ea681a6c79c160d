//! The base case of a jump: four leaves are stepped directly, in registers.

use super::leaf::Leaf;
use super::store::{Id, Leaves};
use crate::engine::logic::{Kernel, Logic};
use crate::engine::square::{self, Square};
use crate::engine::vector::{Vector, Word};

/// Lists the middle of each square of four leaves, up to 16 generations later.
pub(super) struct Middles<'a> {
    pub(super) leaves: Leaves<'a>,
    pub(super) quads: &'a [[Id; 4]],
    pub(super) generations: usize,
    pub(super) middles: &'a mut Vec<Leaf>,
}

impl Kernel for Middles<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, L: Logic>(self, logic: [&L; 2]) {
        for &quad in self.quads {
            let quadrants = self.leaves.of(quad);
            let mut square: Square<V> = [V::splat(0); 8];
            for (v, vector) in square.iter_mut().enumerate() {
                let mut word = Word::default();
                for lane in 0..8 {
                    word.0[lane] = Leaf::row(quadrants, v, lane);
                }
                *vector = V::load(&word);
            }
            square::evolve(&mut square, self.generations, logic);
            let mut middle = Leaf::default();
            for (rows, vector) in middle.0.iter_mut().zip(square) {
                let word = vector.shr(16).word();
                *rows = [word.0[2] as u32, word.0[3] as u32, word.0[4] as u32, word.0[5] as u32];
            }
            self.middles.push(middle);
        }
    }
}
