//! The constructions of refinement, in plain floats. They only propose points.

use crate::delaunay::mesh::{HalfEdge, Mesh};
use crate::number::power_of_two;
use crate::planar::{between, cross, dot, largest};
use crate::point::Point;

/// A triangle that is thinner than this, in a [`Frame`], is 256 ulps thick. Floats are too coarse to
/// give it a better shape.
pub(super) const THINNEST: f64 = power_of_two(-44);

/// A power of two that scales the largest coordinate of a few points to about 1. Then nothing that
/// matters overflows or underflows, and scaling the input changes no construction.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub unit: f64,
}

impl Frame {
    /// The frame of some points, and those points in it.
    pub fn around<const N: usize>(points: [Point; N]) -> (Self, [Point; N]) {
        let size = points.map(largest).into_iter().fold(0.0, f64::max);
        let exponent = libm::ilogb(size).clamp(-1022, 1022);
        let scale = power_of_two(-exponent);
        (
            Self { unit: power_of_two(exponent) },
            points.map(|p| Point::new(p.x * scale, p.y * scale)),
        )
    }

    /// The finite float that a point of the frame stands for.
    fn restore(self, point: Point) -> Point {
        let restore = |value: f64| (value * self.unit).clamp(f64::MIN, f64::MAX) + 0.0;
        Point::new(restore(point.x), restore(point.y))
    }

    /// A point of the frame as a float, and then those a few ulps around it, the nearest first.
    pub fn floats_near(self, point: Point) -> impl Iterator<Item = Point> {
        const AROUND: [[f64; 2]; 4] = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];
        let steps = [1.0, 2.0, 4.0].into_iter().map(|ulps| ulps * f64::EPSILON);
        let offsets = steps.flat_map(|step| AROUND.map(|[x, y]| [x * step, y * step]));
        let offsets = std::iter::once([0.0; 2]).chain(offsets);
        offsets.map(move |[x, y]| self.restore(Point::new(point.x + x, point.y + y)))
    }
}

/// The dot product and the cross product of the vectors from `origin` to `a` and to `b`.
pub(super) fn products(origin: Point, a: Point, b: Point) -> (f64, f64) {
    let (u, v) = (between(origin, a), between(origin, b));
    (dot(u, v), cross(u, v))
}

pub(super) fn distance(a: Point, b: Point) -> f64 {
    products(a, b, b).0.sqrt()
}

/// The angle at `apex` between `a` and `b`, from 0 to π.
pub(super) fn angle(apex: Point, a: Point, b: Point) -> f64 {
    let (dot, cross) = products(apex, a, b);
    libm::atan2(cross.abs(), dot)
}

fn along(from: Point, to: Point, fraction: f64) -> Point {
    Point::new(from.x + (to.x - from.x) * fraction, from.y + (to.y - from.y) * fraction)
}

pub(super) fn middle(from: Point, to: Point) -> Point {
    along(from, to, 0.5)
}

/// The point in the middle third of a segment whose distance from `from` is a power of two.
pub(super) fn on_shell(from: Point, to: Point) -> Point {
    let length = distance(from, to).max(f64::MIN_POSITIVE);
    along(from, to, libm::scalbn(1.0, libm::ilogb(length / 1.5)) / length)
}

/// A triangle in its frame, seen from its shortest side.
pub(super) struct Figure {
    pub frame: Frame,
    pub shortest: HalfEdge,
    /// The ends of the shortest side, and then the apex.
    points: [Point; 3],
    /// The lengths of the shortest side and the longest.
    lengths: [f64; 2],
}

impl Figure {
    pub fn of(mesh: &Mesh, triangle: u32) -> Self {
        let (frame, mut points) = Frame::around(mesh.corner_points(triangle));
        let lengths = [0, 1, 2].map(|side| distance(points[side], points[(side + 1) % 3]));
        let side =
            (1..3).fold(0, |best, side| if lengths[side] < lengths[best] { side } else { best });
        points.rotate_left(side);
        let lengths = [lengths[side], lengths.into_iter().fold(0.0, f64::max)];
        Self { frame, shortest: HalfEdge::new(triangle, side as u32), points, lengths }
    }

    /// In the units of its frame.
    pub fn area(&self) -> f64 {
        let [a, b, apex] = self.points;
        products(a, b, apex).1 / 2.0
    }

    pub fn is_too_thin(&self) -> bool {
        2.0 * self.area() <= THINNEST * self.lengths[1]
    }

    pub fn shortest_length(&self) -> f64 {
        self.lengths[0] * self.frame.unit
    }

    pub fn least_angle(&self) -> f64 {
        let [a, b, apex] = self.points;
        angle(apex, a, b)
    }

    pub fn centroid(&self) -> Point {
        let [a, b, apex] = self.points;
        self.frame.restore(along(middle(a, b), apex, 1.0 / 3.0))
    }

    /// The point on the way from the middle of the shortest side to the circumcentre that is `reach`
    /// times that side's length along; or the circumcentre, if that comes first.
    pub fn off_centre(&self, reach: f64) -> Point {
        let ([a, b, apex], [shortest, longest]) = (self.points, self.lengths);
        let to_centre = products(apex, a, b).0 / (4.0 * self.area());
        // The circumcentre of a flat triangle may be beyond the range of floats.
        let reach = reach.min(to_centre).min(longest / shortest);
        let Point { x, y } = middle(a, b);
        self.frame.restore(Point::new(x - (b.y - a.y) * reach, y + (b.x - a.x) * reach))
    }
}
