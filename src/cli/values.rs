//! The values that flags take.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::config::EdgeChoice;
use crate::geometry::{Point, Rect};
use crate::render::{THEMES, Theme};
use crate::rule::{Edges, Grid};

pub(super) fn edges_parser() -> impl TypedValueParser<Value = EdgeChoice> {
    PossibleValuesParser::new(EdgeChoice::NAMES).try_map(|name| name.parse())
}

pub(super) fn theme_parser() -> impl TypedValueParser<Value = &'static Theme> {
    PossibleValuesParser::new(THEMES.iter().map(|theme| theme.name))
        .try_map(|name| Theme::named(&name))
}

pub(super) fn parse_size(text: &str) -> Result<(u64, u64), String> {
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| {
        Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
    });
    let size = size.filter(|&(width, height)| Grid::new(width, height, Edges::Dead).is_some());
    size.ok_or_else(|| {
        "expected WIDTHxHEIGHT, such as 200x100, with sides from 1 to 2000000000".to_owned()
    })
}

pub(super) fn parse_area(text: &str) -> Result<Rect, String> {
    let expected = || "expected X,Y,WIDTHxHEIGHT, such as -20,-10,40x20".to_owned();
    let [x, y, size] = text.split(',').collect::<Vec<_>>()[..] else { return Err(expected()) };
    let coordinate = |text: &str| text.trim().parse().map_err(|_| expected());
    let corner = Point::new(coordinate(x)?, coordinate(y)?);
    let (width, height) = parse_size(size)?;
    let last = corner.offset(width as i64 - 1, height as i64 - 1);
    let area = Rect::spanning(corner, last);
    if !Rect::WORLD.encloses(area) {
        return Err("the area must lie within ±2^62".to_owned());
    }
    Ok(area)
}

pub(super) fn parse_density(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|density| (0.0..=1.0).contains(density))
        .ok_or_else(|| "expected a number from 0 to 1".to_owned())
}

pub(super) fn parse_memory(text: &str) -> Result<usize, String> {
    let bytes = parse_size::parse_size(text).ok().and_then(|bytes| usize::try_from(bytes).ok());
    bytes
        .filter(|&bytes| bytes >= 1_000_000)
        .ok_or_else(|| "expected a size of at least 1MB, such as 64MiB or 4GiB".to_owned())
}
