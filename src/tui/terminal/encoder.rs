//! Turns a frame into the bytes that change the last frame into it.
//!
//! Setting two colours takes up to 36 bytes, and moving the cursor 3 to 9. So the characters that
//! have changed are not written in reading order, but in groups that share their colours.

use std::io;
use std::mem;

use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::layout::{Position, Rect, Size};
use ratatui::{Frame, Terminal};
use rustc_hash::FxHashMap;

use super::escapes::{Escapes, Pen};
use crate::tui::exchange::graphics::{Picture, Protocol};

/// A frame whose text is encoded, and whose picture is not yet painted.
pub(super) struct Draft {
    pub(super) escapes: Escapes,
    pub(super) picture: Option<Picture>,
    pub(super) damage: Damage,
    pub(super) screen: Size,
    pub(super) caret: Option<Position>,
}

/// Where the text of a frame has erased any image.
#[derive(Default)]
pub(super) struct Damage {
    is_everywhere: bool,
    written: Vec<Position>,
}

impl Damage {
    pub(super) fn touches(&self, area: Rect) -> bool {
        self.is_everywhere || self.written.iter().any(|&position| area.contains(position))
    }
}

pub(super) struct Encoder {
    terminal: Terminal<GroupingBackend>,
    /// The characters that the last frame put beneath sixel images.
    under_sixel: Vec<Position>,
}

impl Encoder {
    pub(super) fn new() -> io::Result<Self> {
        Ok(Self { terminal: Terminal::new(GroupingBackend::default())?, under_sixel: Vec::new() })
    }

    /// Every result must reach the terminal, because the next one builds on it.
    pub(super) fn encode(
        &mut self,
        screen: Size,
        draw: impl FnOnce(&mut Frame) -> Option<Picture>,
    ) -> io::Result<Draft> {
        self.terminal.backend_mut().size = screen;
        let mut picture = None;
        let frame = self.terminal.draw(|frame| picture = draw(frame))?;

        // Only writing over a sixel image removes it, even where the text is the same as before.
        let under_sixel = picture.as_ref().map_or_else(Vec::new, characters_under_sixel);
        let mut uncovered = mem::replace(&mut self.under_sixel, under_sixel);
        uncovered.retain(|&at| {
            self.under_sixel.binary_search_by_key(&(at.y, at.x), |at| (at.y, at.x)).is_err()
        });
        let rewritten = cells_at(frame.buffer, &uncovered);
        let backend = self.terminal.backend_mut();
        let caret = backend.caret.take();
        backend.draw(rewritten.iter().map(|(at, cell)| (at.x, at.y, cell)))?;
        if let Some(caret) = caret {
            backend.escapes.move_to(caret);
        }

        let escapes = mem::take(&mut backend.escapes);
        Ok(Draft { escapes, picture, damage: mem::take(&mut backend.damage), screen, caret })
    }

    /// Makes the next frame send all of a sixel picture.
    pub(super) fn forget_sixel_images(&mut self) {
        self.terminal.backend_mut().damage.is_everywhere |= !self.under_sixel.is_empty();
    }

    /// Makes the next frame clear the screen and paint all of it.
    pub(super) fn start_afresh(&mut self, size: Size) -> io::Result<()> {
        self.terminal.resize(size.into())
    }
}

/// In reading order.
fn characters_under_sixel(picture: &Picture) -> Vec<Position> {
    if picture.protocol != Protocol::Sixel {
        return Vec::new();
    }
    let characters = picture.area.positions().zip(&picture.is_shown);
    characters.filter(|&(_, &is_shown)| is_shown).map(|(at, _)| at).collect()
}

/// Leaves out what is off the screen, and the second halves of wide characters.
fn cells_at(buffer: &Buffer, positions: &[Position]) -> Vec<(Position, Cell)> {
    let follows_wide = |at: Position| {
        at.x > 0 && buffer.cell((at.x - 1, at.y)).is_some_and(|cell| cell.cell_width() > 1)
    };
    let positions = positions.iter().filter(|&&at| !follows_wide(at));
    positions.filter_map(|&at| Some((at, buffer.cell(at)?.clone()))).collect()
}

type Change<'a> = (u16, u16, &'a Cell);

