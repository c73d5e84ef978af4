//! Lower bounds on distances, in plain floats.
//!
//! A *gauge* is a function on the plane that changes by no more than the distance moved: the height
//! above a line, or the distance from a centre in a conic's own metric. So if its ranges over two shapes
//! have a gap, the shapes are at least that far apart. The first kind parts long diagonals, and the
//! second concentric curves, although all their boxes meet.

use crate::number::{Interval, ROUNDOFF, TINY, Vec2};
use crate::pieces::{PieceId, PieceRef, Pieces};
use crate::planar::conic::FloatConic;
use crate::planar::{Aabb, FloatSegment, Map};
use crate::point::Point;

/// A value of a radial gauge takes fewer than 32 roundings, each of a term that is no larger than the
/// sum of the sizes of all its inputs. Slack only lets a few more pairs through.
const RADIAL_ERROR: f64 = 128.0 * ROUNDOFF;

/// The least and the greatest value of a gauge over some shape.
#[derive(Clone, Copy)]
pub(super) struct Band(pub [f64; 2]);

impl Band {
    pub const EMPTY: Self = Self([f64::INFINITY, f64::NEG_INFINITY]);
    const ALL: Self = Self([f64::NEG_INFINITY, f64::INFINITY]);

    /// The band of the heights along `normal` of whatever rounds to `corners`.
    #[inline]
    pub fn across(normal: Point, corners: &[Point]) -> Self {
        corners.iter().fold(Self::EMPTY, |band, corner| {
            let (x, y) = (normal.x * corner.x, normal.y * corner.y);
            // The corner, the products, the sum and the ends are each rounded once, which makes 4u.
            // Allowing twice that widens a band by only a few ulps.
            let error = 8.0 * ROUNDOFF * x.abs() + 8.0 * ROUNDOFF * y.abs() + TINY;
            let height = (x + y).clamp(f64::MIN, f64::MAX);
            band.union(Self([height - error, height + error]))
        })
    }

    /// It says nothing if some term has overflowed.
    fn widened([low, high]: [f64; 2], error: f64) -> Self {
        if (low + high + error).is_finite() { Self([low - error, high + error]) } else { Self::ALL }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self([self.0[0].min(other.0[0]), self.0[1].max(other.0[1])])
    }

    fn intersection(self, other: Self) -> Self {
        Self([self.0[0].max(other.0[0]), self.0[1].min(other.0[1])])
    }

    /// At most the distance between the shapes. The factor rounds the difference down.
    #[inline]
    pub fn gap(self, other: Self) -> f64 {
        (self.0[0] - other.0[1]).max(other.0[0] - self.0[1]).min(f64::MAX) * (1.0 - 2.0 * ROUNDOFF)
    }
}

#[inline]
fn length(Point { x, y }: Point) -> f64 {
    let square = x * x + y * y;
    if TINY < square && square < f64::MAX { square.sqrt() } else { libm::hypot(x, y) }
}

#[inline]
fn size(point: Point) -> f64 {
    point.x.abs() + point.y.abs()
}

/// The vector at a length just below one, or the x axis if it is too short to have a direction.
#[inline]
fn shortened(vector: Point) -> Point {
    // The length, the product and the quotients lose 5u at most.
    let length = length(vector) * (1.0 + 8.0 * ROUNDOFF);
    if length > TINY {
        Point::new(vector.x / length, vector.y / length)
    } else {
        Point::new(1.0, 0.0)
    }
}

/// A normal of the line through two points, which is no longer than one.
#[inline]
pub(super) fn normal(start: Point, end: Point) -> Point {
    shortened(Point::new(start.y / 4.0 - end.y / 4.0, end.x / 4.0 - start.x / 4.0))
}

/// The least and the most that the matrix with these columns stretches a vector by.
fn stretches([a, b]: [Point; 2]) -> [f64; 2] {
    let turning = length(Point::new(a.x + b.y, a.y - b.x)) / 2.0;
    let mirroring = length(Point::new(a.x - b.y, a.y + b.x)) / 2.0;
    [(turning - mirroring).abs(), turning + mirroring]
}

