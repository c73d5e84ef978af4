//! A figure in numbers: as the hull of points and directions, and as an intersection of half-spaces.

use super::{Figure, Position};
use crate::number::{Ring, Sign, Vec2, Vec3};
use crate::point::Point3;
use crate::solid::{ConvexPolyhedron, Extent, Linear, are_collinear};
use arrayvec::ArrayVec;

/// The convex hull of `points / weight`, swept any distance along `directions`, and grown by `radius`.
pub(super) struct Body<'a, N> {
    pub points: Vec<Vec3<N>>,
    /// Positive. `None` stands for one, and saves the products.
    weight: Option<N>,
    pub directions: ArrayVec<Vec3<N>, 2>,
    pub radius: f64,
    pub kind: BodyKind<'a, N>,
    pub dimensions: usize,
}

pub(super) enum BodyKind<'a, N> {
    Point,
    Linear(Extent),
    Plane {
        normal: Vec3<N>,
    },
    /// The points run around it, and no three are on one line.
    Polygon,
    /// Bit i of a point's index says which end of axis i it is at. The axes are not zero.
    Box {
        axes: ArrayVec<Vec3<N>, 3>,
    },
    Polyhedron(&'a ConvexPolyhedron),
}

/// A half-space, which holds the point x/w if `normal·x ≥ level·w`; or a plane, where the two are equal.
pub(super) struct Constraint<N> {
    pub normal: Vec3<N>,
    pub level: N,
    pub is_equality: bool,
}

impl<'a, N: Ring> Body<'a, N> {
    /// The figure must not be empty.
    pub fn new(figure: &Figure<'a>, dimensions: usize) -> Self {
        let body = |points, weight, kind| Self {
            points,
            weight,
            directions: ArrayVec::new(),
            radius: 0.0,
            kind,
            dimensions,
        };
        let at = |points: &[Point3]| points.iter().map(|&point| Vec3::at(point)).collect();
        let flat = |Vec2 { x, y }: Vec2<N>| Vec3 { x, y, z: N::from_f64(0.0) };
        match *figure {
            Figure::Empty => unreachable!("every query deals with the empty figure first"),
            Figure::Point(point) => body(at(&[point]), None, BodyKind::Point),
            Figure::Ball(centre, radius) => {
                Self { radius, ..body(at(&[centre]), None, BodyKind::Point) }
            }
            Figure::Linear(Linear { origin, heading, extent: Extent::Segment, .. }) => {
                if origin == heading {
                    body(at(&[origin]), None, BodyKind::Point)
                } else {
                    body(at(&[origin, heading]), None, BodyKind::Linear(Extent::Segment))
                }
            }
            Figure::Linear(linear) => {
                body(at(&[linear.origin]), None, BodyKind::Linear(linear.extent))
                    .along([linear.direction()])
            }
            Figure::Implicit([a, b, c]) => {
                let normal = Vec3::<N>::of(a, b, 0.0);
                let foot = normal.scaled(&N::from_f64(-c));
                body(vec![foot], Some(normal.dot(&normal)), BodyKind::Linear(Extent::Line))
                    .along([Vec3::of(b, -a, 0.0)])
            }
            Figure::Plane(plane) => {
                let ((anchor, weight), normal) = (plane.anchor(), plane.exact_normal::<N>());
                let directions =
                    [1, 2].map(|i| normal.cross(&Vec3::unit((plane.pierced_axis + i) % 3)));
                body(vec![anchor], weight, BodyKind::Plane { normal }).along(directions)
            }
            Figure::Triangle(corners) if are_collinear(corners) => {
                let [first, last] = outermost(corners).map(|i| corners[i]);
                Self::new(&Figure::Linear(Linear::segment(first, last)), dimensions)
            }
            Figure::Triangle(corners) => body(at(&corners), None, BodyKind::Polygon),
            Figure::Polygon(corners) => body(
                corners.iter().map(|corner| Vec3::at(corner.in_space())).collect(),
                None,
                BodyKind::Polygon,
            ),
            Figure::Aabb(bounds) => {
                let corner = |bits: usize| {
                    let [x, y, z] = [0, 1, 2].map(|i| [bounds.min, bounds.max][bits >> i & 1][i]);
                    // An index's boxes are padded in z even in the plane.
                    Vec3::of(x, y, if dimensions == 2 { 0.0 } else { z })
                };
                let axes = (0..dimensions).map(Vec3::unit).collect();
                body((0..1 << dimensions).map(corner).collect(), None, BodyKind::Box { axes })
            }
            Figure::Rectangle(rectangle) => {
                let (frame, axis) = (rectangle.frame::<N>(), rectangle.first_axis::<N>());
                let axes = [flat(axis.clone()), flat(axis.perpendicular())].into_iter().collect();
                let corners = corners_about(flat(frame.offset), &[flat(frame.x), flat(frame.y)]);
                body(corners, Some(frame.weight), BodyKind::Box { axes })
            }
            Figure::Cuboid(cuboid) => {
                let (axes, weight) = cuboid.axes::<N>();
                let reaches = [0, 1, 2].map(|i| axes[i].scaled(&N::from_f64(cuboid.half_sizes[i])));
                let corners = corners_about(Vec3::at(cuboid.centre).scaled(&weight), &reaches);
                body(corners, Some(weight), BodyKind::Box { axes: axes.into() })
            }
            Figure::Polyhedron(polyhedron) => {
                body(at(polyhedron.corners()), None, BodyKind::Polyhedron(polyhedron))
            }
        }
    }

