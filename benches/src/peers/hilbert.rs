//! The same job done inexactly, from good crates: a packed Hilbert tree finds the pairs, `geo`
//! intersects them, and equal floats are merged.

use geo::line_intersection::{LineIntersection, line_intersection};
use geo::{Coord, Line};
use static_aabb2d_index::StaticAABB2DIndexBuilder;
use toleft::Segment;

pub const NAME: &str = "Hilbert tree, `geo`, sort";

/// Reuses the segments' memory, so that the peer is not charged for two copies.
pub fn lines(segments: Vec<Segment>) -> Vec<Line> {
    let line =
        |segment: Segment| Line::new(<[f64; 2]>::from(segment.start()), segment.end().into());
    segments.into_iter().map(line).collect()
}

pub fn count_points(lines: &[Line]) -> usize {
    let mut tree = StaticAABB2DIndexBuilder::new(lines.len());
    for bounds in lines.iter().map(|line| geo::Rect::new(line.start, line.end)) {
        tree.add(bounds.min().x, bounds.min().y, bounds.max().x, bounds.max().y);
    }
    let tree = tree.build().expect("every line has a box");
    let (mut found, mut scratch): (Vec<Coord>, _) = (Vec::new(), Vec::new());
    for (&ours, area) in tree.item_indices().iter().zip(tree.item_boxes()) {
        let mut test = |theirs: usize| match (theirs > ours)
            .then(|| line_intersection(lines[ours], lines[theirs]))
            .flatten()
        {
            Some(LineIntersection::SinglePoint { intersection: at, .. }) => found.push(at),
            Some(LineIntersection::Collinear { intersection: shared }) => {
                found.extend([shared.start, shared.end]);
            }
            None => {}
        };
        tree.visit_query_with_stack(
            area.min_x,
            area.min_y,
            area.max_x,
            area.max_y,
            &mut test,
            &mut scratch,
        );
    }
    found.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then_with(|| a.y.total_cmp(&b.y)));
    found.chunk_by(|a, b| a == b).count()
}
