//! The `coordinates` of a GeoJSON geometry, and the curve that they make.

use crate::write::remark;
use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};
use std::fmt;
use toleft::{Curve, Point, Polyline, Segment};

/// Arrays nested to any depth, since the geometry's type may not be known yet.
pub enum Coordinates {
    Number(f64),
    Position { point: Point, has_height: bool },
    List(Vec<Coordinates>),
}

/// What was read other than as written. The user is told.
#[derive(Default)]
pub struct Repairs {
    heights: usize,
    open_rings: usize,
    single_positions: usize,
}

impl Repairs {
    pub fn report(&self, file: &str) {
        for (count, what) in [
            (self.heights, "positions whose values after x and y are ignored"),
            (self.open_rings, "polygon rings that do not end where they start, read as closed"),
            (self.single_positions, "lines or rings of one position, read as points"),
        ] {
            if count > 0 {
                remark(format_args!("{file}: note: {what}: {count}"));
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Point,
    Line,
    Ring,
}

/// Each type of geometry, what it is made of, and how many arrays enclose each such part.
const TYPES: [(&str, Part, usize); 6] = [
    ("Point", Part::Point, 0),
    ("MultiPoint", Part::Point, 1),
    ("LineString", Part::Line, 0),
    ("MultiLineString", Part::Line, 1),
    ("Polygon", Part::Ring, 1),
    ("MultiPolygon", Part::Ring, 2),
];

pub fn type_names() -> impl Iterator<Item = &'static str> {
    TYPES.into_iter().map(|(name, ..)| name)
}

pub fn curve(
    kind: &str,
    coordinates: Option<Coordinates>,
    repairs: &mut Repairs,
) -> Result<Curve, String> {
    let known = TYPES.iter().find(|(name, ..)| name.eq_ignore_ascii_case(kind));
    let &(name, part, depth) = known.ok_or_else(|| format!("{kind:?} is not a GeoJSON type"))?;
    let coordinates = coordinates.ok_or_else(|| format!("this {name} has no \"coordinates\""))?;
    let mut builder = Builder { part, parts: Vec::new(), repairs };
    builder.add(&coordinates, depth).ok_or_else(|| {
        let arrays = depth + usize::from(part != Part::Point);
        let form = format!("{}[x, y]{}", "[".repeat(arrays), ", ...]".repeat(arrays));
        format!("the coordinates of a {name} must have the form {form}")
    })?;
    Ok(Curve::group(builder.parts))
}

struct Builder<'a> {
    part: Part,
    parts: Vec<Curve>,
    repairs: &'a mut Repairs,
}

impl Builder<'_> {
    /// `None` if the nesting is wrong. JSON has no number that is not finite.
    fn add(&mut self, coordinates: &Coordinates, depth: usize) -> Option<()> {
        let mut points = match coordinates {
            Coordinates::List(items) if depth > 0 || items.is_empty() => {
                return items.iter().try_for_each(|item| self.add(item, depth - 1));
            }
            Coordinates::List(items) if self.part != Part::Point => {
                self.repairs.single_positions += usize::from(items.len() == 1);
                items.iter().map(|item| self.point(item)).collect::<Option<_>>()?
            }
            _ if depth == 0 && self.part == Part::Point => vec![self.point(coordinates)?],
            _ => return None,
        };
        if self.part == Part::Ring && points.first() != points.last() {
            self.repairs.open_rings += 1;
            points.push(points[0]);
        }
        self.parts.push(match points[..] {
            [only] => Segment::new(only, only).ok()?.into(),
            [start, end] => Segment::new(start, end).ok()?.into(),
            _ => Polyline::new(points).ok()?.into(),
        });
        Some(())
    }

    fn point(&mut self, coordinates: &Coordinates) -> Option<Point> {
        let Coordinates::Position { point, has_height } = *coordinates else { return None };
        self.repairs.heights += usize::from(has_height);
        Some(point)
    }
}

impl<'de> Deserialize<'de> for Coordinates {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(CoordinatesVisitor)
    }
}

struct CoordinatesVisitor;

impl<'de> Visitor<'de> for CoordinatesVisitor {
    type Value = Coordinates;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number or an array of coordinates")
    }

    fn visit_f64<E>(self, value: f64) -> Result<Coordinates, E> {
        Ok(Coordinates::Number(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Coordinates, E> {
        Ok(Coordinates::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Coordinates, E> {
        Ok(Coordinates::Number(value as f64))
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<Coordinates, S::Error> {
        let x = match list.next_element()? {
            None => return Ok(Coordinates::List(Vec::new())),
            Some(Coordinates::Number(x)) => x,
            Some(first) => {
                let rest = std::iter::from_fn(|| list.next_element().transpose());
                return [Ok(first)]
                    .into_iter()
                    .chain(rest)
                    .collect::<Result<_, _>>()
                    .map(Coordinates::List);
            }
        };
        let Some(Coordinates::Number(y)) = list.next_element()? else {
            return Err(S::Error::custom("a position needs two numbers"));
        };
        let mut has_height = false;
        while list.next_element::<Option<f64>>()?.is_some() {
            has_height = true;
        }
        Ok(Coordinates::Position { point: Point::new(x, y), has_height })
    }
}
