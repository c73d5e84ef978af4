//! Shapes from `geo-types`. Those may hold a NaN, so all but points convert with `TryFrom`.

use crate::region::RegionError;
use crate::topology::{Chain, Geometry};
use crate::{Aabb, Curve, Error, Point, Polygon, Polyline, Region, Segment, Triangle};
use geo_types::{self as geo, CoordNum};

impl<T: CoordNum + Into<f64>> From<geo::Coord<T>> for Point {
    #[inline]
    fn from(coord: geo::Coord<T>) -> Self {
        Self::new(coord.x.into(), coord.y.into())
    }
}

impl<T: CoordNum + Into<f64>> From<geo::Point<T>> for Point {
    #[inline]
    fn from(point: geo::Point<T>) -> Self {
        point.0.into()
    }
}

impl From<Point> for geo::Coord {
    #[inline]
    fn from(Point { x, y }: Point) -> Self {
        Self { x, y }
    }
}

impl From<Point> for geo::Point {
    #[inline]
    fn from(point: Point) -> Self {
        Self(point.into())
    }
}

impl From<Segment> for geo::Line {
    fn from(segment: Segment) -> Self {
        Self::new(segment.start(), segment.end())
    }
}

impl From<&Polyline> for geo::LineString {
    fn from(polyline: &Polyline) -> Self {
        polyline.points().iter().copied().collect()
    }
}

macro_rules! each_kind {
    ($geometry:ident, $convert:ident) => {
        match $geometry {
            geo::Geometry::Point(it) => it.$convert(),
            geo::Geometry::Line(it) => it.$convert(),
            geo::Geometry::LineString(it) => it.$convert(),
            geo::Geometry::Polygon(it) => it.$convert(),
            geo::Geometry::MultiPoint(it) => it.$convert(),
            geo::Geometry::MultiLineString(it) => it.$convert(),
            geo::Geometry::MultiPolygon(it) => it.$convert(),
            geo::Geometry::GeometryCollection(it) => it.$convert(),
            geo::Geometry::Rect(it) => it.$convert(),
            geo::Geometry::Triangle(it) => it.$convert(),
        }
    };
}

