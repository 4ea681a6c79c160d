//! Where an object came from: its birth, and a predecessor that makes it.
//!
//! An object is born in the first generation from which it stands clear of other cells for good.
//! A predecessor is a part of an earlier generation that, alone, gives the same birth.

mod birth;
mod pieces;
mod predecessor;
#[cfg(test)]
mod tests;

use std::fmt;

use self::birth::{Ending, Lifeline, births};
use crate::analysis::DEFAULT_LIMIT;
use crate::analysis::objects::census::Object;
use crate::analysis::objects::names;
use crate::analysis::objects::orbit::Orbit;
use crate::analysis::verdict::marks;
use crate::cells::Cells;
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit};
use crate::pattern::Pattern;
use crate::text::{counted, grouped};
use crate::universe::{Settings, Universe};

/// Which object of the settled pattern to trace.
pub(crate) enum Wanted {
    /// The first copy of this that is made.
    Like(Pattern),
    /// The one at or next to a cell, in this generation or else when the pattern has settled.
    At(Point, Option<u64>),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Untraceable {
    #[error(transparent)]
    Limit(#[from] Limit),
    #[error("interrupted")]
    Interrupted,
    #[error("the pattern grows for ever, and only what settles can be traced")]
    Grows,
    #[error(
        "the pattern does not settle into objects within {} generations and {} cells",
        grouped(DEFAULT_LIMIT),
        grouped(birth::MOST_CELLS)
    )]
    Unsettled,
    #[error("what is to be traced is no still life, oscillator or spaceship of this rule")]
    NoObject,
    #[error("the pattern does not leave that object")]
    NotLeft,
    #[error("no object at {},{} stays for good", .0.x, .0.y)]
    NothingAt(Point),
    #[error("that object never stands clear of its neighbours")]
    NeverClear,
}

/// It prints as a sentence about the birth.
pub(crate) struct Trace {
    pub(crate) apgcode: Option<String>,
    pub(crate) name: Option<String>,
    pub(crate) born: u64,
    /// The box around it at birth.
    pub(crate) bounds: Rect,
    /// `None` if it is there from the start.
    pub(crate) predecessor: Option<Predecessor>,
    life: Lifeline,
}

pub(crate) struct Predecessor {
    pub(crate) pattern: Pattern,
    /// Such as "a pi-heptomino, a block and 9 other cells".
    pub(crate) pieces: String,
    /// What it is, alone, in each generation before the birth.
    reaction: Vec<Cells>,
}

impl Trace {
    /// The name, or what stands in for one.
    fn label(&self) -> &str {
        self.name.as_deref().or(self.apgcode.as_deref()).unwrap_or("object")
    }

    /// The cells of the reaction, and from the birth on those of the object. `None` before the
    /// predecessor.
    pub(crate) fn cells_at(&self, generation: u64) -> Option<Cells> {
        if generation >= self.born {
            let cells = self.life.cells_at(generation);
            return Some(cells.filter(|&(place, _)| Rect::WORLD.contains(place)).collect());
        }
        let Predecessor { pattern, reaction, .. } = self.predecessor.as_ref()?;
        reaction.get(generation.checked_sub(pattern.generation)? as usize).cloned()
    }

    /// The box around the predecessor and the newborn object.
    pub(crate) fn scene(&self) -> Rect {
        let earlier = self.predecessor.as_ref().and_then(|it| it.pattern.bounds());
        earlier.map_or(self.bounds, |earlier| earlier.union(self.bounds))
    }

    /// Such as "from a glider and a block, 31 generations before".
    pub(crate) fn origin(&self) -> Option<String> {
        let Predecessor { pattern, pieces, .. } = self.predecessor.as_ref()?;
        let lead = counted(self.born - pattern.generation, "generation");
        Some(format!("from {pieces}, {lead} before"))
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} at {},{}: ", self.label(), self.bounds.left, self.bounds.top)?;
        match self.predecessor {
            Some(_) => write!(f, "born in generation {}", grouped(self.born)),
            None => f.write_str("there from the start"),
        }
    }
}

