//! FlatGeobuf. It has no spatial index, since that would put the features in another order. Its
//! header holds their count and extent, so they wait in memory until the end.

use super::tree::{Tree, Type};
use crate::data::{Attribute, Crs, FieldType, Note, Notes};
use crate::print::unhex;
use crate::write::encoder::{Encoder, Record};
use crate::write::extent::Extent;
use crate::write::parts::invalid;
use crate::write::schema::Schema;
use flatbuffers::{FlatBufferBuilder, WIPOffset};
use flatgeobuf::{self as fgb, ColumnType};
use std::io::{self, Write};

const MAGIC: &[u8] = b"fgb\x03fgb\x00";

#[derive(Default)]
pub struct FlatGeobuf {
    features: Vec<u8>,
    count: u64,
    extent: Option<Extent>,
    /// The type that all geometries so far have, or `Unknown`. `None` until there is one.
    kind: Option<fgb::GeometryType>,
}

fn code(kind: Type) -> fgb::GeometryType {
    fgb::GeometryType(kind as u8)
}

fn column_type(holds: FieldType) -> ColumnType {
    match holds {
        FieldType::Text => ColumnType::String,
        FieldType::Number => ColumnType::Double,
        FieldType::Integer => ColumnType::Long,
        FieldType::Integer32 => ColumnType::Int,
        FieldType::Boolean => ColumnType::Bool,
        FieldType::Date | FieldType::DateTime => ColumnType::DateTime,
        FieldType::Binary => ColumnType::Binary,
    }
}

/// `None` if the value is null, or is not one that the column can hold.
fn encoded(value: &Attribute, holds: FieldType) -> Option<Vec<u8>> {
    let sized = |bytes: &[u8]| [&(bytes.len() as u32).to_le_bytes()[..], bytes].concat();
    Some(match (value, holds) {
        (_, FieldType::Text | FieldType::Date | FieldType::DateTime) => {
            sized(value.text()?.as_bytes())
        }
        (Attribute::Text(text), FieldType::Binary) => sized(&unhex(text)?),
        (&Attribute::Number(real), FieldType::Number) => real.to_le_bytes().into(),
        (&Attribute::Integer(whole), FieldType::Number) => (whole as f64).to_le_bytes().into(),
        (&Attribute::Integer(whole), FieldType::Integer) => whole.to_le_bytes().into(),
        (&Attribute::Integer(whole), FieldType::Integer32) => {
            i32::try_from(whole).ok()?.to_le_bytes().into()
        }
        (&Attribute::Boolean(truth), FieldType::Boolean) => vec![truth.into()],
        _ => return None,
    })
}

/// Pairs of a column's index and a value.
fn properties(record: Record<'_>, notes: &mut Notes) -> io::Result<Vec<u8>> {
    let mut pairs = Vec::new();
    for (index, (value, &(_, holds))) in
        record.attributes.iter().zip(&record.schema.fields).enumerate()
    {
        let index = u16::try_from(index).map_err(|_| invalid("there are over 65,536 fields"))?;
        match encoded(value, holds) {
            Some(bytes) => pairs.extend(index.to_le_bytes().into_iter().chain(bytes)),
            None => notes.add(Note::ValueLeftOut, usize::from(*value != Attribute::Null)),
        }
    }
    Ok(pairs)
}

fn add_geometry<'b>(
    builder: &mut FlatBufferBuilder<'b>,
    tree: &Tree<'_>,
) -> WIPOffset<fgb::Geometry<'b>> {
    let mut table = fgb::GeometryArgs { type_: code(tree.kind), ..Default::default() };
    // These have all their points in one array, with the index at which each member ends.
    let is_flat = matches!(tree.kind, Type::MultiPoint | Type::MultiLineString | Type::Polygon);
    if is_flat || tree.members.is_empty() {
        let lists = if is_flat { &tree.members[..] } else { std::slice::from_ref(tree) };
        let (mut xy, mut ends) = (Vec::new(), Vec::new());
        for list in lists {
            xy.extend(list.points.iter().flat_map(|point| [point.x, point.y]));
            ends.push((xy.len() / 2) as u32);
        }
        table.xy = Some(builder.create_vector(&xy));
        let needs_ends = ends.len() > 1 && tree.kind != Type::MultiPoint;
        table.ends = needs_ends.then(|| builder.create_vector(&ends));
    } else {
        let parts: Vec<_> =
            tree.members.iter().map(|member| add_geometry(builder, member)).collect();
        table.parts = Some(builder.create_vector(&parts));
    }
    fgb::Geometry::create(builder, &table)
}

fn add_crs<'b>(builder: &mut FlatBufferBuilder<'b>, crs: &Crs) -> WIPOffset<fgb::Crs<'b>> {
    let table = fgb::CrsArgs {
        org: crs.code().map(|(authority, _)| builder.create_string(authority)),
        code: crs.code().and_then(|(_, number)| number.try_into().ok()).unwrap_or(0),
        wkt: crs.spelled_out().map(|definition| builder.create_string(definition)),
        ..Default::default()
    };
    fgb::Crs::create(builder, &table)
}

impl<W: Write> Encoder<W> for FlatGeobuf {
    fn feature(&mut self, _: &mut W, record: Record<'_>, notes: &mut Notes) -> io::Result<()> {
        let (pairs, mut builder) = (properties(record, notes)?, FlatBufferBuilder::new());
        let tree = Tree::in_layer(record.parts, record.schema.layers[record.layer].1);
        if let Some(own) = tree.as_ref().map(|tree| code(tree.kind)) {
            let is_uniform = self.kind.is_none_or(|so_far| so_far == own);
            self.kind = Some(if is_uniform { own } else { fgb::GeometryType::Unknown });
        }
        let table = fgb::FeatureArgs {
            geometry: tree.map(|tree| add_geometry(&mut builder, &tree)),
            properties: (!pairs.is_empty()).then(|| builder.create_vector(&pairs)),
            columns: None,
        };
        let feature = fgb::Feature::create(&mut builder, &table);
        builder.finish_size_prefixed(feature, None);
        self.features.extend(builder.finished_data());
        self.count += 1;
        Extent::include(&mut self.extent, record.parts);
        Ok(())
    }

    fn end(&mut self, out: &mut W, schema: &Schema) -> io::Result<()> {
        let mut builder = FlatBufferBuilder::new();
        let mut columns = Vec::new();
        for (name, holds) in &schema.fields {
            let (name, type_) = (Some(builder.create_string(name)), column_type(*holds));
            let table = fgb::ColumnArgs { name, type_, ..Default::default() };
            columns.push(fgb::Column::create(&mut builder, &table));
        }
        let corners = self.extent.map(|Extent { min, max }| [min.x, min.y, max.x, max.y]);
        let table = fgb::HeaderArgs {
            name: schema.layers.first().map(|(name, _)| builder.create_string(name)),
            envelope: corners.map(|corners| builder.create_vector(&corners)),
            geometry_type: self.kind.unwrap_or(fgb::GeometryType::Unknown),
            columns: Some(builder.create_vector(&columns)),
            features_count: self.count,
            index_node_size: 0,
            crs: schema.crs.as_ref().map(|crs| add_crs(&mut builder, crs)),
            ..Default::default()
        };
        let header = fgb::Header::create(&mut builder, &table);
        builder.finish_size_prefixed(header, None);
        [MAGIC, builder.finished_data(), &self.features]
            .iter()
            .try_for_each(|part| out.write_all(part))
    }
}
