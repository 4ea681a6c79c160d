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
        let (width, height) = (image.viewport().width, image.viewport().height);
        let mut bitmap = Self { width, height, ..Self::default() };
        let mut entries = vec![None; palette.dots().len()];
        entries[0] = Some(0);
        bitmap.palette.push(palette.dots()[0]);
        for index in 0..width * height {
            let dot = image.at(Point::new((index % width) as i64, (index / width) as i64)).index();
            let entry = *entries[dot].get_or_insert_with(|| {
                if bitmap.palette.len() < MOST_COLOURS {
                    bitmap.palette.push(palette.dots()[dot]);
                }
                (bitmap.palette.len() - 1) as u8
            });
            bitmap.pixels.push(entry);
        }
        bitmap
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
    for (pixels, &dot) in line.chunks_mut(scale).zip(dots) {
        pixels.iter_mut().take(filled).for_each(|pixel| *pixel = dot);
    }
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
