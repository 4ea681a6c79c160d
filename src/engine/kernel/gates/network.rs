//! Gates wired together, each with the function that it computes.
//!
//! There is no inverter. Whoever builds a network handles [`Wire`]s, which may be inverted, and
//! the inversions vanish into the choice of gates. Every signal is thus false for the empty square,
//! as is every rule that an engine runs, so the last wire is never an inverted one.

use std::ops::Not;

use super::truth::Truth;

/// The nine cells of the square, then the ones, twos and fours of the number of live neighbours.
pub(super) const INPUTS: usize = 12;
pub(super) const CENTRE: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) enum Operation {
    And,
    /// The first operand, and not the second.
    AndNot,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Gate {
    pub(super) operation: Operation,
    pub(super) operands: [usize; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Signal {
    pub(super) truth: Truth,
    /// An input has none.
    pub(super) gate: Option<Gate>,
}

#[derive(Clone, Copy)]
pub(super) struct Wire {
    pub(super) signal: usize,
    is_inverted: bool,
}

impl Wire {
    /// The signal that follows the inputs.
    pub(super) const FALSE: Self = Self::to(INPUTS);

    pub(super) const fn to(signal: usize) -> Self {
        Self { signal, is_inverted: false }
    }
}

impl Not for Wire {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_inverted: !self.is_inverted, ..self }
    }
}

/// No two signals are alike, and each comes after its operands.
#[derive(Clone)]
pub(super) struct Network {
    pub(super) signals: Vec<Signal>,
}

impl Network {
    pub(super) fn new() -> Self {
        let count = |square: u16| (square & !(1 << CENTRE)).count_ones();
        let cells = (0..9).map(|bit| Truth::from_fn(|square| square >> bit & 1 == 1));
        let counts = (0..3).map(|bit| Truth::from_fn(|square| count(square) >> bit & 1 == 1));
        let signals = cells.chain(counts).map(|truth| Signal { truth, gate: None }).collect();
        let mut network = Self { signals };
        // Makes `Wire::FALSE`.
        network.xor(Wire::to(CENTRE), Wire::to(CENTRE));
        network
    }

    pub(super) fn truth(&self, wire: Wire) -> Truth {
        let truth = self.signals[wire.signal].truth;
        if wire.is_inverted { !truth } else { truth }
    }

    pub(super) fn and(&mut self, a: Wire, b: Wire) -> Wire {
        match (a.is_inverted, b.is_inverted) {
            (false, false) => self.gate(Operation::And, a, b),
            (false, true) => self.gate(Operation::AndNot, a, b),
            (true, false) => self.gate(Operation::AndNot, b, a),
            (true, true) => !self.gate(Operation::Or, a, b),
        }
    }

    pub(super) fn or(&mut self, a: Wire, b: Wire) -> Wire {
        !self.and(!a, !b)
    }

    pub(super) fn xor(&mut self, a: Wire, b: Wire) -> Wire {
        let wire = self.gate(Operation::Xor, a, b);
        if a.is_inverted == b.is_inverted { wire } else { !wire }
    }

    /// Finds or adds a gate on the signals of two wires.
    fn gate(&mut self, operation: Operation, a: Wire, b: Wire) -> Wire {
        let operands = [a.signal, b.signal];
        let [a, b] = operands.map(|signal| self.signals[signal].truth);
        let truth = match operation {
            Operation::And => a & b,
            Operation::AndNot => a & !b,
            Operation::Or => a | b,
            Operation::Xor => a ^ b,
        };
        if let Some(signal) = self.signals.iter().position(|signal| signal.truth == truth) {
            return Wire::to(signal);
        }
        self.signals.push(Signal { truth, gate: Some(Gate { operation, operands }) });
        Wire::to(self.signals.len() - 1)
    }

    /// The gates that `output` depends on, in order, each with its signal.
    pub(super) fn gates_for(&self, output: Wire) -> Vec<(usize, Gate)> {
        let mut is_needed = vec![false; self.signals.len()];
        is_needed[output.signal] = true;
        let mut gates = Vec::new();
        for (index, signal) in self.signals.iter().enumerate().rev() {
            if is_needed[index]
                && let Some(gate) = signal.gate
            {
                gate.operands.iter().for_each(|&operand| is_needed[operand] = true);
                gates.push((index, gate));
            }
        }
        gates.reverse();
        gates
    }
}
