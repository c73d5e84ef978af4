//! FlatGeobuf. Its sizes are checked here, and its buffers by the format's own verifier.

use super::geometry::{self, Geometry, LINE_STRING, POINT, Type};
use crate::data::{Attribute, Crs, Dataset, FieldType};
use crate::error::{Context, Error, Result, ensure, limit, malformed};
use crate::input::{Cursor, Input, MAX_DEPTH};
use crate::print::hex;

use flatbuffers::{InvalidFlatbuffer, VerifierOptions};
use flatgeobuf::packed_r_tree::PackedRTree;
use flatgeobuf::{
    ColumnType, Header, size_prefixed_root_as_feature_with_opts,
    size_prefixed_root_as_header_with_opts,
};
use toleft::Point;

/// Parts of a buffer may share their bytes, so a small one could stand for any number of points.
const MAX_SHARING: usize = 16;

pub fn read(input: &Input, data: &mut Dataset) -> Result<()> {
    let mut file = input.cursor();
    ensure!(
        file.take(8)?.starts_with(b"fgb\x03"),
        file.error_at(0, "this is not FlatGeobuf, version 3")
    );
    let header = verified(buffer(&mut file)?, size_prefixed_root_as_header_with_opts);
    let header = header.map_err(|cause| {
        file.error_at(8, Error::new(cause.kind(), format!("the header {cause}")))
    })?;
    if let Some(crs) = header.crs() {
        let crs = Crs::new(crs.org().unwrap_or("EPSG"), crs.code().into(), crs.wkt().unwrap_or(""));
        data.declare_crs(crs);
    }
    let label = data.declare_fields(header.columns().iter().flatten().map(|column| column.name()));
    let columns = header.columns().into_iter().flatten();
    data.declare_types(columns.map(|column| (column.name(), Some(field_type(column.type_())))));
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

fn field_type(column: ColumnType) -> FieldType {
    match column {
        ColumnType::Bool => FieldType::Boolean,
        ColumnType::Byte
        | ColumnType::UByte
        | ColumnType::Short
        | ColumnType::UShort
        | ColumnType::Int => FieldType::Integer32,
        ColumnType::UInt | ColumnType::Long | ColumnType::ULong => FieldType::Integer,
        ColumnType::Float | ColumnType::Double => FieldType::Number,
        ColumnType::DateTime => FieldType::DateTime,
        ColumnType::Binary => FieldType::Binary,
        _ => FieldType::Text,
    }
}

/// A buffer, with the size that comes before it.
fn buffer<'a>(file: &mut Cursor<'a>) -> Result<&'a [u8]> {
    let (rest, size) = (file.rest(), file.count(1)?);
    file.take(size)?;
    Ok(&rest[..4 + size])
}

fn verified<'a, T>(
    bytes: &'a [u8],
    root: fn(&VerifierOptions, &'a [u8]) -> Result<T, InvalidFlatbuffer>,
) -> Result<T> {
    let options = VerifierOptions {
        max_depth: MAX_DEPTH,
        max_tables: usize::MAX,
        max_apparent_size: bytes.len().saturating_mul(MAX_SHARING),
        ..VerifierOptions::default()
    };
    root(&options, bytes).map_err(|fault| match fault {
        InvalidFlatbuffer::DepthLimitReached => limit!("nests over {MAX_DEPTH} deep"),
        InvalidFlatbuffer::ApparentSizeTooLarge => {
            limit!("stands for over {MAX_SHARING} times its size")
        }
        _ => malformed!("is damaged"),
    })
}

fn add_feature(
    bytes: &[u8],
    header: &Header<'_>,
    label: Option<usize>,
    data: &mut Dataset,
) -> Result<()> {
    let feature = verified(bytes, size_prefixed_root_as_feature_with_opts)
        .map_err(|cause| Error::new(cause.kind(), format!("this feature {cause}")))?;
    let geometry =
        feature.geometry().map(|found| convert(found, header.geometry_type().0.into(), data));
    let values = match feature.properties().filter(|_| label.is_some() || data.wants_attributes()) {
        Some(pairs) => properties(Cursor::new("properties", pairs.bytes()), header)?,
        None => Vec::new(),
    };
    let label = label.and_then(|column| Some(values.get(column)?.text()?.into()));
    geometry::push(data, geometry.transpose()?, label)?;
    data.describe(header.columns().iter().flatten().map(|column| column.name()).zip(values));
    Ok(())
}

