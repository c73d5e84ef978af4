//! What the rows of a command have in common: their columns, and the kinds of row.

use toleft_io::FieldType;

#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    /// The name of the row's [`Kind`].
    Kind,
    Text,
    Number,
    Integer,
    Boolean,
    Curves,
    /// An attribute of the input, which keeps its type.
    Attribute(FieldType),
    /// A coordinate of the row's shape. Formats that hold geometry leave it out.
    Coordinate,
    /// The same, for the far end of a line. A table puts it on a second line.
    FarCoordinate,
    /// The whole shape, as well-known text. Formats that hold geometry leave it out.
    Wkt,
}

pub struct Column {
    pub name: String,
    pub holds: Holds,
    /// Its least width in a table.
    pub(in crate::write) width: usize,
    pub(in crate::write) is_shown: bool,
    /// The one layer of a GeoPackage that has it, if not all do.
    pub(in crate::write) layer: Option<&'static str>,
}

impl Column {
    /// A table shows only this much of a geometry.
    pub(in crate::write) const WKT_WIDTH: usize = 48;

    pub fn new(name: &str, holds: Holds) -> Self {
        let width = match holds {
            // Fits the longest number, such as -2.2250738585072014e-308.
            Holds::Number | Holds::Coordinate | Holds::FarCoordinate => 24,
            Holds::Kind => 0,
            Holds::Wkt => Self::WKT_WIDTH,
            Holds::Attribute(FieldType::Number) => 24,
            _ => 10,
        };
        Self { name: name.into(), holds, width, is_shown: true, layer: None }
    }

    /// Rows have a cell for a hidden column too, so they are made in one way.
    pub fn shown_if(self, is_shown: bool) -> Self {
        Self { is_shown, ..self }
    }

    /// The rows of the other layer must have no value in it.
    pub fn only_in(self, layer: &'static str) -> Self {
        Self { layer: Some(layer), ..self }
    }

    fn is_geometry(&self) -> bool {
        matches!(self.holds, Holds::Coordinate | Holds::FarCoordinate | Holds::Wkt)
    }
}

/// A kind of row. It has its own marker on a plot, its own layer in DXF, and its own count.
pub struct Kind {
    pub name: &'static str,
    /// What a summary counts it as, such as `point`. Empty for a kind that only a plot shows.
    pub noun: &'static str,
    /// Plain words for a summary and a page. May be empty.
    pub meaning: &'static str,
    pub is_line: bool,
    /// The number of its marker, if that is not its index among the kinds.
    pub marker: Option<usize>,
    /// Whether its line is the outline of an area.
    pub is_area: bool,
}

impl Kind {
    pub const fn point(name: &'static str, noun: &'static str) -> Self {
        Self { name, noun, meaning: "", is_line: false, marker: None, is_area: false }
    }

    pub const fn line(name: &'static str, noun: &'static str) -> Self {
        Self { is_line: true, ..Self::point(name, noun) }
    }

    pub const fn area(name: &'static str, noun: &'static str) -> Self {
        Self { is_area: true, ..Self::line(name, noun) }
    }
}

pub struct Layout {
    /// The heading of the kinds on a page.
    pub title: &'static str,
    /// What a summary counts, also when there is none.
    pub nouns: &'static [&'static str],
    pub columns: Vec<Column>,
    /// Markers and colours go by this order, and the first is drawn on top.
    pub kinds: Vec<Kind>,
    /// The names of the layers in a GeoPackage. Each is needed only if some row has such a shape.
    pub point_layer: Option<&'static str>,
    pub line_layer: Option<&'static str>,
}

impl Layout {
    /// Of rows that are each a fault at a point.
    pub fn of_findings(columns: Vec<Column>, kinds: Vec<Kind>) -> Self {
        let (point_layer, line_layer) = (Some("findings"), None);
        Self { title: "Findings", nouns: &["finding"], columns, kinds, point_layer, line_layer }
    }

    pub fn has_areas(&self) -> bool {
        self.kinds.iter().any(|kind| kind.is_area)
    }

    /// The columns that are written, each after the place of its cell.
    pub(in crate::write) fn shown(&self) -> impl Iterator<Item = (usize, &Column)> {
        self.columns.iter().enumerate().filter(|(_, column)| column.is_shown)
    }

    /// Those of them that are written beside a geometry.
    pub fn properties(&self) -> impl Iterator<Item = (usize, &Column)> {
        self.shown().filter(|(_, column)| !column.is_geometry())
    }
}
