//! Two triangles in space, by orientations alone. If they meet, an edge of one meets the other.

use crate::algebra::construct;
use crate::number::{Filtered, Ring, Sign, Vec3};
use crate::point::{Point, Point3};
use crate::predicates::{formulas, orient2d, orient3d};
use crate::solid::normal;

/// A triangle that is not degenerate.
#[derive(Clone, Copy)]
pub(crate) struct Facet {
    corners: [Point3; 3],
    /// An axis along which it is seen with some area, and which way its corners then turn.
    axis: usize,
    turn: Sign,
}

/// An edge of one triangle that meets another.
pub(crate) struct Witness<'a> {
    ends: [Point3; 2],
    /// The sides of the facet's plane that they are on.
    sides: [Sign; 2],
    facet: &'a Facet,
}

#[inline(always)]
fn seen_along(axis: usize, Point3 { x, y, z }: Point3) -> Point {
    match axis {
        0 => Point::new(y, z),
        1 => Point::new(z, x),
        _ => Point::new(x, y),
    }
}

fn turn_along(axis: usize, [a, b, c]: [Point3; 3]) -> Sign {
    let [a, b, c] = [seen_along(axis, a), seen_along(axis, b), seen_along(axis, c)];
    let is_evident = (a.x == b.x && a.x == c.x) || (a.y == b.y && a.y == c.y);
    if is_evident { Sign::Zero } else { orient2d(a, b, c).expect("the corners are finite") }
}

fn turn_in_space([a, b, c]: [Point3; 3], d: Point3) -> Sign {
    orient3d(a, b, c, d).expect("the corners are finite")
}

impl Facet {
    /// `None` if the corners are on one line.
    pub fn new(corners: [Point3; 3]) -> Option<Self> {
        let normal = normal::<Filtered>(corners);
        let widest =
            (0..3).max_by(|&a, &b| normal[a].value().abs().total_cmp(&normal[b].value().abs()))?;
        let view = |axis| Self { corners, axis, turn: turn_along(axis, corners) };
        [widest, 0, 1, 2].into_iter().map(view).find(|facet| facet.turn != Sign::Zero)
    }

    /// Whether rung 1 is sure that, seen along the axis, an edge has each corner of `other` beyond it
    /// or at one of its ends. Then the two share no more than those ends. Most neighbours are like that.
    #[inline]
    pub fn surely_fends_off(&self, other: &Self) -> bool {
        let seen = |facet: &Self| [0, 1, 2].map(|i| seen_along(self.axis, facet.corners[i]));
        let (ours, theirs, inward) = (seen(self), seen(other), f64::from(self.turn as i8));
        let mut is_fended_off = [true; 3];
        for (corner, &point) in other.corners.iter().zip(&theirs) {
            let is_at = |i: usize| {
                let ours = &self.corners[i];
                (ours.x == corner.x) & (ours.y == corner.y) & (ours.z == corner.z)
            };
            let is_at = [is_at(0), is_at(1), is_at(2)];
            for (from, to) in [(0, 1), (1, 2), (2, 0)] {
                let area = formulas::orient2d::<Filtered>([ours[from], ours[to], point]);
                is_fended_off[from] &=
                    (-inward * area.value() > area.error()) | is_at[from] | is_at[to];
            }
        }
        is_fended_off[0] | is_fended_off[1] | is_fended_off[2]
    }

    /// The side of the facet's plane. Faces of machined parts are often across an axis.
    fn side(&self, point: Point3) -> Sign {
        let level = |point: Point3| <[f64; 3]>::from(point)[self.axis];
        let is_evident = self.corners.iter().all(|&corner| level(corner) == level(point));
        if is_evident { Sign::Zero } else { turn_in_space(self.corners, point) }
    }

    fn edge(&self, i: usize) -> [Point3; 2] {
        [self.corners[i], self.corners[(i + 1) % 3]]
    }

    /// Whether a point of the facet's plane is strictly on the outer side of an edge's line.
    fn is_beyond(&self, edge: usize, point: Point3) -> bool {
        let [from, to] = self.edge(edge);
        turn_along(self.axis, [from, to, point]) == -self.turn
    }

