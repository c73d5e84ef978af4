//! Counts the places where mending changed a result. No geometry depends on the count.

use crate::planar::Outline;
use crate::point::Point;
use crate::util::hash::hash_words;
use crate::util::union_find::UnionFind;
use std::collections::HashMap;

/// A side of a ring, from its start to its end.
type Side = [[u64; 2]; 2];

/// A place is a connected set of sides that some row has only before, or only after. A row whose
/// sides are the same but whose rings are not counts as one.
pub(super) fn count(before: &[Outline], after: &[Outline]) -> usize {
    let (mut changed, mut regrouped) = (Vec::new(), 0);
    for (before, after) in before.iter().zip(after) {
        if fingerprint(before) == fingerprint(after) {
            regrouped += usize::from(before.contours().len() != after.contours().len());
            continue;
        }
        let mut surplus = HashMap::<Side, i32>::new();
        sides(before).for_each(|side| *surplus.entry(side).or_default() += 1);
        sides(after).for_each(|side| *surplus.entry(side).or_default() -= 1);
        changed.extend(surplus.into_iter().filter(|&(_, count)| count != 0).map(|(side, _)| side));
    }
    let mut ends = changed.as_flattened().to_vec();
    ends.sort_unstable();
    ends.dedup();
    let mut connected = UnionFind::new(ends.len());
    let number = |end: &[u64; 2]| ends.partition_point(|other| other < end) as u32;
    let joins = changed.iter().filter(|[from, to]| connected.unite(number(from), number(to)));
    regrouped + ends.len() - joins.count()
}

fn sides(outline: &Outline) -> impl Iterator<Item = Side> {
    let pairs = outline.contours().flat_map(|contour| contour.points.windows(2));
    pairs.filter(|pair| pair[0] != pair[1]).map(|pair| [pair[0], pair[1]].map(Point::bits))
}

/// A hash of the sides that does not depend on their order. Nearly all rows are unchanged, and this
/// shows it without a table.
fn fingerprint(outline: &Outline) -> u64 {
    sides(outline).map(|side| hash_words(side.as_flattened())).fold(0, u64::wrapping_add)
}
