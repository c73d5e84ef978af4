//! The wedges of miters and square caps, which cover more than the discs about their corners do.

use super::span::{Vector, length, right_of, square_about};
use crate::index::{BoxTree, Boxed};
use crate::planar::{Aabb, between, dot};
use crate::point::Point;

#[derive(Clone, Copy)]
pub(super) struct Miter {
    pub vertex: Point,
    /// Of the leg that arrives, and of the one that leaves. They turn left by up to half a turn.
    pub tangents: [Vector; 2],
    pub distance: f64,
    /// It is cut off this far from the vertex, which is no less than the distance.
    pub limit: f64,
}

impl Miter {
    /// The unit vector from the vertex to the tip.
    fn axis(&self) -> Vector {
        let [before, after] = self.tangents;
        let (normal, difference) =
            (right_of([0, 1].map(|i| before[i] + after[i])), between(after.into(), before.into()));
        // Both point along the axis, and one of them is long enough to be accurate.
        let sum = [0, 1].map(|i| normal[i] + difference[i]);
        sum.map(|part| part / length(sum))
    }

    fn comes_within(&self, point: Point, margin: f64) -> bool {
        let (offset, [before, after]) = (between(self.vertex, point), self.tangents);
        dot(offset, before) >= -margin
            && dot(offset, after) <= margin
            && self.tangents.iter().all(|&it| dot(offset, right_of(it)) <= self.distance + margin)
            && (-margin..=self.limit + margin).contains(&dot(offset, self.axis()))
    }
}

impl Boxed for Miter {
    fn bounds(&self) -> Aabb {
        // No corner is further out than the tip, nor further from the axis than the distance.
        let to_tip = self.distance / dot(self.axis(), right_of(self.tangents[0])).abs();
        square_about(self.vertex, 1.01 * to_tip.min(self.limit + self.distance))
    }
}

pub(super) struct Miters(BoxTree<Miter>);

impl Miters {
    pub fn new(miters: &[Miter]) -> Self {
        Self(BoxTree::along_curves(miters))
    }

    /// Whether a point is in some wedge, or within `margin` of being so.
    pub fn come_within(&self, point: Point, margin: f64) -> bool {
        let mut is_near = false;
        let window = square_about(point, margin);
        self.0.visit_meeting(window, |miter| is_near |= miter.comes_within(point, margin));
        is_near
    }
}
