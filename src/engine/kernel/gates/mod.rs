//! Any rule on the 3x3 square, as a short list of gates that is run on vectors.
//!
//! When the rule is set, [`search`] finds a small [`network`] for its table. A rule close to a
//! count of neighbours takes about 20 gates, and a random table about 150. Each gate is then
//! applied to a [`Batch`] of eight vectors at once, so that reading the list costs little.

mod network;
mod search;
#[cfg(test)]
mod tests;
mod truth;

use std::cell::{RefCell, RefMut};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use network::{Gate, INPUTS, Network, Operation, Wire};
use truth::Truth;

use super::vector::{Sum, Vector, Word};
use crate::rule::Transition;

/// Engines are made far more often than the rule changes, so this many programs are kept.
const REMEMBERED_PROGRAMS: usize = 64;

/// The value of one signal, for a whole batch.
type Slot = [Word; 8];

/// Gates whose operands are slots. The first slots hold the inputs.
pub(crate) struct Program {
    /// Each with the slot for its result.
    gates: Vec<(usize, Gate)>,
    output: usize,
    slots: usize,
}

impl Program {
    /// `transition` must not have B0.
    pub(crate) fn of(transition: Transition) -> Arc<Self> {
        static RECENT: Mutex<VecDeque<(Transition, Arc<Program>)>> = Mutex::new(VecDeque::new());
        let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, program)) = recent().iter().find(|(known, _)| *known == transition) {
            return Arc::clone(program);
        }
        let (network, output) =
            search::small_network(Truth::from_fn(|square| transition.next(square)));
        let program = Arc::new(Self::new(&network, output));
        let mut recent = recent();
        recent.push_front((transition, Arc::clone(&program)));
        recent.truncate(REMEMBERED_PROGRAMS);
        program
    }

    /// A slot is used again once its signal has been read for the last time, which keeps a batch
    /// in the fastest cache.
    fn new(network: &Network, output: Wire) -> Self {
        let needed = network.gates_for(output);
        let mut last_reader = vec![0; network.signals.len()];
        for &(signal, gate) in &needed {
            gate.operands.iter().for_each(|&operand| last_reader[operand] = signal);
        }
        let mut slot_of = Vec::from_iter(0..network.signals.len());
        let mut slots = INPUTS;
        let mut free = Vec::new();
        let mut gates = Vec::new();
        for (signal, gate) in needed {
            for operand in gate.operands {
                if last_reader[operand] == signal && !free.contains(&slot_of[operand]) {
                    free.push(slot_of[operand]);
                }
            }
            slot_of[signal] = free.pop().unwrap_or(slots);
            slots = slots.max(slot_of[signal] + 1);
            let operands = gate.operands.map(|operand| slot_of[operand]);
            gates.push((slot_of[signal], Gate { operands, ..gate }));
        }
        Self { gates, output: slot_of[output.signal], slots }
    }
}

/// A program, and one thread's memory for running it.
pub(crate) struct Interpreter<'a> {
    program: &'a Program,
    slots: RefCell<Vec<Slot>>,
}

impl<'a> Interpreter<'a> {
    pub(crate) fn new(program: &'a Program) -> Self {
        Self { program, slots: RefCell::default() }
    }

    #[inline(always)]
    pub(crate) fn batch(&self) -> Batch<'_> {
        let mut slots = self.slots.borrow_mut();
        if slots.is_empty() {
            slots.resize(self.program.slots, Slot::default());
        }
        Batch { program: self.program, slots: RefMut::map(slots, Vec::as_mut_slice) }
    }
}

/// Eight vectors of cells that are decided together.
pub(crate) struct Batch<'a> {
    program: &'a Program,
    slots: RefMut<'a, [Slot]>,
}

impl Batch<'_> {
    /// Sets one part of vector `index`: its cells and their neighbours, in reading order.
    #[inline(always)]
    pub(crate) fn put<V: Vector>(&mut self, index: usize, part: usize, square: [V; 9]) {
        let [nw, north, ne, west, _, east, sw, south, se] = square;
        let beside = Sum { low: west.xor(east), high: west.and(east) };
        let (ones, twos) = Sum::total([V::sum(nw, north, ne), V::sum(sw, south, se), beside]);
        let count = [ones.low, ones.high.xor(twos.low), twos.high.add_product(ones.high, twos.low)];
        let inputs = &mut self.slots[..INPUTS];
        for cell in 0..9 {
            inputs[cell][index].parts_mut()[part] = square[cell];
        }
        for bit in 0..3 {
            inputs[9 + bit][index].parts_mut()[part] = count[bit];
        }
    }

    /// Like [`Batch::put`], from the rows above the cells, level with them and below them.
    #[inline(always)]
    pub(crate) fn put_rows<V: Vector>(&mut self, index: usize, part: usize, rows: [V; 3]) {
        let mut square = [rows[0]; 9];
        for row in 0..3 {
            square[3 * row] = rows[row].shl(1);
            square[3 * row + 1] = rows[row];
            square[3 * row + 2] = rows[row].shr(1);
        }
        self.put(index, part, square);
    }

    /// The next state of each vector. All must be put again before the next call.
    #[inline(always)]
    pub(crate) fn decide<V: Vector>(&mut self) -> &[Word; 8] {
        let slots = &mut *self.slots;
        for &(result, Gate { operation, operands: [a, b] }) in &self.program.gates {
            // Chooses the operation outside the loop.
            macro_rules! apply {
                ($method:ident) => {
                    for index in 0..8 {
                        let value = V::load(&slots[a][index]).$method(V::load(&slots[b][index]));
                        slots[result][index] = value.word();
                    }
                };
            }
            match operation {
                Operation::And => apply!(and),
                Operation::AndNot => apply!(and_not),
                Operation::Or => apply!(or),
                Operation::Xor => apply!(xor),
            }
        }
        &slots[self.program.output]
    }
}
