//! Union-find.

/// A node's parent is `steps` below it, so zeroed memory is a forest of single nodes.
pub(crate) struct UnionFind {
    steps: Vec<u32>,
}

impl UnionFind {
    pub fn new(nodes: usize) -> Self {
        Self { steps: vec![0; nodes] }
    }

    /// The lowest node of the set.
    pub fn root(&mut self, mut node: u32) -> u32 {
        while self.steps[node as usize] != 0 {
            let parent = node - self.steps[node as usize];
            self.steps[node as usize] += self.steps[parent as usize];
            node -= self.steps[node as usize];
        }
        node
    }

    /// Says whether the two were apart.
    pub fn unite(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.steps[a.max(b) as usize] = a.abs_diff(b);
        a != b
    }
}
