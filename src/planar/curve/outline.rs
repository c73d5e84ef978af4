//! The boundary of a region, or any other result of an arrangement: contours with exact vertices.

use super::chains::Run;
use crate::planar::{Axis, ExactPoint, Subcurve};
use crate::point::Point;

/// What a contour is a part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ContourKind {
    /// It runs counter-clockwise around a connected area, and is followed by that area's holes.
    Shell,
    /// It runs clockwise.
    Hole,
    Line,
    Point,
}

impl ContourKind {
    pub fn is_ring(self) -> bool {
        matches!(self, Self::Shell | Self::Hole)
    }
}

/// Contours, stored flat. A segment between two floats costs one point, and any other leg is kept
/// beside the points as a [`Subcurve`], with its original line or conic.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// The rounded vertices. A ring repeats its first one.
    points: Vec<Point>,
    /// Each with its index among the legs of its contour.
    subcurves: Vec<(usize, Subcurve)>,
    contours: Vec<Extent>,
}

/// Where a contour ends in the two arrays.
#[derive(Clone, Copy, Debug)]
struct Extent {
    kind: ContourKind,
    points: usize,
    subcurves: usize,
}

/// One contour of an [`Outline`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contour<'a> {
    pub kind: ContourKind,
    /// The rounded vertices. A whole conic has one of its points, twice.
    pub points: &'a [Point],
    subcurves: &'a [(usize, Subcurve)],
}

/// A contour is drawn by [`Self::line_to`] and [`Self::follow`], and then [finished](Self::finish).
impl Outline {
    pub(crate) fn with_capacity(contours: usize, points: usize) -> Self {
        let (points, contours) = (Vec::with_capacity(points), Vec::with_capacity(contours));
        Self { points, subcurves: Vec::new(), contours }
    }

    /// Starts a contour at a point, which is the rounded start of its first leg.
    #[inline]
    pub(crate) fn start_at(&mut self, point: Point) {
        self.points.push(point);
    }

    /// Goes straight from a float to a float, unless it is there already.
    #[inline]
    pub(crate) fn line_to(&mut self, point: Point) {
        if self.points.last() != Some(&point) {
            self.points.push(point);
        }
    }

    /// Goes along a bounded subcurve that starts where the contour is.
    pub(crate) fn follow(&mut self, mut subcurve: Subcurve) {
        if let (None, Some([start, end])) = (subcurve.conic(), subcurve.ends())
            && start.is_float()
            && end.is_float()
        {
            return self.line_to(end.point());
        }
        let (here, [start, _]) = (self.points.len() - 1, self.start_of(self.contours.len()));
        self.points.push(subcurve.end.as_ref().map_or(self.points[here], ExactPoint::point));
        if subcurve.is_full_turn() {
            (subcurve.start, subcurve.end) = (None, None);
        }
        self.subcurves.push((here - start, subcurve));
    }

    #[inline]
    pub(crate) fn finish(&mut self, kind: ContourKind) {
        let (points, subcurves) = (self.points.len(), self.subcurves.len());
        self.contours.push(Extent { kind, points, subcurves });
    }

    /// Adds a straight contour through one point or more.
    pub(crate) fn add(&mut self, kind: ContourKind, points: impl IntoIterator<Item = Point>) {
        let mut points = points.into_iter();
        self.points.extend(points.next());
        points.for_each(|point| self.line_to(point));
        self.finish(kind);
    }

    /// Adds a contour along one bounded leg or more, each of which starts where the last one ends.
    pub(crate) fn add_legs(&mut self, kind: ContourKind, legs: impl IntoIterator<Item = Subcurve>) {
        for (index, leg) in legs.into_iter().enumerate() {
            if index == 0 {
                let leftmost = || leg.conic().map(|conic| conic.rounded_extremes(Axis::X)[0]);
                self.points.extend(leg.start.as_ref().map(ExactPoint::point).or_else(leftmost));
            }
            self.follow(leg);
        }
        self.finish(kind);
    }

    /// Moves the contours of `other` to the end.
    pub(crate) fn append(&mut self, mut other: Self) {
        if self.contours.is_empty() {
            return *self = other;
        }
        let [points, subcurves] = self.start_of(self.contours.len());
        self.points.append(&mut other.points);
        self.subcurves.append(&mut other.subcurves);
        self.contours.extend(other.contours.iter().map(|extent| Extent {
            points: points + extent.points,
            subcurves: subcurves + extent.subcurves,
            ..*extent
        }));
    }

