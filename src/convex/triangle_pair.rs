//! Two triangles in space, by orientations alone. If they meet, an edge of one meets the other.

use crate::algebra::construct;
use crate::number::{Ring, Sign, Vec3};
use crate::point::{Point, Point3};
use crate::predicates::{orient2d, orient3d};

/// A triangle that is not degenerate.
#[derive(Clone, Copy)]
pub(crate) struct Facet {
    corners: [Point3; 3],
    /// An axis along which it is seen with some area, and which way its corners then turn.
    axis: usize,
    turn: Sign,
}

/// An edge of one triangle that meets another.
pub(crate) struct Witness {
    ends: [Point3; 2],
    /// The sides of the facet's plane that they are on.
    sides: [Sign; 2],
    facet: Facet,
}

#[inline(always)]
fn seen_along(axis: usize, Point3 { x, y, z }: Point3) -> Point {
    [Point::new(y, z), Point::new(z, x), Point::new(x, y)][axis]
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
        let mut views = (0..3).map(|axis| Self { corners, axis, turn: turn_along(axis, corners) });
        views.find(|facet| facet.turn != Sign::Zero)
    }

    /// The side of the facet's plane. Faces of machined parts are often across an axis.
    fn side(&self, point: Point3) -> Sign {
        let level = |point: Point3| <[f64; 3]>::from(point)[self.axis];
        let is_evident = self.corners.iter().all(|&corner| level(corner) == level(point));
        if is_evident || self.corners.contains(&point) {
            Sign::Zero
        } else {
            turn_in_space(self.corners, point)
        }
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
    pub fn meeting_edge(&self, other: &Self) -> Option<Witness> {
        let sides_of = |ours: &Self, theirs: &Self| {
            let sides = [0, 1, 2].map(|i| theirs.side(ours.corners[i]));
            let mut own =
                (0..3).filter(|&i| !theirs.corners.contains(&ours.corners[i])).map(|i| sides[i]);
            let first = own.next()?;
            (first == Sign::Zero || own.any(|side| side != first)).then_some(sides)
        };
        let our_sides = sides_of(self, other)?;
        let their_sides =
            if our_sides == [Sign::Zero; 3] { our_sides } else { sides_of(other, self)? };
        let edges = [(self, other, our_sides), (other, self, their_sides)].into_iter().flat_map(
            |(ours, &facet, sides)| {
                (0..3).map(move |i| Witness {
                    ends: ours.edge(i),
                    sides: [sides[i], sides[(i + 1) % 3]],
                    facet,
                })
            },
        );
        edges
            .filter(|edge| !edge.ends.iter().any(|end| edge.facet.corners.contains(end)))
            .find(Witness::holds)
    }

    /// Whether a facet that shares an edge with this one, and has `apex` besides, lies flat on it.
    pub fn is_folded_under(&self, other: &Self, apex: Point3) -> bool {
        let shared = (0..3).find(|&i| self.edge(i).iter().all(|end| other.corners.contains(end)));
        shared.is_some_and(|edge| !self.is_beyond(edge, apex)) && self.side(apex) == Sign::Zero
    }
}

impl Witness {
    fn holds(&self) -> bool {
        let Self { ends: [p, q], sides, ref facet } = *self;
        if sides == [Sign::Zero; 2] {
            let turn = |i: usize| turn_along(facet.axis, [p, q, facet.corners[i]]);
            let is_aside = || turn(0) != Sign::Zero && turn(0) == turn(1) && turn(0) == turn(2);
            return !(0..3).any(|edge| facet.is_beyond(edge, p) && facet.is_beyond(edge, q))
                && !is_aside();
        }
        let passes = |edge: usize| {
            let [from, to] = facet.edge(edge);
            turn_in_space([p, q, from], to)
        };
        // The edge's line must not pass two edges of the facet on opposite sides.
        sides[0] != sides[1] && {
            let turns = [0, 1, 2].map(passes);
            !(turns.contains(&Sign::Positive) && turns.contains(&Sign::Negative))
        }
    }

    /// A point of the edge and of the facet, correctly rounded.
    pub fn point(&self) -> Point3 {
        let Self { ends: [p, q], sides, ref facet } = *self;
        let entry = (0..3).filter(|_| sides == [Sign::Zero; 2]).find(|&edge| {
            let [from, to] = facet.edge(edge).map(|corner| turn_along(facet.axis, [p, q, corner]));
            facet.is_beyond(edge, p) && from * to != Sign::Positive
        });
        match (sides, entry) {
            ([Sign::Zero, _], None) => p,
            ([_, Sign::Zero], None) => q,
            _ => construct!(|N| {
                // The edge passes through the facet's plane; or, if it is in that, through a wall on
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
