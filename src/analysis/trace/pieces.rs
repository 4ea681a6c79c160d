//! Names the pieces of a reaction: objects, and the short-lived shapes that people know.

use std::fmt;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::analysis::objects::clusters::cell_clusters;
use crate::analysis::objects::names;
use crate::analysis::objects::orbit::Orbit;
use crate::analysis::objects::stepper::{self, Cell};
use crate::format::codecs::apgcode;
use crate::pattern::Pattern;
use crate::rule::Transition;
use crate::text::counted;

/// Shapes of Life that turn up in every soup, and do not last.
const ACTIVE_SHAPES: [(&str, &str); 11] = [
    ("R-pentomino", "b2o$2o$bo!"),
    ("pi-heptomino", "3o$obo$obo!"),
    ("B-heptomino", "ob2o$3o$bo!"),
    ("E-heptomino", "b3o$2o$b2o!"),
    ("Herschel", "o$3o$obo$2bo!"),
    ("century", "2b2o$3o$bo!"),
    ("T-tetromino", "3o$bo!"),
    ("stairstep hexomino", "2b2o$b2o$2o!"),
    ("bun", "b2o$o2bo$b3o!"),
    ("wing", "b2o$o2bo$bobo$2b2o!"),
    ("dove", "2b2o$bo2bo$o2bo$3o!"),
];
/// For how many generations an active shape is still known by its name.
const OLDEST: usize = 16;
/// A forerunner turns into a stage of an active shape within this many generations.
const LONGEST_FORERUN: usize = 3;
const LONGEST_PERIOD: u64 = 15;
const LARGEST_PIECE: usize = 100;

/// The name and age of each stage of an active shape, by its canonical form.
static STAGES: LazyLock<FxHashMap<String, (&str, usize)>> = LazyLock::new(|| {
    let mut stages = Vec::new();
    for (name, rle) in ACTIVE_SHAPES {
        let cells = Pattern::parse(rle).unwrap_or_default().cells.points_with_states();
        let forms = forms_in_life(cells).take(OLDEST + 1);
        stages.extend(forms.enumerate().map(|(age, form)| (form, (name, age))));
    }
    // Where one shape turns into another, the younger name wins.
    stages.sort_by_key(|&(_, (_, age))| std::cmp::Reverse(age));
    stages.into_iter().collect()
});

/// The canonical form of each generation, from this one on.
fn forms_in_life(cells: Vec<Cell>) -> impl Iterator<Item = String> {
    let next = |cells: &Vec<Cell>| Some(stepper::step(cells, Transition::LIFE));
    let generations = std::iter::successors(Some(cells), next).take_while(|now| !now.is_empty());
    generations.map(|cells| apgcode::encode([cells], Transition::LIFE))
}

/// In the order in which they are listed.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Name {
    Active(&'static str, usize),
    Forerunner(&'static str),
    Object(String),
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Active(name, 0) => f.write_str(name),
            Self::Active(name, age) => write!(f, "{name} aged {age}"),
            Self::Forerunner(name) => write!(f, "{name} forerunner"),
            Self::Object(name) => f.write_str(name),
        }
    }
}

/// Some cells, taken apart. They print as a list in words.
#[derive(Default)]
pub(super) struct Pieces {
    /// In the order of their names.
    named: Vec<(Name, Vec<Cell>)>,
    pub(super) unnamed: Vec<Cell>,
}

impl Pieces {
    pub(super) fn named_cells(&self) -> Vec<Cell> {
        self.named.iter().flat_map(|(_, cells)| cells).copied().collect()
    }

    /// In reading order.
    pub(super) fn cells(&self) -> Vec<Cell> {
        let mut cells = [self.named_cells(), self.unnamed.clone()].concat();
        stepper::sort(&mut cells);
        cells
    }

    /// How much there is to remember, in cells without a name.
    pub(super) fn intricacy(&self) -> usize {
        let of_piece = |(name, cells): &(Name, Vec<Cell>)| match name {
            Name::Object(_) | Name::Active(_, 0) => 2 + cells.len() / 4,
            Name::Active(..) | Name::Forerunner(_) => 3 + cells.len() / 2,
        };
        4 + self.named.iter().map(of_piece).sum::<usize>() + self.unnamed.len()
    }

