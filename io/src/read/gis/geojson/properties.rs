//! A feature's properties. Unless attributes are wanted, only their names and the label are kept.

use crate::data::{Attribute, Dataset};
use serde_core::de::{
    Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor,
};
use serde_json::Value;
use std::borrow::Cow;
use std::fmt;

/// A string that is copied only if it has an escape.
pub struct Key<'a>(pub Cow<'a, str>);

impl<'de> Deserialize<'de> for Key<'de> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_str(Key("".into()))
    }
}

impl<'de> Visitor<'de> for Key<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Self, E> {
        Ok(Key(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Key(text.to_owned().into()))
    }
}

pub fn label(value: Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text),
        other => Some(other.to_string()),
    }
}

/// An array or an object is kept as its JSON.
pub fn attribute(value: Value) -> Attribute {
    match (value.as_i64(), value.as_f64(), value.as_bool()) {
        (Some(number), ..) => Attribute::Integer(number),
        (_, Some(number), _) if value.is_f64() => Attribute::Number(number),
        (.., Some(truth)) => Attribute::Boolean(truth),
        _ => label(value).map_or(Attribute::Null, Attribute::from),
    }
}

#[derive(Default)]
pub struct Properties {
    pub label: Option<String>,
    /// Empty unless they are wanted.
    pub attributes: Vec<(String, Attribute)>,
}

pub struct PropertiesReader<'a>(pub &'a mut Dataset);

impl<'de> DeserializeSeed<'de> for PropertiesReader<'_> {
    type Value = Properties;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for PropertiesReader<'_> {
    type Value = Properties;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of properties")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Properties::default())
    }

    /// PHP writes an empty object as `[]`.
    fn visit_seq<S: SeqAccess<'de>>(self, list: S) -> Result<Self::Value, S::Error> {
        IgnoredAny.visit_seq(list).map(|_| Properties::default())
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let mut found = Properties::default();
        while let Some(Key(field)) = map.next_key()? {
            let (is_label, is_kept) = (self.0.declare_field(&field), self.0.wants_attributes());
            if !is_label && !is_kept {
                map.next_value::<IgnoredAny>()?;
                continue;
            }
            let value: Value = map.next_value()?;
            if is_kept {
                found.attributes.push((field.into(), attribute(value.clone())));
            }
            if is_label {
                found.label = found.label.or(label(value));
            }
        }
        Ok(found)
    }
}
