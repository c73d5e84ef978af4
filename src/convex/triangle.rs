//! Lines through triangles in space.
//!
//! Which side of each edge a line passes is an exact sign, so two triangles that share an edge agree
//! about it, and no ray slips between them.

use super::body::{Body, outermost};
use super::clip::ClippedLine;
use super::{Figure, intersects};
use crate::algebra::{Surd, construct};
use crate::number::{Dyadic, Filtered, Ring, Sign, Vec3, climb, sign_of};
use crate::point::Point3;
use crate::solid::{Extent, Linear, Ray3, Triangle3, normal};

/// Where a line meets a triangle's plane: barycentric coordinates and t, all over `total`, which is
/// positive if the line comes from the front.
struct Piercing<N> {
    weights: [N; 3],
    t: N,
    total: N,
}

#[inline(always)]
fn piercing<N: Ring>(linear: &Linear, &[a, b, c]: &[Point3; 3]) -> Piercing<N> {
    let (first, second) = (Vec3::<N>::between(a, b), Vec3::between(a, c));
    let (offset, step) = (Vec3::between(a, linear.origin), linear.direction::<N>());
    let (p, q) = (step.cross(&second), offset.cross(&first));
    let (total, u, v) = (first.dot(&p), offset.dot(&p), step.dot(&q));
    Piercing { weights: [total.minus(&u).minus(&v), u, v], t: second.dot(&q), total }
}

impl<N: Ring> Piercing<N> {
    /// The terms that must not differ in sign from `total`.
    #[inline(always)]
    fn margins(&self, extent: Extent) -> [N; 5] {
        let [a, b, c] = self.weights.clone();
        let after_start = if extent == Extent::Line { a.clone() } else { self.t.clone() };
        let before_end =
            if extent == Extent::Segment { self.total.minus(&self.t) } else { a.clone() };
        [a, b, c, after_start, before_end]
    }
}

/// Whether a linear figure meets a triangle; `None` if it is in the triangle's plane, or if one of
/// them is degenerate.
#[inline(always)]
pub(super) fn pierces(linear: &Linear, corners: &[Point3; 3]) -> Option<bool> {
    let (mut above, mut below, mut all_sure) = (false, false, true);
    for margin in piercing::<Filtered>(linear, corners).margins(linear.extent) {
        let (value, error) = (margin.value(), margin.error());
        (above, below) = (above | (value > error), below | (value < -error));
        all_sure &= margin.is_certain();
    }
    if all_sure | (above & below) { Some(above != below) } else { pierces_closely(linear, corners) }
}

#[cold]
fn pierces_closely(linear: &Linear, corners: &[Point3; 3]) -> Option<bool> {
    climb!(|N| {
        let (piercing, mut signs) = (piercing::<N>(linear, corners), [Sign::Zero; 5]);
        for (sign, margin) in signs.iter_mut().zip(piercing.margins(linear.extent)) {
            *sign = margin.certain_sign()?;
        }
        Some(match piercing.total.certain_sign()? {
            Sign::Zero => signs.iter().any(|&sign| sign != Sign::Zero).then_some(false),
            facing => Some(!signs.contains(&-facing)),
        })
    })
}

/// Floats below and above the t at which a line meets a triangle's plane.
#[inline(always)]
pub(super) fn enclose_t(linear: &Linear, corners: &[Point3; 3]) -> [f64; 2] {
    let Piercing { t, total, .. } = piercing::<Filtered>(linear, corners);
    t.enclose_quotient(total)
}

/// The size of that t, unless the line is parallel to the plane.
pub(super) fn exact_t(linear: &Linear, corners: &[Point3; 3]) -> Option<Surd<Dyadic>> {
    let Piercing { t, total, .. } = piercing::<Dyadic>(linear, corners);
    (!total.is_zero()).then(|| Surd::ratio(t.abs(), total.abs()))
}

/// How a ray comes to a triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Approach {
    /// Against the normal.
    Front,
    /// Along the normal.
    Back,
    /// In the triangle's plane; or the triangle is degenerate.
    Edgewise,
}

/// The part of a triangle that holds a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TrianglePart {
    /// Strictly inside.
    Face,
    /// Strictly inside the edge that is opposite this corner.
    Edge(usize),
    /// At this corner.
    Corner(usize),
}

/// The first point of a ray on a triangle. Every number is correctly rounded. All but t are worked
/// out when they are asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TriangleHit {
    triangle: Triangle3,
    ray: Ray3,
    t: f64,
    approach: Approach,
}

impl TriangleHit {
    /// The point is `origin + t·direction`.
    pub fn t(&self) -> f64 {
        self.t
    }

    /// The point.
    pub fn point(&self) -> Point3 {
        let Ray3(ray) = self.ray;
        construct!(|N| {
            let whole = ClippedLine::new(
                Vec3::at(ray.origin),
                ray.direction(),
                N::from_f64(1.0),
                Extent::Ray,
            );
            whole.round_at(&self.locate::<N>()?.0)
        })
    }

