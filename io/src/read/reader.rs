//! The builder that says how files are read.

use super::{read_input, read_path};
use crate::data::{Dataset, Format, Request};
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::input::{Encoding, Input};
use std::path::Path;

/// Reads files with options. By default it reads every layer, and keeps only the curves.
///
/// ```
/// use toleft_io::{Attribute, Format, Reader};
///
/// let table = "name,wkt\nRhine,\"LINESTRING (0 0, 4 4)\"\n";
/// let data = Reader::new().attributes(true).bytes(table, Format::Csv)?;
/// let river = data.features().next().unwrap();
/// assert_eq!(river.attribute("name"), Some(&Attribute::from("Rhine")));
/// # Ok::<(), toleft_io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    request: Request,
    /// The layers whose absence is an error.
    required_layers: Vec<String>,
}

impl Reader {
    /// A reader with the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads only these layers of a drawing, a GeoPackage or a zip, or all if there are none.
    /// Names match in any letter case. A layer that the file lacks is an error, so that a misspelt
    /// name cannot pass for an empty layer.
    pub fn layers(self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        let reader = self.layers_if_present(names);
        Self { required_layers: reader.request.layers.clone(), ..reader }
    }

    /// As [`layers`](Self::layers), but a layer that the file lacks is no error. A file without
    /// layers is read whole.
    pub fn layers_if_present(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.request.layers = names.into_iter().map(Into::into).collect();
        Self { required_layers: Vec::new(), ..self }
    }

    /// How far a flattened spline or Bézier curve may be from the true one, in the drawing's units.
    /// The default is 1/10000 of each curve's size. Reading fails unless it is finite and above
    /// zero.
    pub fn spline_tolerance(mut self, distance: f64) -> Self {
        self.request.spline_tolerance = Some(distance);
        self
    }

    /// Says that the curves will be searched or checked with this tolerance. Unless a
    /// [spline tolerance](Self::spline_tolerance) is given, splines are then flattened well within
    /// it. If that would take too many segments, they are flattened as by default, with a note.
    pub fn for_tolerance(mut self, tolerance: toleft::topology::Tolerance) -> Self {
        self.request.tolerance = Some(tolerance.distance());
        self
    }

    /// Reads text in this encoding, whatever the file declares. Only a byte order mark overrules it.
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.request.encoding = Some(encoding);
        self
    }

    /// Whether to leave out what a drawing does not show: DXF entities that are invisible or on
    /// layers that are off or frozen, and SVG shapes that have no paint.
    pub fn visible_only(mut self, only: bool) -> Self {
        self.request.is_visible_only = only;
        self
    }

    /// Keeps the text of this field as each feature's [label](crate::Feature::label), which costs
    /// less than keeping all attributes. [`Dataset::has_field`] tells whether the file has it.
    pub fn label_by(mut self, field: impl Into<String>) -> Self {
        self.request.label_field = Some(field.into());
        self
    }

    /// Whether to keep the features' attributes.
    pub fn attributes(mut self, keep: bool) -> Self {
        self.request.keeps_attributes = keep;
        self
    }

    /// Whether to keep each feature's geometry as it was written: polygons with their shells and
    /// holes, arcs as arcs, and nothing closed or repaired.
    pub fn geometries(mut self, keep: bool) -> Self {
        self.request.keeps_geometries = keep;
        self
    }

    /// Whether to keep the [sites](Dataset::sites) that a triangulation needs: the heights in a GIS
    /// file, and the rows of a list of points, which is otherwise not a format that is read.
    pub fn sites(mut self, keep: bool) -> Self {
        self.request.keeps_sites = keep;
        self
    }

    /// Whether to accept NaN and infinite coordinates, so that a check can report them. Such a
    /// feature has an empty curve, and only its geometry holds the numbers.
    pub fn allow_not_finite(mut self, allow: bool) -> Self {
        self.request.allows_not_finite = allow;
        self
    }

    /// Reads a file, whose format is told by its extension or else by its content. The path `-`
    /// stands for standard input. A gzip file is unpacked first.
    pub fn path(&self, path: impl AsRef<Path>) -> Result<Dataset> {
        self.require_layers(read_path(path.as_ref(), self.checked_request()?)?)
    }

    /// Reads a file that is in memory. Errors call it `<bytes>`. A Shapefile that is given this way
    /// has no attributes and no reference system, unless it is a [`Format::Zip`].
    pub fn bytes(&self, bytes: impl Into<Vec<u8>>, format: Format) -> Result<Dataset> {
        let input = Input::in_memory("<bytes>", bytes.into()).unpacked()?;
        self.require_layers(read_input(input, format, self.checked_request()?)?)
    }

    /// A dataset with no features, which keeps what this reader keeps of those that are
    /// [added](Dataset::add_curve) to it.
    pub fn empty(&self, name: impl Into<String>) -> Dataset {
        Dataset::new(name.into(), None, self.request.clone())
    }

    fn checked_request(&self) -> Result<Request> {
        match self.request.spline_tolerance {
            Some(distance) if !(distance.is_finite() && distance > 0.0) => Err(Error::new(
                ErrorKind::Shape(toleft::Error::NotPositive),
                "the tolerance for splines must be finite and above zero",
            )),
            _ => Ok(self.request.clone()),
        }
    }

    fn require_layers(&self, data: Dataset) -> Result<Dataset> {
        let Some(name) = self.required_layers.iter().find(|name| !data.has_layer(name)) else {
            return Ok(data);
        };
        let known: Vec<_> = data.layers().map(|(name, _)| format!("{name:?}")).collect();
        let known = if known.is_empty() { "none".into() } else { known.join(", ") };
        let message = format!("there is no layer {name:?}; the layers are: {known}");
        Err(Error::new(ErrorKind::NoSuchLayer, message).at(data.name(), None))
    }
}
