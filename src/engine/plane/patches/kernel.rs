//! One generation of the patches that are awake.
//!
//! A patch is 30x16 cells in one vector: each lane holds two rows, with two spare bits after each.
//! The patches shift as they go. From phase 0 to phase 1 they move one cell to the south-east, and
//! then back. So a patch needs two more columns and rows on one side only, and has three neighbours
//! to read and three to wake, not eight. They are the same three.
//!
//! Each phase has its own copy of the cells. A new generation overwrites the one before last, and
//! where the two are the same, nothing is woken: still lifes and blinkers both sleep.
//!
//! Computing and waking are separate loops, so that neither waits for the other's results. Waking
//! takes no branch: each patch is written to the end of a list, which grows only if it should.

use crate::engine::kernel::logic::{Kernel, Logic, Method, SumLogic};
use crate::engine::kernel::vector::{LANES, Sum, Vector, Word};

pub(super) const WIDTH: usize = 30;
pub(super) const HEIGHT: usize = 2 * LANES;

/// So many patches are taken at a time, that a byte can count four neighbours for each.
const CHUNK: usize = 63;

/// The same bits in both rows of a lane.
const fn in_both_rows(bits: u64) -> u64 {
    bits | bits << 32
}
const OWN_COLUMNS: u64 = in_both_rows((1 << WIDTH) - 1);
const FIRST_TWO: u64 = in_both_rows(3);
const LAST_TWO: u64 = FIRST_TWO << (WIDTH - 2);
const SPARE: u64 = FIRST_TWO << WIDTH;

/// For each phase, where the neighbours lie that a step from it reads and wakes.
pub(super) const DIRECTIONS: [[(i64, i64); 3]; 2] =
    [[(1, 0), (0, 1), (1, 1)], [(-1, 0), (0, -1), (-1, -1)]];

/// What a step from one phase needs to know of a patch.
#[derive(Clone, Copy, Default)]
pub(super) struct Links {
    /// In the order of [`DIRECTIONS`], and 0 where there is none. Patch 0 is for ever empty.
    pub(super) neighbours: [u32; 3],
    /// A bit for each neighbour that exists.
    pub(super) present: u8,
    /// 1 while it is on the list for that step.
    pub(super) is_listed: u8,
}

/// The patches that a step is to visit.
#[derive(Default)]
pub(super) struct List {
    /// Longer than there are patches.
    pub(super) ids: Vec<u32>,
    pub(super) length: usize,
}

/// What is kept for one phase.
#[derive(Default)]
pub(super) struct Phase {
    pub(super) cells: Vec<Word>,
    pub(super) links: Vec<Links>,
    pub(super) awake: List,
}

/// Generations in a row, up to the first that needs more patches than there are.
pub(super) struct Steps<'a> {
    pub(super) phases: &'a mut [Phase; 2],
    pub(super) phase: usize,
    pub(super) most_generations: u64,
    pub(super) most_visits: usize,
    pub(super) scratch: &'a mut Scratch,
}

pub(super) struct Scratch {
    changes: [Lanes; CHUNK],
    due: [u32; 256],
    /// Patches, with the directions in which they changed towards one that does not exist.
    pub(super) missing: Vec<(u32, u8)>,
}

impl Default for Scratch {
    fn default() -> Self {
        Self { changes: [Lanes::default(); CHUNK], due: [0; 256], missing: Vec::new() }
    }
}

impl Kernel for Steps<'_> {
    /// The generations and the visits that were done.
    type Output = (u64, usize);

    #[inline(always)]
    fn run<V: Vector, L: Logic>(self, logic: [&L; 2]) -> (u64, usize) {
        let [first, second] = self.phases;
        let mut generations = 0;
        let mut visits = 0;
        while generations < self.most_generations
            && visits < self.most_visits
            && self.scratch.missing.is_empty()
        {
            let logic = logic[generations as usize % 2];
            visits += 1 + if (self.phase + generations as usize).is_multiple_of(2) {
                step::<V, L, 0>(first, second, self.scratch, logic)
            } else {
                step::<V, L, 1>(second, first, self.scratch, logic)
            };
            generations += 1;
        }
        (generations, visits)
    }
}

/// Gives the number of patches that it visited.
#[inline(always)]
fn step<V: Vector, L: Logic, const PHASE: usize>(
    now: &mut Phase,
    next: &mut Phase,
    scratch: &mut Scratch,
    logic: &L,
) -> usize {
    let visits = now.awake.length;
    next.awake.length = 0;
    for ids in now.awake.ids[..visits].chunks(CHUNK) {
        let changes = &mut scratch.changes[..ids.len()];
        compute::<V, L, PHASE>(ids, &now.cells, &now.links, &mut next.cells, changes, logic);
        let due =
            list_due::<PHASE>(ids, changes, &mut now.links, &mut scratch.due, &mut scratch.missing);
        wake(due, next);
    }
    now.awake.length = 0;
    visits
}