    pub(crate) fn contours(&self) -> impl ExactSizeIterator<Item = Contour<'_>> + Clone {
        (0..self.contours.len()).map(|index| self.contour(index))
    }

    pub(crate) fn contour(&self, index: usize) -> Contour<'_> {
        let ([points, subcurves], end) = (self.start_of(index), self.contours[index]);
        Contour {
            kind: end.kind,
            points: &self.points[points..end.points],
            subcurves: &self.subcurves[subcurves..end.subcurves],
        }
    }

    /// Each shell with its holes, and each line or point alone.
    pub(crate) fn parts(
        &self,
    ) -> impl Iterator<Item = impl ExactSizeIterator<Item = Contour<'_>> + Clone> + Clone {
        let parts = self.contours.chunk_by(|_, next| next.kind == ContourKind::Hole);
        parts.scan(0, move |end, part| {
            *end += part.len();
            Some((*end - part.len()..*end).map(move |index| self.contour(index)))
        })
    }

    #[inline]
    fn start_of(&self, contour: usize) -> [usize; 2] {
        self.contours[..contour].last().map_or([0, 0], |end| [end.points, end.subcurves])
    }

    /// The rounded vertices of all contours.
    pub(crate) fn points(&self) -> &[Point] {
        &self.points
    }

    /// The legs that are not segments between floats.
    pub(crate) fn subcurves(&self) -> impl Iterator<Item = &Subcurve> + Clone {
        self.subcurves.iter().map(|(_, subcurve)| subcurve)
    }

    pub(crate) fn is_straight(&self) -> bool {
        self.subcurves().all(|subcurve| subcurve.conic().is_none())
    }

    /// The straight contours through the rounded vertices.
    pub(crate) fn into_chords(self) -> Self {
        let has_repeats =
            self.contours().any(|each| each.points.windows(2).any(|side| side[0] == side[1]));
        if has_repeats {
            return self.chords(|point| point);
        }
        let Self { points, mut contours, .. } = self;
        contours.iter_mut().for_each(|extent| extent.subcurves = 0);
        Self { points, contours, subcurves: Vec::new() }
    }

    /// The straight contours through the images of the rounded vertices.
    pub(crate) fn chords(&self, map: impl Fn(Point) -> Point) -> Self {
        let mut chords = Self { points: Vec::with_capacity(self.points.len()), ..Self::default() };
        for Contour { kind, points, .. } in self.contours() {
            chords.add(kind, points.iter().map(|&point| map(point)));
        }
        chords
    }
}

impl<'a> Extend<Contour<'a>> for Outline {
    fn extend<I: IntoIterator<Item = Contour<'a>>>(&mut self, contours: I) {
        for Contour { kind, points, subcurves } in contours {
            self.points.extend(points);
            self.subcurves.extend_from_slice(subcurves);
            self.finish(kind);
        }
    }
}

impl<'a> FromIterator<Contour<'a>> for Outline {
    fn from_iter<I: IntoIterator<Item = Contour<'a>>>(contours: I) -> Self {
        let mut outline = Self::default();
        outline.extend(contours);
        outline
    }
}

impl<'a> Contour<'a> {
    /// All legs, in order.
    pub fn runs(self) -> impl Iterator<Item = Run<'a>> {
        let (mut leg, mut subcurves) = (0, self.subcurves.iter().peekable());
        std::iter::from_fn(move || {
            if let Some((_, subcurve)) = subcurves.next_if(|(index, _)| *index == leg) {
                leg += 1;
                return Some(Run::Subcurve(subcurve));
            }
            let end = subcurves.peek().map_or(self.points.len() - 1, |(index, _)| *index);
            let start = std::mem::replace(&mut leg, end);
            (start < end).then(|| Run::Floats(&self.points[start..=end]))
        })
    }

    /// The longest run that starts with the leg at `index`.
    pub(super) fn run_from(self, index: usize) -> Run<'a> {
        match self.subcurves.get(self.subcurves.partition_point(|(leg, _)| *leg < index)) {
            Some((leg, subcurve)) if *leg == index => Run::Subcurve(subcurve),
            Some(&(leg, _)) => Run::Floats(&self.points[index..=leg]),
            None => Run::Floats(&self.points[index..]),
        }
    }

    /// Whether every leg is a segment between floats.
    pub fn is_plain(self) -> bool {
        self.subcurves.is_empty()
    }
}
