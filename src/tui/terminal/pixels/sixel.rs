//! Sixel. An image goes in bands of six rows, and each band one colour at a time: a byte for each
//! column, whose bits say which of its six pixels have that colour.

use ratatui::layout::Size;

use crate::render::Rgb;
use crate::render::bitmap::Bitmap;

const BAND: usize = 6;
/// The byte for a column without pixels. The bits are added to it.
const BLANK: u8 = b'?';
/// So many columns are searched at once for the ends of runs.
const BLOCK: usize = 64;
/// No tile is wider, in pixels.
const WIDEST: usize = 512;

/// One colour's columns in a band. Blank ones follow, for more than a block.
type Plane = [u8; WIDEST + BLOCK];

#[derive(Clone, Copy)]
pub(in crate::tui::terminal) struct Limits {
    pub(in crate::tui::terminal) colours: usize,
    /// In pixels.
    pub(in crate::tui::terminal) size: Size,
}

/// For a terminal that does not say.
impl Default for Limits {
    fn default() -> Self {
        Self { colours: 256, size: Size::new(1000, 1000) }
    }
}

/// How many rows of pixels an image may have that starts in this row of characters. A band that
/// reaches the last row, even with its unused part, makes some terminals scroll.
pub(super) fn room_below(row: u16, screen: Size, character: Size) -> usize {
    let rows = screen.height.saturating_sub(row).saturating_sub(1);
    usize::from(rows) * usize::from(character.height) / BAND * BAND
}

/// Keeps the background and the colours that are least alike, so that a rare one like the cursor's
/// survives. Each of the others becomes the nearest that is kept.
pub(super) fn reduce_colours(bitmap: &mut Bitmap, most: usize) {
    if bitmap.palette.len() <= most {
        return;
    }
    let mut is_used = [false; 256];
    bitmap.pixels.iter().for_each(|&entry| is_used[usize::from(entry)] = true);
    let colours = &bitmap.palette;
    let mut kept = vec![colours[0]];
    let mut nearest = [0_u8; 256];
    while kept.len() < most {
        let error = |entry: usize| distance(colours[entry], kept[usize::from(nearest[entry])]);
        let wrong = (0..colours.len()).filter(|&entry| is_used[entry] && error(entry) > 0);
        let Some(worst) = wrong.max_by_key(|&entry| (error(entry), colours[entry].0)) else {
            break;
        };
        for (&colour, nearest) in colours.iter().zip(&mut nearest) {
            if distance(colour, colours[worst]) < distance(colour, kept[usize::from(*nearest)]) {
                *nearest = kept.len() as u8;
            }
        }
        kept.push(colours[worst]);
    }
    bitmap.pixels.iter_mut().for_each(|entry| *entry = nearest[usize::from(*entry)]);
    bitmap.palette = kept;
}

fn distance(first: Rgb, second: Rgb) -> u32 {
    (0..3).map(|channel| u32::from(first.0[channel].abs_diff(second.0[channel])).pow(2)).sum()
}

/// Shows the rows at the cursor. Pixels below them, in the rest of the last band, stay as they are.
pub(super) fn show(rows: &[&[u8]], palette: &[Rgb], out: &mut Vec<u8>) {
    let Some(width) = rows.first().map(|row| row.len().min(WIDEST)) else { return };
    let mut bands = Bands::new(width, palette.len());
    rows.chunks(BAND).for_each(|band| bands.push(band));

    out.extend(format!("\x1bP0;1q\"1;1;{width};{}", rows.len()).bytes());
    for (entry, colour) in palette.iter().enumerate().filter(|&(entry, _)| bands.is_used[entry]) {
        let [red, green, blue] = colour.0.map(|level| (u32::from(level) * 100 + 127) / 255);
        out.extend(format!("#{entry};2;{red};{green};{blue}").bytes());
    }
    out.extend(&bands.bytes);
    out.extend(b"\x1b\\");
}

struct Bands {
    bytes: Vec<u8>,
    width: usize,
    is_used: Vec<bool>,
    /// For each colour there can be. With fixed sizes, filling them needs no bounds checks.
    planes: Box<[Plane; 256]>,
    /// Room for the runs of one plane.
    line: Vec<u8>,
    /// For each length.
    runs: Vec<Repeat>,
    /// For each colour, what returns to the left edge and selects it.
    selections: Vec<String>,
}

