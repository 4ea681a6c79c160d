//! How a cell's state is spread over bit planes. Plane 0 always holds the live cells.
//!
//! Under Generations the further planes hold the state less one, which counts the generations
//! since the cell died. Under History and Super the planes are the bits of the state.

use crate::cells::Block;
use crate::rule::Transition;

/// The live plane, and a counter of eight bits.
pub(super) const MOST_PLANES: usize = 9;

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    LiveAndCounter { last_state: u8 },
    Binary { last_state: u8 },
}

/// Cells as the tree keeps them: those whose state is not 0, and the bits of the state less one.
pub(super) struct TreeBlock {
    pub(super) occupied: Block,
    pub(super) planes: Vec<Block>,
}

impl Encoding {
    pub(super) fn of(transition: Transition) -> Self {
        let last_state = (transition.states() - 1) as u8;
        if transition.has_marks() {
            Self::Binary { last_state }
        } else {
            Self::LiveAndCounter { last_state }
        }
    }

    pub(super) fn plane_count(self) -> usize {
        let bits = |number: u8| (u8::BITS - number.leading_zeros()) as usize;
        match self {
            Self::LiveAndCounter { last_state } => 1 + bits(last_state - 1),
            Self::Binary { last_state } => bits(last_state),
        }
    }

    /// How many of the first planes a cell's neighbours can see.
    pub(super) fn visible_plane_count(self) -> usize {
        match self {
            Self::LiveAndCounter { .. } => 1,
            Self::Binary { .. } => self.plane_count(),
        }
    }

    /// A bit for each plane.
    pub(super) fn bits_of(self, state: u8) -> u16 {
        match self {
            Self::LiveAndCounter { .. } if state > 1 => u16::from(state - 1) << 1,
            _ => state.into(),
        }
    }

    pub(super) fn state_of(self, bits: u16) -> u8 {
        match self {
            Self::LiveAndCounter { .. } if bits > 1 => (bits >> 1) as u8 + 1,
            _ => bits as u8,
        }
    }

    /// The planes of a leaf of the tree.
    pub(super) fn encode(self, occupied: &Block, tree_planes: &[Block]) -> Vec<Block> {
        let mut planes = tree_planes.to_vec();
        match self {
            Self::LiveAndCounter { .. } => {
                let dying = union(&planes);
                planes.insert(0, std::array::from_fn(|y| occupied[y] & !dying[y]));
                planes.resize(self.plane_count(), [0; 64]);
            }
            Self::Binary { .. } => {
                planes.resize(self.plane_count(), [0; 64]);
                let mut carries = *occupied;
                for plane in &mut planes {
                    for (row, carry) in plane.iter_mut().zip(&mut carries) {
                        *row ^= *carry;
                        *carry &= !*row;
                    }
                }
            }
        }
        planes
    }

    pub(super) fn decode(self, mut planes: Vec<Block>) -> TreeBlock {
        let occupied = union(&planes);
        match self {
            Self::LiveAndCounter { .. } => {
                planes.remove(0);
            }
            Self::Binary { .. } => {
                let mut borrows = occupied;
                for plane in &mut planes {
                    for (row, borrow) in plane.iter_mut().zip(&mut borrows) {
                        *row ^= *borrow;
                        *borrow &= *row;
                    }
                }
            }
        }
        while planes.last() == Some(&[0; 64]) {
            planes.pop();
        }
        TreeBlock { occupied, planes }
    }
}

fn union(planes: &[Block]) -> Block {
    let mut union = [0; 64];
    for plane in planes {
        union.iter_mut().zip(plane).for_each(|(union, row)| *union |= row);
    }
    union
}