/// A whole conic, rounded.
pub(super) struct Oval {
    pub centre: Point,
    axes: [Point; 2],
    /// No point of the conic is further than this from the rounded one.
    error: f64,
}

impl Oval {
    #[inline]
    pub fn of(conic: &FloatConic) -> Self {
        let Map { x, y, offset, .. } = conic.frame::<Interval>();
        let value = |column: Vec2<Interval>| Point::new(column.x.value, column.y.value);
        let error = |column: Vec2<Interval>| column.x.error() + column.y.error();
        Self {
            centre: value(offset),
            axes: [value(x), value(y)],
            error: error(offset) + error(x) + error(y),
        }
    }

    /// Roughly the shorter and the longer semi-axis.
    pub fn radii(&self) -> [f64; 2] {
        stretches(self.axes)
    }
}

/// What floats know of a leg, or of a point.
#[derive(Clone, Copy)]
pub(crate) struct Hull<'a> {
    /// The rounded ends of a straight leg, or two opposite corners of the rounded box of an arc.
    pub(super) corners: FloatSegment,
    pub(super) conic: Option<&'a FloatConic>,
}

impl<'a> Hull<'a> {
    /// The hull of the leg of a piece.
    #[inline]
    pub fn of_leg(pieces: &'a Pieces, id: PieceId) -> Self {
        let Some(PieceRef::Conic(arc)) = pieces.has_arcs.then(|| pieces.view(id)) else {
            return Self { corners: pieces[id].corners, conic: None };
        };
        let boxes = pieces.siblings(id).map(|id| pieces[id].bounds());
        let Aabb { min, max } = boxes.fold(pieces[id].bounds(), Aabb::union);
        Self { corners: FloatSegment { start: min, end: max }, conic: Some(arc.conic.floats()) }
    }

    pub fn of_point(point: Point) -> Self {
        Self { corners: FloatSegment { start: point, end: point }, conic: None }
    }

    pub fn is_bounded(&self) -> bool {
        self.corners.start.is_finite() && self.corners.end.is_finite()
    }

    /// Holds whatever rounds into the hull.
    #[inline]
    pub(super) fn bounds(&self) -> Aabb {
        box_around(Aabb::spanning(self.corners.start, self.corners.end))
    }

    /// The gauge whose band over this hull is narrowest.
    #[inline]
    pub(super) fn gauge(&self) -> Gauge {
        let radial = self.conic.and_then(|conic| Gauge::radial(&Oval::of(conic)));
        radial.unwrap_or_else(|| Gauge::Linear(normal(self.corners.start, self.corners.end)))
    }

    /// At most the distance to `other`, as far as this hull's own gauge shows.
    #[inline]
    pub fn gap(&self, other: &Hull<'_>) -> f64 {
        let gauge = self.gauge();
        gauge.band(self).gap(gauge.band(other))
    }

    /// At most the radius of curvature anywhere on the leg, or NaN.
    pub fn least_radius(&self) -> f64 {
        let Some(oval) = self.conic.map(Oval::of) else { return f64::INFINITY };
        let [minor, major] = oval.radii();
        let error = RADIAL_ERROR * major + oval.error;
        (minor - error).max(0.0) / (major + error) * (minor - error)
    }
}

/// Holds whatever rounds into `bounds`.
#[inline]
pub(super) fn box_around(Aabb { min, max }: Aabb) -> Aabb {
    let moved = |side: f64, way: f64| side + way * (4.0 * ROUNDOFF * side.abs() + TINY);
    Aabb {
        min: Point::new(moved(min.x, -1.0), moved(min.y, -1.0)),
        max: Point::new(moved(max.x, 1.0), moved(max.y, 1.0)),
    }
}

/// At most the distance between two boxes.
#[inline(always)]
pub(super) fn box_gap(a: &Aabb, b: &Aabb) -> f64 {
    let greater = |a: f64, b: f64| if a > b { a } else { b };
    let across_x = greater(a.min.x - b.max.x, b.min.x - a.max.x);
    let widest = greater(across_x, greater(a.min.y - b.max.y, b.min.y - a.max.y));
    (if widest < f64::MAX { widest } else { f64::MAX }) * (1.0 - 2.0 * ROUNDOFF)
}