/// `implied` is the type of a geometry that names none. The verifier has limited the depth.
fn convert(found: flatgeobuf::Geometry<'_>, implied: u32, data: &mut Dataset) -> Result<Geometry> {
    let mut geometry =
        Geometry::coded(if found.type_().0 == 0 { implied } else { found.type_().0.into() })?;
    for part in found.parts().iter().flatten() {
        let implied = if let Type::Collection(code) = geometry.kind { code } else { LINE_STRING };
        geometry.parts.push(convert(part, implied, data)?);
    }
    let numbers: Vec<f64> = found.xy().iter().flatten().collect();
    ensure!(numbers.len().is_multiple_of(2), "a position has no y");
    let points: Vec<_> = numbers.chunks(2).map(|pair| Point::new(pair[0], pair[1])).collect();
    if found.z().or(found.m()).is_some() {
        let mut heights = found.z().into_iter().flatten();
        points.iter().for_each(|&point| data.add_height(point, heights.next()));
    }
    match geometry.kind {
        Type::Point | Type::LineString | Type::CircularString => geometry.points = points,
        Type::Collection(POINT) => geometry.parts.extend(points.into_iter().map(Geometry::point)),
        _ => {
            let mut start = 0;
            for end in found.ends().iter().flatten().map(|end| end as usize).chain([points.len()]) {
                let part =
                    points.get(start..end).context("this geometry's parts are out of order")?;
                geometry.parts.extend((!part.is_empty()).then(|| Geometry::line(part.to_vec())));
                start = end;
            }
            // A TIN has no parts of its own, but only the ring of each triangle.
            if geometry.name == "TIN" && !points.is_empty() {
                let triangle = |ring| Geometry {
                    parts: vec![ring],
                    ..Geometry::empty("Triangle", Type::Polygon)
                };
                geometry.parts = geometry.parts.into_iter().map(triangle).collect();
            }
        }
    }
    Ok(geometry)
}

/// A value for each column. They are stored as pairs of a column's index and a value.
fn properties(mut pairs: Cursor<'_>, header: &Header<'_>) -> Result<Vec<Attribute>> {
    let mut values = vec![Attribute::Null; header.columns().map_or(0, |columns| columns.len())];
    // Some writers pad the end with a byte.
    while pairs.rest().len() > 1 {
        let index = usize::from(u16::from_le_bytes(pairs.little()?));
        let columns = header.columns().filter(|columns| index < columns.len());
        let kind = columns.context("a property has no column")?.get(index).type_();
        values[index] = match kind {
            ColumnType::Bool => Attribute::Boolean(pairs.little()? != [0]),
            ColumnType::Byte => Attribute::Integer(i8::from_le_bytes(pairs.little()?).into()),
            ColumnType::UByte => Attribute::Integer(u8::from_le_bytes(pairs.little()?).into()),
            ColumnType::Short => Attribute::Integer(i16::from_le_bytes(pairs.little()?).into()),
            ColumnType::UShort => Attribute::Integer(u16::from_le_bytes(pairs.little()?).into()),
            ColumnType::Int => Attribute::Integer(i32::from_le_bytes(pairs.little()?).into()),
            ColumnType::UInt => Attribute::Integer(pairs.u32()?.into()),
            ColumnType::Long => Attribute::Integer(i64::from_le_bytes(pairs.little()?)),
            ColumnType::ULong => {
                let value = u64::from_le_bytes(pairs.little()?);
                value.try_into().map_or_else(|_| value.to_string().into(), Attribute::Integer)
            }
            // By way of its shortest decimal, so that 0.1 stays 0.1.
            ColumnType::Float => Attribute::Number(
                f32::from_le_bytes(pairs.little()?)
                    .to_string()
                    .parse()
                    .map_err(Error::malformed)?,
            ),
            ColumnType::Double => Attribute::Number(pairs.f64()?),
            _ => {
                let length = pairs.count(1)?;
                let bytes = pairs.take(length)?;
                let is_binary = kind == ColumnType::Binary;
                if is_binary { hex(bytes) } else { String::from_utf8_lossy(bytes).into() }.into()
            }
        };
    }
    Ok(values)
}