/// What every stage of the work needs.
#[derive(Clone, Copy)]
struct Tracer<'a> {
    settings: Settings,
    interrupt: &'a Interrupt,
    progress: &'a dyn Fn(f64),
}

impl Tracer<'_> {
    fn check_interrupt(&self) -> Result<(), Untraceable> {
        if self.interrupt.is_due() { Err(Untraceable::Interrupted) } else { Ok(()) }
    }

    fn universe(&self, pattern: &Pattern) -> Result<Universe, Limit> {
        Universe::with_settings(pattern, self.settings)
    }
}

/// Tells `progress` what part of the longest possible work is done.
pub(crate) fn trace(
    pattern: &Pattern,
    wanted: &Wanted,
    settings: Settings,
    interrupt: &Interrupt,
    progress: &dyn Fn(f64),
) -> Result<Trace, Untraceable> {
    let settings = settings.for_single_steps();
    let start = marks::simplified(pattern, settings)?;
    let settling = Tracer { settings, interrupt, progress: &|part| progress(part / 2.0) };
    let ending = Ending::of(&start, settling)?;
    let candidates = candidates(&start, &ending, wanted, interrupt)?;
    let lives = Vec::from_iter(candidates.into_iter().map(|object| ending.life_of(object)));
    let (born, life) = births(&start, &lives, ending.ash.generation, settling)?
        .into_iter()
        .zip(lives)
        .filter_map(|(born, life)| Some((born?, life)))
        .min_by_key(|&(born, _)| (born == start.generation, born))
        .ok_or(Untraceable::NeverClear)?;
    if let Wanted::At(cell, Some(generation)) = *wanted
        && generation < born
    {
        return Err(Untraceable::NothingAt(cell));
    }

    let searching = Tracer { progress: &|part| progress(0.5 + part / 2.0), ..settling };
    let predecessor = predecessor::find(&start, &life, born, searching)?;
    let orbit = &life.object.orbit;
    Ok(Trace {
        apgcode: orbit.census_code().map(str::to_owned),
        name: orbit.census_code().and_then(|code| names::of(orbit, code)),
        born,
        bounds: Cells::from_iter(life.cells_at(born)).bounds().ok_or(Untraceable::NeverClear)?,
        predecessor,
        life,
    })
}

/// The objects that `wanted` could mean: at least one.
fn candidates<'a>(
    start: &Pattern,
    ending: &'a Ending,
    wanted: &Wanted,
    interrupt: &Interrupt,
) -> Result<Vec<&'a Object>, Untraceable> {
    let objects = ending.ash.objects.iter().filter(|object| object.is_alive());
    match *wanted {
        Wanted::Like(ref like) => {
            const LONGEST_PERIOD: u64 = 2000;
            let transition = start.rule.transition();
            let cells = like.cells_under(start.rule).points_with_states();
            let orbit = Some(cells).filter(|cells| !cells.is_empty()).and_then(|cells| {
                let generation = like.generation;
                Orbit::unless_interrupted(cells, transition, generation, LONGEST_PERIOD, interrupt)
            });
            let code = orbit.and_then(|orbit| orbit.apgcode()).ok_or(Untraceable::NoObject)?;
            let is_copy = |object: &&Object| object.orbit.apgcode().as_ref() == Some(&code);
            let copies = Vec::from_iter(objects.filter(is_copy));
            if copies.is_empty() { Err(Untraceable::NotLeft) } else { Ok(copies) }
        }
        Wanted::At(cell, generation) => {
            let generation = generation.unwrap_or(ending.settles_at);
            let distance = |object| {
                let life = ending.life_of(object);
                let places = || life.cells_at(generation).map(|(at, _)| at);
                let is_near = Rect::around(places())?.grown(1).contains(cell);
                let steps = |at: Point| at.x.abs_diff(cell.x).max(at.y.abs_diff(cell.y));
                places().map(steps).min().filter(|_| is_near)
            };
            let near = objects.filter_map(|object| Some((distance(object)?, object)));
            let nearest = near.min_by_key(|&(distance, _)| distance);
            nearest.map(|(_, object)| vec![object]).ok_or(Untraceable::NothingAt(cell))
        }
    }
}
