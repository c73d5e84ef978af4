//! The `coordinates` of a GeoJSON geometry, and the geometry that they make.

use super::not_finite;
use crate::data::Dataset;
use crate::read::gis::geometry::{Geometry, Type};
use serde_core::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use std::fmt;
use toleft::Point;

/// Arrays nested to any depth, since the geometry's type may not be known yet.
pub enum Coordinates {
    /// JavaScript writes NaN so, and pandas a missing value. It is read as NaN.
    Null,
    Number(f64),
    Position {
        point: Point,
        height: Option<f64>,
    },
    List(Vec<Coordinates>),
    /// Sound JSON that can be no part of any geometry, such as a position of one number.
    Faulty,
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
    data: &mut Dataset,
    are_degrees: &mut bool,
) -> Result<Geometry, String> {
    let known = TYPES.iter().find(|(name, _)| *name == kind).zip(Geometry::named(kind));
    let (&(name, arrays), empty) =
        known.ok_or_else(|| format!("{kind:?} is not a GeoJSON type"))?;
    let coordinates = coordinates.ok_or_else(|| format!("this {name} has no \"coordinates\""))?;
    let mut builder = Builder { data, are_degrees };
    let geometry = builder.fill(empty, &coordinates).ok_or_else(|| {
        let form = format!("{}[x, y]{}", "[".repeat(arrays), ", ...]".repeat(arrays));
        format!("the coordinates of a {name} must have the form {form}")
    })?;
    Ok(geometry)
}

/// An empty part of a polygon or a collection.
fn part_of(kind: Type) -> Option<Geometry> {
    Geometry::coded(if let Type::Collection(code) = kind { code } else { 2 }).ok()
}

impl Coordinates {
    fn number(&self) -> Option<f64> {
        match self {
            Self::Null => Some(f64::NAN),
            Self::Number(value) => Some(*value),
            _ => None,
        }
    }
}

struct Builder<'a> {
    data: &'a mut Dataset,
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
            (Type::LineString, Coordinates::Null) => geometry.points.push(self.point(coordinates)?),
            (kind, Coordinates::Null) => {
                geometry.parts.push(self.fill(part_of(kind)?, coordinates)?)
            }
            (kind, Coordinates::List(items)) => {
                let part = |item| self.fill(part_of(kind)?, item);
                geometry.parts = items.iter().map(part).collect::<Option<_>>()?;
            }
            _ => return None,
        }
        Some(geometry)
    }

    fn point(&mut self, coordinates: &Coordinates) -> Option<Point> {
        let (point, height) = match coordinates {
            Coordinates::Position { point, height } => (*point, *height),
            Coordinates::Null => (Point::new(f64::NAN, f64::NAN), None),
            Coordinates::List(items) => match &items[..] {
                [Coordinates::Null, y, ..] => (Point::new(f64::NAN, y.number()?), None),
                _ => return None,
            },
            Coordinates::Number(_) | Coordinates::Faulty => return None,
        };
        if height.is_some() {
            self.data.add_height(point, height);
        }
        // Published maps of the world overshoot the poles a little.
        *self.are_degrees &= point.x.abs() <= 360.0 && point.y.abs() <= 91.0 || !point.is_finite();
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

    fn visit_unit<E>(self) -> Result<Coordinates, E> {
        Ok(Coordinates::Null)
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

    fn visit_str<E>(self, text: &str) -> Result<Coordinates, E> {
        Ok(not_finite::value_of(text).map_or(Coordinates::Faulty, Coordinates::Number))
    }

    fn visit_bool<E>(self, _: bool) -> Result<Coordinates, E> {
        Ok(Coordinates::Faulty)
    }

    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<Coordinates, M::Error> {
        IgnoredAny.visit_map(map).map(|_| Coordinates::Faulty)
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
        let Some(second) = list.next_element::<Coordinates>()? else {
            return Ok(Coordinates::Faulty);
        };
        let (mut y, mut height) = (second.number(), None);
        while let Some(extra) = list.next_element::<Coordinates>()? {
            y = y.filter(|_| extra.number().is_some());
            height = height.or(extra.number());
        }
        Ok(y.map_or(Coordinates::Faulty, |y| Coordinates::Position {
            point: Point::new(x, y),
            height,
        }))
    }
}