impl Bands {
    fn new(width: usize, colours: usize) -> Self {
        Self {
            bytes: Vec::new(),
            width,
            is_used: (0..colours).map(|entry| entry == 0).collect(),
            planes: Box::new([[0; WIDEST + BLOCK]; 256]),
            line: vec![0; width + size_of::<u64>()],
            runs: (0..=width).map(Repeat::of_length).collect(),
            selections: (0..colours).map(|entry| format!("$#{entry}")).collect(),
        }
    }

    fn push(&mut self, rows: &[&[u8]]) {
        let mut first = 0;
        for equal_rows in rows.chunk_by(|upper, lower| upper == lower) {
            let bits = ((1 << equal_rows.len()) - 1) << first;
            mark_row(&mut self.planes, &equal_rows[0][..self.width], bits);
            first += equal_rows.len();
        }
        if !self.bytes.is_empty() {
            self.bytes.push(b'-');
        }
        // The background takes one run if the other colours are painted over it.
        let length = self.runs[self.width].write((1 << rows.len()) - 1, &mut self.line);
        self.bytes.extend(b"#0");
        self.bytes.extend(&self.line[..length]);

        for (entry, plane) in self.planes[..self.is_used.len()].iter_mut().enumerate().skip(1) {
            let plane = &mut plane[..=self.width.next_multiple_of(BLOCK)];
            if plane.iter().fold(0, |all, column| all | column) != 0 {
                let length = write_runs(plane, &self.runs, &mut self.line);
                self.bytes.extend(self.selections[entry].as_bytes());
                self.bytes.extend(&self.line[..length]);
                self.is_used[entry] = true;
                plane.fill(0);
            }
        }
    }
}

fn mark_row(planes: &mut [Plane; 256], row: &[u8], bits: u8) {
    for (x, &entry) in (0..WIDEST).zip(row) {
        planes[usize::from(entry)][x] |= bits;
    }
}

/// Writes all but the blank run at the end, and gives the number of bytes.
fn write_runs(plane: &[u8], runs: &[Repeat], line: &mut [u8]) -> usize {
    let mut length = 0;
    let mut start = 0;
    let (blocks, _) = plane.as_chunks();
    let (neighbours, _) = plane[1..].as_chunks();
    for (index, (block, neighbours)) in blocks.iter().zip(neighbours).enumerate() {
        let mut ends = differences(block, neighbours);
        while ends != 0 {
            let end = index * BLOCK + ends.trailing_zeros() as usize + 1;
            length += runs[end - start].write(plane[start], &mut line[length..]);
            start = end;
            ends &= ends - 1;
        }
    }
    length
}

/// A bit for each place at which the two differ.
fn differences(first: &[u8; BLOCK], second: &[u8; BLOCK]) -> u64 {
    /// Multiplying by this gathers the lowest bits of eight bytes in the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let flags: [u8; BLOCK] = std::array::from_fn(|place| u8::from(first[place] != second[place]));
    let (words, _) = flags.as_chunks();
    let bytes = words.iter().map(|&word| u64::from_le_bytes(word).wrapping_mul(GATHER) >> 56);
    bytes.rev().fold(0, |bits, byte| bits << 8 | byte)
}

/// The shortest spelling of a run of equal columns, as little-endian words. A busy picture has
/// millions of runs of unforeseeable lengths, so they are written without a branch.
struct Repeat {
    /// The run of blank columns: `??` or `!12?`.
    blank: u64,
    /// A one in each byte that is a column.
    columns: u64,
    length: usize,
}

impl Repeat {
    fn of_length(count: usize) -> Self {
        let text = if count <= 3 { "?".repeat(count) } else { format!("!{count}?") };
        let word = |byte_for: fn(u8) -> u8| {
            text.bytes().rev().fold(0, |word, byte| word << 8 | u64::from(byte_for(byte)))
        };
        Self {
            blank: word(|byte| byte),
            columns: word(|byte| u8::from(byte == BLANK)),
            length: text.len(),
        }
    }

    /// Overwrites a whole word, and gives the number of bytes that count.
    fn write(&self, column: u8, line: &mut [u8]) -> usize {
        let word = self.blank + self.columns * u64::from(column);
        line[..size_of::<u64>()].copy_from_slice(&word.to_le_bytes());
        self.length
    }
}
