//! A filter for two legs that share an end, as neighbours in a contour do.
//!
//! Such a pair is always degenerate, and at a fillet it is also tangent but for rounding. Solving it
//! takes exact arithmetic. But mostly the two legs leave their common end on opposite sides of some
//! line, which floats can show, and then they have no other point in common. At a cusp they leave it side
//! by side. There double-doubles can mostly show that the second root is off one of them.

use super::point::LazyPoint;
use super::{Piece, PieceId, PieceRef, Pieces};
use crate::number::{Interval, Ring, Sign, Vec2};
use crate::planar::End;
use crate::planar::conic::MonotoneArc;
use crate::point::Point;
use crate::simd::fused;

/// One end of a leg: the sibling that has it, and which end of that piece it is.
type LegEnd = (PieceId, End);

impl Pieces {
    /// The end that the legs of two pieces share, if floats are sure that they meet nowhere else.
    /// Its provenance is the siblings that hold it.
    pub(super) fn only_common_end(&self, a: PieceId, b: PieceId) -> Option<LazyPoint> {
        let (ours, theirs) = (self.leg_ends(a)?, self.leg_ends(b)?);
        let at = |(id, end): LegEnd| self.end_point([id; 2], end);
        let (our_points, their_points) =
            ([at(ours[0])?, at(ours[1])?], [at(theirs[0])?, at(theirs[1])?]);
        let is_shared = |&(i, j): &(usize, usize)| our_points[i].rounded == their_points[j].rounded;
        let (i, j) = [(1, 0), (0, 1), (0, 0), (1, 1)].into_iter().find(is_shared)?;

        let joint = our_points[i].rounded;
        let our_cone = self.cone(ours[i], joint, our_points[1 - i].rounded);
        let their_cone = self.cone(theirs[j], joint, their_points[1 - j].rounded);
        // Any direction would be sound. The difference of the bisectors is likely to succeed.
        let ([ux, uy], [vx, vy]) = (bisector(&our_cone), bisector(&their_cone));
        let across = Vec2::<Interval>::of(Point::new(ux - vx, uy - vy));
        let is_on = |cone: &[Vec2<Interval>; 2], side| {
            cone.iter().all(|ray| ray.dot(&across).certain_sign() == Some(side))
        };
        let are_parted = is_on(&our_cone, Sign::Positive) && is_on(&their_cone, Sign::Negative);
        let [ours_misses, theirs_misses] =
            [(ours[i], &our_cone, theirs[j].0), (theirs[j], &their_cone, ours[i].0)].map(
                |(end, cone, other)| {
                    move || self.misses_second_root(end, cone, other) == Some(true)
                },
            );
        ((are_parted || ours_misses() || theirs_misses())
            && self.are_one_point(&our_points[i], &their_points[j]))
        .then(|| self.end_point([ours[i].0, theirs[j].0], ours[i].1))?
    }

    /// Whether an arc of a circle surely does not hold the second point in which its circle meets the line
    /// or circle of `other`, given that they meet at this end of it.
    fn misses_second_root(
        &self,
        (id, end): LegEnd,
        [tangent, chord]: &[Vec2<Interval>; 2],
        other: PieceId,
    ) -> Option<bool> {
        let centre = |arc: &MonotoneArc| {
            let floats = arc.conic.floats();
            floats.square_radius.map(|_| floats.centre)
        };
        let own = centre(self.view(id).as_arc()?)?;
        let along = match self.view(other) {
            PieceRef::Straight(straight) => straight.support_line().direction(),
            PieceRef::Conic(arc) => centre(arc)?.minus(&own).perpendicular(),
        };
        // Both roots are on a line along this vector, and the centre's foot is half way between them.
        let start = self.exact_end(id, end)?.enclosure()?;
        let way = fused(
            #[inline(always)]
            || own.minus(&start).dot(&along).certain_sign(),
        )?;
        // The arc is all that its circle has on the tangent's side of its chord.
        let [root_side, arc_side] =
            [along.cast(), *tangent].map(|vector| chord.cross(&vector).certain_sign());
        Some(way * root_side? != arc_side?)
    }

    /// Where the leg of a piece starts and ends; `None` for a whole conic.
    pub fn leg_ends(&self, id: PieceId) -> Option<[LegEnd; 2]> {
        let (first, last) = (self.siblings(id).start, self.siblings(id).end - 1);
        let is_whole = self[first].has(Piece::OPENS_LOOP) && self[last].has(Piece::CLOSES_LOOP);
        (!is_whole).then(|| [(first, self[first].head()), (last, self[last].head().other())])
    }

    /// The tangent and the chord of a leg at one of its ends. A convex arc stays between the two,
    /// which are less than half a turn apart.
    fn cone(&self, (id, end): LegEnd, from: Point, to: Point) -> [Vec2<Interval>; 2] {
        let difference =
            |from: f64, to: f64| Interval::rounding_to(to) - Interval::rounding_to(from);
        let chord = Vec2 { x: difference(from.x, to.x), y: difference(from.y, to.y) };
        let inwards = Interval::from_f64(end.pick(1.0, -1.0));
        [self.view(id).as_arc().map_or(chord, |arc| arc.tangent(from).scaled(&inwards)), chord]
    }
}

/// Roughly the unit vector half way between two.
fn bisector(cone: &[Vec2<Interval>; 2]) -> [f64; 2] {
    let unit = |[x, y]: [f64; 2]| [x, y].map(|component| component / (x * x + y * y).sqrt());
    let [u, v] = cone.each_ref().map(|ray| unit([ray.x.value, ray.y.value]));
    unit([u[0] + v[0], u[1] + v[1]])
}
