//! A point of floats inside a region.

use super::set::Region;
use crate::pieces::Pieces;
use crate::planar::End;
use crate::point::{Location, Point, float_order};

/// This many vertical lines are tried. The first serves unless the region is only ulps thick.
const MOST_LINES: usize = 16;

impl Region {
    /// A point that is strictly inside, and well away from the boundary where there is room. There
    /// is none if the region is empty, and may be none if it is only a few ulps thick.
    pub fn interior_point(&self) -> Option<Point> {
        let pieces = &self.index().0;
        // Between two neighbouring ends of pieces, the boundary neither turns back nor meets itself.
        let mut ends: Vec<_> = pieces
            .all
            .iter()
            .flat_map(|piece| [piece.corners.start.x, piece.corners.end.x])
            .collect();
        ends.sort_by(|&a, &b| float_order(a, b));
        let mut slabs: Vec<_> = ends.windows(2).map(|slab| [slab[0], slab[1]]).collect();
        slabs.sort_by(|&a, &b| float_order(half_width(b), half_width(a)));
        let lines = slabs.iter().take(MOST_LINES).map(|&[left, right]| left.midpoint(right));
        // Floats only propose a point, and the exact test decides.
        lines
            .filter_map(|x| middle_of_longest_chord(pieces, x))
            .find(|&point| self.locate(point) == Location::Inside)
    }
}

fn half_width([low, high]: [f64; 2]) -> f64 {
    0.5 * high - 0.5 * low
}

/// Of the chords that the region has on the vertical line at `x`, roughly.
fn middle_of_longest_chord(pieces: &Pieces, x: f64) -> Option<Point> {
    let spans = |&id: &u32| pieces[id].corners.start.x <= x && x < pieces[id].corners.end.x;
    let mut crossings: Vec<_> = (0..pieces.len())
        .filter(spans)
        .map(|id| {
            let [low, high] = pieces.enclose_heights(id, x, x);
            (low.midpoint(high), pieces[id].head())
        })
        .collect();
    crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
    // The region is above its boundary where that runs rightwards.
    let chords = crossings.windows(2).filter(|pair| pair[0].1 == End::Start);
    let chords = chords.map(|pair| [pair[0].0, pair[1].0]);
    let [low, high] = chords.max_by(|&a, &b| half_width(a).total_cmp(&half_width(b)))?;
    Some(Point::new(x, low.midpoint(high)))
}
