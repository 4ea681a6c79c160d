//! Draws the cells: as blocks, as half blocks, or as braille.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use crate::analysis::explain::{Counts, Fate};
use crate::geometry::Point;
use crate::render::dot::{Dot, Mark, Shade};
use crate::render::image::{Detail, Image};
use crate::tui::launch::Mode;
use crate::tui::parts::display::Display;
use crate::tui::parts::editor::Editor;
use crate::tui::parts::viewing::Viewing;
use crate::tui::styles::Styles;
use crate::tui::zoom::DotShape;

/// A character with its foreground and background.
type Glyph = (char, Color, Color);

pub(super) struct Board<'a> {
    image: Image,
    shape: DotShape,
    /// The column and row of the cursor's dot.
    cursor: Option<Point>,
    counts: Option<&'a Counts>,
}

impl<'a> Board<'a> {
    /// Just the cells and the edge.
    pub(super) fn bare(image: Image, shape: DotShape) -> Self {
        Self { image, shape, cursor: None, counts: None }
    }

    pub(super) fn of(display: &'a Display, viewing: &Viewing, editor: &Editor) -> Self {
        let scene = display.scene();
        let cursor = viewing.cursor();
        let mut image = Image::new(display.ages(), scene.rule);
        if display.detail() == Detail::Reduced {
            image.reduce_detail();
        }
        if let Some(counts) = &scene.counts {
            image.mark_fates(counts);
        }
        let being_moved = editor.ghost().and_then(|ghost| ghost.source);
        if let Some(area) = editor.selected(cursor).or(being_moved) {
            image.mark_area(area, Mark::Selected);
        }
        if let Some(ghost) = editor.ghost() {
            image.mark_ghost(&ghost.cells, cursor);
        }
        // The ghost is the cursor while there is one.
        let shows_cursor = viewing.mode() == Mode::Interactive && editor.ghost().is_none();
        Self {
            cursor: shows_cursor.then(|| image.viewport().place(cursor)),
            image,
            shape: display.camera().dot_shape(),
            counts: scene.counts.as_ref(),
        }
    }

    pub(super) fn draw(&self, buffer: &mut Buffer, area: Rect, styles: &Styles) {
        for position in area.positions() {
            let column = i64::from(position.x - area.x);
            let row = i64::from(position.y - area.y);
            let (symbol, foreground, background) = match self.shape {
                DotShape::Block(size) => self.block(styles, column, row, size.into()),
                DotShape::HalfBlock => self.half_blocks(styles, column, row),
                DotShape::Braille => self.braille(styles, column, row),
            };
            let character = buffer[position].set_char(symbol).set_fg(foreground).set_bg(background);
            if styles.is_plain && symbol != '█' && self.is_counted_and_alive(column, row) {
                character.modifier = Modifier::REVERSED;
            }
        }
    }

    /// Without colours, a count in a live cell is reversed to tell it from one in a dead cell.
    fn is_counted_and_alive(&self, column: i64, row: i64) -> bool {
        let DotShape::Block(size) = self.shape else { return false };
        let place = Point::new(column / i64::from(2 * size), row / i64::from(size));
        self.counts.is_some() && self.image.at(place).shade.is_alive()
    }

    /// One character of a cell that is `size` rows high and twice as many columns wide.
    fn block(&self, styles: &Styles, column: i64, row: i64, size: i64) -> Glyph {
        let place = Point::new(column / (2 * size), row / size);
        let (x, y) = (column % (2 * size), row % size);
        let dot = self.image.at(place);
        let colour = styles.colour(dot);
        let cursor_colour = styles.mark(Mark::Cursor);
        let is_cursor = self.cursor == Some(place);
        let is_alive = dot.shade.is_alive();

        let is_in_label = y == (size - 1) / 2 && (size - 1..=size).contains(&x);
        if is_in_label && let Some(label) = self.label(place, styles) {
            let symbol = label[(x - (size - 1)) as usize];
            let ink = match dot.mark {
                Mark::Fate(Fate::StaysDead) => styles.faint.fg.unwrap_or_default(),
                _ => styles.background,
            };
            return if is_cursor && size == 1 && styles.is_plain && x == 0 {
                ('>', ink, colour)
            } else if is_cursor && (is_alive || size == 1) {
                (symbol, styles.background, cursor_colour)
            } else {
                (symbol, ink, colour)
            };
        }
        if is_cursor {
            return match is_alive {
                true if styles.is_plain => ('▓', colour, colour),
                true => (cursor_frame(x, y, size), styles.background, cursor_colour),
                false => (cursor_frame(x, y, size), cursor_colour, colour),
            };
        }
        let solid = if is_alive { '█' } else { ' ' };
        match dot.mark {
            // The count shows the fate.
            Mark::Fate(_) if styles.is_plain => (solid, colour, colour),
            _ if styles.is_plain => (plain_mark(dot).unwrap_or(solid), colour, colour),
            _ if dot.is_solid() => ('█', colour, colour),
            // A speck in each corner helps to count cells when they are large.
            Mark::None if size > 1 && (x, y) == (0, 0) => ('·', styles.grid_lines, colour),
            _ => (' ', colour, colour),
        }
    }

