//! A set of tiles, by number.

use crate::cells::ones;

#[derive(Default)]
pub(crate) struct TileSet {
    /// Tile `n` is bit `n % 64` of word `n / 64`. The kernels work on these directly.
    pub(crate) words: Vec<u64>,
}

impl TileSet {
    /// An empty set, whose words cover the numbers below `end`.
    pub(crate) fn with_room(end: usize) -> Self {
        Self { words: vec![0; end.div_ceil(64)] }
    }

    pub(crate) fn insert(&mut self, id: u32) {
        let word = id as usize / 64;
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
        }
        self.words[word] |= 1 << (id % 64);
    }

    /// A kernel marks tile 0, which is no tile, for each change towards a missing neighbour.
    pub(crate) fn remove_tile_zero(&mut self) {
        self.words[0] &= !1;
    }

    pub(crate) fn contains(&self, id: u32) -> bool {
        self.words.get(id as usize / 64).is_some_and(|bits| bits >> (id % 64) & 1 == 1)
    }

    pub(crate) fn count(&self) -> usize {
        // Most words are often empty, and counting bits is slow on the baseline of x86-64.
        self.words.iter().filter(|&&bits| bits != 0).map(|bits| bits.count_ones() as usize).sum()
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = usize> {
        let words = (0..).step_by(64).zip(&self.words);
        words.flat_map(|(first, &bits)| ones(bits).map(move |bit| first + bit))
    }
}
