//! Which rotations and reflections leave a rule file the same.

use std::sync::{Mutex, PoisonError};

use super::{RuleFile, Transitions};
use crate::rule::neighbourhood::{CENTRE, turned};

/// For each cell in reading order, where it goes.
type Images = [usize; 9];

impl RuleFile {
    /// Exact for a rule that is small enough to try whole. A larger one is taken to have only
    /// the symmetries that its table declares.
    pub(in crate::rule) fn respects(&'static self, turn: impl Fn(i64, i64) -> (i64, i64)) -> bool {
        static TRIED: Mutex<Vec<(&RuleFile, Images, bool)>> = Mutex::new(Vec::new());

        let seen = self.neighbourhood().mask() | CENTRE;
        if turned(seen, &turn) != Some(seen) {
            return false;
        }
        let cells: Vec<usize> = (0..9).filter(|cell| seen >> cell & 1 == 1).collect();
        let unmoved: Images = std::array::from_fn(|cell| cell);
        let mut images = unmoved;
        for &cell in &cells {
            let Some(image) = turned(1 << cell, &turn) else { return false };
            images[cell] = image.trailing_zeros() as usize;
        }
        if images == unmoved || self.declares(images) {
            return true;
        }
        let mut tried = TRIED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(.., answer)) = tried.iter().find(|old| old.0 == self && old.1 == images) {
            return answer;
        }
        let answer = self.is_proved_the_same(&cells, images);
        tried.push((self, images, answer));
        answer
    }

    fn declares(&self, images: Images) -> bool {
        let Transitions::Table(lookup) = &self.transitions else { return false };
        let cells = lookup.stencil().cells();
        let place_of_image = |&cell: &usize| cells.iter().position(|&other| other == images[cell]);
        let order: Option<Vec<usize>> = cells.iter().map(place_of_image).collect();
        order.is_some_and(|order| lookup.symmetry().allows(&order))
    }

    fn is_proved_the_same(&self, cells: &[usize], images: Images) -> bool {
        const MOST_SQUARES: u64 = 1 << 18;
        let states = u64::from(self.states());
        let squares = states.saturating_pow(cells.len() as u32);
        squares <= MOST_SQUARES
            && (0..squares).all(|mut digits| {
                let mut square = [0; 9];
                for &cell in cells {
                    square[cell] = (digits % states) as u8;
                    digits /= states;
                }
                self.next_state(square) == self.next_state(images.map(|image| square[image]))
            })
    }
}
