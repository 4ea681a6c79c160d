//! Pictures in, and what a terminal then shows out.

#[path = "../../../../tests/program/emulator.rs"]
mod emulator;

use emulator::{CHARACTER, Emulator, Pixels};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Color;

use super::{Images, encode_afresh, sixel};
use crate::render::Rgb;
use crate::render::bitmap::Bitmap;
use crate::tui::exchange::graphics::{Picture, Protocol};
use crate::tui::terminal::encoder::Encoder;

const PROTOCOLS: [Protocol; 2] = [Protocol::Kitty, Protocol::Sixel];
/// More than one tile each way.
const SCREEN: Size = Size::new(52, 16);
const BOARD: Rect = Rect::new(1, 1, 50, 13);

/// What one frame is to show.
#[derive(Clone)]
struct Wish {
    protocol: Option<Protocol>,
    area: Rect,
    bitmap: Bitmap,
    /// Covers the picture with blanks, which look like the text beneath a picture.
    window: Rect,
    background: Color,
}

impl Wish {
    /// Runs of random lengths, in colours that sixel's percentages give exactly.
    fn random(protocol: Protocol, area: Rect, colours: usize, seed: u64) -> Self {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let width = usize::from(area.width) * CHARACTER.0;
        let height = usize::from(area.height) * CHARACTER.1;
        let mut pixels = Vec::new();
        while pixels.len() < width * height {
            let longest = [1, 1, 5, 70, 1500][random.random_range(0..5)];
            let entry = random.random_range(..colours) as u8;
            pixels.extend(vec![entry; random.random_range(1..=longest)]);
        }
        pixels.truncate(width * height);
        // Equal rows are encoded together.
        pixels.copy_within(2 * width..3 * width, 3 * width);
        let level = |step: usize| ((step % 11 * 2550 + 50) / 100) as u8;
        let palette = (0..colours).map(|n| Rgb([n, n / 11, n / 121].map(level))).collect();
        let bitmap = Bitmap { width, height, pixels, palette };
        Self { protocol: Some(protocol), area, bitmap, window: Rect::ZERO, background: Color::Blue }
    }

    fn picture(&self) -> Option<Picture> {
        let bitmap = self.bitmap.clone();
        Some(Picture {
            protocol: self.protocol?,
            area: self.area,
            character: Size::new(CHARACTER.0 as u16, CHARACTER.1 as u16),
            is_shown: self.area.positions().map(|at| !self.window.contains(at)).collect(),
            paint: Box::new(move || bitmap),
        })
    }

    fn pixels(&self) -> Pixels {
        let mut pixels = Pixels::new();
        for (index, &entry) in self.bitmap.pixels.iter().enumerate() {
            let x = usize::from(self.area.x) * CHARACTER.0 + index % self.bitmap.width;
            let y = usize::from(self.area.y) * CHARACTER.1 + index / self.bitmap.width;
            let character = Position::new((x / CHARACTER.0) as u16, (y / CHARACTER.1) as u16);
            if self.protocol.is_some() && !self.window.contains(character) {
                pixels.insert((x, y), self.bitmap.palette[usize::from(entry)].0);
            }
        }
        pixels
    }
}

struct Session {
    encoder: Encoder,
    images: Images,
    limits: sixel::Limits,
    terminal: Emulator,
}

impl Session {
    fn new(limits: sixel::Limits) -> Self {
        let text = vt100::Parser::new(
            SCREEN.height.try_into().unwrap(),
            SCREEN.width.try_into().unwrap(),
            0,
        );
        let terminal = Emulator::new(text, limits.colours);
        Self { encoder: Encoder::new().unwrap(), images: Images::default(), limits, terminal }
    }

    /// Gives the number of images that it took.
    fn send(&mut self, wish: &Wish) -> usize {
        let draft = self.encoder.encode(SCREEN, |frame| {
            frame.buffer_mut().content.iter_mut().for_each(|cell| cell.bg = wish.background);
            frame.set_cursor_position((3, 2));
            wish.picture()
        });
        let before = self.terminal.images_received;
        self.terminal.process(&self.images.complete(draft.unwrap(), self.limits));
        assert_eq!(self.terminal.text.screen().cursor_position(), (2, 3));
        self.terminal.images_received - before
    }

