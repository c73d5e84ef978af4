//! Esri's Shapefile: shapes in `.shp`, fields in `.dbf`, and the system in `.prj`.

mod dbase;
#[cfg(feature = "zip")]
pub mod zipped;

use crate::data::{Crs, Dataset, Note};
use crate::error::{Result, ensure};
use crate::input::{Cursor, Input};
use crate::read::gis::geometry::{self, Geometry, Type};

use std::path::{Path, PathBuf};
use toleft::Point;

const SIGNATURE: u32 = 9994;
const HEADER_BYTES: usize = 100;

/// The files that may stand beside a `.shp`.
pub fn companions(path: &Path) -> Vec<PathBuf> {
    let is_shp = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("shp"));
    let extensions = ["dbf", "DBF", "prj", "PRJ", "cpg", "CPG", "shx", "SHX"];
    extensions.iter().filter(|_| is_shp).map(|extension| path.with_extension(extension)).collect()
}

pub fn read(shapes: &Input, data: &mut Dataset) -> Result<()> {
    let paths = companions(&shapes.path);
    let companion = |wanted: &str| {
        let is_wanted = |path: &&PathBuf| {
            path.extension().is_some_and(|ours| ours.eq_ignore_ascii_case(wanted))
        };
        paths
            .iter()
            .filter(is_wanted)
            .find(|path| path.is_file())
            .map(|path| Input::open(path))
            .transpose()
    };
    read_set(shapes, companion, data)
}

/// `companion` gives the file with an extension, if there is one.
pub fn read_set(
    shapes: &Input,
    mut companion: impl FnMut(&str) -> Result<Option<Input>>,
    data: &mut Dataset,
) -> Result<()> {
    if let Some(file) = companion("prj")? {
        let system = file.text(data).body;
        let is_whole =
            system.contains('[') && system.matches('[').count() == system.matches(']').count();
        data.notes.add(Note::IncompletePrj, (!is_whole).into());
        data.declare_crs(Crs::parse(&system));
    }
    let mut file = shapes.cursor();
    file.is_big_endian = true;
    ensure!(file.u32()? == SIGNATURE, file.error_at(0, "this is not a Shapefile"));
    file.take(20)?;
    // Lengths are in words of two bytes.
    let length = 2 * file.u32()? as usize;
    ensure!(
        length <= shapes.bytes.len(),
        file.error_at(24, format!("cut short: the header promises {length} bytes"))
    );
    file.take(HEADER_BYTES - file.offset)?;

    // An editor may leave dead records in the file, so the index decides which are read.
    let index = companion("shx")?;
    let starts = index.as_ref().and_then(|index| indexed_starts(&index.bytes, shapes.bytes.len()));
    data.notes.add(Note::FaultyIndex, (index.is_some() && starts.is_none()).into());
    let starts = starts.map_or_else(|| walked_starts(file, length), Ok)?;
    let code_page = companion("cpg")?;
    let table = companion("dbf")?;
    let mut rows = table
        .map(|table| dbase::read(&table, code_page.as_ref(), starts.len(), data))
        .transpose()?
        .into_iter()
        .flatten();
    let mut budget = shapes.bytes.len();
    for start in starts {
        let mut file = shapes.cursor();
        file.take(start)?;
        let record = next_record(&mut file)?;
        let left = budget.checked_sub(record.rest().len());
        budget = left.ok_or_else(|| {
            file.error_at(start, "the index lists more records than the file holds")
        })?;
        let row = rows.next().unwrap_or_default();
        data.skipped.add("deleted record", row.is_deleted.into());
        let offset = record.offset;
        let geometry = if row.is_deleted { Ok(None) } else { shape(record, data) };
        let geometry = geometry::unless_faulty(geometry, data)?;
        geometry::push(data, geometry, row.label).map_err(|cause| file.error_at(offset, cause))?;
        data.describe(row.attributes);
    }
    Ok(())
}

