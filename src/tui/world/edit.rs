//! Every change that is not the passing of time. Each is one undo step, or is refused whole.

use std::sync::Arc;

use super::World;
use super::history::{Moment, Story};
use crate::cells::{Cells, Turn};
use crate::geometry::{Point, Rect};
use crate::limits::Limit;
use crate::pattern::Pattern;
use crate::rule::{Edges, Grid, Rule};
use crate::soup::Soup;
use crate::universe::Universe;

/// Why something was not done, in words for the user.
pub(in crate::tui) type Refusal = Box<dyn std::error::Error + Send + Sync>;

impl World {
    /// Makes `points` the opposite of what the first of them is. With `continues`, they are more
    /// of the last stroke, in its ink and its undo step.
    pub(in crate::tui) fn draw(
        &mut self,
        points: &[Point],
        continues: bool,
    ) -> Result<(), Refusal> {
        let (left, area) = (self.moment(), self.universe.rule().area());
        if !continues {
            let first = points
                .first()
                .filter(|&&first| area.contains(first))
                .ok_or("that is outside the grid")?;
            self.ink = !self.universe.get(*first);
        }
        let mut pattern = left.pattern.clone();
        let outcome = points.iter().filter(|&&point| area.contains(point)).try_for_each(|&point| {
            self.universe
                .set(point, self.ink)
                .map(|()| pattern.cells = pattern.cells.with(point, self.ink))
        });
        self.note_break(pattern.clone());
        self.commit(pattern, (!continues).then_some(left), true);
        Ok(outcome?)
    }

    /// Replaces the cells by what `change` makes of them.
    pub(in crate::tui) fn edit(
        &mut self,
        change: impl FnOnce(&Cells) -> Result<Cells, Limit>,
    ) -> Result<(), Refusal> {
        let left = self.moment();
        let pattern = Pattern { cells: change(&left.pattern.cells)?, ..left.pattern.clone() };
        if let Some(grid) = pattern.rule.grid().filter(|grid| !pattern.cells.fits(grid.rect())) {
            return Err(format!(
                "that does not fit the {} grid there; move it, or switch the edges off",
                grid.size()
            )
            .into());
        }
        self.change_to(pattern, left, true)
    }

    /// Turns the cells of `area` about its centre, and gives the area that they then fill.
    pub(in crate::tui) fn turn(&mut self, area: Rect, turn: Turn) -> Result<Rect, Refusal> {
        let turned = turn.rect(area);
        let (dx, dy) = (
            area.centre().x.saturating_sub(turned.centre().x),
            area.centre().y.saturating_sub(turned.centre().y),
        );
        self.edit(|cells| {
            Ok(cells.without(area).union(&cells.within(area).turned(turn).moved(dx, dy)?))
        })?;
        Ok(turned.offset(dx, dy))
    }

    /// Never drops a live cell: the pattern is centred if it has to be, or the rule refused.
    pub(in crate::tui) fn set_rule(&mut self, rule: Rule) -> Result<(), Refusal> {
        let left = self.moment();
        let size = rule.grid().map(Grid::size).unwrap_or_default();
        let pattern = left
            .pattern
            .clone()
            .fitted_to(rule)
            .map_err(|_| format!("the pattern does not fit a {size} grid"))?;
        // Trying rules on a soup is play, and should not push real work out of `--resume`.
        self.change_to(pattern, left, !self.story.is_soup || self.story.edit.is_some())
    }

    /// From dead to wrapped to no edges, and round again, to a grid of `size` if the cells fit it.
    pub(in crate::tui) fn next_edges(&mut self, size: (u64, u64)) -> Result<(), Refusal> {
        let (rule, cells) = (self.universe.rule(), self.pattern().cells);
        let grid = match rule.grid() {
            Some(grid) if grid.edges == Edges::Dead => Some(Grid { edges: Edges::WRAP, ..grid }),
            Some(_) => None,
            None => {
                let former = self
                    .story
                    .anchors
                    .iter()
                    .map(|anchor| &**anchor)
                    .chain(self.history.undo.last().map(|moment| &moment.pattern));
                let former = former
                    .filter_map(|pattern| pattern.rule.grid())
                    .map(|grid| Grid { edges: Edges::Dead, ..grid })
                    .next_back();
                let fitting = former
                    .into_iter()
                    .chain(Grid::new(size.0, size.1, Edges::Dead))
                    .find(|grid| cells.fits(grid.rect()));
                Some(
                    fitting
                        .or(Grid::around(cells.bounds(), Edges::Dead))
                        .ok_or("the pattern is too large for any bounded grid")?,
                )
            }
        };
        self.set_rule(rule.on(grid))
    }

    fn change_to(&mut self, pattern: Pattern, left: Moment, is_work: bool) -> Result<(), Refusal> {
        if pattern != left.pattern {
            self.replace_with(pattern.clone())?;
            self.commit(pattern, Some(left), is_work);
        }
        Ok(())
    }

    /// The universe has become `pattern`, and a new future starts from it.
    fn commit(&mut self, pattern: Pattern, left: Option<Moment>, is_work: bool) {
        if let Some(moment) = left {
            self.history.record(moment);
        }
        self.history.count(&pattern);
        self.history.forget_snapshots_from(pattern.generation);
        self.story.anchors.retain(|anchor| anchor.generation < pattern.generation);
        let pattern = Arc::new(pattern);
        if is_work {
            self.story.note_edit(pattern.clone());
        }
        self.story.anchors.push(pattern);
        self.history.keep_within_memory(&mut self.story);
    }

    pub(in crate::tui) fn open(&mut self, pattern: &Pattern) -> Result<(), Refusal> {
        self.start_anew(Universe::with_settings(pattern, self.universe.settings())?, false);
        Ok(())
    }

    pub(in crate::tui) fn clear(&mut self) -> Result<(), Refusal> {
        self.open(&Pattern { rule: self.universe.rule(), ..Pattern::default() })
    }

    /// A new soup under the same transition. A grid keeps its size unless `resize` is set or it is too
    /// large to fill; otherwise the soup is of `size`.
    pub(in crate::tui) fn randomize(
        &mut self,
        soup: Soup,
        size: (u64, u64),
        resize: bool,
    ) -> Result<(), Refusal> {
        let (rule, settings) = (self.universe.rule(), self.universe.settings());
        let sow = |grid: Option<Grid>| {
            Universe::from_soup(
                soup,
                grid.map_or(Rect::centred(size.0, size.1), Grid::rect),
                rule.on(grid),
                settings,
            )
        };
        let resizes = |grid: &Grid| {
            resize && self.story.is_soup && matches!(grid.edges, Edges::Dead | Edges::WRAP)
        };
        let own = rule
            .grid()
            .filter(|grid| grid.is_finite() && !resizes(grid))
            .and_then(|grid| sow(Some(grid)).ok());
        let edges = match rule.grid() {
            None if self.story.is_soup => None,
            Some(Grid { edges: Edges::WRAP, .. }) => Some(Edges::WRAP),
            _ => Some(Edges::Dead),
        };
        let universe =
            own.map_or_else(|| sow(edges.and_then(|edges| Grid::new(size.0, size.1, edges))), Ok)?;
        self.start_anew(universe, true);
        Ok(())
    }

    fn start_anew(&mut self, universe: Universe, is_soup: bool) {
        self.begin_step();
        let start = universe.pattern();
        self.universe = universe;
        self.history.count(&start);
        self.history.forget_snapshots_from(0);
        self.story = Story::new(start.clone(), self.history.new_lineage(), is_soup);
        self.note_break(start);
        self.history.keep_within_memory(&mut self.story);
    }
}
