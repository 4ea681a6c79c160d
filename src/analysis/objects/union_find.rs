//! Indices in groups that can be joined.

/// The least index of each group stands for it.
pub(crate) struct UnionFind {
    parents: Vec<usize>,
}

impl UnionFind {
    /// Each index below `count` in a group of its own.
    pub(crate) fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    #[inline]
    pub(crate) fn find(&mut self, mut index: usize) -> usize {
        while self.parents[index] != index {
            self.parents[index] = self.parents[self.parents[index]];
            index = self.parents[index];
        }
        index
    }

    /// Tells whether the two were in different groups.
    #[inline]
    pub(crate) fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b)] = a.min(b);
        a != b
    }

    /// The items of each group, in their order. There is one item for each index.
    pub(crate) fn gather<T>(mut self, items: Vec<T>) -> Vec<Vec<T>> {
        let mut groups: Vec<Vec<T>> = Vec::new();
        let mut numbers = vec![0; items.len()];
        for (index, item) in items.into_iter().enumerate() {
            let first = self.find(index);
            if first == index {
                numbers[index] = groups.len();
                groups.push(Vec::with_capacity(8));
            }
            groups[numbers[first]].push(item);
        }
        groups
    }
}
