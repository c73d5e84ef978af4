//! The output of a command that makes geometry. Each row has the command's own columns, then `wkt`,
//! then the attributes of its sources.
//!
//! ```ignore
//! let mut output = arguments.writing.open(&[&arguments.a, &arguments.b])?;
//! let flatten = output.flattening(arguments.flatten, files.iter().flat_map(Dataset::curves));
//! // Compute, and round the areas with `flatten`.
//! let records = vec![Record { sources, values: vec![area.into()], geometry }];
//! let fields = [Field::A, Field::B, Field::Number("area")];
//! Records { name: "overlay", fields: &fields, shared: Shared::Null, files: &files }
//!     .write(output, &records)?;
//! ```

mod inheritance;

pub use inheritance::{Inheritance, Shared};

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
        let own: Vec<_> = self.fields.iter().map(|&field| self.column(field)).collect();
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
                cells.extend(self.cells(record).chain([Cell::Wkt]));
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

    fn column(&self, field: Field) -> Column {
        match field {
            Field::Sources => Column::new("sources", Holds::Curves),
            Field::A => key_column("a", &self.files[0]),
            Field::B => key_column("b", &self.files[1]),
            Field::Matrix => Column::new("matrix", Holds::Text),
            Field::Number(name) => Column::new(name, Holds::Number),
            Field::Boolean(name) => Column::new(name, Holds::Boolean),
        }
    }

    fn cells<'r>(&self, record: &'r Record) -> impl Iterator<Item = Cell<'r>> {
        let mut values = record.values.iter();
        self.fields.iter().map(move |field| match field {
            Field::Sources => Cell::Curves(&record.sources),
            Field::A => self.source(record, 0),
            Field::B => self.source(record, 1),
            _ => values.next().expect("a record has a value for each field").clone(),
        })
    }

    /// The first source in one file.
    fn source(&self, record: &Record, file: usize) -> Cell<'static> {
        let source = record.sources.iter().find(|source| source.file == file);
        source.map_or(Cell::Null, |source| key(&self.files[file], source.index))
    }

    /// A row with no sources is made of the whole first file, and goes on its first feature's layer.
    fn layer(&self, record: &Record) -> Option<&'a str> {
        let source = record.sources.first().copied().unwrap_or(Feature::from(0));
        self.files[source.file].feature(source.index)?.layer()
    }
}

/// A column that names one feature of a file, so that rows can be joined back to it.
pub fn key_column(name: &str, file: &Dataset) -> Column {
    Column::new(name, if file.labels().is_empty() { Holds::Integer } else { Holds::Text })
}

/// A cell of that column: the feature's number, or under `--id` its label.
pub fn key(file: &Dataset, index: usize) -> Cell<'static> {
    let labels = Labels::of(std::slice::from_ref(file));
    if labels.are_numbers() {
        Cell::Integer(index as i64)
    } else {
        labels.name(index.into()).into()
    }
}