/// Each group is in reading order.
fn group_by_pen<'a>(changes: impl Iterator<Item = Change<'a>>) -> Vec<Vec<Change<'a>>> {
    // The first is for wide characters and the change after each. Those may overlap, so their
    // order matters.
    let mut groups = vec![Vec::new()];
    let mut group_of_pen = FxHashMap::default();
    let mut follows_wide = false;
    for (x, y, cell) in changes {
        let is_wide = !Escapes::is_surely_narrow(cell.symbol()) && cell.cell_width() > 1;
        let group = if is_wide || follows_wide {
            0
        } else {
            *group_of_pen.entry(Pen::of(cell)).or_insert_with(|| {
                groups.push(Vec::new());
                groups.len() - 1
            })
        };
        groups[group].push((x, y, cell));
        follows_wide = is_wide;
    }
    groups
}

/// Collects bytes. It never touches the terminal, nor asks it anything.
#[derive(Default)]
struct GroupingBackend {
    escapes: Escapes,
    size: Size,
    damage: Damage,
    caret: Option<Position>,
}

impl Backend for GroupingBackend {
    type Error = io::Error;

    fn draw<'a, I: Iterator<Item = Change<'a>>>(&mut self, changes: I) -> io::Result<()> {
        for (x, y, cell) in group_by_pen(changes).into_iter().flatten() {
            self.escapes.move_to(Position::new(x, y));
            self.escapes.print(cell);
            self.damage.written.push(Position::new(x, y));
        }
        Ok(())
    }

    fn hide_cursor(&mut self) -> io::Result<()> {
        self.escapes.hide_caret();
        Ok(())
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        self.escapes.show_caret();
        Ok(())
    }

