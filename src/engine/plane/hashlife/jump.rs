//! Gosper's recursion, for many squares at a time.
//!
//! A square of side `2^k` decides its own middle for `2^(k-2)` generations. To find that future,
//! take the nine overlapping squares of half the side, and advance each of them half of the way.
//! Their futures tile four more such squares, which go the other half. Each square is stored
//! once and remembers its future, so whatever has happened before, anywhere, is not computed again.
//! For a shorter jump, the second half just cuts out the middles.
//!
//! Done one square at a time, that is a chain of cache misses, each waiting for the last. So every
//! step here is taken for a batch of squares of one size, whose misses overlap.
//!
//! The calls are [`Frame`]s, and all the squares that they hold lie on [`Store::stack`]. A jump can
//! thus be left and taken up again at any point, and the collector sees all that it needs.

use super::leaf::{BaseCase, Leaf, Middles};
use super::store::{BATCH, EMPTY, Id, Store};
use crate::limits::{Interrupt, Limit};

/// The interrupt is checked once for this many steps. Tests are small, and must be interrupted too.
const STEPS_PER_CHECK: usize = if cfg!(test) { 16 } else { 128 };

/// A jump of `2^exponent` generations that is under way.
pub(super) struct Jump {
    pub(super) exponent: u32,
    /// From [`BaseCase::phase`]. Only a jump of one generation may start in phase 1.
    phase: u8,
    frames: Vec<Frame>,
    /// The places on the stack whose futures were not known when they were asked for.
    unknown: Vec<usize>,
    /// Those of them that wait for a future from some frame's batch.
    waiting: Vec<usize>,
    /// Scratch: the four children of each square that is about to be looked up or stepped.
    quads: Vec<[Id; 4]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    Finished,
    Interrupted,
}

/// Replaces the squares at the top of the stack by their futures, a batch at a time.
///
/// ```text
/// … | the squares that were asked for | the batch | 9 or 4 squares for each of the batch | top
/// ```
struct Frame {
    level: u32,
    /// Where this frame's part of [`Jump::unknown`] starts, and the first that is in no batch yet.
    first_unknown: usize,
    next_unknown: usize,
    /// Where the batch starts on the stack. Above it lie the squares of the half in progress.
    batch: usize,
    batch_size: usize,
    first_waiting: usize,
    next: Step,
}

#[derive(Clone, Copy)]
enum Step {
    FirstHalf,
    SecondHalf,
    Join,
}

impl Jump {
    /// For the square of `level` on top of the stack.
    pub(super) fn new(store: &mut Store<impl Leaf>, level: u32, exponent: u32, phase: u8) -> Self {
        let mut jump = Self {
            exponent,
            phase,
            frames: Vec::new(),
            unknown: Vec::new(),
            waiting: Vec::new(),
            quads: Vec::new(),
        };
        jump.call(level, store.stack.len() - 1, store);
        jump
    }

    /// Once finished, the square has been replaced by its future.
    pub(super) fn resume<B: BaseCase>(
        &mut self,
        store: &mut Store<B::Leaf>,
        base_case: &mut B,
        interrupt: &Interrupt,
    ) -> Result<Progress, Limit> {
        loop {
            for _ in 0..STEPS_PER_CHECK {
                let Some(frame) = self.frames.pop() else { return Ok(Progress::Finished) };
                store.make_room()?;
                match frame.next {
                    Step::FirstHalf => self.first_half(frame, store, base_case),
                    Step::SecondHalf => self.second_half(frame, store, base_case),
                    Step::Join => self.join(frame, store),
                }
            }
            if interrupt.is_due() {
                return Ok(Progress::Interrupted);
            }
        }
    }

    /// Asks for the futures of the squares from `start` to the top of the stack.
    fn call(&mut self, level: u32, start: usize, store: &mut Store<impl Leaf>) {
        let first_unknown = self.unknown.len();
        store.recall_all(start, self.span(level), &mut self.unknown);
        if self.unknown.len() > first_unknown {
            self.frames.push(Frame {
                level,
                first_unknown,
                next_unknown: first_unknown,
                batch: store.stack.len(),
                batch_size: 0,
                first_waiting: self.waiting.len(),
                next: Step::FirstHalf,
            });
        }
    }

    /// A code for the generations that a square of `level` is advanced by, under which its future
    /// is remembered. Never 0.
    fn span(&self, level: u32) -> u8 {
        2 + self.exponent.min(level - 2) as u8 - self.phase
    }

