//! A cell as a block of characters, with an edge that lets it be counted.

use ratatui::style::{Color, Modifier};

use super::glyph::{Glyph, plain_mark, state_letter};
use crate::analysis::explain::Fate;
use crate::render::dot::{Dot, Mark};
use crate::tui::styles::Styles;

/// A cell that is `size` rows high and twice as many columns wide.
pub(super) struct Block {
    pub(super) dot: Dot,
    pub(super) size: i64,
    pub(super) has_cursor: bool,
    /// What the explanation writes in it.
    pub(super) number: Option<i8>,
    pub(super) shows_grid: bool,
}

impl Block {
    /// The character in column `x` and row `y` of the block.
    pub(super) fn glyph(&self, x: i64, y: i64, styles: &Styles) -> Glyph {
        let middle = self.size - 1;
        let is_in_middle = y == middle / 2 && (middle..=middle + 1).contains(&x);
        match self.number {
            Some(number) if is_in_middle => self.digit(number, x == middle, styles),
            _ if self.has_cursor => self.cursor(x, y, styles),
            _ => self.body(x == 2 * self.size - 1, y == self.size - 1, styles),
        }
    }

    fn is_born(&self) -> bool {
        self.dot.mark == Mark::Fate(Fate::Born)
    }

    /// A cell that is yet to be born stays empty, if it has a number to tell its fate.
    fn colour(&self, styles: &Styles) -> Color {
        if self.is_born() && self.number.is_some() {
            styles.background
        } else {
            styles.colour(self.dot)
        }
    }

    fn body(&self, is_right: bool, is_bottom: bool, styles: &Styles) -> Glyph {
        let colour = self.colour(styles);
        let is_fate = matches!(self.dot.mark, Mark::Fate(_));
        // Where there are numbers, they show the fate.
        if styles.is_plain
            && !is_fate
            && let Some(symbol) = plain_mark(self.dot)
        {
            let is_period = matches!(self.dot.mark, Mark::Period(_));
            if is_period && (is_right || (is_bottom && self.size > 1)) {
                return Glyph::plain(' ');
            }
            return Glyph::plain(symbol);
        }
        if styles.is_plain
            && let Some(letter) = state_letter(self.dot)
        {
            let is_gap = is_right || (is_bottom && self.size > 1);
            return Glyph::plain(if is_gap { ' ' } else { letter });
        }
        if !self.dot.is_solid() || self.is_born() {
            let has_speck =
                self.shows_grid && is_right && is_bottom && self.dot.mark != Mark::Outside;
            return Glyph::new(if has_speck { '·' } else { ' ' }, styles.grid_lines, colour);
        }
        if !self.shows_grid {
            return Glyph::new('█', colour, colour);
        }
        // One row has no room for a gap, so thin lines in the background's colour stand in for it.
        if self.size == 1 && !styles.is_plain && !styles.is_ascii {
            let symbol = if is_right { '▕' } else { ' ' };
            return Glyph::new(symbol, styles.background, colour).with(Modifier::UNDERLINED);
        }
        let symbol = match (is_right, is_bottom) {
            (true, _) if styles.is_ascii => ' ',
            _ if styles.is_ascii => '#',
            // Some terminals leave a sliver of the background around a full block.
            (false, false) => return Glyph::new('█', colour, colour),
            (true, false) => '▌',
            (false, true) => '▀',
            (true, true) => '▘',
        };
        let fills_gap = matches!(self.dot.mark, Mark::Selected | Mark::Period(1..));
        let gap =
            Dot { mark: if fills_gap { self.dot.mark } else { Mark::None }, ..Dot::default() };
        Glyph::new(symbol, colour, styles.colour(gap))
    }

    /// An outline, so that it never looks like one more cell.
    fn cursor(&self, x: i64, y: i64, styles: &Styles) -> Glyph {
        const FRAME: [[char; 3]; 3] = [['┏', '━', '┓'], ['┃', ' ', '┃'], ['┗', '━', '┛']];
        let third = |at, length| usize::from(at > 0) + usize::from(at == length - 1);
        let symbol = match self.size {
            1 => ['[', ']'][x as usize],
            size => FRAME[third(y, size)][third(x, 2 * size)],
        };
        if !self.dot.shade.is_alive() || self.is_born() {
            return Glyph::new(symbol, styles.mark(Mark::Cursor), self.colour(styles))
                .with(Modifier::BOLD);
        }
        if styles.is_plain {
            return Glyph::plain(symbol).with(Modifier::REVERSED);
        }
        Glyph::new(symbol, styles.background, styles.colour(self.dot)).with(Modifier::BOLD)
    }

    /// The two middle characters hold a sign and a digit. Where there is no room for the cursor's
    /// outline, it takes the first, and leaves the second to show the fate.
    fn digit(&self, number: i8, is_sign: bool, styles: &Styles) -> Glyph {
        let is_cursor_inside = self.has_cursor && self.size == 1;
        let is_fate = matches!(self.dot.mark, Mark::Fate(_));
        let fate = plain_mark(self.dot).filter(|_| is_fate && (styles.is_plain || self.is_born()));
        let digit = char::from(b'0' + number.unsigned_abs());
        let symbol = match (is_sign, is_cursor_inside) {
            (true, true) if styles.is_plain || number >= 0 => '>',
            (true, _) if number < 0 => '-',
            (true, _) => fate.unwrap_or(' '),
            (false, true) if styles.is_plain => fate.unwrap_or(digit),
            (false, _) => digit,
        };
        if styles.is_plain {
            let modifier =
                if self.dot.shade.is_alive() { Modifier::REVERSED } else { Modifier::empty() };
            return Glyph::plain(symbol).with(modifier);
        }
        if is_cursor_inside && is_sign {
            return Glyph::new(symbol, styles.background, styles.mark(Mark::Cursor));
        }
        match self.dot.mark {
            Mark::Fate(Fate::Born) => {
                Glyph::new(symbol, styles.mark(self.dot.mark), styles.background)
                    .with(Modifier::BOLD)
            }
            Mark::Fate(Fate::StaysDead) => {
                Glyph::new(symbol, styles.faint.fg.unwrap_or_default(), styles.background)
            }
            Mark::None => {
                Glyph::new(symbol, styles.text.fg.unwrap_or_default(), styles.colour(self.dot))
            }
            _ => Glyph::new(symbol, styles.background, styles.colour(self.dot)),
        }
    }
}
