//! `@COLORS` and `@NAMES`. They cannot change a result, so a line that makes no sense is skipped.

use super::sections::{Section, Sections};

pub(super) struct Appearance {
    colours: Vec<Option<[u8; 3]>>,
    names: Vec<Option<String>>,
}

impl Appearance {
    pub(super) fn read(sections: &Sections, states: u16) -> Self {
        let states = usize::from(states);
        let mut appearance = Self { colours: vec![None; states], names: vec![None; states] };
        for line in sections.all_lines(Section::Colours) {
            appearance.read_colour(line.text);
        }
        for line in sections.all_lines(Section::Names) {
            appearance.read_name(line.text);
        }
        appearance
    }

    pub(super) fn bytes(&self) -> usize {
        let names: usize = self.names.iter().flatten().map(String::capacity).sum();
        size_of_val(&*self.colours) + size_of_val(&*self.names) + names
    }

    pub(super) fn colour(&self, state: u8) -> Option<[u8; 3]> {
        *self.colours.get(usize::from(state))?
    }

    pub(super) fn name(&self, state: u8) -> Option<&str> {
        self.names.get(usize::from(state))?.as_deref()
    }

    fn read_colour(&mut self, line: &str) {
        let words = line.split([' ', ',']).filter(|word| !word.is_empty());
        let numbers: Vec<u8> = words.map_while(|word| word.parse::<u8>().ok()).take(6).collect();
        match numbers[..] {
            [r, g, b, last_r, last_g, last_b] => self.fade([r, g, b], [last_r, last_g, last_b]),
            [state, r, g, b, ..] => {
                if let Some(colour) = self.colours.get_mut(usize::from(state)) {
                    *colour = Some([r, g, b]);
                }
            }
            _ => {}
        }
    }

    /// Colours the states from 1 to the last.
    fn fade(&mut self, first: [u8; 3], last: [u8; 3]) {
        let steps = (self.colours.len() - 2).max(1);
        for (step, colour) in self.colours[1..].iter_mut().enumerate() {
            *colour = Some(std::array::from_fn(|channel| {
                let from_first = usize::from(first[channel]) * (steps - step);
                let from_last = usize::from(last[channel]) * step;
                ((from_first + from_last + steps / 2) / steps) as u8
            }));
        }
    }

    fn read_name(&mut self, line: &str) {
        const LONGEST: usize = 60;
        if let Some((state, name)) = line.split_once(' ')
            && let Ok(state) = state.parse::<usize>()
            && let Some(slot) = self.names.get_mut(state)
        {
            *slot = Some(name.trim().chars().take(LONGEST).collect());
        }
    }
}