    /// Whether both are nothing but the same still lifes, oscillators and spaceships.
    pub(super) fn are_same_objects(&self, other: &Self) -> bool {
        let names = || self.named.iter().map(|(name, _)| name);
        self.unnamed.is_empty()
            && other.unnamed.is_empty()
            && names().all(|name| matches!(name, Name::Object(_)))
            && names().eq(other.named.iter().map(|(name, _)| name))
    }
}

impl fmt::Display for Pieces {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let phrase = |alike: &[(Name, Vec<Cell>)]| match (alike.len(), alike[0].0.to_string()) {
            (1, name) if name.starts_with(['a', 'e', 'i', 'o', 'E', 'x']) => format!("an {name}"),
            (1, name) if name.starts_with("R-") => format!("an {name}"),
            (1, name) => format!("a {name}"),
            (count, name) => format!("{count} × {name}"),
        };
        let mut phrases = Vec::from_iter(self.named.chunk_by(|a, b| a.0 == b.0).map(phrase));
        if !self.unnamed.is_empty() {
            let noun = if phrases.is_empty() { "cell" } else { "other cell" };
            phrases.push(counted(self.unnamed.len() as u64, noun));
        }
        let last = phrases.pop().unwrap_or_default();
        if !phrases.is_empty() {
            write!(f, "{} and ", phrases.join(", "))?;
        }
        f.write_str(&last)
    }
}

/// Remembers the shapes that it has met.
pub(super) struct Namer {
    transition: Transition,
    known: FxHashMap<(Vec<Cell>, bool), Option<Name>>,
}

impl Namer {
    pub(super) fn new(transition: Transition) -> Self {
        Self { transition, known: FxHashMap::default() }
    }

    /// `cells` are in reading order.
    pub(super) fn pieces(&mut self, cells: &[Cell], generation: u64) -> Pieces {
        let range = i64::from(self.transition.range());
        let mut pieces = Pieces { named: Vec::new(), unnamed: cells.to_vec() };
        // A cluster with no name may be pieces that are about to touch. Once those with names are
        // taken out, the rest gets another chance.
        for reach in [2 * range, range, 2 * range] {
            for cluster in cell_clusters(&std::mem::take(&mut pieces.unnamed), reach) {
                match self.name(&cluster, generation) {
                    Some(Name::Object(name)) => pieces.named.push((Name::Object(name), cluster)),
                    Some(name) if reach > range => pieces.named.push((name, cluster)),
                    _ => pieces.unnamed.extend(cluster),
                }
            }
            stepper::sort(&mut pieces.unnamed);
        }
        pieces.named.sort_by(|a, b| a.0.cmp(&b.0));
        pieces
    }

    fn name(&mut self, cells: &[Cell], generation: u64) -> Option<Name> {
        if cells.len() > LARGEST_PIECE {
            return None;
        }
        let transition = self.transition;
        let is_odd = transition.alternates() && generation % 2 == 1;
        let work_out = || match Orbit::of(cells.to_vec(), transition, generation, LONGEST_PERIOD) {
            Some(orbit) => {
                let code = orbit.census_code()?;
                Some(Name::Object(names::of(&orbit, code).unwrap_or_else(|| code.to_owned())))
            }
            None if transition == Transition::LIFE => active_name(cells),
            None => None,
        };
        self.known.entry((stepper::shape(cells), is_odd)).or_insert_with(work_out).clone()
    }
}

fn active_name(cells: &[Cell]) -> Option<Name> {
    let mut forms = forms_in_life(cells.to_vec()).take(LONGEST_FORERUN + 1).enumerate();
    forms.find_map(|(wait, form)| {
        let &(name, age) = STAGES.get(&form)?;
        Some(if wait == 0 { Name::Active(name, age) } else { Name::Forerunner(name) })
    })
}
