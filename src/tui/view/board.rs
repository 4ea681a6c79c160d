//! Draws the cells: as blocks, as half blocks, or as braille.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use super::Skin;
use super::dots::{Dot, Dots, Mark};
use crate::analysis::explain::Fate;
use crate::geometry::Point;
use crate::render::Shade;
use crate::tui::camera::Glyphs;

/// A character with its foreground and background.
type Glyph = (char, Color, Color);

pub(super) fn draw(buffer: &mut Buffer, area: Rect, dots: &Dots, skin: &Skin) {
    for position in area.positions() {
        let (column, row) = (i64::from(position.x - area.x), i64::from(position.y - area.y));
        let (symbol, foreground, background) = match dots.glyphs {
            Glyphs::Blocks(size) => block(dots, skin, column, row, size.into()),
            Glyphs::HalfBlocks => half_blocks(dots, skin, column, row),
            Glyphs::Braille => braille(dots, skin, column, row),
        };
        let cell = buffer[position].set_char(symbol).set_fg(foreground).set_bg(background);
        // Without colours, a number in a live cell is told from one in a dead cell this way.
        if let (true, Glyphs::Blocks(size), Some(_)) = (skin.is_plain, dots.glyphs, dots.counts)
            && symbol != '█'
            && dots
                .at(Point::new(column / i64::from(2 * size), row / i64::from(size)))
                .shade
                .is_alive()
        {
            cell.modifier = Modifier::REVERSED;
        }
    }
}

/// One character of a cell that is `size` rows high and twice as many columns wide.
fn block(dots: &Dots, skin: &Skin, column: i64, row: i64, size: i64) -> Glyph {
    let (place, x, y) =
        (Point::new(column / (2 * size), row / size), column % (2 * size), row % size);
    let (dot, is_cursor) = (dots.at(place), dots.cursor == Some(place));
    let (colour, is_alive) = (skin.colour(dot), dot.shade.is_alive());
    let label = dots
        .counts
        .and_then(|counts| counts.value(dots.viewport.cell(place.x, place.y)))
        .and_then(|value| {
            let text = if value == 0 && !is_cursor {
                [' '; 2]
            } else {
                [sign(value, dot, skin), char::from(b'0' + value.unsigned_abs())]
            };
            usize::try_from(x - (size - 1))
                .ok()
                .and_then(|index| text.get(index).copied())
                .filter(|_| y == (size - 1) / 2 && text[1] != ' ')
        });
    let ink = if matches!(dot.mark, Mark::Fate(Fate::StaysDead)) {
        skin.faint.fg.unwrap_or_default()
    } else {
        skin.background
    };
    match (label, dot.mark) {
        (Some(symbol), _) if is_cursor && size == 1 && !skin.is_plain => {
            (symbol, skin.background, skin.cursor())
        }
        (Some(_), _) if is_cursor && size == 1 && x == 0 => ('>', ink, colour),
        (Some(symbol), _) if is_cursor && is_alive => (symbol, skin.background, skin.cursor()),
        (Some(symbol), _) => (symbol, ink, colour),
        _ if is_cursor && is_alive && skin.is_plain => ('▓', colour, colour),
        _ if is_cursor && is_alive => (frame(x, y, size), skin.background, skin.cursor()),
        _ if is_cursor => (frame(x, y, size), skin.cursor(), colour),
        // The count shows the fate.
        (_, Mark::Fate(_)) if skin.is_plain => (if is_alive { '█' } else { ' ' }, colour, colour),
        (_, mark) if skin.is_plain => {
            (plain_mark(mark, is_alive).unwrap_or(if is_alive { '█' } else { ' ' }), colour, colour)
        }
        _ if dot.is_solid() => ('█', colour, colour),
        // Specks help to count cells when they are large.
        (_, Mark::None) if size > 1 && (x, y) == (0, 0) => {
            ('·', skin.speck.fg.unwrap_or_default(), colour)
        }
        _ => (' ', colour, colour),
    }
}

/// What stands before a count's digit. Without colours it also shows the cell's fate.
fn sign(value: i8, dot: Dot, skin: &Skin) -> char {
    match dot.mark {
        _ if value < 0 => '-',
        Mark::Fate(Fate::Dies) if skin.is_plain => 'x',
        _ => ' ',
    }
}

fn frame(x: i64, y: i64, size: i64) -> char {
    let side = |position, length| usize::from(position > 0) + usize::from(position == length - 1);
    match size {
        1 => ['[', ']'][x as usize],
        _ => [['┏', '━', '┓'], ['┃', ' ', '┃'], ['┗', '━', '┛']][side(y, size)][side(x, 2 * size)],
    }
}

