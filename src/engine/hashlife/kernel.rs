//! The base case for two states: four leaves are stepped directly, in registers.

use super::bit_leaf::BitLeaf;
use super::leaf::{BaseCase, Middles};
use crate::engine::logic::{Circuit, Kernel, Logic};
use crate::engine::square::{self, Square};
use crate::engine::vector::{Vector, Word};

impl BaseCase for Circuit {
    type Leaf = BitLeaf;

    fn phase(&self, generation: u64) -> u8 {
        Circuit::phase(self, generation)
    }

    fn list_middles(&mut self, phase: u8, work: Middles<BitLeaf>) {
        self.run(phase.into(), work);
    }
}

impl Kernel for Middles<'_, BitLeaf> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, L: Logic>(self, logic: [&L; 2]) {
        for &quad in self.quads {
            let quadrants = self.leaves.of(quad);
            let mut square: Square<V> = [V::splat(0); 8];
            for (v, vector) in square.iter_mut().enumerate() {
                let mut word = Word::default();
                for lane in 0..8 {
                    word.0[lane] = BitLeaf::row(quadrants, v, lane);
                }
                *vector = V::load(&word);
            }
            square::evolve(&mut square, self.generations, logic);
            let mut middle = BitLeaf::default();
            for (rows, vector) in middle.0.iter_mut().zip(square) {
                let word = vector.shr(16).word();
                *rows = [word.0[2] as u32, word.0[3] as u32, word.0[4] as u32, word.0[5] as u32];
            }
            self.middles.push(middle);
        }
    }
}
