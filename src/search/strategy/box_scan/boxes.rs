//! The boxes of a slab's pieces, sorted by their bottoms, with an array for each side.

use crate::pieces::{Piece, PieceId, PieceRef, Pieces};
use crate::planar::conic::MonotoneArc;
use crate::planar::{Aabb, FloatSegment};
use crate::point::Point;
use crate::util::radix_sort::Sorter;
use fearless_simd::{f64x8, prelude::*};

pub(super) const LANES: usize = 8;

const FETCHED_AT_ONCE: usize = 128;

#[derive(Default)]
pub(super) struct Boxes {
    /// Left, right, bottom and top. Each is padded with [`LANES`] NaNs, which meet nothing.
    sides: [Vec<f64>; 4],
    /// For each box, the number of its monotone chain, padded as the sides are. It is empty if no
    /// such chain has two pieces here. A chain of straight pieces that all run one way cannot meet itself.
    chains: Vec<f64>,
    pub ids: Vec<PieceId>,
    pub marks: Vec<u32>,
    /// Each plain piece. Any other is NaN, so that the vectorised filter is unsure of it.
    pub segments: Vec<FloatSegment>,
    /// The rounded ends of each straight piece, and NaN for any other. It is filled only if the search
    /// has pieces that are not plain.
    pub rounded_ends: Vec<FloatSegment>,
    /// Whether some piece here is a segment with an end that is not a float.
    pub has_general_segment: bool,
    unsorted: Vec<Item>,
    unsorted_chains: Vec<u32>,
}

/// A piece, or all pieces of a short arc, which are then tested as one.
struct Item {
    /// As [`Piece::corners`].
    corners: FloatSegment,
    heights: [f64; 2],
    id: PieceId,
    marks: u32,
}

impl Boxes {
    pub fn fill(&mut self, pieces: &Pieces, ids: &[PieceId], area: &Aabb, sorter: &mut Sorter) {
        self.gather(pieces, ids, area);
        let has_chains = self.number_monotone_chains(pieces);
        let items = &self.unsorted;
        let order = sorter.order(items.len(), |i| Point::new(items[i].heights[0], 0.0));
        self.ids.resize(items.len(), 0);
        self.marks.resize(items.len(), 0);
        self.segments.resize(items.len(), FloatSegment::default());
        for side in &mut self.sides {
            side.resize(items.len() + LANES, 0.0);
            side[items.len()..].fill(f64::NAN);
        }
        let [lefts, rights, bottoms, tops] = &mut self.sides;
        for (index, item) in order.clone().map(|i| &items[i]).enumerate() {
            (lefts[index], rights[index]) = (item.corners.start.x, item.corners.end.x);
            [bottoms[index], tops[index]] = item.heights;
            (self.ids[index], self.marks[index]) = (item.id, item.marks);
            self.segments[index] =
                if Piece::are_plain_marks(item.marks) { item.corners } else { Piece::NOT_PLAIN };
        }
        self.chains.clear();
        if has_chains {
            self.chains.extend(order.clone().map(|i| f64::from(self.unsorted_chains[i])));
            self.chains.extend([f64::NAN; LANES]);
        }
        self.rounded_ends.clear();
        self.has_general_segment = false;
        if !pieces.are_all_plain() {
            self.rounded_ends.extend(order.map(|i| &items[i]).map(
                |&Item { id, marks, corners, .. }| {
                    if Piece::are_plain_marks(marks) {
                        return corners;
                    } else if pieces.has_arcs && matches!(pieces.view(id), PieceRef::Conic(_)) {
                        return Piece::NOT_PLAIN;
                    }
                    self.has_general_segment |=
                        corners.start.is_finite() && corners.end.is_finite();
                    corners
                },
            ));
        }
    }

    /// Gives whether some monotone chain has two pieces.
    fn number_monotone_chains(&mut self, pieces: &Pieces) -> bool {
        let is_straight = |item: &Item| {
            !pieces.has_arcs
                || Piece::are_plain_marks(item.marks)
                || pieces.view(item.id).as_arc().is_none()
        };
        self.unsorted_chains.clear();
        if !self.unsorted.iter().any(|item| item.marks & Piece::FOLLOWS != 0) {
            return false;
        }
        let mut chain = 0;
        self.unsorted_chains.push(chain);
        self.unsorted_chains.extend(self.unsorted.iter().zip(&self.unsorted[1..]).map(
            |(before, item)| {
                let goes_on = (item.id == before.id + 1)
                    & (item.marks & Piece::FOLLOWS != 0)
                    & ((item.marks ^ before.marks) & Piece::REVERSED == 0);
                chain += u32::from(!(goes_on & is_straight(item) & is_straight(before)));
                chain
            },
        ));
        chain as usize + 1 < self.unsorted.len()
    }

