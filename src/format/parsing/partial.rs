//! A pattern that is being read, with the checks that every format needs.

use std::sync::Arc;

use super::carried_rule::CarriedRule;
use super::losses::Losses;
use super::notation::Notation;
use super::rule_file::{self, FindRule};
use crate::cells::{Block, Builder, Cells, Node};
use crate::format::error::ReadError;
use crate::format::kind::Format;
use crate::geometry::{Point, Rect};
use crate::limits::Limit;
use crate::pattern::{About, Pattern};
use crate::rule::{Rule, could_be_name};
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
pub(crate) struct PartialPattern<'a> {
    pub(crate) rule: Rule,
    /// The file gave a rule where its format expects one.
    pub(crate) has_stated_rule: bool,
    pub(crate) generation: u64,
    pub(crate) losses: Losses,
    pub(crate) notation: Option<Notation>,
    carried_rule: Option<&'a CarriedRule<'a>>,
    find_rule: FindRule<'a>,
    highest_state: u8,
    /// The first line that has `highest_state`.
    highest_state_line: usize,
    about: About,
    warnings: Vec<String>,
    builder: Builder,
    /// What the cells may take, once the comments have their share.
    memory: usize,
    has_oversized_comments: bool,
    has_too_many_comments: bool,
    /// A few bytes of text can ask for a run that takes minutes to build. So the cells in long
    /// runs are counted against the memory limit, even where the tree would share them.
    cells_in_long_runs: u64,
    has_rows: bool,
    /// The first line of prose below a row of cells.
    prose_below: Option<usize>,
}

impl<'a> PartialPattern<'a> {
    pub(crate) fn new(
        memory: usize,
        carried_rule: Option<&'a CarriedRule<'a>>,
        find_rule: FindRule<'a>,
    ) -> Self {
        Self {
            rule: Rule::LIFE,
            has_stated_rule: false,
            generation: 0,
            losses: Losses::default(),
            notation: None,
            carried_rule,
            find_rule,
            highest_state: 1,
            highest_state_line: 0,
            about: About::default(),
            warnings: Vec::new(),
            builder: Builder::default(),
            memory,
            has_oversized_comments: false,
            has_too_many_comments: false,
            cells_in_long_runs: 0,
            has_rows: false,
            prose_below: None,
        }
    }

    /// An empty one with the same memory limit, for a trial reading.
    pub(crate) fn blank(&self) -> Self {
        Self::new(self.memory, self.carried_rule, self.find_rule)
    }

