//! Proves that rounding the vertices of some rings changes nothing of how they lie.
//!
//! Let all vertices slide at once from their exact places to their rounded ones. Sides can only
//! start to cross, a ring can only turn over, and a hole can only leave its shell, at a moment when
//! some vertex is on a side that does not end at it. So if every vertex stays *clear* of every
//! other side, the rounded rings are as valid as the exact ones.
//!
//! Rounding is monotone. A vertex that is outside the box of a side once both are rounded has been
//! outside it all along, which settles nearly every pair by comparisons alone.

use crate::arrangement::NONE;
use crate::index::BoxTree;
use crate::number::{Interval, Ring, Vec2};
use crate::planar::Aabb;
use crate::point::Point;
use std::ops::{ControlFlow, Range};

/// This many consecutive sides share a box.
const BLOCK: usize = 12;

/// Up to this many blocks, testing every pair costs less than a tree.
const FEW_BLOCKS: usize = 12;

/// The proof is given up where each block meets more than this many others, as in hatching. The
/// arrangement that then takes over has no such bad case.
const PAIRS_PER_BLOCK: usize = 48;

/// A rounded vertex.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub point: Point,
    /// [`NONE`] if the point is exact. Otherwise a number that no other exact point has.
    number: u32,
}

impl Corner {
    #[inline(always)]
    pub fn new(point: Point, moved: Option<u32>) -> Self {
        Self { point, number: moved.unwrap_or(NONE) }
    }

    /// Its number, unless it is exact.
    #[inline(always)]
    pub fn moved(&self) -> Option<u32> {
        (self.number != NONE).then_some(self.number)
    }

    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        (self.point.x == other.point.x)
            & (self.point.y == other.point.y)
            & (self.number == other.number)
    }
}

/// The sides of some paths. Wherever one path ends, one must start.
#[derive(Default)]
pub(super) struct Sides {
    corners: Vec<Corner>,
    blocks: Vec<(Aabb, Block)>,
}

#[derive(Clone)]
struct Block {
    /// The corners at which its sides start. The last side ends at the next corner.
    starts: Range<usize>,
    has_moved: bool,
}

impl Sides {
    pub fn clear(&mut self) {
        self.corners.clear();
        self.blocks.clear();
    }

    /// Adds the sides from each corner to the next.
    pub fn add_path(&mut self, path: &[Corner]) {
        let (offset, sides) = (self.corners.len(), path.len().saturating_sub(1));
        self.corners.extend_from_slice(path);
        self.blocks.extend((0..sides).step_by(BLOCK).map(|first| {
            let end = sides.min(first + BLOCK);
            let corners = &path[first..=end];
            let bounds = Aabb::around(path[first].point, corners.iter().map(|it| it.point));
            let has_moved = corners.iter().fold(false, |any, it| any | it.moved().is_some());
            (bounds, Block { starts: offset + first..offset + end, has_moved })
        }));
    }

    pub fn append(&mut self, other: Self) {
        let offset = self.corners.len();
        if offset == 0 {
            return *self = other;
        }
        self.corners.extend(other.corners);
        self.blocks.extend(other.blocks.into_iter().map(|(bounds, block)| {
            let starts = offset + block.starts.start..offset + block.starts.end;
            (bounds, Block { starts, ..block })
        }));
    }

    /// Boxes that hold every vertex which may not stay clear of a side that does not end at it.
    pub fn doubts(&self) -> Vec<Aabb> {
        let moved = self.blocks.iter().filter(|(_, block)| block.has_moved);
        if moved.clone().next().is_none() {
            return Vec::new();
        }
        let unclear = moved.filter(|(_, block)| !self.is_clear_within(block));
        let mut doubts: Vec<_> = unclear.map(|&(bounds, _)| bounds).collect();
        let mut budget = 0..PAIRS_PER_BLOCK * self.blocks.len();
        let mut test = |ours: &(Aabb, Block), theirs: &(Aabb, Block)| {
            doubts.extend((!self.are_clear(ours, theirs)).then(|| ours.0.union(theirs.0)));
            budget.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
        };
        let search = if self.blocks.len() <= FEW_BLOCKS {
            self.blocks.iter().enumerate().try_for_each(|(index, ours)| {
                let mut others = self.blocks[..index].iter().filter(|it| it.0.meets(&ours.0));
                others.try_for_each(|theirs| test(ours, theirs))
            })
        } else {
            BoxTree::<_>::along_curves(&self.blocks).try_pairs(&mut test)
        };
        if search.is_break() { vec![Aabb::EVERYTHING] } else { doubts }
    }

    fn sides(&self, block: &Block) -> impl Iterator<Item = &[Corner]> {
        self.corners[block.starts.start..=block.starts.end].windows(2)
    }

    fn is_clear_within(&self, block: &Block) -> bool {
        let corners = &self.corners[block.starts.clone()];
        let is_ring = self.corners[block.starts.end].is(&corners[0]);
        self.sides(block).enumerate().all(|(index, side)| {
            // Most often the box of a side holds only its ends, and counting takes no branch.
            let bounds = Aabb::spanning(side[0].point, side[1].point);
            let inside = corners.iter().filter(|corner| bounds.contains(corner.point)).count();
            inside == 1 + usize::from(is_ring || index + 1 < corners.len())
                || corners.iter().all(|corner| stays_clear(corner, side))
        })
    }

    fn are_clear(&self, ours: &(Aabb, Block), theirs: &(Aabb, Block)) -> bool {
        let is_clear_of = |block: &Block, (bounds, other): &(Aabb, Block)| {
            let corners = self.corners[block.starts.clone()].iter();
            corners
                .filter(|corner| bounds.contains(corner.point))
                .all(|corner| self.sides(other).all(|side| stays_clear(corner, side)))
        };
        !(ours.1.has_moved || theirs.1.has_moved)
            || (is_clear_of(&ours.1, theirs) && is_clear_of(&theirs.1, ours))
    }
}

#[inline(always)]
fn stays_clear(corner: &Corner, side: &[Corner]) -> bool {
    let (start, end) = (&side[0], &side[1]);
    let is_in_box = Aabb::spanning(start.point, end.point).contains(corner.point);
    (!is_in_box | corner.is(start) | corner.is(end)) || stays_on_one_side([start, end, corner])
}

fn stays_on_one_side(corners: [&Corner; 3]) -> bool {
    let [start, end, corner] = corners.map(|corner @ &Corner { point, .. }| match corner.moved() {
        Some(_) => Vec2 { x: Interval::rounding_to(point.x), y: Interval::rounding_to(point.y) },
        None => Vec2::of(point),
    });
    corners.iter().all(|corner| corner.moved().is_none())
        || end.minus(&start).cross(&corner.minus(&start)).certain_sign().is_some()
}
