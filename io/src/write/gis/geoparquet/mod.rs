//! GeoParquet 1.1, with geometries as WKB. Rows are written a group at a time.

mod column;
mod thrift;

use super::tree::Tree;
use crate::data::{FieldType, Note, Notes};
use crate::parquet::MAGIC;
use crate::write::encoder::{Encoder, Record};
use crate::write::extent::Extent;
use crate::write::schema::Schema;
use column::Column;
use serde_json::json;
use std::collections::BTreeSet;
use std::io::{self, Write};
use thrift::Value::{self, I32, I64, List, Text};

/// A row group ends once it holds this much.
const GROUP_BYTES: usize = 32 << 20;

pub struct GeoParquet {
    fields: Vec<Column>,
    geometry: Column,
    crs: serde_json::Value,
    /// The bytes that have been written.
    offset: usize,
    /// The `RowGroup` of each group that has been written.
    groups: Vec<Value>,
    rows: i64,
    /// Those of them that are in no group yet.
    held_rows: i64,
    types: BTreeSet<(&'static str, bool)>,
    extent: Option<Extent>,
}

impl GeoParquet {
    pub fn begin(out: &mut impl Write, schema: &Schema, notes: &mut Notes) -> io::Result<Self> {
        out.write_all(MAGIC)?;
        let mut name = String::from("geometry");
        while schema.fields.iter().any(|(field, _)| field.eq_ignore_ascii_case(&name)) {
            name.push('_');
        }
        // Readers take text too, as the first versions of the format had it.
        let crs = schema.crs.as_ref().map(|crs| {
            crs.to_projjson().unwrap_or_else(|| {
                notes.add(Note::CrsAsText, 1);
                crs.identifier().into()
            })
        });
        Ok(Self {
            fields: schema
                .fields
                .iter()
                .map(|(name, holds)| Column::new(name.clone(), *holds))
                .collect(),
            geometry: Column::new(name, FieldType::Binary),
            crs: crs.into(),
            offset: MAGIC.len(),
            groups: Vec::new(),
            rows: 0,
            held_rows: 0,
            types: BTreeSet::new(),
            extent: None,
        })
    }

    fn columns(&self) -> impl Iterator<Item = &Column> {
        self.fields.iter().chain([&self.geometry])
    }

    fn held_bytes(&self) -> usize {
        self.columns().map(Column::held_bytes).sum()
    }

    fn end_group(&mut self, out: &mut impl Write) -> io::Result<()> {
        let (size, mut chunks) = (self.held_bytes() as i64, Vec::new());
        for column in self.fields.iter_mut().chain([&mut self.geometry]) {
            let (page, chunk) = column.take_chunk(self.offset)?;
            out.write_all(&page)?;
            self.offset += page.len();
            chunks.push(chunk);
        }
        let rows = std::mem::take(&mut self.held_rows);
        self.groups.push(Value::of_fields([(1, List(chunks)), (2, I64(size)), (3, I64(rows))]));
        Ok(())
    }

    /// The entry `geo` of the file's metadata.
    fn geo(&self) -> String {
        let name =
            |&(name, has_z): &(&str, bool)| format!("{name}{}", if has_z { " Z" } else { "" });
        let types: Vec<_> = self.types.iter().map(name).collect();
        let mut column = json!({"encoding": "WKB", "geometry_types": types, "crs": self.crs});
        // The box of geometries that have a z would need that too.
        if let Some(Extent { min, max }) =
            self.extent.filter(|_| self.types.iter().all(|kind| !kind.1))
        {
            column["bbox"] = json!([min.x, min.y, max.x, max.y]);
        }
        let name = &self.geometry.name;
        json!({"version": "1.1.0", "primary_column": name, "columns": {name: column}}).to_string()
    }
}

impl<W: Write> Encoder<W> for GeoParquet {
    fn feature(&mut self, out: &mut W, record: Record<'_>, notes: &mut Notes) -> io::Result<()> {
        let tree = Tree::in_layer(record.parts, record.schema.layers[record.layer].1);
        let wkb = tree.map(|tree| {
            let mut wkb = Vec::new();
            self.types.insert((tree.kind.name(), record.heights.is_some()));
            tree.raised(record.heights).push_wkb(&mut wkb);
            wkb
        });
        self.geometry.add_bytes(wkb.as_deref());
        for (column, value) in self.fields.iter_mut().zip(record.attributes) {
            column.add(value, notes);
        }
        Extent::include(&mut self.extent, record.parts);
        (self.rows, self.held_rows) = (self.rows + 1, self.held_rows + 1);
        if self.held_bytes() >= GROUP_BYTES { self.end_group(out) } else { Ok(()) }
    }

    fn end(&mut self, out: &mut W, _: &Schema) -> io::Result<()> {
        if self.held_rows > 0 {
            self.end_group(out)?;
        }
        let root =
            Value::of_fields([(4, Text("schema".into())), (5, I32(self.columns().count() as i32))]);
        let geo = Value::of_fields([(1, Text("geo".into())), (2, Text(self.geo()))]);
        let mut footer = Vec::new();
        Value::of_fields([
            (1, I32(1)),
            (2, List([root].into_iter().chain(self.columns().map(Column::element)).collect())),
            (3, I64(self.rows)),
            (4, List(std::mem::take(&mut self.groups))),
            (5, List(vec![geo])),
            (6, Text("toleft".into())),
        ])
        .push_to(&mut footer);
        let length = u32::try_from(footer.len()).map_err(io::Error::other)?.to_le_bytes();
        [&footer, &length[..], MAGIC].iter().try_for_each(|part| out.write_all(part))
    }
}