    #[track_caller]
    fn show(&mut self, wish: &Wish) -> usize {
        let count = self.send(wish);
        assert!(self.terminal.pixels() == wish.pixels(), "in {:?}", wish.protocol);
        count
    }
}

#[test]
fn a_picture_arrives_exactly() {
    for protocol in PROTOCOLS {
        for (area, colours) in [(BOARD, 256), (BOARD, 2), (Rect::new(4, 4, 1, 1), 1)] {
            let wish = Wish::random(protocol, area, colours, 1);
            let mut terminal = Session::new(sixel::Limits::default()).terminal;
            terminal.process(&encode_afresh(wish.picture().unwrap()));
            assert!(terminal.pixels() == wish.pixels(), "{protocol:?}, {colours} colours");
        }
    }
}

#[test]
fn only_tiles_that_look_different_are_sent() {
    for protocol in PROTOCOLS {
        let mut session = Session::new(sixel::Limits::default());
        let mut wish = Wish::random(protocol, BOARD, 8, 2);
        assert_eq!(session.show(&wish), 4);
        assert_eq!(session.show(&wish), 0);
        *wish.bitmap.pixels.last_mut().unwrap() ^= 1;
        assert_eq!(session.show(&wish), 1);
        wish.bitmap.palette.reverse();
        wish.bitmap.pixels.iter_mut().for_each(|entry| *entry = 7 - *entry);
        assert_eq!(session.send(&wish), 0);
        wish.bitmap.palette.fill(Rgb([255; 3]));
        assert_eq!(session.show(&wish), 4);
    }
}

#[test]
fn no_image_covers_a_window_or_outlives_its_picture() {
    for protocol in PROTOCOLS {
        let mut session = Session::new(sixel::Limits::default());
        let mut wish = Wish::random(protocol, BOARD, 20, 3);
        for window in [Rect::ZERO, Rect::new(9, 3, 41, 10), Rect::new(3, 2, 1, 1), BOARD] {
            wish.window = window;
            session.show(&wish);
        }
        wish = Wish::random(protocol, Rect::new(5, 2, 20, 5), 20, 4);
        for protocol in [Some(protocol), None, Some(Protocol::Sixel), Some(Protocol::Kitty), None] {
            wish.protocol = protocol;
            session.show(&wish);
        }
    }
}

#[test]
fn images_come_again_after_text_or_clearing_has_erased_them() {
    for protocol in PROTOCOLS {
        let mut session = Session::new(sixel::Limits::default());
        let mut wish = Wish::random(protocol, Rect::new(0, 0, 9, 4), 5, 5);
        session.show(&wish);
        wish.background = Color::Red;
        assert_eq!(session.show(&wish), 1);
        session.encoder.start_afresh(SCREEN).unwrap();
        assert_eq!(session.show(&wish), 1);
    }
}

#[test]
fn sixel_keeps_off_the_last_row() {
    let mut session = Session::new(sixel::Limits::default());
    let wish = Wish::random(Protocol::Sixel, SCREEN.into(), 5, 6);
    session.send(&wish);
    let last_row = usize::from(SCREEN.height - 1) * CHARACTER.1;
    let shown = session.terminal.pixels();
    let mut above = wish.pixels().into_iter().filter(|&((_, y), _)| y + 6 <= last_row);
    assert!(above.all(|(place, colour)| shown[&place] == colour));
}

#[test]
fn sixel_keeps_to_the_terminals_limits_and_a_rare_colour_survives() {
    let mut session = Session::new(sixel::Limits { colours: 16, size: Size::new(100, 40) });
    let mut wish = Wish::random(Protocol::Sixel, Rect::new(0, 0, 24, 4), 60, 7);
    wish.bitmap.palette.push(Rgb([255; 3]));
    wish.bitmap.pixels[0] = 60;
    assert_eq!(session.send(&wish), 4);
    let shown = session.terminal.pixels();
    assert_eq!(shown[&(0, 0)], [255; 3]);
    for (place, wanted) in wish.pixels() {
        let is_near = (0..3).all(|channel| shown[&place][channel].abs_diff(wanted[channel]) <= 52);
        assert!(is_near, "{:?} for {wanted:?}", shown[&place]);
        assert!(wanted != [0; 3] || shown[&place] == wanted, "the background has changed");
    }
}
