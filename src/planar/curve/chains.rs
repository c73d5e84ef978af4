//! The one traversal of a curve: its chains, and the legs of each.
//!
//! A *leg* is a segment or an arc as it was drawn, or a lone ray, line or conic. A *chain* is a
//! sequence of legs, each of which starts where the one before it ends.

use super::outline::{Contour, Outline};
use crate::planar::shape::path::Step;
use crate::planar::{Ellipse, ExactPoint, Path, Shape, Subcurve, View};
use crate::point::Point;
use std::borrow::Cow;

/// A chain of one leg or more.
pub(crate) enum Chain<'a> {
    /// The segments between two or more points, some of which may be repeated.
    Floats(&'a [Point]),
    Path(&'a Path),
    Subcurves(Cow<'a, [Subcurve]>),
    /// A ring or a line of an outline.
    Contour(Contour<'a>),
}

/// One or more legs of a chain, in the form that costs the least to hand over.
#[derive(Clone, Copy)]
pub(crate) enum Run<'a> {
    /// The segments between two or more points, some of which may be repeated.
    Floats(&'a [Point]),
    /// The segment between two rational points, which are equal only if they are the whole chain.
    Segment([&'a ExactPoint; 2]),
    Subcurve(&'a Subcurve),
}

impl<'a> View<'a> {
    /// The parts of a group, which are not groups. Any other curve is its own only part.
    pub(crate) fn parts(self) -> impl Iterator<Item = Self> {
        let (single, parts) = match self {
            Self::Group(parts) => (None, parts),
            single => (Some(single), &[][..]),
        };
        single.into_iter().chain(parts.iter().map(Shape::view))
    }

    /// The chains of the curve, in the order drawn: one for each part, or for each contour of
    /// an outline.
    pub(crate) fn chains(self) -> impl Iterator<Item = Chain<'a>> {
        let outline = if let Self::Outline(outline) = self { Some(outline) } else { None };
        let contours = outline.into_iter().flat_map(Outline::contours).map(Chain::Contour);
        self.parts().filter_map(Self::chain).chain(contours)
    }

    fn chain(self) -> Option<Chain<'a>> {
        let made = |subcurve| Chain::Subcurves(Cow::Owned(vec![subcurve]));
        let kept = |subcurve| Chain::Subcurves(Cow::Borrowed(std::slice::from_ref(subcurve)));
        Some(match self {
            Self::Segment(segment) => Chain::Floats(segment.ends()),
            Self::Polyline(polyline) => Chain::Floats(polyline.points()),
            Self::Path(path) => Chain::Path(path),
            Self::Ray(ray) => made(ray.subcurve()),
            Self::Line(line) => made(line.subcurve()),
            Self::Circle(&circle) => made(Subcurve::whole(&Ellipse::from(circle).0)),
            Self::Ellipse(ellipse) => made(Subcurve::whole(&ellipse.0)),
            Self::Unbounded(unbounded) => kept(&unbounded.0),
            Self::Arc(arc) => kept(arc.subcurve()),
            Self::Group(_) | Self::Outline(_) => return None,
        })
    }
}

impl Chain<'_> {
    /// Whether the chain ends where it starts, as a whole conic does and a line does not.
    pub fn is_closed(&self) -> bool {
        match self {
            Self::Floats(points) => points.first() == points.last(),
            Self::Path(path) => path.is_closed(),
            Self::Contour(contour) => contour.kind.is_ring(),
            Self::Subcurves(legs) => {
                legs[0].is_bounded() && legs[0].start == legs[legs.len() - 1].end
            }
        }
    }

    /// Whether the chain has no length.
    pub fn is_point(&self) -> bool {
        match self {
            Self::Floats(points) => points.iter().all(|&point| point == points[0]),
            Self::Path(path) => path.is_point(),
            Self::Subcurves(_) | Self::Contour(_) => {
                let leg = self.leg(0);
                self.leg_count() == 1 && self.is_closed() && leg.conic().is_none()
            }
        }
    }

    /// All legs, in order.
    pub fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        let mut index = 0;
        std::iter::from_fn(move || {
            let run = match *self {
                _ if index == self.leg_count() => return None,
                Self::Floats(points) => Run::Floats(points),
                Self::Contour(contour) => contour.run_from(index),
                Self::Path(_) | Self::Subcurves(_) => self.run(index),
            };
            index += if let Run::Floats(points) = run { points.len() - 1 } else { 1 };
            Some(run)
        })
    }

    fn run(&self, index: usize) -> Run<'_> {
        match self {
            Self::Floats(points) => Run::Floats(&points[index..=index + 1]),
            Self::Subcurves(legs) => Run::Subcurve(&legs[index]),
            Self::Contour(contour) => match contour.run_from(index) {
                Run::Floats(points) => Run::Floats(&points[..2]),
                other => other,
            },
            Self::Path(path) => {
                let steps = path.steps();
                let start = steps[..index].last().map_or(path.start(), Step::end);
                match steps.get(index) {
                    Some(Step::Straight(end)) => Run::Segment([start, end]),
                    Some(Step::Curved(arc)) => Run::Subcurve(arc.subcurve()),
                    None => Run::Segment([start; 2]),
                }
            }
        }
    }

    /// A repeated point of a polyline, and a path that is one point, count as legs of no length.
    pub fn leg_count(&self) -> usize {
        match self {
            Self::Floats(points) => points.len() - 1,
            Self::Path(path) => path.steps().len().max(1),
            Self::Subcurves(legs) => legs.len(),
            Self::Contour(contour) => contour.points.len() - 1,
        }
    }

    pub fn leg(&self, index: usize) -> Subcurve {
        match self.run(index) {
            Run::Floats(points) => {
                Subcurve::segment(ExactPoint::float(points[0]), ExactPoint::float(points[1]))
            }
            Run::Segment([start, end]) => Subcurve::segment(start.clone(), end.clone()),
            Run::Subcurve(subcurve) => subcurve.clone(),
        }
    }

    pub fn legs(self) -> impl ExactSizeIterator<Item = Subcurve> {
        (0..self.leg_count()).map(move |index| self.leg(index))
    }
}