    /// The weight of each corner in the point. On a degenerate triangle only the two outermost have any.
    pub fn barycentric(&self) -> [f64; 3] {
        let weights = construct!(|N| {
            let [x, y, z] = self.locate::<N>()?.1;
            let total = x.plus(&y).plus(&z);
            Vec3 { x, y, z }.round_over(&total)
        });
        weights.into()
    }

    /// The triangle's [normal](Triangle3::normal).
    pub fn normal(&self) -> Option<[f64; 3]> {
        self.triangle.normal()
    }

    /// Which side the ray comes from.
    pub fn approach(&self) -> Approach {
        self.approach
    }

    /// Whether the point is exactly on an edge or a corner.
    pub fn part(&self) -> TrianglePart {
        let has_weight = climb!(|N| {
            let [a, b, c] = self.locate::<N>()?.1.map(|weight| weight.certain_sign());
            Some([a?, b?, c?].map(|sign| sign != Sign::Zero))
        });
        let corner = |wanted: bool| has_weight.iter().position(|&has| has == wanted).unwrap_or(0);
        match has_weight.iter().filter(|&&has| has).count() {
            1 => TrianglePart::Corner(corner(true)),
            2 => TrianglePart::Edge(corner(false)),
            _ => TrianglePart::Face,
        }
    }

    /// The t, and the barycentric coordinates up to a positive factor.
    #[inline(always)]
    fn locate<N: Ring>(&self) -> Option<(Surd<N>, [N; 3])> {
        if self.approach == Approach::Edgewise {
            return self.locate_edgewise();
        }
        let Piercing { weights: [a, b, c], t, total } =
            piercing::<N>(&self.ray.0, &self.triangle.0);
        Some(match self.approach {
            Approach::Front => (Surd::ratio(t, total), [a, b, c]),
            _ => (Surd::ratio(-t, -total), [-a, -b, -c]),
        })
    }

    fn locate_edgewise<N: Ring>(&self) -> Option<(Surd<N>, [N; 3])> {
        let [line, body] =
            Body::<N>::pair([&Figure::Linear(self.ray.0), &Figure::Triangle(self.triangle.0)], 3);
        let ClippedLine { origin, step, bounds: [t, _], .. } =
            ClippedLine::of(&line)?.clip(&body)??;
        let t = t?;
        let weights = self
            .triangle
            .weights_of(&origin.scaled(&t.weight).plus(&step.scaled(&t.whole)), &t.weight);
        Some((t, weights))
    }
}

impl Triangle3 {
    /// Where `ray` first meets the triangle.
    ///
    /// ```
    /// use toleft::{Approach, Ray3, Triangle3, TrianglePart};
    /// let triangle = Triangle3::new([0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 2.0, 0.0])?;
    /// let hit = triangle.hit(&Ray3::through([0.1, 0.2, 3.0], [1.0, 1.0, 0.0])?).unwrap();
    /// assert_eq!((hit.t(), hit.barycentric()), (1.0, [0.0, 0.5, 0.5]));
    /// assert_eq!((hit.approach(), hit.part()), (Approach::Front, TrianglePart::Edge(0)));
    /// # Ok::<(), toleft::Error>(())
    /// ```
    pub fn hit(&self, ray: &Ray3) -> Option<TriangleHit> {
        intersects(&Figure::Linear(ray.0), &Figure::Triangle(self.0), 3)
            .then(|| self.known_hit(ray))
    }

    /// [`Self::hit`], for a ray that is known to.
    pub(crate) fn known_hit(&self, ray: &Ray3) -> TriangleHit {
        let approach = match sign_of!(|N| piercing::<N>(&ray.0, &self.0).total) {
            Sign::Positive => Approach::Front,
            Sign::Zero => Approach::Edgewise,
            Sign::Negative => Approach::Back,
        };
        let hit = TriangleHit { triangle: *self, ray: *ray, t: 0.0, approach };
        TriangleHit { t: construct!(|N| hit.locate::<N>()?.0.round()), ..hit }
    }

    /// Barycentric coordinates, up to a positive factor, of the triangle's point `point / weight`.
    fn weights_of<N: Ring>(&self, point: &Vec3<N>, weight: &N) -> [N; 3] {
        let spokes = self.0.map(|corner| Vec3::at(corner).scaled(weight).minus(point));
        if !self.is_degenerate() {
            return [0, 1, 2]
                .map(|i| spokes[(i + 1) % 3].cross(&spokes[(i + 2) % 3]).dot(&normal(self.0)));
        }
        let [first, last] = outermost(self.0);
        let along = Vec3::between(self.0[first], self.0[last]);
        let mut weights = [0.0; 3].map(N::from_f64);
        weights[last] = -spokes[first].dot(&along);
        weights[first] = if first == last { N::from_f64(1.0) } else { spokes[last].dot(&along) };
        weights
    }
}
