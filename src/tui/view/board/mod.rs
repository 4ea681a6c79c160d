//! Draws the cells: as blocks, as half blocks, or as braille.

mod blocks;
mod braille;
pub(super) mod glyph;
mod half_blocks;

use blocks::Block;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::analysis::explain::Counts;
use crate::cells::PasteMode;
use crate::geometry::Point;
use crate::render::dot::{Dot, Mark};
use crate::render::image::{Detail, Image};
use crate::render::periods::Periods;
use crate::tui::ghost::Ghost;
use crate::tui::launch::Mode;
use crate::tui::layout::Numbers;
use crate::tui::parts::display::Display;
use crate::tui::parts::editor::Editor;
use crate::tui::parts::viewing::Viewing;
use crate::tui::styles::Styles;
use crate::tui::zoom::DotShape;

pub(super) struct Board<'a> {
    image: Image,
    shape: DotShape,
    /// The column and row of the cursor's dot.
    cursor: Option<Point>,
    numbers: Option<(&'a Counts, Numbers)>,
    shows_grid: bool,
}

impl<'a> Board<'a> {
    /// Just the cells and the edge.
    pub(super) fn bare(image: Image, shape: DotShape) -> Self {
        Self { image, shape, cursor: None, numbers: None, shows_grid: true }
    }

    pub(super) fn of(
        display: &'a Display,
        viewing: &Viewing,
        editor: &Editor,
        ghost: Option<(&Ghost, Point)>,
        periods: Option<&Periods>,
    ) -> Self {
        let scene = display.scene();
        let cursor = viewing.cursor();
        let mut image = Image::new(display.ages(), scene.rule);
        if display.detail() == Detail::Reduced {
            image.reduce_detail();
        }
        if let Some(periods) = periods {
            image.mark_periods(periods);
        }
        if let Some(counts) = &scene.counts {
            image.mark_fates(counts);
        }
        let being_moved = editor.ghost().and_then(Ghost::source);
        if let Some(area) = editor.selected(cursor).or(being_moved) {
            image.mark_area(area, Mark::Selected);
        }
        if let Some((ghost, at)) = ghost {
            if editor.paste_mode() == PasteMode::Replace
                && let Some(bounds) = ghost.cells().bounds()
            {
                image.mark_area(bounds.offset(at.x, at.y), Mark::Selected);
            }
            image.mark_ghost(ghost.cells(), at);
        }
        // The ghost is the cursor while there is one.
        let shows_cursor = viewing.mode() == Mode::Interactive && editor.ghost().is_none();
        Self {
            cursor: shows_cursor.then(|| image.viewport().place(cursor)),
            image,
            shape: display.camera().dot_shape(),
            numbers: scene.counts.as_ref().zip(viewing.panels().explanation),
            shows_grid: viewing.mode() == Mode::Interactive,
        }
    }

    pub(super) fn draw(&self, buffer: &mut Buffer, area: Rect, styles: &Styles) {
        let with_states;
        let mut styles = styles;
        if self.image.transition().states() > 2 {
            with_states = styles.for_rule(self.image.transition());
            styles = &with_states;
        }
        for position in area.positions() {
            let column = i64::from(position.x - area.x);
            let row = i64::from(position.y - area.y);
            let glyph = match self.shape {
                DotShape::Block(size) | DotShape::Hexagon(size) => {
                    let column =
                        column + i64::from(self.shape.columns_cut_off(position.y - area.y));
                    let size = i64::from(size);
                    let block = self.block(Point::new(column / (2 * size), row / size), size);
                    block.glyph(column % (2 * size), row % size, styles)
                }
                DotShape::HalfBlock => {
                    let upper = self.dot_or_cursor(Point::new(column, 2 * row));
                    let lower = self.dot_or_cursor(Point::new(column, 2 * row + 1));
                    half_blocks::glyph(upper, lower, styles)
                }
                DotShape::Braille => braille::glyph(
                    &self.image,
                    Point::new(2 * column, 4 * row),
                    self.cursor,
                    styles,
                ),
            };
            let character = &mut buffer[position];
            character.set_char(glyph.symbol).set_fg(glyph.foreground).set_bg(glyph.background);
            character.modifier = glyph.modifier;
        }
    }

    fn block(&self, place: Point, size: i64) -> Block {
        let dot = self.image.at(place);
        let has_cursor = self.cursor == Some(place);
        // Empty space would be nothing but zeros.
        let number =
            self.number(place).filter(|&number| number != 0 || has_cursor || dot.shade.is_alive());
        Block { dot, size, has_cursor, number, shows_grid: self.shows_grid }
    }

    fn number(&self, place: Point) -> Option<i8> {
        let (counts, numbers) = self.numbers?;
        let cell = self.image.viewport().cell(place.x, place.y);
        match numbers {
            Numbers::Neighbours => counts.neighbours(cell).map(|count| count as i8),
            Numbers::Signed => counts.value(cell),
        }
    }

    #[inline]
    fn dot_or_cursor(&self, place: Point) -> Dot {
        let dot = self.image.at(place);
        if self.cursor == Some(place) { Dot { mark: Mark::Cursor, ..dot } } else { dot }
    }
}
