//! Sets of pieces that are connected by overlaps, and so lie on one line or conic.

use super::pieces::PieceId;

/// Two pieces that overlap, or that a chain of overlaps connects.
pub(super) type Link = [PieceId; 2];

/// Replaces `links` by `[leader, member]` for every linked piece, leaders included, in order.
/// The leader is the lowest piece of its set.
pub(super) fn gather_sets(links: &mut Vec<Link>) {
    let mut members: Vec<PieceId> = links.as_flattened().to_vec();
    members.sort_unstable();
    members.dedup();
    let (Some(&lowest), Some(&highest)) = (members.first(), members.last()) else { return };
    let mut forest = Forest { steps: vec![0; (highest - lowest) as usize + 1] };
    for &[a, b] in &*links {
        forest.unite(a - lowest, b - lowest);
    }
    links.clear();
    links.extend(members.into_iter().map(|id| [forest.root(id - lowest) + lowest, id]));
    links.sort_unstable();
}

/// Union-find. A node's parent is `steps` below it, so zeroed memory is a forest of single nodes.
struct Forest {
    steps: Vec<u32>,
}

impl Forest {
    fn root(&mut self, mut node: u32) -> u32 {
        while self.steps[node as usize] != 0 {
            let parent = node - self.steps[node as usize];
            self.steps[node as usize] += self.steps[parent as usize];
            node -= self.steps[node as usize];
        }
        node
    }

    fn unite(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.steps[a.max(b) as usize] = a.abs_diff(b);
    }
}
