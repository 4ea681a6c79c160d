//! A pattern that is being read, with the checks that every format needs.

use std::sync::Arc;

use super::error::ReadError;
use super::kind::Format;
use super::losses::Losses;
use super::notation::Notation;
use crate::cells::{Builder, Cells, Node};
use crate::geometry::{Point, Rect};
use crate::limits::Limit;
use crate::pattern::{About, Pattern};
use crate::rule::{Rule, is_life_history};
use crate::text;

const MOST_COMMENTS: usize = 100_000;

/// A pattern that was read, and what else there is to know about its file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The pattern.
    pub pattern: Pattern,
    /// The format, as told from the content.
    pub format: Format,
    /// Doubts and losses that the reader of the file should hear of.
    pub warnings: Vec<String>,
    /// What writing the pattern back in the same format would drop, other than layout, as noun
    /// phrases for the user.
    pub(crate) lost_on_rewriting: Vec<String>,
    /// How it was spelled, if it is a board.
    pub(crate) notation: Option<Notation>,
}

/// What a format's reader has found so far.
pub(super) struct PartialPattern {
    pub(super) rule: Rule,
    /// The file gave a rule where its format expects one.
    pub(super) has_stated_rule: bool,
    pub(super) generation: u64,
    pub(super) losses: Losses,
    pub(super) notation: Option<Notation>,
    /// The rule is LifeHistory, in which states above 1 are allowed.
    has_marks: bool,
    about: About,
    warnings: Vec<String>,
    builder: Builder,
    /// What the cells may take, once the comments have their share.
    memory: usize,
    has_oversized_comments: bool,
    /// A few bytes of text can ask for a run that takes minutes to build. So the cells in long
    /// runs are counted against the memory limit, even where the tree would share them.
    cells_in_long_runs: u64,
    has_rows: bool,
    /// The first line of prose below a row of cells.
    prose_below: Option<usize>,
}

impl PartialPattern {
    pub(super) fn new(memory: usize) -> Self {
        Self {
            rule: Rule::LIFE,
            has_stated_rule: false,
            generation: 0,
            losses: Losses::default(),
            notation: None,
            has_marks: false,
            about: About::default(),
            warnings: Vec::new(),
            builder: Builder::default(),
            memory,
            has_oversized_comments: false,
            cells_in_long_runs: 0,
            has_rows: false,
            prose_below: None,
        }
    }

    /// An empty one with the same memory limit, for a trial reading.
    pub(super) fn blank(&self) -> Self {
        Self::new(self.memory)
    }

