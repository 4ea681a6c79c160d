//! Looks for an early and small part of a pattern that makes one of its objects.
//!
//! It goes back from the birth a generation at a time. In each it takes the clusters near those
//! that were needed a generation later, and drops every one without which the object is still
//! made. Of all these moments it prefers one that is early, and has few pieces with known names.

use super::birth::{Ending, Lifeline, births};
use super::pieces::{Namer, Pieces};
use super::{Predecessor, Tracer, Untraceable};
use crate::analysis::objects::clusters::cell_clusters;
use crate::analysis::objects::stepper::{self, Cell};
use crate::analysis::verdict::marks;
use crate::geometry::Rect;
use crate::pattern::Pattern;
use crate::universe::Universe;

/// The most generations by which a predecessor comes before the birth.
const LONGEST_LEAD: u64 = 160;
/// Once this many cells are needed, it is not worth going further back.
const MOST_CELLS: usize = 300;
/// In cells times generations: about a second. It is counted, so that every machine gives
/// the same answer.
const MOST_WORK: u128 = 100_000_000;
/// The ages at which a trial checks that the debris has spared the object.
const AGES_CHECKED: [u64; 6] = [0, 2, 8, 32, 128, 400];
/// How many of the best moments are run to their end, before the whole pattern is taken instead.
const MOST_PROOFS: usize = 12;

/// `None` if the object is there from the start.
pub(super) fn find(
    start: &Pattern,
    life: &Lifeline,
    born: u64,
    tracer: Tracer,
) -> Result<Option<Predecessor>, Untraceable> {
    let mut universe = tracer.universe(start)?;
    let first = born.saturating_sub(LONGEST_LEAD).max(start.generation);
    universe.advance_until(first - start.generation, tracer.interrupt)?;
    let mut past = Vec::new();
    for _ in first..born {
        tracer.check_interrupt()?;
        past.push(Pattern { about: Default::default(), ..marks::plain_pattern(&universe) });
        universe.advance(1)?;
    }
    let Some(latest) = past.last() else { return Ok(None) };

    let mut search = Search { universe, life, born, tracer, work: 0, proven: None };
    let mut namer = Namer::new(start.rule.transition());
    let mut moments = search.moments(&past, &mut namer)?;
    moments.sort_by(|a, b| a.cost(born).total_cmp(&b.cost(born)));
    for Moment { whole, pieces } in moments.into_iter().take(MOST_PROOFS) {
        // What has no name loses nothing by losing cells.
        let singles = pieces.unnamed.iter().map(|&cell| vec![cell]).collect();
        let thinned = search.pruned(whole, &pieces.named_cells(), singles)?;
        for cells in [thinned, pieces.cells()] {
            let pattern = part_of(whole, &cells);
            if search.is_proved(&pattern)? {
                let pieces = namer.pieces(&cells, whole.generation).to_string();
                return search.replayed(pattern, pieces).map(Some);
            }
        }
    }
    // The whole of a generation has been run already.
    search.replayed(latest.clone(), "the whole pattern".to_owned()).map(Some)
}

/// A generation, and those of its cells that are needed.
struct Moment<'a> {
    whole: &'a Pattern,
    pieces: Pieces,
}

impl Moment<'_> {
    /// Lower is better. Beyond some thirty generations, being earlier is worth little.
    fn cost(&self, born: u64) -> f64 {
        let lead = (born - self.whole.generation) as f64;
        self.pieces.intricacy() as f64 / (lead.min(32.0).sqrt() + lead / 100.0)
    }
}

struct Search<'a> {
    /// Used for every trial.
    universe: Universe,
    life: &'a Lifeline,
    born: u64,
    tracer: Tracer<'a>,
    work: u128,
    /// The earliest cells so far that passed their trial. Whatever turns into them passes too.
    proven: Option<Pattern>,
}

