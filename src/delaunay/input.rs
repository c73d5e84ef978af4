//! What is to be triangulated.

use super::DelaunayError;
use super::constraints::Step;
use crate::point::{Point, Point3};
use std::ops::Range;

/// A point of the input, which may have a height. Make one from a point of two coordinates or of three.
///
/// A height of NaN stands for none.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    point: Point,
    height: f64,
}

macro_rules! site_from {
    ($($planar:ty),+; $($spatial:ty),+) => {
        $(impl From<$planar> for Site {
            #[inline]
            fn from(point: $planar) -> Self {
                Self { point: point.into(), height: f64::NAN }
            }
        })+
        $(impl From<$spatial> for Site {
            #[inline]
            fn from(point: $spatial) -> Self {
                let [x, y, height] = point.into();
                Self { point: Point::new(x, y), height }
            }
        })+
    };
}

site_from!(Point, [f64; 2], (f64, f64); Point3, [f64; 3], (f64, f64, f64));

/// The points, lines and polygons to triangulate. They may repeat, touch, overlap and cross.
///
/// Sites are numbered from zero in the order in which they are added, whatever they are part of.
/// [`Source::Site`](super::Source::Site) and errors name them so.
#[derive(Clone, Debug, Default)]
pub struct Input {
    points: Vec<Point>,
    /// It ends at the last site that has a height.
    heights: Vec<f64>,
    lines: Vec<Range<usize>>,
    rings: Vec<InputRing>,
}

#[derive(Clone, Debug)]
pub(super) struct InputRing {
    sites: Range<usize>,
    pub feature: usize,
    /// The index of its polygon's first ring, which for a shell is its own.
    pub shell: usize,
}

impl Input {
    /// The most sites that can be triangulated.
    pub(super) const MAX_SITES: usize = 250_000_000;

    /// An input with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds points that no constraint joins.
    pub fn add_points(&mut self, sites: impl IntoIterator<Item = impl Into<Site>>) -> &mut Self {
        self.add_sites(sites);
        self
    }

    /// Adds a line, each segment of which is a constraint. It encloses no area, even if it is closed.
    pub fn add_line(&mut self, sites: impl IntoIterator<Item = impl Into<Site>>) -> &mut Self {
        let line = self.add_sites(sites);
        self.lines.push(line);
        self
    }

    /// Adds a polygon to the feature that the caller numbers `feature`: a shell, and then its holes.
    ///
    /// A ring may run either way, and need not repeat its first point. It holds every point that it
    /// winds around. A polygon is its shell less its holes, but a hole that shares no area with its
    /// shell is an area of its own. A feature covers the union of its polygons.
    pub fn add_polygon(
        &mut self,
        feature: usize,
        rings: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<Site>>>,
    ) -> &mut Self {
        let shell = self.rings.len();
        for ring in rings {
            let sites = self.add_sites(ring);
            self.rings.push(InputRing { sites, feature, shell });
        }
        self
    }

    /// The number of sites so far, which is the index of the next.
    pub fn site_count(&self) -> usize {
        self.points.len()
    }

    fn add_sites(&mut self, sites: impl IntoIterator<Item = impl Into<Site>>) -> Range<usize> {
        let (start, sites) = (self.points.len(), sites.into_iter());
        self.points.reserve(sites.size_hint().0);
        for Site { point, height } in sites.map(Into::into) {
            // Adding zero turns a negative zero into a positive one.
            if !height.is_nan() {
                self.heights.resize(self.points.len(), f64::NAN);
                self.heights.push(height + 0.0);
            }
            self.points.push(Point::new(point.x + 0.0, point.y + 0.0));
        }
        start..self.points.len()
    }

    pub(super) fn check(&self) -> Result<(), DelaunayError> {
        let bad_point = self.points.iter().position(|point| !point.is_finite());
        let bad_site = bad_point.or_else(|| self.heights.iter().position(|z| z.is_infinite()));
        bad_site.map_or(Ok(()), |site| Err(DelaunayError::NotFinite(site)))
    }

    pub(super) fn has_polygons(&self) -> bool {
        self.rings.iter().any(|ring| !ring.sites.is_empty())
    }

    pub(super) fn points(&self) -> &[Point] {
        &self.points
    }

    pub(super) fn heights(&self) -> &[f64] {
        &self.heights
    }

    pub(super) fn rings(&self) -> &[InputRing] {
        &self.rings
    }

    /// Every segment of a line or a ring, with the indices of its sites as its ends.
    pub(super) fn steps(&self) -> impl Iterator<Item = Step> {
        let step = |from: usize, to: usize, ring| Step { ends: [from as u32, to as u32], ring };
        let lines = self.lines.iter().flat_map(|line| line.clone().skip(1));
        let rings = self.rings.iter().zip(0..).flat_map(move |(InputRing { sites, .. }, ring)| {
            let following = sites.clone().skip(1).chain([sites.start]);
            sites.clone().zip(following).map(move |(from, to)| step(from, to, Some(ring)))
        });
        lines.map(move |to| step(to - 1, to, None)).chain(rings)
    }
}
