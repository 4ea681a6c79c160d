//! The copied rows above and below each band, and how they are kept up to date.
//!
//! Most come from the next lane of the same slab, so whole words are copied and turned by a lane.
//! The lines that this gets wrong are then copied singly. Those from another slab cross in buffers,
//! so that each thread touches only its own slab's memory, and little travels between cores.

use super::layout::{Layout, RowPlace};
use crate::engine::kernel::vector::{LANES, Vector, Word};

/// What one slab does about its copied rows.
#[derive(Default)]
pub(super) struct Halo {
    /// Each line that is copied singly, and its source in the same slab. Without one it is dead.
    local: Vec<(RowPlace, Option<RowPlace>)>,
    incoming: Vec<SharedRow>,
    outgoing: Vec<SharedRow>,
}

/// The cells of a line that is to be sent, or has arrived.
struct SharedRow {
    line: RowPlace,
    cells: Vec<u64>,
}

/// For each shared row, its sender and its receiver: a slab, and an index into that slab's list.
pub(super) struct Routes(Vec<[(usize, usize); 2]>);

impl Routes {
    /// `copies` gives each row with its source.
    pub(super) fn plan(
        copies: impl Iterator<Item = (RowPlace, Option<RowPlace>)>,
        layout: &Layout,
    ) -> (Self, Vec<Halo>) {
        let mut halos: Vec<_> = (0..layout.slabs).map(|_| Halo::default()).collect();
        let mut routes = Vec::new();
        for (to, source) in copies {
            let from = match source {
                Some(from) if from.slab != to.slab => from,
                Some(from) if is_in_next_lane(to, from, layout) => continue,
                _ => {
                    halos[to.slab].local.push((to, source));
                    continue;
                }
            };
            let add = |rows: &mut Vec<SharedRow>, line: RowPlace| {
                rows.push(SharedRow { line, cells: vec![0; layout.stride()] });
                (line.slab, rows.len() - 1)
            };
            routes.push([
                add(&mut halos[from.slab].outgoing, from),
                add(&mut halos[to.slab].incoming, to),
            ]);
        }
        (Self(routes), halos)
    }

    /// Hands what was packed to the slabs that will unpack it.
    pub(super) fn deliver<T>(&self, slabs: &mut [T], halo: impl Fn(&mut T) -> &mut Halo) {
        for &[(sender, sent), (receiver, received)] in &self.0 {
            if let Ok([from, to]) = slabs.get_disjoint_mut([sender, receiver]) {
                std::mem::swap(
                    &mut halo(from).outgoing[sent].cells,
                    &mut halo(to).incoming[received].cells,
                );
            }
        }
    }
}

/// Whether [`Halo::unpack`] brings `from` to `to` when it copies whole words.
fn is_in_next_lane(to: RowPlace, from: RowPlace, layout: &Layout) -> bool {
    let Layout { band_height, depth, .. } = *layout;
    if to.row < depth {
        from.row == to.row + band_height && (from.lane + 1) % LANES == to.lane
    } else {
        from.row + band_height == to.row && from.lane == (to.lane + 1) % LANES
    }
}

impl Halo {
    pub(super) fn pack(&mut self, words: &[Word], stride: usize) {
        for SharedRow { line, cells } in &mut self.outgoing {
            let row = &words[line.row * stride..][..stride];
            cells.iter_mut().zip(row).for_each(|(bits, word)| *bits = word.0[line.lane % LANES]);
        }
    }

    #[inline(always)]
    pub(super) fn unpack<V: Vector>(&self, words: &mut [Word], layout: &Layout) {
        let stride = layout.stride();
        let copied = layout.depth * stride;
        let (above, rest) = words.split_at_mut(copied);
        let (band, below) = rest.split_at_mut(layout.band_height * stride);
        for (word, source) in above.iter_mut().zip(&band[band.len() - copied..]) {
            let source = V::load(source);
            *word = source.previous_lanes(source).word();
        }
        for (word, source) in below.iter_mut().zip(&band[..copied]) {
            let source = V::load(source);
            *word = source.next_lanes(source).word();
        }
        self.unpack_single_lines(words, stride);
    }

    fn unpack_single_lines(&self, words: &mut [Word], stride: usize) {
        let span = |line: RowPlace| line.row * stride..(line.row + 1) * stride;
        for SharedRow { line, cells } in &self.incoming {
            let row = &mut words[span(*line)];
            row.iter_mut().zip(cells).for_each(|(word, &bits)| word.0[line.lane % LANES] = bits);
        }
        for &(to, from) in &self.local {
            let lane = to.lane % LANES;
            let Some(from) = from else {
                words[span(to)].iter_mut().for_each(|word| word.0[lane] = 0);
                continue;
            };
            match words.get_disjoint_mut([span(to), span(from)]) {
                Ok([target, source]) => {
                    let pairs = target.iter_mut().zip(source);
                    pairs.for_each(|(target, source)| target.0[lane] = source.0[from.lane % LANES]);
                }
                // Both lines are lanes of the same row.
                Err(_) => {
                    words[span(to)].iter_mut().for_each(|word| word.0[lane] = word.0[from.lane])
                }
            }
        }
    }
}