impl Search<'_> {
    fn moments<'p>(
        &mut self,
        past: &'p [Pattern],
        namer: &mut Namer,
    ) -> Result<Vec<Moment<'p>>, Untraceable> {
        let mut moments: Vec<Moment> = Vec::new();
        let mut needed = Vec::from_iter(self.life.cells_at(self.born));
        for (done, whole) in past.iter().rev().enumerate() {
            let range = i64::from(whole.rule.transition().range());
            needed = self.parents(whole, &needed, range)?;
            for reach in [2 * range, range] {
                needed = self.pruned(whole, &[], cell_clusters(&needed, reach))?;
            }
            self.proven = Some(part_of(whole, &needed));
            let pieces = namer.pieces(&needed, whole.generation);
            // A spaceship on its way is best shown just before it arrives.
            if !moments.last().is_some_and(|later| later.pieces.are_same_objects(&pieces)) {
                moments.push(Moment { whole, pieces });
            }
            if needed.len() > MOST_CELLS || self.work > MOST_WORK {
                break;
            }
            let spent = self.work as f64 / MOST_WORK as f64;
            (self.tracer.progress)(spent.max(done as f64 / past.len() as f64));
        }
        Ok(moments)
    }

    /// The clusters of `whole` that lie near `children`: as near as will make the object.
    fn parents(
        &mut self,
        whole: &Pattern,
        children: &[Cell],
        range: i64,
    ) -> Result<Vec<Cell>, Untraceable> {
        let all = whole.cells.points_with_states();
        let clusters = cell_clusters(&all, 2 * range);
        for distance in [1, 3, 8, 20, 50] {
            let is_near = |cluster: &&Vec<Cell>| {
                let bounds = Rect::around(cluster.iter().map(|&(place, _)| place));
                let near = bounds.map(|bounds| bounds.grown(distance * range));
                near.is_some_and(|near| children.iter().any(|&(child, _)| near.contains(child)))
            };
            let mut cells = Vec::from_iter(clusters.iter().filter(is_near).flatten().copied());
            stepper::sort(&mut cells);
            if self.makes_it(whole, &cells)? {
                return Ok(cells);
            }
        }
        Ok(all)
    }

    /// `kept`, and those of `groups` that it cannot do without, in reading order. Many groups are
    /// dropped in batches at first.
    fn pruned(
        &mut self,
        whole: &Pattern,
        kept: &[Cell],
        mut groups: Vec<Vec<Cell>>,
    ) -> Result<Vec<Cell>, Untraceable> {
        let mut batch = groups.len();
        while batch > 0 {
            batch = (batch / 8).max(1);
            let mut index = 0;
            while index < groups.len() && self.work <= 2 * MOST_WORK {
                let end = groups.len().min(index + batch);
                let rest = groups[..index].iter().chain(&groups[end..]).flatten().chain(kept);
                if self.makes_it(whole, &Vec::from_iter(rest.copied()))? {
                    groups.drain(index..end);
                } else {
                    index = end;
                }
            }
            batch -= usize::from(batch == 1);
        }
        let mut cells = [&groups.concat(), kept].concat();
        stepper::sort(&mut cells);
        Ok(cells)
    }

    /// A quick trial of some cells of `whole`, which looks at a few generations only.
    fn makes_it(&mut self, whole: &Pattern, cells: &[Cell]) -> Result<bool, Untraceable> {
        self.tracer.check_interrupt()?;
        self.universe.restore(&part_of(whole, cells))?;
        if let Some(proven) = self.proven.as_ref().filter(|it| it.generation > whole.generation) {
            self.universe.advance(proven.generation - whole.generation)?;
            if marks::plain_pattern(&self.universe).cells == proven.cells {
                return Ok(true);
            }
        }
        let later = AGES_CHECKED.map(|age| (self.born.saturating_add(age), true));
        for (generation, should_be_there) in [(self.born - 1, false)].into_iter().chain(later) {
            let generations = generation - self.universe.generation();
            self.universe.advance_until(generations, self.tracer.interrupt)?;
            self.tracer.check_interrupt()?;
            self.work += u128::from(generations + 10) * (self.universe.population() + 50);
            if self.life.is_clear_in(&self.universe) != should_be_there {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn replayed(&mut self, pattern: Pattern, pieces: String) -> Result<Predecessor, Untraceable> {
        self.universe.restore(&pattern)?;
        let mut reaction = Vec::new();
        for _ in pattern.generation..self.born {
            reaction.push(marks::plain_pattern(&self.universe).cells);
            self.universe.advance(1)?;
        }
        Ok(Predecessor { pattern, pieces, reaction })
    }

    /// Runs `pattern` until it has settled, to see that the object is born on time and stays.
    fn is_proved(&self, pattern: &Pattern) -> Result<bool, Untraceable> {
        let tracer = Tracer { progress: &|_| {}, ..self.tracer };
        let ending = match Ending::of(pattern, tracer) {
            Err(Untraceable::Grows | Untraceable::Unsettled) => return Ok(false),
            ending => ending?,
        };
        let settled = ending.ash.generation.max(self.born);
        Ok(births(pattern, std::slice::from_ref(self.life), settled, tracer)? == [Some(self.born)])
    }
}

fn part_of(whole: &Pattern, cells: &[Cell]) -> Pattern {
    Pattern { cells: cells.iter().copied().collect(), ..whole.clone() }
}
