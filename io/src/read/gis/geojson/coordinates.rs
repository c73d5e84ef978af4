//! The `coordinates` of a GeoJSON geometry, and the geometry that they make.

use super::not_finite;
use crate::data::{Note, Notes};
use crate::read::gis::geometry::{Geometry, Type};
use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Unexpected, Visitor};
use std::fmt;
use toleft::Point;

/// Arrays nested to any depth, since the geometry's type may not be known yet.
pub enum Coordinates {
    Number(f64),
    Position { point: Point, has_height: bool },
    List(Vec<Coordinates>),
}

/// Each type of geometry, and how many arrays enclose each of its positions.
const TYPES: [(&str, usize); 6] = [
    ("Point", 0),
    ("MultiPoint", 1),
    ("LineString", 1),
    ("MultiLineString", 2),
    ("Polygon", 2),
    ("MultiPolygon", 3),
];

pub fn type_names() -> impl Iterator<Item = &'static str> {
    TYPES.into_iter().map(|(name, _)| name)
}

/// `are_degrees` is cleared by a position that cannot be a longitude and a latitude.
pub fn geometry(
    kind: &str,
    coordinates: Option<Coordinates>,
    notes: &mut Notes,
    are_degrees: &mut bool,
) -> Result<Geometry, String> {
    let known = TYPES.iter().find(|(name, _)| *name == kind).zip(Geometry::named(kind));
    let (&(name, arrays), empty) =
        known.ok_or_else(|| format!("{kind:?} is not a GeoJSON type"))?;
    let coordinates = coordinates.ok_or_else(|| format!("this {name} has no \"coordinates\""))?;
    let mut builder = Builder { heights: 0, are_degrees };
    let geometry = builder.fill(empty, &coordinates).ok_or_else(|| {
        let form = format!("{}[x, y]{}", "[".repeat(arrays), ", ...]".repeat(arrays));
        format!("the coordinates of a {name} must have the form {form}")
    })?;
    notes.add(Note::ExtraCoordinates, builder.heights);
    Ok(geometry)
}

struct Builder<'a> {
    heights: usize,
    are_degrees: &'a mut bool,
}

impl Builder<'_> {
    /// `None` if the nesting is wrong.
    fn fill(&mut self, mut geometry: Geometry, coordinates: &Coordinates) -> Option<Geometry> {
        match (geometry.kind, coordinates) {
            (_, Coordinates::List(items)) if items.is_empty() => {}
            (Type::Point, _) => geometry.points.push(self.point(coordinates)?),
            (Type::LineString, Coordinates::List(items)) => {
                geometry.points =
                    items.iter().map(|item| self.point(item)).collect::<Option<_>>()?
            }
            (kind, Coordinates::List(items)) => {
                let code = if let Type::Collection(code) = kind { code } else { 2 };
                let part = |item| self.fill(Geometry::coded(code).ok()?, item);
                geometry.parts = items.iter().map(part).collect::<Option<_>>()?;
            }
            _ => return None,
        }
        Some(geometry)
    }

    fn point(&mut self, coordinates: &Coordinates) -> Option<Point> {
        let Coordinates::Position { point, has_height } = *coordinates else { return None };
        self.heights += usize::from(has_height);
        *self.are_degrees &= point.x.abs() <= 360.0 && point.y.abs() <= 90.0 || !point.is_finite();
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

    fn visit_str<E: Error>(self, text: &str) -> Result<Coordinates, E> {
        let value = not_finite::value_of(text).map(Coordinates::Number);
        value.ok_or_else(|| E::invalid_type(Unexpected::Str(text), &self))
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
        while let Some(extra) = list.next_element()? {
            if !matches!(extra, None | Some(Coordinates::Number(_))) {
                return Err(S::Error::custom("a position holds only numbers"));
            }
            has_height = true;
        }
        Ok(Coordinates::Position { point: Point::new(x, y), has_height })
    }
}
