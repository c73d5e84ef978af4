//! The closest points of two bodies, by the method of Gilbert, Johnson and Keerthi.
//!
//! A few points and directions of each body are active, and the closest points of their hulls are
//! known. While some other would bring those closer, it becomes active. Every step is decided by
//! exact signs and shortens the gap, so no set comes twice and the search ends.
//!
//! The two bodies' sets are kept apart, in place of one simplex of their difference. That way the
//! fourth corner of two edges' parallelogram is no tie that only exact arithmetic could settle.

use super::Figure;
use super::body::Body;
use crate::algebra::{Precise, Surd, construct};
use crate::number::{Dyadic, Interval, Ring, Sign, Vec3};
use crate::point::Point3;
use arrayvec::ArrayVec;

/// The closest points of two bodies without their radii.
pub(super) struct Gap<N> {
    pub ends: [Vec3<N>; 2],
    /// Positive. Both ends are over it.
    pub weight: N,
    pub is_open: bool,
    /// Of each body.
    pub radii: [f64; 2],
}

/// A point or a direction of one of the bodies.
#[derive(Clone, Copy, PartialEq)]
struct Element {
    body: usize,
    /// An index into the body's points, followed by its directions.
    index: usize,
}

type Elements = ArrayVec<Element, 5>;

/// The closest points of the affine hulls of some elements.
struct Solution<N> {
    active: Elements,
    /// For each body, the index of its first active point, from which its other elements are measured.
    bases: [usize; 2],
    /// For each other element, how far to go along it, over `divisor`.
    multiples: ArrayVec<(Element, N), 3>,
    divisor: N,
    /// Along the gap, from the second body to the first; `None` if there is no gap.
    across: Option<Vec3<N>>,
}

struct Pair<'a, 'b, N>(&'a [Body<'b, N>; 2]);

