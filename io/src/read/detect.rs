//! Tells a file's format by its extension, or else by its content.

use crate::data::Format;
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::input::{Encoding, Input};

/// How much of a text file is looked at.
const SAMPLE_BYTES: usize = 1 << 16;

/// The first bytes of the formats that users have beside their maps and drawings.
const NOT_READ: [(&[u8], &str); 14] = [
    (b"ARROW1\0", "Arrow"),
    (b"%PDF-", "PDF"),
    (b"%!PS", "PostScript"),
    (b"\x89PNG", "PNG"),
    (b"\xff\xd8\xff", "JPEG"),
    (b"II*\0", "TIFF"),
    (b"MM\0*", "TIFF"),
    (b"glTF\x02", "glTF"),
    (b"\x1f\x8b", "gzip"),
    (b"BZh9", "bzip2"),
    (b"\xfd7zXZ", "xz"),
    (b"\x28\xb5\x2f\xfd", "Zstandard"),
    (b"7z\xbc\xaf", "7-Zip"),
    (b"Rar!\x1a", "RAR"),
];

/// The extension decides, and otherwise the first bytes or the first words. A binary file is
/// refused here unless its format is read, so that no parser of text quotes its bytes.
pub fn format_of(input: &Input) -> Result<Format> {
    let (extension, signed) = (input.extension(), by_signature(&input.bytes));
    let sample = &input.bytes[..input.bytes.len().min(SAMPLE_BYTES)];
    let (text, _) = Encoding::of_signature(sample).unwrap_or(Encoding::UTF_8).decode(sample);
    let format = by_extension(&extension, signed).or(signed);
    let format = format.unwrap_or_else(|| by_words(text.trim_start()));
    let known = NOT_READ.iter().find(|(signature, _)| sample.starts_with(signature));
    let why = match (known, signed) {
        _ if ["dbf", "shx"].contains(&&*extension) => {
            "this is a part of a Shapefile: give the .shp".into()
        }
        _ if signed == Some(format) => return Ok(format),
        (Some((_, name)), _) => format!("this is a {name} file, and that format is not read"),
        _ if !is_text(format) || !is_binary(&text) => return Ok(format),
        (_, Some(other)) if other != Format::Wkb => {
            let other = if other == Format::Zip { "zip" } else { other.name() };
            format!("this is a binary {other} file, though its extension says {}", format.name())
        }
        _ => "this is a binary file, in a format that is not read".into(),
    };
    Err(Error::new(ErrorKind::Unsupported, why).at(&input.name, None))
}

/// Whether a file in this format is text, unless it has the format's binary signature.
fn is_text(format: Format) -> bool {
    use Format::{Crossroad, Csv, Dxf, GeoJson, Obj, Scene, Svg, Wkt};
    matches!(format, Scene | Crossroad | GeoJson | Wkt | Csv | Dxf | Svg | Obj)
}

/// A table may have a stray control character in a cell, so only the first lines are looked at.
fn is_binary(text: &str) -> bool {
    text.bytes().take(256).filter(|byte| matches!(byte, 0..=8 | 14..=25)).count() > 1
}

fn by_extension(extension: &str, signed: Option<Format>) -> Option<Format> {
    Some(match (extension.as_bytes(), signed) {
        // A DWG is often just renamed, in the hope that this makes it a DXF.
        (b"dxf", Some(Format::Dwg)) | (b"dwg", None) => Format::Dwg,
        (b"scene", _) => Format::Scene,
        (b"geojson" | b"json" | b"geojsonl" | b"geojsons" | b"ndjson" | b"jsonl", _) => {
            Format::GeoJson
        }
        (b"wkt" | b"ewkt", _) => Format::Wkt,
        (b"wkb" | b"ewkb", _) => Format::Wkb,
        (b"csv" | b"tsv", _) => Format::Csv,
        (b"shp", _) => Format::Shapefile,
        (b"zip" | b"shz", _) => Format::Zip,
        (b"gpkg", _) => Format::GeoPackage,
        (b"parquet" | b"geoparquet" | b"pq", _) => Format::GeoParquet,
        (b"fgb", _) => Format::FlatGeobuf,
        (b"dxf", _) => Format::Dxf,
        (b"svg" | b"svgz", _) => Format::Svg,
        (b"stl", _) => Format::Stl,
        (b"obj", _) => Format::Obj,
        _ => return None,
    })
}

fn by_signature(bytes: &[u8]) -> Option<Format> {
    Some(match bytes {
        _ if bytes.starts_with(b"SQLite format 3\0") => Format::GeoPackage,
        _ if bytes.starts_with(b"AutoCAD Binary DXF") => Format::Dxf,
        #[cfg(feature = "stl")]
        _ if super::mesh::stl::is_binary(bytes) => Format::Stl,
        [b'f', b'g', b'b', 0..=9, ..] => Format::FlatGeobuf,
        [b'P', b'A', b'R', b'1', 0x15, ..] => Format::GeoParquet,
        [b'P', b'K', 3 | 5, ..] => Format::Zip,
        [b'A', b'C', b'1', b'0', b'0'..=b'9', b'0'..=b'9', 0, ..] => Format::Dwg,
        [0, 0, 0x27, 0x0A, ..] => Format::Shapefile,
        [1, _, _, 0, ..] | [0, _, 0, 0..=15, ..] => Format::Wkb,
        _ => return None,
    })
}

fn by_words(text: &str) -> Format {
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim_start().starts_with('#'));
    let mut words = lines.flat_map(str::split_whitespace).map(str::to_lowercase);
    let [first, second] = [words.next(), words.next()].map(Option::unwrap_or_default);
    match (first.as_str(), second.as_str()) {
        _ if text.starts_with(['{', '[', '\x1e']) => Format::GeoJson,
        _ if text.starts_with('<') => Format::Svg,
        ("0", "section") => Format::Dxf,
        ("999", _) if text.contains("SECTION") => Format::Dxf,
        ("solid", _) => Format::Stl,
        ("v" | "vt" | "vn" | "o" | "g" | "mtllib", _) => Format::Obj,
        #[cfg(feature = "wkt")]
        _ if super::gis::wkt::is_opening(&first) => Format::Wkt,
        #[cfg(feature = "wkb")]
        _ if super::gis::wkb::is_hex(&first) => Format::Wkb,
        #[cfg(feature = "csv")]
        _ if super::table::header::has_header(text) => Format::Csv,
        _ if text.starts_with(|c: char| c == '/' || c.is_ascii_digit()) => Format::Crossroad,
        _ => Format::Scene,
    }
}
