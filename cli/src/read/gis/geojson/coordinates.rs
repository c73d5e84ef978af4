//! The `coordinates` of a GeoJSON geometry, and the curve that they make.

use crate::read::Counts;
use crate::read::gis::geometry::{HEIGHTS, Type, chain};
use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};
use std::fmt;
use toleft::{Curve, Point};

/// Arrays nested to any depth, since the geometry's type may not be known yet.
pub enum Coordinates {
    Number(f64),
    Position { point: Point, has_height: bool },
    List(Vec<Coordinates>),
}

/// Each type of geometry, what it is made of, and how many arrays enclose each such part.
const TYPES: [(&str, Type, usize); 6] = [
    ("Point", Type::Point, 0),
    ("MultiPoint", Type::Point, 1),
    ("LineString", Type::LineString, 0),
    ("MultiLineString", Type::LineString, 1),
    ("Polygon", Type::Polygon, 1),
    ("MultiPolygon", Type::Polygon, 2),
];

pub fn type_names() -> impl Iterator<Item = &'static str> {
    TYPES.into_iter().map(|(name, ..)| name)
}

/// `are_degrees` is cleared by a position that cannot be a longitude and a latitude.
pub fn curve(
    kind: &str,
    coordinates: Option<Coordinates>,
    notes: &mut Counts,
    are_degrees: &mut bool,
) -> Result<Curve, String> {
    let known = TYPES.iter().find(|(name, ..)| *name == kind);
    let &(name, part, depth) = known.ok_or_else(|| format!("{kind:?} is not a GeoJSON type"))?;
    let coordinates = coordinates.ok_or_else(|| format!("this {name} has no \"coordinates\""))?;
    let mut builder = Builder { part, parts: Vec::new(), heights: 0, notes, are_degrees };
    builder.add(&coordinates, depth).ok_or_else(|| {
        let arrays = depth + usize::from(part != Type::Point);
        let form = format!("{}[x, y]{}", "[".repeat(arrays), ", ...]".repeat(arrays));
        format!("the coordinates of a {name} must have the form {form}")
    })?;
    builder.notes.add(HEIGHTS, builder.heights);
    Ok(Curve::group(builder.parts))
}

struct Builder<'a> {
    part: Type,
    parts: Vec<Curve>,
    heights: usize,
    notes: &'a mut Counts,
    are_degrees: &'a mut bool,
}

impl Builder<'_> {
    /// `None` if the nesting is wrong. JSON has no number that is not finite.
    fn add(&mut self, coordinates: &Coordinates, depth: usize) -> Option<()> {
        let points = match coordinates {
            Coordinates::List(items) if depth > 0 || items.is_empty() => {
                return items.iter().try_for_each(|item| self.add(item, depth - 1));
            }
            Coordinates::List(items) if self.part != Type::Point => {
                items.iter().map(|item| self.point(item)).collect::<Option<_>>()?
            }
            _ if depth == 0 && self.part == Type::Point => vec![self.point(coordinates)?],
            _ => return None,
        };
        self.parts.push(chain(points, self.part, self.notes).ok()?);
        Some(())
    }

    fn point(&mut self, coordinates: &Coordinates) -> Option<Point> {
        let Coordinates::Position { point, has_height } = *coordinates else { return None };
        self.heights += usize::from(has_height);
        *self.are_degrees &= point.x.abs() <= 360.0 && point.y.abs() <= 90.0;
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
