//! Sets of pieces that are connected by overlaps, and so lie on one line or conic.

use crate::pieces::PieceId;
use crate::util::union_find::UnionFind;

/// Two pieces that overlap, or that a chain of overlaps connects.
pub(crate) type CoincidentPair = [PieceId; 2];

/// Replaces `links` by `[leader, member]` for every linked piece, leaders included, in order.
/// The leader is the lowest piece of its set.
pub(crate) fn gather_sets(links: &mut Vec<CoincidentPair>) {
    let mut members: Vec<PieceId> = links.as_flattened().to_vec();
    members.sort_unstable();
    members.dedup();
    let (Some(&lowest), Some(&highest)) = (members.first(), members.last()) else { return };
    let mut forest = UnionFind::new((highest - lowest) as usize + 1);
    for &[a, b] in &*links {
        forest.unite(a - lowest, b - lowest);
    }
    links.clear();
    links.extend(members.into_iter().map(|id| [forest.root(id - lowest) + lowest, id]));
    links.sort_unstable();
}
