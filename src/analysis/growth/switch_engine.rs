//! The two puffers that soups of Life make often enough to have names in a census.

use super::mechanism::Mechanism;
use crate::analysis::verdict::identity::Tally;
use crate::rule::Transition;

struct Known {
    name: &'static str,
    /// Catagolue's code, which it derives from the populations.
    apgcode: &'static str,
    period: i64,
    /// What one engine makes in a period.
    objects: usize,
    cells: usize,
    spaceships: usize,
}

const KNOWN: [Known; 2] = [
    Known {
        name: "block-laying switch engine",
        apgcode: "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
        period: 288,
        objects: 8,
        cells: 32,
        spaceships: 0,
    },
    Known {
        name: "glider-producing switch engine",
        apgcode: "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326",
        period: 384,
        objects: 13,
        cells: 59,
        spaceships: 1,
    },
];

/// Engines that travel side by side are one mechanism, and are counted by their output.
pub(super) fn tally(mechanism: &Mechanism) -> Option<Tally> {
    let Mechanism { start, motion, output, .. } = mechanism;
    let has_the_speed = [motion.dx, motion.dy].iter().all(|way| way.abs() * 12 == motion.period);
    if start.rule.transition() != Transition::LIFE || !has_the_speed {
        return None;
    }
    let known = KNOWN.iter().find(|known| known.period == motion.period)?;
    let engines = output.len() / known.objects;
    let cells = output.iter().map(|object| object.cells_at(0).count()).sum();
    let spaceships = output.iter().filter(|each| each.motion().is_moving()).count();
    let expected = [known.objects, known.cells, known.spaceships].map(|each| each * engines);
    ([output.len(), cells, spaceships] == expected).then(|| Tally {
        apgcode: Some(known.apgcode.to_owned()),
        name: Some(known.name.to_owned()),
        count: engines as u64,
        at: Vec::new(),
        places: Vec::new(),
    })
}
