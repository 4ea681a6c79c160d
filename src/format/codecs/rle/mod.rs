//! Run-length encoding: `x = 3, y = 3, rule = B3/S23`, then `bo$2bo$3o!`.

mod body;
mod header;
pub(crate) mod letters;
mod write;

pub(crate) use body::looks_like_body;
pub(crate) use header::find_header;
pub(crate) use write::write;

use crate::cells::Cells;
use crate::format::error::ReadError;
use crate::format::parsing::mentioned_rule;
use crate::format::parsing::partial::{PartialPattern, parse_point};
use crate::geometry::Point;
use crate::rule::Rule;
use crate::text;

pub(crate) fn read(text: &str, partial: &mut PartialPattern) -> Result<Cells, ReadError> {
    let start = find_start(text);
    let mut position = None;
    let mut line = 1;
    for (number, above) in (1..).zip(text[..start].split('\n')) {
        line = number;
        if above.trim_start().starts_with('#') {
            read_note(number, above.trim(), partial, &mut position)?;
        } else if !above.trim().is_empty() {
            partial.skip_prose(number);
        }
    }
    let mut body = &text[start..];
    let mut size = (0, 0);
    let mut header_rule = None;
    if let Some(header) = header::parse(body) {
        if let Some(rule) = header.rule {
            partial.set_rule(line, rule)?;
            header_rule = Some(partial.rule);
        }
        line += body[..body.len() - header.rest.len()].matches('\n').count();
        body = header.rest;
        size = header.size;
    }
    // Instructions may also stand between the header and the runs.
    while body.trim_start().starts_with('#') {
        let start = body.len() - body.trim_start().len();
        let end = body[start..].find('\n').map_or(body.len(), |length| start + length);
        line += body[..start].matches('\n').count();
        read_note(line, body[start..end].trim_end(), partial, &mut position)?;
        body = &body[end..];
    }
    // As in Golly, the header's rule wins over a `#r` on either side of it.
    partial.rule = header_rule.unwrap_or(partial.rule);
    let origin = position.unwrap_or_else(|| default_origin(partial.rule, size));
    let after = body::read(body, line, origin, size, partial)?;
    if after.lines().any(|line| header::parse(line.trim_start()).is_some()) {
        partial.warn(
            "there is more than one pattern; the first was read, and the rest kept as comments",
        );
        partial.losses.add("every pattern but the first");
    }
    for line in after.lines().map(str::trim).filter(|line| !line.is_empty()) {
        partial.note(line);
    }
    partial.cells()
}

/// Where the header starts, or else the body.
fn find_start(text: &str) -> usize {
    let mut offset = 0;
    let mut body = None;
    let mut header_in_comment = None;
    for line in text.split_inclusive('\n') {
        let is_comment = line.trim_start().starts_with('#');
        match header::find_header_within(&text[offset..], line.len()) {
            Some(header) if !is_comment => return offset + header,
            // Copying can lose the line break between the last comment and the header.
            header if is_comment && body.is_none() => {
                header_in_comment = header.map(|header| offset + header)
            }
            _ => {}
        }
        if !is_comment && looks_like_body(line.trim()) {
            body = body.or(Some(offset));
            if line.contains('$') {
                break;
            }
        }
        offset += line.len();
    }
    header_in_comment.or(body).or_else(|| find_header(text)).unwrap_or(0)
}

fn read_note(
    line: usize,
    note: &str,
    partial: &mut PartialPattern,
    position: &mut Option<Point>,
) -> Result<(), ReadError> {
    let point = |text| {
        parse_point(text)
            .ok_or_else(|| ReadError::at(line, format!("{} is not a position", text::quoted(text))))
    };
    match note.split_once([' ', '\t']) {
        Some(("#CXRLE", fields)) => {
            let fields = fields.replace(" =", "=").replace("= ", "=").replace(", ", ",");
            for field in fields.split_whitespace() {
                match field.split_once('=') {
                    Some(("Pos", at)) => {
                        *position = Some(parse_point(at).ok_or_else(|| {
                            ReadError::at(line, "Pos= needs two whole numbers, x,y")
                        })?)
                    }
                    Some(("Gen", generation)) => partial.set_generation(line, generation)?,
                    _ => partial.losses.add_text_on(line),
                }
            }
        }
        Some(("#P", at)) if !at.contains(char::is_alphabetic) => *position = Some(point(at)?),
        Some(("#R", at)) if parse_point(at).is_some() => *position = parse_point(at),
        Some(("#r" | "#R", rule)) if !mentioned_rule::is_sentence(rule) => {
            partial.set_rule(line, rule)?
        }
        _ => partial.note(note),
    }
    Ok(())
}

/// Golly centres a pattern in a bounded grid by its header, if that is believable.
fn default_origin(rule: Rule, (width, height): (i64, i64)) -> Point {
    let Some(grid) = rule.grid() else { return Point::default() };
    let (grid_width, grid_height) = (i64::from(grid.width), i64::from(grid.height));
    let fits = |length, side| length > 0 && (side == 0 || length <= side);
    if fits(width, grid_width) && fits(height, grid_height) {
        Point::new(-(width / 2), -(height / 2))
    } else {
        Point::new(-(grid_width / 2), -(grid_height / 2))
    }
}