    /// A cell's signed count. Without colours its first character also shows that the cell dies.
    fn label(&self, place: Point, styles: &Styles) -> Option<[char; 2]> {
        let value = self.counts?.value(self.image.viewport().cell(place.x, place.y))?;
        if value == 0 && self.cursor != Some(place) {
            return None;
        }
        let sign = match self.image.at(place).mark {
            _ if value < 0 => '-',
            Mark::Fate(Fate::Dies) if styles.is_plain => 'x',
            _ => ' ',
        };
        Some([sign, char::from(b'0' + value.unsigned_abs())])
    }

    /// Two cells, one above the other, each with a colour of its own.
    fn half_blocks(&self, styles: &Styles, column: i64, row: i64) -> Glyph {
        let dot = |place: Point| {
            let dot = self.image.at(place);
            if self.cursor == Some(place) { Dot { mark: Mark::Cursor, ..dot } } else { dot }
        };
        let upper = dot(Point::new(column, 2 * row));
        let lower = dot(Point::new(column, 2 * row + 1));
        let (top, bottom) = (styles.colour(upper), styles.colour(lower));
        if styles.is_plain {
            return (plain_half_blocks(upper, lower), top, bottom);
        }
        // Looked up, because a branch on the cells of a soup goes wrong half of the time.
        let is_uniform = (upper.is_solid() == lower.is_solid()) & (top == bottom);
        let is_low = usize::from(!upper.is_solid() & lower.is_solid());
        let symbols = [['▀', '▄'][is_low], [' ', '█'][usize::from(upper.is_solid())]];
        (symbols[usize::from(is_uniform)], [top, bottom][is_low], [bottom, top][is_low])
    }

    /// Eight dots with one colour: that of the most crowded, or the youngest.
    fn braille(&self, styles: &Styles, column: i64, row: i64) -> Glyph {
        // In the order of their bits, each with the crowd at which it is lit where there is no colour.
        const DOTS: [(i64, i64, u8); 8] = [
            (0, 0, 0),
            (0, 1, 9),
            (0, 2, 3),
            (1, 0, 6),
            (1, 1, 4),
            (1, 2, 8),
            (0, 3, 10),
            (1, 3, 2),
        ];
        let mut bits = 0;
        let mut brightest: Option<(Dot, u32)> = None;
        let mut backdrop = Dot { shade: Shade::EMPTY, mark: Mark::Outside };
        for (bit, (dx, dy, threshold)) in (0..).zip(DOTS) {
            let dot = self.image.at(Point::new(2 * column + dx, 4 * row + dy));
            if dot.mark != Mark::Outside && backdrop.mark != Mark::Selected {
                backdrop.mark =
                    if dot.mark == Mark::Selected { Mark::Selected } else { Mark::None };
            }
            if dot.is_solid() {
                let is_too_sparse = matches!(dot.shade, Shade::Crowd(crowd) if crowd < threshold);
                bits |= u32::from(!(styles.is_plain && is_too_sparse)) << bit;
                if brightest.is_none_or(|(other, _)| brightness(other) < brightness(dot)) {
                    brightest = Some((dot, bit));
                }
            }
        }
        let has_cursor =
            self.cursor.is_some_and(|at| (at.x.div_euclid(2), at.y.div_euclid(4)) == (column, row));
        if has_cursor {
            backdrop.mark = Mark::Cursor;
        }
        let background = styles.colour(backdrop);
        let symbol = match brightest {
            Some(_) if has_cursor && styles.is_plain => '◉',
            None if has_cursor && styles.is_plain => '○',
            // The brightest is always lit, so a lone glider never vanishes.
            Some((_, bit)) => char::from_u32(0x2800 + (bits | 1 << bit)).unwrap_or(' '),
            None if styles.is_plain => plain_mark(backdrop).unwrap_or(' '),
            None => ' ',
        };
        (symbol, brightest.map_or(background, |(dot, _)| styles.colour(dot)), background)
    }
}

fn brightness(dot: Dot) -> u8 {
    match (dot.mark, dot.shade) {
        (Mark::Ghost, _) => u8::MAX,
        (_, Shade::Alive(age)) => Shade::LAST - age,
        (_, shade) => shade.index(),
    }
}

fn cursor_frame(x: i64, y: i64, size: i64) -> char {
    const FRAME: [[char; 3]; 3] = [['┏', '━', '┓'], ['┃', ' ', '┃'], ['┗', '━', '┛']];
    let third = |position, length| usize::from(position > 0) + usize::from(position == length - 1);
    if size == 1 { ['[', ']'][x as usize] } else { FRAME[third(y, size)][third(x, 2 * size)] }
}

/// The glyph that stands for a dot's mark where there is no colour.
fn plain_mark(dot: Dot) -> Option<char> {
    match dot.mark {
        Mark::Outside => Some('░'),
        Mark::Ghost => Some('▒'),
        Mark::Selected => Some(if dot.shade.is_alive() { '▚' } else { '·' }),
        Mark::Fate(Fate::Born) => Some('+'),
        Mark::Fate(Fate::Dies) => Some('x'),
        _ => None,
    }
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
        _ => plain_mark(upper).or(plain_mark(lower)).unwrap_or(cells),
    }
}
