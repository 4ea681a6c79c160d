//! The canvas in pixels, and the mouse in pixels.

use std::collections::BTreeSet;

use crossterm::event::{Event as Input, MouseButton, MouseEventKind};
use ratatui::layout::{Position, Size};

use super::script::Cue;
use super::{ColourDepth, Launch, User, launch, mouse};
use crate::config::Graphics;
use crate::geometry::Point;
use crate::render::bitmap::Bitmap;
use crate::tui::exchange::graphics::{Offer, Protocol};

const OFFER: Offer = Offer { has_kitty: true, has_sixel: true, character: Some(Size::new(9, 17)) };

fn offering(launch: Launch, offer: Offer) -> User {
    let mut user = User::launching(launch, ColourDepth::True);
    user.follows([Cue::Offer(offer), Cue::FinishAll]);
    user
}

/// Zoomed out by `steps` from half blocks.
fn in_pixels(source: &str, steps: usize) -> User {
    let mut user = offering(launch(source), OFFER);
    while user.script.picture.is_none() {
        user.presses("[");
    }
    user.presses(&"[ ".repeat(steps - 1));
    user
}

fn protocol(user: &User) -> Option<Protocol> {
    user.script.picture.as_ref().map(|picture| picture.protocol)
}

fn bitmap(user: &mut User) -> Bitmap {
    (user.script.picture.take().unwrap().paint)()
}

fn click(user: &mut User, x: u16, y: u16) {
    for kind in [MouseEventKind::Down(MouseButton::Left), MouseEventKind::Up(MouseButton::Left)] {
        let Input::Mouse(event) = mouse(kind, x / 9, y / 17) else { unreachable!() };
        user.follows([Cue::Pointer(event, Position::new(x % 9, y % 17)), Cue::FinishAll]);
    }
}

#[test]
fn zoom_goes_from_half_blocks_through_pixels_to_many_cells_a_pixel() {
    let mut user = in_pixels("glider", 1);
    for scale in ["5px:1", "3px:1", "2px:1", "1px:1", "1px:2", "1px:4"] {
        user.sees(&format!("zoom {scale}")).presses("[");
    }
    assert_eq!(protocol(user.presses(&"] ".repeat(7)).sees("zoom 1:1")), None);
    assert_eq!(protocol(user.presses(&"[ ".repeat(70)).sees("1px:2^59")), Some(Protocol::Kitty));
}

#[test]
fn the_pixels_show_the_cells() {
    for (steps, scale) in [(1, 5), (2, 3), (4, 1)] {
        let mut user = in_pixels("gosper-glider-gun", steps);
        let viewport = user.presses("6 0 k").app.viewing.camera().viewport();
        let bitmap = bitmap(&mut user);
        assert_eq!((bitmap.width, bitmap.height), (80 * 9, 22 * 17));
        let pattern = user.pattern();
        for cell in pattern.bounds().unwrap().grown(2).points() {
            let Point { x, y } = viewport.place(cell);
            let pixel = bitmap.pixels[y as usize * scale * bitmap.width + x as usize * scale];
            assert_eq!(pixel != 0, pattern.get(cell), "{cell} at {scale}");
        }
    }
}

#[test]
fn the_cursor_a_selection_a_ghost_and_an_edge_each_add_their_colours() {
    let colours = |user: &mut User| {
        let Bitmap { pixels, palette, .. } = bitmap(user);
        BTreeSet::from_iter(pixels.into_iter().map(|pixel| palette[usize::from(pixel)].0))
    };
    let plain = colours(in_pixels("glider", 2).presses("2 0 l"));
    assert_eq!(plain.len(), 3);
    for keys in ["v 3 j", "y p", "w [ ["] {
        let marked = colours(in_pixels("glider", 2).presses("2 0 l").presses(keys));
        assert!(!marked.is_subset(&plain), "{keys}");
    }
}

#[test]
fn a_picture_shows_only_where_there_is_no_text() {
    let mut user = in_pixels("glider", 1);
    assert!(user.script.picture.as_ref().unwrap().is_shown.iter().all(|&is_shown| is_shown));
    for keys in ["?", ":", "I", "y p", "G", "9 9 L"] {
        let buffer = user.presses(keys).script.terminal.backend().buffer().clone();
        let picture = user.script.picture.as_ref().unwrap();
        assert!(picture.is_shown.contains(&false) || picture.area.height < 22, "{keys}");
        for (position, &is_shown) in picture.area.positions().zip(&picture.is_shown) {
            assert!(!is_shown || buffer[position].symbol() == " ");
        }
        user.presses("Esc");
    }
}

#[test]
fn a_click_lands_on_the_very_cell() {
    let mut user = in_pixels("block", 2);
    let cell = user.app.viewing.camera().viewport().cell(33, 20);
    click(&mut user, 3 * 33 + 2, 3 * 20);
    assert!(user.sees("zoom 3px:1").sees("pop 5").pattern().get(cell));

    let viewport = user.presses("] ]").app.viewing.camera().viewport();
    click(&mut user, 4 * 9, 17 + 8);
    click(&mut user, 6 * 9, 17 + 7);
    let pattern = user.sees("zoom 1:1").pattern();
    assert!(pattern.get(viewport.cell(4, 3)) && pattern.get(viewport.cell(6, 2)));
}

#[test]
fn the_flag_the_palette_and_a_slow_link_override_the_offer() {
    let far = |graphics, offer| {
        let mut user = offering(Launch { graphics, ..launch("glider") }, offer);
        user.presses("[ [ [ [");
        user
    };
    assert_eq!(protocol(&far(Graphics::Auto, Offer::default())), None);
    assert_eq!(protocol(&far(Graphics::Text, OFFER)), None);
    assert_eq!(protocol(&far(Graphics::Sixel, Offer::default())), Some(Protocol::Sixel));

    let mut user = far(Graphics::Auto, OFFER);
    user.follows([Cue::LinkCarriesPixels(false), Cue::FinishAll]).sees("too slow for pixels");
    assert_eq!(protocol(&user), None);
    for next in [Some(Protocol::Kitty), Some(Protocol::Sixel), None] {
        assert_eq!(protocol(user.answers(":", "graphics")), next);
    }
}
