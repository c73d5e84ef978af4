//! Tells a file's format by its extension, or else by its content.

use crate::data::Format;
use crate::input::Input;
use crate::input::encoding::marked_encoding;

/// How much of a text file is looked at.
const SAMPLE_BYTES: usize = 1 << 16;

/// The extension decides, and otherwise the first bytes or the first words.
pub fn format_of(input: &Input) -> Format {
    let extension = input.path.extension().unwrap_or_default().to_ascii_lowercase();
    match (extension.as_encoded_bytes(), by_signature(&input.bytes)) {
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
        (b"fgb", _) => Format::FlatGeobuf,
        (b"dxf", _) => Format::Dxf,
        (b"svg", _) => Format::Svg,
        (b"stl", _) => Format::Stl,
        (b"obj", _) => Format::Obj,
        (_, Some(format)) => format,
        (_, None) => {
            let sample = &input.bytes[..input.bytes.len().min(SAMPLE_BYTES)];
            let encoding = marked_encoding(sample).unwrap_or(encoding_rs::UTF_8);
            by_words(encoding.decode_with_bom_removal(sample).0.trim_start())
        }
    }
}

fn by_signature(bytes: &[u8]) -> Option<Format> {
    Some(match bytes {
        _ if bytes.starts_with(b"SQLite format 3\0") => Format::GeoPackage,
        _ if bytes.starts_with(b"AutoCAD Binary DXF") => Format::Dxf,
        #[cfg(feature = "stl")]
        _ if super::mesh::stl::is_binary(bytes) => Format::Stl,
        [b'f', b'g', b'b', 0..=9, ..] => Format::FlatGeobuf,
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
        _ if super::table::features::has_header(text) => Format::Csv,
        _ if text.starts_with(|c: char| c == '/' || c.is_ascii_digit()) => Format::Crossroad,
        _ => Format::Scene,
    }
}
