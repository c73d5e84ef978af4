//! FlatGeobuf. Its sizes are checked here, and its buffers by the format's own verifier.

use super::Crs;
use super::geometry::{self, Geometry, HEIGHTS, Type};
use crate::read::Dataset;
use crate::read::input::{Cursor, Input};
use anyhow::{Context, Result, ensure};
use flatgeobuf::packed_r_tree::PackedRTree;
use flatgeobuf::{ColumnType, Header, size_prefixed_root_as_feature, size_prefixed_root_as_header};
use toleft::Point;

pub fn read(input: &Input, data: &mut Dataset) -> Result<()> {
    let mut file = input.cursor();
    ensure!(
        file.take(8)?.starts_with(b"fgb\x03"),
        file.error_at(0, "this is not FlatGeobuf, version 3")
    );
    let header = size_prefixed_root_as_header(buffer(&mut file)?);
    let header = header.map_err(|_| file.error_at(8, "the header is damaged"))?;
    if let Some(crs) = header.crs() {
        let crs = Crs::new(crs.org().unwrap_or("EPSG"), crs.code().into(), crs.wkt().unwrap_or(""));
        crs.into_iter().for_each(|crs| data.declare_crs(crs));
    }
    let label = data.declare_fields(header.columns().iter().flatten().map(|column| column.name()));
    // Zero stands for a count that the writer did not know.
    let count = usize::try_from(header.features_count()).unwrap_or(usize::MAX);
    let miscounted = |file: &Cursor<'_>| {
        file.error(format!("the header counts {count} features, which is not what follows"))
    };
    ensure!(count <= file.rest().len(), miscounted(&file));
    if count > 0 && header.index_node_size() > 0 {
        file.take(PackedRTree::index_size(count, header.index_node_size().max(2)))?;
    }
    while !file.rest().is_empty() {
        let start = file.offset;
        let added = add_feature(buffer(&mut file)?, &header, label, data);
        added.map_err(|cause| file.error_at(start, cause))?;
    }
    ensure!(count == 0 || count == data.curves.len(), miscounted(&file));
    Ok(())
}

/// A buffer, with the size that comes before it.
fn buffer<'a>(file: &mut Cursor<'a>) -> Result<&'a [u8]> {
    let (rest, size) = (file.rest(), file.count(1)?);
    file.take(size)?;
    Ok(&rest[..4 + size])
}

fn add_feature(
    bytes: &[u8],
    header: &Header<'_>,
    label: Option<usize>,
    data: &mut Dataset,
) -> Result<()> {
    let feature = size_prefixed_root_as_feature(bytes).ok().context("this feature is damaged")?;
    let geometry =
        feature.geometry().map(|found| convert(found, header.geometry_type().0.into(), data));
    let label = match label.zip(feature.properties()) {
        Some((column, properties)) => {
            property(Cursor::new("properties", properties.bytes()), header, column)?
        }
        None => None,
    };
    geometry::push(data, geometry.transpose()?, label)
}

/// `implied` is the type of a geometry that names none. The verifier has limited the depth.
fn convert(found: flatgeobuf::Geometry<'_>, implied: u32, data: &mut Dataset) -> Result<Geometry> {
    let mut geometry =
        Geometry::coded(if found.type_().0 == 0 { implied } else { found.type_().0.into() })?;
    for part in found.parts().iter().flatten() {
        let implied = if let Type::Collection(code) = geometry.kind { code } else { 2 };
        geometry.parts.push(convert(part, implied, data)?);
    }
    let numbers: Vec<f64> = found.xy().iter().flatten().collect();
    ensure!(numbers.len().is_multiple_of(2), "a position has no y");
    let points: Vec<_> = numbers.chunks(2).map(|pair| Point::new(pair[0], pair[1])).collect();
    data.notes.add(HEIGHTS, if found.z().or(found.m()).is_some() { points.len() } else { 0 });
    match geometry.kind {
        Type::Point | Type::LineString | Type::CircularString => geometry.points = points,
        Type::Collection(1) => {
            for point in points {
                let mut part = Geometry::coded(1)?;
                part.points.push(point);
                geometry.parts.push(part);
            }
        }
        _ => {
            let mut start = 0;
            for end in found.ends().iter().flatten().map(|end| end as usize).chain([points.len()]) {
                let part =
                    points.get(start..end).context("this geometry's parts are out of order")?;
                geometry.parts.push(Geometry::line(part.to_vec()));
                start = end;
            }
        }
    }
    Ok(geometry)
}

/// Properties are pairs of a column's place and a value.
fn property(mut pairs: Cursor<'_>, header: &Header<'_>, wanted: usize) -> Result<Option<String>> {
    // Some writers pad the end with a byte.
    while pairs.rest().len() > 1 {
        let place = usize::from(u16::from_le_bytes(pairs.little()?));
        let columns = header.columns().filter(|columns| place < columns.len());
        let text = match columns.context("a property has no column")?.get(place).type_() {
            ColumnType::Bool => (pairs.little()? != [0]).to_string(),
            ColumnType::Byte => i8::from_le_bytes(pairs.little()?).to_string(),
            ColumnType::UByte => u8::from_le_bytes(pairs.little()?).to_string(),
            ColumnType::Short => i16::from_le_bytes(pairs.little()?).to_string(),
            ColumnType::UShort => u16::from_le_bytes(pairs.little()?).to_string(),
            ColumnType::Int => i32::from_le_bytes(pairs.little()?).to_string(),
            ColumnType::UInt => pairs.u32()?.to_string(),
            ColumnType::Long => i64::from_le_bytes(pairs.little()?).to_string(),
            ColumnType::ULong => u64::from_le_bytes(pairs.little()?).to_string(),
            ColumnType::Float => f32::from_le_bytes(pairs.little()?).to_string(),
            ColumnType::Double => pairs.f64()?.to_string(),
            _ => {
                let length = pairs.count(1)?;
                String::from_utf8_lossy(pairs.take(length)?).into()
            }
        };
        if place == wanted {
            return Ok(Some(text));
        }
    }
    Ok(None)
}
