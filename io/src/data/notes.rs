//! What was read or written other than as it was given.

use std::collections::BTreeMap;
use std::fmt;

/// Something that was read or written other than as it was given. It is displayed as a plural
/// phrase, to be followed by a count.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Note {
    /// The text is not UTF-8 and names no encoding, so the one with this name was guessed.
    GuessedEncoding(&'static str),
    /// The file names an encoding that is not known.
    UnknownEncoding,
    /// The file names a code page, and was read in it, although all of its text is valid as UTF-8.
    LooksLikeUtf8,
    /// Some bytes are no character in the file's encoding, and were read as U+FFFD.
    Undecodable,
    /// An entity or a feature makes no shape, and was left out.
    Faulty {
        /// Its type in the file, such as `CIRCLE`.
        kind: String,
        /// What is wrong with it.
        cause: String,
        /// Where the first one with this fault is, such as `line 12` or `feature 3`.
        first: String,
    },
    /// A Shapefile's `.shx` does not fit its `.shp`, which was read without it.
    FaultyIndex,
    /// The last line has no line end, which is the only sign of a cut in its last number.
    NoFinalLineEnd,
    /// A DXF file lacks its `EOF` record.
    NoEndOfFile,
    /// The brackets in a Shapefile's `.prj` do not match.
    IncompletePrj,
    /// A position has a z or m value, which was ignored.
    ExtraCoordinates,
    /// A row in a list of points has values after its z, which were ignored.
    ValuesAfterHeight,
    /// A polygon's ring was closed by a segment.
    OpenRing,
    /// A line or a ring has one position, and was read as a point.
    SinglePosition,
    /// A segment was added between two parts of a compound curve.
    GapInCompoundCurve,
    /// A line above a table's header was ignored.
    LineAboveHeader,
    /// A table's row has no geometry.
    EmptyGeometryCell,
    /// A line inside a quoted cell looks like a row, as when a quote is closed too late.
    RowInsideQuotes,
    /// A table's last row is labelled as totals, and was left out.
    TotalsLeftOut,
    /// A row that is not the last is labelled as totals, and was read.
    TotalsRead,
    /// A row in a table of points is an overlap, and was left out.
    OverlapRow,
    /// A table of points has no rows.
    NoPoints,
    /// A file of points holds a line, whose vertices were taken.
    LineAsPoints,
    /// A DXF entity that CAD programs do not show was read.
    HiddenEntity,
    /// A DXF entity lies in a tilted plane, so its projection was rounded.
    TiltedEntity,
    /// The boundary to which XCLIP clips a DXF reference was not applied.
    BlockClipIgnored,
    /// A spline was flattened less finely than the tolerance of the search needs.
    CoarseSpline,
    /// An SVG shape that has no fill and no stroke, or no opacity, was read.
    UnpaintedShape,
    /// A rule of an SVG style sheet, or a sheet in another file, was not applied.
    StyleRuleIgnored,
    /// An SVG element's clipping path or mask was not applied.
    ClipIgnored,
    /// A transform, a position or a size in an SVG element's style was not applied.
    StyleTransformIgnored,
    /// A feature's attributes were cut to fit DXF's extended data.
    AttributesCut,
    /// A feature has no geometry, and was left out of a drawing.
    NoGeometry,
    /// An arc of a kind that the format lacks was written as chords.
    ArcFlattened,
    /// An elliptical arc was written as circular arcs.
    ArcFitted,
    /// The format cannot hold the name of a layer, or cannot tell it from another.
    LayerRenamed {
        /// The name that was given.
        name: String,
        /// The name that was written.
        ours: String,
    },
    /// A text is longer than a Shapefile allows, and was cut.
    TextCut,
    /// A text starts or ends with a space, which readers of a Shapefile take for padding.
    TextPadded,
    /// A text has a NUL. It was written whole, but GDAL reads no further.
    TextWithNul,
    /// A value does not fit the type of its field, and was written as null.
    ValueLeftOut,
    /// A field holds instants or bytes, which a Shapefile has no type for.
    FieldAsText,
    /// A Shapefile has no `.prj`, since no definition of its reference system is known.
    CrsLeftOut,
    /// A GeoPackage has only the code of its reference system, and that is not one of EPSG's.
    CrsByCodeAlone,
    /// The format cannot hold the name of a field, or cannot tell it from another.
    FieldRenamed {
        /// The name that was given.
        name: String,
        /// The name that was written.
        ours: String,
    },
    /// A GeoPackage has a layer of this name that toleft did not write, and it was kept.
    LayerKept {
        /// The name of that layer.
        name: String,
        /// The name that the new layer got instead.
        ours: String,
    },
    /// A layer or a feature is in another reference system than the first, and was not reprojected.
    MixedCrs {
        /// The system that stands for the whole dataset.
        first: String,
        /// The system of this layer or feature.
        other: String,
    },
    /// A file declares its edges to be arcs on the globe, and they were read as straight.
    SphericalEdges,
    /// An instant has digits below a microsecond, which were not written.
    InstantCut,
    /// GeoParquet has its reference system as WKT or as a name, since no PROJJSON of it is known.
    CrsAsText,
    /// A format that needs WKT has its reference system as PROJJSON, since no WKT of it is known.
    CrsAsProjjson,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::GuessedEncoding(name) => {
                return write!(f, "files that are not UTF-8 and name no encoding, read as {name} by a guess");
            }
            Self::UnknownEncoding => "encodings that are not known, ignored",
            Self::LooksLikeUtf8 => "files that look like UTF-8, read in the other encoding that they name",
            Self::Undecodable => "files with bytes that their encoding lacks, read as U+FFFD",
            Self::Faulty { kind, cause, first } => {
                return write!(f, "faulty {kind}, left out (first at {first}: {cause})");
            }
            Self::FaultyIndex => ".shx files that are damaged or cut short, ignored",
            Self::BlockClipIgnored => "references that XCLIP clips, read whole",
            Self::CoarseSpline => "splines that take too many segments to flatten within the tolerance, flattened to 1/10000 of their size",
            Self::UnpaintedShape => "shapes that are transparent, or have no fill and no stroke, read all the same",
            Self::StyleRuleIgnored => "style rules that are conditional, not understood or in other files, not applied",
            Self::NoFinalLineEnd => "files whose last line has no line end, perhaps cut short",
            Self::NoEndOfFile => "files that end without EOF, perhaps cut short",
            Self::IncompletePrj => ".prj files that are not whole WKT, perhaps cut short",
            Self::ExtraCoordinates => "positions whose values after x and y are ignored",
            Self::ValuesAfterHeight => "rows whose values after x, y and z are ignored",
            Self::OpenRing => "polygon rings that do not end where they start, read as closed",
            Self::SinglePosition => "lines or rings of one position, read as points",
            Self::GapInCompoundCurve => "gaps in compound curves, bridged by a segment",
            Self::LineAboveHeader => "lines above the header, ignored",
            Self::EmptyGeometryCell => "rows whose geometry column is empty",
            Self::RowInsideQuotes => "lines inside quoted cells that look like rows, read as text",
            Self::TotalsLeftOut => "rows labelled as totals, left out",
            Self::TotalsRead => "rows labelled as totals, read as data since more rows follow",
            Self::OverlapRow => "overlap rows, which are not judged",
            Self::NoPoints => "files with no points",
            Self::LineAsPoints => "lines, whose vertices are taken as points, each once",
            Self::HiddenEntity => "entities that are invisible, or on layers that are off or frozen, read all the same",
            Self::TiltedEntity => "entities in tilted planes, projected by a rounded map",
            Self::ClipIgnored => "clipping paths and masks, not applied",
            Self::StyleTransformIgnored => "transform-origin, and geometry and transforms in styles, not applied",
            Self::AttributesCut => "features whose attributes are too long for DXF, cut",
            Self::NoGeometry => "features with no geometry, left out",
            Self::ArcFlattened => "arcs of a kind that the format lacks, written as chords within 1/10,000 of their size",
            Self::ArcFitted => "elliptical arcs, written as circular arcs within 1/100,000 of their size",
            Self::LayerRenamed { name, ours } => {
                return write!(f, "layers named {name:?}, written as {ours:?} to fit the format");
            }
            Self::SphericalEdges => "files whose edges are meant to follow the globe, read as straight",
            Self::InstantCut => "instants, cut to whole microseconds",
            Self::CrsAsText => "reference systems with no PROJJSON, written as text, which GeoPandas reads but the standard does not allow",
            Self::CrsAsProjjson => "reference systems with no WKT, written as PROJJSON, which GDAL does not read here",
            Self::TextCut => "texts of more than a Shapefile's 254 bytes, cut",
            Self::TextPadded => "texts with a space at either end, which readers of a Shapefile drop",
            Self::TextWithNul => "texts with a NUL, written whole, though GDAL reads no further",
            Self::ValueLeftOut => "values that their field's type cannot hold, written as null",
            Self::FieldAsText => "fields of a type that a Shapefile lacks, written as text",
            Self::CrsByCodeAlone => "reference systems written by their code alone, which GDAL looks up only for EPSG",
            Self::CrsLeftOut => "reference systems with no definition for a .prj, left out",
            Self::FieldRenamed { name, ours } => {
                return write!(f, "fields named {name:?}, written as {ours:?} to fit the format");
            }
            Self::LayerKept { name, ours } => {
                return write!(f, "layers named {name:?} that are kept, so that ours is {ours:?}");
            }
            Self::MixedCrs { first, other } => {
                return write!(f, "layers or features in {other}, not reprojected to {first}");
            }
        })
    }
}

/// How often each [`Note`] applies.
#[derive(Clone, Debug, Default)]
pub struct Notes(BTreeMap<Note, usize>);

impl Notes {
    pub(crate) fn add(&mut self, note: Note, count: usize) {
        if count > 0 {
            *self.0.entry(note).or_default() += count;
        }
    }

    /// How often one note applies, which may be zero.
    pub fn count(&self, note: &Note) -> usize {
        self.0.get(note).copied().unwrap_or(0)
    }

    /// Each note that applies, with its count, in the alphabetical order of their text.
    pub fn iter(&self) -> impl Iterator<Item = (&Note, usize)> {
        let mut notes: Vec<_> = self.0.iter().map(|(note, &count)| (note, count)).collect();
        notes.sort_by_cached_key(|(note, _)| note.to_string());
        notes.into_iter()
    }
}
