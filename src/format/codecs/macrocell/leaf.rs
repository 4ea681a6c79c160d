//! The lines that hold cells: a leaf of 8x8, held as a byte for each row, or a node of 2x2 states.

use std::io::{self, Write};

use crate::cells::{Block, StateBlock};
use crate::format::error::ReadError;
use crate::rule::{Family, Rule};

pub(super) const LEAF_LEVEL: u32 = 3;

/// How a file spells its cells. Each of Golly's algorithms reads only one of these.
#[derive(Clone, Copy, Default)]
pub(super) enum Dialect {
    #[default]
    Leaves,
    States,
}

impl Dialect {
    pub(super) fn of(rule: Rule) -> Self {
        match rule.transition().family() {
            Family::TwoStates => Self::Leaves,
            _ => Self::States,
        }
    }
}

/// Whether the square of `level` whose top left is at `x` and `y` in `block` is empty.
pub(super) fn is_empty_at(block: &Block, level: u32, x: usize, y: usize) -> bool {
    let side = 1 << level;
    let columns = u64::MAX >> (64 - side) << x;
    block[y..y + side].iter().all(|row| row & columns == 0)
}

/// The node of level 1 whose top left is at `x` and `y`.
pub(super) fn states_at(states: &StateBlock, x: usize, y: usize) -> [u8; 4] {
    [states[y][x], states[y][x + 1], states[y + 1][x], states[y + 1][x + 1]]
}

pub(super) fn read_leaf(number: usize, line: &str) -> Result<[u8; 8], ReadError> {
    let mut rows = [0; 8];
    let (mut x, mut y) = (0, 0);
    for c in line.chars() {
        match c {
            '$' => (x, y) = (0, y + 1),
            '.' | '*' if x >= 8 || y >= 8 => {
                return Err(ReadError::at(number, "a leaf is larger than 8x8"));
            }
            '.' | '*' => {
                rows[y] |= u8::from(c == '*') << x;
                x += 1;
            }
            _ => return Err(ReadError::stray(number, c, "a leaf holds only . * and $")),
        }
    }
    Ok(rows)
}

/// The leaf whose top left is at `x` and `y` in `block`.
pub(super) fn leaf_at(block: &Block, x: usize, y: usize) -> [u8; 8] {
    std::array::from_fn(|row| (block[y + row] >> x) as u8)
}

/// The length of the line that [`write_leaf`] writes.
pub(super) fn leaf_bytes(rows: [u8; 8]) -> u8 {
    rows[..height(rows)].iter().map(|row| 9 - row.leading_zeros() as u8).sum::<u8>() + 1
}

pub(super) fn write_leaf(rows: [u8; 8], out: &mut dyn Write) -> io::Result<()> {
    let mut text = [0; 8 * 9 + 1];
    let mut length = 0;
    for row in &rows[..height(rows)] {
        let cells: [u8; 8] = std::array::from_fn(|x| b".*"[usize::from(row >> x & 1)]);
        text[length..length + 8].copy_from_slice(&cells);
        length += 8 - row.leading_zeros() as usize;
        text[length] = b'$';
        length += 1;
    }
    text[length] = b'\n';
    out.write_all(&text[..=length])
}

/// Empty rows at the bottom are left out.
fn height(rows: [u8; 8]) -> usize {
    8 - u64::from_le_bytes(rows).leading_zeros() as usize / 8
}
