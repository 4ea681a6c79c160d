//! How the population has gone, for a pattern of which nothing could be proved.

/// What was seen in the second half of a run. It may all change in the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trend {
    pub(crate) earlier: Sample,
    pub(crate) last: Sample,
    pub(crate) pace: Pace,
    /// That of the last sample.
    pub(crate) generation: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sample {
    pub(crate) age: u64,
    pub(crate) population: u128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    /// It rose by less than an eighth, or fell.
    Level,
    /// In proportion to its age.
    Steady,
    /// As the square of its age.
    Quadratic,
    /// It rose, but in neither of those ways.
    Uneven,
}

/// Populations by rising age. The last is the latest, and the others thin out as the age grows.
#[derive(Default)]
pub(super) struct Samples(Vec<Sample>);

impl Samples {
    pub(super) fn add(&mut self, age: u64, population: u128) {
        match self.0[..] {
            [.., last] if age <= last.age => return,
            [.., kept, last] if last.age - kept.age < kept.age / 64 => _ = self.0.pop(),
            _ => {}
        }
        self.0.push(Sample { age, population });
    }

    /// `None` if the run is too short to show one. It began at generation `start`.
    pub(super) fn trend(&self, start: u64) -> Option<Trend> {
        let halfway_to = |later: Sample| self.0.iter().rfind(|each| each.age <= later.age / 2);
        let last = *self.0.last().filter(|last| last.age >= 16)?;
        let earlier = *halfway_to(last)?;
        let first = *halfway_to(earlier).filter(|first| first.age < earlier.age)?;
        // Slopes are compared, as they leave out the cells that it began with.
        let slope = |from: Sample, to: Sample| {
            (to.population as f64 - from.population as f64) / (to.age - from.age) as f64
        };
        let speeding_up = slope(earlier, last) / slope(first, earlier);
        let ageing = (earlier.age as f64 + last.age as f64) / (first.age + earlier.age) as f64;
        let pace = match 1.0 + speeding_up.log(ageing) {
            _ if last.population <= earlier.population + earlier.population / 8 => Pace::Level,
            0.7..1.3 => Pace::Steady,
            1.7..2.3 => Pace::Quadratic,
            _ => Pace::Uneven,
        };
        Some(Trend { earlier, last, pace, generation: start + last.age })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pace_does_not_depend_on_the_first_population() {
        let pace = |population: fn(u128) -> u128| {
            let mut samples = Samples::default();
            (0..=1000).for_each(|age| samples.add(age, 500 + population(age.into())));
            samples.trend(0).unwrap().pace
        };
        assert_eq!(pace(|age| age % 7), Pace::Level);
        assert_eq!(pace(|age| 1000 - age), Pace::Level);
        assert_eq!(pace(|age| age / 3 + age % 7), Pace::Steady);
        assert_eq!(pace(|age| age * age / 1000), Pace::Quadratic);
        assert_eq!(pace(|age| age.saturating_sub(700)), Pace::Uneven);
    }
}
