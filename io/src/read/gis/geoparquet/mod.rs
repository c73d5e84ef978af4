//! GeoParquet: a Parquet table, one of whose columns is the geometry.

mod metadata;
mod native;

use super::{geometry, wkb};
use crate::data::{Attribute, Dataset, FieldType, Note};
use crate::error::{Cause, Result};
use crate::input::{Cursor, Input, packed};
use crate::read::parquet::{Budget, Column, Entries, Footer, attribute, field_type};
use metadata::{Encoding, Layout, RangeIndex};
use std::collections::BTreeSet;

/// What a feature is taken to cost, since a run of any number of nulls takes a few bytes.
const BYTES_PER_ROW: usize = 16;

pub fn read(input: &Input, data: &mut Dataset) -> Result<()> {
    let footer = Footer::of(input)?;
    let layout = Layout::of(&footer).map_err(|cause| cause.at(&input.name, None))?;
    data.declare_crs(layout.crs.clone());
    data.notes.add(Note::SphericalEdges, layout.is_spherical.into());
    let fields = Fields::declare(&footer, &layout, data);
    let mut budget = Budget::of(packed::max_expanded_bytes(&input.bytes));
    for group in &footer.row_groups {
        budget.spend(group.rows, BYTES_PER_ROW).map_err(|cause| cause.at(&input.name, None))?;
        let mut read = |&column: &usize| {
            let chunk = &group.chunks[column];
            Entries::read(input, &footer.columns[column], chunk, group.rows, &mut budget)
        };
        let shapes = layout.columns.iter().map(&mut read).collect::<Result<Vec<_>>>()?;
        let tables = fields.columns.iter().map(read).collect::<Result<Vec<_>>>()?;
        let mut shapes: Vec<_> = shapes.iter().map(|entries| entries.iter().peekable()).collect();
        let mut tables: Vec<_> = tables.iter().map(Entries::iter).collect();
        for _ in 0..group.rows {
            let row = data.curves.len();
            let found = match layout.encoding {
                Encoding::Wkb => {
                    let bytes = shapes[0].next().and_then(|entry| entry.value);
                    let bytes = bytes.filter(|bytes| !bytes.is_empty());
                    let found = bytes.map(|bytes| wkb::whole(Cursor::new("WKB", bytes), data));
                    geometry::unless_faulty(found.transpose(), data)
                }
                Encoding::Native(code) => {
                    native::next(code, &footer.columns[layout.columns[0]], &mut shapes, data)
                }
            };
            let cells = tables.iter_mut().map(|entries| entries.next()?.value);
            let values = fields.values(&footer.columns, cells, row);
            let label = fields.label.and_then(|field| Some(values[field].text()?.into()));
            let added = found.and_then(|found| geometry::push(data, found, label));
            added.map_err(|cause| cause.within(format!("feature {row}")).at(&input.name, None))?;
            data.describe(fields.names.iter().zip(values));
        }
    }
    Ok(())
}

/// The fields whose values are read: all of them, or only the label.
struct Fields {
    /// Their places among the file's columns.
    columns: Vec<usize>,
    /// A last field, which has no column.
    index: Option<RangeIndex>,
    names: Vec<String>,
    /// The place in `names` of the label.
    label: Option<usize>,
}

impl Fields {
    /// The members of a struct are fields of their own. What is in a list or a map is left out.
    fn declare(footer: &Footer, layout: &Layout, data: &mut Dataset) -> Self {
        let (mut columns, mut left_out) = (Vec::new(), BTreeSet::new());
        for (place, column) in footer.columns.iter().enumerate() {
            let name = column.root_name();
            if layout.own_names.contains(name) {
                continue;
            } else if layout.other_geometries.contains(name) {
                left_out.insert(format!("further geometry column ({name})"));
            } else if !column.path.lists.is_empty() {
                left_out.insert(format!("column of lists or maps ({name})"));
            } else if data.declare_field(&column.name()) || data.wants_attributes() {
                columns.push(place);
            }
        }
        left_out.iter().for_each(|what| data.skipped.add(what, 1));
        let index = RangeIndex::of(footer);
        let index =
            index.filter(|index| data.declare_field(&index.name) || data.wants_attributes());
        let kept = || columns.iter().map(|&place| &footer.columns[place]);
        let names: Vec<_> =
            kept().map(Column::name).chain(index.iter().map(|index| index.name.clone())).collect();
        let types = kept().map(|column| Some(field_type(column.physical, &column.logical)));
        data.declare_types(names.iter().zip(types.chain([Some(FieldType::Integer)])));
        Self { label: names.iter().position(|name| data.is_label(name)), columns, index, names }
    }

    fn values<'a>(
        &self,
        all: &[Column],
        cells: impl Iterator<Item = Option<&'a [u8]>>,
        row: usize,
    ) -> Vec<Attribute> {
        let stored = self.columns.iter().zip(cells).map(|(&place, cell)| {
            let Column { physical, logical, .. } = &all[place];
            cell.map_or(Attribute::Null, |bytes| attribute(*physical, logical, bytes))
        });
        stored.chain(self.index.iter().map(|index| index.at(row))).collect()
    }
}
