//! Wolfram's one-dimensional rules. Each generation is drawn below the last, which stays.

use super::base::Base;
use super::neighbourhood::{CENTRE, N, NE, NW, Neighbourhood, squares};

/// The three cells above, as a number.
fn row_above(square: u16) -> u8 {
    [NW, N, NE].iter().fold(0, |row, cell| row << 1 | u8::from(square & cell != 0))
}

pub(super) fn with_number(number: u8) -> Base {
    Base::from_fn(Neighbourhood::Moore, |square| {
        square & CENTRE != 0 || number >> row_above(square) & 1 == 1
    })
}

pub(super) fn read(digits: &str) -> Result<Base, &'static str> {
    match digits.parse::<u8>() {
        Ok(number) if number % 2 == 0 => Ok(with_number(number)),
        _ => Err("a Wolfram rule has an even number from 0 to 254"),
    }
}

pub(super) fn number_of(base: &Base) -> Option<u8> {
    let births = squares().filter(|&square| square & !(NW | N | NE) == 0 && base.next(square));
    let number = births.map(|square| 1 << row_above(square)).sum();
    (number % 2 == 0 && with_number(number) == *base).then_some(number)
}
