//! A lesson as its author wrote it: stops, each with a caption and a pattern. The tour is one.

use std::fs;
use std::path::{Component, Path};

use ratatui::layout::Size;
use serde::Deserialize;
use toml::Spanned;

use super::input::action::Action;
use super::input::keymap::{Keymap, action_named};
use crate::config::ConfigError;
use crate::geometry::{Point, Rect};
use crate::library::{self, Entry, Source};
use crate::text::{self, printable, quoted};

/// The room for the text of a lesson's stop, on a screen of 80x24.
pub(crate) const CAPTION_TEXT: Size = Size::new(30, 16);

const TOUR: &str = include_str!("../../assets/lessons/tour.toml");
const LARGEST_FILE: u64 = 1 << 20;

/// Has at least one stop.
pub(crate) struct Lesson {
    pub(super) stops: Vec<Stop>,
}

pub(super) struct Stop {
    pub(super) title: String,
    pub(super) paragraphs: Vec<Vec<Piece>>,
    pub(super) pattern: Entry,
    /// The cells to keep in view. Without it, the pattern opens as it does from the library.
    pub(super) view: Option<Rect>,
    pub(super) cursor: Option<Point>,
    /// Steps a second.
    pub(super) speed: Option<u32>,
    pub(super) step: Option<u64>,
    pub(super) is_paused: bool,
    pub(super) explains: bool,
}

/// A caption names actions and not keys, so that it stays true for whoever has changed them.
pub(super) enum Piece {
    Words(String),
    Key(Action),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LessonFile {
    #[serde(default)]
    stop: Vec<Spanned<WrittenStop>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenStop {
    title: String,
    text: String,
    pattern: Option<String>,
    cells: Option<String>,
    view: Option<(i32, i32, u32, u32)>,
    cursor: Option<(i32, i32)>,
    speed: Option<u32>,
    step: Option<u64>,
    #[serde(default)]
    paused: bool,
    #[serde(default)]
    explain: bool,
}

impl Lesson {
    pub(crate) fn tour() -> Result<Self, ConfigError> {
        let built_in = library::built_in();
        Self::parse(TOUR, "the tour", |name| {
            let entry = built_in.iter().find(|entry| entry.name == name);
            entry.cloned().ok_or_else(|| format!("{name} is not built in"))
        })
    }

    /// Reads every pattern too, so that a mistake shows now and not in front of a class.
    pub(crate) fn read(path: &Path, memory: usize) -> Result<Self, ConfigError> {
        let name = text::path(path);
        let error = |cause: String| ConfigError { place: name.clone(), cause };
        if fs::metadata(path).is_ok_and(|file| !file.is_file() || file.len() > LARGEST_FILE) {
            return Err(error("a lesson is a text file of at most 1 MiB".to_owned()));
        }
        let source = fs::read_to_string(path).map_err(|cause| error(cause.to_string()))?;
        let lesson = Self::parse(&source, &name, |name| pattern_named(name, path))?;
        for (number, stop) in (1..).zip(&lesson.stops) {
            let reading = stop.pattern.read_within(memory);
            reading.map_err(|cause| error(format!("the pattern of stop {number}: {cause}")))?;
        }
        Ok(lesson)
    }

    fn parse(
        source: &str,
        name: &str,
        find: impl Fn(&str) -> Result<Entry, String>,
    ) -> Result<Self, ConfigError> {
        let error = |offset, cause: &str| ConfigError {
            place: format!(
                "{name}: line {}",
                1 + source.bytes().take(offset).filter(|&byte| byte == b'\n').count()
            ),
            cause: printable(cause),
        };
        let file: LessonFile = toml::from_str(source)
            .map_err(|cause| error(cause.span().map_or(0, |span| span.start), cause.message()))?;
        if file.stop.is_empty() {
            return Err(error(0, "a lesson needs at least one [[stop]]"));
        }
        let stops = file.stop.into_iter().map(|written| {
            let offset = written.span().start;
            written.into_inner().checked(&find).map_err(|cause| error(offset, &cause))
        });
        Ok(Self { stops: stops.collect::<Result<_, _>>()? })
    }
}

impl WrittenStop {
    fn checked(self, find: impl Fn(&str) -> Result<Entry, String>) -> Result<Stop, String> {
        let pattern = match (self.pattern, self.cells) {
            (Some(name), None) => find(&name)?,
            (None, Some(cells)) => {
                Entry { source: Source::Text(cells), ..Entry::file(Default::default(), "") }
            }
            _ => return Err("a stop needs either `pattern` or `cells`".to_owned()),
        };
        let is_view_empty = self.view.is_some_and(|(.., width, height)| width.min(height) == 0);
        if self.speed == Some(0) || self.step == Some(0) || is_view_empty {
            return Err("a speed, a step and the sides of a view are at least 1".to_owned());
        }
        if self.title.chars().count() > CAPTION_TEXT.width.into() {
            return Err(format!("a title has room for {} characters", CAPTION_TEXT.width));
        }
        let point = |x: i32, y: i32| Point::new(x.into(), y.into());
        Ok(Stop {
            title: printable(&self.title),
            paragraphs: paragraphs(&self.text)?,
            pattern,
            view: self.view.map(|(x, y, w, h)| Rect::at(point(x, y), w.into(), h.into())),
            cursor: self.cursor.map(|(x, y)| point(x, y)),
            speed: self.speed,
            step: self.step,
            is_paused: self.paused,
            explains: self.explain,
        })
    }
}

impl Piece {
    pub(super) fn text(&self, keymap: &Keymap) -> String {
        match self {
            Self::Words(words) => words.clone(),
            Self::Key(action) => keymap.way_to(*action),
        }
    }
}

/// A file in the lesson's folder, or else a pattern of the library.
fn pattern_named(name: &str, lesson: &Path) -> Result<Entry, String> {
    if !Path::new(name)
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
    {
        return Err(format!("{} is outside the lesson's folder", quoted(name)));
    }
    let file = lesson.with_file_name(name);
    if file.is_file() {
        return Ok(Entry::file(file, ""));
    }
    library::find(name).ok_or_else(|| {
        format!("{} is neither a file beside the lesson nor in `lifescope list`", quoted(name))
    })
}

/// A blank line parts two paragraphs. Text that the smallest usual screen would cut off is refused.
fn paragraphs(text: &str) -> Result<Vec<Vec<Piece>>, String> {
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
    let paragraphs: Vec<_> =
        paragraphs.map(|lines| pieces(&printable(&lines.join(" ")))).collect::<Result<_, _>>()?;

    let keymap = Keymap::default();
    let shown = |pieces: &Vec<Piece>| pieces.iter().map(|piece| piece.text(&keymap)).collect();
    let shown = paragraphs.iter().map(shown).collect::<Vec<String>>().join("\n\n");
    let height = textwrap::wrap(&shown, usize::from(CAPTION_TEXT.width)).len();
    let room = CAPTION_TEXT.height;
    if height > room.into() {
        return Err(format!("the text takes {height} lines of {room}; share it between two stops"));
    }
    Ok(paragraphs)
}

/// `{step}` stands for the key of that action.
fn pieces(mut text: &str) -> Result<Vec<Piece>, String> {
    let mut pieces = Vec::new();
    while let Some((words, rest)) = text.split_once('{') {
        let (name, rest) = rest.split_once('}').ok_or("the text has a { with no }")?;
        pieces.extend([Piece::Words(words.to_owned()), Piece::Key(action_named(name)?)]);
        text = rest;
    }
    pieces.push(Piece::Words(text.to_owned()));
    Ok(pieces)
}
