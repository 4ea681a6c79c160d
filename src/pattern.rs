//! A pattern: cells, with everything that a file says about them.

use std::sync::Arc;

use crate::cells::Cells;
use crate::geometry::{Point, Rect};
use crate::limits::Limit;
use crate::rule::Rule;
use crate::text::grouped;

/// Live cells at their positions, with a rule, a generation and a description.
///
/// Under a History or Super rule the odd states are alive, and the others are marks. Under any
/// other rule, "alive" means any state but 0.
///
/// A pattern is a value, and cheap to clone however large it is. It does not evolve: a
/// [`Universe`](crate::universe::Universe) does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    /// Always inside the rule's grid.
    pub(crate) cells: Cells,
    pub(crate) rule: Rule,
    pub(crate) generation: u64,
    pub(crate) about: Arc<About>,
}

/// What people have written about a pattern. It holds no control characters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct About {
    pub(crate) name: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) comments: Vec<String>,
}

impl About {
    pub(crate) fn is_empty(&self) -> bool {
        self.name.is_none() && self.author.is_none() && self.comments.iter().all(String::is_empty)
    }
}

impl Pattern {
    /// A pattern at generation 0 in which `cells` are alive.
    ///
    /// # Errors
    /// If a cell lies outside the rule's grid, or beyond the limit of the coordinates.
    pub fn new(rule: Rule, cells: impl IntoIterator<Item = Point>) -> Result<Self, Limit> {
        let cells: Vec<Point> = cells.into_iter().collect();
        if !cells.iter().all(|&cell| Rect::WORLD.contains(cell)) {
            return Err(Limit::Coordinates);
        }
        Self { cells: cells.into_iter().collect(), ..Self::default() }.with_rule(rule)
    }

    /// The same cells under another rule. Of the states that it lacks, live ones become state 1
    /// and the others state 0.
    ///
    /// # Errors
    /// If a cell lies outside the rule's grid, or the rule cannot run on that grid.
    pub fn with_rule(self, rule: Rule) -> Result<Self, Limit> {
        rule.check_grid().map_err(|_| Limit::Edges)?;
        let cells = self.cells_under(rule);
        if cells.fits(rule.area()) { Ok(Self { cells, rule, ..self }) } else { Err(Limit::Grid) }
    }

    /// A state is kept if it means the same under `rule`. Any other becomes 1 if it is live, or else 0.
    pub(crate) fn cells_under(&self, rule: Rule) -> Cells {
        let (old, new) = (self.rule.transition(), rule.transition());
        self.cells.map_states(|state| {
            let means_the_same =
                old.has_marks() == new.has_marks() && u16::from(state) < new.states();
            if means_the_same { state } else { old.is_live(state).into() }
        })
    }

    /// In two states: all that is not in state 0, but for the marks of History and Super.
    pub(crate) fn live_cells(&self) -> Cells {
        let has_marks = self.rule.transition().has_marks();
        self.cells.map_states(|state| if has_marks { state % 2 } else { 1 })
    }

    /// Like [`Pattern::live_cells`], but may keep the states, which takes no work.
    pub(crate) fn unmarked_cells(&self) -> Cells {
        if self.rule.transition().has_marks() { self.live_cells() } else { self.cells.clone() }
    }

    /// Like [`Pattern::with_rule`], but centres the cells if they fit the grid only that way.
    pub(crate) fn fitted_to(self, rule: Rule) -> Result<Self, Limit> {
        if self.cells_under(rule).fits(rule.area()) {
            self.with_rule(rule)
        } else {
            self.centred()?.with_rule(rule)
        }
    }

    pub(crate) fn centred(self) -> Result<Self, Limit> {
        Ok(Self { cells: self.cells.centred_on(Point::default())?, ..self })
    }

    /// The cells of `area` alone on the plane, with no description.
    pub(crate) fn excerpt(&self, area: Rect) -> Self {
        let cells = self.cells.within(area);
        let rule = self.rule.on(None);
        Self { cells, rule, generation: self.generation, ..Self::default() }
    }

    /// The rule, with the bounded grid if there is one.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The generation that the cells belong to.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.unmarked_cells().population()
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        self.unmarked_cells().bounds()
    }

    /// Whether the cell at `point` is alive.
    pub fn get(&self, point: Point) -> bool {
        self.rule.is_alive(self.state(point))
    }

    /// The state of the cell at `point`, from 0 up to one less than [`Rule::states`].
    pub fn state(&self, point: Point) -> u8 {
        self.cells.state(point)
    }

    /// The live cells inside `area`, in reading order. This takes memory for each cell, so
    /// look at [`Pattern::population`] before asking for all of [`Pattern::bounds`].
    pub fn cells_in(&self, area: Rect) -> impl Iterator<Item = Point> + use<> {
        self.excerpt(area).unmarked_cells().points().into_iter()
    }

    /// The name that the file gave.
    pub fn name(&self) -> Option<&str> {
        self.about.name.as_deref()
    }

    /// The author that the file gave.
    pub fn author(&self) -> Option<&str> {
        self.about.author.as_deref()
    }

    /// The file's comments, a line each.
    pub fn comments(&self) -> &[String] {
        &self.about.comments
    }

    /// A table of facts, then the comments. `format` is that of the pattern's file.
    pub(crate) fn description(&self, format: Option<&str>) -> Vec<String> {
        let rule = match self.rule.transition().name() {
            Some(name) => format!("{} ({name})", self.rule),
            None => self.rule.to_string(),
        };
        let size =
            |bounds: Rect| format!("{}x{} at {}", bounds.width(), bounds.height(), bounds.corner());
        let facts = [
            ("name", self.about.name.clone()),
            ("author", self.about.author.clone()),
            ("rule", Some(rule)),
            (
                "grid",
                self.rule
                    .grid()
                    .map(|grid| format!("{}, {}", grid.size(), grid.edges.description())),
            ),
            ("size", Some(self.bounds().map_or("empty".to_owned(), size))),
            ("population", Some(grouped(self.population()))),
            ("generation", (self.generation > 0).then(|| grouped(self.generation))),
            ("format", format.map(str::to_owned)),
        ];
        let mut lines = Vec::new();
        for (label, value) in facts {
            if let Some(value) = value {
                lines.push(format!("{label:12}{value}"));
            }
        }
        if !self.comments().is_empty() {
            lines.push(String::new());
            lines.extend_from_slice(self.comments());
        }
        lines
    }
}
