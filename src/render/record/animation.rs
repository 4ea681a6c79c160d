//! Bitmaps as a looping GIF, in which each frame holds only what has changed.

use std::io::{self, Write};

use crate::geometry::{Point, Rect};
use crate::render::bitmap::Bitmap;

/// Pixels that are compared at once.
const STRETCH: usize = 32;

/// Writes each frame as it comes, and keeps the last. All have the size and palette of the first.
pub(super) struct Animation<W: Write> {
    encoder: gif::Encoder<W>,
    shown: Bitmap,
    /// The entry that leaves a pixel as it was. A full palette has none.
    transparent: Option<u8>,
    fps: u16,
    /// How many frames of the present second have been written.
    frame: u16,
}

impl<W: Write> Animation<W> {
    /// No side of `first` is longer than a GIF allows. If it is held, it stays for a second.
    pub(super) fn start(first: Bitmap, is_held: bool, fps: u16, out: W) -> io::Result<Self> {
        let transparent = u8::try_from(first.palette.len()).ok();
        let mut colours = first.palette_bytes();
        if transparent.is_some() {
            colours.extend(first.palette[0].0);
        }
        let mut encoder = gif::Encoder::new(out, first.width as u16, first.height as u16, &colours)
            .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let pixels = first.pixels.clone();
        let all = Rect::at(Point::default(), first.width as u64, first.height as u64);
        let mut animation = Self { encoder, shown: first, transparent, fps, frame: 0 };
        let delay = if is_held { 100 } else { animation.next_delay() };
        animation.write_frame(all, pixels, delay)?;
        Ok(animation)
    }

    pub(super) fn add(&mut self, bitmap: Bitmap) -> io::Result<()> {
        let changes = changed_stretches(&self.shown, &bitmap);
        // A frame cannot be empty.
        let area = changes.iter().copied().reduce(Rect::union);
        let area = area.unwrap_or(Rect::at(Point::default(), 1, 1));
        let pixels = if let Some(transparent) = self.transparent {
            let mut pixels = vec![transparent; area.area() as usize];
            for stretch in changes {
                let start = (stretch.top - area.top) as usize * area.width() as usize
                    + (stretch.left - area.left) as usize;
                let before = row(&self.shown, stretch, stretch.top);
                let after = row(&bitmap, stretch, stretch.top);
                for (pixel, (&old, &new)) in
                    pixels[start..].iter_mut().zip(before.iter().zip(after))
                {
                    *pixel = if old == new { transparent } else { new };
                }
            }
            pixels
        } else {
            (area.top..=area.bottom).flat_map(|y| row(&bitmap, area, y)).copied().collect()
        };
        self.shown = bitmap;
        let delay = self.next_delay();
        self.write_frame(area, pixels, delay)
    }

    /// A GIF counts in hundredths of a second, so 40 frames a second take 3 and 2 by turns.
    fn next_delay(&mut self) -> u16 {
        let start_of = |frame: u16| (100 * frame + self.fps / 2) / self.fps;
        let delay = start_of(self.frame + 1) - start_of(self.frame);
        self.frame = (self.frame + 1) % self.fps;
        delay
    }

    fn write_frame(&mut self, area: Rect, pixels: Vec<u8>, delay: u16) -> io::Result<()> {
        let frame = gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: self.transparent,
            left: area.left as u16,
            top: area.top as u16,
            width: area.width() as u16,
            height: area.height() as u16,
            buffer: pixels.into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map_err(io::Error::other)?.flush()
    }
}

/// The pixels of row `y` that lie between the sides of `area`.
fn row(bitmap: &Bitmap, area: Rect, y: i64) -> &[u8] {
    &bitmap.pixels[y as usize * bitmap.width..][area.left as usize..=area.right as usize]
}

/// Short parts of rows that hold all the pixels that differ, in reading order.
fn changed_stretches(old: &Bitmap, new: &Bitmap) -> Vec<Rect> {
    let mut changes = Vec::new();
    let rows = old.pixels.chunks(old.width).zip(new.pixels.chunks(new.width));
    for (y, (old, new)) in (0..).zip(rows).filter(|(_, (old, new))| old != new) {
        let (old_stretches, old_rest) = old.as_chunks::<STRETCH>();
        let (new_stretches, new_rest) = new.as_chunks::<STRETCH>();
        let mut add = |x: usize, length: usize| {
            changes.push(Rect::at(Point::new(x as i64, y), length as u64, 1));
        };
        for (index, (old, new)) in old_stretches.iter().zip(new_stretches).enumerate() {
            if old != new {
                add(index * STRETCH, STRETCH);
            }
        }
        if old_rest != new_rest {
            add(old.len() - old_rest.len(), old_rest.len());
        }
    }
    changes
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::render::Rgb;

    #[test]
    fn a_decoder_sees_the_frames_that_were_added() {
        const WIDTH: usize = 333;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for colours in [2, 3, 4, 37, 64, 255, 256] {
            let palette = vec![Rgb([0; 3]); colours];
            let mut bitmap =
                Bitmap { width: WIDTH, height: 100, pixels: vec![0; WIDTH * 100], palette };
            let mut expected = vec![bitmap.pixels.clone()];
            let mut file = Vec::new();
            let mut animation = Animation::start(bitmap.clone(), false, 10, &mut file).unwrap();
            for changes in [1, 0, 2, 5, 30, 400, 5000, 50_000, 3] {
                for _ in 0..changes {
                    bitmap.pixels[random.random_range(0..WIDTH * 100)] =
                        random.random_range(0..colours) as u8;
                }
                expected.push(bitmap.pixels.clone());
                animation.add(bitmap.clone()).unwrap();
            }
            animation.finish().unwrap();

            let decoder = gif::Decoder::new(&file[..]).unwrap();
            let mut shown = vec![1; WIDTH * 100];
            let mut seen = Vec::new();
            for frame in decoder.into_iter().map(Result::unwrap) {
                let corner = Point::new(frame.left.into(), frame.top.into());
                let area = Rect::at(corner, frame.width.into(), frame.height.into());
                for (at, &pixel) in area.points().zip(frame.buffer.iter()) {
                    if Some(pixel) != frame.transparent {
                        shown[at.y as usize * WIDTH + at.x as usize] = pixel;
                    }
                }
                seen.push(shown.clone());
            }
            assert!(seen == expected, "{colours} colours");
        }
    }
}
