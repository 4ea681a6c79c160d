//! The files that a recording goes to.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::shoot::RecordError;
use crate::format::{self, Format, picture};
use crate::pattern::Pattern;
use crate::render::bitmap::Bitmap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PictureKind {
    Gif,
    Png,
}

impl PictureKind {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Gif => "gif",
            Self::Png => "png",
        }
    }

    pub(crate) fn from_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "gif" => Some(Self::Gif),
            "png" => Some(Self::Png),
            _ => None,
        }
    }
}

pub(crate) enum Target {
    File(PictureKind, PathBuf),
    /// A PNG for each frame.
    Frames(FrameNames),
}

impl Target {
    /// `%d` or `%04d` in the file's own name stands for the number of a frame.
    pub(crate) fn named(path: &Path) -> Result<Self, &'static str> {
        let kind = PictureKind::from_path(path).ok_or("the name must end in .gif or .png")?;
        let name = path.file_name().unwrap_or_default();
        let text = name.to_string_lossy();
        let Some((before, digits, after)) = split_at_number(&text) else {
            return Ok(Self::File(kind, path.to_owned()));
        };
        if kind != PictureKind::Png {
            return Err("numbered frames must end in .png");
        }
        if split_at_number(after).is_some() {
            return Err("the name may hold only one frame number");
        }
        if name.to_str().is_none() {
            return Err("the name of numbered frames must be valid Unicode");
        }
        let (before, after) = (before.to_owned(), after.to_owned());
        Ok(Self::Frames(FrameNames { template: path.to_owned(), before, digits, after }))
    }

    pub(super) fn is_still(&self) -> bool {
        matches!(self, Self::File(PictureKind::Png, _))
    }
}

/// The text before the first `%d` or `%0Nd`, the least number of digits, and the text after it.
fn split_at_number(name: &str) -> Option<(&str, usize, &str)> {
    name.match_indices('%').find_map(|(at, _)| {
        let (digits, length) = match name.as_bytes()[at..] {
            [_, b'd', ..] => (1, 2),
            [_, b'0', digit @ b'1'..=b'9', b'd', ..] => (digit - b'0', 4),
            _ => return None,
        };
        Some((&name[..at], digits.into(), &name[at + length..]))
    })
}

pub(crate) struct FrameNames {
    template: PathBuf,
    before: String,
    digits: usize,
    after: String,
}

impl FrameNames {
    pub(crate) fn path(&self, frame: u64) -> PathBuf {
        let Self { template, before, digits, after } = self;
        template.with_file_name(format!("{before}{frame:0digits$}{after}"))
    }
}

/// The picture carries `cells`, so that it opens as them.
pub(super) fn save_png(
    bitmap: &Bitmap,
    cells: Option<&Pattern>,
    path: &Path,
) -> Result<(), RecordError> {
    let mut note = None;
    if let Some(cells) = cells {
        let mut rle = Vec::new();
        format::write(cells, Format::Rle, &mut rle)?;
        note = Some(picture::note(&bitmap.pixels, &String::from_utf8_lossy(&rle)));
    }
    Ok(format::replace_file(path, |file| -> io::Result<()> {
        let mut out = BufWriter::new(file);
        let mut encoder = png::Encoder::new(&mut out, bitmap.width as u32, bitmap.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(bitmap.palette_bytes());
        let mut writer = encoder.write_header()?;
        if let Some(note) = &note {
            writer.write_text_chunk(note)?;
        }
        writer.write_image_data(&bitmap.pixels)?;
        writer.finish()?;
        out.flush()
    })?)
}
