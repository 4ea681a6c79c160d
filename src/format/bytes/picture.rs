//! A PNG as RLE.
//!
//! A picture of lifescope's own carries its cells in a note, as colours cannot tell trails from
//! cells in every theme. In any other, each pixel that stands out from the ground is a live cell.

use std::fmt::Write;
use std::io::Cursor;

use png::text_metadata::ITXtChunk;
use png::{Decoder, Reader, Transformations};

use crate::format::error::{ReadError, check_memory};
use crate::limits::MAX_FILE_BYTES;

/// In pixels, of a picture that is read or written.
pub(crate) const LONGEST_SIDE: u64 = 8192;
const KEYWORD: &str = "lifescope cells";

pub(super) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG\r\n\x1a\n")
}

/// The note for a picture of these pixels, which show the cells of `rle`.
pub(crate) fn note(pixels: &[u8], rle: &str) -> ITXtChunk {
    let mut note = ITXtChunk::new(KEYWORD, checksum_line(pixels) + rle);
    note.compressed = true;
    note
}

/// A paint program may keep the note, so it counts only for the pixels that it was written with.
fn checksum_line(pixels: &[u8]) -> String {
    let mut checksum = flate2::Crc::new();
    checksum.update(pixels);
    format!("{:08x}\n", checksum.sum())
}

/// Also gives a warning if the ground had to be guessed.
pub(super) fn to_rle(png: &[u8], memory: usize) -> Result<(String, Vec<String>), ReadError> {
    if let Some(rle) = noted_cells(png, memory)? {
        return Ok((rle, Vec::new()));
    }
    let mut reader = open(png, Transformations::normalize_to_color8())?;
    let (width, samples) = (reader.info().width as usize, reader.output_color_type().0.samples());
    let tones: Vec<_> = pixels(&mut reader, memory)?.chunks(samples).map(tone).collect();
    let (is_alive, warning) = ink(&tones, width);
    let mut rle = format!("x = {width}, y = {}\n", tones.len() / width);
    for row in tones.chunks(width) {
        for run in row.chunk_by(|&a, &b| is_alive(a) == is_alive(b)) {
            if run.len() > 1 {
                write!(rle, "{}", run.len()).map_err(ReadError::new)?;
            }
            rle.push(if is_alive(run[0]) { 'o' } else { 'b' });
        }
        rle.push_str("$\n");
    }
    Ok((rle + "!", warning.into_iter().collect()))
}

fn noted_cells(png: &[u8], memory: usize) -> Result<Option<String>, ReadError> {
    let mut reader = open(png, Transformations::IDENTITY)?;
    let note = reader.info().utf8_text.iter().find(|note| note.keyword == KEYWORD);
    let Some(mut note) = note.cloned() else { return Ok(None) };
    let checksum = checksum_line(&pixels(&mut reader, memory)?);
    note.decompress_text_with_limit(MAX_FILE_BYTES.min(memory / 3)).map_err(damaged)?;
    Ok(note.get_text().map_err(damaged)?.strip_prefix(&checksum).map(str::to_owned))
}

fn open(png: &[u8], transformations: Transformations) -> Result<Reader<Cursor<&[u8]>>, ReadError> {
    let mut decoder = Decoder::new(Cursor::new(png));
    decoder.set_transformations(transformations);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    if u64::from(width.max(height)) > LONGEST_SIDE {
        return Err(ReadError::new(format!(
            "the picture is {width}x{height}, and the limit is {LONGEST_SIDE} pixels on a side; scale it down"
        )));
    }
    decoder.read_info().map_err(damaged)
}

fn pixels(reader: &mut Reader<Cursor<&[u8]>>, memory: usize) -> Result<Vec<u8>, ReadError> {
    let length = reader.output_buffer_size().unwrap_or(usize::MAX);
    let (width, height) = reader.info().size();
    let tones_and_text = 4 * width as usize * height as usize;
    check_memory(length.saturating_add(tones_and_text), memory)?;
    let mut pixels = vec![0; length];
    reader.next_frame(&mut pixels).map_err(damaged)?;
    Ok(pixels)
}

fn damaged(error: png::DecodingError) -> ReadError {
    ReadError::new(format!("the PNG is cut off, damaged or too large ({error})"))
}

/// A pixel's brightness, or `None` if it is more clear than opaque.
type Tone = Option<u8>;

fn tone(pixel: &[u8]) -> Tone {
    match *pixel {
        [_, 0..128] | [_, _, _, 0..128] => None,
        [red, green, blue, ..] => {
            Some(((77 * u16::from(red) + 151 * u16::from(green) + 28 * u16::from(blue)) >> 8) as u8)
        }
        _ => pixel.first().copied(),
    }
}

