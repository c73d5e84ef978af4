//! The attributes that a row takes from its sources.

use crate::terminal::remark;
use crate::text::printable;
use crate::write::{Cell, Column, Feature, Holds};
use serde_json::Value;
use std::collections::HashSet;
use toleft_io::{Attribute, Dataset, Family, FieldType};

/// The names of the columns that some format adds, and the name that no column may have.
const TAKEN: [&str; 4] = ["wkt", "fid", "geom", ""];

/// What follows a name that both files have.
const SUFFIXES: [&str; 2] = ["_a", "_b"];

/// What a row gets where the attributes of its sources differ.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Shared {
    /// All their values, as a JSON array in text
    List,
    /// The value of the first, so that columns keep their types
    First,
    /// No value, so that columns keep their types and say only what holds for every source
    #[value(skip)]
    Null,
}

/// One column of the output.
struct Inherited<'a> {
    file: usize,
    /// The name in that file, with a suffix if the other file has it too.
    wanted: String,
    original: &'a str,
    name: String,
    holds: FieldType,
}

pub struct Inheritance<'a> {
    files: Vec<&'a Dataset>,
    shared: Shared,
    columns: Vec<Inherited<'a>>,
    /// The rows whose sources differ in some attribute.
    disputed: usize,
}

impl<'a> Inheritance<'a> {
    /// `taken` names the output's own columns. It looks at the sources of every row, since a column
    /// that has a list in it is text.
    pub fn new(
        files: impl IntoIterator<Item = &'a Dataset>,
        taken: &[&str],
        shared: Shared,
        rows: impl Iterator<Item: AsRef<[Feature]>>,
    ) -> Self {
        let files: Vec<_> = files.into_iter().collect();
        let mut this = Self { columns: columns(&files, taken), files, shared, disputed: 0 };
        for sources in rows.filter(|sources| may_differ(sources.as_ref())) {
            let (values, mut is_disputed) = (this.values(sources.as_ref()), false);
            for (column, _) in this.columns.iter_mut().zip(values).filter(|(_, all)| differ(all)) {
                is_disputed = true;
                if shared == Shared::List {
                    column.holds = FieldType::Text;
                }
            }
            this.disputed += usize::from(is_disputed);
        }
        this
    }

    pub fn columns(&self) -> impl Iterator<Item = Column> {
        self.columns.iter().map(|column| Column::new(&column.name, Holds::Attribute(column.holds)))
    }

    /// Whether there are no columns.
    pub fn is_empty(&self) -> bool {
        self.columns.is_empty()
    }

    /// One for each column.
    pub fn cells(&self, sources: &[Feature]) -> Vec<Cell<'a>> {
        if !may_differ(sources) {
            return self.copied(sources);
        }
        let cell = |(values, column): (Vec<_>, &Inherited<'_>)| match self.shared {
            Shared::List if differ(&values) => {
                values.into_iter().map(json).collect::<Value>().to_string().into()
            }
            Shared::Null if differ(&values) => Cell::Null,
            _ => values.first().map_or(Cell::Null, |value| typed(value, column.holds)),
        };
        self.values(sources).into_iter().zip(&self.columns).map(cell).collect()
    }

    /// The same for a row with at most one source in each file, which needs no list for each column.
    fn copied(&self, sources: &[Feature]) -> Vec<Cell<'a>> {
        let mut cells = vec![Cell::Null; self.columns.len()];
        for source in sources {
            let Some(file) = self.files.get(source.file) else { continue };
            let first = self.columns.partition_point(|column| column.file < source.file);
            for (field, value) in file.attributes().of(source.index) {
                cells[first + field] = typed(value, self.columns[first + field].holds);
            }
        }
        cells
    }

    /// For each column, the value of each source in that column's file.
    fn values(&self, sources: &[Feature]) -> Vec<Vec<&'a Attribute>> {
        let mut all = Vec::with_capacity(self.columns.len());
        for (file, attributes) in self.files.iter().map(|file| file.attributes()).enumerate() {
            let (sources, first) = (sources.iter().filter(|source| source.file == file), all.len());
            let count = sources.clone().count();
            all.extend(attributes.names().iter().map(|_| vec![&Attribute::Null; count]));
            for (rank, source) in sources.enumerate() {
                for (field, value) in attributes.of(source.index) {
                    all[first + field][rank] = value;
                }
            }
        }
        all
    }

    /// `rows` is what the note calls the rows that have several sources.
    pub fn print_notes(&self, rows: &str) {
        for Inherited { file, wanted, original, name, .. } in &self.columns {
            if wanted != name {
                let file = self.files[*file].name();
                remark(format_args!(
                    "{file}: note: the attribute {original:?} is written as {name:?}"
                ));
            }
        }
        // The entities of a drawing always differ, in their handles.
        let is_expected = self.shared == Shared::Null && self.files[0].family() == Family::Drawing;
        if self.disputed > 0 && !is_expected {
            let fate = match self.shared {
                Shared::List => "given a list of the values",
                Shared::First => "given those of the first",
                Shared::Null => "given no value there",
            };
            remark(format_args!(
                "{}: note: {rows} whose sources have other attributes, {fate}: {}",
                self.files[0].name(),
                self.disputed
            ));
        }
    }
}

/// In a column of reals, a whole number is a real too, if a float can be exactly that number.
fn typed(value: &Attribute, holds: FieldType) -> Cell<'_> {
    match *value {
        Attribute::Integer(whole)
            if holds == FieldType::Number && whole.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS =>
        {
            Cell::Number(whole as f64)
        }
        _ => value.into(),
    }
}

/// Whether a row has two sources in one file.
fn may_differ(sources: &[Feature]) -> bool {
    match sources {
        [a, b] => a.file == b.file,
        _ => sources.len() > 2,
    }
}

fn differ(values: &[&Attribute]) -> bool {
    values.windows(2).any(|pair| pair[0] != pair[1])
}

fn json(attribute: &Attribute) -> Value {
    match *attribute {
        Attribute::Number(value) if value.is_finite() => value.into(),
        Attribute::Integer(value) => value.into(),
        Attribute::Boolean(value) => value.into(),
        _ => attribute.text().into(),
    }
}

/// SQL takes names that differ only in letter case for one, and ends a statement at a NUL.
fn columns<'a>(files: &[&'a Dataset], taken: &[&str]) -> Vec<Inherited<'a>> {
    let folded = |data: &Dataset| -> HashSet<_> {
        data.attributes().names().iter().map(|name| name.to_lowercase()).collect()
    };
    let names: Vec<_> = files.iter().copied().map(folded).collect();
    let mut taken: HashSet<_> = TAKEN.iter().chain(taken).map(|name| name.to_lowercase()).collect();
    let mut columns = Vec::new();
    for (file, attributes) in files.iter().map(|file| file.attributes()).enumerate() {
        for (original, holds) in attributes.names().iter().zip(attributes.types()) {
            let owners = names.iter().filter(|names| names.contains(&original.to_lowercase()));
            let wanted = original.clone() + if owners.count() > 1 { SUFFIXES[file] } else { "" };
            let mut name = printable(&wanted).into_owned();
            while !taken.insert(name.to_lowercase()) {
                name.insert_str(0, "source_");
            }
            columns.push(Inherited { file, wanted, original, name, holds });
        }
    }
    columns
}
