//! Rays into convex shapes.

use super::body::Body;
use super::clip::{Clipped, ClippedLine};
use super::triangle::{enclose_t, exact_t, pierces};
use super::{Convex, Figure, Position, intersects};
use crate::algebra::{Surd, construct};
use crate::number::{Dyadic, Ring};
use crate::planar::Ray;
use crate::point::{Point, Point3};
use crate::solid::{Linear, Ray3};

/// Where a ray enters a shape and leaves it, as `origin + t·direction`. Every number is correctly
/// rounded. A ray that starts inside enters at its origin, and one that only touches leaves at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Passage<P> {
    entry: (f64, P),
    exit: Option<(f64, P)>,
}

impl<P: Copy> Passage<P> {
    /// The t of the first point in the shape.
    pub fn entry(&self) -> f64 {
        self.entry.0
    }

    /// The first point in the shape.
    pub fn entry_point(&self) -> P {
        self.entry.1
    }

    /// The t of the last point in the shape; infinite if the ray never leaves.
    pub fn exit(&self) -> f64 {
        self.exit.map_or(f64::INFINITY, |exit| exit.0)
    }

    /// The last point in the shape, unless the ray never leaves.
    pub fn exit_point(&self) -> Option<P> {
        self.exit.map(|exit| exit.1)
    }
}

impl Ray {
    /// The ray's way through `shape`, or `None` if it misses.
    pub fn cast(&self, shape: &impl Convex<Point = Point>) -> Option<Passage<Point>> {
        passage(&Point::linear(self), &shape.figure())
    }
}

impl Ray3 {
    /// The ray's way through `shape`, or `None` if it misses. For a triangle,
    /// [`Triangle3::hit`](crate::Triangle3::hit) tells more.
    ///
    /// ```
    /// use toleft::{Aabb3, Ray3};
    /// let ray = Ray3::along([-1.0, 0.5, 1.0], [3.0, 0.0, 0.0])?; // along the top face
    /// let passage = ray.cast(&Aabb3::new([0.0; 3], [1.0; 3])?).unwrap();
    /// assert_eq!((passage.entry(), passage.exit()), (1.0 / 3.0, 2.0 / 3.0));
    /// # Ok::<(), toleft::Error>(())
    /// ```
    pub fn cast(&self, shape: &impl Convex<Point = Point3>) -> Option<Passage<Point3>> {
        passage(&self.0, &shape.figure())
    }
}

fn chord<N: Ring>(ray: &Linear, figure: &Figure<'_>, dimensions: usize) -> Clipped<N> {
    let [mut line, body] = Body::<N>::pair([&Figure::Linear(*ray), figure], dimensions);
    // The direction must be over the weight too, for t to keep its meaning.
    line.directions[0] = line.directions[0].scaled(&line.weight());
    ClippedLine::of(&line)?.clip(&body)
}

pub(crate) fn passage<P: Position>(ray: &Linear, figure: &Figure<'_>) -> Option<Passage<P>> {
    intersects(&Figure::Linear(*ray), figure, P::DIMENSIONS).then(|| {
        construct!(|N| {
            let chord = chord::<N>(ray, figure, P::DIMENSIONS)??;
            let round = |t: &Surd<N>| Some((t.round()?, P::from_space(chord.round_at(t)?)));
            let entry = round(chord.bounds[0].as_ref()?)?;
            let exit = match &chord.bounds[1] {
                Some(t) => Some(if chord.is_point { entry } else { round(t)? }),
                None => None,
            };
            Some(Passage { entry, exit })
        })
    })
}

/// Floats below and above the t at which a ray enters a figure, if it does.
#[inline(always)]
pub(crate) fn entry_bounds<P: Position>(ray: &Linear, figure: &Figure<'_>) -> Option<[f64; 2]> {
    if let Figure::Triangle(corners) = figure
        && P::DIMENSIONS == 3
        && let Some(hits) = pierces(ray, corners)
    {
        return hits.then(|| enclose_t(ray, corners));
    }
    passage::<P>(ray, figure)
        .map(|passage| [passage.entry().next_down(), passage.entry().next_up()])
}

/// The ray must meet the figure.
pub(crate) fn exact_entry(ray: &Linear, figure: &Figure<'_>, dimensions: usize) -> Surd<Dyadic> {
    if let Figure::Triangle(corners) = figure
        && let Some(t) = exact_t(ray, corners)
    {
        return t;
    }
    let entry = chord(ray, figure, dimensions)
        .flatten()
        .and_then(|ClippedLine { bounds: [entry, _], .. }| entry);
    entry.expect("the ray meets the figure")
}
