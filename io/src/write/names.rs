//! The names of layers and fields, made to fit a format and kept apart.

use super::schema::Schema;
use crate::data::{Format, Note, Notes};
use std::collections::{HashMap, HashSet};

/// What a format asks of one kind of name.
struct Rules {
    /// The characters that become `_`.
    refuses: fn(char) -> bool,
    /// What an empty name becomes.
    unnamed: &'static str,
    /// The most that the [sizes](Self::size_of) of the characters may add up to.
    max_size: usize,
    size_of: fn(char) -> usize,
    /// Whether readers drop the spaces at either end.
    is_trimmed: bool,
    /// Whether names that differ only in letter case are one.
    ignores_case: bool,
    /// The names that the format uses itself.
    reserved: &'static [&'static str],
}

/// JSON can hold any name, but only once.
const JSON_KEY: Rules = Rules {
    refuses: |_| false,
    unnamed: "",
    max_size: usize::MAX,
    size_of: char::len_utf8,
    is_trimmed: false,
    ignores_case: false,
    reserved: &[],
};

/// GDAL and SQLite end a name at a NUL.
const COLUMN: Rules = Rules { refuses: |c| c == '\0', ..JSON_KEY };

const SQL_COLUMN: Rules = Rules { ignores_case: true, reserved: &["fid", "geom"], ..COLUMN };

const DBASE_FIELD: Rules = Rules {
    refuses: char::is_control,
    unnamed: "field",
    max_size: 10,
    is_trimmed: true,
    ignores_case: true,
    ..JSON_KEY
};

const DXF_LAYER: Rules = Rules {
    refuses: |c| c.is_control() || r#"<>/\":;?*|,=`"#.contains(c),
    unnamed: "0",
    max_size: 255,
    size_of: char::len_utf16,
    ..DBASE_FIELD
};

impl Rules {
    /// The name without what the format refuses, cut between characters to leave room for `suffix`.
    fn fitted(&self, name: &str, suffix: &str) -> String {
        let trim = |text| if self.is_trimmed { str::trim_matches(text, ' ') } else { text };
        let allowed = trim(name).replace(self.refuses, "_");
        let mut size = suffix.len();
        let end = allowed.find(|c| {
            size += (self.size_of)(c);
            size > self.max_size
        });
        let start = trim(&allowed[..end.unwrap_or(allowed.len())]);
        [if start.is_empty() { self.unnamed } else { start }, suffix].concat()
    }

    fn key(&self, name: &str) -> String {
        if self.ignores_case { name.to_lowercase() } else { name.into() }
    }

    /// A distinct name for each of `given`. One that fits is kept, even if an earlier one would
    /// become the same. One that is taken gets a number.
    fn assign(&self, given: &[&str]) -> Vec<String> {
        let mut taken: HashSet<_> = self.reserved.iter().map(|name| self.key(name)).collect();
        let mut names: Vec<_> = given.iter().map(|name| self.fitted(name, "")).collect();
        let mut changed = Vec::new();
        for (index, name) in names.iter().enumerate() {
            if name != given[index] || !taken.insert(self.key(name)) {
                changed.push(index);
            }
        }
        // Counting on from the last number keeps many names with one start from taking quadratic time.
        let mut numbers = HashMap::new();
        for index in changed {
            let number = numbers.entry(self.key(&names[index])).or_insert(0_usize);
            while !taken.insert(self.key(&names[index])) {
                *number += 1;
                names[index] = self.fitted(given[index], &format!("_{number}"));
            }
        }
        names
    }
}

/// Changes the names that `format` cannot hold or cannot tell apart, with a note for each.
pub fn fit(schema: &mut Schema, format: Format, notes: &mut Notes) {
    let all: Vec<_> = (0..schema.fields.len()).collect();
    match format {
        Format::GeoJson => fit_fields(schema, &all, &JSON_KEY, notes),
        Format::FlatGeobuf | Format::GeoParquet => fit_fields(schema, &all, &COLUMN, notes),
        Format::Shapefile => fit_fields(schema, &all, &DBASE_FIELD, notes),
        Format::GeoPackage => {
            for layer in 0..schema.layers.len() {
                fit_fields(schema, &schema.fields_of(layer), &SQL_COLUMN, notes);
            }
            fit_layers(schema, &COLUMN, notes);
        }
        Format::Dxf => fit_layers(schema, &DXF_LAYER, notes),
        _ => {}
    }
}

/// `fields` are the indices of those that share a table.
fn fit_fields(schema: &mut Schema, fields: &[usize], rules: &Rules, notes: &mut Notes) {
    let given: Vec<_> = fields.iter().map(|&field| schema.fields[field].0.as_str()).collect();
    for (&field, ours) in fields.iter().zip(rules.assign(&given)) {
        let name = &mut schema.fields[field].0;
        if *name != ours {
            notes.add(Note::FieldRenamed { name: std::mem::replace(name, ours.clone()), ours }, 1);
        }
    }
}

/// Layers that were given the very same name keep one name.
fn fit_layers(schema: &mut Schema, rules: &Rules, notes: &mut Notes) {
    let (layers, mut seen) = (schema.layers.clone(), HashSet::new());
    let given = layers.iter().map(|(name, _)| name.as_str());
    let given: Vec<_> = given.filter(|name| seen.insert(*name)).collect();
    let assigned: HashMap<_, _> = given.iter().copied().zip(rules.assign(&given)).collect();
    for (name, _) in &mut schema.layers {
        let ours = assigned[name.as_str()].clone();
        if *name != ours {
            notes.add(Note::LayerRenamed { name: std::mem::replace(name, ours.clone()), ours }, 1);
        }
    }
}
