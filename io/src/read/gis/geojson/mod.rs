//! GeoJSON (RFC 7946), read in one pass so that every error has its line and column.
//!
//! Members may come in any order, so an object is interpreted when it closes.

mod coordinates;
mod not_finite;
mod properties;

use super::geometry::{self, Geometry, Type};
use crate::data::{Crs, Dataset};
use crate::error::{Result, limit, located, malformed, quote};
use crate::input::Text;
use coordinates::Coordinates;
use properties::{Key, Properties, PropertiesReader, attribute, label};
use serde_core::de::{
    DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor,
};
use serde_json::Value;
use serde_json::error::Category;
use std::borrow::Cow;
use std::fmt;

/// Starts each text of a sequence (RFC 8142).
const RECORD_SEPARATOR: char = '\x1e';

/// This is serde_json's own limit.
const MAX_JSON_LEVELS: usize = 127;

/// Reads a feature collection, a feature or a bare geometry, or several in a row.
pub fn read(text: &Text<'_>, data: &mut Dataset) -> Result<()> {
    let mut body = Cow::from(&*text.body);
    if body.starts_with(RECORD_SEPARATOR) {
        body = body.replace(RECORD_SEPARATOR, " ").into();
    }
    if data.allows_not_finite() {
        body = not_finite::quoted(&body).into();
    }
    let mut json = serde_json::Deserializer::from_str(&body);
    let mut hints = CrsHints { are_degrees: true, has_places: false, of_places: None };
    let mut fault = None;
    let mut read_next = |json: &mut serde_json::Deserializer<_>| {
        ObjectReader { expected: Role::Any, data, hints: &mut hints, fault: &mut fault }
            .deserialize(json)
    };
    let read_all = read_next(&mut json).and_then(|_| {
        json.end().or_else(|_| {
            // Each `end` that fails counts the lines so far, so the texts are counted in one pass.
            let texts = serde_json::Deserializer::from_str(&body).into_iter::<IgnoredAny>();
            texts.skip(1).try_for_each(|_| read_next(&mut json).map(drop))?;
            json.end()
        })
    });
    read_all.map_err(|error| locate(text.name, body.as_bytes(), &error))?;
    data.declare_crs(hints.of_places.filter(|_| hints.has_places));
    // The standard says WGS 84, but many files hold a local grid and name no system.
    data.crs = data.crs.take().or(hints.are_degrees.then(Crs::wgs84));
    Ok(())
}

/// serde_json counts columns in bytes, and puts the position at the end of its message.
fn locate(name: &str, text: &[u8], error: &serde_json::Error) -> crate::error::Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let cause = match error.classify() {
        Category::Eof => malformed!("the file ends before its JSON does"),
        Category::Syntax if cause == "recursion limit exceeded" => {
            limit!("JSON may nest at most {MAX_JSON_LEVELS} deep")
        }
        Category::Syntax => malformed!("bad JSON: {cause}"),
        Category::Data | Category::Io => malformed!("{cause}"),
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

/// Reads an object. A feature goes into the dataset, and a geometry inside one is given back.
struct ObjectReader<'a> {
    expected: Role,
    data: &'a mut Dataset,
    hints: &'a mut CrsHints,
    /// What is wrong with the coordinates of the feature that is being read.
    fault: &'a mut Option<String>,
}

/// What shows the reference system of a file that has no `crs` member.
struct CrsHints {
    /// Whether every position can be a longitude and a latitude.
    are_degrees: bool,
    /// Whether a geometry was taken from JSON-FG's `place`, and the system that the file gives those.
    has_places: bool,
    of_places: Option<Crs>,
}

#[derive(Default)]
struct Members {
    kind: Option<&'static str>,
    properties: Properties,
    id: Option<Value>,
    features: Option<Vec<Geometry>>,
    geometry: Option<Option<Geometry>>,
    place: Value,
    geometries: Option<Vec<Geometry>>,
    coordinates: Option<Coordinates>,
}