/// Which tones are live cells. The ground is what most of the border is: clear, dark or light.
fn ink(tones: &[Tone], width: usize) -> (impl Fn(Tone) -> bool + use<>, Option<String>) {
    let opaque = || tones.iter().flatten().copied();
    let (darkest, lightest) = (opaque().min().unwrap_or(0), opaque().max().unwrap_or(0));
    let is_dark = |tone: Tone| tone.is_some_and(|tone| tone <= darkest.midpoint(lightest));
    let sides = tones.chunks(width).flat_map(|row| [row[0], row[width - 1]]);
    let border =
        [&tones[..width], &tones[tones.len() - width..], &sides.collect::<Vec<_>>()].concat();
    let share = |tones: &[Tone], test: &dyn Fn(Tone) -> bool| {
        tones.iter().filter(|&&tone| test(tone)).count() as f64 / tones.len() as f64
    };

    let is_on_clear = share(&border, &|tone| tone.is_none()) > 0.25;
    let dark_border = share(&border, &is_dark);
    let is_unclear = !is_on_clear && (0.25..0.75).contains(&dark_border);
    // Ink is dark by custom, so a dark ground must be the commoner by some way.
    let is_on_dark = if is_unclear { share(tones, &is_dark) > 0.57 } else { dark_border > 0.5 };
    let warning = is_unclear.then(|| {
        let ink = if is_on_dark { "light" } else { "dark" };
        format!("the picture has no plain border, and its {ink} pixels were taken for live cells")
    });
    let ground = if is_on_dark { darkest } else { lightest };
    // Less than half, as ink may come in several colours.
    let least_contrast = (lightest - darkest) / 5 * 2;
    let is_alive = move |tone: Tone| {
        tone.is_some_and(|tone| is_on_clear || tone.abs_diff(ground) > least_contrast)
    };
    (is_alive, warning)
}

#[cfg(test)]
mod tests {
    use png::ColorType;

    use super::*;
    use crate::format::{Format, Reading};
    use crate::testing::{classic, picture};

    const GLIDER: &str = ".......O.....O..OOO......";

    fn encoded(width: u32, colour: ColorType, pixels: &[u8], note: Option<ITXtChunk>) -> Vec<u8> {
        let mut file = Vec::new();
        let height = (pixels.len() / colour.samples()) as u32 / width;
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(colour);
        let mut writer = encoder.write_header().unwrap();
        note.inspect(|note| writer.write_text_chunk(note).unwrap());
        writer.write_image_data(pixels).unwrap();
        writer.finish().unwrap();
        file
    }

    fn drawn(cells: &str, ink: &[u8], ground: &[u8]) -> Vec<u8> {
        cells.chars().flat_map(|cell| if cell == 'O' { ink } else { ground }).copied().collect()
    }

    fn read(file: &[u8]) -> Result<Reading, ReadError> {
        crate::library::read(file)
    }

    #[test]
    fn what_stands_out_from_the_ground_is_alive() {
        let looks: [(_, &[u8], &[u8]); 6] = [
            (ColorType::Grayscale, &[0], &[255]),
            (ColorType::Grayscale, &[90], &[20]),
            (ColorType::Rgb, &[255, 0, 0], &[250, 250, 240]),
            (ColorType::Rgb, &[0, 255, 0], &[0, 0, 80]),
            (ColorType::Rgba, &[255; 4], &[255, 255, 255, 0]),
            (ColorType::GrayscaleAlpha, &[0, 200], &[0, 30]),
        ];
        for (colour, ink, ground) in looks {
            let reading = read(&encoded(5, colour, &drawn(GLIDER, ink, ground), None)).unwrap();
            assert_eq!(picture(&reading.pattern.cells), picture(&classic("glider").cells));
            assert_eq!((reading.format, reading.warnings.len()), (Format::Png, 0));
        }
    }

    #[test]
    fn dim_cells_are_alive_beside_bright_ones_and_faint_trails_are_not() {
        let mut pixels = drawn(GLIDER, &[125], &[14]);
        (pixels[6], pixels[7]) = (49, 241);
        let reading = read(&encoded(5, ColorType::Grayscale, &pixels, None)).unwrap();
        assert_eq!(picture(&reading.pattern.cells), picture(&classic("glider").cells));
    }

    #[test]
    fn a_guess_at_the_ground_is_told() {
        let file = encoded(3, ColorType::Grayscale, &drawn(".O...OOOO", &[0], &[255]), None);
        let reading = read(&file).unwrap();
        assert!(reading.pattern.population() == 5 && reading.warnings[0].contains("dark pixels"));
    }

    #[test]
    fn the_note_counts_only_until_the_picture_is_painted_on() {
        let pixels = drawn(GLIDER, &[0], &[255]);
        for (noted_for, population) in [(&pixels[..], 3), (&[255; 25], 5)] {
            let file = encoded(5, ColorType::Grayscale, &pixels, Some(note(noted_for, "3o!")));
            assert_eq!(read(&file).unwrap().pattern.population(), population);
        }
    }

    #[test]
    fn a_picture_that_is_too_large_or_cut_off_is_refused() {
        let wide = encoded(8193, ColorType::Grayscale, &[0; 8193], None);
        assert!(read(&wide).unwrap_err().to_string().contains("8192 pixels"));
        let file = encoded(5, ColorType::Grayscale, &drawn(GLIDER, &[0], &[255]), None);
        assert!(read(&file[..50]).unwrap_err().to_string().contains("cut off"));
    }
}
