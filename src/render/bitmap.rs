//! An image as pixels, ready for a terminal or a file.

use super::dot::{Dot, Mark, Shade};
use super::image::Image;
use super::palette::Palette;
use super::theme::Rgb;
use crate::geometry::Point;

const MOST_COLOURS: usize = 256;
/// From this many pixels to a dot, a line of background parts the dots.
const HAIRLINE_SCALE: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bitmap {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// An entry of the palette for each pixel, in reading order.
    pub(crate) pixels: Vec<u8>,
    /// At most 256 colours. The first is the background.
    pub(crate) palette: Vec<Rgb>,
}

impl Bitmap {
    /// Each dot is `scale` pixels on a side, from the top left. The rest is background.
    pub(crate) fn of(
        image: &Image,
        scale: usize,
        width: usize,
        height: usize,
        palette: &Palette,
    ) -> Self {
        Self::of_dots(image, palette).enlarged(scale.max(1), width, height)
    }

    /// One pixel to a dot.
    fn of_dots(image: &Image, palette: &Palette) -> Self {
        let ages = image.ages();
        let mut bitmap = Self {
            width: ages.viewport().width,
            height: ages.viewport().height,
            pixels: ages.codes().to_vec(),
            palette: if ages.shows_states() { palette.of_states() } else { palette.of_ages() },
        };
        let mark_colours = palette.of_marks(image.marks().iter().copied().fold(0, u8::max));
        bitmap.make_room(mark_colours.len());
        let before_marks = (bitmap.palette.len() as u8).wrapping_sub(2);
        bitmap.palette.extend(mark_colours);
        let first_live = ages.first_live_code();
        for (pixel, &mark) in bitmap.pixels.iter_mut().zip(image.marks()) {
            let marked = before_marks.wrapping_add(2 * mark + u8::from(*pixel >= first_live));
            *pixel = if mark == 0 { *pixel } else { marked };
        }
        bitmap
    }

    /// The part of this size that starts in this column and row. It must lie within the bitmap.
    pub(super) fn cropped(self, left: usize, top: usize, width: usize, height: usize) -> Self {
        let rows = self.pixels.chunks(self.width).skip(top).take(height);
        let pixels = rows.map(|row| &row[left..left + width]).collect::<Vec<_>>().concat();
        Self { width, height, pixels, palette: self.palette }
    }

    /// Red, green and blue of each entry.
    pub(super) fn palette_bytes(&self) -> Vec<u8> {
        self.palette.iter().flat_map(|colour| colour.0).collect()
    }

    fn enlarged(self, scale: usize, width: usize, height: usize) -> Self {
        if (scale, width, height) == (1, self.width, self.height) {
            return self;
        }
        let filled = scale - usize::from(scale >= HAIRLINE_SCALE);
        let mut pixels = vec![0; width * height];
        let bands = pixels.chunks_mut(width.max(1).saturating_mul(scale));
        for (band, dots) in bands.zip(self.pixels.chunks(self.width.max(1))) {
            let (first, rest) = band.split_at_mut(width);
            stretch(dots, scale, filled, first);
            for line in rest.chunks_mut(width).take(filled - 1) {
                line.copy_from_slice(first);
            }
        }
        Self { width, height, pixels, palette: self.palette }
    }

    /// Four arms that point at the dot in this column and row, and leave it visible.
    pub(crate) fn draw_cursor(&mut self, dot: Point, scale: usize, palette: &Palette) {
        const GAP: i64 = 2;
        const ARM: i64 = 7;
        let colour = palette.dots()[Dot { shade: Shade::Alive(0), mark: Mark::Cursor }.index()];
        self.make_room(1);
        self.palette.push(colour);
        let entry = (self.palette.len() - 1) as u8;
        let side = (scale - usize::from(scale >= HAIRLINE_SCALE)) as i64;
        let corner =
            Point::new(dot.x.saturating_mul(scale as i64), dot.y.saturating_mul(scale as i64));
        for across in (side - 1) / 2..=side / 2 {
            for along in (-GAP - ARM..-GAP).chain(side + GAP..side + GAP + ARM) {
                self.set(corner.offset(along, across), entry);
                self.set(corner.offset(across, along), entry);
            }
        }
    }

    fn set(&mut self, pixel: Point, entry: u8) {
        if (0..self.width as i64).contains(&pixel.x) && (0..self.height as i64).contains(&pixel.y) {
            self.pixels[pixel.y as usize * self.width + pixel.x as usize] = entry;
        }
    }

    /// Shortens the palette until `wanted` more colours fit, by merging those that are most alike.
    /// Only a rule with nearly 256 states needs that.
    fn make_room(&mut self, wanted: usize) {
        if self.palette.len() + wanted <= MOST_COLOURS {
            return;
        }
        let mut renumbered: [u8; MOST_COLOURS] = std::array::from_fn(|entry| entry as u8);
        while self.palette.len() + wanted > MOST_COLOURS {
            let (kept, merged) = most_alike(&self.palette);
            self.palette.remove(merged.into());
            for entry in &mut renumbered {
                *entry = if *entry == merged { kept } else { *entry - u8::from(*entry > merged) };
            }
        }
        self.pixels.iter_mut().for_each(|entry| *entry = renumbered[usize::from(*entry)]);
    }
}