    /// Both figures, over one weight.
    pub fn pair(figures: [&Figure<'a>; 2], dimensions: usize) -> [Self; 2] {
        let [mut a, mut b] = figures.map(|figure| Self::new(figure, dimensions));
        let (ours, theirs) = (a.weight.clone(), b.weight.clone());
        for (body, factor) in [(&mut a, theirs), (&mut b, ours)] {
            if let Some(factor) = factor {
                body.points.iter_mut().for_each(|point| *point = point.scaled(&factor));
                body.weight = Some(body.weight() * factor);
            }
        }
        [a, b]
    }

    fn along(self, directions: impl IntoIterator<Item = Vec3<N>>) -> Self {
        Self { directions: directions.into_iter().collect(), ..self }
    }

    pub fn weight(&self) -> N {
        self.weight.clone().unwrap_or_else(|| N::from_f64(1.0))
    }

    /// Whether the body is a line or a plane, which runs both ways along its directions.
    pub fn is_two_way(&self) -> bool {
        !matches!(self.kind, BodyKind::Linear(Extent::Ray))
    }

    /// Whether the body reaches without end along `axis`; `None` if this rung is unsure.
    pub fn runs_along(&self, axis: &Vec3<N>) -> Option<bool> {
        let mut answer = Some(false);
        for direction in &self.directions {
            match direction.dot(axis).certain_sign() {
                Some(Sign::Positive) => return Some(true),
                Some(Sign::Negative) if self.is_two_way() => return Some(true),
                Some(_) => {}
                None => answer = None,
            }
        }
        answer
    }

    /// The vector by which a point of a linear body moves as its parameter t rises by one.
    pub fn step(&self) -> Vec3<N> {
        self.directions.first().cloned().unwrap_or_else(|| self.points[1].minus(&self.points[0]))
    }

    /// The ends of each edge of a polygon, a box or a polyhedron.
    pub fn edges(&self) -> Vec<[usize; 2]> {
        let count = self.points.len();
        match &self.kind {
            BodyKind::Polygon => (0..count).map(|i| [i, (i + 1) % count]).collect(),
            BodyKind::Box { axes } => {
                let ends = |i: usize| (0..axes.len()).map(move |axis| [i, i ^ 1 << axis]);
                (0..count).flat_map(ends).filter(|[from, to]| from < to).collect()
            }
            BodyKind::Polyhedron(polyhedron) => polyhedron.edges.clone(),
            _ => Vec::new(),
        }
    }

    /// The constraints that define the body without its radius, for points that are over its own
    /// weight. The equalities come first, and the number of constraints does not depend on `N`.
    pub fn constraints(&self) -> Vec<Constraint<N>> {
        let points = &self.points;
        let constraint = |normal: Vec3<N>, corner: usize, is_equality| Constraint {
            level: normal.dot(&points[corner]),
            normal,
            is_equality,
        };
        let side = |from: usize, to: usize| points[to].minus(&points[from]);
        let last = points.len() - 1;
        match &self.kind {
            BodyKind::Point => {
                (0..self.dimensions).map(|axis| constraint(Vec3::unit(axis), 0, true)).collect()
            }
            BodyKind::Linear(extent) => {
                let step = self.step();
                let across = if self.dimensions == 2 { 2..3 } else { 0..3 };
                let sheets = across.map(|axis| constraint(step.cross(&Vec3::unit(axis)), 0, true));
                let start = (*extent != Extent::Line).then(|| constraint(step.clone(), 0, false));
                let end =
                    (*extent == Extent::Segment).then(|| constraint(step.negated(), 1, false));
                sheets.chain(start).chain(end).collect()
            }
            BodyKind::Plane { normal } => vec![constraint(normal.clone(), 0, true)],
            BodyKind::Polygon => {
                let normal = side(0, 1).cross(&side(0, 2));
                let sheet = (self.dimensions == 3).then(|| constraint(normal.clone(), 0, true));
                let sides = self
                    .edges()
                    .into_iter()
                    .map(|[from, to]| constraint(normal.cross(&side(from, to)), from, false));
                sheet.into_iter().chain(sides).collect()
            }
            BodyKind::Box { axes } => axes
                .iter()
                .flat_map(|axis| {
                    [constraint(axis.clone(), 0, false), constraint(axis.negated(), last, false)]
                })
                .collect(),
            BodyKind::Polyhedron(polyhedron) => polyhedron
                .triangles()
                .iter()
                .map(|&[a, b, c]| constraint(side(a, c).cross(&side(a, b)), a, false))
                .collect(),
        }
    }
}

/// The indices of the first and the last of three points on a line.
pub(super) fn outermost(points: [Point3; 3]) -> [usize; 2] {
    let key = |i: usize| <[f64; 3]>::from(points[i]);
    let first = (1..3).fold(0, |first, i| if key(i) < key(first) { i } else { first });
    [first, (1..3).fold(0, |last, i| if key(i) > key(last) { i } else { last })]
}

fn corners_about<N: Ring>(centre: Vec3<N>, reaches: &[Vec3<N>]) -> Vec<Vec3<N>> {
    reaches.iter().fold(vec![centre], |corners, reach| {
        corners
            .iter()
            .map(|corner| corner.minus(reach))
            .chain(corners.iter().map(|corner| corner.plus(reach)))
            .collect()
    })
}
