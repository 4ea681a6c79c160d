//! The kitty graphics protocol, as far as every terminal that has it agrees: whole images, each
//! shown once and deleted by its id.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use png::{BitDepth, ColorType, Compression, EncodingError, Filter};
use ratatui::layout::Size;

use crate::render::Rgb;

/// Offers an image of one pixel, which is not kept. The answer is `Gi=31;OK`.
pub(in crate::tui::terminal) const QUESTION: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
pub(in crate::tui::terminal) const DELETE_ALL: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";

/// Far from the small ids that other programs may have left in the terminal.
const FIRST_ID: u32 = 0x4c_0000;
/// In base 64 this makes the 4,096 bytes that one command may carry.
const CHUNK: usize = 3072;

/// Ids are used again, so that a terminal that is slow to free images cannot pile them up.
#[derive(Default)]
pub(super) struct Ids {
    count: u32,
    released: Vec<u32>,
}

impl Ids {
    pub(super) fn take(&mut self) -> u32 {
        self.released.pop().unwrap_or_else(|| {
            self.count += 1;
            FIRST_ID + self.count
        })
    }

    pub(super) fn release(&mut self, id: u32) {
        self.released.push(id);
    }
}

/// Shows the rows at the cursor, over so many characters. The image lies above the text: with one
/// beneath it, kitty 0.26 in software rendering tints the background and leaves old text behind.
pub(super) fn show(id: u32, characters: Size, rows: &[&[u8]], palette: &[Rgb], out: &mut Vec<u8>) {
    // That fails only for an image without pixels.
    let Ok(png) = png(rows, palette) else { return };
    let Size { width, height } = characters;
    let mut keys = format!("a=T,f=100,i={id},c={width},r={height},C=1,");
    let mut text = String::new();
    let mut chunks = png.chunks(CHUNK).peekable();
    while let Some(chunk) = chunks.next() {
        let has_more = u8::from(chunks.peek().is_some());
        text.clear();
        STANDARD.encode_string(chunk, &mut text);
        out.extend(format!("\x1b_G{keys}q=2,m={has_more};").bytes());
        out.extend(text.as_bytes());
        out.extend(b"\x1b\\");
        keys.clear();
    }
}

pub(super) fn delete(id: u32, out: &mut Vec<u8>) {
    out.extend(format!("\x1b_Ga=d,d=I,i={id},q=2\x1b\\").bytes());
}

fn png(rows: &[&[u8]], palette: &[Rgb]) -> Result<Vec<u8>, EncodingError> {
    let width = rows.first().map_or(0, |row| row.len());
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, rows.len() as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_palette(Vec::from_iter(palette.iter().flat_map(|colour| colour.0)));
    encoder.set_compression(Compression::Fastest);
    // The fastest compression shortens only runs of zeros: background, or a row that repeats.
    let repeats = rows.windows(2).filter(|pair| pair[0] == pair[1]).count();
    encoder.set_filter(if 3 * repeats > rows.len() { Filter::Up } else { Filter::NoFilter });
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rows.concat())?;
    writer.finish()?;
    Ok(bytes)
}
