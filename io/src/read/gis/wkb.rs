//! Well-known binary, ISO or extended, as bytes or in hexadecimal.

use super::geometry::{self, Geometry, Type};
use crate::data::{Crs, Dataset, Family};
use crate::error::{Context, Result, ensure};
use crate::input::{Cursor, Encoding, Input};
use toleft::Point;

/// The flags that PostGIS puts in a type.
const HAS_Z: u32 = 1 << 31;
const HAS_M: u32 = 1 << 30;
const HAS_SRID: u32 = 1 << 29;

/// The bytes of the shortest geometry: a byte order, a type and a count.
const SHORTEST: usize = 9;

/// Reads one geometry after another.
pub fn read(input: &Input, data: &mut Dataset) -> Result<()> {
    if input.bytes.first().is_some_and(|&byte| byte > 1)
        || Encoding::of_signature(&input.bytes).is_some()
    {
        let text = input.text(data);
        return text.body.split_whitespace().try_for_each(|word| {
            let added =
                parse_hex(word, data).and_then(|found| geometry::push(data, Some(found), None));
            added.map_err(|cause| text.error(word, cause))
        });
    }
    let mut cursor = input.cursor();
    while !cursor.rest().is_empty() {
        let (start, geometry) = (cursor.offset, next(&mut cursor, data, 0)?);
        geometry::push(data, Some(geometry), None)
            .map_err(|cause| cursor.error_at(start, cause))?;
    }
    Ok(())
}

pub fn is_hex(word: &str) -> bool {
    let digits = word.trim_start_matches("\\x");
    digits.len() >= 2 * SHORTEST
        && digits.starts_with('0')
        && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
}

impl Dataset {
    /// Adds a feature from one geometry in WKB. The dataset then belongs to [`Family::Gis`].
    pub fn add_wkb(&mut self, bytes: &[u8]) -> Result<()> {
        let before = self.curves.len();
        self.family = Family::Gis;
        read(&Input::in_memory("WKB", bytes.into()), self)?;
        ensure!(self.curves.len() == before + 1, "the WKB is not one geometry");
        Ok(())
    }
}

pub fn parse_hex(word: &str, data: &mut Dataset) -> Result<Geometry> {
    let digit = |byte: Option<&u8>| char::from(*byte?).to_digit(16);
    let pairs = word.trim_start_matches("\\x").as_bytes().chunks(2);
    let bytes = pairs.map(|pair| Some((digit(pair.first())? << 4 | digit(pair.get(1))?) as u8));
    let bytes: Vec<u8> =
        bytes.collect::<Option<_>>().context("WKB is bytes, or pairs of hexadecimal digits")?;
    whole(Cursor::new("WKB", &bytes), data)
}

/// The one geometry that fills the rest of the cursor.
pub fn whole(mut cursor: Cursor<'_>, data: &mut Dataset) -> Result<Geometry> {
    let geometry = next(&mut cursor, data, 0)?;
    if cursor.rest().is_empty() {
        Ok(geometry)
    } else {
        Err(cursor.error("more follows the geometry"))
    }
}

fn next(cursor: &mut Cursor<'_>, data: &mut Dataset, depth: usize) -> Result<Geometry> {
    let start = cursor.offset;
    geometry::check_depth(depth).map_err(|cause| cursor.error(cause))?;
    cursor.is_big_endian = match cursor.little()? {
        [order @ (0 | 1)] => order == 0,
        [other] => {
            return Err(cursor.error_at(start, format!("WKB starts with 0 or 1, not {other}")));
        }
    };
    let flagged = cursor.u32()?;
    let code = flagged & !(HAS_Z | HAS_M | HAS_SRID);
    // ISO adds 1000 for z, 2000 for m, and 3000 for both.
    let extras = (flagged & (HAS_Z | HAS_M)).count_ones().max((code / 1000).count_ones()) as usize;
    let has_z = flagged & HAS_Z != 0 || code / 1000 % 2 == 1;
    let code = if code < 4000 { code % 1000 } else { code };
    let mut geometry = Geometry::coded(code).map_err(|cause| cursor.error_at(start, cause))?;
    if flagged & HAS_SRID != 0 {
        data.declare_crs(Crs::epsg(cursor.u32()?.cast_signed().into()));
    }
    let mut points = |cursor: &mut Cursor<'_>, is_single: bool| {
        let count = if is_single { 1 } else { cursor.count(16 + 8 * extras)? };
        let point = |_| {
            let point = Point::new(cursor.f64()?, cursor.f64()?);
            if extras > 0 {
                data.add_height(point, Some(cursor.f64()?).filter(|_| has_z));
                cursor.take(8 * (extras - 1))?;
            }
            Ok(point)
        };
        (0..count).map(point).collect::<Result<Vec<_>>>()
    };
    match geometry.kind {
        Type::Point => {
            geometry.points = points(cursor, true)?;
            // This is how an empty point is written.
            geometry.points.retain(|point| !(point.x.is_nan() && point.y.is_nan()));
        }
        Type::LineString | Type::CircularString => geometry.points = points(cursor, false)?,
        Type::Polygon => {
            for _ in 0..cursor.count(4)? {
                geometry.parts.push(Geometry::line(points(cursor, false)?));
            }
        }
        _ => {
            for _ in 0..cursor.count(SHORTEST)? {
                geometry.parts.push(next(cursor, data, depth + 1)?);
            }
        }
    }
    Ok(geometry)
}
