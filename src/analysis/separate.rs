//! Splits cells into groups that do not affect each other.
//!
//! Distance cannot tell: two blocks a cell apart are independent, while the quarters of a pulsar
//! are not. So the cells are run with a label each. A cell that lives joins the labels of all that
//! made it. A cell that stays dead joins those around it only if one group alone would have
//! brought it to life.

use rustc_hash::FxHashMap;

use crate::geometry::Point;
use crate::limits::Interrupt;
use crate::rule::Rule;

type Labelled = Vec<(Point, u32)>;

/// Which cells join the labels around them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum JoinAt {
    LiveCells,
    /// Also the dead cells that one group alone would have brought to life.
    LiveAndSuppressedCells,
}

/// The cells `window` generations after `generation`, in groups that then run for `window` more
/// exactly as they would alone. `window` is even. `None` if interrupted.
pub(super) fn separate(
    cells: &[Point],
    rule: Rule,
    generation: u64,
    window: u64,
    interrupt: &Interrupt,
) -> Option<Vec<Vec<Point>>> {
    let mut groups =
        Groups { parents: (0..cells.len() as u32).collect(), joins: 0, rule, generation };
    // A spark in the starting cells may touch nothing. After one run it has died, and the sparks
    // that are left carry the label of the object that made them.
    let later = groups.run(
        cells.iter().copied().zip(0..).collect(),
        window,
        JoinAt::LiveCells,
        interrupt,
    )?;
    loop {
        let joins = groups.joins;
        groups.run(later.clone(), window, JoinAt::LiveAndSuppressedCells, interrupt)?;
        if groups.joins == joins {
            break;
        }
    }
    let mut members = FxHashMap::<u32, Vec<Point>>::default();
    for (cell, label) in later {
        members.entry(groups.find(label)).or_default().push(cell);
    }
    let mut members: Vec<_> = members.into_values().collect();
    for group in &mut members {
        group.sort_unstable_by_key(|cell| (cell.y, cell.x));
    }
    Some(members)
}

/// A union-find over the labels.
struct Groups {
    parents: Vec<u32>,
    joins: usize,
    rule: Rule,
    generation: u64,
}

/// The labels in a cell's 3x3 square.
#[derive(Default)]
struct Surroundings {
    own: Option<u32>,
    neighbours: [u32; 8],
    count: u8,
}

impl Groups {
    fn find(&mut self, mut label: u32) -> u32 {
        while self.parents[label as usize] != label {
            let grandparent = self.parents[self.parents[label as usize] as usize];
            self.parents[label as usize] = grandparent;
            label = grandparent;
        }
        label
    }

    fn join(&mut self, a: u32, b: u32) -> u32 {
        let (a, b) = (self.find(a), self.find(b));
        self.joins += usize::from(a != b);
        self.parents[b as usize] = a;
        a
    }

    fn run(
        &mut self,
        mut cells: Labelled,
        generations: u64,
        join_at: JoinAt,
        interrupt: &Interrupt,
    ) -> Option<Labelled> {
        for time in 0..generations {
            if interrupt.is_due() {
                return None;
            }
            cells = self.step(&cells, time, join_at);
        }
        Some(cells)
    }

    fn step(&mut self, cells: &Labelled, time: u64, join_at: JoinAt) -> Labelled {
        let rule = self.rule;
        let transition = rule.transition().at(self.generation.wrapping_add(time));
        let Some(transition) = transition.counts() else { return cells.clone() };
        let mut squares = FxHashMap::<Point, Surroundings>::default();
        for &(cell, label) in cells {
            let label = self.find(label);
            squares.entry(cell).or_default().own = Some(label);
            for neighbour in cell.neighbours().into_iter().filter_map(|place| rule.resolve(place)) {
                let square = squares.entry(neighbour).or_default();
                square.neighbours[usize::from(square.count % 8)] = label;
                square.count = (square.count + 1).min(8);
            }
        }
        let mut next = Vec::new();
        for (cell, Surroundings { own, neighbours, count }) in squares {
            let neighbours = &neighbours[..count.into()];
            let labels = || neighbours.iter().copied().chain(own);
            let lives_with = |label| {
                transition.next(
                    own == Some(label),
                    neighbours.iter().filter(|&&other| other == label).count() as u8,
                )
            };
            let lives = transition.next(own.is_some(), count);
            if lives || (join_at == JoinAt::LiveAndSuppressedCells && labels().any(lives_with)) {
                let label = labels().reduce(|a, b| self.join(a, b));
                if lives && let Some(label) = label {
                    next.push((cell, label));
                }
            }
        }
        next
    }
}
