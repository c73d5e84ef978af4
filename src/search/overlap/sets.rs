//! Sets of pieces that are connected by overlaps, and so lie on one line or conic.

use crate::pieces::{CoincidentPair, PieceId};
use crate::util::union_find::UnionFind;

/// Replaces `coincident` by `[leader, member]` for every piece in it, leaders included, in order.
/// The leader is the lowest piece of its set.
pub(crate) fn gather_sets(coincident: &mut Vec<CoincidentPair>) {
    let mut members: Vec<PieceId> = coincident.as_flattened().to_vec();
    members.sort_unstable();
    members.dedup();
    let (Some(&lowest), Some(&highest)) = (members.first(), members.last()) else { return };
    let mut forest = UnionFind::new((highest - lowest) as usize + 1);
    for &[a, b] in &*coincident {
        forest.unite(a - lowest, b - lowest);
    }
    coincident.clear();
    coincident.extend(members.into_iter().map(|id| [forest.root(id - lowest) + lowest, id]));
    coincident.sort_unstable();
}