#[inline(always)]
fn compute<V: Vector, L: Logic, const PHASE: usize>(
    ids: &[u32],
    cells: &[Word],
    links: &[Links],
    next: &mut [Word],
    changes: &mut [Lanes],
    logic: &L,
) {
    // With equal lengths, one check of an index serves for all.
    let (links, next) = (&links[..cells.len()], &mut next[..cells.len()]);
    match logic.method() {
        Method::Sums(logic) => {
            for (&id, changes) in ids.iter().zip(changes) {
                let [upper, middle, lower] = rows::<V, PHASE>(cells, id, links[id as usize]);
                let Sum { low, high } = V::sum(upper, lower, middle);
                let second = Sum { low: low.shr(1), high: high.shr(1) };
                let third = Sum { low: low.shr(2), high: high.shr(2) };
                let result = logic.next([Sum { low, high }, second, third], middle.shr(1));
                *changes = store::<V, PHASE>(&mut next[id as usize], result);
            }
        }
        Method::Gates(gates) => {
            let mut batch = gates.batch();
            for (ids, changes) in ids.chunks(8).zip(changes.chunks_mut(8)) {
                for (index, &id) in ids.iter().enumerate() {
                    let rows = rows::<V, PHASE>(cells, id, links[id as usize]);
                    for part in 0..V::PARTS {
                        let mut square = [V::Part::splat(0); 9];
                        for (cell, value) in square.iter_mut().enumerate() {
                            *value = rows[cell / 3].part(part).shr(cell as u32 % 3);
                        }
                        batch.put(index, part, square);
                    }
                }
                for ((&id, changes), result) in ids.iter().zip(changes).zip(batch.decide::<V>()) {
                    *changes = store::<V, PHASE>(&mut next[id as usize], V::load(result));
                }
            }
        }
    }
}

/// For each row of the next phase, the rows above it, level with it and below it, with the column
/// on either side.
#[inline(always)]
fn rows<V: Vector, const PHASE: usize>(cells: &[Word], id: u32, links: Links) -> [V; 3] {
    let [beside, beyond, corner] = links.neighbours;
    let level = widened::<V, PHASE>(&cells[id as usize], &cells[beside as usize]);
    let other = widened::<V, PHASE>(&cells[beyond as usize], &cells[corner as usize]);
    let (upper, lower) = match PHASE {
        0 => (level, level.next_lanes(other)),
        _ => (level.previous_lanes(other), level),
    };
    [upper, upper.shr(32).or(lower.shl(32)), lower]
}

/// With two columns of the patch beside it.
#[inline(always)]
fn widened<V: Vector, const PHASE: usize>(own: &Word, beside: &Word) -> V {
    let (own, beside) = (V::load(own), V::load(beside));
    match PHASE {
        0 => own.or(beside.shl(WIDTH as u32).and(V::splat(SPARE))),
        _ => own.shl(2).or(beside.shr(WIDTH as u32 - 2).and(V::splat(FIRST_TWO))),
    }
}

/// Tells where the patch has changed.
#[inline(always)]
fn store<V: Vector, const PHASE: usize>(patch: &mut Word, result: V) -> Lanes {
    let result = result.and(V::splat(OWN_COLUMNS));
    let changes = result.xor(V::load(patch));
    *patch = result.word();
    Lanes::of::<V, PHASE>(changes)
}

/// A bit for each lane that has no cells in it, of those that a step from some phase has made.
#[derive(Clone, Copy, Default)]
pub(super) struct Lanes {
    empty: u8,
    /// In the two columns that the neighbour beside it reads.
    empty_at_side: u8,
}

impl Lanes {
    #[inline(always)]
    pub(super) fn of<V: Vector, const PHASE: usize>(cells: V) -> Self {
        let side = cells.and(V::splat(if PHASE == 0 { LAST_TWO } else { FIRST_TWO }));
        Self { empty: cells.zero_lanes() as u8, empty_at_side: side.zero_lanes() as u8 }
    }

    /// For each of the [`DIRECTIONS`] of `PHASE`, 1 if the neighbour there reads any of the cells.
    #[inline(always)]
    pub(super) fn seen_from<const PHASE: usize>(self) -> [u8; 3] {
        let at_end = |empty: u8| if PHASE == 0 { !empty >> (LANES - 1) } else { !empty & 1 };
        [u8::from(self.empty_at_side != u8::MAX), at_end(self.empty), at_end(self.empty_at_side)]
    }
}

/// Takes the patches off their list, and gives those that can see their changes, with repeats.
#[inline(always)]
fn list_due<'a, const PHASE: usize>(
    ids: &[u32],
    changes: &[Lanes],
    links: &mut [Links],
    due: &'a mut [u32; 256],
    missing: &mut Vec<(u32, u8)>,
) -> &'a [u32] {
    let mut length = 0u8;
    for (&id, changes) in ids.iter().zip(changes) {
        let links = &mut links[id as usize];
        links.is_listed = 0;
        let seen = changes.seen_from::<PHASE>();
        due[usize::from(length)] = id;
        length = length.wrapping_add((changes.empty != u8::MAX).into());
        for (&neighbour, &is_due) in links.neighbours.iter().zip(&seen) {
            due[usize::from(length)] = neighbour;
            length = length.wrapping_add(is_due);
        }
        let directions = (seen[0] + 2 * seen[1] + 4 * seen[2]) & !links.present;
        if directions != 0 {
            missing.push((id, directions));
        }
    }
    &due[..length.into()]
}

#[inline(always)]
fn wake(due: &[u32], next: &mut Phase) {
    let (links, ids) = (&mut next.links[..], &mut next.awake.ids[..]);
    let mut length = next.awake.length;
    for &id in due {
        let was_listed = std::mem::replace(&mut links[id as usize].is_listed, 1);
        ids[length] = id;
        length += usize::from(was_listed ^ 1);
    }
    next.awake.length = length;
}