pub(super) fn gap<N: Ring>(bodies: &[Body<'_, N>; 2]) -> Option<Gap<N>> {
    let pair = Pair(bodies);
    let mut solution =
        pair.solve([0, 1].map(|body| Element { body, index: 0 }).into_iter().collect())?;
    let all = || {
        (0..2).flat_map(|body| {
            (0..bodies[body].points.len() + bodies[body].directions.len())
                .map(move |index| Element { body, index })
        })
    };
    while let Some(newcomer) = pair.best_improvement(&solution, all())? {
        let old = solution.active;
        // The larger subsets are the likelier, so they are tried first. One of which this rung is
        // unsure is skipped like one that fails.
        solution = (0..1_u32 << old.len()).rev().find_map(|kept| {
            let chosen = (0..old.len()).filter(|i| kept >> i & 1 == 1).map(|i| old[i]);
            let candidate = pair.solve(chosen.chain([newcomer]).collect())?;
            pair.best_improvement(&candidate, old.iter().copied())?.is_none().then_some(candidate)
        })?;
    }
    let mut ends =
        [0, 1].map(|body| bodies[body].points[solution.bases[body]].scaled(&solution.divisor));
    for (element, multiple) in &solution.multiples {
        ends[element.body] =
            ends[element.body].plus(&pair.step(*element, solution.bases).scaled(multiple));
    }
    let (weight, radii) =
        (solution.divisor * bodies[0].weight(), [bodies[0].radius, bodies[1].radius]);
    Some(Gap { ends, weight, is_open: solution.across.is_some(), radii })
}

impl<N: Ring> Pair<'_, '_, N> {
    fn is_point(&self, element: Element) -> bool {
        element.index < self.0[element.body].points.len()
    }

    fn is_two_way(&self, element: Element) -> bool {
        !self.is_point(element) && self.0[element.body].is_two_way()
    }

    /// From its body's base to the element.
    fn step(&self, element: Element, bases: [usize; 2]) -> Vec3<N> {
        let Body { points, directions, .. } = &self.0[element.body];
        match points.get(element.index) {
            Some(point) => point.minus(&points[bases[element.body]]),
            None => directions[element.index - points.len()].clone(),
        }
    }

    /// How that step changes the vector from the second body's point to the first's.
    fn effect(&self, element: Element, bases: [usize; 2]) -> Vec3<N> {
        let step = self.step(element, bases);
        if element.body == 0 { step } else { step.negated() }
    }

    /// The element that shortens the gap most steeply, or `Some(None)` if surely none does.
    fn best_improvement(
        &self,
        solution: &Solution<N>,
        elements: impl Iterator<Item = Element>,
    ) -> Option<Option<Element>> {
        let Some(across) = &solution.across else { return Some(None) };
        let (mut best, mut is_sure): (Option<(Element, N)>, _) = (None, true);
        for element in elements.filter(|element| !solution.active.contains(element)) {
            let slope = across.dot(&self.effect(element, solution.bases));
            let is_steeper =
                |(_, best): &(_, N)| slope.minus(best).certain_sign() == Some(Sign::Negative);
            match slope.certain_sign() {
                None => is_sure = false,
                Some(Sign::Negative) if best.as_ref().is_none_or(is_steeper) => {
                    best = Some((element, slope))
                }
                Some(Sign::Positive) if self.is_two_way(element) => return Some(Some(element)),
                Some(_) => {}
            }
        }
        (is_sure || best.is_some()).then(|| best.map(|(element, _)| element))
    }

    /// `None` unless the elements are surely independent, with their closest points in their hulls.
    fn solve(&self, active: Elements) -> Option<Solution<N>> {
        let base = |body| {
            active
                .iter()
                .find(|&&element| element.body == body && self.is_point(element))
                .map(|base| base.index)
        };
        let bases = [base(0)?, base(1)?];
        let others: Elements =
            active.iter().copied().filter(|element| element.index != bases[element.body]).collect();
        let steps: ArrayVec<_, 3> =
            others.iter().map(|&element| self.effect(element, bases)).collect();
        let offset = self.0[0].points[bases[0]].minus(&self.0[1].points[bases[1]]);
        let (multiples, divisor, across) = project(&offset, &steps, self.0[0].dimensions)?;
        let multiples: ArrayVec<_, 3> = others.into_iter().zip(multiples).collect();
        let mut left = [divisor.clone(), divisor.clone()];
        for (element, multiple) in
            multiples.iter().filter(|(element, _)| !self.is_two_way(*element))
        {
            multiple.certain_sign().filter(|&sign| sign != Sign::Negative)?;
            if self.is_point(*element) {
                left[element.body] = left[element.body].minus(multiple);
                left[element.body].certain_sign().filter(|&sign| sign != Sign::Negative)?;
            }
        }
        Some(Solution { active, bases, multiples, divisor, across })
    }
}

type Projection<N> = (ArrayVec<N, 3>, N, Option<Vec3<N>>);

/// The multiples of `steps`, over a positive divisor, that take `offset` nearest to zero; and the
/// direction of what is left, unless that is zero.
fn project<N: Ring>(
    offset: &Vec3<N>,
    steps: &[Vec3<N>],
    dimensions: usize,
) -> Option<Projection<N>> {
    let unless_zero = |rest: Vec3<N>| Some((!rest.is_zero()?).then_some(rest));
    let (multiples, divisor, rest): Projection<N> = match steps {
        [] => (ArrayVec::new(), N::from_f64(1.0), unless_zero(offset.clone())?),
        [a] => (
            [-offset.dot(a)].into_iter().collect(),
            a.dot(a),
            unless_zero(a.cross(offset).cross(a))?,
        ),
        [a, b] => {
            let normal = a.cross(b);
            let multiples =
                [b.cross(offset).dot(&normal), offset.cross(a).dot(&normal)].into_iter().collect();
            let rest = match if dimensions == 2 {
                Sign::Zero
            } else {
                offset.dot(&normal).certain_sign()?
            } {
                Sign::Negative => Some(normal.negated()),
                Sign::Zero => None,
                Sign::Positive => Some(normal.clone()),
            };
            (multiples, normal.dot(&normal), rest)
        }
        [a, b, c, ..] => {
            let faces = [b.cross(c), c.cross(a), a.cross(b)];
            let volume = a.dot(&faces[0]);
            (
                faces.map(|face| -offset.dot(&face).times(&volume)).into(),
                volume.times(&volume),
                None,
            )
        }
    };
    (divisor.certain_sign()? == Sign::Positive).then_some((multiples, divisor, rest))
}

impl<N: Ring> Gap<N> {
    pub fn between(figures: [&Figure<'_>; 2], dimensions: usize) -> Option<Self> {
        gap(&Body::pair(figures, dimensions))
    }

    /// From the first end to the second.
    pub fn vector(&self) -> Vec3<N> {
        self.ends[1].minus(&self.ends[0])
    }

    /// The sum of the radii, times the weight.
    pub fn reach(&self) -> N {
        N::difference(self.radii[0], -self.radii[1]).times(&self.weight)
    }

    /// Whether the bodies have no point in common, radii included.
    pub fn is_clear(&self) -> Option<bool> {
        if !self.is_open || self.radii == [0.0; 2] {
            return Some(self.is_open);
        }
        let (apart, reach) = (self.vector(), self.reach());
        Some((apart.dot(&apart) - reach.times(&reach)).certain_sign()? == Sign::Positive)
    }

    pub fn distance(&self) -> Option<Surd<N>> {
        let (apart, one) = (self.vector(), N::from_f64(1.0));
        Some(if self.is_clear()? {
            Surd::new(-self.reach(), one, apart.dot(&apart), self.weight.clone())
        } else {
            Surd::ratio(N::from_f64(0.0), one)
        })
    }
}

impl<N: Precise> Gap<N> {
    /// The end of body `from`, moved by `radius` towards the other end. The gap must be open.
    pub fn point_towards(&self, from: usize, radius: f64) -> Option<Point3> {
        if radius == 0.0 {
            return self.ends[from].round_over(&self.weight);
        }
        let apart = self.ends[1 - from].minus(&self.ends[from]);
        let multiple = Surd::over_root(N::from_f64(radius).times(&self.weight), &apart.dot(&apart));
        Vec3::round_each(|axis| multiple.affine(&self.ends[from][axis], &apart[axis], &self.weight))
    }

    /// The closest points, radii included; or if the bodies meet, a common point twice.
    fn closest_points(&self) -> Option<[Point3; 2]> {
        let [ours, theirs] = self.radii;
        if self.is_clear()? {
            return Some([self.point_towards(0, ours)?, self.point_towards(1, theirs)?]);
        }
        // One body holds the other's end, or else its surface holds a point of the other.
        let smaller = usize::from(theirs <= ours);
        let ends_apart = Self {
            radii: [ours.max(theirs), 0.0],
            ends: self.ends.clone(),
            weight: self.weight.clone(),
            ..*self
        };
        Some(
            [self.point_towards(
                smaller,
                if ends_apart.is_clear()? { self.radii[smaller] } else { 0.0 },
            )?; 2],
        )
    }
}

pub(super) fn closest_points(figures: [&Figure<'_>; 2], dimensions: usize) -> [Point3; 2] {
    construct!(|N| Gap::<N>::between(figures, dimensions)?.closest_points())
}

pub(super) fn distance(figures: [&Figure<'_>; 2], dimensions: usize) -> f64 {
    construct!(|N| Gap::<N>::between(figures, dimensions)?.distance()?.round())
}

/// Floats below and above the distance, most often from rung 1 alone.
pub(crate) fn distance_bounds(figures: [&Figure<'_>; 2], dimensions: usize) -> [f64; 2] {
    let rough = Gap::<Interval>::between(figures, dimensions)
        .filter(|gap| gap.is_open && gap.radii == [0.0; 2]);
    let square =
        rough.map(|gap| gap.vector().dot(&gap.vector()).over(gap.weight * gap.weight).bounds());
    match square.filter(|[_, above]| above.is_finite()) {
        Some([below, above]) => [below.max(0.0).sqrt().next_down(), above.sqrt().next_up()],
        None => {
            let nearest = distance(figures, dimensions);
            [nearest.next_down(), nearest.next_up()]
        }
    }
}

pub(crate) fn exact_distance(figures: [&Figure<'_>; 2], dimensions: usize) -> Surd<Dyadic> {
    Gap::between(figures, dimensions)
        .and_then(|gap| gap.distance())
        .expect("exact arithmetic is never unsure")
}
