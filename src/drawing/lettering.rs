//! Text as cells.

use super::{NotDrawn, check_size};
use crate::cells::{Builder, Cells};
use crate::geometry::{Point, Rect};

/// Bands with an empty line between them. Each is a line of characters, and below it their pictures.
const FONT: &str = include_str!("../../assets/fonts/small.txt");
const LINE_HEIGHT: i64 = 11;
const SPACE_WIDTH: i64 = 3;

/// Centred on the origin. A letter with an accent is drawn without it.
pub(crate) fn lettering(text: &str) -> Result<Cells, NotDrawn> {
    let mut builder = Builder::default();
    for (number, line) in (0..).zip(text.lines()) {
        let mut corner = Point::new(0, number * LINE_HEIGHT);
        for character in line.chars() {
            check_size(Rect::spanning(Point::default(), corner))?;
            if character.is_whitespace() {
                corner.x += SPACE_WIDTH;
                continue;
            }
            let plain = nucleo_matcher::chars::normalize(character);
            let rows = picture_of(plain).ok_or(NotDrawn::NotInFont(character))?;
            for (y, row) in (0..).zip(&rows) {
                for (x, _) in row.match_indices('O') {
                    builder.add_run(corner.offset(x as i64, y), 1);
                }
            }
            corner.x += rows[0].len() as i64 + 1;
        }
    }
    let cells = builder.finish();
    check_size(cells.bounds().ok_or(NotDrawn::NoText)?)?;
    Ok(cells.centred_on(Point::default())?)
}

fn picture_of(character: char) -> Option<Vec<&'static str>> {
    let lines: Vec<_> = FONT.lines().collect();
    lines.split(|line| line.is_empty()).find_map(|band| {
        let (characters, rows) = band.split_first()?;
        let index = characters.split_whitespace().position(|name| name.starts_with(character))?;
        rows.iter().map(|row| row.split(' ').nth(index)).collect()
    })
}
