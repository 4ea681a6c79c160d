//! The canvas as a picture. Its characters are reserved before anything else is drawn, and those
//! that nothing has covered by the end show pixels.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::layers::Layers;
use crate::render::Theme;
use crate::render::bitmap::Bitmap;
use crate::render::palette::Palette;
use crate::tui::exchange::graphics::Picture;
use crate::tui::viewport::camera::Camera;
use crate::tui::viewport::zoom::DotShape;

/// No text that is shown holds a control character.
const RESERVED: &str = "\u{1}";

pub(in crate::tui::view) fn reserve(buffer: &mut Buffer, area: Rect) {
    for position in area.positions() {
        buffer[position].set_symbol(RESERVED);
    }
}

/// Leaves spaces in the characters that are still reserved. `None` if the camera draws text.
pub(in crate::tui::view) fn picture(
    buffer: &mut Buffer,
    area: Rect,
    layers: Layers,
    camera: Camera,
    theme: &'static Theme,
) -> Option<Picture> {
    let DotShape::Pixels { scale, character, protocol } = camera.dot_shape() else { return None };
    let mut is_shown = Vec::new();
    for position in area.positions() {
        let is_reserved = buffer[position].symbol() == RESERVED;
        if is_reserved {
            buffer[position].set_char(' ');
        }
        is_shown.push(is_reserved);
    }
    let width = usize::from(area.width) * usize::from(character.width);
    let height = usize::from(area.height) * usize::from(character.height);
    let paint = move || {
        let image = layers.image(None);
        let palette = Palette::of(theme, image.transition());
        let mut bitmap = Bitmap::of(&image, scale.into(), width, height, &palette);
        if let Some(cursor) = layers.cursor {
            bitmap.draw_cursor(image.viewport().place(cursor), scale.into(), &palette);
        }
        bitmap
    };
    (!area.is_empty()).then(|| Picture {
        protocol,
        area,
        character,
        is_shown,
        paint: Box::new(paint),
    })
}
