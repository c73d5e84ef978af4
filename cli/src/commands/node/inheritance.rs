//! The attributes that an edge takes from its sources.

use crate::terminal::remark;
use crate::text::printable;
use crate::write::{Cell, Column, Holds};
use serde_json::Value;
use std::collections::HashSet;
use toleft_io::{Attribute, Attributes};

/// The names of the output's own columns, in any format, and the name that no column may have.
const TAKEN: [&str; 5] = ["sources", "wkt", "fid", "geom", ""];

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Shared {
    /// All their values, as a JSON array in text
    List,
    /// The value of the first, so that columns keep their types
    First,
}

pub struct Inheritance<'a> {
    attributes: &'a Attributes,
    shared: Shared,
    names: Vec<String>,
    /// `None` while a column has no value.
    types: Vec<Option<Holds>>,
    /// The edges whose sources differ in some attribute.
    disputed: usize,
}

impl<'a> Inheritance<'a> {
    /// Looks at the sources of every edge, since a column's type must suit all its values.
    pub fn new<'b>(
        attributes: &'a Attributes,
        shared: Shared,
        edges: impl Iterator<Item = &'b [usize]>,
    ) -> Self {
        let (names, types) = (free_names(attributes.names()), vec![None; attributes.names().len()]);
        let mut this = Self { attributes, shared, names, types, disputed: 0 };
        let mut seen = HashSet::new();
        for sources in edges {
            let rows = (sources.len() > 1).then(|| this.rows(sources));
            this.disputed += usize::from(
                rows.is_some_and(|rows| (0..this.names.len()).any(|place| differ(&rows, place))),
            );
            if seen.insert(sources) {
                let cells = this.cells(sources);
                this.types.iter_mut().zip(&cells).for_each(|(holds, cell)| widen(holds, cell));
            }
        }
        this
    }

    pub fn columns(&self) -> impl Iterator<Item = Column> {
        let columns = self.names.iter().zip(&self.types);
        columns.map(|(name, holds)| Column::new(name, holds.unwrap_or(Holds::Text)))
    }

    /// One for each column.
    pub fn cells(&self, sources: &[usize]) -> Vec<Cell<'a>> {
        let rows = self.rows(if self.shared == Shared::First { &sources[..1] } else { sources });
        let cell = |place: usize| {
            if differ(&rows, place) {
                rows.iter().map(|row| json(row[place])).collect::<Value>().to_string().into()
            } else {
                rows[0][place].into()
            }
        };
        (0..self.names.len()).map(cell).collect()
    }

    /// Each source's values, by column.
    fn rows(&self, sources: &[usize]) -> Vec<Vec<&'a Attribute>> {
        let row = |&source: &usize| {
            let mut row = vec![&Attribute::Null; self.names.len()];
            self.attributes.of(source).iter().for_each(|(place, value)| row[*place] = value);
            row
        };
        sources.iter().map(row).collect()
    }

    pub fn print_notes(&self, file: &str) {
        for (old, new) in
            self.attributes.names().iter().zip(&self.names).filter(|(old, new)| old != new)
        {
            remark(format_args!("{file}: note: the attribute {old:?} is written as {new:?}"));
        }
        if self.disputed > 0 {
            let fate = match self.shared {
                Shared::List => "given a list of the values",
                Shared::First => "given those of the first",
            };
            remark(format_args!(
                "{file}: note: shared edges whose sources have other attributes, {fate}: {}",
                self.disputed
            ));
        }
    }
}

fn differ(rows: &[Vec<&Attribute>], place: usize) -> bool {
    rows[1..].iter().any(|row| row[place] != rows[0][place])
}

fn json(attribute: &Attribute) -> Value {
    match *attribute {
        Attribute::Number(value) if value.is_finite() => value.into(),
        Attribute::Integer(value) => value.into(),
        Attribute::Boolean(value) => value.into(),
        _ => attribute.text().into(),
    }
}

fn widen(holds: &mut Option<Holds>, cell: &Cell<'_>) {
    *holds = Some(match (cell, *holds) {
        (Cell::Null, _) => return,
        (Cell::Integer(_), None | Some(Holds::Integer)) => Holds::Integer,
        (Cell::Integer(_) | Cell::Number(_), None | Some(Holds::Integer | Holds::Number)) => {
            Holds::Number
        }
        (Cell::Boolean(_), None | Some(Holds::Boolean)) => Holds::Boolean,
        _ => Holds::Text,
    });
}

/// SQL takes names that differ only in letter case for one, and ends a statement at a NUL.
fn free_names(names: &[String]) -> Vec<String> {
    let mut taken: HashSet<_> = TAKEN.map(String::from).into();
    let free = |name: &String| {
        let mut name = printable(name).into_owned();
        while !taken.insert(name.to_lowercase()) {
            name.insert_str(0, "source_");
        }
        name
    };
    names.iter().map(free).collect()
}