fn plain_mark(mark: Mark, is_alive: bool) -> Option<char> {
    match mark {
        Mark::Outside => Some('░'),
        Mark::Ghost => Some('▒'),
        Mark::Selected => Some(if is_alive { '▚' } else { '·' }),
        Mark::Fate(Fate::Born) => Some('+'),
        Mark::Fate(Fate::Dies) => Some('x'),
        _ => None,
    }
}

/// Two cells, one above the other, each with a colour of its own.
fn half_blocks(dots: &Dots, skin: &Skin, column: i64, row: i64) -> Glyph {
    let dot = |place: Point| {
        if dots.cursor == Some(place) {
            Dot { mark: Mark::Cursor, ..dots.at(place) }
        } else {
            dots.at(place)
        }
    };
    let (upper, lower) = (dot(Point::new(column, 2 * row)), dot(Point::new(column, 2 * row + 1)));
    let (top, bottom) = (skin.colour(upper), skin.colour(lower));
    if skin.is_plain {
        return (plain_half_blocks(upper, lower), top, bottom);
    }
    // Looked up, because a branch on the cells of a soup goes wrong half of the time.
    let is_uniform = (upper.is_solid() == lower.is_solid()) & (top == bottom);
    let is_low = usize::from(!upper.is_solid() & lower.is_solid());
    let symbols = [['▀', '▄'][is_low], [' ', '█'][usize::from(upper.is_solid())]];
    (symbols[usize::from(is_uniform)], [top, bottom][is_low], [bottom, top][is_low])
}

fn plain_half_blocks(upper: Dot, lower: Dot) -> char {
    let (top, bottom) = (upper.shade.is_alive(), lower.shade.is_alive());
    let cells = [' ', '▀', '▄', '█'][usize::from(top) + 2 * usize::from(bottom)];
    match (upper.mark, lower.mark) {
        (Mark::Cursor, _) => ['△', '▲'][usize::from(top)],
        (_, Mark::Cursor) => ['▽', '▼'][usize::from(bottom)],
        (Mark::Ghost, Mark::Ghost) => '▒',
        (Mark::Ghost, _) => '°',
        (_, Mark::Ghost) => '.',
        (Mark::Outside | Mark::Selected, _) | (_, Mark::Outside | Mark::Selected)
            if top || bottom =>
        {
            cells
        }
        _ => plain_mark(upper.mark, top).or(plain_mark(lower.mark, bottom)).unwrap_or(cells),
    }
}

/// Eight dots with one colour: that of the most crowded, or the youngest.
fn braille(dots: &Dots, skin: &Skin, column: i64, row: i64) -> Glyph {
    // In the order of their bits, each with the crowd at which it is lit where there is no colour.
    const DOTS: [(i64, i64, u8); 8] =
        [(0, 0, 0), (0, 1, 9), (0, 2, 3), (1, 0, 6), (1, 1, 4), (1, 2, 8), (0, 3, 10), (1, 3, 2)];
    let (mut bits, mut brightest, mut backdrop) =
        (0, None::<(Dot, u32)>, Dot { shade: Shade::EMPTY, mark: Mark::Outside });
    let brightness = |dot: Dot| match (dot.mark, dot.shade) {
        (Mark::Ghost, _) => u8::MAX,
        (_, Shade::Alive(age)) => Shade::LAST - age,
        (_, shade) => shade.index(),
    };
    for (bit, (dx, dy, threshold)) in (0..).zip(DOTS) {
        let dot = dots.at(Point::new(2 * column + dx, 4 * row + dy));
        if dot.mark != Mark::Outside && backdrop.mark != Mark::Selected {
            backdrop.mark = if dot.mark == Mark::Selected { Mark::Selected } else { Mark::None };
        }
        if dot.is_solid() {
            bits |= u32::from(
                !matches!(dot.shade, Shade::Crowd(crowd) if skin.is_plain && crowd < threshold),
            ) << bit;
            brightest = brightest
                .filter(|&(other, _)| brightness(other) >= brightness(dot))
                .or(Some((dot, bit)));
        }
    }
    let has_cursor =
        dots.cursor.is_some_and(|at| (at.x.div_euclid(2), at.y.div_euclid(4)) == (column, row));
    let background =
        skin.colour(if has_cursor { Dot { mark: Mark::Cursor, ..backdrop } } else { backdrop });
    match brightest {
        _ if has_cursor && skin.is_plain => {
            (if brightest.is_some() { '◉' } else { '○' }, background, background)
        }
        // The brightest is always lit, so a lone glider never vanishes.
        Some((dot, bit)) => (
            char::from_u32(0x2800 + (bits | 1 << bit)).unwrap_or(' '),
            skin.colour(dot),
            background,
        ),
        None => (
            plain_mark(backdrop.mark, false).filter(|_| skin.is_plain).unwrap_or(' '),
            background,
            background,
        ),
    }
}
