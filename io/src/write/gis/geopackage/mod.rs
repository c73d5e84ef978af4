//! A GeoPackage with a table for each layer. It is built in memory, and then written.

mod catalogue;

use super::tree::{Tree, Type};
use crate::data::{Attribute, Crs, FieldType, Note, Notes};
use crate::print::unhex;
use crate::sqlite::quoted;
use crate::write::encoder::{Encoder, Record};
use crate::write::extent::Extent;
use crate::write::schema::Schema;
use catalogue::Catalogue;
use rusqlite::types::Value;
use rusqlite::{MAIN_DB, params_from_iter};
use std::collections::BTreeSet;
use std::io::{self, Write};

pub struct GeoPackage {
    catalogue: Catalogue,
    /// The id of the reference system.
    system: i32,
    tables: Vec<Table>,
}

/// The table of one layer.
struct Table {
    name: String,
    /// The places in the schema of the fields that it has.
    fields: Vec<usize>,
    /// The statement that inserts a feature.
    insert: String,
    /// The id and the box of each feature that has a geometry, for the spatial index.
    boxes: Vec<(i64, Extent)>,
    extent: Option<Extent>,
    /// Each of these is an extension of the standard, which the file must declare.
    curved_types: BTreeSet<Type>,
    has_heights: bool,
}

fn declaration((name, holds): &(String, FieldType)) -> String {
    let holds = match holds {
        FieldType::Number => "DOUBLE",
        FieldType::Integer => "INTEGER",
        FieldType::Integer32 => "MEDIUMINT",
        FieldType::Boolean => "BOOLEAN",
        FieldType::Date => "DATE",
        FieldType::DateTime => "DATETIME",
        FieldType::Binary => "BLOB",
        FieldType::Text => "TEXT",
    };
    format!(", {} {holds}", quoted(name))
}

fn value(attribute: &Attribute, holds: FieldType) -> Value {
    match (attribute, holds) {
        (Attribute::Number(value), FieldType::Number) => Value::Real(*value),
        (
            Attribute::Integer(value),
            FieldType::Number | FieldType::Integer | FieldType::Integer32,
        ) => Value::Integer(*value),
        (Attribute::Boolean(value), FieldType::Boolean) => Value::from(*value),
        (Attribute::Text(text), FieldType::Binary) => {
            unhex(text).map_or_else(|| text.clone().into(), Value::Blob)
        }
        _ => attribute.text().map(String::from).into(),
    }
}

impl GeoPackage {
    /// The layers are added to those of `existing`, which is a GeoPackage or empty.
    pub fn begin(existing: Vec<u8>, schema: &Schema, notes: &mut Notes) -> io::Result<Self> {
        Self::create(existing, schema, notes).map_err(io::Error::other)
    }

    fn create(existing: Vec<u8>, schema: &Schema, notes: &mut Notes) -> rusqlite::Result<Self> {
        let catalogue = Catalogue::open(existing)?;
        let system = catalogue.system(schema.crs.as_ref())?;
        // Other programs look up an EPSG code, but need any other system spelled out.
        let is_bare = |crs: &&Crs| crs.spelled_out().is_none() && crs.epsg_number().is_none();
        notes.add(Note::CrsByCodeAlone, schema.crs.iter().filter(is_bare).count());
        let mut tables = Vec::<Table>::new();
        for (layer, (wanted, holds)) in schema.layers.iter().enumerate() {
            let fields = schema.fields_of(layer);
            let columns: String =
                fields.iter().map(|&field| declaration(&schema.fields[field])).collect();
            let parameters = ", ?".repeat(fields.len());
            let taken: Vec<_> = tables.iter().map(|table| table.name.as_str()).collect();
            let name = catalogue.clear_name(wanted, &taken)?;
            if name != *wanted {
                notes.add(Note::LayerKept { name: wanted.clone(), ours: name.clone() }, 1);
            }
            let kind = Type::of_layer(*holds);
            catalogue.add_layer(&name, kind, &columns, system)?;
            tables.push(Table {
                insert: format!("INSERT INTO {} VALUES (NULL, ?{parameters})", quoted(&name)),
                name,
                fields,
                boxes: Vec::new(),
                extent: None,
                curved_types: kind.into_iter().filter(|kind| kind.is_curved()).collect(),
                has_heights: false,
            });
        }
        Ok(Self { catalogue, system, tables })
    }

    fn insert(&mut self, record: Record<'_>) -> rusqlite::Result<()> {
        let (table, database) = (&mut self.tables[record.layer], &self.catalogue.database);
        let tree = Tree::in_layer(record.parts, record.schema.layers[record.layer].1);
        let tree = tree.map(|tree| tree.raised(record.heights));
        table.has_heights |= record.heights.is_some();
        let bounds = Extent::include(&mut table.extent, record.parts);
        if let Some(tree) = &tree {
            tree.visit_types(&mut |kind| {
                table.curved_types.extend(kind.is_curved().then_some(kind))
            });
        }
        let geometry = Value::from(tree.map(|tree| blob(&tree, bounds, self.system)));
        let fields = table.fields.iter();
        let values =
            fields.map(|&field| value(&record.attributes[field], record.schema.fields[field].1));
        database.execute(&table.insert, params_from_iter([geometry].into_iter().chain(values)))?;
        table.boxes.extend(bounds.map(|bounds| (database.last_insert_rowid(), bounds)));
        Ok(())
    }

    fn commit(&self) -> rusqlite::Result<()> {
        for Table { name, boxes, extent, curved_types, has_heights, .. } in &self.tables {
            self.catalogue.add_index(name, boxes, *extent)?;
            has_heights.then(|| self.catalogue.declare_heights(name)).transpose()?;
            curved_types.iter().try_for_each(|&kind| self.catalogue.declare_type(name, kind))?;
        }
        self.catalogue.database.execute_batch("COMMIT")
    }
}

/// A little-endian header, with the box of anything but a point, and then WKB.
fn blob(tree: &Tree<'_>, bounds: Option<Extent>, system: i32) -> Vec<u8> {
    let bounds = bounds.filter(|_| tree.kind != Type::Point);
    let flags = if bounds.is_some() { 0b11 } else { 0b01 };
    let mut blob = [&[b'G', b'P', 0, flags][..], &system.to_le_bytes()].concat();
    if let Some(Extent { min, max }) = bounds {
        blob.extend([min.x, max.x, min.y, max.y].map(f64::to_le_bytes).as_flattened());
    }
    tree.push_wkb(&mut blob);
    blob
}

impl<W: Write> Encoder<W> for GeoPackage {
    fn feature(&mut self, _: &mut W, record: Record<'_>, _: &mut Notes) -> io::Result<()> {
        self.insert(record).map_err(io::Error::other)
    }

    fn end(&mut self, out: &mut W, _: &Schema) -> io::Result<()> {
        self.commit().map_err(io::Error::other)?;
        out.write_all(&self.catalogue.database.serialize(MAIN_DB).map_err(io::Error::other)?)
    }
}
