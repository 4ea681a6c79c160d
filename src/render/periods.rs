//! An oscillator's cells, sorted by their own period into as many ranks as there are colours.

use super::dot::Mark;
use crate::cells::Cells;
use crate::text::grouped;

/// The cells that have one period.
#[derive(Clone)]
pub(crate) struct Layer {
    pub(crate) rank: u8,
    pub(crate) cells: Cells,
    period: u64,
}

#[derive(Clone)]
pub(crate) struct Periods(Vec<Layer>);

impl Periods {
    /// `rising` is in order of period. Those for which no rank is left share the last.
    pub(crate) fn new(rising: Vec<(u64, Cells)>) -> Self {
        let has_stator = matches!(rising.first(), Some((1, _)));
        let first_rank = usize::from(!has_stator);
        let mut layers = Vec::new();
        for (rank, (period, cells)) in (first_rank..).zip(rising) {
            layers.push(Layer { rank: rank.min(Mark::PERIOD_RANKS - 1) as u8, cells, period });
        }
        Self(layers)
    }

    pub(crate) fn layers(&self) -> &[Layer] {
        &self.0
    }

    /// Each rank in use, with its periods in words.
    pub(crate) fn legend(&self) -> Vec<(u8, String)> {
        let mut legend = Vec::new();
        for layers in self.0.chunk_by(|a, b| a.rank == b.rank) {
            let words = match layers {
                [first, .., last] => {
                    format!("{} to {}", grouped(first.period), grouped(last.period))
                }
                _ if layers[0].period == 1 => "1 (still)".to_owned(),
                _ => grouped(layers[0].period),
            };
            legend.push((layers[0].rank, words));
        }
        legend
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_stator_has_rank_0_and_surplus_periods_share_the_last_rank() {
        let legend =
            Periods::new((2..=10).map(|period| (period, Cells::default())).collect()).legend();
        assert_eq!(legend.len(), 7);
        assert_eq!(legend[0], (1, "2".to_owned()));
        assert_eq!(legend[6], (7, "8 to 10".to_owned()));
    }
}