    /// Pushes the next batch of squares. An earlier batch may have found the futures of some.
    fn gather(&mut self, frame: &mut Frame, store: &mut Store<impl Leaf>) {
        let span = self.span(frame.level);
        let batch = frame.batch;
        while store.stack.len() - batch < BATCH
            && let Some(&place) = self.unknown.get(frame.next_unknown)
        {
            frame.next_unknown += 1;
            match store.recall(store.stack[place], span) {
                Some(future) => store.stack[place] = future,
                None => {
                    store.push_once(store.stack[place], batch);
                    self.waiting.push(place);
                }
            }
        }
        frame.batch_size = store.stack.len() - batch;
    }

    fn first_half<B: BaseCase>(
        &mut self,
        mut frame: Frame,
        store: &mut Store<B::Leaf>,
        base_case: &mut B,
    ) {
        self.gather(&mut frame, store);
        let batch = frame.batch..store.stack.len();
        if batch.is_empty() {
            return self.deliver(frame, store);
        }
        self.quads.clear();
        if frame.level == B::Leaf::LEVEL + 1 {
            self.quads.extend(store.stack[batch].iter().map(|&id| store.children(id)));
            self.push_middle_leaves(store, base_case, 1 << self.exponent.min(frame.level - 2));
            return self.deliver(frame, store);
        }
        for place in batch.clone() {
            let corners = store.children(store.stack[place]);
            let [nw, ne, sw, se] = corners.map(|corner| store.children(corner));
            store.stack.extend(corners);
            self.quads.extend([
                [nw[1], ne[0], nw[3], ne[2]],
                [nw[2], nw[3], sw[0], sw[1]],
                [nw[3], ne[2], sw[1], se[0]],
                [ne[2], ne[3], se[0], se[1]],
                [sw[1], se[0], sw[3], se[2]],
            ]);
        }
        store.push_branches(&self.quads);
        let level = frame.level;
        self.frames.push(Frame { next: Step::SecondHalf, ..frame });
        self.call(level - 1, batch.end, store);
    }

    fn second_half<B: BaseCase>(
        &mut self,
        frame: Frame,
        store: &mut Store<B::Leaf>,
        base_case: &mut B,
    ) {
        let start = frame.batch + frame.batch_size;
        let level = frame.level;
        let (corners, between) = store.stack[start..].split_at(4 * frame.batch_size);
        self.quads.clear();
        for (&[nw, ne, sw, se], &[north, west, centre, east, south]) in
            corners.as_chunks().0.iter().zip(between.as_chunks().0)
        {
            self.quads.extend([
                [nw, north, west, centre],
                [north, ne, centre, east],
                [west, centre, sw, south],
                [centre, east, south, se],
            ]);
        }
        store.stack.truncate(start);
        self.frames.push(Frame { next: Step::Join, ..frame });
        if self.exponent >= level - 2 {
            store.push_branches(&self.quads);
            self.call(level - 1, start, store);
        } else if level == B::Leaf::LEVEL + 2 {
            self.push_middle_leaves(store, base_case, 0);
        } else {
            for quad in &mut self.quads {
                *quad = [0, 1, 2, 3].map(|quadrant| store.children(quad[quadrant])[3 - quadrant]);
            }
            store.push_branches(&self.quads);
        }
    }

    fn join(&mut self, frame: Frame, store: &mut Store<impl Leaf>) {
        let start = frame.batch + frame.batch_size;
        self.quads.clear();
        self.quads.extend_from_slice(store.stack[start..].as_chunks().0);
        store.stack.truncate(start);
        store.push_branches(&self.quads);
        self.deliver(frame, store);
    }

    /// The futures lie above the batch. Remembers them, and writes them to the waiting places.
    fn deliver(&mut self, frame: Frame, store: &mut Store<impl Leaf>) {
        let batch = frame.batch;
        let span = self.span(frame.level);
        for place in batch..batch + frame.batch_size {
            store.remember(store.stack[place], span, store.stack[place + frame.batch_size]);
        }
        store.stack.truncate(batch);
        for place in self.waiting.drain(frame.first_waiting..) {
            store.stack[place] = store.recall(store.stack[place], span).unwrap_or(EMPTY);
        }
        if frame.next_unknown < self.unknown.len() {
            self.frames.push(Frame { next: Step::FirstHalf, ..frame });
        } else {
            self.unknown.truncate(frame.first_unknown);
        }
    }

    fn push_middle_leaves<B: BaseCase>(
        &self,
        store: &mut Store<B::Leaf>,
        base_case: &mut B,
        generations: usize,
    ) {
        store.push_leaves(|leaves, middles| {
            let work = Middles { leaves, quads: &self.quads, generations, middles };
            base_case.list_middles(self.phase, work);
        });
    }
}
