//! Reads an apgcode, alone or in the address of its page.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;

use super::write::{MOST_PLANES, state_of};
use crate::cells::{Cells, ones};
use crate::format::error::ReadError;
use crate::format::parsing::partial::PartialPattern;
use crate::geometry::Point;

// The letters that are no columns, as digits in base 36.
const W: u32 = 32;
const X: u32 = 33;
const Y: u32 = 34;
const Z: u32 = 35;

/// Whether the text is an apgcode, or the address of an object's page on Catagolue.
pub(crate) fn is_code_or_address(text: &str) -> bool {
    is_apgcode(text) || split_address(text).is_some()
}

/// Whether the text is an apgcode with several states, and no rule to give them their meaning.
pub(crate) fn needs_rule(text: &str) -> bool {
    is_apgcode(text) && text.matches('_').count() > 1 && !text.contains('/')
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

fn damaged(cause: &str) -> ReadError {
    ReadError::new(format!("this is not a whole apgcode: {cause}"))
}

pub(crate) fn read(text: &str, partial: &mut PartialPattern) -> Result<Cells, ReadError> {
    let text = text.trim();
    let (text, rule) = match (split_address(text), text.split_once('/')) {
        (Some(parts), _) => parts,
        (None, Some((code, rule))) => (code, Some(rule)),
        (None, None) => (text, None),
    };
    if !is_apgcode(text) {
        return Err(ReadError::new(
            "this address does not spell its cells, as those with xs, xp or xq do; copy the RLE from its page",
        ));
    }
    if let Some(rule) = rule {
        partial.set_rule(1, &percent_decode_str(rule).decode_utf8_lossy())?;
    }
    let (prefix, code) = text.split_once('_').unwrap_or_default();
    if !code.contains('_') {
        read_plane(code, |cell| partial.add_run(1, cell, 1))?;
    } else if partial.has_stated_rule {
        read_planes(code, partial)?;
    } else {
        return Err(ReadError::new(
            "an apgcode with several states needs its rule after a slash, as in xq1_03_3/g3b2s",
        ));
    }
    let cells = partial.cells()?;
    if code.is_empty()
        || code.ends_with('_')
        || prefix.strip_prefix("xs").is_some_and(|stated| stated.parse() != Ok(cells.population()))
    {
        return Err(damaged("it does not have the cells that its prefix states"));
    }
    partial.set_name(text);
    Ok(cells)
}

fn read_planes(code: &str, partial: &mut PartialPattern) -> Result<(), ReadError> {
    /// More than an entry takes in the map.
    const CELL_BYTES: usize = 48;

    let transition = partial.rule.transition();
    let no_such_state =
        || ReadError::new(format!("the apgcode has a state that {transition} does not have"));
    let mut values = BTreeMap::<(i64, i64), u16>::new();
    for (bit, plane) in code.split('_').enumerate() {
        if bit >= MOST_PLANES {
            return Err(no_such_state());
        }
        read_plane(plane, |cell| {
            *values.entry((cell.y, cell.x)).or_default() |= 1 << bit;
            partial.check_memory(1, values.len() * CELL_BYTES)
        })?;
    }
    for ((y, x), value) in values {
        let state = state_of(value, transition).ok_or_else(no_such_state)?;
        partial.add_state_run(1, Point::new(x, y), 1, state)?;
    }
    Ok(())
}

fn read_plane(
    plane: &str,
    mut add: impl FnMut(Point) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut digits = plane.chars().map(|c| c.to_digit(36).filter(|_| !c.is_ascii_uppercase()));
    let mut at = Point::default();
    while let Some(digit) = digits.next() {
        match digit.ok_or_else(|| damaged("it may hold only digits and small letters"))? {
            Z => at = Point::new(0, at.y + 5),
            Y => {
                let more =
                    digits.next().flatten().ok_or_else(|| damaged("y needs a count after it"))?;
                at.x += 4 + i64::from(more);
            }
            X => at.x += 3,
            W => at.x += 2,
            column => {
                for row in ones(column.into()) {
                    add(at.offset(0, row as i64))?;
                }
                at.x += 1;
            }
        }
    }
    Ok(())
}
