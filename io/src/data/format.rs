//! Tells a file's format: by its extension, or else by its content.

use super::encoding::marked_encoding;
use super::input::Input;
use super::{Family, gis, mesh};

/// How much of a text is looked at.
const SAMPLE_BYTES: usize = 1 << 16;

#[derive(Clone, Copy)]
pub enum Format {
    Scene,
    Crossroad,
    GeoJson,
    Wkt,
    Wkb,
    Table,
    Shapefile,
    Zip,
    GeoPackage,
    FlatGeobuf,
    Dxf,
    Dwg,
    Svg,
    Stl,
    Obj,
}

impl Format {
    pub fn of(input: &Input) -> Self {
        let extension = input.path.extension().unwrap_or_default().to_ascii_lowercase();
        match (extension.as_encoded_bytes(), Self::by_signature(&input.bytes)) {
            // A DWG is often just renamed, in the hope that this makes it a DXF.
            (b"dxf", Some(Self::Dwg)) | (b"dwg", None) => Self::Dwg,
            (b"scene", _) => Self::Scene,
            (b"geojson" | b"json" | b"geojsonl" | b"geojsons" | b"ndjson" | b"jsonl", _) => {
                Self::GeoJson
            }
            (b"wkt" | b"ewkt", _) => Self::Wkt,
            (b"wkb" | b"ewkb", _) => Self::Wkb,
            (b"csv" | b"tsv", _) => Self::Table,
            (b"shp", _) => Self::Shapefile,
            (b"zip" | b"shz", _) => Self::Zip,
            (b"gpkg", _) => Self::GeoPackage,
            (b"fgb", _) => Self::FlatGeobuf,
            (b"dxf", _) => Self::Dxf,
            (b"svg", _) => Self::Svg,
            (b"stl", _) => Self::Stl,
            (b"obj", _) => Self::Obj,
            (_, Some(format)) => format,
            (_, None) => {
                let sample = &input.bytes[..input.bytes.len().min(SAMPLE_BYTES)];
                let encoding = marked_encoding(sample).unwrap_or(encoding_rs::UTF_8);
                Self::by_words(encoding.decode_with_bom_removal(sample).0.trim_start())
            }
        }
    }

    fn by_signature(bytes: &[u8]) -> Option<Self> {
        Some(match bytes {
            _ if bytes.starts_with(b"SQLite format 3\0") => Self::GeoPackage,
            _ if bytes.starts_with(b"AutoCAD Binary DXF") => Self::Dxf,
            _ if mesh::stl::is_binary(bytes) => Self::Stl,
            [b'f', b'g', b'b', 0..=9, ..] => Self::FlatGeobuf,
            [b'P', b'K', 3 | 5, ..] => Self::Zip,
            [b'A', b'C', b'1', b'0', b'0'..=b'9', b'0'..=b'9', 0, ..] => Self::Dwg,
            [0, 0, 0x27, 0x0A, ..] => Self::Shapefile,
            [1, _, _, 0, ..] | [0, _, 0, 0..=15, ..] => Self::Wkb,
            _ => return None,
        })
    }

    fn by_words(text: &str) -> Self {
        let lines = text.split(['\n', '\r']).filter(|line| !line.trim_start().starts_with('#'));
        let mut words = lines.flat_map(str::split_whitespace).map(str::to_lowercase);
        let [first, second] = [words.next(), words.next()].map(Option::unwrap_or_default);
        match (first.as_str(), second.as_str()) {
            _ if text.starts_with(['{', '[', '\x1e']) => Self::GeoJson,
            _ if text.starts_with('<') => Self::Svg,
            ("0", "section") => Self::Dxf,
            ("999", _) if text.contains("SECTION") => Self::Dxf,
            ("solid", _) => Self::Stl,
            ("v" | "vt" | "vn" | "o" | "g" | "mtllib", _) => Self::Obj,
            _ if gis::wkt::is_opening(&first) => Self::Wkt,
            _ if gis::wkb::is_hex(&first) => Self::Wkb,
            _ if gis::table::has_header(text) => Self::Table,
            _ if text.starts_with(|c: char| c == '/' || c.is_ascii_digit()) => Self::Crossroad,
            _ => Self::Scene,
        }
    }

    pub fn family(self) -> Family {
        match self {
            Self::Scene | Self::Crossroad => Family::List,
            Self::Dxf | Self::Dwg | Self::Svg => Family::Drawing,
            Self::Stl | Self::Obj => Family::Mesh,
            _ => Family::Gis,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Scene => "scene",
            Self::Crossroad => "Crossroad",
            Self::GeoJson => "GeoJSON",
            Self::Wkt => "WKT",
            Self::Wkb => "WKB",
            Self::Table => "CSV",
            Self::Shapefile | Self::Zip => "Shapefile",
            Self::GeoPackage => "GeoPackage",
            Self::FlatGeobuf => "FlatGeobuf",
            Self::Dxf => "DXF",
            Self::Dwg => "DWG",
            Self::Svg => "SVG",
            Self::Stl => "STL",
            Self::Obj => "OBJ",
        }
    }
}