/// Gives each dot the first `filled` of its `scale` pixels in a line.
fn stretch(dots: &[u8], scale: usize, filled: usize, line: &mut [u8]) {
    // Lengths that the compiler knows save a call for each dot.
    match scale {
        1 => repeat::<1>(dots, line),
        2 => repeat::<2>(dots, line),
        3 => repeat::<3>(dots, line),
        4 => repeat::<4>(dots, line),
        _ => {
            for (pixels, &dot) in line.chunks_mut(scale).zip(dots).filter(|&(_, &dot)| dot != 0) {
                pixels.iter_mut().take(filled).for_each(|pixel| *pixel = dot);
            }
        }
    }
}

fn repeat<const TIMES: usize>(dots: &[u8], line: &mut [u8]) {
    let (whole, cut_off) = line.as_chunks_mut::<TIMES>();
    cut_off.fill(dots.get(whole.len()).copied().unwrap_or(0));
    whole.iter_mut().zip(dots).for_each(|(pixels, &dot)| *pixels = [dot; TIMES]);
}

/// Two entries in rising order, neither of them the background.
fn most_alike(colours: &[Rgb]) -> (u8, u8) {
    let pairs = (2..colours.len()).flat_map(|second| (1..second).map(move |first| (first, second)));
    let difference = |&(first, second): &(usize, usize)| -> u32 {
        (0..3).map(|i| u32::from(colours[first].0[i].abs_diff(colours[second].0[i]))).sum()
    };
    let (first, second) = pairs.min_by_key(difference).unwrap_or((1, 2));
    (first as u8, second as u8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cells::Cells;
    use crate::geometry::Rect;
    use crate::raster::{Raster, Viewport};
    use crate::render::THEMES;
    use crate::render::ages::Ages;
    use crate::rule::Rule;
    use crate::testing::rule;

    /// Every state of the rule in 20x20 dots, some selected and some under a ghost.
    fn marked_image(rule: Rule) -> (Image, Palette) {
        let area = Rect::at(Point::default(), 20, 20);
        let mut cells = Cells::default();
        for (cell, state) in area.points().zip((0..rule.states()).cycle()) {
            cells = cells.with_state(cell, state as u8);
        }
        let mut ages = Ages::default();
        ages.update(&Raster::of(&cells, Viewport::covering(area, 0)), 0, rule);
        let mut image = Image::new(&ages, rule);
        image.mark_area(Rect::at(Point::new(-4, 12), 22, 3), Mark::Selected);
        image.mark_ghost(
            &[Point::new(0, 0), Point::new(1, 0)].into_iter().collect(),
            Point::new(3, 17),
        );
        (image, Palette::of(&THEMES[0], rule.transition()))
    }

    #[test]
    fn each_pixel_has_the_colour_of_its_dot_even_with_256_states_and_marks() {
        for rule in [Rule::LIFE, rule("345/2/4"), rule("345/2/256")] {
            let (image, palette) = marked_image(rule);
            for (scale, width, height) in
                [(1, 20, 20), (1, 25, 7), (2, 33, 50), (3, 70, 58), (6, 117, 130)]
            {
                let bitmap = Bitmap::of(&image, scale, width, height, &palette);
                assert!(bitmap.palette.len() <= 256 && bitmap.pixels.len() == width * height);
                for (index, &entry) in bitmap.pixels.iter().enumerate() {
                    let (x, y) = (index % width, index / width);
                    let is_hairline = x % scale == 5 || y % scale == 5;
                    let dot = image.at(Point::new((x / scale) as i64, (y / scale) as i64));
                    let expected = palette.dots()[if is_hairline { 0 } else { dot.index() }];
                    assert_eq!(
                        bitmap.palette[usize::from(entry)],
                        expected,
                        "{rule} {scale} {x},{y}"
                    );
                }
            }
        }
    }

    #[test]
    fn the_cursor_points_at_its_dot_and_leaves_it_visible() {
        let (image, palette) = marked_image(rule("345/2/256"));
        let mut bitmap = Bitmap::of(&image, 1, 20, 20, &palette);
        let colour = |bitmap: &Bitmap, x: usize| bitmap.palette[usize::from(bitmap.pixels[20 + x])];
        let before = colour(&bitmap, 10);
        bitmap.draw_cursor(Point::new(10, 1), 1, &palette);
        assert!(bitmap.palette.len() <= 256);
        assert_eq!(
            [5, 10, 15].map(|x| colour(&bitmap, x)),
            [THEMES[0].cursor, before, THEMES[0].cursor]
        );
    }
}