    pub(super) fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|known| known == warning) {
            self.warnings.push(warning.to_owned());
        }
    }

    pub(super) fn set_rule(&mut self, line: usize, rule: &str) -> Result<(), ReadError> {
        let parsed = rule.parse().map_err(|error| ReadError::at(line, error))?;
        if self.has_stated_rule && parsed != self.rule {
            self.losses.add("a second rule");
        }
        self.rule = parsed;
        self.has_stated_rule = true;
        self.has_marks = is_life_history(rule);
        if self.has_marks {
            self.warn("LifeHistory is read as Life, and its marks are dropped");
            self.losses.add("LifeHistory's marks");
        }
        Ok(())
    }

    pub(super) fn set_generation(
        &mut self,
        line: usize,
        generation: &str,
    ) -> Result<(), ReadError> {
        self.generation = text::parse_count(generation)
            .map_err(|cause| ReadError::at(line, format!("the generation {cause}")))?;
        Ok(())
    }

    /// Whether a cell in a numbered state is alive.
    pub(super) fn is_alive(&mut self, line: usize, state: u32) -> Result<bool, ReadError> {
        let highest_state = if self.has_marks { 6 } else { 1 };
        if state > highest_state {
            return Err(ReadError::at(
                line,
                format!("a cell is in state {state}, which its rule does not have"),
            ));
        }
        if state == 6 {
            self.warn(
                "the pattern has LifeHistory walls (state 6), and may run differently without them",
            );
        }
        Ok(state % 2 == 1)
    }

    /// A `#` line that is no instruction to the format: a name, an author or a comment.
    pub(super) fn note(&mut self, line: &str) {
        let line = line.strip_prefix('#').unwrap_or(line);
        match line
            .split_at_checked(1)
            .filter(|(_, rest)| rest.is_empty() || rest.starts_with([' ', '\t']))
        {
            Some(("N", name)) => self.set_name(name),
            Some(("O", author)) => self.set_author(author),
            Some(("C" | "c" | "D", comment)) => self.comment(comment),
            _ => self.comment(line),
        }
    }

    pub(super) fn set_name(&mut self, name: &str) {
        match self.about.name {
            _ if name.trim().is_empty() => {}
            None => self.about.name = Some(text::printable(name.trim())),
            Some(_) => self.comment(name),
        }
    }

    pub(super) fn set_author(&mut self, author: &str) {
        match self.about.author {
            _ if author.trim().is_empty() => {}
            None => self.about.author = Some(text::printable(author.trim())),
            Some(_) => self.comment(author),
        }
    }

    pub(super) fn comment(&mut self, comment: &str) {
        if comment.len() > self.memory {
            self.has_oversized_comments = true;
        } else if self.about.comments.len() < MOST_COMMENTS {
            self.memory -= comment.len();
            self.about
                .comments
                .push(text::printable(comment.strip_prefix(' ').unwrap_or(comment).trim_end()));
        } else {
            self.warn("only the first 100,000 lines of comments are kept");
            self.losses.add("the comments after the first 100,000");
        }
    }

    /// Prose may stand above or below the cells, but not among them.
    pub(super) fn skip_prose(&mut self, line: usize) {
        self.losses.add_text_on(line);
        if self.has_rows && self.prose_below.is_none() {
            self.prose_below = Some(line);
            self.warn(&format!(
                "the text from line {line} on is not part of the pattern, and was skipped"
            ));
        }
    }

    pub(super) fn has_rows(&self) -> bool {
        self.has_rows
    }

    pub(super) fn begin_row(&mut self) -> Result<(), ReadError> {
        self.has_rows = true;
        if let Some(line) = self.prose_below {
            return Err(ReadError::at(
                line,
                "there is text in the middle of the cells; keep one pattern and remove the text",
            ));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn add_run(
        &mut self,
        line: usize,
        start: Point,
        length: u64,
    ) -> Result<(), ReadError> {
        if !Rect::WORLD.contains(start) || length > Rect::WORLD.right.abs_diff(start.x) + 1 {
            return Err(ReadError::at(line, "a cell lies more than 2^62 cells from the origin"));
        }
        if length > 64 {
            self.cells_in_long_runs = self.cells_in_long_runs.saturating_add(length);
            self.check_memory(
                line,
                usize::try_from(self.cells_in_long_runs / 2).unwrap_or(usize::MAX),
            )?;
        }
        self.check_memory(line, ((length / 64) as usize).saturating_mul(Node::LEAF_BYTES))?;
        self.builder.add_run(start, length);
        Ok(())
    }

    /// Fails if `more` bytes on top of the cells so far would pass the limit.
    #[inline]
    pub(super) fn check_memory(&self, line: usize, more: usize) -> Result<(), ReadError> {
        if self.builder.bytes().saturating_add(more) > self.memory {
            Err(ReadError::at(line, Limit::Memory))
        } else {
            Ok(())
        }
    }

    /// The cells that were added, moved right and down. Moving copies them.
    pub(super) fn moved_cells(&mut self, dx: i64, dy: i64) -> Result<Cells, ReadError> {
        if self.builder.bytes() > self.memory / 2 {
            return Err(ReadError::new(Limit::Memory));
        }
        self.cells()?.moved(dx, dy).map_err(ReadError::new)
    }

    /// The cells that were added.
    pub(super) fn cells(&mut self) -> Result<Cells, ReadError> {
        std::mem::take(&mut self.builder).finish_within(self.memory).map_err(ReadError::new)
    }

    /// Grids and Life 1.06 are written as nothing but cells.
    fn note_unwritten(&mut self, format: Format) {
        if !matches!(format, Format::Grid | Format::Life106) {
            return;
        }
        let About { name, author, comments, .. } = &self.about;
        if name.is_some() || author.is_some() || comments.iter().any(|line| !line.is_empty()) {
            self.losses.add("the comments");
        }
        if self.has_stated_rule && self.rule != Rule::LIFE {
            self.losses.add("the rule");
        }
    }

    pub(super) fn finish(mut self, cells: Cells, format: Format) -> Result<Reading, ReadError> {
        if self.has_oversized_comments {
            return Err(ReadError::new(Limit::Memory));
        }
        self.note_unwritten(format);
        if let Some(skipped) = self.losses.skipped_text()
            && cells.bounds().is_none()
        {
            self.warn(&format!("there are no live cells, and {skipped} was skipped"));
        }
        let Self { rule, generation, about, warnings, losses, notation, .. } = self;
        if let (Some(grid), Some(bounds)) = (rule.grid(), cells.bounds())
            && !grid.rect().encloses(bounds)
        {
            let (width, height) = (bounds.width(), bounds.height());
            let corner = bounds.corner();
            return Err(ReadError::new(format!(
                "the cells span {width}x{height} from {corner}, which is outside the {} grid of {rule}; \
                 enlarge the grid in the rule",
                grid.size()
            )));
        }
        Ok(Reading {
            pattern: Pattern { cells, rule, generation, about: Arc::new(about) },
            format,
            warnings,
            lost_on_rewriting: losses.phrases(),
            notation,
        })
    }
}

/// Two whole numbers and nothing else, as in `-3 12` or `-3,12`.
pub(super) fn parse_point(text: &str) -> Option<Point> {
    let mut numbers =
        text.split([' ', '\t', ',']).filter(|number| !number.is_empty()).map(str::parse);
    let point = Point::new(numbers.next()?.ok()?, numbers.next()?.ok()?);
    numbers.next().is_none().then_some(point)
}
