//! apgcodes, such as `xq4_153`: a kind and a number, then the cells in extended Wechsler form.
//!
//! That form cuts the pattern into strips of five rows, with `z` between them. Each column of a
//! strip is a digit in base 32. `w`, `x` and `y` plus a digit stand for 2, 3 and 4 or more empty columns.

use std::collections::BTreeMap;

use super::error::ReadError;
use super::partial::PartialPattern;
use crate::cells::{Cells, ones};
use crate::geometry::{Point, Rect};

// The letters that are no columns, as digits in base 36.
const W: u32 = 32;
const X: u32 = 33;
const Y: u32 = 34;
const Z: u32 = 35;

/// Whether the text is an apgcode, or the address of an object's page on Catagolue.
pub(crate) fn is_code_or_address(text: &str) -> bool {
    is_apgcode(text) || split_address(text).is_some()
}

/// The apgcode and any rule in `https://catagolue.hatsya.com/object/xq4_153/b3s23`.
fn split_address(text: &str) -> Option<(&str, Option<&str>)> {
    let address = text.strip_prefix("https://").or(text.strip_prefix("http://")).unwrap_or(text);
    let (host, path) = address.split_once("/object/")?;
    let is_catagolue = host.trim_start_matches("www.").starts_with("catagolue.");
    if !is_catagolue || text.contains(char::is_whitespace) {
        return None;
    }
    let mut parts = path.split(['?', '#']).next()?.split('/');
    Some((parts.next()?, parts.next().filter(|rule| !rule.is_empty())))
}

fn is_apgcode(text: &str) -> bool {
    text.split_once('_').is_some_and(|(prefix, cells)| {
        let number = ["xs", "xp", "xq"].iter().find_map(|kind| prefix.strip_prefix(kind));
        number.is_some_and(|number| number.parse::<u64>().is_ok())
            && !cells.contains(char::is_whitespace)
    })
}

pub(super) fn read(text: &str, partial: &mut PartialPattern) -> Result<Cells, ReadError> {
    let error = |cause| ReadError::new(format!("this is not a whole apgcode: {cause}"));
    let text = text.trim();
    let (text, rule) = split_address(text).unwrap_or((text, None));
    if !is_apgcode(text) {
        return Err(ReadError::new(
            "this address does not spell its cells, as those with xs, xp or xq do; copy the RLE from its page",
        ));
    }
    if let Some(rule) = rule {
        partial.set_rule(1, rule)?;
    }
    let (prefix, code) = text.split_once('_').unwrap_or_default();
    let mut digits = code.chars().map(|c| c.to_digit(36).filter(|_| !c.is_ascii_uppercase()));
    let mut at = Point::default();
    while let Some(digit) = digits.next() {
        match digit.ok_or_else(|| error("it may hold only digits and small letters"))? {
            Z => at = Point::new(0, at.y + 5),
            Y => {
                let more =
                    digits.next().flatten().ok_or_else(|| error("y needs a count after it"))?;
                at.x += 4 + i64::from(more);
            }
            X => at.x += 3,
            W => at.x += 2,
            column => {
                for row in ones(column.into()) {
                    partial.add_run(1, at.offset(0, row as i64), 1)?;
                }
                at.x += 1;
            }
        }
    }
    let cells = partial.cells()?;
    if code.is_empty()
        || prefix.strip_prefix("xs").is_some_and(|stated| stated.parse() != Ok(cells.population()))
    {
        return Err(error("it does not have the cells that its prefix states"));
    }
    partial.set_name(text);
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
    let mut form = String::new();
    let mut current_strip = 0;
    let mut next_x = 0;
    for ((strip, x), column) in columns {
        while current_strip < strip {
            form.push('z');
            current_strip += 1;
            next_x = 0;
        }
        while next_x < x {
            // `yz`, the longest gap that can be written, is 4 + 35 columns.
            let gap = (x - next_x).min(39);
            match gap {
                1 => form.push('0'),
                2 => form.push('w'),
                3 => form.push('x'),
                _ => {
                    form.push('y');
                    form.extend(char::from_digit(gap as u32 - 4, 36));
                }
            }
            next_x += gap;
        }
        form.extend(char::from_digit(column, 32));
        next_x += 1;
    }
    form
}
