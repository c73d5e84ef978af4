//! The free space of two parts.
//!
//! Between straight parts it is convex, so it is one patch or none. Otherwise we walk along a curved
//! part. Its distance to the other part is monotone between *critical points*: the tips, the exact
//! intersections and the feet of common normals. So each run of near critical points is one patch.

use crate::number::Sign;
use crate::planar::{End, ExactPoint, LinearPiece, Tolerance, apart};
use crate::point::Point;
use crate::topology::proximity::subdivision::{
    ConicBezier, FLATNESS, Part, PartShape, ShapeRef, heading,
};
use arrayvec::ArrayVec;

/// One of the two parts of a cell, or of the two chains of a contact.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Side {
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub fn of<T>(self, [first, second]: [T; 2]) -> T {
        if self == Self::First { first } else { second }
    }

    pub fn other(self) -> Self {
        self.of([Self::Second, Self::First])
    }
}

/// A point, rounded, where two parts meet exactly.
#[derive(Clone, Copy)]
pub(super) struct Intersection {
    pub point: Point,
    pub is_crossing: bool,
}

/// A connected piece of the free space of two parts.
#[derive(Clone, Default)]
pub(super) struct Patch {
    pub parts: [usize; 2],
    /// The tips that it holds. Each is near the other part.
    pub tips: ArrayVec<(Side, End), 4>,
    pub intersections: Vec<Intersection>,
    /// The points, besides tips and intersections, where the distance may be least.
    pub feet: Vec<(Side, ExactPoint)>,
    pub is_unbounded: bool,
}

impl Patch {
    pub fn swap_sides(&mut self) {
        self.parts.reverse();
        self.tips.iter_mut().for_each(|(side, _)| *side = side.other());
        self.feet.iter_mut().for_each(|(side, _)| *side = side.other());
    }
}

enum CriticalPoint {
    Tip(Side, End),
    Intersection(Intersection),
    Foot(ExactPoint),
    /// A tip or a foot that is not near the other part.
    Far,
}

pub(super) struct Cell<'a> {
    pub indices: [usize; 2],
    pub parts: [&'a Part; 2],
    pub intersections: &'a [Intersection],
    pub tolerance: Tolerance,
}

