//! The boxes of a slab's pieces, sorted by their bottoms, with an array for each side.

use crate::bulk::pieces::{PieceId, Pieces};
use crate::bulk::sort::Sorter;
use crate::planar::{Aabb, Edge};
use crate::point::Point;
use fearless_simd::{f64x8, prelude::*};

pub(super) const LANES: usize = 8;

#[derive(Default)]
pub(super) struct Boxes {
    /// Left, right, bottom and top. Each is padded with [`LANES`] NaNs, which meet nothing.
    sides: [Vec<f64>; 4],
    pub ids: Vec<PieceId>,
    /// NaN for a piece that is not plain, so that the vectorised filter is unsure of it.
    pub edges: Vec<Edge>,
    /// The bottom and top of each piece, before sorting.
    heights: Vec<[f64; 2]>,
}

impl Boxes {
    pub fn fill(&mut self, pieces: &Pieces, ids: &[PieceId], area: &Aabb, sorter: &mut Sorter) {
        let (left, right) = (area.min.x.next_down(), area.max.x.next_up());
        self.heights.clear();
        self.heights.extend(ids.iter().map(|&id| {
            // Only the part in the slab matters, and a long piece's box is far taller than that.
            let bounds = pieces[id].bounds();
            let (width, inside) =
                (bounds.max.x - bounds.min.x, bounds.max.x.min(right) - bounds.min.x.max(left));
            if width > 2.0 * inside || width == f64::INFINITY {
                pieces.enclose_heights(id, left, right)
            } else {
                [bounds.min.y, bounds.max.y]
            }
        }));
        let order = sorter.order(ids.len(), |i| Point::new(self.heights[i][0], 0.0));
        self.ids.clear();
        self.edges.clear();
        for side in &mut self.sides {
            side.resize(ids.len() + LANES, 0.0);
            side[ids.len()..].fill(f64::NAN);
        }
        let [lefts, rights, bottoms, tops] = &mut self.sides;
        let nowhere = Point::new(f64::NAN, f64::NAN);
        for (place, i) in order.enumerate() {
            let piece = &pieces[ids[i]];
            (lefts[place], rights[place]) = (piece.edge.start.x, piece.edge.end.x);
            [bottoms[place], tops[place]] = self.heights[i];
            self.ids.push(ids[i]);
            self.edges.push(if piece.is_plain() {
                piece.edge
            } else {
                Edge { start: nowhere, end: nowhere }
            });
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    #[inline(always)]
    pub fn bounds(&self, place: usize) -> Aabb {
        let [left, right, bottom, top] = &self.sides;
        Aabb {
            min: Point::new(left[place], bottom[place]),
            max: Point::new(right[place], top[place]),
        }
    }

    /// The first place from `place` on whose bottom fails `skip`, as a NaN must.
    #[inline(always)]
    pub fn skip_while(&self, place: usize, skip: impl Fn(f64) -> bool) -> usize {
        place + self.sides[2][place..].iter().take_while(|&&bottom| skip(bottom)).count()
    }

    /// A bit for each of the boxes from `first` on that meets `bounds`, given that none starts
    /// below it; and whether later boxes still may.
    #[inline(always)]
    pub fn test_block<S: Simd>(&self, simd: S, first: usize, bounds: &Aabb) -> (u8, bool) {
        let [lefts, rights, bottoms, _] = &self.sides;
        let block = first..first + LANES;
        let in_reach = f64x8::from_slice(simd, &bottoms[block.clone()]).simd_le(bounds.max.y);
        let meets = in_reach
            & f64x8::from_slice(simd, &lefts[block.clone()]).simd_le(bounds.max.x)
            & f64x8::from_slice(simd, &rights[block.clone()]).simd_ge(bounds.min.x);
        (meets.to_bitmask() as u8, bottoms[block.end - 1] <= bounds.max.y)
    }
}
