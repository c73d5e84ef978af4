//! The output of a command that makes geometry. Each row has the command's own columns, then `wkt`,
//! then the attributes of its sources.

mod inheritance;
mod keys;

pub use inheritance::{Inheritance, Shared};
pub use keys::Keys;

use crate::output::Output;
use crate::terminal::remark;
use crate::write::{Cell, Column, Feature, Format, Holds, Kind, Labels, Layout, Row, Shape};
use anyhow::Result;
use std::borrow::Cow;
use std::collections::BTreeSet;
use toleft::topology::Geometry;
use toleft_io::Dataset;
use toleft_io::write::GeometryType;

/// One of a command's own columns.
#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    /// `sources`: the list of a record's sources, which are all in the first file.
    Sources,
    /// `a`: the first source in the first file, by number or by label, or null.
    A,
    /// `b`: the same for the second file.
    B,
    /// `matrix`, of a join. Its rows make no geometry, so they have no column `wkt`.
    Matrix,
    Number(&'static str),
    Boolean(&'static str),
}

impl Field {
    fn column(self, keys: &[Keys<'_>]) -> Column {
        match self {
            Self::Sources => Column::new("sources", Holds::Curves),
            Self::A => keys[0].column("a"),
            Self::B => keys[1].column("b"),
            Self::Matrix => Column::new("matrix", Holds::Text),
            Self::Number(name) => Column::new(name, Holds::Number),
            Self::Boolean(name) => Column::new(name, Holds::Boolean),
        }
    }
}

/// One row.
pub struct Record<'g> {
    /// The features that it comes from. It takes their attributes, and in a drawing the layer of
    /// the first.
    pub sources: Vec<Feature>,
    /// One for each field but `Sources`, `A` and `B`.
    pub values: Vec<Cell<'static>>,
    pub geometry: Cow<'g, Geometry>,
}

/// What the records of one command have in common.
pub struct Records<'a> {
    /// The name of the layer in a GeoPackage, and of the rows on a plot.
    pub name: &'static str,
    pub fields: &'a [Field],
    pub shared: Shared,
    /// The second file is only drawn on the plot, unless there is a [`Field::B`].
    pub files: &'a [Dataset],
}

impl<'a> Records<'a> {
    /// Writes all the records, and puts the files in their places.
    pub fn write(&self, mut output: Output, records: &[Record<'_>]) -> Result<()> {
        let files = if self.fields.contains(&Field::B) { self.files } else { &self.files[..1] };
        let keys: Vec<_> = files.iter().map(Keys::of).collect();
        let own: Vec<_> = self.fields.iter().map(|field| field.column(&keys)).collect();
        let taken: Vec<_> = own.iter().map(|column| column.name.as_str()).collect();
        let sources = records.iter().map(|record| &record.sources);
        let inheritance = Inheritance::new(files, &taken, self.shared, sources);
        let wkt = Column::new("wkt", Holds::Wkt).shown_if(!self.fields.contains(&Field::Matrix));
        let layout = Layout {
            title: "Result",
            nouns: &["row"],
            columns: own.into_iter().chain([wkt]).chain(inheritance.columns()).collect(),
            kinds: vec![Kind::line(self.name, "row")],
            point_layer: None,
            line_layer: Some(self.name),
        };

        let format = output.format;
        output.sheet.holds = GeometryType::Any;
        if format.is_some_and(Format::declares_geometry_type) {
            let holds =
                GeometryType::of(records.iter().map(|record| &*record.geometry), output.arcs());
            output.sheet.holds = holds.unwrap_or(GeometryType::Any);
        }
        let layers: BTreeSet<_> = records.iter().filter_map(|record| self.layer(record)).collect();
        output.sheet.layers = layers.into_iter().map(String::from).collect();
        let mut rows = output.begin_labelled(&layout, self.files, Labels::of(files))?;
        for record in records {
            let mut cells = Vec::new();
            if rows.needs_cells {
                cells.extend(self.cells(record, &keys).chain([Cell::Wkt]));
                cells.extend(inheritance.cells(&record.sources));
            }
            let shape = Shape::Geometry { geometry: &record.geometry, layer: self.layer(record) };
            rows.write(&Row { kind: 0, cells: &cells, shape })?;
        }
        rows.finish()?;

        match format {
            Some(Format::Wkt) => {
                remark(format_args!("note: WKT has no room for columns; CSV holds WKT and those"))
            }
            Some(_) => inheritance.print_notes("rows"),
            None => {}
        }
        Ok(())
    }

    fn cells<'r>(&self, record: &'r Record, keys: &[Keys<'_>]) -> impl Iterator<Item = Cell<'r>> {
        let mut values = record.values.iter();
        let key = move |file: usize| {
            let first = record.sources.iter().find(|source| source.file == file);
            first.map_or(Cell::Null, |source| keys[file].cell(source.index))
        };
        self.fields.iter().map(move |field| match field {
            Field::Sources => Cell::Curves(&record.sources),
            Field::A => key(0),
            Field::B => key(1),
            _ => values.next().expect("a record has a value for each field").clone(),
        })
    }

    /// A row with no sources is made of the whole first file, and goes on its first feature's layer.
    fn layer(&self, record: &Record) -> Option<&'a str> {
        let source = record.sources.first().copied().unwrap_or(Feature::from(0));
        self.files[source.file].feature(source.index)?.layer()
    }
}
