//! Finds the copies of a part in a pattern, and replaces them.
//!
//! A *copy* is any phase of the part, in any orientation that the part's rule allows, with no other
//! live cell among the eight neighbours of its cells. States must be equal, but the marks of History
//! and Super are overlooked. [`part`] lists the forms that a copy can take, and [`scan`] looks for
//! them in the tree.

mod part;
mod replace;
mod scan;

use rustc_hash::FxHashSet;

pub(crate) use part::Part;
pub(crate) use replace::replaced;

use super::objects::stepper::{self, Cell};
use crate::cells::Cells;
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit};
use crate::pattern::Pattern;
use crate::rule::{Edges, Grid, Orientation, Rule};

/// More copies than this are counted, but not listed.
pub(crate) const MOST_LISTED: usize = 250_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unfinished {
    #[error("interrupted")]
    Interrupted,
    #[error("the part has no live cells")]
    EmptyPart,
    #[error(
        "a part may be 2^20 cells across, and have 2^21 cells in all its phases and orientations"
    )]
    LargePart,
    #[error("copies cannot be found among triangles")]
    Triangles,
    #[error("cells lie near the edge of a {0}, across which copies cannot be followed")]
    Edge(&'static str),
    #[error("the part would reach around the grid, and touch itself")]
    SmallGrid,
    #[error(transparent)]
    Limit(#[from] Limit),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Copies {
    /// At most [`MOST_LISTED`], in the reading order of their corners.
    pub(crate) listed: Vec<Match>,
    pub(crate) count: u128,
}

/// One copy. Where several turns and phases look alike, it has the earliest phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Match {
    /// Where edges wrap, the corner lies in the grid, and the rest may hang over.
    pub(crate) bounds: Rect,
    pub(crate) turn: Orientation,
    /// The generations from the part to this copy.
    pub(crate) phase: u32,
    form: u32,
}

impl Match {
    /// `rule` is that of the pattern in which `part` was found.
    pub(crate) fn cells(&self, part: &Part, rule: Rule) -> impl Iterator<Item = Cell> {
        let form = &part.forms[self.form as usize];
        let first = self.first_cell(part);
        form.cells.iter().filter_map(move |&(place, state)| {
            Some((rule.resolve(first.offset(place.x, place.y))?, state))
        })
    }

    fn first_cell(&self, part: &Part) -> Point {
        self.bounds.corner().offset(-part.forms[self.form as usize].bounds.left, 0)
    }
}

pub(crate) fn find(
    part: &Part,
    pattern: &Pattern,
    interrupt: &Interrupt,
) -> Result<Copies, Unfinished> {
    find_with_progress(part, pattern, interrupt, &|_| {})
}

/// Tells `progress` what part of the cells has been looked at.
pub(crate) fn find_with_progress(
    part: &Part,
    pattern: &Pattern,
    interrupt: &Interrupt,
    progress: &dyn Fn(f64),
) -> Result<Copies, Unfinished> {
    let cells = pattern.unmarked_cells();
    let Some(bounds) = cells.bounds() else { return Ok(Copies::default()) };
    let is_near = |grid: &Grid| !grid.rect().encloses(bounds.grown(part.reach));
    let joined = pattern.rule.grid().filter(|grid| grid.edges != Edges::Dead).filter(is_near);
    let mut matches = match joined {
        None => scan::scan(part, &cells, pattern, interrupt, progress)?,
        Some(grid) if grid.edges == Edges::WRAP => {
            let mut matches =
                scan::scan(part, &unrolled(&cells, grid, part)?, pattern, interrupt, progress)?;
            settle_on_torus(&mut matches, part, pattern.rule, grid);
            matches
        }
        Some(grid) => return Err(Unfinished::Edge(grid.edges.description())),
    };
    matches.listed.sort_unstable_by_key(|copy| (copy.bounds.top, copy.bounds.left, copy.form));
    Ok(matches)
}

/// For the benchmarks: counts the copies of `part` in a pattern.
#[cfg(feature = "program")]
pub fn copy_counter(part: &Pattern) -> Option<impl Fn(&Pattern) -> Option<u128> + use<>> {
    let never = Interrupt::default();
    let part = Part::of(part, Default::default(), &never).ok()?;
    Some(move |pattern: &Pattern| Some(find(&part, pattern, &never).ok()?.count))
}

/// The cells of a torus, with a border of those that lie across its edges.
fn unrolled(cells: &Cells, grid: Grid, part: &Part) -> Result<Cells, Unfinished> {
    let spans_grid = |bounds: Rect| {
        bounds.width() == u64::from(grid.width) || bounds.height() == u64::from(grid.height)
    };
    if part.forms.iter().any(|form| spans_grid(form.bounds)) {
        return Err(Unfinished::SmallGrid);
    }
    let wanted = grid.rect().grown(part.reach);
    let mut unrolled = cells.clone();
    for way in Point::default().neighbours() {
        let (dx, dy) = (way.x * i64::from(grid.width), way.y * i64::from(grid.height));
        if (dx, dy) != (0, 0) {
            unrolled = unrolled.union(&cells.within(wanted.offset(-dx, -dy)).moved(dx, dy)?);
        }
    }
    Ok(unrolled)
}

/// Brings each corner into the grid. A part in pieces that reaches halfway round can be read from
/// the same cells in two ways, of which one is kept.
fn settle_on_torus(matches: &mut Copies, part: &Part, rule: Rule, grid: Grid) {
    let reaches_halfway = |side: u32| side != 0 && 2 * part.reach > i64::from(side);
    let may_repeat = reaches_halfway(grid.width) || reaches_halfway(grid.height);
    let mut seen = FxHashSet::default();
    let before = matches.listed.len();
    matches.listed.retain_mut(|copy| {
        let corner = grid.resolve(copy.bounds.corner()).unwrap_or(copy.bounds.corner());
        copy.bounds = Rect::at(corner, copy.bounds.width(), copy.bounds.height());
        !may_repeat || {
            let mut cells: Vec<Cell> = copy.cells(part, rule).collect();
            stepper::sort(&mut cells);
            seen.insert(cells)
        }
    });
    matches.count -= (before - matches.listed.len()) as u128;
}

#[cfg(test)]
mod tests;