pub(super) enum Gauge {
    /// The height along this normal, which is no longer than one.
    Linear(Point),
    /// The length of the vector from `centre` under the matrix with these columns, which lengthens none.
    Radial { centre: Point, columns: [Point; 2] },
}

impl Gauge {
    /// The gauge that is constant on a conic, but for rounding.
    fn radial(oval: &Oval) -> Option<Self> {
        let scale = oval.radii()[1] * (1.0 + RADIAL_ERROR);
        let [a, b] = oval.axes.map(|axis| Point::new(axis.x / scale, axis.y / scale));
        // The adjugate is a multiple of the inverse, and stretches as much as the matrix itself.
        let columns = [Point::new(b.y, -a.y), Point::new(-b.x, a.x)];
        (TINY < scale && (scale + size(oval.centre)).is_finite())
            .then_some(Self::Radial { centre: oval.centre, columns })
    }

    #[inline]
    pub fn band(&self, hull: &Hull<'_>) -> Band {
        let FloatSegment { start, end } = hull.corners;
        let Some(conic) = hull.conic else { return self.over_corners([start, end]) };
        let whole @ Band([low, high]) = self.over_oval(&Oval::of(conic));
        // The box of an arc cannot improve on a band that is far narrower.
        if 16.0 * (high - low) < (end.x - start.x).min(end.y - start.y) {
            return whole;
        }
        let corners = [start, Point::new(start.x, end.y), Point::new(end.x, start.y), end];
        self.over_corners(corners).intersection(whole)
    }

    /// The band over the convex hull of whatever rounds to `corners`.
    #[inline]
    fn over_corners<const COUNT: usize>(&self, corners: [Point; COUNT]) -> Band {
        let (centre, columns) = match *self {
            Self::Linear(normal) => return Band::across(normal, &corners),
            Self::Radial { centre, columns } => (centre, columns),
        };
        let images = corners.map(|at| turn(columns, Point::new(at.x - centre.x, at.y - centre.y)));
        // A length is no less than the height along any normal. The best normal points at the nearest point.
        let (from, to) = (images[0], images[COUNT - 1]);
        let along = shortened(Point::new(to.x - from.x, to.y - from.y));
        let nearest = match [from, to].map(|end| end.x * along.x + end.y * along.y) {
            [behind, _] if behind >= 0.0 => from,
            [_, ahead] if ahead <= 0.0 => to,
            [behind, _] => Point::new(from.x - behind * along.x, from.y - behind * along.y),
        };
        let Band([low, _]) = Band::across(shortened(nearest), &images);
        let high = images.into_iter().map(length).fold(0.0, f64::max);
        let sizes = size(centre) + corners.into_iter().map(size).sum::<f64>();
        Band::widened([low, high], 4.0 * sizes * (RADIAL_ERROR / 4.0) + TINY)
    }

    fn over_oval(&self, oval: &Oval) -> Band {
        let sizes = size(oval.centre) + size(oval.axes[0]) + size(oval.axes[1]);
        let (range, sizes) = match *self {
            Self::Linear(normal) => {
                let height = |vector: Point| normal.x * vector.x + normal.y * vector.y;
                let (middle, reach) = (height(oval.centre), length(oval.axes.map(height).into()));
                ([middle - reach, middle + reach], sizes)
            }
            Self::Radial { centre, columns } => {
                let offset = Point::new(oval.centre.x - centre.x, oval.centre.y - centre.y);
                let apart = length(turn(columns, offset));
                let [least, most] = stretches(oval.axes.map(|axis| turn(columns, axis)));
                ([(least - apart).max(apart - most), apart + most], sizes + size(centre))
            }
        };
        Band::widened(range, 4.0 * sizes * (RADIAL_ERROR / 4.0) + oval.error + TINY)
    }
}

#[inline]
fn turn([a, b]: [Point; 2], vector: Point) -> Point {
    Point::new(a.x * vector.x + b.x * vector.y, a.y * vector.x + b.y * vector.y)
}
