//! What `run --every` and `run --explain` print on the way to the result.

use std::io::Write;

use anyhow::bail;
use serde::Serialize;

use super::json::json_line;
use crate::analysis::explain::{Counts, why_no_first_pass};
use crate::geometry::{Point, Rect};
use crate::universe::Universe;

/// The most rows and columns of values that `--explain` prints.
const LONGEST_SIDE: u64 = 200;

/// Standard output, as a sequence of sections.
pub(super) struct Transcript<W> {
    out: W,
    style: Style,
    has_begun: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// Each section has a heading, and an empty line parts it from the last.
    Headings,
    /// Like `Headings`, but each generation brings its own.
    OwnHeadings,
    /// Each section is one line of JSON.
    JsonLines,
}

/// A number for each cell of an area.
#[derive(Serialize)]
struct Explanation {
    generation: u64,
    x: i64,
    y: i64,
    #[serde(flatten)]
    numbers: Numbers,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Numbers {
    /// The values after the counting stepper's first pass.
    FirstPass(Vec<Vec<i32>>),
    /// For a rule that the counting stepper does not run.
    LiveNeighbours(Vec<Vec<i32>>),
}

impl<W: Write> Transcript<W> {
    pub(super) fn new(out: W, style: Style) -> Self {
        Self { out, style, has_begun: false }
    }

    /// Prints the heading of a generation, and gives the place to write that generation to.
    pub(super) fn begin_generation(&mut self, generation: u64) -> anyhow::Result<&mut W> {
        let heading = format!("Generation {generation}:\n");
        self.begin_section(if self.style == Style::OwnHeadings { "" } else { &heading })?;
        Ok(&mut self.out)
    }

    pub(super) fn explain(&mut self, universe: &Universe) -> anyhow::Result<()> {
        let area = explained_area(universe)?;
        let counts = Counts::of(universe, area);
        anyhow::ensure!(
            !counts.is_too_large(),
            "--explain cannot count so wide a neighbourhood for so many cells"
        );
        let generation = universe.generation();
        let numbers = if why_no_first_pass(universe.rule().transition()).is_none() {
            self.begin_section(&format!(
                "First pass over generation {generation} (alive: 1 + live neighbours; dead: 0 - live neighbours):\n"
            ))?;
            Numbers::FirstPass(rows(area, |cell| counts.value(cell).map(i32::from)))
        } else {
            self.begin_section(&format!("Live neighbours in generation {generation}:\n"))?;
            Numbers::LiveNeighbours(rows(area, |cell| Some(counts.live_neighbours(cell)? as i32)))
        };
        let text = if self.style == Style::JsonLines {
            json_line(&Explanation { generation, x: area.left, y: area.top, numbers })?
        } else {
            let (Numbers::FirstPass(rows) | Numbers::LiveNeighbours(rows)) = numbers;
            let widest = rows.iter().flatten().map(|value| value.to_string().len()).max();
            let width = widest.unwrap_or(0).max(2);
            rows.iter().map(|row| aligned(row, width)).collect()
        };
        self.out.write_all(text.as_bytes())?;
        Ok(self.out.flush()?)
    }

    fn begin_section(&mut self, heading: &str) -> anyhow::Result<()> {
        if self.style != Style::JsonLines {
            let gap = if self.has_begun { "\n" } else { "" };
            write!(self.out, "{gap}{heading}")?;
        }
        self.has_begun = true;
        Ok(())
    }
}

fn rows(area: Rect, number: impl Fn(Point) -> Option<i32>) -> Vec<Vec<i32>> {
    let row = |y| (area.left..=area.right).filter_map(|x| number(Point::new(x, y))).collect();
    (area.top..=area.bottom).map(row).collect()
}

fn aligned(row: &[i32], width: usize) -> String {
    let values: Vec<String> = row.iter().map(|value| format!("{value:>width$}")).collect();
    values.join(" ") + "\n"
}

/// The whole grid, or else the live cells and their neighbours. Fails if that is too large to print.
pub(super) fn explained_area(universe: &Universe) -> anyhow::Result<Rect> {
    let inside = universe.rule().area();
    let range = universe.rule().transition().range().into();
    let near = universe.bounds().map_or(Rect::centred(1, 1), |bounds| bounds.grown(range));
    let area = match universe.rule().grid() {
        Some(grid) if grid.is_finite() => inside,
        // Across a strip, a neighbour may be on the far side.
        Some(grid) if grid.width > 0 => Rect { left: inside.left, right: inside.right, ..near },
        Some(_) => Rect { top: inside.top, bottom: inside.bottom, ..near },
        None => near,
    };
    let (width, height) = (area.width(), area.height());
    if width.max(height) > LONGEST_SIDE {
        bail!(
            "--explain prints at most {LONGEST_SIDE}x{LONGEST_SIDE} values, and generation {} needs {width}x{height}; \
             on the screen, the key e explains any part of a pattern",
            universe.generation()
        );
    }
    Ok(area)
}