macro_rules! conversions {
    ($($(#[$doc:meta])* $theirs:ident => $ours:ident, |$it:ident| $convert:expr;)+) => {$(
        $(#[$doc])*
        impl<T: CoordNum + Into<f64>> TryFrom<&geo::$theirs<T>> for $ours {
            type Error = Error;

            fn try_from($it: &geo::$theirs<T>) -> Result<Self, Error> {
                $convert
            }
        }
    )+};
}

conversions! {
    Line => Segment, |line| Self::new(line.start, line.end);
    LineString => Polyline, |line| Self::new(line.0.iter().copied());
    Rect => Aabb, |rect| Self::new(rect.min(), rect.max());
    Triangle => Triangle, |triangle| {
        let [a, b, c] = triangle.to_array();
        Self::new(a, b, c)
    };
    Polygon => Polygon, |polygon| filled([polygon]);
    MultiPolygon => Polygon, |polygons| filled(polygons);

    Point => Curve, |point| Segment::new(*point, *point).map(Self::from);
    Line => Curve, |line| Segment::try_from(line).map(Self::from);
    /// With one position it is a point, and with none it meets nothing.
    LineString => Curve, |line| match line.0[..] {
        [] => Ok(Self::group::<Self>([])),
        [only] => Segment::new(only, only).map(Self::from),
        _ => Polyline::try_from(line).map(Self::from),
    };
    Rect => Curve, |rect| Ok(Aabb::try_from(rect)?.outline());
    Triangle => Curve, |triangle| Ok(Triangle::try_from(triangle)?.outline());
    /// The polygon's rings.
    Polygon => Curve, |polygon| group(rings(polygon));
    MultiPoint => Curve, |points| group(points);
    MultiLineString => Curve, |lines| group(lines);
    /// All rings, as one curve.
    ///
    /// ```
    /// use geo_types::{MultiPolygon, line_string, polygon};
    /// use toleft::Curve;
    ///
    /// let lakes = MultiPolygon::from(polygon![(x: 0., y: 0.), (x: 4., y: 0.), (x: 0., y: 4.)]);
    /// let road = line_string![(x: -1., y: 1.), (x: 5., y: 1.)];
    /// let found = toleft::intersections(&[Curve::try_from(&lakes)?, Curve::try_from(&road)?]);
    /// let shores: Vec<geo_types::Point> = found.points().map(|row| row.point().into()).collect();
    /// assert_eq!(shores, [(0., 1.).into(), (3., 1.).into()]);
    /// # Ok::<(), toleft::Error>(())
    /// ```
    MultiPolygon => Curve, |polygons| group(polygons);
    GeometryCollection => Curve, |parts| group(parts);
    Geometry => Curve, |geometry| each_kind!(geometry, try_into);
}

macro_rules! geometries {
    ($($theirs:ident, |$it:ident| $convert:expr;)+) => {$(
        /// As it is, faults included, for a [`Check`](crate::topology::Check).
        impl<T: CoordNum + Into<f64>> From<&geo::$theirs<T>> for Geometry {
            fn from($it: &geo::$theirs<T>) -> Self {
                $convert
            }
        }
    )+};
}

geometries! {
    Point, |point| Self::Points(vec![(*point).into()]);
    Line, |line| Self::Lines(vec![[line.start, line.end].into_iter().collect()]);
    LineString, |line| Self::Lines(vec![chain(line)]);
    Rect, |rect| (&rect.to_polygon()).into();
    Triangle, |triangle| (&triangle.to_polygon()).into();
    Polygon, |polygon| Self::Polygons(vec![chains(polygon)]);
    MultiPoint, |points| Self::Points(points.iter().map(|&point| point.into()).collect());
    MultiLineString, |lines| Self::Lines(lines.iter().map(chain).collect());
    MultiPolygon, |polygons| Self::Polygons(polygons.iter().map(chains).collect());
    GeometryCollection, |parts| Self::Collection(parts.iter().map(Self::from).collect());
    Geometry, |geometry| each_kind!(geometry, into);
}

macro_rules! regions {
    ($($theirs:ident),+) => {$(
        /// The [area of a feature](crate::overlay#the-area-of-a-feature), which need not be valid.
        impl<T: CoordNum + Into<f64>> TryFrom<&geo::$theirs<T>> for Region {
            type Error = Error;

            fn try_from(feature: &geo::$theirs<T>) -> Result<Self, Error> {
                Self::try_from(&Geometry::from(feature))
            }
        }
    )+};
}

regions!(Rect, Triangle, Polygon, MultiPolygon, GeometryCollection, Geometry);

/// The region, [rounded](Region::rounded). geo has no arcs, so those are [`RegionError::Curved`].
impl TryFrom<&Region> for geo::MultiPolygon {
    type Error = RegionError;

    fn try_from(region: &Region) -> Result<Self, RegionError> {
        let Geometry::Polygons(polygons) = region.rounded()? else { unreachable!("it is an area") };
        let ring = |ring: &Chain| -> Result<geo::LineString, RegionError> {
            Ok(ring.points().ok_or(RegionError::Curved)?.iter().copied().collect())
        };
        let polygon = |rings: &Vec<Chain>| {
            Ok(geo::Polygon::new(
                ring(&rings[0])?,
                rings[1..].iter().map(ring).collect::<Result<_, _>>()?,
            ))
        };
        polygons.iter().map(polygon).collect()
    }
}

fn chain<T: CoordNum + Into<f64>>(line: &geo::LineString<T>) -> Chain {
    line.0.iter().copied().collect()
}

fn chains<T: CoordNum + Into<f64>>(polygon: &geo::Polygon<T>) -> Vec<Chain> {
    [polygon.exterior()].into_iter().chain(polygon.interiors()).map(chain).collect()
}

/// An empty polygon has one ring with no positions, which is left out.
fn rings<T: CoordNum>(polygon: &geo::Polygon<T>) -> impl Iterator<Item = &geo::LineString<T>> {
    let all = [polygon.exterior()].into_iter().chain(polygon.interiors());
    all.filter(|ring| !ring.0.is_empty())
}

fn filled<'a, T: CoordNum + Into<f64> + 'a>(
    polygons: impl IntoIterator<Item = &'a geo::Polygon<T>>,
) -> Result<Polygon, Error> {
    Polygon::new(polygons.into_iter().flat_map(rings).map(|ring| ring.0.iter().copied()))
}

fn group(parts: impl IntoIterator<Item: TryInto<Curve, Error = Error>>) -> Result<Curve, Error> {
    parts.into_iter().map(TryInto::try_into).collect::<Result<Vec<_>, _>>().map(Curve::group)
}