impl Cell<'_> {
    pub fn patches(&self) -> Vec<Patch> {
        let whole = || vec![self.patch_with(|_, _| true)];
        match self.parts.map(|part| &part.shape) {
            _ if self.indices[0] == self.indices[1] => whole(),
            [PartShape::Bezier(first), PartShape::Bezier(second)] => {
                match are_flat_curves_near(first, second, self.tolerance.distance()) {
                    Some(true) => whole(),
                    Some(false) => Vec::new(),
                    None => self.walk(Side::First, first),
                }
            }
            [PartShape::Bezier(curve), _] => self.walk(Side::First, curve),
            [_, PartShape::Bezier(curve)] => self.walk(Side::Second, curve),
            _ => self.straight_patch().into_iter().collect(),
        }
    }

    /// A tip of one part, if it is near the other part.
    fn near_tip(&self, side: Side, tip: End) -> Option<ExactPoint> {
        let other = &side.other().of(self.parts).shape;
        side.of(self.parts).tip(tip).filter(|point| other.is_near(point, self.tolerance))
    }

    /// The patch with all the intersections, and the tips that it `holds`.
    fn patch_with(&self, holds: impl Fn(Side, End) -> bool) -> Patch {
        let tips = Side::BOTH.into_iter().flat_map(|side| End::BOTH.map(|tip| (side, tip)));
        Patch {
            parts: self.indices,
            tips: tips.filter(|&(side, tip)| holds(side, tip)).collect(),
            intersections: self.intersections.to_vec(),
            ..Patch::default()
        }
    }

    fn straight_patch(&self) -> Option<Patch> {
        let mut patch = self.patch_with(|side, tip| self.near_tip(side, tip).is_some());
        if let [PartShape::Linear(first), PartShape::Linear(second)] =
            self.parts.map(|part| &part.shape)
            && are_parallel_to_infinity(first, second)
        {
            let sample = ExactPoint::rational(first.intercept().rational_parts());
            let line = LinearPiece { start: None, end: None, ..LinearPiece::clone(second) };
            patch.is_unbounded = PartShape::Linear(line.into()).is_near(&sample, self.tolerance);
            if patch.is_unbounded && patch.tips.is_empty() {
                patch.feet.push((Side::First, sample));
            }
        }
        let is_empty = patch.tips.is_empty() && patch.intersections.is_empty();
        (!is_empty || patch.is_unbounded).then_some(patch)
    }

    /// The patches, found along `curve`, which is the shape on this side.
    fn walk(&self, side: Side, curve: &ConicBezier) -> Vec<Patch> {
        let is_far = |(_, point): &(f64, CriticalPoint)| matches!(point, CriticalPoint::Far);
        // Where parameters round alike, a far point goes outermost, so that it parts no near ones.
        let rank = |point: &(f64, CriticalPoint)| if is_far(point) { point.0 - 0.5 } else { 0.0 };
        let mut points = self.critical_points(side, curve);
        points.sort_by(|a, b| a.0.total_cmp(&b.0).then(rank(a).total_cmp(&rank(b))));
        let patch = |run: &[(f64, CriticalPoint)]| {
            let mut patch = Patch { parts: self.indices, ..Patch::default() };
            for (_, point) in run {
                match point {
                    CriticalPoint::Tip(side, tip) => patch.tips.push((*side, *tip)),
                    CriticalPoint::Intersection(point) => patch.intersections.push(*point),
                    CriticalPoint::Foot(point) => patch.feet.push((side, point.clone())),
                    CriticalPoint::Far => {}
                }
            }
            patch
        };
        points.split(is_far).filter(|run| !run.is_empty()).map(patch).collect()
    }

    /// The critical points, each with its parameter on `curve`.
    fn critical_points(&self, side: Side, curve: &ConicBezier) -> Vec<(f64, CriticalPoint)> {
        let mut points = Vec::new();
        for tip in End::BOTH {
            let own = self.near_tip(side, tip).map(|_| CriticalPoint::Tip(side, tip));
            let t = side.of(self.parts).oriented(tip).pick(0.0, 1.0);
            points.push((t, own.unwrap_or(CriticalPoint::Far)));
            if let Some(other) = self.near_tip(side.other(), tip) {
                points
                    .push((curve.nearest(other.point()).0, CriticalPoint::Tip(side.other(), tip)));
            }
        }
        for &found in self.intersections {
            points.push((curve.nearest(found.point).0, CriticalPoint::Intersection(found)));
        }
        let other = &side.other().of(self.parts).shape;
        let directions = match other.view() {
            ShapeRef::Curved(other) => curve.common_tangent_directions(other),
            ShapeRef::Straight(piece) => heading(&piece.support.direction()).into_iter().collect(),
        };
        for t in directions.into_iter().flat_map(|direction| curve.where_parallel(direction)) {
            let foot = Some(curve.at(t)).filter(|foot| other.is_near(foot, self.tolerance));
            points.push((t, foot.map_or(CriticalPoint::Far, CriticalPoint::Foot)));
        }
        points
    }
}

/// Whether two flat curves are near throughout or nowhere, if their chords alone show either. This
/// is a shortcut for conics smaller than the tolerance, which are cut into very many flat parts.
fn are_flat_curves_near(a: &ConicBezier, b: &ConicBezier, reach: f64) -> Option<bool> {
    if ![a, b].iter().all(|curve| curve.sagitta() <= FLATNESS * reach) {
        return None;
    }
    let ([a_start, _, a_end], [b_start, _, b_end]) = (a.hull(), b.hull());
    let error = a.error_bound(b_start) + b.error_bound(a_start);
    let chords = apart(a_start, a_end) + apart(b_start, b_end);
    let distance = apart(a_start, b_start);
    ((distance - reach).abs() > chords + error).then_some(distance < reach)
}

fn are_parallel_to_infinity(a: &LinearPiece, b: &LinearPiece) -> bool {
    let share_infinity =
        (a.start.is_none() && b.start.is_none()) || (a.end.is_none() && b.end.is_none());
    share_infinity && a.support.turn(&b.support) == Sign::Zero
}