    fn get_cursor_position(&mut self) -> io::Result<Position> {
        Ok(self.caret.unwrap_or_default())
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> io::Result<()> {
        self.caret = Some(position.into());
        Ok(())
    }

    fn clear(&mut self) -> io::Result<()> {
        self.escapes.clear();
        self.damage.is_everywhere = true;
        Ok(())
    }

    /// A full-screen `Terminal` only ever clears all of it.
    fn clear_region(&mut self, _: ClearType) -> io::Result<()> {
        self.clear()
    }

    fn size(&self) -> io::Result<Size> {
        Ok(self.size)
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        Ok(WindowSize { columns_rows: self.size, pixels: Size::ZERO })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};
    use ratatui::backend::CrosstermBackend;
    use ratatui::style::{Color, Modifier, Style};

    use super::*;

    const COLOURS: [(Color, vt100::Color); 7] = [
        (Color::Reset, vt100::Color::Default),
        (Color::Black, vt100::Color::Idx(0)),
        (Color::Gray, vt100::Color::Idx(7)),
        (Color::LightRed, vt100::Color::Idx(9)),
        (Color::Indexed(200), vt100::Color::Idx(200)),
        (Color::Rgb(0, 10, 255), vt100::Color::Rgb(0, 10, 255)),
        (Color::Rgb(100, 99, 9), vt100::Color::Rgb(100, 99, 9)),
    ];

    fn terminal_of(size: Size) -> vt100::Parser {
        vt100::Parser::new(size.height.try_into().unwrap(), size.width.try_into().unwrap(), 0)
    }

    fn pick<T: Copy>(random: &mut Xoshiro256PlusPlus, choices: &[T]) -> T {
        choices[random.random_range(..choices.len())]
    }

    fn encode(encoder: &mut Encoder, buffer: &Buffer) -> Vec<u8> {
        text_frame(encoder, buffer.area.as_size(), |frame| frame.buffer_mut().clone_from(buffer))
    }

    fn text_frame(encoder: &mut Encoder, size: Size, draw: impl FnOnce(&mut Frame)) -> Vec<u8> {
        let draft = encoder.encode(size, |frame| {
            draw(frame);
            None
        });
        draft.unwrap().escapes.into_frame()
    }

    #[track_caller]
    fn assert_shows(screen: &vt100::Screen, buffer: &Buffer) {
        let decoded = |colour| COLOURS.iter().find(|pair| pair.0 == colour).unwrap().1;
        let mut is_covered = false;
        for at in buffer.area.positions() {
            if mem::take(&mut is_covered) {
                continue;
            }
            let wanted = &buffer[at];
            let shown = screen.cell(at.y, at.x).unwrap();
            is_covered = wanted.cell_width() > 1;
            assert_eq!(shown.contents().trim(), wanted.symbol().trim(), "{at}");
            assert_eq!(shown.bgcolor(), decoded(wanted.bg), "{at}");
            assert_eq!(shown.inverse(), wanted.modifier.contains(Modifier::REVERSED), "{at}");
            assert_eq!(shown.fgcolor(), decoded(wanted.fg), "{at}");
            assert_eq!(shown.bold(), wanted.modifier.contains(Modifier::BOLD), "{at}");
        }
    }

    #[test]
    fn a_terminal_shows_each_frame_as_it_was_drawn() {
        let symbols = [" ", " ", "▀", "▄", "█", "a", "⣿", "é", "界"];
        let modifiers = [Modifier::empty(), Modifier::empty(), Modifier::BOLD, Modifier::REVERSED];
        for seed in 0..40 {
            let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
            let size = Size::new(random.random_range(2..30), random.random_range(2..12));
            let mut terminal = terminal_of(size);
            let mut encoder = Encoder::new().unwrap();
            let mut wishes = vec![(" ", Style::new()); usize::from(size.width * size.height)];
            for _ in 0..10 {
                for _ in 0..random.random_range(..wishes.len()) {
                    let style = Style::new()
                        .fg(pick(random, &COLOURS[1..]).0)
                        .bg(pick(random, &COLOURS).0)
                        .add_modifier(pick(random, &modifiers));
                    let index = random.random_range(..wishes.len());
                    wishes[index] = (pick(random, &symbols), style);
                }
                let mut buffer = Buffer::empty(size.into());
                // As on the screen. ratatui misses a colourless blank that a wide character uncovers.
                buffer.set_style(buffer.area, Style::new().fg(Color::Black));
                for (at, &(symbol, style)) in buffer.area.positions().zip(&wishes) {
                    if at.x == 0 || buffer[(at.x - 1, at.y)].cell_width() == 1 {
                        buffer.set_string(at.x, at.y, symbol, style);
                    }
                }
                terminal.process(&encode(&mut encoder, &buffer));
                assert_shows(terminal.screen(), &buffer);
            }
        }
    }

    #[test]
    fn the_caret_shows_only_in_frames_that_place_it() {
        let mut terminal = vt100::Parser::default();
        let mut encoder = Encoder::new().unwrap();
        let size = Size::new(9, 5);
        terminal
            .process(&text_frame(&mut encoder, size, |frame| frame.set_cursor_position((4, 2))));
        assert!(!terminal.screen().hide_cursor());
        assert_eq!(terminal.screen().cursor_position(), (2, 4));
        terminal.process(&text_frame(&mut encoder, size, |_| {}));
        assert!(terminal.screen().hide_cursor());
    }

    #[test]
    fn named_colours_use_the_codes_of_a_sixteen_colour_terminal() {
        let mut buffer = Buffer::empty(Size::new(2, 1).into());
        buffer.set_string(0, 0, "a", Style::new().fg(Color::Red).bg(Color::White));
        buffer.set_string(1, 0, "b", Style::new().fg(Color::DarkGray).bg(Color::Blue));
        let text = String::from_utf8(encode(&mut Encoder::new().unwrap(), &buffer)).unwrap();
        assert!(text.contains("\x1b[31;107ma\x1b[90;44mb"), "{text:?}");
    }

    #[test]
    fn a_frame_of_many_colours_takes_under_half_the_bytes_of_reading_order() {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        let shades: Vec<_> =
            (0..25).map(|step| Color::Rgb(4 * step, 8 * step, 10 * step)).collect();
        let blank = Buffer::empty(Size::new(200, 50).into());
        let mut buffer = blank.clone();
        for cell in &mut buffer.content {
            cell.set_char('▀').set_fg(pick(random, &shades)).set_bg(pick(random, &shades));
        }
        let mut in_order = Vec::new();
        CrosstermBackend::new(&mut in_order).draw(blank.diff(&buffer).into_iter()).unwrap();
        assert!(2 * encode(&mut Encoder::new().unwrap(), &buffer).len() < in_order.len());
    }
}
