//! A geometry as the tree of types that Simple Features and SQL/MM define.

use crate::write::parts::{Contour, Part, Step, is_bent};
use crate::write::schema::GeometryType;
use std::borrow::Cow;
use toleft::{Leg, Point};

/// Each type has its code in WKB and FlatGeobuf.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    Point = 1,
    LineString = 2,
    Polygon = 3,
    MultiPoint = 4,
    MultiLineString = 5,
    MultiPolygon = 6,
    GeometryCollection = 7,
    CircularString = 8,
    CompoundCurve = 9,
    CurvePolygon = 10,
    MultiCurve = 11,
    MultiSurface = 12,
}

impl Type {
    /// The type that a layer declares. `None` if it takes any.
    pub fn of_layer(holds: GeometryType) -> Option<Self> {
        Some(match holds {
            GeometryType::Any => return None,
            GeometryType::Point => Self::Point,
            GeometryType::Line => Self::LineString,
            GeometryType::Polygon => Self::Polygon,
            GeometryType::MultiPoint => Self::MultiPoint,
            GeometryType::MultiLine => Self::MultiLineString,
            GeometryType::MultiPolygon => Self::MultiPolygon,
            GeometryType::MultiCurve => Self::MultiCurve,
            GeometryType::MultiSurface => Self::MultiSurface,
        })
    }

    /// As GeoJSON and GeoParquet have it.
    pub fn name(self) -> &'static str {
        self.spellings()[0]
    }

    /// As WKT and GeoPackage have it.
    pub fn keyword(self) -> &'static str {
        self.spellings()[1]
    }

    fn spellings(self) -> [&'static str; 2] {
        match self {
            Self::Point => ["Point", "POINT"],
            Self::LineString => ["LineString", "LINESTRING"],
            Self::Polygon => ["Polygon", "POLYGON"],
            Self::MultiPoint => ["MultiPoint", "MULTIPOINT"],
            Self::MultiLineString => ["MultiLineString", "MULTILINESTRING"],
            Self::MultiPolygon => ["MultiPolygon", "MULTIPOLYGON"],
            Self::GeometryCollection => ["GeometryCollection", "GEOMETRYCOLLECTION"],
            Self::CircularString => ["CircularString", "CIRCULARSTRING"],
            Self::CompoundCurve => ["CompoundCurve", "COMPOUNDCURVE"],
            Self::CurvePolygon => ["CurvePolygon", "CURVEPOLYGON"],
            Self::MultiCurve => ["MultiCurve", "MULTICURVE"],
            Self::MultiSurface => ["MultiSurface", "MULTISURFACE"],
        }
    }

    /// Whether the type is one that SQL/MM adds for arcs.
    pub fn is_curved(self) -> bool {
        self >= Self::CircularString
    }

    /// The narrowest collection that can hold this type.
    fn collection(self) -> Self {
        match self {
            Self::Point => Self::MultiPoint,
            Self::LineString => Self::MultiLineString,
            Self::Polygon => Self::MultiPolygon,
            Self::CircularString | Self::CompoundCurve => Self::MultiCurve,
            Self::CurvePolygon => Self::MultiSurface,
            _ => Self::GeometryCollection,
        }
    }

    /// The narrowest collection that can hold the members of both.
    fn widened(self, other: Self) -> Self {
        match (self.min(other), self.max(other)) {
            (Self::MultiLineString, Self::MultiCurve) => Self::MultiCurve,
            (Self::MultiPolygon, Self::MultiSurface) => Self::MultiSurface,
            _ if self == other => self,
            _ => Self::GeometryCollection,
        }
    }
}

/// A geometry has either points or members. The tree is at most four deep.
pub struct Tree<'a> {
    pub kind: Type,
    pub points: Cow<'a, [Point]>,
    pub members: Vec<Tree<'a>>,
    /// The z of each point, on a triangle and on its ring.
    pub heights: Option<[f64; 4]>,
}

