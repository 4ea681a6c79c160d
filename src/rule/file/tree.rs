//! `@TREE`: a decision tree that asks for the state of one cell at each level.

use super::sections::RuleFileError;
use super::sections::{NumberedLine, leading_number, state_count};
use crate::rule::neighbourhood::Neighbourhood;
use crate::text;

pub(super) struct Tree {
    states: u16,
    neighbourhood: Neighbourhood,
    /// For each node and state, the index of the next node, or at level 1 the new state.
    branches: Vec<u32>,
    root: u32,
}

impl Tree {
    pub(super) fn read<'a>(
        lines: impl Iterator<Item = NumberedLine<'a>>,
    ) -> Result<Self, RuleFileError> {
        let mut reader = Reader::default();
        for line in lines {
            reader.read_line(line.text).map_err(|cause| RuleFileError::at(line.number, cause))?;
        }
        reader.finish().map_err(RuleFileError::new)
    }

    pub(super) fn bytes(&self) -> usize {
        self.branches.capacity() * size_of::<u32>()
    }

    pub(super) fn states(&self) -> u16 {
        self.states
    }

    pub(super) fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    pub(super) fn next_state(&self, cells: [u8; 9]) -> u8 {
        let branch = |node: u32, &cell: &usize| {
            self.branches[node as usize * usize::from(self.states) + usize::from(cells[cell])]
        };
        cells_asked(self.neighbourhood).iter().fold(self.root, branch) as u8
    }
}

/// From the root down, as indices in reading order.
fn cells_asked(neighbourhood: Neighbourhood) -> &'static [usize] {
    match neighbourhood {
        Neighbourhood::VonNeumann => &[1, 3, 5, 7, 4],
        _ => &[0, 2, 6, 8, 1, 3, 5, 7, 4],
    }
}

const NO_HEADER: &str = "a tree begins with num_states, num_neighbors and num_nodes";

#[derive(Default)]
struct Reader {
    states: Option<u16>,
    neighbourhood: Option<Neighbourhood>,
    node_count: Option<usize>,
    levels: Vec<u32>,
    branches: Vec<u32>,
}

impl Reader {
    fn read_line(&mut self, line: &str) -> Result<(), String> {
        let Some((key, value)) = line.split_once('=') else { return self.read_node(line) };
        if !self.levels.is_empty() {
            return Err("a tree's settings come before its nodes".into());
        }
        match (key.trim(), value.trim()) {
            ("num_states", value) => self.states = Some(state_count(value)?),
            ("num_neighbors", value) => {
                self.neighbourhood = Some(match number(value)? {
                    4 => Neighbourhood::VonNeumann,
                    8 => Neighbourhood::Moore,
                    _ => return Err("a tree has 4 or 8 neighbours".into()),
                });
            }
            ("num_nodes", value) => self.node_count = Some(number(value)? as usize),
            (key, _) => return Err(format!("a tree has no setting {}", text::quoted(key))),
        }
        Ok(())
    }

    fn read_node(&mut self, line: &str) -> Result<(), String> {
        let states = self.states.ok_or(NO_HEADER)?;
        let numbers: Vec<u32> = line.split_whitespace().map(number).collect::<Result<_, _>>()?;
        let [level @ 1..=9, ref branches @ ..] = numbers[..] else {
            return Err("a node begins with its level, from 1 to 9".into());
        };
        if branches.len() != usize::from(states) {
            return Err(format!("a node needs {states} branches, not {}", branches.len()));
        }
        for &branch in branches {
            if level == 1 && branch >= u32::from(states) {
                return Err(format!("there is no state {branch}"));
            }
            if level > 1 && self.levels.get(branch as usize) != Some(&(level - 1)) {
                return Err(format!("{branch} is not an earlier node of level {}", level - 1));
            }
        }
        self.levels.push(level);
        self.branches.extend(branches);
        Ok(())
    }

    fn finish(self) -> Result<Tree, String> {
        let states = self.states.ok_or(NO_HEADER)?;
        let neighbourhood = self.neighbourhood.ok_or(NO_HEADER)?;
        let node_count = self.node_count.ok_or(NO_HEADER)?;
        if node_count != self.levels.len() {
            return Err(format!("the tree has {} nodes, not {node_count}", self.levels.len()));
        }
        let height = cells_asked(neighbourhood).len() as u32;
        if self.levels.last() != Some(&height) {
            return Err(format!("the tree's last node must be its root, of level {height}"));
        }
        Ok(Tree { states, neighbourhood, branches: self.branches, root: node_count as u32 - 1 })
    }
}

fn number(word: &str) -> Result<u32, String> {
    leading_number(word).ok_or_else(|| format!("{} is not a number", text::quoted(word)))
}
