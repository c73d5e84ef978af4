//! The file formats, and what each is for.

/// What a format is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// Features of a map: points, lines and polygons with attributes.
    Gis,
    /// Entities of a drawing, on layers.
    Drawing,
    /// A plain list of curves.
    List,
    /// Triangles in space.
    Mesh,
}

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// toleft's own text format, with one curve a line.
    Scene,
    /// Four counts, and then that many segments, rays, lines and circles.
    Crossroad,
    /// GeoJSON, or a sequence of GeoJSON texts.
    GeoJson,
    /// Well-known text, with SQL/MM's curves and EWKT's prefix.
    Wkt,
    /// Well-known binary, ISO or extended, as bytes or in hexadecimal.
    Wkb,
    /// Delimited text with a geometry column, or with x1, y1, x2 and y2.
    Csv,
    /// Esri's Shapefile.
    Shapefile,
    /// A zip archive of Shapefiles, each of which is a layer.
    Zip,
    /// OGC's GeoPackage.
    GeoPackage,
    /// FlatGeobuf, version 3.
    FlatGeobuf,
    /// DXF, in text or binary.
    Dxf,
    /// DWG, which is recognised only to be refused with advice.
    Dwg,
    /// SVG.
    Svg,
    /// STL, in text or binary.
    Stl,
    /// Wavefront OBJ.
    Obj,
    /// GeoParquet, or any Parquet table that has a column of WKB.
    GeoParquet,
}

impl Format {
    /// What the format is for.
    pub fn family(self) -> Family {
        match self {
            Self::Scene | Self::Crossroad => Family::List,
            Self::Dxf | Self::Dwg | Self::Svg => Family::Drawing,
            Self::Stl | Self::Obj => Family::Mesh,
            _ => Family::Gis,
        }
    }

    /// Its usual name, such as `GeoJSON`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Scene => "scene",
            Self::Crossroad => "Crossroad",
            Self::GeoJson => "GeoJSON",
            Self::Wkt => "WKT",
            Self::Wkb => "WKB",
            Self::Csv => "CSV",
            Self::Shapefile | Self::Zip => "Shapefile",
            Self::GeoPackage => "GeoPackage",
            Self::FlatGeobuf => "FlatGeobuf",
            Self::GeoParquet => "GeoParquet",
            Self::Dxf => "DXF",
            Self::Dwg => "DWG",
            Self::Svg => "SVG",
            Self::Stl => "STL",
            Self::Obj => "OBJ",
        }
    }
}
