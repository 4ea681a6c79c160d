//! The population over the run so far, in constant memory.

const MOST_SAMPLES: usize = 1024;

/// Generations and their populations, oldest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Graph(Vec<(u64, u128)>);

impl Graph {
    pub(crate) fn samples(&self) -> &[(u64, u128)] {
        &self.0
    }

    /// Whatever was known of this generation and later ones is dropped, so going back works too.
    pub(super) fn record(&mut self, generation: u64, population: u128) {
        self.0.truncate(self.0.partition_point(|&(known, _)| known < generation));
        if self.0.len() >= MOST_SAMPLES {
            // Keeps one sample for each equal stretch of generations, half as many as there is room for.
            let (first, _) = self.0[0];
            let stretch = (generation - first).div_ceil(MOST_SAMPLES as u64 / 2);
            self.0.dedup_by_key(|(known, _)| (*known - first) / stretch);
        }
        self.0.push((generation, population));
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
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