impl<'de> DeserializeSeed<'de> for ObjectReader<'_> {
    type Value = Option<Geometry>;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for ObjectReader<'_> {
    type Value = Option<Geometry>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.expected {
            Role::Any => "a GeoJSON object",
            Role::Feature => "a Feature",
            Role::Geometry | Role::GeometryOrNull => "a geometry",
        })
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        match self.expected {
            Role::GeometryOrNull => Ok(None),
            _ => Err(E::invalid_type(serde_core::de::Unexpected::Unit, &self)),
        }
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self::Value, M::Error> {
        let mut members = Members::default();
        while let Some(Key(key)) = map.next_key()? {
            let repeated = match &*key {
                "type" => {
                    let Key(kind) = map.next_value()?;
                    let mut known = ["FeatureCollection", "Feature", "GeometryCollection"]
                        .into_iter()
                        .chain(coordinates::type_names());
                    let Some(kind) = known.find(|name| name.eq_ignore_ascii_case(&kind)) else {
                        return Err(M::Error::custom(format!(
                            "{} is not a GeoJSON type",
                            quote(&kind)
                        )));
                    };
                    members.kind.replace(kind).is_some()
                }
                "properties" => {
                    let Properties { label, attributes } =
                        map.next_value_seed(PropertiesReader(self.data))?;
                    members.properties.label = label.or(members.properties.label);
                    members.properties.attributes.extend(attributes);
                    false
                }
                "id" if self.data.declare_field("id") || self.data.wants_attributes() => {
                    members.id = members.id.or(map.next_value()?);
                    false
                }
                "crs" => {
                    self.data.declare_crs(named_crs(&map.next_value()?));
                    false
                }
                "coordRefSys" => {
                    let name: Value = map.next_value()?;
                    // A compound system is a list, with the horizontal part first.
                    let name = name.get(0).unwrap_or(&name);
                    let crs = name.get("href").unwrap_or(name).as_str().and_then(Crs::parse);
                    self.hints.of_places = self.hints.of_places.take().or(crs);
                    false
                }
                "place" => {
                    members.place = map.next_value()?;
                    false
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
        self.interpret(members)
            .map_err(|cause| M::Error::custom(format!("in the object that ends here: {cause}")))
    }
}

/// The member of GeoJSON 2008, which GDAL still writes.
fn named_crs(member: &Value) -> Option<Crs> {
    let properties = &member["properties"];
    let by_code = || Crs::epsg(properties["code"].as_i64()?);
    properties["name"].as_str().and_then(Crs::parse).or_else(by_code)
}

impl ObjectReader<'_> {
    fn nested(&mut self, expected: Role) -> ObjectReader<'_> {
        ObjectReader { expected, data: self.data, hints: self.hints, fault: self.fault }
    }

    /// JSON-FG has a geometry that is not in WGS 84 as `place`. In plain GeoJSON, a member of that
    /// name may be anything.
    fn place(&mut self, place: Value) -> Option<Geometry> {
        place.get("type")?;
        self.hints.has_places = true;
        self.nested(Role::Geometry).deserialize(place).unwrap_or_else(|cause| {
            self.data.skip_faulty_geometry(&cause.to_string());
            None
        })
    }

    fn interpret(mut self, members: Members) -> Result<Option<Geometry>, String> {
        let Members {
            kind,
            properties,
            id,
            mut features,
            mut geometry,
            place,
            mut geometries,
            mut coordinates,
        } = members;
        let kind = kind.ok_or("this object has no \"type\"")?;
        let missing = |member: &str| format!("this {kind} has no {member:?}");
        let (mut found, role) = match kind {
            "FeatureCollection" => {
                features.take().ok_or_else(|| missing("features"))?;
                (None, Role::Any)
            }
            "Feature" => {
                let geometry = geometry.take().ok_or_else(|| missing("geometry"))?;
                (geometry.or_else(|| self.place(place)), Role::Feature)
            }
            "GeometryCollection" => {
                let parts = geometries.take().ok_or_else(|| missing("geometries"))?;
                (
                    Some(Geometry { parts, ..Geometry::empty(kind, Type::Collection(0)) }),
                    Role::Geometry,
                )
            }
            _ => {
                let found = coordinates::geometry(
                    kind,
                    coordinates.take(),
                    self.data,
                    &mut self.hints.are_degrees,
                );
                (found.map_err(|cause| *self.fault = Some(cause)).ok(), Role::Geometry)
            }
        };
        let fits = [Role::Any, role].contains(&self.expected)
            || (self.expected, role) == (Role::GeometryOrNull, Role::Geometry);
        if !fits {
            let expected: &dyn serde_core::de::Expected = &self;
            return Err(format!("expected {expected}, but this is a {kind}"));
        }
        if features.or(geometries).is_some() || geometry.is_some() || coordinates.is_some() {
            return Err(format!(
                "this {kind} holds geometry in a member that belongs to another type"
            ));
        }
        if role == Role::Any || !matches!(self.expected, Role::Any | Role::Feature) {
            return Ok(found);
        }
        if let Some(cause) = self.fault.take() {
            self.data.skip_faulty_geometry(&cause);
            found = None;
        }
        // JSON has no number that is not finite, so unless those are let in, this is a null.
        if !self.data.allows_not_finite() && found.take_if(|found| !found.is_finite()).is_some() {
            self.data.skip_faulty_geometry("a coordinate is null");
        }
        let by_id = || label(id.clone().filter(|_| self.data.is_label("id"))?);
        let label = properties.label.or_else(by_id);
        geometry::push(self.data, found, label).map_err(|cause| cause.to_string())?;
        let id = id.map(|id| ("id".into(), attribute(id)));
        self.data.describe(properties.attributes.into_iter().chain(id));
        Ok(None)
    }
}

/// Reads an array of objects.
struct ListReader<'a>(ObjectReader<'a>);

impl<'de> DeserializeSeed<'de> for ListReader<'_> {
    type Value = Vec<Geometry>;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for ListReader<'_> {
    type Value = Vec<Geometry>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of GeoJSON objects")
    }

    fn visit_seq<S: SeqAccess<'de>>(mut self, mut list: S) -> Result<Self::Value, S::Error> {
        let (expected, mut parts) = (self.0.expected, Vec::new());
        while let Some(geometry) = list.next_element_seed(self.0.nested(expected))? {
            parts.extend(geometry);
        }
        Ok(parts)
    }
}
