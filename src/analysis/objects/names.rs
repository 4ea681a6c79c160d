//! Common names, taken from the built-in patterns, then LifeWiki, then any folder that is given.

use std::path::PathBuf;
use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use super::orbit::Orbit;
use crate::analysis::verdict::marks;
use crate::format::codecs::apgcode;
use crate::library::own_objects::{self, OwnObject};
use crate::library::{self, Entry, lifewiki};
use crate::pattern::Pattern;
use crate::rule::{Neighbourhood, Transition};

/// A built-in pattern that is said to repeat.
struct Known {
    pattern: Pattern,
    /// Worked out when an object of its rule first needs a name.
    apgcode: OnceLock<Option<String>>,
}

impl Known {
    fn of(entry: &Entry) -> Option<Self> {
        let summary = entry.summary().to_lowercase();
        if !["still life", "oscillator", "spaceship"].iter().any(|kind| summary.contains(kind)) {
            return None;
        }
        let pattern = entry.read().ok()?.pattern;
        // A pattern with marks shows off the marks, and is not what its live cells are called.
        let has_marks = pattern.rule.transition().has_marks();
        (!has_marks).then(|| Self { pattern, apgcode: OnceLock::new() })
    }

    fn apgcode(&self) -> Option<&str> {
        const LONGEST_PERIOD: u64 = 200;
        let Pattern { cells, rule, .. } = &self.pattern;
        let work_out = || {
            Orbit::of(cells.points_with_states(), rule.transition(), 0, LONGEST_PERIOD)?.apgcode()
        };
        self.apgcode.get_or_init(work_out).as_deref()
    }
}

static KNOWN: LazyLock<Vec<Known>> =
    LazyLock::new(|| library::built_in().iter().filter_map(Known::of).collect());

/// The user's patterns of one rule and population.
#[derive(Default)]
struct OwnGroup {
    objects: Vec<OwnObject>,
    /// The first object of each shape. Worked out when a phase first has this population.
    shapes: OnceLock<FxHashMap<String, usize>>,
}

impl OwnGroup {
    fn with_shape(&self, shape: &str) -> Option<&OwnObject> {
        let shapes = self.shapes.get_or_init(|| {
            let shape_of = |object: &OwnObject| apgcode::encode([&object.cells], object.transition);
            self.objects
                .iter()
                .enumerate()
                .rev()
                .map(|(index, own)| (shape_of(own), index))
                .collect()
        });
        Some(&self.objects[*shapes.get(shape)?])
    }
}

static OWN_FOLDER: OnceLock<PathBuf> = OnceLock::new();

/// Lets the patterns in `folder` lend their names too. The program calls this once, as it starts.
/// Without it, naming reads no file.
pub(crate) fn name_objects_from(folder: PathBuf) {
    OWN_FOLDER.get_or_init(|| folder);
}

/// Read when an object first has no other name.
static OWN: LazyLock<FxHashMap<(Transition, usize), OwnGroup>> = LazyLock::new(|| {
    let mut groups = FxHashMap::<_, OwnGroup>::default();
    for object in OWN_FOLDER.get().into_iter().flat_map(|folder| own_objects::in_folder(folder)) {
        groups.entry((object.transition, object.cells.len())).or_default().objects.push(object);
    }
    groups
});

/// The name of the object that has this orbit and apgcode: its own rule's, or else Life's.
pub(crate) fn of(orbit: &Orbit, apgcode: &str) -> Option<String> {
    let transition = marks::plain_transition(orbit.transition);
    if let Some(name) = common_name(orbit, apgcode, transition) {
        return Some(name);
    }
    if transition != Transition::LIFE
        && let Some(in_life) = same_in_life(orbit)
        && let Some(in_life_code) = in_life.apgcode()
    {
        return common_name(&in_life, &in_life_code, Transition::LIFE)
            .or_else(|| own_name(orbit, apgcode, transition))
            .or_else(|| own_name(&in_life, &in_life_code, Transition::LIFE));
    }
    own_name(orbit, apgcode, transition)
}

/// Whether a built-in pattern has this name, which marks it as one object however it could be split.
pub(crate) fn is_built_in(name: &str) -> bool {
    KNOWN.iter().any(|known| known.pattern.name() == Some(name))
}

fn common_name(orbit: &Orbit, apgcode: &str, transition: Transition) -> Option<String> {
    match built_in_name(orbit, apgcode, transition) {
        None if transition == Transition::LIFE => lifewiki::name_of(apgcode).map(str::to_owned),
        name => name,
    }
}

/// A file is run only once it has the shape of a phase, so one that never repeats costs nothing.
fn own_name(orbit: &Orbit, apgcode: &str, transition: Transition) -> Option<String> {
    orbit.phases.iter().find_map(|phase| {
        let group = OWN.get(&(transition, phase.len()))?;
        let own = group.with_shape(&apgcode::encode([phase], transition))?;
        // Under B0, the same cells are another object in odd generations.
        let own_orbit =
            Orbit::of(own.cells.clone(), transition, own.generation, orbit.period() as u64)?;
        (own_orbit.apgcode()? == apgcode).then(|| own.name.clone())
    })
}

fn built_in_name(orbit: &Orbit, apgcode: &str, transition: Transition) -> Option<String> {
    // Working out an apgcode is slow, and the population rules out nearly all.
    let could_be = |known: &Known| {
        orbit.phases.iter().any(|phase| phase.len() as u128 == known.pattern.cells.population())
    };
    let known = KNOWN.iter().find(|known| {
        known.pattern.rule.transition() == transition
            && could_be(known)
            && known.apgcode() == Some(apgcode)
    })?;
    known.pattern.name().map(str::to_owned)
}

/// The object's orbit in Life, if it goes through the very same phases there.
fn same_in_life(orbit: &Orbit) -> Option<Orbit> {
    // On hexagons, the same coordinates make another shape.
    let is_hexagonal = orbit.transition.neighbourhood() == Neighbourhood::Hexagonal;
    if is_hexagonal || orbit.phases[0].iter().any(|&(_, state)| state > 1) {
        return None;
    }
    let in_life = Orbit::of(orbit.phases[0].clone(), Transition::LIFE, 0, orbit.period() as u64)?;
    let is_same =
        in_life.phases == orbit.phases && (in_life.dx, in_life.dy) == (orbit.dx, orbit.dy);
    is_same.then_some(in_life)
}
