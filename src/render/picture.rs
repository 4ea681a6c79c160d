//! Frames as GIF and PNG.

use std::io::{self, Write};
use std::path::Path;

use super::ages::Ages;
use super::dot::Shade;
use super::theme::Rgb;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PictureKind {
    Gif,
    Png,
}

impl PictureKind {
    pub(crate) fn from_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "gif" => Some(Self::Gif),
            "png" => Some(Self::Png),
            _ => None,
        }
    }
}

/// How dots become pixels. No side is longer than a GIF allows.
pub(super) struct Canvas {
    pub(super) width: u16,
    pub(super) height: u16,
    pub(super) scale: usize,
    /// Those of the ages, or those of the states.
    pub(super) colours: Vec<Rgb>,
}

impl Canvas {
    fn palette_bytes(&self) -> Vec<u8> {
        self.colours.iter().flat_map(|colour| colour.0).collect()
    }

    /// An index into the palette for each pixel. Large cells get a hairline between them.
    fn pixels(&self, ages: &Ages) -> Vec<u8> {
        let filled = self.scale - usize::from(self.scale >= 5);
        let mut pixels =
            vec![Shade::EMPTY.index(); usize::from(self.width) * usize::from(self.height)];
        let bands = pixels.chunks_exact_mut(usize::from(self.width) * self.scale);
        for (band, shades) in bands.zip(ages.shades().chunks(ages.viewport().width)) {
            for line in band.chunks_exact_mut(self.width.into()).take(filled) {
                line.chunks_exact_mut(self.scale)
                    .zip(shades)
                    .for_each(|(dot, shade)| dot[..filled].fill(colour_index(*shade)));
            }
        }
        pixels
    }

    pub(super) fn write_png(&self, ages: &Ages, out: &mut dyn Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.width.into(), self.height.into());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette_bytes());
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels(ages))?;
        Ok(writer.finish()?)
    }
}

fn colour_index(shade: Shade) -> u8 {
    if let Shade::State(state) = shade { state } else { shade.index() }
}

/// Writes each frame as it comes, and keeps none.
pub(super) struct Animation<'a> {
    encoder: gif::Encoder<&'a mut dyn Write>,
    canvas: &'a Canvas,
    /// In hundredths of a second.
    delay: u16,
}

impl<'a> Animation<'a> {
    pub(super) fn start(canvas: &'a Canvas, fps: u16, out: &'a mut dyn Write) -> io::Result<Self> {
        let mut encoder =
            gif::Encoder::new(out, canvas.width, canvas.height, &canvas.palette_bytes())
                .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, canvas, delay: ((100 + fps / 2) / fps.max(1)).max(2) })
    }

    pub(super) fn add(&mut self, ages: &Ages) -> io::Result<()> {
        let mut frame = gif::Frame::from_indexed_pixels(
            self.canvas.width,
            self.canvas.height,
            self.canvas.pixels(ages),
            None,
        );
        frame.delay = self.delay;
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(io::Error::other)
    }
}