/// `None` unless the index is as long as its header says, and points only into the `.shp`.
fn indexed_starts(index: &[u8], shape_bytes: usize) -> Option<Vec<usize>> {
    let (header, entries) = index.split_at_checked(HEADER_BYTES)?;
    let bytes = |words: &[u8]| Some(2 * u32::from_be_bytes(*words.first_chunk()?) as usize);
    let entries = entries.get(..bytes(&header[24..])?.checked_sub(HEADER_BYTES)?)?;
    let is_whole = entries.len().is_multiple_of(8)
        && index[HEADER_BYTES + entries.len()..].iter().all(|&byte| byte == 0);
    let start = |entry| bytes(entry).filter(|start| (HEADER_BYTES..shape_bytes).contains(start));
    is_whole.then(|| entries.chunks(8).map(start).collect())?
}

fn walked_starts(mut file: Cursor<'_>, length: usize) -> Result<Vec<usize>> {
    let mut starts = Vec::new();
    while file.offset < length {
        starts.push(file.offset);
        next_record(&mut file)?;
    }
    Ok(starts)
}

fn next_record<'a>(file: &mut Cursor<'a>) -> Result<Cursor<'a>> {
    file.is_big_endian = true;
    file.take(4)?;
    let length = 2 * file.u32()? as usize;
    file.is_big_endian = false;
    file.section(length)
}

fn shape(mut record: Cursor<'_>, data: &mut Dataset) -> Result<Option<Geometry>> {
    let (start, code) = (record.offset, record.u32()?);
    // Ten more is the same shape with z, and twenty more with m.
    let (name, kind) = match code {
        0 => return Ok(None),
        1 | 11 | 21 => ("Point", Type::Collection(1)),
        3 | 13 | 23 => ("PolyLine", Type::Collection(2)),
        5 | 15 | 25 => ("Polygon", Type::Rings),
        8 | 18 | 28 => ("MultiPoint", Type::Collection(1)),
        31 => {
            data.skipped.add("MultiPatch", 1);
            return Ok(None);
        }
        _ => return Err(record.error_at(start, format!("{code} is not a type of shape"))),
    };
    let (mut firsts, mut count) = (vec![0], 1);
    let has_points = kind == Type::Collection(1);
    if name != "Point" {
        record.take(32)?;
        let parts = if has_points { None } else { Some(record.count(4)?) };
        count = record.count(16)?;
        firsts = match parts {
            Some(parts) => (0..parts).map(|_| Ok(record.u32()? as usize)).collect::<Result<_>>()?,
            None => (0..count).collect(),
        };
    }
    firsts.push(count);
    ensure!(
        firsts[0] == 0 && firsts.is_sorted(),
        record.error_at(start, "this shape's parts are out of order")
    );
    let mut shape = Geometry::empty(name, kind);
    for part in firsts.windows(2).filter(|part| part[0] < part[1]) {
        let (numbers, _) = record.take(16 * (part[1] - part[0]))?.as_chunks();
        let point =
            |pair: &[[u8; 8]]| Point::new(f64::from_le_bytes(pair[0]), f64::from_le_bytes(pair[1]));
        let points = numbers.chunks_exact(2).map(point);
        if has_points {
            shape.parts.extend(points.map(Geometry::point));
        } else {
            shape.parts.push(Geometry::line(points.collect()));
        }
    }
    if code > 10 {
        // The heights follow the points, after their range unless the shape is one point.
        let range = if name == "Point" { 0 } else { 16 };
        let bytes = record.take(range + 8 * count).ok().filter(|_| code < 20);
        let (heights, _) = bytes.map_or(&[][..], |bytes| &bytes[range..]).as_chunks();
        let mut heights = heights.iter().copied().map(f64::from_le_bytes);
        let points = shape.parts.iter().flat_map(|part| &part.points);
        points.for_each(|&point| data.add_height(point, heights.next()));
    }
    Ok(Some(shape))
}
