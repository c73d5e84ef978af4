//! GeoJSON (RFC 7946), read in one pass so that every error has its line and column.
//!
//! Members may come in any order, so an object is judged when it closes.

mod coordinates;

use super::Source;
use super::source::located;
use anyhow::Result;
use coordinates::{Coordinates, Repairs};
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::error::Category;
use std::fmt;
use toleft::Curve;

/// Reads a feature collection, a feature or a bare geometry, or several in a row.
pub fn read(source: Source) -> Result<Vec<Curve>> {
    let name = source.name();
    let text = source.into_bytes()?;
    let (mut curves, mut repairs) = (Vec::new(), Repairs::default());
    let mut json = serde_json::Deserializer::from_slice(&text);
    loop {
        let reader = ObjectReader { expected: Role::Any, repairs: &mut repairs };
        curves.extend(reader.deserialize(&mut json).map_err(|error| locate(&name, &text, &error))?);
        if json.end().is_ok() {
            repairs.report(&name);
            return Ok(curves);
        }
    }
}

/// serde_json counts columns in bytes, and puts the place at the end of its message.
fn locate(name: &str, text: &[u8], error: &serde_json::Error) -> anyhow::Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let cause = match error.classify() {
        Category::Eof => "the file ends before its JSON does".into(),
        Category::Syntax => format!("bad JSON: {cause}"),
        Category::Data | Category::Io => cause.into(),
    };
    let line = text.split(|&byte| byte == b'\n').nth(error.line().saturating_sub(1)).unwrap_or(&[]);
    let column = String::from_utf8_lossy(&line[..error.column().min(line.len())]).chars().count();
    located(name, error.line().max(1), column.max(1), cause)
}

/// What an object must be, by where it stands.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Any,
    Feature,
    Geometry,
    /// A feature's geometry, which may be null.
    GeometryOrNull,
}

/// Reads an object, and gives a curve for each feature or geometry that it stands for.
struct ObjectReader<'a> {
    expected: Role,
    repairs: &'a mut Repairs,
}

#[derive(Default)]
struct Members {
    kind: Option<String>,
    features: Option<Vec<Curve>>,
    geometry: Option<Vec<Curve>>,
    geometries: Option<Vec<Curve>>,
    coordinates: Option<Coordinates>,
}

impl<'de> DeserializeSeed<'de> for ObjectReader<'_> {
    type Value = Vec<Curve>;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for ObjectReader<'_> {
    type Value = Vec<Curve>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.expected {
            Role::Any => "a GeoJSON object",
            Role::Feature => "a Feature",
            Role::Geometry | Role::GeometryOrNull => "a geometry",
        })
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        match self.expected {
            Role::GeometryOrNull => Ok(Vec::new()),
            _ => Err(E::invalid_type(serde::de::Unexpected::Unit, &self)),
        }
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self::Value, M::Error> {
        let mut members = Members::default();
        while let Some(key) = map.next_key::<String>()? {
            let repeated = match key.as_str() {
                "type" => {
                    let kind: String = map.next_value()?;
                    let mut known = ["FeatureCollection", "Feature", "GeometryCollection"]
                        .into_iter()
                        .chain(coordinates::type_names());
                    if !known.any(|name| name.eq_ignore_ascii_case(&kind)) {
                        return Err(M::Error::custom(format!("{kind:?} is not a GeoJSON type")));
                    }
                    members.kind.replace(kind).is_some()
                }
                "coordinates" => members.coordinates.replace(map.next_value()?).is_some(),
                "geometry" => {
                    let geometry = map.next_value_seed(self.nested(Role::GeometryOrNull))?;
                    members.geometry.replace(geometry).is_some()
                }
                "geometries" => {
                    let parts = map.next_value_seed(ListReader(self.nested(Role::Geometry)))?;
                    members.geometries.replace(parts).is_some()
                }
                "features" => {
                    let features = map.next_value_seed(ListReader(self.nested(Role::Feature)))?;
                    members.features.replace(features).is_some()
                }
                _ => map.next_value::<IgnoredAny>().map(|_| false)?,
            };
            if repeated {
                return Err(M::Error::custom(format!("the member {key:?} is given twice")));
            }
        }
        self.judge(members)
            .map_err(|cause| M::Error::custom(format!("in the object that ends here: {cause}")))
    }
}

impl ObjectReader<'_> {
    fn nested(&mut self, expected: Role) -> ObjectReader<'_> {
        ObjectReader { expected, repairs: self.repairs }
    }

    fn judge(self, members: Members) -> Result<Vec<Curve>, String> {
        let Members { kind, mut features, mut geometry, mut geometries, mut coordinates } = members;
        let kind = kind.ok_or("this object has no \"type\"")?;
        let missing = |member: &str| format!("this {kind} has no {member:?}");
        let (curves, role) = match kind.to_lowercase().as_str() {
            "featurecollection" => (features.take().ok_or_else(|| missing("features"))?, Role::Any),
            "feature" => {
                let parts = geometry.take().ok_or_else(|| missing("geometry"))?;
                (vec![Curve::group(parts)], Role::Feature)
            }
            "geometrycollection" => {
                let parts = geometries.take().ok_or_else(|| missing("geometries"))?;
                (vec![Curve::group(parts)], Role::Geometry)
            }
            _ => {
                (vec![coordinates::curve(&kind, coordinates.take(), self.repairs)?], Role::Geometry)
            }
        };
        let fits = [Role::Any, role].contains(&self.expected)
            || (self.expected, role) == (Role::GeometryOrNull, Role::Geometry);
        if !fits {
            let expected: &dyn serde::de::Expected = &self;
            return Err(format!("expected {expected}, but this is a {kind}"));
        }
        if features.or(geometry).or(geometries).is_some() || coordinates.is_some() {
            return Err(format!(
                "this {kind} holds geometry in a member that belongs to another type"
            ));
        }
        Ok(curves)
    }
}

/// Reads an array of objects.
struct ListReader<'a>(ObjectReader<'a>);

impl<'de> DeserializeSeed<'de> for ListReader<'_> {
    type Value = Vec<Curve>;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for ListReader<'_> {
    type Value = Vec<Curve>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of GeoJSON objects")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<Self::Value, S::Error> {
        let ObjectReader { expected, repairs } = self.0;
        let mut curves = Vec::new();
        while let Some(more) = list.next_element_seed(ObjectReader { expected, repairs })? {
            curves.extend(more);
        }
        Ok(curves)
    }
}