    pub(crate) fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|known| known == warning) {
            self.warnings.push(warning.to_owned());
        }
    }

    /// A carried rule wins even over a notation, as it may have been a file such as `Life.rule`.
    pub(crate) fn parse_rule(&self, line: usize, rule: &str) -> Result<Rule, ReadError> {
        let (name, grid) = rule.split_once(':').unwrap_or((rule, ""));
        let parsed = match self.carried_rule {
            Some(carried) if carried.name == name.trim() && could_be_name(carried.name) => {
                rule_file::on_grid(carried.transition(self.find_rule)?, grid)
            }
            _ => Rule::parse_with(rule, self.find_rule),
        };
        parsed.map_err(|error| ReadError::at(line, error))
    }

    pub(crate) fn set_rule(&mut self, line: usize, rule: &str) -> Result<(), ReadError> {
        let parsed = self.parse_rule(line, rule)?;
        if self.has_stated_rule && parsed != self.rule {
            self.losses.add("a second rule");
        }
        self.rule = parsed;
        self.has_stated_rule = true;
        Ok(())
    }

    pub(crate) fn set_generation(
        &mut self,
        line: usize,
        generation: &str,
    ) -> Result<(), ReadError> {
        self.generation = text::parse_count(generation)
            .map_err(|cause| ReadError::at(line, format!("the generation {cause}")))?;
        Ok(())
    }

    /// Refuses a state that the rule does not have. If no rule has been stated, a remark may still
    /// give one, so the refusal waits for the end.
    #[inline]
    pub(crate) fn checked_state(&mut self, line: usize, state: u32) -> Result<u8, ReadError> {
        let Ok(state) = u8::try_from(state) else { return Err(self.no_such_state(line, state)) };
        if state > self.highest_state {
            self.highest_state = state;
            self.highest_state_line = line;
            if self.has_stated_rule {
                self.check_highest_state()?;
            }
        }
        Ok(state)
    }

    fn check_highest_state(&self) -> Result<(), ReadError> {
        let state = self.highest_state;
        let line = self.highest_state_line;
        if u16::from(state) < self.rule.states() {
            Ok(())
        } else {
            Err(self.no_such_state(line, state.into()))
        }
    }

    fn no_such_state(&self, line: usize, state: u32) -> ReadError {
        let cause = if self.has_stated_rule {
            format!("{} has no such state", self.rule.transition())
        } else {
            "the file names no rule, and Life has no such state".to_owned()
        };
        ReadError::at(line, format!("a cell is in state {state}, but {cause}"))
    }

    /// A `#` line that is no instruction to the format: a name, an author or a comment.
    pub(crate) fn note(&mut self, line: &str) {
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

    pub(crate) fn set_name(&mut self, name: &str) {
        match self.about.name {
            _ if name.trim().is_empty() => {}
            None => self.about.name = Some(text::printable(name.trim())),
            Some(_) => self.comment(name),
        }
    }

    pub(crate) fn set_author(&mut self, author: &str) {
        match self.about.author {
            _ if author.trim().is_empty() => {}
            None => self.about.author = Some(text::printable(author.trim())),
            Some(_) => self.comment(author),
        }
    }

    pub(crate) fn comment(&mut self, comment: &str) {
        if comment.len() > self.memory {
            self.has_oversized_comments = true;
        } else if self.about.comments.len() < MOST_COMMENTS {
            self.memory -= comment.len();
            self.about
                .comments
                .push(text::printable(comment.strip_prefix(' ').unwrap_or(comment).trim_end()));
        } else {
            self.has_too_many_comments = true;
        }
    }

    /// Prose may stand above or below the cells, but not among them.
    pub(crate) fn skip_prose(&mut self, line: usize) {
        self.losses.add_text_on(line);
        if self.has_rows && self.prose_below.is_none() {
            self.prose_below = Some(line);
            self.warn(&format!(
                "the text from line {line} on is not part of the pattern, and was skipped"
            ));
        }
    }

    pub(crate) fn has_rows(&self) -> bool {
        self.has_rows
    }

    pub(crate) fn begin_row(&mut self) -> Result<(), ReadError> {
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
    pub(crate) fn add_run(
        &mut self,
        line: usize,
        start: Point,
        length: u64,
    ) -> Result<(), ReadError> {
        self.check_run(line, start, length, Node::LEAF_BYTES)?;
        self.builder.add_run(start, length);
        Ok(())
    }

    /// Adds a row that has one byte for each cell, 64 cells at a time.
    pub(crate) fn add_row(
        &mut self,
        line: usize,
        start: Point,
        row: &[u8],
        is_alive: impl Fn(u8) -> bool,
    ) -> Result<(), ReadError> {
        for (x, cells) in (0..).step_by(64).zip(row.chunks(64)) {
            let bits = cells.iter().rfold(0, |bits, &cell| bits << 1 | u64::from(is_alive(cell)));
            if bits != 0 {
                let start = start.offset(x, 0);
                self.check_run(line, start, (bits.ilog2() + 1).into(), Node::LEAF_BYTES)?;
                self.builder.add_bits(start, bits);
            }
        }
        Ok(())
    }

    /// `state` is not 0, and has passed [`Self::checked_state`].
    pub(crate) fn add_state_run(
        &mut self,
        line: usize,
        start: Point,
        length: u64,
        state: u8,
    ) -> Result<(), ReadError> {
        let planes = (u8::BITS - (state - 1).leading_zeros()) as usize;
        self.check_run(line, start, length, Node::LEAF_BYTES + planes * size_of::<Block>())?;
        self.builder.add_state_run(start, length, state);
        Ok(())
    }

    /// Fails if the run leaves the world, or if its leaves would pass the limit on memory.
    #[inline]
    fn check_run(
        &mut self,
        line: usize,
        start: Point,
        length: u64,
        leaf_bytes: usize,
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
        self.check_memory(line, ((length / 64) as usize).saturating_mul(leaf_bytes))
    }

    /// Fails if `more` bytes on top of the cells so far would pass the limit.
    #[inline]
    pub(crate) fn check_memory(&self, line: usize, more: usize) -> Result<(), ReadError> {
        if self.builder.bytes().saturating_add(more) > self.memory {
            Err(ReadError::at(line, Limit::Memory))
        } else {
            Ok(())
        }
    }

    /// The cells that were added, moved right and down. Moving copies them.
    pub(crate) fn moved_cells(&mut self, dx: i64, dy: i64) -> Result<Cells, ReadError> {
        if self.builder.bytes() > self.memory / 2 {
            return Err(ReadError::new(Limit::Memory));
        }
        self.cells()?.moved(dx, dy).map_err(ReadError::new)
    }

    /// The cells that were added.
    pub(crate) fn cells(&mut self) -> Result<Cells, ReadError> {
        std::mem::take(&mut self.builder).finish_within(self.memory).map_err(ReadError::new)
    }

    /// A rule below the pattern that nothing names is most likely the pattern's own.
    fn check_unused_rule(&mut self) -> Result<(), ReadError> {
        let used = self.rule.transition().file().map(|file| file.name());
        let Some(carried) = self.carried_rule.filter(|carried| Some(carried.name) != used) else {
            return Ok(());
        };
        let name = text::quoted(carried.name);
        if !self.has_stated_rule && self.rule == Rule::LIFE {
            return Err(ReadError::new(format!(
                "the pattern names no rule, but {name} stands below it; put that name in its header"
            )));
        }
        self.warn(&format!(
            "the pattern does not name the rule {name} below it, which was skipped"
        ));
        self.losses.add("the rule below the pattern");
        Ok(())
    }

    /// Marks outside the grid play no part, and should not keep a file from opening.
    fn without_outside_marks(&mut self, cells: Cells) -> Cells {
        let area = self.rule.area();
        if cells.fits(area) || !self.rule.transition().has_marks() {
            return cells;
        }
        let outside = Pattern { cells: cells.without(area), rule: self.rule, ..Pattern::default() };
        if outside.population() > 0 {
            return cells;
        }
        self.warn("the marks outside the grid were dropped");
        self.losses.add("the marks outside the grid");
        cells.within(area)
    }

    pub(crate) fn finish(mut self, cells: Cells, format: Format) -> Result<Reading, ReadError> {
        if self.has_oversized_comments {
            return Err(ReadError::new(Limit::Memory));
        }
        if self.has_too_many_comments {
            return Err(ReadError::new("it holds more than 100,000 lines of comments, the limit"));
        }
        self.check_highest_state()?;
        let cells = self.without_outside_marks(cells);
        self.check_unused_rule()?;
        if let Some(skipped) = self.losses.skipped_text()
            && cells.bounds().is_none()
        {
            self.warn(&format!("there are no live cells, and {skipped} was skipped"));
        }
        let Self { rule, generation, about, warnings, losses, mut notation, .. } = self;
        let about = Arc::new(about);
        if let Some(Notation { remarks, .. }) = &mut notation
            && !remarks.text.is_empty()
        {
            remarks.about = about.clone();
            remarks.rule = rule;
        }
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
            pattern: Pattern { cells, rule, generation, about },
            format,
            warnings,
            lost_on_rewriting: losses.phrases(),
            notation,
        })
    }
}

/// Two whole numbers and nothing else, as in `-3 12` or `-3,12`.
pub(crate) fn parse_point(text: &str) -> Option<Point> {
    let mut numbers =
        text.split([' ', '\t', ',']).filter(|number| !number.is_empty()).map(str::parse);
    let point = Point::new(numbers.next()?.ok()?, numbers.next()?.ok()?);
    numbers.next().is_none().then_some(point)
}