impl<'a> Tree<'a> {
    /// The parts as the narrowest type that holds them. `None` if there are none. They must have no
    /// elliptical arcs.
    pub fn of(parts: &'a [Part<'_>]) -> Option<Self> {
        if let [only] = parts {
            return Some(Self::of_part(only));
        }
        let members: Vec<_> = parts.iter().map(Self::of_part).collect();
        let kind = members.iter().map(|member| member.kind.collection()).reduce(Type::widened)?;
        Some(Self::branch(kind, members))
    }

    /// The same, as the type that a layer declares. The parts must fit that layer.
    pub fn in_layer(parts: &'a [Part<'_>], holds: GeometryType) -> Option<Self> {
        match Type::of_layer(holds) {
            Some(kind) if kind >= Type::MultiPoint && !parts.is_empty() => {
                Some(Self::branch(kind, parts.iter().map(Self::of_part).collect()))
            }
            _ => Self::of(parts),
        }
    }

    /// Gives a triangle, and any collection around it, its heights.
    pub fn raised(mut self, heights: Option<[f64; 4]>) -> Self {
        if heights.is_some() {
            self.members = self.members.into_iter().map(|member| member.raised(heights)).collect();
        }
        Self { heights, ..self }
    }

    /// The x, the y and any z of each point.
    pub fn positions(&self) -> impl Iterator<Item = impl Iterator<Item = f64>> {
        self.points.iter().enumerate().map(|(index, point)| {
            [point.x, point.y].into_iter().chain(self.heights.map(|heights| heights[index]))
        })
    }

    fn leaf(kind: Type, points: impl Into<Cow<'a, [Point]>>) -> Self {
        Self { kind, points: points.into(), members: Vec::new(), heights: None }
    }

    fn branch(kind: Type, members: Vec<Self>) -> Self {
        Self { kind, points: Cow::Borrowed(&[]), members, heights: None }
    }

    fn of_part(part: &'a Part<'_>) -> Self {
        match part {
            Part::Point(point) => Self::leaf(Type::Point, std::slice::from_ref(point)),
            Part::Line(line) => Self::of_contour(line),
            Part::Polygon(rings) => {
                let rings: Vec<_> = rings.iter().map(Self::of_contour).collect();
                let is_curved = rings.iter().any(|ring| ring.kind.is_curved());
                Self::branch(if is_curved { Type::CurvePolygon } else { Type::Polygon }, rings)
            }
        }
    }

    fn of_contour(contour: &'a Contour<'_>) -> Self {
        match contour {
            Contour::Straight(points) => Self::leaf(Type::LineString, &points[..]),
            Contour::Curved(start, steps) => Self::of_steps(*start, steps),
            Contour::Whole(circle) => Self::leaf(Type::CircularString, quarters(circle)),
        }
    }

    /// Consecutive segments are one line string, and consecutive arcs one circular string.
    fn of_steps(mut start: Point, steps: &[Step]) -> Self {
        let mut runs: Vec<Self> = Vec::new();
        for Step { end, arc } in steps {
            let middle = arc.as_ref().and_then(|arc| middle(start, *end, arc.bulge()?));
            let kind = if middle.is_some() { Type::CircularString } else { Type::LineString };
            let added = middle.into_iter().chain([*end]);
            match runs.last_mut() {
                Some(run) if run.kind == kind => run.points.to_mut().extend(added),
                _ => runs.push(Self::leaf(kind, Vec::from_iter([start].into_iter().chain(added)))),
            }
            start = *end;
        }
        if runs.len() == 1 { runs.remove(0) } else { Self::branch(Type::CompoundCurve, runs) }
    }

    /// Visits the type of this geometry, and of each within it.
    pub fn visit_types(&self, visit: &mut impl FnMut(Type)) {
        visit(self.kind);
        self.members.iter().for_each(|member| member.visit_types(visit));
    }

    /// Appends little-endian WKB.
    pub fn push_wkb(&self, bytes: &mut Vec<u8>) {
        bytes.push(1);
        let code = self.kind as u32 + if self.heights.is_some() { 1000 } else { 0 };
        bytes.extend(code.to_le_bytes());
        self.push_wkb_body(bytes);
    }

    fn push_wkb_body(&self, bytes: &mut Vec<u8>) {
        if self.kind != Type::Point {
            bytes.extend(((self.points.len() + self.members.len()) as u32).to_le_bytes());
        }
        bytes.extend(self.positions().flatten().flat_map(f64::to_le_bytes));
        // The rings of a straight polygon have no type of their own.
        let push = if self.kind == Type::Polygon { Self::push_wkb_body } else { Self::push_wkb };
        self.members.iter().for_each(|member| push(member, bytes));
    }
}

/// The middle of a circular arc, with the same bits for its reverse. `None` if it rounds onto the
/// chord or past it, so that the three points would not make this arc.
fn middle(start: Point, end: Point, bulge: f64) -> Option<Point> {
    let [from, to] = [start, end].map(|point| Point::new(point.x / 2.0, point.y / 2.0));
    let (x, y) = (from.x + to.x + bulge * (to.y - from.y), from.y + to.y - bulge * (to.x - from.x));
    let middle = Point::new(x, y);
    is_bent(start, middle, end, bulge).then_some(middle)
}

/// Five points of a whole circle. Three would not say which way it runs.
fn quarters(circle: &Leg) -> Vec<Point> {
    let (centre, radius) = circle.centre().zip(circle.radius()).expect("it is a circle");
    let Point { x, y } = centre.point();
    let rise = if circle.is_counter_clockwise() { radius } else { -radius };
    let points = [[x + radius, y], [x, y + rise], [x - radius, y], [x, y - rise], [x + radius, y]];
    points.map(Point::from).into()
}