    /// An edge of either that meets the other, among the edges that have no shared corner. Where two
    /// facets share just one corner, whatever else they share leads out from it to such an edge.
    pub fn meeting_edge<'a>(&'a self, other: &'a Self) -> Option<Witness<'a>> {
        let (our_sides, our_own) = self.sides_about(other)?;
        let (their_sides, their_own) = other.sides_about(self)?;
        for (ours, facet, sides, own) in
            [(self, other, our_sides, our_own), (other, self, their_sides, their_own)]
        {
            for (from, to) in
                [(0, 1), (1, 2), (2, 0)].into_iter().filter(|&(from, to)| own[from] & own[to])
            {
                let edge =
                    Witness { ends: ours.edge(from), sides: [sides[from], sides[to]], facet };
                if edge.holds() {
                    return Some(edge);
                }
            }
        }
        None
    }

    /// For each corner, its side of the other's plane and whether it is not shared. `None` if all that
    /// are not shared are strictly on one side.
    #[inline(always)]
    fn sides_about(&self, other: &Self) -> Option<([Sign; 3], [bool; 3])> {
        let (mut sides, mut own, mut seen) = ([Sign::Zero; 3], [false; 3], [false; 3]);
        for (i, corner) in
            self.corners.iter().enumerate().filter(|(_, corner)| !other.corners.contains(corner))
        {
            (sides[i], own[i]) = (other.side(*corner), true);
            seen[(sides[i] as i8 + 1) as usize] = true;
        }
        let [below, within, above] = seen;
        (within | (below & above)).then_some((sides, own))
    }

    /// Whether a facet that shares an edge with this one, and has `apex` besides, lies flat on it.
    pub fn is_folded_under(&self, other: &Self, apex: Point3) -> bool {
        let shared = (0..3).find(|&i| self.edge(i).iter().all(|end| other.corners.contains(end)));
        shared.is_some_and(|edge| !self.is_beyond(edge, apex)) && self.side(apex) == Sign::Zero
    }
}

impl Witness<'_> {
    fn holds(&self) -> bool {
        let Self { ends: [p, q], sides, facet } = *self;
        if sides == [Sign::Zero; 2] {
            let turn = |i: usize| turn_along(facet.axis, [p, q, facet.corners[i]]);
            let is_aside =
                |first: Sign| first != Sign::Zero && first == turn(1) && first == turn(2);
            return !(0..3).any(|edge| facet.is_beyond(edge, p) && facet.is_beyond(edge, q))
                && !is_aside(turn(0));
        }
        let passes = |edge: usize| {
            let [from, to] = facet.edge(edge);
            turn_in_space([p, q, from], to)
        };
        // The edge's line must not pass two edges of the facet on opposite sides.
        sides[0] != sides[1] && {
            let (first, second) = (passes(0), passes(1));
            let leading = if first == Sign::Zero { second } else { first };
            first * second != Sign::Negative && leading * passes(2) != Sign::Negative
        }
    }

    /// A point of the edge and of the facet, correctly rounded.
    pub fn point(&self) -> Point3 {
        let Self { ends: [p, q], sides, facet } = *self;
        let entry = (0..3).filter(|_| sides == [Sign::Zero; 2]).find(|&edge| {
            let [from, to] = facet.edge(edge).map(|corner| turn_along(facet.axis, [p, q, corner]));
            facet.is_beyond(edge, p) && from * to != Sign::Positive
        });
        match (sides, entry) {
            ([Sign::Zero, _], None) => p,
            ([_, Sign::Zero], None) => q,
            _ => construct!(|N| {
                // The edge passes through the facet's plane; or, if it is in that, through an upright plane on
                // the edge by which it enters.
                let (anchor, step) = (facet.corners[entry.unwrap_or(0)], Vec3::<N>::between(p, q));
                let second = if entry.is_some() {
                    Vec3::unit(facet.axis)
                } else {
                    Vec3::between(anchor, facet.corners[2])
                };
                let across =
                    Vec3::between(anchor, facet.edge(entry.unwrap_or(0))[1]).cross(&second);
                let (mut before, mut drop) =
                    (across.dot(&Vec3::between(p, anchor)), across.dot(&step));
                if drop.certain_sign()? == Sign::Negative {
                    (before, drop) = (-before, -drop);
                }
                Vec3::at(p).scaled(&drop).plus(&step.scaled(&before)).round_over(&drop)
            }),
        }
    }
}
