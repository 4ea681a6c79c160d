//! The line for a leaf: 8x8 cells, held as a byte for each row.

use std::io::{self, Write};

use crate::format::error::ReadError;

pub(super) const LEAF_LEVEL: u32 = 3;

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

pub(super) fn write_leaf(rows: [u8; 8], out: &mut dyn Write) -> io::Result<()> {
    let mut text = String::new();
    for row in rows {
        let length = 8 - row.leading_zeros();
        text.extend((0..length).map(|x| if row >> x & 1 == 1 { '*' } else { '.' }));
        text.push('$');
    }
    writeln!(out, "{}$", text.trim_end_matches('$'))
}