    /// The number of a box's monotone chain, if any is worth a test.
    #[inline(always)]
    pub fn chain(&self, index: usize) -> Option<f64> {
        self.chains.get(index).copied()
    }

    /// A bit for each of the boxes from `first` on that is in `chain`.
    #[inline(always)]
    pub fn in_chain<S: Simd>(&self, simd: S, first: usize, chain: f64) -> u8 {
        f64x8::from_slice(simd, &self.chains[first..first + LANES]).simd_eq(chain).to_bitmask()
            as u8
    }

    fn gather(&mut self, pieces: &Pieces, ids: &[PieceId], area: &Aabb) {
        self.unsorted.clear();
        for ids in ids.chunks(FETCHED_AT_ONCE) {
            // The pieces are scattered in memory, so prefetch them: a loop that only touches the first and
            // the last field of each is short enough for many loads to be under way at once.
            let ends = ids
                .iter()
                .map(|&id| pieces[id].corners.start.x.to_bits() ^ u64::from(pieces[id].marks));
            std::hint::black_box(ends.fold(0, |all, ends| all ^ ends));
            self.unsorted.extend(ids.iter().map(|&id| {
                let (Piece { corners, marks, .. }, bounds) = (pieces[id], pieces[id].bounds());
                Item { corners, heights: [bounds.min.y, bounds.max.y], id, marks }
            }));
        }
        let (left, right) = (area.min.x.next_down(), area.max.x.next_up());
        // Only the part in the slab matters, and a long piece's box is far taller than that. For a
        // short piece, finding that part costs more than it saves.
        let least_width = if right - left < f64::INFINITY { (right - left) / 4.0 } else { 0.0 };
        let is_long = |FloatSegment { start, end }: FloatSegment| {
            let (width, inside) = (end.x - start.x, || end.x.min(right) - start.x.max(left));
            width > least_width && (width > 2.0 * inside() || width == f64::INFINITY)
        };
        for item in self.unsorted.iter_mut().filter(|item| is_long(item.corners)) {
            item.heights = pieces.enclose_heights(item.id, left, right);
        }
        if pieces.has_arcs {
            // A test of a pair would wait for an arc, and then for its conic. Here those loads overlap.
            let arcs = self.unsorted.iter().filter_map(|item| pieces.view(item.id).as_arc());
            let touch = |arc: &MonotoneArc| {
                arc.conic.floats().centre.x.parts().1.to_bits() ^ arc.half as u64
            };
            std::hint::black_box(arcs.map(touch).fold(0, |all, bits| all ^ bits));
            self.unsorted.dedup_by(|item, kept| {
                let are_one = !Piece::are_plain_marks(item.marks)
                    && !is_long(item.corners)
                    && !is_long(kept.corners)
                    && pieces.siblings(item.id).contains(&kept.id);
                if are_one {
                    kept.corners.start.x = kept.corners.start.x.min(item.corners.start.x);
                    kept.corners.end.x = kept.corners.end.x.max(item.corners.end.x);
                    kept.heights = [
                        kept.heights[0].min(item.heights[0]),
                        kept.heights[1].max(item.heights[1]),
                    ];
                }
                are_one
            });
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    #[inline(always)]
    pub fn bounds(&self, index: usize) -> Aabb {
        let [left, right, bottom, top] = &self.sides;
        Aabb {
            min: Point::new(left[index], bottom[index]),
            max: Point::new(right[index], top[index]),
        }
    }

    /// The first box from `index` on whose bottom fails `skip`. A NaN must fail it.
    #[inline(always)]
    pub fn skip_while(&self, index: usize, skip: impl Fn(f64) -> bool) -> usize {
        index + self.sides[2][index..].iter().take_while(|&&bottom| skip(bottom)).count()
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
