//! apgcodes, such as `xq4_153`: a kind and a number, then the cells in extended Wechsler form.
//!
//! That form cuts the pattern into strips of five rows, with `z` between them. Each column of a
//! strip is a digit in base 32. `w`, `x` and `y` plus a digit stand for 2, 3 and 4 or more empty columns.

use std::collections::BTreeMap;

use super::ReadError;
use super::draft::Draft;
use crate::cells::{Cells, ones};
use crate::geometry::{Point, Rect};

pub(crate) fn is_apgcode(text: &str) -> bool {
    text.split_once('_').is_some_and(|(prefix, cells)| {
        let number = ["xs", "xp", "xq"].iter().find_map(|kind| prefix.strip_prefix(kind));
        number.is_some_and(|number| number.parse::<u64>().is_ok())
            && !cells.contains(char::is_whitespace)
    })
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<Cells, ReadError> {
    let error = |cause| ReadError::new(format!("this is not a whole apgcode: {cause}"));
    let (prefix, code) = text.trim().split_once('_').unwrap_or_default();
    let mut digits = code.chars().map(|c| c.to_digit(36).filter(|_| !c.is_ascii_uppercase()));
    let mut at = Point::default();
    while let Some(digit) = digits.next() {
        match digit.ok_or_else(|| error("it may hold only digits and small letters"))? {
            35 => at = Point::new(0, at.y + 5),
            34 => {
                at.x += 4 + i64::from(
                    digits.next().flatten().ok_or_else(|| error("y needs a count after it"))?,
                )
            }
            gap @ (32 | 33) => at.x += i64::from(gap) - 30,
            column => {
                ones(column.into())
                    .try_for_each(|row| draft.add_run(1, at.offset(0, row as i64), 1))?;
                at.x += 1;
            }
        }
    }
    let cells = draft.cells()?;
    if code.is_empty()
        || prefix.strip_prefix("xs").is_some_and(|stated| stated.parse() != Ok(cells.population()))
    {
        return Err(error("it does not have the cells that its prefix states"));
    }
    draft.set_name(text);
    Ok(cells)
}

/// The form of the phase and orientation that make it shortest, and then first in ASCII order.
pub(crate) fn canonical_form<'a>(phases: impl Iterator<Item = &'a Vec<Point>>) -> String {
    let orient = |cell: &Point, orientation: u8| {
        let (x, y) = if orientation & 4 == 0 { (cell.x, cell.y) } else { (cell.y, cell.x) };
        Point::new(
            if orientation & 1 == 0 { x } else { -x },
            if orientation & 2 == 0 { y } else { -y },
        )
    };
    let forms = phases.flat_map(|phase| {
        (0..8).map(move |orientation| {
            form(&phase.iter().map(|cell| orient(cell, orientation)).collect::<Vec<_>>())
        })
    });
    forms.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default()
}

fn form(cells: &[Point]) -> String {
    let Some(bounds) = Rect::around(cells.iter().copied()) else { return "0".to_owned() };
    let mut columns = BTreeMap::<(i64, i64), u32>::new();
    for cell in cells {
        let (x, y) = (cell.x - bounds.left, cell.y - bounds.top);
        *columns.entry((y / 5, x)).or_default() |= 1 << (y % 5);
    }
    let (mut form, mut strip, mut next) = (String::new(), 0, 0);
    for ((own_strip, x), column) in columns {
        while strip < own_strip {
            form.push('z');
            (strip, next) = (strip + 1, 0);
        }
        while next < x {
            let gap = (x - next).min(39);
            form.push(['0', 'w', 'x', 'y'][gap.min(4) as usize - 1]);
            form.extend(u32::try_from(gap - 4).ok().and_then(|more| char::from_digit(more, 36)));
            next += gap;
        }
        form.extend(char::from_digit(column, 32));
        next += 1;
    }
    form
}
