//! The footer of a Parquet file: its columns, and where their pages are. Fields go by their ids in
//! `parquet.thrift`.

use super::thrift::Value;
use super::types::{Logical, Physical};
use crate::error::{Cause, Context, Error, ErrorKind, Result, ensure, limit};
use crate::input::{Cursor, Input, MAX_DEPTH};
use crate::parquet::MAGIC;
use crate::parquet::repetition::{OPTIONAL, REPEATED};
use std::collections::HashMap;

const ENCRYPTED_MAGIC: &[u8] = b"PARE";

/// Each column keeps the names on its path, so a long one must not be shared by many.
const MAX_PATH_BYTES: usize = 4096;

pub struct Footer {
    pub columns: Vec<Column>,
    pub row_groups: Vec<RowGroup>,
    pub metadata: HashMap<String, String>,
}

/// A leaf of the schema.
pub struct Column {
    pub path: Path,
    pub physical: Physical,
    pub logical: Logical,
}

/// The way from the root of the schema to a field.
#[derive(Clone, Default)]
pub struct Path {
    pub names: Vec<String>,
    /// How many fields on the way may be absent. An entry with this definition level has a value.
    pub max_definition: u8,
    /// For each list on the way, the least definition level at which it has an item.
    pub lists: Vec<u8>,
}

pub struct RowGroup {
    pub rows: usize,
    /// One for each column.
    pub chunks: Vec<Chunk>,
}

/// The pages of one column in one row group.
pub struct Chunk {
    pub start: usize,
    pub codec: i64,
    /// Its values and its nulls.
    pub entries: usize,
}

impl Column {
    pub fn name(&self) -> String {
        self.path.names.join(".")
    }

    /// The field of the root that it is, or is in.
    pub fn root_name(&self) -> &str {
        &self.path.names[0]
    }
}

impl Footer {
    pub fn of(input: &Input) -> Result<Self> {
        let (bytes, mut file) = (&input.bytes, input.cursor());
        let encrypted = Error::new(ErrorKind::Unsupported, "encrypted Parquet is not read");
        ensure!(!bytes.starts_with(ENCRYPTED_MAGIC), encrypted.at(&input.name, None));
        ensure!(bytes.starts_with(MAGIC), file.error("this is not Parquet"));
        ensure!(
            bytes.len() >= 12 && bytes.ends_with(MAGIC),
            file.error_at(bytes.len(), "cut short: the file ends before its footer does")
        );
        let end = bytes.len() - 8;
        file.offset = end;
        let start = end.checked_sub(file.u32()? as usize);
        let start =
            start.ok_or_else(|| file.error_at(end, "the footer is longer than the file"))?;
        let footer = Value::read_struct(&mut Cursor::new("its metadata", &bytes[start..end]));
        let footer = footer.and_then(|footer| Self::interpret(&footer));
        footer.map_err(|cause| file.error_at(start, cause.within("in the footer")))
    }

    fn interpret(footer: &Value<'_>) -> Result<Self> {
        let (mut elements, mut columns) = (footer.field(2).items().iter(), Vec::new());
        let root = elements.next().context("there is no schema")?;
        add_children(root, &Path::default(), &mut elements, &mut columns)?;
        let groups = footer.field(4).items().iter().map(|group| row_group(group, columns.len()));
        let row_groups = groups.collect::<Result<Vec<_>>>()?;
        let rows = row_groups.iter().map(|group| group.rows).fold(0, usize::saturating_add);
        ensure!(
            rows == footer.field(3).size("the number of rows")?,
            "the row groups have {rows} rows, which is not the number of the file"
        );
        let pairs = footer.field(5).items().iter();
        let pairs = pairs.filter_map(|pair| pair.field(1).text().zip(pair.field(2).text()));
        Ok(Self { columns, row_groups, metadata: pairs.collect() })
    }
}

/// The schema is a tree, listed depth first.
fn add_children(
    parent: &Value<'_>,
    outer: &Path,
    elements: &mut std::slice::Iter<'_, Value<'_>>,
    columns: &mut Vec<Column>,
) -> Result<()> {
    ensure!(outer.names.len() < MAX_DEPTH, limit!("columns may nest at most {MAX_DEPTH} deep"));
    ensure!(
        outer.names.iter().map(String::len).sum::<usize>() <= MAX_PATH_BYTES,
        limit!("the names around a column may have at most {MAX_PATH_BYTES} bytes")
    );
    for _ in 0..parent.field(5).integer().unwrap_or(0) {
        let (element, mut path) =
            (elements.next().context("the schema is cut short")?, outer.clone());
        path.names.push(element.field(4).text().context("a column has no name")?);
        let repetition = element.field(3).integer();
        path.max_definition += u8::from(matches!(repetition, Some(OPTIONAL | REPEATED)));
        path.lists.extend((repetition == Some(REPEATED)).then_some(path.max_definition));
        if element.field(5).integer() > Some(0) || element.field(1).integer().is_none() {
            add_children(element, &path, elements, columns)?;
        } else {
            let physical = Physical::of(element)?;
            columns.push(Column { path, physical, logical: Logical::of(element) });
        }
    }
    Ok(())
}

fn row_group(group: &Value<'_>, columns: usize) -> Result<RowGroup> {
    let chunks = group.field(1).items().iter().map(chunk).collect::<Result<Vec<_>>>()?;
    ensure!(chunks.len() == columns, "a row group has {} of {columns} columns", chunks.len());
    Ok(RowGroup { rows: group.field(3).size("the number of a group's rows")?, chunks })
}

fn chunk(chunk: &Value<'_>) -> Result<Chunk> {
    ensure!(
        chunk.field(1).text().is_none_or(|path| path.is_empty()),
        Error::new(ErrorKind::Unsupported, "the rows are in other files: give one of those")
    );
    let metadata = chunk.field(3);
    let data = metadata.field(9).size("the place of a column")?;
    // Some writers give 0 for no dictionary.
    let dictionary = metadata.field(11).size("").ok().filter(|&start| start > 0);
    Ok(Chunk {
        start: dictionary.map_or(data, |start| start.min(data)),
        codec: metadata.field(4).integer().context("a column has no codec")?,
        entries: metadata.field(5).size("the number of a column's values")?,
    })
}
