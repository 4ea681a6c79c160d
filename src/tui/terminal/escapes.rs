//! Writes escape sequences, leaving out whatever is already in force.

use ratatui::buffer::Cell;
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};

const BEGIN_SYNCHRONIZED_UPDATE: &[u8] = b"\x1b[?2026h";
const END_SYNCHRONIZED_UPDATE: &[u8] = b"\x1b[?2026l";
const RESET_PEN: &[u8] = b"\x1b[m";

const MODIFIER_CODES: [(Modifier, u8); 6] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
    (Modifier::CROSSED_OUT, 9),
];
/// The first of the codes for each kind of colour.
const FOREGROUND: u8 = 30;
const BACKGROUND: u8 = 40;

/// What a terminal prints the next character with.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Pen {
    foreground: Color,
    background: Color,
    modifier: Modifier,
}

impl Pen {
    /// A space keeps its foreground too. In one run with a block, xterm would let the block's edge
    /// spill into it, and stay there.
    pub(super) fn of(cell: &Cell) -> Self {
        Self { foreground: cell.fg, background: cell.bg, modifier: cell.modifier }
    }
}

/// The bytes of one frame. It relies on nothing that an earlier frame has set.
#[derive(Default)]
pub(super) struct Escapes {
    bytes: Vec<u8>,
    pen: Pen,
    cursor: Option<Position>,
}

impl Escapes {
    /// Whether this is ASCII, a line, a block or braille. Terminals disagree on other widths.
    pub(super) fn is_surely_narrow(symbol: &str) -> bool {
        matches!(symbol.as_bytes(), [_] | [0xe2, 0x94 | 0x95 | 0xa0..=0xa3, _])
            || matches!(symbol.as_bytes(), [0xe2, 0x96, ..0xa0])
    }

    pub(super) fn into_frame(self) -> Vec<u8> {
        [BEGIN_SYNCHRONIZED_UPDATE, RESET_PEN, &self.bytes, RESET_PEN, END_SYNCHRONIZED_UPDATE]
            .concat()
    }

    pub(super) fn clear(&mut self) {
        self.set_pen(Pen::default());
        self.bytes.extend(b"\x1b[2J");
    }

    pub(super) fn show_caret(&mut self) {
        self.bytes.extend(b"\x1b[?25h");
    }

    pub(super) fn hide_caret(&mut self) {
        self.bytes.extend(b"\x1b[?25l");
    }

    pub(super) fn move_to(&mut self, to: Position) {
        match self.cursor.replace(to) {
            Some(from) if from == to => {}
            Some(from) if from.y == to.y && from.x < to.x => {
                self.bytes.extend(b"\x1b[");
                if to.x - from.x > 1 {
                    self.number((to.x - from.x).into());
                }
                self.bytes.push(b'C');
            }
            _ => {
                self.bytes.extend(b"\x1b[");
                self.parameter(u32::from(to.y) + 1);
                self.number(u32::from(to.x) + 1);
                self.bytes.push(b'H');
            }
        }
    }

    pub(super) fn print(&mut self, cell: &Cell) {
        self.set_pen(Pen::of(cell));
        self.bytes.extend(cell.symbol().as_bytes());
        match &mut self.cursor {
            Some(cursor) if Self::is_surely_narrow(cell.symbol()) => cursor.x += 1,
            _ => self.cursor = None,
        }
    }

    /// Terminals disagree on where an image leaves the cursor.
    pub(super) fn graphics(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.bytes);
        self.cursor = None;
    }

    fn set_pen(&mut self, pen: Pen) {
        if pen == self.pen {
            return;
        }
        self.bytes.extend(b"\x1b[");
        if !pen.modifier.contains(self.pen.modifier) {
            self.parameter(0_u8);
            self.pen = Pen::default();
        }
        for (modifier, code) in MODIFIER_CODES {
            if (pen.modifier - self.pen.modifier).contains(modifier) {
                self.parameter(code);
            }
        }
        if pen.foreground != self.pen.foreground {
            self.colour(FOREGROUND, pen.foreground);
        }
        if pen.background != self.pen.background {
            self.colour(BACKGROUND, pen.background);
        }
        self.bytes.pop_if(|last| *last == b';');
        self.bytes.push(b'm');
        self.pen = pen;
    }

    fn colour(&mut self, first_code: u8, colour: Color) {
        let (offset, arguments): (u8, &[u8]) = match colour {
            Color::Black => (0, &[]),
            Color::Red => (1, &[]),
            Color::Green => (2, &[]),
            Color::Yellow => (3, &[]),
            Color::Blue => (4, &[]),
            Color::Magenta => (5, &[]),
            Color::Cyan => (6, &[]),
            Color::Gray => (7, &[]),
            Color::Indexed(index) => (8, &[5, index]),
            Color::Rgb(red, green, blue) => (8, &[2, red, green, blue]),
            Color::Reset => (9, &[]),
            Color::DarkGray => (60, &[]),
            Color::LightRed => (61, &[]),
            Color::LightGreen => (62, &[]),
            Color::LightYellow => (63, &[]),
            Color::LightBlue => (64, &[]),
            Color::LightMagenta => (65, &[]),
            Color::LightCyan => (66, &[]),
            Color::White => (67, &[]),
        };
        self.parameter(first_code + offset);
        for &argument in arguments {
            self.parameter(argument);
        }
    }

    fn parameter(&mut self, value: impl Into<u32>) {
        self.number(value.into());
        self.bytes.push(b';');
    }

    fn number(&mut self, value: u32) {
        if value >= 10 {
            self.number(value / 10);
        }
        self.bytes.push(b'0' + (value % 10) as u8);
    }
}
