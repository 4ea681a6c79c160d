//! The population over the run so far, in constant memory.

use rustc_hash::FxHashSet;

use super::shared_list::{self, SharedList};

const MOST_SAMPLES: usize = 1024;

/// A generation and its population.
type Sample = (u64, u128);

#[derive(Clone, Debug, Default)]
pub(crate) struct Graph(SharedList<Sample>);

impl Graph {
    /// Oldest first.
    pub(crate) fn samples(&self) -> Vec<Sample> {
        let mut samples: Vec<_> = self.0.iter().copied().collect();
        samples.reverse();
        samples
    }

    /// Whatever was known of this generation and later ones is dropped, so going back works too.
    pub(crate) fn record(&mut self, generation: u64, population: u128) {
        while self.0.first().is_some_and(|&(known, _)| known >= generation) {
            self.0.drop_first_mut();
        }
        if self.0.len() >= MOST_SAMPLES {
            // Keeps one sample for each equal stretch of generations, half as many as there is room for.
            let mut samples = self.samples();
            let (first, _) = samples[0];
            let stretch = (generation - first).div_ceil(MOST_SAMPLES as u64 / 2);
            samples.dedup_by_key(|(known, _)| (*known - first) / stretch);
            self.0 = samples.into_iter().rev().collect();
        }
        self.0.push_front_mut((generation, population));
    }

    /// The memory of the samples that are not yet in `seen`, to which they are added.
    pub(crate) fn bytes(&self, seen: &mut FxHashSet<usize>) -> usize {
        shared_list::unseen(&self.0, seen).len() * shared_list::item_bytes::<Sample>()
    }

    /// The memory of the samples that it does not share with `other`.
    pub(crate) fn bytes_beyond(&self, other: &Self) -> usize {
        shared_list::bytes_beyond(&self.0, &other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stays_small_and_follows_jumps_and_going_back() {
        let mut graph = Graph::default();
        (0..100_000).chain([u64::MAX]).for_each(|generation| graph.record(generation, 7));
        assert!(graph.samples().len() <= MOST_SAMPLES);
        assert_eq!((graph.samples()[0], graph.samples().last()), ((0, 7), Some(&(u64::MAX, 7))));
        graph.record(1, 9);
        assert_eq!(graph.samples(), [(0, 7), (1, 9)]);
    }
}
